"""`gyre spectrogram` reads an intact recording whole, and says what it left of any other."""

import ctypes
import ctypes.util
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np
from harness import CommandTest
from test_spectrogram import FLOAT, HEIGHT, RATE, WIDTH, decibels, tone, wav

DRAW = ["spectrogram", "--width", WIDTH, "--height", HEIGHT]
NOISE = np.random.default_rng(1).uniform(-0.5, 0.5, 40 * RATE)
SOUNDS = {
    "low": tone(500, 2),
    "high": tone(3000, 2),
    # A bit rate that starts high misleads a guess at the length.
    "fading": np.concatenate([NOISE[:RATE], tone(500, 6, 0.01), tone(3000, 1, 0.01)]),
    "long": np.concatenate([NOISE, tone(3000, 2)]),
}
# The sound and ffmpeg's options for each file. Those named "piped" are written without seeking.
ENCODINGS = {
    **{f"low.{end}": ("low", "") for end in "mp3 ogg opus flac m4a caf w64 aiff au mka".split()},
    **{f"high.{end}": ("high", "") for end in "mp3 ogg opus flac".split()},
    "long.ogg": ("long", "-q:a 10"),
    "stereo.mp3": ("high", "-ar 16000 -ac 2"),
    "rf64.wav": ("low", "-rf64 always"),
    "mp3.wav": ("low", "-c:a mp3"),
    "adpcm.wav": ("low", "-c:a adpcm_ms"),
    "alac.m4a": ("low", "-c:a alac -movflags faststart"),
    "tracks.mka": ("low", "-c:a flac -map 1"),
    "piped.mp3": ("fading", "-q:a 2"),
    "piped.wav": ("low", "-rf64 always"),
    **{f"piped.{end}": ("low", "") for end in "caf w64 aiff au flac".split()},
}


def sphere(samples):
    fields = {"sample_count": len(samples), "sample_rate": RATE, "channel_count": 1}
    header = "NIST_1A\n   1024\n" + "".join(f"{key} -i {n}\n" for key, n in fields.items())
    header += "sample_n_bytes -i 2\nsample_byte_format -s2 01\nsample_coding -s3 pcm\nend_head\n"
    return header.ljust(1024).encode() + wav(samples)[44:]


def through_libsndfile(path, format_code, samples):
    """Writes a file, and returns the samples that libsndfile reads from it."""
    library = ctypes.CDLL(ctypes.util.find_library("sndfile"))
    library.sf_open.restype = ctypes.c_void_p
    library.sf_readf_float.restype = ctypes.c_int64
    values = np.concatenate([samples, np.zeros(RATE)]).astype(np.float32)
    for mode, transfer, count in (
        (0x20, library.sf_writef_float, len(samples)),
        (0x10, library.sf_readf_float, len(values)),
    ):
        # SF_INFO: the frames in two words, the rate, the channels and the format.
        info = (ctypes.c_int32 * 8)(0, 0, RATE, 1, format_code if mode == 0x20 else 0)
        file = ctypes.c_void_p(library.sf_open(bytes(path), mode, info))
        count = transfer(file, ctypes.c_void_p(values.ctypes.data), ctypes.c_int64(count))
        library.sf_close(file)
    return values[:count]


