"""Keeps the plans and tables of stages and jobs, and drops the least recently used past a limit.

A table is `bytes`: it cannot change, is compared by value, and hashes only once. So it can be part
of a plan's key at no cost per call.
"""

import sys
from collections import OrderedDict
from collections.abc import Callable
from typing import Any, TypeVar, cast

from . import _fork

_Function = TypeVar("_Function", bound=Callable[..., Any])

_ENTRY_BYTES = 8 << 10  # for the parts of a plan and its key that nothing else counts

_entries: OrderedDict[tuple[Any, ...], tuple[Any, int]] = OrderedDict()
_limit = 64 << 20
_used = 0
_lock = _fork.make_lock()


def _size_of(item: object) -> int:
    return sum(map(_size_of, item)) if isinstance(item, tuple) else sys.getsizeof(item)


def _shrink_to(size: int) -> None:
    global _used
    with _lock:
        while _used > size and _entries:
            _used -= _entries.popitem(last=False)[1][1]


def _keep(key: tuple[Any, ...], value: object) -> None:
    global _used
    size = _ENTRY_BYTES + _size_of((key, value))
    with _lock:
        if size <= _limit and key not in _entries:
            _shrink_to(_limit - size)
            _used += size
            _entries[key] = value, size


def cached(function: _Function) -> _Function:
    """For a function whose positional arguments decide its result, which nobody changes."""

    def look_up(*arguments: Any) -> Any:
        key = function, arguments
        with _lock:
            entry = _entries.get(key)
            if entry:
                _entries.move_to_end(key)
                return entry[0]
        value = function(*arguments)
        _keep(key, value)
        return value

    return cast(_Function, look_up)


def clear() -> None:
    _shrink_to(0)


def set_limit(size: int) -> None:
    global _limit
    _limit = size
    _shrink_to(size)
