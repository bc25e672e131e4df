"""Says when the axes have a scale each, since angles then mislead."""

from PySide6.QtCore import Qt

from algorithms.text import _
from gui import theme
from gui.canvas.layer import Layer
from gui.drawing.easel import Easel
from gui.picture import Picture


class ScaleRemark(Layer):
    order = 90
    needs = "classifier"
    from_solver = False

    def paint(self, easel: Easel, picture: Picture) -> None:
        if not easel.viewport.equal:
            corner = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignBottom
            easel.caption(corner, _("The axes have different scales, so angles are distorted."), theme.current().muted)
