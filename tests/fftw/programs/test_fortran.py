"""The clients in ../fortran give the same on our headers and libraries as on FFTW's.

Usage: test_fortran.py GYRE_HEADER_FOLDER FFTW_HEADER_FOLDER"""

import math
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from harness import GYRE_FFTW, run

SOURCES = Path(__file__).resolve().parents[1] / "fortran"
GYRE_HEADERS, FFTW_HEADERS = map(Path, sys.argv[1:3])
SINGLE = {"dfftw_": "sfftw_", r"\bfftw_": "fftwf_", "C_DOUBLE": "C_FLOAT"}
LARGEST_TRANSFORM = 60


def results(output):
    rows = [line.split() for line in output.decode().splitlines() if line.startswith("result")]
    return [(row[1], [float(number) for number in row[2:]]) for row in rows]


class Fortran(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def build(self, client, *options, single=False, on_gyre=True):
        names = ["arrays.f90", client]
        for name in names:
            text = (SOURCES / name).read_text()
            for pattern, replacement in SINGLE.items() if single else ():
                text = re.sub(pattern, replacement, text)
            (self.folder / name).write_text(text)
        places = [f"-I{GYRE_HEADERS}", f"-L{GYRE_FFTW}"] if on_gyre else [f"-I{FFTW_HEADERS}"]
        library = "-lfftw3f" if single else "-lfftw3"
        command = ["gfortran", *options, *names, *places, f"{library}_threads", library]
        subprocess.run(command, cwd=self.folder, check=True)
        return self.folder / "a.out"

    def output(self, client, *options, single, on_gyre):
        program = self.build(client, *options, single=single, on_gyre=on_gyre)
        return run([program], on_gyre=on_gyre, cwd=self.folder).stdout

    def compare(self, client, *options, single):
        """Returns what the client prints on Gyre."""
        fftw, gyre = (
            self.output(client, *options, single=single, on_gyre=g) for g in (False, True)
        )
        # The documented error bound, once for each library.
        bound = 2 * 1.5 * 2 ** (-23 if single else -52) * math.sqrt(math.log2(LARGEST_TRANSFORM))
        self.assertGreater(len(results(fftw)), 25)
        for (label, expected), (_, actual) in zip(results(fftw), results(gyre), strict=True):
            self.assertLess(math.dist(expected, actual), bound * math.hypot(*expected), label)
        return gyre

    def test_legacy(self):
        self.assertIn(b"(gyre\n", self.compare("legacy.f90", single=False))

    def test_legacy_single_with_two_underscores(self):
        self.compare("legacy.f90", "-fsecond-underscore", single=True)

    def test_modern(self):
        for single in (False, True):
            with self.subTest(single=single):
                self.compare("modern.f90", single=single)

    def test_a_program_may_define_fftw_names(self):
        run([self.build("own_names.f", "-cpp", "-rdynamic")], on_gyre=True)
        subprocess.run([self.build("own_names.f", "-cpp", "-DSTATIC", "-static")], check=True)

    def test_the_interface_is_standard_and_complete(self):
        header = GYRE_HEADERS / "fftw3.f03"
        module = self.folder / "fftw.f90"
        module.write_text(f"module fftw\nuse iso_c_binding\ninclude '{header.name}'\nend module\n")
        options = ["-std=f2003", "-Wall", "-Werror", "-fsyntax-only", f"-I{GYRE_HEADERS}"]
        subprocess.run(["gfortran", *options, module], cwd=self.folder, check=True)

        libraries = [GYRE_FFTW / "libfftw3.so", GYRE_FFTW / "libfftw3_threads.so"]
        symbols = subprocess.check_output(["nm", "-D", *libraries], text=True)
        exported = set(re.findall(r" T fftw_(?!gyre_)(\w+)", symbols))
        declared = set(re.findall(r"name='fftw_(\w+)'", header.read_text()))
        self.assertEqual(exported ^ declared, {"execute", "threads_set_callback"})


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
