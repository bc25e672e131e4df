"""Benchmark results: each is ours beside a peer's or a budget, from the same run."""

import importlib
from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    group: str
    case: str
    ours: float
    peer: float  # in the same unit; less is better
    peer_name: str
    target: float = 1.0  # peer / ours should reach this
    unit: str = "ms"
    note: str = ""

    @property
    def ratio(self):
        return self.peer / self.ours


def rows_of(suite, quick):
    return importlib.import_module(f"tests.benchmarks.{suite}").run(quick)


def markdown(rows):
    lines = []
    for group in dict.fromkeys(row.group for row in rows):
        lines += [f"\n### {group}\n", "| Case | Ours | Beside | Ratio | Target | |", "|---|--:|--:|--:|--:|---|"]
        for row in (row for row in rows if row.group == group):
            verdict = " ".join(filter(None, ["" if row.ratio >= row.target else "**missed**", row.note]))
            lines.append(
                f"| {row.case} | {_figure(row.ours)} {row.unit} | {row.peer_name} {_figure(row.peer)} {row.unit} "
                f"| {_figure(row.ratio)}× | {row.target:.3g}× | {verdict} |"
            )
    return "\n".join(lines)


def _figure(value):
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
