"""From labelled points and a choice of algorithm to the run that solves them."""

from typing import Any

import numpy as np

from algorithms.arrays import Floats, Ints
from algorithms.catalog import Algorithm
from algorithms.problem import Problem
from algorithms.run import Run
from algorithms.settings import Options, Settings
from algorithms.text import N_, InputError


def start_run(
    algorithm: Algorithm, settings: Settings, options: Options, xy: Floats, labels: Ints, ids: Ints
) -> Run[Any]:
    """`labels` are class indices. Of two classes, the later is positive."""
    present = np.bincount(labels).nonzero()[0]
    if len(present) == 0:
        raise InputError(N_("There are no points yet. Add some of each class."))
    if len(present) == 1:
        raise InputError(N_("All the points are in one class. Add a point of another class."))
    if len(present) > 2:
        raise InputError(N_("There are {count} classes, and a classifier needs exactly two."), count=len(present))
    y = np.where(labels == present[1], 1.0, -1.0)
    problem = Problem(xy, y, np.ones(len(y)), np.arange(1, len(y) + 1), ids, options.seed)
    return algorithm.run(problem, settings)
