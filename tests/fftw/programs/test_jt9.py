"""WSJT-X's jt9 (single precision, legacy and modern Fortran) decodes what it decodes on FFTW."""

import array
import random
import subprocess
import tempfile
import unittest
import wave
from pathlib import Path

from harness import run

MESSAGES = [f"K{i}ABC W9XYZ EN3{i}" for i in range(10)]
RECORDING = "000000_000001.wav"  # as ft8sim names it
COMMAND = ["jt9", "-8", "-d", "3", RECORDING]
WITHOUT_NOISE = "99"


def prepare(folder):
    """Records all messages at once, each on its own frequency, in seeded noise."""
    path = str(folder / RECORDING)
    signals = []
    for i, message in enumerate(MESSAGES):
        command = ["ft8sim", message, str(500 + 200 * i), "0", "0", "0", "1", WITHOUT_NOISE]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
        with wave.open(path) as file:
            parameters = file.getparams()
            signals.append(array.array("h", file.readframes(parameters.nframes)))
    noise = random.Random(1)
    mix = [round(sum(at) / 1000 + noise.gauss(0, 100)) for at in zip(*signals, strict=True)]
    with wave.open(path, "wb") as file:
        file.setparams(parameters)
        file.writeframes(array.array("h", mix))


class Jt9(unittest.TestCase):
    def test_same_messages_and_no_plan_lost(self):
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            prepare(folder)
            wisdom = folder / "jt9_wisdom.dat"
            expected = run(COMMAND, on_gyre=False, cwd=folder).stdout
            plans = set(wisdom.read_text().splitlines())
            self.assertTrue(all(message.encode() in expected for message in MESSAGES), expected)

            self.assertEqual(run(COMMAND, on_gyre=True, cwd=folder).stdout, expected)
            saved = set(wisdom.read_text().splitlines())
            self.assertLess(plans, saved)

            # FFTW reads the file whole, and has nothing to add.
            self.assertEqual(run(COMMAND, on_gyre=False, cwd=folder).stdout, expected)
            self.assertEqual(set(wisdom.read_text().splitlines()), saved)


if __name__ == "__main__":
    unittest.main()
