"""libaicsim as ctypes sees it. This file follows aicsim.h and aicsim_jobs.h."""

from __future__ import annotations

import contextlib
import ctypes as c
import json
import os
import sys
import threading
import weakref
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, TypeVar

from .errors import InputError

T = TypeVar("T")

OK, MISMATCH, BAD_INPUT, FAULT, NEEDS_DATA, CANCELLED = range(6)
INITIALISED, OUTPUT, WORKSPACE = 1, 2, 4
CORES = {None: 0, "vector": 1, "cube": 2, "mix": 3, "mix_1_1": 4}
ERROR_BYTES = 1024

address, text, size, u64 = c.c_void_p, c.c_char_p, c.c_size_t, c.c_uint64
texts = c.POINTER(text)
Printer = c.CFUNCTYPE(None, address, text)


def _struct(name: str, /, **fields: Any) -> Any:
    return type(name, (c.Structure,), {"_fields_": list(fields.items())})


Argument = _struct("Argument", data=address, bytes=size, is_signed=c.c_bool)
Launch = _struct(
    "Launch",
    kernel=address,
    entry=text,
    cores=c.c_int,
    blocks=c.c_uint,
    arguments=c.POINTER(Argument),
    argument_count=size,
    tiling_key=u64,
    workspace=u64,
    is_untimed=c.c_bool,
    threads=c.c_uint * 3,
    grid=c.c_uint * 3,
    dynamic_ub=c.c_uint,
    thread_stack=c.c_uint,
)
Tensor = _struct("Tensor", name=text, dtype=text, rank=c.c_uint, shape=c.POINTER(u64), data=address)
Request = _struct(
    "Request",
    chip=text,
    case_name=text,
    settings=texts,
    input_files=texts,
    inputs=c.POINTER(Tensor),
    input_count=size,
    options=address,
    no_goldens=c.c_bool,
    model=text,
)
Outcome = _struct(
    "Outcome",
    status=c.c_int,
    message=text,
    diagnostics=text,
    machine=address,
    report_json=text,
    summary=text,
    outputs=c.POINTER(Tensor),
    output_count=size,
)
Sweep = _struct(
    "Sweep",
    vary=texts,
    samples=size,
    seed=u64,
    tune=c.c_bool,
    budget=c.c_uint,
    csv=text,
    html=text,
    limits=texts,
    search=size,
    minimize=text,
)
Source = _struct("Source", sources=texts, text=text, flags=texts, cores=c.c_int)
Tolerance = _struct(
    "Tolerance", **dict.fromkeys(["rtol", "atol", "max_differing", "max_mean_error"], c.c_double)
)

# Each function's result and parameters. A text that the caller frees is an address.
PROTOTYPES: dict[str, tuple[Any, ...]] = {
    "version": (text,),
    "release": (None, address),
    "chip_builtin": (text, size),
    "chip_configure": (address, text, texts, address),
    "chip_close": (None, address),
    "chip_get": (c.c_bool, address, text, address, address),
    "chip_name": (text, address),
    "kernel_open": (address, text, address),
    "kernel_close": (None, address),
    "kernel_arch": (c.c_uint, address),
    "kernel_entry": (text, address, size),
    "kernel_disassemble": (address, address),
    "kernel_struct": (address, address, text, address),
    "kernel_parameters": (address, address, text),
    "options_parse": (address, text, address),
    "options_connect": (None, address, Printer, address, address),
    "options_close": (None, address),
    "create": (address, address, address, address),
    "destroy": (None, address),
    "alloc": (u64, address, text, size, c.c_uint, address),
    "free": (c.c_bool, address, u64, address),
    "bytes_to_read": (address, address, u64, size, address),
    "bytes_to_write": (address, address, u64, size, address),
    "launch": (c.c_int, address, address, address),
    "was_stopped": (c.c_bool, address),
    "cycles": (u64, address),
    "time_us": (c.c_double, address),
    "finding_count": (size, address),
    "error_count": (u64, address),
    "report_json": (address, address),
    "report_summary": (address, address),
    "report_findings": (address, address, size),
    "report_profile": (address, address),
    "write_html": (c.c_bool, address, text, text, address),
    "finish_trace": (c.c_bool, address, address),
    "finish_debugging": (c.c_bool, address, address),
    "job_open": (address, text, address),
    "job_close": (None, address),
    "job_run": (c.POINTER(Outcome), address, address),
    "result_close": (None, address),
    "job_sweep": (address, address, address, address, address),
    "compile": (address, address, address, address, address),
    "compare_tensors": (c.c_int, address, address, address, address),
    "convert": (c.c_bool, address, text, address, address),
}


