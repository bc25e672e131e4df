"""Workbooks: the first visible sheet that holds a table."""

import io
import json
import sys
from collections.abc import Generator
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

from algorithms.data.grid import MAX_MEGABYTES, Grid, check_extent
from algorithms.data.table import Table
from algorithms.text import N_, InputError, Message

ZIP, COMPOUND = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # xlsx and ods; xls, and any workbook with a password
UNREADABLE = N_("The workbook cannot be read: it is damaged, locked or too large. Save the sheet as CSV.")


def is_workbook(data: bytes) -> bool:
    return data.startswith((ZIP, COMPOUND))


def workbook_table(data: bytes) -> Table:
    if data.startswith(ZIP):
        _check_unpacked(data)
    with closing(_sheets(data)) as sheets:
        for name, grid, alone in sheets:
            with suppress(InputError):
                note = Message(N_("Of the workbook's sheets, “{name}” was read."), name=name)
                return replace(Table.of(grid), notes=() if alone else (note,))
    raise InputError(N_("No sheet has a row with two numbers; the table needs a row of x, y and class for each point."))


def _check_unpacked(data: bytes) -> None:
    import zipfile

    try:
        size = sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist())
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise InputError(UNREADABLE) from None
    if size > MAX_MEGABYTES * 10**6:
        raise InputError(
            N_("Unpacked, the workbook is larger than {limit} MB; use a sample of its rows."), limit=MAX_MEGABYTES
        )


def _sheets(data: bytes) -> Generator[tuple[str, Grid, bool], None, None]:
    """Each sheet that holds anything, and whether it is the only one."""
    name, alone, cells = "", True, 0
    grid: Grid = {}
    full: tuple[str, Grid] | None = None
    with closing(_dump(data)) as lines:
        for line in lines:
            if isinstance(batch := json.loads(line), str):
                full = (name, grid) if grid else full
                name, grid = batch, {}
                continue
            if full:
                yield *full, False
                full, alone = None, False
            grid.update((number, row) for number, row in batch if any(row))
            cells += sum(len(row) for _number, row in batch)
            check_extent(len(grid), cells)
    if grid or full:
        yield *(full or (name, grid)), alone


def _dump(data: bytes) -> Generator[bytes, None, None]:
    from subprocess import DEVNULL, PIPE, Popen

    command = [sys.executable, "-P", str(Path(__file__).with_name("sheet_dump.py"))]
    left = 2 * MAX_MEGABYTES * 10**6  # one long text may be shared by any number of cells
    with Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL) as process:
        assert process.stdin and process.stdout
        try:
            with suppress(BrokenPipeError), process.stdin:
                process.stdin.write(data)
            while (line := process.stdout.readline(left)).endswith(b"\n"):
                left -= len(line)
                yield line
            if line or process.wait():
                raise InputError(UNREADABLE)
        finally:
            process.kill()
