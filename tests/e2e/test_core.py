"""Copies, queues, synchronisation and scalar helpers, as kernels call them."""

import numpy as np
import pytest
from conftest import KERNELS, marked_line

ROW = 1024
X = np.random.default_rng(1).integers(-30000, 30000, 2 * ROW, dtype=np.int16)


def run(work, source, entry, args, *options, blocks=1, code=0):
    """Returns what the kernel printed, and its findings."""
    kernel = str(KERNELS / "core" / source)
    job = work.write("job.json", {"kernel": kernel, "entry": entry, "blocks": blocks, "args": args})
    done = work.command("aicsim", "run", job, "--json=r.json", "--out=out", *options, code=code)
    return done.stdout + done.stderr, work.json("r.json")["findings"]


def given(work, name, array):
    return {"name": name, "input": str(work.write(f"{name}.npy", array))}


def zeroed(name, dtype, *shape):
    return {"name": name, "dtype": dtype, "shape": shape, "input": {"fill": 0}, "output": True}


def row(start, *pieces):
    """A row that holds each (offset, values) on top of `start`."""
    result = start.copy()
    for offset, values in pieces:
        result[offset : offset + len(values)] = values
    return result


def padded(values, left, filler):
    return np.pad(values, (left, 16 - left - len(values)), constant_values=filler)


def as_nz(matrix, at):
    """The pieces of a 3 x 20 matrix, in columns four blocks apart."""
    wide = np.pad(matrix, ((0, 0), (0, 12)))
    return [(at, wide[:, :16].ravel()), (at + 64, wide[:, 16:].ravel())]


BEFORE, ZEROS = X[ROW:], np.zeros(ROW, np.int16)
BURSTS = row(BEFORE, *[(64 * i, X[48 * i :][:32]) for i in range(3)])
PADS = [(32 * i, padded(X[7 * i :][:5], 1, 7)) for i in range(2)]
NZ = row(
    BEFORE,
    *as_nz(X[:72].reshape(3, 24)[:, :20], 0),
    *as_nz(X[100:172].reshape(3, 24)[:, :20], 160),
)


def expected_in_ub(chip):
    stored = row(ZEROS, (0, X[:5]), (7, X[32:37]))
    nd = X[:128].reshape(2, 4, 16).transpose(1, 0, 2).reshape(4, 32)
    starts = [52, 73, 152, 173]
    rows = [
        row(BEFORE, (0, X[3:35])),
        *[BURSTS] * 3,
        *[row(BEFORE, *PADS)] * 3,
        row(BEFORE, (0, padded(X[5:8], 0, X[5]))),
        *[stored] * 2,
        NZ,
        row(ZEROS, *[(40 * i, nd[i]) for i in range(3)]),
        row(BEFORE, *[(16 * i, X[start:][:16]) for i, start in enumerate(starts)]),
        row(ZEROS, *[(start, X[16 * i :][:16]) for i, start in enumerate(starts)]),
        row(BEFORE, *[(256 * i, X.reshape(-1, 16)[i::2].ravel()[:150]) for i in range(2)]),
        row(BEFORE, *PADS),
        row(BEFORE, (0, X[:256].reshape(16, 16).T.ravel())),
        row(BEFORE, (0, X[:16])),
    ]
    if chip == "950pr":
        transposed = np.pad(X[:40].reshape(4, 10)[:, :3].T, ((0, 1), (1, 0)), constant_values=7)
        packed = [(32 * i, padded(np.tile(X[100 * i :][:5], 2), 0, 7)) for i in range(2)]
        rows += [row(BEFORE, *packed), row(BEFORE, (0, transposed.ravel()))]
    return rows


def expected_in_l1(chip):
    if chip == "910b1":
        return [BURSTS, NZ, NZ]
    pads = [(256 + offset, values) for offset, values in PADS]
    return [row(BEFORE, *as_nz(X[:100].reshape(20, 5)[:, :3].T, 0), *pads)]


@pytest.mark.parametrize("chip", ["910b1", "950pr"])
@pytest.mark.parametrize(
    ("entry", "expect"), [("in_ub", expected_in_ub), ("in_l1", expected_in_l1)]
)
def test_copies(work, chip, entry, expect):
    rows = expect(chip)
    args = [given(work, "x", X), zeroed("y", "i16", len(rows), ROW)]
    shown = (
        f"--suppress=uninitialised:{marked_line(KERNELS / 'core/copies.cpp', 'repeats the first')}"
    )
    _, findings = run(work, "copies.cpp", entry, args, f"--chip={chip}", shown)
    rounded_down = ["alignment"] if entry == "in_ub" else []  # its first count is 40
    assert [finding["kind"] for finding in findings] == rounded_down
    for number, (got, wanted) in enumerate(zip(work.output("y"), rows, strict=True)):
        assert np.array_equal(got, wanted), f"case {number}"


