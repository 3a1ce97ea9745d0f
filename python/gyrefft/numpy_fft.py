"""The functions of `numpy.fft`, computed by Gyre.

Arguments, result types and exceptions are those of the installed NumPy, which also computes what
Gyre cannot, such as long double. `gyrefft.patch_numpy` puts these behind `numpy.fft` itself.
"""

from collections.abc import Sequence
from typing import Any, SupportsIndex

from numpy.fft import fftfreq, fftshift, ifftshift, rfftfreq

from . import _numpy_calls
from ._host import Array
from ._job import Norm

__all__ = [
    "fft",
    "fft2",
    "fftfreq",
    "fftn",
    "fftshift",
    "hfft",
    "ifft",
    "ifft2",
    "ifftn",
    "ifftshift",
    "ihfft",
    "irfft",
    "irfft2",
    "irfftn",
    "rfft",
    "rfft2",
    "rfftfreq",
    "rfftn",
]


def fft(
    a: Any,
    n: SupportsIndex | None = None,
    axis: SupportsIndex = -1,
    norm: Norm = None,
    out: Array | None = None,
) -> Array:
    """The discrete Fourier transform along one axis."""
    return _numpy_calls.along_axis("fft", a, n, axis, norm, out, dispatches=True)


def fft2(
    a: Any,
    s: Sequence[SupportsIndex] | None = None,
    axes: Sequence[SupportsIndex] | None = (-2, -1),
    norm: Norm = None,
    out: Array | None = None,
) -> Array:
    """The discrete Fourier transform along two axes."""
    return _numpy_calls.along_axes("fft2", a, s, axes, norm, out, dispatches=True)


def fftn(
    a: Any,
    s: Sequence[SupportsIndex] | None = None,
    axes: Sequence[SupportsIndex] | None = None,
    norm: Norm = None,
    out: Array | None = None,
) -> Array:
    """The discrete Fourier transform along any axes, by default all."""
    return _numpy_calls.along_axes("fftn", a, s, axes, norm, out, dispatches=True)


def hfft(
    a: Any,
    n: SupportsIndex | None = None,
    axis: SupportsIndex = -1,
    norm: Norm = None,
    out: Array | None = None,
) -> Array:
    """The real transform of a Hermitian signal along one axis."""
    return _numpy_calls.along_axis("hfft", a, n, axis, norm, out, dispatches=True)


def ifft(
    a: Any,
    n: SupportsIndex | None = None,
    axis: SupportsIndex = -1,
    norm: Norm = None,
    out: Array | None = None,
) -> Array:
    """The inverse of `fft`."""
    return _numpy_calls.along_axis("ifft", a, n, axis, norm, out, dispatches=True)


def ifft2(
    a: Any,
    s: Sequence[SupportsIndex] | None = None,
    axes: Sequence[SupportsIndex] | None = (-2, -1),
    norm: Norm = None,
    out: Array | None = None,
) -> Array:
    """The inverse of `fft2`."""
    return _numpy_calls.along_axes("ifft2", a, s, axes, norm, out, dispatches=True)


def ifftn(
    a: Any,
    s: Sequence[SupportsIndex] | None = None,
    axes: Sequence[SupportsIndex] | None = None,
    norm: Norm = None,
    out: Array | None = None,
) -> Array:
    """The inverse of `fftn`."""
    return _numpy_calls.along_axes("ifftn", a, s, axes, norm, out, dispatches=True)


def ihfft(
    a: Any,
    n: SupportsIndex | None = None,
    axis: SupportsIndex = -1,
    norm: Norm = None,
    out: Array | None = None,
) -> Array:
    """The inverse of `hfft`."""
    return _numpy_calls.along_axis("ihfft", a, n, axis, norm, out, dispatches=True)


def irfft(
    a: Any,
    n: SupportsIndex | None = None,
    axis: SupportsIndex = -1,
    norm: Norm = None,
    out: Array | None = None,
) -> Array:
    """The inverse of `rfft`."""
    return _numpy_calls.along_axis("irfft", a, n, axis, norm, out, dispatches=True)


def irfft2(
    a: Any,
    s: Sequence[SupportsIndex] | None = None,
    axes: Sequence[SupportsIndex] | None = (-2, -1),
    norm: Norm = None,
    out: Array | None = None,
) -> Array:
    """The inverse of `rfft2`."""
    return _numpy_calls.along_axes("irfft2", a, s, axes, norm, out, dispatches=True)


def irfftn(
    a: Any,
    s: Sequence[SupportsIndex] | None = None,
    axes: Sequence[SupportsIndex] | None = None,
    norm: Norm = None,
    out: Array | None = None,
) -> Array:
    """The inverse of `rfftn`."""
    return _numpy_calls.along_axes("irfftn", a, s, axes, norm, out, dispatches=True)


def rfft(
    a: Any,
    n: SupportsIndex | None = None,
    axis: SupportsIndex = -1,
    norm: Norm = None,
    out: Array | None = None,
) -> Array:
    """The transform of real input along one axis."""
    return _numpy_calls.along_axis("rfft", a, n, axis, norm, out, dispatches=True)


def rfft2(
    a: Any,
    s: Sequence[SupportsIndex] | None = None,
    axes: Sequence[SupportsIndex] | None = (-2, -1),
    norm: Norm = None,
    out: Array | None = None,
) -> Array:
    """The transform of real input along two axes."""
    return _numpy_calls.along_axes("rfft2", a, s, axes, norm, out, dispatches=True)


def rfftn(
    a: Any,
    s: Sequence[SupportsIndex] | None = None,
    axes: Sequence[SupportsIndex] | None = None,
    norm: Norm = None,
    out: Array | None = None,
) -> Array:
    """The transform of real input along any axes, by default all."""
    return _numpy_calls.along_axes("rfftn", a, s, axes, norm, out, dispatches=True)
