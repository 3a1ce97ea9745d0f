"""Compares a binary interface with that of each release, or records it for a new release.

The libraries need no debug information. abidw reads a probe instead, which has a pointer of the
declared type for each symbol that a library exports and its header declares.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
EXIT_SKIPPED = 77


class Interface(NamedTuple):
    header: Path
    libraries: list[str]  # by soname, under the folder of libraries


INTERFACES = {
    "gyre": Interface(ROOT / "include/gyre.h", ["libgyre.so.0"]),
    "gyre_mpi": Interface(ROOT / "mpi/include/gyre_mpi.h", ["libgyre_mpi.so.0"]),
    "gyre_fftw3": Interface(
        ROOT / "fftw/include/fftw3.h",
        [
            f"gyre-fftw/libfftw3{f}{part}.so.3"
            for f in ("", "f")
            for part in ("", "_threads", "_omp")
        ],
    ),
    "gyre_fftw3_mpi": Interface(
        ROOT / "fftw/include/fftw3-mpi.h",
        ["gyre-fftw/libfftw3_mpi.so.3", "gyre-fftw/libfftw3f_mpi.so.3"],
    ),
}

# These types belong to other libraries, and differ between their makers and versions.
STAND_INS = {
    "mpi.h": "typedef struct mpi_comm *MPI_Comm;",
    "stdio.h": "typedef struct file FILE;",
}


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def probe_lines(library: Path, declared: set[str]) -> list[str]:
    prefix = library.name.partition(".")[0]
    lines = []
    for line in output_of("nm", "-DP", "--defined-only", library).splitlines():
        symbol, kind, *numbers = line.split()
        if symbol in declared:
            lines.append(f"__typeof__({symbol}) *{prefix}_{symbol};")
            if kind != "T":  # a program holds a copy of a variable, so its size counts
                lines.append(f"char {prefix}_sizeof_{symbol}[0x{numbers[1]}];")
    return lines


def dump(interface: Interface, library_folder: Path) -> str:
    """The interface in abidw's XML, with nothing of this machine in it."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for header, text in STAND_INS.items():
            (folder / header).write_text(text)
        compiler = [os.environ.get("CC", "gcc"), f"-I{folder}", f"-I{ROOT / 'include'}"]
        declared = set(re.findall(r"\w+", output_of(*compiler, "-E", interface.header)))
        lines = [f'#include "{interface.header}"']
        for library in interface.libraries:
            lines += probe_lines(library_folder / library, declared)
        source, probe = folder / "probe.c", folder / "probe.so"
        source.write_text("\n".join(lines))
        output_of(*compiler, "-g", "-shared", f"-fdebug-prefix-map={folder}/=", source, "-o", probe)
        omitted = "architecture", "corpus-path", "comp-dir-path", "elf-needed", "show-locs"
        return output_of("abidw", *(f"--no-{part}" for part in omitted), probe)


def drop_appended_fields(current: ElementTree.Element, released: ElementTree.Element) -> None:
    """A struct that starts with `struct_size` may grow, though not into its former padding.
    abidiff's own rule for appended fields would also hide other changes to the same struct."""
    sizes = {
        struct.attrib["name"]: int(struct.attrib["size-in-bits"])
        for struct in released.iter("class-decl")
        if struct.find("data-member[1]/var-decl[@name='struct_size']") is not None
    }
    for struct in current.iter("class-decl"):
        size = sizes.get(struct.attrib["name"])
        if size and int(struct.attrib["size-in-bits"]) > size:
            struct.set("size-in-bits", str(size))
            for field in struct.findall("data-member"):
                if int(field.attrib["layout-offset-in-bits"]) >= size:
                    struct.remove(field)


def breaks(current: str, record: Path) -> str:
    """abidiff's report of what would break a program of that release; empty if nothing."""
    tree = ElementTree.fromstring(current)
    drop_appended_fields(tree, ElementTree.parse(record).getroot())
    with tempfile.NamedTemporaryFile("w", suffix=".abi") as file:
        # abidiff knows its XML by the single quotes.
        file.write(ElementTree.tostring(tree, encoding="unicode").replace('"', "'"))
        file.flush()
        command = ["abidiff", "--no-added-syms", "--no-default-suppression", str(record), file.name]
        done = subprocess.run(command, stdout=subprocess.PIPE, text=True)
    return f"abidiff gave status {done.returncode}:\n{done.stdout}" if done.returncode else ""


def records_of(name: str) -> list[Path]:
    return sorted(HERE.glob(f"*/{name}.abi")) or sys.exit(f"no release has a record of {name}")


def skip_without_tools() -> None:
    if not shutil.which("abidiff"):
        print("skipped: it needs abidiff, from Debian's abigail-tools")
        sys.exit(EXIT_SKIPPED)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library_folder", type=Path)
    parser.add_argument("name", choices=INTERFACES)
    parser.add_argument("--record", metavar="VERSION", help="write the record of a new release")
    arguments = parser.parse_args()
    skip_without_tools()
    current = dump(INTERFACES[arguments.name], arguments.library_folder)
    if arguments.record:
        (HERE / arguments.record).mkdir(exist_ok=True)
        with open(HERE / arguments.record / f"{arguments.name}.abi", "x") as file:
            file.write(current)
        return
    for record in records_of(arguments.name):
        if report := breaks(current, record):
            sys.exit(f"Programs built for {record.parent.name} would break. {report}")


if __name__ == "__main__":
    main()
