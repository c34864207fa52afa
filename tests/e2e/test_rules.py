"""The reference's rules for each call, and the checks that enforce them."""

import pytest
from conftest import KERNELS


def test_a_check_takes_no_time_and_changes_no_register(work):
    arguments = [
        {"name": "y", "dtype": "i64", "shape": [4], "output": True},
        {"name": "n", "dtype": "u32", "value": 95},
    ]
    job = {"kernel": str(KERNELS / "core/checks.cpp"), "blocks": 1, "args": arguments}
    report = work.run(job, "--set=chip.scalar.icache.miss_cycles=0")
    plain_cycles, plain_total, cycles, total = work.output("y")
    assert abs(cycles - plain_cycles) <= 1 and total == plain_total == 95
    assert [finding["message"] for finding in report["findings"]] == ["91 and 123456789"]
    work.rows_tested("undefine")


TILING, SHAPE = "SoftMaxTiling()", "{8, 64, 8, 64}"
AS_NHWC = "TransposeParamsExt(1, 4, 4, 4, TransposeType::TRANSPOSE_NCHW2NHWC)"
BY_BITS = "SELMODE::VSEL_TENSOR_SCALAR_MODE, 64"
KEEP = "PipeBarrier<PIPE_ALL>(); DataCopy(gm, {}, 64)"
SHAPES = "uint32_t to[] = {8, 16}, column[] = {8, 1}, row[] = {1, 16}"
NO_PAD = "DataCopyPadExtParams<float>()"


def first_flash_step(options, columns):
    operands = f"d, ub<float>(24), ub<float>(20), a, b, b, b, scratch(@ + zero), {TILING}"
    shape = f"{{16, {columns}, 16, {columns}}}"
    return f"SoftmaxFlashV2<float, false, false, {options}>({operands}, {shape})"


