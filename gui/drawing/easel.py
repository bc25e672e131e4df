"""A painter that takes the data's coordinates. Mapping them in float64 keeps any zoom or offset exact."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

import numpy as np
from numpy.typing import ArrayLike
from pyqtgraph import functions
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QFontMetricsF, QImage, QPainter, QPainterPath, QPen, QPolygonF, QTransform

from algorithms.arrays import Floats
from algorithms.playback.viewport import Region, Viewport
from gui import theme
from gui.drawing.marks import Marker, Stroke

FAR = 1e7  # pixels; Qt's rasteriser is unreliable beyond this
CROWD = 3000  # with more markers than this, those hidden under another are skipped


class Easel:
    def __init__(self, painter: QPainter, viewport: Viewport) -> None:
        self.painter = painter
        self.viewport = viewport
        self.bounds = QRectF(0, 0, viewport.width, viewport.height)
        self._labels: list[QRectF] = []
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def pixels(self, xy: ArrayLike) -> Floats:
        return self.viewport.pixels(np.reshape(xy, (-1, 2))).clip(-FAR, FAR)

    @contextmanager
    def faded(self, opacity: float) -> Iterator[None]:
        before = self.painter.opacity()
        self.painter.setOpacity(before * opacity)
        yield
        self.painter.setOpacity(before)

    def markers(self, xy: ArrayLike, marker: Marker) -> None:
        """Rows of NaN are skipped."""
        at = self.pixels(xy)
        x, y, reach = at[:, 0], at[:, 1], marker.size
        at = at[(x > -reach) & (x < self.viewport.width + reach) & (y > -reach) & (y < self.viewport.height + reach)]
        if self.painter.paintEngine().type() != self.painter.paintEngine().Type.Raster:
            for centre in at:  # true shapes for SVG and PDF
                marker.paint(self.painter, QPointF(*centre))
        elif len(at):
            self._stamp(at, marker)

    def _stamp(self, at: Floats, marker: Marker) -> None:
        """One sprite on whole device pixels, which Qt blits without resampling."""
        painter = self.painter
        device = painter.deviceTransform()
        sprite = marker.sprite(device.m11())
        if len(at) > CROWD:
            cell = ((at + marker.size) / max(1.0, marker.size / 2.5)).astype(np.int64)
            top = np.full(cell.max(axis=0) + 1, -1, dtype=np.int32)
            top[cell[:, 0], cell[:, 1]] = np.arange(len(at))
            at = at[top[top >= 0]]
        fragments = PrimitiveArray(QPainter.PixmapFragment, 10)
        fragments.resize(len(at))
        fields = fragments.ndarray()
        fields[:, :2] = np.rint(at * device.m11() + (device.dx(), device.dy()))
        fields[:, 2:] = (0, 0, sprite.width(), sprite.height(), 1, 1, 0, 1)
        painter.save()
        painter.setWorldTransform(QTransform(device).inverted()[0], combine=True)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.drawPixmapFragments(*fragments.drawargs(), sprite)  # type: ignore[call-arg]
        painter.restore()

    def curves(self, lines: Iterable[ArrayLike], stroke: Stroke) -> None:
        self.painter.setPen(stroke.pen())
        for line in lines:
            if len(at := self.pixels(line)) > 1:
                self.painter.drawPolyline(_polygon(at))

    def segments(self, starts: ArrayLike, ends: ArrayLike, stroke: Stroke) -> None:
        pairs = np.stack(np.broadcast_arrays(self.pixels(starts), self.pixels(ends)), axis=1)
        pairs = pairs[np.isfinite(pairs).all(axis=(1, 2))]
        if len(pairs):
            lines = PrimitiveArray(QLineF, 4)
            lines.resize(len(pairs))
            lines.ndarray()[:] = pairs.reshape(-1, 4)
            self.painter.setPen(stroke.pen())
            self.painter.drawLines(*lines.drawargs())

    def line(self, w: Floats, b: float, stroke: Stroke) -> None:
        """The whole of w·x + b = 0."""
        self.curves([self.viewport.line(w, b)], stroke)

    def vertical(self, x: float, stroke: Stroke) -> None:
        self.curves([[(x, self.viewport.bottom), (x, self.viewport.top)]], stroke)

    def horizontal(self, y: float, stroke: Stroke) -> None:
        self.curves([[(self.viewport.left, y), (self.viewport.right, y)]], stroke)

    def polygon(self, corners: ArrayLike, fill: str | None, stroke: Stroke | None = None) -> None:
        self.painter.setPen(stroke.pen() if stroke else QPen(Qt.PenStyle.NoPen))
        self.painter.setBrush(QColor(fill) if fill else Qt.BrushStyle.NoBrush)
        self.painter.drawPolygon(_polygon(self.pixels(corners)))
        self.painter.setBrush(Qt.BrushStyle.NoBrush)

    def area(self, outlines: Iterable[Floats], brush: QBrush, stroke: Stroke) -> None:
        """What closed outlines enclose; one inside another is a hole."""
        path = QPainterPath()
        for outline in outlines:
            path.addPolygon(_polygon(self.pixels(outline)))
        self.painter.fillPath(path, brush)
        self.painter.strokePath(path, stroke.pen())

    def arrow(self, tail: ArrayLike, tip: ArrayLike, stroke: Stroke) -> None:
        start, end = self.pixels(np.array([tail, tip]))
        length = float(np.hypot(*(end - start)))
        if length > 1:
            back = (start - end) / length * min(length, (6 + 2 * stroke.width) * theme.current().scale)
            side = 0.4 * np.array([-back[1], back[0]])
            self.curves([self.viewport.places([start, end + 0.9 * back])], stroke)
            self.polygon(self.viewport.places([end, end + back + side, end + back - side]), stroke.color)

    def image(self, image: QImage, region: Region, smooth: bool = True) -> None:
        corner, opposite = self.pixels([(region.left, region.top), (region.right, region.bottom)])
        self.painter.save()
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        self.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, smooth)
        self.painter.drawImage(QRectF(QPointF(*corner), QPointF(*opposite)), image)
        self.painter.restore()

    def label(self, xy: ArrayLike, text: str, color: str, gap: float = 7, bold: bool = False) -> None:
        """Plain text beside a place, or on it if `gap` is 0, kept in sight and clear of earlier labels."""
        at = QPointF(*self.pixels(xy)[0])
        if not self.bounds.contains(at):
            return
        box, gap = self._box(text, bold), gap * theme.current().scale
        reach = (gap + box.width() / 2, gap / 2 + box.height() / 2) if gap else (0.0, 0.0)
        for across, down in ((1, -1), (-1, -1), (1, 1), (-1, 1), (1, -3), (-1, 3), (1, 3), (-1, -3)):
            box.moveCenter(at + QPointF(across * reach[0], down * reach[1]))
            if self.bounds.contains(box) and not any(box.intersects(taken) for taken in self._labels):
                self._write(box, text, color)
                return

    def caption(self, corner: Qt.AlignmentFlag, text: str, color: str) -> None:
        """Plain text in a corner."""
        box = self._box(text, bold=False)
        inner = self.bounds.adjusted(6, 3, -6, -3)
        box.moveLeft(inner.right() - box.width() if corner & Qt.AlignmentFlag.AlignRight else inner.left())
        box.moveTop(inner.bottom() - box.height() if corner & Qt.AlignmentFlag.AlignBottom else inner.top())
        if text:
            self._write(box, text, color)

    def key(self, entries: Sequence[tuple[str, str]]) -> None:
        """The names of a chart's curves in their colours, along the top right."""
        right = self.bounds.right() - 4
        for text, color in reversed(entries):
            box = self._box(text, bold=True)
            box.moveTopRight(QPointF(right, 1))
            self._write(box, text, color)
            right = box.left() - 6

    def _box(self, text: str, bold: bool) -> QRectF:
        self.painter.setFont(theme.font(13 if bold else 12, bold))
        metrics = QFontMetricsF(self.painter.font())
        return QRectF(0, 0, metrics.horizontalAdvance(text) + 5, metrics.height())

    def _write(self, box: QRectF, text: str, color: str) -> None:
        self._labels.append(box)
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(QColor(theme.faded(theme.current().paper, 0.7)))
        self.painter.drawRoundedRect(box, 4, 4)
        self.painter.setBrush(Qt.BrushStyle.NoBrush)
        self.painter.setPen(QColor(color))
        self.painter.drawText(box, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, text)


def _polygon(pixels: Floats) -> QPolygonF:
    pixels = pixels[np.isfinite(pixels).all(axis=1)]
    polygon: QPolygonF = functions.create_qpolygonf(len(pixels))
    if len(pixels):
        functions.ndarray_from_qpolygonf(polygon)[:] = pixels
    return polygon
