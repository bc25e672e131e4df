"""Σ βⱼK(zⱼ, x) on a grid of pixels."""

import numpy as np

from algorithms.arrays import Floats
from algorithms.svm.kernel import Kernel
from algorithms.svm.kernel_sums import add_sums

_CHUNK = 1024


def kernel_field(kernel: Kernel, sources: Floats, xs: Floats, ys: Floats) -> Floats:
    out = np.zeros((len(ys), len(xs)))
    if kernel.name != "rbf":
        add_sums(kernel.code, sources, np.tile(xs, len(ys)), np.repeat(ys, len(xs)), out.ravel())
        return out
    for start in range(0, sources.shape[1], _CHUNK):
        z1, z2, beta = sources[:, start : start + _CHUNK]
        out += (_along_axis(kernel, ys, z2) * beta) @ _along_axis(kernel, xs, z1).T
    return out


def _along_axis(kernel: Kernel, places: Floats, centres: Floats) -> Floats:
    return kernel.gram(np.outer(places, (1, 0)), np.outer(centres, (1, 0)))
