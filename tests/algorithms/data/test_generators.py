import numpy as np
import pytest
from scipy.optimize import linprog

from algorithms.data.generators import GENERATORS, Recipe
from algorithms.text import InputError

every_shape = pytest.mark.parametrize("shape", GENERATORS)


def separable(points):
    rows = (2 * points.labels[:, None] - 1) * np.column_stack([points.xy, np.ones(len(points))])
    return linprog(np.zeros(3), A_ub=-rows, b_ub=-np.ones(len(rows)), bounds=(None, None)).success


@pytest.mark.parametrize("shape", [shape for shape, generator in GENERATORS.items() if not generator.knob])
@pytest.mark.parametrize("size", [70, 20_000])
def test_fills_the_view_with_alternating_classes(shape, size):
    points = Recipe(shape, size).points()
    assert points.labels.tolist() == [1, 0] * (size // 2)
    assert 3 < np.quantile(np.abs(points.xy).max(axis=1), 0.97) < 4.6


@every_shape
def test_the_seed_decides_the_points(shape):
    assert np.array_equal(Recipe(shape).points().xy, Recipe(shape).points().xy)
    assert not np.allclose(Recipe(shape).points().xy, Recipe(shape, seed=1).points().xy)


@every_shape
def test_noise_moves_the_same_points_smoothly(shape):
    moved = Recipe(shape, noise=0.51).points().xy - Recipe(shape, noise=0.5).points().xy
    assert 0 < np.abs(moved).max() < 0.1


@pytest.mark.parametrize("noise", [0, 0.5, 1])
def test_separable_blobs_stay_separable(noise):
    assert separable(Recipe("separable", 3000, noise).points())


def test_only_the_outlier_spoils_the_blobs():
    points = Recipe("outlier", noise=1).points()
    assert not separable(points)
    assert separable(points.without([69]))


def test_a_size_past_the_limit_is_refused_before_any_work():
    with pytest.raises(InputError, match="200,000"):
        Recipe("moons", 10**12).points()


def test_the_ratio_sets_the_counts():
    assert np.bincount(Recipe("imbalanced", 1000, ratio=499).points().labels).tolist() == [998, 2]


def test_several_classes_are_equally_large():
    points = Recipe("several", 70, classes=10).points()
    assert (np.bincount(points.labels).tolist(), len(points.classes)) == ([7] * 10, 10)
