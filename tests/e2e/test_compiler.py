"""aicsim-cc on bare kernels, the guest's C library, and the loader."""

import random
import struct
from pathlib import Path

import numpy as np
import pytest
from conftest import KERNELS, Workspace

SOURCES = KERNELS / "toolchain"


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    work = Workspace(tmp_path_factory.mktemp("library"))
    work.command("aicsim-cc", SOURCES / "library.c", "-o", "library.elf")
    return work.path / "library.elf"


def rounded_to_bf16(x):
    mantissa, exponent = np.frexp(x)
    return np.ldexp(np.rint(mantissa * 256) / 256, exponent)


def test_maths_matches_numpy(work, library):
    special = [0.0, 0.5, -0.5, 1.5, 2.5, -3.0, 8.0, 1000.0, 1e-9, 1 + 2**-8, 2.0**60]
    x = np.concatenate([special, np.random.default_rng(1).normal(0, 20, 53)])
    work.write("x.npy", x.view(np.uint64))
    arguments = [
        {"name": "x", "dtype": "u64", "shape": [64], "input": "x.npy"},
        {"name": "y", "dtype": "u64", "shape": [15, 64], "output": True},
        {"name": "count", "dtype": "i32", "value": 64},
    ]
    work.run({"kernel": str(library), "entry": "maths", "args": arguments})
    y = work.output("y").view(np.float64)
    with np.errstate(all="ignore"):
        away = np.copysign(np.floor(np.abs(x) + 0.5), x)
        exact = [np.floor(x), np.ceil(x), np.trunc(x), away, np.rint(x), np.sqrt(x)]
        close = [f(x) for f in (np.exp, np.exp2, np.log, np.log2, np.log10, np.tanh)]
        np.testing.assert_array_equal(y[:6], exact)
        np.testing.assert_allclose(y[6:13], [*close, x ** x[::-1]], rtol=1e-13)
        np.testing.assert_array_equal(y[13:], [np.fmod(x, x[::-1]), rounded_to_bf16(x)])


def dialect_job(work, library, seven=7, **more):
    arguments = [{"name": "seven", "dtype": "i64", "value": seven}]
    job = {"kernel": str(library), "entry": "dialect", "blocks": 2, "args": arguments}
    return work.write("job.json", job | more)


def test_local_arrays_task_types_and_strings(work, library):
    lines = work.command("aicsim", "run", dialect_job(work, library)).stdout.splitlines()
    assert "cube 1: 1000000 1000020 4000000" in lines
    assert "vector: 96 42 0 96 96" in lines
    assert f"ababcdefg 9 1 {-(1000000007 // 7)}" in lines
    assert work.run(dialect_job(work, library, tiling_key=5))["cube_cores"] == 0


def test_assert_points_at_the_users_line(work, library):
    finding = work.run(dialect_job(work, library, seven=3), code=3)["findings"][0]
    line = (SOURCES / "library.c").read_text().splitlines()[finding["locations"][0]["line"] - 1]
    assert finding["kind"] == "assert"
    assert "assert(labs" in line


def test_template_kernels_are_found_by_name_despite_a_main(work):
    source = """template <int n> __global__ __vector__ void show() { printf("n is %d\\n", n); }
                int main() { show<1><<<1, 0, 0>>>(); show<2><<<1, 0, 0>>>(); }"""
    work.command("aicsim-cc", work.write("k.cpp", source), "--device-only", "-o", "k.elf")

    def run(entry, code):
        job = work.write("job.json", {"kernel": "k.elf", "entry": entry, "args": []})
        return work.command("aicsim", "run", job, code=code)

    assert "n is 2" in run("show<2>", 0).stdout
    assert "several kernels" in run("show", 2).stderr


@pytest.mark.parametrize(
    ("name", "source", "message"),
    [
        ("k.asc", "\n__global__ void k(int x) { x = no; }", "'no'\n    2 | __global__ void k("),
        ("k.c", "\nvoid k(void) {\n", "k.c:2: error: this '{' is never closed"),
        ("k.c", "\n__ubuf__ int table[4];", "k.c:2: error: an array in an on-chip buffer"),
        ("k.c", "__global__ __mix__(2, 2) void k(void) {}", "__mix__ takes"),
        ("k.c", "int f(void); int k(void) { return f(); }", "undefined symbol: f"),
        ("k.c", "__simt_vf__ void f(void) {}", "SIMT"),
        ("k.c", "__simd_vf__ void f(void) {}", "vector registers, which dav-2201"),
        ("k.cpp", "__global__ void k() { *AscendC::GetHcclContext() = 1; }", "between chips"),
        ("k.c", '#include "tensor_api/tensor.h"', "--vendor-headers"),
        ("k.c", '#include "aclnn_add.h"', "does not support operator packages"),
        ("k.txt", "", "must end in .c, .asc or .cpp"),
    ],
)
def test_errors_name_their_cause(work, name, source, message):
    work.write(name, source)
    assert message in work.command("aicsim-cc", "--device-only", name, "-o", "k", code=2).stderr
    assert not (work.path / "k").exists()


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("Cast<float, half, RoundMode::CAST_FLOOR>(1.0f)", "to odd or to the nearest"),
        ("Reg::ReduceMax<float, Reg::MaskMergeMode::MERGING>(x, x, mask)", "does not merge"),
    ],
)
def test_modes_that_do_not_exist_are_refused(work, statement, message):
    work.write(
        "k.cpp",
        f"""#include "kernel_operator.h"
        using namespace AscendC;
        __aicore__ void k(Reg::RegTensor<float> &x, Reg::MaskReg &mask) {{ {statement}; }}""",
    )
    done = work.command("aicsim-cc", "k.cpp", "--cce-aicore-arch=dav-c310-vec", code=2)
    assert message in done.stderr


