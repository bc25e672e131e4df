"""Keeps the lessons' panel in the window, through every rebuild of the workspace."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent

from algorithms.lessons.stage import NO_TAB
from gui.inspectors.panel import OpenTab
from gui.lessons import course
from gui.lessons.contents import Contents
from gui.lessons.panel import LessonPanel
from gui.session import Session

if TYPE_CHECKING:
    from gui.window import Window

CLICKER: dict[int, Callable[[Session], None]] = {
    Qt.Key.Key_PageDown: course.onward,
    Qt.Key.Key_PageUp: course.previous_page,
}


class Usher(QObject):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._window, self._session = window, window.session
        self._session.subscribe("lesson", course.studies)
        self._session.document.returned.connect(self._returned)
        self._session.panels_changed.connect(self._refresh)
        window.rebuilt.connect(self._refresh)
        window.installEventFilter(self)

    @classmethod
    def attend(cls, window: "Window") -> None:
        if window.findChild(cls) is None:
            cls(window)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """While a lesson is open, a clicker turns its pages rather than stepping the solver."""
        if not isinstance(event, QKeyEvent) or event.modifiers() or not course.progress(self._session).lesson:
            return False
        action = CLICKER.get(event.key())
        if action and event.type() == QEvent.Type.KeyPress:
            action(self._session)
        if action:
            event.accept()
        return action is not None

    def _returned(self) -> None:
        course.given_back(self._session)

    def _refresh(self) -> None:
        course.judge(self._session)
        now, workspace = course.progress(self._session), self._window.workspace
        wanted = LessonPanel if now.lesson else Contents if now.docked else type(None)
        if not isinstance(workspace.docked, wanted):
            actions = self._window.menus.actions
            workspace.dock((LessonPanel if now.lesson else Contents)(self._session, actions) if now.docked else None)
        workspace.inspectors.setHidden(self._session.picture.prop(OpenTab).name == NO_TAB)
        if isinstance(workspace.docked, LessonPanel):
            workspace.docked.refresh()
