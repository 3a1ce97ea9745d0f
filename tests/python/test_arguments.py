"""Signatures, exceptions and helper functions, against SciPy's."""

import inspect

import gyrefft
import numpy as np
import pytest
import scipy.fft
from hypothesis import given
from hypothesis import strategies as st
from reference import (
    FUNCTIONS,
    KINDS,
    NUMPY_VERSION,
    assert_result,
    assert_strictly_close,
    check,
    natural_type,
    noise,
)

HELPERS = ["fftfreq", "rfftfreq", "fftshift", "ifftshift", "next_fast_len", "prev_fast_len"]
X = np.ones((4, 6))


def parameters(function):
    return [(p.name, p.kind, p.default) for p in inspect.signature(function).parameters.values()]


@pytest.mark.parametrize("name", [*FUNCTIONS, *HELPERS, "get_workers", "set_workers"])
def test_signature(name):
    out = [("out", inspect.Parameter.KEYWORD_ONLY, None)] if name in FUNCTIONS else []
    assert parameters(getattr(gyrefft, name)) == parameters(getattr(scipy.fft, name)) + out


def assert_same_exception(name, *args, **options):
    with pytest.raises(Exception) as expected:  # noqa: B017
        getattr(scipy.fft, name)(*args, **options)
    with pytest.raises(expected.type) as raised:
        getattr(gyrefft, name)(*args, **options)
    assert raised.type is expected.type


@pytest.mark.parametrize("name", FUNCTIONS)
def test_exceptions(name):
    bad = {"norm": ["unit", 1], "workers": [0, -100000, 1.5, "2"], "plan": ["mine"]}
    if name in KINDS:
        bad.update(n=[-1, 4.0, 2.5, "4"], axis=[2, -3, 1.0, None])
    else:
        bad.update(s=[(0, 2), (2, -2), (2, 2, 2), (4.0, 6.0), (None, 6), "ab"])
        bad.update(axes=[(0, 0), (1, -1), (0, 2), (0.0, 1.0), 1.5])
    if "type" in inspect.signature(getattr(scipy.fft, name)).parameters:
        bad.update(type=[0, 5, -1])
    # A call that was cached must not let an equal float through.
    getattr(gyrefft, name)(X, **({"n": 4} if name in KINDS else {"s": (4, 6)}))
    for option, values in bad.items():
        for value in values:
            assert_same_exception(name, X, **{option: value})
    ragged = [[[1, 2], [3]]] if NUMPY_VERSION >= "1.24.0" else []  # before, an array of lists
    for x in ([], [[]], *ragged, [["a", "b"], ["c", "d"]], np.full((2, 2), {})):
        assert_same_exception(name, x)


@pytest.mark.parametrize("name", ["rfft", "rfft2", "rfftn", "ihfft", "ihfft2", "ihfftn"])
def test_complex_input_to_a_real_transform(name):
    assert_same_exception(name, X + 1j)


@pytest.mark.parametrize("name", KINDS)
def test_length_zero(name):
    """Also for irfft and hfft, as in NumPy. SciPy's give one value."""
    with pytest.raises(ValueError, match=r"data points \(0\)"):
        getattr(gyrefft, name)(X, n=0)


def test_similar_calls_are_told_apart():
    x = noise((16, 16), "d")
    variants = [{}, {"norm": "ortho"}, {"n": 20}, {"n": 20, "axis": 0}, {"axis": 0}]
    for name in KINDS:
        for options in variants:
            for given_x in (x, x, x.T, x.astype("f"), x, x[1:]):
                check(name, given_x, **options)
    axes = [0]
    for axes[0] in (0, 0, 1, 1):
        check("fftn", x, axes=axes)


@pytest.mark.parametrize("name", FUNCTIONS)
def test_one_call_with_new_shapes(name):
    """The shortcut serves these from the first call's entry."""
    for shape in [(6, 8), (5, 9), (2, 2), (3, 100), (1, 7), (40, 2), (6, 8)]:
        for norm in (None, "ortho"):
            x = noise((300, *shape), natural_type(name))
            options = {"axes": (1, 2)} if name.endswith("n") else {}
            check(name, x, norm=norm, **options)
    assert_same_exception(name, np.ones((300, 6, 0), natural_type(name)), **options)


def test_dct_1_of_one_point():
    assert_same_exception("dct", [1.0], type=1)


@pytest.mark.parametrize("name", FUNCTIONS)
@pytest.mark.parametrize("dtype", [np.longdouble, np.clongdouble])
def test_long_double_is_refused(name, dtype):
    with pytest.raises(TypeError, match="long double"):
        getattr(gyrefft, name)(X.astype(dtype))


@pytest.mark.parametrize("n", [2**31 + 1, 2**63, 2**70])
def test_length_past_the_limit(n):
    with pytest.raises(ValueError, match=str(n)):
        gyrefft.fft(X, n)


def test_integers_of_any_type():
    x = noise((20, 30), "D")
    assert_result("fft", x, gyrefft.fft(x, np.uint8(200), np.int64(0)), n=200, axis=0)
    assert_result("fftn", x, gyrefft.fftn(x, np.array([9, 40]), range(2)), s=(9, 40))
    assert_result("fftn", x, gyrefft.fftn(x, np.int32(25), 0), s=[25], axes=[0])


@pytest.mark.parametrize("name", ["dct", "idct", "dst", "idst"])
@pytest.mark.parametrize("type", [1, 2, 3, 4])
def test_every_scaling_of_every_type(name, type):
    x = noise((16, 21), natural_type(name))
    for norm in ("backward", "ortho", "forward"):
        for orthogonalize in (None, False, True):
            check(name, x, type=type, norm=norm, orthogonalize=orthogonalize)
            check(name + "n", x, type=type, norm=norm, orthogonalize=orthogonalize)


@pytest.mark.parametrize("name", ["next_fast_len", "prev_fast_len"])
@pytest.mark.parametrize("real", [False, True])
class TestFastLengths:
    def test_short(self, name, real):
        ours, theirs = getattr(gyrefft, name), getattr(scipy.fft, name)
        assert [ours(n, real) for n in range(1500)] == [theirs(n, real) for n in range(1500)]

    @given(target=st.integers(0, 2**40))
    def test_long(self, name, real, target):
        assert getattr(gyrefft, name)(target, real) == getattr(scipy.fft, name)(target, real)

    @pytest.mark.parametrize("target", [-1, 2.5, "8", 2**63 - 1])
    def test_exceptions(self, name, real, target):
        assert_same_exception(name, target, real)


@given(n=st.integers(1, 100), d=st.floats(1e-3, 1e3))
def test_frequencies_and_shifts(n, d):
    x = noise((n, 3), "d")
    calls = {"fftfreq": (n, d), "rfftfreq": (n, d), "fftshift": (x, 0), "ifftshift": (x,)}
    for name, args in calls.items():
        expected = getattr(scipy.fft, name)(*args)
        assert_strictly_close(getattr(gyrefft, name)(*args), expected)


def test_cache_controls():
    x = noise((5, 77), "D")
    with pytest.raises(ValueError, match="-1"):
        gyrefft.set_cache_limit(-1)
    try:
        for limit in (2**20, 0):
            gyrefft.set_cache_limit(limit)
            check("fft", x)
            gyrefft.clear_cache()
            check("fft", x)
    finally:
        gyrefft.set_cache_limit(256 * 2**20)
