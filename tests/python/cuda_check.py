"""Checks gyrefft on a real CUDA device, with the arrays of CuPy and of PyTorch.

With --requirements it only fails if this Python cannot build the package or has neither library.
With --brief it uses no large array.
"""

import importlib
import sys
import sysconfig
import traceback
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from pathlib import Path

IS_BRIEF = "--brief" in sys.argv


class CuPy:
    has_negative_strides = True

    def __init__(self):
        self.module = importlib.import_module("cupy")
        self.upload, self.download = self.module.asarray, self.module.asnumpy
        self.adopt = self.module.asarray
        self.pool = self.module.get_default_memory_pool()

    def streams(self):
        stream = self.module.cuda.Stream
        return [stream(non_blocking=True), stream.ptds]

    def bytes_needed(self, action):
        self.pool.free_all_blocks()
        before = self.pool.total_bytes()
        action()
        return self.pool.total_bytes() - before


class PyTorch:
    has_negative_strides = False

    def __init__(self):
        self.module = importlib.import_module("torch")
        self.cuda = self.module.cuda

    def upload(self, array):
        return self.module.from_numpy(array).cuda()

    def adopt(self, array):
        return self.module.as_tensor(array, device="cuda")

    def download(self, tensor):
        return tensor.cpu().numpy()

    def streams(self):
        return [self.cuda.stream(self.cuda.Stream())]

    def bytes_needed(self, action):
        self.cuda.reset_peak_memory_stats()
        before = self.cuda.memory_allocated()
        action()
        return self.cuda.max_memory_allocated() - before


def libraries():
    found = [CuPy] if find_spec("cupy") else []
    if find_spec("torch") and importlib.import_module("torch").cuda.is_available():
        found.append(PyTorch)
    return found


def missing_requirement():
    if sys.hexversion < 0x030A0000:
        return "it is older than 3.10"
    if not libraries():
        return "it has neither CuPy nor PyTorch for CUDA"
    if not find_spec("numpy"):
        return "it has no NumPy"
    if not Path(sysconfig.get_path("include"), "Python.h").exists():
        return "its headers are not installed"
    return None


def noise(shape, dtype):
    real, imaginary = np.random.default_rng(1).standard_normal((2, *shape))
    return (real + 1j * imaginary if dtype in "FD" else real).astype(dtype)


def in_double(array):
    return array.astype(np.result_type(array, np.float64))


def compare(library, result, expected, precision):
    """The bound is Gyre's own for these sizes, and as much again for the reference."""
    result = library.download(result)
    dtype = np.dtype(precision.upper() if np.iscomplexobj(expected) else precision.lower())
    assert (result.shape, result.dtype) == (expected.shape, dtype), (result.shape, result.dtype)
    error = np.linalg.norm(result - expected) / np.linalg.norm(expected) / np.finfo(dtype).eps
    assert error <= 3 * np.sqrt(np.log2(expected.size)), f"an error of {error:.3g} eps"


def check_fourier(library, name, dtype, options):
    x = noise((3, 20, 34), dtype)
    expected = getattr(np.fft, name)(in_double(x), **options)
    on_gpu = library.upload(x)
    compare(library, getattr(gyrefft, name)(on_gpu, **options), expected, dtype)
    assert np.array_equal(library.download(on_gpu), x), "the input was changed"


def check_trigonometric(library, name, dtype, kind):
    """NumPy has none, so the reference is the CPU, which the other tests hold to SciPy."""
    x, function = noise((5, 48), dtype), getattr(gyrefft, name)
    compare(library, function(library.upload(x), kind), function(in_double(x), kind), dtype)


def check_view(library, step):
    x = noise((40, 96), "F")
    result = gyrefft.fft(library.upload(x)[1::3, ::step].T)
    compare(library, result, np.fft.fft(in_double(x)[1::3, ::step].T), "F")


def check_conjugate(library):
    x = noise((4, 64), "F")
    compare(library, gyrefft.fft(library.upload(x).conj()), np.fft.fft(in_double(x).conj()), "F")


def check_out(library, shift):
    """In place, overlapping, and apart."""
    x = noise((8, 64), "F")
    both = library.upload(x)
    out = both[shift : shift + 4]
    assert gyrefft.Plan("fft", (4, 64), "F")(both[:4], out=out) is out
    compare(library, out, np.fft.fft(in_double(x)[:4]), "F")


