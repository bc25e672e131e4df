"""Fewer points, for a picture that cannot hold them all."""

import numpy as np

from algorithms.arrays import Ints
from algorithms.problem import Problem


def sample_by_side(problem: Problem, most: int) -> tuple[Ints, Ints]:
    """About `most` rows, positive and negative. Each side is sampled apart, since classes may alternate."""
    sides = []
    for sign in (1, -1):
        rows = np.flatnonzero(problem.y == sign)
        count = min(len(rows), max(round(most * len(rows) / len(problem.y)), 1))
        sides.append(rows[np.linspace(0, len(rows) - 1, count).round().astype(int)])
    return sides[0], sides[1]
