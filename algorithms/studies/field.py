"""The decision function over the viewport: its shading and its level curves."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from contourpy import contour_generator
from numpy.typing import NDArray

from algorithms.arrays import Floats
from algorithms.model import Line
from algorithms.playback.study import Moment, Study
from algorithms.playback.viewport import Region, Viewport

FINE_CELLS = 70_000
ROUGH_CELLS = 14_000  # mid-gesture, and until the answer is in
BORDER = 12  # pixels beyond the edges, so that a pan does not uncover a bare strip


@dataclass(frozen=True, eq=False)
class Samples:
    xs: Floats
    ys: Floats
    values: Floats  # one row for each of `ys`


@dataclass(frozen=True)
class ViewStudy:
    """The part of a study that follows the viewport, and sharpens at rest."""

    viewport: Viewport

    def basis(self, moment: Moment) -> object:
        return moment.state, moment.moving


def lattice(view: Viewport, moment: Moment) -> tuple[Floats, Floats]:
    cells = ROUGH_CELLS if moment.moving or moment.state.progress is not None else FINE_CELLS
    spacing = max(2.0, np.sqrt(view.width * view.height / cells))
    (left, bottom), (right, top) = view.places([[-BORDER, view.height + BORDER], [view.width + BORDER, -BORDER]])
    columns, rows = int(view.width / spacing) + 2, int(view.height / spacing) + 2
    return np.linspace(left, right, columns), np.linspace(bottom, top, rows)


@dataclass(frozen=True)
class Field(ViewStudy, Study[Samples | None]):
    def compute(self, moment: Moment, previous: Samples | None) -> Samples | None:
        if moment.state.model is None:
            return None
        xs, ys = lattice(self.viewport, moment)
        with np.errstate(over="ignore", invalid="ignore"):  # far enough out, a polynomial overflows
            return Samples(xs, ys, np.nan_to_num(moment.state.model.grid(xs, ys), posinf=1e300, neginf=-1e300))


@dataclass(frozen=True, eq=False)
class Shade:
    region: Region
    classes: NDArray[np.uint8]  # the class predicted in each cell, top row first
    strength: NDArray[np.uint8]  # 0 on the boundary, 255 far from it

    @classmethod
    def of(cls, xs: Floats, ys: Floats, classes: NDArray[np.uint8], confidence: Floats) -> "Shade":
        dx, dy = (xs[1] - xs[0]) / 2, (ys[1] - ys[0]) / 2
        strength = (255 * np.tanh(confidence.clip(max=9).astype(np.float32))).astype(np.uint8)
        return cls(Region(xs[0] - dx, xs[-1] + dx, ys[0] - dy, ys[-1] + dy), classes[::-1], strength[::-1])


@dataclass(frozen=True)
class Shading(ViewStudy, Study[Shade | None]):
    def compute(self, moment: Moment, previous: Shade | None) -> Shade | None:
        field = moment.study(Field(self.viewport))
        if field is None:
            return None
        sides = np.bincount(moment.scene.points.labels).nonzero()[0].astype(np.uint8)
        with np.errstate(over="ignore"):
            confidence = np.abs(field.values) / (moment.state.confident_score() or 1.0)
        return Shade.of(field.xs, field.ys, np.where(field.values > 0, sides[1], sides[0]), confidence)


def level_curves(field: Samples, level: float) -> list[Floats]:
    return list(contour_generator(field.xs, field.ys, field.values).lines(level))  # type: ignore[arg-type]


Curves = tuple[list[Floats], ...]


@dataclass(frozen=True)
class Contours(ViewStudy, Study[Curves]):
    """For each level, the curves where f equals it. A line's are exact."""

    levels: ClassVar[tuple[float, ...]]

    def compute(self, moment: Moment, previous: Curves | None) -> Curves:
        model = moment.state.model
        if isinstance(model, Line):
            return tuple([self.viewport.line(model.w, model.b - level)] for level in self.levels)
        field = moment.study(Field(self.viewport))
        return tuple(level_curves(field, level) if field else [] for level in self.levels)


class Boundary(Contours):
    levels = (0.0,)


class Margins(Contours):
    levels = (-1.0, 1.0)


class ProbabilityContours(Contours):
    probabilities = (0.1, 0.25, 0.75, 0.9)
    levels = tuple(float(np.log(p / (1 - p))) for p in probabilities)
