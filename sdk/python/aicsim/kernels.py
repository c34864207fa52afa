"""Compiled kernels, launched on arrays."""

from __future__ import annotations

import ctypes
import functools
import itertools
import json
import math
import operator
import os
import sys
import weakref
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from . import _native
from ._native import checked, cores_code, lib, take_text, text_list, to_bytes, to_text
from .arguments import Call, Layout, filled
from .arrays import Array
from .chips import Chip, ChipLike, builtin_chip, chip_for, chips, named_chip
from .device import Device, Tensor
from .errors import InputError
from .results import Result, announce, judge

Path = str | os.PathLike[str]
Shape = int | tuple[int, ...]


class Kernels:
    """The kernels of a file, as attributes. A template's instance is `kernels["add<half>"]`."""

    def __init__(self, handle: int, chip: Chip) -> None:
        self._handle, self._chip = handle, chip
        weakref.finalize(self, lib.kernel_close, handle)
        self._parameters: dict[str, list[Layout]] = {}

    def __iter__(self) -> Iterator[str]:
        names = (to_text(lib.kernel_entry(self._handle, index)) for index in itertools.count())
        return itertools.takewhile(bool, names)

    def __getitem__(self, name: str) -> Kernel:
        if name not in self._parameters:
            described = take_text(lib.kernel_parameters(self._handle, to_bytes(name)))
            if not described:
                raise InputError(
                    f"there is no kernel {name!r}, but {', '.join(self) or 'none at all'}"
                )
            self._parameters[name] = json.loads(described)
        return Kernel(self, name, self._parameters[name])

    def __getattr__(self, name: str) -> Kernel:
        if name.startswith("_"):
            raise AttributeError(name)
        try:
            return self[name]
        except InputError as error:
            raise AttributeError(str(error)) from None

    def __repr__(self) -> str:
        return f"<Kernels {', '.join(self)} for {self._chip}>"

    def struct(self, name: str | None = None, /, **fields: Any) -> Array:
        """One of the file's structs, or with no name the one that GET_TILING_DATA reads."""
        layout = json.loads(take_text(checked(lib.kernel_struct, self._handle, to_bytes(name))))
        return filled(layout, fields, name or "the tiling struct")

    def disassemble(self) -> str:
        return take_text(lib.kernel_disassemble(self._handle))


class Kernel:
    """`kernel[blocks](arguments...)` launches it. A SIMT one takes `kernel[blocks, threads]`."""

    def __init__(self, file: Kernels, name: str, parameters: list[Layout]) -> None:
        self._file, self.name, self._parameters = file, name, parameters
        self._names = [each["name"] or f"argument {n}" for n, each in enumerate(parameters, 1)]

    def __getitem__(self, shape: int | tuple[Shape, Shape]) -> Callable[..., Result]:
        if not isinstance(shape, tuple):
            return functools.partial(self.launch, shape)
        if len(shape) != 2:
            raise InputError(f"give blocks and threads, as in {self.name}[8, 256](...)")
        return functools.partial(self.launch, shape[0], threads_per_block=shape[1])

    def __call__(self, *_: Any, **__: Any) -> Result:
        raise InputError(f"give the number of blocks first, as in {self.name}[8](...)")

    def __repr__(self) -> str:
        return f"<Kernel {self.name}({', '.join(self._names)})>"

    def launch(
        self,
        blocks: Shape,
        *arguments: Any,
        device: Device | None = None,
        tiling_key: int = 0,
        cores: str | None = None,
        threads_per_block: Shape = 0,
        dynamic_ub: int = 0,
        **options: Any,
    ) -> Result:
        """Arrays are copied in, and those that the kernel wrote are updated in place. It runs on
        the device of its tensors, or else on a fresh one with `options`, such as `profile=True`."""
        __tracebackhide__ = True
        if len(arguments) != len(self._parameters):
            raise InputError(
                f"{self} takes {len(self._parameters)} arguments, not {len(arguments)}"
            )
        grid = _axes(blocks, "the number of blocks")
        config = _native.Launch(
            kernel=self._file._handle,
            entry=self.name.encode(),
            cores=cores_code(cores),
            blocks=_whole(math.prod(grid), "the number of blocks", 32),
            grid=grid,
            threads=_axes(threads_per_block, "the number of threads"),
            dynamic_ub=_whole(dynamic_ub, "dynamic_ub", 32),
            tiling_key=_whole(tiling_key, "the tiling key", 64),
        )
        device = _device_of(arguments, device)
        if device and options:
            raise InputError(f"give {', '.join(options)} to the Device, when it is made")
        result = (
            self._on(device, config, arguments)
            if device
            else self._alone(config, arguments, options)
        )
        if not result:
            raise InputError("the kernel's timing depends on its data, so it needs a full run")
        return result

    def _alone(
        self, config: Any, arguments: Sequence[Any], options: dict[str, Any]
    ) -> Result | None:
        __tracebackhide__ = True
        with Device(self._file._chip, **options) as device:
            result = self._on(device, config, arguments)
        if result or not options.get("timing_only"):
            return result
        return self._alone(config, arguments, options | {"timing_only": False})

    def _on(self, device: Device, config: Any, arguments: Sequence[Any]) -> Result | None:
        __tracebackhide__ = True
        with device.lock:
            call = Call(device)
            for parameter, value, name in zip(
                self._parameters, arguments, self._names, strict=True
            ):
                call.add(parameter, value, name)
            config.arguments, config.argument_count = call.native(), len(arguments)
            result = device.launch(config, self._file)
            if not result:
                return None
            has_data = not device.options.values.get("timing_only") and not lib.was_stopped(
                device.machine
            )
            changes = call.changes() if has_data else []
            text, result.findings = device.new_findings()
            announce(result)
            judge(text, result.findings, result)
            result.outputs = call.write_back(changes)
            return result


