"""A walk through everything that the window shows of an algorithm."""

from algorithms.catalog import CATALOG
from algorithms.data.generators import Recipe
from algorithms.data.points import Points
from gui.controls.sidebar import Unfolded


def tour(driver, algorithm):
    """Stops at each tab, at the answer and at the first step; for a classifier, with three classes too."""
    session, regresses = driver.session, CATALOG[algorithm].regresses
    session.set_prop(Unfolded(recipe=True, advanced=True))
    driver.window.rebuild()
    if regresses:
        session.change(session.scene.edited(Points.of([(0, 0.1), (1, 0.3), (2, 0.4), (3, 0.8)], [1] * 4)), "")
    session.choose(CATALOG[algorithm])
    yield from _tabs(driver)
    if not regresses:
        session.change(session.scene.edited(Recipe("several", 24, classes=3).points()), "")
        yield from _tabs(driver)


def _tabs(driver):
    for step in (None, 1):
        driver.session.playhead.seek(step)
        driver.settle()
        for name, tab in driver.workspace.inspectors.tabs.items():
            if tab.isVisible():
                tab.click()
                driver.settle()
                yield name, step
