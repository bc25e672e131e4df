"""A file is replaced whole or not at all."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from PySide6.QtCore import QIODevice, QSaveFile

from algorithms.text import N_, InputError

Piece = str | bytes | float | None  # content, the share that is done, or only a chance to stop
BLOCK = 1 << 20


def writing(path: Path, pieces: Iterable[Piece]) -> Iterator[float | None]:
    """Writes as it is iterated, and passes the progress on. Stopping early leaves the old file, or none."""
    file = QSaveFile(str(path))
    if not file.open(QIODevice.OpenModeFlag.WriteOnly):
        raise _failure(path, file.errorString())
    shown = -1.0
    for piece in pieces:
        if isinstance(piece, str | bytes):
            data = piece.encode(errors="replace") if isinstance(piece, str) else piece
            for start in range(0, len(data), BLOCK):
                if file.write(data[start : start + BLOCK]) < 0:
                    raise _failure(path, file.errorString())
        elif piece is not None and abs(piece - shown) >= 0.01:
            yield (shown := piece)
        yield None
    try:
        if not file.flush():
            raise _failure(path, file.errorString())
        os.fsync(file.handle())  # here, because `commit` would wait for the disk while it holds the GIL
    except OSError as error:
        raise _failure(path, error.strerror) from None
    if not file.commit():
        raise _failure(path, file.errorString())


def write(path: Path, pieces: Iterable[Piece]) -> None:
    for _progress in writing(path, pieces):
        pass


def _failure(path: Path, reason: str | None) -> InputError:
    return InputError(
        N_("{file} could not be written ({reason}). Nothing is lost; choose another place."),
        file=str(path),
        reason=reason,
    )
