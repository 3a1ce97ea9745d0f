"""A pytest plugin that runs NumPy's own tests of `numpy.fft` on gyrefft.

Since NumPy computes what gyrefft declines, it also checks that only long double went that way.
"""

import gyrefft
import numpy as np
import pytest
from engines import numpy_results


def pytest_addoption(parser):
    parser.addoption("--through", choices=["patch", "module"], default="patch")


def pytest_configure(config):
    if config.option.through == "patch":
        gyrefft.patch_numpy()
    else:
        for name in gyrefft.numpy_fft.__all__:
            setattr(np.fft, name, getattr(gyrefft.numpy_fft, name))


@pytest.fixture(autouse=True)
def leaves_only_long_double_to_numpy():
    with numpy_results() as inputs:
        yield
    assert {dtype.char for dtype in inputs} <= set("gG")
