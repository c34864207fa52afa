"""Comparing arrays as `aicsim check` compares an output with its golden."""

from __future__ import annotations

from ctypes import byref
from typing import Any

from . import _native
from .arrays import native_tensor
from .errors import InputError, MismatchError


def assert_close(
    got: Any,
    expected: Any,
    *,
    rtol: float | None = None,
    atol: float | None = None,
    max_differing: float | None = None,
    max_mean_error: float | None = None,
) -> None:
    """With no tolerance, the bits must be equal. With one, `expected` may have a wider type."""
    __tracebackhide__ = True
    limits = [rtol, atol, max_differing, max_mean_error]
    if any(limit is not None and not limit >= 0 for limit in limits):
        raise InputError("a tolerance must be a number from 0 up")
    tolerance = _native.Tolerance(*(-1 if limit is None else limit for limit in limits))
    tensors, error = (native_tensor(got), native_tensor(expected)), _native.new_error()
    if _native.lib.compare_tensors(*map(byref, tensors), byref(tolerance), error) != _native.OK:
        raise MismatchError(_native.to_text(error.value))
