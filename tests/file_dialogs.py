"""Answers the file dialog that a window has opened."""

from PySide6.QtWidgets import QFileDialog, QLineEdit


def choose_file(user, path):
    (dialog,) = (each for each in user.window.findChildren(QFileDialog) if each.isVisible())
    dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    dialog.accept()
    user.settle()
