"""Address spaces as types, and meaning that does not depend on spelling."""

import re

import numpy as np
import pytest


def tensor(name, count, **more):
    return {"name": name, "dtype": "f32", "shape": [count], **more}


def compile_only(work, name, source, *options, code=0):
    work.write(name, source)
    return work.command("aicsim-cc", "-fsyntax-only", name, *options, code=code).stderr


def test_overloads_and_specialisations_tell_spaces_apart(work):
    source = """
    template <class T> struct Where { static constexpr int is = 0; };
    template <class T> struct Where<__gm__ T> { static constexpr int is = 1; using Element = T; };
    template <class T> struct Where<__ubuf__ T> { static constexpr int is = 2; };
    __aicore__ int where(int *) { return 3; }
    __aicore__ int where(__gm__ int *) { return 4; }
    __aicore__ int where(__ca__ int *) { return 5; }
    __aicore__ int where(__cb__ int *) { return 6; }
    using Words = __gm__ int *;
    template <class T> __global__ __vector__ void k(__gm__ T *y, Words z) {
        typename Where<__gm__ T>::Element own = Where<T>::is;
        y[0] = own, y[1] = Where<__gm__ T>::is, y[2] = Where<__ubuf__ T>::is;
        z[3] = where(&own), z[4] = where(y);
        z[5] = where((__ca__ int *)0), z[6] = where((__cb__ int *)0);
    }
    #include "acl/acl.h"
    int main() {
        int y[7];
        GM_ADDR memory;
        aclInit(nullptr), aclrtSetDevice(0);
        aclrtMalloc((void **)&memory, sizeof y, ACL_MEM_MALLOC_HUGE_FIRST);
        k<<<1, nullptr, nullptr>>>((int *)memory, (Words)memory);
        aclrtSynchronizeDevice();
        aclrtMemcpy(y, sizeof y, memory, sizeof y, ACL_MEMCPY_DEVICE_TO_HOST);
        for (int n : y) printf("%d", n);
    }"""
    work.command("aicsim-cc", work.write("k.asc", source), "-Werror=address-spaces", "-o", "k")
    assert work.command("./k").stdout == "0123456"


@pytest.mark.parametrize(
    ("name", "statement"),
    [
        ("k.c", "own(ub)"),
        ("k.c", "asc_copy_gm2ub(gm, ub, 32)"),
        ("k.cpp", "own(ub)"),
        ("k.cpp", "gm = ub"),
        ("k.cpp", "AscendC::GlobalTensor<float>().SetGlobalBuffer(ub)"),
        ("k.cpp", "float *plain = gm; own(ub)"),
    ],
)
def test_one_memory_for_another_is_an_error(work, name, statement):
    header = "c_api/asc_simd.h" if name == "k.c" else "kernel_operator.h"
    source = f"""#include "{header}"
    __aicore__ void own(__gm__ float *gm) {{}}
    __global__ __vector__ void k(__gm__ float *gm) {{ __ubuf__ float ub[8]; {statement}; }}"""
    said = compile_only(work, name, source, code=2)
    assert f"{name}:3: error" in said
    assert "__ubuf__" in said
    assert "__gm__" in said


@pytest.mark.parametrize("name", ["k.c", "k.cpp"])
def test_plain_pointers_still_build_with_a_warning(work, name):
    source = """#include "c_api/asc_simd.h"
    __aicore__ static void load(float *to, float *from) { asc_copy_gm2ub_sync(to, from, 32); }
    __global__ __vector__ void k(float *x, __gm__ float *y) {
        __ubuf__ float ub[8];
        load(ub, x);
        asc_copy_ub2gm_sync(y, ub, 32);
    }"""
    assert "[-Waddress-spaces]" in compile_only(work, name, source)
    assert compile_only(work, name, source, "-Wno-address-spaces") == ""
    compile_only(work, name, source, "-Werror=address-spaces", code=2)
    work.run(
        {"kernel": name, "args": [tensor("x", 8, input={"fill": 2}), tensor("y", 8, output=True)]}
    )
    assert work.output("y").tolist() == [2] * 8


