"""The LaTeX that a lesson may use: mathematics only, with nothing that defines, links or measures."""

import re

from algorithms.formula import Symbols, typeset
from algorithms.text import N_, InputError

LONGEST = 300
DEEPEST = 6
_WIDEST, _TALLEST = 1500, 250  # pixels
_STRUCTURE = """
    frac dfrac tfrac sqrt binom left right big Big bigl bigr begin end text mathrm mathbf mathbb mathcal mathit
    boldsymbol operatorname hat bar tilde vec dot overline underline quad qquad limits lt gt ldots cdots dots
    ln log exp sin cos tan tanh min max det lim sup inf
"""
# In TOML's double quotes, \beta, \frac and \theta lose their first letters to control characters.
_ESCAPED = re.compile(r"[\b\f\t\r\n][a-z]")
_WORDS = frozenset(_STRUCTURE.split())
_ENVIRONMENTS = r"\\(?:begin|end)(?!\{(?:[pbv]?matrix|cases)\})"


def checked(latex: str) -> Symbols:
    """Typeset it once, so that a page never meets a formula that cannot be drawn."""
    from latex2mathml.symbols_parser import convert_symbol

    if _ESCAPED.search(latex):
        raise InputError(N_("Put each formula on one line, in single quotes, so that its backslashes are kept."))
    # The typesetter passes the formula through XML, where < would open a tag.
    plain = latex.replace("<", r"\lt ").replace(">", r"\gt ")
    for word in re.findall(r"\\([A-Za-z]+)", plain.replace("\\\\", " ")):
        if word not in _WORDS and not convert_symbol(f"\\{word}"):
            raise InputError(N_("A formula cannot use {command}."), command=f"\\{word[:30]}")
    if foreign := re.search(rf"[^ -~\xa0-\u2bff]|\\\\\s*\[|{_ENVIRONMENTS}", plain):
        raise InputError(N_("A formula cannot use {command}."), command=foreign[0])
    if len(latex) > LONGEST or _depth(plain) > DEEPEST:
        raise InputError(
            N_("A formula can have at most {length} characters and {depth} levels of brackets."),
            length=LONGEST,
            depth=DEEPEST,
        )
    try:
        drawing = typeset(Symbols(plain))
        drawable = 0 < drawing.width <= _WIDEST and 0 < drawing.height <= _TALLEST
    except Exception:  # the typesetter's errors have no common base
        drawable = False
    if not drawable:
        raise InputError(N_("The formula {latex} cannot be typeset. Check its braces and its size."), latex=latex[:40])
    return Symbols(plain)


def _depth(latex: str) -> int:
    """Each level can double the typesetter's work. A root or a fraction opens one even without braces."""
    level = deepest = 0
    for mark in re.findall(r"\\(?:left|right|begin|end)(?![A-Za-z])|\\.|[{}]", latex):
        level += (mark in ("{", r"\left", r"\begin")) - (mark in ("}", r"\right", r"\end"))
        deepest = max(deepest, level)
    return deepest + len(re.findall(r"\\(?:sqrt|[dt]?frac|binom|hat|bar|tilde|vec|dot|\w+line)\b(?!\s*\{)", latex))
