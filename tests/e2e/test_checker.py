"""The checker: each faulty kernel gets its finding on its line, and each mended twin gets none."""

import re
import runpy
from typing import NamedTuple

import numpy as np
import pytest
from conftest import KERNELS, marked_line

SOURCES = KERNELS / "checker"
X = np.random.default_rng(5).integers(1, 1000, 1024, dtype=np.int32)


class Bug(NamedTuple):
    entry: str
    severity: str
    kind: str
    words: str  # in the message or the fix
    needs_data: bool = False


ONE_CORE = [
    Bug("input_freed_early", "error", "race", r"UB bytes \[0, 2048\).*flag V_MTE2"),
    Bug("raw_read_of_load", "error", "race", r"UB bytes \[12, 16\).*flag MTE2_S", True),
    Bug("raw_store_then_copy", "warning", "race", "flag S_MTE3"),
    Bug("order_through_the_scalar_unit", "error", "race", "flag V_MTE3"),
    Bug("queue_skipped", "error", "race", "flag MTE2_V"),
    Bug("vector_after_vector", "error", "race", "PipeBarrier<PIPE_V>"),
    Bug("load_between_vectors", "warning", "race", "waits for a later load"),
    Bug("store_then_reload", "error", "race", r"\[0, 4096\) of 'y'.*flag MTE3_MTE2"),
    Bug("overlapping_stores", "error", "race", r"\[32, 64\) of 'y'.*<PIPE_MTE3>", True),
    Bug("same_bytes_stored_twice", "warning", "race", "same result", True),
    Bug("rounded_rows_overlap", "error", "race", r"changes the result, within bytes \[48, 64\)"),
    Bug("padding_read_while_loaded", "warning", "race", "same result"),
    Bug("overlapping_loads_unused", "warning", "race", "PipeBarrier<PIPE_MTE2>"),
    Bug("overlapping_loads_used", "error", "race", r"\[0, 512\) of 'y'.*<PIPE_MTE2>", True),
    Bug("same_bytes_loaded_twice", "warning", "race", "PipeBarrier<PIPE_MTE2>"),
    Bug("wait_without_set", "error", "deadlock", "pipe V waits for flag MTE2_V 1"),
    Bug("id_never_set", "warning", "uninitialised", "id is from a variable that was never set"),
    Bug("nested_fences", "warning", "flag", "nested on id 2"),
    Bug("double_set", "error", "flag", "MTE2_V 1 is set twice"),
    Bug("double_set_in_time", "warning", "flag", "set twice.*time to pass"),
    Bug("fence_on_a_set_flag", "warning", "flag", "set twice.*time to pass"),
    Bug("id_shared_with_a_queue", "warning", "flag", "V_MTE2 0 is set twice"),
    Bug("set_left_over", "warning", "flag", "V_MTE2 4 is still set"),
    Bug("past_capacity", "error", "capacity", r"\[ +0, 102400\) +102400 bytes .*one_core.cpp:\d+"),
    Bug("past_tensor", "warning", "bounds", "tensor of 32 bytes.*at least 64"),
    Bug("scratch_over_data", "warning", "capacity", r"scratch, and overwrites UB bytes \[0, "),
    Bug("misaligned_operand", "error", "alignment", "src at UB address 4.*32 bytes.*507035"),
    Bug("overlapping_operands", "error", "illegal", "overlapping src"),
    Bug("overlap_within_a_repeat", "warning", "illegal", "partly overlapping src"),
    Bug("past_allocation", "error", "bounds", r"\[32, 4128\) of 'x'"),
    Bug("over_a_neighbour", "error", "bounds", "writes .* of 'y'"),
    Bug("into_padding", "warning", "bounds", r"\[28, 4124\) of 'x', which has 4096"),
    Bug("size_never_given", "warning", "illegal", "GetSize"),
    Bug("padding_copied_out", "error", "uninitialised", r"\[20, 32\) of 'y'.*byte 4116 of UB"),
    Bug("padding_summed", "error", "uninitialised", r"\[0, 4\) of 'y'.*byte 4336 of UB"),
    Bug("undefined_steers", "error", "uninitialised", "a branch.*byte 4132 of UB"),
    Bug("walk_into_a_load", "error", "race", r"UB bytes \[2048, 2052\).*flag MTE2_S", True),
    Bug("walk_into_unwritten", "error", "uninitialised", r"4064, 4096\) of 'y'.*byte 4064", True),
    Bug("walk_over_a_store", "error", "race", r"UB bytes \[32, 36\).*flag MTE3_S", True),
    Bug("scattered_counts_copied", "warning", "race", "flag S_MTE3", True),
    Bug("tail_never_written", "warning", "uninitialised", r"\[4064, 4096\) of 'y'.*never written"),
    Bug("stale_line", "error", "coherence", r"\[4, 8\) of 'y'.*invalidate"),
    Bug("store_and_copy_share_a_line", "error", "coherence", r"\[32, 64\) of 'y'.*MTE3", True),
    Bug("last_load_rounded_down", "error", "uninitialised", r"\[32, 48\) of 'y'.*rounded down"),
    Bug("store_rounded_down", "error", "uninitialised", r"\[4064, 4088\) of 'y'.*rounded down"),
    Bug("repeated_padding_summed", "error", "uninitialised", "repeats the first element", True),
    Bug("repeated_padding_stored", "error", "uninitialised", r"4092, 4096\) of 'y'.*repeats", True),
    Bug("neighbour_changed_in_place", "error", "bounds", r"\[0, 32\) of 'y'.*past the end"),
    Bug("one_flag_for_two_races", "error", "race", "flag MTE2_V"),
    Bug("scale_never_set", "error", "uninitialised", "call SetDeqScale", True),
    Bug("plain_store_meant_as_atomic", "error", "illegal", "SetStoreAtomicConfig"),
    Bug("gather_from_a_gap", "error", "uninitialised", r"\[3600, 3604\) of 'y'", True),
    Bug("table_refilled_early", "error", "race", r"UB bytes \[[12]\d\d\d, .*flag V_MTE2", True),
    Bug("gap_refilled", "error", "race", r"UB bytes \[(2[1-9]|30)\d\d, .*flag V_MTE2", True),
    Bug("gap_cleared", "warning", "race", "starts instructions in order", True),
    Bug("tensor_shrinks", "warning", "bounds", "tensor of 32 bytes.*at least 64"),
]
MANY_CORES = [
    Bug("neighbour_read_early", "error", "race", "of 'y'.*vector core.*SyncAll"),
    Bug("signal_on_wrong_pipe", "error", "race", "set on the pipe"),
    Bug("tiles_overlap", "error", "race", r"\[512, 544\) of 'y'", True),
    Bug("all_write_the_same", "warning", "race", "same result", True),
    Bug("sum_before_zeroing", "error", "race", "updates"),
    Bug("barrier_missed", "error", "deadlock", "cores that did not: 5"),
    Bug("signal_left_over", "warning", "flag", "cross-core flag 3"),
    Bug("counter_overflows", "error", "flag", "more than 15 times"),
    Bug("cores_share_a_line", "error", "coherence", r"written back whole, over bytes \[0, 64\)"),
    Bug("store_never_cleaned", "error", "coherence", "only in the data cache.*clean"),
    Bug("flag_in_gm_raised_early", "error", "race", "of 'y'"),
    Bug("copied_flag_raised_early", "error", "race", "of 'y'"),
    Bug("software_barrier_skipped", "error", "race", "of 'y'"),
]
CUBE = [
    Bug("tbuf_too_large", "warning", "capacity", "131072 bytes of L0B"),
    Bug("l1_refilled_early", "error", "race", "L1 bytes.*flag MTE1_MTE2"),
    Bug("small_tile_accumulated", "error", "race", "PipeBarrier<PIPE_M>"),
    Bug("unit_flag_left_off", "error", "race", "L0C bytes.*flag M_FIX"),
    Bug("accumulator_never_cleared", "error", "uninitialised", "of L0C"),
]
NEWER = [
    Bug("function_past_tensor", "error", "bounds", r"\[0, 256\) of 'y'.*past the end"),
    Bug("count_read_early", "error", "race", r"\[0, 4\) of 'y'.*updates"),
]
FILES = {
    "one_core.cpp": ONE_CORE,
    "many_cores.cpp": MANY_CORES,
    "cube.cpp": CUBE,
    "newer.cpp": NEWER,
}
FILE_OF = {bug.entry: name for name, bugs in FILES.items() for bug in bugs}
FILE_OF["float_sums_unordered"] = "newer.cpp"
ALL_BUGS = [bug for bugs in FILES.values() for bug in bugs]
each_bug = pytest.mark.parametrize("bug", ALL_BUGS, ids=lambda bug: bug.entry)