def test_host_code_fills_a_kernels_struct_with_plain_pointers(work):
    source = """struct Params { GM_ADDR y; };
    __aicore__ int where(__ca__ int *) { return 1; }
    __aicore__ int where(__cb__ int *) { return 2; }
    __global__ __vector__ void k(Params p, GM_ADDR z) { *p.y = *z = where((__cb__ int *)0); }
    void start(uint8_t *y, void *z) { k<<<1, nullptr, nullptr>>>(Params{y}, z); }"""
    assert "do not see __gm__ [-Waddress-spaces]" in compile_only(work, "k.asc", source, "-c")


def test_a_qualifier_that_the_file_tests_for_is_never_given_up(work):
    source = """template <class P> constexpr bool in_gm = false;
    template <class T> constexpr bool in_gm<__gm__ T *> = true;
    __global__ __vector__ void k(__gm__ int *y) { int *plain = y; *y = in_gm<decltype(plain)>; }"""
    said = compile_only(work, "k.cpp", source, code=2)
    assert "k.cpp:3: error" in said
    assert "k.cpp:2: note: this tests for __gm__" in said


def test_an_error_that_mixes_no_pointers_is_compiled_once(work):
    source = """template <class T> __aicore__ void put(__gm__ T *y) { typo(y); }
    __aicore__ void take(__gm__ int *) {}
    __global__ __vector__ void k(__gm__ float *y) { put(y), take(1.0f), take(y); }"""
    said = compile_only(work, "k.cpp", source, "-v", code=2)
    assert said.count(" -fsyntax-only ") == 1
    assert said.count("error: ") == 3


def test_structs_are_copied_to_and_from_memories(work):
    source = """struct Pair { float a, b; };
    __aicore__ float sum(const Pair &p) { return p.a + p.b; }
    template <class T> __aicore__ T get(__ubuf__ T *from) { return from[0]; }
    template <class T> __aicore__ void move(__ubuf__ T *to, __gm__ T *from) { to[0] = from[1]; }
    __global__ __vector__ void k(__gm__ Pair *x, __gm__ Pair *y) {
        __ubuf__ Pair ub[2];
        Pair first = *x;
        move(ub, x), move(&ub[1].a, &x->a);
        Pair second(ub[0]);
        y[0] = second;
        y[1] = Pair{sum(x[1]), get(ub).a + ub[1].a + first.a};
    }"""
    work.write("k.cpp", source)
    work.write("x.npy", np.array([1, 2, 4, 8], np.float32))
    args = [tensor("x", 4, input="x.npy"), tensor("y", 4, output=True)]
    work.run({"kernel": "k.cpp", "flags": ["-Werror=address-spaces"], "args": args})
    assert work.output("y").tolist() == [4, 8, 12, 7]


