#!/usr/bin/env python3
"""Turns the CSV of `gyre_bench --csv` into Markdown tables (on stdout) and a bar chart."""

import argparse
import csv
import sys
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

import matplotlib as mpl
from matplotlib.figure import Figure

CASE_COLUMNS = ("kind", "precision", "shape", "batch", "layout")


@dataclass(frozen=True)
class Result:
    """One case. Times are in microseconds; a peer that did not run it has None."""

    family: str
    case: str
    gyre: float
    peers: dict[str, float | None]
    planning: float

    def ratio(self, peer: str | None = None) -> float | None:
        """A peer's time over Gyre's; by default the fastest peer's."""
        times = [time for name, time in self.peers.items() if time and peer in (None, name)]
        return min(times) / self.gyre if times else None


def parse_row(row: dict[str, str]) -> Result:
    case = " ".join(row[column] for column in CASE_COLUMNS)
    if row["wrong"] != "0":
        raise ValueError(f"Gyre's values were wrong for {case}")
    peers = {
        column.removeprefix("peer_").removesuffix("_us"): float(time) if time else None
        for column, time in row.items()
        if column.startswith("peer_")
    }
    return Result(row["family"], case, float(row["gyre_us"]), peers, float(row["planning_us"]))


def read_results(path: Path) -> list[Result]:
    with path.open(newline="", encoding="utf-8-sig") as file:
        results = [parse_row(row) for row in csv.DictReader(file)]
    if not ratios(results):
        raise ValueError("no case has a peer's time")
    return results


def ratios(results: list[Result], peer: str | None = None) -> list[float]:
    return [ratio for result in results if (ratio := result.ratio(peer))]


def mean_ratio(results: list[Result], peer: str | None = None) -> float | None:
    values = ratios(results, peer)
    return geometric_mean(values) if values else None


def by_family(results: list[Result]) -> dict[str, list[Result]]:
    families: dict[str, list[Result]] = {}
    for result in results:
        families.setdefault(result.family, []).append(result)
    return {**families, "all cases": results}


def format_ratio(ratio: float | None) -> str:
    return f"{ratio:.2f}" if ratio else "-"


def format_time(time: float | None) -> str:
    if not time:
        return "-"
    return f"{time:,.0f}" if time >= 100 else f"{time:#.3g}"


def markdown(heading: list[str], rows: list[list[str]], text_columns: int) -> str:
    rule = ["---"] * text_columns + ["---:"] * (len(heading) - text_columns)
    return "\n".join(f"| {' | '.join(row)} |" for row in [heading, rule, *rows])


def family_table(results: list[Result]) -> str:
    peers = list(results[0].peers)
    rows = [
        [
            family,
            *(format_ratio(mean_ratio(members, peer)) for peer in [*peers, None]),
            format_ratio(min(ratios(members), default=None)),
        ]
        for family, members in by_family(results).items()
    ]
    return markdown(["Family", *peers, "Fastest peer", "Worst case"], rows, 1)


def case_table(results: list[Result]) -> str:
    times = [f"{name} (µs)" for name in ["Gyre", *results[0].peers]]
    rows = [
        [
            result.family,
            result.case,
            *map(format_time, [result.gyre, *result.peers.values()]),
            format_ratio(result.ratio()),
            format_time(result.planning),
        ]
        for result in results
    ]
    return markdown(["Family", "Case", *times, "Ratio", "Planning (µs)"], rows, 2)


def draw_chart(results: list[Result], path: Path, title: str) -> None:
    """A bar for each family's geometric mean, and a dot for each case."""
    families = {name: cases for name, cases in by_family(results).items() if ratios(cases)}
    figure = Figure(figsize=(7.5, 1.3 + 0.38 * len(families)), layout="constrained")
    axes = figure.subplots()
    labels = []
    for row, (family, members) in enumerate(families.items()):
        values = ratios(members)
        mean = geometric_mean(values)
        labels.append(f"{family}  {mean:.2f}")
        axes.barh(row, mean, height=0.65, color="#4c8fc4" if members is results else "#a6cbe8")
        axes.plot(values, [row] * len(values), "o", color="#1b3a57", markersize=3)
    axes.axvline(1, color="#b03a2e", linewidth=1)
    axes.set_yticks(range(len(labels)), labels)
    axes.invert_yaxis()
    axes.set_xlabel("Fastest peer's time over Gyre's (bars: geometric means; dots: cases)")
    axes.set_title(title)
    axes.spines[["top", "right"]].set_visible(False)
    # The same results give the same file.
    with mpl.rc_context({"svg.fonttype": "none", "svg.hashsalt": "gyre"}):
        figure.savefig(path, dpi=150, metadata={"Date": None})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("csv", type=Path)
    parser.add_argument("--chart", type=Path, help="an .svg or .png file to write")
    parser.add_argument("--title", default="", help="of the chart, such as the processor")
    arguments = parser.parse_args()
    if arguments.chart and arguments.chart.suffix not in (".svg", ".png"):
        parser.error(f"the chart {arguments.chart} must be an .svg or .png file")
    try:
        results = read_results(arguments.csv)
        if arguments.chart:
            draw_chart(results, arguments.chart, arguments.title)
    except KeyError as column:
        sys.exit(f"{arguments.csv}: there is no column {column}")
    except ValueError as error:
        sys.exit(f"{arguments.csv}: {error}")
    except OSError as error:
        sys.exit(str(error))
    print(family_table(results), case_table(results), sep="\n\n")


if __name__ == "__main__":
    main()
