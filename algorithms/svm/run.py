"""An SVM's run."""

from algorithms.run import Convergence, Run
from algorithms.svm.settings import SvmSettings
from algorithms.svm.state import SvmState


class SvmRun(Run[SvmSettings]):
    def extend(self) -> None:
        raise NotImplementedError

    def state(self, step: int) -> SvmState:
        raise NotImplementedError

    def convergence(self) -> Convergence:
        raise NotImplementedError