# A race through two registers, in hardware loops, between arrays in UB.
SPELT = """#include "c_api/asc_simd.h"
{preamble}
__simd_vf__ void {function}(__ubuf__ float *x, uint16_t rows, uint16_t columns) {{
    {registers};
    vector_bool all = asc_create_mask_b32(PAT_ALL);
    for ({index} row = {zero}; row < rows; row++) {{
        for ({index} column = {zero}; column < columns; column++) {{
            asc_loadalign({first}, x + 64 * column);
            asc_storealign(x + 512 + 64 * column, {first}, all);
        }}
    }}
    asc_loadalign({second}, x + 512);
    asc_storealign(x + 1024, {second}, all);
}}
__global__ __aicore__ void k(__gm__ float *x, __gm__ float *y) {{
    {array};
    uint32_t {bytes} = 512;
    asc_copy_gm2ub_sync(ub, x, {bytes});
    for (int i = 0; i < 10; i++)
        {function}(ub, 64, 2);
    asc_sync();
    asc_copy_ub2gm_sync(y, ub + 512, {bytes});
}}
"""
PLAIN = {
    "preamble": "",
    "function": "f",
    "registers": "vector_float first, second",
    "first": "first",
    "second": "second",
    "index": "uint16_t",
    "zero": "0",
    "array": "__ubuf__ float ub[2048]",
    "bytes": "bytes",
}
RENAMED = {
    "function": "MatmulConvert",
    "registers": "vector_float v0_reg, v1_reg",
    "first": "v0_reg",
    "second": "v1_reg",
    "bytes": "block_idx",
}
ALIASED = {
    "preamble": "typedef unsigned short Index; typedef float Tile[2048]; typedef vector_float R;",
    "registers": "R first; R second",
    "index": "Index",
    "array": "__ubuf__ Tile ub",
}
GROUPED = {
    "preamble": "typedef __ubuf__ float Element;",
    "registers": "vector_float both[2]",
    "first": "both[0]",
    "second": "both[1]",
    "array": "Element ub[2048]",
}
IN_A_STRUCT = {
    "preamble": "struct Two { int unused; vector_float a; vector_float b; };",
    "registers": "struct Two two",
    "first": "two.a",
    "second": "two.b",
}
IN_NAMESPACES = {
    "preamble": "namespace my { template <class T> using Tile = __ubuf__ T[2048]; }",
    "index": "std::uint16_t",
    "array": "my::Tile<float> ub",
}
DEDUCED = {"index": "auto", "zero": "uint16_t(0)"}


def outcome(work, name, spelling):
    work.write(name, SPELT.format(**PLAIN | spelling))
    args = [tensor("x", 128, input={"fill": 3}), tensor("y", 128, output=True)]
    report = work.run({"kernel": name, "chip": "950pr", "args": args}, code=None)
    findings = [(f["kind"], [at["line"] for at in f["locations"]]) for f in report["findings"]]
    return report["cycles"], report["cube_cores"], findings


@pytest.mark.parametrize(
    ("name", "more"), [("k.c", []), ("k.cpp", [IN_NAMESPACES, DEDUCED])], ids=["c", "cpp"]
)
def test_respelt_kernels_have_the_same_cycles_and_findings(work, name, more):
    cycles, cube_cores, findings = plain = outcome(work, name, {})
    assert cube_cores == 0
    assert [(kind, sorted(lines)) for kind, lines in findings] == [("race", [9, 12])]
    for spelling in [RENAMED, ALIASED, GROUPED, IN_A_STRUCT, *more]:
        assert outcome(work, name, spelling) == plain, spelling
    # The types do matter: these are no hardware loops, and that is one register.
    assert outcome(work, name, {"index": "uint32_t"})[0] != cycles
    assert outcome(work, name, {"second": "first"})[2] == []


@pytest.mark.parametrize("helper", ["Helper", "MatmulHelper"])
def test_only_instructions_make_a_kernel_a_mix(work, helper):
    source = f"""#include "kernel_operator.h"
    using namespace AscendC;
    constexpr auto kHere = TPosition::VECIN;
    __aicore__ __attribute__((noinline)) void {helper}(LocalTensor<float> to, __gm__ float *x) {{
        GlobalTensor<float> from;
        from.SetGlobalBuffer(x);
        DataCopy(to, from, 8);
    }}
    __global__ __aicore__ void k(__gm__ float *x) {{ {helper}({{kHere, 0, 8}}, x); }}"""
    work.write("k.cpp", source)
    report = work.run({"kernel": "k.cpp", "args": [tensor("x", 8, input={"fill": 0})]})
    assert (report["cube_cores"], report["vector_cores"]) == (0, 1)


def test_a_task_type_may_be_any_constant(work):
    source = """constexpr auto kType = KERNEL_TYPE_AIC_ONLY;
    __global__ __aicore__ void k() { KERNEL_TASK_TYPE_DEFAULT(kType); }"""
    report = work.run({"kernel": str(work.write("k.cpp", source)), "args": []})
    assert (report["cube_cores"], report["vector_cores"]) == (1, 0)


