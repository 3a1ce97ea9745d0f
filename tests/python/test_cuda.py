"""GPU arrays on the stand-in for CUDA's driver, which records launches and computes nothing.

A process keeps the first driver that it finds, so the functions `mocked_*` run in one of their own.
"""

import contextlib
import copy
import ctypes
import math
import os
import subprocess
import sys
from ctypes import byref, c_bool, c_int, c_longlong, c_size_t, c_uint, c_uint64, c_void_p
from pathlib import Path
from types import SimpleNamespace

import gyrefft
import numpy as np
import pytest

MOCK = Path(gyrefft.__file__).parents[2] / "tests/support/mock"
LEGACY, PER_THREAD = 1, 2


def run_apart(prefix, **variables):
    options = ["-q", "--noconftest", "-p", "no:cacheprovider", "-o", f"python_functions={prefix}"]
    environment = {**os.environ, "GYRE_CACHE_DIR": "", "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    command = [sys.executable, "-m", "pytest", *options, __file__]
    done = subprocess.run(command, env=environment | variables, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


needs_mock = pytest.mark.skipif(
    not (MOCK / "libnvrtc.so").exists(), reason="the stand-in driver is not built"
)


@needs_mock
def test_on_the_stand_in_driver():
    run_apart("mocked_", GYRE_NVRTC=str(MOCK / "libnvrtc.so"))


@needs_mock
@pytest.mark.parametrize("file", ["cuda_nvrtc/lib/libnvrtc.so.12", "cu13/lib/libnvrtc.so.13"])
def test_the_compiler_that_pip_installs(file, tmp_path):
    compiler = tmp_path / "nvidia" / file
    compiler.parent.mkdir(parents=True)
    compiler.symlink_to(MOCK / "libnvrtc.so")
    path = f"{tmp_path}{os.pathsep}{os.environ.get('PYTHONPATH', '')}"
    run_apart("with_pip_", GYRE_NVRTC="", PYTHONPATH=path)


def with_pip_alone(record):
    gyrefft.fft(Foreign((8,)))
    assert record.launches == 1


def test_without_a_driver():
    with contextlib.suppress(OSError):
        ctypes.CDLL("libcuda.so.1")
        pytest.skip("this machine has a CUDA driver")
    with pytest.raises(RuntimeError, match="NVIDIA's CUDA driver is missing"):
        gyrefft.fft(Foreign((8,), address=4096))


class Launch(ctypes.Structure):
    _fields_ = [
        *((name, c_uint64) for name in ("context", "stream", "src", "dst", "work")),
        ("first_group", c_longlong),
        ("groups", c_uint),
        ("shared_bytes", c_uint),
        ("from_ptx", c_bool),
    ]

    def route(self):
        return self.src, self.dst, self.stream


class Record(ctypes.Structure):
    _fields_ = [
        *((name, c_int) for name in "live allocations waits launches copies busy_streams".split()),
        ("last", Launch),
        ("before_last", Launch),
        ("lacks_memory", c_bool),
    ]


class Driver:
    def __init__(self):
        self.cuda = ctypes.CDLL(str(MOCK / "libcuda.so.1"))
        self.cuda.mock_new_context.restype = c_void_p
        self.record = Record.in_dll(self.cuda, "mock")
        self.primary = [self.make(self.cuda.cuDevicePrimaryCtxRetain, i) for i in range(2)]
        self.streams = [(c, s) for c in self.primary for s in (LEGACY, PER_THREAD)]

    def make(self, function, argument):
        made = c_uint64()
        assert function(byref(made), argument) == 0
        return made.value

    @contextlib.contextmanager
    def inside(self, context):
        self.cuda.cuCtxPushCurrent_v2(c_void_p(context))
        try:
            yield
        finally:
            self.cuda.cuCtxPopCurrent_v2(byref(c_void_p()))

    def allocate(self, size, device):
        with self.inside(self.primary[device]):
            return self.make(self.cuda.cuMemAlloc_v2, c_size_t(size))

    def stream(self, device=0):
        with self.inside(self.primary[device]):
            self.streams.append((self.primary[device], self.make(self.cuda.cuStreamCreate, 1)))
        return self.streams[-1][1]

    def knows(self, address):
        return self.cuda.cuPointerGetAttribute(byref(c_int()), 9, c_uint64(address)) == 0

    def finish(self):
        for context, stream in self.streams:
            with self.inside(context):
                self.cuda.cuStreamSynchronize(c_void_p(stream))


gpu = None


@pytest.fixture
def record():
    global gpu
    gpu = gpu or Driver()
    gpu.finish()
    return gpu.record


class Foreign:
    """An array of no known library."""

    def __init__(self, shape, dtype="F", gpu_index=0, address=None, read_only=False, **entries):
        size = math.prod(shape) * np.dtype(dtype).itemsize
        self.address = gpu.allocate(size, gpu_index) if address is None else address
        self.__cuda_array_interface__ = {
            "version": 3,
            "shape": shape,
            "typestr": np.dtype(dtype).str,
            "data": (self.address, read_only),
            **entries,
        }


def address_of(array):
    return array.__cuda_array_interface__["data"][0]


@pytest.mark.parametrize("device", [0, 1])
@pytest.mark.parametrize("stream", [LEGACY, PER_THREAD, "own"])
@pytest.mark.parametrize(
    ("name", "given", "shape", "result"),
    [
        ("fft", "F", (4, 64), "F"),
        ("ifft", "D", (4, 64), "D"),
        ("rfft", "f", (4, 33), "F"),
        ("irfft", "D", (4, 126), "d"),
        ("dct", "f", (4, 64), "f"),
        ("idst", "F", (4, 64), "F"),
    ],
)
def mocked_call_is_only_queued(record, device, stream, name, given, shape, result):
    stream = gpu.stream(device) if stream == "own" else stream
    x = Foreign((4, 64), given, device, read_only=True, stream=stream)
    out = Foreign(shape, result, device, stream=stream)
    getattr(gyrefft, name)(x, out=out)
    before = (record.launches + 1, record.copies, record.allocations, record.waits)
    assert getattr(gyrefft, name)(x, out=out) is out
    assert (record.launches, record.copies, record.allocations, record.waits) == before
    assert record.last.route() == (x.address, out.address, stream)
    assert (record.last.context, record.busy_streams) == (gpu.primary[device], 1)


@pytest.mark.parametrize("entries", [{}, {"stream": None}, {"version": 0}, {"version": 2}])
def mocked_no_stream_waits(record, entries):
    x, out = Foreign((64,), **entries), Foreign((64,), **entries)
    gyrefft.fft(x, out=out)
    assert (record.last.route(), record.busy_streams) == ((x.address, out.address, 0), 0)


def mocked_other_stream_of_out_is_waited_for(record):
    first, second = gpu.stream(), gpu.stream()
    x, out = Foreign((64,), stream=first), Foreign((64,), stream=second)
    gyrefft.fft(out, out=out)
    assert (record.last.route(), record.busy_streams) == ((out.address, out.address, second), 1)
    gyrefft.fft(x, out=out)
    assert (record.last.route(), record.busy_streams) == ((x.address, out.address, first), 0)


def mocked_default_stream_is_that_of_the_current_context(record):
    x = Foreign((64,), stream=LEGACY)
    for context in (gpu.primary[0], gpu.cuda.mock_new_context(0)):
        with gpu.inside(context):
            gyrefft.fft(x)
        assert record.last.context == context


@pytest.mark.parametrize("strides", [(1024, 16), (8, 32), (0, 8), (-512, -8)])
def mocked_view_is_not_copied(record, strides):
    x = Foreign((4, 64), address=gpu.allocate(8192, 0) + 4096, strides=strides)
    launches = record.launches
    y = gyrefft.fft(x)
    assert (record.launches, record.last.route()) == (launches + 1, (x.address, address_of(y), 0))


@pytest.mark.parametrize("case", ["real fft", "real irfft", "overlap", "overlap of a copy"])
def mocked_temporary_stays_on_the_stream_and_outlives_its_work(record, case):
    stream = gpu.stream()
    x = Foreign((64,), "f" if "real" in case else "F", address=gpu.allocate(520, 0), stream=stream)
    address = None if "real" in case else x.address + 8
    out = Foreign((64,), "f" if "irfft" in case else "F", address=address, stream=stream)
    function = gyrefft.irfftn if "irfft" in case else gyrefft.fftn
    function(x, out=out, **({"axes": ()} if "copy" in case else {"s": 64}))
    temporary = record.before_last.dst
    assert record.before_last.route() == (x.address, temporary, stream)
    assert record.last.route() == (temporary, out.address, stream)
    assert (record.busy_streams, gpu.knows(temporary)) == (0, False)


@pytest.mark.parametrize("options", [{}, {"workers": 2, "measure": True}])
def mocked_plan(record, options):
    plan = gyrefft.Plan("rfft", (4, 64), "f", **options)
    x, out = Foreign((4, 64), "f", stream=PER_THREAD), Foreign((4, 33), stream=PER_THREAD)
    assert plan(x, out=out) is out
    assert record.last.route() == (x.address, out.address, PER_THREAD)
    y = gyrefft.rfft(x, plan=plan)
    assert record.last.route() == (x.address, address_of(y), PER_THREAD)
    with pytest.raises(TypeError, match="x is float64, but the plan is for float32"):
        plan(Foreign((4, 64), "d"))


def mocked_device_array_is_finished_and_owns_its_memory(record):
    x = Foreign((4, 64), "d", 1, stream=gpu.stream(1))
    y = gyrefft.rfft(x)
    address = record.last.dst
    assert (repr(y), record.busy_streams) == ("DeviceArray(shape=(4, 33), dtype=complex128)", 0)
    assert y.__cuda_array_interface__ == {
        "version": 3,
        "shape": (4, 33),
        "typestr": "<c16",
        "data": (address, False),
        "strides": None,
        "stream": None,
    }
    with pytest.raises(TypeError, match="cannot be copied"):
        copy.copy(y)
    gyrefft.irfft(y)
    assert (record.last.src, record.last.context) == (address, gpu.primary[1])
    assert (gpu.knows(address), gpu.knows(record.last.dst)) == (True, False)
    del y
    assert not gpu.knows(address)


@pytest.mark.parametrize("address", [0, 8])  # before version 2, it could be anything
def mocked_empty_batch(record, address):
    before = (record.launches, record.allocations)
    y = gyrefft.rfft(Foreign((0, 8), "f", address=address, version=1))
    assert (y.shape, address_of(y), record.launches, record.allocations) == ((0, 5), 0, *before)


@pytest.mark.parametrize("library", ["cupy", "torch"])
@pytest.mark.parametrize("is_default", [False, True])
def mocked_library_gives_its_stream_and_arrays(record, monkeypatch, library, is_default):
    stream = 0 if is_default else gpu.stream(1)
    foreign_stream = gpu.stream(0)

    class Device(contextlib.nullcontext):
        id = index = 1

    class Array(Foreign):
        device = Device()

        def __init__(self, shape, dtype, data=None, strides=None):
            super().__init__(shape, dtype, 1, data, stream=foreign_stream, strides=strides)
            self.data, self.dtype = self.address, np.dtype(dtype)

        def as_strided(self, shape, steps):
            strides = tuple(step * self.dtype.itemsize for step in steps)
            return Array(shape, self.dtype, self.data, strides)

        def new_empty(self, shape, dtype):
            return Array(shape, dtype)

    current = SimpleNamespace(ptr=stream, cuda_stream=stream)
    cuda = SimpleNamespace(get_current_stream=lambda: current, current_stream=lambda _: current)
    module = SimpleNamespace(ndarray=Array, Tensor=Array, empty=Array, complex64="F", cuda=cuda)
    monkeypatch.setitem(sys.modules, library, module)
    x = Array((64,), "f")
    y = gyrefft.fft(x)
    assert (type(y), record.before_last.src, record.busy_streams) == (Array, x.address, 1)
    assert record.last.route() == (record.before_last.dst, y.address, stream or LEGACY)
    spectra = gyrefft.audio.stft(x, n_fft=16)
    assert (type(spectra), record.busy_streams) == (Array, 1)
    assert record.last.route() == (x.address, spectra.address, stream or LEGACY)
    interface = spectra.__cuda_array_interface__
    assert (interface["shape"], interface["strides"]) == ((9, 17), (8, 72))


@pytest.mark.parametrize(
    ("x", "out", "error", "message"),
    [
        ({"dtype": "i"}, None, TypeError, "x is int32"),
        ({"dtype": "e"}, None, TypeError, "x is float16"),
        ({"dtype": ">c8"}, None, TypeError, "x is >c8"),
        ({"mask": object()}, None, ValueError, "mask"),
        ({"strides": (12,)}, None, ValueError, r"strides \(12,\)"),
        ({"address": 64}, None, ValueError, "does not know the address 0x40"),
        ({"shape": (0,), "address": 0}, None, ValueError, "none empty"),
        ({"shape": (1,) * 16}, None, ValueError, "from 1 to 15 dimensions"),
        ({}, {"shape": (9,)}, ValueError, r"out has shape \(9,\)"),
        ({}, {"dtype": "D"}, TypeError, "out is complex128"),
        ({}, {"read_only": True}, ValueError, "read-only"),
        ({}, {"gpu_index": 1}, ValueError, "out is on GPU 1, but x is on GPU 0"),
        ({}, {"strides": (0,)}, ValueError, "overlap"),
    ],
)
def mocked_refusal(record, x, out, error, message):
    x, out = (None if a is None else Foreign(**{"shape": (8,), **a}) for a in (x, out))
    launches = record.launches
    with pytest.raises(error, match=message):
        gyrefft.fft(x, 8, out=out)
    assert record.launches == launches


def mocked_job_is_only_queued(record):
    stream = gpu.stream(1)
    x, out = Foreign((256,), "f", 1, stream=stream), Foreign((33, 17), "F", 1, stream=stream)
    gyrefft.audio.stft(x, n_fft=64, out=out)
    before = (record.copies, record.allocations, record.waits)
    assert gyrefft.audio.stft(x, n_fft=64, out=out) is out
    assert (record.copies, record.allocations, record.waits) == before
    assert record.last.route() == (x.address, out.address, stream)
    assert (record.last.context, record.busy_streams) == (gpu.primary[1], 1)


def mocked_job_is_planned_in_each_context(record):
    x = Foreign((256,), "f", stream=LEGACY)
    for context in (gpu.primary[0], gpu.cuda.mock_new_context(0)):
        with gpu.inside(context):
            gyrefft.audio.stft(x, n_fft=64)
        assert record.last.context == context


@pytest.mark.parametrize("is_shared", [True, False])
def mocked_other_stream_of_factors_is_waited_for(record, is_shared):
    stream = gpu.stream()
    x, out = Foreign((64,), stream=stream), Foreign((64,), stream=stream)
    factors = Foreign((64,), stream=stream if is_shared else gpu.stream())
    gyrefft.fft(factors, out=factors)
    gyrefft.Plan("fft", 64, "F")(x, out=out, in_factors=factors)
    assert record.last.route() == (x.address, out.address, stream)
    assert record.busy_streams == is_shared


def mocked_misaligned_address_is_refused(record):
    with pytest.raises(ValueError, match="align"):
        gyrefft.fft(Foreign((8,), address=gpu.allocate(80, 0) + 1))


def mocked_host_and_gpu_do_not_mix(record):
    for x, out in [(Foreign((8,)), np.zeros(8, "F")), (np.zeros(8, "F"), Foreign((8,)))]:
        with pytest.raises(TypeError, match="both be on a GPU"):
            gyrefft.fft(x, out=out)


def mocked_lack_of_memory(record, monkeypatch):
    x = Foreign((8,))
    monkeypatch.setattr(record, "lacks_memory", True)
    with pytest.raises(MemoryError, match="64 bytes"):
        gyrefft.fft(x)


def mocked_child_of_fork_is_told_why(record):
    y = gyrefft.fft(Foreign((8,)))
    if (child := os.fork()) == 0:
        status = 1
        try:
            gyrefft.fft(y)
        except RuntimeError as error:
            status = int("lost in a fork" not in str(error))
        finally:
            os._exit(status)
    assert os.waitpid(child, 0)[1] == 0
