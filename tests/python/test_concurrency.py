"""Threads, the GIL and child processes."""

import multiprocessing
import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import gyrefft
import numpy as np
import pytest
from reference import KINDS, assert_result, check, natural_type, noise

LARGE = (512, 512)


@pytest.mark.parametrize("way", ["function", "plan", "planning", "job", "stages", "convolver"])
def test_the_gil_is_released(way):
    """With switching off, another thread runs only if a call lets it."""
    x = noise(LARGE, "D")
    plan = gyrefft.Plan("fft", x.shape, x.dtype)
    staged = gyrefft.Plan("fft", x.shape, x.dtype, out_starts=3)
    convolver, out = gyrefft.Convolver(x[0], channels=len(x)), x.copy()
    # In place, NumPy has no memory to get, for which it might release the GIL itself.
    call = {
        "function": lambda: gyrefft.fft(x, norm="ortho", overwrite_x=True),
        "plan": lambda: plan(x, overwrite_x=True),
        "planning": lambda: gyrefft.Plan("fft", 65537, "D"),
        "job": lambda: gyrefft.signal.zoom_fft(x, 0.5, 1),
        "stages": lambda: staged(x, out=out),
        "convolver": lambda: convolver(x, out=out),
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


@pytest.mark.skipif(sys.platform != "linux", reason="pins a thread as Linux does")
def test_a_pinned_caller_still_gets_all_cores():
    program = """
import os, gyrefft
os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
print(gyrefft._workers.threads_for(-1))
"""
    pinned = subprocess.check_output([sys.executable, "-c", program])
    assert int(pinned) == gyrefft._workers.threads_for(-1)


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


def run_jobs(size):
    """The bits of every job's result."""
    x = noise(size, "f")
    spectra = gyrefft.audio.stft(x, n_fft=256)
    results = [
        spectra,
        gyrefft.audio.istft(spectra),
        gyrefft.audio.melspectrogram(y=x, n_fft=512, n_mels=20),
        gyrefft.signal.welch(x)[1],
        gyrefft.signal.fftconvolve(x, x[:300]),
        gyrefft.signal.zoom_fft(x[: size // 8 * 8].reshape(8, -1), 0.3, 50),
        gyrefft.Plan("rfft", size, "f", output="power")(x, in_factors=x),
    ]
    return [result.tobytes() for result in results]


def test_many_threads_run_jobs_at_once():
    sizes = [3000 + i % 5 for i in range(40)]
    expected = {size: run_jobs(size) for size in set(sizes)}

    def work(size):
        if size == sizes[0]:
            gyrefft.clear_cache()
        return run_jobs(size)

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(work, sizes)) == [expected[size] for size in sizes]


def test_jobs_follow_set_workers_with_the_same_bits(monkeypatch):
    expected, asked = run_jobs(1 << 18), []
    monkeypatch.setattr(gyrefft._workers, "usable_cores", lambda: asked.append(True) or 2)
    with gyrefft.set_workers(2):
        assert run_jobs(1 << 18) == expected
    assert len(asked) == len(expected)


def test_threads_take_turns_at_a_convolver():
    """All blocks are alike, so the results are the same in any order of the calls."""
    taps, block = noise(20000, "f"), noise(2000, "f", 1)
    alone, shared = gyrefft.Convolver(taps), gyrefft.Convolver(taps)
    with ThreadPoolExecutor(8) as pool:
        results = list(pool.map(shared, [block] * 64))
    assert sorted(y.tobytes() for y in results) == sorted(alone(block).tobytes() for _ in results)


@pytest.mark.filterwarnings("ignore:.*fork")
def test_jobs_and_convolvers_after_fork():
    taps, x = noise(500, "d"), noise(300, "d", 1)
    idle, busy, twin = (gyrefft.Convolver(taps) for _ in range(3))
    first, second = twin(x), twin(x)
    idle(x)
    busy(x)
    with gyrefft.set_workers(2):
        expected = run_jobs(1 << 16)

    def in_child():
        np.testing.assert_array_equal(idle(x), second)
        np.testing.assert_array_equal(busy(x), first)
        assert run_jobs(1 << 16) == expected

    child = multiprocessing.get_context("fork").Process(target=in_child, daemon=True)
    with busy._lock:  # as if another thread were in a call
        child.start()
    child.join(120)
    assert child.exitcode == 0
    np.testing.assert_array_equal(busy(x), second)
