"""The directions in which points spread, found reliably whatever the columns' units and offsets."""

import math

import numpy as np

from algorithms.arrays import Floats

EPSILON = 2.0**-52


def centred(columns: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """The weighted mean of points given one to a column, and the points less that mean."""
    shares = weights / weights.sum()
    rough = columns @ shares
    moved = columns - rough[:, None]
    # Far from the origin, the first mean's rounding would pass for spread.
    rest = moved @ shares
    moved -= rest[:, None]
    return rough + rest, moved


def whitening(moved: Floats, weights: Floats, sizes: Floats) -> Floats:
    """T with T·Tᵀ the pseudo-inverse of the scatter S = Σ weight·x·xᵀ: a column for each direction of spread.

    `sizes` are the largest |x₁| and |x₂| before centring. A spread within their rounding counts as none.
    """
    (s11, s12), (_, s22) = ((moved * weights) @ moved.T).tolist()
    a, b, root = math.sqrt(s11), math.sqrt(s22), math.sqrt(weights.sum())
    if a > 1e-10 * root * sizes[0] and b > 1e-10 * root * sizes[1] and abs(r := s12 / a / b) < 0.9999:
        # In units of each column's spread S is [[1, r], [r, 1]], whose SVD is 1 ± r along (1, ±1)/√2.
        p, q = (2 + 2 * r) ** -0.5, (2 - 2 * r) ** -0.5
        return np.array([[p / a, q / a], [p / b, -q / b]])
    # Forming S squares the condition number, so a thin cloud takes the SVD of the points themselves.
    units = np.where(sizes > 0, sizes, 1.0)
    _, spreads, directions = np.linalg.svd((moved * np.sqrt(weights)).T / units, full_matrices=False)
    rank = np.count_nonzero(spreads > 2 * EPSILON * root + 32 * EPSILON * spreads[0])
    if rank == 2:
        return np.asarray(directions.T / spreads / units[:, None])
    if rank == 0:
        return np.zeros((2, 0))
    along = directions[0] * units * (np.array([a, b]) > 2 * EPSILON * root * units)
    length = math.hypot(*along)
    return np.asarray((along / length / length / spreads[0])[:, None])
