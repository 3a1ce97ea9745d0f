"""Wisdom's export and import."""

from pathlib import Path

import gyrefft
import pytest

STORED = (Path(__file__).parents[1] / "api" / "wisdom-1.txt").read_text()


def entries(text):
    return {line for line in text.splitlines() if " = " in line and not line.startswith("#")}


def test_a_timed_plan_is_exported():
    before = entries(gyrefft.export_wisdom())
    gyrefft.Plan("fft", 1234, "F", measure=True)
    (added,) = entries(gyrefft.export_wisdom()) - before
    assert "1234" in added


@pytest.mark.parametrize("text", [STORED, STORED.encode()], ids=["str", "bytes"])
def test_import(text):
    gyrefft.import_wisdom(text)
    assert set() < entries(STORED) <= entries(gyrefft.export_wisdom())


@pytest.mark.parametrize("text", ["", "(fftw-3.3.10", STORED[:-20], b"\xff\xfe"], ids=len)
def test_damaged_text_changes_nothing(text):
    before = gyrefft.export_wisdom()
    with pytest.raises(ValueError, match="the text"):
        gyrefft.import_wisdom(text)
    assert gyrefft.export_wisdom() == before
