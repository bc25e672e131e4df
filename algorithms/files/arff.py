"""Weka's ARFF, as liac-arff reads it."""

import re
from collections.abc import Iterator, Sequence

from algorithms.data.grid import check_extent
from algorithms.data.table import Table
from algorithms.text import N_, InputError

# The library knows no dates, and cuts an integer attribute's decimals, which Weka keeps. Cells are wanted as text.
NOT_NOMINAL = re.compile(r"""(@attribute)\s+('[^']*'|"[^"]*"|[^\s{]+)\s*(numeric|real|integer|date\b|\{).*""", re.I)


def is_arff(lines: Sequence[str]) -> bool:
    first = next((line for line in map(str.strip, lines) if line and not line.startswith("%")), "")
    return first.casefold().startswith("@relation")


def arff_table(lines: Sequence[str]) -> Table:
    import arff

    reached = 0

    def counted() -> Iterator[str]:
        nonlocal reached
        for line in lines:
            reached += 1
            line = line.strip()
            if line.startswith("@"):
                declared = NOT_NOMINAL.fullmatch(line)
                line = f"@attribute {declared[2]} string" if declared and declared[3] != "{" else line.expandtabs(1)
                line = re.sub(r"(?<=\S)\{", " {", line, count=1) if " {" not in line else line
            yield line

    numbers: list[int] = []
    cells: list[str] = []  # in one list, since a list for each row would keep the garbage collector busy
    try:
        content = arff.load(counted(), return_type=arff.DENSE_GEN)
        names = [name for name, _kind in content["attributes"]]
        for row in content["data"]:
            numbers.append(reached)
            cells += ["" if value is None else str(value).strip() for value in row]
            check_extent(len(numbers), len(cells))
    except InputError:
        raise
    except (arff.ArffException, ValueError, IndexError):
        raise InputError(
            N_("Line {line} of the ARFF file cannot be read; check it against the attributes."), line=reached
        ) from None
    if not numbers or len(names) < 2:
        raise InputError(N_("The table is empty; it needs a row of x, y and class for each point."))
    return Table(names, [cells[at :: len(names)] for at in range(len(names))], numbers, [])
