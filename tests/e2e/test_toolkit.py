"""The toolkit folder, the header paths, and the precompiled headers."""

import os
from pathlib import Path

import pytest

FILL = """#include "kernel_operator.h"
extern "C" __global__ __vector__ void fill(__gm__ int *y) { *y = VALUE; }
"""


@pytest.fixture
def home(work):
    return Path(work.command("aicsim-cc", "--print-toolkit-path").stdout.strip())


@pytest.mark.parametrize("arch", ["dav-2201", "dav-3510"])
def test_every_header_path_compiles_with_typed_spaces(work, home, arch):
    folder = home / "include"
    forwarding = [p for p in folder.rglob("*.h") if not p.is_symlink()]
    targets = {p.read_text(): p.relative_to(folder) for p in forwarding}
    assert len(forwarding) > 1000
    assert (folder / "basic_api/reg_compute/kernel_reg_compute_utils.h") in forwarding
    for number, path in enumerate(targets.values()):
        assert all((folder / name).exists() for name in path_names(folder / path)), number
    paths = ["kernel_common.h", "lib/matmul/matmul.h", "c_api/sync/sync.h", "toolchain/slog.h"]
    work.write("k.cpp", "".join(f'#include "{path}"\n' for path in paths))
    work.command(
        "aicsim-cc", "-fsyntax-only", "-Werror=address-spaces", f"--npu-arch={arch}", "k.cpp"
    )


def path_names(header):
    return [
        line.removeprefix("#include <").rstrip(">")
        for line in header.read_text().split("\n")
        if line
    ]


def test_a_shared_library_from_bisheng_runs_through_ctypes(work, home):
    source = (
        FILL
        + """#include "acl/acl.h"
    extern "C" int call() {
        int *y, result = 0;
        aclInit(nullptr), aclrtSetDevice(0);
        aclrtMalloc((void **)&y, 4, ACL_MEM_MALLOC_HUGE_FIRST);
        fill<<<1, nullptr, nullptr>>>(y);
        aclrtSynchronizeDevice();
        aclrtMemcpy(&result, 4, y, 4, ACL_MEMCPY_DEVICE_TO_HOST);
        return result + HOST_ONLY;
    }"""
    )
    options = f"""--npu-arch=dav-2201 -O2 -std=c++17 -xasc -I{home}/include -L{home}/lib64 -lruntime
        -lascendcl -lm -fPIC --shared -Xaicore-start -DVALUE=40 -DHOST_ONLY=0 -Xaicore-end
        -Xhost-start -DVALUE=0 -DHOST_ONLY=2 -mavx2 -Xhost-end -o k.so"""
    work.command(
        home / "x86_64-linux/ccec_compiler/bin/bisheng",
        *options.split(),
        work.write("k.cpp", source),
    )
    script = "import ctypes; print(ctypes.CDLL('./k.so').call())"
    assert work.command("python3", "-c", script).stdout == "42\n"


def test_a_project_that_looks_under_ascend_home_path(work, home):
    work.write("k.cpp", FILL.replace("VALUE", "7"))
    work.write(
        "main.cpp",
        """#include "acl/acl_rt.h"
        #include "aclrtlaunch_fill.h"
        int main() {
            void *y;
            int result = 0;
            aclInit(nullptr), aclrtSetDevice(0);
            aclrtMalloc(&y, 4, ACL_MEM_MALLOC_HUGE_FIRST);
            ACLRT_LAUNCH_KERNEL(fill)(1, nullptr, y);
            aclrtSynchronizeDevice();
            aclrtMemcpy(&result, 4, y, 4, ACL_MEMCPY_DEVICE_TO_HOST);
            return result;
        }""",
    )
    work.write(
        "CMakeLists.txt",
        """cmake_minimum_required(VERSION 3.16)
        set(CMAKE_CXX_COMPILER $ENV{ASCEND_HOME_PATH}/bin/bisheng)
        project(p CXX)
        add_compile_options(-Xclang -fno-pch-timestamp)
        include($ENV{ASCEND_HOME_PATH}/compiler/tikcpp/ascendc_kernel_cmake/ascendc.cmake)
        ascendc_library(k STATIC k.cpp)
        add_executable(p main.cpp)
        target_link_libraries(p k $ENV{ASCEND_HOME_PATH}/lib64/libascendcl.so)""",
    )
    env = {"ASCEND_HOME_PATH": str(home), "PATH": os.environ["PATH"]}
    work.command("cmake", "-B", "build", "-DSOC_VERSION=Ascend910B1", env=env)
    work.command("cmake", "--build", "build", env=env)
    work.command("build/p", code=7)


