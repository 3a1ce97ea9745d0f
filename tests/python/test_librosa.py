"""gyrefft.audio beside librosa, with random parameters."""

import pickle
import sys
import types

import layouts
import numpy as np
import pytest
from gyrefft import audio
from hypothesis import given, settings
from hypothesis import strategies as st
from reference import assert_near, in_double, noise


def uncompiled(*arguments, **options):
    is_function = len(arguments) == 1 and callable(arguments[0]) and not options
    return arguments[0] if is_function else uncompiled


# Importing librosa compiles for half a minute. The few loops used here also run as plain Python.
sys.modules["numba"] = types.ModuleType("numba")
vars(sys.modules["numba"]).update(
    dict.fromkeys(["jit", "njit", "stencil", "vectorize", "guvectorize"], uncompiled)
)

import librosa  # noqa: E402

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
many = settings(max_examples=max(150, settings().max_examples))
WINDOWS = ["hann", "hamming", "boxcar", "blackman", ("tukey", 0.3), 4.0, "nuttall", np.hamming]


def pad_with_ones(vector, widths, axis, options):
    vector[: widths[0]] = vector[len(vector) - widths[1] :] = 1


@st.composite
def framings(draw):
    n = draw(st.integers(4, 130))
    width = draw(st.none() | st.integers(4, n))
    array = 1 + np.random.default_rng(0).random(width or n)
    return {
        "n_fft": n,
        "win_length": width,
        "hop_length": draw(st.none() | st.integers(1, n + 20)),
        "window": draw(st.sampled_from([*WINDOWS, array, array.tolist()])),
        "center": draw(st.booleans()),
    }


leading_axes = st.sampled_from([(), (), (1,), (2,), (3, 2)])


@st.composite
def analyses(draw):
    options = draw(framings())
    modes = ["constant", "reflect", "edge", "symmetric", "linear_ramp", pad_with_ones]
    options["pad_mode"] = draw(st.sampled_from(modes))
    samples = draw(st.integers(1 if options["center"] else options["n_fft"], 700))
    y = noise((*draw(leading_axes), samples), draw(st.sampled_from("fde")))
    return draw(st.sampled_from(layouts.ALL))(y), options


