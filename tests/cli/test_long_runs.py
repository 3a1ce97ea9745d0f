"""A long signal takes no more memory than a short one, and shows progress on a terminal alone."""

import os
import subprocess
import sys
import time
import unittest

import numpy as np
from harness import GYRE, CommandTest
from test_spectrogram import wav

# A child's peak starts at its parent's size, so the command gets a small parent.
PEAK_KIB = """import os, sys
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print(usage.ru_maxrss if status == 0 else "failed")"""


class LongRunsTest(CommandTest):
    def peak_bytes(self, line, length):
        header = wav(np.zeros(0), sizes=(36 + 2 * length, 2 * length))
        os.truncate(self.folder / self.save("in.wav", header), len(header) + 2 * length)
        os.truncate(self.folder / self.save("in.bin", b""), 2 * length)
        np.lib.format.open_memmap(self.folder / "in.npy", "w+", "f4", (length,))
        command = [sys.executable, "-S", "-c", PEAK_KIB, GYRE, *line.split()]
        return 1024 * int(subprocess.check_output(command, cwd=self.folder))

    def test_memory_does_not_grow(self):
        self.save("h.npy", np.ones(3))
        (self.folder / "null.npy").symlink_to(os.devnull)
        for line in [
            "spectrogram --hop 1024 in.wav out.png",
            "spectrogram --hop 1024 in.npy null.npy",
            "spectrum --hop 4096 --raw i8 --iq --rate 1 in.bin out.csv",
            "convolve in.wav h.npy /dev/null",
            "convolve in.npy h.npy null.npy",
        ]:
            with self.subTest(line):
                growth = self.peak_bytes(line, 6 << 20) - self.peak_bytes(line, 1 << 19)
                self.assertLess(growth, 5 << 20)

    def run_stalled(self, stderr):
        """The output is a pipe that is left unread for a while, which makes the run a long one."""
        command = [GYRE, "convolve", "in.npy", "h.npy", "-"]
        with subprocess.Popen(
            command, cwd=self.folder, stdout=subprocess.PIPE, stderr=stderr
        ) as run:
            run.stdout.read(1)
            time.sleep(0.6)
            messages = run.communicate()[1]
        self.assertEqual(run.returncode, 0)
        return messages

    def test_progress(self):
        self.save("in.npy", np.zeros(300000, "f4"))
        self.save("h.npy", np.ones(3))
        self.assertEqual(self.run_stalled(subprocess.PIPE), b"")
        screen, terminal = os.openpty()
        self.addCleanup(os.close, screen)
        self.run_stalled(terminal)
        os.close(terminal)
        shown = b""
        while not shown.endswith(b" \r") or shown.count(b"%") * 2 != shown.count(b"\r"):
            shown += os.read(screen, 4096)
        self.assertRegex(shown, rb"\A(gyre: working, \d+%\r +\r)+\Z")


if __name__ == "__main__":
    unittest.main()
