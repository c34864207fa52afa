"""The manual's pages, run as a reader would run them.

A page's `sh` blocks run in order, in one folder. A `text` block that follows one shows some lines
of its output. They must appear in that order, though their figures may differ.
"""

import re

import pytest

PAGES = ["commands.md", "debugging.md", "tutorial-compaction.md", "tutorial-speed.md"]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
# Not part of a name, nor a line number.
FIGURE = re.compile(r"(?<![\w:])\d+(\.\d+)?")
# Which ones an instruction gets is the compiler's choice.
REGISTER = re.compile(r"\b(zero|(ureg|[vpast])\d+)\b")


def outline(text):
    """The lines, without their figures, registers, bars and spacing."""
    text = REGISTER.sub("register", text)
    lines = (" ".join(FIGURE.sub("0", line).rstrip("#").split()) for line in text.splitlines())
    return [line for line in lines if line not in ("", "...")]


@pytest.mark.parametrize("page", PAGES)
def test_a_page_does_what_it_shows(work, page):
    output = None
    for language, text in BLOCK.findall((work.root / "docs" / page).read_text()):
        if language == "sh":
            output = work.command("bash", "-eo", "pipefail", "-c", f"exec 2>&1\n{text}").stdout
        elif language == "text":
            remaining = iter(outline(output))
            for line in outline(text):
                assert line in remaining, f"{page} shows '{line}', but the output is\n{output}"
    assert output is not None
