"""Edits copies of gyre.h, and checks which edits the comparison lets through.

Usage: sensitivity.py LIBRARY_FOLDER
"""

import sys
import tempfile
from pathlib import Path

from interface import INTERFACES, breaks, dump, records_of, skip_without_tools

# An edit is a text of the header and its replacement.
APPENDED = ("} gyre_options;", "int64_t added; } gyre_options;")
RETYPED = ("double scale_factor;", "int64_t scale_factor;")

ALLOWED = {
    "a field appended behind struct_size": [APPENDED],
    "a new enumerator": [("GYRE_SPLIT = 1", "GYRE_SPLIT = 1, GYRE_ADDED = 99")],
}
# Each with a word that the report must hold.
CAUGHT = {
    "a field of another type": ("scale_factor", [RETYPED]),
    "that beside an appended field": ("scale_factor", [RETYPED, APPENDED]),
    "an inserted field": ("in_offset", [("size_t in_offset;", "size_t added, in_offset;")]),
    "swapped fields": (
        "in_stride",
        [("int64_t in_stride;", ""), ("int64_t out_stride;", "int64_t out_stride, in_stride;")],
    ),
    "growth without struct_size": ("gyre_dim", [("} gyre_dim;", "int64_t added; } gyre_dim;")]),
    "another value": ("GYRE_SPLIT", [("GYRE_SPLIT = 1", "GYRE_SPLIT = 99")]),
    "another parameter": ("gyre_cache_set_limit", [("set_limit(size_t", "set_limit(int32_t")]),
    "a lost function": ("gyre_cache_clear", [("gyre_cache_clear(", "gyre_renamed(")]),
}


def report_on(edits: list[tuple[str, str]]) -> str:
    text = INTERFACES["gyre"].header.read_text()
    for old, new in edits:
        assert old in text, f"gyre.h no longer holds {old!r}"
        text = text.replace(old, new)
    with tempfile.NamedTemporaryFile("w", suffix=".h") as header:
        header.write(text)
        header.flush()
        edited = INTERFACES["gyre"]._replace(header=Path(header.name))
        return breaks(dump(edited, Path(sys.argv[1])), records_of("gyre")[0])


skip_without_tools()
for change, edits in ALLOWED.items():
    report = report_on(edits)
    assert not report, f"{change} was refused. {report}"
for change, (word, edits) in CAUGHT.items():
    report = report_on(edits)
    assert word in report, f"{change} was not named. {report}"
