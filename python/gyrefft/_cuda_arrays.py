"""Reads, views and makes arrays that have `__cuda_array_interface__`."""

import contextlib
import copy
import math
import sys
import weakref
from collections.abc import Iterable
from typing import Any, NamedTuple, NoReturn, final

import numpy as np

from . import _core
from ._cuda_driver import device_of
from ._cuda_libraries import load_compilers
from ._job import Shape, packed_strides

_LEGACY_STREAM = 1  # the interface has no 0


def _release(device: int, address: int) -> None:
    with contextlib.suppress(RuntimeError):  # the memory went with its context, as in a fork
        _core.release(device, address)


def _library_of(array: object, name: str, class_name: str) -> Any:
    """The module of that name, if the array is of its class."""
    module = sys.modules.get(name)
    return module if module and isinstance(array, getattr(module, class_name)) else None


class DeviceArray:
    """A result on a GPU, for input from neither CuPy nor PyTorch.

    Hand it to `numba.cuda.as_cuda_array`, or to any other reader of `__cuda_array_interface__`.
    It is finished when it is returned, because it could not keep the input's stream alive.
    """

    _base: Any  # of a view, whose memory it keeps alive

    def __init__(self, shape: Shape, dtype: np.dtype[Any], device: int) -> None:
        self.shape = shape
        self.dtype = dtype
        size = math.prod(shape) * dtype.itemsize
        address = _core.allocate(device, size) if size else 0
        if address:
            weakref.finalize(self, _release, device, address).atexit = False
        self.__cuda_array_interface__ = {
            "version": 3,
            "shape": shape,
            "typestr": dtype.str,
            "data": (address, False),
            "strides": None,
            "stream": None,
        }

    @classmethod
    def _viewing(cls, base: Any, shape: Shape, strides: Shape) -> "DeviceArray":
        view, interface = cls.__new__(cls), base.__cuda_array_interface__
        view._base, view.shape, view.dtype = base, shape, np.dtype(interface["typestr"])
        view.__cuda_array_interface__ = {**interface, "shape": shape, "strides": strides}
        return view

    def __repr__(self) -> str:
        return f"DeviceArray(shape={self.shape}, dtype={self.dtype})"

    def __reduce__(self) -> NoReturn:
        raise TypeError("a DeviceArray cannot be copied or pickled")


class _Flags(NamedTuple):
    aligned: bool
    c_contiguous: bool
    writeable: bool


