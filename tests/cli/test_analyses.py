"""`gyre spectrum` and `gyre spectrogram` give NumPy's numbers, from every kind of input."""

import io
import unittest

import numpy as np
from harness import CommandTest
from test_spectrogram import HEIGHT, RATE, WIDTH, decode_png, tone, wav

RNG = np.random.default_rng(2)
SINGLE, DOUBLE = 2e-7, 1e-13


def noise(*shape):
    """Exact in every format from 8 bits up."""
    return RNG.integers(-128, 128, shape) / 128


def hann(n):
    return 0.5 - 0.5 * np.cos(2 * np.pi * np.arange(n) / n)


def powers(x, n, hop):
    """[bin, frame], from the most negative frequency if the signal is complex."""
    frames = np.lib.stride_tricks.sliding_window_view(x, n)[::hop] * hann(n)
    if np.iscomplexobj(x):
        return np.abs(np.fft.fftshift(np.fft.fft(frames), -1).T) ** 2
    return np.abs(np.fft.rfft(frames).T) ** 2


def spectrogram(x, n, hop):
    return powers(np.pad(x, n // 2), n, hop)


def welch(x, n, hop, rate=None):
    """A density if there is a rate."""
    power = powers(x, n, hop).mean(axis=1)
    if not np.iscomplexobj(x):
        power[1 : (n + 1) // 2] *= 2
    return power / (rate * np.sum(hann(n) ** 2) if rate else np.sum(hann(n)) ** 2)


def mel_bands(count, n, top):
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(top / 1000) / step, count + 2)
    edges = np.where(mels < 15, mels * 200 / 3, 1000 * np.exp(step * (mels - 15)))
    hertz = np.fft.rfftfreq(n, 1 / RATE)
    triangles = [np.interp(hertz, edges[i : i + 3], [0, 1, 0]) for i in range(count)]
    return np.array(triangles) * 2 / (edges[2:] - edges[:-2])[:, None]


class AnalysesTest(CommandTest):
    def test_frames_across_chunks(self):
        """The longer signals fill several chunks, and the last one in part."""
        for length, n, hop in [(150001, 256, 64), (9000, 101, 1), (700000, 64, 300001), (5, 16, 4)]:
            with self.subTest(length=length, n=n, hop=hop):
                x = noise(length)
                options = ["-n", n, "--hop", hop, "--threads", 2, self.save("in.npy", x)]
                actual = self.numbers("spectrogram", *options)
                self.assert_near(actual, spectrogram(x, n, hop), DOUBLE)
                if length >= n:
                    frequencies, power = self.numbers("spectrum", *options)
                    self.assert_near(frequencies, np.fft.rfftfreq(n), DOUBLE)
                    self.assert_near(power, welch(x, n, hop), DOUBLE)

    def test_defaults_and_channels_of_a_recording(self):
        x = noise(6000, 3)
        self.save("in.wav", wav(x))
        actual = self.numbers("spectrogram", "in.wav")
        self.assertEqual(actual.dtype, np.float32)
        self.assert_near(actual, np.mean([spectrogram(c, 512, 128) for c in x.T], axis=0), SINGLE)
        expected = np.mean([welch(c, 512, 256, RATE) for c in x.T], axis=0)
        self.assert_near(self.numbers("spectrum", "--density", "in.wav")[1], expected, DOUBLE)
        frequencies, power = self.numbers("spectrum", "-c", 3, "-f", 1000, "in.wav")
        np.testing.assert_array_equal(frequencies, np.arange(65) * RATE / 512)
        self.assert_near(power, welch(x[:, 2], 512, 256)[:65], DOUBLE)

    def test_a_short_signal_is_one_frame(self):
        x = noise(99)
        actual = self.numbers("spectrum", self.save("in.npy", x))[1]
        self.assert_near(actual, welch(x, 99, 50), DOUBLE)

    def test_mel_bands(self):
        x = noise(4000)
        options = ["-n", 400, "--hop", 160, "--mel", 40, "-f", 3500, self.save("in.wav", wav(x))]
        expected = mel_bands(40, 400, 3500) @ spectrogram(x, 400, 160)
        self.assert_near(self.numbers("spectrogram", *options), expected, SINGLE)
        self.warn("of the 80 bands", "spectrogram", "-n", 32, "--mel", 80, "in.wav", "out.npy")

    def test_raw_formats(self):
        x = noise(20002)
        for name, stored in {
            "i8": (x * 128).astype("i1"),
            "u8": (x * 128 + 128).astype("u1"),
            "i16": (x * 2**15).astype("i2"),
            "i32": (x * 2**31).astype("i4"),
            **{f"f{8 * size}": x.astype(f"f{size}") for size in (2, 4, 8)},
        }.items():
            with self.subTest(name):
                options = ["--raw", name, "--rate", "2.4e6", "-"]
                actual = self.numbers("spectrogram", *options, input=stored.tobytes())
                self.assert_near(actual, spectrogram(x, 1024, 256), SINGLE)
                iq = (stored / 127.5 - 1 if name == "u8" else x).view(complex)
                actual = self.numbers("spectrum", "--iq", *options, input=stored.tobytes())
                self.assert_near(actual[1], welch(iq, 1024, 512), DOUBLE)

    def test_iq_in_every_form(self):
        pairs = noise(3000, 2)
        iq = pairs.view(complex)[:, 0]
        for n, top, arguments in [
            (64, 4000, ["--iq", self.save("in.wav", wav(pairs))]),
            (65, 4000, ["--rate", RATE, self.save("complex.npy", iq.astype("c8"))]),
            (64, 1000, ["--rate", RATE, "--iq", self.save("pairs.npy", pairs.T.copy())]),
        ]:
            with self.subTest(arguments=arguments):
                arguments = ["-n", n, "--hop", 20, "-f", top, *arguments]
                frequencies = np.fft.fftshift(np.fft.fftfreq(n, 1 / RATE))
                kept = np.abs(frequencies) <= top
                actual = self.numbers("spectrum", "--density", *arguments)
                self.assert_near(actual[0], frequencies[kept], DOUBLE)
                self.assert_near(actual[1], welch(iq, n, 20, RATE)[kept], DOUBLE)
                actual = self.numbers("spectrogram", *arguments)
                self.assert_near(actual, spectrogram(iq, n, 20)[kept], SINGLE)

    def test_arrays_as_people_save_them(self):
        x, y = noise(2, 20000) * 128
        both = np.stack([x, y])
        for name, array, options, signal in [
            ("column", x[:, None].astype(">f4"), [], x),
            ("row", x[None].astype("i2"), [], x),
            ("tiny", x * 1e-25, [], x * 1e-25),
            ("channels first", both.astype("f2"), ["-c", 2], y),
            ("channels last", both.T.copy(), ["-c", 2], y),
            ("Fortran order", both.T, ["-c", 2], y),
            ("complex channels", both + 1j * x, ["-c", 2], y + 1j * x),
        ]:
            with self.subTest(name):
                actual = self.numbers("spectrum", *options, self.save("in.npy", array))
                self.assert_near(actual[1], welch(signal, 1024, 512), DOUBLE)

    def test_table(self):
        self.save("in.wav", wav(tone(1000), 24))
        for _ in range(2):
            self.succeed("spectrum", "in.wav", "out.CSV")
        text = self.succeed("spectrum", "in.wav", "-")
        self.assertEqual((self.folder / "out.CSV").read_bytes(), text)
        table = np.genfromtxt(io.BytesIO(text), delimiter=",", names=True)
        self.assertEqual(table.dtype.names, ("frequency", "power", "decibels"))
        np.testing.assert_allclose(table[64].tolist(), [1000, 0.125, -6.021], rtol=1e-5)

    def test_plot(self):
        """The plot spans -5 to -65 dBFS, and 270 by 150 pixels."""
        self.save("in.wav", wav(tone(1000, amplitude=0.49) + tone(3000, amplitude=0.0049)))
        size = ["--width", WIDTH, "--height", HEIGHT, "--range", 60]
        self.succeed("spectrum", *size, "in.wav", "out.png")
        plot = decode_png((self.folder / "out.png").read_bytes())[25:-65, 90:-40]
        is_curve = plot[..., 2] - plot[..., 0] > 40
        for half, frequency, level in ((is_curve[:, :135], 1000, -6.2), (is_curve, 3000, -46.2)):
            half = half & (np.arange(half.shape[1]) > frequency / 4000 * 270 - 60)
            row, column = np.argwhere(half)[0]
            self.assertAlmostEqual(column, frequency / 4000 * 270, delta=1.5)
            self.assertAlmostEqual(row, (-5 - level) / 60 * 150, delta=2)

    def test_damage_that_leaves_the_rest_usable(self):
        x = noise(2000)
        x[[3, 900]] = 0
        damaged = x.copy()
        damaged[[3, 900]] = np.nan, np.inf
        for cause, arguments in [
            ("2 samples are NaN", [self.save("in.npy", damaged)]),
            (
                "left 3 of its 16003 bytes",
                ["--raw", "f64", "--rate", 2e6, self.save("in.bin", x.tobytes() + b"abc")],
            ),
        ]:
            self.warn(cause, "spectrum", *arguments, "out.npy")
            self.assert_near(np.load(self.folder / "out.npy")[1], welch(x, 1024, 512), DOUBLE)
        self.warn("header", "spectrum", "--raw", "i8", "--rate", 1, "in.npy", "out.npy")

    def test_refusals(self):
        self.save("cut.npy", (self.folder / self.save("in.npy", noise(99))).read_bytes()[:-1])
        self.save("in.bin", bytes(3))
        np.savez(self.folder / "in.npz", noise(99))
        for line, cause in [
            ("spectrum -n 256 in.npy", "99 samples, fewer than a window of 256"),
            ("spectrum --iq in.npy", "two channels, and it has 1"),
            ("spectrum -f 100 in.npy", "needs --rate"),
            ("spectrum cut.npy", "truncated"),
            ("spectrum in.npz", r"\.npz"),
            ("spectrum in.bin", "--raw"),
            ("spectrum --raw i16 --rate 1 --iq in.bin", "no samples"),
            ("spectrum " + self.save("none.npy", np.zeros(0)), "no samples"),
            ("spectrum " + self.save("cube.npy", noise(2, 2, 99)), "3-d"),
            ("spectrum " + self.save("image.npy", noise(100, 200)), "100 and 200.*which is time"),
            ("spectrogram --mel 8 in.npy", "needs --rate"),
            ("spectrogram --mel 8 " + self.save("iq.npy", noise(99) * 1j), "complex"),
        ]:
            with self.subTest(line):
                self.refuse(cause, *line.split(), "out.npy")
        for line, cause in [
            ("spectrum --raw i16", "needs --rate"),
            ("spectrum --raw s16le", "'s16le'.*i16"),
            ("spectrum --rate 44,100", "'44,100'"),
            ("spectrum --rate nan", "'nan'"),
            ("spectrogram --hop 0", "--hop: '0'"),
        ]:
            with self.subTest(line):
                self.refuse(cause, *line.split(), "in.bin", "out.npy", status=2)

    def test_inputs_and_other_data_are_replaced_only_by_force(self):
        x = noise(99)
        (self.folder / "link.npy").symlink_to(self.save("in.npy", x))
        self.refuse("also an input.*--force", "spectrogram", "in.npy", "link.npy")
        self.save("notes.csv", b"frequency,gain\n1,2\n")
        self.refuse("notes.csv: exists.*--force", "spectrum", "in.npy", "notes.csv")
        self.warn("written as a PNG", "spectrum", "in.npy", "out.svg")
        self.succeed("spectrum", "--force", "in.npy", "in.npy")
        self.assert_near(np.load(self.folder / "in.npy")[1], welch(x, 99, 50), DOUBLE)

    def test_devices_are_refused_as_by_fft(self):
        self.save("in.npy", noise(64))
        for line in ("fft", "spectrogram", "spectrum", "convolve in.npy"):
            with self.subTest(line=line):
                arguments = [*line.split(), "in.npy", "out.npy"]
                self.refuse("--device: .*abacus", *arguments, "--device", "abacus", status=2)
                self.refuse("--device: .*OpenCL", *arguments, "-d", "opencl")

    def test_density_keeps_its_abbreviations(self):
        arguments = ["--rate", 50, self.save("in.npy", noise(64))]
        expected = self.numbers("spectrum", "--density", *arguments)
        for option in ("--d", "--de"):
            self.assert_near(self.numbers("spectrum", option, *arguments), expected, 0)


if __name__ == "__main__":
    unittest.main()
