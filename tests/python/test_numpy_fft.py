"""gyrefft.numpy_fft beside the installed NumPy: signatures, results, layouts and errors."""

import inspect
import itertools
import pickle
import warnings

import gyrefft
import numpy as np
import pytest
from engines import numpy_results
from gyrefft import numpy_fft
from probes import runs_on_gyre
from reference import NUMPY_VERSION, assert_near, in_double, natural_type, noise, takes_only_reals

IS_NUMPY_2 = NUMPY_VERSION.major >= 2
HELPERS = ["fftfreq", "fftshift", "ifftshift", "rfftfreq"]
NAMES = sorted(set(np.fft.__all__) - set(HELPERS))
ALONG_AXIS = [name for name in NAMES if name.endswith("fft")]
ALONG_AXES = [name for name in NAMES if name not in ALONG_AXIS]


def outcome(function, a, options):
    """The result or the exception's type, and the types of the warnings."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            result = function(a, **options)
        except Exception as error:
            return type(error), None
    return result, [warning.category for warning in caught]


def long_strides(x):
    return [stride for stride, n in zip(x.strides, x.shape, strict=True) if n > 1]


def compare(name, a, **options):
    """Returns whether Gyre computed the result."""
    model, model_warnings = outcome(getattr(np.fft, name), a, options)
    with numpy_results() as left_to_numpy:
        result, given_warnings = outcome(getattr(numpy_fft, name), a, options)
    assert given_warnings == model_warnings, options
    if isinstance(model, type):
        assert result is model, options
        return False
    assert (type(result), result.dtype) == (type(model), model.dtype), options
    if left_to_numpy:
        np.testing.assert_array_equal(result, model)
        return False
    assert long_strides(result) == long_strides(model), options
    exact, _ = outcome(getattr(np.fft, name), in_double(np.asarray(a)), options)
    assert_near(result, exact, model.dtype)
    return True


def test_has_exactly_numpys_functions():
    assert sorted(numpy_fft.__all__) == sorted(np.fft.__all__)
    assert all(getattr(numpy_fft, name) is getattr(np.fft, name) for name in HELPERS)


@pytest.mark.parametrize("name", NAMES)
def test_signature_and_pickle(name):
    def parameters(function):
        return [
            (p.name, p.kind, p.default) for p in inspect.signature(function).parameters.values()
        ]

    function = getattr(numpy_fft, name)
    out = [] if IS_NUMPY_2 else [("out", inspect.Parameter.POSITIONAL_OR_KEYWORD, None)]
    assert parameters(function) == parameters(getattr(np.fft, name)) + out
    assert pickle.loads(pickle.dumps(function)) is function


@pytest.mark.parametrize("name", NAMES)
def test_types(name):
    for dtype in [*"?bHilfdFD", ">f4", ">c16"]:
        is_refused = takes_only_reals(name) and np.dtype(dtype).kind == "c"
        a = (9 * abs(noise((4, 6), "d"))).astype(dtype)
        assert compare(name, a) != is_refused, dtype
    assert compare(name, [[1, 2, 3], [4, 5, 6.5]])
    assert compare(name, noise((4, 6), "e")) != IS_NUMPY_2
    for dtype in "gGOU":
        assert not compare(name, noise((4, 6), "d").astype(dtype))


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("shape", [(4, 5, 6), (16, 18, 32)], ids=["packed first", "where it lies"])
def test_memory_order(name, shape):
    block = noise(shape, natural_type(name))
    arrays = [block.transpose(order) for order in itertools.permutations(range(3))]
    for a in [*arrays, block[::-1, :, ::2], block.T[:, 1:], np.ma.masked_array(block)]:
        if name in ALONG_AXIS:
            assert all(compare(name, a, axis=axis, n=n) for axis in (0, 1, -1) for n in (None, 7))
        else:
            assert all(compare(name, a, axes=axes) for axes in [None, (1, 0), (0, 2), [1]])


@pytest.mark.parametrize("name", ALONG_AXIS)
def test_arguments_along_axis(name):
    a = noise((3, 8), natural_type(name))
    for n, norm in itertools.product([None, 1, 5, np.int64(16)], [None, "ortho", "forward"]):
        assert compare(name, a, n=n, norm=norm)
        assert compare(name, a[0], n=n, norm=norm)
    for options in [{"n": 0}, {"n": -1}, {"n": 2.0}, {"n": "2"}, {"norm": "x"}, {"norm": []}]:
        assert not compare(name, a, **options)
    for axis, n in itertools.product([2, -3, None, 1.0], [None, 4]):
        assert not compare(name, a, axis=axis, n=n)
    for edge in (1.0, [], a[:0], a[:, :0], a[:, :1], None, [[1], [1, 2]]):
        compare(name, edge)


@pytest.mark.parametrize("name", ALONG_AXES)
def test_arguments_along_axes(name):
    a = noise((3, 4, 6), natural_type(name))
    for s, axes in [
        (None, (1, 1)),
        (None, (2, 0, -1)),
        ((5, 3), (0, 0)),
        ((2, 7, 5), (0, 0, 1)),
        ((8, 3, 4), (2, 1, 2)),
        ([5, 3], np.array([2, 0])),
        (np.array([2, 9]), range(2)),
        ((5, 3), None),
        ((None, 3), (0, 1)),
        ((3, None), None),
    ]:
        for norm in (None, "ortho", "forward"):
            assert compare(name, a, s=s, axes=axes, norm=norm)
    assert compare(name, a, s=(-1, -1), axes=(0, 2)) == IS_NUMPY_2
    for s, axes in [
        (None, ()),
        ((), ()),
        (None, 1),
        (4, (0,)),
        (None, (0, 3)),
        ((2, 2), (0, -4)),
        ((2,), (0, 1)),
        ((2, 2, 2, 2), None),
        ((0, 2), (0, 1)),
        ((2.0, 2), (0, 1)),
    ]:
        assert not compare(name, a, s=s, axes=axes)
    assert not compare(name, a, norm="x")
    for edge in (1.0, a[0, 0], a[:0], a[..., :1], noise((2,) * 10, a.dtype)):
        compare(name, edge)


@pytest.mark.skipif(not IS_NUMPY_2, reason="NumPy 1 has no such warning")
def test_deprecation_names_the_callers_line():
    with pytest.deprecated_call() as direct:
        numpy_fft.fftn(np.ones(4), s=[2])
    with gyrefft.patch_numpy(), pytest.deprecated_call() as patched:
        np.fft.fftn(np.ones(4), s=[2])
    assert [warning.filename for warning in (*direct, *patched)] == [__file__] * 2


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("real", ["float64", "longdouble"])
def test_positional_out(name, real):
    a = noise((4, 6), natural_type(name, real))
    function = getattr(numpy_fft, name)
    axes = -1 if name in ALONG_AXIS else (0, 1)
    expected = getattr(np.fft, name)(a, None, axes, "ortho")
    out = np.zeros_like(expected, order="F")
    assert function(a, None, axes, "ortho", out) is out
    assert_near(out, expected, expected.dtype)
    read_only = np.broadcast_to(out, out.shape)
    for bad, error in [(out[1:], ValueError), (read_only, ValueError), ([0], TypeError)]:
        with pytest.raises(error):
            function(a=a, out=bad)
    with pytest.raises(TypeError):
        function(a, out=np.zeros(out.shape, int))


def test_out_with_a_repeated_axis():
    a = noise((4, 6), "D")
    expected = np.fft.fftn(a, axes=(0, 0))
    assert numpy_fft.fftn(a, axes=(0, 0), out=a) is a
    assert_near(a, expected, "D")


class Foreign:
    def __array_function__(self, function, types, arguments, keywords):
        return function, keywords


class Deferring(np.ndarray):
    def __array_function__(self, *arguments):
        return super().__array_function__(*arguments)


@pytest.mark.parametrize("name", NAMES)
def test_other_libraries_get_numpys_function(name):
    function, keywords = getattr(numpy_fft, name)(Foreign(), norm="ortho")
    assert function is getattr(np.fft, name)
    assert keywords["norm"] == "ortho" and "out" not in keywords
    with gyrefft.patch_numpy():
        assert getattr(np.fft, name)(Foreign()) == (function, {})
        assert runs_on_gyre(getattr(numpy_fft, name), np.ones((2, 4)).view(Deferring))


def test_default_of_two_axes_is_not_confused_with_all():
    assert numpy_fft.fft2(Foreign(), axes=None)[1] == {"axes": None}
