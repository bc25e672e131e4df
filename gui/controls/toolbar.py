"""Above the canvas: the classes, the tools and the layers."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from algorithms.text import _
from gui import editing, icons, widgets
from gui.canvas.tools import TOOLS
from gui.drawing.marks import class_marker
from gui.session import Session


class ClassChips(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._classes: tuple[str, ...] = ()
        self.chips: dict[int, QPushButton] = {}
        self._row = widgets.row(spacing=2)
        self.setLayout(self._row)
        session.panels_changed.connect(self._refresh)
        self._refresh()

    def _choose(self, label: int) -> None:
        editing.set_pen(self._session, label=label)
        self._refresh()

    def _refresh(self) -> None:
        points = self._session.scene.points
        self.setHidden(self._session.scene.algorithm.regresses)
        if points.classes != self._classes:
            self._classes = points.classes
            widgets.empty(self._row)
            self.chips = {label: self._chip(label, key) for key, label in enumerate(editing.class_order(points), 1)}
        for label, chip in self.chips.items():
            chip.setChecked(label == editing.current_class(self._session))

    def _chip(self, label: int, key: int) -> QPushButton:
        name = self._classes[label]
        title = _("Class {name}").format(name=name) if len(name) <= 2 else name
        text = self.fontMetrics().elidedText(title, Qt.TextElideMode.ElideRight, 84)
        chip = widgets.button(
            text, partial(self._choose, label), "chip", _("A click adds this class ({key})").format(key=key)
        )
        chip.setIcon(class_marker(label, 12).icon())
        chip.setIconSize(QSize(15, 15))
        chip.setCheckable(True)
        self._row.addWidget(chip)
        return chip


class Toolbar(QWidget):
    def __init__(self, session: Session, actions: Mapping[str, QAction], layers_menu: QMenu) -> None:
        super().__init__()
        self.classes = ClassChips(session)
        layers = widgets.menu_button(_("Layers"), layers_menu, "", _("Choose what the canvas draws"))
        layers.setIcon(icons.icon("stack"))
        tools = (widgets.action_button(actions[name]) for name in (*TOOLS, "snap"))
        frame = widgets.row(
            *(widgets.action_button(actions[name]) for name in ("pin", "frame") if name in actions), spacing=2
        )
        self.setLayout(widgets.row(self.classes, widgets.STRETCH, *tools, widgets.STRETCH, frame, layers, spacing=2))
