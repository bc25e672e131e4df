"""Times Margin Lab beside its peers in the same run: python -m tests.benchmarks [--quick] [NAME ...]"""

import argparse
import importlib
from pathlib import Path

from tests.benchmarks.table import markdown

suites = [path.stem for path in sorted(Path(__file__).parent.glob("*.py")) if b"\ndef run(" in path.read_bytes()]
parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of: {', '.join(suites)}")
parser.add_argument("--quick", action="store_true", help="fewer and smaller cases")
arguments = parser.parse_args()
for name in arguments.names or suites:
    print(markdown(importlib.import_module(f"tests.benchmarks.{name}").run(arguments.quick)), flush=True)
