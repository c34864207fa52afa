"""Stall accounts, the critical path, advice, the trace, `compare` and the progress line."""

import os
import pty
import subprocess
from collections import Counter, defaultdict
from itertools import pairwise

import pytest
import test_engine
from twin_jobs import TILE_BYTES, TILES, TWINS, line_of, twin_job


def check_accounts(report):
    """The engine counts cycles and busy time by itself, so these are independent figures."""
    profile, cycles = report["profile"], report["cycles"]
    for core in profile["cores"]:
        for account in core["pipes"].values():
            assert account["busy"] + account["idle"] + sum(account["waiting"].values()) == cycles
    for pipe, account in profile["pipes"].items():
        busy = account["busy"] + account["waiting"].get("unit_flag", 0)
        assert busy / account["cores"] == pytest.approx(report["pipes"][pipe]["busy_cycles"], abs=1)
        assert sum(x["busy"] for x in profile["lines"] if x["pipe"] == pipe) == account["busy"]
    assert sum(profile["critical_path"].values()) == cycles
    in_lines = sum(line["critical"] for line in profile["lines"])
    assert in_lines + profile["critical_path"]["launch"] == cycles


@pytest.mark.parametrize("chip", ["910b1", "950pr"])
@pytest.mark.parametrize("program", ["matmul", "topk"])
def test_accounts_add_up_and_change_nothing(work, program, chip):
    plain = work.run(program, "--chip", chip)
    report = work.run(program, "--chip", chip, "--profile")
    check_accounts(report)
    del report["profile"], report["lines"]
    assert report == plain


@pytest.mark.parametrize(
    ("entry", "launch", "cause"),
    [
        ("copy_tiles", {"blocks": 64}, "block_end"),
        ("rotate_across_barriers", {"blocks": 8}, "other_core"),
        ("vectors_then_cube", {"core": "mix"}, "other_core"),
    ],
)
def test_accounts_of_many_blocks_and_of_cores_that_wait_for_others(work, entry, launch, cause):
    report = test_engine.run(work, entry, "--profile", **launch)
    check_accounts(report)
    assert report["profile"]["pipes"]["scalar"]["waiting"][cause] > 0
    # The path follows each wait to the copy that was waited for.
    path = report["profile"]["critical_path"]
    assert min(path["mte2"], path["mte3"]) > 200


def test_the_critical_path_leaves_out_work_that_is_hidden(work):
    in_turn = work.run(twin_job(work, "no_overlap", 1), "--profile")["profile"]
    assert in_turn["critical_path"]["mte2"] >= in_turn["pipes"]["mte2"]["busy"]
    overlapped = work.run(twin_job(work, "no_overlap", 0), "--profile")["profile"]
    first_load = in_turn["pipes"]["mte2"]["busy"] / TILES
    assert overlapped["critical_path"]["mte2"] == pytest.approx(first_load, rel=0.1)
    assert overlapped["critical_path"]["vector"] >= overlapped["pipes"]["vector"]["busy"]
    loads = next(w for w in overlapped["buffers"]["ub"]["writers"] if w["pipe"] == "mte2")
    assert loads["ranges"] == [[0, TILE_BYTES], [TILE_BYTES, 2 * TILE_BYTES]]


@pytest.mark.parametrize(
    ("kind", "mark", "blocks"),
    [
        ("no_overlap", "no_overlap", (1, 1)),
        ("barrier", "barrier", (1, 1)),
        ("scalar_wait", "scalar_wait", (1, 1)),
        ("bank_conflicts", "bank_conflicts", (1, 1)),
        ("small_bursts", "bursts", (1, 1)),
        ("unaligned_bursts", "bursts", (1, 1)),
        ("small_copies", "small_copies", (1, 1)),
        ("l2_misses", "l2_misses", (1, 1)),
        ("unbalanced_cores", "cores", (48, 48)),
        ("idle_cores", "cores", (1, 48)),
        ("scalar_bound", "scalar_bound", (1, 1)),
    ],
)
def test_advice_is_for_the_flawed_twin_alone(work, kind, mark, blocks):
    # The chip has no more cores than the corrected twin uses, so that leaves none idle.
    options = ["--profile", "--set=chip.l2.size=1M", f"--set=chip.vector_cores={blocks[1]}"]
    if blocks[1] == 1:
        options.append("--set=chip.cube_cores=1")
    flawed = work.run(twin_job(work, kind, 1, blocks[0]), *options)
    corrected = work.run(twin_job(work, kind, 0, blocks[1]), *options)
    check_accounts(flawed)
    assert kind not in [advice["kind"] for advice in corrected["profile"]["advice"]]
    advice = flawed["profile"]["advice"][0]
    assert (advice["kind"], advice["file"], advice["line"]) == (kind, str(TWINS), line_of(mark))
    saved = flawed["cycles"] - corrected["cycles"]
    assert advice["cycles"] == pytest.approx(saved, rel=0.25)


