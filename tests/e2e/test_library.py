"""The high-level calls of Ascend C, against NumPy, with no automatic synchronisation."""

import shutil

import numpy as np
import pytest
from library_cases import elementwise, shapes, sorting, statistics
from library_cases.cases import PART_BYTES, PARTS, Cases


def run_cases(work, cases, chip, code=0):
    shutil.copy(work.root / "tests/e2e/kernels/library/calls.cpp", work.path)
    work.write(
        "sizes.inc",
        f"constexpr uint32_t kInputBytes = {len(cases.inputs)}, kPartBytes = {PART_BYTES};\n"
        f"constexpr uint32_t kResultBytes = {PARTS * PART_BYTES};\n{cases.declarations}\n",
    )
    statements = [case[0] for case in cases.cases]
    functions = "".join(
        f"__aicore__ __attribute__((noinline)) void case{i}() const {{ {statement}; }}\n"
        for i, statement in enumerate(statements)
    )
    calls = "".join(f"begin(); case{i}(); end();\n" for i in range(len(statements)))
    work.write("cases.inc", f"{functions}__aicore__ void run_all() {{\n{calls}}}\n")
    work.write("inputs.npy", np.frombuffer(cases.inputs, np.uint8))
    arguments = [
        {"name": "inputs", "dtype": "u8", "shape": [len(cases.inputs)], "input": "inputs.npy"},
        {
            "name": "results",
            "dtype": "u8",
            "shape": [len(statements), PARTS, PART_BYTES],
            "output": True,
        },
    ]
    arch = {"910b1": 2201, "950pr": 3510}[chip]
    options = [f"--npu-arch=dav-{arch}", "--cce-auto-sync=off", "-O1"]
    work.command("aicsim-cc", "calls.cpp", "-o", "calls.elf", *options)
    job = work.write("job.json", {"kernel": "calls.elf", "blocks": 1, "args": arguments})
    return work.run(job, f"--chip={chip}", code=code)


@pytest.mark.parametrize(
    ("family", "chip"),
    [
        (family, chip)
        for family in (elementwise, shapes, sorting, statistics)
        for chip in ("910b1", "950pr")
    ],
    ids=lambda value: getattr(value, "__name__", value).split(".")[-1],
)
def test_calls_match_numpy(work, family, chip):
    cases = Cases()
    family.add_all(cases)
    report = run_cases(work, cases, chip)
    assert cases.wrong(work.output("results")) == []
    assert report["findings"] == []
