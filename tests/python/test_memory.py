"""Views are not copied, and calls leak neither references nor memory."""

import contextlib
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
