"""A pytest plugin that runs SciPy's tests with gyrefft as the back end, and counts its calls."""

import collections
import multiprocessing
import re
from pathlib import Path

import gyrefft
import pytest
import scipy.fft

EXPECTED_FAILURES = Path(__file__).with_name("expected_failures.txt")
TRANSFORMS = [name for name in gyrefft.__all__ if re.fullmatch(r"i?([rh]?fft[2n]?|d[cs]tn?)", name)]

calls = collections.Counter()
scipy.fft.set_global_backend(gyrefft)


def counted(name, function):
    def call(*args, **kwargs):
        calls[name] += 1
        return function(*args, **kwargs)

    return call


def pytest_configure():
    # Counting here, and not at the protocol, leaves out the calls that are handed back.
    functions = gyrefft._backend._FUNCTIONS
    functions.update({name: counted(name, function) for name, function in functions.items()})
    # SciPy's tests compare the bits of a child process with its parent's.
    multiprocessing.set_forkserver_preload([__name__])


def pytest_collection_modifyitems(items):
    for line in EXPECTED_FAILURES.read_text().splitlines():
        if not line or line.startswith("#"):
            continue
        pattern, reason = line.split("  ", 1)
        matches = [item for item in items if re.search(pattern, item.nodeid)]
        if not matches:
            raise pytest.UsageError(f"{EXPECTED_FAILURES.name}: no test matches {pattern}")
        for item in matches:
            item.add_marker(pytest.mark.xfail(reason=reason.strip(), raises=AssertionError))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    """Some test files import SciPy's own engine. They get the public functions in its place."""
    with pytest.MonkeyPatch.context() as patch:
        if isinstance(collector, pytest.Module) and "_pocketfft" in collector.path.parts:
            for module in (scipy.fft._pocketfft, scipy.fft._pocketfft.realtransforms):
                for name in vars(module).keys() & TRANSFORMS:
                    patch.setattr(module, name, getattr(scipy.fft, name))
        return (yield)


@pytest.fixture(autouse=True)
def count_calls_of_package(request):
    before = sum(calls[name] for name in TRANSFORMS)
    yield
    package = ".".join(request.module.__name__.split(".")[:2])
    calls[package] += sum(calls[name] for name in TRANSFORMS) - before


def pytest_sessionfinish(session):
    missed = [name for name in [*TRANSFORMS, "scipy.fft", "scipy.signal"] if not calls[name]]
    print(f"\ngyrefft took {calls['scipy.fft']} calls of scipy.fft's tests", end=" ")
    print(f"and {calls['scipy.signal']} of scipy.signal's")
    if missed:
        print(f"No call reached gyrefft for: {', '.join(missed)}")
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
