"""The state in words and numbers."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from algorithms.arrays import Ints
from algorithms.playback.study import Moment, Study
from algorithms.run import Fact
from algorithms.text import N_, Message


@dataclass(frozen=True)
class Mistakes(Study[Ints | None]):
    """The ids of the misclassified points; None while there is nothing to classify with."""

    def compute(self, moment: Moment, previous: Ints | None) -> Ints | None:
        state = moment.state
        if state.model is None or not state.scores.any():
            return None
        return state.problem.ids.compress((state.scores > 0) != (state.problem.y > 0))


def percent(share: float) -> str:
    """Never rounded up to a perfect score."""
    return "100%" if share == 1 else f"{min(100 * share, 99.9):.3g}%"


@dataclass(frozen=True)
class Facts(Study[tuple[Fact, ...]]):
    def compute(self, moment: Moment, previous: tuple[Fact, ...] | None) -> tuple[Fact, ...]:
        wrong = moment.study(Mistakes())
        accuracy = "—" if wrong is None else percent(1 - len(wrong) / len(moment.state.problem.y))
        return (Fact(N_("Training accuracy"), accuracy), *moment.state.facts())


@dataclass(frozen=True)
class Narration:
    explanation: tuple[Message, ...]
    notes: tuple[Message, ...]


@dataclass(frozen=True)
class Narrate(Study[Narration]):
    def compute(self, moment: Moment, previous: Narration | None) -> Narration:
        return Narration(moment.state.explanation(), moment.state.notes())


@dataclass(frozen=True)
class Chosen(Study[Mapping[str, float]]):
    """What the settings left to the data stand for."""

    def basis(self, moment: Moment) -> object:
        return moment.run

    def compute(self, moment: Moment, previous: Mapping[str, float] | None) -> Mapping[str, float]:
        settings = moment.scene.settings
        left_open = any(getattr(settings, name) is None and settings.applies(name) for name in settings.controls())
        return settings.from_data(moment.state.problem.X) if left_open else {}


@dataclass(frozen=True)
class Verdict(Study[tuple[int, tuple[Fact, ...]]]):
    """A point's id, and what the model says of it."""

    point: int

    def compute(self, moment: Moment, previous: object) -> tuple[int, tuple[Fact, ...]]:
        state = moment.state
        rows = np.flatnonzero(state.problem.ids == self.point)
        if state.model is None or len(rows) == 0:
            return self.point, ()
        return self.point, (Fact("f(x)", float(state.scores[rows[0]])), *state.point_facts(int(rows[0])))
