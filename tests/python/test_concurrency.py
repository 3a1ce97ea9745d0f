"""Threads, the GIL and child processes."""

import multiprocessing
import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import gyrefft
import pytest
from reference import KINDS, assert_result, check, natural_type, noise

LARGE = (512, 512)


@pytest.mark.parametrize("way", ["function", "plan", "planning"])
def test_the_gil_is_released(way):
    """With switching off, another thread runs only if a call lets it."""
    x = noise(LARGE, "D")
    plan = gyrefft.Plan("fft", x.shape, x.dtype)
    # In place, NumPy has no memory to get, for which it might release the GIL itself.
    call = {
        "function": lambda: gyrefft.fft(x, norm="ortho", overwrite_x=True),
        "plan": lambda: plan(x, overwrite_x=True),
        "planning": lambda: gyrefft.Plan("fft", 65537, "D"),
    }[way]
    call()
    gate = threading.Lock()
    gate.acquire()
    ran = []
    other = threading.Thread(target=lambda: ran.append(gate.acquire()))
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        other.start()
        gate.release()
        for _ in range(100):
            if not ran:
                call()
        ran_during_a_call = bool(ran)
    finally:
        sys.setswitchinterval(interval)
        other.join()
    assert ran_during_a_call


def test_many_threads_call_at_once():
    def work(i):
        name = KINDS[i % len(KINDS)]
        check(name, noise((16, 100 + i % 7), natural_type(name), i), workers=1 + i % 2)
        if i % 25 == 0:
            gyrefft.clear_cache()

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(work, range(200)))


def test_set_workers_nests_and_stays_in_its_thread():
    with gyrefft.set_workers(3), ThreadPoolExecutor(1) as pool:
        with gyrefft.set_workers(-1):
            assert gyrefft.get_workers() == os.cpu_count()
        assert gyrefft.get_workers() == 3
        assert pool.submit(gyrefft.get_workers).result() == 1
    assert gyrefft.get_workers() == 1
    with pytest.raises(ValueError, match="zero"), gyrefft.set_workers(0):
        pass


def test_workers_do_not_change_the_bits():
    x = noise(LARGE, "F")
    assert len({gyrefft.fft2(x, workers=n).tobytes() for n in (1, 2, -1, 100000)}) == 1


@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_multiprocessing_after_threaded_use(method):
    x = noise(LARGE, "F")
    plan = gyrefft.Plan("fft", x.shape, x.dtype, axes=(0, 1), workers=2)
    plan(x)
    gyrefft.fft2(x, workers=2)
    with multiprocessing.get_context(method).Pool(2) as pool:
        tasks = [pool.apply_async(gyrefft.fft2, [x], {"workers": 2}), pool.apply_async(plan, [x])]
        for task in tasks:
            assert_result("fft2", x, task.get(timeout=120))
    check("fft2", x, workers=2)
