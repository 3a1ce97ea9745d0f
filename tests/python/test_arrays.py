"""Input in every form that people have it in."""

import array

import gyrefft
import layouts
import numpy as np
import pytest
import scipy.fft
from reference import (
    FUNCTIONS,
    KINDS,
    NUMPY_VERSION,
    assert_result,
    assert_strictly_close,
    check,
    native_types,
    natural_type,
    noise,
)

SHAPE = (6, 10, 9)
MOST_DIMENSIONS = 64 if NUMPY_VERSION.major >= 2 else 32
N_FORMS = [kind + "n" for kind in KINDS]


@pytest.mark.parametrize("name", FUNCTIONS)
def test_layouts(name):
    for dtype in native_types(name):
        for layout in layouts.ALL:
            check(name, layout(noise(SHAPE, dtype)))


@pytest.mark.parametrize("name", FUNCTIONS)
def test_types_that_are_converted(name):
    values = abs(noise(SHAPE, "d") * 20)
    for dtype in ["i1", "u1", "i2", ">i2", "u2", "i4", "u4", "i8", "u8", "f2", ">f2", object]:
        check(name, (values - values.mean() * (np.dtype(dtype).kind != "u")).astype(dtype))
    check(name, values > 15)


@pytest.mark.parametrize("name", FUNCTIONS)
def test_broadcast_and_overlapping_views(name):
    x = noise((300, 1, 12), natural_type(name))
    check(name, np.broadcast_to(x, (300, 5, 12)))
    check(name, np.broadcast_to(x[..., :1], (300, 7, 8)), overwrite_x=True)
    check(name, np.lib.stride_tricks.sliding_window_view(x.ravel(), 64)[::16], overwrite_x=True)


def test_sequences_and_buffers():
    x = noise((16, 20), "d")
    row = x.ravel()
    for given in (x.tolist(), tuple(x), list(row), range(-150, 150), array.array("f", row), x.data):
        check("fft", given)
    check("fft2", (x + 1j).tolist())


class Tagged(np.ndarray):
    pass


class Wrapper:
    def __init__(self, values):
        self.values = values

    def __array__(self, dtype=None, copy=None):
        return (np.array if copy else np.asarray)(self.values, dtype)


@pytest.mark.parametrize("name", ["fft", "rfft2", "dctn"])
def test_subclasses_and_wrappers_give_plain_arrays(name, tmp_path):
    x = noise((16, 20), "f")
    np.save(tmp_path / "x.npy", x)
    mapped = np.load(tmp_path / "x.npy", mmap_mode="r")
    for given in (x.view(Tagged), x.view(np.matrix), np.ma.array(x), mapped, Wrapper(x)):
        check(name, given)
    assert type(getattr(gyrefft, name)(x.copy().view(Tagged), overwrite_x=True)) is np.ndarray


@pytest.mark.parametrize("name", KINDS)
def test_empty(name):
    for dtype in native_types(name):
        check(name, np.zeros((0, 8), dtype))
        check(name + "n", np.zeros((4, 0, 8), dtype), axes=(0, 2))
        assert not check(name, np.zeros((3, 0), dtype), n=4).any()


@pytest.mark.parametrize("name", N_FORMS)
@pytest.mark.parametrize(
    "shape, axes",
    [
        ((2,) * 9 + (3,), None),
        ((3, 2, 2, 2, 2, 2, 2, 2, 2, 2, 4), (10, 3, 1, 9, 2, 8, 4, 7, 5, 0)),
        ((2,) * 12, (5,)),
        ((2, 1) * 8 + (5,), (0, -1)),
        ((1, 2) * 9 + (4,), None),
        ((1,) * (MOST_DIMENSIONS - 4) + (3, 4, 5, 6), (0, -3, -1)),
    ],
    ids=["10 axes", "10 shuffled axes", "11 loops", "17 dimensions", "19 axes", "most dimensions"],
)
def test_many_dimensions(name, shape, axes):
    for dtype in native_types(name)[::3]:
        x = noise(np.prod(shape), dtype).reshape(shape)
        check(name, x, axes=axes, norm="ortho")
        check(name, layouts.fortran(x), axes=axes)


@pytest.mark.parametrize("name", ["fftn", "ifftn", "dctn", "idstn"])
def test_no_axes(name):
    for x in (noise((3, 4), "f"), np.arange(5), np.array(2.5)):
        expected = getattr(scipy.fft, name)(x, axes=())
        assert_strictly_close(getattr(gyrefft, name)(x, axes=()), expected)
        plan = gyrefft.Plan(name[:-1], x.shape, x.dtype, axes=())
        assert_strictly_close(plan(x), x.astype(plan.output_dtype))


@pytest.mark.parametrize("name", KINDS)
def test_nan_stays_in_its_row(name):
    x = noise((9, 64), natural_type(name))
    x[4, 7] = np.nan
    result = getattr(gyrefft, name)(x)
    assert np.isnan(result[4]).any()
    assert_result(name, np.delete(x, 4, 0), np.delete(result, 4, 0))


@pytest.mark.parametrize("name", KINDS)
@pytest.mark.parametrize("n", [2**16, 65537])
def test_long_on_threads(name, n):
    check(name, noise(n, natural_type(name, "float32")), workers=2)
