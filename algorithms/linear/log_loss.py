"""What logistic regression minimises: J = (Σ ln(1 + exp(−y·f)) + ½λ‖w‖²)/m, with its derivatives.

The @jit loop of gradient descent compiles `miss_probability` too, so an edit here renews the compiled cache.
"""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from algorithms.arrays import Floats
from algorithms.linear.signed import signed_columns
from algorithms.linear.spread import centre, extent, whitening
from algorithms.problem import Problem

_SYMMETRIC = np.array([[0, 1, 2], [1, 3, 4], [2, 4, 5]])


def miss_probability(margins: Floats) -> Floats:
    """The probability given to the wrong label, 1/(1 + exp(y·f)), which is also the loss's downward slope."""
    return 1.0 / (1.0 + np.exp(np.minimum(margins, 600.0)))


@dataclass(frozen=True, eq=False)
class LogLoss:
    """J as a function of three parameters θ."""

    signed: Floats  # θ·signed gives each y·f
    shares: Floats  # the points' weights over m, their sum
    ridge: Floats  # the penalty is ½‖ridge·θ‖²

    @classmethod
    def of(cls, X: Floats, y: Floats, weights: Floats, l2: float) -> Self:
        """With θ = (w₁, w₂, b) in the user's units."""
        total = weights.sum()
        return cls(signed_columns(X.T, y), weights / total, math.sqrt(l2 / total) * np.diag([1.0, 1.0, 0.0]))

    def value(self, theta: Floats) -> float:
        margins, penalised = theta @ self.signed, self.ridge @ theta
        losses = np.log1p(np.exp(-np.minimum(np.abs(margins), 600.0))) - np.minimum(margins, 0.0)
        return float(self.shares @ losses + penalised @ penalised / 2)

    def derivatives(self, theta: Floats) -> tuple[Floats, Floats]:
        """∇J, and each point's weight in the Hessian."""
        # `dot` has half the overhead of @, which is most of the cost at a few hundred points.
        misses = miss_probability(theta.dot(self.signed))
        pulls = self.shares * misses
        return self.penalty.dot(theta) - self.signed.dot(pulls), pulls - pulls * misses

    def hessian(self, curvatures: Floats) -> Floats:
        return np.asarray(self._products.dot(curvatures)[_SYMMETRIC] + self.penalty)

    def greatest_curvature(self, theta: Floats) -> float:
        """The Hessian's largest eigenvalue. It is nowhere larger than at θ = 0."""
        return float(np.linalg.eigvalsh(self.hessian(self.derivatives(theta)[1]))[-1])

    @cached_property
    def penalty(self) -> Floats:
        return self.ridge.T @ self.ridge

    @cached_property
    def _products(self) -> Floats:
        """The six distinct entries of each point's x·xᵀ, which make a Hessian one pass over the points."""
        products = np.empty((6, len(self.shares)))
        np.multiply(self.signed[0], self.signed, out=products[:3])
        np.multiply(self.signed[1], self.signed[1:], out=products[3:5])
        products[5] = 1.0
        return products


@dataclass(frozen=True, eq=False)
class Whitened:
    """The same J in coordinates where the points are centred and spread alike in every direction."""

    loss: LogLoss
    to_user: Floats  # θ in the user's units is to_user·θ
    rank: int  # the directions of w that J depends on: fewer than 2 for unpenalised points on one line

    @classmethod
    def of(cls, problem: Problem, l2: float) -> Self:
        moved, total = problem.X.T.copy(), problem.weights.sum()
        shares, strength = problem.weights / total, math.sqrt(l2 / total)
        sizes = extent(moved)
        mean = centre(moved, shares)
        if l2:
            # The penalty curves J as two more points would, one on each axis.
            spread = np.hstack([moved, strength * np.eye(2)])
            root = whitening(spread, np.append(shares, [1.0, 1.0]), np.maximum(sizes, strength))
        else:
            root = whitening(moved, shares, sizes)
        rank = root.shape[1]
        to_user, ridge = np.zeros((3, 3)), np.zeros((3, 3))
        to_user[:2, :rank], to_user[2, :rank], to_user[2, 2] = root, -mean @ root, 1.0
        ridge[:2] = strength * to_user[:2]
        moved = to_user[:2, :2].T @ moved
        return cls(LogLoss(signed_columns(moved, problem.y), shares, ridge), to_user, rank)
