"""The problems that the SVM is timed on."""

from dataclasses import dataclass

import numpy as np

SIZES = (200, 2000, 20000)


def moons(random, y):
    turn = random.uniform(0, np.pi, len(y))
    arcs = np.column_stack([y * np.cos(turn) + (y < 0), y * np.sin(turn) + 0.5 * (y < 0)])
    return arcs + 0.3 * random.normal(size=arcs.shape), y


def rings(random, y):
    turn = random.uniform(0, 2 * np.pi, len(y))
    circles = np.where(y > 0, 1, 2)[:, None] * np.column_stack([np.cos(turn), np.sin(turn)])
    return circles + 0.3 * random.normal(size=circles.shape), y


def spirals(random, y):
    turn = 3 * np.pi * np.sqrt(random.uniform(0.01, 1, len(y)))
    arms = (y * turn / 3)[:, None] * np.column_stack([np.cos(turn), np.sin(turn)])
    return arms + 0.2 * random.normal(size=arms.shape), y


def overlapping(random, y):
    return random.normal(size=(len(y), 2)) + 0.7 * y[:, None], y


def separable(random, y):
    return np.clip(random.normal(size=(len(y), 2)), -2.2, 2.2) + 2.5 * y[:, None], y


def checkerboard(random, y):
    X = random.uniform(-2, 2, (len(y), 2))
    return X, np.where(np.floor(X).sum(axis=1) % 2 == 0, 1.0, -1.0)


def unscaled(random, y):
    """Age and salary."""
    X = np.column_stack([random.uniform(18, 60, len(y)), random.uniform(15_000, 150_000, len(y))]).round()
    return X, np.where((X[:, 0] - 39) / 12 + (X[:, 1] - 82_000) / 60_000 + random.normal(0, 0.6, len(y)) > 0, 1.0, -1.0)


SHAPES = {shape.__name__: shape for shape in (moons, rings, spirals, overlapping, separable, checkerboard, unscaled)}

# (kernel, C, γ). On the unscaled columns γ is divided by their scale, as a user would have to.
SETTINGS = (
    ("linear", 0.1, None),
    ("linear", 10, None),
    ("linear", 1000, None),
    ("poly", 0.1, 1),
    ("poly", 100, 0.3),
    ("rbf", 0.1, 0.5),
    ("rbf", 1, 1),
    ("rbf", 100, 1),
    ("rbf", 1000, 2),
    ("rbf", 10, 20),
    ("laplace", 1, 1),
    ("laplace", 100, 0.5),
    ("sigmoid", 1, 0.2),
    ("sigmoid", 100, 0.05),
)


@dataclass(frozen=True)
class Case:
    shape: str
    size: int
    kernel: str
    C: float
    gamma: float | None

    def __str__(self):
        return (
            f"{self.shape} {self.size:,}, {self.kernel}" + (f" γ={self.gamma}" if self.gamma else "") + f" C={self.C}"
        )

    def points(self, seed=0):
        random = np.random.default_rng(seed)
        return SHAPES[self.shape](random, random.permutation(np.resize([1.0, -1.0], self.size)))

    def settings(self):
        if self.gamma is None:
            return {"kernel": self.kernel, "C": self.C}
        unit = 1 if self.shape != "unscaled" else 40_000 if self.kernel == "laplace" else 40_000**2
        return {"kernel": self.kernel, "C": self.C, "gamma": self.gamma / unit}


def cases(size, shapes_each):
    """Every setting on so many shapes, taken in turn so that all of them appear."""
    names = list(SHAPES)
    start = SIZES.index(size)
    return [
        Case(names[(start + 3 * place + turn) % len(names)], size, *setting)
        for place, setting in enumerate(SETTINGS)
        for turn in range(shapes_each)
    ]
