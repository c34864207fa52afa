"""The log, the dumps and the gdb server, which real gdb-multiarch drives."""

import re
import socket
from pathlib import Path

import numpy as np
import pytest
from conftest import KERNELS, marked_line

SOURCES = KERNELS / "debug"
BLOCKS = 4
X = np.arange(8 * BLOCKS, dtype=np.float32) + 0.5
FACTORS = np.array([2, -3, 0.25, 10], dtype=np.float32)
Y = X * FACTORS.repeat(8)
OVERRUNS, DEADLOCKS, SPINS, OVERRUNS_IN_FUNCTION = (f"--set=flaw={n}" for n in (1, 2, 3, 4))


def place(label, file="scale.c"):
    """FILE:LINE of the line that ends with a label."""
    return f"{file}:{marked_line(SOURCES / file, label)}"


def listed(values, separator=" "):
    return separator.join(f"{value:g}" for value in values)


def assert_in_order(text, *parts):
    rest = text
    for part in parts:
        assert part in rest, f"no '{part}' at its place in\n{text}"
        rest = rest[rest.index(part) + len(part) :]


def unfold(rows):
    """The numbers in rows of a log or a dump."""
    items = re.findall(r" ([-+.e\d]+)(?: \(x(\d+)\))?", re.sub(r"(?m)^[^:\n]*:", "", rows))
    return [float(value) for value, repeats in items for _ in range(int(repeats or 1))]


@pytest.fixture
def job(work):
    arguments = [
        {"name": "x", "dtype": "f32", "input": X.tolist()},
        {"name": "y", "dtype": "f32", "shape": [len(X)], "output": True},
        {"name": "factors", "dtype": "f32", "input": FACTORS.tolist()},
        {"name": "which", "dtype": "i64", "value": "flaw"},
    ]
    kernel = str(SOURCES / "scale.c")
    return work.write(
        "job.json",
        {"kernel": kernel, "parameters": {"flaw": 0}, "blocks": BLOCKS, "args": arguments},
    )


def start_server(work, command, *words, port="0"):
    """The waiting process, and its port."""
    server = work.start("aicsim", command, f"--gdb={port}", *words)
    announced = server.stderr.readline()
    assert "target remote 127.0.0.1:" in announced, announced + server.stderr.read()
    return server, int(re.search(r":(\d+)'", announced)[1])


def debug(work, words, *commands, code=0, port="0"):
    """What gdb prints for these commands, attached to `aicsim WORDS`."""
    server, number = start_server(work, *words, port=port)
    with server:
        try:
            script = ["set breakpoint pending on", f"target remote 127.0.0.1:{number}", *commands]
            gdb = ["gdb-multiarch", "-nx", "-batch", *(f"--ex={line}" for line in script)]
            said = work.command("sh", "-c", '"$@" 2>&1', "-", *gdb, code=None).stdout
            errors = server.communicate(timeout=120)[1]
            assert server.returncode == code, said + errors
            return said
        finally:
            server.kill()


# ---- The log ----


def test_the_log_shows_lines_lanes_and_values(work, job):
    work.run(job, "--log=log.txt", "--log-type=f32")
    log = (work.path / "log.txt").read_text()
    own = "".join(re.findall(r"(?m)^\S+ +vector1 .*\n(?:    .*\n)*", log))
    assert_in_order(
        own,
        f"MTE2 {place('load')} copy_gm_to_ub",
        f"    UB+0x100: {listed(X[8:16])}\n",
        "wait_flag from=MTE2 to=V id=0",
        f"V    {place('multiply')} vmuls.f32 ",
        f"(8 lanes)\n    UB+0x200: {listed(Y[8:16])}\n",
        f"MTE3 {place('store')} copy_ub_to_gm",
        f"    y+0x20: {listed(Y[8:16])}\n",
    )
    assert f"{place('factor')} load.u32 factors+0x4 = {FACTORS.view('u4')[1]} " in own
    ends = [int(cycle) for cycle in re.findall(r"(?m)^(?:\d+\.\.)?(\d+) ", log)]
    assert ends == sorted(ends)


def test_the_log_goes_inside_vector_functions(work, job):
    log = work.command("aicsim", "run", job, "--chip=950pr", "--log=-", "--log-type=f32").stdout
    assert_in_order(
        re.sub(
            r"\b([vp])\d+\b", r"\1", log[re.search("vector3 .* vector_function\n", log).end() :]
        ),
        "    p: lanes 0..7 of 64\n",
        f"{place('product')} reg_muls.f32 v, v, ",
        f"p (8 of 64 lanes)\n    v[0]: {listed(Y[24:])} 0 (x56)\n",
        f"{place('spill')} reg_store.u32",
        f"    UB+0x200: {listed(Y[24:])}\n",
    )


def test_the_log_of_a_fault_is_kept(work, job):
    work.run(job, OVERRUNS, "--log=log.txt", code=3)
    assert (work.path / "log.txt").read_text().endswith("stopped by a fault\n")