class _Library:
    def __init__(self) -> None:
        # Building or installing the package writes this file.
        pointer = Path(__file__).with_name("library-path")
        library = c.CDLL(str(pointer.parent / os.fsdecode(pointer.read_bytes().rstrip(b"\n"))))
        for name, (result, *parameters) in PROTOTYPES.items():
            function = getattr(library, f"aicsim_{name}")
            function.restype, function.argtypes = result, parameters
            setattr(self, name, function)


lib: Any = _Library()


def version() -> str:
    return to_text(lib.version())


def to_text(value: bytes | None) -> str:
    return (value or b"").decode(errors="replace")


def to_bytes(value: str | os.PathLike[str] | None) -> bytes | None:
    encoded = None if value is None else os.fsencode(value)
    if encoded and b"\0" in encoded:
        raise InputError(f"{value!r} holds a NUL character")
    return encoded


def text_list(items: Iterable[str | os.PathLike[str]]) -> Any:
    encoded = [to_bytes(item) for item in items]
    return (text * (len(encoded) + 1))(*encoded)


def take_text(pointer: int | None) -> str:
    """Reads a text that the library has allocated, and frees it."""
    value = c.string_at(pointer) if pointer else None
    lib.release(pointer)
    return to_text(value)


def new_error() -> Any:
    return c.create_string_buffer(ERROR_BYTES)


def checked(function: Callable[..., T], *arguments: Any) -> T:
    """Calls a function whose last parameter is an error, and which fails with 0."""
    error = new_error()
    result = function(*arguments, error)
    if not result:
        raise InputError(to_text(error.value))
    return result


def cores_code(cores: str | None) -> int:
    if cores not in CORES:
        raise InputError(f"cores must be vector, cube, mix or mix_1_1, not {cores!r}")
    return CORES[cores]


def _print(_: int, printed: bytes) -> None:
    sys.stdout.write(to_text(printed))


_printer = Printer(_print)


def _plain(value: Any) -> Any:
    return os.fspath(value) if isinstance(value, os.PathLike) else value.item()


class Options:
    """A machine's options, with the flag that stops it."""

    def __init__(self, given: Mapping[str, Any]) -> None:
        self.values = {key: value for key, value in given.items() if value is not None}
        members = dict(self.values)
        if "html" in members:
            members["timeline"] = members.pop("html")
        try:
            document = json.dumps(members, default=_plain)
        except (AttributeError, TypeError, ValueError):
            raise InputError(f"options are numbers, texts and lists of texts: {given}") from None
        self.handle = checked(lib.options_parse, document.encode())
        weakref.finalize(self, lib.options_close, self.handle)
        self._interrupt = c.c_bool(False)
        lib.options_connect(self.handle, _printer, None, c.byref(self._interrupt))

    def run(self, function: Callable[..., T], *arguments: Any) -> T:
        """Makes a long call. Python handles signals only on its main thread, and only between
        calls, so that thread leaves the work to another. Ctrl-C then stops the machine."""
        if threading.current_thread() is not threading.main_thread():
            return function(*arguments)
        results: list[T] = []
        done = threading.Event()

        def work() -> None:
            try:
                results.append(function(*arguments))
            finally:
                done.set()

        self._interrupt.value = False
        worker = threading.Thread(target=work)
        try:
            worker.start()
            done.wait()
        finally:
            self._interrupt.value = True
            while worker.ident is not None and not done.is_set():
                # The call is using our memory, so even a second Ctrl-C must wait for it.
                with contextlib.suppress(KeyboardInterrupt):
                    done.wait()
            self._interrupt.value = False
        return results[0]


def memory_at(start: int, length: int) -> Any:
    """The library's bytes as a buffer. ctypes keeps each array type for good, so there is one."""
    return memoryview((c.c_ubyte * (1 << 40)).from_address(start))[:length]


_memcmp = c.CDLL(None).memcmp
_memcmp.argtypes = [address, address, size]


def are_equal(first: int, second: int, length: int) -> bool:
    return not _memcmp(first, second, length)
