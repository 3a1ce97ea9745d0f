"""Help, wrong command lines, and the commands that read no file."""

import re
import unittest

from harness import CommandTest


class CommandsTest(CommandTest):
    def text(self, *arguments):
        return self.succeed(*arguments).decode()

    def test_help_and_version(self):
        for command in ("fft", "plan", "bench", "devices"):
            self.assertIn(command, self.text("--help"))
            self.assertRegex(self.text(command, "--help"), rf"Examples:\n +gyre {command}")
        self.assertRegex(self.text("--version"), r"\Agyre \d+\.\d+\.\d+\n\Z")
        self.assertEqual(self.run_gyre().returncode, 2)

    def test_wrong_command_lines(self):
        for line, cause in [
            ("transform", "unknown command 'transform'"),
            ("fft a.npy", "Usage: gyre fft"),
            ("fft --fast a b", "--fast"),
            ("fft a b --length", "--length"),
            ("fft --length 4.5 a b", "'4.5'"),
            ("fft --length 99999999999999999999 a b", "'99999999999999999999'"),
            ("fft --axes 0, a b", "'0,'"),
            ("fft --norm unit a b", "'unit'.*ortho"),
            ("fft --real --hermitian a b", "exclude"),
            ("fft --shift --kind dct2 a b", "excludes"),
            ("fft --kind dct a b", "'dct'.*dst4"),
            ("fft --threads 0 a b", "--threads: '0'"),
            ("fft --device abacus a b", "abacus"),
            ("plan 0", "'0'"),
            ("plan 1,024", "'1,024'.*leading zero"),
            ("plan 0512", "leading zero"),
            ("bench 1,000,000", "leading zero"),
            ("plan 8x+08", "leading zero"),
            ("fft --length 4,096 a b", "--length: '4,096'.*leading zero"),
            ("plan 4x", "'4x'"),
            ("plan 2x2x2x2x2x2x2x2x2", "more than 8"),
            ("bench 8 --kind dct", "'dct'"),
            ("devices cpu", "Usage: gyre devices"),
        ]:
            with self.subTest(line=line):
                self.refuse(cause, *line.split(), status=2)

    def test_plan(self):
        self.assertRegex(self.text("plan", "48x100", "-k", "c2r", "-b", 3, "-c"), r"\b100\b")
        for algorithm in ("bluestein", "rader", "matrix"):
            self.assertIn(algorithm, self.text("plan", 101, "--algorithm", algorithm).lower())
        self.refuse("101", "plan", 101, "--algorithm", "butterflies")
        self.refuse("too large", "plan", "2147483648x2147483648x2147483648")
        self.refuse("8: ", "plan", 8, "--device", "cpu:99")

    def test_commas_that_may_group_thousands(self):
        self.assertEqual(
            self.warn("'65,536'.*2 lengths", "plan", "65,536"), self.succeed("plan", "65x536")
        )
        self.assertEqual(self.text("plan", "64,64"), self.text("plan", "64x64"))

    def test_wisdom_replaces_other_data_only_by_force(self):
        for command in ("plan", "bench"):
            (self.folder / "notes").write_text("precious")
            self.refuse("notes.*--force", command, 8, "--wisdom", "notes")
            self.succeed(command, 8, "--wisdom", "notes", "--force")
            self.succeed(command, 8, "--wisdom", "notes")
        self.warn("a.npy: warning: written as a wisdom file", "plan", 8, "--wisdom", "a.npy")

    def test_real_to_real_kinds(self):
        cosines_and_sines = [f"{name}{number}" for name in ("dct", "dst") for number in "1234"]
        for kind in [*cosines_and_sines, "r2hc", "hc2r", "dht"]:
            self.assertIn(f"6 x 8, {kind} x {kind},", self.text("plan", "6x8", "--kind", kind))
        self.assertIn("median time", self.text("bench", "8x8", "-k", "dct2", "-b", 5))
        self.refuse("at least 2", "plan", 1, "--kind", "dct1")

    def test_bench_reports_consistent_figures(self):
        text = self.text("bench", "8x8", "--kind", "r2c", "--precision", "f64", "--batch", 3)
        value, unit = re.search(r"median time: (\S+) (\w+)", text).groups()
        nanoseconds = float(value) * {"s": 1e9, "ms": 1e6, "us": 1e3, "ns": 1}[unit]
        gflops = float(re.search(r"speed: (\S+) GFLOPS", text).group(1))
        self.assertAlmostEqual(gflops * nanoseconds / (2.5 * 64 * 6 * 3), 1, delta=0.01)

    def test_bench_refuses_what_cannot_fit(self):
        self.refuse("too large.*GiB", "bench", 1024, "--batch", 1 << 29)

    def test_devices(self):
        text = self.text("devices")
        self.assertRegex(text, r"cpu:0 .*(avx512|avx2|sse2|neon)")
        for name in ("cuda", "opencl"):
            self.assertRegex(text, rf"(?m)^{name}(:\d| +not usable: \w)")


if __name__ == "__main__":
    unittest.main()