def test_an_older_core_name_chooses_the_architecture(work):
    work.write("k.c", '_Static_assert(__NPU_ARCH__ == 3510, "");')
    work.command("aicsim-cc", "k.c", "--cce-aicore-arch=dav-c310-vec", "-o", "k.elf")
    assert (
        "dav-m200" in work.command("aicsim-cc", "k.c", "--cce-aicore-arch=dav-m200", code=2).stderr
    )


def test_bad_options_lose_nothing(work):
    source = work.write("k.c", "void k(void) {}")
    assert "also an input" in work.command("aicsim-cc", "k.c", "-o", "./k.c", code=2).stderr
    assert source.read_text() == "void k(void) {}"
    assert "dav-2201" in work.command("aicsim-cc", "k.c", "--npu-arch=dav-220", code=2).stderr


def test_host_variables_start_as_zeros(work):
    source = """void dirty() { volatile int words[8]; for (auto &word : words) word = 7; }
                int unset() { int size; return size; }
                int main() { dirty(); return unset(); }"""
    work.command("aicsim-cc", work.write("host.asc", source), "-o", "host")
    work.command("./host")


def test_a_suffix_may_be_in_capitals(work):
    work.command("aicsim-cc", work.write("K.C", "__global__ void k(void) {}"), "-o", "k.elf")
    assert "K.C" in work.command("aicsim", "disasm", "k.elf").stdout


def test_dependencies_cover_every_pass(work):
    work.write("my folder/cube only.h", "")
    text = '\ufeff#ifdef __DAV_C220_CUBE__\r\n#include "cube only.h"\r\n#endif\r\nvoid k(void) {}'
    work.write("k.c", text)
    work.command("aicsim-cc", "k.c", "-I", "my folder", "-MD", "-o", "k.elf")
    rule = (work.path / "k.d").read_text()
    assert rule.startswith("k.elf: \\\n  k.c")
    assert "my\\ folder/cube\\ only.h" in rule
    assert "prelude/dialect.h" in rule


def test_newer_and_foreign_files_are_refused(work, library):
    header = struct.pack("<III", 1, 2201, 2)
    contents = library.read_bytes()
    assert contents.count(header) == 1
    (work.path / "new.elf").write_bytes(contents.replace(header, struct.pack("<III", 9, 2201, 2)))
    assert "format 9 is newer" in work.command("aicsim", "disasm", "new.elf", code=2).stderr
    (work.path / "host.elf").write_bytes(Path("/bin/sh").read_bytes())
    assert "not a kernel file" in work.command("aicsim", "disasm", "host.elf", code=2).stderr


def test_damaged_files_never_crash(work, library):
    original = library.read_bytes()
    sections = struct.unpack_from("<Q", original, 0x28)[0]
    headers = [*range(4, 240), *range(sections, len(original))]
    rng = random.Random(1)
    codes = set()
    for attempt in range(40):
        damaged = bytearray(original if attempt % 8 else original[: rng.randrange(len(original))])
        for place in rng.sample(headers, 12):
            if place < len(damaged):
                damaged[place] = rng.choice([0, 1, 0x7F, 0xFF])
        (work.path / "k.elf").write_bytes(damaged)
        codes.add(work.command("aicsim", "disasm", "k.elf", code=None).returncode)
    assert codes == {0, 2}


COPY_ANYWHERE = """#include "kernel_operator.h"
    using namespace AscendC;
    __aicore__ __attribute__((noinline)) void Load(LocalTensor<int> to, GM_ADDR x) {
        GlobalTensor<int> from;
        from.SetGlobalBuffer((int *)x);
        DataCopy(to, from, 8);
    }
    __aicore__ void Body(GM_ADDR x) {
        TASK_TYPE
        Load(LocalTensor<int>(TPosition::VECIN, 0, 8), x);
        __VEC_SCOPE__ {}
    }
    __global__ __aicore__ void load(GM_ADDR x) { Body(x); if (!x) Body(x + 32); }"""


@pytest.mark.parametrize(
    ("task_type", "cube_cores"),
    [("", 0), ("KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_MIX_AIC_1_1);", 1)],
)
def test_cores_come_from_a_helper_and_not_from_its_copies(work, task_type, cube_cores):
    kernel = work.write("k.cpp", COPY_ANYWHERE.replace("TASK_TYPE", task_type))
    x = {"name": "x", "dtype": "i32", "shape": [8], "input": {"fill": 0}}
    report = work.run({"kernel": str(kernel), "chip": "950pr", "args": [x]})
    assert (report["cube_cores"], report["vector_cores"]) == (cube_cores, 1)


def test_a_kernel_may_have_the_name_of_a_maths_function(work):
    source = """#include <math.h>
        extern "C" __global__ __aicore__ void exp(__gm__ float *y) { y[0] = expf(y[0]); }"""
    y = {"name": "y", "dtype": "f32", "shape": [1], "input": {"fill": 1}, "output": True}
    work.run({"kernel": str(work.write("k.cpp", source)), "blocks": 1, "args": [y]})
    assert work.output("y")[0] == np.float32(np.e)
