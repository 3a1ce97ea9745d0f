#!/usr/bin/env python3
"""Runs scripts/check-includes.py on small trees, each with one fault."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SCRIPT = Path(__file__).resolve().parents[2] / "scripts" / "check-includes.py"

# Each file, with what it includes.
SOUND_TREE = {
    "src/api/plan.c": ["cpu/program.h", "gpu/plan.h", "gyre.h"],
    "src/cpu/program.c": ["cpu/program.h", "cpu/tile/tile.h", "gen/butterfly.h"],
    "src/cpu/program.h": ["plan/step.h"],
    "src/cpu/tile/tile.c": ["tile.h", "cpu/cost.h"],
    "src/cpu/tile/tile.h": [],
    "src/cpu/cost.h": [],
    "src/gpu/plan.h": ["plan/step.h"],
    "src/plan/step.h": ["math/roots.h"],
    "src/gen/butterfly.h": ["base/error.h"],
    "src/math/roots.h": ["base/error.h"],
    "src/base/error.h": ["stdio.h"],
    "mpi/plan.c": ["plan.h", "route.h", "base/error.h"],
    "mpi/plan.h": [],
    "mpi/route.h": [],
}


def check(
    additions: dict[str, list[str]], bodies: dict[str, str] | None = None
) -> subprocess.CompletedProcess[str]:
    with tempfile.TemporaryDirectory() as root:
        for name, headers in (SOUND_TREE | additions).items():
            path = Path(root, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            includes = "".join(f'#include "{header}"\n' for header in headers)
            path.write_text(includes + (bodies or {}).get(name, ""))
        command = [sys.executable, str(SCRIPT), root, *(["--calls"] if bodies else [])]
        return subprocess.run(command, capture_output=True, text=True)


class CheckIncludes(unittest.TestCase):
    def assert_caught(self, additions: dict[str, list[str]], *messages: str) -> None:
        result = check(additions)
        self.assertEqual((result.returncode, result.stderr), (1, ""))
        for message in messages:
            self.assertIn(message, result.stdout)

    def test_sound_tree(self) -> None:
        result = check({})
        self.assertEqual((result.returncode, result.stdout, result.stderr), (0, "", ""))

    def test_wrong_direction(self) -> None:
        self.assert_caught(
            {"src/math/factor.c": ["stdio.h", "plan/step.h"]},
            "src/math/factor.c:2: includes src/plan/step.h, against",
        )

    def test_one_back_end_in_the_other(self) -> None:
        self.assert_caught({"src/gpu/tables.c": ["../cpu/cost.h"]}, "src/cpu/cost.h, against")

    def test_unknown_folder(self) -> None:
        self.assert_caught({"src/core/file.c": []}, "src/core: has no place")

    def test_client_inside_the_library(self) -> None:
        self.assert_caught({"cli/fft.c": ["plan/step.h"]}, "not open to cli/")

    def test_circle_through_sources(self) -> None:
        self.assert_caught(
            {"src/cpu/cost.c": ["cpu/program.h"]},
            "a circle",
            "src/cpu/cost.c:1: includes src/cpu/program.h",
            "src/cpu/program.c:2: includes src/cpu/tile/tile.h",
            "src/cpu/tile/tile.c:2: includes src/cpu/cost.h",
        )

    def test_circle_in_mpi(self) -> None:
        self.assert_caught({"mpi/route.c": ["plan.h"]}, "a circle", "mpi/route.c:1")

    def test_circle_of_calls(self) -> None:
        files = {"src/cpu/choose.c": ["cpu/cost.h"], "src/cpu/short.c": ["cpu/cost.h"]}
        bodies = {
            "src/cpu/choose.c": "int gy_choose(int n) {\n    return gy_short(n);\n}\n",
            "src/cpu/short.c": "int gy_short(int n) {\n    return n; /* for gy_choose */\n}\n",
        }
        self.assertEqual(check(files, bodies).returncode, 0)
        bodies["src/cpu/short.c"] = "int gy_short(int n) {\n    return gy_choose(n / 2);\n}\n"
        result = check(files, bodies)
        self.assertEqual(result.returncode, 1)
        self.assertIn("src/cpu/short.c:3: uses gy_choose of src/cpu/choose.c", result.stdout)


if __name__ == "__main__":
    unittest.main()
