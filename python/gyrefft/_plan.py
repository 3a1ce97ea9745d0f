"""A transform that is planned once and run many times."""

import functools
from typing import Any, Literal, TypeAlias, get_args

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from ._host import Array
from ._inputs import Integers, read_array, read_integers, run
from ._job import FOURIER, Norm, Shape, job_along_axes, trigonometric
from ._stages import Output, StagedJob, Stages, Starts
from ._workers import threads_for

Kind: TypeAlias = Literal[
    "fft", "ifft", "rfft", "irfft", "hfft", "ihfft", "dct", "idct", "dst", "idst"
]


class Plan:
    """A transform of arrays of one shape and type: `plan(x)` or `plan(x, out=y)`.

    `kind` names a function, such as "rfft". The other arguments are those of its `n` form, but with
    neither `axes` nor `s` only the last axis is transformed. With `measure`, planning times the
    best few candidates. Many threads may run one plan at once.

    The keywords from `in_storage` on are stages: work that the plan does in this order, while the
    data is in cache. Starts and lengths are one for each of `axes`, or one for them all.

    in_storage   the type in which `x` comes: int8, uint8, int16, int32 or float16. `dtype` is then
                 the type to compute in, and if that is complex, `x` ends in an axis of 2 parts.
    in_bias      added to every stored number
    in_factors   multiplies the input, against which it broadcasts; a call may bring others
    in_starts    input element j is number j + start of the transform, wrapping around; or
                 "fft_order" for a shorter spectrum, which is padded in its middle
    out_starts   output element j is number j + start, in the same way
    out_lengths  how many of them are kept
    out_factors  multiplies those
    output       "values", "power" or "magnitude"
    bands        a matrix: each row weighs and sums the real outputs along the last of `axes`
    summed_axes  axes that are not transformed, over which the outputs are summed
    hop          overlap-add: moves each term of one such sum this far along the last of `axes`
    out_storage  float16; a complex result then ends in an axis of 2 parts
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
        in_storage: DTypeLike | None = None,
        in_bias: float = 0,
        in_factors: ArrayLike | None = None,
        in_starts: Starts = None,
        out_starts: Starts = None,
        out_lengths: Integers = None,
        out_factors: ArrayLike | None = None,
        output: Output = "values",
        bands: ArrayLike | None = None,
        summed_axes: Integers = None,
        hop: int | None = None,
        out_storage: DTypeLike | None = None,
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
        self._threads = threads_for(workers)
        self._job = job
        self._arguments = (kind, sizes, str(job.in_dtype))
        self._options = {"s": job.lengths, "axes": job.axes, "norm": job.norm, **options}
        self._options.update(workers=self._threads, measure=bool(measure))
        stages = Stages(
            in_storage=in_storage,
            in_bias=in_bias,
            in_factors=in_factors,
            in_starts=in_starts,
            out_starts=out_starts,
            out_lengths=out_lengths,
            out_factors=out_factors,
            output=output,
            bands=bands,
            summed_axes=summed_axes,
            hop=hop,
            out_storage=out_storage,
        )
        self._stages: StagedJob | None = None
        self._for_factors: StagedJob | None = None
        if stages.given():
            self._stages = StagedJob(job, axes, stages, self._threads, bool(measure))
            self._options.update(self._stages.keywords)
        else:
            self._job = job.with_new_native()
            if self._job.native:
                self._job.native.prepare(self._threads, measure)

    @property
    def input_shape(self) -> Shape:
        return (self._stages or self._job).in_shape

    @property
    def input_dtype(self) -> np.dtype[Any]:
        return (self._stages or self._job).in_dtype

    @property
    def output_shape(self) -> Shape:
        return (self._stages or self._job).out_shape

    @property
    def output_dtype(self) -> np.dtype[Any]:
        return (self._stages or self._job).out_dtype

    def __call__(
        self,
        x: Any,
        *,
        overwrite_x: bool = False,
        out: Any = None,
        in_factors: ArrayLike | None = None,
        out_factors: ArrayLike | None = None,
    ) -> Array:
        """`x` is converted to the plan's type if NumPy counts that as a safe cast.

        Factors take the place of the plan's own, if it has any, for this call.
        """
        if self._stages or in_factors is not None or out_factors is not None:
            staged = self._stages or self._for_factors or self._with_room_for_factors()
            return staged.run(x, out, in_factors, out_factors)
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

    def _with_room_for_factors(self) -> StagedJob:
        """Not a cached_property, whose lock a fork could leave held."""
        measure = self._options["measure"]
        self._for_factors = StagedJob(self._job, None, Stages(), self._threads, measure)
        return self._for_factors

    def describe(self) -> str:
        """The steps on the CPU for packed arrays, as text whose wording may change."""
        native = (self._stages or self._job).native
        return (native and native.describe()) or "planned at each call, through the cache\n"

    def __repr__(self) -> str:
        options = (f"{name}={value!r}" for name, value in self._options.items())
        return f"Plan({', '.join([*map(repr, self._arguments), *options])})"

    def __reduce__(self) -> tuple[Any, ...]:
        return functools.partial(Plan, **self._options), self._arguments
