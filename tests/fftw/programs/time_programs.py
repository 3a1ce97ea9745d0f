"""Prints FFTW's time over Gyre's for whole runs of jt9 and pw.x, on the inputs of their tests."""

import statistics
import subprocess
import tempfile
import time
from pathlib import Path

import test_espresso
import test_jt9
from harness import environment_for

ROUNDS = 7


def seconds(test, folder, *, on_gyre, keeps_wisdom):
    for wisdom in () if keeps_wisdom else folder.glob("*wisdom*"):
        wisdom.unlink()
    environment = environment_for(on_gyre=on_gyre)
    start = time.perf_counter()
    subprocess.run(test.COMMAND, cwd=folder, env=environment, check=True, capture_output=True)
    return time.perf_counter() - start


def compare(label, test, *, keeps_wisdom=True):
    """The libraries take turns, each in its own folder. The first round only warms up."""
    with tempfile.TemporaryDirectory() as name:
        folders = {on_gyre: Path(name, str(on_gyre)) for on_gyre in (False, True)}
        for folder in folders.values():
            folder.mkdir()
            test.prepare(folder)
        rounds = [
            [seconds(test, f, on_gyre=g, keeps_wisdom=keeps_wisdom) for g, f in folders.items()]
            for _ in range(ROUNDS + 1)
        ]
    fftw, gyre = map(statistics.median, zip(*rounds[1:], strict=True))
    print(f"{label:<20} FFTW {fftw:6.2f} s   Gyre {gyre:6.2f} s   ratio {fftw / gyre:.2f}")


if __name__ == "__main__":
    compare("jt9, first run", test_jt9, keeps_wisdom=False)
    compare("jt9, with wisdom", test_jt9)
    compare("pw.x", test_espresso)
