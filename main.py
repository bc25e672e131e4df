"""The command line: it parses, and hands over to the window or to a report."""

import argparse
import io
import os
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

if TYPE_CHECKING:
    from algorithms.settings import Control

__version__ = "0.1.0"

SETTING = "setting:"  # keeps the declared settings apart from the fixed options
NEGATIVE = re.compile(r"-([\d.]|inf)", re.IGNORECASE)


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        from algorithms.text import N_, InputError

        raise InputError(N_("{fault}; see {command} --help."), fault=message, command=self.prog)


def parser_for(fitting: bool) -> Parser:
    from algorithms.catalog import CATALOG
    from algorithms.request import TABLE_ALGORITHM
    from algorithms.text import _

    parser = Parser(
        prog="marginlab fit" if fitting else "marginlab",
        usage="%(prog)s FILE [OPTIONS]" if fitting else "%(prog)s [FILE] [OPTIONS]\n       %(prog)s fit FILE [OPTIONS]",
        description=_("Solve a table and print the result, without a window.")
        if fitting
        else _("Open the playground. To solve without a window, see marginlab fit --help."),
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("file", metavar="FILE", type=Path, nargs=None if fitting else "?", help=_("a table of x, y and class"))
    add("--version", action="version", version=f"marginlab {__version__}", help=_("show the version and exit"))
    choice = _("{known}. A table gets {usual}, unless the settings given belong to another.")
    add("--algorithm", metavar="NAME", help=choice.format(known=" | ".join(CATALOG), usual=TABLE_ALGORITHM))
    add = parser.add_argument_group(_("columns, by name or by number from 1")).add_argument
    add("--x", metavar="COLUMN", help=_("the horizontal coordinate"))
    add("--y", metavar="COLUMN", help=_("the vertical coordinate"))
    add("--label", metavar="COLUMN", help=_("the class"))
    if fitting:
        add = parser.add_argument_group(_("report")).add_argument
        add("--json", action="store_true", help=_("print one JSON object"))
        add("--trace", action="store_true", help=_("list every step"))
        add("--test", metavar="FILE", type=Path, help=_("count the errors on a second table"))
    add_settings(parser)
    return parser


def add_settings(parser: Parser) -> None:
    """One option for each setting name, however many algorithms declare it."""
    from algorithms.catalog import CATALOG
    from algorithms.options import Options
    from algorithms.text import _

    controls: dict[str, Control] = {}
    meanings: dict[str, dict[str, list[str]]] = {}  # setting → description → the algorithms that it describes
    declarations = {name: entry.settings for name, entry in CATALOG.items()}
    declarations[_("all")] = Options
    for owner, settings in declarations.items():
        for name, control in settings.controls().items():
            default = settings.model_fields[name].default
            template = _("{help} Values: {allowed}. Default: {default}.")
            description = template.format(
                help=_(control.help),
                allowed=" | ".join(control.choices) or _(control.allowed),
                default=_("automatic") if default is None else default,
            )
            controls[name] = control
            meanings.setdefault(name, {}).setdefault(_(control.help) if control.switch else description, []).append(
                owner
            )
    group = parser.add_argument_group(_("settings"))
    for name, control in controls.items():
        text = " ".join(f"[{', '.join(owners)}] {description}" for description, owners in meanings[name].items())
        form: dict[str, Any] = {"metavar": "NAME" if control.choices else "N"}
        group.add_argument(
            "--" + name.replace("_", "-"),
            dest=SETTING + name,
            help=text.replace("%", "%%"),
            **({"action": argparse.BooleanOptionalAction} if control.switch else form),
        )


def joined(arguments: Sequence[str]) -> list[str]:
    """With negative values attached to their options: argparse takes -1e-3 for an option of its own."""
    words: list[str] = []
    for argument in arguments:
        if words and re.fullmatch(r"--[\w-]+", words[-1]) and NEGATIVE.match(argument):
            words[-1] += "=" + argument
        else:
            words.append(argument)
    return words


def perform(arguments: list[str]) -> int:
    from algorithms.report import json_report, text_report
    from algorithms.request import Request

    fitting = arguments[:1] == ["fit"]
    given = parser_for(fitting).parse_args(joined(arguments[fitting:]))
    settings = {
        name.removeprefix(SETTING): value
        for name, value in vars(given).items()
        if name.startswith(SETTING) and value is not None
    }
    request = Request(given.file, given.algorithm, settings, given.x, given.y, given.label)
    if fitting:
        report = json_report if given.json else text_report
        sys.stdout.writelines(report(request.answer(given.test, story=given.trace), given.trace))
        sys.stdout.flush()
        return 0
    snapshot, notes = request.snapshot()

    from gui.system_libraries import check

    if lack := check():
        print(lack, file=sys.stderr)
        return 1

    from gui.app import launch

    return launch(snapshot.scene, notes)


def main(arguments: Sequence[str] | None = None) -> int:
    # Installed, the tree stands under marginlab/; this makes it importable just as it is in a checkout.
    if (folder := str(Path(__file__).resolve().parent)) not in sys.path:
        sys.path.insert(0, folder)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # not every console or pipe can take α
    try:
        from algorithms.report import printable
        from algorithms.text import InputError

        try:
            return perform(list(sys.argv[1:] if arguments is None else arguments))
        except InputError as error:
            print(printable(error), file=sys.stderr)
            return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # Python flushes once more on exit, which would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141


if __name__ == "__main__":
    sys.exit(main())
