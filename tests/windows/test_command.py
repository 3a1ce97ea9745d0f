"""The command, in all that Windows does differently: bytes, sizes, names and pipes."""

import io
import os
import unittest

import numpy as np
from harness import CommandTest

# Its file holds line ends and the byte that ends a text file, and so does that of its transform.
SIGNAL = np.frombuffer(b"\r\n\x1a\n\r\n\xf0\x3f" + bytes(8 * 63), np.float64)


class WindowsTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.save("in.npy", SIGNAL)

    def assert_is_spectrum(self, file):
        self.assert_near(np.load(file), np.fft.fft(SIGNAL), 1e-15)

    def test_pipes_pass_bytes(self):
        piped = self.succeed("fft", "-", "-", input=(self.folder / "in.npy").read_bytes())
        self.assert_is_spectrum(io.BytesIO(piped))

    def test_names_beyond_ascii(self):
        self.succeed("fft", self.save("é 信号.npy", SIGNAL), "спектр.npy")
        self.assert_is_spectrum(self.folder / "спектр.npy")
        self.refuse("無.npy: No such file", "fft", "無.npy", "out.npy")

    def test_sizes_beyond_32_bits(self):
        with open(self.folder / "huge.npy", "wb") as file:
            header = {"descr": "<f8", "fortran_order": False, "shape": (2**20, 2**10)}
            np.lib.format.write_array_header_1_0(file, header)
            file.truncate(file.tell() + 5 * 2**30)
        self.refuse(f"needs {2**33} bytes .* has {5 * 2**30}", "fft", "huge.npy", "out.npy")

    def test_an_array_is_replaced(self):
        self.succeed("fft", "in.npy", "in.npy")
        self.assert_is_spectrum(self.folder / "in.npy")
        self.assertEqual(os.listdir(self.folder), ["in.npy"])

    def test_other_files_are_spared(self):
        self.refuse("exists and is not a NumPy", "fft", "in.npy", self.save("text.npy", b"notes"))
        (self.folder / "text.npy").chmod(0o444)
        self.refuse("Permission denied", "fft", "--force", "in.npy", "text.npy")
        (self.folder / "folder").mkdir()
        self.refuse("Is a directory", "fft", "in.npy", "folder")

    def test_the_null_device(self):
        self.succeed("fft", "in.npy", "NUL")
        self.assertEqual(os.listdir(self.folder), ["in.npy"])

    def test_recordings_need_their_program(self):
        self.refuse("gyre-audio: No such file.*FFmpeg", "spectrum", "in.npy", "out.png")


if __name__ == "__main__":
    unittest.main()
