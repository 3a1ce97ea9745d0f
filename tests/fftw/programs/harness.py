"""Runs an installed program on FFTW or on the replacement in the folder $GYRE_FFTW."""

import os
import re
import subprocess
import tempfile
from pathlib import Path

GYRE_FFTW = Path(os.environ["GYRE_FFTW"]).resolve()
RECORDING = "/usr/share/sounds/alsa/Front_Center.wav"

# The loader's report that a double or single precision symbol was found in some library.
BINDING = re.compile(r"binding file .* to (.*) \[\d+\]: normal symbol `((?:fftwf?|[ds]fftw)_\w+)'")


def environment_for(*, on_gyre):
    return dict(os.environ, LD_LIBRARY_PATH=str(GYRE_FFTW) if on_gyre else "")


def run(command, *, on_gyre, cwd=None):
    """Returns the finished process, having checked where each of its FFTW symbols came from."""
    with tempfile.TemporaryDirectory() as folder:
        environment = environment_for(on_gyre=on_gyre)
        environment.update(LD_DEBUG="bindings", LD_DEBUG_OUTPUT=f"{folder}/log")
        result = subprocess.run(command, env=environment, cwd=cwd, capture_output=True)
        log = "".join(path.read_text(errors="replace") for path in Path(folder).iterdir())
    assert result.returncode == 0, (command, result.stderr.decode(errors="replace"))

    # A program holds its own copies of the data symbols.
    bindings = [(Path(file), name) for file, name in BINDING.findall(log) if "libfftw3" in file]
    assert any("_execute" in name for _, name in bindings), f"{command[0]} never uses FFTW"
    for file, name in bindings:
        assert (file.resolve().parent == GYRE_FFTW) == on_gyre, f"{name} came from {file}"
    return result


def outputs(*command):
    """Returns what the program prints on FFTW and on Gyre. It must not warn more on either."""
    fftw, gyre = (run(command, on_gyre=on_gyre) for on_gyre in (False, True))
    assert gyre.stderr == fftw.stderr, gyre.stderr
    return fftw.stdout, gyre.stdout
