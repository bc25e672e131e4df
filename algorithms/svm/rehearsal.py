"""A few small runs that between them call all of the SVM's compiled code."""

from collections import deque

import numpy as np

from algorithms.problem import Problem
from algorithms.svm.run import SvmRun
from algorithms.svm.settings import KernelSvmSettings

_POINTS = 1200  # enough for clusters, working sets and the lattice


def compile_everything() -> None:
    """Compile, or load from the cache, whatever any kernel, size, pair rule or warm start will need."""
    X = np.random.default_rng(0).normal(size=(_POINTS, 2))
    rows = np.arange(_POINTS)
    problem = Problem(X, np.resize([1.0, -1.0], _POINTS), np.ones(_POINTS), rows + 1, rows)
    for kernel in ("linear", "rbf", "laplace"):
        settings = KernelSvmSettings.of({"kernel": kernel, "C": 0.01, "gamma": 0.3, "max_steps": 3})
        (answer,) = deque(SvmRun(problem, settings).answer(), maxlen=1)
        run = SvmRun(problem, settings)
        deque(run.answer(answer), maxlen=0)
        assert answer.model is not None
        answer.model.grid(np.linspace(-3, 3, 160), np.linspace(-3, 3, 128))
    run = SvmRun(problem, settings)
    run.extend()
    run.state(1)
    run.best_pair(1)
