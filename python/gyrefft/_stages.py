"""Checks the stages of a Plan, and runs it with them."""

import math
import operator
from collections.abc import Callable, Iterable
from typing import Any, Literal, NamedTuple, SupportsIndex, TypeAlias, cast

import numpy as np

from . import _core, _cuda
from ._arrays import (
    AnyArray,
    copied,
    copy_into,
    empty,
    for_caller,
    on_host,
    refuse_on_gpu,
    reshaped,
    run_plan,
    zeros,
)
from ._cache import cached
from ._cuda_arrays import View
from ._host import Array, check_destination
from ._inputs import (
    is_on_gpu,
    read_array,
    read_destination,
    read_host_array,
    read_integers,
    read_job_input,
)
from ._job import Job, Shape, native_type, needs_double, packed_strides
from ._records import (
    COMPLEX_FACTORS,
    FFT_ORDER,
    KINDS,
    NO_FACTORS,
    OUTPUTS,
    REAL_FACTORS,
    STORAGES,
    Dim,
    Loop,
    Problem,
)
from ._strides import PACKED, readable, strides_of, writable_strides

_Start: TypeAlias = SupportsIndex | Literal["fft_order"]
Starts: TypeAlias = _Start | Iterable[_Start] | None
Output: TypeAlias = Literal["values", "power", "magnitude"]

_cached_plan = cached(_core.JobPlan.of_stages)


class Stages(NamedTuple):
    """The keywords of Plan, as its caller gives them."""

    in_storage: Any = None
    in_bias: Any = 0
    in_factors: Any = None
    in_starts: Any = None
    out_starts: Any = None
    out_lengths: Any = None
    out_factors: Any = None
    output: Any = "values"
    bands: Any = None
    summed_axes: Any = None
    hop: Any = None
    out_storage: Any = None

    def given(self) -> dict[str, Any]:
        defaults = self._field_defaults
        return {
            name: value
            for name, value in self._asdict().items()
            if (value is not None if defaults[name] is None else value != defaults[name])
        }


class _Factors(NamedTuple):
    """What a plan must know of a side's factors. There is no table if each call brings them."""

    strides: Shape
    type: int = NO_FACTORS
    table: bytes | None = None


def _for_each_axis(name: str, given: Any, count: int) -> tuple[Any, ...] | None:
    if given is None:
        return None
    is_one = isinstance(given, str) or not np.iterable(given)
    values = (given,) * count if is_one else tuple(given)
    if len(values) != count:
        raise ValueError(f"{name} has {len(values)} values, but {count} axes are transformed")
    words = ["fft_order"] if name.endswith("starts") else []
    if not all(value in words or hasattr(value, "__index__") for value in values):
        raise ValueError(f"{name} is {given!r}, but takes {' or '.join(['integers', *words])}")
    return tuple(value if value in words else operator.index(value) for value in values)


def _starts(given: tuple[Any, ...] | None, count: int) -> Shape:
    return tuple(FFT_ORDER if start == "fft_order" else start for start in given or (0,) * count)


def _read_storage(name: str, given: Any, allowed: Iterable[np.dtype[Any]]) -> str | None:
    if given is not None and np.dtype(given) not in allowed:
        names = ", ".join(map(str, allowed))
        raise TypeError(f"{name} is {np.dtype(given)}, but must be None or one of: {names}")
    return None if given is None else str(np.dtype(given))


