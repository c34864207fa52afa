"""The memory vector calls of Ascend C, the C API and the raw intrinsics, against NumPy."""

import shutil

import numpy as np
import pytest
from vector_cases import (
    INPUTS,
    MEMORY_BASED_CASES,
    POINTER_CASES,
    REGISTER_BASED_CASES,
    SLOT,
    TENSOR_CASES,
    Close,
    blank,
)


def run_cases(work, kernel, statements, chip, code=0):
    kernels = work.root / "tests/e2e/kernels/vector"
    shutil.copy(kernels / "calls.h", work.path)
    shutil.copy(kernels / kernel.replace("pointers.cpp", "pointers.c"), work.path / kernel)
    work.write("cases.inc", "".join(f"CASE({statement})\n" for statement in statements))
    work.write("inputs.npy", INPUTS)
    arguments = [
        {"name": "inputs", "dtype": "u8", "shape": [INPUTS.size], "input": "inputs.npy"},
        {"name": "results", "dtype": "u8", "shape": [len(statements), SLOT], "output": True},
    ]
    job = work.write("job.json", {"kernel": kernel, "blocks": 1, "args": arguments})
    return work.run(job, f"--chip={chip}", code=code)


def holds(result, expected):
    values = expected.values if isinstance(expected, Close) else expected
    start, rest = result[: values.nbytes], result[values.nbytes :]
    if isinstance(expected, Close):
        is_right = np.allclose(start.view(values.dtype), values, rtol=3e-7, atol=0)
    else:
        is_right = start.tobytes() == values.tobytes()
    return is_right and np.array_equal(rest, blank[values.nbytes :])


@pytest.mark.parametrize(
    ("kernel", "chip", "cases"),
    [
        ("tensors.cpp", "910b1", TENSOR_CASES | MEMORY_BASED_CASES),
        ("tensors.cpp", "950pr", TENSOR_CASES | REGISTER_BASED_CASES),
        ("pointers.c", "910b1", POINTER_CASES),
        ("pointers.cpp", "910b1", POINTER_CASES),
    ],
    ids=["tensors", "tensors-on-registers", "c", "c++"],
)
def test_calls_match_numpy(work, kernel, chip, cases):
    report = run_cases(work, kernel, cases, chip)
    results = dict(zip(cases, work.output("results"), strict=True))
    assert [call for call, expected in cases.items() if not holds(results[call], expected)] == []
    assert report["findings"] == []


def test_a_missing_type_fails_by_name_and_only_when_it_runs(work):
    never = "if (a.GetValue(0) > 1e9) Exp(id, ia, 8)"
    wide = "auto x = t.ReinterpretCast<bfloat16_t>(); Add(x, x, x, 8)"
    report = run_cases(work, "tensors.cpp", [never, wide], "910b1", code=3)
    message = report["findings"][0]["message"]
    assert all(word in message for word in ("vadd", "bf16", "910b1"))
