"""Makes, compares and times the Python libraries' calls for a case, on one thread."""

import functools
import math
import sys
import timeit
from collections.abc import Callable
from types import ModuleType

import numpy as np
from cases import Array, Case

NAMES = {"c2c": "fft", "r2c": "rfft", "c2r": "irfft"}
ROUND_SECONDS = 0.005

Call = Callable[[], Array]


def scipy_style_call(
    module: ModuleType, case: Case, x: Array, axes: tuple[int, ...], **keywords: Array
) -> Call:
    name = NAMES[case.kind]
    if len(axes) == 1:
        return functools.partial(getattr(module, name), x, case.lengths[0], axes[0], **keywords)
    return functools.partial(getattr(module, name + "n"), x, case.lengths, axes, **keywords)


def ducc0_call(case: Case, x: Array, axes: tuple[int, ...], out: Array | None = None) -> Call:
    import ducc0  # only here, so that python_jobs.py runs without it

    # By position, since keywords would slow its shortest calls.
    length_direction_scaling = (case.lengths[-1], False, 2) if case.kind == "c2r" else (True, 0)
    return functools.partial(getattr(ducc0.fft, case.kind), x, axes, *length_direction_scaling, out)


def check_agreement(case: Case, ours: Array, peer: str, theirs: Array) -> None:
    difference = np.abs(theirs - ours).max() / np.abs(ours).max()
    if not difference < 50 * np.finfo(ours.dtype).eps:
        sys.exit(f"{case.label}: {peer} differs from gyrefft by {difference:.2g}")


def least_seconds(calls: list[Call], rounds: int) -> list[float]:
    """The libraries take turns, so that a slow moment of the machine meets them all."""
    repeats = [math.ceil(ROUND_SECONDS * 3 / timeit.timeit(call, number=3)) for call in calls]
    times = [
        [timeit.timeit(call, number=n) / n for call, n in zip(calls, repeats, strict=True)]
        for _ in range(rounds)
    ]
    return [min(column) for column in zip(*times, strict=True)]
