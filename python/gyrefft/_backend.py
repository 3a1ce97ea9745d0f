"""The protocol through which `scipy.fft` hands its calls to another library."""

import contextvars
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

_is_passing_on = contextvars.ContextVar("is_passing_on", default=False)


class _DeadEnd:
    """With `only=True`, it ends the search for a back end."""

    __ua_domain__ = DOMAIN

    @staticmethod
    def __ua_function__(method: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        return NotImplemented


class _LastResort:
    """SciPy's own back end, unless that is skipped. A parent domain is tried only when all back
    ends of `DOMAIN` have declined, and none of them was set with `only=True`."""

    __ua_domain__ = DOMAIN.rpartition(".")[0]

    @staticmethod
    def __ua_function__(method: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        scipy_fft = sys.modules["scipy.fft"]
        with scipy_fft.set_backend(_DeadEnd, only=True), scipy_fft.set_backend("scipy"):
            return method(*args, **kwargs)


def _pass_on(method: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    """As the global back end, this one has replaced SciPy's own. So it starts the search again with
    that one at the end, and declines when it is asked this second time."""
    if _is_passing_on.get():
        return NotImplemented
    # set_backend refuses another domain, but the class of its result takes any.
    backend_context = type(sys.modules["scipy.fft"].set_backend("scipy"))
    token = _is_passing_on.set(True)
    try:
        with backend_context(_LastResort):
            return method(*args, **kwargs)
    finally:
        _is_passing_on.reset(token)


def call(method: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    function = _FUNCTIONS.get(method.__name__)
    if function and not (args or "x" in kwargs):
        return function(**kwargs)  # raises the TypeError of a missing argument
    if function:
        rest = {name: value for name, value in kwargs.items() if name != "x"}
        x = args[0] if args else kwargs["x"]
        # Another library's array stays with SciPy, which may have to return one of its kind.
        if isinstance(x, np.ndarray) or not (hasattr(x, "__dlpack__") or is_on_gpu(x)):
            x = np.asarray(x)
            is_ours = not is_long_double(x.dtype)
        else:
            is_ours = is_on_gpu(x)
        if is_ours:
            token = default_workers.set(sys.modules["scipy.fft"].get_workers())
            try:
                return function(x, *args[1:], **rest)
            finally:
                default_workers.reset(token)
    return _pass_on(method, args, kwargs)
