"""What the text in a table's cell means."""

import math
import re
from collections.abc import Sequence

import numpy as np

from algorithms.arrays import Floats
from algorithms.text import N_, InputError

MISSING = frozenset(["", "na", "n/a", "#n/a", "<na>", "nan", "null", "?"])
# A comma that may separate thousands, as in 1,234 or 1,234.5.
GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?")


def is_missing(cell: str) -> bool:
    return cell.strip().casefold() in MISSING


def cell_number(cell: str) -> float:
    """The number in a cell, or NaN. A lone comma is a decimal comma."""
    if "_" in cell:  # Python would read 1_2 as 12
        return math.nan
    cell = cell.replace("−", "-")
    grouped = "," in cell and GROUPED.fullmatch(cell) and (cell.count(",") > 1 or "." in cell)
    try:
        return float(cell.replace(",", "" if grouped else "."))
    except ValueError:
        return math.nan


def column_numbers(cells: Sequence[str]) -> Floats:
    """A column's numbers, NaN where there is none. The other cells decide what the comma of 1,234 means."""
    commas = [cell.replace("−", "-") for cell in cells if "," in cell and not math.isnan(cell_number(cell))]
    if commas and all(map(GROUPED.fullmatch, commas)):
        if not any("." in cell or cell.count(",") > 1 for cell in cells):
            raise InputError(
                N_("The comma in {value} may mark decimals or thousands; write the number with a point or no comma."),
                value=commas[0],
            )
        cells = [cell.replace(",", "") if GROUPED.fullmatch(cell.replace("−", "-")) else cell for cell in cells]
    return np.array([cell_number(cell) for cell in cells], dtype=np.float64)