# A statement with a gap, what breaks the rule there and what mends it, the severity on 2201 and on
# 3510, and words of the message. `zero` hides a value from the compiler.
RULES = [
    ("Select(ub<@>(0), scratch(32), ub<@>(8), ub<@>(16), SELMODE::VSEL_CMPMASK_SPR, 64)",
     "int32_t", "float", "error", None, "Select does not take i32"),
    ("Adds(ub<@>(0), ub<@>(8), 1, uint64_t(8), 1, {})", "int64_t", "int32_t",
     "error", "error", "does not take i64"),
    ("AddReluCast(ub<@>(0), a, b, 64)", "float", "half", "error", "error",
     "does not make f32 from f32"),
    ("SetDeqScale(half(1)); CastDequant(ub<@>(0), ub<int32_t>(8), 64)", "int16_t", "half",
     "error", "error", "does not make i16 from i32"),
    ("Duplicate(ub<@>(0), {}, 64)", "double", "float", "error", "error", "does not take f64"),
    (f"Transpose(ub<@>(0), ub<@>(8), scratch(4096), {AS_NHWC})", "int64_t", "half",
     "error", "error", "NHWC does not take i64"),
    ("@(d, a, 1.0F, 64)", "Subs", "Adds", "error", None, "there is no Subs"),
    ("Cast(d, ub<half>(8), RoundMode(@ + zero), 64)", "1", "0", "error", "error",
     "no mode CAST_RINT"),
    ("Abs(d, a, uint64_t(64), 1, {uint16_t(@ + zero), 1, 8, 8})", "0", "1", "warning", "warning",
     "dstBlkStride is 0"),
    ("Brcb(@, a, 1, {1, 8})", "a", "d", "warning", "warning", "the same memory"),
    ("Compares(scratch(32), a, 1.0F, CMPMODE::LT, @ + zero)", "56", "64", "warning", None,
     "not a multiple of 256 bytes"),
    ("WholeReduceSum(d, a, 8, @ + zero, 1, 1, 0)", "256", "255", "error", "warning",
     "at most 255 repeats"),
    ("ReduceMax(d, a, ub<float>(32, @), 1024, false)", "24", "32", "warning", None,
     "needs 128 bytes"),
    (f"Transpose(ub<half>(0), ub<half>(8), scratch(@), {AS_NHWC})", "3040", "3072", "error", None,
     "needs 3072 bytes"),
    ("DataCopy(gm, a, @ + zero)", "12", "16", "warning", "warning", "moves only 8 elements"),
    (f"DataCopyPad(d, gm, DataCopyExtParams(1, @ + zero, 0, 0, 0), {NO_PAD})", "7", "8",
     "warning", "warning", "blockLen of 7 bytes"),
    ("TPipe one; @; TPipe other", "", "one.Destroy()", "warning", "warning", "another is alive"),
    ("pipe_barrier(@)", "PIPE_FIX", "PIPE_MTE3", "error", "error", "no PIPE_FIX"),
    (f"TPipe pipe; TBuf<> all; pipe.InitBuffer(all, @ << 10);"
     f"Select(d, scratch(32), a, 1.0F, {BY_BITS})",
     "185", "184", "warning", None, "overwrites UB at offset 188416"),
    ("And(ub<@>(0), ub<@>(8), ub<@>(16), uint64_t(8), 1, {})", "int32_t", "int16_t",
     "error", None, "And with a mask does not take i32"),
    ("Add(d, a, b, uint64_t(@ + zero), 1, {})", "65", "64", "warning", "warning",
     "more than the 64 elements"),
    ("Select(d, scratch(32), a, 1.0F, SELMODE(@ + zero), 64)", "2", "1", "error", "error",
     "needs VSEL_TENSOR_SCALAR_MODE"),
    ("uint64_t m[] = {8, 0}; SetMaskCount();"
     "Select(d, scratch(32), a, b, SELMODE(@ + zero), m, 1, {}); SetMaskNorm()", "2", "0",
     "error", None, "cannot take a mask in counter mode"),
    ("Select<float, uint8_t, false>(d, scratch(32), a, b, SELMODE(0), @ + zero, 1, {})", "0", "8",
     "warning", "warning", "although isSetMask is false"),
    ("ShiftLeft(ub<int16_t>(0), ub<int16_t>(8), int16_t(@ + zero), 64)", "17", "16",
     "warning", None, "is 17, and must be from 0 to 16"),
    ("ShiftRight(ub<int32_t>(0), ub<int32_t>(8), 3, 64, 1, {}, @ + zero)", "1", "0",
     None, "error", "cannot round"),
    ("DataCopy(gm, a, Nz2NdParamsFull(1, 1, @ + zero, 1, 1, 16, 1))", "8", "16",
     "error", "warning", "dValue is 8, and must be a multiple of 16"),
    ("GlobalTensor<int64_t> wide; wide.SetGlobalBuffer((__gm__ int64_t *)y);"
     "DataCopyPad(ub<int64_t>(0), wide, {1, 8, 0, 0, 0}, {true, 0, 1, int64_t(@) + zero})",
     "7", "0", "error", "error", "only with 0"),
    ("PipeBarrier<@>()", "PIPE_S", "PIPE_V", "warning", "error", "does not take PIPE_S"),
    ("SetCtrlSpr<@>(0)", "20, 21", "48, 48", "error", "error", "bits 20 to 21"),
    ("@", "SyncAll()", "", "warning", "warning", "__mix__(0, 1)"),
    (f"{SHAPES}; Broadcast<float, 2, @>(d, a, to, column, scratch(4096))", "0", "1",
     "error", None, "stretch axis 0"),
    (f"{SHAPES}; to[1] = row[1] = @ + zero; Broadcast<float, 2, 0>(d, a, to, row, scratch(4096))",
     "20", "16", "error", None, "a row of 20 elements"),
    ("CumSum(d, b, a, scratch(8192), {8, @ + zero})", "20", "24", "error", "error",
     "rows of 20 elements"),
    (f"Sin<float, @>(d, a, scratch(1024), 64); {KEEP.format('a')}", "true", "false",
     "error", None, "undefined"),
    ("Silu(@, a, 64)", "a", "d", "error", "warning", "may not overlap its source"),
    ("Tanh(@, a, scratch(512), 64)", "a", "d", "warning", "warning", "may not overlap its source"),
    ("Tanh(d, a, scratch(@ + zero), 64)", "96", "256", "error", "warning", "needs 256 bytes"),
    ("Tanh(d, a, scratch(@ + zero), 64)", "128", "256", "warning", "warning", "needs 256 bytes"),
    (f"SoftMax(d, a, ub<uint8_t>(@, 8192), {TILING}, {SHAPE})", "6", "32", "warning", "warning",
     "scratch space may not overlap"),
    (f"SoftMax(d, a, scratch(8192), {TILING}, {{2, @ + zero, 2, 10}})", "10", "16",
     "error", "error", "not a whole number of 32-byte blocks"),
    (first_flash_step("false", 64), "256", "8192", "error", "warning", "of scratch space"),
    (first_flash_step("false", 16), "256", "8192", "error", "error", "of scratch space"),
    (first_flash_step("false, true", 64), "256", "8192", "error", "error", "of scratch space"),
    (first_flash_step("true", 64), "5436", "5440", None, "warning", "needs 5440 bytes"),
    (f"Tanh(d, a, scratch(256), 64); {KEEP.format('@')}", "ub<float>(32)", "d",
     "error", None, "undefined"),
]  # fmt: skip


