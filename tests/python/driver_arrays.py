"""GPU arrays that need only CUDA's driver, or the stand-in for it that computes."""

import contextlib
import copy
import ctypes
import functools
import weakref
from ctypes import byref, c_int, c_size_t, c_uint64, c_void_p

import numpy as np

DEVICE_ORDINAL, NON_BLOCKING = 9, 1


@functools.cache
def _driver():
    driver = ctypes.CDLL("libcuda.so.1")
    assert driver.cuInit(0) == 0
    return driver


def _call(name, *arguments):
    code = getattr(_driver(), name)(*arguments)
    assert code == 0, f"{name} failed with {code}"


def _make(name, *arguments):
    made = c_uint64()
    _call(name, byref(made), *arguments)
    return made.value


@functools.cache
def _primary_context(device):
    return c_void_p(_make("cuDevicePrimaryCtxRetain", device))


@contextlib.contextmanager
def _inside(device):
    _call("cuCtxPushCurrent_v2", _primary_context(device))
    try:
        yield
    finally:
        _make("cuCtxPopCurrent_v2")


def _copy(name, to, source, size, device, stream):
    with _inside(device):
        _call(name, c_uint64(to), c_uint64(source), c_size_t(size), c_void_p(stream))
        _call("cuStreamSynchronize", c_void_p(stream))


def new_stream(device=0):
    with _inside(device):
        return _make("cuStreamCreate", NON_BLOCKING)


class _Memory:
    def __init__(self, size, device):
        with _inside(device):
            self.address = _make("cuMemAlloc_v2", c_size_t(size))
        weakref.finalize(self, self.free, self.address, device)

    @staticmethod
    def free(address, device):
        with _inside(device):
            _call("cuMemFree_v2", c_uint64(address))


class DriverArray:
    """A copy of a NumPy array on a device. Slices and `T` are views, as in NumPy."""

    def __init__(self, values, device=0, stream=None):
        # The host's copy stays, so that NumPy can work out the views.
        self._layout = np.array(values, order="C")
        self._origin, size = self._layout.ctypes.data, self._layout.nbytes
        self._memory, self.stream = _Memory(size, device), stream
        _copy("cuMemcpyHtoDAsync_v2", self._memory.address, self._origin, size, device, stream)

    @property
    def __cuda_array_interface__(self):
        return {
            "version": 3,
            "shape": self._layout.shape,
            "typestr": self._layout.dtype.str,
            "strides": self._layout.strides,
            "data": (self._memory.address + self._layout.ctypes.data - self._origin, False),
            "stream": self.stream,
        }

    def _view(self, layout):
        assert np.shares_memory(layout, self._layout), "NumPy would copy for this index"
        view = copy.copy(self)
        view._layout = layout
        return view

    def __getitem__(self, index):
        return self._view(self._layout[index])

    @property
    def T(self):
        return self._view(self._layout.T)


def download(array):
    """Gives the values of anything that has `__cuda_array_interface__`, as a NumPy array."""
    interface = array.__cuda_array_interface__
    shape, dtype, address = interface["shape"], np.dtype(interface["typestr"]), interface["data"][0]
    strides = interface.get("strides") or np.empty(shape, dtype).strides
    reaches = [(n - 1) * stride for n, stride in zip(shape, strides, strict=True)]
    before = -sum(reach for reach in reaches if reach < 0)
    span = np.empty(sum(map(abs, reaches)) + dtype.itemsize, np.uint8)
    device = c_int()
    _call("cuPointerGetAttribute", byref(device), DEVICE_ORDINAL, c_uint64(address))
    place = (device.value, interface.get("stream"))
    _copy("cuMemcpyDtoHAsync_v2", span.ctypes.data, address - before, span.size, *place)
    return np.ndarray(shape, dtype, span, before, strides).copy()
