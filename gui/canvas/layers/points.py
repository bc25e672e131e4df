"""The user's points. They come from the scene, not the frame, so they follow the mouse at once."""

from gui import theme
from gui.canvas.layer import Layer
from gui.drawing.easel import Easel
from gui.drawing.marks import Marker, Stroke, class_marker, point_size
from gui.picture import Picture


class SelectionLayer(Layer):
    order = 55
    from_solver = False

    def paint(self, easel: Easel, picture: Picture) -> None:
        ink, size = theme.current().ink, point_size(len(picture.scene.points))
        if len(picture.selection):
            box = Marker("s", 2.1 * size, theme.faded(ink, 0.1), Stroke(theme.faded(ink, 0.7), 1))
            easel.markers(picture.places(picture.selection), box)


class PointsLayer(Layer):
    order = 60
    from_solver = False

    def paint(self, easel: Easel, picture: Picture) -> None:
        points = picture.scene.points
        size, classifier = point_size(len(points)), picture.offers("classifier")
        if not classifier:
            easel.markers(points.xy, class_marker(1, size))
        for label in range(len(points.classes) if classifier else 0):
            easel.markers(points.xy[points.labels == label], class_marker(label, size))
