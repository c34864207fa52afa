"""The instruction table against the tests and the manual."""

import os
import re
from pathlib import Path

import pytest


@pytest.mark.skipif("AICSIM_ROWS_TESTED" not in os.environ, reason="needs a whole run: tests/run")
def test_every_row_has_a_test(work):
    reference = work.command(work.build / "reference", "isa").stdout
    rows = set(re.findall(r"^\| \d+ \| `(\w+)`", reference, re.MULTILINE))
    assert len(rows) > 100
    assert rows - set(Path(os.environ["AICSIM_ROWS_TESTED"]).read_text().split()) == set()


@pytest.mark.parametrize("page", ["isa", "chip-parameters"])
def test_generated_pages_are_current(work, page):
    generated = work.command(work.build / "reference", page).stdout
    assert (work.root / "docs" / f"{page}.md").read_text() == generated, (
        "run `make reference-pages`"
    )
