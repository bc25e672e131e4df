"""Checks an SVM's answer against the KKT conditions, with none of the solver's code."""

import numpy as np
from scipy.spatial.distance import cdist

TOLERANCE = 1e-3


def gram(X, Z, kernel, gamma=1.0, degree=3, coef0=None, **_):
    if kernel in ("rbf", "laplace"):
        values = cdist(X, Z, "sqeuclidean" if kernel == "rbf" else "euclidean")
        values *= -gamma
        return np.exp(values, out=values)
    if kernel == "poly":
        return (gamma * X @ Z.T + (1 if coef0 is None else coef0)) ** degree
    if kernel == "paraboloid":
        return X @ Z.T + np.outer((X**2).sum(axis=1), (Z**2).sum(axis=1))
    return np.tanh(gamma * X @ Z.T + (coef0 or 0)) if kernel == "sigmoid" else X @ Z.T


def kernel_sums(X, Z, beta, settings):
    Z, beta = Z[beta != 0], beta[beta != 0]
    return np.concatenate([gram(X[k : k + 200], Z, **settings) @ beta for k in range(0, len(X), 200)])


def worst_violation(y, alpha, bounds, f):
    excess = y * f - 1
    return max(np.max(-excess, where=alpha < bounds, initial=0), np.max(excess, where=alpha > 0, initial=0))


class Checker:
    """Keeps its own Σ αyK between answers, so that checking a small edit to a large problem is quick."""

    def __init__(self, settings):
        self.settings = settings
        self.X, self.beta, self.sums = np.empty((0, 2)), np.empty(0), np.empty(0)

    def check(self, state):
        """The state's points are the last one's, some moved, and perhaps more after them."""
        X, y, alpha, C = state.problem.X, state.problem.y, state.multipliers(), self.settings["C"]
        assert state.outcome.status == "converged"
        beta = alpha * y
        assert 0 <= alpha.min() <= alpha.max() <= C
        assert abs(beta.sum()) <= 1e-9 * alpha.sum()
        if self.settings["kernel"] == "linear":
            # On unscaled columns the terms of Σ αyx cancel to their last digits, so f comes from w.
            centred = X - X.mean(axis=0)
            assert (np.abs(beta @ centred - state.model.w) <= 1e-12 * alpha @ np.abs(centred)).all()
            f = X @ state.model.w
        else:
            f = self._sums(X, beta)
        assert worst_violation(y, alpha, C, f + state.model.b) <= TOLERANCE

    def _sums(self, X, beta):
        known = len(self.X)
        still = np.flatnonzero((X[:known] == self.X).all(axis=1))
        fresh = np.setdiff1d(np.arange(len(X)), still)
        sums = np.empty(len(X))
        if len(still):
            gained, lost = beta.copy(), self.beta.copy()
            gained[still] -= lost[still]
            lost[still] = 0
            change = kernel_sums(X[still], np.vstack([X, self.X]), np.concatenate([gained, -lost]), self.settings)
            sums[still] = self.sums[still] + change
        if len(fresh):
            sums[fresh] = kernel_sums(X[fresh], X, beta, self.settings)
        self.X, self.beta, self.sums = X, beta, sums
        return sums
