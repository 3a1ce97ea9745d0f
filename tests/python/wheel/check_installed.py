"""Checks what the wheel installed, and that it works where NumPy is the only other package."""

import ctypes
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import gyrefft
import numpy as np

EXTENSION = "_core.pyd" if sys.platform == "win32" else "_core.abi3.so"
SOURCES = Path(__file__).parents[3] / "python" / "gyrefft"
installed = metadata.distribution("gyrefft")
package = Path(gyrefft.__file__).parent


def check_metadata():
    assert "Tag: cp310-abi3-" in installed.read_text("WHEEL")
    assert installed.requires == ["numpy>=1.23.5"], installed.requires
    assert installed.version == gyrefft.__version__, gyrefft.__version__
    assert installed.read_text("licenses/LICENSE")


def check_files():
    expected = {path.name for path in SOURCES.glob("*.py")}
    expected |= {"py.typed", "_core.pyi", EXTENSION}
    found = {
        str(path)
        for path in installed.files
        if path.suffix != ".pyc" and not path.parts[0].endswith(".dist-info")
    }
    differences = found ^ {f"gyrefft/{name}" for name in expected}
    assert not differences, differences


def check_extension():
    extension = package / EXTENSION
    assert not hasattr(ctypes.CDLL(str(extension)), "gyre_version")
    assert gyrefft._core.MAX_LENGTH == 2**31, gyrefft._core.MAX_LENGTH
    if sys.platform != "linux":
        return
    exports = subprocess.check_output(["nm", "-D", "--defined-only", extension], text=True)
    start_up = {"_init", "_fini"}  # which an old glibc adds to every library
    assert set(exports.split()[2::3]) - start_up == {"PyInit__core"}, exports
    dynamic = subprocess.check_output(["readelf", "--dynamic", extension], text=True)
    assert not any(word in dynamic for word in ("libgyre", "libpython", "PATH")), dynamic


def check_use():
    assert package.is_relative_to(sys.prefix), package
    present = {distribution.name for distribution in metadata.distributions()}
    assert present - {"pip", "setuptools"} == {"gyrefft", "numpy"}, present
    assert gyrefft.rfft([1, 2, 3, 4]).tolist() == [10, -2 + 2j, -2]
    x = np.random.default_rng(1).standard_normal((30, 77))
    np.testing.assert_allclose(gyrefft.fft2(x.T, workers=2), np.fft.fft2(x.T), atol=1e-12)
    plan = gyrefft.Plan("rfft", x.shape, x.dtype)
    np.testing.assert_allclose(plan(x), np.fft.rfft(x), atol=1e-12)
    with gyrefft.patch_numpy():
        np.testing.assert_array_equal(np.fft.rfft(x), gyrefft.rfft(x))
    cosines = 2 * np.cos(np.pi / 60 * np.outer(np.arange(30), np.arange(1, 60, 2)))
    np.testing.assert_allclose(gyrefft.dct(x, axis=0), cosines @ x, atol=1e-12)


def check_jobs():
    x = np.random.default_rng(1).standard_normal(5000)
    spectra = gyrefft.audio.stft(x, window=("kaiser", 8))
    back = gyrefft.audio.istft(spectra, window=8, length=len(x))
    np.testing.assert_allclose(back, x, atol=1e-12)
    np.testing.assert_allclose(gyrefft.signal.fftconvolve(x, x), np.convolve(x, x), atol=1e-10)
    try:
        gyrefft.signal.welch(x, window="parzen")
    except ImportError as error:
        assert "needs SciPy" in str(error), error
    else:
        raise AssertionError("a rare window was computed without SciPy")


for check in (check_metadata, check_files, check_extension, check_use, check_jobs):
    check()
print(f"gyrefft {installed.version} works on Python {sys.version[:4]} with NumPy {np.__version__}")
