"""An SVM after a step of SMO."""

from dataclasses import dataclass

from algorithms.arrays import Floats
from algorithms.run import State
from algorithms.svm.kernel import Kernel
from algorithms.text import Message


@dataclass(frozen=True, eq=False, kw_only=True)
class SvmState(State):
    kernel: Kernel
    alpha: Floats
    bounds: Floats  # each α's upper bound: C times the point's weight

    def multipliers(self) -> Floats:
        return self.alpha

    def explanation(self) -> tuple[Message, ...]:
        raise NotImplementedError
