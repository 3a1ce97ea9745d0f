"""sndfile-spectrogram (double precision, halfcomplex) draws the picture that it draws on FFTW."""

import unittest

from harness import RECORDING, outputs


class Spectrogram(unittest.TestCase):
    def test_same_picture(self):
        for options in ([], ["--fft-freq=23.7", "--log-freq", "--hann"]):
            with self.subTest(options):
                command = ["sndfile-spectrogram", *options, RECORDING, "400", "300", "/dev/stdout"]
                expected, actual = outputs(*command)
                self.assertTrue(expected.startswith(b"\x89PNG"))
                self.assertTrue(actual == expected, "the pictures differ")


if __name__ == "__main__":
    unittest.main()
