"""The numbers of the points that a lesson's page speaks of."""

import numpy as np

from gui import theme
from gui.canvas.layer import Layer
from gui.drawing.easel import Easel
from gui.lessons.progress import Numbered
from gui.picture import Picture


class NumbersLayer(Layer):
    order = 73
    from_solver = False

    def paint(self, easel: Easel, picture: Picture) -> None:
        if ids := picture.prop(Numbered).ids:
            points = picture.scene.points
            for row in np.flatnonzero(points.among(ids)):
                easel.label(points.xy[row], str(row + 1), theme.current().ink, gap=15, bold=True)
