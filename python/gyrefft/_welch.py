"""Power spectra, with SciPy's arguments."""

import math
import warnings
from collections.abc import Callable
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike

from . import _frames
from ._arrays import empty, for_caller, on_host, refuse_on_gpu
from ._host import Array
from ._inputs import read_host_array, read_job_input
from ._job import check_axis, native_type
from ._records import OUTPUTS, STORAGES, Frames
from ._strides import from_last_axis, to_last_axis
from ._windows import Name, named_table

Detrend: TypeAlias = str | Callable[[Array], ArrayLike] | Literal[False] | None
Scaling: TypeAlias = Literal["density", "spectrum"]

_DEFAULT_SEGMENT = 256
_TRENDS = {"constant": "constant", "c": "constant", "linear": "linear", "l": "linear"}
_FIT_IN_SINGLE = "?bBhHefF"


def _read_trend(detrend: Any) -> Any:
    if detrend is None or detrend is False:
        return None
    if callable(detrend):
        return detrend
    if not isinstance(detrend, str) or detrend not in _TRENDS:
        raise ValueError(
            f"detrend is {detrend!r}, but must be 'constant', 'linear', a function or False"
        )
    return _TRENDS[detrend]


def _read_window(
    window: Any, nperseg: int | None, samples: int, real: np.dtype[Any]
) -> tuple[bytes | Array, int]:
    """A table, or a complex array, and its length."""
    width = None if nperseg is None else int(nperseg)
    if width is not None and width < 1:
        raise ValueError(f"nperseg is {nperseg}, but must be positive")
    if isinstance(window, (str, tuple)):
        width = width or _DEFAULT_SEGMENT
        if width > samples:
            message = f"nperseg={width} is greater than the signal's length, so {samples} is used"
            warnings.warn(message, stacklevel=3)
            width = samples
        return named_table(window, width, width, real), width
    values = read_host_array("window", window)
    if values.ndim == 0 or values.dtype.kind not in "biufc":
        raise TypeError(f"window is {window!r}, but must be a name, a tuple or a vector")
    if values.ndim > 1 or not 0 < len(values) <= samples:
        raise ValueError(f"window has shape {values.shape}, but x has {samples} samples")
    if width not in (None, len(values)):
        raise ValueError(f"window has {len(values)} values, but nperseg is {width}")
    if not np.isfinite(values).all():
        raise ValueError("window holds a NaN or an infinity")
    return values if values.dtype.kind == "c" else values.astype(real).tobytes(), len(values)


def _detrended(x: Array, frames: Frames, trend: Any) -> Array:
    """A new array, whose last two axes are segments and their samples."""
    width = frames.window_length
    segments = sliding_window_view(x, width, axis=-1)[..., :: frames.hop, :]
    if callable(trend):
        each = (segments[..., i, :].copy() for i in range(frames.frames))
        return np.stack([trend(segment) for segment in each], axis=-2)
    segments = segments.astype(native_type(frames.is_double, frames.is_complex), order="C")
    if trend:
        segments -= segments.mean(axis=-1, keepdims=True)
    if trend == "linear" and width > 1:
        ramp = np.arange(width) - (width - 1) / 2
        ramp = (ramp / math.sqrt(ramp @ ramp)).astype(segments.real.dtype)
        segments -= (segments @ ramp)[..., None] * ramp
    return segments


def _powers(x: Array, frames: Frames, window: Array, trend: Any) -> Array:
    """Each segment's, unscaled. What a job cannot do is done to segments that lie end to end."""
    frames = frames._replace(output=OUTPUTS["power"], sample_rate=0)
    if trend in (None, "constant") and window.dtype.kind != "c":
        return on_host(_frames.spectra(frames, x))
    segments = _detrended(x, frames, trend)
    if window.dtype.kind == "c":
        segments = segments * window.conj()
    is_complex = segments.dtype.kind == "c"
    if is_complex and not frames.two_sided:
        raise ValueError("window or detrend is complex, so return_onesided must be False")
    width = frames.window_length
    frames = frames._replace(
        is_complex=is_complex,
        storage=0,
        samples=frames.frames * width,
        hop=width,
        removes_mean=False,
    )
    return on_host(_frames.spectra(frames, segments.reshape(*x.shape[:-1], frames.samples)))


def _option_that_takes_steps(window: bytes | Array, trend: Any, average: str) -> str | None:
    if average != "mean":
        return f"average is {average!r}"
    if trend not in (None, "constant"):
        return "detrend is a function" if callable(trend) else f"detrend is {trend!r}"
    return None if isinstance(window, bytes) else "window is complex"


