"""The files last used, shared by all windows."""

from pathlib import Path

from PySide6.QtCore import QSettings, QUrl

SHOWN = 8


class Recent:
    def __init__(self, store: Path) -> None:
        self._store = str(store)
        self.paths: list[Path] = []

    def reload(self) -> None:
        self.paths = self._read("files")

    def add(self, path: Path) -> None:
        self.paths = list(dict.fromkeys([path, *self._read("files")]))[:SHOWN]
        self._write("files", self.paths)

    def forget(self) -> None:
        self.paths = []
        self._write("files", [])

    @property
    def last_on_show(self) -> Path | None:
        return next(iter(self._read("last")), None)

    @last_on_show.setter
    def last_on_show(self, path: Path | None) -> None:
        self._write("last", [path] if path else [])

    def _read(self, key: str) -> list[Path]:
        addresses = str(QSettings(self._store, QSettings.Format.IniFormat).value(key, "")).split()
        return [Path(QUrl(address).toLocalFile()) for address in addresses]

    def _write(self, key: str, paths: list[Path]) -> None:
        QSettings(self._store, QSettings.Format.IniFormat).setValue(key, " ".join(path.as_uri() for path in paths))
