"""Jobs, shipped programs and operator folders, as `aicsim run` and `aicsim sweep` take them."""

from __future__ import annotations

import contextlib
import json
import os
from collections.abc import Iterable, Iterator, Mapping
from ctypes import byref
from typing import Any

import numpy as np

from . import _native, arrays
from ._native import Options, checked, lib, take_text, text_list, to_bytes, to_text
from .chips import ChipLike, named_chip
from .errors import InputError, MismatchError
from .results import Reports, Result, announce, finish_files, judge

Path = str | os.PathLike[str]


def _spelt(value: Any) -> str:
    """A value as `--set` and `--vary` take it."""
    if isinstance(value, bool | np.bool_):
        return str(int(value))
    if isinstance(value, list | tuple | np.ndarray):
        return json.dumps(np.asarray(value).tolist())
    is_type = isinstance(value, type | np.dtype) or str(value).startswith("torch.")
    return arrays.type_name(value) if is_type else str(value)


def _request(
    inputs: Mapping[str, Any],
    params: Mapping[str, Any],
    chip: ChipLike,
    case: str | None,
    options: Options,
) -> Any:
    files = {name: value for name, value in inputs.items() if isinstance(value, str | os.PathLike)}
    tensors = [arrays.native_tensor(inputs[name], name) for name in inputs if name not in files]
    chosen = named_chip(chip)
    settings = [f"{key}={_spelt(value)}" for key, value in params.items()]
    request = _native.Request(
        chip=to_bytes(chosen.base if chosen else None),
        case_name=to_bytes(case),
        settings=text_list((chosen.settings if chosen else []) + settings),
        input_files=text_list(f"{name}={os.fspath(path)}" for name, path in files.items()),
        inputs=(_native.Tensor * len(tensors))(*tensors),
        input_count=len(tensors),
        options=options.handle,
    )
    request.tensors = tensors  # keeps their data alive
    return request


@contextlib.contextmanager
def _opened(job: Path) -> Iterator[int]:
    handle = checked(lib.job_open, to_bytes(job))
    try:
        yield handle
    finally:
        lib.job_close(handle)


def _outputs(outcome: Any, likes_torch: bool) -> Iterator[tuple[str, Any]]:
    for tensor in outcome.outputs[: outcome.output_count]:
        name = to_text(tensor.dtype)
        dtype = arrays.numpy_type({"i4": "i8", "u4": "u8"}.get(name, name))
        array = arrays.read_array(tensor.data, tuple(tensor.shape[: tensor.rank]), dtype)
        yield to_text(tensor.name), arrays.as_torch(array) if likes_torch else array


def _result(outcome: Any, options: Options, likes_torch: bool) -> Result:
    __tracebackhide__ = True
    message = to_text(outcome.message)
    if outcome.status == _native.BAD_INPUT or not outcome.machine:
        raise InputError(f"{to_text(outcome.diagnostics)}{message}")
    finish_files(outcome.machine, options)
    reports = Reports.of(outcome.machine, options, to_text(outcome.report_json))
    reports.summary = to_text(outcome.summary)
    report = json.loads(reports.json)
    result = Result(
        report["chip"], report["cycles"], report["time_us"], report["findings"], reports
    )
    result.outputs.update(_outputs(outcome, likes_torch))
    announce(result)
    judge(take_text(lib.report_findings(outcome.machine, 0)), result.findings, result)
    if outcome.status != _native.OK:
        raise MismatchError("\n".join(report.get("mismatches") or [message]))
    return result


def run(
    job: Path,
    inputs: Mapping[str, Any] | None = None,
    params: Mapping[str, Any] | None = None,
    chip: ChipLike = None,
    *,
    case: str | None = None,
    model: Path | None = None,
    goldens: bool = True,
    **options: Any,
) -> Result:
    """Runs a job once. Each input is an array or a file. If any is a PyTorch tensor, so are the
    outputs. `options` are those of a machine, such as `profile=True`."""
    __tracebackhide__ = True
    inputs, machine = inputs or {}, Options(options)
    request = _request(inputs, params or {}, chip, case, machine)
    request.no_goldens, request.model = not goldens, to_bytes(model)
    outcomes: list[Any] = []
    with _opened(job) as handle:
        try:
            machine.run(lambda: outcomes.append(lib.job_run(handle, byref(request))))
            if not outcomes[0]:
                raise MemoryError
            return _result(
                outcomes[0].contents, machine, any(map(arrays.is_torch, inputs.values()))
            )
        finally:
            for outcome in outcomes:
                lib.result_close(outcome)


def sweep(
    job: Path,
    vary: Mapping[str, str | Iterable[Any]],
    inputs: Mapping[str, Any] | None = None,
    params: Mapping[str, Any] | None = None,
    chip: ChipLike = None,
    *,
    case: str | None = None,
    model: Path | None = None,
    samples: int = 0,
    limits: Iterable[str] = (),
    search: int = 0,
    minimize: str | None = None,
    seed: int = 0,
    tune: bool = False,
    budget: int = 0,
    csv: Path | None = None,
    html: Path | None = None,
    **options: Any,
) -> list[dict[str, Any]]:
    """Times a job on every combination of values. Returns the rows of the CSV file."""
    if min(samples, search, seed, budget) < 0:
        raise InputError("samples, search, seed and budget cannot be negative")
    machine = Options(options)
    request = _request(inputs or {}, params or {}, chip, case, machine)
    request.model = to_bytes(model)
    axes = text_list(
        f"{key}={values if isinstance(values, str) else ','.join(map(_spelt, values))}"
        for key, values in vary.items()
    )
    config = _native.Sweep(axes, samples, seed, tune, budget, to_bytes(csv), to_bytes(html))
    config.limits, config.search, config.minimize = text_list(limits), search, to_bytes(minimize)
    error = _native.new_error()
    with _opened(job) as handle:
        rows = machine.run(
            lambda: take_text(lib.job_sweep(handle, byref(request), byref(config), error))
        )
    if not rows:
        raise InputError(to_text(error.value))
    return list(json.loads(rows))
