"""Host programs: launches, the runtime, `aicsim exec` and the CMake package."""

import pytest
from conftest import KERNELS, Workspace, marked_line

SOURCES = KERNELS / "toolchain"


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    work = Workspace(tmp_path_factory.mktemp("program"))
    flags = ["-ltiling_api", "-Wall", "-Wextra", "-Werror"]
    work.command("aicsim-cc", SOURCES / "program.asc", "-o", "demo", *flags)
    return work.path / "demo"


def test_launches(work, program):
    done = work.command("aicsim", "exec", "--json", "report.json", "--", program, "launch")
    lines = done.stdout.splitlines()
    assert lines[:4] == [
        "scaled 2.5 7.5",
        "scaled 3.5 11.5",
        "scaled 4.5 15.5",
        f"arguments -3 p {1 << 40} 7.0 0.25",
    ]
    assert sorted(lines[4:6]) == ["cube core of 2201", "vector core, type 2"]
    assert lines[6] == "inferred type 1 at 1000000"
    report = work.json("report.json")
    assert (report["status"], report["launches"], report["findings"]) == ("ok", 6, [])
    assert float(lines[7].split()[1]) == pytest.approx(report["time_us"], rel=1e-4)
    assert work.command(program, "launch").stdout.splitlines() == lines[:8]


def test_the_profile_and_timelines_cover_all_launches(work, program):
    options = ["--profile", "--json=report.json", "--trace=trace.json", "--html=page.html"]
    assert "critical path: " in work.command("aicsim", "exec", *options, program, "launch").stdout
    report = work.json("report.json")
    assert sum(report["profile"]["critical_path"].values()) == report["cycles"]
    launches = [e for e in work.json("trace.json")["traceEvents"] if e.get("cat") == "launch"]
    assert len(launches) == report["launches"]
    assert sum(e["dur"] for e in launches) == pytest.approx(report["time_us"], abs=1e-3)
    assert (work.path / "page.html").read_text().endswith("</html>\n")


def test_a_fault_ends_the_program(work, program):
    line = marked_line(SOURCES / "program.asc", "the fault")
    assert f"program.asc:{line}:" in work.command(program, "fault", code=3).stderr
    work.command("aicsim", "exec", "--json=report.json", program, "fault", code=3)
    report = work.json("report.json")
    assert (report["status"], report["findings"][0]["kind"]) == ("fault", "bounds")


def test_misused_memory_is_refused(work, program):
    done = work.command(program, "memory")
    assert done.stdout == f"0 {0x01010101} 100000 100000 0 100000 100000 1\n"
    assert "8 bytes do not fit in 4" in done.stderr


def test_the_platform_follows_the_chip(work, program):
    assert work.command(program, "platform").stdout == "Ascend910B1 24 48 196352 2048\n"
    options = ["--chip", "910b4", "--set", "chip.buffers.ub=65536"]
    done = work.command("aicsim", "exec", *options, "--", program, "platform")
    assert done.stdout.startswith("Ascend910B4 20 40 65280 2048\n")


def test_exec_keeps_its_own_folder_and_the_exit_code(work, program):
    work.write("chip.json", {"format": 1, "name": "mine", "extends": "910b1"})
    options = ["--chip", "chip.json", "--json", "report.json"]
    work.command("aicsim", "exec", *options, "env", "-C", "/", program, "seven", code=7)
    assert work.json("report.json")["chip"] == "mine"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--chip", "950pr"], "built for architecture 2201"),
        (["--set", "chip.nothing=1"], "unknown chip parameter"),
        (["--json", "/dev/full"], "cannot write"),
    ],
)
def test_exec_refuses(work, program, options, message):
    assert message in work.command("aicsim", "exec", *options, program, "launch", code=2).stderr


def build_and_run(work, project, *definitions):
    work.command("cmake", "-S", SOURCES / project, "-B", "build", *definitions)
    work.command("cmake", "--build", "build")
    return work.command("build/demo").stdout


def test_cmake_with_libraries_and_separate_compilation(work):
    assert build_and_run(work, "project") == "STATIC 3510\nSHARED 3510\ncore type 1\n"


def test_ascendc_library(work):
    sdk = work.command("aicsim-cc", "--print-sdk-path").stdout.strip()
    printed = build_and_run(work, "older_project", f"-DASCEND_CANN_PACKAGE_PATH={sdk}")
    assert printed == "105 2.5 42\n"


@pytest.mark.parametrize("launched", ["on_cube", "on_vector"])
def test_an_unused_template_kernel_for_the_other_cores_does_no_harm(work, launched):
    source = f"""#include "acl/acl.h"
        #include "c_api/asc_simd.h"
        template <int n> __global__ __cube__ void on_cube() {{ printf("on_cube %d", n); }}
        template <int n> __global__ __vector__ void on_vector() {{ printf("on_vector %d", n); }}
        int main() {{
            aclrtSetDevice(0);
            {launched}<7><<<1, 0>>>();
            return aclrtSynchronizeDevice();
        }}
    """
    work.command("aicsim-cc", work.write("pair.asc", source), "-o", "pair")
    assert f"{launched} 7" in work.command("./pair").stdout
