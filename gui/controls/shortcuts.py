"""The sheet that F1 shows: the mouse's gestures, and every shortcut of the menus."""

from collections import defaultdict

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QGridLayout, QWidget

from algorithms.text import N_, _
from gui import theme, widgets
from gui.controls.menus import Menus

COLUMNS = 3
Row = tuple[str, str]  # what is done, and how
GESTURES = (
    (N_("Add a point"), N_("Click")),
    (N_("Add one of the next class"), N_("Right-click")),
    (N_("Move a point"), N_("Drag it")),
    (N_("Select a point"), N_("Click it")),
    (N_("Select more"), N_("Shift+click")),
    (N_("Edit a point"), N_("Double-click it")),
    (N_("Remove a point"), N_("Right-click it")),
    (N_("Read a point's numbers"), N_("Hover over it")),
    (N_("Pan"), N_("Drag the background")),
    (N_("Zoom"), N_("Wheel")),
)
# Keys that are no menu's.
FOCUS = ((N_("Next or previous control"), "Tab, Shift+Tab"), (N_("Back to the canvas; stop presenting"), "Esc"))
SIGNS = {"Left": "←", "Right": "→", "Up": "↑", "Down": "↓"}


def sections(menus: Menus) -> dict[str, list[Row]]:
    """A row for each command, but one for a whole submenu whose entries differ only by a last key."""
    found: dict[str, list[Row]] = defaultdict(list, {_("Mouse"): [(_(what), _(how)) for what, how in GESTURES]})
    members: dict[tuple[str, ...], list[QAction]] = defaultdict(list)
    for command in menus.commands:
        if command.keys and menus.actions[command.name].shortcuts():
            members[command.menu].append(menus.actions[command.name])
    texts = {menus.actions[command.name]: command.text for command in menus.commands}
    for path, actions in members.items():
        keys = [_spelled(action) for action in actions]
        modifier = keys[0][:-1]
        if len(actions) > 1 and all(key[:-1] == modifier for key in keys):
            last = [key[-1] for key in keys]
            row = _(path[-1]), modifier + (f"{last[0]} … {last[-1]}" if len(last) > 4 else " ".join(last))
            found[_(path[-2] if len(path) > 1 else "Run")].append(row)
        else:
            found[_(path[-1])] += [
                (texts[action].removesuffix("…"), key) for action, key in zip(actions, keys, strict=True)
            ]
    found[_("View")] += [(_(what), keys) for what, keys in FOCUS]
    return found


def _spelled(action: QAction) -> str:
    names = []
    for keys in action.shortcuts()[:2]:
        text = keys.toString(QKeySequence.SequenceFormat.NativeText)
        arrow = SIGNS.get(keys.toString().rpartition("+")[2])
        names.append("".join(text.rpartition("+")[:2]) + arrow if arrow else text)
    return ", ".join(names) if len(", ".join(names)) <= 14 else names[0]


class ShortcutSheet(QDialog):
    """Not modal: it can stay open beside the window while the keys are tried."""

    def __init__(self, menus: Menus, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Keys and gestures"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        QShortcut(QKeySequence("F1"), self).activated.connect(self.close)
        columns, heights = [widgets.column() for _column in range(COLUMNS)], [0] * COLUMNS
        for title, rows in sorted(sections(menus).items(), key=lambda section: -len(section[1])):
            shortest = heights.index(min(heights))
            heights[shortest] += len(rows) + 2
            columns[shortest].addWidget(_table(title, rows))
        for column in columns:
            column.addStretch()
        page = widgets.row(*columns)
        area = widgets.named(widgets.scrolling(page), self.windowTitle())
        area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        layout = widgets.column(area)
        layout.setContentsMargins(8, 8, 8, 8)
        self.setLayout(layout)
        self.resize((page.sizeHint() + QSize(30, 18)).boundedTo(parent.screen().availableSize() * 0.95))


def _table(title: str, rows: list[Row]) -> QWidget:
    grid = QGridLayout()
    grid.setHorizontalSpacing(theme.pixels(14))
    grid.setVerticalSpacing(theme.pixels(2))
    grid.addWidget(widgets.label(title, "strong"), 0, 0, 1, 2)
    for line, (what, how) in enumerate(rows, 1):
        grid.addWidget(widgets.label(what, "muted"), line, 0)
        grid.addWidget(widgets.label(how), line, 1, Qt.AlignmentFlag.AlignRight)
    return widgets.holder(grid, "card")
