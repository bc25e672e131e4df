import math

import pytest

from algorithms.text import InputError, Message, number, parse_number


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (0.25, "0.25"),
        (-0.0, "0"),
        (-1 / 3, "−0.3333"),
        (9999.7, "10000"),
        (61482.2, "61482"),
        (2.5e-7, "2.5×10⁻⁷"),
        (1e12, "1×10¹²"),
        (math.inf, "∞"),
        (math.nan, "—"),
    ],
)
def test_numbers_read_as_in_a_textbook(value, text):
    assert number(value) == text


@pytest.mark.parametrize(("text", "value"), [("−2", -2), ("１．５", 1.5), (" 1/4 ", 0.25), ("∞", math.inf)])
def test_typed_numbers(text, value):
    assert parse_number(text) == value


@pytest.mark.parametrize("text", ["", "1,5", "1/0", "two"])
def test_what_is_not_a_number_is_refused(text):
    with pytest.raises(InputError, match="not a number"):
        parse_number(text)


def test_a_users_braces_stay_text():
    assert str(Message("Class {name}", name="{0.__class__}")) == "Class {0.__class__}"
