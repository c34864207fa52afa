"""Streams, events and copies in host programs, and the verdicts that `aicsim exec` gathers."""

import re
import sys

import pytest
from conftest import BUILD, KERNELS, Workspace, unsanitized

SOURCE = KERNELS / "runtime/host.asc"


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    work = Workspace(tmp_path_factory.mktemp("runtime"))
    work.command("aicsim-cc", SOURCE, "-o", "host")
    return work.path / "host"


def execute(work, *words, code=0):
    done = work.command("aicsim", "exec", "--json=report.json", *words, code=code)
    return done, work.json("report.json")


def printed(done):
    return [
        float(line)
        for line in done.stdout.splitlines()
        if line.lstrip("-")[:1].isdigit() and " " not in line
    ]


def end_of(launch):
    return launch["start_us"] + launch["time_us"]


def test_two_streams_overlap(work, program):
    done, report = execute(work, program, "overlap")
    first, second = report["per_launch"]
    assert printed(done) == [1] and report["findings"] == []
    assert first["kernel"] == "increment" and first["stream"] != second["stream"]
    assert first["start_us"] == second["start_us"] == 0
    assert report["time_us"] == pytest.approx(max(first["time_us"], second["time_us"]))
    assert list(first["pipes"]) == ["vector"] and first["pipes"]["vector"]["mte2"]["use"] > 0


def test_launches_that_need_too_many_cores_take_turns(work, program):
    first, second = execute(work, program, "crowded")[1]["per_launch"]
    assert second["start_us"] == pytest.approx(end_of(first))


def test_an_event_orders_two_streams(work, program):
    done, report = execute(work, program, "event")
    first, second = report["per_launch"]
    assert printed(done) == [2] and report["findings"] == []
    assert second["start_us"] == pytest.approx(end_of(first))


def test_a_copy_takes_time_beside_a_launch(work, program):
    link = ["--set=chip.host.gb_per_s=10", "--set=chip.host.latency_ns=3000"]
    done, report = execute(work, *link, program, "copy")
    beside, after = report["per_launch"]
    value, microseconds = printed(done)
    assert value == 6 and beside["start_us"] == 0
    assert microseconds == pytest.approx(3 + 2**20 / 10e3, rel=1e-3)
    assert after["start_us"] == pytest.approx(microseconds, rel=1e-4)
    assert report["time_us"] == pytest.approx(beside["time_us"] + after["time_us"])


def test_the_profile_and_timelines_take_overlapping_launches(work, program):
    plain = execute(work, program, "overlap")[1]
    report = execute(work, "--profile", "--trace=t.json", "--html=p.html", program, "overlap")[1]
    assert report["per_launch"] == plain["per_launch"]
    assert sum(report["profile"]["critical_path"].values()) == report["cycles"]


@pytest.mark.parametrize(
    ("action", "values"),
    [
        ("pinned_early", [-1, 1]),
        ("pageable_early", [1, 1]),
        ("source_kept", [3]),
        ("threads", [600, 600]),
        ("life_cycle", [100002, 107002, 107003, 24, 0, 107002, 107003]),
        ("other_card", [5, 107001, 107001, 0]),
    ],
)
def test_calls_behave_as_on_a_device(work, program, action, values):
    # ThreadSanitizer must come before the C library, to see the threads that the host starts.
    sanitizer = re.search(rb"libtsan\.so\.\d+", (BUILD / "aicsim").read_bytes())
    preload = {"LD_PRELOAD": sanitizer[0].decode()} if sanitizer else None
    assert printed(work.command(program, action, env=preload)) == values


@pytest.mark.parametrize(
    ("action", "message"),
    [
        ("source_changed", "the program changed host memory that a copy is still reading"),
        ("source_freed", "aclrtFreeHost frees host memory that a copy is still reading"),
        ("no_event", "[race]"),
        ("no_event_crowded", "[race]"),
        ("no_wait", "[race]"),
        ("stale_pointer", "[bounds]"),
    ],
)
def test_a_missing_wait_is_an_error(work, program, action, message):
    assert message in work.command(program, action, code=3).stderr


def test_the_default_stream_is_waited_for_with_a_warning(work, program):
    done = work.command(program, "no_wait_default")
    assert printed(done) == [1] and "warning: aclrtMemcpy uses memory" in done.stderr
    execute(work, "--strict", program, "no_wait_default", code=3)


def test_freeing_memory_that_is_in_use_draws_a_warning(work, program):
    assert "warning: the host frees" in work.command(program, "freed_early").stderr


def test_a_copy_that_nobody_waits_for_draws_a_warning(work, program):
    assert "ends without having waited" in work.command(program, "never_waits").stderr


def test_a_launch_that_is_refused_fails_the_program(work, program):
    assert "destroyed" in work.command(program, "dead_stream", code=2).stderr
    assert execute(work, "sh", "-c", f"{program} dead_stream; true", code=2)[1]["status"] == "error"