def _whole(value: Any, what: str, bits: int) -> int:
    if not hasattr(value, "__index__") or not 0 <= operator.index(value) < 1 << bits:
        raise InputError(f"{what} cannot be {value!r}")
    return operator.index(value)


def _axes(shape: Shape, what: str) -> tuple[int, ...]:
    sizes = shape if isinstance(shape, tuple) and 0 < len(shape) <= 3 and all(shape) else (shape,)
    return (*(_whole(size, what, 32) for size in sizes), 1, 1)[:3]


def _tensors_in(values: Iterable[Any]) -> Iterator[Tensor]:
    for value in values:
        if isinstance(value, Tensor):
            yield value
        elif isinstance(value, Mapping | list | tuple):
            yield from _tensors_in(value.values() if isinstance(value, Mapping) else value)


def _device_of(arguments: Sequence[Any], named: Device | None) -> Device | None:
    devices = {tensor.device for tensor in _tensors_in(arguments)} | ({named} if named else set())
    if len(devices) > 1:
        raise InputError("the tensors of a launch must be on one device")
    return devices.pop() if devices else None


def compile(
    source: Path | Sequence[Path],
    chip: ChipLike = None,
    *,
    defines: Mapping[str, Any] | None = None,
    include: Sequence[Path] = (),
    flags: Sequence[str] = (),
    cores: str | None = None,
) -> Kernels:
    """Compiles a file, several, or Ascend C source in a string, through the compile cache."""
    __tracebackhide__ = True
    target = chip_for(chip)
    is_text = (
        isinstance(source, str)
        and any(mark in source for mark in "\n{")
        and not os.path.exists(source)
    )
    files = [] if is_text else [source] if isinstance(source, str | os.PathLike) else source
    words = [
        f"-D{name}={int(v) if isinstance(v, bool) else v}" for name, v in (defines or {}).items()
    ]
    words += [f"-I{os.path.abspath(folder)}" for folder in include]
    described = _native.Source(
        text_list(files),
        to_bytes(str(source)) if is_text else None,
        text_list([*words, *flags]),
        cores_code(cores),
    )
    said, error = ctypes.c_void_p(), _native.new_error()
    handle = lib.compile(ctypes.byref(described), target.handle, ctypes.byref(said), error)
    diagnostics = take_text(said.value)
    if not handle:
        raise InputError(diagnostics + to_text(error.value))
    sys.stderr.write(diagnostics)
    return Kernels(handle, target)


def load(path: Path, chip: ChipLike = None) -> Kernels:
    """Opens an ELF file from aicsim-cc. The default chip is the first of its architecture."""
    named = named_chip(chip)
    kernels = Kernels(checked(lib.kernel_open, to_bytes(path)), chip_for(named))
    fitting = (
        each
        for each in map(builtin_chip, chips())
        if each["arch"] == lib.kernel_arch(kernels._handle)
    )
    kernels._chip = named or next(fitting, kernels._chip)
    return kernels
