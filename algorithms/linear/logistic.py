"""Logistic regression: P(y = +1 | x) = 1/(1 + exp(−w·x − b)), with w and b chosen to minimise the log-loss J.

Zhou Zhihua, Machine Learning, section 3.3.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from algorithms.arrays import Floats
from algorithms.linear.descent import Descent, safe_rate
from algorithms.linear.log_loss import LogLoss, miss_probability
from algorithms.linear.newton import Newton
from algorithms.linear.optimiser import Optimiser
from algorithms.linear.path import line_of, more_steps
from algorithms.linear.spread import without_residue
from algorithms.outcome import Outcome, Remedy, Status
from algorithms.problem import Problem
from algorithms.run import Convergence, Fact, Run, State
from algorithms.separability import Separation
from algorithms.settings import STEP_LIMIT, Control, MaxSteps, Settings
from algorithms.text import N_, Message, number


@dataclass(frozen=True)
class Method:
    optimiser: type[Optimiser]
    headline: str
    sentence: str
    compiled: bool = False
    faster: tuple[Remedy, ...] = ()


METHODS = {
    "newton": Method(
        Newton,
        N_("Newton step {step}"),
        N_(
            "At θ = (w₁, w₂, b) = {before}, ∇J = {gradient} and H⁻¹∇J = {direction}. "
            "With t = {length}, θ ← θ − t·H⁻¹∇J = {after}, and J goes from {J_before} to {J}."
        ),
    ),
    "gradient": Method(
        Descent,
        N_("Gradient step {step}"),
        N_(
            "At θ = (w₁, w₂, b) = {before}, ∇J = {gradient}. "
            "With η = {length}, θ ← θ − η∇J = {after}, and J goes from {J_before} to {J}."
        ),
        compiled=True,
        faster=(Remedy(N_("Use Newton's method"), settings={"method": "newton"}),),
    ),
}


class LogisticSettings(Settings):
    method: Annotated[
        Literal["newton", "gradient"],
        Control(
            N_("Method"),
            N_("Newton's method uses the curvature and needs a few steps; gradient descent uses only the slope."),
            choices={"newton": N_("Newton"), "gradient": N_("Gradient descent")},
        ),
    ] = "newton"
    rate: Annotated[
        float | None,
        Field(gt=0, le=1e12),
        Control(
            N_("Learning rate η"),
            N_(
                "Each step is η times the gradient. Left open, it follows the data's curvature, so that J always falls."
            ),
            allowed=N_("a number above 0, up to 10¹²"),
            slider=(1e-4, 100),
            logarithmic=True,
            when=("method", ("gradient",)),
        ),
    ] = None
    l2: Annotated[
        float,
        Field(ge=0, le=1e12),
        Control(
            N_("Penalty λ"),
            N_("Adds ½λ‖w‖² to the summed loss, which keeps the weights finite and the probabilities modest."),
            allowed=N_("a number from 0 to 10¹²"),
            slider=(0, 10),
        ),
    ] = 0.0
    max_steps: MaxSteps = STEP_LIMIT

    def compiled(self) -> bool:
        return METHODS[self.method].compiled

    def from_data(self, X: Floats) -> Mapping[str, float]:
        if len(X) == 0 or not self.applies("rate"):
            return {}
        # The curvature at θ = 0 does not depend on the labels.
        ones = np.ones(len(X))
        return {"rate": safe_rate(LogLoss.of(X, ones, ones, self.l2))}


@dataclass(frozen=True, eq=False, kw_only=True)
class LogisticState(State):
    rows: Floats  # the path up to this step; the last column is each step's t or η
    settings: LogisticSettings
    collinear: bool  # known at the end only

    @cached_property
    def loss(self) -> LogLoss:
        return LogLoss.of(self.problem.X, self.problem.y, self.problem.weights, self.settings.l2)

    def explanation(self) -> tuple[Message, ...]:
        if not self.step:
            start = N_("With w = (0, 0) and b = 0 every point has probability ½, so J = ln 2 = {J}.")
            return Message(N_("Start from zero")), Message(start, J=self.objective())
        method, (before, after), length = METHODS[self.settings.method], self.rows[-2:, :3], self.rows[-1, 3]
        sentence = Message(
            method.sentence,
            before=before,
            gradient=without_residue(self.loss.derivatives(before)[0], np.abs(self.loss.signed) @ self.loss.shares),
            direction=(before - after) / length,
            length=length,
            after=after,
            J_before=number(self.loss.value(before), 6),
            J=number(self.objective(), 6),
        )
        return Message(method.headline, step=self.step), sentence

    def notes(self) -> tuple[Message, ...]:
        notes = []
        if self.collinear:
            notes.append(N_("The points lie on one line, so many w fit equally well: they differ only across it."))
        if self.outcome and not self.rows[-1, :2].any():
            notes.append(N_("With w = 0 the probability is the same everywhere, and there is no boundary to draw."))
        if self.outcome and self.outcome.status is Status.NO_FINITE_OPTIMUM and self.step == self.settings.max_steps:
            notes.append(N_("The step limit stopped this run, so the boundary may still have been moving."))
        return tuple(map(Message, notes))

    def facts(self) -> tuple[Fact, ...]:
        line = line_of(self.rows[-1])
        return Fact("w", line.w), Fact("b", line.b), Fact(N_("Loss J"), self.objective())

    def point_facts(self, row: int) -> tuple[Fact, ...]:
        return (Fact("P(y = +1)", float(miss_probability(-self.scores[row]))),)

    def objective(self) -> float:
        return self.loss.value(self.rows[-1, :3])

    def confident_score(self) -> float:
        """f is the log-odds, and 2 is a probability of 0.88."""
        return 2.0


class LogisticRun(Run[LogisticSettings]):
    def __init__(self, problem: Problem, settings: LogisticSettings) -> None:
        super().__init__(problem, settings)
        self._method = METHODS[settings.method]
        self._optimiser = self._method.optimiser(problem, settings.l2, settings.rate, settings.max_steps)
        self._status: Status | None = None

    def extend(self) -> None:
        self._status = self._status or self._optimiser.advance()
        self.steps, self.finished = self._optimiser.path.steps, self._status is not None

    def state(self, step: int) -> LogisticState:
        rows, status = self._optimiser.path.rows[: step + 1], self._status if step == self.steps else None
        return LogisticState(
            problem=self.problem,
            model=line_of(rows[-1]),
            step=step,
            outcome=self._outcome(status) if status else None,
            rows=rows,
            settings=self.settings,
            collinear=status is not None and not self.settings.l2 and self._optimiser.whitened.rank < 2,
        )

    def convergence(self) -> Convergence:
        optimiser = self._optimiser
        # A logarithm and an exponential cost about as much as four margins.
        curve = optimiser.path.curve(N_("Loss J"), lambda row: optimiser.loss.value(row[:3]), 4 * len(self.problem.y))
        return Convergence(N_("Loss after each step"), (curve,))

    def _outcome(self, status: Status) -> Outcome:
        if status is Status.NO_FINITE_OPTIMUM:
            return Outcome(status, Message(_UNBOUNDED[self._optimiser.escape]), (_PENALISE,))
        remedies = {
            Status.DIVERGED: (Remedy(N_("Choose a safe rate"), settings={"rate": None}), *self._method.faster),
            Status.STEP_LIMIT: (*self._method.faster, *more_steps(self.steps)),
            Status.ILL_CONDITIONED: () if self.settings.l2 >= 1 else (_PENALISE,),
        }
        message = Message(_ENDINGS[status], steps=self.steps, rate=self.settings.rate)
        return Outcome(status, message, remedies.get(status, ()))


_PENALISE = Remedy(N_("Add a penalty, λ = 1"), settings={"l2": 1.0})
_UNBOUNDED = {
    Separation.STRICT: N_("A line separates the classes, so a larger w always lowers J: no finite w is best."),
    Separation.WEAK: N_(
        "A line separates the classes except for points exactly on it, so a larger w always lowers J: "
        "no finite w is best."
    ),
}
_ENDINGS = {
    Status.CONVERGED: N_("J reached its minimum at step {steps}."),
    Status.DIVERGED: N_("The rate η = {rate} is too large: the steps overshoot the minimum, and J does not settle."),
    Status.STEP_LIMIT: N_("The limit stopped the run at step {steps}, before J reached its minimum."),
    Status.ILL_CONDITIONED: N_("The minimum of J depends on differences too fine for floating-point numbers."),
}
