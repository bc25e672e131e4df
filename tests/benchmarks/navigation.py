"""Panning, zooming and scrubbing on large scenes, and the longest freeze while they are solved."""

from functools import partial

import numpy as np
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from algorithms.data.generators import Recipe
from tests.benchmarks.screen import FRAME, longest_freeze, until_painted, window
from tests.benchmarks.table import Row
from tests.driver import LEFT, PLAIN, scene_of

GROUP = "Large scenes"


def row(case, times, budget, name):
    return Row(GROUP, case, np.median(times), budget, name, note=f"95th percentile {np.percentile(times, 95):.1f} ms")


def pan_and_zoom(user):
    surface, start = user.canvas.viewport(), QPoint(60, 20)
    QTest.mousePress(surface, LEFT, PLAIN, start)
    path = [start + QPoint(3 * step, 2 * step) for step in range(2, 50)]
    pans = [until_painted(user, partial(QTest.mouseMove, surface, pixel), bool) for pixel in path]
    QTest.mouseRelease(surface, LEFT, PLAIN, path[-1])
    user.session.set_moving(True)
    return pans, [until_painted(user, partial(user.canvas.zoom, 1.03), bool) for _ in range(48)]


def scrub(user):
    playhead = user.session.playhead
    assert playhead.steps >= 100_000
    steps = np.random.default_rng(0).choice(playhead.steps, 60, replace=False).tolist()
    return [
        until_painted(user, partial(playhead.seek, step), lambda picture, step=step: picture.frame.state.step == step)
        for step in steps
    ]


def run(quick):
    rows = []
    for name, size in (("kernel-svm", 20_000), ("logistic", 100_000), ("kernel-svm", 100_000))[: 2 if quick else None]:
        with window(scene_of("lda", Recipe("moons", size, 0.5, seed=5))) as user:
            freeze = longest_freeze(user, user.window.menus.actions[name].trigger)
            rows.append(Row(GROUP, f"Longest freeze, solving {name}, {size:,} points", freeze, 50, "budget"))
            if size == 100_000:
                for verb, times in zip(("Pan", "Zoom"), pan_and_zoom(user), strict=True):
                    rows.append(row(f"{verb}, {name}, {size:,} points", times, 2 * FRAME, "30 a second"))
    for name, size, settings in (
        ("logistic", 200, {"method": "gradient", "rate": 1e-5}),
        ("kernel-svm", 200, {"C": 1e6}),
        ("kernel-svm", 2000, {"C": 1e4}),
        ("kernel-svm", 20_000, {"C": 1e3}),
    )[: 2 if quick else None]:
        with window(scene_of(name, Recipe("moons", size, 0.9, seed=5), **settings)) as user:
            rows.append(row(f"Scrubbing 100,000 steps, {name}, {size:,} points", scrub(user), FRAME, "one frame"))
    return rows
