#!/usr/bin/env python3
"""Times the first rfft of a length, planning included, in gyrefft and in scipy.fft."""

import argparse
import multiprocessing
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from statistics import geometric_mean

import gyrefft
import numpy as np
import scipy.fft

TYPES = ("float32", "float64")
# Smooth and prime, short and long: these page the libraries' code in, which a process does once.
WARM_UP_LENGTHS = (36, 48, 59, 63, 74, 384, 405, 419, 422, 440, 2048, 2053)


def first_calls(lengths: list[int], dtype: str, gyre_first: bool) -> list[list[float]]:
    """For each length, Gyre's seconds and SciPy's. The process must be new to these lengths."""
    functions = (gyrefft.rfft, scipy.fft.rfft)
    random = np.random.default_rng(1)
    for n in sorted(set(WARM_UP_LENGTHS) - set(lengths)):
        for rfft in functions:
            rfft(np.ones(n, dtype))
    times = []
    for n in lengths:
        x = random.standard_normal(n).astype(dtype)
        seconds, spectra = [0.0, 0.0], []
        for which in (0, 1) if gyre_first else (1, 0):
            start = time.perf_counter()
            spectrum = functions[which](x)
            seconds[which] = time.perf_counter() - start
            spectra.append(spectrum)
        if not np.linalg.norm(spectra[0] - spectra[1]) < 50 * np.finfo(dtype).eps * n:
            sys.exit(f"gyrefft and scipy.fft differ for {n} points of {dtype}")
        times.append(seconds)
    return times


def least_seconds(lengths: list[int], dtype: str, rounds: int) -> dict[int, list[float]]:
    """Each round is a new process, so that no cache of either library can answer."""
    spawn = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(1, spawn, max_tasks_per_child=1) as pool:
        times = [
            pool.submit(first_calls, lengths, dtype, i % 2 == 0).result() for i in range(rounds)
        ]
    return dict(zip(lengths, np.min(times, axis=0).tolist(), strict=True))


def print_row(label: str, ours: float, theirs: float, note: str = "") -> None:
    print(
        f"{label:32}{ours * 1e6:10.1f}{theirs * 1e6:10.1f}{ours / theirs:13.2f}{note}", flush=True
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("near", type=int, nargs="*", default=[100, 1000], help="(100 and 1000)")
    parser.add_argument("--count", type=int, default=24, help="of lengths, from each one up (24)")
    parser.add_argument("--rounds", type=int, default=6, help="the best of so many counts (6)")
    parser.add_argument("--each", action="store_true", help="prints every length")
    arguments = parser.parse_args()
    if min(*arguments.near, arguments.count, arguments.rounds) < 1:
        parser.error("lengths, --count and --rounds must be at least 1")

    ranges = [range(near, near + arguments.count) for near in arguments.near]
    print(f"{'mean times in microseconds':32}{'gyrefft':>10}{'scipy.fft':>10}{'ours/theirs':>13}")
    for dtype in TYPES:
        times = least_seconds(sorted(set().union(*ranges)), dtype, arguments.rounds)
        for lengths in ranges:
            ratios = {n: times[n][0] / times[n][1] for n in lengths}
            worst = max(lengths, key=ratios.__getitem__)
            for n in lengths if arguments.each else ():
                print_row(f"  {n}", *times[n])
            means = (geometric_mean(times[n][which] for n in lengths) for which in (0, 1))
            note = f"   worst {ratios[worst]:.2f}, at {worst}"
            print_row(f"{dtype}, {lengths[0]} to {lengths[-1]}", *means, note=note)


if __name__ == "__main__":
    main()
