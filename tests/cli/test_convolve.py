"""`gyre convolve` gives the direct sums, for arrays and for recordings, and loses nothing."""

import resource
import struct
import subprocess
import unittest

import numpy as np
from harness import CommandTest
from test_analyses import DOUBLE, RNG, SINGLE, noise, welch
from test_spectrogram import FLOAT, RATE, tone, wav


def direct(x, h, mode="full", correlates=False):
    if mode == "circular":
        sign, h = (-1, h.conj()) if correlates else (1, h)
        axes = range(x.ndim)
        return sum(h[j] * np.roll(x, sign * np.array(j), axes) for j in np.ndindex(h.shape))
    h = np.flip(h).conj() if correlates else h
    full = np.zeros(np.add(x.shape, h.shape) - 1, np.result_type(x, h, float))
    for j in zip(*np.nonzero(h), strict=True):
        full[tuple(map(slice, j, np.add(j, x.shape)))] += h[j] * x
    spans = {
        "full": lambda n, taps: slice(None),
        "same": lambda n, taps: slice((taps - 1) // 2, (taps - 1) // 2 + n),
        "valid": lambda n, taps: slice(min(n, taps) - 1, max(n, taps)),
    }
    return full[tuple(map(spans[mode], x.shape, h.shape))]


def each_channel(x, h):
    channels = max(x.shape[1], h.shape[1])
    pairs = [(x[:, c % x.shape[1]], h[:, c % h.shape[1]]) for c in range(channels)]
    return np.stack([np.convolve(*pair) for pair in pairs], axis=1)


def float_wav_samples(contents):
    encoding, channels, rate = struct.unpack_from("<HHI", contents, 20)
    assert (encoding, rate) == (FLOAT, RATE)
    start = contents.index(b"data") + 8
    assert struct.unpack_from("<I", contents, start - 4)[0] == len(contents) - start
    return np.frombuffer(contents[start:], "<f4").reshape(-1, channels)


class ConvolveTest(CommandTest):
    def check(self, x, h, mode="full", correlates=False):
        with self.subTest(x=x.shape, h=h.shape, mode=mode, correlates=correlates):
            options = ["--mode", mode] * (mode != "full") + ["--correlate"] * correlates
            actual = self.numbers(
                "convolve", *options, self.save("x.npy", x), self.save("h.npy", h)
            )
            self.assertEqual(actual.dtype, np.result_type(x, h, "f4"))
            tolerance = DOUBLE if np.finfo(actual.dtype).bits == 64 else SINGLE
            self.assert_near(actual, direct(x, h, mode, correlates), tolerance)

    def test_modes(self):
        for mode in ("full", "same", "valid", "circular"):
            self.check(noise(50), noise(8) + 1j * noise(8), mode, correlates=True)
            self.check(noise(20, 31) + 1j * noise(20, 31), noise(4, 5), mode)
            self.check(noise(6, 7, 8), noise(2, 3, 4), mode, correlates=mode != "full")
        for mode in ("full", "same", "valid"):
            self.check(noise(6), noise(21), mode)

    def test_types_and_memory_orders(self):
        self.check(noise(40).astype("f4"), noise(5).astype("f2"))
        self.check(noise(9, 8).astype("c8"), noise(3, 2).astype(">f4"))
        self.check(RNG.integers(0, 256, (9, 8), "u1"), noise(3, 2))
        self.check(noise(6, 7, 8).T, noise(2, 3, 4), "same")
        self.check(noise(9, 8), noise(3, 2).T)

    def test_across_blocks(self):
        x = noise(300001)
        self.check(x, noise(30), "same")
        echoes = np.zeros(60000)
        echoes[[0, 31234, -1]] = 1, -0.5, 0.25
        self.check(x, echoes)

    def test_channels_of_recordings(self):
        for x_channels, h_channels in ((1, 1), (2, 1), (1, 2), (3, 3)):
            with self.subTest(x=x_channels, h=h_channels):
                x, h = noise(70000, x_channels), noise(100, h_channels) / 64
                inputs = self.save("x.wav", wav(x)), self.save("h.wav", wav(h))
                actual = float_wav_samples(self.succeed("convolve", *inputs, "-"))
                self.assert_near(actual, each_channel(x, h), SINGLE)
        actual = self.numbers("convolve", "-", self.save("h.npy", h.T.copy()), input=wav(x))
        self.assertEqual(actual.dtype, np.float32)
        self.assert_near(actual, each_channel(x, h), SINGLE)

    def test_the_extension_chooses_the_format(self):
        x = np.round(tone(500) * 2**15) / 2**15
        inputs = self.save("x.wav", wav(x)), self.save("h.npy", np.array([0, 0.5]))
        signatures = {"WAV": b"RIFF", "flac": b"fLaC", "aiff": b"FORM", "caf": b"caff"}
        lossy = {"ogg": b"OggS", "opus": b"OggS", "mp3": b"\xff"}
        decoding = ["ffmpeg", "-v", "error"]
        for i, (ending, signature) in enumerate({**signatures, **lossy}.items()):
            self.succeed("convolve", *inputs, "y." + ending)
            self.assertTrue((self.folder / f"y.{ending}").read_bytes().startswith(signature))
            decoding += [
                "-i",
                "y." + ending,
                "-map",
                str(i),
                "-ar",
                str(RATE),
                "-f",
                "f32le",
                ending,
            ]
        subprocess.run(decoding, cwd=self.folder, check=True)
        for ending in {**signatures, **lossy}:
            with self.subTest(ending):
                actual, expected = np.fromfile(self.folder / ending, "<f4"), np.r_[0, x / 2]
                if ending in lossy:
                    # Opus is decoded at 48 kHz, and comes back a fraction of a sample late.
                    self.assert_near(welch(actual, 64, 32), welch(expected, 64, 32), 0.1)
                else:
                    self.assert_near(actual, expected, DOUBLE)
        self.warn("written as a WAV", "convolve", *inputs, "y.m4a")
        self.warn("written as a NumPy", "convolve", "h.npy", "h.npy", "z.wav")

    def test_nothing_clips_silently(self):
        x = tone(1000)
        inputs = self.save("x.wav", wav(x)), self.save("h.npy", np.array([4.0]))
        loud = self.warn(r"\+6.1 dBFS.*--gain -6.1", "convolve", *inputs, "-")
        self.assert_near(float_wav_samples(loud)[:, 0], 4 * x, 1e-4)
        self.refuse("would clip.*--gain -6.1", "convolve", "--gain", -3, *inputs, "y.flac")
        self.succeed("convolve", "--gain", -6.1, *inputs, "y.flac")
        actual = self.numbers("convolve", "y.flac", self.save("one.npy", np.ones(1)))
        self.assert_near(actual, 4 * x * 10 ** (-6.1 / 20), 1e-4)

    def test_numbers_that_are_not_finite(self):
        x, h = noise(5, 6), noise(2, 2)
        damaged = np.where(x > 0.5, np.nan, x)
        self.warn("NaN", "convolve", self.save("x.npy", damaged), self.save("h.npy", h), "y.npy")
        self.assert_near(np.load(self.folder / "y.npy"), direct(np.nan_to_num(damaged), h), DOUBLE)

    def test_recordings_and_inputs_are_replaced_only_by_force(self):
        x = noise(9000, 1) / 2
        for name in ("a.wav", "b.wav", "c.wav"):
            self.save(name, wav(x))
        self.save("h.npy", np.ones(2))
        self.refuse("c.wav: .*recording.*--force", "convolve", "a.wav", "b.wav", "c.wav")
        self.refuse("h.npy: is also an input", "convolve", "a.wav", "h.npy", "h.npy")

        def limit_file_size():
            resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))

        for name in ("a.wav", "y.flac", "y.npy"):
            arguments = ["convolve", "--force", "a.wav", "h.npy", name]
            self.refuse("File too large", *arguments, preexec_fn=limit_file_size)
        self.succeed("convolve", "--force", "a.wav", "h.npy", "a.wav")
        actual = float_wav_samples((self.folder / "a.wav").read_bytes())
        self.assert_near(actual, each_channel(x, np.ones((2, 1))), SINGLE)

    def test_refusals(self):
        stereo = wav(noise(99, 2))
        self.save("2.wav", stereo)
        self.save("3.wav", wav(noise(99, 3)))
        self.save("cut.wav", stereo[:-50])
        self.save("fast.wav", stereo[:24] + struct.pack("<II", 44100, 4 * 44100) + stereo[32:])
        for name, shape in {"line": 5, "big": (5, 5), "small": (2, 2), "none": (0, 2)}.items():
            self.save(name + ".npy", np.ones(shape))
        self.save("4d.npy", np.ones((2, 2, 2, 2)))
        self.save("complex.npy", np.ones(3, complex))
        for line, cause in [
            ("2.wav fast.wav y.wav", "44100 Hz.*8000 Hz"),
            ("2.wav 3.wav y.wav", "3 channels.*has 2"),
            ("2.wav cut.wav y.wav", "cut.wav: truncated"),
            ("2.wav complex.npy y.wav", "complex.*npy"),
            ("fast.wav line.npy y.opus", "44100 Hz as an Opus"),
            ("-m circular 2.wav line.npy y.wav", "circular"),
            ("big.npy line.npy y.npy", "2-d.*1-d"),
            ("big.npy none.npy y.npy", "none.npy: holds no samples"),
            ("4d.npy 4d.npy y.npy", "4-d"),
            ("-m valid small.npy big.npy y.npy", "big.npy: is longer"),
        ]:
            with self.subTest(line):
                self.refuse(cause, "convolve", *line.split())
        self.refuse("both be standard input", "convolve", "-", "-", "y.npy", status=2)
        self.refuse("'wrap'.*circular", "convolve", "-m", "wrap", "a", "b", "c", status=2)


if __name__ == "__main__":
    unittest.main()
