"""A kernel as a value."""

from typing import Literal, NamedTuple

KernelName = Literal["linear", "poly", "rbf", "laplace", "sigmoid"]


class Kernel(NamedTuple):
    name: KernelName
    gamma: float = 1.0
    degree: int = 3
    coef0: float = 0.0
