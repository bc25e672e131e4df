"""What the text in a table's cell means."""

import math
import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import compress

import numpy as np

from algorithms.arrays import Floats
from algorithms.text import N_, InputError

MISSING = frozenset(["", "na", "n/a", "#n/a", "<na>", "nan", "null", "?"])
SIGNS = str.maketrans("−－＋．\u00a0\u202f’", "--+.  '")
GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}(?P<mark>[,.' ])\d{3}((?P=mark)\d{3})*((?!(?P=mark))[,.]\d*)?")
DOUBTFUL = re.compile(r"[(+−-]?[1-9]\d{0,2}[,.]\d{3}[)-]?")  # the mark may separate decimals or thousands
ACCOUNTED = re.compile(r"^\((\d[\d.,]*)\)$|^(\d[\d.,]*)-$")  # negatives, as a spreadsheet may show them
NO_DIGITS = str.maketrans("", "", "0123456789")
BATCH = 500


def is_missing(cell: str) -> bool:
    return cell.strip().casefold() in MISSING


def cell_number(cell: str) -> float:
    """The number in a cell, or NaN. A lone comma or point marks the decimals."""
    if "_" in cell:  # Python would read 1_2 as 12
        return math.nan
    try:
        return float(cell)
    except ValueError:
        cell = ACCOUNTED.sub(r"-\1\2", cell.translate(SIGNS))
    if (grouped := GROUPED.fullmatch(cell)) and not DOUBTFUL.fullmatch(cell):
        cell = cell.replace(grouped["mark"], "")
    with suppress(ValueError):
        return float(cell.replace(",", "."))
    return math.nan


def column_numbers(cells: Sequence[str]) -> Floats:
    """A column's numbers, NaN where there is none. The other cells decide what 1,234 and 1.234 mean."""
    values, commas = np.empty(len(cells)), False
    for start in range(0, len(cells), BATCH):
        batch = cells[start : start + BATCH]
        values[start : start + BATCH] = found = _numbers(batch)
        commas = commas or "," in "".join(compress(batch, np.isfinite(found).tolist()))
    doubtful = [row for row, cell in enumerate(cells) if DOUBTFUL.fullmatch(cell)] if commas else []
    if not doubtful:
        return values
    # Numbers that differ only in their digits have the same mark.
    telling = np.isfinite(values)
    telling[doubtful] = False
    marks = {decimal_mark(shape) for shape in {cell.translate(NO_DIGITS) for cell in compress(cells, telling)}} - {""}
    if len(marks) != 1:
        raise InputError(
            N_("{value} may have decimals or thousands; write its column with decimal points and no commas."),
            value=max((cells[row] for row in doubtful), key=lambda cell: "," in cell),
        )
    for row in doubtful:
        if (mark := decimal_mark(cells[row])) not in marks:
            values[row] = cell_number(cells[row].replace(mark, ""))
    return values


def _numbers(cells: Sequence[str]) -> list[float]:
    """`cell_number` of each, at once where all are plain."""
    if "_" not in (text := "\0".join(cells)):
        with suppress(ValueError):
            return list(map(float, text.replace(",", ".").split("\0", len(cells) - 1)))
    return [cell_number(cell) for cell in cells]


def decimal_mark(number: str) -> str:
    """The last mark in a number, unless it repeats, which shows that the other one is for decimals."""
    last = number[max(number.rfind(","), number.rfind("."))] if "," in number or "." in number else ""
    return ",.".replace(last, "") if last and number.count(last) > 1 else last


def guarded(text: str) -> str:
    """Behind an apostrophe, if a spreadsheet would run it as a formula, or a reader would not take it for a name."""
    unsafe = text.lstrip().startswith(tuple("=+-@＝＋－＠'#{")) or is_missing(text) or not math.isnan(cell_number(text))
    return "'" + text if unsafe else text


def unguarded(cell: str) -> str:
    return cell[1:] if len(cell) > 1 and guarded(cell[1:]) == cell else cell
