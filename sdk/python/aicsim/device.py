"""A simulated device, which keeps its memory and its L2 cache from one launch to the next."""

from __future__ import annotations

import ctypes
import importlib
import json
import math
import operator
import threading
import weakref
from dataclasses import dataclass
from typing import Any

import numpy as np

from . import _native, arrays
from ._native import Options, checked, lib, take_text, to_bytes, to_text
from .arrays import Array
from .chips import ChipLike, chip_for
from .errors import Finding, InputError
from .results import Reports, Result, finish_files, judge

LIBRARY_WORKSPACE_BYTES = 16 << 20


@dataclass(frozen=True)
class Scratch:
    bytes: int


def scratch(size: int) -> Scratch:
    """An argument for a workspace of `size` bytes, which is neither filled nor read back."""
    if operator.index(size) < 0:
        raise InputError(f"a workspace cannot have {size} bytes")
    return Scratch(operator.index(size))


def _destroy(machine: int, _kept: list[Any]) -> None:
    lib.destroy(machine)


class Device:
    """`options` are those of a machine, such as `profile=True`. Closing it completes its trace and
    its log, and frees its memory."""

    def __init__(self, chip: ChipLike = None, **options: Any) -> None:
        self.chip = chip_for(chip)
        self.options = Options(options)
        self.lock = threading.RLock()
        self._machine: int = checked(lib.create, self.chip.handle, self.options.handle)
        self._kept: list[Any] = [self.options]  # what the machine points to
        self._destroy = weakref.finalize(self, _destroy, self._machine, self._kept)
        self._last_reports: Reports | None = None
        self._dropped: list[int] = []
        self._allocations = self._findings_seen = self._errors_seen = self._workspace = 0

    @property
    def machine(self) -> int:
        if not self._destroy.alive:
            raise InputError("the device is closed")
        return self._machine

    def tensor(self, values: Any, name: str | None = None) -> Tensor:
        """A copy of an array on the device. Findings call it `name`."""
        array = arrays.packed(arrays.as_array(values))
        tensor = Tensor(self, array.shape, array.dtype, name)
        tensor.write(array)
        return tensor

    def empty(self, shape: Any, dtype: Any = "f32", name: str | None = None) -> Tensor:
        """Its bytes are undefined until a kernel writes them."""
        sizes = tuple(operator.index(size) for size in np.atleast_1d(shape))
        if any(size < 0 for size in sizes):
            raise InputError(f"{sizes} is not a shape")
        return Tensor(self, sizes, arrays.numpy_type(arrays.type_name(dtype)), name)

    @property
    def result(self) -> Result:
        """Of all launches so far."""
        reports = self.reports()
        report = json.loads(reports.json)
        return Result(
            str(self.chip), report["cycles"], report["time_us"], report["findings"], reports
        )

    def close(self) -> None:
        with self.lock:
            if not self._destroy.alive:
                return
            try:
                self._last_reports = self.reports()
                finish_files(self._machine, self.options)
            finally:
                self._destroy()

    def __enter__(self) -> Device:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    # The rest is for tensors and kernels.

    def reports(self) -> Reports:
        with self.lock:
            return self._last_reports or Reports.of(self.machine, self.options)

    def allocate(self, name: str | None, size: int, flags: int) -> int:
        if size >= 1 << 63:
            raise InputError(f"no chip has room for {size} bytes")
        with self.lock:
            while self._dropped:
                lib.free(self.machine, self._dropped.pop(), None)
            self._allocations += 1
            label = to_bytes(name or f"tensor #{self._allocations}")
            return int(checked(lib.alloc, self.machine, label, size, flags))

    def launch(self, config: Any, program: Any) -> Result | None:
        """None if a timing-only launch needs the data."""
        if program not in self._kept:
            self._kept.append(program)
        if not self._workspace:
            flags = _native.WORKSPACE | _native.INITIALISED
            self._workspace = self.allocate(
                "the library's workspace", LIBRARY_WORKSPACE_BYTES, flags
            )
        config.workspace = self._workspace
        error, before = _native.new_error(), lib.cycles(self.machine)
        status = self.options.run(lib.launch, self.machine, ctypes.byref(config), error)
        if status == _native.NEEDS_DATA:
            return None
        if status not in (_native.OK, _native.FAULT):
            raise InputError(to_text(error.value))
        cycles = lib.cycles(self.machine) - before
        return Result(str(self.chip), cycles, cycles / self.chip["clock_mhz"], [], self.reports)

    def new_findings(self) -> tuple[str, list[Finding]]:
        """Since the last call. A repeat only adds to a count, so then all are returned."""
        count, errors = lib.finding_count(self.machine), lib.error_count(self.machine)
        first, has_new_error = self._findings_seen, errors > self._errors_seen
        self._findings_seen, self._errors_seen = count, errors
        if count == first and not has_new_error:
            return "", []
        findings = json.loads(take_text(lib.report_json(self.machine)))["findings"]
        if has_new_error and all(finding["severity"] != "error" for finding in findings[first:]):
            first = 0
        return take_text(lib.report_findings(self.machine, first)), findings[first:]


class Tensor:
    """An array in a device's memory, which is freed when nothing refers to it."""

    def __init__(
        self,
        device: Device,
        shape: tuple[int, ...],
        dtype: np.dtype[Any],
        name: str | None,
        flags: int = 0,
    ) -> None:
        self.device, self.shape, self.dtype = device, shape, dtype
        self.nbytes = math.prod(shape) * dtype.itemsize
        self.address = device.allocate(name, self.nbytes, flags)
        # A collection can start inside any call, so the device frees it later, at a safe time.
        weakref.finalize(self, device._dropped.append, self.address)

    def write(self, values: Any) -> None:
        """Replaces the contents with an array of the same shape and type."""
        array = arrays.packed(arrays.as_array(values))
        if (array.shape, array.dtype) != (self.shape, self.dtype):
            raise InputError(f"{self} cannot take an array of {array.dtype}{list(array.shape)}")
        with self.device.lock:
            data = checked(lib.bytes_to_write, self.device.machine, self.address, self.nbytes)
            ctypes.memmove(data, array.ctypes.data, self.nbytes)

    def view(self) -> Array:
        """The bytes where they lie, for as long as the device's lock is held."""
        data = checked(lib.bytes_to_read, self.device.machine, self.address, self.nbytes)
        return np.frombuffer(_native.memory_at(data, self.nbytes), np.uint8)

    def numpy(self) -> Array:
        """A copy of the contents. Reading bytes that a kernel left undefined makes a finding."""
        __tracebackhide__ = True
        if self.device.options.values.get("timing_only"):
            raise InputError("a timing-only device does not compute its tensors")
        with self.device.lock:
            array = arrays.read_array(self.view().ctypes.data, self.shape, self.dtype)
            judge(*self.device.new_findings())
        return array

    def torch(self) -> Any:
        importlib.import_module("torch")
        return arrays.as_torch(self.numpy())

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        return self.numpy() if dtype is None else self.numpy().astype(dtype)

    def __repr__(self) -> str:
        return f"<Tensor {arrays.type_name(self.dtype)}{list(self.shape)}>"
