"""A filter for a live signal."""

import operator
import threading
import weakref
from typing import Any, NoReturn, cast

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from . import _core, _fork
from ._host import Array, check_destination
from ._inputs import is_on_gpu, read_destination, read_host_array
from ._job import check_axis, native_type, needs_double, refuse_long_double
from ._records import MODES, Convolution
from ._strides import PACKED, packed, strides_of, writable_strides

_alive: "weakref.WeakSet[Convolver]" = weakref.WeakSet()


class Convolver:
    """Convolves a signal that comes in blocks of any size, with no delay: `convolver(block)`.

    Blocks are vectors, or have two axes if there are `channels`. `axis` is that of the samples, so
    0 suits interleaved audio. A `filter` with two axes, laid out like a block, gives each channel
    its own. `dtype` is the type to compute in, by default the filter's.
    """

    __module__ = "gyrefft"

    def __init__(
        self,
        filter: ArrayLike,
        *,
        channels: int | None = None,
        axis: int = -1,
        dtype: DTypeLike | None = None,
    ) -> None:
        taps = read_host_array("filter", filter)
        if taps.ndim not in (1, 2) or taps.size == 0:
            raise ValueError(f"filter has shape {taps.shape}, but needs taps, along 1 or 2 axes")
        given = taps.dtype if dtype is None else np.dtype(dtype)
        refuse_long_double("dtype", given)
        self._dtype = native_type(needs_double(given), given.kind == "c")
        if not np.can_cast(taps.dtype, self._dtype, "same_kind"):
            raise TypeError(f"filter is {taps.dtype}, which {self._dtype} cannot hold")
        self._rank = 1 if channels is None and taps.ndim == 1 else 2
        check_axis(operator.index(axis), self._rank)
        self._axis = axis % self._rank
        is_interleaved = self._axis < self._rank - 1
        filters = np.atleast_2d(taps.T if is_interleaved else taps)
        self._channels = len(filters) if channels is None else operator.index(channels)
        if self._channels < 1:
            raise ValueError(f"channels is {channels}, but must be positive")
        if len(filters) not in (1, self._channels):
            raise ValueError(f"channels is {channels}, but there are {len(filters)} filters")
        strides = (1, self._channels) if is_interleaved else PACKED
        convolution = Convolution(
            needs_double(given),
            given.kind == "c",
            MODES["full"],
            len(filters) > 1,
            self._channels,
            (),
            filters.shape[1:],
            packed(filters, self._dtype),
            strides,
            strides,
        )
        self._native = _core.Convolver(convolution)
        self._lock = threading.Lock()
        _alive.add(self)

    def __call__(self, x: Any, *, out: Any = None) -> Array:
        """The next samples of the result, as many as `x` has. `out` may be `x`.

        `x` is converted to the convolver's type if NumPy counts that as a safe cast.
        """
        if type(x) is not np.ndarray and is_on_gpu(x):
            raise TypeError("x is on a GPU, but a Convolver runs on the CPU only")
        block, dtype = read_host_array("x", x), self._dtype
        if block.ndim != self._rank or (
            self._rank == 2 and block.shape[1 - self._axis] != self._channels
        ):
            shape = [str(self._channels)] * self._rank
            shape[self._axis] = "samples"
            raise ValueError(f"x has shape {block.shape}, but must have ({', '.join(shape)})")
        if block.dtype != dtype and not np.can_cast(block.dtype, dtype):
            raise TypeError(f"x is {block.dtype}, but the convolver is for {dtype}")
        block = packed(block, dtype)
        if out is None:
            return self._run(block, np.empty(block.shape, dtype))
        target = cast(Array, read_destination(block, out))
        check_destination(target, block.shape, dtype)
        strides = strides_of(target, dtype) if out is x else writable_strides(target, dtype, block)
        if strides == PACKED:
            self._run(block, target)
        else:
            np.copyto(target, self._run(block, np.empty(block.shape, dtype)))
        return cast(Array, out)

    def _run(self, block: Array, result: Array) -> Array:
        with self._lock:
            self._native.run(block, result, block.shape[self._axis])
        return result

    def reset(self) -> None:
        """Forgets the signal so far."""
        with self._lock:
            self._native.reset()

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Convolver cannot be copied or pickled")


def _recover_from_fork() -> None:
    """A call that another thread was in will never end, and has left the state half changed."""
    for convolver in _alive:
        if convolver._lock.locked():
            convolver._lock = threading.Lock()
            convolver.reset()


_fork.run_in_child(_recover_from_fork)
