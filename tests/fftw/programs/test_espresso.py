"""Quantum ESPRESSO's pw.x (legacy Fortran) finds the energy and forces that it finds on FFTW."""

import os
import re
import tempfile
import unittest
from pathlib import Path

from harness import run

COMMAND = ["pw.x", "-in", "silicon.in"]
# One atom is out of its place, so that there are forces.
SILICON = """\
&control pseudo_dir='/usr/share/espresso/pseudo', outdir='.', disk_io='none',
         tprnfor=.true., tstress=.true. /
&system ibrav=2, celldm(1)=10.2, nat=2, ntyp=1, ecutwfc=40 /
&electrons conv_thr=1d-12 /
ATOMIC_SPECIES
Si 28.086 Si.pz-vbc.UPF
ATOMIC_POSITIONS alat
Si 0 0 0
Si 0.26 0.25 0.24
K_POINTS automatic
4 4 4 1 1 1
"""
RESULT = re.compile(rb"^(?:!|.*force =|.*P=|.*highest occupied).*", re.MULTILINE)


def prepare(folder):
    (folder / COMMAND[-1]).write_text(SILICON)
    # One process and one thread, with no daemon and no network.
    os.environ.update(OMPI_MCA_ess_singleton_isolated="1", OMPI_MCA_btl="self", OMPI_MCA_pml="ob1")
    os.environ.update(OMP_NUM_THREADS="1")


class Espresso(unittest.TestCase):
    def test_same_crystal(self):
        with tempfile.TemporaryDirectory() as name:
            prepare(Path(name))
            fftw, gyre = (run(COMMAND, on_gyre=on_gyre, cwd=name) for on_gyre in (False, True))
        expected = RESULT.findall(fftw.stdout)
        self.assertEqual(len(expected), 6, fftw.stdout)
        self.assertEqual(RESULT.findall(gyre.stdout), expected)


if __name__ == "__main__":
    unittest.main()
