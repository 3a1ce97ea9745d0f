"""Other libraries' arrays on the CPU. PyTorch and JAX are tested where they are installed."""

import gyrefft
import layouts
import numpy as np
import pytest
from reference import KINDS, NATIVE_TYPES, NUMPY_VERSION, assert_result, natural_type, noise

SHAPE = (20, 30)
# Before, NumPy exported no read-only array, and imported every array as read-only.
HAS_DLPACK_1 = NUMPY_VERSION >= "2.1.0"
needs_dlpack_1 = pytest.mark.skipif(not HAS_DLPACK_1, reason="needs NumPy 2.1")


class Foreign:
    """An array that offers nothing but DLPack."""

    def __init__(self, values):
        self.values = values

    def __dlpack__(self, **options):
        return self.values.__dlpack__(**options)

    def __dlpack_device__(self):
        return self.values.__dlpack_device__()


@pytest.mark.parametrize("name", KINDS)
def test_dlpack_alone(name):
    x = noise(SHAPE, natural_type(name, "float32"))
    for layout in [*layouts.NATIVE, *([layouts.read_only] if HAS_DLPACK_1 else [])]:
        assert_result(name, x, getattr(gyrefft, name)(Foreign(layout(x))))
    assert_result(name, x, gyrefft.Plan(name, SHAPE, x.dtype)(Foreign(x)))


@needs_dlpack_1
def test_dlpack_memory_is_shared():
    x = noise(SHAPE, "D")
    memory = x.copy()
    assert np.shares_memory(gyrefft.fft(Foreign(memory), overwrite_x=True), memory)
    out = Foreign(memory)
    assert gyrefft.ifft(x, out=out) is out
    assert_result("ifft", x, memory)


class Copying(Foreign):
    """An exporter that gives a copy unless it is told not to."""

    def __dlpack__(self, *, copy=None, **options):
        return self.values.__dlpack__(copy=copy is not False, **options)


class OnlyCopying(Copying):
    def __dlpack__(self, *, copy=None, **options):
        if copy is False:
            raise BufferError("only as a copy")
        return super().__dlpack__(**options)


@needs_dlpack_1
@pytest.mark.parametrize("way", ["function", "plan"])
def test_out_is_never_a_copy(way):
    x = noise(SHAPE, "D")
    transform = gyrefft.fft if way == "function" else gyrefft.Plan("fft", SHAPE, "D")
    memory = np.zeros(SHAPE, "D")
    with pytest.raises(BufferError, match="only as a copy"):
        transform(x, out=OnlyCopying(memory))
    transform(OnlyCopying(x), out=Copying(memory))
    assert_result("fft", x, memory)


def test_an_exporter_from_before_dlpack_1():
    class Early(Foreign):
        def __dlpack__(self, stream=None):
            return self.values.__dlpack__()

    x = noise(SHAPE, "D")
    assert_result("fft", x, gyrefft.fft(Early(x)))
    with pytest.raises(ValueError, match="read-only"):
        gyrefft.fft(x, out=Early(np.zeros(SHAPE, "D")))


def test_an_array_that_dlpack_cannot_express():
    class Packed(Foreign):
        def __dlpack__(self, **options):
            raise BufferError("not as it lies")

        def __array__(self, dtype=None, copy=None):
            return self.values.copy()

    x = noise(SHAPE, "D")
    assert_result("fft", x, gyrefft.fft(Packed(x)))
    with pytest.raises(BufferError):
        gyrefft.fft(x, out=Packed(x))


class TestPyTorch:
    @pytest.fixture
    def torch(self):
        return pytest.importorskip("torch")

    @pytest.mark.parametrize("dtype", [*NATIVE_TYPES, "float16", "int32", "bool"])
    def test_tensors_and_their_views(self, torch, dtype):
        tensor = torch.from_numpy(
            (10 * noise(SHAPE, "D" if "complex" in dtype else "d")).astype(dtype)
        )
        for view in (tensor, tensor.T, tensor[1:, ::2], tensor.expand(3, *SHAPE)):
            assert_result("fft2", view.numpy(), gyrefft.fft2(view))

    def test_lazy_conjugates(self, torch):
        x = noise(SHAPE, "F")
        lazy = torch.tensor(x).conj()
        assert_result("fft", x.conj(), gyrefft.fft(lazy))
        assert_result("rfft", -x.imag, gyrefft.rfft(lazy.imag))
        with pytest.raises(ValueError, match="conjugated"):
            gyrefft.fft(x, out=lazy)

    def test_out(self, torch):
        x = noise(SHAPE, "F")
        out = torch.empty(SHAPE, dtype=torch.complex64)
        assert gyrefft.fft(torch.tensor(x), out=out) is out
        assert_result("fft", x, out.numpy())

    def test_gradients_are_not_dropped_silently(self, torch):
        with pytest.raises(BufferError, match="detach"):
            gyrefft.fft(torch.ones(8, requires_grad=True))


class TestJax:
    @pytest.fixture
    def jnp(self):
        return pytest.importorskip("jax.numpy")

    @pytest.mark.parametrize("dtype", ["float32", "complex64", "float16"])
    def test_arrays(self, jnp, dtype):
        x = noise(SHAPE, dtype)
        assert_result("fft2", x, gyrefft.fft2(jnp.array(x)))

    def test_arrays_are_never_written(self, jnp):
        x = noise(SHAPE, "F")
        given = jnp.array(x)
        assert_result("fft", x, gyrefft.fft(given, overwrite_x=True))
        with pytest.raises(ValueError, match="read-only"):
            gyrefft.fft(x, out=given)
        assert np.array_equal(given, x)