def job_for(work, entry, mended=False, **more):
    work.write("x.npy", X)
    job = {
        "kernel": str(SOURCES / FILE_OF[entry]),
        "entry": entry,
        "core": "cube" if FILE_OF[entry] == "cube.cpp" else "vector",
        "blocks": 8 if FILE_OF[entry] == "many_cores.cpp" or entry == "count_read_early" else 1,
        **({"chip": "950pr"} if FILE_OF[entry] == "newer.cpp" else {}),
        "args": [
            {"name": "x", "input": "x.npy"},
            {"name": "y", "dtype": "i32", "shape": [X.size], "output": True},
            {"name": "mended", "dtype": "i32", "value": int(mended)},
        ],
        **more,
    }
    return work.write("job.json", job)


def line_of(entry, suffix=""):
    return marked_line(SOURCES / FILE_OF[entry], entry + suffix)


def assert_reported(bug, report):
    worst = [f for f in report["findings"] if f["severity"] == bug.severity]
    assert len(worst) == 1, report["findings"]
    finding = worst[0]
    lines = [place["line"] for place in finding["locations"]]
    assert finding["kind"] == bug.kind
    assert re.search(bug.words, f"{finding['message']} {finding.get('fix')}", re.DOTALL)
    assert all(place["file"].endswith(FILE_OF[bug.entry]) for place in finding["locations"])
    assert lines[0] == line_of(bug.entry)
    assert line_of(bug.entry, " other") in [None, *lines[1:]]


