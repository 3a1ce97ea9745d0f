"""Tells whether Gyre computes a call. Child processes import this, so it stays light."""

import sys

import gyrefft
import numpy as np


def runs_on_gyre(function, *arguments):
    """Whether the call reaches Gyre's transforms, in this thread."""
    seen = []
    entries = (gyrefft._calls.along_axis, gyrefft._calls.along_axes)
    sys.setprofile(lambda frame, event, callee: event == "c_return" and seen.append(callee))
    try:
        function(*arguments)
    finally:
        sys.setprofile(None)
    return any(callee in entries for callee in seen)


def is_patched():
    return runs_on_gyre(np.fft.fft, np.ones(8))
