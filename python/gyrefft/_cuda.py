"""Runs transforms, jobs and copies on GPU arrays, where they lie."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

from . import _core
from ._cache import cached
from ._cuda_arrays import View
from ._cuda_driver import current_context, wrapped_stream
from ._host import Array
from ._job import Job, Shape, check_out_shape, make_job, needs_double
from ._records import (
    DEVICE_TO_HOST,
    HARTLEY,
    HOST_TO_DEVICE,
    KINDS,
    NO_FACTORS,
    STORAGES,
    Dim,
    Loop,
    Problem,
)

# A device, and the context that a plan for it is made in.
Gpu: TypeAlias = tuple[int, int | None]

_staged_plan = cached(_core.JobPlan.of_stages)


def gpu_of(x: View) -> Gpu:
    return x.device, current_context()


def _launch(start: Callable[[int], None], x: View, *others: View) -> None:
    """Waits before for the other streams of the arrays, and after unless they all follow one."""
    streams = {array.stream for array in (x, *others)}
    for stream in streams - {x.queue}:
        if stream:
            _core.synchronize(wrapped_stream(x.device, stream))
    wrapped = wrapped_stream(x.device, x.queue)
    start(wrapped)
    if wrapped and streams != {x.queue}:
        _core.synchronize(wrapped)


def _run_transform(native: _core.Transform, x: View, out: View) -> None:
    sides = x.address, x.strides, out.address, out.strides
    _launch(lambda stream: native.run_on_gpu(*sides, x.device, stream), x, out)


def run_plan(plan: _core.JobPlan, x: View, out: View, *factors: View | None) -> None:
    addresses = [array.address if array else 0 for array in (x, out, *factors)]
    _launch(lambda stream: plan.run_on_gpu(stream, *addresses), x, out, *filter(None, factors))


def check_precision(name: str, dtype: np.dtype[Any], other: np.dtype[Any]) -> None:
    """Gyre converts stored types, but not between single and double precision."""
    is_stored = dtype in STORAGES or other in STORAGES
    if not is_stored and needs_double(dtype) != needs_double(other):
        raise TypeError(f"{name} is {dtype}, but on a GPU it must have the precision of {other}")


def _converter(x: View, out: View, bias: float) -> _core.JobPlan:
    """The stages around transforms of length 1, which change nothing."""
    source, target = x.dtype.kind == "c", out.dtype.kind == "c"
    problem = Problem(
        kind=KINDS["c2c" if source else "r2c" if target else "dct"],
        is_double=needs_double(x.dtype if out.dtype in STORAGES else out.dtype),
        inverse=False,
        scaling=0,
        r2r_kind=0 if target else HARTLEY,
        orthogonal=False,
        in_storage=STORAGES.get(x.dtype, 0),
        in_bias=bias,
        output=0,
        band_count=0,
        band_weights=None,
        out_storage=STORAGES.get(out.dtype, 0),
        threads=1,
        measure=False,
    )
    loops = tuple(
        Loop(n, step // x.dtype.itemsize, out_step // out.dtype.itemsize, 0, 0, False)
        for n, step, out_step in zip(x.shape, x.strides, out.strides, strict=True)
        if n > 1
    )
    dims, factors = (Dim(1, 1, 1, 0, 0, 1, 0, 0, 1),), (NO_FACTORS, None)
    return _staged_plan(problem, dims, loops, factors, factors, gpu_of(x))


def copy_into(out: View, x: View, bias: float = 0) -> None:
    """Also from real to complex, from a stored type, and to float16."""
    check_precision("an array", x.dtype, out.dtype)
    if x.size == 0:
        return
    if bias or x.dtype in STORAGES or out.dtype in STORAGES:
        run_plan(_converter(x, out, bias), x, out)
    else:
        sides = (x.dtype.num, x.shape, out.dtype.num, x.shape)
        _run_transform(_core.Transform(*sides, (), (), False, 0, 0, False, False), x, out)


def copy(x: View, dtype: np.dtype[Any], bias: float = 0) -> View:
    result = x.new_array(x.shape, dtype)
    copy_into(result, x, bias)
    return result


def _transfer(kind: int, to: int, source: int, size: int, array: View) -> None:
    _core.copy(array.device, kind, to, source, size, wrapped_stream(array.device, array.queue))


def upload(values: Array, like: View) -> View:
    values = np.asarray(values, order="C")
    result = like.new_array(values.shape, values.dtype)
    if values.size:
        _transfer(HOST_TO_DEVICE, result.address, values.ctypes.data, values.nbytes, result)
    return result


def download(x: View) -> Array:
    if x.size == 0:
        return np.empty(x.shape, x.dtype)
    low, high = x.bounds()
    span = np.empty(high - low, np.uint8)
    _transfer(DEVICE_TO_HOST, span.ctypes.data, low, span.size, x)
    return np.ndarray(x.shape, x.dtype, span, x.address - low, x.strides)


def check_same_gpu(name: str, array: View, x: View) -> None:
    if array.device != x.device and x.size and array.size:
        raise ValueError(f"{name} is on GPU {array.device}, but x is on GPU {x.device}")


def check_destination(out: View, shape: Shape, dtype: np.dtype[Any]) -> None:
    check_out_shape(out.shape, shape)
    if out.dtype != dtype:
        raise TypeError(f"out is {out.dtype}, but on a GPU it must be {dtype}")
    if out.is_read_only:
        raise ValueError("out is read-only")
    out.check_layout("out", STORAGES)


def run(job: Job, x: View, out: View | None) -> Any:
    x.check_layout("x")
    if out:
        check_destination(out, job.out_shape, job.out_dtype)
        check_same_gpu("out", out, x)
    if 0 in job.out_shape:
        return (out or x.new_array(job.out_shape, job.out_dtype)).array
    if job.axes and not job.native:
        raise ValueError(
            f"on a GPU, x must have from 1 to {_core.MAX_DIMENSIONS} dimensions, none empty and at "
            f"most {_core.MAX_AXES} transformed, but has shape {x.shape} and axes {job.axes}"
        )
    if job.axes and x.dtype.kind == "f" and job.operation.family in ("c2c", "c2r"):
        x = copy(x, np.dtype(x.dtype.char.upper()))
        job = make_job(job.operation, x.dtype, x.shape, job.lengths, job.axes, job.norm)
    elif out and x.address != out.address and x.overlaps(out):
        x = copy(x, x.dtype)
    out = out or x.new_array(job.out_shape, job.out_dtype)
    if job.native:
        _run_transform(job.native, x, out)
    else:
        copy_into(out, x)
    return out.array
