"""Runs the manual's pages as a reader would, each in a folder that holds only `programs`.

- A code block is a file if the text before it ends with the file's name: "in `scale.c`:".
- A link such as [`scale.c`](jobs.md) brings that file from the other page.
- Any other `sh` block is run.
- A `text` block right below it shows some lines of its output, in order and exactly. With another
  clang than the manual was made with, times and registers may differ.
"""

import os
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
READMES = [ROOT / "README.md", ROOT / "README.zh-CN.md"]
PAGES = [*READMES, ROOT / "CONTRIBUTING.md", *sorted(ROOT.glob("docs/*.md"))]
CLANG_OF_THE_FIGURES = "19"

# The commands that are left out, by how they start.
NOT_RUN = {
    r"\./quickstart": "installs packages, and runs these tests or the benchmarks",
    r"export PATH=": "names the build folder, which `follow` has done",
    r"autoreconf|\./configure|make ": "builds aicsim, as .ci/installed does, or runs a benchmark",
    r"python3 tests/accuracy/": "takes minutes; test_accuracy.py runs a few rows",
    r"sbatch": "needs Slurm",
    r".* --gdb": "waits for a debugger, which test_debug.py attaches",
}

BLOCK = re.compile(r"^```(\w*)\n(.*?)^```\n", re.MULTILINE | re.DOTALL)
FILE_NAME = re.compile(r"`([\w/]+\.\w+)`[:\uff1a]\s*\Z")
BORROWED_FILE = re.compile(r"\[`([\w/]+\.\w+)`\]\(([\w/-]+\.md)")
# A line with a tensor's elements, a register's value or a verdict. A rate or an estimate is not.
VALUES = re.compile(r"\s*((?!\w*_per_|estimates)\S+(:| =) -?\d|\[|exit code|\d+ of \d+ passed)")
# Not part of a name, nor a line number, nor a setting.
FIGURE = re.compile(r"(?<![\w:=.])[-+]?\d+(\.\d+)?(e[-+]\d+)?|(?<=\.\.)\d+")
TIME = re.compile(r"[\d.]+(?= us\b)")
# Which ones an instruction gets is the compiler's choice.
REGISTER = re.compile(r"\b(zero|(ureg|[vpast])\d+)\b")


@dataclass
class Block:
    language: str
    text: str
    prose: str  # between it and the block before
    span: tuple[int, int]  # of the text, in the page

    @property
    def file_name(self):
        named = FILE_NAME.search(self.prose)
        return named and named[1]

    @property
    def is_commands(self):
        return self.language == "sh" and not self.file_name

    @property
    def is_output(self):
        return self.language == "text" and not self.prose.strip()


def blocks_of(page):
    text, end = page.read_text(), 0
    for match in BLOCK.finditer(text):
        yield Block(match[1], match[2], text[end : match.start()], match.span(2))
        end = match.end()


def borrowed_files(page):
    for name, source in BORROWED_FILE.findall(page.read_text()):
        files = {block.file_name: block.text for block in blocks_of(page.parent / source)}
        yield name, files[name]


def runnable(commands):
    lines = re.split(r"(?<!\\)\n", commands)
    return "\n".join(line for line in lines if not any(re.match(start, line) for start in NOT_RUN))


def outline(line):
    """The line without its registers, times, bars and spacing."""
    line = TIME.sub("0", REGISTER.sub("register", line))
    if not VALUES.match(line):
        line = FIGURE.sub("0", line)
    return line.rstrip("#").split()


def find_lines(shown, output, compared):
    """The lines of the output that the page shows, or None if it lacks one."""
    remaining = (line.rstrip() for line in output.splitlines())
    found = [
        next((line for line in remaining if compared(line) == compared(wanted)), None)
        for wanted in shown.splitlines()
    ]
    return None if None in found else "".join(f"{line}\n" for line in found)


def current_lines(shown, output):
    """What the page should show: the same lines, with today's times."""
    return find_lines(shown, output, str.rstrip) or find_lines(shown, output, outline)


def gives_the_manuals_figures(build):
    clang = re.search(r"^KERNEL_CLANG = (.*)", (build / "Makefile").read_text(), re.MULTILINE)[1]
    version = subprocess.check_output([clang, "-dumpversion"], text=True)
    return version.split(".")[0] == CLANG_OF_THE_FIGURES


def follow(page, work):
    """Yields each block that shows output, with what the commands above it really printed."""
    (work.path / "programs").symlink_to(ROOT / "programs")
    for name, text in borrowed_files(page):
        work.write(name, text)
    # `python3` must be this one, which has NumPy.
    folders = [str(work.build), os.path.dirname(sys.executable), os.environ["PATH"]]
    settings = {"PATH": os.pathsep.join(folders), "PKG_CONFIG_PATH": str(work.build)}
    settings |= {"PYTHONPATH": str(work.build / "python"), "PYTEST_ADDOPTS": ""}
    output = ""
    for block in blocks_of(page):
        if block.file_name:
            work.write(block.file_name, block.text)
        elif block.is_commands:
            script = f"exec 2>&1\n{runnable(block.text)}"
            output = work.command("bash", "-eo", "pipefail", "-c", script, env=settings).stdout
        elif block.is_output:
            yield block, output.replace(f"{work.path}/", "")
