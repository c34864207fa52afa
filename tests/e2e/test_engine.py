"""The engine: pipes, synchronisation, scalar memory, the order of effects, and faults."""

import re

import numpy as np
import pytest
from conftest import KERNELS, marked_line

KERNEL = KERNELS / "engine/engine.c"
WORDS, TILE = 4096, 64
X = np.random.default_rng(1).integers(1, 1000, WORDS, dtype=np.int32)


def run(work, entry, *options, blocks=1, core="vector", code=0):
    work.write("x.npy", X)
    job = {
        "kernel": str(KERNEL),
        "entry": entry,
        "core": core,
        "blocks": blocks,
        "args": [
            {"name": "x", "input": "x.npy"},
            {"name": "y", "dtype": "i32", "shape": [WORDS], "output": True},
        ],
    }
    return work.run(job, *options, code=code)


def result(work, entry, *options, **launch):
    run(work, entry, *options, **launch)
    return work.output("y")


def test_more_blocks_than_cores_all_run(work):
    assert (result(work, "copy_tiles", blocks=WORDS // TILE) == X).all()
    work.rows_tested("get_spr", "set_flag", "wait_flag")


def test_a_wait_may_be_issued_before_its_set(work):
    assert (result(work, "wait_issued_before_its_set") == X).all()


def test_a_missing_flag_gives_stale_data(work):
    assert result(work, "store_without_waiting", "--no-checks")[0] == -1


@pytest.mark.parametrize("chip", ["910b1", "950pr", "mc62"])
def test_barriers_order_the_cores(work, chip):
    y = result(work, "rotate_across_barriers", "--chip", chip, blocks=16)
    assert (y[: 16 * TILE] == np.roll(X[: 16 * TILE], 5 * TILE)).all()
    work.rows_tested("cross_set", "cross_wait")


def test_the_cube_core_waits_for_both_vector_cores(work):
    assert result(work, "vectors_then_cube", core="mix")[2 * TILE] == X[0] + X[TILE]


def test_a_mutex_orders_two_pipes(work):
    assert (result(work, "copy_under_a_mutex", "--chip", "950pr") == X).all()
    work.rows_tested("lock", "unlock")


def test_atomics_lose_no_update(work):
    y = result(work, "count_atomically", "--chip", "950pr", blocks=100)
    assert list(y[:2]) == [X[:100].sum(), X[:100].max()]
    work.rows_tested("atomic")


def test_the_data_cache_is_stale_until_invalidated(work):
    assert list(result(work, "stale_until_invalidated", "--no-checks")[:2]) == [0, X[0]]
    work.rows_tested("dcci", "preload", "dsb", "barrier")


def test_whole_lines_are_written_back_over_each_other(work):
    assert result(work, "neighbours_in_one_line", "--no-checks", blocks=16).sum() < 16


def test_timing_only_restarts_when_the_scalar_unit_needs_data(work):
    full = run(work, "sum_in_ub")
    assert work.output("y")[0] == X.sum()
    work.command("aicsim", "run", "job.json", "--timing-only", "--json", "quick.json")
    assert work.json("quick.json")["cycles"] == full["cycles"]


def test_the_cycle_limit_stops_a_loop_that_would_soon_end(work):
    cycles = run(work, "sum_in_ub")["cycles"]
    assert run(work, "sum_in_ub", f"--max-cycles={cycles}")["status"] == "ok"
    report = run(work, "sum_in_ub", f"--max-cycles={cycles // 2}", code=3)
    assert report["findings"][0]["kind"] == "timeout"


def test_a_racy_kernel_gives_one_result_on_any_host(work):
    options = [["--threads", "1"], ["--threads", "2"], ["--host", "baseline"]]
    runs = [
        (run(work, "scramble", "--no-checks", *o, blocks=48)["cycles"], work.output("y").tobytes())
        for o in options
    ]
    assert len(set(runs)) == 1
    assert (work.output("y") != X).any()


def test_copies_are_asynchronous_and_l2_keeps_lines(work):
    issue, cold, warm = result(work, "time_a_load")[:3]
    assert issue < 50 and WORDS * 4 / 256 < warm < cold


def test_printf_follows_the_format_and_nothing_else(work):
    run(work, "greet")
    assert "hello -3  1.50 ff 100% %n\n" in work.command("aicsim", "run", "job.json").stdout
    work.rows_tested("print", "set_spr", "declare", "undeclare")


@pytest.mark.parametrize(
    ("entry", "kind", "words"),
    [
        ("past_gm", "bounds", r"\[320000, 320032\) of 'x', which has 16384"),
        ("past_ub", "bounds", "UB has 196608"),
        ("misaligned", "alignment", "multiple of 32"),
        ("wrong_core", "illegal", "910b1"),
        ("bad_flag_id", "illegal", "id = 9"),
        ("never_set", "deadlock", "MTE2_V 2"),
        ("barrier_missed", "deadlock", "reached it: 0, 1, 3; cores that did not: 2"),
        ("counter_overflow", "flag", "15"),
        ("endless", "timeout", "100000 cycles"),
        ("failed_assertion", "assert", "== 99"),
    ],
)
def test_a_fault_names_its_line(work, entry, kind, words):
    report = run(work, entry, "--max-cycles", "100000", blocks=4, code=3)
    finding = next(f for f in report["findings"] if f["severity"] == "error")
    marked = marked_line(KERNEL, entry)
    assert (report["status"], finding["kind"]) == ("fault", kind)
    assert re.search(words, finding["message"])
    assert finding["locations"][0]["file"].endswith("engine.c")
    assert abs(finding["locations"][0]["line"] - marked) <= (entry == "endless")
    work.rows_tested("raise")


def test_one_vector_core_may_leave_a_flag_to_the_other(work):
    findings = run(work, "overflow_unused", core="mix")["findings"]
    assert "flag 0 of vector core 1 is still set" in findings[-1]["message"]
    report = run(work, "overflow_used", core="mix", code=3)
    assert "more than 15 times" in report["findings"][0]["message"]
