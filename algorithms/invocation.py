"""What a command line asks for, turned into a scene or an answer."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from algorithms.answer import Answer, answer_to, configured, idle_settings
from algorithms.catalog import CATALOG, Algorithm, algorithm_named
from algorithms.data.classes import matched
from algorithms.data.columns import Columns, choose_columns, matching_columns, points_of
from algorithms.data.examples import opening_scene
from algorithms.data.points import Points
from algorithms.data.scene import Scene
from algorithms.data.table import Table
from algorithms.files.reading import legible, read
from algorithms.files.scene_file import Snapshot
from algorithms.text import N_, InputError, Message

TABLE_ALGORITHM = "soft-svm"  # it has an answer on any two classes
PAIRS_ALGORITHM = "least-squares"  # for a table without classes


def usual_algorithm(columns: Columns) -> Algorithm:
    return algorithm_named(PAIRS_ALGORITHM if columns.label is None else TABLE_ALGORITHM)


@dataclass(frozen=True)
class Invocation:
    file: Path | None = None
    algorithm: str | None = None
    settings: Mapping[str, object] = field(default_factory=dict)
    x: str | None = None
    y: str | None = None
    label: str | None = None

    @cached_property
    def content(self) -> Snapshot | Table | None:
        return None if self.file is None else read(self.file)

    @cached_property
    def chosen(self) -> tuple[Columns, Points, list[Message]]:
        """From a table."""
        table = self.content
        assert isinstance(table, Table)
        classified = None if self.algorithm is None else not algorithm_named(self.algorithm).regresses
        columns = choose_columns(table, self.x, self.y, self.label, classified)
        return columns, *points_of(table, columns)

    @property
    def chooses_columns(self) -> bool:
        return (self.x, self.y, self.label) != (None, None, None)

    def snapshot(self) -> tuple[Snapshot, list[Message]]:
        content = self.content
        notes: list[Message] = []
        if isinstance(content, Table):
            assert self.file
            columns, points, notes = self.chosen
            snapshot = Snapshot(self._scene(points, usual_algorithm(columns), legible(self.file.name)))
        elif self.chooses_columns:
            raise InputError(N_("--x, --y and --label choose a table's columns, and there is no table here."))
        elif content is None:
            opening = opening_scene()
            scene = self._scene(opening.points, opening.algorithm, opening.title)
            snapshot = Snapshot(replace(scene, recipe=opening.recipe))
        else:
            snapshot = self._adjusted(content)
        return snapshot, notes + idle_settings(snapshot.scene.settings, self.settings)

    def answer(self, test: Path | None = None, story: bool = False) -> Answer:
        """With `story`, the answer is where the recorded steps end, so that it agrees with its trace."""
        snapshot, notes = self.snapshot()
        scene, held_out = snapshot.scene, None
        if test is not None and scene.algorithm.regresses:
            raise InputError(N_("--test counts misclassified points, so it needs a classifier; leave it out."))
        if test is not None:
            held_out, remarks = self._test_points(test, scene.points)
            notes += remarks
        return replace(answer_to(scene, story), remarks=notes, test=held_out)

    def _scene(self, points: Points, usual: Algorithm, title: str) -> Scene:
        algorithm = self._algorithm(usual)
        settings, options = configured(algorithm, self.settings, points.xy, points.labels, points.ids)
        return Scene(points, algorithm, settings, options, title)

    def _adjusted(self, saved: Snapshot) -> Snapshot:
        """Options override the file. Its step belongs to its own run, so a change goes to the answer."""
        scene = saved.scene
        if (algorithm := self._algorithm(scene.algorithm)) is not scene.algorithm:
            scene = scene.using(algorithm)
        scene = scene.tuned(**self.settings)
        return saved if scene.question == saved.scene.question else replace(saved, scene=scene, step=None)

    def _algorithm(self, usual: Algorithm) -> Algorithm:
        """The one named; or else the usual one, unless another has more of the settings given."""
        if self.algorithm is not None:
            return algorithm_named(self.algorithm)
        alike_first = sorted(CATALOG.values(), key=lambda entry: entry.regresses != usual.regresses)
        return max([usual, *alike_first], key=lambda entry: len(entry.settings.controls().keys() & self.settings))

    def _test_points(self, path: Path, training: Points) -> tuple[Points, list[Message]]:
        template = N_("In the test table: {remark}")
        try:
            content, original = read(path), self.content
            if isinstance(content, Snapshot):
                points, notes = content.scene.points, list[Message]()
            elif isinstance(original, Table):
                points, notes = points_of(content, matching_columns(content, original, self.chosen[0]))
            else:
                x, y = (name if content.named(name) else None for name in training.axes)
                points, notes = points_of(content, choose_columns(content, x, y))
        except InputError as error:
            raise InputError(template, remark=error.message) from None
        present, places = np.unique(points.labels, return_inverse=True)
        labels = matched([points.classes[label] for label in present], training.classes)[places]
        return Points.of(points.xy, labels, training.classes), [Message(template, remark=note) for note in notes]
