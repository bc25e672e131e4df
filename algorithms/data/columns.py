"""From a table's columns to points: which are x, y and the class, and what had to be left out."""

import math
from dataclasses import dataclass
from itertools import compress

import numpy as np

from algorithms.data.cells import cell_number, column_numbers, is_missing, unguarded
from algorithms.data.classes import class_key, class_name, classes_of
from algorithms.data.points import MAX_CLASSES, Points
from algorithms.data.table import Table
from algorithms.text import N_, InputError, Message

CLASS_HEADINGS = frozenset(["class", "label", "target", "category", "species", "类别", "标签", "分类"])
REMARK_HEADINGS = frozenset(["note", "notes", "remark", "remarks", "comment", "comments", "备注", "说明"])
SAMPLE_ROWS = 1000
COLUMNS_USED = N_("Columns used: {x} across, {y} up, {label} for the class.")
PAIR_USED = N_("Columns used: {x} across, {y} up.")


class ColumnError(InputError):
    """The table has been read, and another choice of columns may do."""


@dataclass(frozen=True)
class Columns:
    """Indices into a table's columns."""

    x: int
    y: int
    label: int | None  # None where y is to be regressed on x

    @property
    def used(self) -> tuple[int, ...]:
        return (self.x, self.y) if self.label is None else (self.x, self.y, self.label)


def choose_columns(
    table: Table, x: str | None = None, y: str | None = None, label: str | None = None, classified: bool | None = True
) -> Columns:
    """The columns asked for by name or number, and the obvious ones for the rest.

    `classified` says whether a class column is needed; with None, it is unless the table has none to offer.
    """
    x_at, y_at, label_at = (None if name is None else table.find(name) for name in (x, y, label))
    taken = [at for at in (x_at, y_at, label_at) if at is not None]
    if len(set(taken)) < len(taken):
        raise InputError(N_("--x, --y and --label must be three different columns."))
    free = [at for at, cells in enumerate(table.columns) if at not in taken and any(cells)]
    free = [at for at in free if table.names[at].casefold() not in REMARK_HEADINGS or holds_numbers(table, at)]
    numeric = [at for at in free if holds_numbers(table, at)]
    needed = (x_at, y_at).count(None)
    candidates = [at for at in free if at not in numeric or len(numeric) > needed]
    if classified is None:
        classified = offers_classes(table, candidates, numeric, needed)
    if label_at is None and classified:
        label_at = class_column(table, candidates, numeric)
    axes = [at for at in numeric if at != label_at]
    if len(axes) > needed:
        axes = [at for at in axes if not counts_rows(table, at)] if needed else []
    if len(axes) == needed + 1 and label_at is None and holds_classes(table, spare := class_column(table, axes, axes)):
        axes.remove(spare)
    if len(axes) != needed:
        raise ColumnError(
            N_("It is not clear which columns hold the coordinates; choose --x and --y from {known}."),
            known=table.titles(range(len(table.columns))),
        )
    if [table.names[at].casefold() for at in axes] == ["y", "x"]:
        axes.reverse()
    return Columns(axes.pop(0) if x_at is None else x_at, axes.pop(0) if y_at is None else y_at, label_at)


def guessed_columns(table: Table) -> Columns:
    """A first choice to offer where none is obvious."""
    every = list(range(len(table.columns)))
    numeric = [at for at in every if holds_numbers(table, at)]
    classes = [at for at in every if len(every) > 2 and holds_classes(table, at) and count_classes(table, at) > 1]
    label = class_column(table, classes, numeric) if classes else None
    rest = [at for at in every if at != label]
    x, y, *_others = sorted(rest, key=lambda at: (at not in numeric, counts_rows(table, at)))
    return Columns(x, y, label)


def matching_columns(table: Table, original: Table, columns: Columns) -> Columns:
    """The columns of a second table that correspond to those chosen in the first: by name, or else by place."""
    chosen = columns.used
    found = [table.named(original.names[at]) for at in chosen]
    if all(len(matches) == 1 for matches in found):
        return Columns(found[0][0], found[1][0], None if columns.label is None else found[2][0])
    if len(table.columns) == len(original.columns) and all(
        matches in ([], [at]) for matches, at in zip(found, chosen, strict=True)
    ):
        return columns
    raise InputError(N_("The test table needs the training table's columns: {known}."), known=original.titles(chosen))


def count_classes(table: Table, column: int) -> int:
    """Exact for a few; for many, it stops counting."""
    cells, spellings = table.columns[column], set[str]()
    for start in range(0, len(cells), SAMPLE_ROWS):
        spellings.update(cells[start : start + SAMPLE_ROWS])
        if len(spellings) >= SAMPLE_ROWS:
            break
    return len({class_key(cell) for cell in spellings if not is_missing(cell)})


