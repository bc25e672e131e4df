"""From a file's bytes to a grid of text cells."""

import csv
import io
import re
from contextlib import suppress
from pathlib import Path

from algorithms.text import N_, InputError

MAX_MEGABYTES = 100
DELIMITERS = ",;\t|，； "
SAMPLE_LINES = 40
Grid = dict[int, list[str]]  # the rows that hold anything, by their line numbers from 1


def read_grid(path: Path) -> Grid:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_MEGABYTES * 10**6 + 1)
    except OSError as error:
        raise InputError(
            N_("{file} cannot be read ({reason}); check the path."), file=str(path), reason=error.strerror
        ) from None
    if len(data) > MAX_MEGABYTES * 10**6:
        raise InputError(N_("The file is larger than {limit} MB; use a sample of its rows."), limit=MAX_MEGABYTES)
    return grid_of(decoded(data))


def decoded(data: bytes) -> str:
    import chardet

    with suppress(LookupError, UnicodeError):
        text = data.decode(chardet.detect(data, max_bytes=len(data) + 1, prefer_superset=True)["encoding"] or "")
        if "\0" not in text:
            return text
    raise InputError(N_("The file is not a text table; save it as CSV."))


def grid_of(text: str) -> Grid:
    # Comments become empty lines, so that the others keep their numbers.
    lines = ["\n" if line.startswith("# ") else line for line in io.StringIO(text, newline=None)]
    delimiter = delimiter_of(lines)
    if delimiter == " ":
        lines = [" ".join(line.split()) + "\n" for line in lines]
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    grid: Grid = {}
    first = 1
    try:
        for row in reader:
            if any(cells := [cell.strip() for cell in row]):
                grid[first] = cells
            if reader.line_num > first and sum(cell.count(delimiter) for cell in row if "\n" in cell) >= len(row) + 1:
                raise csv.Error  # an open quotation mark has swallowed whole rows
            first = reader.line_num + 1
    except csv.Error:
        raise InputError(N_("Line {line} cannot be read; check its quotation marks."), line=first) from None
    return grid


def delimiter_of(lines: list[str]) -> str:
    """A space stands for any run of white space."""
    from clevercsv import Sniffer

    # The last rows are clear of any title, and padding would make every space look like a delimiter.
    rows = [" ".join(re.split(" +", line[:500].strip(" \n"))) for line in lines[-5000:] if any(map(str.isdigit, line))]
    rows = rows[-SAMPLE_LINES:]
    sample = re.sub(r" ?([,;\t|，；]) ?", r"\1", "\n".join(rows))
    dialect = Sniffer().sniff(sample, delimiters=list(DELIMITERS)) if sample else None
    delimiter = (dialect and dialect.delimiter) or " "
    return " " if is_spaced(rows, delimiter) else delimiter


def is_spaced(rows: list[str], delimiter: str) -> bool:
    """Whether white space makes the columns after all: typed tables mix tabs with spaces, or have decimal commas."""
    counts = {row.count(delimiter) for row in rows}
    if delimiter == "\t":
        return len({len(row.split()) for row in rows}) == 1 and (len(counts) > 1 or counts == {1})
    return delimiter == "," and not any(" " not in row or re.search(r"(?<!\d),|,(?!\d)|,\S*,", row) for row in rows)
