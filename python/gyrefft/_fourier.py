"""The Fourier transforms of `scipy.fft`, with NumPy's `out`."""

from typing import Any, SupportsIndex

from ._calls import along_axes, along_axis
from ._host import Array
from ._inputs import Integers
from ._job import FFT, HFFT, IFFT, IHFFT, IRFFT, RFFT, Norm
from ._plan import Plan

__all__ = [
    "fft",
    "fft2",
    "fftn",
    "hfft",
    "hfft2",
    "hfftn",
    "ifft",
    "ifft2",
    "ifftn",
    "ihfft",
    "ihfft2",
    "ihfftn",
    "irfft",
    "irfft2",
    "irfftn",
    "rfft",
    "rfft2",
    "rfftn",
]


def fft(
    x: Any,
    n: SupportsIndex | None = None,
    axis: SupportsIndex = -1,
    norm: Norm = None,
    overwrite_x: bool = False,
    workers: int | None = None,
    *,
    plan: Plan | None = None,
    out: Any = None,
) -> Array:
    """The discrete Fourier transform along one axis."""
    return along_axis(FFT, x, n, axis, norm, overwrite_x, workers, plan, out)


def fft2(
    x: Any,
    s: Integers = None,
    axes: Integers = (-2, -1),
    norm: Norm = None,
    overwrite_x: bool = False,
    workers: int | None = None,
    *,
    plan: Plan | None = None,
    out: Any = None,
) -> Array:
    """The discrete Fourier transform along two axes."""
    return along_axes(FFT, x, s, axes, norm, overwrite_x, workers, plan, out)


def fftn(
    x: Any,
    s: Integers = None,
    axes: Integers = None,
    norm: Norm = None,
    overwrite_x: bool = False,
    workers: int | None = None,
    *,
    plan: Plan | None = None,
    out: Any = None,
) -> Array:
    """The discrete Fourier transform along any axes, by default all."""
    return along_axes(FFT, x, s, axes, norm, overwrite_x, workers, plan, out)


def ifft(
    x: Any,
    n: SupportsIndex | None = None,
    axis: SupportsIndex = -1,
    norm: Norm = None,
    overwrite_x: bool = False,
    workers: int | None = None,
    *,
    plan: Plan | None = None,
    out: Any = None,
) -> Array:
    """The inverse of `fft` along one axis."""
    return along_axis(IFFT, x, n, axis, norm, overwrite_x, workers, plan, out)


def ifft2(
    x: Any,
    s: Integers = None,
    axes: Integers = (-2, -1),
    norm: Norm = None,
    overwrite_x: bool = False,
    workers: int | None = None,
    *,
    plan: Plan | None = None,
    out: Any = None,
) -> Array:
    """The inverse of `fft2` along two axes."""
    return along_axes(IFFT, x, s, axes, norm, overwrite_x, workers, plan, out)


def ifftn(
    x: Any,
    s: Integers = None,
    axes: Integers = None,
    norm: Norm = None,
    overwrite_x: bool = False,
    workers: int | None = None,
    *,
    plan: Plan | None = None,
    out: Any = None,
) -> Array:
    """The inverse of `fftn` along any axes, by default all."""
    return along_axes(IFFT, x, s, axes, norm, overwrite_x, workers, plan, out)


def rfft(
    x: Any,
    n: SupportsIndex | None = None,
    axis: SupportsIndex = -1,
    norm: Norm = None,
    overwrite_x: bool = False,
    workers: int | None = None,
    *,
    plan: Plan | None = None,
    out: Any = None,
) -> Array:
    """The transform of real input along one axis: n//2 + 1 bins."""
    return along_axis(RFFT, x, n, axis, norm, overwrite_x, workers, plan, out)


def rfft2(
    x: Any,
    s: Integers = None,
    axes: Integers = (-2, -1),
    norm: Norm = None,
    overwrite_x: bool = False,
    workers: int | None = None,
    *,
    plan: Plan | None = None,
    out: Any = None,
) -> Array:
    """The transform of real input along two axes: n//2 + 1 bins on the last."""
    return along_axes(RFFT, x, s, axes, norm, overwrite_x, workers, plan, out)


