"""Where the parts of the window go."""

from PySide6.QtWidgets import QSplitter, QWidget

from gui import widgets
from gui.canvas.banner import Banner
from gui.canvas.class_editor import ClassEditor
from gui.canvas.legend import Legend
from gui.canvas.overlays import SelectionBar
from gui.canvas.point_editor import PointEditor
from gui.canvas.view import Canvas
from gui.commands.data import DATA
from gui.commands.view import LAYERS
from gui.controls.menus import Menus
from gui.controls.sidebar import Sidebar
from gui.controls.timeline import Timeline
from gui.controls.toolbar import Toolbar
from gui.inspectors.panel import InspectorPanel
from gui.session import Session


class Workspace(QWidget):
    """It keeps nothing that the session does not, so it can be built afresh at any time."""

    def __init__(self, session: Session, menus: Menus) -> None:
        super().__init__()
        self.sidebar = Sidebar(session, menus.menus[DATA])
        self.toolbar = Toolbar(session, menus.actions, menus.menus[LAYERS])
        self.canvas = Canvas(session)
        self.banner, self.selection_bar = Banner(self.canvas), SelectionBar(self.canvas, menus.actions)
        self.editor, self.class_editor = PointEditor(self.canvas), ClassEditor(self.canvas)
        self.legend, self.timeline = Legend(session), Timeline(session, menus.actions)
        self.inspectors = InspectorPanel(session)
        middle = widgets.column(self.toolbar, self.canvas, self.legend, self.timeline)
        middle.setStretch(1, 1)
        splitter = QSplitter(childrenCollapsible=False, handleWidth=10)
        for part, stretch in ((widgets.holder(middle), 1), (self.inspectors, 0)):
            splitter.addWidget(part)
            splitter.setStretchFactor(splitter.count() - 1, stretch)
        splitter.setSizes([660, 372])
        layout = widgets.row(self.sidebar, splitter, spacing=10)
        layout.setContentsMargins(10, 4, 10, 8)
        self.setLayout(layout)
