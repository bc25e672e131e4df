"""Everything that a layer or card may draw from, as one immutable value."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

import numpy as np

from algorithms.arrays import Floats, Ints
from algorithms.data.scene import Scene
from algorithms.playback.frame import Frame
from algorithms.problem import Problem
from gui import theme

Prop = TypeVar("Prop")


@dataclass(frozen=True, eq=False)
class Picture:
    scene: Scene  # as it is now; the frame may be an edit or two behind
    frame: Frame
    selection: Ints = field(default_factory=lambda: np.empty(0, np.int64))
    hovered: int | None = None  # a point's id
    props: Mapping[type, Any] = field(default_factory=dict)
    behind: bool = False  # the solver has been catching up for long enough to notice

    def prop(self, kind: type[Prop]) -> Prop:
        """View state that is no part of the scene: one frozen dataclass per kind, with defaults."""
        return cast("Prop", self.props[kind]) if kind in self.props else kind()

    def offers(self, trait: str) -> bool:
        return not trait or trait in self.scene.traits

    def places(self, ids: Ints) -> Floats:
        """Where these points are now, so that marks follow a dragged point at once. NaN for deleted ones."""
        points = self.scene.points
        if not len(points):
            return np.full((len(ids), 2), np.nan)
        rows = np.searchsorted(points.ids, ids).clip(max=len(points) - 1)
        return np.where((points.ids[rows] == ids)[:, None], points.xy[rows], np.nan)

    def rows(self, problem: Problem, rows: Ints | list[int]) -> Floats:
        """Where these rows of a solver's problem are now."""
        return self.places(problem.ids[rows])

    def sides(self) -> tuple[int, int]:
        """The classes that the solver on show calls −1 and +1."""
        present = np.bincount(self.frame.scene.points.labels).nonzero()[0]
        return (int(present[0]), int(present[1])) if len(present) > 1 else (0, 1)

    def side_colors(self) -> tuple[str, str]:
        negative, positive = self.sides()
        return theme.current().classes[negative], theme.current().classes[positive]
