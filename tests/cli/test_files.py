"""`gyre fft` reads every form of .npy file, refuses the rest, and never loses an output."""

import io
import os
import resource
import stat
import struct
import unittest

import numpy as np
from harness import CommandTest

SIGNAL = np.array([1.0, 2, 3, 4])
SPECTRUM = [10, -2 + 2j, -2, -2 - 2j]


def saved(array, version=None):
    file = io.BytesIO()
    np.lib.format.write_array(file, array, version)
    return file.getvalue()


PRECIOUS = saved(np.arange(3))


def with_header(text, data=b""):
    return b"\x93NUMPY\x01\x00" + struct.pack("<H", len(text)) + text.encode() + data


def with_shape(shape):
    return with_header(f"{{'descr': '<f8', 'fortran_order': False, 'shape': {shape}, }}\n")


class FilesTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.input = self.folder / "in.npy"
        self.output = self.folder / "out.npy"
        self.input.write_bytes(saved(SIGNAL))
        self.output.write_bytes(PRECIOUS)

    def assert_spectrum(self, contents):
        np.testing.assert_allclose(np.load(io.BytesIO(contents)), SPECTRUM, rtol=1e-15)

    def test_forms_of_header(self):
        for contents in [
            *(saved(SIGNAL, (major, 0)) for major in (1, 2, 3)),
            with_shape("(4L,)") + SIGNAL.tobytes(),
            with_header('{"shape":(4,),"descr":"<f8","fortran_order":True}', SIGNAL.tobytes()),
            with_header("{u'descr': u'<f8', u'fortran_order': False, u'shape': (4L,)}")
            + SIGNAL.tobytes(),
            saved(SIGNAL) + saved(np.ones(3)),
        ]:
            with self.subTest(contents=contents[:80]):
                self.input.write_bytes(contents)
                self.assert_spectrum(self.succeed("fft", "in.npy", "-"))

    def test_every_name_that_numpy_has_for_a_type(self):
        codes = [order + code for order in ("", *"<>=|") for code in np.typecodes["All"]]
        for name in [*codes, *np.sctypeDict.keys() - {"a"}, "f8", "=i2", "<f08"]:
            with self.subTest(name=name):
                dtype = np.dtype(name)
                header = with_header(
                    f"{{'descr': '{name}', 'fortran_order': False, 'shape': (4, 1)}}"
                )
                if dtype.kind not in "biufc" or dtype.char in "gG":
                    self.input.write_bytes(header)
                    cause = "long double" if dtype.char in "gG" else "holds"
                    self.refuse(cause, "fft", "in.npy", "out.npy")
                    continue
                values = np.array([1, 0, -3, 100]).astype(dtype)
                self.input.write_bytes(header + values.tobytes())
                result = np.load(io.BytesIO(self.succeed("fft", "in.npy", "-")))
                np.testing.assert_array_equal(result, np.fft.fft(np.load(self.input)), strict=True)

    def test_foreign_and_damaged_files(self):
        archive = io.BytesIO()
        np.savez(archive, SIGNAL)
        for contents, cause in [
            (b"", "empty"),
            (b"1,2,3,4\n", "not a NumPy"),
            (archive.getvalue(), r"\.npz"),
            (saved(np.array([1, "a"], object)), "objects"),
            (saved(np.array(["a", "b"])), "strings"),
            (saved(np.array([b"a", b"b"])), "strings"),
            (saved(np.zeros(2, "f4,i2")), "structured"),
            (saved(np.zeros(2, "datetime64[ns]")), "dates"),
            (saved(np.zeros(2, np.longdouble)), "long double"),
            (saved(np.zeros(2, np.clongdouble)), "long double"),
            *(
                (with_shape("(1,)").replace(b"<f8", code), "unknown type")
                for code in (b"<f3", b"f8x", b"d d", b"   ")
            ),
            (b"\x93NUMPY\x04\x00" + bytes(200), "format 4.0"),
            (b"\x93NUMPY\x02\x00\xff\xff\xff\xff", "4294967295 bytes"),
            (with_header("{'descr': '<f8'}"), "lacks"),
            (with_shape("(-4,)"), "damaged"),
            (with_shape("(1.5,\n\x1b)"), "damaged"),
            (with_shape((1,) * 65), "damaged"),
            (with_shape((1 << 30, 1 << 9)), "truncated.*4398046511104 bytes"),
            (with_shape((1 << 32, 1 << 32)), "too large"),
            (with_shape((10**30,)), "too large"),
        ]:
            with self.subTest(cause=cause):
                self.input.write_bytes(contents)
                self.refuse("in.npy: .*" + cause, "fft", "in.npy", "out.npy")

    def test_truncation_anywhere(self):
        contents = saved(SIGNAL)
        for size in (1, 5, 6, 7, 9, 10, 50, 127, 128, len(contents) - 1):
            with self.subTest(size=size):
                self.input.write_bytes(contents[:size])
                self.refuse("in.npy: truncated", "fft", "in.npy", "out.npy")
                self.refuse("truncated", "fft", "-", "out.npy", input=contents[:size])

    def test_file_larger_than_memory(self):
        header = with_shape((1 << 20, 1 << 18))
        self.input.write_bytes(header)
        os.truncate(self.input, len(header) + (8 << 38))
        self.refuse("in.npy: too large.*GiB", "fft", "in.npy", "out.npy")

    def test_bad_paths(self):
        os.symlink("loop", self.folder / "loop")
        self.refuse("absent.npy: No such file", "fft", "absent.npy", "out.npy")
        self.refuse("Is a directory", "fft", ".", "out.npy")
        self.refuse("Is a directory", "fft", "in.npy", ".")
        self.refuse("absent/out.npy: .*No such file", "fft", "in.npy", "absent/out.npy")
        self.refuse("loop: .*symbolic link", "fft", "in.npy", "loop")

    def test_failed_write_keeps_the_old_file(self):
        def limit_file_size():
            resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))

        arguments = ["fft", "-n", 1024, "in.npy", "out.npy"]
        self.refuse("out.npy: File too large", *arguments, preexec_fn=limit_file_size)

    def test_output_may_be_the_input(self):
        self.succeed("fft", "in.npy", "in.npy")
        self.assert_spectrum(self.input.read_bytes())

    def test_other_formats_are_replaced_only_by_force(self):
        (self.folder / "link").symlink_to("out.npy")
        for contents in (b"RIFF\0\0\0\0WAVE", b"1,2,3\n", b"\x93NUM"):
            self.output.write_bytes(contents)
            for name in ("out.npy", "link"):
                self.refuse(name + ": exists and is not a NumPy.*--force", "fft", "in.npy", name)
            self.succeed("fft", "--force", "in.npy", "out.npy")
            self.assert_spectrum(self.output.read_bytes())

    def test_an_empty_file_holds_nothing_to_lose(self):
        self.output.write_bytes(b"")
        self.succeed("fft", "in.npy", "out.npy")
        self.assert_spectrum(self.output.read_bytes())

    def test_extension_of_another_format(self):
        for name in ("out.csv", "out.NPZ", "out.png"):
            self.warn(name + ": warning: written as a NumPy", "fft", "in.npy", name)
            self.assert_spectrum((self.folder / name).read_bytes())
        for name in ("out", "out.NPY", "out.1", "out.tmp", "n" * 255):
            self.succeed("fft", "in.npy", name)

    def test_modes(self):
        self.output.chmod(0o604)
        for name, mode in (("out.npy", 0o604), ("new.npy", 0o640)):
            self.succeed("fft", "in.npy", name, umask=0o027)
            self.assertEqual(stat.S_IMODE((self.folder / name).stat().st_mode), mode)

    def test_symbolic_links_stay(self):
        (self.folder / "links").mkdir()
        for name in ("out.npy", "new.npy"):
            link = self.folder / "links" / name
            link.symlink_to("../" + name)
            self.succeed("fft", "in.npy", "links/" + name)
            self.assertTrue(link.is_symlink())
            self.assert_spectrum((self.folder / name).read_bytes())

    def test_standard_streams(self):
        self.assert_spectrum(self.succeed("fft", "-", "-", input=saved(SIGNAL)))
        self.assert_spectrum(self.succeed("fft", "/dev/stdin", "/dev/stdout", input=saved(SIGNAL)))
        self.output.write_bytes(b"precious")
        with self.output.open("ab") as file:
            self.succeed("fft", "in.npy", "/dev/stdout", stdout=file)
        contents = self.output.read_bytes()
        self.assertEqual(contents[:8], b"precious")
        self.assert_spectrum(contents[8:])

    def test_named_pipe(self):
        pipe = self.folder / "pipe"
        os.mkfifo(pipe)
        with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
            self.succeed("fft", "in.npy", "pipe")
            self.assert_spectrum(reader.read())
        self.assertTrue(pipe.is_fifo())


if __name__ == "__main__":
    unittest.main()
