"""From labels as people write them to class names and indices."""

import math
import unicodedata
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from algorithms.arrays import Ints
from algorithms.data.cells import cell_number, is_missing
from algorithms.text import N_, InputError


def class_key(label: object) -> tuple[float, str]:
    """Equal for spellings of one class (1, +1, 1.0; Yes, yes). Numbers sort by value, before text."""
    value = cell_number(str(label))
    if math.isfinite(value):
        return value, ""
    return math.inf, unicodedata.normalize("NFKC", " ".join(str(label).split())).casefold().removesuffix(".")


def class_name(label: object) -> str:
    value = cell_number(str(label))
    return repr(value + 0.0).removesuffix(".0") if math.isfinite(value) else " ".join(str(label).split())


def classes_of(labels: Sequence[object]) -> tuple[Ints, list[object]]:
    """Each label's class index, and each class's first spelling, in sorted order."""
    keys = {label: class_key(label) for label in dict.fromkeys(labels)}
    if any(label is None or is_missing(str(label)) for label in keys):
        raise InputError(N_("Some labels are missing; give every point a class."))
    spellings = {key: label for label, key in reversed(keys.items())}
    places = {key: place for place, key in enumerate(sorted(spellings))}
    return np.array([places[keys[label]] for label in labels], dtype=np.int64), [spellings[key] for key in places]


def classes_of_array(labels: NDArray[Any]) -> tuple[Ints, list[object]]:
    """As `classes_of`, without a Python loop in the usual case of two numbers."""
    if labels.dtype.kind in "biuf" and len(labels):
        low, high = labels[labels.argmin()], labels[labels.argmax()]
        later = labels == high
        if np.count_nonzero(later) + np.count_nonzero(labels == low) == len(labels):
            return later.astype(np.int64), [low, high]
    return classes_of(labels.tolist())


def matched(labels: Sequence[object], classes: Sequence[object]) -> Ints:
    """Each label's index among classes that are already known."""
    places = {class_key(name): place for place, name in enumerate(classes)}
    indices, spellings = classes_of(labels)
    for label in spellings:
        if class_key(label) not in places:
            raise InputError(
                N_("The test points have the class “{name}”, which is not among the training classes: {known}."),
                name=class_name(label)[:40],
                known=[class_name(name) for name in classes],
            )
    return np.array([places[class_key(label)] for label in spellings], dtype=np.int64)[indices]
