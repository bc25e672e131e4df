"""The point or pair that this step worked on."""

from collections.abc import Iterable

from algorithms.run import State
from algorithms.text import _
from gui import theme
from gui.canvas.layer import Key, Layer
from gui.drawing.easel import Easel
from gui.drawing.marks import Marker, Stroke
from gui.picture import Picture


def halo(size: float = 38) -> Marker:
    accent = theme.current().accent
    return Marker(size=size, fill=theme.faded(accent, 0.14), outline=Stroke(accent, 1.8))


class ActiveLayer(Layer):
    order = 70
    needs = "points-per-step"

    def paint(self, easel: Easel, picture: Picture) -> None:
        state = picture.frame.focus(State)  # type: ignore[type-abstract]
        rows = list(state.active()) if state else []
        # The answer is left clear, unless the Step tab is working through the pair that reached it.
        if state is None or (picture.frame.request.step is None and len(rows) != 2):
            return
        places = picture.rows(state.problem, rows)
        easel.markers(places, halo())
        for place, name in zip(places, ("x₁", "x₂") if len(rows) == 2 else ("x",), strict=False):
            easel.label(place, name, theme.current().accent, gap=17, bold=True)

    def legend(self, picture: Picture) -> Iterable[Key]:
        return [(halo(12), _("this step"))]
