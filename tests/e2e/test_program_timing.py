"""What must hold of the shipped programs' cycles, whatever the timing model's figures."""

import json
from functools import partial

import pytest

SIZES = {
    "matmul": {"M": 300, "N": 500, "K": 700},
    "gather_mask": {"n": 500009},
    "feeds_repeat": {"rows": 1009, "cols": 25},
    "topk": {"rows": 5, "n": 20011, "k": 100},
}


def words(chip, settings):
    return [f"--chip={chip}", *(f"--set={key}={value}" for key, value in settings.items())]


def cycles(work, program, chip, **settings):
    """Of a timing-only run."""
    options = ["--timing-only", "--json=timing.json", *words(chip, settings)]
    work.command("aicsim", "run", program, *options)
    return work.json("timing.json")["cycles"]


def outputs(work):
    return {path.name: path.read_bytes() for path in (work.path / "out").iterdir()}


def host_instruction_sets():
    with open("/proc/cpuinfo") as cpuinfo:
        flags = cpuinfo.read().split()
    needs = {"avx2": "avx2", "avx512": "avx512bw"}
    return ["baseline", *(name for name, flag in needs.items() if flag in flags)]


@pytest.mark.parametrize("chip", ["910b1", "950pr"])
@pytest.mark.parametrize("program", SIZES)
def test_the_host_changes_nothing(work, program, chip):
    options = words(chip, SIZES[program])
    first = work.run(program, "--threads=1", *options)
    expected = outputs(work)
    for host in host_instruction_sets():
        report = work.run(program, "--threads=2", f"--host={host}", *options)
        assert report["cycles"] == first["cycles"], host
        assert outputs(work) == expected, host
    assert cycles(work, program, chip, **SIZES[program]) == first["cycles"]


@pytest.mark.parametrize("chip", ["910b1", "950pr", "kirin-9030"])
def test_double_buffering_beats_single(work, chip):
    problem = {"M": 1024, "N": 1024, "K": 256, "out_dtype": "f16", "cores": 1}
    tile = {"base_m": 128, "base_n": 128, "base_k": 64, "step_ka": 2, "step_kb": 2}

    def with_two(*doubled):
        stages = ["a_buffers", "b_buffers", "l0_buffers", "l0c_buffers"]
        buffers = {stage: 2 if stage in doubled else 1 for stage in stages}
        return cycles(work, "matmul", chip, **problem, **tile, **buffers)

    single, in_l1 = with_two(), with_two("a_buffers", "b_buffers")
    everywhere = with_two("a_buffers", "b_buffers", "l0_buffers", "l0c_buffers")
    assert everywhere < in_l1 < single
    assert everywhere < 0.8 * single


@pytest.mark.parametrize("chip", ["910b1", "910b4", "950pr", "kirin-x90", "mc62"])
def test_no_run_beats_a_roofline(work, chip):
    figures = json.loads(work.command("aicsim", "chips", chip).stdout)
    macs_per_cycle = figures["cube_cores"] * figures["costs"]["mmad_16bit"]["per_cycle"]
    bytes_per_cycle = figures["hbm"]["gb_per_s"] * 1000 / figures["clock_mhz"]

    timed = partial(cycles, work, chip=chip)

    # These programs are good, so they must also come near their bound.
    bound = 3072**3 / macs_per_cycle
    assert bound < timed("matmul", M=3072, N=3072, K=3072) < 2 * bound
    bound = 2 * 8192 * 4096 / bytes_per_cycle
    assert bound < timed("matmul", M=1, N=8192, K=4096) < 2 * bound
    bound = 4 * 2**22 / bytes_per_cycle
    assert bound < timed("gather_mask", n=2**22, pattern=3)


def test_feeds_repeat_shares_one_huge_count(work):
    def spread(counts):
        job = {"extends": "feeds_repeat", "args": {"repeat_times": {"input": counts}}}
        return cycles(work, work.write("job.json", job), "910b1", rows=96, cols=1024)

    assert spread([96 * 20] + 95 * [0]) < 1.25 * spread(96 * [20])
