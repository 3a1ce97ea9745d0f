#!/usr/bin/env python3
"""Times whole Python calls of gyrefft, scipy.fft and ducc0, each allocating its result."""

from collections import defaultdict
from statistics import geometric_mean

import gyrefft
import scipy.fft
from calls import check_agreement, ducc0_call, least_seconds, scipy_style_call
from cases import Case, read_command_line

PEERS = ("scipy.fft", "ducc0")


def time_case(case: Case, rounds: int) -> list[float]:
    """Gyre's time, then the peers'."""
    x, _, axes = case.arrays()
    ours = scipy_style_call(gyrefft, case, x, axes)
    theirs = [scipy_style_call(scipy.fft, case, x, axes), ducc0_call(case, x, axes)]
    for peer, call in zip(PEERS, theirs, strict=True):
        check_agreement(case, ours(), peer, call())
    return least_seconds([ours, *theirs], rounds)


def main() -> None:
    cases, rounds = read_command_line(__doc__)
    print(f"{'times in microseconds':42}{'gyrefft':>11}", *(f"{p:>11}{'':6}" for p in PEERS))
    ratios = defaultdict(list)
    for case in cases:
        ours, *theirs = time_case(case, rounds)
        columns = (f"{t * 1e6:11.2f}{t / ours:6.2f}" for t in theirs)
        print(f"{case.label:42}{ours * 1e6:11.2f}", *columns, flush=True)
        ratios[case.family].append([t / ours for t in theirs])

    ratios["all"] = [row for rows in ratios.values() for row in rows]
    print(f"\n{'mean (worst)':14}", *(f"{peer:>14}" for peer in PEERS))
    for family, rows in ratios.items():
        by_peer = zip(*rows, strict=True)
        print(f"{family:14}", *(f"{geometric_mean(r):7.2f} ({min(r):4.2f})" for r in by_peer))


if __name__ == "__main__":
    main()
