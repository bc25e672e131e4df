"""Sentences as data: a template and its values, translated and worded only when shown."""

import math
import unicodedata
from collections.abc import Mapping
from typing import Any

import numpy as np

_translations: Mapping[str, str] = {}
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


class Verbatim(str):
    """A user's own words, where ours may stand too. They are never translated."""


def _(text: str) -> str:
    """`text` in the user's language."""
    return text if isinstance(text, Verbatim) else _translations.get(text, text)


def translate_with(catalogue: Mapping[str, str]) -> None:
    global _translations
    _translations = catalogue


def N_(text: str) -> str:
    """Mark `text` for translation later, where it is shown."""
    return text


def number(value: float, digits: int = 4) -> str:
    """A number as a textbook prints it, to `digits` significant figures."""
    if math.isnan(value):
        return "—"
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    whole = 10**digits <= abs(value) + 0.5 < max(1e7, 10**digits)
    # Adding 0.0 turns −0.0 into 0.0.
    mantissa, _e, exponent = (f"{value:.0f}" if whole else f"{value + 0.0:.{digits}g}").partition("e")
    power = "×10" + str(int(exponent)).translate(_SUPERSCRIPTS) if exponent else ""
    return mantissa.replace("-", "−") + power


def percent(share: float) -> str:
    """Never rounded up to a perfect score."""
    return "—" if math.isnan(share) else "100%" if share == 1 else f"{min(100 * share, 99.9):.3g}%"


def parse_number(text: str) -> float:
    """A number as people type it: with a true minus, full-width digits, ∞, or as a fraction such as 1/3."""
    above, slash, below = unicodedata.normalize("NFKC", text).replace("−", "-").replace("∞", "inf").partition("/")
    try:
        return float(above) / float(below) if slash else float(above)
    except (ValueError, ZeroDivisionError):
        raise InputError(N_("“{text}” is not a number. Write it like 2, -0.5 or 1/3."), text=text[:30]) from None


def word(value: object) -> str:
    """A value as it stands in a sentence: a list runs on with commas, an array or tuple is a vector."""
    if isinstance(value, int | np.integer):
        return f"{value:,}".replace("-", "−") if abs(int(value)) > 9999 else str(value).replace("-", "−")
    if isinstance(value, float | np.floating):
        return number(float(value))
    if isinstance(value, list):
        return ", ".join(map(word, value))
    if isinstance(value, tuple | np.ndarray):
        return f"({word(list(value))})"
    return str(value)


class Message:
    """A sentence. Its English template is its kind and its key in the translation catalogues."""

    __slots__ = ("template", "values")

    def __init__(self, template: str, /, **values: Any) -> None:
        self.template = template
        self.values = values

    def __str__(self) -> str:
        return _(self.template).format_map({name: word(value) for name, value in self.values.items()})

    def __repr__(self) -> str:
        return f"Message({str(self)!r})"


class InputError(ValueError):
    """Input that cannot be used. One sentence names the cause and the remedy."""

    def __init__(self, template: str, /, **values: Any) -> None:
        self.message = Message(template, **values)
        super().__init__(self.message)