class RecordingsTest(CommandTest):
    @classmethod
    def setUpClass(cls):
        with tempfile.TemporaryDirectory() as name:
            folder, command = Path(name), ["ffmpeg", "-v", "error"]
            for sound, samples in SOUNDS.items():
                (folder / sound).write_bytes(wav(samples))
                command += ["-i", sound]
            for file, (sound, options) in ENCODINGS.items():
                command += ["-map", str(list(SOUNDS).index(sound)), *options.split()]
                command += ["-seekable", "0", file] if file.startswith("piped") else [file]
            subprocess.run(command, cwd=folder, check=True)
            cls.made = {file: (folder / file).read_bytes() for file in ENCODINGS}
        cls.made["low.sph"] = sphere(SOUNDS["low"])

    def draw(self, contents, warning=None):
        arguments = [*DRAW, "--max-frequency", RATE // 2, "-", "-"]
        if warning:
            return self.warn(warning, *arguments, input=contents)
        return self.succeed(*arguments, input=contents)

    def assert_tones(self, png, tones):
        """`tones` gives the frequency at some fractions of the plot's width."""
        levels = decibels(png)
        rows, columns = levels.shape
        for place, frequency in tones.items():
            peak = levels[:, int(place * columns)].argmax()
            self.assertAlmostEqual(peak, frequency / (RATE / 2) * rows - 0.5, delta=1.5)

    def test_lossless_files_give_the_same_picture(self):
        expected = self.draw(wav(SOUNDS["low"]))
        names = "low.flac low.caf low.w64 low.aiff low.sph rf64.wav alac.m4a"
        names += " piped.wav piped.caf piped.w64 piped.aiff piped.au piped.flac"
        for name in names.split():
            with self.subTest(name):
                self.assertEqual(self.draw(self.made[name]), expected)
        self.assertEqual(self.draw(self.made["low.flac"] + b"TAG" + bytes(125)), expected)
        self.assertEqual(self.draw(self.made["tracks.mka"], "first of its 2 tracks"), expected)

    def test_lossy_files(self):
        mp3 = self.made["low.mp3"]
        tag_end = 10 + mp3[9]
        forms = {name: self.made[name] for name in ("low.m4a", "mp3.wav")}
        forms["zeros after the tag"] = mp3[:tag_end] + bytes(3000) + mp3[tag_end:]
        forms["zeros at the end"] = mp3 + bytes(3000)
        for name, contents in forms.items():
            with self.subTest(name):
                self.assert_tones(self.draw(contents), {0.2: 500, 0.85: 500})

    def test_mp3_that_states_no_length(self):
        self.assert_tones(self.draw(self.made["piped.mp3"]), {0.2: 500, 0.83: 500, 0.92: 3000})

    def test_joined_files(self):
        halves = {0.1: 500, 0.42: 500, 0.58: 3000, 0.9: 3000}
        for end in ("mp3", "ogg", "opus", "flac"):
            with self.subTest(end):
                joined = self.made["low." + end] + self.made["high." + end]
                self.assert_tones(self.draw(joined), halves)
        mixed = self.made["low.mp3"] + self.made["stereo.mp3"]
        self.assert_tones(self.draw(mixed, "converted to the 8000 Hz"), halves)
        chain = self.made["low.ogg"] + self.made["long.ogg"]
        self.assert_tones(self.draw(chain), {0.02: 500, 0.98: 3000})
        self.draw(2 * self.made["low.m4a"], "left [0-9]+ of.*more sound")

    def test_truncated_files_are_refused(self):
        names = "low.sph low.caf low.w64 low.aiff low.au low.flac low.m4a low.opus long.ogg"
        for name in [*names.split(), "rf64.wav", "adpcm.wav", "alac.m4a"]:
            with self.subTest(name):
                contents = self.made[name]
                part = contents[: len(contents) * (9 if name == "low.flac" else 7) // 10]
                self.refuse("truncated.*[0-9]+ (bytes|s)", *DRAW, "-", "out.png", input=part)

    def test_damage_that_leaves_the_rest_usable(self):
        mp3 = self.made["low.mp3"]
        png = self.draw(mp3[: len(mp3) // 2], r"truncated.*: 0\.\d+ s of the 2\.\d+ s")
        self.assert_tones(png, {0.5: 500})
        self.draw(self.made["low.mka"][:-300], "truncated")
        self.draw(mp3[:1000] + 700 * b"U" + mp3[1700:], r"damaged: 1\.\d+ s of the 2\.\d+ s")

    def test_formats_that_ffmpeg_lacks_or_misreads(self):
        for name, format_code in {
            "big-endian WAV": 0x20010002,
            "G.721 in WAV": 0x010030,
            "NMS ADPCM in WAV": 0x010022,
            "DWVW in AIFF": 0x020041,
            "little-endian AU": 0x10030006,
            "24-bit PAF": 0x050003,
            "MAT 5": 0x0D0007,
            "HTK": 0x100002,
            "SDS": 0x110003,
            "MPC 2000": 0x210002,
            "Opus at 8 kHz": 0x200064,
        }.items():
            with self.subTest(name):
                samples = through_libsndfile(self.folder / "in", format_code, SOUNDS["low"])
                expected = self.succeed(*DRAW, "-", "-", input=wav(samples, 32, FLOAT))
                self.assertEqual(self.succeed(*DRAW, "in", "-"), expected)

    def test_a_name_is_only_ever_a_file(self):
        expected = self.succeed(*DRAW, "-", "-", input=self.made["low.m4a"])
        for name in ("a.m4a", "a:b.wav", "concat:a.m4a|a.m4a", "pipe:0", "%d.wav"):
            (self.folder / name).write_bytes(self.made["low.m4a"])
            self.assertEqual(self.succeed(*DRAW, name, "-"), expected)
        self.refuse("No such file", *DRAW, "file:a.m4a", "out.png")
        for playlist in (
            "ffconcat version 1.0\nfile a.m4a\n",
            "#EXTM3U\n#EXT-X-TARGETDURATION:2\n#EXTINF:2,\na.m4a\n#EXT-X-ENDLIST\n",
        ):
            (self.folder / "list.m3u8").write_text(playlist)
            self.refuse("not a readable recording", *DRAW, "list.m3u8", "out.png")


if __name__ == "__main__":
    unittest.main()