@pytest.mark.parametrize(
    ("entry", "lines"),
    [
        ("double_buffered", ["next ids: 2 0", "allocated: 0 1 0"]),
        ("bound", []),
        ("pooled", ["spare: 24 32 16", "rest: 1120 1"]),
        ("by_element", []),
        ("beside_an_array", ["taken: 576"]),
        ("flagged", ["time passed: 1"]),
    ],
)
def test_queues_keep_order_and_leave_no_flag(work, entry, lines):
    x = np.arange(768, dtype=np.int32) * 7 + 1
    text, findings = run(work, "queues.cpp", entry, [given(work, "x", x), zeroed("y", "i32", 768)])
    assert findings == []
    assert np.array_equal(work.output("y"), x)
    assert all(line in text for line in lines), text


def test_gm_is_filled(work):
    y = {**zeroed("y", "u8", 70025), "input": {"fill": 9}}
    _, findings = run(work, "queues.cpp", "filled", [y])
    assert all(f["message"].startswith("Fill does not take") for f in findings) and findings
    assert work.output("y").tolist() == [3] * 70001 + [9] + [0] * 6 + ([5] + [0] * 7) * 2 + [9]


def test_only_a_chip_with_mutexes_queues_more_buffers_than_event_ids(work):
    x = np.arange(768, dtype=np.int32)
    args = [given(work, "x", x), zeroed("y", "i32", 768)]
    _, [finding] = run(work, "queues.cpp", "all_at_once", args, code=3)
    assert finding["kind"] == "capacity"
    assert "event ids" in finding["message"]
    _, findings = run(work, "queues.cpp", "all_at_once", args, "--chip=950pr")
    assert not findings
    assert np.array_equal(work.output("y"), x)


def test_padding_with_no_value_is_uninitialised(work):
    args = [given(work, "x", np.arange(8, dtype=np.int32)), zeroed("y", "i32", 8)]
    _, [finding] = run(work, "queues.cpp", "unset_padding", args, code=None)
    assert finding["kind"] == "uninitialised"
    assert "padding with no set value" in finding["message"]


@pytest.mark.parametrize(
    ("mistake", "kind", "words"),
    [
        (0, "capacity", "200 x 2048 bytes of UB"),
        (1, "deadlock", "AllocTensor"),
        (2, "illegal", "empty queue"),
        (3, "assert", "mistake != 3"),
        (4, "assert", "trap"),
        (5, "assert", "trap"),
        (6, "illegal", "no size"),
        (7, "illegal", "from GM to UB"),
        (8, "illegal", "gives its last tensor again"),
    ],
)
def test_mistakes_are_named_at_the_users_line(work, mistake, kind, words):
    args = [given(work, "x", np.full(768, mistake, np.int32)), zeroed("y", "i32", 768)]
    _, [finding] = run(work, "queues.cpp", "mistaken", args, code=0 if mistake in (6, 8) else 3)
    assert finding["kind"] == kind
    assert words in finding["message"]
    assert finding["locations"][0]["file"].endswith("queues.cpp")


ROTATED = [1, 2, 3, 4, 2, 3, 4, 1]


@pytest.mark.parametrize(
    ("entry", "blocks", "slots"),
    [
        ("hardware_barrier", 4, ROTATED),
        ("mixed_barrier", 2, ROTATED),
        ("raw_barrier", 4, ROTATED),
        ("gm_barrier", 4, ROTATED),
        ("group_barrier", 4, ROTATED),
        ("cached_stores", 4, ROTATED),
        ("signalled_turns", 4, [1234]),
        ("ordered_turns", 4, [1234]),
        ("atomic_copies", 4, [10, 4, -3, -1, -1, -1, -1]),
    ],
)
def test_cores_keep_order(work, entry, blocks, slots):
    args = [zeroed("flags", "i32", 512), zeroed("y", "i32", len(slots), 8)]
    _, findings = run(work, "cores.cpp", entry, args, blocks=blocks)
    assert findings == []
    assert work.output("y").tolist() == [[slot] * 8 for slot in slots]


def test_scalar_helpers(work):
    tensors = [{"dtype": "f32", "input": [[1.5, 2]]}, {"dtype": "f32", "input": [[3, 4], [5, 6]]}]
    args = [{"name": "list", "list": tensors}, zeroed("y", "f32", 3, 256)]
    text, findings = run(work, "scalars.cpp", "helpers", args)
    assert findings == []
    for line in [
        "rounding: 3 2 0 12 1234",
        "bits: 4 60 3 63 61 64",
        "casts: 3 2 -3 2050.000000 260.000000",
        "saturates: 0",
        "ctrl: 1 3 1",
        "identity: 0 1 1 0 16777216",
        "list: 2 2 4 1.500000",
        "[3.000000, 4.000000,",
        " 5.000000, 6.000000]",
    ]:
        assert line in text
    e4m3, e5m2, hif8 = work.output("y")
    assert e4m3[[1, 0x38, 0x7E, 0xC4]].tolist() == [2**-9, 1, 448, -3]
    np.testing.assert_array_equal(e5m2, (np.arange(256, dtype=np.uint16) << 8).view(np.float16))
    assert hif8[[1, 8, 0x2E, 0x6E, 0x6F, 0x98]].tolist() == [2**-22, 1, 14, 2**15, np.inf, -0.5]
    assert np.isnan([e4m3[0x7F], hif8[0x80]]).all()
    assert len(set(hif8[:128])) == 128


