"""Reads arrays and axes as callers give them, and hands a job to the device that has its input."""

import numbers
import operator
from collections.abc import Iterable
from typing import Any, SupportsIndex, TypeAlias, cast

import numpy as np

from . import _cuda, _host
from ._arrays import AnyArray, on_host
from ._cuda_arrays import View
from ._host import Array
from ._job import Job, Shape, refuse_long_double
from ._records import STORAGES

Integers: TypeAlias = SupportsIndex | Iterable[SupportsIndex] | None


def is_on_gpu(x: object) -> bool:
    return hasattr(x, "__cuda_array_interface__")


def _is_lazy(x: Any) -> bool:
    """PyTorch may leave a conjugation or negation undone, which neither protocol can express."""
    return hasattr(x, "resolve_conj") and (x.is_conj() or x.is_neg())


def read_array(x: Any) -> AnyArray:
    if type(x) is View:  # from another function of the package
        return x
    if _is_lazy(x):
        x = x.resolve_conj().resolve_neg()
    if is_on_gpu(x):
        return View(x)
    try:
        return _host.as_numpy(x)
    except (BufferError, RuntimeError, TypeError):
        # DLPack cannot express every array, such as one with a bit for each boolean.
        if not hasattr(x, "__array__"):
            raise
        return np.asarray(x)


def read_job_input(name: str, x: Any) -> AnyArray:
    """For stages and jobs, which run where it lies."""
    array = x if type(x) is np.ndarray else read_array(x)
    if type(array) is View:
        array.check_layout(name, STORAGES)
    refuse_long_double(name, array.dtype)
    return array


def read_host_array(name: str, x: Any) -> Array:
    """For what a plan keeps, such as a window. A GPU array is copied to the host."""
    array = x if type(x) is np.ndarray else on_host(read_array(x))
    refuse_long_double(name, array.dtype)
    return array


def read_integers(name: str, values: Any) -> Shape | None:
    if values is None:
        return None
    if type(values) is not tuple and isinstance(values, numbers.Number):
        values = (values,)
    try:
        return tuple(map(operator.index, values))
    except TypeError as error:
        raise ValueError(f"{name} must be a scalar or iterable of integers") from error


def _check_out(x: AnyArray, out: Any) -> None:
    if _is_lazy(out):
        raise ValueError("out is a conjugated or negated view, which cannot be written")
    if isinstance(x, View) != is_on_gpu(out):
        raise TypeError("x and out must both be on a GPU, or neither")
    if not (is_on_gpu(out) or hasattr(out, "__dlpack__")):
        raise TypeError(f"out must be an array, not {type(out).__name__}")


def read_destination(x: AnyArray, out: Any) -> AnyArray:
    """The `out` of stages and jobs."""
    if type(out) is type(x) is np.ndarray:
        return out
    _check_out(x, out)
    if not isinstance(x, View):
        return _host.as_destination(out)
    view = View(out)
    _cuda.check_same_gpu("out", view, x)
    return view


def run(job: Job, x: AnyArray, overwrite_x: bool, threads: int, out: Any) -> Array:
    """The result is typed as what it is for input on the host and no `out` of another library."""
    if out is not None and not (type(out) is type(x) is np.ndarray):
        _check_out(x, out)
    if isinstance(x, View):
        return cast(Array, _cuda.run(job, x, None if out is None else View(out)))
    if out is None:
        return _host.run(job, x, threads, overwrite_x)
    _host.run_into(job, x, _host.as_destination(out), threads)
    return cast(Array, out)
