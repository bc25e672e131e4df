"""The whole experiment as one immutable value."""

from dataclasses import dataclass, field, replace
from typing import Any, Self

from algorithms.assembly import start_run
from algorithms.catalog import Algorithm
from algorithms.data.generators import Recipe
from algorithms.data.points import Points
from algorithms.run import Run
from algorithms.settings import Options, Settings


@dataclass(frozen=True, eq=False)
class Scene:
    points: Points
    algorithm: Algorithm
    settings: Settings
    options: Options = field(default_factory=Options)
    title: str = ""  # of the data: a file's name, or the English title of a generator or example
    recipe: Recipe | None = None  # how the points were generated, if they were

    @property
    def question(self) -> object:
        """Equal for two scenes that have the same run."""
        return self.points, self.algorithm, self.settings, self.options

    @property
    def traits(self) -> tuple[str, ...]:
        return self.algorithm.traits

    def run(self) -> Run[Any]:
        points = self.points
        return start_run(self.algorithm, self.settings, self.options, points.xy, points.labels, points.ids)

    def loaded(self, points: Points, title: str, recipe: Recipe | None = None) -> Self:
        """Other data, with the settings that depend on the data chosen for it."""
        settings = self.settings.settled(points.xy, anew=True)
        return replace(self, points=points, title=title, recipe=recipe, settings=settings)

    def edited(self, points: Points) -> Self:
        return replace(self, points=points)

    def using(self, algorithm: Algorithm, settings: Settings | None = None) -> Self:
        return replace(self, algorithm=algorithm, settings=(settings or algorithm.settings()).settled(self.points.xy))

    def tuned(self, **values: Any) -> Self:
        """With some settings or options changed. Raises an InputError for a value out of range."""
        shared = {name: values.pop(name) for name in Options.model_fields if name in values}
        settings = self.settings.changed(**values).settled(self.points.xy)
        return replace(self, settings=settings, options=self.options.changed(**shared))
