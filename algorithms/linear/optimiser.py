"""What logistic regression's two methods share."""

from abc import ABC, abstractmethod
from functools import cached_property

from algorithms.linear.log_loss import LogLoss, Whitened
from algorithms.linear.path import Path
from algorithms.outcome import Status
from algorithms.problem import Problem
from algorithms.separability import Separation, separates, separation


class Optimiser(ABC):
    """Lowers J from θ = 0. The path is in the user's units, and its last column is each step's multiplier."""

    def __init__(self, problem: Problem, l2: float, rate: float | None, limit: int) -> None:
        self.problem, self.l2, self.rate, self.limit = problem, l2, rate, limit
        self.path = Path()

    @abstractmethod
    def advance(self) -> Status | None:
        """Record a few milliseconds' worth of steps, and say why if they were the last."""

    @cached_property
    def loss(self) -> LogLoss:
        return LogLoss.of(self.problem.X, self.problem.y, self.problem.weights, self.l2)

    @cached_property
    def whitened(self) -> Whitened:
        return Whitened.of(self.problem, self.l2)

    @cached_property
    def escape(self) -> Separation:
        """The separation along which J falls for ever. NONE means that J has a minimum, as it does with a penalty."""
        return Separation.NONE if self.l2 else separation(self.problem.X, self.problem.y)

    def has_separated(self) -> bool:
        """Whether the latest line separates the classes, which settles `escape` for an unpenalised J."""
        line = self.path.rows[-1]
        if proved := separates(self.problem.X, self.problem.y, line[:2], line[2]):
            self.escape = Separation.STRICT
        return proved

    def at_limit(self) -> Status:
        """More steps are no remedy where there is nothing to reach."""
        return Status.STEP_LIMIT if self.escape is Separation.NONE else Status.NO_FINITE_OPTIMUM
