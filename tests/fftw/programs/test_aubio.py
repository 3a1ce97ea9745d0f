"""aubio's tools (single precision; halfcomplex and DCT) find what they find on FFTW."""

import unittest

import numpy as np
from harness import RECORDING, outputs


def numbers(tool, *options):
    """What the tool prints on FFTW and on Gyre."""
    printed = outputs(tool, "-i", RECORDING, *options)
    expected, actual = (np.array(text.split(), dtype=float) for text in printed)
    assert expected.size > 0
    return expected, actual


class Aubio(unittest.TestCase):
    def test_onsets_and_notes(self):
        for tool in ("aubioonset", "aubionotes"):
            expected, actual = numbers(tool)
            np.testing.assert_array_equal(actual, expected, tool)

    def test_pitch(self):
        for method in ("yinfft", "yinfast"):
            expected, actual = numbers("aubiopitch", "-p", method)
            np.testing.assert_allclose(actual, expected, rtol=1e-4, err_msg=method)

    # The logarithms of weak bands magnify single precision's rounding.
    def test_cepstral_coefficients(self):
        expected, actual = numbers("aubiomfcc")
        np.testing.assert_allclose(actual, expected, rtol=1e-5, atol=1e-3)


if __name__ == "__main__":
    unittest.main()