def _average_in_steps(x: Array, frames: Frames, window: Array, trend: Any, average: str) -> Array:
    precise = window.astype(complex)
    rate = frames.sample_rate
    divisor = rate * np.sum(abs(precise) ** 2) if rate else abs(precise.sum()) ** 2
    if not divisor > 0:
        raise ValueError("the values of window sum to 0, so no power can be scaled by it")
    powers = _powers(x, frames, window, trend)
    result: Array
    if average == "mean":
        result = powers.mean(axis=-2, dtype=float)
    else:
        # For noise, the median of so many powers is expected at this part of their mean.
        terms = np.arange(1, frames.frames + frames.frames % 2)
        divisor *= np.sum(np.where(terms % 2, 1, -1) / terms)
        result = np.median(powers, axis=-2, overwrite_input=True).astype(float)
    if not frames.two_sided:
        result[..., 1 : (frames.n + 1) // 2] *= 2
    result /= divisor
    return result.astype(powers.dtype, copy=False)


def welch(
    x: Any,
    fs: float = 1.0,
    window: Name | ArrayLike = "hann_periodic",
    nperseg: int | None = None,
    noverlap: int | None = None,
    nfft: int | None = None,
    detrend: Detrend = "constant",
    return_onesided: bool = True,
    scaling: Scaling = "density",
    axis: int = -1,
    average: Literal["mean", "median"] = "mean",
) -> tuple[Array, Array]:
    """The frequencies, and the power of `x` at them, averaged over windowed segments.

    Segments have `nperseg` samples, by default 256 or as many as a window's array, and share
    `noverlap` of them, by default half. Complex input always gives both sides of the spectrum.
    """
    x, axis = read_job_input("x", x), int(axis)
    if x.size == 0:
        return np.empty(x.shape), for_caller(empty(x, x.shape, np.dtype(float)))
    check_axis(axis, x.ndim)
    x = to_last_axis(x, axis)
    if not 0 < fs < math.inf:
        raise ValueError(f"fs is {fs}, but must be positive and finite")
    if scaling not in ("density", "spectrum"):
        raise ValueError(f"scaling is {scaling!r}, but must be 'density' or 'spectrum'")
    if average not in ("mean", "median"):
        raise ValueError(f"average is {average!r}, but must be 'mean' or 'median'")
    trend = _read_trend(detrend)
    samples, is_double = x.shape[-1], x.dtype.char not in _FIT_IN_SINGLE
    real = native_type(is_double, False)
    table, width = _read_window(window, nperseg, samples, real)
    hop = width - (width // 2 if noverlap is None else int(noverlap))
    if hop < 1:
        raise ValueError(f"noverlap is {noverlap}, but must be less than nperseg, which is {width}")
    n = width if nfft is None else int(nfft)
    if n < width:
        raise ValueError(f"nfft is {nfft}, but must be at least nperseg, which is {width}")
    is_complex = x.dtype.kind == "c"
    frames = Frames(
        is_double,
        is_complex,
        STORAGES.get(x.dtype, 0),
        samples,
        1 + (samples - width) // hop,
        n,
        hop,
        width,
        table if isinstance(table, bytes) else named_table("boxcar", width, width, real),
        removes_mean=trend == "constant",
        two_sided=is_complex or not return_onesided,
        sample_rate=float(fs) if scaling == "density" else 0,
    )
    option = _option_that_takes_steps(table, trend, average)
    if option is None:
        power = _frames.mean_power(frames, x)
    else:
        x = refuse_on_gpu(x, option)
        values = np.frombuffer(table, real) if isinstance(table, bytes) else table
        power = _average_in_steps(x, frames, values, trend, average)
    frequencies = (np.fft.fftfreq if frames.two_sided else np.fft.rfftfreq)(n, 1 / float(fs))
    return frequencies, for_caller(from_last_axis(power, axis))


def periodogram(
    x: Any,
    fs: float = 1.0,
    window: Name | ArrayLike | None = "boxcar",
    nfft: int | None = None,
    detrend: Detrend = "constant",
    return_onesided: bool = True,
    scaling: Scaling = "density",
    axis: int = -1,
) -> tuple[Array, Array]:
    """`welch` with one segment: all of `x`, cut or padded to `nfft` samples."""
    x = read_job_input("x", x)
    width = 0
    if x.size:
        check_axis(axis, x.ndim)
        width = x.shape[axis]
    if nfft is not None and nfft < width:
        if nfft < 0:
            raise ValueError(f"nfft is {nfft}, but must not be negative")
        x, width = from_last_axis(to_last_axis(x, axis)[..., :nfft], axis), nfft
    window = "boxcar" if window is None else window
    return welch(x, fs, window, width, 0, nfft, detrend, return_onesided, scaling, axis)
