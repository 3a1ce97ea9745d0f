"""MPB on two processes finds the frequencies that it finds on FFTW-MPI."""

import os
import unittest
from pathlib import Path

from harness import run

INPUT = Path(__file__).with_name("diamond.ctl")


def frequencies(program, grid, *, on_gyre):
    """As printed, to six digits."""
    command = [os.environ["MPIEXEC"], "-n", "2", program, f"grid={grid}", INPUT]
    lines = run(command, on_gyre=on_gyre).stdout.decode().splitlines()
    return [line.split(", ")[6:] for line in lines if line.startswith("freqs:")][1:]


class Bands(unittest.TestCase):
    def test_same_frequencies(self):
        # mpbi-mpi has real fields, and 15 planes do not divide evenly.
        for program, grid in (("mpb-mpi", 16), ("mpb-mpi", 15), ("mpbi-mpi", 16)):
            with self.subTest(program=program, grid=grid):
                expected = frequencies(program, grid, on_gyre=False)
                self.assertEqual([len(row) for row in expected], [5, 5, 5])
                self.assertEqual(frequencies(program, grid, on_gyre=True), expected)


if __name__ == "__main__":
    unittest.main()
