"""CUDA, NVRTC and OpenCL are looked for under Windows's names, and not in the current folder."""

import os
import shutil
import unittest
from pathlib import Path

from harness import GYRE, CommandTest

NVRTC_IS_FOUND = "NVRTC 99.1 is too new"


class LoaderTest(CommandTest):
    def setUp(self):
        super().setUp()
        (self.folder / "bin").mkdir()
        shutil.copy(Path(GYRE).with_name("libgyre.dll"), self.folder / "bin")
        self.program = shutil.copy(GYRE, self.folder / "bin")

    def stand_in(self, name):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        return Path(shutil.copy(os.environ["STAND_IN"], path))

    def devices(self, **variables):
        variables["WINEDLLOVERRIDES"] = "opencl=native"  # Wine would prefer its own
        return self.succeed("devices", env=os.environ | variables).decode()

    def test_drivers(self):
        self.stand_in("nvcuda.dll")
        self.stand_in("OpenCL.dll")
        listed = self.devices()
        self.assertIn("CUDA driver is missing: its DLL was not found", listed)
        self.assertIn("OpenCL loader is missing", listed)
        self.stand_in("bin/nvcuda.dll")
        self.stand_in("bin/OpenCL.dll")
        listed = self.devices()
        self.assertIn("NVRTC is missing", listed)
        self.assertIn("the OpenCL loader finds no installed driver", listed)

    def test_nvrtc(self):
        self.stand_in("bin/nvcuda.dll")
        for name, variables in [
            ("bin/nvrtc64_120_0.dll", {}),
            ("CUDA 13/bin/x64/nvrtc64_130_0.dll", {"CUDA_PATH": "CUDA 13"}),
            ("CUDA 11/bin/nvrtc64_112_0.dll", {"CUDA_PATH": "CUDA 11"}),
            ("own/名前.dll", {"GYRE_NVRTC": "absent.dll;own\\名前.dll"}),
        ]:
            with self.subTest(name):
                file = self.stand_in(name)
                self.assertIn(NVRTC_IS_FOUND, self.devices(**variables))
                file.unlink()


if __name__ == "__main__":
    unittest.main()
