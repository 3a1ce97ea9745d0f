"""What stages and jobs do with an array, whether it is on the host or on a GPU.

Those that every call uses test `type`, which is quicker than a failing `isinstance`.
"""

from typing import Any, TypeAlias, cast

import numpy as np

from . import _core, _cuda
from ._cuda_arrays import View
from ._host import Array
from ._job import Shape

AnyArray: TypeAlias = Array | View


def gpu_of(x: AnyArray) -> _cuda.Gpu | None:
    return _cuda.gpu_of(x) if type(x) is View else None


def refuse_on_gpu(x: AnyArray, option: str) -> Array:
    """For an option that takes NumPy's help."""
    if isinstance(x, View):
        raise ValueError(f"{option}, which is not supported on a GPU")
    return x


def on_host(x: AnyArray) -> Array:
    return _cuda.download(x) if type(x) is View else x


def empty(like: AnyArray, shape: Shape, dtype: np.dtype[Any]) -> AnyArray:
    return like.new_array(shape, dtype) if type(like) is View else np.empty(shape, dtype)


def zeros(like: AnyArray, shape: Shape, dtype: np.dtype[Any]) -> AnyArray:
    if not isinstance(like, View):
        return np.zeros(shape, dtype)
    zero = _cuda.upload(np.zeros((1,) * len(shape), dtype), like)
    return _cuda.copy(zero.broadcast_to(shape), dtype)


def copied(x: AnyArray, dtype: np.dtype[Any]) -> AnyArray:
    """In C order."""
    return _cuda.copy(x, dtype) if isinstance(x, View) else x.astype(dtype, order="C")


def converted(x: AnyArray, dtype: np.dtype[Any]) -> AnyArray:
    return x if x.dtype == dtype else copied(x, dtype)


def reshaped(x: AnyArray, shape: Shape) -> AnyArray:
    if x.shape == shape:
        return x
    if type(x) is not View:
        return x.reshape(shape)
    return x.reshaped(shape) or reshaped(_cuda.copy(x, x.dtype), shape)


def broadcast(x: AnyArray, shape: Shape) -> AnyArray:
    return x.broadcast_to(shape) if isinstance(x, View) else np.broadcast_to(x, shape)


def copy_into(out: Any, x: Any) -> None:
    """Both are on the host, or both on one GPU."""
    if type(x) is View:
        _cuda.copy_into(out, x)
    else:
        np.copyto(out, x)


def padded_with_zeros(x: AnyArray, length: int) -> AnyArray:
    """At the end of the last axis."""
    result = zeros(x, (*x.shape[:-1], length), x.dtype)
    copy_into(result[..., : x.shape[-1]], x)
    return result


def run_plan(
    plan: _core.JobPlan, x: Any, out: Any, in_factors: Any = None, out_factors: Any = None
) -> None:
    if type(x) is View:
        _cuda.run_plan(plan, x, out, in_factors, out_factors)
    else:
        plan.run(x, out, in_factors, out_factors)


def for_caller(result: AnyArray) -> Array:
    """Typed as what it is for input on the host."""
    return cast(Array, result.as_array()) if type(result) is View else result
