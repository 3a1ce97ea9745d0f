"""`gyre spectrogram` puts sounds at the right time, frequency and level, whatever the file."""

import struct
import unittest
import zlib

import numpy as np
from harness import CommandTest

RATE = 8000
WIDTH, HEIGHT = 400, 240
PLOT = np.s_[25 : HEIGHT - 65, 90 : WIDTH - 130]
BAR = np.s_[25 : HEIGHT - 65, WIDTH - 100]
PCM, FLOAT = 1, 3


def tone(frequency, seconds=1.0, amplitude=0.5):
    return amplitude * np.sin(2 * np.pi * frequency * np.arange(round(RATE * seconds)) / RATE)


def chunk(name, body, size=None):
    return name + struct.pack("<I", len(body) if size is None else size) + body


def wav(samples, bits=16, encoding=PCM, sizes=(None, None), before=b"", after=b""):
    """`sizes` overrides those of the file and of the data; `before` and `after` are chunks."""
    channels = 1 if samples.ndim == 1 else samples.shape[1]
    width = bits // 8
    if encoding == FLOAT:
        data = samples.astype(f"<f{width}").tobytes()
    else:
        words = np.round(samples.ravel() * 2 ** (bits - 1)).astype("<i4") + (bits == 8) * 128
        data = words.astype("<i4").view("u1").reshape(-1, 4)[:, :width].tobytes()
    block = channels * width
    layout = struct.pack("<HHIIHH", encoding, channels, RATE, RATE * block, block, bits)
    body = b"WAVE" + chunk(b"fmt ", layout) + before + chunk(b"data", data, sizes[1]) + after
    return chunk(b"RIFF", body, sizes[0])


def au(samples):
    data = np.round(samples * 2**15).astype(">i2").tobytes()
    return b".snd" + struct.pack(">5I", 24, len(data), 3, RATE, 1) + data


def paeth(left, up, corner):
    return min((left, up, corner), key=lambda value: abs(left + up - corner - value))


def decode_png(png):
    """Decodes 8-bit RGB."""
    width, height = struct.unpack(">II", png[16:24])
    stream, offset = b"", 8
    while offset < len(png):
        size, name = struct.unpack_from(">I4s", png, offset)
        stream += png[offset + 8 : offset + 8 + size] if name == b"IDAT" else b""
        offset += size + 12
    predictors = [
        lambda *_: 0,
        lambda left, up, corner: left,
        lambda left, up, corner: up,
        lambda left, up, corner: (left + up) // 2,
        paeth,
    ]
    rows = [[0] * (3 * width + 3)]
    for method, *residues in (
        np.frombuffer(zlib.decompress(stream), "u1").reshape(height, -1).tolist()
    ):
        row, above = [0, 0, 0], rows[-1]
        for i, residue in enumerate(residues):
            row.append((residue + predictors[method](row[i], above[i + 3], above[i])) % 256)
        rows.append(row)
    return np.array(rows)[1:, 3:].reshape(height, width, 3)


def decibels(png):
    """The plot read off the colour bar, relative to its top: [row from 0 Hz up, column]."""
    picture = decode_png(png)
    distances = np.abs(picture[PLOT][::-1, :, None] - picture[BAR]).sum(axis=-1)
    return np.linspace(0, -90, len(picture[BAR]))[distances.argmin(axis=-1)]


