"""Solving without a window: `fit`, and the answer that it returns."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from algorithms.arrays import Floats, Ints
from algorithms.assembly import start_run
from algorithms.catalog import Algorithm, algorithm_named
from algorithms.data.classes import class_name, classes_of_array
from algorithms.data.points import Points, check_coordinates
from algorithms.model import Line
from algorithms.outcome import Outcome
from algorithms.run import Run, State
from algorithms.settings import Options, Settings
from algorithms.text import N_, InputError, Message

OPTION_NAMES = frozenset(Options.model_fields)


@dataclass(eq=False, repr=False)
class Answer:
    """Each attribute is computed when read, and is None where it does not apply."""

    algorithm: Algorithm
    run: Run[Any]
    state: State
    labels: Sequence[object]  # one for each class, in order
    given: Iterable[str] = ()  # the settings that the caller named
    remarks: Sequence[Message] = ()  # on the input
    test: Points | None = None

    def __repr__(self) -> str:
        return f"<Answer of {self.algorithm.name} on {self.points} points: {self.status}>"

    @property
    def outcome(self) -> Outcome:
        assert self.state.outcome is not None
        return self.state.outcome

    @property
    def status(self) -> str:
        return self.outcome.status.value

    @property
    def message(self) -> str:
        return str(self.outcome.message)

    @property
    def notes(self) -> list[str]:
        idle = idle_settings(self.run.settings, self.given)
        return [str(note) for note in (*self.remarks, *idle, *self.state.notes())]

    @property
    def points(self) -> int:
        return len(self.run.problem.y)

    @property
    def classes(self) -> list[str]:
        return [class_name(label) for label in self.labels]

    @property
    def settings(self) -> dict[str, object]:
        """The settings that apply, with the values chosen from the data filled in."""
        settings: Settings = self.run.settings
        chosen = settings.from_data(self.run.problem.X)
        values = {name: getattr(settings, name) for name in settings.controls() if settings.applies(name)}
        return {name: chosen.get(name) if value is None else value for name, value in values.items()}

    @property
    def w(self) -> Floats | None:
        return self.state.model.w if isinstance(self.state.model, Line) else None

    @property
    def b(self) -> float | None:
        return float(self.state.model.b) if isinstance(self.state.model, Line) else None

    @property
    def alpha(self) -> Floats | None:
        return self.state.multipliers()

    @property
    def support(self) -> Ints | None:
        alpha = self.alpha if "svm" in self.algorithm.traits else None
        return None if alpha is None else self.run.problem.numbers[alpha > 0]

    @property
    def objective(self) -> float | None:
        return self.state.objective()

    @property
    def train_errors(self) -> int | None:
        if self.state.model is None:
            return None
        return int(np.count_nonzero((self.state.scores > 0) != (self.run.problem.y > 0)))

    @property
    def test_errors(self) -> int | None:
        if self.state.model is None or self.test is None:
            return None
        return int(np.count_nonzero((self.state.model.decision(self.test.xy) > 0) != self.test.labels))

    @property
    def trace(self) -> list[dict[str, Any]]:
        return list(self.steps())

    def steps(self) -> Iterator[dict[str, Any]]:
        """The trace one step at a time, for a story too long to keep."""
        solved(self.run, story=True)
        for step in range(1, self.run.steps + 1):
            state = self.run.state(step)
            line = state.model
            yield {
                "step": step,
                "points": [int(self.run.problem.numbers[row]) for row in state.active()],
                "explanation": [str(sentence) for sentence in state.explanation()],
                "objective": state.objective(),
            } | ({"w": line.w.tolist(), "b": float(line.b)} if isinstance(line, Line) else {})


def fit(name: str, X: ArrayLike, y: ArrayLike, **settings: object) -> Answer:
    """Solve with the algorithm `name`. Settings are spelled as the options are: kernel="rbf", C=10, gamma=1.

    `X` has two numbers for each point, and `y` a label of any type. Unusable input raises an InputError.
    """
    algorithm = algorithm_named(name)
    xy = coordinates(X)
    try:
        written = np.asarray(y)
    except ValueError:
        written = None
    if written is None or written.shape not in ((len(xy),), (len(xy), 1)):
        raise InputError(N_("y must hold one label for each of the {count} points."), count=len(xy))
    labels, classes = classes_of_array(written.ravel())
    run = start_run(algorithm, *configured(algorithm, settings, xy), xy, labels, np.arange(len(xy)))
    return Answer(algorithm, run, solved(run), classes, settings)


def coordinates(X: ArrayLike) -> Floats:
    """A checked copy, since the answer reads the points later, when the caller may have changed them."""
    try:
        given = np.asarray(X)
        xy = given.astype(np.float64, order="C") if given.dtype.kind != "c" else None
    except (TypeError, ValueError, OverflowError):
        xy = None
    if xy is None or xy.ndim != 2 or xy.shape[1] != 2:
        raise InputError(N_("X must hold two real numbers for each point, one point to a row."))
    check_coordinates(xy)
    return xy


def configured(algorithm: Algorithm, values: Mapping[str, object], xy: Floats) -> tuple[Settings, Options]:
    """Validated settings and options, with what depends on the data chosen as the window chooses it."""
    if OPTION_NAMES.isdisjoint(values):
        options = default_options()
    else:
        options = Options.of({name: value for name, value in values.items() if name in OPTION_NAMES})
        values = {name: value for name, value in values.items() if name not in OPTION_NAMES}
    settings = algorithm.settings.of(values)
    for name in sticky_names(algorithm):
        if getattr(settings, name) is None and settings.applies(name):
            return settings.settled(xy), options
    return settings, options


@cache
def sticky_names(algorithm: Algorithm) -> list[str]:
    return [name for name, control in algorithm.settings.controls().items() if control.sticky]


@cache
def default_options() -> Options:
    return Options()


def idle_settings(settings: Settings, given: Iterable[str]) -> list[Message]:
    """A note for each setting that was given but that another one switches off."""
    controls = settings.controls()
    return [
        Message(
            N_("{name} was not used: it applies only when {other} is {values}."),
            name=name.replace("_", "-"),
            other=when[0].replace("_", "-"),
            values=" | ".join(map(str, when[1])),
        )
        for name in given
        if name in controls and (when := controls[name].when) and not settings.applies(name)
    ]


def solved(run: Run[Any], story: bool = False) -> State:
    """The last state: by the fastest route, or by way of every step."""
    if story:
        while not run.finished:
            run.extend()
        return run.state(run.steps)
    for state in run.answer():  # noqa: B007 (only the last is kept)
        pass
    return state
