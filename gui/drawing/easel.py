"""A painter that takes the data's coordinates. Mapping them in float64 keeps any zoom or offset exact."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

import numpy as np
from numpy.typing import ArrayLike
from pyqtgraph import functions
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QFontMetricsF,
    QImage,
    QPaintEngine,
    QPainter,
    QPainterPath,
    QPen,
    QPolygonF,
)

from algorithms.arrays import Floats, Ints
from algorithms.playback.viewport import Region, Viewport
from gui import theme
from gui.drawing import polylines
from gui.drawing.marks import Marker, Stroke

FAR = 1e7  # pixels; Qt's rasteriser is unreliable beyond this
CROWD = 3000  # with more markers than this, those hidden under another are skipped


class Easel:
    def __init__(self, painter: QPainter, viewport: Viewport) -> None:
        self.painter = painter
        self.viewport = viewport
        self.bounds = QRectF(0, 0, viewport.width, viewport.height)
        self._raster = painter.paintEngine().type() == QPaintEngine.Type.Raster
        self._labels: list[QRectF] = []
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def pixels(self, xy: ArrayLike) -> Floats:
        at = self.viewport.pixels(np.asarray(xy).reshape(-1, 2))
        return np.minimum(np.maximum(at, -FAR, out=at), FAR, out=at)

    @contextmanager
    def faded(self, opacity: float) -> Iterator[None]:
        before = self.painter.opacity()
        self.painter.setOpacity(before * opacity)
        yield
        self.painter.setOpacity(before)

    def markers(self, xy: ArrayLike, marker: Marker) -> None:
        """Rows of NaN are skipped."""
        if np.size(xy) == 0:
            return
        view, reach = self.viewport, marker.size
        x, y = view.pixel_columns(np.asarray(xy).reshape(-1, 2))
        seen = np.flatnonzero((x > -reach) & (x < view.width + reach) & (y > -reach) & (y < view.height + reach))
        if len(seen) > CROWD:
            seen = seen[_uncovered(x.take(seen) + reach, y.take(seen) + reach, marker)]
        if not self._raster:
            for row in seen:  # true shapes for SVG and PDF
                marker.paint(self.painter, QPointF(x[row], y[row]))
        elif len(seen):
            self._stamp(x.take(seen), y.take(seen), marker)

    def _stamp(self, x: Floats, y: Floats, marker: Marker) -> None:
        """One sprite on whole device pixels, which Qt blits without resampling."""
        painter = self.painter
        device = painter.deviceTransform()
        sprite = marker.sprite(device.m11())
        fragments = PrimitiveArray(QPainter.PixmapFragment, 10)
        fragments.resize(len(x))
        fields = fragments.ndarray()
        fields[:] = (0, 0, 0, 0, sprite.width(), sprite.height(), 1, 1, 0, 1)
        fields[:, 0], fields[:, 1] = np.rint(x * device.m11() + device.dx()), np.rint(y * device.m11() + device.dy())
        painter.save()
        painter.setWorldTransform(device.inverted()[0], combine=True)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.drawPixmapFragments(*fragments.drawargs(), sprite)  # type: ignore[call-arg]
        painter.restore()

    def curves(self, lines: Iterable[ArrayLike], stroke: Stroke) -> None:
        # Overlapping segments would bead a translucent line.
        quick = self._raster and self.painter.opacity() == 1 and QColor(stroke.color).alpha() == 255
        for line in lines:
            at = self.pixels(line)
            at = at if np.isfinite(at).all() else at[np.isfinite(at).all(axis=1)]
            if len(at) < 2:
                continue
            if self._raster and len(stroke.dashes) == 2:
                pieces = polylines.dashed(at, *(length * theme.current().scale for length in stroke.dashes))
            else:
                pieces = polylines.solid(at) if quick and len(at) > 40 and not stroke.dashes else None
            if pieces is None:
                self.painter.setPen(stroke.pen())
                self.painter.drawPolyline(_polygon(at))
            else:
                self._lines(pieces, Stroke(stroke.color, stroke.width))

    def segments(self, starts: ArrayLike, ends: ArrayLike, stroke: Stroke) -> None:
        if np.size(starts):
            pairs = np.concatenate(np.broadcast_arrays(self.pixels(starts), self.pixels(ends)), axis=1)
            self._lines(pairs[np.isfinite(pairs).all(axis=1)], stroke)

    def _lines(self, pieces: Floats, stroke: Stroke) -> None:
        if len(pieces):
            lines = PrimitiveArray(QLineF, 4)
            lines.resize(len(pieces))
            lines.ndarray()[:] = pieces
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

    def area(self, outlines: Sequence[Floats], brush: QBrush, stroke: Stroke) -> None:
        """What closed outlines enclose; one inside another is a hole."""
        path = QPainterPath()
        for outline in outlines:
            path.addPolygon(_polygon(self.pixels(outline)))
        self.painter.save()
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)  # slow on many outlines, and hidden by them
        self.painter.fillPath(path, brush)
        self.painter.restore()
        self.curves(outlines, stroke)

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


def _uncovered(x: Floats, y: Floats, marker: Marker) -> Ints:
    """One marker from each small cell. In a crowd the others would change next to nothing."""
    cell = max(1.5, marker.size / 2.5)
    columns = (x * (1 / cell)).astype(np.int64)
    cells = (y * (1 / cell)).astype(np.int64) * (columns.max() + 1) + columns
    top = np.full(cells.max() + 1, -1, dtype=np.int32)
    top[cells] = np.arange(len(x), dtype=np.int32)
    return top[top >= 0].astype(np.int64)


def _polygon(pixels: Floats) -> QPolygonF:
    pixels = pixels[np.isfinite(pixels).all(axis=1)]
    polygon: QPolygonF = functions.create_qpolygonf(len(pixels))
    if len(pixels):
        functions.ndarray_from_qpolygonf(polygon)[:] = pixels
    return polygon
