"""gyrefft.signal beside scipy.signal, with random parameters."""

import inspect
import sys
from types import SimpleNamespace

import gyrefft
import layouts
import numpy as np
import pytest
import scipy.signal
from gyrefft import signal
from hypothesis import given, settings
from hypothesis import strategies as st
from reference import assert_near, assert_strictly_close, in_double, noise

many = settings(max_examples=max(120, settings().max_examples))
TYPES = ["f", "d", "F", "D", "f", "d", "e", "i1", "u1", "i2", "u2", "i4", "i8", "?"]
X = noise(600, "d")
# The oldest NumPy comes with a SciPy whose spectra and windows differ in places.
HAS_MODEL_SCIPY = np.lib.NumpyVersion(scipy.__version__) >= "1.17.0"


def needs_model_scipy(condition):
    if condition and not HAS_MODEL_SCIPY:
        pytest.skip("this follows SciPy 1.17")


@st.composite
def arrays(draw, shape):
    dtype = np.dtype(draw(st.sampled_from(TYPES)))
    x = noise(shape, "D" if dtype.kind == "c" else "d", draw(st.integers(0, 9)))
    x = {"i": 20 * x, "u": 20 * abs(x), "b": x.real > 0}.get(dtype.kind, x).astype(dtype)
    return draw(st.sampled_from(layouts.ALL))(x)


@st.composite
def signals(draw, longest):
    shape = draw(st.lists(st.integers(1, 3), max_size=2))
    axis = draw(st.integers(0, len(shape)))
    shape.insert(axis, draw(st.integers(1, longest)))
    return draw(arrays(tuple(shape))), axis - draw(st.sampled_from([0, len(shape)]))


def level_of(x):
    return np.sqrt(np.mean(abs(in_double(x)) ** 2))


@pytest.mark.parametrize("name", signal.__all__)
def test_signatures(name):
    needs_model_scipy(name == "welch")

    def form(module):
        parameters = inspect.signature(getattr(module, name)).parameters.values()
        return [(p.name, p.kind, p.default) for p in parameters]

    assert form(signal) == form(scipy.signal)


# ---- Spectra ----


def without_first(segment):
    return in_double(segment) - segment[..., :1]


def spectrum_options(data, width):
    array = 1 + np.random.default_rng(0).random(width)
    windows = [
        "hann",
        "flattop",
        "boxcar",
        ("kaiser", 5),
        "parzen",
        array,
        array * (1 + array * 1j),
    ]
    detrends = [False, "constant", "linear", without_first]
    end = None if HAS_MODEL_SCIPY else -1  # a complex window and a function are treated otherwise
    options = {
        "fs": st.sampled_from([2, 48000.0]),
        "window": st.sampled_from(windows[:end]),
        "nfft": st.integers(width, 2 * width),
        "detrend": st.sampled_from(detrends[:end]),
        "return_onesided": st.booleans(),
        "scaling": st.sampled_from(["density", "spectrum"]),
    }
    options = data.draw(st.fixed_dictionaries({}, optional=options))
    if options.get("window") is windows[-1]:
        options["return_onesided"] = False
    return options


def check_spectrum(name, x, options):
    frequencies, power = getattr(signal, name)(x, **options)
    expected = getattr(scipy.signal, name)(in_double(x), **options)
    assert_strictly_close(frequencies, expected[0])
    # Detrending may leave next to nothing, so errors are measured against the power before it.
    whole = getattr(scipy.signal, name)(in_double(x), **{**options, "detrend": False})[1]
    assert_near(power, expected[1], np.finfo(np.result_type(x, "F")).dtype, 16, level_of(whole))


@many
@given(signals(400), st.data())
def test_welch(case, data):
    x, axis = case
    width = data.draw(st.integers(1, x.shape[axis]))
    options = spectrum_options(data, width)
    options["noverlap"] = data.draw(st.none() | st.integers(-5, width - 1))
    options["average"] = data.draw(st.sampled_from(["mean", "mean", "median"]))
    check_spectrum("welch", x, {"nperseg": width, "axis": axis, **options})


@given(signals(400), st.data())
def test_periodogram(case, data):
    x, axis = case
    width = data.draw(st.just(x.shape[axis]) | st.integers(1, x.shape[axis]))
    options = spectrum_options(data, width)
    if width < x.shape[axis]:
        options["nfft"] = width
    check_spectrum("periodogram", x, {"axis": axis, **options})


