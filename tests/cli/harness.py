"""Runs the command named by $GYRE in a temporary folder."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np

GYRE = os.path.abspath(os.environ["GYRE"])
EMULATOR = os.environ.get("GYRE_EMULATOR", "").split()
# The leak check would list what it suppresses on stderr, which these tests read.
os.environ["LSAN_OPTIONS"] = os.environ.get("LSAN_OPTIONS", "") + ":print_suppressions=0"


class CommandTest(unittest.TestCase):
    program = GYRE

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def run_gyre(self, *arguments, **options):
        options.setdefault("stdout", subprocess.PIPE)
        command = [*EMULATOR, self.program, *map(str, arguments)]
        return subprocess.run(command, cwd=self.folder, stderr=subprocess.PIPE, **options)

    def succeed(self, *arguments, **options):
        """Requires success with nothing on stderr, and returns stdout."""
        result = self.run_gyre(*arguments, **options)
        self.assertEqual((result.returncode, result.stderr), (0, b""), arguments)
        return result.stdout

    def refuse(self, pattern, *arguments, status=1, **options):
        """Requires one line on stderr that matches, and no change to any file."""
        before = self.files()
        result = self.run_gyre(*arguments, **options)
        message = result.stderr.decode(errors="replace")
        self.assertEqual(result.returncode, status, message)
        self.assertRegex(message, r"\Agyre: [^\n]+\n\Z")
        self.assertRegex(message, pattern)
        self.assertEqual(self.files(), before)

    def warn(self, pattern, *arguments, **options):
        """Requires success with one warning that matches, and returns stdout."""
        result = self.run_gyre(*arguments, **options)
        message = result.stderr.decode(errors="replace")
        self.assertEqual(result.returncode, 0, message)
        self.assertRegex(message, r"\Agyre: [^\n]+: warning: [^\n]+\n\Z")
        self.assertRegex(message, pattern)
        return result.stdout

    def save(self, name, contents):
        """Writes bytes as they are, or an array as NumPy does, and returns the name."""
        if isinstance(contents, bytes):
            (self.folder / name).write_bytes(contents)
        else:
            np.save(self.folder / name, contents)
        return name

    def numbers(self, *arguments, **options):
        """Runs a command that lacks only its output, and returns the array that it writes."""
        self.succeed(*arguments, "out.npy", **options)
        return np.load(self.folder / "out.npy")

    def assert_near(self, actual, expected, tolerance):
        """No value is further off than that part of the largest."""
        self.assertEqual(actual.shape, expected.shape)
        self.assertLessEqual(np.abs(actual - expected).max(), tolerance * np.abs(expected).max())

    def files(self):
        """The size and the start of each file: some are sparse and huge."""
        contents = {}
        for path in filter(Path.is_file, self.folder.iterdir()):
            with path.open("rb") as file:
                contents[path.name] = (path.stat().st_size, file.read(1 << 20))
        return contents