def test_the_compaction_tutorial_has_the_right_values(work):
    """The test of the manual lets figures differ, and here the values are the lesson."""
    page = (work.root / "docs" / "tutorial-compaction.md").read_text()
    for language, text in re.findall(r"(?ms)^```(\w*)\n(.*?)^```$", page):
        if language == "sh":
            output = work.command("bash", "-ec", text).stdout
        else:
            assert_in_order(output, *re.findall(r"(?m)^    \S+( .*\n)", text))


# ---- Dumps ----


def test_dumps_at_the_end(work, job):
    dumps = ["ub+0x200:f32:8", "vector2/UB+256:f32:2", "gm.y:f32", "vector3/block_idx", "l1", "v0"]
    printed = work.command("aicsim", "run", job, *(f"--dump={dump}" for dump in dumps)).stdout
    assert_in_order(
        printed,
        f"ub of vector0 at the end:\n    UB+0x200: {listed(Y[:8])}\n",
        f"    UB+0x100: {listed(X[16:18])}\n",
        f"    y+0x0: {listed(Y[:16])}\n    y+0x40: {listed(Y[16:])}\n",
        "    block_idx = 3\n",
        "this core has no L1",
        "only a vector function has vector registers",
    )


def test_dumps_at_a_fault_are_of_its_core(work, job):
    printed = work.command("aicsim", "run", job, OVERRUNS, "--dump=ub+512:f32:8", code=3).stdout
    assert f"ub of vector2 at the fault:\n    UB+0x200: {listed(Y[16:24])}\n" in printed
    options = ["--chip=950pr", OVERRUNS_IN_FUNCTION, "--dump=registers:f32"]
    printed = work.command("aicsim", "run", job, *options, code=3).stdout
    block = int(re.search(r"block_idx = (\d)", printed)[1])
    assert f"[0]: {listed(Y[8 * block :][:8])} 0 (x56)\n" in printed


def test_cube_results_have_their_type(work):
    a, b = np.random.default_rng(1).integers(-4, 5, (2, 16, 16)).astype(np.float16)
    inputs = [f"--in=a={work.write('a.npy', a)}", f"--in=b={work.write('b.npy', b)}"]
    printed = work.command(
        "aicsim", "run", "matmul", *inputs, "--log=-", "--dump=l0c:f32:256"
    ).stdout
    for heading in (r" mmad\.", " fixpipe", "l0c of cube0"):
        rows = re.search(rf"{heading}.*\n((?:    .*\n)+)", printed)[1]
        assert unfold(rows) == (a @ b).ravel().tolist()


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("--dump=l0d", "unknown buffer or register 'l0d'; did you mean"),
        ("--dump=ub+0x30000", "ub has only 196608 bytes"),
        ("--dump=ub:f32:1e9", "'1e9' is no offset or count"),
        ("--dump=ub:f17", "unknown type 'f17'"),
        ("--dump=vector48/ub", "has no core 'vector48'"),
        ("--dump=a0+4", "a register takes no offset"),
        ("--gdb=70000", "takes a port up to 65535"),
        ("--log=job.json/log.txt", "cannot make the folder"),
        ("--log=job.json", "job.json"),
        ("--log=- --timing-only", "needs the data"),
    ],
)
def test_bad_options_are_refused(work, job, option, message):
    assert message in work.command("aicsim", "run", job, *option.split(), code=2).stderr


# ---- gdb ----


def test_gdb_breaks_steps_and_reads_ub(work, job):
    said = debug(
        work,
        ["run", job],
        f"tbreak {place('load')} if block == 1",
        "continue",
        "info threads",
        "set $result = y + 8",
        "print *(float *)0x100@8",
        "next",
        "print *in@8",
        f"until {place('end')}",
        "print *(float *)0x200@8",
        "print *$result@8",
        "print $block_idx",
        "monitor dump ub+0x208:f32:2",
        "print $a0 = 1",
        "continue",
    )
    assert_in_order(
        said,
        'Thread 2 "vector core 1" hit Temporary breakpoint 1, scale (',
        place("load"),
        '"vector core 3" (block 3)',
        "= {-nan(0x7fffff), -nan",
        "// factor",
        f"= {{{listed(X[8:16], ', ')}}}",
        "// end",
        f"= {{{listed(Y[8:16], ', ')}}}",
        f"= {{{listed(Y[8:16], ', ')}}}",
        "= 1\n",
        f"UB+0x208: {listed(Y[10:12])}",
        "Could not write register",
        "exited normally",
    )


def test_gdb_steps_in_a_vector_function(work, job):
    listing = work.command("aicsim", "disasm", job, "--chip=950pr").stdout
    register = re.search(r"reg_muls\.f32 (v\d+), v\d+, \w+, p\d+\n", listing)[1]
    said = debug(
        work,
        ["run", job, "--chip=950pr"],
        f"tbreak {place('product')} if $block_idx == 1",
        "continue",
        "print to",
        "next",
        f"print ${register}.f32",
        "next",
        "print *(float *)0x200@8",
        "next",
    )
    assert_in_order(
        said,
        '"function on vector core 1" hit Temporary breakpoint 1',
        "(float *) 0x200",
        "// spill",
        f"= {{{listed(Y[8:16], ', ')}, 0 <repeats 56 times>}}",
        f"= {{{listed(Y[8:16], ', ')}}}",
        '"vector core 1" stopped',
        "detached",
    )