def check_no_copy(library):
    x = library.upload(noise((256, 4096), "F"))[:, ::2]
    out = gyrefft.fft(x)
    assert library.bytes_needed(lambda: gyrefft.fft(x, out=out)) == 0


def check_streams(library):
    """Long work before and after the call shows a launch on the wrong stream as wrong values."""
    x = noise((2, 64) if IS_BRIEF else (32, 1 << 17), "f")
    expected = 2 * np.fft.fft(in_double(x))
    for stream in library.streams():
        with stream:
            on_gpu = library.upload(x)
            gyrefft.fft(on_gpu)  # planning would wait
            for _ in range(1001):
                on_gpu *= -1
            compare(library, gyrefft.fft(on_gpu) * -2, expected, "f")


def check_unknown_library(library):
    """From a new thread, which has no current context."""
    x = noise((4, 64), "F")
    on_gpu = library.upload(x)
    bare = type("Bare", (), {"__cuda_array_interface__": on_gpu.__cuda_array_interface__})()
    with ThreadPoolExecutor(1) as thread:
        result = thread.submit(gyrefft.fft, bare).result()
    assert isinstance(result, gyrefft.DeviceArray)
    compare(library, library.adopt(result), np.fft.fft(in_double(x)), "F")


def stft(x, place, dtype):
    return gyrefft.audio.stft(x, n_fft=256)


def stft_and_back(x, place, dtype):
    return gyrefft.audio.istft(gyrefft.audio.stft(x, n_fft=256))


def mel_spectrogram(x, place, dtype):
    return gyrefft.audio.melspectrogram(y=x, n_fft=256, hop_length=64, n_mels=20)


def welch(x, place, dtype):
    return gyrefft.signal.welch(x.T, window=place(np.hamming(200)), axis=0)[1]


def convolution(x, place, dtype):
    return gyrefft.signal.fftconvolve(x, place(noise((1, 300), "f")), "same")


def zoom(x, place, dtype):
    return gyrefft.signal.zoom_fft(x, [0.1, 0.3], 500)


def stages(x, place, dtype):
    plan = gyrefft.Plan("rfft", tuple(x.shape), dtype, output="power", summed_axes=0)
    return plan(x, in_factors=place(noise(x.shape[1:], "f").astype(dtype)))


def check_job(library, job, dtype):
    """The reference is the CPU in double precision, which the other tests hold to the peers.

    `place` puts a parameter beside the signal.
    """
    x = noise((3, 4096), dtype)
    on_gpu = library.upload(x)
    result = job(on_gpu, library.upload, dtype)
    assert type(result) is type(on_gpu), type(result)
    compare(library, result, job(in_double(x), np.asarray, "d"), dtype)


def cases(library):
    for real, pair in ("fF", "dD"):
        yield check_fourier, "fft", pair, {}
        yield check_fourier, "fft", real, {"n": 101}
        yield check_fourier, "ifft", pair, {"axis": 1, "norm": "ortho"}
        yield check_fourier, "rfft", real, {"n": 25}
        yield check_fourier, "irfft", pair, {}
        yield check_fourier, "hfft", real, {}
        yield check_fourier, "ihfft", real, {"norm": "forward"}
        yield check_fourier, "fft2", pair, {}
        yield check_fourier, "rfftn", real, {}
        yield check_fourier, "irfftn", pair, {}
        for job in (stft, stft_and_back, mel_spectrogram, welch, convolution, zoom, stages):
            yield check_job, job, real
    for kind, dtype in enumerate("fdFD", 1):
        yield check_trigonometric, "dct", dtype, kind
        yield check_trigonometric, "idstn", dtype, kind
    yield from ((check_view, step) for step in ((2, -1) if library.has_negative_strides else (2,)))
    yield from ((check_out, shift) for shift in (0, 1, 4))
    yield from zip((check_conjugate, check_no_copy, check_streams, check_unknown_library))


def main():
    passed = failed = 0
    for library in (make() for make in libraries()):
        for check, *arguments in cases(library):
            try:
                check(library, *arguments)
                passed += 1
            except Exception:
                failed += 1
                print(f"{type(library).__name__}: {check.__name__}{arguments}")
                traceback.print_exc(file=sys.stdout)
    print(f"{passed} passed, {failed} failed on", *(each.__name__ for each in libraries()))
    return failed > 0


if __name__ == "__main__":
    if (lack := missing_requirement()) or "--requirements" in sys.argv:
        sys.exit(lack)
    import gyrefft
    import numpy as np

    sys.exit(main())
