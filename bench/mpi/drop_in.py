#!/usr/bin/env python3
"""Times unchanged programs on FFTW-MPI and on the replacement, in turns, and compares their values.

The programs are client.c, and with --mpb Debian's mpb-mpi instead. A ratio above 1 means that Gyre
is faster."""

import argparse
import os
import shlex
import statistics
import subprocess
import sys
import time
from pathlib import Path

CASES = [
    *(
        f"{kind} {shape} 1 {order}"
        for shape in ("128x128x128", "240x250x270")
        for order in ("natural", "transposed")
        for kind in ("c2c", "r2c", "c2r")
    ),
    "c2c 256x256x256 1 natural in-place",
    "r2c 256x256x256 1 transposed in-place",
    "c2c 2048x2048 1 natural",
    "r2c 2048x2048 1 transposed",
    "c2c 64x64x64 3 natural",
    "c2c 48x48x48 24 transposed in-place",
    "c2c 32x32x32x32 1 natural",
    "r2r 128x128x128 1 natural",
    "r2r 2048x2048 1 transposed",
    "c2c 4194304 1 natural",
    "c2c 1000000 1 natural",
    "c2c 4194304 1 scrambled",
    "transpose 2048x2048 1 natural",
    "transpose 1500x2000 2 in-place",
]
# For a weighted sum of the output over its norm, which is about 0.3.
TOLERANCES = {"f64": 1e-13, "f32": 1e-5}
MPB_INPUT = Path(__file__).resolve().parents[2] / "tests/fftw/programs/diamond.ctl"


def launch(options, library, *command):
    """Returns the lines that it prints. Open MPI refuses root unless told."""
    folders = [options.build / "lib/gyre-fftw"] if library == "gyre" else []
    folders += [options.fftw] if options.fftw else []
    environment = dict(os.environ, OMPI_ALLOW_RUN_AS_ROOT="1", OMPI_ALLOW_RUN_AS_ROOT_CONFIRM="1")
    environment["LD_LIBRARY_PATH"] = os.pathsep.join(map(str, folders))
    command = [*shlex.split(options.mpirun), *command]
    return subprocess.check_output(command, env=environment, text=True).splitlines()


def time_cases(options, precision, cases):
    """Returns each library's least time and its sum, for each case."""
    client = options.build / f"bin/fftw_mpi_client_{precision}"
    results = {"fftw": [], "gyre": []}
    for library in list(results) * options.runs:
        peer = options.fftw.parent.name if options.fftw else "system"
        wisdom = options.build / f"{library}-mpi-{peer}-{precision}.wisdom"
        version, *lines = launch(options, library, client, str(options.rounds), wisdom, *cases)
        if ("gyre" in version) != (library == "gyre"):
            sys.exit(f"the client loaded {version} instead of {library}")
        results[library].append([tuple(map(float, line.split())) for line in lines])
    return (map(min, zip(*runs, strict=True)) for runs in results.values())


def compare_cases(options):
    ratios = {}
    wrong = 0
    print(f"{'case':44}{'Gyre ms':>10}{'FFTW ms':>10}{'ratio':>8}")
    for precision, tolerance in TOLERANCES.items():
        cases = [case for case in options.cases if options.filter in f"{precision} {case}"]
        times = time_cases(options, precision, cases) if cases else ([], [])
        for case, (fftw, expected), (gyre, actual) in zip(cases, *times, strict=True):
            label = f"{precision} {case}"
            ratios[label] = fftw / gyre
            mark = "" if abs(actual - expected) <= tolerance else "  WRONG"
            wrong += bool(mark)
            print(f"{label:44}{1e3 * gyre:10.3f}{1e3 * fftw:10.3f}{fftw / gyre:8.2f}{mark}")
    if not ratios:
        sys.exit(f"no case contains '{options.filter}'")
    worst = min(ratios, key=ratios.get)
    mean = statistics.geometric_mean(ratios.values())
    print(f"\ngeometric mean {mean:.2f}, worst {ratios[worst]:.2f} ({worst})")
    if wrong:
        sys.exit(f"the values differ in {wrong} of {len(ratios)} cases")


def compare_mpb(options):
    seconds = {"fftw": [], "gyre": []}
    frequencies = set()
    for library in list(seconds) * options.runs:
        start = time.perf_counter()
        lines = launch(options, library, "mpb-mpi", f"grid={options.mpb}", "points=0", MPB_INPUT)
        seconds[library].append(time.perf_counter() - start)
        frequencies.add(tuple(line for line in lines if line.startswith("freqs:")))
    fftw, gyre = map(min, seconds.values())
    print(f"mpb-mpi, whole run: Gyre {gyre:.2f} s, FFTW {fftw:.2f} s, ratio {fftw / gyre:.2f}")
    if len(frequencies) != 1 or () in frequencies:
        sys.exit("the frequencies differ")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=lambda name: Path(name).resolve(), help="the build folder")
    parser.add_argument("cases", nargs="*", default=CASES, help=f"such as '{CASES[-1]}'")
    parser.add_argument("--filter", default="", help="only the cases whose label contains this")
    parser.add_argument("--fftw", type=Path, help="FFTW's folder, if it is not the system's")
    parser.add_argument("--mpirun", default="mpirun -n 2", help="by default '%(default)s'")
    parser.add_argument("--runs", type=int, default=3, help="of each program on each library")
    parser.add_argument("--rounds", type=int, default=7, help="calls of each plan in a run")
    parser.add_argument("--mpb", type=int, metavar="GRID", help="times MPB on GRID^3 points")
    options = parser.parse_intermixed_args()
    (compare_mpb if options.mpb else compare_cases)(options)


if __name__ == "__main__":
    main()
