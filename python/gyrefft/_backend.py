"""The protocol through which `scipy.fft` hands its calls to another library."""

import sys
from collections.abc import Callable
from typing import Any

import numpy as np

from . import _fourier, _trigonometric
from ._inputs import is_on_gpu
from ._job import is_long_double
from ._workers import default_workers

DOMAIN = "numpy.scipy.fft"

_FUNCTIONS: dict[str, Callable[..., Any]] = {
    name: getattr(module, name) for module in (_fourier, _trigonometric) for name in module.__all__
}


def call(method: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    scipy_fft = sys.modules["scipy.fft"]
    function = _FUNCTIONS.get(method.__name__)
    if function and (args or "x" in kwargs):
        rest = {name: value for name, value in kwargs.items() if name != "x"}
        x = args[0] if args else kwargs["x"]
        # Another library's array stays with SciPy, which may have to return one of its kind.
        if isinstance(x, np.ndarray) or not (hasattr(x, "__dlpack__") or is_on_gpu(x)):
            x = np.asarray(x)
            is_ours = not is_long_double(x.dtype)
        else:
            is_ours = is_on_gpu(x)
        if is_ours:
            token = default_workers.set(max(scipy_fft.get_workers(), default_workers.get()))
            try:
                return function(x, *args[1:], **rest)
            finally:
                default_workers.reset(token)
    # NotImplemented would not do: as the global back end, this one has replaced SciPy's own.
    with scipy_fft.set_backend("scipy", only=True):
        return method(*args, **kwargs)
