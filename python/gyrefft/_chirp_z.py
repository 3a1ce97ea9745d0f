"""Chirp-z transforms, with SciPy's arguments."""

import cmath
import math
import numbers
import sys
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._arrays import (
    AnyArray,
    converted,
    empty,
    for_caller,
    gpu_of,
    on_host,
    refuse_on_gpu,
    reshaped,
    run_plan,
)
from ._cache import cached
from ._cuda_arrays import View
from ._fourier import fft
from ._host import Array
from ._inputs import read_job_input
from ._job import check_axis, native_type, needs_double
from ._records import Spiral
from ._strides import from_last_axis, readable, to_last_axis
from ._workers import threads_for

_plan = cached(_core.JobPlan.of_chirp_z)


def _read(x: Any, m: Any, axis: int) -> tuple[AnyArray, int]:
    """The input, and the number of bins."""
    x = read_job_input("x", x)
    check_axis(axis, x.ndim)
    if x.shape[axis] == 0:
        raise ValueError(f"x has shape {x.shape}, so it has no samples along axis {axis}")
    if m is not None and not (isinstance(m, (int, np.integer)) and 0 < m <= _core.MAX_LENGTH // 2):
        raise ValueError(f"m is {m!r}, but must be an integer from 1 to {_core.MAX_LENGTH // 2}")
    if type(x) is View:
        x = converted(x, native_type(needs_double(x.dtype), x.dtype.kind == "c"))
    return x, x.shape[axis] if m is None else int(m)


def _polar(name: str, z: Any) -> tuple[float, float]:
    """The size, and the angle in turns."""
    if not isinstance(z, (numbers.Number, np.ndarray)):
        raise TypeError(f"{name} is {z!r}, but must be a number")
    size, angle = cmath.polar(np.asarray(z, complex).item())
    if not sys.float_info.min <= size < math.inf:
        raise ValueError(f"{name} is {z}, but must be finite and not 0")
    # A rounded exp(i angle) lies beside the circle, and its high powers would drift away.
    return 1 if abs(size - 1) <= sys.float_info.epsilon else size, angle / math.tau


def _by_job(rows: AnyArray, bins: int, spiral: Spiral) -> AnyArray:
    is_double, is_complex = needs_double(rows.dtype), rows.dtype.kind == "c"
    rows, strides = readable(rows, native_type(is_double, is_complex))
    channels, samples = rows.shape
    threads = threads_for(None)
    plan = _plan(
        is_double, is_complex, channels, samples, bins, spiral, strides, threads, gpu_of(rows)
    )
    result = empty(rows, (channels, bins), native_type(is_double, True))
    run_plan(plan, rows, result)
    return result


def _in_blocks(rows: Array, bins: int, spiral: Spiral) -> Array:
    """Cuts the samples and the bins into blocks over which the spiral is flat, in double precision.

    With j = J + j' and k = K + k', z[k]^-j is z[K]^-j' * (z[k'] / z[0])^-j' * z[k]^-J.
    """
    channels, samples = rows.shape
    slope = math.log(spiral.ratio)
    size = min(max(samples, bins), max(1, int(abs(slope) ** -0.5)) if slope else sys.maxsize)
    width = min(size, samples)
    blocks = np.pad(rows, [(0, 0), (0, -samples % width)]).reshape(-1, width)
    k = np.arange(bins)
    logs = math.log(spiral.radius) + k * slope + 1j * math.tau * (spiral.start + k * spiral.step)
    flat = Spiral(0, spiral.step, 1, spiral.ratio)
    result = np.empty((channels, bins), native_type(needs_double(rows.dtype), True))
    with np.errstate(over="ignore", under="ignore", invalid="ignore"):
        for first in range(0, bins, size):
            part = logs[first : first + size]
            sums = _by_job(blocks * np.exp(-part[0] * np.arange(width)), len(part), flat)
            shifts = np.exp(-part * np.arange(0, samples, width)[:, None])
            terms = on_host(sums).reshape(channels, -1, len(part)) * shifts
            result[:, first : first + size] = terms.sum(axis=1)
    if not np.isfinite(result[np.isfinite(rows).all(axis=1)]).all():
        raise ValueError(
            f"the range is exceeded: with abs(a) = {spiral.radius:g} and abs(w) = "
            f"{1 / spiral.ratio:g}, the terms of {samples} samples do not fit in {result.dtype}"
        )
    return result


def _transform(x: AnyArray, bins: int, spiral: Spiral, axis: int) -> Array:
    x = to_last_axis(x, axis)
    rows = reshaped(x, (x.size // x.shape[-1], x.shape[-1]))
    if x.size == 0:
        result = empty(x, (0, bins), native_type(needs_double(x.dtype), True))
    else:
        try:
            result = _by_job(rows, bins, spiral)
        except ValueError as error:
            if "range is exceeded" not in str(error):
                raise
            option = f"a and w give a spiral that is too steep for {x.shape[-1]} samples"
            result = _in_blocks(refuse_on_gpu(rows, option), bins, spiral)
    return for_caller(from_last_axis(reshaped(result, (*x.shape[:-1], bins)), axis))


def czt(
    x: Any, m: int | None = None, w: complex | None = None, a: complex = 1 + 0j, *, axis: int = -1
) -> Array:
    """The sums of x[j] * z**-j at the `m` points z = a * w**-k, by default the unit circle's."""
    x, bins = _read(x, m, axis)
    radius, start = _polar("a", a)
    if w is not None:
        size, angle = _polar("w", w)
        return _transform(x, bins, Spiral(start, -angle, radius, 1 / size), axis)
    if a == 1 and bins >= x.shape[axis]:
        return fft(x, bins, axis)
    return _transform(x, bins, Spiral(start, 1 / bins, radius), axis)


def zoom_fft(
    x: Any,
    fn: ArrayLike,
    m: int | None = None,
    *,
    fs: float = 2,
    endpoint: bool = False,
    axis: int = -1,
) -> Array:
    """The spectrum at `m` even steps over the frequencies `fn`: a pair, or the end of one from 0.

    `fs` is the sample rate. The last step reaches the end only with `endpoint`.
    """
    x, bins = _read(x, m, axis)
    ends = np.asarray(fn, float)
    if ends.shape not in ((), (2,)):
        raise ValueError(f"fn is {fn!r}, but must be a frequency or a pair of them")
    low, high = ends.tolist() if ends.ndim else (0, ends.item())
    rate, steps = float(fs), bins - bool(endpoint)
    if rate == 0 or steps == 0:
        raise ZeroDivisionError(f"fs is {fs} and there are {steps} steps, but neither may be 0")
    if not math.isfinite((high - low) / rate):
        raise ValueError(f"fn is {fn!r} and fs is {fs}, but they must be finite")
    return _transform(x, bins, Spiral(low / rate, (high - low) / (rate * steps)), axis)
