"""Where a call goes that gyrefft does not serve, among other back ends."""

from concurrent.futures import ThreadPoolExecutor

import gyrefft
import numpy as np
import pytest
import scipy.fft
from engines import engines
from reference import assert_strictly_close
from scipy._lib import uarray
from scipy.fft import register_backend, set_backend, set_global_backend, skip_backend

CALLS = {
    "fht": lambda: scipy.fft.fht(np.ones(8), 1.0, 0.0),
    "long double": lambda: scipy.fft.fft(np.ones(8, np.longdouble)),
    "long double fht": lambda: scipy.fft.fht(np.ones(8, np.longdouble), 1.0, 0.0),
}
FROM_SCIPY = {name: call() for name, call in CALLS.items()}

pytestmark = pytest.mark.parametrize("name", CALLS)


class Answering:
    __ua_domain__ = "numpy.scipy.fft"

    def __init__(self, answer):
        self.answer = answer

    def __ua_function__(self, method, args, kwargs):
        return self.answer


@pytest.fixture(autouse=True)
def restore_backends():
    yield
    uarray.clear_backends("numpy.scipy.fft")
    set_global_backend("scipy", try_last=True)


def assert_scipy_serves(name):
    assert_strictly_close(CALLS[name](), FROM_SCIPY[name], atol=1e-14)


def assert_none_serves(name):
    with pytest.raises(uarray.BackendNotImplementedError):
        CALLS[name]()


def assert_gyre_still_serves():
    with engines() as seen:
        assert scipy.fft.rfft([1, 1]).tolist() == [2, 0]
    assert seen == {"gyre"}


def test_an_outer_block_is_next(name):
    with set_backend(Answering("outer")), set_backend(gyrefft):
        assert CALLS[name]() == "outer"
        with set_backend(Answering(NotImplemented)), set_backend(gyrefft):
            assert CALLS[name]() == "outer"


def test_another_global_back_end_is_next(name):
    set_global_backend(Answering("global"))
    with set_backend(gyrefft):
        assert CALLS[name]() == "global"


@pytest.mark.parametrize("try_last", [False, True])
def test_registered_back_ends_come_before_scipy(name, try_last):
    set_global_backend(gyrefft, try_last=try_last)
    assert_scipy_serves(name)
    register_backend(Answering(NotImplemented))
    assert_scipy_serves(name)
    assert_gyre_still_serves()
    register_backend(Answering("registered"))
    assert CALLS[name]() == "registered"


def test_as_a_registered_back_end(name):
    register_backend(gyrefft)
    assert_scipy_serves(name)
    assert_gyre_still_serves()
    register_backend(Answering("later"))
    assert CALLS[name]() == "later"


@pytest.mark.parametrize("option", ["only", "coerce"])
def test_only_means_only(name, option):
    register_backend(Answering("registered"))
    with set_backend(gyrefft, **{option: True}):
        assert_none_serves(name)
        assert_gyre_still_serves()
    with set_backend(Answering(NotImplemented), **{option: True}), set_backend(gyrefft):
        assert_none_serves(name)
    set_global_backend(gyrefft, **{option: True})
    assert_none_serves(name)
    assert_gyre_still_serves()


def test_a_skipped_scipy_is_not_used(name):
    with skip_backend("scipy"), set_backend(gyrefft):
        assert_none_serves(name)
        assert_gyre_still_serves()
    set_global_backend(gyrefft)
    with skip_backend("scipy"):
        assert_none_serves(name)
    assert_scipy_serves(name)


def test_a_skipped_back_end_is_passed_over(name):
    skipped = Answering("skipped")
    with set_backend(skipped), set_backend(gyrefft), skip_backend(skipped):
        assert_scipy_serves(name)
    with set_backend(gyrefft, only=True), skip_backend(gyrefft):
        assert_scipy_serves(name)


def test_scipy_is_reached_from_any_thread(name):
    set_global_backend(gyrefft)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(assert_scipy_serves, [name] * 20))


def test_a_call_leaves_no_back_end_behind(name):
    set_global_backend(gyrefft)
    assert_scipy_serves(name)
    set_global_backend(Answering(NotImplemented))
    assert_none_serves(name)
