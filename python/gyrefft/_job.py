"""Checks the arguments of a call, with SciPy's exceptions, and works out its result's form."""

from __future__ import annotations

import dataclasses
import functools
import math
import operator
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np

from . import _core

Shape: TypeAlias = tuple[int, ...]
Norm: TypeAlias = Literal["backward", "ortho", "forward"] | None


class Operation(NamedTuple):
    """What a function computes along each axis."""

    family: Literal["c2c", "r2c", "c2r", "dct", "dst"]
    inverse: bool
    type: int = 0
    orthogonal: bool = False

    @property
    def r2r_kind(self) -> int:
        return self.type + (4 if self.family == "dst" else 0)


FFT = Operation("c2c", False)
IFFT = Operation("c2c", True)
RFFT = Operation("r2c", False)
IRFFT = Operation("c2r", True)
HFFT = Operation("c2r", False)
IHFFT = Operation("r2c", True)
FOURIER = {"fft": FFT, "ifft": IFFT, "rfft": RFFT, "irfft": IRFFT, "hfft": HFFT, "ihfft": IHFFT}


@functools.lru_cache(typed=True)  # the shortcut knows an operation by its identity
def trigonometric(
    family: Literal["dct", "dst"], inverse: bool, type: int, norm: Norm, orthogonalize: bool | None
) -> Operation:
    type = operator.index(type)
    if not 1 <= type <= 4:
        raise ValueError(f"invalid {family.upper()} type {type}: it must be 1, 2, 3 or 4")
    orthogonal = norm == "ortho" if orthogonalize is None else bool(orthogonalize)
    return Operation(family, inverse, type, orthogonal)


_NATIVE_TYPES = tuple(map(np.dtype, "fdFD"))
# Values of gyre_scaling, forward and inverse.
_SCALINGS = {None: (0, 1), "backward": (0, 1), "ortho": (2, 2), "forward": (1, 0)}


@dataclasses.dataclass(frozen=True, slots=True)
class Job:
    """An operation on arrays of one shape and type."""

    operation: Operation
    norm: Norm
    axes: Shape
    lengths: Shape
    in_shape: Shape
    in_dtype: np.dtype[Any]
    out_shape: Shape
    out_dtype: np.dtype[Any]
    # None unless one call of Gyre does all of it.
    native: _core.Transform | None = dataclasses.field(default=None, compare=False)

    @property
    def mirrors(self) -> bool:
        """Whether it gives the whole spectrum of real input."""
        return self.operation.family == "c2c" and self.in_dtype.kind == "f"

    @property
    def scaling(self) -> int:
        return _SCALINGS[self.norm][self.operation.inverse]

    def with_new_native(self) -> Job:
        """A copy, with a Transform that nothing else uses."""
        fits = 0 < len(self.axes) <= _core.MAX_AXES and len(self.in_shape) <= _core.MAX_DIMENSIONS
        if not fits or 0 in self.in_shape:
            return self
        operation = self.operation
        native = _core.Transform(
            self.in_dtype.num,
            self.in_shape,
            self.out_dtype.num,
            self.out_shape,
            self.axes,
            self.lengths,
            operation.inverse,
            self.scaling,
            operation.r2r_kind,
            operation.orthogonal,
            self.mirrors,
        )
        return dataclasses.replace(self, native=native)


def packed_strides(shape: Shape) -> Shape:
    return tuple(math.prod(shape[axis + 1 :]) for axis in range(len(shape)))


def check_out_shape(shape: Shape, result_shape: Shape) -> None:
    if shape != result_shape:
        raise ValueError(f"out has shape {shape}, but the result has shape {result_shape}")


def is_long_double(dtype: np.dtype[Any]) -> bool:
    return dtype.char in "gG"


def refuse_long_double(name: str, dtype: np.dtype[Any]) -> None:
    if is_long_double(dtype):
        raise TypeError(
            f"gyrefft has no long double, so {name} cannot be {dtype}: "
            "convert it to double precision, or call SciPy"
        )


def needs_double(dtype: np.dtype[Any]) -> bool:
    return dtype.char not in "efF"


def native_type(is_double: bool, is_complex: bool) -> np.dtype[Any]:
    return _NATIVE_TYPES[2 * is_complex + is_double]


