"""Runs jobs on arrays that have `__cuda_array_interface__`, where they lie."""

import contextlib
import ctypes
import math
import sys
import weakref
from typing import Any, NoReturn

import numpy as np

from . import _core
from ._cuda_libraries import load_compilers, load_driver
from ._job import Job, Shape, check_out_shape, make_job

_DEVICE_ORDINAL = 9  # of CUpointer_attribute
_LEGACY_STREAM = 1  # the interface has no 0

# Never destroyed: that would wait on a stream which its owner may have destroyed already.
_streams: dict[tuple[int | None, int, int], int] = {}


def _driver() -> ctypes.CDLL:
    _core.release(0, 0)  # freeing nothing starts CUDA, or says why there is no device
    return load_driver()


def _wrapped(device: int, stream: int) -> int:
    """The numbers of the default streams stand for other streams in each context."""
    context = ctypes.c_void_p()
    _driver().cuCtxGetCurrent(ctypes.byref(context))
    key = (context.value, device, stream)
    if key not in _streams:
        _streams[key] = _core.wrap_stream(device, stream)
    return _streams[key]


def _device_of(address: int) -> int:
    ordinal = ctypes.c_int()
    if code := _driver().cuPointerGetAttribute(
        ctypes.byref(ordinal), _DEVICE_ORDINAL, ctypes.c_uint64(address)
    ):
        raise ValueError(f"CUDA does not know the address {address:#x} of an array (error {code})")
    return ordinal.value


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

    def __repr__(self) -> str:
        return f"DeviceArray(shape={self.shape}, dtype={self.dtype})"

    def __reduce__(self) -> NoReturn:
        raise TypeError("a DeviceArray cannot be copied or pickled")


class View:
    """What the interface says of an array."""

    def __init__(self, array: Any) -> None:
        load_compilers()
        interface = array.__cuda_array_interface__
        if interface.get("mask") is not None:
            raise ValueError("a GPU array with a mask cannot be transformed")
        self.array = array
        self.shape: Shape = tuple(interface["shape"])
        self.dtype: np.dtype[Any] = np.dtype(interface["typestr"])
        self.address, self.is_read_only = interface["data"]
        size = self.dtype.itemsize
        packed = (size * math.prod(self.shape[axis + 1 :]) for axis in range(len(self.shape)))
        self.strides: Shape = tuple(interface.get("strides") or packed)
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
            self.device = _device_of(self.address)

    def check_layout(self, name: str) -> None:
        if self.dtype.char not in "fdFD" or not self.dtype.isnative:
            raise TypeError(
                f"{name} is {self.dtype}, but on a GPU it must be float32, float64, "
                "complex64 or complex128"
            )
        size = self.dtype.itemsize
        if any(n > 1 and step % size for n, step in zip(self.shape, self.strides, strict=True)):
            raise ValueError(f"{name} has strides {self.strides}, but its items take {size} bytes")

    def overlaps(self, other: "View") -> bool:
        (low, high), (other_low, other_high) = self._bounds(), other._bounds()
        return low < other_high and other_low < high

    def _bounds(self) -> tuple[int, int]:
        spans = [(n - 1) * step for n, step in zip(self.shape, self.strides, strict=True)]
        low = self.address + sum(min(span, 0) for span in spans)
        return low, low + sum(map(abs, spans)) + self.dtype.itemsize

    def new_array(self, shape: Shape, dtype: np.dtype[Any]) -> "View":
        """Of the same library, so that its pool of memory serves."""
        if cupy := _library_of(self.array, "cupy", "ndarray"):
            with self.array.device:
                return View(cupy.empty(shape, dtype))
        if torch := _library_of(self.array, "torch", "Tensor"):
            return View(self.array.new_empty(shape, dtype=getattr(torch, dtype.name)))
        return View(DeviceArray(shape, dtype, self.device))


def _launch(native: _core.Transform, x: View, out: View, stream: int | None) -> None:
    """Waits before for another stream of `out`, and after unless both arrays follow `stream`."""
    wrapped = _wrapped(x.device, stream) if stream else 0
    if out.stream and out.stream != stream:
        _core.synchronize(_wrapped(x.device, out.stream))
    native.run_on_gpu(x.address, x.strides, out.address, out.strides, x.device, wrapped)
    if wrapped and not x.stream == out.stream == stream:
        _core.synchronize(wrapped)


def _copier(x: View, dtype: np.dtype[Any]) -> _core.Transform:
    """Also from real to complex."""
    sides = (x.dtype.num, x.shape, dtype.num, x.shape)
    return _core.Transform(*sides, (), (), False, 0, 0, False, False)


def _copy(x: View, dtype: np.dtype[Any]) -> View:
    copy = x.new_array(x.shape, dtype)
    _launch(_copier(x, dtype), x, copy, x.stream)
    return copy


def _check_out(job: Job, x: View, out: View) -> None:
    check_out_shape(out.shape, job.out_shape)
    if out.dtype != job.out_dtype:
        raise TypeError(f"out is {out.dtype}, but on a GPU it must be {job.out_dtype}")
    if out.is_read_only:
        raise ValueError("out is read-only")
    if out.device != x.device and 0 not in x.shape:
        raise ValueError(f"out is on GPU {out.device}, but x is on GPU {x.device}")
    out.check_layout("out")


def run(job: Job, x: View, out: View | None) -> Any:
    x.check_layout("x")
    if out:
        _check_out(job, x, out)
    if 0 in job.out_shape:
        return (out or x.new_array(job.out_shape, job.out_dtype)).array
    if job.axes and not job.native:
        raise ValueError(
            f"on a GPU, x must have from 1 to {_core.MAX_DIMENSIONS} dimensions, none empty and at "
            f"most {_core.MAX_AXES} transformed, but has shape {x.shape} and axes {job.axes}"
        )
    stream = x.stream
    if job.axes and x.dtype.kind == "f" and job.operation.family in ("c2c", "c2r"):
        x = _copy(x, np.dtype(x.dtype.char.upper()))
        job = make_job(job.operation, x.dtype, x.shape, job.lengths, job.axes, job.norm)
    elif out and x.address != out.address and x.overlaps(out):
        x = _copy(x, x.dtype)
    out = out or x.new_array(job.out_shape, job.out_dtype)
    _launch(job.native or _copier(x, x.dtype), x, out, stream)
    return out.array