@pytest.mark.parametrize(
    ("resource", "figure"), [("hbm", "hbm.gb_per_s"), ("vector", "design.vector_width")]
)
def test_a_resource_gains_what_a_faster_chip_does(work, resource, figure):
    job = twin_job(work, "barrier", 0, blocks=48), "--set=chip.l2.size=0"
    report = work.run(*job, "--profile")
    gains = {row["resource"]: row["cycles"] for row in report["profile"]["resources"]}
    faster = work.run(*job, f"--set=chip.{figure}=2x")
    assert gains[resource] == max(report["cycles"] - faster["cycles"], 0)
    assert report["bottleneck"] == max(gains, key=gains.get) == "hbm"


def events_by_phase(work, name="trace.json"):
    events = defaultdict(list)
    for event in work.json(name)["traceEvents"]:
        events[event["ph"]].append(event)
    return events


def track_of(event):
    return event["pid"], event["tid"]


def test_the_trace_has_slices_arrows_and_counters(work):
    report = work.run(twin_job(work, "no_overlap", 0, blocks=2), "--trace=trace.json")
    events = events_by_phase(work)
    pipes = {track_of(e): e["args"]["name"] for e in events["M"] if e["name"] == "thread_name"}
    busy = defaultdict(list)
    for event in events["X"]:
        assert track_of(event) in pipes
        if event["cat"] == "busy":
            busy[track_of(event)].append(event)
    for track, slices in busy.items():
        assert all(a["ts"] + a["dur"] <= b["ts"] + 1e-9 for a, b in pairwise(slices))
        mean = report["pipes"][pipes[track]]["busy_us"]
        assert sum(event["dur"] for event in slices) == pytest.approx(mean, rel=0.05)

    loads = [event["args"] for event in events["X"] if event["name"] == "copy_gm_to_ub"]
    assert len(loads) == 2 * TILES
    assert loads[0]["source"] == f"twins.c:{line_of('no_overlap') + 1}"
    assert f"blocks={TILE_BYTES // 32}" in loads[0]["operands"]

    def ends_of(name):
        slices = (event for event in events["X"] if event["name"] == name)
        return Counter((track_of(e), round(e["ts"] + e["dur"], 3)) for e in slices)

    tails, heads = ([e for e in events["X"] if key in e] for key in ("flow_out", "flow_in"))
    assert Counter((track_of(e), e["ts"]) for e in tails) == ends_of("set_flag")
    assert Counter((track_of(e), e["ts"]) for e in heads) == ends_of("wait_flag")
    assert [event["bind_id"] for event in tails] == [event["bind_id"] for event in heads]

    rates = [event for event in events["C"] if event["name"] == "L2 read"]
    moved = sum(a["args"]["GB/s"] * (b["ts"] - a["ts"]) * 1e3 for a, b in pairwise(rates))
    assert moved == pytest.approx(2 * TILES * TILE_BYTES, rel=0.02)


def test_a_trace_can_be_limited(work):
    limits = ["--trace-cores=vector1,3..4", "--trace-cycles=5000..9000"]
    work.run(twin_job(work, "no_overlap", blocks=8), "--trace=trace.json", *limits)
    events = events_by_phase(work)
    names = {e["pid"]: e["args"]["name"] for e in events["M"] if e["name"] == "process_name"}
    slices = [event for event in events["X"] if event["cat"] in ("busy", "sync")]
    assert {names[event["pid"]] for event in slices} == {f"vector core {n}" for n in (1, 3, 4)}
    for event in slices:
        assert 5000 - event["args"]["cycles"] <= event["args"]["cycle"] <= 9000


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("--trace-cores=0-3", "such as 0..3"),
        ("--trace-cores=0,", "such as 0..3"),
        ("--trace-cores=cube24", "no such core 24"),
        ("--trace-cycles=9..5", "such as 5000..9000"),
        ("--trace=job.json/trace.json", "cannot make the folder job.json"),
        ("--trace=job.json", "job.json"),
    ],
)
def test_a_bad_trace_option_is_refused_and_leaves_no_file(work, option, message):
    job = twin_job(work, "no_overlap")
    before = job.read_text()
    assert message in work.command("aicsim", "run", job, "--trace=t.json", option, code=2).stderr
    assert (os.listdir(work.path), job.read_text()) == (["job.json"], before)