def test_names_are_looked_up_as_in_cpp(work):
    """`sqrt` is also the library's, `inner` is called, and the called `first` is another."""
    source = """#include <cmath>
    extern "C" __global__ __aicore__ void first(__gm__ float *y) { y[0] = y[1] = 7; }
    extern "C" __global__ __aicore__ void inner(__gm__ float *y) { y[1] = 2; }
    namespace my {
    __aicore__ void first(__gm__ float *y) { y[0] = 1; }
    __global__ __aicore__ void other(__gm__ float *y) { first(y); inner(y); }
    }
    extern "C" __global__ __aicore__ void sqrt(__gm__ float *y) { y[0] = y[1] = 3; }"""
    work.write("k.cpp", source)
    for entry, expected in [("first", [7, 7]), ("other", [1, 2]), ("sqrt", [3, 3])]:
        args = [tensor("y", 2, output=True)]
        work.run({"kernel": "k.cpp", "entry": entry, "core": "vector", "args": args})
        assert work.output("y").tolist() == expected


def test_launch_headers_see_through_aliases(work):
    source = """using Count = uint32_t; using Floats = __gm__ float *; struct Plan { int n; };
    template <class A, class B> using First = A;
    extern "C" __global__ __vector__ void k(Floats x, Count n, Plan p, First<float, int> f) {}"""
    work.command("aicsim-cc", work.write("k.cpp", source), "-c", "--launch-headers=out")
    header = (work.path / "out/aclrtlaunch_k.h").read_text()
    types = re.findall(r", ([\w *]+?) ?a\d", header)
    assert types == ["void *", "uint32_t", "const void *", "float"]


def test_globals_and_assembly_of_the_vendors_dialect(work):
    source = """template <int k> struct Times { [aicore] Times(int a) { n = k * a; } int n = 0; };
    using Extent = Times<2>;
    template <int a> struct View {
    public:
        static const Extent whole;
        [aicore] View(const Extent &e = whole) : n(e.n) {}
        int n;
    };
    template <int a> const Extent View<a>::whole{a};
    inline __gm__ float *out = nullptr;
    int calls;
    template <class T> __simt_vf__ __launch_bounds__(64) inline void never(T) { no(threadIdx); }
    __global__ __vector__ void k(__gm__ float *y) {
        uint64_t before = 0, after = 0;
        asm volatile("MOV %0, SYS_CNT\\n" : "+l"(before));
        for (out = y; calls < 1000; calls++) __asm__("NOP");
        asm volatile("mov %0, SYS_CNT" : "=l"(after));
        out[0] = View<21>().n, out[1] = after > before;
        if (out[1] < 0) asm volatile("MOV COND, %0" : "+l"(after));
    }"""
    work.run({"kernel": str(work.write("k.cpp", source)), "args": [tensor("y", 2, output=True)]})
    np.testing.assert_array_equal(work.output("y"), [42, 1])


def test_an_initialiser_that_would_not_run_is_refused(work):
    source = """__aicore__ int now() { return get_sys_cnt(); }
    int started = now();
    __global__ __vector__ void k(__gm__ int *y) { *y = started; }"""
    done = work.command("aicsim-cc", work.write("k.cpp", source), code=2)
    assert "initialization" in done.stderr


@pytest.mark.parametrize(("cast", "code"), [("(__ssbuf__ int *)", 0), ("(Shared)", 2)])
def test_a_cast_into_the_ssbuffer_names_it(work, cast, code):
    source = f"""using Shared = __ssbuf__ int *;
    __global__ __vector__ void k() {{ Shared word = {cast}32; *word = 1; }}"""
    said = compile_only(work, "k.cpp", source, "--npu-arch=dav-3510", code=code)
    assert ("cannot use an alias" in said) == bool(code)
