"""What a run or a launch gives."""

from __future__ import annotations

import html
import json
import os
import tempfile
import warnings
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from ._native import Options, checked, lib, take_text, to_bytes
from .errors import Finding, InputError, KernelError, KernelWarning

# Each is called with every result, before a fault is raised.
listeners: list[Callable[[Result], None]] = []


@dataclass(repr=False)
class Reports:
    """A machine's reports, as texts."""

    json: str
    summary: str
    profile: str = ""
    page: str = ""

    @staticmethod
    def of(machine: int, options: Options, report: str | None = None) -> Reports:
        """`report` is the machine's own with a job's additions."""
        reports = Reports(
            report or take_text(lib.report_json(machine)),
            take_text(lib.report_summary(machine)),
            take_text(lib.report_profile(machine)),
        )
        if options.values.get("html"):
            with tempfile.TemporaryDirectory() as folder:
                path = Path(folder, "page.html")
                checked(lib.write_html, machine, reports.json.encode(), to_bytes(path))
                reports.page = path.read_text(encoding="utf-8", errors="replace")
        return reports


def finish_files(machine: int, options: Options) -> None:
    if options.values.get("trace"):
        checked(lib.finish_trace, machine)
    checked(lib.finish_debugging, machine)


@dataclass(repr=False, eq=False)
class Result:
    """`cycles`, `time_us` and `findings` are this run's. On a `Device`, the report, the profile and
    the page cover all of the device's launches up to when one of them is first read."""

    chip: str
    cycles: int
    time_us: float
    findings: list[Finding]
    _source: Reports | Callable[[], Reports]
    outputs: dict[str, Any] = field(default_factory=dict)

    @cached_property
    def _reports(self) -> Reports:
        return self._source() if callable(self._source) else self._source

    @cached_property
    def report(self) -> dict[str, Any]:
        """The JSON report."""
        return dict(json.loads(self._reports.json))

    @property
    def profile(self) -> str:
        """Stalls, hot lines and advice."""
        if not self._reports.profile:
            raise InputError("there is no profile; run with profile=True")
        return self._reports.profile

    @property
    def html(self) -> str:
        """The report as one web page."""
        if not self._reports.page:
            raise InputError("there is no page; run with html=True")
        return self._reports.page

    def save_html(self, path: str | os.PathLike[str]) -> None:
        Path(path).write_text(self.html, encoding="utf-8")

    def __str__(self) -> str:
        return self._reports.summary

    def __repr__(self) -> str:
        return f"<Result: {self.cycles} cycles, {self.time_us:.2f} us on {self.chip}>"

    def _repr_html_(self) -> str:
        if not self._reports.page:
            return f"<pre>{html.escape(self._reports.summary + self._reports.profile)}</pre>"
        page = html.escape(self._reports.page)
        style = "width: 100%; height: 40em; border: 0"
        return f'<iframe sandbox="allow-scripts" style="{style}" srcdoc="{page}"></iframe>'


def announce(result: Result) -> None:
    for listener in listeners:
        listener(result)


def judge(text: str, findings: list[Finding], result: Result | None = None) -> None:
    """Raises errors, and warns of warnings. `text` is the findings as they are printed."""
    __tracebackhide__ = True
    if any(finding["severity"] == "error" for finding in findings):
        raise KernelError(text.rstrip(), findings, result)
    if findings:
        warnings.warn(text.rstrip(), KernelWarning, stacklevel=4)