OWN_WINDOWS = [
    *"hann hamming blackman blackmanharris flattop boxcar bartlett cosine triang tukey".split(),
    *"han ham blk bkh flt rect hann_symmetric triang_symmetric bartlett_periodic".split(),
    *(("tukey", alpha) for alpha in (0, 0.3, 1, 2)),
    ("kaiser", 8),
    ("kaiser_symmetric", 0.5),
    ("gaussian", 7),
]


@pytest.mark.parametrize("window", OWN_WINDOWS, ids=str)
def test_common_windows_need_no_scipy(window, monkeypatch):
    needs_model_scipy("_" in str(window))
    expected = {n: scipy.signal.get_window(window, n) for n in (1, 2, 3, 32, 33)}
    monkeypatch.setitem(sys.modules, "scipy.signal", None)
    gyrefft.clear_cache()
    for n, values in expected.items():
        options = {"n_fft": n, "hop_length": 1, "center": False}
        sums = gyrefft.audio.stft(np.eye(n), window=window, **options)[:, 0, 0]
        assert_near(sums.real, values, "d", level=1)


def test_a_rare_window_without_scipy(monkeypatch):
    monkeypatch.setitem(sys.modules, "scipy.signal", None)
    with pytest.raises(ImportError, match="'bohman' needs SciPy.*hann, hamming"):
        signal.welch(X, window="bohman")


def test_segments_longer_than_the_signal():
    with pytest.warns(UserWarning, match="nperseg=256"):
        result = signal.welch(X[:100])
    with pytest.warns(UserWarning):
        expected = scipy.signal.welch(X[:100])
    np.testing.assert_array_equal(result[0], expected[0])
    assert_near(result[1], expected[1], "d")


def test_a_million_segments_are_as_accurate_as_ten():
    x = np.tile(np.cos(np.pi / 2 * np.arange(4) + 0.3).astype("f"), 10**6 + 3)
    options = {"nperseg": 16, "noverlap": 12}
    expected = scipy.signal.welch(in_double(x[:52]), **options)[1]
    for samples in (52, len(x)):
        assert_near(signal.welch(x[:samples], **options)[1], expected, "f", 4)


# ---- Convolution ----


@st.composite
def convolutions(draw):
    rank = draw(st.sampled_from([1, 1, 2, 2, 3, 4]))
    axes = draw(st.none() | st.lists(st.integers(0, rank - 1), min_size=1, unique=True))
    mode = draw(st.sampled_from(["full", "same", "valid"]))
    sizes = st.integers(1, {1: 3000, 2: 50, 3: 10, 4: 5}[rank])
    pairs = []
    for axis in range(rank):
        n = draw(sizes)
        if axes is None or axis in axes:
            pair = n, draw(sizes)
            pairs.append(sorted(pair) if mode == "valid" else pair)
        else:
            pairs.append(draw(st.sampled_from([(n, n), (n, 1), (1, n)])))
    shapes = list(zip(*pairs, strict=True))[:: draw(st.sampled_from([1, -1]))]
    return draw(arrays(shapes[0])), draw(arrays(shapes[1])), mode, axes


@settings(max_examples=max(250, settings().max_examples))
@given(convolutions(), st.sampled_from(["fftconvolve", "oaconvolve"]))
def test_convolution(case, name):
    first, second, mode, axes = case
    result = getattr(signal, name)(*case)
    native = (x.astype(x.dtype.newbyteorder("=")) for x in (first, second))
    model = scipy.signal.fftconvolve(*native, mode, axes)
    if not any(min(first.shape[a], second.shape[a]) > 1 for a in axes or range(first.ndim)):
        assert_strictly_close(result, model)
        return
    full, expected = (
        scipy.signal.fftconvolve(in_double(first), in_double(second), m, axes)
        for m in ("full", mode)
    )
    assert_near(result, expected, model.dtype, level=level_of(full))


def test_a_filter_is_read_at_every_call():
    taps = noise(40, "d")
    for _ in range(2):
        assert_near(signal.fftconvolve(X, taps), np.convolve(X, taps), "d")
        taps[3] += 1


@pytest.mark.parametrize("count", [5, 300])
def test_a_nan_stays_in_its_channel(count):
    x, taps = noise((4, 3000), "f"), noise((1, count), "f")
    clean = signal.fftconvolve(x, taps)
    x[1, 1000] = np.nan
    result = signal.fftconvolve(x, taps)
    np.testing.assert_array_equal(result[[0, 2, 3]], clean[[0, 2, 3]])
    assert np.isnan(result[1, 1000 : 1000 + count]).all()