class SpectrogramTest(CommandTest):
    def draw(self, contents, *options):
        (self.folder / "in.wav").write_bytes(contents)
        size = ["--width", WIDTH, "--height", HEIGHT]
        self.succeed("spectrogram", *size, *options, "in.wav", "out.png")
        return (self.folder / "out.png").read_bytes()

    def assert_peak(self, column, frequency, top=RATE / 2):
        row = frequency / top * len(column) - 0.5
        self.assertAlmostEqual(column.argmax(), row, delta=1.5)

    def test_time_frequency_and_level(self):
        # -6.02 dBFS, so that the bar ends at -5, then 40 dB less.
        for seconds in (0.5, 100):
            signal = np.concatenate([tone(1000, seconds), tone(3000, seconds, 0.005)])
            levels = decibels(self.draw(wav(signal)))
            for column, frequency, level in ((84, 1000, -1), (96, 3000, -41)):
                self.assert_peak(levels[:, column], frequency)
                self.assertAlmostEqual(levels[:, column].max(), level, delta=1.5)

    def test_window_and_frequency_range(self):
        png = self.draw(wav(tone(440)), "--window", 2001, "--max-frequency", 600, "--threads", 2)
        self.assert_peak(decibels(png)[:, 90], 440, top=600)

    def test_negative_frequencies_have_their_own_side(self):
        turning = 0.5 * np.exp(-2j * np.pi * 3000 * np.arange(RATE) / RATE)
        iq = wav(np.stack([turning.real, turning.imag], axis=1))
        for options, top in (([], 4000), (["--max-frequency", 3200], 3200), (["--m", 3600], 3600)):
            column = decibels(self.draw(iq, "--iq", *options))[:, 90]
            self.assert_peak(column, top - 3000, top=2 * top)
            self.assertAlmostEqual(column.max(), -1, delta=1)

    def test_mel_bands(self):
        # 1 kHz is at 15 mels of 35.2, and in the middle of the 29th band.
        column = decibels(self.draw(wav(tone(1000)), "--mel", 67, "--window", 2048))[:, 90]
        self.assert_peak(column, 15, top=35.16)
        self.assertAlmostEqual(column.max(), -1.5, delta=1.5)

    def test_a_long_hop_keeps_a_sound_at_its_time(self):
        signal = np.zeros(RATE)
        signal[RATE // 2] = 0.5
        audible = decibels(self.draw(wav(signal), "--hop", RATE // 10)).max(axis=0) > -90
        self.assertEqual(np.flatnonzero(audible).tolist(), list(range(81, 99)))

    def test_click_in_a_long_recording(self):
        signal = np.zeros(RATE * 180)
        signal[round(RATE * 100.5)] = 0.5
        audible = decibels(self.draw(wav(signal))).max(axis=0) > -90
        self.assertEqual(np.flatnonzero(audible).tolist(), [100])

    def test_colours_brighten_and_axes_are_labelled(self):
        picture = decode_png(self.draw(wav(tone(1000))))
        luma = picture[BAR][::-5] @ [0.2126, 0.7152, 0.0722]
        self.assertTrue((np.diff(luma) > 0).all())
        for title in (picture[:, :35], picture[-35:], picture[:, -35:]):
            self.assertGreater((title[..., 0] < 128).sum(), 100)

    def test_the_same_sound_gives_the_same_picture(self):
        signal = np.round(tone(700) * 128) / 128
        notes = chunk(b"LIST", b"INFO" + chunk(b"INAM", b"a tone\0\0"))
        expected = self.draw(wav(signal))
        forms = {
            **{f"{bits} bits": wav(signal, bits) for bits in (8, 24, 32)},
            **{f"float{bits}": wav(signal, bits, FLOAT) for bits in (32, 64)},
            "opposite channels": wav(np.stack([signal, -signal], axis=1)),
            "many channels": wav(np.stack([signal] * 7, axis=1)),
            "metadata": wav(signal, before=chunk(b"JUNK", b"odd") + b"\0" + notes, after=notes),
            "wrong file size": wav(signal, sizes=(2 * len(signal) + 44, None)),
            "streamed, 0": wav(signal, sizes=(0, 0)),
            "streamed, bare header": wav(signal, sizes=(36, 0)),
            "streamed, -1": wav(signal, sizes=(0xFFFFFFFF, 0xFFFFFFFF)),
            "streamed, under 2 GiB": wav(signal, sizes=(0x7FFFF024, 0x7FFFF000)),
            "streamed, 2 GiB": wav(signal, sizes=(0x80000024, 0x80000000)),
            "0 beside a right file size": wav(signal, sizes=(None, 0)),
            "large metadata": wav(signal, after=chunk(b"iXML", b"<a/>" * 50000)),
            "tag before": b"ID3\3\0\0\0\0\0\x41" + bytes(0x41) + wav(signal),
            "tag after": wav(signal) + b"TAG" + bytes(125),
            "au": au(signal),
        }
        for name, contents in forms.items():
            with self.subTest(name):
                self.assertEqual(self.draw(contents), expected)
                size = ["--width", WIDTH, "--height", HEIGHT]
                piped = self.succeed("spectrogram", *size, "-", "-", input=contents)
                self.assertEqual(piped, expected)

    def test_one_channel(self):
        stereo = wav(np.stack([tone(500), tone(2000)], axis=1))
        self.assertEqual(self.draw(stereo, "--channel", 2), self.draw(wav(tone(2000))))

    def test_silence_and_a_single_sample(self):
        self.assertTrue((decibels(self.draw(wav(np.zeros(RATE)))) == -90).all())
        self.assertGreater(decibels(self.draw(wav(np.array([0.5])))).min(), -6)

    def test_samples_that_are_not_numbers(self):
        signal = tone(1000)
        signal[[10, 4000, 5000]] = 0
        expected = self.succeed("spectrogram", "-", "-", input=wav(signal, 32, FLOAT))
        signal[[10, 4000, 5000]] = np.nan, -np.inf, 3e38
        result = self.run_gyre("spectrogram", "-", "-", input=wav(signal, 32, FLOAT))
        self.assertEqual((result.returncode, result.stdout), (0, expected))
        self.assertIn(b"warning: 3 samples", result.stderr)

    def test_sound_after_the_stated_end(self):
        first, whole = tone(1000), np.concatenate([tone(1000), tone(2000, 3)])
        expected = self.succeed("spectrogram", "-", "-", input=wav(first))
        for contents, cause in [
            (
                wav(whole, sizes=(None, 16000)),
                "left 48000 of its 64044 bytes unread, after 1 s.*stale",
            ),
            (wav(whole, sizes=(16036, 16000)), "left 48000 of"),
            (wav(np.concatenate([first, np.zeros(50)]), sizes=(None, 16000)), "left 100 of"),
            (wav(first) + wav(whole), "left 64044 of.*more sound"),
            (au(first) + au(whole), "left 64024 of.*more sound"),
        ]:
            with self.subTest(cause=cause):
                self.assertEqual(
                    self.warn(cause, "spectrogram", "-", "-", input=contents), expected
                )

    def test_a_recording_is_replaced_only_by_force(self):
        picture = self.succeed("spectrogram", "-", "-", input=wav(tone(1000)))
        for name in ("a.wav", "b.wav"):
            (self.folder / name).write_bytes(wav(tone(1000)))
            self.refuse(name + ": exists and is not a PNG.*--force", "spectrogram", "a.wav", name)
        self.warn("b.wav: warning: written as a PNG", "spectrogram", "--force", "a.wav", "b.wav")
        self.assertEqual((self.folder / "b.wav").read_bytes(), picture)

    def test_refusals(self):
        good = wav(tone(1000))
        self.draw(good)
        for contents, options, cause in [
            (good[:5000], [], "truncated.*16044 bytes, and 5000"),
            (good[:-2], [], "truncated"),
            (good[:30], [], "truncated"),
            (au(tone(1000))[:5000], [], "truncated"),
            (b"", [], "empty"),
            (b"This is a letter, not a recording.\n" * 9, [], "not a readable recording"),
            (wav(np.zeros(0)), [], "no samples"),
            (wav(np.zeros(0), after=chunk(b"JUNK", bytes(100))), [], "no samples"),
            (good, ["--channel", 2], "no channel 2"),
            (good, ["--max-frequency", 4001], "4001"),
        ]:
            with self.subTest(cause=cause):
                (self.folder / "in.wav").write_bytes(contents)
                self.refuse("in.wav: .*" + cause, "spectrogram", *options, "in.wav", "out.png")
        self.refuse("absent.wav: No such file", "spectrogram", "absent.wav", "out.png")
        self.refuse("--width: '10'", "spectrogram", "--width", 10, "in.wav", "out.png", status=2)


if __name__ == "__main__":
    unittest.main()
