"""Lets a job use arrays where they lie, if its strides can express them."""

from typing import Any

import numpy as np

from ._arrays import AnyArray, copied
from ._cuda_arrays import View
from ._host import Array
from ._job import Shape

PACKED: Shape = ()


def strides_of(x: AnyArray, dtype: np.dtype[Any]) -> Shape | None:
    """In elements, or None if Gyre cannot use `x` as an array of that type."""
    flags = x.flags
    if x.dtype != dtype or not flags.aligned:
        return None
    if flags.c_contiguous:
        return PACKED
    size = dtype.itemsize
    steps = [step if n > 1 else 0 for n, step in zip(x.shape, x.strides, strict=True)]
    # To a job, strides that are all 0 mean a packed array.
    if not any(steps) or any(step % size for step in steps):
        return None
    return tuple(step // size for step in steps)


def readable(x: AnyArray, dtype: np.dtype[Any]) -> tuple[AnyArray, Shape]:
    """`x`, or a copy if need be, and its strides."""
    strides = strides_of(x, dtype)
    return (copied(x, dtype), PACKED) if strides is None else (x, strides)


def packed(x: Array, dtype: np.dtype[Any]) -> Array:
    return x if strides_of(x, dtype) == PACKED else x.astype(dtype, order="C")


def writable_strides(out: AnyArray, dtype: np.dtype[Any], *inputs: AnyArray | None) -> Shape | None:
    """None if the result must go through a copy."""
    overlap: Any = View.overlaps if type(out) is View else np.may_share_memory
    if not out.flags.writeable or any(overlap(out, x) for x in inputs if x is not None):
        return None
    return strides_of(out, dtype)


def to_last_axis(x: AnyArray, axis: int) -> AnyArray:
    """`numpy.moveaxis` takes longer than a short job."""
    if axis in (-1, x.ndim - 1):
        return x
    order = list(range(x.ndim))
    order.append(order.pop(axis))
    return x.transpose(order)


def from_last_axis(x: AnyArray, axis: int) -> AnyArray:
    if axis in (-1, x.ndim - 1):
        return x
    order = list(range(x.ndim - 1))
    order.insert(axis % x.ndim, x.ndim - 1)
    return x.transpose(order)
