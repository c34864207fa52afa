"""The Python package and its pytest plug-in, each in a Python of its own."""

import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from conftest import BUILD, KERNELS, unsanitized

pytestmark = unsanitized

SUITE = f"""
import os
import aicsim
import numpy as np
import pytest

def launch(name, blocks=1):
    x = np.ones(64 * blocks, np.float32)
    return aicsim.compile("{KERNELS}/python/kernels.asc")[name][blocks](x, x, x.copy())

def test_add(aicsim_chip):
    assert launch("add", int(os.environ.get("BLOCKS", 1))).report["chip"] == aicsim_chip.name

def test_racy():
    launch("racy")

@pytest.mark.aicsim_budget(100)
def test_slow():
    launch("add")
"""


def run_pytest(work, *options, code=0, **environment):
    words = [sys.executable, "-B", "-m", "pytest", "-p", "no:cacheprovider", "-q", *options]
    environment |= {"PYTHONPATH": str(BUILD / "python"), "PYTEST_ADDOPTS": ""}
    return work.command(*words, code=code, env=environment).stdout


def test_the_package(work):
    run_pytest(work, Path(__file__).with_name("python_cases.py"))


@pytest.mark.parametrize("workers", [0, 2])
def test_cycles_and_findings_reach_the_summary_and_the_junit_file(work, workers):
    work.write("test_mine.py", SUITE)
    said = run_pytest(work, "--aicsim-chip=910b4", "--junitxml=j.xml", f"-n{workers}", code=1)
    cases = {
        case.get("name"): case for case in ElementTree.parse(work.path / "j.xml").iter("testcase")
    }
    figures = {each.get("name"): each.get("value") for each in cases["test_add"].iter("property")}
    assert figures["aicsim_chip"] == "910b4" and cases["test_add"].find("failure") is None
    assert any(
        f" {figures['aicsim_cycles']} cycles" in line and "test_add" in line
        for line in said.splitlines()
    )
    assert "[race]" in cases["test_racy"].find("failure").text
    assert "over the budget of 100" in cases["test_slow"].find("failure").text


def test_recorded_budgets(work):
    work.write("test_mine.py", SUITE)
    assert "none -> " in run_pytest(work, "--aicsim-update", "-n2", code=1)
    assert list(work.json("test_mine.cycles.json")["cycles"]) == ["test_add"]
    run_pytest(work, "-k", "add")
    assert "over the budget" in run_pytest(work, "-k", "add", code=1, BLOCKS="100")
    run_pytest(work, "-k", "add", "--aicsim-set=chip.launch.cycles=2x")
    work.write("test_mine.cycles.json", "[]")
    assert "not a file of recorded cycles" in run_pytest(work, "-k", "add", code=1)
