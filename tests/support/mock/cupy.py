"""Stands in for CuPy, with what gyrefft and tests/python/cuda_check.py use of it.

Its memory is the driver's, and its arithmetic is NumPy's on the host.
"""

import contextlib
import types

import numpy as np
from driver_arrays import DriverArray, download, new_stream

_LEGACY_STREAM, _PER_THREAD_STREAM = 1, 2


class Device(contextlib.nullcontext):
    id = 0


class Stream:
    def __init__(self, *, non_blocking=False, ptr=None):
        assert non_blocking or ptr is not None, "the stand-in driver makes no blocking stream"
        self.ptr = new_stream() if ptr is None else ptr

    def __enter__(self):
        _streams.append(self)
        return self

    def __exit__(self, *error):
        _streams.pop()


Stream.ptds = Stream(ptr=_PER_THREAD_STREAM)
_streams = [Stream(ptr=0)]
cuda = types.SimpleNamespace(Stream=Stream, get_current_stream=lambda: _streams[-1])


class MemoryPool:
    """It reuses nothing, so its size is all that has been allocated."""

    allocated = 0

    def free_all_blocks(self):
        pass

    def total_bytes(self):
        return self.allocated


_pool = MemoryPool()


def get_default_memory_pool():
    return _pool


class ndarray(DriverArray):
    device = Device()

    def __init__(self, shape, dtype, memptr, strides):
        """Only as a view: `memptr` is another array's `data`."""
        vars(self).update(vars(memptr))
        start = memptr._layout
        assert start.dtype == dtype, "the stand-in's views keep their type"
        self._layout = np.lib.stride_tricks.as_strided(start, shape, strides)

    @property
    def data(self):
        return self

    @property
    def __cuda_array_interface__(self):
        return super().__cuda_array_interface__ | {"stream": _streams[-1].ptr or _LEGACY_STREAM}

    @property
    def shape(self):
        return self._layout.shape

    def conj(self):
        return asarray(download(self).conj())

    def __mul__(self, factor):
        return asarray(download(self) * factor)


asnumpy = download


def asarray(array):
    values = download(array) if hasattr(array, "__cuda_array_interface__") else array
    memory = DriverArray(values)
    _pool.allocated += values.nbytes
    return ndarray(values.shape, values.dtype, memory, memory._layout.strides)


def empty(shape, dtype):
    return asarray(np.full(shape, np.nan if np.dtype(dtype).kind in "fc" else -1, dtype))
