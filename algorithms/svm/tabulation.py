"""Writing a problem into the solver's table."""

import math

from algorithms.arrays import Floats
from algorithms.compiled import INNER, LEAN, jit
from algorithms.svm.layout import BETA, CEILING, FLOOR, PENDING, TARGET, X1, X2, F, Y


@jit(**INNER)
def _round_centre(values: Floats) -> float:
    """A number near the middle with few bits, so that subtracting it leaves a worked example's numbers exact."""
    least = most = values[0]
    for k in range(len(values)):
        least, most = min(least, values[k]), max(most, values[k])
    if not 1e-300 < most - least < math.inf:
        return float(least)
    unit = math.pow(2.0, math.floor(math.log2(most - least)) - 3.0)
    return math.floor((least / 2 + most / 2) / unit + 0.5) * unit


@jit(**LEAN)
def tabulate(
    X: Floats, y: Floats, weights: Floats, C: float, centred: bool, table: Floats
) -> tuple[float, float, float]:
    """Fill the table for α = 0. Returns the origin of its coordinates, and the heavier class, which is y − target.

    When C·K is tiny, the optimum turns on tiny differences within the heavier class. A target of 0 keeps them.
    """
    balance = 0.0
    for k in range(len(y)):
        table[X1, k], table[X2, k] = X[k, 0], X[k, 1]
        balance += y[k] * weights[k]
    heavier = 1.0 if balance > 0 else -1.0
    centre1, centre2 = (_round_centre(table[X1]), _round_centre(table[X2])) if centred else (0.0, 0.0)
    for k in range(len(y)):
        bound = C * weights[k] if weights[k] > 0 else 0.0
        table[X1, k] -= centre1
        table[X2, k] -= centre2
        table[Y, k], table[TARGET, k], table[F, k] = y[k], y[k] - heavier, heavier - y[k]
        table[FLOOR, k], table[CEILING, k] = (0.0, bound) if y[k] > 0 else (-bound, 0.0)
        table[BETA, k] = table[PENDING, k] = 0.0
    return centre1, centre2, heavier
