"""The C and Fortran clients pass on FFTW-MPI and on the replacement, with either one's headers.

Usage: test_clients.py GYRE_FORTRAN_HEADER_FOLDER FFTW_HEADER_FOLDER"""

import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from harness import GYRE_FFTW, run

HERE = Path(__file__).resolve().parent
GYRE_HEADERS, FFTW_HEADERS = map(Path, sys.argv[1:3])
LIBRARIES = ["-lfftw3_mpi", "-lfftw3f_mpi", "-lfftw3", "-lfftw3f", "-lm"]


def exports(library):
    symbols = subprocess.check_output(["nm", "-D", "--defined-only", library], text=True)
    return set(re.findall(r" T (\w+)", symbols))


class Clients(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.program = Path(folder.name) / "client"

    def build(self, *command):
        subprocess.run([*command, "-o", self.program, *LIBRARIES], check=True)

    def output(self, processes, *arguments, on_gyre):
        command = [os.environ["MPIEXEC"], "-n", str(processes), self.program, *arguments]
        return run(command, on_gyre=on_gyre).stdout

    def test_the_same_sizes_and_layouts(self):
        self.build("mpicc", "-O1", f"-I{HERE.parents[1]}", f"-I{FFTW_HEADERS}", HERE / "random.c")
        fftw, gyre = (self.output(3, "3000", "100", on_gyre=on_gyre) for on_gyre in (False, True))
        self.assertGreater(fftw.count(b"\n"), 120)
        self.assertEqual(gyre.decode(), fftw.decode())

    def test_fortran_with_our_header(self):
        self.build("mpifort", "-std=f2008", f"-I{GYRE_HEADERS}", HERE / "client.f90")
        for on_gyre in (False, True):
            self.output(2, on_gyre=on_gyre)

    def test_fortran_with_the_header_of_fftw(self):
        self.build("mpifort", f"-I{FFTW_HEADERS}", HERE / "client.f90")
        self.output(2, on_gyre=True)

    def test_exports(self):
        """Each function that FFTW offers to Fortran, and its C form, are all that there is."""
        header = (GYRE_HEADERS / "fftw3-mpi.f03").read_text()
        for prefix, name in (("fftw", "libfftw3_mpi.so"), ("fftwf", "libfftw3f_mpi.so")):
            theirs = subprocess.check_output(["mpicc", f"-print-file-name={name}"], text=True)
            public = {
                symbol
                for symbol in exports(theirs.strip())
                if re.search(r"_f03$|_mpi_(init$|cleanup$|execute_)", symbol)
            }
            self.assertEqual(set(re.findall(rf"name='({prefix}_\w+)'", header)), public)
            expected = public | {symbol.removesuffix("_f03") for symbol in public}
            self.assertEqual(exports(GYRE_FFTW / name), expected)

            archive = (GYRE_FFTW / name).with_suffix(".a")
            symbols = subprocess.check_output(["nm", "-g", "--defined-only", archive], text=True)
            self.assertEqual(re.findall(r" [A-Z] (?!fftwf?_|gy_|gyre_)(\w+)", symbols), [])


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
