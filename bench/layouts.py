#!/usr/bin/env python3
"""Times gyrefft on strided arrays with out=, beside ducc0 and beside itself on packed rows."""

from collections import defaultdict
from statistics import geometric_mean

import gyrefft
import numpy as np
from calls import check_agreement, ducc0_call, least_seconds, scipy_style_call
from cases import Case, read_command_line


def time_case(case: Case, rounds: int) -> list[float]:
    """Gyre's time, ducc0's on the same arrays, and Gyre's on packed rows."""
    x, out, axes = case.arrays()
    packed_x, packed_out, packed_axes = case.arrays(packed=True)
    ours = scipy_style_call(gyrefft, case, x, axes, out=out)
    theirs = ducc0_call(case, x, axes, out)
    packed = scipy_style_call(gyrefft, case, packed_x, packed_axes, out=packed_out)
    expected = theirs().copy()
    out.fill(np.nan)
    ours()
    check_agreement(case, out, "ducc0", expected)
    return least_seconds([ours, theirs, packed], rounds)


def main() -> None:
    cases, rounds = read_command_line(__doc__)
    headings = ("gyrefft", "ducc0", "packed", "ducc0/ours", "ours/packed")
    print(f"{'times in microseconds':44}", *(f"{heading:>11}" for heading in headings))
    ratios = defaultdict(list)
    for case in cases:
        ours, theirs, packed = time_case(case, rounds)
        columns = (ours * 1e6, theirs * 1e6, packed * 1e6, theirs / ours, ours / packed)
        print(f"{case.label:44}", *(f"{column:11.2f}" for column in columns), flush=True)
        ratios[case.family].append(columns[-2:])

    ratios["all"] = [row for rows in ratios.values() for row in rows]
    print(f"\n{'mean (worst)':14}", *(f"{heading:>15}" for heading in headings[-2:]))
    for family, rows in ratios.items():
        leads, slowdowns = zip(*rows, strict=True)
        print(
            f"{family:14}",
            f"{geometric_mean(leads):7.2f} ({min(leads):5.2f})",
            f"{geometric_mean(slowdowns):7.2f} ({max(slowdowns):5.2f})",
        )


if __name__ == "__main__":
    main()
