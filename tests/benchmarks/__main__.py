"""Times Margin Lab beside its peers in the same run: python -m tests.benchmarks [--quick] [NAME ...]"""

import argparse
import importlib
import pkgutil
from pathlib import Path

from tests.benchmarks.table import markdown

folder = Path(__file__).parent
suites = [
    each.name
    for each in pkgutil.iter_modules([folder])
    if "\ndef run(" in (folder / f"{each.name}.py").read_text("utf-8")
]
parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of: {', '.join(suites)}")
parser.add_argument("--quick", action="store_true", help="fewer and smaller cases")
arguments = parser.parse_args()
for name in arguments.names or suites:
    print(markdown(importlib.import_module(f"tests.benchmarks.{name}").run(arguments.quick)), flush=True)