def test_a_fault_is_returned_and_the_program_goes_on(work, program):
    done, report = execute(work, program, "overrun", code=3)
    assert printed(done) == [507035, 0]
    assert [(each["kind"], each["launch"]) for each in report["findings"]] == [("bounds", 1)]


@unsanitized
def test_a_fault_in_a_shared_library_spares_its_host(work):
    work.command("aicsim-cc", SOURCE, "-shared", "-fPIC", "-o", "libhost.so")
    script = "import ctypes; ctypes.CDLL('./libhost.so').act(b'overrun'); print('alive')"
    done, _ = execute(work, sys.executable, "-c", script, code=3)
    assert printed(done) == [507035, 0] and "alive" in done.stdout and "[bounds]" in done.stderr


@pytest.mark.parametrize(
    ("script", "launches"),
    [
        ("$0 race; $0 ok", 2),
        ("$0 ok; $0 race; true", 2),
        ("$0 _exit", 1),
        ("$0 killed; true", 1),
        ("$0 child_race", 2),
    ],
)
def test_exec_covers_every_process(work, program, script, launches):
    _, report = execute(work, "sh", "-c", script, program, code=3)
    assert (report["status"], report["launches"]) == ("fault", launches)
    assert {each["kind"] for each in report["findings"]} == {"race"}


def test_reports_of_processes_add_up(work, program):
    one = execute(work, program, "ok")[1]
    two = execute(work, "--trace=t.json", "sh", "-c", "$0 ok; $0 ok", program)[1]
    assert (two["cycles"], two["processes"]) == (2 * one["cycles"], 2)
    assert two["bytes"] == {path: 2 * count for path, count in one["bytes"].items()}
    assert two["pipes"]["mte2"]["use"] == pytest.approx(one["pipes"]["mte2"]["use"])
    assert work.json("t.2.json") == work.json("t.json")
    forked = execute(work, program, "child_ok")[1]
    assert forked["cycles"] == sum(launch["cycles"] for launch in forked["per_launch"])


def test_launches_that_never_ran_are_no_pass(work, program):
    done, report = execute(work, "sh", "-c", "$0 killed_early; true", program, code=2)
    assert report["status"] == "error" and "ended abruptly" in done.stderr


def test_an_earlier_report_does_not_survive(work, program):
    execute(work, "--html=page.html", program, "ok")
    assert execute(work, "--html=page.html", "true")[1]["launches"] == 0
    assert not (work.path / "page.html").exists()


def test_timing_only(work, program):
    done, skipped = execute(work, "--timing-only", program, "event")
    assert printed(done) != [2]
    assert skipped["cycles"] == execute(work, program, "event")[1]["cycles"]
    done, restarted = execute(work, "--timing-only", program, "steered")
    assert "starts again" in done.stderr and done.stdout.count("counted") == 1
    assert restarted["cycles"] == execute(work, program, "steered")[1]["cycles"]


@unsanitized
def test_a_host_without_memory_is_no_fault_of_the_kernel(work, program):
    done = work.command("sh", "-c", "ulimit -v 4000000; exec $0 huge", program, code=2)
    assert "the host has no room" in done.stderr


def test_the_library_advances_in_slices_and_cancels(work):
    work.command("aicsim-cc", KERNELS / "python/kernels.asc", "--device-only", "-o", "k.elf")
    source, paths = KERNELS.parent / "library_client.cpp", {"PKG_CONFIG_PATH": str(work.build)}
    flags = work.command("pkg-config", "--cflags", "--libs", "aicsim", env=paths).stdout.split()
    work.command("c++", source, "-o", "client", *flags)
    whole, sliced = (
        work.command("./client", "k.elf", cycles).stdout.split() for cycles in (10**9, 7)
    )
    status, value, copied, begun, ended, read, slices, *cancelling = map(int, sliced)
    assert (status, value) == (0, 2) and 0 < copied == begun < ended < read
    assert slices == -(-read // 7) and sliced[:6] == whole[:6]
    assert cancelling == [0, 5, 0]


@unsanitized
def test_compiling_as_the_program_runs(work):
    toolkit = work.command("aicsim-cc", "--print-toolkit-path").stdout.strip()
    flags = [
        f"-I{toolkit}/include",
        f"-L{toolkit}/lib64",
        f"-Wl,-rpath,{toolkit}/lib64",
        "-lascendcl",
    ]
    work.command("cc", KERNELS.parent / "rtc_client.c", "-o", "client", *flags)
    header = '#include "kernel_operator.h"\n#define OFFSET 100'
    assert work.command("./client", header).stdout == "85 on 3510\n"
    assert "OFFSET" in work.command("./client", '#include "kernel_operator.h"', code=1).stdout
