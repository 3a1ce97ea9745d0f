"""patch_numpy: its reach, its end, threads and child processes."""

import inspect
import multiprocessing
import pickle
import threading
from concurrent.futures import ThreadPoolExecutor

import gyrefft
import numpy as np
import pytest
from gyrefft import numpy_fft
from numpy.fft import rfft as imported_before
from probes import is_patched, runs_on_gyre
from reference import assert_near, noise

NAMES = [name for name in np.fft.__all__ if "freq" not in name and "shift" not in name]


@pytest.mark.parametrize("name", NAMES)
def test_each_function_keeps_all_but_its_engine(name):
    function = getattr(np.fft, name)
    a = noise((6, 10), "f")
    before = inspect.signature(function), function.__doc__, pickle.dumps(function)
    with gyrefft.patch_numpy():
        assert getattr(np.fft, name) is function
        assert (inspect.signature(function), function.__doc__, pickle.dumps(function)) == before
        assert runs_on_gyre(function, a)
        result = function(a=a, norm="ortho")
    np.testing.assert_array_equal(result, getattr(numpy_fft, name)(a, norm="ortho"))
    assert not runs_on_gyre(function, a)


@pytest.mark.parametrize("name", NAMES)
def test_long_double_keeps_numpys_result(name):
    a = noise((6, 10), "g") / 3
    expected = getattr(np.fft, name)(a)
    with gyrefft.patch_numpy():
        result = getattr(np.fft, name)(a)
    # NumPy 1 narrows it to double in its first step, and the rest are then Gyre's.
    assert_near(result, expected, expected.dtype)


def test_reaches_an_earlier_import():
    with gyrefft.patch_numpy():
        assert runs_on_gyre(imported_before, np.ones(8))
    assert not runs_on_gyre(imported_before, np.ones(8))


def test_lasts_until_every_patch_is_restored():
    first = gyrefft.patch_numpy()
    with gyrefft.patch_numpy() as second:
        with pytest.raises(KeyError), gyrefft.patch_numpy():
            raise KeyError
        first.restore()
        first.restore()
        assert is_patched()
    assert not is_patched()
    with gyrefft.patch_numpy():
        second.restore()
        assert is_patched()


def test_refuses_a_function_that_is_not_numpys(monkeypatch):
    gyrefft._numpy_patch._prepared.cache_clear()
    monkeypatch.setitem(gyrefft._numpy_own.DISPATCHERS, "ihfft", gyrefft.ihfft)
    with pytest.raises(RuntimeError, match=r"numpy\.fft\.ihfft, which has been replaced"):
        gyrefft.patch_numpy()
    assert not is_patched()


def test_threads_patch_and_transform_at_once():
    a = noise((8, 30), "D")
    expected = np.fft.fft2(a)
    start = threading.Barrier(4)

    def work(patches):
        start.wait()
        for _ in range(50):
            if patches:
                with gyrefft.patch_numpy():
                    assert is_patched()
            assert_near(np.fft.fft2(a), expected, "D")

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, [True, True, False, False]))
        assert not is_patched()
        with gyrefft.patch_numpy():
            assert pool.submit(is_patched).result()


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_children_have_it_only_if_started_meanwhile(method):
    context = multiprocessing.get_context(method)
    with gyrefft.patch_numpy(), context.Pool(1) as pool:
        assert pool.apply(is_patched)
    with context.Pool(1) as pool:
        assert not pool.apply(is_patched)
