"""Keeps the package's state sound across a fork, on the systems that have one."""

import os
import threading
from collections.abc import Callable

_CAN_FORK = hasattr(os, "register_at_fork")


def make_lock() -> threading.RLock:
    """A fork waits for this lock, so that the child never inherits it from another thread."""
    lock = threading.RLock()
    if _CAN_FORK:
        os.register_at_fork(
            before=lock.acquire, after_in_parent=lock.release, after_in_child=lock.release
        )
    return lock


def run_in_child(function: Callable[[], None]) -> None:
    if _CAN_FORK:
        os.register_at_fork(after_in_child=function)
