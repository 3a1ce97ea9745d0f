"""gyrefft as the back end of scipy.fft."""

import gyrefft
import numpy as np
import pytest
import scipy.fft
import scipy.signal
from engines import engines
from reference import FUNCTIONS, assert_result, assert_strictly_close, natural_type, noise


@pytest.fixture(params=["set_backend", "only", "set_global_backend"], autouse=True)
def backend(request):
    if request.param == "set_global_backend":
        scipy.fft.set_global_backend(gyrefft)
        yield
        scipy.fft.set_global_backend("scipy", try_last=True)
    else:
        with scipy.fft.set_backend(gyrefft, only=request.param == "only"):
            yield


unless_only = pytest.mark.parametrize(
    "backend", ["set_backend", "set_global_backend"], indirect=True
)


@pytest.mark.parametrize("name", FUNCTIONS)
def test_calls_reach_gyre(name):
    x = noise((20, 30), natural_type(name, "float32"))
    function = getattr(scipy.fft, name)
    with engines() as seen:
        results = [function(x, norm="ortho"), function(x=x, norm="ortho")]
        function(x.tolist())
    assert seen == {"gyre"}
    for result in results:
        assert_result(name, x, result, norm="ortho")


@unless_only
@pytest.mark.parametrize("name", FUNCTIONS)
def test_long_double_is_handed_back(name):
    x = noise((4, 6), natural_type(name, "longdouble"))
    with engines() as seen:
        result = getattr(scipy.fft, name)(x)
    assert seen == {"scipy"}
    with scipy.fft.set_backend("scipy"):
        assert_strictly_close(result, getattr(scipy.fft, name)(x))


@unless_only
@pytest.mark.parametrize("name", ["fht", "ifht"])
def test_hankel_transforms_are_handed_back(name):
    x = noise(64, "d")
    result = getattr(scipy.fft, name)(x, 0.1, mu=0.5)
    with scipy.fft.set_backend("scipy"):
        np.testing.assert_allclose(result, getattr(scipy.fft, name)(x, 0.1, mu=0.5), atol=1e-13)


def test_plan_argument():
    x = noise(300, "D")
    assert_result("fft", x, scipy.fft.fft(x, plan=gyrefft.Plan("fft", 300, "D")))
    with pytest.raises(NotImplementedError, match="precomputed plan"):
        scipy.fft.fft(x, plan="mine")


def test_errors_come_through():
    with pytest.raises(ValueError, match="data points"):
        scipy.fft.fft([1, 2], 0)
    with pytest.raises(TypeError, match="'x'"):
        scipy.fft.fft()


def test_scipys_workers_are_used(monkeypatch):
    asked = []
    monkeypatch.setattr(gyrefft._workers, "usable_cores", lambda: asked.append(True) or 2)
    x = noise(300, "D")
    scipy.fft.fft(x)
    with scipy.fft.set_workers(2):
        scipy.fft.fft(x, workers=1)
        assert not asked, "only a call on several threads asks for the cores"
        assert_result("fft", x, scipy.fft.fft(x))
    assert asked
    assert gyrefft.get_workers() == 1


@pytest.mark.parametrize("order", [(gyrefft, scipy.fft), (scipy.fft, gyrefft)])
@pytest.mark.parametrize("counts", [(1, 2), (2, 1)])
def test_each_library_follows_its_own_workers(monkeypatch, order, counts):
    asked = []
    monkeypatch.setattr(gyrefft._workers, "usable_cores", lambda: asked.append(True) or 2)
    x = noise(300, "D")
    with order[0].set_workers(counts[0]), order[1].set_workers(counts[1]):
        for library, count in zip(order, counts, strict=True):
            asked.clear()
            assert_result("fft", x, library.fft(x))
            assert bool(asked) == (count > 1)
            assert library.get_workers() == count


@pytest.mark.parametrize(
    "call",
    [
        lambda x: scipy.signal.fftconvolve(x, x[:3, :50]),
        lambda x: scipy.signal.oaconvolve(x[0], x[1, :9]),
        lambda x: scipy.signal.correlate(x[0], x[1] + 1j, method="fft"),
        lambda x: scipy.signal.hilbert(x),
        lambda x: scipy.signal.resample(x, 333, axis=1),
        lambda x: scipy.signal.welch(x)[1],
        lambda x: scipy.signal.ShortTimeFFT.from_window("hann", 1, 64, 48).stft(x),
    ],
    ids=["fftconvolve", "oaconvolve", "correlate", "hilbert", "resample", "welch", "stft"],
)
def test_scipy_signal_runs_on_gyre(call):
    x = noise((4, 700), "d")
    with engines() as seen:
        result = call(x)
    assert seen == {"gyre"}
    with scipy.fft.set_backend("scipy"):
        assert_strictly_close(result, call(x), atol=1e-12)
