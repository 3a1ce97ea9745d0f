"""Repeats a process-wide setting in the children of `multiprocessing` that do not fork.

A child gets its parent's `_config` as a pickle, before it runs its target. No public hook reaches
the pools that other code creates.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

_Setting: TypeAlias = Callable[[], object]


class _AppliedWhenUnpickled:
    def __init__(self, setting: _Setting) -> None:
        self.setting = setting

    def __reduce__(self) -> tuple[Any, ...]:
        return _apply, (self.setting,)


def _apply(setting: _Setting) -> _AppliedWhenUnpickled:
    setting()
    return _AppliedWhenUnpickled(setting)  # for the child's own children


def _inherited() -> dict[str, Any]:
    import multiprocessing  # here, since most programs never need it

    config: dict[str, Any] = vars(multiprocessing.current_process())["_config"]
    return config


def _key(setting: _Setting) -> str:
    return f"gyrefft.{setting.__name__}"


def start_repeating(setting: _Setting) -> None:
    _inherited()[_key(setting)] = _AppliedWhenUnpickled(setting)


def stop_repeating(setting: _Setting) -> None:
    _inherited().pop(_key(setting), None)
