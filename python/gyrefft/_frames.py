"""Runs the jobs that cut signals into frames, on arrays whose leading axes are channels."""

import math
from typing import Any

import numpy as np

from . import _core, _cuda
from ._arrays import AnyArray, copied, copy_into, empty, gpu_of, reshaped, run_plan, zeros
from ._cache import cached
from ._cuda_arrays import View
from ._job import Shape, native_type
from ._records import FORWARD, INVERSE, WELCH, Frames
from ._strides import PACKED, readable, strides_of, writable_strides
from ._workers import threads_for

_plan = cached(_core.JobPlan.of_frames)


def _lies_readable(x: View, shape: Shape) -> bool:
    view = x.reshaped(shape)
    return view is not None and strides_of(view, x.dtype) is not None


def _run(
    purpose: int,
    frames: Frames,
    x: AnyArray,
    in_dtype: np.dtype[Any],
    channel_shape: Shape,
    out_dtype: np.dtype[Any],
    out: AnyArray | None = None,
) -> AnyArray:
    """`channel_shape` is that of one channel's result."""
    rank = 2 if purpose == INVERSE else 1
    leading = x.shape[:-rank]
    shape = leading + channel_shape
    if type(out) is View:
        _cuda.check_destination(out, shape, out_dtype)
    if x.size == 0 or 0 in channel_shape:
        result = zeros(x, shape, out_dtype)
    else:
        channels = math.prod(leading)
        merged = (channels, *x.shape[-rank:])
        if frames.storage and isinstance(x, View) and not _lies_readable(x, merged):
            # A copy on a GPU cannot hold integers.
            in_dtype, frames = native_type(frames.is_double, False), frames._replace(storage=0)
            x = copied(x, in_dtype)
        x, in_strides = readable(reshaped(x, merged), in_dtype)
        out_strides = None
        if out is not None and len(leading) <= 1:
            rows = out if leading else reshaped(out, (1, *shape))
            out_strides = writable_strides(rows, out_dtype, x)
        if out is None or out_strides is None:
            result, out_strides = empty(x, shape, out_dtype), PACKED
        else:
            result = out
        strides = (out_strides, in_strides) if purpose == INVERSE else (in_strides, out_strides)
        plan = _plan(purpose, frames, channels, *strides, threads_for(None), gpu_of(x))
        run_plan(plan, x, result)
    if out is None or out is result:
        return result
    copy_into(out, result)
    return out


def _signal_type(frames: Frames, x: AnyArray) -> np.dtype[Any]:
    return x.dtype if frames.storage else native_type(frames.is_double, frames.is_complex)


def _bins(frames: Frames) -> int:
    return frames.n if frames.two_sided else frames.n // 2 + 1


def spectra(frames: Frames, x: AnyArray, out: AnyArray | None = None) -> AnyArray:
    """The last two axes of the result are frames, and bins or bands."""
    shape = frames.frames, frames.band_count or _bins(frames)
    dtype = native_type(frames.is_double, not frames.output)
    return _run(FORWARD, frames, x, _signal_type(frames, x), shape, dtype, out)


def signal(frames: Frames, x: AnyArray, out: AnyArray | None) -> AnyArray:
    """The inverse of `spectra`."""
    real, pair = native_type(frames.is_double, False), native_type(frames.is_double, True)
    return _run(INVERSE, frames, x, pair, (frames.samples,), real, out)


def mean_power(frames: Frames, x: AnyArray) -> AnyArray:
    real = native_type(frames.is_double, False)
    return _run(WELCH, frames, x, _signal_type(frames, x), (_bins(frames),), real)
