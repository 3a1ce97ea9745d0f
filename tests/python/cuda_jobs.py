"""Stages and jobs give GPU arrays the CPU's values, which other tests hold to the peers'.

Like cuda_values.py, this file runs apart, on the interpreter.
"""

import gyrefft
import numpy as np
import pytest
from driver_arrays import DriverArray, download, new_stream
from gyrefft import Plan, audio, signal
from reference import assert_near, noise

X = noise((2, 3, 96), "f")
INTEGERS = (1000 * X).astype("i2")
SPECTRA = noise((2, 9, 12), "F")
TAPS = noise((1, 1, 5), "f", seed=1)


def assert_as_on_host(call):
    """`call` takes a function that places an array on the host or on the GPU."""
    expected, result = call(np.asarray), call(DriverArray)
    assert type(result) is gyrefft.DeviceArray
    assert_near(download(result), expected, expected.dtype)


CALLS = {
    "stft": lambda put: audio.stft(put(X), n_fft=16),
    "stft of channels that do not merge": lambda put: audio.stft(put(X)[:, ::2], n_fft=16),
    "stft reflected, with a window beside it": lambda put: audio.stft(
        put(X.astype("d"))[0, 0, ::-1],
        n_fft=16,
        window=put(TAPS)[0, 0],
        win_length=5,
        pad_mode="reflect",
    ),
    "istft": lambda put: audio.istft(put(SPECTRA), length=40),
    "istft with bins missing": lambda put: audio.istft(put(SPECTRA)[:, :7], n_fft=16, length=40),
    "mel": lambda put: audio.melspectrogram(y=put(X), n_fft=32, hop_length=8, n_mels=4),
    "welch": lambda put: signal.welch(put(X)[0].T, 100, nperseg=16, axis=0)[1],
    "welch of integers that do not merge": lambda put: signal.welch(
        put(INTEGERS)[:, ::2], nperseg=16
    )[1],
    "periodogram, cut": lambda put: signal.periodogram(put(SPECTRA), nfft=8, axis=1)[1],
    "convolution": lambda put: signal.fftconvolve(put(X), put(TAPS), "same"),
    "convolution, filter first": lambda put: signal.oaconvolve(X, put(TAPS)),
    "convolution, larger on the host": lambda put: signal.fftconvolve(put(TAPS), X, "valid"),
    "convolution, many filters": lambda put: signal.fftconvolve(put(X)[0, 0][:, None], SPECTRA[0]),
    "convolution that is a product": lambda put: signal.fftconvolve(X[0, :, :1], put(TAPS)[0]),
    "czt": lambda put: signal.czt(put(SPECTRA), 7, np.exp(-0.3j), 1.01, axis=1),
    "czt that is a transform": lambda put: signal.czt(put(INTEGERS)[..., :16]),
    "zoom": lambda put: signal.zoom_fft(put(X)[..., :20], [0.1, 0.4], 10),
    "stages on pairs": lambda put: Plan(
        "fft",
        (3, 48),
        "F",
        in_storage="i2",
        in_bias=0.5,
        in_factors=put(np.hanning(48)),
        out_starts=-24,
        output="power",
        summed_axes=0,
    )(put(INTEGERS[0].reshape(3, 48, 2))),
    "stages on real input to fft": lambda put: Plan("fft", (3, 16), "f", in_bias=2, out_lengths=5)(
        put(X)[0, :, :16]
    ),
    "overlap-add": lambda put: Plan("irfft", (12, 9), "F", summed_axes=0, hop=4)(put(SPECTRA)[0].T),
    "factors of a call": lambda put: Plan("rfft", (3, 16), "f")(
        put(X)[0, :, :16], in_factors=put(X)[1, 0, :32:2], out_factors=SPECTRA[0, :3, :1]
    ),
}


@pytest.mark.parametrize("name", CALLS)
def test_values(name):
    assert_as_on_host(CALLS[name])


def test_the_filter_takes_the_signal_s_precision():
    result = signal.fftconvolve(DriverArray(X), TAPS.astype("d"), "same")
    assert_near(download(result), signal.fftconvolve(X, TAPS, "same"), "f")


def test_stft_writes_the_start_of_a_longer_out_on_a_stream_of_another_device():
    stream, expected = new_stream(1), audio.stft(X[0], n_fft=16)
    out = DriverArray(np.zeros((3, 9, 30), "F"), 1, stream)
    result = audio.stft(DriverArray(X[0], 1, stream), n_fft=16, out=out)
    assert_near(download(result), expected, "F")
    assert_near(download(out), np.pad(expected, [(0, 0), (0, 0), (0, 5)]), "F")


def test_stages_in_place():
    plan, on_gpu = Plan("fft", SPECTRA.shape, "F", out_starts=-6), DriverArray(SPECTRA)
    assert plan(on_gpu, out=on_gpu) is on_gpu
    assert_near(download(on_gpu), plan(SPECTRA), "F")


def test_half_precision_into_a_view():
    plan = Plan("rfft", 16, "f", out_storage="e")
    out = DriverArray(np.zeros((9, 4), "e"))[:, ::2]
    plan(DriverArray(X)[0, 0, :16], out=out)
    assert_near(download(out).astype("e"), plan(X[0, 0, :16]), "e", roundings=1)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda x: audio.stft(x, n_fft=16, pad_mode="edge"), ValueError, "pad_mode is 'edge'"),
        (lambda x: audio.stft(x, n_fft=16, dtype="D"), TypeError, "dtype is complex128"),
        (lambda x: audio.stft(x, n_fft=16, out=SPECTRA), TypeError, "both be on a GPU"),
        (lambda x: audio.stft(x, out=DriverArray(SPECTRA, 1)), ValueError, "out is on GPU 1"),
        (lambda x: audio.melspectrogram(S=x), ValueError, "S is given"),
        (lambda x: audio.melspectrogram(y=x, n_fft=32, n_mels=4, power=3), ValueError, "power"),
        (lambda x: audio.melspectrogram(y=x, dtype="d"), TypeError, "dtype is float64"),
        (lambda x: signal.welch(x, nperseg=16, average="median"), ValueError, "average"),
        (lambda x: signal.periodogram(x, detrend="linear"), ValueError, "detrend is 'linear'"),
        (lambda x: signal.welch(x, window=SPECTRA[0, 0]), ValueError, "window is complex"),
        (lambda x: signal.welch(DriverArray(X.astype("i8"))), TypeError, "x is int64"),
        (lambda x: signal.czt(x, 100000, 1.001), ValueError, "a and w"),
        (lambda x: signal.fftconvolve(*[DriverArray(np.ones((2,) * 4))] * 2), ValueError, "axes"),
        (lambda x: Plan("rfft", X.shape, "d", output="power")(x), TypeError, "x is float32"),
        (
            lambda x: Plan("rfft", X.shape, "f")(x, in_factors=DriverArray(X.astype("d"))),
            TypeError,
            "in_factors is float64",
        ),
        (
            lambda x: Plan("rfft", X.shape, "f")(x, in_factors=DriverArray(X, 1)),
            ValueError,
            "in_factors is on GPU 1",
        ),
        (
            lambda x: Plan("fft", 3, "F", in_storage="i2")(DriverArray(INTEGERS)[0, :, :4:2]),
            ValueError,
            "x holds integers",
        ),
    ],
)
def test_refusal(call, error, message):
    with pytest.raises(error, match=message):
        call(DriverArray(X))
