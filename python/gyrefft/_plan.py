"""A transform that is planned once and run many times."""

import functools
from typing import Any, Literal, TypeAlias, get_args

import numpy as np
from numpy.typing import DTypeLike

from ._host import Array
from ._inputs import Integers, read_array, read_integers, run
from ._job import FOURIER, Norm, Shape, job_along_axes, trigonometric
from ._workers import threads_for

Kind: TypeAlias = Literal[
    "fft", "ifft", "rfft", "irfft", "hfft", "ihfft", "dct", "idct", "dst", "idst"
]


class Plan:
    """A transform of arrays of one shape and type: `plan(x)` or `plan(x, out=y)`.

    `kind` names a function, such as "rfft". The other arguments are those of its `n` form, but with
    neither `axes` nor `s` only the last axis is transformed. With `measure`, planning times the
    best few candidates. Many threads may run one plan at once.
    """

    __module__ = "gyrefft"  # pickles hold this name

    def __init__(
        self,
        kind: Kind,
        shape: Integers,
        dtype: DTypeLike,
        *,
        s: Integers = None,
        axes: Integers = None,
        norm: Norm = None,
        type: int = 2,
        orthogonalize: bool | None = None,
        workers: int | None = None,
        measure: bool = False,
    ) -> None:
        options: dict[str, Any] = {}
        if kind in FOURIER:
            operation = FOURIER[kind]
            if type != 2 or orthogonalize is not None:
                raise TypeError(f"a plan of {kind!r} takes neither type nor orthogonalize")
        elif kind in ("dct", "idct", "dst", "idst"):
            family: Any = kind[-3:]
            operation = trigonometric(family, kind[0] == "i", type, norm, orthogonalize)
            options = {"type": operation.type, "orthogonalize": operation.orthogonal}
        else:
            raise ValueError(f"kind is {kind!r}, but must be one of {get_args(Kind)}")
        sizes = read_integers("shape", shape)
        if sizes is None or any(n < 0 for n in sizes):
            raise ValueError(f"shape is {shape!r}, but must be integers from 0 up")
        axes = read_integers("axes", -1 if axes is None and s is None else axes)
        job = job_along_axes(operation, np.dtype(dtype), sizes, read_integers("s", s), axes, norm)
        self._job = job.with_new_native()
        self._threads = threads_for(workers)
        if self._job.native:
            self._job.native.prepare(self._threads, measure)
        self._arguments = (kind, sizes, str(job.in_dtype))
        self._options = {"s": job.lengths, "axes": job.axes, "norm": job.norm, **options}
        self._options.update(workers=self._threads, measure=bool(measure))

    @property
    def input_shape(self) -> Shape:
        return self._job.in_shape

    @property
    def input_dtype(self) -> np.dtype[Any]:
        return self._job.in_dtype

    @property
    def output_shape(self) -> Shape:
        return self._job.out_shape

    @property
    def output_dtype(self) -> np.dtype[Any]:
        return self._job.out_dtype

    def __call__(self, x: Any, *, overwrite_x: bool = False, out: Any = None) -> Array:
        """`x` is converted to the plan's type if NumPy counts that as a safe cast."""
        job = self._job
        if type(x) is not np.ndarray:
            x = read_array(x)
        if x.shape != job.in_shape:
            raise ValueError(f"x has shape {x.shape}, but the plan is for {job.in_shape}")
        is_on_host = type(x) is np.ndarray
        if x.dtype != job.in_dtype and not (is_on_host and np.can_cast(x.dtype, job.in_dtype)):
            raise TypeError(f"x is {x.dtype}, but the plan is for {job.in_dtype}")
        if is_on_host and job.native:
            result: Array | None = job.native.run(x, out, self._threads, overwrite_x)
            if result is not None:
                return result
        elif is_on_host:
            x = x.astype(job.in_dtype, copy=False)
        return run(job, x, overwrite_x, self._threads, out)

    def describe(self) -> str:
        """The steps on the CPU for packed arrays, as text whose wording may change."""
        native = self._job.native
        return (native and native.describe()) or "planned at each call, through the cache\n"

    def __repr__(self) -> str:
        options = (f"{name}={value!r}" for name, value in self._options.items())
        return f"Plan({', '.join([*map(repr, self._arguments), *options])})"

    def __reduce__(self) -> tuple[Any, ...]:
        return functools.partial(Plan, **self._options), self._arguments
