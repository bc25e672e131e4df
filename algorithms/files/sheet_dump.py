"""A program: a workbook on standard input, and its visible sheets on standard output, as lines of JSON.

calamine lays a sheet out as one dense block, and ends its process if that does not fit in memory, as when a single
cell stands in the far corner. So it has a process of its own.
"""

import io
import json
import sys
from itertools import islice

MEMORY = 1500 * 10**6
BATCH = 1000


def cell_text(cell: object) -> str:
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell).strip()


def dump(data: bytes) -> None:
    """Each sheet's name, then batches of [row number, cells] for the rows that hold anything."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    for about in book.sheets_metadata:
        if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible:
            sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
            print(json.dumps(about.name))
            rows = enumerate(sheet.iter_rows() if sheet.start else (), 1)
            filled = ((number, list(map(cell_text, row))) for number, row in rows if row.count("") < len(row))
            while batch := list(islice(filled, BATCH)):
                print(json.dumps(batch), flush=True)


if __name__ == "__main__":
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        if not 0 <= resource.getrlimit(resource.RLIMIT_AS)[0] < MEMORY:
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    dump(sys.stdin.buffer.read())
