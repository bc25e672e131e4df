"""A Python script that repeats a scene's fit with scikit-learn. The user's text enters it only through repr."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from algorithms.answer import Answer
from algorithms.data.scene import Scene
from algorithms.ensembles.codes import code_for
from algorithms.ensembles.composition import own_method
from algorithms.ensembles.decomposition import Decomposition
from algorithms.ensembles.resampling import RESAMPLERS
from algorithms.files.estimators import ESTIMATORS
from algorithms.model import Line
from algorithms.problem import SYNTHETIC, Problem
from algorithms.report import printable
from algorithms.text import N_, Message, _

DRAWN = {
    "undersample": "RandomUnderSampler",
    "oversample": "RandomOverSampler",
    "smote": "SMOTE",
    "easy-ensemble": "EasyEnsembleClassifier",
}
RESAMPLED = """
    members = []
    for rows, counts, made_up in DRAWS[part]:
        more, smaller = len(made_up), 1 if y.sum() <= 0 else -1
        places = np.vstack([X[rows], np.reshape(made_up, (more, 2))])
        members.append(solve(places, np.append(y[rows], [smaller] * more), np.append(counts, [1.0] * more)))
    return lambda places: np.mean([member(places) for member in members], axis=0)
"""
PLATT = """
    positives, negatives = np.sum(y > 0), np.sum(y < 0)
    target = np.where(y > 0, (positives + 1) / (positives + 2), 1 / (negatives + 2))
    platt = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-10)
    platt.fit(np.tile(f(X), 2)[:, None], np.repeat([1, 0], len(y)), sample_weight=np.append(target, 1 - target))
    slope, intercept = platt.coef_[0, 0], platt.intercept_[0]
    shift = intercept - np.log(level / (1 - level))
    return lambda places: (slope * f(places) + shift) / (slope if slope > 0 else 1)
"""
LOG_ODDS = """
    return lambda places: f(places) - np.log(level / (1 - level))
"""
VOTE = """
members = []
for part, column in enumerate(CODE.T):
    sides = column[y[train]]
    members.append({fit}(Z[train][sides != 0], sides[sides != 0]{part}))