# ---- Chirp-z ----


def check_points(result, x, logs, axis):
    """Against direct sums at z = exp(logs). The rounding of `w` counts j * k times in a term."""
    n, dtype = x.shape[axis], "F" if x.dtype.char in "efF" else "D"
    powers = np.exp(-np.outer(np.arange(n), logs))
    expected = np.moveaxis(np.moveaxis(in_double(x), axis, -1) @ powers, -1, axis)
    drift = n * max(len(logs), abs(logs).max()) * np.finfo("d").eps / np.finfo(dtype).eps
    level = level_of(x) * level_of(powers) * n**0.5
    assert_near(result, expected, dtype, 16 + 4 * drift, level)


@many
@given(signals(150), st.none() | st.integers(1, 150), st.data())
def test_czt(case, m, data):
    x, axis = case
    angles = st.floats(-3, 3)
    log_a = data.draw(st.sampled_from([0, 0, -0.01, 0.02])) + 1j * data.draw(st.just(0) | angles)
    log_w = data.draw(st.sampled_from([0, 0, 1e-5, -1e-3, 1e-3])) + 1j * data.draw(angles)
    bins, w = m or x.shape[axis], np.exp(log_w)
    if data.draw(st.booleans()):
        w, log_w = None, -2j * np.pi / bins
    result = signal.czt(x, m, w, np.exp(log_a), axis=axis)
    check_points(result, x, log_a - log_w * np.arange(bins), axis)


@given(signals(150), st.integers(2, 150), st.floats(-3, 3), st.floats(-3, 3), st.booleans())
def test_zoom_fft(case, m, low, high, endpoint):
    x, axis = case
    result = signal.zoom_fft(x, [low, high], m, fs=5, endpoint=endpoint, axis=axis)
    check_points(result, x, 2j * np.pi / 5 * np.linspace(low, high, m, endpoint=endpoint), axis)


@pytest.mark.parametrize(
    "name, options",
    [
        ("czt", {}),
        ("czt", {"m": 7}),
        ("czt", {"m": 9, "w": 0.999 * np.exp(-0.1j), "a": 1.01j}),
        ("zoom_fft", {"fn": 0.4}),
        ("zoom_fft", {"fn": [30, 10], "m": 9, "fs": 100, "endpoint": True}),
    ],
)
def test_the_points_are_scipys(name, options):
    """The phases of its chirps reach the square of the length, and are rounded at that size."""
    result, expected = (getattr(m, name)(X[:20], **options) for m in (signal, scipy.signal))
    assert_near(result, expected, "D", 20**2)


@pytest.mark.parametrize("dtype", ["f", "D"])
def test_spirals_that_a_job_refuses(dtype):
    x = noise((2, 2100), dtype)
    w = (1 - 2e-6) * np.exp(-0.001j)
    result = signal.czt(x, 2050, w, 0.999j)
    logs = np.log(0.999j) - np.log(w) * np.arange(2050)
    check_points(result[:, ::41], x, logs[::41], -1)
    steep = signal.czt(x[:, :100], 3, a=0.47)
    assert np.isfinite(steep).all()
    check_points(steep, x[:, :100], np.log(0.47) + 2j * np.pi / 3 * np.arange(3), -1)


@pytest.mark.parametrize("dtype", ["f", "d"])
def test_a_ratio_of_99_hundredths_is_right_or_refused(dtype):
    x = noise(512, dtype)
    w = 0.99 * np.exp(-0.01j)
    check_points(signal.czt(x, w=w), x, -np.log(w) * np.arange(512), -1)
    with pytest.raises(ValueError, match="range is exceeded"):
        signal.czt(x, w=1 / w)


# ---- All of them ----


@pytest.mark.parametrize(
    "name, arguments",
    [
        *((name, [np.empty((3, 0), "f")]) for name in ("welch", "periodogram")),
        ("periodogram", [X, 1, None, 0]),
        ("welch", [X, 1, [1, 2, 1, 1], 4, 1.5, 6.5]),
        ("fftconvolve", [2, 3]),
        ("fftconvolve", [[], [1]]),
        ("oaconvolve", [[1, 2], [3]]),
        ("oaconvolve", [[1, 2], [3, 4]]),
        ("czt", [np.empty((0, 4)), 3]),
    ],
)
def test_unusual_arguments(name, arguments):
    result, expected = (getattr(module, name)(*arguments) for module in (signal, scipy.signal))
    assert_strictly_close(result, expected, rtol=8 * np.finfo("d").eps)