@each_bug
def test_a_bug_is_found_on_its_line(work, bug):
    code = 3 if bug.severity == "error" else 0
    job = job_for(work, bug.entry)
    assert_reported(bug, work.run(job, code=code))
    if not bug.needs_data:
        work.command("aicsim", "run", job, "--timing-only", "--json=quick.json", code=code)
        assert_reported(bug, work.json("quick.json"))


@each_bug
def test_its_mended_twin_is_clean(work, bug):
    assert work.run(job_for(work, bug.entry, mended=True), "--strict")["findings"] == []


def test_a_race_is_found_although_the_data_is_right(work):
    work.run(job_for(work, "input_freed_early"), "--no-checks")
    assert (work.output("y") == X + 1).all()


def test_a_walk_through_ub_is_the_same_with_every_access_logged(work):
    job = job_for(work, "walk_into_a_load", mended=True)
    cycles = {
        work.run(job, option)["cycles"] for option in ("--log=all", "--no-checks", "--strict")
    }
    assert len(cycles) == 1
    assert (work.output("y") == X[X.size // 2 - 8 :].sum()).all()


def test_hardware_that_orders_v_needs_no_barrier(work):
    assert work.run(job_for(work, "vector_after_vector"), "--chip", "950pr")["findings"] == []


def test_a_rounded_count_is_named_before_its_consequence(work):
    findings = work.run(job_for(work, "store_rounded_down"), code=3)["findings"]
    assert findings[0]["kind"] == "alignment"
    work.rows_tested("truncated")


def test_repeats_are_folded(work):
    (finding,) = work.run(job_for(work, "neighbour_read_early"), code=3)["findings"]
    assert finding["count"] == 8


def test_strict_makes_a_warning_an_error(work):
    (finding,) = work.run(job_for(work, "past_tensor"), "--strict", code=3)["findings"]
    assert finding["severity"] == "error"


def test_one_finding_can_be_suppressed(work):
    line = line_of("queue_skipped")
    assert not work.run(job_for(work, "queue_skipped", suppress=[f"race:{line}"]))["findings"]
    work.run(job_for(work, "queue_skipped"), "--suppress", f"race:one_core.cpp:{line}")
    work.run(job_for(work, "queue_skipped"), "--suppress", f"bounds:{line}", code=3)


def test_a_message_reads_like_a_compilers(work):
    text = work.command("aicsim", "run", job_for(work, "queue_skipped"), code=3).stderr
    line, other = line_of("queue_skipped"), line_of("queue_skipped", " other")
    assert re.search(rf"one_core.cpp:{line}: error: vadds on pipe V reads .* \[race\]", text)
    assert f"{line} |     Adds(local(4), in, 1, kWords);" in text
    assert "on vector core 0, block 0 of kernel queue_skipped" in text
    assert "queue_skipped_body is called from" in text
    assert f"one_core.cpp:{other}: note: they are written here" in text
    assert "fix: set flag MTE2_V" in text


def test_a_host_program_is_told_of_the_undefined_bytes_that_it_reads(work):
    work.command("aicsim-cc", SOURCES / "read_back.asc", "-o", "read_back", "--npu-arch=dav-2201")
    assert work.command("./read_back", 5).stderr == ""
    told = work.command("./read_back", 8).stderr
    assert re.search(r"read_back.asc:13: warning: undefined data reaches bytes \[20, 32\)", told)
    work.command("aicsim", "exec", "--strict", "--", "./read_back", 8, code=3)
    assert "the host reads bytes [32, 48) of" in work.command("./read_back", 12).stderr
    assert "warning: this store's line" in work.command("./read_back", 0, "share").stderr
    told = work.command("./read_back", 8, "share", code=3).stderr
    assert re.search(r"read_back.asc:17: error: .*\[coherence\]", told)


def test_a_host_program_may_read_a_little_past_the_end_if_it_drops_the_bytes(work):
    work.command("aicsim-cc", SOURCES / "over_read.asc", "-o", "over_read", "--npu-arch=dav-2201")
    dropped = work.command("./over_read", 128, 64).stderr
    assert re.search(r"over_read.asc:12: warning: .* \[0, 512\) of .*, which has 256", dropped)
    used = work.command("./over_read", 128, 72, code=3).stderr
    assert re.search(r"over_read.asc:16: error: undefined data reaches bytes \[256, 288\)", used)
    assert "which is past its end" in used
    far = work.command("./over_read", 2048, 64, code=3).stderr
    assert re.search(r"over_read.asc:12: error: .* \[0, 8192\) of .*, which has 256", far)


def test_unordered_sums_of_floats_are_reported_on_request(work):
    entry = "float_sums_unordered"
    assert work.run(job_for(work, entry))["findings"] == []
    assert work.run(job_for(work, entry, mended=True), "--exact-sums")["findings"] == []
    report = work.run(job_for(work, entry), "--exact-sums")
    assert_reported(Bug(entry, "warning", "race", "round differently"), report)


def test_removing_a_flag_from_a_shipped_program_is_an_error(work, monkeypatch):
    monkeypatch.setenv("AICSIM_CACHE", str(work.build / "test-cache"))
    work.command("make", "-s", "-C", work.build, "aicsim-mutant")
    judge = runpy.run_path(str(work.root / "tests/mutation/mutate.py"))["judge"]
    sizes = ["rows=4000", "cols=64", "chip.vector_cores=2", "chip.cube_cores=1"]
    command = [work.build / "aicsim-mutant", "run", "feeds_repeat", *(f"--set={s}" for s in sizes)]
    verdicts = [verdict for mutant, verdict, _ in judge(command, 4) if mutant.role == "flag"]
    assert verdicts.count("error") >= 2
    assert "MISSED" not in verdicts