def test_vendor_headers_come_first_and_count_as_a_library(work):
    work.write(
        "kit/include/kernel_operator.h", "__aicore__ inline void Poke(__gm__ int *y) { y[64] = 1; }"
    )
    work.write(
        "k.cpp",
        '#include "kernel_operator.h"\n__global__ __vector__ void k(__gm__ int *y) {\nPoke(y); }',
    )
    assert (
        "lacks include/kernel_operator.h"
        in work.command("aicsim-cc", "--vendor-headers=.", "k.cpp", code=2).stderr
    )
    work.write("kit/impl/utils/debug/asc_simd_debug_traits.h", "")
    work.command("aicsim-cc", "--vendor-headers", "kit", "k.cpp", "-o", "k.elf")
    y = {"name": "y", "dtype": "i32", "shape": [1], "output": True}
    finding = work.run({"kernel": "k.elf", "args": [y]}, code=3)["findings"][0]
    assert (Path(finding["locations"][0]["file"]).name, finding["locations"][0]["line"]) == (
        "k.cpp",
        3,
    )


def test_threads_are_ours_with_the_vendors_headers(work):
    work.write(
        "kit/include/kernel_operator.h",
        "namespace AscendC { enum class RoundMode {}; }\n"
        "#include <simt_api/cpp/kernel_simt_intf.h>",
    )
    for header in "asc_simt.h", "cpp/kernel_simt_intf.h":
        work.write(f"kit/include/simt_api/{header}", "#error theirs")
    work.write("kit/impl/utils/debug/asc_simd_debug_traits.h", "")
    work.write(
        "k.cpp",
        """#include "simt_api/asc_simt.h"
        #include "kernel_operator.h"
        __simt_vf__ void count(__gm__ int *y) {
            y[threadIdx.x] = 0;
            asc_atomic_add(y + threadIdx.x, int(AscendC::Simt::GetThreadIdx()));
        }
        __global__ __vector__ void k(__gm__ int *y) { asc_vf_call<count>(dim3(40), y); }""",
    )
    work.command("aicsim-cc", "--npu-arch=dav-3510", "--vendor-headers=kit", "k.cpp", "-o", "k.elf")
    y = {"name": "y", "dtype": "i32", "shape": [40], "output": True}
    work.run({"kernel": "k.elf", "chip": "950pr", "args": [y]})
    assert list(work.output("y")) == list(range(40))


def test_syntax_only_writes_nothing(work):
    work.write("k.cpp", FILL)
    work.command("aicsim-cc", "-fsyntax-only", "-DVALUE=1", "k.cpp")
    assert "'VALUE'" in work.command("aicsim-cc", "-fsyntax-only", "k.cpp", code=2).stderr
    assert [p.name for p in work.path.iterdir()] == ["k.cpp"]


def test_precompiled_headers_are_reused_and_never_stale(work):
    cache = work.path / "cache"

    def build(value):
        work.write("system/value.h", f"constexpr int VALUE = {value};")
        options = ["-v", "-isystem", "system", "-include", "value.h", "-o", "k.elf"]
        said = work.command("aicsim-cc", *options, "k.cpp", env={"AICSIM_CACHE": str(cache)}).stderr
        y = {"name": "y", "dtype": "i32", "shape": [1], "output": True}
        work.run({"kernel": "k.elf", "args": [y]})
        assert work.output("y")[0] == value
        return "-emit-pch" in said

    work.write("k.cpp", FILL)
    assert build(1)
    first = (work.path / "k.elf").read_bytes()
    assert not build(1)
    assert (work.path / "k.elf").read_bytes() == first
    work.write("k.cpp", "\n" + FILL + "// edited")
    assert not build(1)
    assert build(2)
    for kept in (cache / "headers").glob("*.pch"):
        kept.write_bytes(kept.read_bytes()[:100000])
    build(2)


@pytest.mark.parametrize(
    ("suffix", "library"), [("cpp", "kernel_operator.h"), ("c", "c_api/asc_simd.h")]
)
def test_kernels_share_precompiled_headers_however_they_reach_them(work, suffix, library):
    def build(includes, code=0):
        kernel = "__global__ __vector__ void fill(__gm__ int *y) { *y = value(); }"
        source = work.write(f"k.{suffix}", f"{includes}\n{kernel}\n")
        command = ["aicsim-cc", "-v", source, "-o", "k.elf"]
        cache = {"AICSIM_CACHE": str(work.path / "cache")}
        return work.command(*command, env=cache, code=code).stderr

    def reuses(includes):
        said = build(includes)
        work.run(
            {
                "kernel": "k.elf",
                "args": [{"name": "y", "dtype": "i32", "shape": [1], "output": True}],
            }
        )
        assert work.output("y")[0] == 7
        return "-include-pch" in said and "-emit-pch" not in said

    function = "static inline __aicore__ int value(void) { return 7; }"
    work.write("inner.h", f'#pragma once\n\n#include "{library}"\n#include <float.h>\n{function}\n')
    work.write("outer.h", '/* Nothing of its own. */\n#include "inner.h"\n')
    assert not reuses(f'#include "{library}"\n{function}')
    assert reuses('#include "inner.h"')
    assert reuses('#include "outer.h"')
    assert reuses('#include "outer.h"\n#include <stdarg.h>')

    work.write("inner.h", f'\n#include "{library}"\n\n{function.replace("7", "seven")}\n')
    said = build('#include "outer.h"', code=2)
    assert "inner.h:4: error: use of undeclared identifier 'seven'" in said
    assert "outer.h:2:" in said and f"k.{suffix}:1:" in said
