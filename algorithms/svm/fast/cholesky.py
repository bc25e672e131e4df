"""An upper triangular U with UᵀU = A, kept up to date as A gains and loses rows.

U has `size` rows. Right-hand sides r follow it as further columns, up to `width`, where they become U⁻ᵀr and
stay so. After `width`, each row has a lane of zeros.
"""

import math
from typing import Final

from algorithms.arrays import Floats
from algorithms.compiled import INNER, jit
from algorithms.svm.lanes import load, store, total, zeros
from algorithms.svm.layout import LANES

HELD: Final = 1e100  # a pivot that keeps its unknown at zero


@jit(**INNER)
def extend(U: Floats, known: int, size: int, width: int, least_pivot: float) -> None:
    """Factor the columns from `known` on, which hold A's entries. A row that A is not positive on is held."""
    for r in range(size):
        start = max(r, known)
        for c in range(start, width, LANES):
            rest = load(U, r, c)
            for k in range(r):
                rest = rest - U[k, r] * load(U, k, c)
            store(U, r, c, rest)
        pivot = U[r, r]
        if r >= known:
            pivot = math.sqrt(pivot) if pivot > least_pivot else HELD
        for c in range(start, width, LANES):
            store(U, r, c, 1 / pivot * load(U, r, c))
        U[r, r] = pivot


@jit(**INNER)
def absorb(U: Floats, spare: int, first: int, size: int, width: int) -> None:
    """Add vvᵀ to A by Givens rotations, where v is row `spare` of U from column `first` on."""
    for r in range(first, size):
        kept, gone = U[r, r], U[spare, r]
        inverse = 1 / math.sqrt(kept * kept + gone * gone)
        cosine, sine = kept * inverse, gone * inverse
        for c in range(r, width, LANES):
            upper, lower = load(U, r, c), load(U, spare, c)
            store(U, r, c, cosine * upper + sine * lower)
            store(U, spare, c, cosine * lower - sine * upper)


@jit(**INNER)
def remove(U: Floats, gone: int, size: int, width: int) -> None:
    """Take a row and its column out of A."""
    absorb(U, gone, gone + 1, size, width)
    for r in range(size - 1):
        source = r if r < gone else r + 1
        for c in range(max(r, gone), width, LANES):
            store(U, r, c, load(U, source, c + 1))


@jit(**INNER)
def back_substitute(U: Floats, size: int, spare: int) -> None:
    """Solve Ux = the first right-hand side, into row `spare` of U."""
    for c in range(0, size + LANES, LANES):
        store(U, spare, c, 0.0)
    for r in range(size - 1, -1, -1):
        known = zeros()
        for c in range(r + 1, size, LANES):
            known = load(U, r, c) * load(U, spare, c) + known
        U[spare, r] = (U[r, size] - total(known)) * (1 / U[r, r])
