import numpy as np
import pytest
from scipy.optimize import linprog

import algorithms
from algorithms.svm.hulls import hulls


def within(place, X):
    return linprog(np.zeros(len(X)), A_eq=np.vstack([X.T, np.ones(len(X))]), b_eq=[*place, 1]).success


@pytest.mark.parametrize("on_grid", [False, True])
def test_the_gap_is_the_hard_margins_width_and_an_overlap_has_a_witness(on_grid):
    rng, seen = np.random.default_rng(3), set()
    for _ in range(70):
        y = np.repeat([-1.0, 1.0], rng.integers(1, 7, 2))
        X = rng.normal(size=(len(y), 2)) + np.outer(y, rng.normal(size=2)) * 0.7
        X = X.round() if on_grid else X  # coincident, collinear and touching classes
        found, answer = hulls(X, y), algorithms.fit("hard-svm", X, y)
        seen.add(found.bridge is None)
        if answer.status == "converged":
            assert found.distance == pytest.approx(2 / np.hypot(*answer.w), rel=1e-5)
            assert within(found.bridge[0], X[y < 0])
            assert within(found.bridge[1], X[y > 0])
            assert found.widths(np.arctan2(answer.w[1:], answer.w[:1])) == pytest.approx([found.distance], rel=1e-5)
        else:
            for place in (found.witness, *found.overlap):
                assert within(place, X[y < 0])
                assert within(place, X[y > 0])
    assert seen == {False, True}


def test_xors_diagonals_cross_in_the_middle():
    found = hulls(np.array([(0, 0), (2, 2), (0, 2), (2, 0.0)]), np.array([1, 1, -1, -1.0]))
    assert found.witness == pytest.approx([1, 1])


def test_far_from_the_origin_the_gap_is_the_same():
    X, y = np.array([(3, 3), (4, 3), (4, 5), (1, 1.0)]), np.array([1, 1, 1, -1.0])
    assert hulls(X + 1e9, y).distance == pytest.approx(8**0.5)
