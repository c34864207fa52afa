"""The README and every page of the manual. `make manual-figures` rewrites the output they show."""

import os
import re

import pytest
from manual import BLOCK, PAGES, blocks_of, current_lines, follow, outline

PAGES_WITH_COMMANDS = [page for page in PAGES if any(b.is_commands for b in blocks_of(page))]


@pytest.mark.parametrize("page", PAGES_WITH_COMMANDS, ids=lambda page: page.name)
def test_a_page_does_what_it_shows(work, page):
    refreshes = "AICSIM_REFRESH_MANUAL" in os.environ
    text, wrong = page.read_text(), []
    for block, output in reversed(list(follow(page, work))):
        current = current_lines(block.text, output)
        if refreshes and not current and output.count("\n") == block.text.count("\n"):
            current = output
        if not current:
            wrong.append(f"{page.name} shows\n{block.text}\nbut the output is\n{output}")
        start, end = block.span
        text = text[:start] + (current or block.text) + text[end:]
    if refreshes:
        page.write_text(text)
    assert not wrong, "\n".join(wrong)


def test_only_times_may_differ():
    assert outline("9..12 vector0 V a.c:7 vadd v8") == outline("10..140  vector0 V a.c:7 vadd v9")
    assert outline("a.c:7 vadd repeat=1") != outline("a.c:7 vadd repeat=2")
    assert outline("    y+0x0: 1 2") != outline("    y+0x0: 1 3")
    assert current_lines("one\nthree\n", "one\ntwo\nthree\n") == "one\nthree\n"
    assert current_lines("three\none\n", "one\ntwo\nthree\n") is None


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


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text()
    assert [page.name for page in PAGES[1:] if f"{page.name})" not in readme] == []
