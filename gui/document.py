"""The current scene and its undo stack."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from algorithms.data.scene import Scene

UNDO_LIMIT = 200


class Document(QObject):
    changed = Signal(Scene)  # carries the scene as it was
    replaced = Signal()  # by other data, which the view should frame

    def __init__(self, scene: Scene, parent: QObject) -> None:
        super().__init__(parent)
        self.scene = scene
        self.history = QUndoStack(self)
        self.history.setUndoLimit(UNDO_LIMIT)
        self._before_preview: Scene | None = None
        self._preview_text = ""

    def edit(self, scene: Scene, text: str, replaces_data: bool = False) -> None:
        """Make `scene` current as one undoable step. `text` completes "Undo …"."""
        self.commit()
        if scene is not self.scene:
            self.history.push(_Edit(self, self.scene, scene, text, replaces_data))

    def preview(self, scene: Scene, text: str) -> None:
        """Make `scene` current mid-gesture. All previews until `commit` are one undoable step."""
        self._before_preview = self._before_preview or self.scene
        self._preview_text = text
        self._show(scene)

    def commit(self) -> None:
        before, self._before_preview = self._before_preview, None
        if before and before is not self.scene:
            self.history.push(_Edit(self, before, self.scene, self._preview_text, False))

    def undo(self) -> None:
        self.commit()
        self.history.undo()

    def redo(self) -> None:
        self.commit()
        self.history.redo()

    def _show(self, scene: Scene, replaces_data: bool = False) -> None:
        before, self.scene = self.scene, scene
        if scene is not before:
            self.changed.emit(before)
        if replaces_data:
            self.replaced.emit()


class _Edit(QUndoCommand):
    def __init__(self, document: Document, before: Scene, after: Scene, text: str, replaces_data: bool) -> None:
        super().__init__(text)
        self._document, self._before, self._after, self._replaces_data = document, before, after, replaces_data

    def redo(self) -> None:
        self._document._show(self._after, self._replaces_data)

    def undo(self) -> None:
        self._document._show(self._before, self._replaces_data)
