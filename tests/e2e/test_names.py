"""Calls that come in large families, tested by what their names mean, and a check that no public
function is left without a test."""

import json
import shutil

import numpy as np
import pytest
import system_cases
from cast_cases import NAME, Cast
from conftest import KERNELS
from public_names import public_functions, words_in_tests
from statement_cases import write_job, wrong_cases

SIZES = json.loads((KERNELS / "library/scratch_sizes.json").read_text())


@pytest.mark.parametrize(("arch", "chip"), [(2201, "910b1"), (3510, "950pr")])
def test_every_cast_of_the_c_api(work, arch, chip):
    in_registers = arch == 3510
    names = sorted(filter(NAME.fullmatch, public_functions(arch)))
    if in_registers:
        names = [name for name in names if name in register_casts()]
    casts = [Cast(name, in_registers) for name in names]
    form = "IN_REGISTERS" if in_registers else "IN_MEMORY"
    lines = (f"CASE({form}, {c.name}, {c.result}, {c.source}, {c.count})\n" for c in casts)
    work.write("casts.inc", "".join(lines))
    work.write("inputs.npy", np.stack([cast.input for cast in casts]))
    source = KERNELS / "vector/casts.cpp"
    work.command("aicsim-cc", source, "-I.", "-o", "casts.elf", f"--npu-arch=dav-{arch}", "-O1")
    arguments = [
        {"name": "inputs", "dtype": "u8", "shape": [len(casts), 256], "input": "inputs.npy"},
        {"name": "results", "dtype": "u8", "shape": [len(casts), 256], "output": True},
    ]
    work.run({"kernel": "casts.elf", "blocks": 1, "args": arguments}, f"--chip={chip}")
    results = zip(casts, work.output("results"), strict=True)
    assert [cast.name for cast, got in results if not np.array_equal(got, cast.expected)] == []
    assert len(casts) > 70


def register_casts():
    return {name for name, signature in public_functions(3510).items() if "vector_" in signature}


@pytest.mark.parametrize("arch", ["2201", "3510"])
def test_size_functions_give_a_devices_values(work, arch):
    calls = "".join(f"CALL({call})\n" for call in SIZES["calls"])
    work.write("calls.inc", calls)
    source = KERNELS / "library/scratch_sizes.asc"
    work.command("aicsim-cc", source, "-I.", "-o", "sizes", f"--npu-arch=dav-{arch}")
    chip = {"2201": "910b1", "3510": "950pr"}[arch]
    lines = work.command("aicsim", "exec", f"--chip={chip}", "--", "./sizes").stdout.splitlines()
    measured = {call: values[arch] for call, values in SIZES["calls"].items()}
    pairs = zip(measured.items(), lines, strict=False)
    wrong = [
        f"{call}: {given}, not {sizes}"
        for (call, sizes), given in pairs
        if sizes and sizes != given
    ]
    assert len(lines) >= len(measured) and not wrong, "\n".join(wrong)


def write_statements(work, statements):
    shutil.copy(KERNELS / "core/statements.cpp", work.path)
    inputs, slot, filler = system_cases.INPUTS, system_cases.SLOT, system_cases.FILLER
    return write_job(work, "statements.cpp", statements, inputs, slot, input={"fill": filler})


@pytest.mark.parametrize("chip", system_cases.CASES)
def test_system_and_cube_calls_match_numpy(work, chip):
    cases = system_cases.CASES[chip]
    report = work.run(write_statements(work, cases), f"--chip={chip}")
    assert wrong_cases(work, cases, system_cases.blank) == []
    assert [finding["message"] for finding in report["findings"]] == []


def test_absent_calls_stop_the_run_with_their_names(work):
    calls = enumerate(system_cases.ABSENT.items())
    job = write_statements(work, [f"if (*inputs == {n}) {name}({a})" for n, (name, a) in calls])
    for number, name in enumerate(system_cases.ABSENT):
        work.write("inputs.npy", np.full_like(system_cases.INPUTS, number))
        done = work.command("aicsim", "run", job, code=None)
        assert done.returncode != 0 and f"{name} is not" in done.stdout + done.stderr


def test_the_status_register_says_that_it_is_not_modelled(work):
    report = work.run(write_statements(work, ["if ASCEND_IS_AIC put(asc_get_status())"]))
    assert "STATUS reads as 0" in report["findings"][0]["message"]


def test_dumps_print_the_buffer_that_they_name(work):
    statements = [
        "if ASCEND_IS_AIC { load_matrices(0, 6); multiply(); asc_dump_gm(in<half>(0), 1, 3);"
        "asc_dump_l1buf(l1<half>(8192), 2, 3); asc_dump_cbuf(l0c<float>(), 3, 3); }",
        "if ASCEND_IS_AIV if (GetSubBlockIdx()) {"
        "asc_copy_gm2ub_sync(ub<void>(), in<void>(0), 256);"
        "asc_dump_ubuf(ub<half>(), 4, 3); asc_dump(ub<half>(), 5, 3);"
        "DumpAccChkPoint(at<half>(TPosition::VECCALC), 6, 0, 3); __VEC_SCOPE__ { vector_half v;"
        "asc_loadalign(v, ub<half>()); asc_dump_reg<half>(v, 7, 3); }"
        "asc_time_stamp(8); PrintTimeStamp(9); }",
    ]
    job = write_statements(work, statements)
    printed = work.command("aicsim", "run", job, "--chip=950pr").stdout
    assert printed.count(", ".join(f"{x:f}" for x in system_cases.h[:3])) == 7
    assert "time stamp 8" in printed and "time stamp 9" in printed


def test_every_public_function_has_a_test():
    names = {*public_functions(2201), *public_functions(3510)}
    assert {name for name in names - words_in_tests() if not NAME.fullmatch(name)} == set()