def test_no_core_misses_a_breakpoint_at_which_another_waits(work, job):
    listing = work.command("aicsim", "disasm", job).stdout
    load = re.search(rf"{place('factor')}\n(?:  .*\n)*?  (\w+)  f?lw ", listing)[1]
    said = debug(work, ["run", job], f'dprintf *0x{load},"at %d\\n",$block_idx', "continue")
    assert sorted(re.findall(r"(?m)^at (\d)$", said)) == ["0", "1", "2", "3"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ([OVERRUNS], f"{place('store')}: error on vector core 2: copy_ub_to_gm"),
        ([DEADLOCKS], "error on vector core"),
        ([OVERRUNS_IN_FUNCTION, "--chip=950pr"], f"{place('spill')}: error on vector core"),
    ],
)
def test_gdb_stops_at_a_fault(work, job, options, message):
    commands = ["continue", "print *(float *)0x100 - 8 * $block_idx", "continue"]
    said = debug(work, ["run", job, *options], *commands, code=3)
    assert_in_order(said, message, "received signal SIGABRT", "= 0.5\n", "exited with code 03")


def test_gdb_watches_ub(work, job):
    commands = ["set can-use-hw-watchpoints 0", "watch *(float *)0x200", "continue"]
    assert f"New value = {Y[0]:g}\n" in debug(work, ["run", job], *commands)


def test_gdb_interrupts_and_kills_a_loop(work, job):
    press_ctrl_c = (
        "python import os, threading; threading.Timer(0.3, os.kill, (os.getpid(), 2)).start()"
    )
    said = debug(work, ["run", job, SPINS], press_ctrl_c, "continue", "kill", code=3)
    assert_in_order(said, "received signal SIGINT", "killed")


def test_gdb_follows_a_host_program_from_image_to_image(work):
    file = "two_kernels.asc"
    work.command("aicsim-cc", SOURCES / file, "-o", "demo")
    said = debug(
        work,
        ["exec", "--log=log.txt", "--log-type=f16", "./demo"],
        f"break {place('store', file)}",
        f"break {place('to_l1', file)}",
        "continue",
        "print *(half *)0@2",
        "delete 1",
        "continue",
        "next",
        "print *(half *)0x1000000@2",
        "next 2",
        "print *(half *)0x2000000@2",
        "continue",
    )
    halves = "= {1.5, 1.5}"
    assert_in_order(said, "// store", halves, "// to_l1", halves, halves, "exited normally")
    log = (work.path / "log.txt").read_text()
    assert_in_order(log, "launch of fill", "launch of fetch", "L0A+0x0: 1.5 (x256)")


@pytest.mark.parametrize(
    ("port", "label", "thread"),
    [("0", "fill", "vector core 1"), ("0:cube", "fetch", "cube core 0")],
)
def test_gdb_takes_either_side_of_a_mixed_kernel(work, port, label, thread):
    tile = {"name": "data", "dtype": "f16", "input": [2.5] * 16}
    job = work.write("job.json", {"kernel": str(SOURCES / "mixed.cpp"), "args": [tile]})
    commands = [f"tbreak {place(label, 'mixed.cpp')}", "continue", "next", "info threads"]
    said = debug(work, ["run", job], *commands, "monitor dump l1:f16:17", port=port)
    assert_in_order(said, f"// {label}", thread, "L1+0x0: 2.5 (x16) nan\n")


def test_the_port_is_on_loopback_only_and_a_lost_connection_lets_the_run_end(work, job):
    server, port = start_server(work, "run", job, "--out=out")
    with server:
        sockets = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()]
        own = [row[1] for row in sockets if row[1].endswith(f":{port:04X}") and row[3] == "0A"]
        taken = work.command("aicsim", "run", job, f"--gdb={port}", code=None)
        with socket.create_connection(("127.0.0.1", port)) as client:
            client.sendall(b"$m#00$pffff#00$Hg7777#00$qXfer:#00$vFile:pread:#00$vCont;s:999")
        server.communicate(timeout=120)
    assert own == [f"0100007F:{port:04X}"]
    assert taken.returncode == 2 and "cannot listen for gdb" in taken.stderr
    assert server.returncode == 0 and np.array_equal(work.output("y"), Y)


@pytest.mark.parametrize(
    "words",
    [
        ["gather_mask", "--set=n=12000"],
        ["gather_mask", "--set=n=12000", "--chip=950pr"],
        ["matmul", "--set=M=200", "--set=N=300", "--set=K=100"],
    ],
)
def test_debugging_changes_neither_results_nor_cycles(work, words):
    plain = work.run(*words)
    options = ["--json=watched.json", "--log=log.txt", "--dump=registers"]
    look_often = ["stepi 37", "thread apply all -s x/gx 0x1000000000", "print $rsvd_cnt"] * 12
    assert "exited normally" in debug(work, ["run", *words, *options], *look_often, "continue")
    assert work.json("watched.json") == plain
