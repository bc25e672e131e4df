"""Typing a point's exact coordinates and class, for a new point or one that is there."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QComboBox, QLineEdit

from algorithms.text import InputError, _, parse_number
from gui import editing, widgets
from gui.canvas.overlays import Overlay
from gui.canvas.view import Canvas
from gui.drawing.marks import class_marker


class PointEditor(Overlay):
    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas, at_top=False)
        self._point: int | None = None
        self.fields = widgets.named(QLineEdit(), "x"), widgets.named(QLineEdit(), "y")
        self._classes = widgets.named(
            QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents), _("Class")
        )
        self._apply = widgets.button("", self._submit)
        self.problem = widgets.label(role="error", wrap=True)
        for field in self.fields:
            field.setFixedWidth(96)
        close = widgets.icon_button("x", _("Close"), self._close)
        x, y = self.fields
        entry = widgets.row(widgets.label("x"), x, widgets.label("y"), y, self._classes, self._apply, close)
        layout = widgets.column(entry, self.problem)
        layout.setContentsMargins(12, 6, 4, 6)
        self.setLayout(layout)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        canvas.point_opened.connect(self.open)
        self.session.document.changed.connect(self._scene_changed)

    def open(self, point: int | None) -> None:
        """None adds points, one after another."""
        points, self._point = self.session.scene.points, point
        self.session.select([])
        self._classes.clear()
        for label in editing.class_order(points):
            self._classes.addItem(class_marker(label).icon(), points.classes[label][:20], label)
        label = editing.current_class(self.session) if point is None else int(points.labels[points.row(point)])
        self._classes.setCurrentIndex(self._classes.findData(label))
        self._classes.setVisible(self.session.picture.offers("classifier"))
        for axis, field in enumerate(self.fields):
            field.setText("" if point is None else repr(float(points.xy[points.row(point), axis])).removesuffix(".0"))
        self._apply.setText(_("Add") if point is None else _("Apply"))
        self.problem.hide()
        self.show()
        self.raise_()
        self.fields[0].setFocus()
        self.fields[0].selectAll()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride:
            event.accept()  # while typing here, Enter and Esc belong to the editor
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._submit()
        elif event.key() == Qt.Key.Key_Escape:
            self._close()

    def _submit(self) -> None:
        scene, point, label = self.session.scene, self._point, self._classes.currentData()
        try:
            place = [parse_number(field.text()) for field in self.fields]
            if point is None:
                points = scene.points.added(place, label)
            else:
                points = scene.points.moved([point], point, place).relabelled([point], label)
        except InputError as error:
            self.problem.setText(str(error))
            self.problem.show()
            return
        self.session.document.edit(scene.edited(points), _("adding a point") if point is None else _("editing a point"))
        if not self.canvas.view.contains(place):
            self.session.frame_points()
        if point is None:
            editing.set_pen(self.session, label=label)
            self.open(None)

    def _scene_changed(self) -> None:
        if self.isVisible():
            self._close()

    def _close(self) -> None:
        self.canvas.setFocus()
        self.hide()
