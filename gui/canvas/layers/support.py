"""Rings round the support vectors: larger for a larger α, and bold where α has reached C."""

from collections.abc import Iterable

import numpy as np

from algorithms.playback.viewport import Viewport
from algorithms.studies.support import SupportVectors
from algorithms.text import N_, _
from gui import theme
from gui.canvas.layer import Key, Layer
from gui.drawing.easel import Easel
from gui.drawing.marks import Marker, Stroke, point_size
from gui.picture import Picture

CROWD = 40  # support vectors
SIZES = 6  # a few sizes keep the sprites few


def ring(size: float, at_bound: bool, crowded: bool = False) -> Marker:
    ink = theme.current().ink
    if crowded:  # many full-weight rings would hide the points
        return Marker(size=size, outline=Stroke(theme.faded(ink, 0.4), 1.3) if at_bound else Stroke(ink, 0.8))
    return Marker(size=size, outline=Stroke(ink, 2.2 if at_bound else 1.0))


class SupportLayer(Layer):
    order = 50
    title = N_("Support vectors")
    needs = "svm"

    def studies(self, picture: Picture, view: Viewport) -> Iterable[SupportVectors]:
        return [SupportVectors()]

    def paint(self, easel: Easel, picture: Picture) -> None:
        support = picture.frame.result(SupportVectors)
        if support is None:
            return
        places, size = picture.rows(support.problem, support.rows), point_size(len(picture.scene.points))
        crowded = len(places) > CROWD
        styles = 2 * np.rint(support.size * SIZES).astype(int) + support.at_bound
        for style in np.bincount(styles).nonzero()[0].tolist():
            diameter = size * (1.5 + (0.5 if crowded else 0.9) * (style // 2) / SIZES)
            easel.markers(places[styles == style], ring(diameter, style % 2 == 1, crowded))

    def legend(self, picture: Picture) -> Iterable[Key]:
        yield ring(12, False), _("support vector, sized by α")
        if picture.offers("slack"):
            yield ring(12, True), _("α = C")
