"""A list of named numbers."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from algorithms.run import Fact
from algorithms.text import _, word
from gui import widgets


class FactList(QWidget):
    """Names on the left, values on the right."""

    def __init__(self) -> None:
        super().__init__()
        self._grid = QGridLayout(self)
        self._grid.setSpacing(3)
        self._grid.setContentsMargins(2, 0, 2, 0)
        self._grid.setColumnStretch(0, 1)
        self._rows: list[tuple[QLabel, QLabel]] = []

    def show_facts(self, facts: tuple[Fact, ...]) -> None:
        while len(self._rows) < len(facts):
            name, value = widgets.label(role="muted"), widgets.label(role="strong")
            name.setMinimumWidth(20)
            self._grid.addWidget(name, len(self._rows), 0)
            self._grid.addWidget(value, len(self._rows), 1, Qt.AlignmentFlag.AlignRight)
            self._rows.append((name, value))
        for index, (name, value) in enumerate(self._rows):
            if index < len(facts):
                name.setText(_(facts[index].label))
                value.setText(word(facts[index].value))
            name.setVisible(index < len(facts))
            value.setVisible(index < len(facts))
