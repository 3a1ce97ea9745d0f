"""Runs jobs on NumPy arrays, also those that are more than one call of Gyre."""

import contextlib
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._job import FFT, Job, Operation, Shape, check_out_shape, job_along_axes

Array: TypeAlias = NDArray[Any]


def as_numpy(x: Any) -> Array:
    """A view, where `x` allows one."""
    if isinstance(x, np.ndarray) or not hasattr(x, "__dlpack__"):
        return np.asarray(x)
    return np.from_dlpack(x)


def as_destination(out: Any) -> Array:
    """Always a view: left free, an exporter may give a copy, and `out` would stay unwritten."""
    if not isinstance(out, np.ndarray):
        # NumPy before 2.1 does not know the keyword, nor do exporters from before they could copy.
        with contextlib.suppress(TypeError):
            return np.from_dlpack(out, copy=False)
    return as_numpy(out)


def _run_part(
    job: Job, operation: Operation, x: Array, lengths: Shape, axes: Shape, threads: int
) -> Array:
    part = job_along_axes(operation, x.dtype, x.shape, lengths, axes, job.norm)
    return run(part, x, threads, False)


def _run_in_groups_of_axes(job: Job, x: Array, threads: int) -> Array:
    """The last axis is the halved one, which R2C takes first and C2R last."""
    cut = -_core.MAX_AXES
    halves = job.operation.family in ("r2c", "c2r")
    whole = FFT._replace(inverse=job.operation.inverse) if halves else job.operation
    groups = [
        (job.operation, job.lengths[cut:], job.axes[cut:]),
        (whole, job.lengths[:cut], job.axes[:cut]),
    ]
    for operation, lengths, axes in groups[:: -1 if job.operation.family == "c2r" else 1]:
        x = _run_part(job, operation, x, lengths, axes, threads)
    return x


def _run_in_slices(job: Job, x: Array, threads: int) -> Array:
    looped = min(set(range(x.ndim)) - set(job.axes), key=x.shape.__getitem__)
    axes = tuple(axis - (axis > looped) for axis in job.axes)
    parts = [
        _run_part(job, job.operation, part, job.lengths, axes, threads)
        for part in np.moveaxis(x, looped, 0)
    ]
    return np.ascontiguousarray(np.stack(parts, looped))


def run(job: Job, x: Array, threads: int, overwrite_x: bool) -> Array:
    if job.native:
        return job.native.run(x, None, threads, overwrite_x)
    if not job.axes:
        return x  # in its own type, as SciPy does
    if x.size == 0:
        return np.zeros(job.out_shape, job.out_dtype)
    if len(job.axes) > _core.MAX_AXES:
        return _run_in_groups_of_axes(job, x, threads)
    return _run_in_slices(job, x, threads)


def check_destination(out: Array, shape: Shape, dtype: np.dtype[Any]) -> None:
    """As in NumPy, `out` may have another precision than the result."""
    check_out_shape(out.shape, shape)
    if out.dtype != dtype and not np.can_cast(dtype, out.dtype, "same_kind"):
        raise TypeError(f"out has type {out.dtype}, which cannot hold a result of {dtype}")
    if not out.flags.writeable:
        raise ValueError("out is read-only")


def run_into(job: Job, x: Array, out: Array, threads: int) -> None:
    """`out` may overlap `x` in any way."""
    check_destination(out, job.out_shape, job.out_dtype)
    if not job.native or job.native.run(x, out, threads, False) is None:
        np.copyto(out, run(job, x, threads, False))
