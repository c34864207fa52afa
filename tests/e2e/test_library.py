"""The high-level calls of Ascend C, against NumPy, with no automatic synchronisation."""

import shutil

import numpy as np
import pytest
from conftest import KERNELS
from library_cases import conversions, elementwise, masks, shapes, sorting, statistics
from library_cases.cases import PART_BYTES, PARTS, Cases
from random_chips import random_chip


def run_cases(work, cases, code=0):
    shutil.copy(KERNELS / "library/calls.cpp", work.path)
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
    arch = 3510 if cases.has_registers else 2201
    options = [f"--npu-arch=dav-{arch}", "--cce-auto-sync=off", "-O1"]
    work.command("aicsim-cc", "calls.cpp", "-o", "calls.elf", *options)
    job = {"kernel": "calls.elf", "blocks": 1, "args": arguments}
    return work.run(job, f"--chip={cases.chip}", code=code)


def faults(report):
    """Some cases make infinities on purpose, and one has too few rows, to fit its result."""
    findings = [finding for finding in report["findings"] if finding["kind"] != "numeric"]
    return [finding for finding in findings if "SoftmaxFlashV3's srcM" not in finding["message"]]


@pytest.mark.parametrize(
    ("family", "chip"),
    [
        (elementwise, "910b1"),
        (elementwise, "950pr"),
        (shapes, "910b1"),
        (shapes, "950pr"),
        (sorting, "910b1"),
        (sorting, "950pr"),
        (statistics, "910b1"),
        (statistics, "950pr"),
        (masks, "910b1"),
        (masks, "950pr"),
        (conversions, "910b1"),
        (conversions, "950pr"),
    ],
    ids=lambda value: getattr(value, "__name__", value).split(".")[-1],
)
def test_calls_match_numpy(work, family, chip):
    cases = Cases(chip)
    family.add_all(cases)
    report = run_cases(work, cases, code=None)
    assert [finding["message"] for finding in faults(report)] == []
    assert cases.wrong(work.output("results")) == []
    for seed in range(4):
        options = [f"--chip={chip}", *random_chip(f"{family.__name__} {seed}")]
        findings = faults(work.run("job.json", *options, code=None))
        if findings:
            assert findings[0]["kind"] == "capacity", options
        else:
            assert cases.wrong(work.output("results")) == [], options


def test_an_elementwise_call_gets_by_with_half_its_scratch(work):
    cases = Cases("910b1")
    x = cases.normal(80, dtype=np.float32)
    cases.add(f"Sin(out<float>(), {cases.tensor(x)}, scratch(384), 80)", np.sin(x), ulps=4, floor=1)
    (finding,) = run_cases(work, cases)["findings"]
    assert finding["severity"] == "warning" and "Sin needs 768 bytes" in finding["message"]
    assert cases.wrong(work.output("results")) == []


def test_too_little_scratch_fails_by_name(work):
    cases = Cases("910b1")
    source = cases.tensor(cases.normal(4, 64, dtype=np.float16))
    cases.add(f"SoftMax(out<half>(), {source}, scratch(64), SoftMaxTiling(), {{4, 64, 4, 64}})")
    message = run_cases(work, cases, code=3)["findings"][0]["message"]
    assert (
        "SoftMax needs 576 bytes of scratch space on architecture 2201 (910B), and has 64"
        in message
    )


def test_the_hosts_tilings_and_least_scratch_sizes_work(work):
    source = KERNELS / "library/host_tiling.asc"
    work.command("aicsim-cc", source, "-o", "demo", "--npu-arch=dav-2201")
    x = np.random.default_rng(2).normal(size=(6, 96)).astype(np.float32)
    x.tofile(work.path / "x.bin")
    work.command("./demo")
    softmax, norm, sine, top = np.fromfile(work.path / "y.bin", np.float32).reshape(4, 6, 96)
    assert np.allclose(softmax, np.exp(x) / np.exp(x).sum(1, keepdims=True))
    assert np.allclose(norm, x / np.sqrt((x * x).mean(1, keepdims=True)) * x[0])
    assert np.allclose(sine, np.sin(x))
    assert np.array_equal(top, -np.sort(-x))
