"""With `--device opencl`, the commands that run stages and jobs give the CPU's numbers."""

import subprocess
import sys
import unittest

from harness import GYRE, CommandTest
from test_analyses import DOUBLE, noise

SKIPPED = 77


class OpenCLTest(CommandTest):
    def check(self, command, *arguments):
        expected = self.numbers(command, *arguments)
        actual = self.numbers(command, "--device", "opencl", *arguments)
        self.assertEqual(actual.dtype, expected.dtype)
        self.assert_near(actual, expected, DOUBLE)

    def test_shift_of_a_spectrum_that_is_cut(self):
        self.check("fft", "--shift", "--inverse", "-n", 16, self.save("x.npy", noise(3, 21)))

    def test_mel_spectrogram_of_one_channel_in_several_chunks(self):
        options = ["--rate", 8000, "-n", 64, "--mel", 8, "--channel", 2]
        self.check("spectrogram", *options, self.save("x.npy", noise(70000, 2)))

    def test_spectrum_of_complex_channels(self):
        x = noise(3000, 2) + 1j * noise(3000, 2)
        self.check("spectrum", "-n", 32, "--density", self.save("x.npy", x))

    def test_convolution_in_several_blocks(self):
        files = self.save("x.npy", noise(300000)), self.save("h.npy", noise(9))
        self.check("convolve", "--gain", -6, "--mode", "same", *files)

    def test_correlation_of_images(self):
        files = self.save("x.npy", noise(20, 30)), self.save("h.npy", noise(3, 4))
        self.check("convolve", "--correlate", *files)


if __name__ == "__main__":
    if b"opencl:0" not in subprocess.run([GYRE, "devices"], capture_output=True).stdout:
        print("skipped: there is no OpenCL device")
        sys.exit(SKIPPED)
    unittest.main()