def test_a_fault_still_gives_a_profile_and_a_trace(work):
    profile = work.run(twin_job(work, "deadlock"), "--trace=trace.json", code=3)["profile"]
    for account in profile["pipes"].values():
        total = account["busy"] + account["idle"] + sum(account["waiting"].values())
        assert total == profile["cycles"]
    [wait] = [e for e in events_by_phase(work)["X"] if e["args"].get("waits_for") == "vector"]
    assert wait["args"]["source"] == f"twins.c:{line_of('deadlock')}"


def test_check_takes_the_options_for_one_case(work):
    job = twin_job(work, "no_overlap")
    options = ["--profile", "--trace=trace.json", "--html=page.html"]
    assert "no_overlap: gains" in work.command("aicsim", "check", job, *options).stdout
    assert events_by_phase(work)["X"]
    assert (work.path / "page.html").read_text().endswith("</html>\n")
    other = work.write("other.json", job.read_text())
    assert "--case" in work.command("aicsim", "check", job, other, *options, code=2).stderr


def test_compare(work):
    slow = work.run(twin_job(work, "no_overlap", 1), "--profile")
    fast = work.run(twin_job(work, "no_overlap", 0), "--profile")
    work.write("slow.json", slow)
    work.write("fast.json", fast)
    work.write("faulty.json", {**fast, "status": "fault"})

    def compare(*names, code=0):
        done = work.command("aicsim", "compare", *names, code=code)
        return done.stdout + done.stderr

    ratio = f"{slow['cycles'] / fast['cycles']:.2f}x"
    better, worse = compare("slow.json", "fast.json"), compare("fast.json", "slow.json")
    assert better.startswith(f"{ratio} faster") and "advice gone: no_overlap" in better
    assert worse.startswith(f"{ratio} slower") and "new advice: no_overlap" in worse
    assert f"cycles {slow['cycles']} {fast['cycles']}" in " ".join(better.split())
    assert compare("slow.json", "slow.json").startswith("no change")
    assert compare("slow.json", "faulty.json").startswith("no verdict")
    assert "job.json: this is not the report" in compare("slow.json", "job.json", code=2)


def test_a_long_run_shows_its_progress_on_a_terminal(work):
    job = twin_job(work, "endless")
    work.command("aicsim", "run", job, "--max-cycles=10000", code=3)  # compiles it
    ours, theirs = pty.openpty()
    words = [work.build / "aicsim", "run", job]
    with subprocess.Popen(words, stderr=theirs, env=work.environment()) as process:
        os.close(theirs)
        try:
            shown = os.read(ours, 200).decode()
        finally:
            process.kill()
            os.close(ours)
    assert " s: cycle " in shown and "0 of 1 blocks done" in shown


def test_a_line_of_an_ascend_c_kernel_has_no_caller(work):
    source = """#include "c_api/asc_simd.h"
        __global__ __vector__ void fill() {
            asc_duplicate_sync((__ubuf__ float *)0, 1.0f, 64);
        }"""
    work.write("fill.cpp", source)
    lines = work.run({"kernel": "fill.cpp", "args": []}, "--profile")["profile"]["lines"]
    (line,) = (line for line in lines if line["pipe"] == "vector")
    assert (line["line"], line["function"]) == (3, "fill") and not line.get("called_from")


@pytest.mark.parametrize("chip", ["910b1", "950pr"])
def test_the_time_added_to_a_library_call_has_its_name(work, chip):
    work.write(
        "k.cpp",
        """#include "kernel_operator.h"
        using namespace AscendC;
        __global__ __vector__ void k(int calls) {
            LocalTensor<float> x(TPosition::VECCALC, 0, 2048);
            LocalTensor<uint8_t> scratch(TPosition::VECCALC, 8192, 65536);
            Duplicate(x, 1.0F, 2048);
            for (int i = 0; i < calls; i++)
                SoftMax(x, x, scratch, SoftMaxTiling(), {8, 256, 8, 256});
        }""",
    )

    def added(calls):
        args = [{"name": "calls", "dtype": "i32", "value": calls}]
        report = work.run({"kernel": "k.cpp", "chip": chip, "args": args}, "--profile")
        check_accounts(report)
        return report["profile"]["pipes"]["scalar"]["waiting"].get("library_setup", 0)

    assert added(0) == 0
    assert added(3) == 3 * added(1) > 0
    work.rows_tested("library_setup")
