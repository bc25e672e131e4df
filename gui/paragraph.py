"""Text that changes with every step."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gui import widgets


class Paragraph(QWidget):
    """A wrapping label that troubles the layout only when its height changes.

    A bare QLabel has everything around it laid out again for each new text, all the way up to the window.
    """

    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__()
        self.label = widgets.label(text, role, wrap=True)
        self.label.setParent(self)
        self._heights: dict[int, int] = {}
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def text(self) -> str:
        return self.label.text()

    def setText(self, text: str) -> None:
        if text != self.text():
            width = self.width()
            before, self._heights = self._heights.get(width), {}
            self.label.setText(text)
            if before is None or self.heightForWidth(width) != before:
                self.updateGeometry()

    def show_text(self, text: str) -> None:
        """Without text it takes no room."""
        self.setText(text)
        self.setVisible(bool(text))

    def heightForWidth(self, width: int) -> int:
        if width not in self._heights:
            self.label.ensurePolished()  # its role may change the font
            self._heights[width] = self.label.heightForWidth(width)
        return self._heights[width]

    def sizeHint(self) -> QSize:
        return self.label.sizeHint()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.label.resize(event.size())
        if event.size().width() != event.oldSize().width():
            self.updateGeometry()  # the layout may remember an earlier text's height at this width