def test_c_api(work):
    args = [given(work, "x", X), zeroed("y", "i16", 4, 8), zeroed("counters", "u32", 12)]
    text, findings = run(work, "system.c", "in_c", args, "--chip=950pr", blocks=4)
    assert findings == []
    assert "text -3 1099511627776 1.5 11" in text
    rows = np.pad(X[:20].reshape(4, 5), ((0, 0), (2, 1)), constant_values=-1)
    assert np.array_equal(work.output("y"), rows)
    assert work.output("counters").tolist() == [10, 3, 0xF0, 1, 9, 0, 0, 0, 1, 2, 3, 4]


@pytest.mark.parametrize("chip", ["910b1", "950pr"])
def test_the_habits_of_other_projects(work, chip):
    x = np.arange(-32, 32, dtype=np.float32)
    args = [given(work, "x", x), zeroed("y", "f32", 64), {"name": "n", "dtype": "u32", "value": 2}]
    printed, findings = run(work, "habits.cpp", "sqrt", args, "--chip", chip)
    assert "1 10 6.000000" in printed
    assert not findings
    np.testing.assert_allclose(work.output("y"), [np.tanh(0.75), *(x + x * x)[1:]], rtol=1e-5)


def test_abs_keeps_the_type_of_its_operand(work):
    args = [zeroed("y", "i64", 3), {"name": "n", "dtype": "i64", "value": -(2**40)}]
    run(work, "habits.cpp", "magnitudes", args, "--chip", "950pr")
    assert work.output("y").tolist() == [2**40, 2**40, 250]


@pytest.mark.parametrize("chip", ["910b1", "950pr"])
def test_a_cube_cores_pipe_keeps_three_flags_set(work, chip):
    _, findings = run(work, "habits.cpp", "l0_flags", [zeroed("y", "i64", 1)], "--chip", chip)
    assert not findings
    assert work.output("y").tolist() == [3]


TABLE = [3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8, 9, 7, 9, 32]


@pytest.mark.parametrize("chip", ["910b1", "950pr"])
def test_a_called_kernel_copies_a_constant_table(work, chip):
    args = [zeroed("y", "f32", 18), given(work, "sizes", np.uint32([0, 16]))]
    _, findings = run(work, "inference.cpp", "from_table", args, "--chip", chip)
    assert not findings
    assert work.output("y").tolist() == [*TABLE, 9, 32]
    report = work.json("r.json")
    assert (report["cube_cores"], report["vector_cores"]) == (1, 1)


def test_a_policy_with_its_own_modules_is_refused_by_name(work):
    printed, _ = run(work, "inference.cpp", "with_own_modules", [], code=3)
    assert "a Matmul policy with modules of its own" in printed


def test_mmad_of_mx_types_applies_the_scales(work):
    args = [zeroed("y", "f32", 16, 16)]
    _, findings = run(work, "inference.cpp", "scaled_by_type", args, "--chip", "950pr")
    assert not findings
    np.testing.assert_array_equal(work.output("y"), np.full((16, 16), 64 * 4 * 4))


def test_fp8_is_padded_with_a_plain_zero(work):
    y = {"name": "y", "dtype": "u8", "shape": [32], "input": {"fill": 9}, "output": True}
    args = [given(work, "x", np.uint8([1, 2, 3, 4])), y]
    _, findings = run(work, "inference.cpp", "padded_fp8", args, "--chip", "950pr")
    assert not findings
    assert work.output("y").tolist() == [1, 2, 3] + [0] * 29


def test_an_offset_cast_to_the_ssbuffer_points_there(work):
    args = [zeroed("y", "u8", 1)]
    _, findings = run(work, "inference.cpp", "through_ssbuffer", args, "--chip", "950pr")
    assert not findings
    assert work.output("y").tolist() == [42]


def test_printing_a_tensor_moves_nothing_through_l2(work):
    source = """#include "kernel_operator.h"
    extern "C" __global__ __vector__ void show(__gm__ int32_t *data) {
        AscendC::GlobalTensor<int32_t> x;
        x.SetGlobalBuffer(data);
        AscendC::DumpTensor(x, 0, 8);
    }"""
    work.write("show.cpp", source)
    work.write(
        "show.json", {"kernel": "show.cpp", "args": [given(work, "x", np.int32([4321] * 8))]}
    )
    assert "4321" in work.command("aicsim", "run", "show.json", "--json", "report.json").stdout
    assert not any(work.json("report.json")["bytes"].values())