def holds_classes(table: Table, column: int) -> bool:
    """It is called so; or it has few values, and they are words or one of them comes twice."""
    if table.names[column].casefold() in CLASS_HEADINGS:
        return True
    count = count_classes(table, column)
    return count <= MAX_CLASSES and (count < max(len(table.lines), 3) or not holds_numbers(table, column))


def offers_classes(table: Table, candidates: list[int], numeric: list[int], needed: int) -> bool:
    """Whether a column may be meant for the class, even if it has too many values. Rows' numbers and names are not."""
    if any(holds_classes(table, at) for at in reversed(candidates)):
        return True
    measured = [at for at in candidates if at in numeric and not counts_rows(table, at)]
    worded = [at for at in candidates if at not in numeric and len(set(table.columns[at])) < len(table.lines)]
    return bool(worded) or 0 < needed < len(measured)


def holds_numbers(table: Table, column: int) -> bool:
    cells = table.columns[column]
    present = [cell for cell in cells[:: len(cells) // SAMPLE_ROWS + 1] if not is_missing(cell)]
    return 2 * sum(not math.isnan(cell_number(cell)) for cell in present) > len(present)


def counts_rows(table: Table, column: int) -> bool:
    values = [cell_number(cell) for cell in table.columns[column][:SAMPLE_ROWS]]
    return values[0] in (0, 1) and bool((np.diff(values) == 1).all())


def class_column(table: Table, candidates: list[int], numeric: list[int]) -> int:
    if not candidates:
        raise InputError(N_("The table has no column for the class; each row needs x, y and a class."))

    def likelihood(at: int) -> tuple[int, ...]:
        count = count_classes(table, at)
        return (
            table.names[at].casefold() in CLASS_HEADINGS,
            count <= MAX_CLASSES,
            at not in numeric and 1 < count < len(table.lines),
            count == 2 or (count == 1 and at == candidates[-1]),
            at,
        )

    return max(candidates, key=likelihood)


def points_of(table: Table, columns: Columns) -> tuple[Points, list[Message]]:
    """The points, and notes on whatever a reader of the file might not expect."""
    if len(set(columns.used)) < len(columns.used):
        raise ColumnError(N_("x, y and the class must be different columns."))
    # Read as one, since either column may show which mark the file uses for decimals.
    xy = column_numbers([*table.columns[columns.x], *table.columns[columns.y]]).reshape(2, -1).T
    cells = ["1"] * len(xy) if columns.label is None else table.columns[columns.label]
    missing = set(filter(is_missing, set(cells)))
    usable = np.isfinite(xy).all(axis=1) & ~np.array([cell in missing for cell in cells])
    x, y, label = *table.titles([columns.x, columns.y]), "—" if columns.label is None else table.title(columns.label)
    if not usable.any() and columns.label is None:
        raise ColumnError(N_("No row has numbers in columns {x} and {y}; choose other columns."), x=x, y=y)
    if not usable.any():
        raise ColumnError(
            N_("No row has numbers in columns {x} and {y} and a class in column {label}; choose other columns."),
            x=x,
            y=y,
            label=label,
        )
    labels, classes = classes_of(list(compress(cells, usable)))
    if len(classes) > MAX_CLASSES:
        raise ColumnError(
            N_("Column {label} has {count} different values, and the limit is {limit} classes; choose another column."),
            label=label,
            count=len(classes),
            limit=MAX_CLASSES,
        )
    notes = list(table.notes)
    if columns.used != tuple(range(len(table.columns))):
        notes.append(Message(PAIR_USED if columns.label is None else COLUMNS_USED, x=x, y=y, label=label))
    if skipped := sorted([*table.ragged, *compress(table.lines, ~usable)]):
        notes.append(
            Message(
                N_("Lines skipped for a missing, extra or unusable value ({count} in all): {lines}."),
                count=len(skipped),
                lines=[str(line) for line in skipped[:10]] + ["…"] * (len(skipped) > 10),
            )
        )
    axes = (table.names[columns.x], table.names[columns.y])
    if columns.label is None:
        return Points.of(xy[usable], labels + 1, axes=axes), notes
    names = [unguarded(class_name(label)) for label in classes]
    if len(names) == 1:  # the canvas always has a second class to add
        names.append("-1" if names != ["-1"] else "1")
        if class_key(names[1]) < class_key(names[0]):
            names, labels = names[::-1], labels + 1
    return Points.of(xy[usable], labels, tuple(names), axes), notes
