"""The Convolver, against convolutions in one piece."""

import copy
import itertools

import layouts
import numpy as np
import pytest
import scipy.signal
from gyrefft import Convolver
from reference import NATIVE_TYPES, assert_near, in_double, noise


def start_of_convolution(x, taps):
    x, taps = in_double(x), in_double(taps)
    taps = taps.reshape((1,) * (x.ndim - taps.ndim) + taps.shape)
    return scipy.signal.fftconvolve(x, taps, axes=-1)[..., : x.shape[-1]]


@pytest.mark.parametrize("dtype", NATIVE_TYPES)
@pytest.mark.parametrize("count", [1, 30, 5000])
def test_blocks_of_any_size(dtype, count):
    x, taps = noise(1072 * 7, dtype), noise(count, dtype, 1)
    convolver = Convolver(taps)
    cuts = list(itertools.accumulate([1, 7, 0, 64, 1000] * 7))
    result = np.concatenate([convolver(block) for block in np.split(x, cuts)])
    assert_near(result, start_of_convolution(x, taps), dtype)
    convolver.reset()
    np.testing.assert_array_equal(convolver(x), result)


def test_an_impulse_in_the_last_tap_delays():
    x = noise(9000, "f")
    for count in {max(1, (k << p) + d) for p in range(12) for k in (2, 3) for d in (-1, 0, 1)}:
        taps = np.zeros(count, "f")
        taps[-1] = 1
        assert_near(Convolver(taps)(x), np.pad(x, (count - 1, 0))[: len(x)], "f", level=1)


@pytest.mark.parametrize("layout", layouts.WRITABLE)
@pytest.mark.parametrize("shape", [(200,), (3, 200)])
@pytest.mark.parametrize("axis", [-1, 0])
def test_channels_and_out(layout, shape, axis):
    x, taps = noise((3, 500), "f"), noise(shape, "d", 1).astype("f")
    turned = np.transpose if axis == 0 else np.asarray
    convolver = Convolver(turned(taps).astype("d"), channels=3, axis=axis, dtype="float32")
    first, second, third = (layout(turned(block)) for block in np.split(x, [100, 300], axis=1))
    out = layout(np.full(second.shape, np.nan, "f"))
    results = [convolver(first), convolver(second, out=out), convolver(third, out=third)]
    assert results[1] is out and results[2] is third
    result = np.concatenate([turned(y.astype("f")) for y in results], axis=1)
    assert_near(result, start_of_convolution(x, taps), "f")


def test_out_may_overlap_the_block():
    memory, taps = noise(300, "d"), noise(100, "d", 1)
    expected = start_of_convolution(memory[:250], taps)
    assert_near(Convolver(taps)(memory[:250], out=memory[50:]), expected, "d")


def test_the_filter_is_copied_and_integers_are_converted():
    taps = np.array([1, 2], "f")
    convolver = Convolver(taps)
    taps[:] = 0
    assert_near(convolver(np.array([1, -32768], "i2")), [1, -32766], "f")
    assert_near(Convolver([[1, 2], [0, 3]])([[1, 0], [2, 0]]), [[1, 2], [0, 6]], "d")


@pytest.mark.parametrize(
    "call, error, message",
    [
        (lambda: Convolver([]), ValueError, r"\(0,\)"),
        (lambda: Convolver(1.0), ValueError, r"\(\)"),
        (lambda: Convolver([1], channels=0), ValueError, "channels is 0"),
        (lambda: Convolver(np.ones((2, 5)), channels=3), ValueError, "3.*2 filters"),
        (lambda: Convolver([1], axis=1), IndexError, "axis 1"),
        (lambda: Convolver([1j], dtype="d"), TypeError, "complex128"),
        (lambda: Convolver([1], dtype="f")(np.ones(3)), TypeError, "float64.*float32"),
        (lambda: Convolver([1], channels=2)(np.ones((5, 2))), ValueError, r"\(2, samples\)"),
        (lambda: Convolver([1], channels=2)(np.ones((5, 0))), ValueError, r"\(2, samples\)"),
        (lambda: Convolver([1])(np.ones(3), out=np.ones(4)), ValueError, r"\(4,\)"),
        (lambda: copy.copy(Convolver([1])), TypeError, "cannot be copied"),
    ],
)
def test_bad_arguments(call, error, message):
    with pytest.raises(error, match=message):
        call()
