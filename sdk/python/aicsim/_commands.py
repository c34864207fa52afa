"""The commands that a wheel holds."""

import os
import sys
from pathlib import Path


def _become(name: str) -> None:
    program = str(Path(__file__).parent / "prefix" / "bin" / name)
    os.execv(program, [program, *sys.argv[1:]])


def simulator() -> None:
    _become("aicsim")


def compiler() -> None:
    _become("aicsim-cc")
