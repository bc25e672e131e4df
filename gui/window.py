"""The main window: a session, its menus and its workspace."""

from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QMainWindow

from algorithms.data.scene import Scene
from gui.controls.menus import Menus
from gui.discovery import modules
from gui.files.desk import Files
from gui.session import Session
from gui.workspace import Workspace


class Window(QMainWindow):
    def __init__(self, scene: Scene) -> None:
        super().__init__()
        self.session = Session(scene)
        self.session.setParent(self)
        self.files = Files(self)
        commands = [command for module in modules("gui.commands") for command in module.commands(self)]
        self.menus = Menus(commands, self.menuBar(), self)
        self.workspace = Workspace(self.session, self.menus)
        self.setCentralWidget(self.workspace)
        self.session.panels_changed.connect(self.menus.refresh)
        self.workspace.canvas.setFocus()

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.files.close():
            event.ignore()
            return
        self.session.close()
        super().closeEvent(event)
