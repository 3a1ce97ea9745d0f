"""`gyre fft` gives the values, type and shape that numpy.fft gives."""

import itertools
import unittest

import numpy as np
from harness import CommandTest

FLAGS = {
    "fft": [],
    "ifft": ["--inverse"],
    "rfft": ["--real"],
    "irfft": ["--real", "--inverse"],
    "hfft": ["--hermitian"],
    "ihfft": ["--hermitian", "--inverse"],
}
REAL_INPUT = ("rfft", "ihfft")
REAL_OUTPUT = ("irfft", "hfft")
SWAPPED_NORM = {"backward": "forward", "ortho": "ortho", "forward": "backward"}


def reference(function, x, lengths, axes, norm):
    """NumPy's n-D transform, in double. It has no hfftn, so that follows from irfftn."""
    x = x.astype(np.complex128 if x.dtype.kind == "c" else np.float64)
    if axes is None:
        axes = range(-len(lengths or [0]), 0)
    if function == "hfft":
        return np.fft.irfftn(x.conj(), lengths, axes, SWAPPED_NORM[norm])
    if function == "ihfft":
        return np.fft.rfftn(x, lengths, axes, SWAPPED_NORM[norm]).conj()
    return getattr(np.fft, function + "n")(x, lengths, axes, norm)


def cosines_or_sines(kind, n):
    """The matrix of one of SciPy's unscaled transforms, and its period."""
    k, j = np.ogrid[:n, :n]
    angles, period, halved = {
        "dct1": (k * j, 2 * (n - 1), [0, -1]),
        "dct2": (k * (j + 0.5), 2 * n, []),
        "dct3": ((k + 0.5) * j, 2 * n, [0]),
        "dct4": ((k + 0.5) * (j + 0.5), 2 * n, []),
        "dst1": ((k + 1) * (j + 1), 2 * (n + 1), []),
        "dst2": ((k + 1) * (j + 0.5), 2 * n, []),
        "dst3": ((k + 0.5) * (j + 1), 2 * n, [-1]),
        "dst4": ((k + 0.5) * (j + 0.5), 2 * n, []),
    }[kind]
    matrix = 2 * (np.cos if kind[1] == "c" else np.sin)(2 * np.pi * angles / period)
    matrix[:, halved] /= 2
    return matrix, period


class FftTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.rng = np.random.default_rng(1)

    def noise(self, function, shape):
        x = self.rng.standard_normal(shape)
        return x if function in REAL_INPUT else x + 1j * self.rng.standard_normal(shape)

    def transform(self, x, *options):
        np.save(self.folder / "in.npy", x)
        self.succeed("fft", *options, "in.npy", "out.npy")
        return np.load(self.folder / "out.npy")

    def assert_close(self, actual, expected, n):
        """The library's error bound, and as much again for NumPy's own error in double."""
        self.assertEqual(actual.shape, expected.shape)
        eps = np.finfo(actual.dtype).eps + np.finfo(np.float64).eps
        bound = 1.5 * eps * np.sqrt(max(2, np.log2(n)))
        self.assertLessEqual(np.linalg.norm(actual - expected), bound * np.linalg.norm(expected))

    def check(self, function, x, lengths=None, axes=None, norm="backward", options=()):
        options = [*FLAGS[function], "--norm", norm, *options]
        for flag, values in (("--length", lengths), ("--axes", axes)):
            if values is not None:
                options += [flag, ",".join(map(str, values))]
        with self.subTest(options=options, shape=x.shape, dtype=x.dtype.str):
            actual = self.transform(x, *options)
            expected = reference(function, x, lengths, axes, norm)
            single = x.dtype.char in "efF"
            types = "fd" if function in REAL_OUTPUT else "FD"
            self.assertEqual(actual.dtype, np.dtype(types[0] if single else types[1]))
            axes = axes or range(-len(lengths or [0]), 0)
            n = np.prod([max(x.shape[axis], expected.shape[axis]) for axis in axes])
            self.assert_close(actual, expected, n)

    def test_each_function_and_norm(self):
        for function, norm, n in itertools.product(FLAGS, SWAPPED_NORM, (None, 17, 64)):
            with self.subTest(function=function, norm=norm, n=n):
                x = self.noise(function, (20, 30))
                options = FLAGS[function] + ["--norm", norm] + (["-n", n] if n else [])
                expected = getattr(np.fft, function)(x, n, norm=norm)
                self.assert_close(self.transform(x, *options), expected, n or 30)

    def test_defaults_and_unscaled_inverse(self):
        x = self.noise("fft", (10, 6, 8))
        self.assert_close(self.transform(x), np.fft.fft(x), 8)
        self.assert_close(self.transform(x, "-i"), np.fft.ifft(x), 8)
        self.assert_close(self.transform(x, "--axis", 1), np.fft.fft(x, axis=1), 6)
        self.assert_close(self.transform(x, "--axes", "all"), np.fft.fftn(x), x.size)
        self.assert_close(self.transform(x, "-i", "--norm", "none"), 8 * np.fft.ifft(x), 8)
        self.assert_close(self.transform(x, "-n", "-1,4"), np.fft.fft2(x, (6, 4)), 24)

    def test_every_type_in_both_byte_orders(self):
        for code, order in itertools.product("?bBhHiIqQefdFD", "<>"):
            dtype = np.dtype(code).newbyteorder(order)
            if dtype.kind in "iu":
                limits = np.iinfo(dtype)
                x = self.rng.integers(limits.min, limits.max, (40, 16), code, endpoint=True)
            elif dtype.kind == "b":
                x = self.rng.random((40, 16)) < 0.5
            else:
                x = self.noise("fft" if dtype.kind == "c" else "rfft", (40, 16))
            for function in ("fft", "irfft") + (() if dtype.kind == "c" else ("rfft",)):
                self.check(function, x.astype(dtype))

    def test_every_float16_value(self):
        x = np.arange(1 << 16, dtype=np.uint16).view(np.float16).reshape(-1, 1)
        np.testing.assert_array_equal(self.transform(x, "--real").real, x.astype(np.float32))

    def test_random_axes_lengths_and_orders(self):
        for function in list(FLAGS) * 20:
            rank = self.rng.integers(1, 5)
            shape = self.rng.integers(2, 10, rank).tolist()
            axes = (self.rng.permutation(rank)[: self.rng.integers(1, rank + 1)] - rank).tolist()
            lengths = self.rng.integers(2, 13, len(axes)).tolist()
            x = self.noise(function, [64, *shape])
            if self.rng.random() < 0.5:
                x = x.astype(np.float32 if function in REAL_INPUT else np.complex64)
            x = np.asarray(x, order=self.rng.choice(["C", "F"]))
            norm = str(self.rng.choice(list(SWAPPED_NORM)))
            self.check(function, x, lengths if self.rng.random() < 0.5 else None, axes, norm)

    def test_lengths_choose_the_last_axes(self):
        self.check("rfft", self.noise("rfft", (12, 7, 9)), lengths=[5, 12])

    def test_more_axes_than_one_plan_holds(self):
        for function in ("fft", "rfft", "irfft"):
            self.check(function, self.noise(function, (2, 3) * 5), axes=range(10), norm="ortho")
            self.check(function, self.noise(function, (2,) * 17), axes=range(1, 17, 2))
            self.check(function, self.noise(function, (30,) + (1,) * 29 + (4, 6)), axes=[0, 31])

    def test_repeated_axis(self):
        x = self.noise("fft", (30, 10))
        self.check("fft", x, axes=[1, 1])
        self.check("ifft", x, lengths=[7, 20, 12], axes=[1, 0, 1])

    def test_empty_arrays(self):
        for function in FLAGS:
            self.check(function, self.noise(function, (0, 8)))
        padded = self.transform(np.zeros((3, 0)), "-n", 4)
        np.testing.assert_array_equal(padded, np.zeros((3, 4), complex))

    def test_shift(self):
        for function, axes, shifted in [
            ("fft", [2], [2]),
            ("fft", [0, 1, 2], [0, 1, 2]),
            ("rfft", [2, 0, 1], [2, 0]),
            ("hfft", [0, 1], [0, 1]),
        ]:
            for order in "CF":
                with self.subTest(function=function, axes=axes, order=order):
                    x = np.asarray(self.noise(function, (5, 4, 7)), order=order)
                    plain = reference(function, x, None, axes, "backward")
                    options = [*FLAGS[function], "--shift", "--axes", ",".join(map(str, axes))]
                    y = self.transform(x, *options)
                    self.assert_close(y, np.fft.fftshift(plain, shifted), y.size)
                    undone = reference("i" + function, plain, None, axes, "backward")
                    self.assert_close(self.transform(y, "--inverse", *options), undone, y.size**2)

    def test_shift_keeps_frequency_zero_in_the_middle_of_another_length(self):
        y = self.noise("ifft", (7, 8))
        resized = np.pad(y[1:5], [(0, 0), (1, 2)])
        actual = self.transform(y, "--inverse", "--shift", "--length", "4,11")
        self.assert_close(actual, np.fft.ifft2(np.fft.ifftshift(resized)), 44)
        x = self.noise("rfft", (3,) * 9)
        expected = np.fft.fftshift(np.fft.rfftn(x), range(8))
        self.assert_close(self.transform(x, "-rs", "--axes", "all"), expected, x.size)

    def test_cosine_and_sine_kinds(self):
        x = self.rng.standard_normal((6, 9))
        for kind in (f"{name}{number}" for name in ("dct", "dst") for number in "1234"):
            with self.subTest(kind):
                (down, _), (along, period) = cosines_or_sines(kind, 6), cosines_or_sines(kind, 9)
                for options, expected in [
                    (["--axes", "all"], down @ x @ along.T),
                    (["--inverse"], x @ np.linalg.inv(along).T),
                    (["--norm", "forward"], x @ along.T / period),
                    (["--axis", 1, "-n", 6], x[:, :6] @ down.T),
                ]:
                    actual = self.transform(x, "--kind", kind, *options)
                    np.testing.assert_allclose(actual, expected, rtol=0, atol=1e-12, strict=True)
                ortho = self.transform(np.eye(9, dtype="f4"), "-k", kind, "--norm", "ortho")
                self.assertEqual(ortho.dtype, np.float32)
                np.testing.assert_allclose(ortho @ ortho.T, np.eye(9), atol=1e-6)
                inner = along.T[1:-1, 1:-1] / np.sqrt(period)
                np.testing.assert_allclose(ortho[1:-1, 1:-1], inner, atol=1e-6)

    def test_library_options(self):
        x = self.noise("fft", (40, 101))
        self.check("fft", x, options=["--threads", 3, "--device", "cpu"])
        self.check("fft", x, options=["--threads", "all", "--algorithm", "bluestein"])

    def test_requests_that_numpy_refuses(self):
        for x, options, cause in [
            (np.float64(3), [], "0-d"),
            (np.ones(4), ["--axes", "1"], "axis 1 is out of range"),
            (np.ones(4), ["--axes", "-2"], "axis -2 is out of range"),
            (np.ones(4), ["-n", "0"], "length 0"),
            (np.ones((2, 0)), [], "length 0"),
            (np.ones(1), ["--real", "--inverse"], "length 0"),
            (np.ones(4, complex), ["--real"], "complex"),
            (np.ones(4, complex), ["--kind", "dct2"], "complex"),
            (np.ones(1), ["--kind", "dct1"], "at least 2"),
            (np.ones(4), ["--real", "--shift"], "no negative frequencies"),
            (np.ones(4), ["--shift", "--axes", "0,0"], "only once"),
            (np.ones((4, 4)), ["--axes", "0,1", "-n", "4"], "1 lengths for 2 axes"),
            (np.ones((4, 4)), ["-n", "2147483648,2147483648"], "too large"),
            (np.ones((4, 4)), ["-n", "1048576,1048576"], "too large.*GiB"),
        ]:
            with self.subTest(options=options, cause=cause):
                np.save(self.folder / "in.npy", x)
                self.refuse("in.npy: .*" + cause, "fft", *options, "in.npy", "out.npy")


if __name__ == "__main__":
    unittest.main()
