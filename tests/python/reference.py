"""Compares results with SciPy's in long double, under the error bound of docs/guide.md."""

import math

import gyrefft
import numpy as np
import scipy.fft

FOURIER_KINDS = ["fft", "ifft", "rfft", "irfft", "hfft", "ihfft"]
KINDS = [*FOURIER_KINDS, "dct", "idct", "dst", "idst"]
FUNCTIONS = [*KINDS, *(kind + "2" for kind in FOURIER_KINDS), *(kind + "n" for kind in KINDS)]
NATIVE_TYPES = ["float32", "float64", "complex64", "complex128"]
# The bound is on a mean, which fewer values would not show.
LEAST_VALUES = 256
NUMPY_VERSION = np.lib.NumpyVersion(np.__version__)


def kind_of(name):
    return name.rstrip("2n")


def takes_only_reals(name):
    return kind_of(name) in ("rfft", "ihfft")


def native_types(name):
    return NATIVE_TYPES[:2] if takes_only_reals(name) else NATIVE_TYPES


def natural_type(name, real="float64"):
    """Complex for the Fourier transforms that take it."""
    is_complex = kind_of(name) in FOURIER_KINDS and not takes_only_reals(name)
    return np.result_type(real, "complex64" if is_complex else real)


def noise(shape, dtype, seed=0):
    parts = np.random.default_rng(seed).standard_normal((2, *np.atleast_1d(shape)))
    return (parts[0] + 1j * parts[1] if np.dtype(dtype).kind == "c" else parts[0]).astype(dtype)


def _lengths(name, in_shape, out_shape, options):
    if name in KINDS:
        axes, given = [options.get("axis", -1)], [options.get("n")]
    else:
        given = options.get("s")
        axes = options.get("axes", (-2, -1) if name.endswith("2") else None)
        axes = range(-len(in_shape if given is None else given), 0) if axes is None else axes
    lengths = [out_shape[axis] for axis in axes]
    if takes_only_reals(name):
        last = given[-1] if given else None
        lengths[-1] = in_shape[axes[-1]] if last in (None, -1) else last
    return lengths


def _bound(name, lengths, dtype):
    is_smooth = all((2 * 3 * 5 * 7 * 11 * 13) ** n.bit_length() % n == 0 for n in lengths)
    constant = 1 if is_smooth and kind_of(name) in FOURIER_KINDS else 1.5
    return constant * np.finfo(dtype).eps * math.sqrt(max(2, math.log2(math.prod(lengths))))


def _exact(name, x, options):
    function = getattr(scipy.fft, name)
    if x.dtype.kind != "c":
        return function(x.astype(np.longdouble), **options)
    if kind_of(name) in FOURIER_KINDS:
        return function(x.astype(np.clongdouble), **options)
    # SciPy 1.17 drops `orthogonalize` for complex input.
    return _exact(name, x.real, options) + 1j * _exact(name, x.imag, options)


def assert_results(name, pairs, **options):
    """Checks pairs of an input and its result, which all have one shape and type."""
    first = np.asarray(pairs[0][0])
    error = energy = 0
    with scipy.fft.set_backend("scipy", only=True):
        model = getattr(scipy.fft, name)(first.astype(first.dtype.newbyteorder("=")), **options)
        for x, result in pairs:
            assert type(result) is type(model)
            assert (result.shape, result.dtype) == (model.shape, model.dtype)
            exact = _exact(name, np.asarray(x), options)
            error += np.sum(abs(result - exact) ** 2)
            energy += np.sum(abs(exact) ** 2)
    bound = _bound(name, _lengths(name, first.shape, model.shape, options), model.dtype)
    assert math.sqrt(error) <= bound * math.sqrt(energy), f"{name} of {first.shape}, {options}"


def assert_result(name, x, result, **options):
    assert_results(name, [(x, result)], **options)


def check(name, x, **options):
    """Checks gyrefft's result for `x`, and that `x` stays as it was."""
    before = np.array(x)
    result = getattr(gyrefft, name)(x, **options)
    np.testing.assert_array_equal(np.asarray(x), before)
    assert not np.shares_memory(result, x)
    assert_result(name, x, result, **options)
    return result


def assert_strictly_close(result, expected, rtol=0.0, atol=0.0):
    """Also in shape and type, as with the `strict=True` that the oldest NumPy lacks."""
    result, expected = np.asarray(result), np.asarray(expected)
    assert (result.shape, result.dtype) == (expected.shape, expected.dtype)
    np.testing.assert_allclose(result, expected, rtol=rtol, atol=atol)


def in_double(x):
    return np.asarray(x).astype(np.result_type(x, "d").newbyteorder("="))


def assert_near(result, expected, dtype, roundings=8, level=0.0):
    """For jobs, whose reference is in double precision and errs as well.

    The L2 error is at most so many epsilons of the expected values, or of values of the size
    `level` where they cancel. Two transforms of 2^16 have a bound of 8 together.
    """
    assert (result.shape, result.dtype) == (np.shape(expected), np.dtype(dtype))
    size = max(np.linalg.norm(np.ravel(expected)), level * math.sqrt(result.size))
    assert np.linalg.norm(np.ravel(result - expected)) <= roundings * np.finfo(dtype).eps * size
