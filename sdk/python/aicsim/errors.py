"""What can go wrong."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .results import Result

Finding = dict[str, Any]


class Error(Exception):
    """The base of the package's exceptions."""


class InputError(Error, ValueError):
    """A bad job, chip, argument or option, or a kernel that does not compile."""


class KernelError(Error):
    """A finding of severity `error`. The message is as a compiler would print it."""

    def __init__(
        self, message: str, findings: Sequence[Finding] = (), result: Result | None = None
    ) -> None:
        super().__init__(message)
        self.findings = list(findings)
        self.result = result


class MismatchError(Error, AssertionError):
    """Data differs from what was expected, or a run is over its cycle budget."""


class KernelWarning(UserWarning):
    """A finding of severity `warning`."""
