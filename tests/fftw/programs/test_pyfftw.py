"""pyFFTW gives what it gives on FFTW, with the real long double library in the same process."""

import pickle
import sys
import unittest

import numpy as np
from harness import outputs


def transform_everything():
    import pyfftw
    from pyfftw.interfaces import numpy_fft, scipy_fft

    random = np.random.default_rng(1)
    results = {}
    for dtype in (np.float32, np.float64, np.longdouble):
        real = random.standard_normal((12, 35, 17)).astype(dtype)
        complex_ = real + 1j * real[::-1]
        for threads in (1, 2):
            options = {"threads": threads, "planner_effort": "FFTW_ESTIMATE"}
            for name in "fft ifft fft2 ifft2 fftn ifftn irfft irfft2 irfftn hfft".split():
                results[name, dtype, threads] = getattr(numpy_fft, name)(complex_, **options)
            for name in "rfft rfft2 rfftn ihfft".split():
                results[name, dtype, threads] = getattr(numpy_fft, name)(real[:, ::2], **options)
        for name in ("dct", "dst"):
            for kind in (1, 2, 3, 4):
                results[name, dtype, kind] = getattr(scipy_fft, name)(real, kind, axis=1)

        row = complex_[0, 0].copy()
        pyfftw.FFTW(row.copy(), row.copy())
        wisdom = pyfftw.export_wisdom()
        pyfftw.forget_wisdom()
        assert all(pyfftw.import_wisdom(wisdom))
        plan = pyfftw.FFTW(row.copy(), row.copy(), flags=["FFTW_MEASURE", "FFTW_WISDOM_ONLY"])
        results["from wisdom", dtype] = plan(row)
    return results


class PyFFTW(unittest.TestCase):
    def test_same_results(self):
        expected, actual = map(pickle.loads, outputs(sys.executable, "-B", __file__, "transform"))
        for case, values in expected.items():
            self.assertEqual(actual[case].dtype, values.dtype, case)
            error = np.linalg.norm(actual[case] - values) / np.linalg.norm(values)
            self.assertLess(error, 8 * np.finfo(case[1]).eps, case)


if __name__ == "__main__":
    if sys.argv[1:] == ["transform"]:
        pickle.dump(transform_everything(), sys.stdout.buffer)
    else:
        unittest.main()
