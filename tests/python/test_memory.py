"""Views are not copied, and calls leak neither references nor memory."""

import contextlib
import functools
import gc
import sys
import tracemalloc

import gyrefft
import layouts
import numpy as np
import pytest
from reference import KINDS, natural_type, noise

SHAPE = (256, 256)
# Room for the small objects of a call. The least array of that shape has 256 KiB.
SLACK = 32 * 1024


def traced(call):
    """The bytes that a call leaves allocated, and the most that it held."""
    call()
    tracemalloc.start()
    try:
        call()
        return tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()


def broadcast(x):
    return np.broadcast_to(x[0], x.shape)


@pytest.mark.parametrize("name", [*KINDS, "fft2", "rfftn", "irfftn", "dctn"])
@pytest.mark.parametrize("real", ["float32", "float64"])
def test_native_views_are_not_copied(name, real):
    function = getattr(gyrefft, name)
    values = noise(SHAPE, natural_type(name, real))
    form = function(values)
    for layout in [*layouts.NATIVE, layouts.read_only, broadcast]:
        x = layout(values)
        assert traced(lambda x=x: function(x))[1] < form.nbytes + SLACK, layout
    for layout in layouts.NATIVE:
        out = layout(form)
        assert traced(lambda out=out: function(values, out=out))[1] < SLACK, layout


def test_real_input_is_not_made_complex():
    x = noise(SHAPE, "f")
    assert traced(lambda: gyrefft.fft2(x))[1] < 2 * x.nbytes + SLACK


def test_a_copy_would_be_seen():
    x = layouts.byte_swapped(noise(SHAPE, "f"))
    out = gyrefft.rfft(x)
    assert traced(lambda: gyrefft.rfft(x, out=out))[1] >= x.nbytes


def test_nothing_leaks():
    x, out, integers = noise((4, 16), "D"), np.empty((4, 16), "D"), np.ones((4, 16), int)
    overlapping = np.ndarray(out.shape, "D", np.ones(16, "D"), strides=(0, 16))

    def calls():
        for _ in range(500):
            gyrefft.fft(x)
            gyrefft.fft2(x, out=out, workers=2)
            gyrefft.fft(out, overwrite_x=True, norm="ortho")
            gyrefft.dct(integers)
            gyrefft.fft(integers, out=out)
            plan = gyrefft.Plan("fft", x.shape, x.dtype)
            plan(x, out=out)
            plan.describe()
            for bad in (lambda: gyrefft.fft(x, out=overlapping), lambda: gyrefft.fft(["a"])):
                with contextlib.suppress(ValueError):
                    bad()
        sys._clear_type_cache()  # it holds on to some strings
        gc.collect()

    watched = [x, out, integers, overlapping, x.dtype, gyrefft._core.Transform]
    calls()
    before = list(map(sys.getrefcount, watched))
    assert traced(calls)[0] < 500 * 16
    assert list(map(sys.getrefcount, watched)) == before


@pytest.mark.parametrize("real", ["float32", "float64"])
def test_jobs_allocate_only_their_results(real):
    values, taps = noise((2, 1 << 16), real), noise((1, 50), real)
    staged = gyrefft.Plan("rfft", values.shape, real, s=512, in_factors=2, output="power")
    jobs = [
        lambda x: gyrefft.audio.stft(x, n_fft=1024, hop_length=1024, pad_mode="reflect"),
        lambda x: gyrefft.audio.melspectrogram(y=x),
        lambda x: gyrefft.signal.welch(x)[1],
        lambda x: gyrefft.signal.welch(x.T, axis=0)[1],
        lambda x: gyrefft.signal.fftconvolve(x, taps),
        lambda x: gyrefft.signal.fftconvolve(taps, x),
        lambda x: gyrefft.signal.zoom_fft(x, 0.1, 64),
        staged,
    ]
    for layout in layouts.NATIVE:
        x = layout(values)
        for index, job in enumerate(jobs):
            assert traced(functools.partial(job, x))[1] < job(x).nbytes + SLACK, (index, layout)
    spectra = gyrefft.audio.stft(values)
    for layout in layouts.NATIVE:
        out, signal = layout(spectra), layout(values)
        assert traced(functools.partial(gyrefft.audio.stft, values, out=out))[1] < SLACK
        assert traced(functools.partial(gyrefft.audio.istft, out, out=signal))[1] < SLACK


def test_stored_integers_are_not_converted_first():
    x = np.ones((1 << 17, 2), "int16")
    frames = np.lib.stride_tricks.sliding_window_view(x, (256, 2))[::128, 0]
    plan = gyrefft.Plan("fft", frames.shape[:2], "F", in_storage="int16", summed_axes=0)
    assert traced(lambda: plan(frames))[1] < SLACK
    assert traced(lambda: gyrefft.signal.welch(x[:, 0]))[1] < SLACK


def test_the_cache_of_jobs_is_bounded():
    x, limit = noise(1 << 14, "d"), 4 << 20

    def calls():
        gyrefft.clear_cache()
        for n in range(1 << 13, (1 << 13) + 3000, 60):
            gyrefft.signal.periodogram(x[:n], window="hann", nfft=len(x))

    assert traced(calls)[0] > limit // 2
    try:
        gyrefft.set_cache_limit(limit)
        assert traced(calls)[0] < limit // 4
        gyrefft.set_cache_limit(0)
        assert traced(calls)[0] < SLACK
    finally:
        gyrefft.set_cache_limit(256 << 20)


def test_jobs_leak_nothing():
    x, taps = noise(64, "d"), noise(8, "d")

    def calls():
        for _ in range(100):
            gyrefft.audio.istft(gyrefft.audio.stft(x, n_fft=8, window=taps), window=taps)
            gyrefft.signal.fftconvolve(x, taps)
            gyrefft.signal.zoom_fft(x, 0.5)
            gyrefft.Convolver(taps)(x)
            plan = gyrefft.Plan("rfft", 64, "d", in_factors=x)
            plan(x, in_factors=x)
            plan.describe()
            gyrefft.import_wisdom(gyrefft.export_wisdom())
            with contextlib.suppress(ValueError):
                gyrefft.signal.welch(x, window=[0.0, 0.0])
            gyrefft.clear_cache()
        sys._clear_type_cache()
        gc.collect()

    watched = [x, taps, gyrefft._core.JobPlan, gyrefft._core.Convolver]
    calls()
    before = list(map(sys.getrefcount, watched))
    assert traced(calls)[0] < 100 * 32
    assert list(map(sys.getrefcount, watched)) == before
