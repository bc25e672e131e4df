"""Each algorithm as scikit-learn spells it: the body of a script's `solve(X, y, weight)`, which returns f."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from algorithms.answer import Answer, solved
from algorithms.text import N_

HARD = 1e10  # stands in for an infinite C
OWN_KERNELS = {
    "laplace": "np.exp(-{gamma!r} * np.linalg.norm(A[:, None] - B, axis=2))",  # scikit-learn's uses the L1 distance
    "paraboloid": "A @ B.T + np.outer((A**2).sum(axis=1), (B**2).sum(axis=1))",
}


@dataclass(frozen=True)
class Estimator:
    imports: tuple[str, ...]  # such as "svm.SVC"
    lines: tuple[str, ...]
    caveats: tuple[str, ...] = ()  # where scikit-learn has no equivalent


def _perceptron(settings: Any, answer: Answer) -> Estimator:
    solved(answer.run, story=True)  # every pass but the last makes an update, so the steps bound the passes
    shuffle = f"order = np.random.default_rng({answer.options.seed}).permutation(len(y))"
    lines = (
        *(shuffle, "X, y, weight = X[order], y[order], weight[order]") * (settings.order == "shuffled"),
        f"model = Perceptron(eta0={settings.rate!r}, shuffle=False, tol=None, max_iter={answer.run.steps + 1})",
        "return model.fit(X, y, sample_weight=weight).decision_function",
    )
    caveat = N_("Where no line separates, scikit-learn keeps its last line and Margin Lab the best that it saw.")
    return Estimator(("linear_model.Perceptron",), lines, (caveat,))


def _logistic_regression(l2: float) -> str:
    penalty = repr(1 / l2) if l2 > 1e-300 else "np.inf"
    return f'LogisticRegression(C={penalty}, solver="newton-cholesky", tol=1e-10, max_iter=1000)'


def _logistic(settings: Any, answer: Answer) -> Estimator:
    imports, model = ("linear_model.LogisticRegression",), f"model = {_logistic_regression(settings.l2)}"
    if settings.degree == 1:
        lines = (model, "return model.fit(X, y, sample_weight=weight).decision_function")
        return Estimator(imports, lines, _descent(settings))
    return Estimator(
        (*imports, "preprocessing.PolynomialFeatures"),
        (
            f"features = PolynomialFeatures({settings.degree}, include_bias=False).fit(X).transform",
            model,
            "model.fit(features(X), y, sample_weight=weight)",
            "return lambda places: model.decision_function(features(places))",
        ),
        _descent(settings),
    )


def _descent(settings: Any) -> tuple[str, ...]:
    caveat = N_("scikit-learn has no plain gradient descent. The script finds the optimum that it approaches.")
    return (caveat,) * (getattr(settings, "method", "") == "gradient")


def _lda(settings: Any, answer: Answer) -> Estimator:
    # It takes no weights, but equal priors weigh the classes equally, and whole weights are repetitions.
    balanced = answer.options.rebalance == "weights"
    lines = (
        *("X, y = (np.repeat(each, weight.astype(int), axis=0) for each in (X, y))",) * (not balanced),
        f'model = LinearDiscriminantAnalysis(solver="lsqr"{", priors=[0.5, 0.5]" * balanced}).fit(X, y)',
        "prior = np.log(model.priors_[1] / model.priors_[0])",
        "return lambda places: (model.decision_function(places) - prior) / len(y)",
    )
    caveats = (
        N_("scikit-learn's LDA divides the scatter by m and adds the log prior; the script undoes both."),
        N_("Where the within-class scatter is singular, scikit-learn discards the direction that Margin Lab chooses."),
    )
    return Estimator(("discriminant_analysis.LinearDiscriminantAnalysis",), lines, caveats)


def _svm(settings: Any, answer: Answer) -> Estimator:
    kernel, penalty = settings.kernel_on(answer.run.problem.X), settings.penalty()
    used = [name for name in ("gamma", "degree", "coef0") if name in settings.controls() and settings.applies(name)]
    arguments = [f'kernel="{kernel.name}"', *(f"{name}={getattr(kernel, name)!r}" for name in used)]
    imports, caveats = ["svm.SVC"], []
    if kernel.name in OWN_KERNELS:
        arguments = ["kernel=lambda A, B: " + OWN_KERNELS[kernel.name].format(gamma=kernel.gamma)]
        caveats.append(N_("scikit-learn does not have this kernel, so the script writes it out."))
    if math.isinf(penalty):
        caveats.append(N_("scikit-learn has no hard margin. A very large C gives the same answer where there is one."))
    if not kernel.definite:
        caveats.append(N_("This kernel is indefinite, so two solvers may end on different local optima."))
    lines = (
        f"model = SVC({', '.join(arguments)}, C={min(penalty, HARD)!r}, tol=1e-6, max_iter=10_000_000)",
        "return model.fit(X, y, sample_weight=weight).decision_function",
    )
    return Estimator(tuple(imports), lines, tuple(caveats))


def _least_squares(settings: Any, answer: Answer, target: str = "y") -> Estimator:
    lines = (f"return LinearRegression().fit(X, {target}, sample_weight=weight).predict",)
    return Estimator(("linear_model.LinearRegression",), lines, _descent(settings))


def _glm(settings: Any, answer: Answer) -> Estimator:
    poisson = (
        'model = PoissonRegressor(alpha=0, solver="newton-cholesky", tol=1e-10).fit(X, y, sample_weight=weight)',
        "return lambda places: places @ model.coef_ + model.intercept_",
    )
    binomial = (
        f"model = {_logistic_regression(0)}",
        "model.fit(np.vstack([X, X]), np.repeat([1, 0], len(y)), sample_weight=np.append(y, 1 - y))",
        "return model.decision_function",
    )
    caveat = N_("scikit-learn has no binomial GLM. Each point enters a logistic regression twice, weighed y and 1 − y.")
    return {
        "identity": _least_squares(settings, answer),
        "log": Estimator(("linear_model.PoissonRegressor",), poisson),
        "logit": Estimator(("linear_model.LogisticRegression",), binomial, (caveat,)),
    }[settings.link]


ESTIMATORS: dict[str, Callable[[Any, Answer], Estimator]] = {
    "perceptron": _perceptron,
    "logistic": _logistic,
    "lda": _lda,
    "hard-svm": _svm,
    "soft-svm": _svm,
    "kernel-svm": _svm,
    "least-squares": _least_squares,
    "log-linear": lambda settings, answer: _least_squares(settings, answer, "np.log(y)"),
    "glm": _glm,
}
