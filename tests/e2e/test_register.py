"""Vector functions, and the register calls of the C API and Ascend C against NumPy."""

import shutil

import numpy as np
import pytest
from conftest import KERNELS
from register_cases import C_CASES, INPUTS, SLOT, blank
from register_cpp_cases import ASCENDC_CASES, NAMED_CAST_CASES
from statement_cases import write_job, wrong_cases

SOURCES = KERNELS / "register"


@pytest.mark.parametrize(
    ("source", "kernel", "cases"),
    [
        ("c_api.c", "c_api.c", C_CASES),
        ("c_api.c", "c_api.cpp", C_CASES | NAMED_CAST_CASES),
        ("ascendc.cpp", "ascendc.cpp", ASCENDC_CASES),
    ],
    ids=["c", "c_api_in_cpp", "ascendc"],
)
def test_calls_match_numpy(work, source, kernel, cases):
    shutil.copy(SOURCES / "cases.h", work.path)
    shutil.copy(SOURCES / source, work.path / kernel)
    job = write_job(work, kernel, cases, INPUTS, SLOT)
    assert work.run(job, "--chip=950pr")["findings"] == []
    assert wrong_cases(work, cases, blank) == []


def run_function(work, entry, argument, chip="950pr", *options, code=0):
    kernel = str(SOURCES / "functions.cpp")
    job = {"kernel": kernel, "entry": entry, "blocks": 1, "args": [argument]}
    return work.run(job, f"--chip={chip}", *options, code=code)


def output(size):
    return {"name": "y", "dtype": "f32", "shape": [size], "output": True}


@pytest.mark.parametrize("chip", ["950pr", "kirin-9030"])
def test_a_function_sees_its_arguments_as_they_were_at_the_call(work, chip):
    assert run_function(work, "calls", output(12 * 64), chip)["findings"] == []
    rows = [*range(100, 109), 109 + 28.5, 7.25, 3]
    assert np.array_equal(work.output("y"), np.repeat(rows, 64))


def test_ar_counts_the_bytes_that_were_squeezed(work):
    run_function(work, "squeeze", output(72))
    assert np.array_equal(work.output("y")[:65], [*range(0, 256, 4), 256])


def run_fault(work, fault, *options, code=3):
    argument = {"name": "fault", "dtype": "i32", "value": fault}
    return run_function(work, "faults", argument, "950pr", *options, code=code)["findings"]


@pytest.mark.parametrize(
    ("fault", "kind", "marks"),
    [
        (1, "race", ["loaded", "stored"]),
        (2, "race", ["scalar", "stored"]),
        (3, "alignment", ["misaligned"]),
        (4, "bounds", ["outside"]),
        (5, "illegal", ["type"]),
        (7, "illegal", ["no function"]),
    ],
)
def test_faults_are_found_at_their_lines(work, fault, kind, marks):
    lines = (SOURCES / "functions.cpp").read_text().splitlines()
    (finding,) = run_fault(work, fault)
    assert (finding["severity"], finding["kind"]) == ("error", kind)
    assert [lines[place["line"] - 1].split("// ")[1] for place in finding["locations"]] == marks


@pytest.mark.parametrize(("size", "code", "severity"), [(256, 0, "warning"), (288, 3, "error")])
def test_a_load_that_only_strays_into_a_store_is_no_error(work, size, code, severity):
    argument = {"name": "size", "dtype": "i32", "value": size}
    findings = run_function(work, "strays", argument, code=code)["findings"]
    assert [f["severity"] for f in findings if f["kind"] == "race"] == [severity]


def test_a_barrier_removes_the_race(work):
    assert run_fault(work, 0, code=0) == []


def test_no_checks_leaves_only_what_stops_the_run(work):
    assert run_fault(work, 1, "--no-checks", code=0) == []
    assert run_fault(work, 4, "--no-checks")[0]["kind"] == "bounds"


def test_a_function_that_never_ends_is_stopped(work):
    (finding,) = run_fault(work, 6, "--max-cycles=100000")
    assert finding["kind"] == "timeout"


@pytest.mark.parametrize("is_steered", [0, 1])
def test_a_repeated_call_gives_what_a_first_call_would(work, is_steered):
    x = np.random.default_rng(0).integers(-99, 99, (4, 96, 256)).astype(np.float32)
    wanted = x.copy()
    for i in range(96):
        wanted[:, i, : 256 - i % 3 * 100] *= i + i % 2
        wanted[:, i, : 1 + i % 2 * 40] += i % 3
    if is_steered:
        wanted[..., :64] = np.maximum(wanted[..., :64], 0)
    job = {
        "kernel": str(KERNELS / "register/repeats.c"),
        "chip": "950pr",
        "blocks": 4,
        "args": [
            {"name": "x", "input": str(work.write("x.npy", x)), "output": True},
            {"name": "is_steered", "dtype": "i32", "value": is_steered},
        ],
    }
    cycles = set()
    for option in "--log=every_call_in_full", "--threads=1", "--threads=2":
        cycles.add(work.run(job, option)["cycles"])
        np.testing.assert_array_equal(work.output("x"), wanted)
    work.command("aicsim", "run", "job.json", "--timing-only", "--json=quick.json")
    assert cycles == {work.json("quick.json")["cycles"]}


def test_a_store_of_one_element_needs_no_data_to_be_timed(work):
    source = KERNELS / "register/first_element.asc"
    work.command("aicsim-cc", "--npu-arch=dav-3510", "-w", source, "-o", "first")
    done = work.command("aicsim", "exec", "--timing-only", "./first")
    assert "cycles" in done.stderr + done.stdout and "starts again" not in done.stderr