def exact_input(y, options):
    """librosa pads each end from a slice, which is a sample short for some reflections."""
    if not options["center"] or options["pad_mode"] not in ("reflect", "linear_ramp"):
        return in_double(y), options
    widths = [(0, 0)] * (y.ndim - 1) + [(options["n_fft"] // 2,) * 2]
    return in_double(np.pad(y, widths, options["pad_mode"])), {**options, "center": False}


def is_double(x):
    return x.dtype.char in "dD"


@many
@given(analyses())
def test_stft(case):
    y, options = case
    exact, exact_options = exact_input(y, options)
    expected = librosa.stft(exact, **exact_options)
    assert_near(audio.stft(y, **options), expected, "D" if is_double(y) else "F", level=1)


@pytest.mark.parametrize("mode", ["reflect", "linear_ramp"])
def test_padding_as_librosa_does_it(mode):
    y = noise(5000, "d")
    assert_near(audio.stft(y, pad_mode=mode), librosa.stft(y, pad_mode=mode), "D")


@many
@given(framings(), leading_axes, st.sampled_from("FDfd"), st.sampled_from(layouts.ALL), st.data())
def test_istft(options, leading, dtype, layout, data):
    n = options["n_fft"]
    bins = max(1, n // 2 + 1 + data.draw(st.sampled_from([0, 0, 0, -2, 3])))
    x = layout(noise((*leading, bins, data.draw(st.integers(1, 20))), dtype))
    length = data.draw(st.none() | st.integers(1, 900))
    if n == 2 * (bins - 1) and data.draw(st.booleans()):
        del options["n_fft"]
    result = audio.istft(x, length=length, **options)
    # librosa fails on some lengths that leave out frames, so it gets one that holds them all.
    model = librosa.istft(in_double(x), length=length and 4000, **options)[..., :length]
    # Where the windows are nearly 0, dividing by them magnifies the rounding of either library.
    sizes = {"n_fft": n, "win_length": options["win_length"] or n, "n_frames": x.shape[-1]}
    hop = options["hop_length"] or sizes["win_length"] // 4
    energy = librosa.filters.window_sumsquare(window=options["window"], hop_length=hop, **sizes)
    energy = librosa.util.fix_length(energy[n // 2 * options["center"] :], size=model.shape[-1])
    weight = np.minimum(energy, 1)
    assert result.dtype == ("d" if is_double(x) else "f")
    assert_near(result * weight, model * weight, result.dtype, level=n**-0.5)
    assert not result[..., energy == 0].any()


@many
@given(
    analyses(),
    st.fixed_dictionaries(
        {"n_mels": st.integers(0, 40)},
        optional={
            "sr": st.sampled_from([8000, 16000, 44100.5]),
            "power": st.sampled_from([1, 2, 1.5, 3]),
            "fmin": st.sampled_from([20, 1500]),
            "fmax": st.sampled_from([3000, 30000]),
            "htk": st.booleans(),
            "norm": st.sampled_from([None, 0, 1, 2.5, np.inf, -np.inf]),
            "dtype": st.sampled_from("fd"),
        },
    ),
)
def test_melspectrogram(case, bands):
    y, options = case
    exact, exact_options = exact_input(y, options)
    if not bands["n_mels"]:
        bands["norm"] = "slaney"
    expected = librosa.feature.melspectrogram(y=exact, **exact_options, **bands)
    result = audio.melspectrogram(y=y, **options, **bands)
    dtype = "d" if is_double(y) or bands.get("dtype") == "d" else "f"
    # A weight is a difference of frequencies over a band's width, which magnifies their rounding.
    assert_near(result, expected, dtype, 16 * (1 + bands["n_mels"]) if dtype == "d" else 16)


@pytest.mark.parametrize("dtype", ["f", "d", "i4", "F"])
@pytest.mark.parametrize("n_fft", [2048, 128, 129, None])
def test_mel_of_a_spectrogram(dtype, n_fft):
    options = {"S": (10 * abs(noise((2, 65, 9), "d"))).astype(dtype), "n_fft": n_fft, "n_mels": 9}
    expected = librosa.feature.melspectrogram(**options)
    assert_near(audio.melspectrogram(**options), expected, expected.dtype)


def test_defaults():
    y = noise(20000, "d")
    spectra = audio.stft(y)
    assert_near(spectra, librosa.stft(y), "D")
    assert_near(audio.istft(spectra), librosa.istft(spectra), "d")
    assert_near(audio.melspectrogram(y=y), librosa.feature.melspectrogram(y=y), "d")


def test_a_window_shorter_than_the_transform_uncentred():
    y = noise(44100, "f")
    options = {"n_fft": 2048, "win_length": 1024, "hop_length": 256, "center": False}
    result = audio.stft(y, **options)
    assert result.shape == (1025, 165)
    assert_near(result, librosa.stft(in_double(y), **options), "F")


Y, SPECTRA = noise(300, "d"), noise((33, 6), "D")


def both(name, first, options):
    """The same call of librosa and of gyrefft."""
    if name == "melspectrogram":
        options = {"y": first, "n_fft": 64, "n_mels": 8, **options}
        return [lambda m=m: m.melspectrogram(**options) for m in (librosa.feature, audio)]
    options = {"n_fft": 64, **options}
    return [lambda m=m: getattr(m, name)(first, **options) for m in (librosa, audio)]


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize(
    "name, first, options",
    [
        ("stft", np.empty(0), {}),
        ("stft", np.empty((0, 300)), {}),
        ("stft", Y, {"dtype": "F"}),
        ("stft", Y.astype("f"), {"dtype": "D"}),
        ("stft", Y, {"window": lambda n: np.ones(n - 3)}),
        ("stft", Y, {"n_fft": 1, "hop_length": 1}),
        ("stft", Y, {"pad_mode": "wrap", "center": False}),
        ("istft", SPECTRA, {"dtype": "f"}),
        ("istft", SPECTRA, {"dtype": "D"}),
        ("istft", SPECTRA, {"length": 0}),
        ("istft", SPECTRA[:, :1], {}),
        ("istft", SPECTRA[:, :0], {"center": False}),
        ("istft", np.empty((0, 33, 5), "D"), {}),
        ("melspectrogram", np.empty(0), {}),
    ],
)
def test_unusual_arguments(name, first, options):
    expected, result = (call() for call in both(name, first, options))
    assert_near(result, expected, expected.dtype)


@pytest.mark.parametrize(
    "name, first, options",
    [
        *(("stft", y, {}) for y in (Y.astype("i2"), Y > 0, Y * 1j, np.array(1.0), Y * np.nan)),
        ("stft", Y[:10], {"center": False}),
        ("stft", Y[:0], {"pad_mode": "reflect"}),
        *(("stft", Y, {"hop_length": hop}) for hop in (0, -1, 2.0)),
        *(("stft", Y, {"n_fft": n}) for n in (0, 64.0)),
        ("stft", Y, {"win_length": 65}),
        *(("stft", Y, {"window": w}) for w in ("nope", None, np.ones(32), np.ones(64) * 1j)),
        ("stft", Y, {"window": lambda n: np.ones(n + 1)}),
        *(("stft", Y, {"pad_mode": mode}) for mode in ("wrap", "nope")),
        *(("stft", Y, {"out": np.empty(s, t)}) for s, t in (((33, 5), "D"), ((33, 19), "d"))),
        ("istft", SPECTRA[0], {}),
        ("istft", SPECTRA[:, :0], {}),
        *(("istft", SPECTRA, {"length": length}) for length in (-1, 50.0)),
        ("istft", SPECTRA, {"out": np.empty(81)}),
        ("melspectrogram", None, {}),
        ("melspectrogram", Y * np.inf, {}),
        ("melspectrogram", Y, {"n_fft": None}),
        ("melspectrogram", Y, {"n_mels": -1}),
        ("melspectrogram", Y, {"nope": 1}),
        *(("melspectrogram", Y, {"norm": norm}) for norm in ("nope", -1)),
    ],
)
def test_bad_arguments_raise_librosas_exception(name, first, options):
    theirs, ours = both(name, first, options)
    with pytest.raises((librosa.ParameterError, ValueError, TypeError, IndexError)) as expected:
        theirs()
    with pytest.raises(expected.type) as found:
        ours()
    assert isinstance(pickle.loads(pickle.dumps(found.value)), expected.type)
