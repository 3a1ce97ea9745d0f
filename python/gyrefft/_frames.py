"""Runs the jobs that cut signals into frames, on arrays whose leading axes are channels."""

import math
from typing import Any

import numpy as np

from . import _core
from ._cache import cached
from ._host import Array
from ._job import Shape, native_type
from ._records import FORWARD, INVERSE, WELCH, Frames
from ._strides import PACKED, readable, writable_strides
from ._workers import threads_for

_plan = cached(_core.JobPlan.of_frames)


def _run(
    purpose: int,
    frames: Frames,
    x: Array,
    in_dtype: np.dtype[Any],
    channel_shape: Shape,
    out_dtype: np.dtype[Any],
    out: Array | None = None,
) -> Array:
    """`channel_shape` is that of one channel's result."""
    rank = 2 if purpose == INVERSE else 1
    leading = x.shape[:-rank]
    shape = leading + channel_shape
    if x.size == 0 or 0 in channel_shape:
        result = np.zeros(shape, out_dtype)
    else:
        channels = math.prod(leading)
        x, in_strides = readable(x.reshape(channels, *x.shape[-rank:]), in_dtype)
        out_strides = None
        if out is not None and len(leading) <= 1:
            out_strides = writable_strides(out if leading else out[None], out_dtype, x)
        if out is None or out_strides is None:
            result, out_strides = np.empty(shape, out_dtype), PACKED
        else:
            result = out
        strides = (out_strides, in_strides) if purpose == INVERSE else (in_strides, out_strides)
        _plan(purpose, frames, channels, *strides, threads_for(None)).run(x, result)
    if out is None or out is result:
        return result
    np.copyto(out, result, casting="same_kind")
    return out


def _signal_type(frames: Frames, x: Array) -> np.dtype[Any]:
    return x.dtype if frames.storage else native_type(frames.is_double, frames.is_complex)


def _bins(frames: Frames) -> int:
    return frames.n if frames.two_sided else frames.n // 2 + 1


def spectra(frames: Frames, x: Array, out: Array | None = None) -> Array:
    """The last two axes of the result are frames, and bins or bands."""
    shape = frames.frames, frames.band_count or _bins(frames)
    dtype = native_type(frames.is_double, not frames.output)
    return _run(FORWARD, frames, x, _signal_type(frames, x), shape, dtype, out)


def signal(frames: Frames, x: Array, out: Array | None) -> Array:
    """The inverse of `spectra`."""
    real, pair = native_type(frames.is_double, False), native_type(frames.is_double, True)
    return _run(INVERSE, frames, x, pair, (frames.samples,), real, out)


def mean_power(frames: Frames, x: Array) -> Array:
    real = native_type(frames.is_double, False)
    return _run(WELCH, frames, x, _signal_type(frames, x), (_bins(frames),), real)