def rfftn(
    x: Any,
    s: Integers = None,
    axes: Integers = None,
    norm: Norm = None,
    overwrite_x: bool = False,
    workers: int | None = None,
    *,
    plan: Plan | None = None,
    out: Any = None,
) -> Array:
    """The transform of real input along any axes, by default all: n//2 + 1 bins on the last."""
    return along_axes(RFFT, x, s, axes, norm, overwrite_x, workers, plan, out)


def irfft(
    x: Any,
    n: SupportsIndex | None = None,
    axis: SupportsIndex = -1,
    norm: Norm = None,
    overwrite_x: bool = False,
    workers: int | None = None,
    *,
    plan: Plan | None = None,
    out: Any = None,
) -> Array:
    """The inverse of `rfft` along one axis."""
    return along_axis(IRFFT, x, n, axis, norm, overwrite_x, workers, plan, out)


def irfft2(
    x: Any,
    s: Integers = None,
    axes: Integers = (-2, -1),
    norm: Norm = None,
    overwrite_x: bool = False,
    workers: int | None = None,
    *,
    plan: Plan | None = None,
    out: Any = None,
) -> Array:
    """The inverse of `rfft2` along two axes."""
    return along_axes(IRFFT, x, s, axes, norm, overwrite_x, workers, plan, out)


def irfftn(
    x: Any,
    s: Integers = None,
    axes: Integers = None,
    norm: Norm = None,
    overwrite_x: bool = False,
    workers: int | None = None,
    *,
    plan: Plan | None = None,
    out: Any = None,
) -> Array:
    """The inverse of `rfftn` along any axes, by default all."""
    return along_axes(IRFFT, x, s, axes, norm, overwrite_x, workers, plan, out)


def hfft(
    x: Any,
    n: SupportsIndex | None = None,
    axis: SupportsIndex = -1,
    norm: Norm = None,
    overwrite_x: bool = False,
    workers: int | None = None,
    *,
    plan: Plan | None = None,
    out: Any = None,
) -> Array:
    """The real transform of a Hermitian signal along one axis."""
    return along_axis(HFFT, x, n, axis, norm, overwrite_x, workers, plan, out)


def hfft2(
    x: Any,
    s: Integers = None,
    axes: Integers = (-2, -1),
    norm: Norm = None,
    overwrite_x: bool = False,
    workers: int | None = None,
    *,
    plan: Plan | None = None,
    out: Any = None,
) -> Array:
    """The real transform of a Hermitian signal along two axes."""
    return along_axes(HFFT, x, s, axes, norm, overwrite_x, workers, plan, out)


def hfftn(
    x: Any,
    s: Integers = None,
    axes: Integers = None,
    norm: Norm = None,
    overwrite_x: bool = False,
    workers: int | None = None,
    *,
    plan: Plan | None = None,
    out: Any = None,
) -> Array:
    """The real transform of a Hermitian signal along any axes, by default all."""
    return along_axes(HFFT, x, s, axes, norm, overwrite_x, workers, plan, out)


def ihfft(
    x: Any,
    n: SupportsIndex | None = None,
    axis: SupportsIndex = -1,
    norm: Norm = None,
    overwrite_x: bool = False,
    workers: int | None = None,
    *,
    plan: Plan | None = None,
    out: Any = None,
) -> Array:
    """The inverse of `hfft` along one axis."""
    return along_axis(IHFFT, x, n, axis, norm, overwrite_x, workers, plan, out)


def ihfft2(
    x: Any,
    s: Integers = None,
    axes: Integers = (-2, -1),
    norm: Norm = None,
    overwrite_x: bool = False,
    workers: int | None = None,
    *,
    plan: Plan | None = None,
    out: Any = None,
) -> Array:
    """The inverse of `hfft2` along two axes."""
    return along_axes(IHFFT, x, s, axes, norm, overwrite_x, workers, plan, out)


def ihfftn(
    x: Any,
    s: Integers = None,
    axes: Integers = None,
    norm: Norm = None,
    overwrite_x: bool = False,
    workers: int | None = None,
    *,
    plan: Plan | None = None,
    out: Any = None,
) -> Array:
    """The inverse of `hfftn` along any axes, by default all."""
    return along_axes(IHFFT, x, s, axes, norm, overwrite_x, workers, plan, out)
