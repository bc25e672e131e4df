"""Naming a class."""

from dataclasses import replace

from PySide6.QtWidgets import QLineEdit

from algorithms.data.classes import class_key
from algorithms.text import N_, InputError, _
from gui import editing, widgets
from gui.canvas.overlays import Entry
from gui.canvas.view import Canvas


class ClassEditor(Entry):
    def __init__(self, canvas: Canvas) -> None:
        self.field = widgets.named(QLineEdit(maxLength=60), _("Class name"))
        super().__init__(canvas, widgets.label(_("Class name")), self.field)
        self._label = 0

    def open(self) -> None:
        self._label = editing.current_class(self.session)
        self.field.setText(self.session.scene.points.classes[self._label])
        self.begin(self.field, _("Rename"))

    def submit(self) -> None:
        scene, name = self.session.scene, " ".join(self.field.text().split())
        before, after = scene.points.classes[: self._label], scene.points.classes[self._label + 1 :]
        if not name or class_key(name) in map(class_key, before + after):
            raise InputError(N_("Each class needs a name of its own."))
        points = replace(scene.points, classes=(*before, name, *after))
        self.session.document.edit(replace(scene, points=points), _("renaming a class"))
