"""Fast lengths, frequencies, the plan cache, and wisdom."""

import functools
import operator
from typing import Any, SupportsIndex

import numpy as np

from . import _cache, _core
from ._host import Array

_LONGEST_TARGET = 2**62


def _odd_parts(target: int, real: bool) -> list[int]:
    """SciPy's factors, so that a program's array sizes stay the same. Gyre is fast for them all."""
    if target < 0:
        raise ValueError("Target length must be positive")
    if target > _LONGEST_TARGET:
        raise ValueError(f"Target length is too large to perform an FFT: {target}")
    parts = [1]
    for prime in (3, 5) if real else (3, 5, 7, 11):
        for part in parts:  # also visits the ones that it appends
            if part < target:
                parts.append(part * prime)
    return parts


@functools.lru_cache(maxsize=1024)
def _fast_lengths_around(target: int, real: bool) -> tuple[int, int]:
    parts = _odd_parts(target, real)
    if target == 0:
        return 0, 0
    below = (part << (target // part).bit_length() - 1 for part in parts if part <= target)
    return max(below), min(part << ((target - 1) // part).bit_length() for part in parts)


def next_fast_len(target: SupportsIndex, real: bool = False) -> int:
    """The least length from `target` up with no prime factor above 11, or if `real` above 5."""
    return _fast_lengths_around(operator.index(target), bool(real))[1]


def prev_fast_len(target: SupportsIndex, real: bool = False) -> int:
    """The greatest such length up to `target`."""
    return _fast_lengths_around(operator.index(target), bool(real))[0]


def _frequencies(name: str, n: int, d: float, xp: Any, device: Any) -> Array:
    placement = {} if device is None else {"device": device}
    result: Array = getattr((xp or np).fft, name)(n, d=d, **placement)
    return result


def fftfreq(n: int, d: float = 1.0, *, xp: Any = None, device: Any = None) -> Array:
    """The frequency of each bin of `fft`, for samples `d` apart, as an array of the module `xp`."""
    return _frequencies("fftfreq", n, d, xp, device)


def rfftfreq(n: int, d: float = 1.0, *, xp: Any = None, device: Any = None) -> Array:
    """The same for `rfft`."""
    return _frequencies("rfftfreq", n, d, xp, device)


def clear_cache() -> None:
    """Frees the plans that calls have left in the cache."""
    _core.clear_cache()
    _cache.clear()


def set_cache_limit(size: int) -> None:
    """Caps that cache in bytes. It starts at 256 MiB, and 0 keeps nothing.

    Stages and jobs keep their plans and tables in a further quarter of that size.
    """
    if size < 0:
        raise ValueError(f"the cache's limit is {size}, but must be at least 0")
    size = operator.index(size)
    _core.set_cache_limit(size)
    _cache.set_limit(size // 4)


def export_wisdom() -> str:
    """The choices that plans made with `measure=True` have timed, as text to keep."""
    return _core.export_wisdom()


def import_wisdom(text: str | bytes) -> None:
    """Adds such choices, so that those plans are not timed again. Damaged text changes nothing."""
    _core.import_wisdom(text.encode() if isinstance(text, str) else text)
