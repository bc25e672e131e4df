"""Saves a picture of the window part-way through SMO. Run it with scripts/screenshot."""

import sys

from algorithms.data.generators import Recipe
from tests.benchmarks.screen import window
from tests.driver import scene_of

with window(scene_of("kernel-svm", Recipe("moons", 70, 0.4), C=4, gamma=0.3), (1440, 860)) as user:
    user.key("Home", *["Right"] * 17)
    user.window.grab().save(sys.argv[1])
