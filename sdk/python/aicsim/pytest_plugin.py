"""Chooses the chip, counts each test's cycles and holds them to their budgets.

A test's figures travel in its report's `user_properties`, which reach the JUnit file and, under
pytest-xdist, the process that prints the summary and writes the records.
"""

from __future__ import annotations

import json
import os
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import Any

import pytest

from . import results
from .chips import Chip, chip_for, use_chip
from .errors import InputError

RECORDS_FORMAT = 1
SLOWEST_SHOWN = 20
_runs = pytest.StashKey[list[tuple[str, int, float]]]()


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("aicsim")
    group.addoption("--aicsim-chip", metavar="NAME|FILE", help="the chip for calls that name none")
    group.addoption(
        "--aicsim-set",
        metavar="KEY=VALUE",
        action="append",
        default=[],
        help="change a figure of that chip, such as chip.l2.size=2x",
    )
    group.addoption(
        "--aicsim-update",
        action="store_true",
        help="record each passing test's cycles as its budget",
    )


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line(
        "markers",
        "aicsim_budget(cycles=None, slack=0): fail above these cycles, or the recorded ones, "
        "with a share more allowed",
    )
    name, settings = config.getoption("aicsim_chip"), config.getoption("aicsim_set")
    if name or settings:
        try:
            use_chip(Chip(name, dict(setting.partition("=")[::2] for setting in settings)))
        except InputError as error:
            raise pytest.UsageError(f"aicsim: {error}") from None
        config.add_cleanup(lambda: use_chip(None))
    if not hasattr(config, "workerinput"):
        config.pluginmanager.register(Ledger(config))


@pytest.fixture(scope="session")
def aicsim_chip() -> Chip:
    """The chip that `--aicsim-chip` names, or the default."""
    return chip_for(None)


def _records_path(test_file: Path) -> Path:
    return test_file.with_suffix(".cycles.json")


def _read_records(path: Path) -> dict[str, dict[str, int]]:
    """Cycles by test and chip."""
    if not path.exists():
        return {}
    try:
        document = json.loads(path.read_bytes())
        if document["format"] > RECORDS_FORMAT:
            raise InputError(f"{path} has format {document['format']}, which needs a newer aicsim")
        return {
            test: {chip: int(n) for chip, n in chips.items()}
            for test, chips in document["cycles"].items()
        }
    except InputError:
        raise
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise InputError(f"{path} is not a file of recorded cycles: {error}") from None


def _test_name(node_id: str) -> str:
    return node_id.partition("::")[2]


def _budget(item: pytest.Item, chip: str) -> float | None:
    def terms(cycles: int | None = None, slack: float = 0) -> tuple[int | None, float]:
        return cycles, slack

    marker = item.get_closest_marker("aicsim_budget")
    cycles, slack = terms(*marker.args, **marker.kwargs) if marker else terms()
    if cycles is None and not item.config.getoption("aicsim_update"):
        records = _read_records(_records_path(item.path))
        cycles = records.get(_test_name(item.nodeid), {}).get(chip)
        if cycles is None and marker:
            raise InputError(f"no cycles are recorded for this test on {chip}; use --aicsim-update")
    return None if cycles is None else cycles * (1 + slack)


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_call(item: pytest.Item) -> Iterator[None]:
    runs = item.stash[_runs] = []

    def note(result: results.Result) -> None:
        runs.append((result.chip, result.cycles, result.time_us))

    results.listeners.append(note)
    yield
    results.listeners.remove(note)
    if runs:
        chips, cycles, times = zip(*runs, strict=True)
        item.user_properties += [
            ("aicsim_chip", ", ".join(sorted(set(chips)))),
            ("aicsim_cycles", sum(cycles)),
            ("aicsim_time_us", round(sum(times), 3)),
        ]


def _overrun(item: pytest.Item) -> str | None:
    figures: dict[str, Any] = dict(item.user_properties)
    cycles, chip = figures["aicsim_cycles"], figures["aicsim_chip"]
    try:
        budget = _budget(item, chip)
    except (InputError, TypeError) as error:
        return str(error)
    if budget is None or cycles <= budget:
        return None
    return f"{cycles} cycles on {chip} are over the budget of {budget:.0f}"


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport(item: pytest.Item) -> Generator[None, Any, None]:
    report = (yield).get_result()
    if report.when != "call" or not report.passed or not item.stash.get(_runs, None):
        return
    report.aicsim_file = str(item.path)
    if overrun := _overrun(item):
        report.outcome, report.longrepr = "failed", f"aicsim: {overrun}"


class Ledger:
    """Gathers the tests' figures, for the summary and the records."""

    def __init__(self, config: pytest.Config) -> None:
        self.config = config
        self.tests: list[tuple[pytest.TestReport, dict[str, Any]]] = []
        self.changes: list[str] = []

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        figures = dict(report.user_properties)
        if report.when == "call" and "aicsim_cycles" in figures:
            self.tests.append((report, figures))

    def pytest_sessionfinish(self) -> None:
        by_file: dict[Path, list[tuple[str, str, int]]] = {}
        for report, figures in self.tests:
            if report.passed and self.config.getoption("aicsim_update"):
                by_file.setdefault(_records_path(Path(report.aicsim_file)), []).append(
                    (_test_name(report.nodeid), figures["aicsim_chip"], figures["aicsim_cycles"])
                )
        for path, tests in by_file.items():
            try:
                self._record(path, tests)
            except (InputError, OSError) as error:
                pytest.exit(f"aicsim: {error}", pytest.ExitCode.USAGE_ERROR)

    def _record(self, path: Path, tests: list[tuple[str, str, int]]) -> None:
        records = _read_records(path)
        for test, chip, cycles in sorted(tests):
            old = records.setdefault(test, {}).get(chip, "none")
            if old != cycles:
                self.changes.append(f"recorded {test} on {chip}: {old} -> {cycles}")
            records[test][chip] = cycles
        document = {"format": RECORDS_FORMAT, "cycles": records}
        draft = path.with_name(f".{path.name}.{os.getpid()}")
        draft.write_text(json.dumps(document, indent=2, sort_keys=True) + "\n")
        draft.replace(path)

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        if not self.tests:
            return
        tests = sorted(self.tests, key=lambda test: (-test[1]["aicsim_cycles"], test[0].nodeid))
        shown = tests if self.config.getoption("verbose") > 0 else tests[:SLOWEST_SHOWN]
        terminalreporter.section("aicsim cycles")
        for report, figures in shown:
            terminalreporter.line(
                f"{figures['aicsim_cycles']:>12} cycles {figures['aicsim_time_us']:>10.2f} us"
                f"  {figures['aicsim_chip']}  {report.nodeid}"
            )
        if len(shown) < len(tests):
            terminalreporter.line(f"and {len(tests) - len(shown)} shorter tests, which -v shows")
        for change in self.changes:
            terminalreporter.line(change)
