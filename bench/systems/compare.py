#!/usr/bin/env python3
"""Compares two builds of gyre_times, which take turns on each case on one core.

A ratio is the second build's time over the first's.
"""

import argparse
import os
import shlex
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from statistics import geometric_mean


class Build:
    def __init__(self, command):
        self.command = command
        self.process = subprocess.Popen(
            shlex.split(command), stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
        self.instruction_set = self.answer()

    def answer(self):
        return self.process.stdout.readline().strip() or sys.exit(f"{self.command} has failed")

    def best_seconds(self, case):
        print(case, file=self.process.stdin, flush=True)
        return float(self.answer())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first", help="a command, such as build/bin/gyre_times")
    parser.add_argument("second", help="such as 'wine build-windows/bin/gyre_times.exe'")
    parser.add_argument("--list", type=Path, default=Path(__file__).parents[1] / "cases.txt")
    parser.add_argument("--filter", default="", help="only the cases that contain this")
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--unlike", action="store_true", help="allow two instruction sets")
    options = parser.parse_args()
    lines = (line.split("#")[0].strip() for line in options.list.read_text().splitlines())
    cases = [line for line in lines if line and options.filter in line]
    if not cases or options.rounds < 1:
        parser.error("there is nothing to run")

    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    first, second = builds = Build(options.first), Build(options.second)
    if first.instruction_set != second.instruction_set and not options.unlike:
        sys.exit(f"one uses {first.instruction_set} and one {second.instruction_set}: set GYRE_ISA")
    print(f"{first.instruction_set:44}{'first, us':>14}{'second, us':>14}{'ratio':>8}")
    families = defaultdict(list)
    for case in cases:
        for _ in range(options.rounds):
            ours, theirs = (build.best_seconds(case) for build in builds)
        families[case.split()[0]].append(theirs / ours)
        print(f"{case:44}{ours * 1e6:14.3f}{theirs * 1e6:14.3f}{theirs / ours:8.3f}", flush=True)
    every = [ratio for ratios in families.values() for ratio in ratios]
    for family, ratios in (*families.items(), ("all", every)):
        print(f"{'geometric mean, ' + family:72}{geometric_mean(ratios):8.3f}")
    for build in builds:
        build.process.communicate()


if __name__ == "__main__":
    main()
