"""NVIDIA's libraries: their names, and the copies that pip installs."""

import contextlib
import ctypes
import functools
import os
import sys
from pathlib import Path

# The folder is cuda_nvrtc up to CUDA 12, and cu13 for that version.
if sys.platform == "win32":
    _DRIVER = "nvcuda.dll"
    _PIP_COMPILERS = "nvidia/cu*/bin/**/nvrtc64_*_0.dll"
else:
    _DRIVER = "libcuda.so.1"
    _PIP_COMPILERS = "nvidia/cu*/lib/libnvrtc.so.*"


@functools.cache
def load_driver() -> ctypes.CDLL:
    return ctypes.CDLL(_DRIVER)


@functools.cache
def load_compilers() -> None:
    """The library chooses among the copies of NVRTC that the process has loaded."""
    if os.environ.get("GYRE_NVRTC"):
        return
    for folder in sys.path:
        for file in sorted(Path(folder).glob(_PIP_COMPILERS) if folder else (), reverse=True):
            with contextlib.suppress(OSError):  # another may serve
                ctypes.CDLL(str(file))
