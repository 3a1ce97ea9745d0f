#!/usr/bin/env python3
"""Times whole Python calls of gyrefft, scipy.fft and ducc0 on a list of cases, on one thread."""

import argparse
import functools
import math
import sys
import timeit
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from statistics import geometric_mean
from typing import Any

import ducc0
import gyrefft
import numpy as np
import scipy.fft

PEERS = ("scipy.fft", "ducc0")
NAMES = {"c2c": "fft", "r2c": "rfft", "c2r": "irfft"}
ROUND_SECONDS = 0.005

Call = Callable[[], Any]


def calls_for(kind: str, precision: str, shape: str, batch: str, layout: str) -> list[Call]:
    """Gyre's call, then the peers'. Each allocates its result."""
    lengths = [int(n) for n in shape.split("x")]
    held = [*lengths[:-1], lengths[-1] // 2 + 1] if kind == "c2r" else lengths
    count = [int(batch)] if int(batch) > 1 else []
    full = held + count if layout == "cols" else count + held
    first = 0 if layout == "cols" else len(count)
    axes = tuple(range(first, first + len(lengths)))
    random = np.random.default_rng(1)
    x = random.standard_normal(full, np.float32 if precision == "f32" else np.float64)
    if kind != "r2c":
        x = x + 1j * random.standard_normal(full, x.dtype)

    calls: list[Call] = []
    for module in (gyrefft, scipy.fft):
        if len(axes) == 1:
            calls.append(functools.partial(getattr(module, NAMES[kind]), x, lengths[0], axes[0]))
        else:
            calls.append(functools.partial(getattr(module, NAMES[kind] + "n"), x, lengths, axes))
    # By position, since keywords would slow its shortest calls.
    rest = (lengths[-1], False, 2) if kind == "c2r" else ()
    return [*calls, functools.partial(getattr(ducc0.fft, kind), x, axes, *rest)]


def check_agreement(case: str, calls: list[Call]) -> None:
    ours = calls[0]()
    for peer, call in zip(PEERS, calls[1:], strict=True):
        difference = np.abs(call() - ours).max() / np.abs(ours).max()
        if not difference < 50 * np.finfo(ours.dtype).eps:
            sys.exit(f"{case}: {peer} differs from gyrefft by {difference:.2g}")


def least_seconds(calls: list[Call], rounds: int) -> list[float]:
    """The libraries take turns, so that a slow moment of the machine meets them all."""
    repeats = [math.ceil(ROUND_SECONDS * 3 / timeit.timeit(call, number=3)) for call in calls]
    times = [
        [timeit.timeit(call, number=n) / n for call, n in zip(calls, repeats, strict=True)]
        for _ in range(rounds)
    ]
    return [min(column) for column in zip(*times, strict=True)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path, help="such as bench/cases.txt")
    parser.add_argument("--filter", default="", help="only the lines that contain this")
    parser.add_argument("--rounds", type=int, default=15)
    arguments = parser.parse_args()

    print(f"{'times in microseconds':42}{'gyrefft':>11}", *(f"{p:>11}{'':6}" for p in PEERS))
    ratios = defaultdict(list)
    for line in arguments.cases.read_text(encoding="utf-8-sig").splitlines():
        words = line.partition("#")[0].split()
        case = " ".join(words)
        if not words or arguments.filter not in case:
            continue
        if len(words) != 6 or words[1] not in NAMES:
            sys.exit(f"'{case}' is not: family c2c|r2c|c2r precision shape batch layout")
        calls = calls_for(*words[1:])
        check_agreement(case, calls)
        ours, *theirs = least_seconds(calls, arguments.rounds)
        columns = (f"{t * 1e6:11.2f}{t / ours:6.2f}" for t in theirs)
        print(f"{case:42}{ours * 1e6:11.2f}", *columns, flush=True)
        ratios[words[0]].append([t / ours for t in theirs])
    if not ratios:
        sys.exit(f"no case of {arguments.cases} contains '{arguments.filter}'")

    ratios["all"] = [row for rows in ratios.values() for row in rows]
    print(f"\n{'mean (worst)':14}", *(f"{peer:>14}" for peer in PEERS))
    for family, rows in ratios.items():
        by_peer = zip(*rows, strict=True)
        print(f"{family:14}", *(f"{geometric_mean(r):7.2f} ({min(r):4.2f})" for r in by_peer))


if __name__ == "__main__":
    main()