def _dtypes(operation: Operation, given: np.dtype[Any]) -> tuple[np.dtype[Any], np.dtype[Any]]:
    """The types that Gyre reads and writes."""
    refuse_long_double("x", given)
    real, pair = (native_type(needs_double(given), is_complex) for is_complex in (False, True))
    same = pair if given.kind == "c" else real
    if operation.family == "r2c" and given.kind == "c":
        raise TypeError("x must be a real sequence")
    if operation.family == "c2r":
        return pair, real
    return same, (same if operation.type else pair)


def _check_length(operation: Operation, n: int) -> None:
    if n < 1:
        raise ValueError(f"invalid number of data points ({n}) specified")
    if n > _core.MAX_LENGTH:
        raise ValueError(f"a length of {n} is past the limit of {_core.MAX_LENGTH}")
    if n == 1 and operation.family == "dct" and operation.type == 1:
        raise RuntimeError("a DCT of type 1 needs at least 2 data points, but the length is 1")


def distinct_axes(axes: Shape, rank: int) -> Shape:
    """The same axes, counted from 0."""
    if not all(-rank <= axis < rank for axis in axes):
        raise ValueError("axes exceeds dimensionality of input")
    axes = tuple(axis % rank for axis in axes)
    if len(set(axes)) < len(axes):
        raise ValueError("all axes must be unique")
    return axes


def check_axis(axis: int, rank: int) -> None:
    if not -rank <= axis < rank:
        raise IndexError(f"axis {axis} is out of range for an array of {rank} dimensions")


def make_job(
    operation: Operation,
    dtype: np.dtype[Any],
    shape: Shape,
    lengths: Shape,
    axes: Shape,
    norm: Norm,
) -> Job:
    """`axes` are distinct and in range."""
    in_dtype, out_dtype = _dtypes(operation, dtype)
    if norm not in _SCALINGS:
        raise ValueError(f'Invalid norm value {norm!r}, should be "backward", "ortho" or "forward"')
    if not axes and operation.family in ("r2c", "c2r"):
        raise ValueError("at least 1 axis must be transformed")
    out_shape = list(shape)
    for axis, n in zip(axes, lengths, strict=True):
        _check_length(operation, n)
        out_shape[axis] = n
    if operation.family == "r2c":
        out_shape[axes[-1]] = lengths[-1] // 2 + 1
    elif operation.family != "c2r":
        # The order is free, and the innermost axis is the best to halve for real input.
        axes = tuple(sorted(axes))
        lengths = tuple(out_shape[axis] for axis in axes)
    job = Job(
        operation,
        norm or "backward",
        axes,
        lengths,
        shape,
        in_dtype,
        tuple(out_shape),
        out_dtype if axes else in_dtype,
    )
    return job.with_new_native()


@functools.lru_cache(maxsize=1024)
def job_along_axis(
    operation: Operation, dtype: np.dtype[Any], shape: Shape, n: int | None, axis: int, norm: Norm
) -> Job:
    check_axis(axis, len(shape))
    if n is None:
        n = 2 * (shape[axis] - 1) if operation.family == "c2r" else shape[axis]
    return make_job(operation, dtype, shape, (n,), (axis % len(shape),), norm)


@functools.lru_cache(maxsize=1024)
def job_along_axes(
    operation: Operation,
    dtype: np.dtype[Any],
    shape: Shape,
    s: Shape | None,
    axes: Shape | None,
    norm: Norm,
) -> Job:
    rank = len(shape)
    if axes is None:
        if s is not None and len(s) > rank:
            raise ValueError("shape requires more axes than are present")
        axes = tuple(range(0 if s is None else rank - len(s), rank))
    axes = distinct_axes(axes, rank)
    if s is not None and len(s) != len(axes):
        raise ValueError("when given, axes and shape arguments have to be of the same length")
    lengths = [shape[axis] if s is None or s[i] == -1 else s[i] for i, axis in enumerate(axes)]
    if any(n < 1 for n in lengths):
        raise ValueError(f"invalid number of data points ({lengths}) specified")
    if s is None and axes and operation.family == "c2r":
        lengths[-1] = max(2 * (lengths[-1] - 1), 1)
    return make_job(operation, dtype, shape, tuple(lengths), axes, norm)
