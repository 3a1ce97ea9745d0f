"""Lets a job use arrays where they lie, if its strides can express them."""

from typing import Any

import numpy as np

from ._host import Array
from ._job import Shape

PACKED: Shape = ()


def strides_of(x: Array, dtype: np.dtype[Any]) -> Shape | None:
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


def readable(x: Array, dtype: np.dtype[Any]) -> tuple[Array, Shape]:
    """`x`, or a copy if need be, and its strides."""
    strides = strides_of(x, dtype)
    return (x.astype(dtype, order="C"), PACKED) if strides is None else (x, strides)


def packed(x: Array, dtype: np.dtype[Any]) -> Array:
    return x if strides_of(x, dtype) == PACKED else x.astype(dtype, order="C")


def writable_strides(out: Array, dtype: np.dtype[Any], *inputs: Array | None) -> Shape | None:
    """None if the result must go through a copy."""
    if not out.flags.writeable or any(np.may_share_memory(out, x) for x in inputs if x is not None):
        return None
    return strides_of(out, dtype)


def to_last_axis(x: Array, axis: int) -> Array:
    """`numpy.moveaxis` takes longer than a short job."""
    return x if axis in (-1, x.ndim - 1) else np.moveaxis(x, axis, -1)


def from_last_axis(x: Array, axis: int) -> Array:
    return x if axis in (-1, x.ndim - 1) else np.moveaxis(x, -1, axis)
