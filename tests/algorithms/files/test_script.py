"""Each exported script is run, and compared with the answer that it should repeat."""

from dataclasses import replace

import numpy as np
import pytest

from algorithms.answer import answer_to
from algorithms.catalog import CATALOG
from algorithms.data.points import Points
from algorithms.data.scene import Scene
from algorithms.files.script import script_text

REBALANCING = ("undersample", "oversample", "smote", "easy-ensemble", "threshold", "weights")
KERNELS = CATALOG["kernel-svm"].settings.controls()["kernel"].choices
CASES = [
    *((name, 2, {"standardize": scaled}) for name in CATALOG for scaled in (False, True)),
    ("perceptron", 2, {"order": "shuffled", "rate": 0.5, "seed": 3}),
    ("perceptron", 3, {"rebalance": "weights"}),
    ("logistic", 2, {"l2": 2, "degree": 3, "standardize": True}),
    ("logistic", 2, {"threshold": 0.3, "rebalance": "oversample", "test_share": 0.3}),
    ("soft-svm", 2, {"threshold": 0.7}),
    ("kernel-svm", 2, {"kernel": "poly", "degree": 2, "coef0": 0.5, "C": 0.1}),
    ("kernel-svm", 2, {"kernel": "sigmoid", "gamma": 0.01}),
    *(
        ("kernel-svm", 2, {"kernel": kernel, "C": 0.3, "standardize": True})
        for kernel in KERNELS
        if kernel != "sigmoid"
    ),
    *((name, 2, {"rebalance": way}) for name in ("logistic", "lda", "soft-svm") for way in REBALANCING),
    *((name, 4, {"multiclass": way}) for name in ("lda", "kernel-svm") for way in ("auto", "ovo", "ovr", "ecoc")),
    *(("soft-svm", 3, {"multiclass": "ovr", "rebalance": way, "standardize": True}) for way in REBALANCING),
    ("logistic", 3, {"multiclass": "ecoc", "code": [[1, 0, -1], [-1, 1, 0], [0, -1, 1]], "l2": 1, "test_share": 0.2}),
    *(("glm", 2, {"link": link}) for link in ("log", "logit")),
]


def scene_for(name, classes, values):
    algorithm, chance = CATALOG[name], np.random.default_rng(1)
    labels = np.repeat(np.arange(classes), [30, 12, 17, 9][:classes])
    spread = 0.3 if name in ("perceptron", "hard-svm") else 1.3
    xy = np.array([[0, 1], [3, 3], [4, -1], [-2, 4]])[labels] + spread * chance.normal(size=(len(labels), 2))
    if algorithm.regresses:
        xy[:, 1] = 1 / (1 + np.exp(-xy.sum(axis=1) / 3))
    points = Points.of(xy, labels, tuple("abcd"[:classes]))
    return Scene(points, algorithm, algorithm.settings()).tuned(**values)


def executed(scene):
    exec("".join(filter(None, script_text(scene))), found := {})
    return found


@pytest.mark.parametrize(("name", "classes", "values"), CASES, ids=str)
def test_the_script_repeats_the_fit(name, classes, values, capsys):
    scene = scene_for(name, classes, values)
    answer, found, xy = answer_to(scene), executed(scene), scene.points.xy
    if "w" in found or scene.algorithm.regresses:
        assert [*found["w"], found["b"]] == pytest.approx([*answer.w, answer.b], rel=2e-3, abs=1e-4)
    if not scene.algorithm.regresses:
        assert [found["CLASSES"][label] for label in found["predicted"]] == answer.predict(xy)
        assert f"Training errors {answer.train_errors}\n" in capsys.readouterr().out
        if classes == 2:
            assert found["f"](found["Z"]) == pytest.approx(answer.state.user_model.decision(xy), rel=2e-3, abs=2e-3)


def test_names_stay_text():
    scene, names = scene_for("lda", 2, {}), ("'''\nraise SystemExit\n#", '"""\\')
    found = executed(replace(scene, points=replace(scene.points, classes=names, axes=names), title=names[0]))
    assert found["CLASSES"] == found["COLUMNS"] == list(names)


def test_it_says_where_there_is_no_equivalent():
    assert "no hard margin" in "".join(filter(None, script_text(scene_for("hard-svm", 2, {}))))
