"""Operators that run from their folders, with their own host code."""

import csv
import shutil

import numpy as np
import pytest
from conftest import BUILD, KERNELS, unsanitized

SOURCES = KERNELS / "operators"
PICK_ROWS = SOURCES / "shop/math/pick_rows"
SHIFT_EACH = SOURCES / "shop/math/shift_each"
DOUBLE_UP = SOURCES / "shop/math/double_up"
ROWS = np.array([5, 0, 5, 2, 7, 1])
SOME_INPUTS = ["--in=x=random:f32[8,32]", "--in=rows=random:i64[6]:0..7"]


@pytest.mark.parametrize(
    ("dtype", "options", "addend"), [("f2", [], 0.5), ("f4", ["--set=addends=1,2"], 3)]
)
def test_types_shapes_and_tiling_come_from_the_host_code(work, dtype, options, addend):
    x = np.arange(256, dtype=dtype).reshape(8, 32)
    work.write("x.npy", x)
    work.write("rows.npy", ROWS)
    work.run(PICK_ROWS, "--in=x=x.npy", "--in=rows=rows.npy", *options)
    assert work.output("y").dtype == x.dtype
    assert np.array_equal(work.output("y"), x[ROWS] + addend)


def test_lists_templates_and_build_options_on_the_chip_that_it_lists(work):
    tensors = [np.arange(n, dtype="f4") for n in (16, 64)]
    inputs = [f"--in=x={work.write(f'{len(x)}.npy', x)}" for x in tensors]
    work.run(SHIFT_EACH, *inputs, "--set=times=10")
    for nth, x in enumerate(tensors):
        assert np.array_equal(work.output(f"y.{nth}"), x + 30)


@pytest.mark.parametrize(
    ("folder", "options", "message"),
    [
        (PICK_ROWS, ["--set=mode=refuse"], "has refused these inputs: asked to refuse"),
        (PICK_ROWS, ["--set=mode=crash"], "the tiling function has crashed"),
        (PICK_ROWS, ["--set=mode=overrun"], "has written past the end of a local array"),
        (PICK_ROWS, ["--set=mode=hang"], "the tiling function has not returned after 2 s"),
        (PICK_ROWS, ["--set=mode=overflow"], "past its capacity"),
        (PICK_ROWS, ["--set=x.dtype=i8"], "does not list x of int8"),
        (PICK_ROWS, ["--set=addends=1,two"], "addends takes numbers"),
        (PICK_ROWS, ["--chip=950pr"], "it runs on 910b1"),
        (SHIFT_EACH, [], "the attribute times has no value"),
        (SHIFT_EACH, ["--set=times=2"], "times = 2, which ASCENDC_TPL_SEL does not list"),
        (SHIFT_EACH, ["--set=times=3"], "declares no times of 3"),
    ],
)
def test_what_goes_wrong_on_the_host_is_bad_input(work, folder, options, message):
    inputs = SOME_INPUTS if folder == PICK_ROWS else SOME_INPUTS[:1]
    limit = {"AICSIM_HOST_SECONDS": "2"} if "--set=mode=hang" in options else None
    done = work.command("aicsim", "run", folder, *inputs, *options, code=2, env=limit)
    assert message in done.stderr


def test_an_operator_that_infers_nothing_and_that_only_gcc_compiles(work):
    x = np.arange(64, dtype="f4").reshape(1, 2, 4, 8)
    given = f"--in=x={work.write('x.npy', x)}"
    done = work.command("aicsim", "run", DOUBLE_UP, given, code=2)
    assert "does not write y in the shape that was guessed" in done.stderr
    work.run(DOUBLE_UP, given, "--set=y.shape=2,2,4,8")
    assert np.array_equal(work.output("y"), np.concatenate([x, x]).view("i4"))
    work.run(DOUBLE_UP, given, "--set=y.shape=2,2,4,8", "--set=dst_type=f32")
    assert np.array_equal(work.output("y"), np.concatenate([x, x]))


def test_help_lists_the_definition(work):
    said = work.command("aicsim", "run", PICK_ROWS, "--help").stdout
    lines = [" ".join(line.split()) for line in said.splitlines()]
    assert "--in unused=FILE i8 (optional)" in lines
    assert "--set addends=VALUE ListFloat (default [0.5])" in lines


def test_a_job_in_the_folder_adds_cases_and_sees_edits(work):
    shutil.copytree(SOURCES / "shop", work.path / "shop")
    x = np.arange(64, dtype="f4").reshape(2, 32)
    work.write("shop/math/pick_rows/x.npy", x)
    work.write("shop/math/pick_rows/y.npy", x[[1]] + 6)
    args = {
        "x": {"input": "x.npy"},
        "rows": {"dtype": "i64", "input": [1]},
        "y": {"golden": "y.npy"},
    }
    cases = [{"name": "six", "parameters": {"addends": [2, 4]}}]
    work.write("shop/math/pick_rows/job.json", {"extends": "./", "args": args, "cases": cases})
    work.command("aicsim", "check", "shop")
    tiling = work.path / "shop/math/pick_rows/op_host/pick_rows_tiling.cpp"
    tiling.write_text(tiling.read_text().replace("0.0F", "1.0F"))
    work.command("aicsim", "check", "shop", code=1)


def test_a_sweep_retiles(work):
    vary = [
        "--set=chip.cube_cores=1",
        "--vary=chip.vector_cores=2",
        "--vary=rows.shape=2,60",
        "--csv=points.csv",
    ]
    work.command("aicsim", "sweep", PICK_ROWS, *SOME_INPUTS, *vary)
    with open(work.path / "points.csv") as table:
        few, many = (int(row["cycles"]) for row in csv.DictReader(table))
    assert many > 2 * few
    report = work.run(
        PICK_ROWS, *SOME_INPUTS, "--set=chip.cube_cores=1", "--set=chip.vector_cores=2"
    )
    assert report["blocks"] == 2


@unsanitized
def test_a_project_builds_with_cmake_and_gives_aclnn_calls(work):
    shutil.copytree(SOURCES / "shop", work.path / "shop")
    lines = [
        "cmake_minimum_required(VERSION 3.16)",
        "project(pick CXX)",
        "find_package(ASC REQUIRED)",
        "npu_op_package(shop TYPE RUN CONFIG INSTALL_PATH ${CMAKE_BINARY_DIR})",
        "npu_op_library(tiling TILING op_host/pick_rows_tiling.cpp)",
    ]
    work.write("shop/math/pick_rows/CMakeLists.txt", "\n".join(lines))
    work.command("cmake", "-S", "shop/math/pick_rows", "-B", "made")
    work.command("make", "-C", "made", "binary", "package")
    work.command(next(work.path.glob("made/custom_opp_*.run")), "--install-path=opp")
    calls, toolkit = work.path / "opp/vendors/shop/op_api", BUILD / "toolkit"
    folders = [f"-I{toolkit}/include", f"-I{calls}/include", f"-L{toolkit}/lib64", f"-L{calls}/lib"]
    work.command(
        "c++",
        "-std=c++11",
        SOURCES / "caller/main.cpp",
        *folders,
        "-lcust_opapi",
        "-lnnopbase",
        "-o",
        "caller",
    )
    libraries = {"LD_LIBRARY_PATH": f"{toolkit}/lib64:{calls}/lib"}
    assert work.command("./caller", "plain", env=libraries).stdout == "24.25 0.25 16.25\n"
    profiled = (toolkit / "bin/msprof", "--application=caller refuse", "--output=.")
    assert "asked to refuse" in work.command(*profiled, env=libraries, code=2).stderr
