"""Watches which library computes a call of scipy.fft or numpy.fft."""

import contextlib
import sys

import gyrefft
import pytest
from reference import FUNCTIONS

GYRE_CODE = {getattr(gyrefft, name).__code__ for name in FUNCTIONS}


@contextlib.contextmanager
def engines():
    """Gives the set of the libraries whose transforms are called in the block."""
    seen = set()

    def watch(frame, event, function):
        if frame.f_code in GYRE_CODE:
            seen.add("gyre")
        elif event == "c_call" and "pocketfft" in (function.__module__ or ""):
            if function.__name__ != "good_size":
                seen.add("scipy")

    sys.setprofile(watch)
    try:
        yield seen
    finally:
        sys.setprofile(None)


@contextlib.contextmanager
def numpy_results():
    """Gives the input's type for each result that gyrefft gets from NumPy in the block."""
    types = []
    compute = gyrefft._numpy_own.compute

    def recorded(name, a, *arguments):
        result = compute(name, a, *arguments)
        types.append(a.dtype)
        return result

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(gyrefft._numpy_own, "compute", recorded)
        yield types
