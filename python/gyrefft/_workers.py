"""How many threads a call uses."""

import contextlib
import contextvars
import functools
import operator
import os
from collections.abc import Iterator

from . import _core

_CORES = os.cpu_count() or 1

default_workers = contextvars.ContextVar("workers", default=1)

# Asked once, since the library reads files to answer.
usable_cores = functools.cache(_core.count_usable_cores)


def count_workers(workers: int) -> int:
    """Negative counts wrap around from the number of cores."""
    workers = operator.index(workers)
    if workers == 0:
        raise ValueError("workers must not be zero")
    if workers < -_CORES:
        raise ValueError(
            f"workers value out of range; got {workers}, must not be less than {-_CORES}"
        )
    return workers if workers > 0 else workers + 1 + _CORES


def threads_for(workers: int | None) -> int:
    """More threads than the process has cores would only wait for each other."""
    wanted = default_workers.get() if workers is None else count_workers(workers)
    return wanted if wanted == 1 else min(wanted, usable_cores(), _core.MAX_THREADS)


def get_workers() -> int:
    """The number of workers of a call that names none."""
    return default_workers.get()


@contextlib.contextmanager
def set_workers(workers: int) -> Iterator[None]:
    """Sets that number within a `with` block, for this thread."""
    token = default_workers.set(count_workers(workers))
    try:
        yield
    finally:
        default_workers.reset(token)
