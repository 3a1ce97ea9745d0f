"""Mel spectrograms, with librosa's arguments."""

import numbers
import warnings
from typing import Any, Literal, cast

import numpy as np
from numpy.typing import DTypeLike

from . import _cuda, _frames
from ._arrays import for_caller, refuse_on_gpu
from ._cache import cached
from ._cuda_arrays import View
from ._host import Array
from ._inputs import read_job_input
from ._job import native_type, needs_double
from ._parameter_error import parameter_error
from ._records import OUTPUTS
from ._short_time import PadMode, Window, check_finite, cut_into_frames, read_signal

# Slaney's scale is linear up to the knee, and then has 27 mels for each factor of 6.4.
_KNEE_HERTZ, _KNEE_MELS = 1000, 15
_LOG_STEP = np.log(6.4) / 27


def _corners(low: float, high: float, count: int, htk: bool) -> Array:
    """Frequencies that are evenly spaced in mels."""
    corners: Array
    if htk:
        corners = np.geomspace(700 + low, 700 + high, count) - 700
        corners[[0, -1]] = low, high
        return corners
    ends = np.array([low, high]) / _KNEE_HERTZ
    first, last = _KNEE_MELS * np.minimum(ends, 1) + np.log(np.maximum(ends, 1)) / _LOG_STEP
    mels = np.linspace(first, last, count)
    above_knee = np.exp(_LOG_STEP * np.maximum(mels - _KNEE_MELS, 0))
    corners = _KNEE_HERTZ * np.minimum(mels / _KNEE_MELS, 1) * above_knee
    return corners


def _divide_by_norms(weights: Array, order: float) -> None:
    """Leaves a row alone if its norm is too small to divide by."""
    norms = np.linalg.norm(weights.astype(float), order, axis=1, keepdims=True)
    weights /= np.where(norms < np.finfo(weights.dtype).tiny, 1, norms)


@cached
def _bands(
    rate: float,
    n: int,
    count: int,
    low: float,
    high: float,
    htk: bool,
    norm: Any,
    rounded_to: np.dtype[Any],
    real: np.dtype[Any],
) -> tuple[bytes, bool]:
    """The weights, and whether some band has none. gyre_fill_mel_bands ties the norm to the scale,
    which librosa does not."""
    corners = _corners(low, high, count + 2, htk)[:, None]
    left, peak, right = corners[:-2], corners[1:-1], corners[2:]
    hertz = np.fft.rfftfreq(n, 1 / rate)
    triangles = np.minimum((hertz - left) / (peak - left), (right - hertz) / (right - peak))
    weights = np.maximum(triangles, 0).astype(rounded_to)
    if norm == "slaney":
        weights *= 2 / (right - left)
    elif norm is not None:
        _divide_by_norms(weights, norm)
    return weights.astype(real).tobytes(), not (weights > 0).any(axis=1).all()


def _check_norm(norm: Any) -> None:
    if norm is None or norm == "slaney":
        return
    if not (isinstance(norm, numbers.Real) and (float(norm) >= 0 or norm == -np.inf)):
        raise parameter_error(f"norm is {norm!r}, but must be 'slaney', None or a norm's order")


def melspectrogram(
    *,
    y: Any = None,
    sr: float = 22050,
    S: Any = None,
    n_fft: int | None = 2048,
    hop_length: int | None = 512,
    win_length: int | None = None,
    window: Window = "hann",
    center: bool = True,
    pad_mode: PadMode = "constant",
    power: float = 2.0,
    n_mels: int = 128,
    fmin: float = 0.0,
    fmax: float | None = None,
    htk: bool = False,
    norm: Literal["slaney"] | float | None = "slaney",
    dtype: DTypeLike = np.float32,
) -> Array:
    """`abs(stft(y)) ** power`, or else `S`, summed in triangular bands: (..., n_mels, frames).

    The bands reach from `fmin` to `fmax` Hz, on Slaney's scale or HTK's. `norm` gives each an area
    of 1, a height of 1 if it is None, or a p-norm of 1. Their weights are rounded to `dtype`.
    """
    rounded_to, count = np.dtype(dtype), int(n_mels)
    if count < 0:
        raise ValueError(f"n_mels is {n_mels}, but must not be negative")
    if not sr > 0:
        raise parameter_error(f"sr is {sr}, but must be positive")
    low, high = float(fmin), float(sr / 2 if fmax is None else fmax)
    if not low < high:
        raise parameter_error(f"fmin is {low}, but must be below fmax, which is {high}")
    _check_norm(norm)
    if S is not None:
        S = refuse_on_gpu(read_job_input("S", S), "S is given in place of y")
        if S.ndim < 2:
            raise IndexError(f"S has shape {S.shape}, but needs axes of bins and frames")
        n = n_fft if n_fft is not None and n_fft // 2 + 1 == S.shape[-2] else 2 * S.shape[-2] - 2
        real = rounded_to
    elif y is None or n_fft is None:
        raise parameter_error("without S, both y and n_fft must be given")
    else:
        y = read_signal(y)
        is_double = needs_double(y.dtype) or needs_double(rounded_to)
        if is_double and isinstance(y, View) and not needs_double(y.dtype):
            _cuda.check_precision("dtype", rounded_to, y.dtype)
        y, frames = cut_into_frames(
            y, n_fft, hop_length, win_length, window, center, pad_mode, is_double
        )
        n, real = frames.n, native_type(is_double, False)
    weights, has_empty = _bands(float(sr), n, count, low, high, bool(htk), norm, rounded_to, real)
    if has_empty:
        message = f"some of the {count} mel bands hold no bin: lower n_mels or fmax, or raise n_fft"
        warnings.warn(message, stacklevel=2)
    if S is None and power in (1, 2) and count:
        output = OUTPUTS["power" if power == 2 else "magnitude"]
        frames = frames._replace(output=output, band_count=count, band_weights=weights)
        result = _frames.spectra(frames, y)
        check_finite(y, result, slice(None) if has_empty else 0)
        return for_caller(result.swapaxes(-1, -2))
    if S is None:
        refuse_on_gpu(y, f"power is {power}" if count else "n_mels is 0")
        magnitudes = _frames.spectra(frames._replace(output=OUTPUTS["magnitude"]), y)
        check_finite(y, magnitudes)
        S = magnitudes.swapaxes(-1, -2)
        S **= power
    return cast(Array, np.frombuffer(weights, real).reshape(count, n // 2 + 1) @ S)
