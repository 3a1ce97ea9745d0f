"""Asks CUDA's driver about contexts, streams and addresses."""

import ctypes

from . import _core
from ._cuda_libraries import load_driver

_DEVICE_ORDINAL = 9  # of CUpointer_attribute

# Never destroyed: that would wait on a stream which its owner may have destroyed already.
_streams: dict[tuple[int | None, int, int], int] = {}


def _driver() -> ctypes.CDLL:
    _core.release(0, 0)  # freeing nothing starts CUDA, or says why there is no device
    return load_driver()


def current_context() -> int | None:
    context = ctypes.c_void_p()
    _driver().cuCtxGetCurrent(ctypes.byref(context))
    return context.value


def wrapped_stream(device: int, stream: int | None) -> int:
    """The numbers of the default streams stand for other streams in each context."""
    if not stream:
        return 0
    key = (current_context(), device, stream)
    if key not in _streams:
        _streams[key] = _core.wrap_stream(device, stream)
    return _streams[key]


def device_of(address: int) -> int:
    ordinal = ctypes.c_int()
    if code := _driver().cuPointerGetAttribute(
        ctypes.byref(ordinal), _DEVICE_ORDINAL, ctypes.c_uint64(address)
    ):
        raise ValueError(f"CUDA does not know the address {address:#x} of an array (error {code})")
    return ordinal.value
