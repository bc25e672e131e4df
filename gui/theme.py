"""Colours, type and the style sheet."""

from dataclasses import asdict, dataclass
from string import Template

from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication

from algorithms.resources import RESOURCES

CLASS_SHAPES = ("t1", "o", "s", "d", "p", "star", "t", "+", "h", "t2")  # pyqtgraph's names


@dataclass(frozen=True)
class Theme:
    window: str = "#f5f6f8"
    paper: str = "#ffffff"
    ink: str = "#1b2033"
    muted: str = "#5d6883"
    rule: str = "#d7dbe4"
    hover: str = "#e9ebf1"
    accent: str = "#7339d4"  # means "this step", and nothing else
    error: str = "#d11f3f"
    caution: str = "#fff6df"
    # Okabe and Ito's colour-blind-safe set, extended from Paul Tol's.
    classes: tuple[str, ...] = (
        *("#e08a00", "#0072b2", "#009e73", "#cc79a7", "#56b4e9"),
        *("#d55e00", "#999933", "#882255", "#6b7280", "#332288"),
    )
    tint: float = 0.17  # how much of a class's colour the shading reaches
    scale: float = 1.0  # of type, lines and markers


_current = Theme()


def current() -> Theme:
    """Read when a widget is built or painted."""
    return _current


def font(pixels: float = 13, bold: bool = False) -> QFont:
    chosen = QFont(QApplication.font())
    chosen.setPixelSize(round(pixels * _current.scale))
    chosen.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    return chosen


def faded(color: str, opacity: float) -> str:
    shade = QColor(color)
    shade.setAlphaF(opacity)
    return shade.name(QColor.NameFormat.HexArgb)


def apply(application: QApplication, theme: Theme = _current) -> None:
    global _current
    _current = theme
    application.setStyle("Fusion")
    base = font()
    base.setFamilies(list(dict.fromkeys(["Inter", *base.families()])))
    application.setFont(base)
    palette = QPalette(QColor(theme.window))
    role = QPalette.ColorRole
    for color, roles in (
        (theme.ink, (role.WindowText, role.Text, role.ButtonText, role.Highlight, role.ToolTipText)),
        (theme.paper, (role.Base, role.Button, role.HighlightedText, role.ToolTipBase)),
        (theme.window, (role.Window, role.AlternateBase)),
        (theme.muted, (role.PlaceholderText,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(color))
    application.setPalette(palette)
    sheet = Template((RESOURCES / "style.qss").read_text(encoding="utf-8"))
    application.setStyleSheet(sheet.substitute(asdict(theme), resources=RESOURCES.as_posix()))