def _pairs_as_elements(strides: Shape | None) -> Shape | None:
    """From strides whose last axis is that of the parts."""
    if not strides:
        return strides
    are_pairs = strides[-1] == 1 and not any(step % 2 for step in strides[:-1])
    return tuple(step // 2 for step in strides[:-1]) if are_pairs else None


def _beside(name: str, factors: AnyArray, dtype: np.dtype[Any], x: View) -> View:
    if not isinstance(factors, View):
        return _cuda.upload(factors.astype(dtype, copy=False), x)
    factors.check_layout(name, STORAGES)
    _cuda.check_same_gpu(name, factors, x)
    _cuda.check_precision(name, factors.dtype, dtype)
    return factors


class StagedJob:
    """A Job with stages. Its own plan is for packed arrays; others come from the cache."""

    def __init__(
        self, job: Job, axes: Shape | None, stages: Stages, threads: int, measure: bool
    ) -> None:
        """`axes` are in the caller's order, which a Job does not keep; None if that is the same."""
        self._job = job
        self._axes = job.axes if axes is None else tuple(axis % len(job.in_shape) for axis in axes)
        self._lengths = tuple(job.lengths[job.axes.index(axis)] for axis in self._axes)
        self._looped = [a for a, n in enumerate(job.in_shape) if n != 1 and a not in job.axes]
        if not 0 < len(job.axes) <= _core.MAX_AXES or len(self._looped) > _core.MAX_AXES:
            raise ValueError(
                f"stages take 1 to {_core.MAX_AXES} transformed axes and at most as many others, "
                f"but the shape is {job.in_shape} and the axes are {job.axes}"
            )
        if job.operation.type and job.in_dtype.kind == "c":
            raise TypeError(f"dtype is {job.in_dtype}, but a DCT or DST with stages must be real")
        self._is_double = needs_double(job.in_dtype)
        self._stages = stages = self._read_reduction(self._read_ends(stages))
        self._in_factors, in_factors = self._fix("in_factors", stages.in_factors)
        self._out_factors, out_factors = self._fix("out_factors", stages.out_factors)
        self.keywords = {"s": self._lengths, "axes": self._axes}
        self.keywords |= stages._replace(in_factors=in_factors, out_factors=out_factors).given()
        # For a transform of real input to both sides, NumPy loads the input as complex numbers.
        is_loaded = job.mirrors
        self._problem = Problem(
            KINDS[job.operation.family],
            self._is_double,
            job.operation.inverse,
            job.scaling,
            job.operation.r2r_kind,
            job.operation.orthogonal,
            0 if is_loaded else STORAGES.get(self.in_dtype, 0),
            0 if is_loaded else stages.in_bias,
            OUTPUTS[stages.output],
            0 if stages.bands is None else len(stages.bands),
            None if stages.bands is None else stages.bands.tobytes(),
            STORAGES.get(self.out_dtype, 0),
            threads,
            measure,
        )
        self.native = None
        if 0 not in job.in_shape:
            own = self._in_factors, self._out_factors
            self.native = self._plan(_core.JobPlan.of_stages, PACKED, PACKED, *own, None)

    def _read_ends(self, stages: Stages) -> Stages:
        """The stages up to the selection, and the output's storage."""
        job, count = self._job, len(self._axes)
        stages = stages._replace(
            in_storage=_read_storage("in_storage", stages.in_storage, STORAGES),
            in_bias=float(stages.in_bias),
            in_starts=_for_each_axis("in_starts", stages.in_starts, count),
            out_starts=_for_each_axis("out_starts", stages.out_starts, count),
            out_lengths=_for_each_axis("out_lengths", stages.out_lengths, count),
            out_storage=_read_storage("out_storage", stages.out_storage, [np.dtype("float16")]),
        )
        if not math.isfinite(stages.in_bias):
            raise ValueError(f"in_bias is {stages.in_bias}, but must be finite")
        self._reads_pairs = bool(stages.in_storage) and job.in_dtype.kind == "c"
        self.in_shape: Shape = job.in_shape + (2,) * self._reads_pairs
        self.in_dtype: np.dtype[Any] = np.dtype(stages.in_storage or job.in_dtype)
        selected = list(job.out_shape)
        for axis, length in zip(self._axes, stages.out_lengths or (), strict=False):
            if not 0 < length <= selected[axis]:
                raise ValueError(
                    f"out_lengths has {length}, but axis {axis} has {selected[axis]} outputs"
                )
            selected[axis] = length
        self._selected = tuple(selected)
        return stages

    def _read_reduction(self, stages: Stages) -> Stages:
        """The stages from `output` to `hop`, which give the result its form."""
        if stages.output not in list(OUTPUTS):
            raise ValueError(f"output is {stages.output!r}, but must be one of {list(OUTPUTS)}")
        is_complex = self._job.out_dtype.kind == "c" and stages.output == "values"
        shape, last, rank = list(self._selected), self._axes[-1], len(self._selected)
        if stages.bands is not None:
            bands = read_host_array("bands", stages.bands)
            if is_complex or bands.dtype.kind == "c":
                raise TypeError("bands and what they sum must be real: set output to 'power'")
            if bands.shape[1:] != (shape[last],) or len(bands) == 0:
                raise ValueError(f"bands has shape {bands.shape}, but needs rows of {shape[last]}")
            stages = stages._replace(bands=bands.astype(native_type(self._is_double, False)))
            shape[last] = len(bands)
        named = read_integers("summed_axes", stages.summed_axes) or ()
        self._summed = tuple({a % rank for a in named if -rank <= a < rank} - set(self._axes))
        if len(self._summed) < len(named):
            raise ValueError(f"summed_axes is {named}, but must be distinct untransformed axes")
        hop = None if stages.hop is None else operator.index(stages.hop)
        if hop is not None:
            if len(self._summed) != 1 or not 0 < hop <= shape[last]:
                raise ValueError(
                    f"hop is {hop} and summed_axes is {named}, but overlap-add takes a hop from 1 "
                    f"to {shape[last]} and one summed axis"
                )
            shape[last] += (shape[self._summed[0]] - 1) * hop
        self._writes_pairs = bool(stages.out_storage) and is_complex
        self._elements = tuple(n for axis, n in enumerate(shape) if axis not in self._summed)
        self.out_shape: Shape = self._elements + (2,) * self._writes_pairs
        self.out_dtype: np.dtype[Any] = np.dtype(
            stages.out_storage or native_type(self._is_double, is_complex)
        )
        return stages._replace(summed_axes=self._summed or None, hop=hop)

    def _read_factors(self, name: str, given: Any, x: AnyArray) -> tuple[_Factors, AnyArray]:
        """They come back where `x` is."""
        job = self._job
        values = (
            read_array(given)
            if type(x) is View and is_on_gpu(given)
            else read_host_array(name, given)
        )
        if name == "in_factors":
            shape, takes_complex = job.in_shape, job.operation.family in ("c2c", "c2r")
        else:
            shape, takes_complex = self._selected, job.out_dtype.kind == "c"
        is_complex = values.dtype.kind == "c"
        if is_complex and not takes_complex:
            raise TypeError(f"{name} is complex, but that side of the transform is real")
        sizes = (1,) * (len(shape) - values.ndim) + values.shape
        if len(sizes) > len(shape) or any(
            m not in (1, n) for m, n in zip(sizes, shape, strict=True)
        ):
            raise ValueError(
                f"{name} has shape {values.shape}, which does not broadcast to {shape}"
            )
        dtype = native_type(self._is_double, is_complex)
        if isinstance(x, View):
            values = _beside(name, values, dtype, x)
        values, strides = readable(reshaped(values, sizes), dtype)
        steps = zip(sizes, strides or packed_strides(sizes), strict=True)
        strides = tuple(step if n > 1 else 0 for n, step in steps)
        return _Factors(strides, COMPLEX_FACTORS if is_complex else REAL_FACTORS), values

    def _fix(self, name: str, given: Any) -> tuple[_Factors, Array | None]:
        """The plan's own factors, and an array on their table."""
        if given is None:
            return _Factors((0,) * len(self._selected)), None
        array = np.asarray(read_host_array(name, given), order="C")
        factors, values = self._read_factors(name, array, array)
        table = on_host(values).tobytes()
        return factors._replace(table=table), np.ndarray(array.shape, values.dtype, table)

    def _plan(
        self,
        make: Callable[..., _core.JobPlan],
        in_strides: Shape,
        out_strides: Shape,
        in_factors: _Factors,
        out_factors: _Factors,
        gpu: _cuda.Gpu | None,
    ) -> _core.JobPlan:
        shape, stages = self._job.in_shape, self._stages
        steps = list(out_strides or packed_strides(self._elements))
        for axis in sorted(self._summed):
            steps.insert(axis, 0)
        if stages.hop:
            steps[self._summed[0]] = stages.hop * steps[self._axes[-1]]
        sides = in_strides or packed_strides(shape), steps, in_factors.strides, out_factors.strides
        strides = list(zip(*sides, strict=True))
        starts = (
            _starts(given, len(self._axes)) for given in (stages.in_starts, stages.out_starts)
        )
        dims = tuple(
            Dim._make((n, *strides[axis], shape[axis], in_start, out_start, self._selected[axis]))
            for axis, n, in_start, out_start in zip(self._axes, self._lengths, *starts, strict=True)
        )
        loops = tuple(Loop._make((shape[a], *strides[a], a in self._summed)) for a in self._looped)
        return make(self._problem, dims, loops, in_factors[1:], out_factors[1:], gpu)

    def _load(self, x: AnyArray) -> tuple[AnyArray, Shape]:
        if self._job.mirrors:
            pair = native_type(self._is_double, True)
            if isinstance(x, View):
                return _cuda.copy(x, pair, self._stages.in_bias), PACKED
            return np.add(x, self._stages.in_bias, dtype=pair, order="C"), PACKED
        strides = strides_of(x, self.in_dtype)
        elements = _pairs_as_elements(strides) if self._reads_pairs else strides
        if elements is not None:
            return x, elements
        if self.in_dtype.kind in "iu":  # which a copy on a GPU cannot hold
            refuse_on_gpu(x, f"x holds integers with the strides {x.strides}")
        return copied(x, self.in_dtype), PACKED

    def run(self, x: Any, out: Any, in_factors: Any, out_factors: Any) -> Array:
        x = read_job_input("x", x)
        gpu = _cuda.gpu_of(x) if type(x) is View else None
        if x.shape != self.in_shape:
            raise ValueError(f"x has shape {x.shape}, but the plan is for {self.in_shape}")
        if x.dtype != self.in_dtype and (gpu or not np.can_cast(x.dtype, self.in_dtype)):
            raise TypeError(f"x is {x.dtype}, but the plan is for {self.in_dtype}")
        factors = [self._in_factors, self._out_factors]
        if in_factors is not None:
            factors[0], in_factors = self._read_factors("in_factors", in_factors, x)
        if out_factors is not None:
            factors[1], out_factors = self._read_factors("out_factors", out_factors, x)
        x, in_strides = self._load(x)
        target = out_strides = None
        if out is not None:
            target = read_destination(x, out)
            if isinstance(target, View):
                _cuda.check_destination(target, self.out_shape, self.out_dtype)
            else:
                check_destination(target, self.out_shape, self.out_dtype)
            out_strides = writable_strides(target, self.out_dtype, x, in_factors, out_factors)
            if out_strides and (self._writes_pairs or self._stages.hop):
                out_strides = None
        if not self.native:
            result = zeros(x, self.out_shape, self.out_dtype)
        else:
            if target is None or out_strides is None:
                result, out_strides = empty(x, self.out_shape, self.out_dtype), PACKED
            else:
                result = target
            if (
                gpu
                or in_strides
                or out_strides
                or in_factors is not None
                or out_factors is not None
            ):
                plan = self._plan(
                    _cached_plan, in_strides, out_strides, factors[0], factors[1], gpu
                )
                run_plan(plan, x, result, in_factors, out_factors)
            else:
                self.native.run(x, cast(Array, result))
        if target is None:
            return for_caller(result)
        if result is not target:
            copy_into(target, result)
        return cast(Array, out)