@final
class View:
    """What the interface says of an array, under NumPy's names. Its methods move no data."""

    def __init__(self, array: Any) -> None:
        load_compilers()
        interface = array.__cuda_array_interface__
        if interface.get("mask") is not None:
            raise ValueError("a GPU array with a mask cannot be transformed")
        self.array = array
        self.shape: Shape = tuple(interface["shape"])
        self.dtype: np.dtype[Any] = np.dtype(interface["typestr"])
        self.address, self.is_read_only = interface["data"]
        self.strides: Shape = tuple(interface.get("strides") or self._packed(self.shape))
        self._own_layout = self.shape, self.strides
        # With none, work goes to the default stream and is waited for.
        self.stream: int | None = interface.get("stream")
        self.device = 0
        # PyTorch's interface names no stream, and CuPy's names that of the current device.
        if torch := _library_of(array, "torch", "Tensor"):
            self.device = array.device.index
            self.stream = torch.cuda.current_stream(array.device).cuda_stream or _LEGACY_STREAM
        elif cupy := _library_of(array, "cupy", "ndarray"):
            self.device = array.device.id
            with array.device:
                self.stream = cupy.cuda.get_current_stream().ptr or _LEGACY_STREAM
        elif 0 not in self.shape:
            self.device = device_of(self.address)
        # Where its work goes. A temporary array follows the input that it was made for.
        self.queue = self.stream

    @property
    def ndim(self) -> int:
        return len(self.shape)

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    @property
    def flags(self) -> _Flags:
        sides = zip(self.shape, self.strides, self._packed(self.shape), strict=True)
        steps = [(step, packed) for n, step, packed in sides if n > 1]
        return _Flags(
            not any(step % self.dtype.itemsize for step, _ in steps),
            all(step == packed for step, packed in steps),
            not self.is_read_only,
        )

    def _packed(self, shape: Shape) -> Shape:
        return tuple(step * self.dtype.itemsize for step in packed_strides(shape))

    def check_layout(self, name: str, stored: Iterable[np.dtype[Any]] = ()) -> None:
        """`stored` are the types allowed beside those that Gyre computes in."""
        allowed = [*stored, *map(np.dtype, "fdFD")]
        if self.dtype not in allowed:
            *others, last = map(str, allowed)
            raise TypeError(
                f"{name} is {self.dtype}, but on a GPU it must be {', '.join(others)} or {last}"
            )
        if not self.flags.aligned:
            size = self.dtype.itemsize
            raise ValueError(f"{name} has strides {self.strides}, but its items take {size} bytes")

    def overlaps(self, other: "View") -> bool:
        (low, high), (other_low, other_high) = self.bounds(), other.bounds()
        return low < other_high and other_low < high

    def bounds(self) -> tuple[int, int]:
        spans = [(n - 1) * step for n, step in zip(self.shape, self.strides, strict=True)]
        low = self.address + sum(min(span, 0) for span in spans)
        return low, low + sum(map(abs, spans)) + self.dtype.itemsize

    def _laid_out(self, shape: Iterable[int], strides: Iterable[int]) -> "View":
        view = copy.copy(self)
        view.shape, view.strides = tuple(shape), tuple(strides)
        return view

    def transpose(self, order: Iterable[int]) -> "View":
        axes = list(order)
        return self._laid_out((self.shape[a] for a in axes), (self.strides[a] for a in axes))

    def swapaxes(self, first: int, second: int) -> "View":
        order = list(range(self.ndim))
        order[first], order[second] = order[second], order[first]
        return self.transpose(order)

    def __getitem__(self, index: tuple[Any, slice]) -> "View":
        """Only `[..., start:stop]`."""
        kept = range(self.shape[-1])[index[1]]
        view = self._laid_out((*self.shape[:-1], len(kept)), self.strides)
        view.address += kept.start * self.strides[-1]
        return view

    def broadcast_to(self, shape: Shape) -> "View":
        """To a shape with as many axes."""
        steps = zip(self.shape, self.strides, strict=True)
        return self._laid_out(shape, (step if n > 1 else 0 for n, step in steps))

    def reshaped(self, shape: Shape) -> "View | None":
        """None if that takes a copy."""
        if self.size == 0:
            return self._laid_out(shape, self._packed(shape))
        runs: list[tuple[int, int]] = []  # of evenly spaced elements: their count and their step
        for n, step in zip(self.shape, self.strides, strict=True):
            if n > 1:
                outer = runs.pop()[0] if runs and runs[-1][1] == n * step else 1
                runs.append((outer * n, step))
        strides, count, step = [], 1, self.dtype.itemsize
        for n in reversed(shape):
            if count == 1 < n:
                count, step = runs.pop()
            if count % n:
                return None
            strides.append(step)
            count, step = count // n, step * n
        return self._laid_out(shape, reversed(strides))

    def as_array(self) -> Any:
        """In the library of its array, whose first element it must share."""
        if (self.shape, self.strides) == self._own_layout:
            return self.array
        if cupy := _library_of(self.array, "cupy", "ndarray"):
            return cupy.ndarray(self.shape, self.dtype, self.array.data, self.strides)
        if _library_of(self.array, "torch", "Tensor"):
            steps = [step // self.dtype.itemsize for step in self.strides]
            return self.array.as_strided(self.shape, steps)
        return DeviceArray._viewing(self.array, self.shape, self.strides)

    def new_array(self, shape: Shape, dtype: np.dtype[Any]) -> "View":
        """Of the same library, so that its pool of memory serves."""
        if cupy := _library_of(self.array, "cupy", "ndarray"):
            with self.array.device:
                return View(cupy.empty(shape, dtype))
        if torch := _library_of(self.array, "torch", "Tensor"):
            return View(self.array.new_empty(shape, dtype=getattr(torch, dtype.name)))
        view = View(DeviceArray(shape, dtype, self.device))
        view.queue = self.queue
        return view
