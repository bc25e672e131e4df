"""From nothing, or from an earlier answer, to the optimum."""

import math
from collections.abc import Generator
from typing import NamedTuple

import numpy as np

from algorithms.arrays import Ints
from algorithms.svm.dual import Dual
from algorithms.svm.fast.carry import balance, carry_over
from algorithms.svm.fast.clusters import merge, share, split
from algorithms.svm.fast.descent import P, Verdict, descend
from algorithms.svm.kernel_sums import add_sums
from algorithms.svm.layout import BETA, EPSILON, GUIDE, PENDING, ROWS, TARGET, X1, X2, F, Y

_FURTHEST_WARM = 10.0  # beyond this factor in C or γ, clusters are the better start


class Pause(NamedTuple):
    """A point at which the work can be shown or dropped."""

    progress: float
    shown: Dual | None  # a problem whose F is up to date: the one being solved, or a coarser one


Route = Generator[Pause, None, Verdict]


def from_nothing(dual: Dual) -> Route:
    """Solve ever finer clusterings of the points, each from the last, and then the points themselves."""
    table, count = dual.table, dual.table.shape[1]
    if count <= P["whole"] or math.isinf(dual.C):
        return (yield from _finish(dual, False, 0.0))
    cluster = (table[Y] > 0).astype(np.int64)
    coarse, solved = np.zeros((ROWS, 2)), None
    merge(table, cluster, coarse)
    done = 0.0
    while True:
        before = coarse.shape[1]
        size = split(table, cluster, coarse, np.zeros(4 * before, np.int64))
        if size > count * P.get("last", 0.5) or size == before:
            break
        coarse = np.zeros((ROWS, size))
        merge(table, cluster, coarse)
        if size >= P["first"]:
            level = Dual(coarse, dual.kernel, dual.C, dual.centre, dual.heavier)
            if solved:
                _guide(level, solved)
            for _ in descend(level, solved is not None, rough=True):
                yield Pause(done, None)
            share(table, cluster, coarse)
            solved, done = level, 0.5 * size / count
            yield Pause(done, level)
    if solved:
        _guide(dual, solved)
    return (yield from _finish(dual, solved is not None, done))


def _guide(dual: Dual, solved: Dual) -> None:
    """Take the errors of a coarser optimum as the guide."""
    table = dual.table
    if dual.kernel.feature_count:
        table[GUIDE] = solved.w[1:] @ dual.features[1:] - table[TARGET] + solved.shift
    else:
        np.subtract(solved.shift, table[TARGET], out=table[GUIDE])
        add_sums(dual.kernel.code, solved._sources(BETA), table[X1], table[X2], table[GUIDE])


def from_earlier(dual: Dual, ids: Ints, earlier: Dual, earlier_ids: Ints) -> Route | None:
    """Start from the α of the points that are still there. None if too much has changed for that to help."""
    kernel, table, old = dual.kernel, dual.table, earlier.table
    scale = 1.0 if dual.C == earlier.C else dual.C / earlier.C
    stretch = kernel.code[1] / earlier.kernel.code[1]
    if kernel.code[0] != earlier.kernel.code[0] or kernel.code[2:] != earlier.kernel.code[2:]:
        return None
    if not (min(scale, stretch) >= 1 / _FURTHEST_WARM and max(scale, stretch) <= _FURTHEST_WARM):
        return None
    strangers, departed = np.empty(len(ids), np.int64), np.empty((len(earlier_ids), 3))
    offset = earlier.centre[0] - dual.centre[0], earlier.centre[1] - dual.centre[1]
    new, gone = carry_over(old, _frozen(earlier_ids), table, _frozen(ids), offset, scale, strangers, departed)
    if new > 8 + len(ids) // 4:
        return None
    balance(table)
    if new:
        _meet_strangers(dual, earlier, strangers[:new])
    if stretch != 1 or kernel.feature_count or EPSILON * earlier.travel * earlier.largest > 1e-10:
        dual.forget_errors()
    else:
        dual.travel = earlier.travel
        if gone:
            add_sums(kernel.code, departed[:gone].T.copy(), table[X1], table[X2], table[F])
    return _finish(dual, True, 0.0)


def _frozen(ids: Ints) -> Ints:
    view = ids.astype(np.int64, copy=False).view()
    view.flags.writeable = False
    return view


def _meet_strangers(dual: Dual, earlier: Dual, rows: Ints) -> None:
    """Give new and moved points the F and the error that the earlier answer has at their places."""
    table = dual.table
    columns = table.take(rows, axis=1)
    errors = columns[F]
    if dual.kernel.feature_count:
        errors += earlier.w[1:] @ dual.features[1:, rows]
        shift = (
            earlier.intercept(earlier.shift)
            - dual.heavier
            + earlier.w[1] * dual.centre[0]
            + earlier.w[2] * dual.centre[1]
        )
    else:
        included = earlier.table[BETA] - earlier.table[PENDING]
        add_sums(earlier.kernel.code, earlier._sources(BETA), columns[X1], columns[X2], errors)
        if earlier.table[PENDING].any():
            add_sums(
                earlier.kernel.code, earlier._sources(PENDING) * [[1], [1], [-1]], columns[X1], columns[X2], errors
            )
        shift = earlier.shift + earlier.heavier - dual.heavier
    table[F, rows] = errors
    table[GUIDE, rows] = errors + shift


def polish(dual: Dual) -> Route:
    """Go on from the β that `dual` has."""
    dual.forget_errors()
    return _finish(dual, True, 0.0)


def _finish(dual: Dual, guided: bool, done: float) -> Route:
    rounds, progress = descend(dual, guided), done
    while True:
        try:
            gap = next(rounds)
        except StopIteration as end:
            verdict: Verdict = end.value
            return verdict
        if gap is not None:
            # The gap falls roughly geometrically, from about 10 to the tolerance.
            progress = max(progress, done + (1 - done) * min((1 - math.log10(gap)) / 4.2, 0.98))
        yield Pause(progress, None if gap is None else dual)
