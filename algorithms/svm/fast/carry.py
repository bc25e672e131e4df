"""Carrying an earlier answer over to an edited problem."""

import math

from algorithms.arrays import Floats, Ints
from algorithms.compiled import LEAN, jit
from algorithms.svm.layout import BETA, CEILING, FLOOR, GUIDE, PENDING, TARGET, X1, X2, F, Y
from algorithms.svm.smo import is_free


@jit(**LEAN)
def carry_over(
    old: Floats,
    old_ids: Ints,
    table: Floats,
    ids: Ints,
    offset: tuple[float, float],
    scale: float,
    strangers: Ints,
    departed: Floats,
) -> tuple[int, int]:
    """Copy β, times `scale`, and F from the points with the same id and class.

    The points that are new or have moved are listed in `strangers`: their F is still to be summed. Terms that F
    includes from places now empty are written, negated, in the rows of `departed`. Returns the two counts.
    """
    count, j, new, gone = len(ids), 0, 0, 0
    for k in range(count + 1):
        while j < len(old_ids) and (k == count or old_ids[j] <= ids[k]):
            included = old[BETA, j] - old[PENDING, j]
            same = k < count and old_ids[j] == ids[k] and old[Y, j] == table[Y, k]
            if same:
                beta = old[BETA, j] * scale
                at_bound = old[BETA, j] != 0 and not is_free(old, j)
                beta = table[FLOOR, k] + table[CEILING, k] if at_bound and scale != 1 else beta
                table[BETA, k] = table[PENDING, k] = min(max(beta, table[FLOOR, k]), table[CEILING, k])
            if same and old[X1, j] + offset[0] == table[X1, k] and old[X2, j] + offset[1] == table[X2, k]:
                table[F, k] = old[F, j] + (old[TARGET, j] - table[TARGET, k])
                table[GUIDE, k] = old[GUIDE, j]
                table[PENDING, k] -= included
                j += 1
                break
            if included != 0:
                departed[gone, 0], departed[gone, 1], departed[gone, 2] = old[X1, j], old[X2, j], -included
                gone += 1
            j += 1
        else:
            if k < count:
                strangers[new] = k
                new += 1
    return new, gone


@jit(**LEAN)
def balance(table: Floats) -> None:
    """Restore Σβ = 0, from the free points if they have the room, and otherwise by lowering other α's."""
    excess = weight = 0.0
    for k in range(table.shape[1]):
        excess += table[BETA, k]
        weight += abs(table[BETA, k])
    if abs(excess) <= 1e-14 * weight:
        return
    for only_free in (True, False):
        for k in range(table.shape[1]):
            beta = table[BETA, k]
            if is_free(table, k) if only_free else math.copysign(1, excess) * beta > 0:
                table[BETA, k] = min(max(beta - excess, table[FLOOR, k]), table[CEILING, k])
                table[PENDING, k] += table[BETA, k] - beta
                if table[BETA, k] == beta - excess:
                    return
                excess += table[BETA, k] - beta
