"""The benchmark's cases as NumPy arrays. gyre_bench chooses and parses them."""

import argparse
import json
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
KINDS = ("c2c", "r2c", "c2r")


class Axis(NamedTuple):
    """As a gyre_dim."""

    n: int
    in_stride: int
    out_stride: int


def strided_view(shape: list[int], strides: list[int], dtype: np.dtype[Any]) -> Array:
    """Random values, with strides in elements."""
    reaches = [(n - 1) * stride for n, stride in zip(shape, strides, strict=True)]
    reals = (1 + sum(map(abs, reaches))) * (2 if dtype.kind == "c" else 1)
    memory = np.random.default_rng(1).standard_normal(reals, np.finfo(dtype).dtype)
    offset = -sum(reach for reach in reaches if reach < 0) * dtype.itemsize
    return np.ndarray(shape, dtype, memory, offset, [s * dtype.itemsize for s in strides])


@dataclass(frozen=True)
class Case:
    label: str
    family: str
    kind: str
    real_bytes: int
    dims: list[Axis]
    loops: list[Axis]

    @property
    def lengths(self) -> list[int]:
        return [axis.n for axis in self.dims]

    def arrays(self, packed: bool = False) -> tuple[Array, Array, tuple[int, ...]]:
        """The input, the output and the transformed axes; in the case's layout, or as rows."""
        axes = self.loops + self.dims
        order = list(range(len(axes)))
        if not packed:
            order.sort(key=lambda i: -abs(axes[i].in_stride))

        def side(strides: list[int], is_real: bool) -> Array:
            shape = [axis.n for axis in axes]
            if not is_real and self.kind != "c2c":
                shape[-1] = shape[-1] // 2 + 1
            dtype = np.dtype(f"f{self.real_bytes}" if is_real else f"c{2 * self.real_bytes}")
            view = strided_view(shape, strides, dtype).transpose(order)
            return np.ascontiguousarray(view) if packed else view

        return (
            side([axis.in_stride for axis in axes], self.kind == "r2c"),
            side([axis.out_stride for axis in axes], self.kind == "c2r"),
            tuple(order.index(i) for i in range(len(self.loops), len(axes))),
        )


def parse_case(line: str) -> Case:
    fields = json.loads(line)
    if fields["kind"] not in KINDS:
        sys.exit(f"{fields['label']}: the kind is not one of {', '.join(KINDS)}")
    for name in ("dims", "loops"):
        fields[name] = [Axis(*axis) for axis in fields[name]]
    return Case(**fields)


def read_command_line(description: str | None) -> tuple[list[Case], int]:
    """The cases, and the number of rounds."""
    parser = argparse.ArgumentParser(
        description=description,
        epilog="Other arguments choose the cases as for gyre_bench: LIST, --case, --filter.",
        allow_abbrev=False,
    )
    built = Path(__file__).resolve().parents[1] / "build" / "bin" / "gyre_bench"
    parser.add_argument("--bench", type=Path, default=built, help="the program gyre_bench")
    parser.add_argument("--rounds", type=int, default=15)
    arguments, choice = parser.parse_known_args()
    if arguments.rounds < 1:
        parser.error(f"--rounds: {arguments.rounds} is less than 1")
    if not arguments.bench.is_file():
        parser.error(f"there is no {arguments.bench}; build gyre_bench, or name it with --bench")
    command = [arguments.bench.resolve(), "--json", *choice]
    listing = subprocess.run(command, stdout=subprocess.PIPE, text=True)
    if listing.returncode != 0:
        sys.exit(listing.returncode)
    return [parse_case(line) for line in listing.stdout.splitlines()], arguments.rounds
