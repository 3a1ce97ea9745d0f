"""What gyrefft.audio promises, without librosa."""

import layouts
import numpy as np
import pytest
import scipy.signal
from gyrefft import audio
from numpy.lib.stride_tricks import sliding_window_view
from reference import assert_near, in_double, noise


def direct_stft(y, n, hop, mode="constant"):
    padded = np.pad(in_double(y), [(0, 0)] * (y.ndim - 1) + [(n // 2, n // 2)], mode)
    frames = sliding_window_view(padded, n, axis=-1)[..., ::hop, :]
    return np.fft.rfft(frames * scipy.signal.get_window("hann", n)).swapaxes(-1, -2)


@pytest.mark.parametrize("layout", layouts.ALL)
@pytest.mark.parametrize("shape", [(500,), (2, 500), (2, 3, 500)])
def test_layouts(layout, shape):
    y = noise(shape, "f")
    spectra = audio.stft(layout(y), n_fft=60, hop_length=13)
    assert_near(spectra, direct_stft(y, 60, 13), "F")
    assert_near(audio.istft(layout(spectra), hop_length=13, length=500), y, "f")


def test_a_broadcast_signal_is_not_taken_for_a_packed_one():
    for shape in (500, (3, 500)):
        y = np.broadcast_to(1.5, shape)
        assert_near(audio.stft(y, n_fft=64), direct_stft(y, 64, 16), "D")


@pytest.mark.parametrize("layout", layouts.WRITABLE)
@pytest.mark.parametrize("shape", [(320,), (2, 320), (2, 3, 320)])
@pytest.mark.parametrize("pair, real", ["Ff", "Dd"])
def test_out(layout, shape, pair, real):
    y = noise(shape, "f")
    expected = direct_stft(y, 64, 16)
    out = layout(np.full(expected.shape, np.nan, pair))
    assert audio.stft(y, n_fft=64, out=out) is out
    assert_near(out.astype(pair), expected, pair)
    longer = layout(np.full((*shape[:-1], 33, 30), np.nan, pair))
    assert np.shares_memory(audio.stft(y, n_fft=64, out=longer), longer)
    np.testing.assert_array_equal(longer[..., :21], out)
    assert np.isnan(longer[..., 21:]).all()
    back = layout(np.full(shape, np.nan, real))
    assert audio.istft(out, out=back) is back
    assert_near(back.astype(real), y, real)


def test_out_may_overlap_the_input():
    memory = noise(33 * 21, "D")
    y = memory.view("d")[100:420]
    expected = direct_stft(y, 64, 16)
    assert_near(audio.stft(y, n_fft=64, out=memory.reshape(33, 21)), expected, "D")


def test_a_window_is_known_by_its_values():
    y, window = noise(200, "d"), np.ones(32)
    before = audio.stft(y, n_fft=32, window=window)
    window *= 2
    np.testing.assert_array_equal(audio.stft(y, n_fft=32, window=window), 2 * before)


def test_uncentred_and_back():
    y = noise(1000, "d")
    back = audio.istft(audio.stft(y, n_fft=64, center=False), center=False, length=1000)
    assert back[0] == 0 and not back[992:].any()
    # The first and the last frame's window is all that the ends are divided by.
    weight = np.ones(992)
    weight[:32], weight[-32:] = np.split(scipy.signal.get_window("hann", 64), 2)
    assert_near(back[:992] * weight, y[:992] * weight, "d")


def test_a_length_that_is_no_multiple_of_the_hop_comes_back():
    y = noise(150079, "f")
    back = audio.istft(audio.stft(y, n_fft=512, hop_length=320), hop_length=320, length=len(y))
    reach = 150079 // 320 * 320 + 256
    assert back.shape == y.shape and not back[reach:].any()
    assert_near(back[: reach - 64], y[: reach - 64], "f")


def test_a_reflection_longer_than_the_signal():
    y = noise(50, "d")
    with pytest.warns(UserWarning, match="n_fft=400"):
        result = audio.stft(y, n_fft=400, hop_length=10, pad_mode="reflect")
    assert_near(result, direct_stft(y, 400, 10, "reflect"), "D")


def test_hops_of_0_and_with_gaps():
    y = noise(100, "d")
    with pytest.raises(ValueError, match="hop_length is 0"):
        audio.stft(y, n_fft=16, hop_length=0)
    options = {"hop_length": 20, "window": "boxcar", "center": False}
    back = audio.istft(audio.stft(y, n_fft=16, **options), length=100, **options)
    is_covered = np.arange(100) % 20 < 16
    assert_near(back, y * is_covered, "d")
    assert not back[~is_covered].any()


@pytest.mark.filterwarnings("ignore:some of the")
@pytest.mark.parametrize("bad", [np.nan, np.inf, -np.inf])
@pytest.mark.parametrize("at", [0, 96, 299])
def test_samples_that_are_not_finite(bad, at):
    y = noise((2, 300), "f")
    y[1, at] = bad
    with pytest.raises(ValueError, match="NaN or an infinity"):
        audio.stft(y, n_fft=64, hop_length=32)
    for options in ({"n_mels": 4}, {"n_mels": 60}, {"n_mels": 4, "power": 3}):
        with pytest.raises(ValueError, match="NaN or an infinity"):
            audio.melspectrogram(y=y, n_fft=64, hop_length=32, **options)


def test_mel_bands_that_hold_no_bin_warn_at_every_call():
    for _ in range(2):
        with pytest.warns(UserWarning, match="128 mel bands hold no bin"):
            audio.melspectrogram(y=noise(300, "f"), n_fft=64)


@pytest.mark.parametrize("power", [1, 2, 0.5])
def test_mel_of_a_signal_is_that_of_its_spectrogram(power):
    y = noise((2, 3000), "f")
    spectrogram = abs(direct_stft(y, 400, 160)) ** power
    result = audio.melspectrogram(y=y, n_fft=400, hop_length=160, n_mels=40, power=power)
    assert_near(result, audio.melspectrogram(S=spectrogram, n_mels=40), "f")
