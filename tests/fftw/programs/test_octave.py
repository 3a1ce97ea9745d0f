"""Octave's transforms give what they give on FFTW, and its `fftw` command works."""

import io
import unittest

import numpy as np
from harness import outputs, run

OCTAVE = ["octave-cli", "--norc", "--quiet", "--no-history", "--eval"]

ARRAYS = """
    rand("state", 1);
    make = @(varargin) {type}(rand(varargin{{:}}) - 0.5);
    v = make(1009, 1); m = make(60, 35); c = make(12, 7, 10); long = make(65536, 1);
    zv = complex(v, make(1009, 1)); zm = complex(m, make(60, 35)); zc = complex(c, make(12, 7, 10));
"""

EXPRESSIONS = """
    fft(v) fft(zv) ifft(zv) ifft(v) fft(v,1024) fft(zv,100) fft(long) ifft(fft(long))
    fft(m) fft(m,[],2) ifft(zm) ifft(zm,[],2) fft(c,[],2) fft(zc,[],3)
    fft2(m) fft2(zm) ifft2(zm) fft2(m,64,33) fft2(c) ifft2(zc)
    fftn(c) fftn(zc) ifftn(zc) fftn(c,[8,9,11]) fftconv(v,v(1:99))
""".split()


class Octave(unittest.TestCase):
    def compare(self, type_name, settings):
        script = settings + ARRAYS.format(type=type_name)
        for number, expression in enumerate(EXPRESSIONS):
            script += f'y = ({expression})(:).\'; assert(isa(y, "{type_name}"));'
            script += f'printf("{number} %.17g %.17g\\n", [real(y); imag(y)]);\n'
        expected, actual = (np.loadtxt(io.BytesIO(text)) for text in outputs(*OCTAVE, script))
        np.testing.assert_array_equal(actual[:, 0], expected[:, 0])
        for number, expression in enumerate(EXPRESSIONS):
            rows = expected[:, 0] == number
            error = np.linalg.norm(actual[rows, 1:] - expected[rows, 1:])
            bound = 8 * np.finfo(type_name).eps * np.linalg.norm(expected[rows, 1:])
            self.assertLess(error, bound, expression)

    def test_double(self):
        self.compare("double", 'fftw("threads", 1);')

    def test_single(self):
        self.compare("single", 'fftw("threads", 1);')

    def test_threads(self):
        self.compare("double", 'fftw("threads", 3); assert(fftw("threads"), 3);')

    def test_wisdom(self):
        script = """
            fftw("planner", "patient");
            for kind = {"dwisdom", "swisdom"; "double", "single"}
                fftw(kind{1}, "");
                empty = fftw(kind{1});
                assert(fft(ones(48, 1, kind{2})), cast(48 * eye(48, 1), kind{2}), 1e-5);
                learnt = fftw(kind{1});
                assert(numel(learnt) > numel(empty));
                fftw(kind{1}, "");
                assert(fftw(kind{1}), empty);
                fftw(kind{1}, learnt);
                assert(fftw(kind{1}), learnt);
            end
            disp(version("-fftw"));
        """
        self.assertIn(b"gyre", run([*OCTAVE, script], on_gyre=True).stdout)


if __name__ == "__main__":
    unittest.main()
