"""What a solver is given."""

from dataclasses import dataclass

from algorithms.arrays import Floats, Ints


@dataclass(frozen=True, eq=False)
class Problem:
    """Finite points of both classes. The arrays are contiguous, and nobody writes to them."""

    X: Floats  # one row a point
    y: Floats  # +1 or −1
    weights: Floats  # each multiplies its point's loss
    numbers: Ints  # what the user calls each point, from 1
    ids: Ints  # increasing, and stable across edits: a warm start matches points by them
    seed: int = 0
