"""The short-time transform and its inverse, with librosa's arguments."""

import numbers
import operator
import warnings
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from . import _cuda, _frames
from ._arrays import AnyArray, converted, for_caller, padded_with_zeros, refuse_on_gpu
from ._cuda_arrays import View
from ._host import Array
from ._inputs import read_destination, read_host_array, read_job_input
from ._job import native_type, refuse_long_double
from ._parameter_error import parameter_error
from ._records import CENTRED_REFLECTION, CENTRED_ZEROS, STORAGES, UNCENTRED, Frames
from ._windows import Name, centred_table, named_table

Window: TypeAlias = Name | float | Callable[[int], ArrayLike] | ArrayLike
PadMode: TypeAlias = str | Callable[..., Any]

_CENTRINGS = {"constant": CENTRED_ZEROS, "empty": CENTRED_ZEROS, "reflect": CENTRED_REFLECTION}
_REFUSED_PAD_MODES = ("maximum", "mean", "median", "minimum", "wrap")


def _positive(name: str, value: Any, error: Callable[[str], Exception] = ValueError) -> int:
    if not isinstance(value, (int, np.integer)) or value < 1:
        raise error(f"{name} is {value!r}, but must be a positive integer")
    return int(value)


def _lengths(n_fft: Any, win_length: Any, hop_length: Any) -> tuple[int, int, int]:
    n = _positive("n_fft", n_fft)
    width = n if win_length is None else _positive("win_length", win_length)
    if width > n:
        raise parameter_error(f"win_length is {width}, but must be at most n_fft, which is {n}")
    if hop_length is None and width < 4:
        raise parameter_error(f"win_length is {width}, too short for a default hop_length")
    hop = width // 4 if hop_length is None else _positive("hop_length", hop_length, parameter_error)
    return n, width, hop


def _window_table(window: Any, width: int, n: int, is_double: bool) -> bytes:
    real = native_type(is_double, False)
    if isinstance(window, (str, tuple)):
        return named_table(window, width, n, real)
    if isinstance(window, numbers.Real):
        return named_table(("kaiser", window), width, n, real)
    values = read_host_array("window", window(width) if callable(window) else window)
    if values.ndim != 1:
        raise parameter_error(f"window is {window!r}, but must be a name, a function or a vector")
    if len(values) > n if callable(window) else len(values) != width:
        raise parameter_error(f"window has {len(values)} values, but win_length is {width}")
    if values.dtype.kind == "c":
        raise TypeError("window is complex, but must be real")
    return centred_table(values, n, real)


def _requested_type(
    dtype: DTypeLike | None, out: AnyArray | None, x: AnyArray
) -> np.dtype[Any] | None:
    requested = out.dtype if out is not None else None if dtype is None else np.dtype(dtype)
    if requested is not None:
        refuse_long_double("the result", requested)
        if isinstance(x, View):
            _cuda.check_precision("dtype" if out is None else "out", requested, x.dtype)
    return requested


def _any_is_double(x: AnyArray, requested: np.dtype[Any] | None) -> bool:
    return x.dtype.char in "dD" or (requested is not None and requested.char in "dD")


def read_signal(y: Any) -> AnyArray:
    signal = read_job_input("y", y)
    if signal.dtype.kind != "f":
        raise parameter_error(f"y is {signal.dtype}, but must be real floating-point numbers")
    if signal.ndim == 0:
        raise parameter_error("y is a single number, but must have an axis of samples")
    return signal


def cut_into_frames(
    y: AnyArray,
    n_fft: Any,
    hop_length: Any,
    win_length: Any,
    window: Window,
    center: bool,
    pad_mode: Any,
    is_double: bool,
) -> tuple[AnyArray, Frames]:
    """The signal comes back padded if a job cannot do that."""
    n, width, hop = _lengths(n_fft, win_length, hop_length)
    table = _window_table(window, width, n, is_double)
    samples = y.shape[-1]
    if center and pad_mode in _REFUSED_PAD_MODES:
        raise parameter_error(f"pad_mode is {pad_mode!r}, which librosa does not allow")
    if n > samples:
        message = f"n_fft={n} is too large for a signal of {samples} samples"
        if not center:
            raise parameter_error(f"{message}, unless it is centred")
        warnings.warn(message, stacklevel=3)
    padding = n // 2 if center else 0
    centring = _CENTRINGS.get(pad_mode, UNCENTRED) if center and samples else UNCENTRED
    if center and centring == UNCENTRED:
        mode: Any = "constant" if pad_mode == "empty" else pad_mode
        if mode == "constant":  # the signal is empty
            y = padded_with_zeros(y, 2 * padding)
        else:
            y = refuse_on_gpu(y, f"pad_mode is {pad_mode!r}")
            y = np.pad(y, [(0, 0)] * (y.ndim - 1) + [(padding, padding)], mode)
    count = 1 + (samples + 2 * padding - n) // hop
    storage = STORAGES.get(y.dtype, 0)
    return y, Frames(is_double, False, storage, y.shape[-1], count, n, hop, n, table, centring)


