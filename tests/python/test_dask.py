"""Dask's arrays on Gyre: through `fft_wrap` and through the patch, on threads and processes."""

import dask.array as da
import gyrefft
import numpy as np
import pytest
from gyrefft import numpy_fft
from reference import noise

SIGNALS = noise((2, 6, 100), "d")
LAZY = da.from_array(SIGNALS, chunks=(1, -1, -1))


def by_chunk(function):
    return np.concatenate([function(chunk) for chunk in np.split(SIGNALS, 2)])


def assert_computed_by(module, name, lazy, **options):
    """The two libraries round differently, so the bits tell which one ran."""
    assert isinstance(lazy, da.Array)
    result = lazy.compute(**options)
    assert (result.shape, result.dtype) == (lazy.shape, lazy.dtype)
    np.testing.assert_array_equal(result, by_chunk(getattr(module, name)))


@pytest.mark.parametrize(
    "name", ["fft", "ifft", "rfft", "irfft", "hfft", "ihfft", "fft2", "irfft2"]
)
def test_on_threads(name):
    assert not np.array_equal(by_chunk(getattr(np.fft, name)), by_chunk(getattr(numpy_fft, name)))
    assert_computed_by(numpy_fft, name, da.fft.fft_wrap(getattr(numpy_fft, name))(LAZY))
    assert_computed_by(np.fft, name, getattr(numpy_fft, name)(LAZY))
    with gyrefft.patch_numpy():
        for module in (da.fft, np.fft, numpy_fft):
            assert_computed_by(numpy_fft, name, getattr(module, name)(LAZY))


def test_wrapped_function_on_processes():
    lazy = da.fft.fft_wrap(numpy_fft.rfft)(LAZY)
    assert_computed_by(numpy_fft, "rfft", lazy, scheduler="processes", num_workers=1)


def test_patch_on_processes():
    with gyrefft.patch_numpy():
        assert_computed_by(numpy_fft, "fft", np.fft.fft(LAZY), scheduler="processes", num_workers=1)
