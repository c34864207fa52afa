"""The memory vector calls of Ascend C, the C API and the raw intrinsics, against NumPy."""

import shutil

import pytest
from conftest import KERNELS
from statement_cases import write_job, wrong_cases
from vector_cases import (
    INPUTS,
    MEMORY_BASED_CASES,
    POINTER_CASES,
    REGISTER_BASED_CASES,
    SLOT,
    TENSOR_CASES,
    blank,
)


def run_cases(work, kernel, statements, chip, code=0):
    kernels = KERNELS / "vector"
    shutil.copy(kernels / "calls.h", work.path)
    shutil.copy(kernels / kernel.replace("pointers.cpp", "pointers.c"), work.path / kernel)
    job = write_job(work, kernel, statements, INPUTS, SLOT)
    return work.run(job, f"--chip={chip}", code=code)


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
    assert wrong_cases(work, cases, blank) == []
    ragged = "a comparison of 100 elements"  # which one case makes on purpose
    findings = [f["message"] for f in report["findings"] if f["kind"] != "numeric"]
    assert [message for message in findings if not message.startswith(ragged)] == []


def test_a_missing_type_fails_by_name_and_only_when_it_runs(work):
    never = "if (a.GetValue(0) > 1e9) Exp(id, ia, 8)"
    wide = "auto x = t.ReinterpretCast<bfloat16_t>(); Add(x, x, x, 8)"
    report = run_cases(work, "tensors.cpp", [never, wide], "910b1", code=3)
    message = report["findings"][0]["message"]
    assert all(word in message for word in ("Add", "bf16", "910B"))