def check_finite(y: AnyArray, spectra: AnyArray, bins: int | slice = 0) -> None:
    """A NaN or an infinity reaches all bins of its frames, so one of them spares a pass over
    the signal. A GPU's arrays are not checked, which would wait for their stream."""
    if type(y) is View or type(spectra) is View:
        return
    if not (np.isfinite(spectra[..., bins]).all() or np.isfinite(y).all()):
        raise parameter_error("y holds a NaN or an infinity")


def stft(
    y: Any,
    *,
    n_fft: int = 2048,
    hop_length: int | None = None,
    win_length: int | None = None,
    window: Window = "hann",
    center: bool = True,
    dtype: DTypeLike | None = None,
    pad_mode: PadMode = "constant",
    out: Any = None,
) -> Array:
    """The spectra of the frames of `y`, with the shape (..., 1 + n_fft // 2, frames).

    Frames lie `hop_length` apart, by default a quarter of `win_length`, and the window lies in
    their middle. With `center`, half a frame of padding comes before and after the signal. `out`
    may have more frames than are needed; the part that is written is returned.
    """
    y = read_signal(y)
    target = None if out is None else read_destination(y, out)
    requested = _requested_type(dtype, target, y)
    is_double = _any_is_double(y, requested)
    y, frames = cut_into_frames(
        y, n_fft, hop_length, win_length, window, center, pad_mode, is_double
    )
    if target is not None:
        shape = (*y.shape[:-1], frames.n // 2 + 1, frames.frames)
        if target.shape[:-1] != shape[:-1] or target.shape[-1] < frames.frames:
            raise parameter_error(f"out has shape {target.shape}, but the result has {shape}")
        if target.dtype.kind != "c":
            raise parameter_error(f"out is {target.dtype}, but must be complex")
        if target.shape != shape:
            target = target[..., : frames.frames]
    result = _frames.spectra(frames, y, None if target is None else target.swapaxes(-1, -2))
    check_finite(y, result)
    if target is not None:
        return for_caller(target)
    if requested is not None:
        if requested.kind != "c":
            refuse_on_gpu(result, f"dtype is {requested}")
        result = converted(result, requested)
    return for_caller(result.swapaxes(-1, -2))


def istft(
    stft_matrix: Any,
    *,
    hop_length: int | None = None,
    win_length: int | None = None,
    n_fft: int | None = None,
    window: Window = "hann",
    center: bool = True,
    dtype: DTypeLike | None = None,
    length: int | None = None,
    out: Any = None,
) -> Array:
    """The signal whose `stft` is nearest to `stft_matrix`, cut or padded to any `length`.

    An odd `n_fft` must be given. Samples that no window weighs are 0.
    """
    x = read_job_input("stft_matrix", stft_matrix)
    if x.ndim < 2:
        raise IndexError(f"stft_matrix has shape {x.shape}, but needs axes of bins and frames")
    target = None if out is None else read_destination(x, out)
    requested = _requested_type(dtype, target, x)
    if requested is not None and requested.kind not in "fc":
        raise parameter_error(f"the result cannot be {requested}: it must be floating-point")
    is_double = _any_is_double(x, requested)
    bins, count = x.shape[-2:]
    n, width, hop = _lengths(2 * (bins - 1) if n_fft is None else n_fft, win_length, hop_length)
    table = _window_table(window, width, n, is_double)
    samples = operator.index(length) if length else (count - 1) * hop + (n % 2 if center else n)
    if samples < 0:
        raise ValueError(f"length is {length} and there are {count} frames, so no signal fits")
    shape = (*x.shape[:-2], samples)
    if target is not None and target.shape != shape:
        raise parameter_error(f"out has shape {target.shape}, but the result has {shape}")
    x = x.swapaxes(-1, -2)[..., : n // 2 + 1]
    if bins <= n // 2:
        x = padded_with_zeros(x, n // 2 + 1)
    centring = CENTRED_ZEROS if center else UNCENTRED
    frames = Frames(is_double, False, 0, samples, count, n, hop, n, table, centring)
    result = _frames.signal(frames, x, target)
    return for_caller(result if requested is None else converted(result, requested))