scores = np.array([member(Z) for member in members])
agreement = CODE @ np.where(scores > 0, 1, -1)
predicted = np.where(agreement == agreement.max(axis=0), CODE @ scores, -np.inf).argmax(axis=0)
"""
NEAREST_MEAN = """
model = LinearDiscriminantAnalysis(solver="lsqr").fit(Z[train], y[train])
predicted = (model.decision_function(Z) - np.log(model.priors_)).argmax(axis=1)
"""
LINE = """
centre = X.mean(axis=0)
middle, *beside = f(scale(np.vstack([centre, centre + np.diag(reach := np.ptp(X, axis=0) + 1)])))
w = (np.array(beside) - middle) / reach
b = middle - w @ centre
print("w =", w, " b =", b)
"""


def script_text(scene: Scene) -> Iterator[str | None]:
    """Yields None while it solves, since the script states the answer that it should repeat."""
    scene = replace(scene, options=scene.options.changed(part=None))
    run, points = scene.run(), scene.points
    for state in run.answer():  # noqa: B007 (only the last is kept)
        yield None
    columns = (points.xy, points.labels, points.ids)
    answer = Answer(scene.algorithm, scene.settings, scene.options, columns, run, state, points.classes)
    yield from _Script(scene, answer).pieces()


class _Script:
    def __init__(self, scene: Scene, answer: Answer) -> None:
        self.scene, self.answer, self.options = scene, answer, scene.options
        self.problem = answer.run.problem
        self.estimator = ESTIMATORS[scene.algorithm.name](scene.settings, answer)
        self.several = len(self.problem.sides) > 2
        self.own = self.several and own_method(scene.algorithm, self.options)
        self.rebalance = "none" if scene.algorithm.regresses else self.options.rebalance
        self.level = None if self.several or scene.algorithm.regresses else self.options.threshold
        self.moves = self.level is not None or self.rebalance == "threshold"
        self.calibrates = self.moves and "probability" not in scene.algorithm.traits

    def pieces(self) -> Iterator[str]:
        yield from self._opening()
        yield from self._data()
        if self.scene.algorithm.regresses:
            yield from self._solve()
            yield "\n\nf = solve(Z, y, np.ones(len(y)))" + LINE
            return
        if self.own:
            yield NEAREST_MEAN
        else:
            yield from self._classifier()
        yield f"print({_('Training errors')!r}, np.sum((predicted != y)[train]))\n"
        if self.scene.test.any():
            yield f"print({_('Test errors')!r}, np.sum((predicted != y)[~train]))\n"

    def _opening(self) -> Iterator[str]:
        answer, title = self.answer, Message(self.scene.algorithm.title)
        yield _comment(Message(N_("{algorithm}, exported by Margin Lab. It needs scikit-learn."), algorithm=title))
        yield "#\n" + _comment(Message(N_("In Margin Lab: {outcome}"), outcome=answer.outcome.message))
        if answer.w is not None:
            yield _comment(f"w = {answer.w.tolist()}, b = {answer.b}")
        if answer.status != "converged":
            yield _comment(_("That run did not end on an optimum, so scikit-learn's result may differ."))
        yield from (_comment(_(caveat)) for caveat in self.estimator.caveats)
        imports = {
            *self.estimator.imports,
            *["preprocessing.StandardScaler"] * self.options.standardize,
            *["linear_model.LogisticRegression"] * self.calibrates,
            *["utils.class_weight.compute_sample_weight"] * (self.rebalance == "weights"),
        }
        yield "\nimport numpy as np\n"
        yield from ("from sklearn.{} import {}\n".format(*name.rsplit(".", 1)) for name in sorted(imports))

    def _data(self) -> Iterator[str]:
        points, regresses = self.scene.points, self.scene.algorithm.regresses
        present, labels = np.unique(points.labels, return_inverse=True)
        yield f"\nCOLUMNS = {list(points.axes)!r}\n" * any(points.axes)
        if not regresses:
            yield "\n" * (not any(points.axes)) + f"CLASSES = {[points.classes[label] for label in present]!r}\n"
        yield "\nPOINTS = np.array([\n"
        for x, y, label in zip(*points.xy.T.tolist(), labels.tolist(), strict=True):
            yield f"    [{x!r}, {y!r}],\n" if regresses else f"    [{x!r}, {y!r}, {label}],\n"
        yield "])\n"
        yield (
            "X, y = POINTS[:, :1], POINTS[:, 1]\n" if regresses else "X, y = POINTS[:, :2], POINTS[:, 2].astype(int)\n"
        )
        yield "train = np.ones(len(y), dtype=bool)\n"
        if self.scene.test.any():
            yield from ("train[", *_numbers(np.flatnonzero(self.scene.test).tolist()), "] = False\n")
        scale = "StandardScaler().fit(X[train]).transform" if self.options.standardize else "np.asarray"
        yield f"scale = {scale}\nZ = scale(X)\n"

    def _solve(self) -> Iterator[str]:
        yield "\n\ndef solve(X, y, weight):\n"
        yield from (f"    {line}\n" for line in self.estimator.lines)

    def _classifier(self) -> Iterator[str]:
        drawn = self.rebalance in DRAWN
        if drawn:
            yield from self._draws()
        yield from self._solve()
        weight = 'compute_sample_weight("balanced", y)' if self.rebalance == "weights" else "np.ones(len(y))"
        fit = "resampled" if drawn else "fit"
        yield f"\n\ndef {fit}(X, y{', part' * drawn}):" + (
            RESAMPLED if drawn else f"\n    return solve(X, y, {weight})\n"
        )
        if self.moves:
            yield "\n\n" + _comment(_("The threshold moves to this level of the positive class's probability."))
            yield f"def moved(X, y{', part' * drawn}):\n    f = {fit}(X, y{', part' * drawn})\n"
            yield f"    level = {self.level or 'np.mean(y > 0)'}" + (PLATT if self.calibrates else LOG_ODDS)
            fit = "moved"
        if self.several:
            remark = N_(
                "A row for each class and a column for each classifier. OneVsOneClassifier and OneVsRestClassifier "
                "do the same with their own codes; scikit-learn has nothing that takes any code."
            )
            rows = "".join(f"    {row},\n" for row in code_for(self.options, len(self.problem.sides)).tolist())
            yield "\n\n" + _comment(_(remark)) + f"CODE = np.array([\n{rows}])"
            yield VOTE.format(fit=fit, part=", part" * drawn)
            return
        yield f"\n\nf = {fit}(Z[train], 2 * y[train] - 1{', 0' * drawn})\npredicted = (f(Z) > 0).astype(int)"
        yield LINE if isinstance(self.answer.state.user_model, Line) else "\n"

    def _draws(self) -> Iterator[str]:
        remark = N_(
            "scikit-learn does not resample, and imbalanced-learn's {name} would draw other points. These are Margin "
            "Lab's draws: for each fit, its rows, how often each counts, and any made-up points."
        )
        yield "\n" + _comment(Message(remark, name=DRAWN[self.rebalance])) + "DRAWS = [\n"
        for part in Decomposition(self.problem, self.options).parts if self.several else [self.problem]:
            yield "    [\n"
            for draw in RESAMPLERS[self.rebalance](part).parts:
                yield from _draw(draw, part)
            yield "    ],\n"
        yield "]\n"


def _draw(draw: Problem, whole: Problem) -> Iterator[str]:
    real = draw.ids < SYNTHETIC
    yield "        (\n"
    for values in (np.searchsorted(whole.ids, draw.ids[real]), draw.weights[real].astype(int), draw.X[~real]):
        yield from (" " * 12, *_numbers(values.tolist()), ",\n")
    yield "        ),\n"


def _numbers(values: Sequence[object]) -> Iterable[str]:
    width = 2 if values and isinstance(values[0], list) else 20
    lines = (repr(values[start : start + width])[1:-1] for start in range(0, len(values), width))
    return "[", ",\n             ".join(lines), "]"


def _comment(text: object) -> str:
    return "".join(f"# {line}\n" for line in textwrap.wrap(printable(text), 110))
