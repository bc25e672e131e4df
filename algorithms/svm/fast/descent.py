"""Rounds of: bring F up to date, choose a working set, and solve it with the other multipliers held still."""

import math
import threading
from collections.abc import Generator
from typing import NamedTuple

import numpy as np

from algorithms.svm.dual import NO_FEATURES, Dual
from algorithms.svm.fast.subproblem import solve_subproblem
from algorithms.svm.fast.working_set import BUCKETS, GROUPS, choose, gather, scatter, survey
from algorithms.svm.layout import LANES, ROWS, TOLERANCE

CAPACITY = 1024  # of a working set
_STRIDE = CAPACITY + 3 * LANES + 8
TUNE = np.array([1e9, 600, 0.6, 0.02, 1.5, 0, 0, 0, 0, 0, 0, 0, 0, 0.0])
P = dict(
    whole=256,
    viol=24,
    violf=0.25,
    near=64,
    nearf=1.0,
    nearn=1.5,
    gnear=3.0,
    crowd=500,
    coarse=2e-2,
    first=40,
    log=0,
    loose=0.0,
)


class Verdict(NamedTuple):
    gap: float  # b_low − b_up
    rounding: float  # how far rounding may have moved any f(x)
    rounds: int

    @property
    def converged(self) -> bool:
        return max(self.gap, 0) + self.rounding <= TOLERANCE


class _Workspace(threading.local):
    """Scratch arrays, kept because touching fresh memory costs more than a small solve."""

    def __init__(self) -> None:
        self.gram = np.empty((CAPACITY, _STRIDE))
        self.factor = np.zeros((CAPACITY + 1, _STRIDE))
        self.lists = np.zeros((3, CAPACITY + 1), np.int64)
        self.room = np.empty(GROUPS * BUCKETS, np.int64)


_workspace = _Workspace()
_EVERYONE = np.arange(CAPACITY)


def descend(dual: Dual, guided: bool, rough: bool = False) -> Generator[float | None, None, Verdict]:
    """Take `dual` to its optimum. If `guided`, its guide chooses the first working set."""
    table, count = dual.table, dual.table.shape[1]
    best, stalled, rounds = math.inf, 0, 0
    behind = guided or dual.kernel.feature_count
    while True:
        while behind and not dual.catch_up():
            yield None
        gap, shift, weight, free = survey(table)
        crowded = free > P["crowd"]
        scale = min(1.0, weight * dual.largest) if weight else 0.0
        tolerance = P["coarse"] if rough else 0.9 * TOLERANCE * scale if crowded else 1e-8 * scale
        rounding = dual.rounding(weight)
        if P["log"]:
            print(
                f"n={count} gap={gap:.3g} free={free} steps={TUNE[10]} newtons={TUNE[11]} drops={TUNE[12]} r={rounding:.2g}"
            )
            TUNE[10:] = 0
        best, stalled = (gap, 0) if gap < best / 2 else (best, stalled + 1)
        patience = 3 if gap < TOLERANCE * scale / 10 or rounding > TOLERANCE else 300 + count // 20
        if not gap > max(tolerance, rounding / 8 if rounding < TOLERANCE else 0) or stalled > patience:
            dual.set_errors(shift)
            return Verdict(gap, rounding, rounds)
        if not guided:
            dual.set_errors(shift)
            if rounds:
                yield gap

        if complete := count <= P["whole"]:
            members = _EVERYONE[:count]
        else:
            kept = min(free, P["crowd"])
            violators = int(P["viol"] + P["violf"] * kept)
            near = int(P["near"] + P["nearf"] * kept + (P["gnear"] if guided else P["nearn"]) * math.sqrt(count))
            near = min(near, CAPACITY - 2 - kept - 2 * violators)
            members = np.empty(CAPACITY, np.int64)
            quotas = kept, violators, violators, near
            keys = np.empty(count, np.int64)
            members = members[: choose(table, dual.kernel.gamma, quotas, False, keys, _workspace.room, members)]
        padded = -(-len(members) // LANES) * LANES
        working = np.empty((ROWS, padded))
        gather(table, members, working)
        features = NO_FEATURES
        if dual.kernel.feature_count:
            features = np.empty((dual.kernel.feature_count, padded))
            gather(dual.features, members, features)
        inner = max(
            tolerance / 2, rounding / 16 if rounding < TOLERANCE else 0, 0 if complete else P["loose"] * min(gap, 1)
        )
        inner = inner if weight else 1e-8 * min(1.0, dual.C * dual.largest)
        solve_subproblem(
            working, features, dual.w, dual.kernel.code, dual.largest or 1.0, inner, not rough, 8e6,
            _workspace.gram, _workspace.factor, _workspace.lists, TUNE,
        )  # fmt: skip
        dual.travel += scatter(working, members, table, dual.largest, complete)
        guided, behind, rounds = False, not complete, rounds + 1
