#!/usr/bin/env python3
"""Checks that includes point one way between the folders of src/, and form no circle."""

import argparse
import os
import re
import sys
from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

# A folder of src/ may include itself and the layers after its own, but not its layer's others.
LAYERS = (("api",), ("cpu", "gpu"), ("plan", "gen"), ("math",), ("base",))
DEPTH = {folder: depth for depth, layer in enumerate(LAYERS) for folder in layer}
ORDER = " -> ".join(" | ".join(layer) for layer in LAYERS)

WITHOUT_CIRCLES = ("src/cpu", "src/gpu", "src/plan", "src/math", "src/base", "mpi")
CLIENTS = ("cli", "fftw", "mpi", "python", "bench", "examples")
# What a client may include from src/, as (client, file or folder): the reason.
OPEN_TO_CLIENTS = {
    (client, "src/base"): "it knows nothing of transforms, so a client can compile it in"
    for client in CLIENTS
} | {("mpi", "src/math"): "it makes twiddles and scales of its own, as accurate as the library's"}

INCLUDE = re.compile(r'\s*#\s*include\s*["<]([^">]+)[">]')
# A function or a table that other files can name. clang-format starts it in the first column.
DEFINITION = re.compile(
    r"^(?!static|extern|typedef)\w[\w \n*]*?\b(\w+)(?:\([^;{]*\) \{|(?:\[\w*\])* =)", re.MULTILINE
)
NAME_IN_USE = re.compile(r"(?<![.>])\b(gy\w+|\w+(?=\())")
COMMENT_OR_STRING = re.compile(r'/\*.*?\*/|//[^\n]*|"(?:\\.|[^"\\\n])*"', re.DOTALL)


@dataclass(frozen=True)
class Dependency:
    """Both paths are relative to the root."""

    source: Path
    line: int
    target: Path
    verb: str = "includes"

    def __str__(self) -> str:
        return f"{self.source}:{self.line}: {self.verb} {self.target}"


def source_files(root: Path) -> list[Path]:
    return sorted(
        path.relative_to(root)
        for folder in ("src", *CLIENTS)
        for path in (root / folder).rglob("*")
        if path.suffix in (".c", ".h", ".cpp")
    )


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace")


def resolve(root: Path, source: Path, name: str) -> Path | None:
    """Looks in the folders above the source, then in src/. System headers are in neither."""
    for folder in (*source.parents, Path("src")):
        candidate = Path(os.path.normpath(folder / name))
        if (root / candidate).is_file():
            return candidate
    return None


def includes_of(root: Path, source: Path) -> Iterator[Dependency]:
    for number, line in enumerate(read(root / source).split("\n"), start=1):
        if (match := INCLUDE.match(line)) and (target := resolve(root, source, match[1])):
            yield Dependency(source, number, target)


def uses_between(root: Path, sources: list[Path]) -> Iterator[Dependency]:
    """Sources that share one header can call each other in a circle that no include shows."""
    code = {
        path: COMMENT_OR_STRING.sub(lambda text: "\n" * text[0].count("\n"), read(root / path))
        for path in sources
    }
    homes = {
        (path.parts[0], name): path for path in sources for name in DEFINITION.findall(code[path])
    }
    for path in sources:
        for number, line in enumerate(code[path].split("\n"), start=1):
            for name in NAME_IN_USE.findall(line):
                if home := homes.get((path.parts[0], name)):
                    yield Dependency(path, number, home, verb=f"uses {name} of")


def unknown_folders(files: list[Path]) -> Iterator[str]:
    for name in sorted({path.parts[1] for path in files if path.parts[0] == "src"} - set(DEPTH)):
        yield f"src/{name}: has no place in {ORDER}"


def direction_fault(include: Dependency) -> str | None:
    source, target = include.source.parts, include.target.parts
    if source[0] != "src":
        is_open = any(
            client == source[0] and include.target.is_relative_to(path)
            for client, path in OPEN_TO_CLIENTS
        )
        return None if target[0] != "src" or is_open else f"which is not open to {source[0]}/"
    if target[0] != "src":
        return "but the library depends on none of its clients" if target[0] in CLIENTS else None
    # A folder without a place is reported once, not for each include.
    if source[1] == target[1] or source[1] not in DEPTH or target[1] not in DEPTH:
        return None
    return None if DEPTH[source[1]] < DEPTH[target[1]] else f"against {ORDER}"


def unit(path: Path) -> Path:
    """A source and its header are one unit."""
    return path.with_suffix("")


def shortest_circle(start: Path, edges: dict[Path, list[Dependency]]) -> list[Dependency]:
    seen = set()
    paths = deque([edge] for edge in edges[start])
    while paths:
        path = paths.popleft()
        end = unit(path[-1].target)
        if end == start:
            return path
        if end not in seen:
            seen.add(end)
            paths.extend([*path, edge] for edge in edges.get(end, []))
    return []


def circles(dependencies: list[Dependency]) -> Iterator[str]:
    """Names each unit that is on a circle at least once."""
    edges = defaultdict(list)
    for edge in dependencies:
        is_checked = any(edge.source.is_relative_to(folder) for folder in WITHOUT_CIRCLES)
        if is_checked and unit(edge.source) != unit(edge.target):
            edges[unit(edge.source)].append(edge)
    named: set[Path] = set()
    for start in edges:
        if start not in named and (circle := shortest_circle(start, edges)):
            named.update(unit(edge.source) for edge in circle)
            yield "\n    ".join(["a circle:", *map(str, circle)])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", type=Path, nargs="?", default=Path(__file__).resolve().parents[1])
    parser.add_argument("--calls", action="store_true", help="calls count in a circle too")
    arguments = parser.parse_args()
    root = arguments.root
    files = source_files(root)
    if not any(path.parts[0] == "src" for path in files):
        parser.error(f"there are no sources in {root / 'src'}")
    includes = [include for path in files for include in includes_of(root, path)]
    sources = [path for path in files if path.suffix == ".c"]
    uses = list(uses_between(root, sources)) if arguments.calls else []
    faults = [
        *unknown_folders(files),
        *(f"{include}, {fault}" for include in includes if (fault := direction_fault(include))),
        *circles(includes + uses),
    ]
    for fault in faults:
        print(fault)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
