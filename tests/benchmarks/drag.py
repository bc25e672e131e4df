"""From a real mouse move to the converged, painted picture, beside scikit-learn with matplotlib."""

import time
from functools import partial

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from sklearn.inspection import DecisionBoundaryDisplay
from sklearn.svm import SVC

from algorithms.data.generators import Recipe
from tests.benchmarks.screen import FRAME, longest_freeze, solved, until_painted, window
from tests.benchmarks.table import Row
from tests.driver import LEFT, PLAIN, scene_of


def drag_times(user, moves=60):
    """Carry a point in a circle. Returns the time of each move."""
    surface, start = user.canvas.viewport(), user.pixel(user.points.xy[-1])
    QTest.mousePress(surface, LEFT, PLAIN, start)
    turns = np.linspace(0.15, 2 * np.pi, moves)
    path = [start + QPoint(round(60 * np.sin(turn)), round(60 - 60 * np.cos(turn))) for turn in turns]
    times = [until_painted(user, partial(QTest.mouseMove, surface, pixel), solved) for pixel in path]
    QTest.mouseRelease(surface, LEFT, PLAIN, path[-1])
    return times


def peer_redraw(points, model):
    figure = Figure(figsize=(6.6, 5.8))
    canvas, axes = FigureCanvasAgg(figure), figure.subplots()
    times = []
    for _ in range(3):
        start = time.perf_counter()
        axes.clear()
        model.fit(points.xy, points.labels)
        DecisionBoundaryDisplay.from_estimator(model, points.xy, response_method="decision_function", ax=axes)
        axes.scatter(*points.xy.T, c=points.labels)
        canvas.draw()
        times.append(1000 * (time.perf_counter() - start))
    return min(times)


def run(quick):
    rows = []
    for size in (200, 2000):
        with window(scene_of("kernel-svm", Recipe("moons", size, 0.5))) as user:
            times = drag_times(user)
            points, peer = user.points, SVC(gamma=user.session.scene.settings.gamma)
            redraw = peer_redraw(points, peer)
            assert np.abs(user.frame.state.scores - peer.decision_function(points.xy)).max() < 0.02
        case = f"RBF, {size:,} points"
        rows.append(Row("Dragging", f"{case}, median", np.median(times), redraw, "scikit-learn + matplotlib"))
        rows.append(Row("Dragging", f"{case}, 95th percentile", np.percentile(times, 95), FRAME, "one frame"))
    with window(scene_of("lda", Recipe("moons", 5000 if quick else 20_000, 0.5))) as user:
        freeze = longest_freeze(user, user.window.menus.actions["kernel-svm"].trigger)
    return [*rows, Row("Dragging", "Longest freeze during a large solve", freeze, 50, "budget")]
