"""Stepping, scrubbing and dragging with each of an SVM's tabs open, beside one frame."""

import time
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QEventLoop
from PySide6.QtWidgets import QApplication

from algorithms.catalog import CATALOG
from algorithms.data.generators import Recipe
from tests.benchmarks.drag import drag_times
from tests.benchmarks.screen import FRAME, until_painted, window
from tests.benchmarks.table import Row
from tests.driver import scene_of

KEY_REPEAT = 0.035  # seconds between steps, as when an arrow key is held
TABS = {"kernel-svm": ("Step", "KKT", "Kernel", "Lift"), "soft-svm": ("Geometry",)}


def seek_time(user, step):
    """Milliseconds from moving the playhead until the canvas and the open tab have both painted that step."""
    time.sleep(KEY_REPEAT)
    loop, session = QEventLoop(), user.session

    def shown():
        if user.frame.request.step == step:
            loop.quit()

    session.panels_changed.connect(shown)
    start = time.perf_counter()
    session.playhead.seek(step)
    loop.exec()
    for _ in range(2):  # the layout, and then the paint
        QApplication.processEvents()
    elapsed = 1000 * (time.perf_counter() - start)
    session.panels_changed.disconnect(shown)
    assert user.frame.state.step == step
    return elapsed


def canvas_time(user, step):
    """The same, until the canvas alone has."""
    time.sleep(KEY_REPEAT)
    seek = partial(user.session.playhead.seek, step)
    elapsed = until_painted(user, seek, lambda picture: picture.frame.state.step == step)
    user.settle()
    return elapsed


def stepping(user, case, count):
    last = user.frame.steps
    walk = range(last // 2, last // 2 + count)
    jumps = np.random.default_rng(0).choice(np.arange(1, last), count, replace=False).tolist()
    for name, steps in (("step", walk), ("jump", jumps)):
        both, canvas = (np.median([timer(user, step) for step in steps]) for timer in (seek_time, canvas_time))
        yield Row("Stepping", f"{case}, {name}", both, FRAME, "one frame", note=f"canvas alone {canvas:.1f} ms")


def run(quick):
    rows, count = [], 12 if quick else 25
    for algorithm, tabs in TABS.items():
        for size in (200, 2000):
            # A large C makes the run long.
            with window(scene_of(algorithm, Recipe("moons", size, 0.6), C=1000)) as user:
                for tab in tabs:
                    user.press(tab)
                    rows += stepping(user, f"{tab} tab, {size:,} points", count)
    with window(scene_of("kernel-svm", Recipe("moons", 20_000, 0.5))) as user:
        user.press("KKT")
        rows += stepping(user, "KKT tab, 20,000 points", count)
    scene = scene_of("soft-svm", Recipe("overlapping", 200))
    pins = tuple(scene.using(CATALOG[name]).as_pin() for name in ("perceptron", "logistic", "lda"))
    with window(replace(scene, pins=pins)) as user:
        rows.append(Row("Stepping", "Dragging with three pins, median", np.median(drag_times(user)), FRAME, "budget"))
    return rows
