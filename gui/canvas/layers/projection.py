"""LDA: the means, the projection line, and the points dropped onto it."""

from collections.abc import Iterable

from algorithms.linear.lda import LdaState
from algorithms.text import N_, _
from gui import theme
from gui.canvas.layer import Key, Layer
from gui.drawing.easel import Easel
from gui.drawing.marks import Marker, Stroke, point_size
from gui.picture import Picture

MOST_DROPS = 150  # per class; more would only paint the canvas over


def axis_stroke() -> Stroke:
    return Stroke(theme.current().muted, 1.6)


def mean_marker(color: str) -> Marker:
    return Marker("+", 14, color, Stroke(theme.current().paper, 1.2))


class ProjectionLayer(Layer):
    order = 35
    title = N_("Projection")
    needs = "projection"

    def paint(self, easel: Easel, picture: Picture) -> None:
        state = picture.frame.focus(LdaState)
        if state is None or state.axis is None:
            return
        restore, (origin, direction) = state.problem.restore, state.axis
        along = restore(origin + direction) - restore(origin) if state.problem.scaling else direction
        easel.curves([easel.viewport.line_through(restore(origin), along)], axis_stroke())
        if state.shadows is not None:
            for sign, color in zip((-1, 1), picture.side_colors(), strict=True):
                rows = (state.problem.y == sign).nonzero()[0]
                some = rows[:: len(rows) // MOST_DROPS + 1]
                easel.segments(
                    restore(state.problem.X[some]), restore(state.shadows[some]), Stroke(theme.faded(color, 0.3), 1)
                )
                easel.markers(restore(state.shadows[rows]), Marker(size=point_size(len(rows)) / 2 + 1, fill=color))

    def legend(self, picture: Picture) -> Iterable[Key]:
        return [(axis_stroke(), _("projection line")), (Marker(size=6, fill=theme.current().muted), _("shadow"))]


class MeansLayer(Layer):
    order = 72
    title = N_("Class means")
    needs = "projection"

    def paint(self, easel: Easel, picture: Picture) -> None:
        state = picture.frame.focus(LdaState)
        if state and state.means is not None:
            for mean, name in zip(state.problem.restore(state.means), ("μ₋", "μ₊"), strict=True):
                easel.markers(mean, mean_marker(theme.current().ink))
                easel.label(mean, name, theme.current().ink, bold=True)

    def legend(self, picture: Picture) -> Iterable[Key]:
        return [(mean_marker(theme.current().ink), _("class mean"))]