@pytest.mark.parametrize(("arch", "chip"), [(2201, "910b1"), (3510, "950pr")])
def test_each_broken_rule_draws_its_finding_and_its_twin_none(work, arch, chip):
    statements = [text.replace("@", gap) for text, *gaps in RULES for gap in gaps[:2]]
    cases = (f"case {i}: {{ {statement}; break; }}\n" for i, statement in enumerate(statements))
    work.write("statements.inc", "".join(cases))
    source = KERNELS / "core/rules.cpp"
    work.command("aicsim-cc", source, "-I.", "-o", "rules.elf", f"--npu-arch=dav-{arch}")

    def findings(which):
        arguments = [
            {"name": "y", "dtype": "f32", "shape": [64], "input": {"fill": 0}, "output": True},
            {"name": "which", "dtype": "u32", "value": which},
            {"name": "zero", "dtype": "u32", "value": 0},
        ]
        job = {"kernel": "rules.elf", "blocks": 1, "args": arguments}
        return work.run(job, f"--chip={chip}", code=None)["findings"]

    wrong = []
    for i, (text, _, _, older, newer, words) in enumerate(RULES):
        severity = older if arch == 2201 else newer
        found = [(f["severity"], words in f["message"]) for f in findings(2 * i)[:1]]
        if found != ([(severity, True)] if severity else []) or findings(2 * i + 1):
            wrong.append((text, findings(2 * i)[:1], findings(2 * i + 1)[:1]))
    assert wrong == []


IN_C_API = """#include "c_api/asc_simd.h"
__global__ __vector__ void kernel(void) {
    __ubuf__ ELEMENT tensor[128];
    STATEMENT;
}"""
ON_REGISTERS = "__VEC_SCOPE__ { vector_@ r; asc_loadalign(r, tensor); vector_bool all; %s; }"


def compile_call(work, name, arch, element, statement, code):
    text = IN_C_API.replace("STATEMENT", statement).replace("@", element)
    work.write(name, text.replace("ELEMENT", element))
    options = ["-fsyntax-only", f"--npu-arch=dav-{arch}"]
    return work.command("aicsim-cc", name, *options, code=code).stderr


@pytest.mark.parametrize("name", ["call.c", "call.cpp"])
@pytest.mark.parametrize(
    ("arch", "statement", "refused", "taken"),
    [
        (2201, "asc_and(tensor, tensor, tensor, 64)", "int32_t", "int16_t"),
        (3510, ON_REGISTERS % "asc_add(r, r, r, all)", "int64_t", "int32_t"),
        (3510, ON_REGISTERS % "asc_xor(r, r, r, all)", "float", "uint32_t"),
    ],
    ids=["memory", "wide", "logic"],
)
def test_the_c_api_compiles_only_for_its_types(work, name, arch, statement, refused, taken):
    assert f"{name}:4: error" in compile_call(work, name, arch, refused, statement, 2)
    assert compile_call(work, name, arch, taken, statement, 0) == ""


@pytest.mark.parametrize(
    ("statement", "lacking", "having"),
    [("asc_exp(tensor, tensor, 64)", 3510, 2201), ("asc_set_gm2ub_loop_size(1, 1)", 2201, 3510)],
)
def test_a_call_of_the_other_architecture_draws_a_warning(work, statement, lacking, having):
    warning = f"call.c:4: warning: architecture {lacking}"
    assert warning in compile_call(work, "call.c", lacking, "float", statement, 0)
    assert compile_call(work, "call.c", having, "float", statement, 0) == ""


def test_register_calls_compile_only_for_their_pairs_of_types(work):
    calls = {
        "Pack(get<@>(), get<uint32_t>())": ("int16_t", "uint16_t"),
        "Reduce(get<@>(), get<int16_t>(), all)": ("int16_t", "int32_t"),
        "ExpSub(get<@>(), get<half>(), get<half>(), all)": ("half", "float"),
        "Arange(get<@>(), 0)": ("uint32_t", "int32_t"),
    }
    start = """#include "kernel_operator.h"
        using namespace AscendC::Reg;
        template <typename T> __simd_callee__ RegTensor<T> &get();
        __simd_vf__ void function(MaskReg all) {"""
    for which, code in [(0, 2), (1, 0)]:
        body = "".join(call.replace("@", types[which]) + ";" for call, types in calls.items())
        work.write("calls.cpp", start + body + "}")
        options = ["-fsyntax-only", "--npu-arch=dav-3510", "--cores=vector"]
        printed = work.command("aicsim-cc", "calls.cpp", *options, code=code).stderr
        named = [call for call in calls if f"Reg::{call.split('(')[0]} does not take" in printed]
        assert named == (list(calls) if code else [])
