"""Convolution of two arrays, with SciPy's arguments."""

import math
from typing import Any, Literal, TypeAlias

import numpy as np

from . import _core, _cuda
from ._arrays import (
    AnyArray,
    broadcast,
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
from ._fourier import fftn, ifftn, irfftn, rfftn
from ._helpers import next_fast_len
from ._host import Array
from ._inputs import Integers, read_integers, read_job_input
from ._job import Shape, distinct_axes, native_type, needs_double
from ._records import MODES, Convolution
from ._strides import PACKED, packed, readable
from ._workers import threads_for

Mode: TypeAlias = Literal["full", "same", "valid"]

_MOST_AXES = 3  # of a job

# On a GPU, planning takes far longer than comparing a filter, and dropping a plan waits for it.
_gpu_plan = cached(_core.JobPlan.of_convolution)


def _convolved_axes(first: Shape, second: Shape, axes: Integers) -> list[int]:
    """Along an axis where one array has a single value, convolving is broadcasting."""
    named = read_integers("axes", axes)
    if named == ():
        raise ValueError("axes is empty, but must be None or name an axis")
    chosen = range(len(first)) if named is None else distinct_axes(named, len(first))
    long = [axis for axis in range(len(first)) if first[axis] > 1 and second[axis] > 1]
    if any(first[axis] != second[axis] for axis in long if axis not in chosen):
        raise ValueError(f"the shapes {first} and {second} do not broadcast outside axes {named}")
    return [axis for axis in long if axis in chosen]


def _kept(length: int, taps: int, mode: Mode) -> tuple[int, int]:
    """The first value of the full result that is kept, and how many are."""
    if mode == "full":
        return 0, length + taps - 1
    return ((taps - 1) // 2, length) if mode == "same" else (taps - 1, length - taps + 1)


def _by_job(
    x: AnyArray, taps: Array, mode: Mode, axes: list[int], dtype: np.dtype[Any]
) -> AnyArray:
    order = [axis for axis in range(x.ndim) if axis not in axes] + axes
    rank = len(axes)
    is_in_order = axes[0] == x.ndim - rank
    if not is_in_order:
        x, taps = x.transpose(order), taps.transpose(order)
    lengths, sizes = x.shape[-rank:], taps.shape[-rank:]
    leading = tuple(map(max, x.shape[:-rank], taps.shape[:-rank]))
    has_many_filters = taps.size > math.prod(sizes)
    if has_many_filters:
        x, taps = broadcast(x, leading + lengths), np.broadcast_to(taps, leading + sizes)
    x, strides = readable(reshaped(x, (math.prod(leading), *lengths)), dtype)
    gpu, taps = gpu_of(x), packed(taps, dtype)
    convolution = Convolution(
        needs_double(dtype),
        dtype.kind == "c",
        MODES[mode],
        has_many_filters,
        x.shape[0],
        lengths,
        sizes,
        taps.tobytes() if gpu else taps,
        strides,
        PACKED,
    )
    plan = (_gpu_plan if gpu else _core.JobPlan.of_convolution)(convolution, threads_for(None), gpu)
    counts = tuple(_kept(n, size, mode)[1] for n, size in zip(lengths, sizes, strict=True))
    result = empty(x, leading + counts, dtype)
    run_plan(plan, x, result)
    return result if is_in_order else result.transpose(np.argsort(order).tolist())


def _by_spectra(x: Array, taps: Array, mode: Mode, axes: list[int], dtype: np.dtype[Any]) -> Array:
    forward, inverse = (fftn, ifftn) if dtype.kind == "c" else (rfftn, irfftn)
    lengths = [next_fast_len(x.shape[axis] + taps.shape[axis] - 1) for axis in axes]
    first, second = (forward(a.astype(dtype, copy=False), lengths, axes) for a in (x, taps))
    kept = [slice(None)] * x.ndim
    for axis in axes:
        start, count = _kept(x.shape[axis], taps.shape[axis], mode)
        kept[axis] = slice(start, start + count)
    return inverse(first * second, lengths, axes, overwrite_x=True)[tuple(kept)].copy()


def _second_is_signal(first: AnyArray, second: AnyArray, mode: Mode, excess: list[int]) -> bool:
    """A plan keeps its filter and streams the signal: the GPU's array, or else the larger."""
    if type(first) is not type(second) and (mode == "full" or not excess):
        return isinstance(second, View)
    return mode != "same" and sum(excess) < 0


def _on_gpu(x: AnyArray, taps: AnyArray, mode: Mode, axes: list[int], like: View) -> AnyArray:
    """The signal stays there or goes there, and the filter takes its precision."""
    if len(axes) > _MOST_AXES:
        refuse_on_gpu(like, f"axes has {len(axes)} axes to convolve")
    dtype = native_type(needs_double(x.dtype), "c" in (x.dtype.kind, taps.dtype.kind))
    x = converted(x, dtype) if isinstance(x, View) else _cuda.upload(packed(x, dtype), like)
    if axes:
        return _by_job(x, on_host(taps), mode, axes, dtype)
    # A product is a convolution along a further axis, of length 1.
    product = _by_job(reshaped(x, (*x.shape, 1)), on_host(taps)[..., None], "full", [x.ndim], dtype)
    return reshaped(product, product.shape[:-1])


def fftconvolve(in1: Any, in2: Any, mode: Mode = "full", axes: Integers = None) -> Array:
    """The convolution of two arrays along `axes`, by default all. The other axes broadcast.

    "full" keeps every value, "same" the middle ones in the shape of `in1`, and "valid" those that
    no padding reaches. The planner chooses among direct sums, overlap-save and one transform.
    """
    x, taps = read_job_input("in1", in1), read_job_input("in2", in2)
    like = x if type(x) is View else taps
    if x.ndim != taps.ndim:
        raise ValueError(f"in1 has {x.ndim} dimensions, but in2 has {taps.ndim}")
    if x.size == 0 or taps.size == 0:
        return for_caller(empty(like, (0,), np.dtype(float)))
    convolved = _convolved_axes(x.shape, taps.shape, axes) if x.ndim else []
    if x.ndim and mode not in ("full", "same", "valid"):
        raise ValueError(f"mode is {mode!r}, but must be 'full', 'same' or 'valid'")
    if mode == "same":
        for axis in range(x.ndim):
            if x.shape[axis] == 1 < taps.shape[axis]:
                taps = on_host(taps).take([(taps.shape[axis] - 1) // 2], axis)
    excess = [x.shape[axis] - taps.shape[axis] for axis in convolved]
    if mode == "valid" and convolved and min(excess) < 0 < max(excess):
        raise ValueError(
            f"mode is 'valid', but neither of the shapes {x.shape} and {taps.shape} holds the other"
        )
    if _second_is_signal(x, taps, mode, excess):
        x, taps = taps, x
    if type(like) is View:
        return for_caller(_on_gpu(x, taps, mode, convolved, like))
    x, taps = on_host(x), on_host(taps)
    if not convolved:
        product: Array = x * taps
        return product
    is_double = needs_double(x.dtype) or needs_double(taps.dtype)
    dtype = native_type(is_double, "c" in (x.dtype.kind, taps.dtype.kind))
    way = _by_job if len(convolved) <= _MOST_AXES else _by_spectra
    return for_caller(way(x, taps, mode, convolved, dtype))


def oaconvolve(in1: Any, in2: Any, mode: Mode = "full", axes: Integers = None) -> Array:
    """The same as `fftconvolve`, which works in blocks whenever that is faster."""
    return fftconvolve(in1, in2, mode, axes)
