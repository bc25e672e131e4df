"""The edges of an SVM's band, f = ±1, each in its class's colour."""

from collections.abc import Iterable

from algorithms.playback.viewport import Viewport
from algorithms.studies.field import Margins
from algorithms.text import N_, _
from gui import theme
from gui.canvas.layer import Key, Layer
from gui.drawing.easel import Easel
from gui.drawing.marks import DASHED, Stroke
from gui.picture import Picture


class MarginsLayer(Layer):
    order = 30
    title = N_("Margins")
    needs = "svm"

    def studies(self, picture: Picture, view: Viewport) -> Iterable[Margins]:
        return [Margins(view)]

    def paint(self, easel: Easel, picture: Picture) -> None:
        for curves, color in zip(picture.frame.result(Margins) or (), picture.side_colors(), strict=False):
            easel.curves(curves, Stroke(color, 1.5, DASHED))

    def legend(self, picture: Picture) -> Iterable[Key]:
        return [(Stroke(theme.current().muted, 1.5, DASHED), _("margins f = ±1"))]
