"""Which points to work on next: the free ones, the worst violators, and those nearest their margin."""

from typing import Final

from algorithms.arrays import Floats, Ints
from algorithms.compiled import INNER, LEAN, jit
from algorithms.svm.lanes import bits_of
from algorithms.svm.layout import BETA, CEILING, FLOOR, GUIDE, PENDING, X1, X2, F
from algorithms.svm.smo import extremes, is_free

BUCKETS: Final = 512
_PER_OCTAVE_SHIFT: Final = 50  # a float's top bits are its logarithm; this keeps four buckets to an octave
_FIRST_BUCKET: Final = (1023 - 80) * 4
_FREE, _RISING, _FALLING, _RESTING = range(4)
GROUPS: Final = 4


@jit(**LEAN)
def survey(table: Floats) -> tuple[float, float, float, int]:
    """b_low − b_up, b, Σα and the number of free points. With none free, b is the middle of its interval."""
    up, low = extremes(table)
    free, level, weight = _totals(table)
    b = -level / free if free else -(table[F, low] + table[F, up]) / 2
    return table[F, low] - table[F, up], b, weight, free


@jit(**INNER | {"fastmath": {"reassoc"}})
def _totals(table: Floats) -> tuple[int, float, float]:
    free, level, weight = 0, 0.0, 0.0
    for k in range(table.shape[1]):
        error = table[F, k]
        free += is_free(table, k)
        level += error if is_free(table, k) else 0.0
        weight += abs(table[BETA, k])
    return free, level, weight


@jit(**INNER, forceinline=True)
def _bucket(value: float) -> int:
    bucket: int = min(max((bits_of(abs(value)) >> _PER_OCTAVE_SHIFT) - _FIRST_BUCKET, 0), BUCKETS - 1)
    return bucket


@jit(**LEAN)
def choose(
    table: Floats, unit: float, quotas: tuple[int, int, int, int], local: bool, keys: Ints, room: Ints, members: Ints
) -> int:
    """List the best of each group, up to its quota, by a counting sort of the guide. Returns how many."""
    count = table.shape[1]
    up, low = extremes(table)
    worst = up if abs(table[GUIDE, up]) > abs(table[GUIDE, low]) else low
    z1, z2 = table[X1, worst], table[X2, worst]
    for k in range(count):
        E = table[GUIDE, k]
        rises, falls = table[BETA, k] < table[CEILING, k], table[BETA, k] > table[FLOOR, k]
        size = _bucket(E)
        key = _RESTING * BUCKETS + size
        key = (_RISING + 1) * BUCKETS - 1 - size if rises & (E < 0) else key
        key = (_FALLING + 1) * BUCKETS - 1 - size if falls & (E > 0) else key
        across, above = table[X1, k] - z1, table[X2, k] - z2
        nearness = _bucket((across * across + above * above) * unit)
        keys[k] = nearness if (rises & falls) else key
    for key in range(GROUPS * BUCKETS):
        room[key] = 0
    for k in range(count):
        room[keys[k]] += 1
    left = 0
    for group in range(GROUPS):
        left = quotas[group] + (left if group == _RESTING and local else 0)
        for key in range(group * BUCKETS, (group + 1) * BUCKETS):
            room[key] = min(room[key], left)
            left -= room[key]
    members[0], members[1] = up, low
    chosen = 2
    for k in range(count):
        if room[keys[k]] > 0 and k != up and k != low:
            room[keys[k]] -= 1
            members[chosen] = k
            chosen += 1
    return chosen


@jit(**LEAN)
def gather(table: Floats, members: Ints, out: Floats) -> None:
    """Copy these columns. The rest of `out` becomes zero, which as points have no room to move."""
    for row in range(len(table)):
        for k in range(len(members)):
            out[row, k] = table[row, members[k]]
        for k in range(len(members), out.shape[1]):
            out[row, k] = 0.0


@jit(**LEAN)
def scatter(working: Floats, members: Ints, table: Floats, largest: float, complete: bool) -> float:
    """Copy the new β's back, and F too if every point took part. Returns Σ|Δβ|."""
    heaviest = travel = 0.0
    for k in range(len(members)):
        heaviest = max(heaviest, abs(working[BETA, k]))
    # What rounding leaves beside a bound would pass for a free support vector.
    crumb = 1e-10 * min(heaviest, 1 / largest)
    for k in range(len(members)):
        beta, floor, ceiling, point = working[BETA, k], working[FLOOR, k], working[CEILING, k], members[k]
        nearest = floor if beta - floor < ceiling - beta else ceiling
        travel += abs(beta - table[BETA, point])
        table[BETA, point] = nearest if abs(beta - nearest) < crumb else beta
        if complete:
            table[F, point] = working[F, k]
        else:
            table[PENDING, point] = working[PENDING, k]
    return travel


@jit(**LEAN)
def list_pending(table: Floats, row: int, sources: Floats) -> int:
    """Count the points that are not 0 in this row. If `sources` has room, write their x₁, x₂ and value in it."""
    count = 0
    if sources.shape[1] == 0:
        for k in range(table.shape[1]):
            count += table[row, k] != 0
        return count
    for k in range(table.shape[1]):
        if table[row, k] != 0:
            sources[0, count], sources[1, count], sources[2, count] = table[X1, k], table[X2, k], table[row, k]
            count += 1
    return count
