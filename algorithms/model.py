"""What a solver gives."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from algorithms.arrays import Floats


class Model(ABC):
    @abstractmethod
    def decision(self, X: Floats) -> Floats:
        """f(x) for each row. Above zero means the positive class."""

    def grid(self, xs: Floats, ys: Floats) -> Floats:
        """f on an evenly spaced grid, one row for each of `ys`."""
        places = np.column_stack([np.tile(xs, len(ys)), np.repeat(ys, len(xs))])
        return self.decision(places).reshape(len(ys), len(xs))


@dataclass(frozen=True, eq=False)
class Line(Model):
    """f(x) = w·x + b."""

    w: Floats
    b: float

    def decision(self, X: Floats) -> Floats:
        return X @ self.w + self.b

    def grid(self, xs: Floats, ys: Floats) -> Floats:
        return np.asarray(np.add.outer(self.w[1] * ys + self.b, self.w[0] * xs))
