"""GPU arrays get right values from the CUDA back end.

A process keeps the first driver that it finds, so CTest runs this file apart, on the interpreter.
"""

import gyrefft
import numpy as np
import pytest
from driver_arrays import DriverArray, download, new_stream
from reference import assert_result, noise


@pytest.mark.parametrize(
    ("name", "dtype", "options"),
    [
        ("fft", "F", {}),
        ("fft", "f", {"n": 23}),
        ("ifft", "D", {"axis": 1, "norm": "ortho"}),
        ("irfft", "F", {"n": 30}),
        ("rfft2", "d", {}),
        ("dct", "f", {"type": 3}),
        ("idst", "D", {"axis": 0}),
    ],
)
def test_function(name, dtype, options):
    x = noise((4, 10, 16), dtype)
    on_gpu = DriverArray(x)
    assert_result(name, x, download(getattr(gyrefft, name)(on_gpu, **options)), **options)
    np.testing.assert_array_equal(download(on_gpu), x)


@pytest.mark.parametrize("step", [2, -1])
def test_views(step):
    x, target = noise((48, 32), "F"), noise((32, 20), "F", seed=1)
    whole = DriverArray(target)
    gyrefft.fft(DriverArray(x)[1::3, ::step].T, out=whole[::step, 2:18])
    result = download(whole[::step, 2:18])
    assert_result("fft", x[1::3, ::step].T, result)
    target[::step, 2:18] = result
    np.testing.assert_array_equal(download(whole), target)


@pytest.mark.parametrize("shift", [0, 1, 8], ids=["in place", "overlapping", "apart"])
def test_plan_on_a_stream_of_another_device(shift):
    x = noise((16, 64), "F")
    both = DriverArray(x, device=1, stream=new_stream(1))
    out = both[shift : shift + 8]
    assert gyrefft.Plan("fft", (8, 64), "F")(both[:8], out=out) is out
    assert_result("fft", x[:8], download(out))


def test_a_result_serves_as_input():
    spectrum = gyrefft.rfft(DriverArray(noise((8, 64), "f")))
    assert_result("irfft", download(spectrum), download(gyrefft.irfft(spectrum)))
