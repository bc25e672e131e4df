"""A coarse copy of a problem: neighbours of one class become one point at their centroid, with their bounds summed.

Its optimum, shared out among the members, is feasible for the finer problem and close to that one's optimum.
"""

from algorithms.arrays import Floats, Ints
from algorithms.compiled import LEAN, jit
from algorithms.svm.layout import BETA, CEILING, FLOOR, PENDING, TARGET, X1, X2, F, Y


@jit(**LEAN)
def split(table: Floats, cluster: Ints, coarse: Floats, names: Ints) -> int:
    """Cut each cluster into the quadrants around its centroid. `names` starts at 0. Returns the new count."""
    count = 0
    for k in range(table.shape[1]):
        parent = cluster[k]
        quadrant = 4 * parent + 2 * (table[X1, k] > coarse[X1, parent]) + (table[X2, k] > coarse[X2, parent])
        if names[quadrant] == 0:
            count += 1
            names[quadrant] = count
        cluster[k] = names[quadrant] - 1
    return count


@jit(**LEAN)
def merge(table: Floats, cluster: Ints, coarse: Floats) -> None:
    """Fill `coarse`, which starts at 0, with a point for each cluster. All of its β is pending."""
    for k in range(table.shape[1]):
        c, bound = cluster[k], table[CEILING, k] - table[FLOOR, k]
        coarse[X1, c] += bound * table[X1, k]
        coarse[X2, c] += bound * table[X2, k]
        coarse[BETA, c] += table[BETA, k]
        coarse[CEILING, c] += bound
        coarse[Y, c], coarse[TARGET, c] = table[Y, k], table[TARGET, k]
    for c in range(coarse.shape[1]):
        bound = coarse[CEILING, c]
        if bound > 0:
            coarse[X1, c] /= bound
            coarse[X2, c] /= bound
        if coarse[Y, c] < 0:
            coarse[FLOOR, c], coarse[CEILING, c] = -bound, 0.0
        coarse[F, c], coarse[PENDING, c] = -coarse[TARGET, c], coarse[BETA, c]


@jit(**LEAN)
def share(table: Floats, cluster: Ints, coarse: Floats) -> None:
    """Give each point its cluster's α/C. All of its β is pending."""
    for k in range(table.shape[1]):
        c = cluster[k]
        filled = coarse[BETA, c] / (coarse[CEILING, c] - coarse[FLOOR, c]) if coarse[BETA, c] != 0 else 0.0
        table[BETA, k] = table[PENDING, k] = filled * (table[CEILING, k] - table[FLOOR, k])
