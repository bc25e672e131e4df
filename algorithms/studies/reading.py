"""The state in words and numbers."""

from dataclasses import dataclass

import numpy as np

from algorithms.arrays import Ints
from algorithms.playback.study import Moment, Study
from algorithms.run import Convergence, Fact, State
from algorithms.text import N_, Message


@dataclass(frozen=True)
class Mistakes(Study[Ints | None]):
    """The ids of the misclassified points; None while there is nothing to classify with."""

    def compute(self, moment: Moment, previous: Ints | None) -> Ints | None:
        state = moment.state
        if state.model is None or not state.scores.any():
            return None
        return state.problem.ids[(state.scores > 0) != (state.problem.y > 0)]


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
class Progress(Study[Convergence | None]):
    """The convergence curves; None mid-gesture, when the story is not being told."""

    def basis(self, moment: Moment) -> object:
        return moment.run, moment.run.steps, moment.run.finished, moment.moving

    def compute(self, moment: Moment, previous: Convergence | None) -> Convergence | None:
        return None if moment.moving and not moment.run.finished else moment.run.convergence()


def verdict(state: State, point_id: int) -> tuple[Fact, ...]:
    """What the model says of one point. Cheap enough to ask on every hover."""
    rows = np.flatnonzero(state.problem.ids == point_id)
    if state.model is None or len(rows) == 0:
        return ()
    return (Fact("f(x)", float(state.scores[rows[0]])), *state.point_facts(int(rows[0])))
