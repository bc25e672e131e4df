"""Two axes around an easel: the base of the canvas and of every chart."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QSinglePointEvent
from PySide6.QtWidgets import QGraphicsItem

from algorithms.arrays import Floats
from algorithms.playback.viewport import Region, Viewport
from algorithms.text import number
from gui import theme
from gui.drawing.easel import Easel


class Axis(pg.AxisItem):  # type: ignore[misc]
    """Round ticks, far enough apart for their labels, with as many figures as tell them apart."""

    def __init__(self, side: str) -> None:
        super().__init__(side, maxTickLength=4)
        self.setPen(QColor(theme.current().rule))
        self.setTextPen(QColor(theme.current().muted))
        self.setStyle(tickFont=theme.font(11), tickAlpha=255, tickTextOffset=3, autoExpandTextSpace=False)
        self.metrics = QFontMetrics(theme.font(11))
        self.named_ticks: Sequence[tuple[float, str]] | None = None  # instead of round ones
        self._shown: object = None
        self.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)  # or every frame would redraw the labels

    def show_range(self, low: float, high: float, pixels: float) -> int:
        """Returns the width of the widest label."""
        if self._shown != (low, high, pixels, self.named_ticks):
            self._shown = (low, high, pixels, self.named_ticks)
            ticks = self._round_ticks(low, high, pixels) if self.named_ticks is None else self.named_ticks
            self.setRange(low, high)
            # A label at the very top would be cut in half.
            ceiling = (
                high - (high - low) * self.metrics.capHeight() / 2 / pixels if self.orientation == "left" else high
            )
            self.setTicks([[tick for tick in ticks if low <= tick[0] <= ceiling]])
            self._widest = self.metrics.horizontalAdvance("0" * max((len(text) for _, text in ticks), default=1))
        return self._widest

    def _round_ticks(self, low: float, high: float, pixels: float) -> list[tuple[float, str]]:
        room = (48 if pixels > 300 else 30) * theme.current().scale
        decade = 10.0 ** math.floor(math.log10((high - low) * room / pixels))
        for spacing in (decade * multiple for multiple in (1, 2, 5, 10, 20, 50)):
            apart = spacing / (high - low) * pixels
            if apart >= room:
                digits = max(4, math.ceil(math.log10(max(abs(low), abs(high)) / spacing)) + 1)
                values = [index * spacing for index in range(math.ceil(low / spacing), math.floor(high / spacing) + 1)]
                ticks = [(value, number(value, min(digits, 16))) for value in values]
                if self.orientation == "left" or all(self.metrics.horizontalAdvance(t) + 12 < apart for _, t in ticks):
                    break
        return ticks


class Area(pg.GraphicsWidget):  # type: ignore[misc]
    def __init__(self, paint: Callable[[QPainter], None]) -> None:
        super().__init__()
        self._paint = paint
        self.setFlag(QGraphicsItem.GraphicsItemFlag.ItemClipsToShape)

    def paint(self, painter: QPainter, *_: Any) -> None:
        self._paint(painter)


class Plot(pg.GraphicsView):  # type: ignore[misc]
    """Subclass it and override `draw`, or pass a function. Call `redraw` when there is something new to show."""

    view_changed = Signal()

    def __init__(self, draw: Callable[[Easel], None] | None = None, axes: bool = True) -> None:
        super().__init__(background=theme.current().paper)
        self._draw, self._axes = draw, axes
        self.region = Region()
        self.view: Viewport = self.region.on_screen(1, 1)
        self.names = ("", "")
        self.left, self.bottom, self.area = Axis("left"), Axis("bottom"), Area(self._paint_area)
        for item in (self.area, self.left, self.bottom) if axes else (self.area,):
            self.addItem(item)
        self._gutter = 0
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMinimumSize(120, 110)
        self.sigDeviceRangeChanged.connect(self._arrange)

    def draw(self, easel: Easel) -> None:
        if self._draw:
            self._draw(easel)

    def sizeHint(self) -> QSize:
        return QSize(self.minimumSize())  # a chart takes spare room, but never makes its panel scroll to get it

    def redraw(self) -> None:
        self.area.update()

    def look_at(self, region: Region) -> None:
        self.region = region
        self._arrange()

    def pixel(self, event: QSinglePointEvent) -> Floats:
        """Where an event happened, as `view` counts pixels."""
        at = event.position() - self.area.pos()
        return np.array([at.x(), at.y()])

    def position(self, xy: Floats) -> QPointF:
        """Where a place lies in the widget."""
        return QPointF(*self.view.pixels(xy)) + QPointF(self.area.pos())

    def _arrange(self, *_: object) -> None:
        footer = self.bottom.metrics.height() + 8 if self._axes else 0
        height = max(self.height() - footer, 1)
        view = self.region.on_screen(self.width() - self._gutter, height)
        if self._axes:
            # The gutter shrinks only by a wide step, or the picture would shiver as labels come and go.
            needed = max(self.left.show_range(view.bottom, view.top, height), 18) + 11
            if not needed <= self._gutter <= needed + 24:
                self._gutter = needed
                view = self.region.on_screen(self.width() - needed, height)
                self.left.show_range(view.bottom, view.top, height)
            self.bottom.show_range(view.left, view.right, view.width)
            self.left.setWidth(self._gutter)
            self.bottom.setHeight(footer)
            self.left.setGeometry(0, 0, self._gutter, height)
            self.bottom.setGeometry(self._gutter, height, view.width, footer)
        self.area.setGeometry(self._gutter, 0, view.width, height)
        if view != self.view:
            self.view = view
            self.view_changed.emit()
        self.redraw()

    def _paint_area(self, painter: QPainter) -> None:
        easel = Easel(painter, self.view)
        self.draw(easel)
        align, color = Qt.AlignmentFlag, theme.current().muted
        easel.caption(align.AlignRight | align.AlignBottom, self.names[0], color)
        easel.caption(align.AlignLeft | align.AlignTop, self.names[1], color)

    def wheelEvent(self, event: Any) -> None:
        event.ignore()  # a chart does not zoom; the panel around it scrolls
