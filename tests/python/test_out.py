"""NumPy's `out`, and `overwrite_x`."""

import gyrefft
import numpy as np
import pytest
from reference import FUNCTIONS, KINDS, assert_result, natural_type, noise

SHAPE = (24, 24)


@pytest.mark.parametrize("name", FUNCTIONS)
@pytest.mark.parametrize("offset", [-208, -16, 0, 16, 208])
def test_out_shares_memory_with_the_input(name, offset):
    values = noise(SHAPE, natural_type(name))
    function = getattr(gyrefft, name)
    form = function(values)
    memory = bytearray(4 * values.nbytes)
    x = np.ndarray(SHAPE, values.dtype, memory, 256)
    x[...] = values
    out = np.ndarray(form.shape, form.dtype, memory, 256 + offset)
    assert function(x, out=out) is out
    assert_result(name, values, out)


@pytest.mark.parametrize("name", ["fft", "ifft2", "dct", "idstn"])
@pytest.mark.parametrize("view", [lambda x: x, np.transpose, np.flip], ids=["same", "T", "flip"])
@pytest.mark.parametrize("step", [1, -2])
def test_out_is_a_view_of_the_input(name, view, step):
    values = noise(SHAPE, natural_type(name))
    x = np.repeat(values, abs(step), axis=1)[:, ::step]
    x[...] = values
    out = view(x)
    getattr(gyrefft, name)(x, out=out)
    assert_result(name, values, out)


def test_only_out_is_written():
    x = noise(SHAPE, "d")
    frame = np.full((26, 60), 7j)
    out = frame[1:-1, 4:52:2]
    assert_result("fft2", x, gyrefft.fft2(x, out=out))
    out[...] = 7j
    assert (frame == 7j).all()


@pytest.mark.parametrize("given, wanted", ["FD", "DF", "fD"])
def test_out_of_another_precision(given, wanted):
    x = noise(SHAPE, given)
    out = np.empty(SHAPE, wanted)
    assert gyrefft.fft(x, out=out) is out
    np.testing.assert_array_equal(out, gyrefft.fft(x).astype(wanted))


def test_out_where_there_is_no_single_transform():
    out = np.ones((3, 4), "D")
    assert not gyrefft.fft(np.zeros((3, 0)), 4, out=out).any()
    x = noise((2,) * 10, "D")
    assert_result("fftn", x, gyrefft.fftn(x, out=np.empty_like(x)))


@pytest.mark.parametrize(
    "out, error, message",
    [
        (np.ones((4, 5), "D"), ValueError, r"\(4, 5\).*\(4, 6\)"),
        (np.ones((1, 4, 6), "D"), ValueError, r"\(1, 4, 6\)"),
        (np.ones((4, 6), "d"), TypeError, "float64"),
        (np.ones((4, 6), "i"), TypeError, "int32"),
        (np.broadcast_to(np.ones((4, 6), "D"), (4, 6)), ValueError, "read-only"),
        (np.ndarray((4, 6), "D", np.ones(6, "D"), strides=(0, 16)), ValueError, "overlap"),
        ([[1] * 6] * 4, TypeError, "list"),
    ],
)
def test_bad_out_is_refused_and_unchanged(out, error, message):
    with pytest.raises(error, match=message):
        gyrefft.fft(noise((4, 6), "D"), out=out)
    assert np.all(np.asarray(out) == 1)


@pytest.mark.parametrize("name", ["fft", "ifftn", "dct", "idstn"])
def test_overwrite_x_reuses_the_input(name):
    values = noise(SHAPE, natural_type(name))
    x = values.copy()
    result = getattr(gyrefft, name)(x, overwrite_x=True)
    assert np.shares_memory(result, x)
    assert_result(name, values, result)


@pytest.mark.parametrize("name", KINDS)
def test_results_are_the_callers_own(name):
    x = noise(SHAPE, natural_type(name))
    first = getattr(gyrefft, name)(x)
    getattr(gyrefft, name)(-x).fill(0)
    assert_result(name, x, first)