IMAGE = np.ones((3, 4))


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    "name, arguments, options, message",
    [
        ("welch", [1.0], {}, "axis -1"),
        ("welch", [X], {"axis": 1}, "axis 1"),
        ("welch", [X], {"nperseg": 0}, "nperseg is 0"),
        ("welch", [X], {"noverlap": 256}, "noverlap is 256"),
        ("welch", [X], {"nfft": 100}, "nfft is 100"),
        ("welch", [X], {"fs": 0}, "fs is 0"),
        *(("welch", [X], {name: "nope"}, "nope") for name in ("scaling", "average", "window")),
        *(("welch", [X], {"detrend": detrend}, "detrend") for detrend in ("nope", True)),
        *(("welch", [X], {"window": w}, "window") for w in (4.0, None, IMAGE, [], X[:9] * 1j)),
        ("welch", [X], {"window": "kaiser"}, "parameters"),
        ("welch", [X], {"window": X[:50], "nperseg": 60}, "50.*60"),
        ("welch", [X[:100]], {"window": X}, "600.*100"),
        ("periodogram", [X], {"window": X[:100]}, "100.*600"),
        ("periodogram", [X], {"nfft": -5}, "-5"),
        ("fftconvolve", [2, [3]], {}, "dimensions"),
        ("fftconvolve", [X, X], {"mode": "nope"}, "nope"),
        ("fftconvolve", [IMAGE, IMAGE.T], {"mode": "valid"}, "valid"),
        ("fftconvolve", [IMAGE, IMAGE[:2]], {"axes": 1}, "broadcast"),
        *(("oaconvolve", [IMAGE, IMAGE], {"axes": a}, "axes") for a in ([], [1, -1], 2, 1.0)),
        ("czt", [[]], {}, "no samples"),
        ("czt", [X], {"axis": 1}, "axis 1"),
        *(("czt", [X, m], {}, f"m is {m}") for m in (0, 2.0)),
        ("czt", [X], {"w": "nope"}, "nope"),
        ("zoom_fft", [X, [1, 2, 3]], {}, "fn"),
        ("zoom_fft", [X, 0.5], {"fs": 0}, "fs is 0"),
        ("zoom_fft", [X, 0.5, 1], {"endpoint": True}, "0 steps"),
    ],
)
def test_bad_arguments_raise_scipys_exception(name, arguments, options, message):
    needs_model_scipy(name == "welch")
    with pytest.raises((ValueError, TypeError, IndexError, ZeroDivisionError)) as expected:
        getattr(scipy.signal, name)(*arguments, **options)
    with pytest.raises(expected.type, match=message):
        getattr(signal, name)(*arguments, **options)


@pytest.mark.parametrize(
    "call",
    [
        lambda: signal.welch(X, window=[0, 0]),
        lambda: signal.welch(X, window=[1, -1], scaling="spectrum", average="median"),
        lambda: signal.czt(X, w=0),
        lambda: signal.czt(X, a=np.nan),
        lambda: signal.zoom_fft(X, np.inf),
    ],
)
def test_an_error_where_scipy_gives_nan(call):
    with pytest.raises(ValueError, match="sum to 0|finite"):
        call()


@pytest.mark.parametrize(
    "call",
    [
        signal.welch,
        signal.periodogram,
        signal.czt,
        gyrefft.audio.stft,
        gyrefft.audio.istft,
        gyrefft.Convolver,
        lambda x: signal.fftconvolve(X, x),
        lambda x: signal.zoom_fft(x, 0.5),
        lambda x: gyrefft.audio.melspectrogram(y=x),
        lambda x: gyrefft.Convolver(X)(x),
        lambda x: gyrefft.Plan("rfft", len(X), "d", output="power")(x),
    ],
)
def test_long_double_is_refused(call):
    with pytest.raises(TypeError, match="long double"):
        call(X.astype("g"))


def test_a_convolver_refuses_gpu_blocks():
    with pytest.raises(TypeError, match="on a GPU.*CPU only"):
        gyrefft.Convolver(X)(SimpleNamespace(__cuda_array_interface__={}))
