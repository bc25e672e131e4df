"""The optimum over a working set, by second-order SMO with a Newton step whenever one is worth its cost."""

import math

from algorithms.arrays import Floats, Ints
from algorithms.compiled import INNER, LEAN, jit
from algorithms.svm.fast.newton import factor_features, factor_gram, list_free, newton_steps
from algorithms.svm.kernel_rows import kernel_row
from algorithms.svm.lanes import load, store
from algorithms.svm.layout import BETA, CEILING, EPSILON, FLOOR, GUIDE, LANES, PENDING, TARGET, X1, X2, F, KernelCode
from algorithms.svm.pair_rules import second_order_partner
from algorithms.svm.smo import extremes, is_free, move_pair, propose
from algorithms.svm.vectorised import add_scaled, dot


@jit(**LEAN)
def settle_features(table: Floats, features: Floats, w: Floats) -> None:
    """Move what is pending into w = Σ βφ(x), and compute F from w afresh.

    Summing w from the changes, not from β, lets a small correction survive beside terms of size C that cancel.
    """
    for k in range(table.shape[1]):
        table[F, k] = -table[TARGET, k]
    for feature in range(1, len(w)):  # the constant feature has the weight Σβ = 0
        w[feature] += dot(table[PENDING], features[feature])
        add_scaled(table[F], w[feature], features[feature])
    for k in range(table.shape[1]):
        table[PENDING, k] = 0.0


@jit(**INNER)
def _need_row(table: Floats, kernel: KernelCode, gram: Floats, cached: Ints, k: int) -> None:
    if not cached[k]:
        cached[k] = 1
        kernel_row(kernel, table[X1, k], table[X2, k], table[X1], table[X2], gram[k, : table.shape[1]])


@jit(**INNER)
def _apply_moves(table: Floats, gram: Floats, moved: Floats, movers: Ints) -> None:
    count = 0
    for k in range(table.shape[1]):
        movers[count] = k
        count += moved[k] != 0
        table[PENDING, k] += moved[k]
    for c in range(0, table.shape[1], LANES):
        errors = load(table, F, c)
        for r in range(count):
            errors = moved[movers[r]] * load(gram, movers[r], c) + errors
        store(table, F, c, errors)


@jit(**LEAN)
def solve_subproblem(
    table: Floats,
    features: Floats,
    w: Floats,
    kernel: KernelCode,
    largest: float,
    tolerance: float,
    exact: bool,
    budget: float,
    gram: Floats,
    U: Floats,
    lists: Ints,
    tune: Floats,
) -> float:
    """Improve β until b_low − b_up ≤ `tolerance` or `budget` is spent; if `exact`, end on a Newton step.

    Costs are rough nanoseconds, counted and not timed, so that the route is the same on every run. Returns the gap.
    """
    count = table.shape[1]
    order, cached, spare, moved = lists[0], lists[1], lists[2], table[GUIDE]
    for k in range(count):
        cached[k] = 0
    size = count - count
    step_cost = 1.3 * count + 60
    credit, due, fresh, stuck, idle = tune[0], 0.0, False, False, 0
    while True:
        i, low = extremes(table)
        gap = table[F, low] - table[F, i]
        done = not gap > tolerance or budget < 0 or idle > 8
        if done and (fresh or not exact):
            break

        if not fresh and (done or stuck or credit >= due):
            free = 0
            for k in range(count):
                free += is_free(table, k)
            cost = tune[1] + free * (0.1 * count + tune[2] * free + 40 * len(w)) + (free**3 - size**3) * tune[3]
            due = tune[4] * cost
            if done or stuck or credit >= due:
                known, size = list_free(table, U, order, size, spare)
                before = size
                if len(w):
                    settle_features(table, features, w)
                    factor_features(table, features, U, order, size, largest)
                    newton_steps(table, U, order, size, table[PENDING])
                    settle_features(table, features, w)
                    size = 0
                else:
                    for r in range(known, size):
                        _need_row(table, kernel, gram, cached, order[r])
                    for k in range(count):
                        moved[k] = 0.0
                    factor_gram(table, gram, U, order, known, size, largest)
                    size = newton_steps(table, U, order, size, moved)
                    _apply_moves(table, gram, moved, spare)
                    tune[12] += before - size
                tune[11] += 1
                budget -= cost
                credit, due, fresh, stuck = 0.0, 0.0, True, False
                continue

        _need_row(table, kernel, gram, cached, i)
        j = second_order_partner(table, i, gram[i])
        _need_row(table, kernel, gram, cached, j)
        beta1, beta2, gain = propose(table, i, j, gram[i, i] + gram[j, j] - 2 * gram[i, j])
        if 0 < gain < math.inf and beta1 != table[BETA, i] and beta2 != table[BETA, j]:
            table[PENDING, i] += beta1 - table[BETA, i]
            table[PENDING, j] += beta2 - table[BETA, j]
            move_pair(table, i, j, beta1, beta2, gram[i], gram[j])
            idle = 0
        else:
            # The step is lost in β's rounding. A nudge of that size frees the pair, and Newton can move it.
            nudge = EPSILON * max(abs(table[BETA, i]), abs(table[BETA, j]))
            table[BETA, i] = min(table[BETA, i] + nudge, table[CEILING, i])
            table[BETA, j] = max(table[BETA, j] - nudge, table[FLOOR, j])
            stuck, idle = True, idle + 1
        tune[10] += 1
        fresh = False
        credit += step_cost
        budget -= step_cost
    if len(w):
        settle_features(table, features, w)
    return gap  # type: ignore[no-any-return]
