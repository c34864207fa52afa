"""Calls that come in large families, tested by what their names mean, and a check that no public
function is left without a test."""

import json

import numpy as np
import pytest
from cast_cases import NAME, Cast
from conftest import KERNELS, ROOT
from public_names import public_functions, words_in_tests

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


def test_every_public_function_has_a_test_or_is_listed():
    names = {*public_functions(2201), *public_functions(3510)}
    untested = {name for name in names - words_in_tests() if not NAME.fullmatch(name)}
    listed = set((ROOT / "tests/e2e/untested_names.txt").read_text().split())
    assert untested - listed == set(), "these need a test"
