"""The README and every page of the manual. `make manual-figures` rewrites the output they show."""

import os
import re

import pytest
from manual import (
    BLOCK,
    PAGES,
    READMES,
    blocks_of,
    current_lines,
    follow,
    gives_the_manuals_figures,
    outline,
)

PAGES_WITH_COMMANDS = [page for page in PAGES if any(b.is_commands for b in blocks_of(page))]


@pytest.mark.parametrize("page", PAGES_WITH_COMMANDS, ids=lambda page: page.name)
def test_a_page_does_what_it_shows(work, page):
    refreshes = "AICSIM_REFRESH_MANUAL" in os.environ
    is_exact = not refreshes and gives_the_manuals_figures(work.build)
    text, wrong = page.read_text(), []
    for block, output in reversed(list(follow(page, work))):
        current = current_lines(block.text, output)
        is_whole = output.count("\n") == block.text.count("\n")
        if refreshes and not current and (is_whole or not block.text):
            current = output
        if not current:
            wrong.append(f"{page.name} shows\n{block.text}\nbut the output is\n{output}")
        elif is_exact and current != block.text:
            wrong.append(f"{page.name} is stale; run make manual-figures:\n{block.text}\n{current}")
        start, end = block.span
        text = text[:start] + (current or block.text) + text[end:]
    if refreshes:
        page.write_text(text)
    assert not wrong, "\n".join(wrong)


def test_only_times_and_registers_are_refreshed():
    assert outline("9..12 vector0 V a.c:7 vadd v8") == outline("10..140  vector0 V a.c:7 vadd v9")
    assert outline("a.c:7 vadd repeat=1") != outline("a.c:7 vadd repeat=2")
    assert outline("    y+0x0: 1 2") != outline("    y+0x0: 1 3")
    assert outline("exit code 1") != outline("exit code 3")
    assert current_lines("7 cycles\n", "a\n9 cycles\n") == "9 cycles\n"
    assert current_lines("7 cycles\n", "9 cycles\n7 cycles\n") == "7 cycles\n"
    assert current_lines("one\nthree\n", "one\ntwo\nthree\n") == "one\nthree\n"
    assert current_lines("three\none\n", "one\ntwo\nthree\n") is None


def test_only_real_output_shows_cycles():
    for page in PAGES:
        for block in blocks_of(page):
            if block.language == "text" and not block.is_output:
                assert not re.search(r"\d cycles", block.text), f"{page.name}:\n{block.text}"


def test_the_readmes_show_the_same():
    english, chinese = ([block.text for block in blocks_of(page)] for page in READMES)
    assert english == chinese


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", page.read_text()), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_links_lead_somewhere():
    for page in PAGES:
        prose = BLOCK.sub("", page.read_text())
        for name, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", prose):
            target = page.parent / name if name else page
            assert target.exists(), f"{page.name} links to {name}"
            assert not anchor or anchor in anchors_of(target), f"{page.name}: {name}#{anchor}"


@pytest.mark.parametrize("readme", READMES, ids=lambda page: page.name)
def test_the_readme_lists_every_page(readme):
    text = readme.read_text()
    assert [page.name for page in PAGES if page != readme and f"{page.name})" not in text] == []
