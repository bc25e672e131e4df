"""With many points, the answer comes sooner from a sample's answer than from zero. The story still starts from zero."""

from dataclasses import replace

import numpy as np

from algorithms.problem import Problem

MANY = 4000
_SAMPLE = 1000
_GOLDEN = (5**0.5 - 1) / 2  # its multiples fall in step with no pattern in the rows


def sample_of(problem: Problem, limit: int, degree: int = 1) -> Problem | None:
    """With the weight of the whole. None if the points are few, or the step limit is low enough to matter."""
    count = len(problem.y)
    if count < MANY * degree or limit < 1000:
        return None
    sample = problem.subset((np.arange(_SAMPLE * degree) * _GOLDEN % 1 * count).astype(np.int64))
    return replace(sample, weights=sample.weights * (problem.weights.sum() / sample.weights.sum()))
