"""What a command line asks for, turned into a scene or an answer."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from algorithms.answer import Answer, answer_to, configured, idle_settings
from algorithms.catalog import CATALOG, Algorithm, algorithm_named
from algorithms.data.classes import matched
from algorithms.data.columns import Columns, choose_columns, matching_columns, points_of
from algorithms.data.examples import opening_scene
from algorithms.data.grid import read_grid
from algorithms.data.points import Points
from algorithms.data.scene import Scene
from algorithms.data.table import Table
from algorithms.text import N_, InputError, Message

TABLE_ALGORITHM = "soft-svm"  # it has an answer on any two classes
PAIRS_ALGORITHM = "least-squares"  # for a table without classes


@dataclass(frozen=True)
class Request:
    file: Path | None = None
    algorithm: str | None = None
    settings: Mapping[str, object] = field(default_factory=dict)
    x: str | None = None
    y: str | None = None
    label: str | None = None

    def scene(self) -> tuple[Scene, list[Message]]:
        notes: list[Message] = []
        if self.file is None:
            if (self.x, self.y, self.label) != (None, None, None):
                raise InputError(N_("--x, --y and --label choose a table's columns; name the table's file too."))
            opening = opening_scene()
            points, title, recipe, usual = opening.points, opening.title, opening.recipe, opening.algorithm
        else:
            points, notes = points_of(*self._source)
            unclassified = self._source[1].label is None and self.algorithm is None
            usual = algorithm_named(PAIRS_ALGORITHM if unclassified else TABLE_ALGORITHM)
            title, recipe = self.file.name, None
        algorithm = self._algorithm(usual)
        settings, options = configured(algorithm, self.settings, points.xy, points.labels, points.ids)
        scene = Scene(points, algorithm, settings, options, title, recipe)
        return scene, notes + idle_settings(settings, self.settings)

    def answer(self, test: Path | None = None, story: bool = False) -> Answer:
        """With `story`, the answer is where the recorded steps end, so that it agrees with its trace."""
        scene, notes = self.scene()
        points, held_out = scene.points, None
        if test is not None and scene.algorithm.regresses:
            raise InputError(N_("--test counts misclassified points, so it needs a classifier; leave it out."))
        if test is not None:
            held_out, remarks = self._test_points(test, points.classes)
            notes += remarks
        return replace(answer_to(scene, story), remarks=notes, test=held_out)

    @cached_property
    def _source(self) -> tuple[Table, Columns]:
        if self.file is None:
            raise InputError(N_("A test table needs a training table; name its file too."))
        table = Table.of(read_grid(self.file))
        classified = None if self.algorithm is None else not algorithm_named(self.algorithm).regresses
        return table, choose_columns(table, self.x, self.y, self.label, classified)

    def _algorithm(self, usual: Algorithm) -> Algorithm:
        """The one named; or else the usual one, unless another has more of the settings given."""
        if self.algorithm is not None:
            return algorithm_named(self.algorithm)
        alike_first = sorted(CATALOG.values(), key=lambda entry: entry.regresses != usual.regresses)
        return max([usual, *alike_first], key=lambda entry: len(entry.settings.controls().keys() & self.settings))

    def _test_points(self, path: Path, classes: tuple[str, ...]) -> tuple[Points, list[Message]]:
        template = N_("In the test table: {remark}")
        try:
            table = Table.of(read_grid(path))
            points, notes = points_of(table, matching_columns(table, *self._source))
        except InputError as error:
            raise InputError(template, remark=error.message) from None
        labels = matched(points.classes, classes)[points.labels]
        return Points.of(points.xy, labels, classes), [Message(template, remark=note) for note in notes]
