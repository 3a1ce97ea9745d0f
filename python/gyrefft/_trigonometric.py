"""The cosine and sine transforms of `scipy.fft`, with NumPy's `out`."""

from typing import Any, SupportsIndex

from ._calls import along_axes, along_axis
from ._host import Array
from ._inputs import Integers
from ._job import Norm, trigonometric

__all__ = ["dct", "dctn", "dst", "dstn", "idct", "idctn", "idst", "idstn"]


def dct(
    x: Any,
    type: int = 2,
    n: SupportsIndex | None = None,
    axis: SupportsIndex = -1,
    norm: Norm = None,
    overwrite_x: bool = False,
    workers: int | None = None,
    orthogonalize: bool | None = None,
    *,
    out: Any = None,
) -> Array:
    """The discrete cosine transform along one axis."""
    operation = trigonometric("dct", False, type, norm, orthogonalize)
    return along_axis(operation, x, n, axis, norm, overwrite_x, workers, None, out)


def dctn(
    x: Any,
    type: int = 2,
    s: Integers = None,
    axes: Integers = None,
    norm: Norm = None,
    overwrite_x: bool = False,
    workers: int | None = None,
    *,
    orthogonalize: bool | None = None,
    out: Any = None,
) -> Array:
    """The discrete cosine transform along any axes, by default all."""
    operation = trigonometric("dct", False, type, norm, orthogonalize)
    return along_axes(operation, x, s, axes, norm, overwrite_x, workers, None, out)


def idct(
    x: Any,
    type: int = 2,
    n: SupportsIndex | None = None,
    axis: SupportsIndex = -1,
    norm: Norm = None,
    overwrite_x: bool = False,
    workers: int | None = None,
    orthogonalize: bool | None = None,
    *,
    out: Any = None,
) -> Array:
    """The inverse of `dct` along one axis."""
    operation = trigonometric("dct", True, type, norm, orthogonalize)
    return along_axis(operation, x, n, axis, norm, overwrite_x, workers, None, out)


def idctn(
    x: Any,
    type: int = 2,
    s: Integers = None,
    axes: Integers = None,
    norm: Norm = None,
    overwrite_x: bool = False,
    workers: int | None = None,
    orthogonalize: bool | None = None,
    *,
    out: Any = None,
) -> Array:
    """The inverse of `dctn` along any axes, by default all."""
    operation = trigonometric("dct", True, type, norm, orthogonalize)
    return along_axes(operation, x, s, axes, norm, overwrite_x, workers, None, out)


def dst(
    x: Any,
    type: int = 2,
    n: SupportsIndex | None = None,
    axis: SupportsIndex = -1,
    norm: Norm = None,
    overwrite_x: bool = False,
    workers: int | None = None,
    orthogonalize: bool | None = None,
    *,
    out: Any = None,
) -> Array:
    """The discrete sine transform along one axis."""
    operation = trigonometric("dst", False, type, norm, orthogonalize)
    return along_axis(operation, x, n, axis, norm, overwrite_x, workers, None, out)


def dstn(
    x: Any,
    type: int = 2,
    s: Integers = None,
    axes: Integers = None,
    norm: Norm = None,
    overwrite_x: bool = False,
    workers: int | None = None,
    orthogonalize: bool | None = None,
    *,
    out: Any = None,
) -> Array:
    """The discrete sine transform along any axes, by default all."""
    operation = trigonometric("dst", False, type, norm, orthogonalize)
    return along_axes(operation, x, s, axes, norm, overwrite_x, workers, None, out)


def idst(
    x: Any,
    type: int = 2,
    n: SupportsIndex | None = None,
    axis: SupportsIndex = -1,
    norm: Norm = None,
    overwrite_x: bool = False,
    workers: int | None = None,
    orthogonalize: bool | None = None,
    *,
    out: Any = None,
) -> Array:
    """The inverse of `dst` along one axis."""
    operation = trigonometric("dst", True, type, norm, orthogonalize)
    return along_axis(operation, x, n, axis, norm, overwrite_x, workers, None, out)


def idstn(
    x: Any,
    type: int = 2,
    s: Integers = None,
    axes: Integers = None,
    norm: Norm = None,
    overwrite_x: bool = False,
    workers: int | None = None,
    orthogonalize: bool | None = None,
    *,
    out: Any = None,
) -> Array:
    """The inverse of `dstn` along any axes, by default all."""
    operation = trigonometric("dst", True, type, norm, orthogonalize)
    return along_axes(operation, x, s, axes, norm, overwrite_x, workers, None, out)
