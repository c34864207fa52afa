"""SIMT kernels: their data against NumPy, each fault with its mended twin, and their timing."""

import math
from statistics import NormalDist

import numpy as np
import pytest
from conftest import KERNELS, Workspace, marked_line

FOLDER = KERNELS / "simt"
RANDOM = np.random.default_rng(25)
WHOLE = RANDOM.integers(1, 1000, 70 * 128, dtype=np.int32)
REAL = RANDOM.uniform(-7.9, 7.9, 64).astype(np.float32)


def build(factory, name):
    work = Workspace(factory.mktemp(name))
    source = FOLDER / f"{name}.asc"
    work.command("aicsim-cc", source, "-o", name, "--npu-arch=dav-3510", "--enable-simt")
    return work


def execute(work, *words, code=0):
    done = work.command("aicsim", "exec", "--json=report.json", *words, code=code)
    return done.stdout, work.json("report.json")


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    work = build(tmp_path_factory, "data")
    WHOLE.tofile(work.path / "whole.in")
    REAL.tofile(work.path / "real.in")
    work.printed, work.report = execute(work, "--threads=1", "./data")
    work.read = lambda name, dtype=np.int32: np.fromfile(work.path / f"{name}.out", dtype)
    return work


@pytest.fixture(scope="module")
def faults(tmp_path_factory):
    return build(tmp_path_factory, "faults")


def test_threads_know_their_places(data):
    z, y, x = np.unravel_index(np.arange(60), (3, 4, 5))
    expected = np.tile(np.stack([x, y, z, np.arange(60) % 32], axis=1), (6, 1))
    np.testing.assert_array_equal(data.read("ids").reshape(-1, 4)[:360], expected)
    assert data.report["findings"] == []
    assert f"thread 1 has {REAL[1]:.2f}\nthread 41 has {REAL[41]:.2f}\n" in data.printed
    data.rows_tested("simt_function", "simt_bound")


def collatz(value):
    return 0 if value == 1 else 1 + collatz(3 * value + 1 if value % 2 else value // 2)


def test_a_divided_warp_meets_again_for_its_calls(data):
    t, value = np.arange(64), WHOLE[:64].astype(np.int64)

    def over(values, reduce=np.sum, width=32):
        return np.repeat(reduce(np.reshape(values, (-1, width)), axis=1), width)

    stays = (value % 2 == 0) | (value % 5 != 0)
    expected = [
        value[t // 16 * 16 + 5],
        value[np.where(t % 8 >= 3, t - 3, t)],
        value[np.where(t % 8 < 5, t + 3, t)],
        value[t ^ 9],
        over((value % 3 == 0) << t % 32),
        over(value, np.max),
        over([collatz(v) for v in value]),
        over(t % 2 * [collatz(v % 8 + 1) for v in value]) * (t % 2),
        value[t ^ 1] + over(value % 2 << t % 4, width=4),
        stays * value % 2,
        over(stays << t % 32) * stays,
    ]
    np.testing.assert_array_equal(data.read("lanes", np.uint32).reshape(-1, 64)[:11], expected)
    data.rows_tested("simt_vote", "simt_shuffle", "simt_reduce")


def test_blocks_pass_on_their_sums_with_a_fence(data):
    sums = WHOLE.reshape(70, 128).sum(axis=1)
    assert list(data.read("sums")[:71]) == [sums.sum(), *sums]
    data.rows_tested("simt_barrier", "simt_fence", "simt_shared")


def test_atomics(data):
    value = WHOLE[:200]
    bits = [np.bitwise_xor.reduce(value), np.bitwise_or.reduce(value)]
    expected = [*np.bincount(value % 8), value.max(), -value.max(), *bits, 1, 7]
    assert list(data.read("updated")[:14]) == expected
    assert list(data.read("pair", np.float16)[:2]) == [200, -400]
    assert data.read("wide", np.int64)[0] == -int(value.sum()) << 32
    data.rows_tested("simt_atomic")


def each(function, values):
    return np.array([function(value) for value in values])


def quantile(share):
    return NormalDist().inv_cdf(share) if 0 < share < 1 else math.nan


@np.errstate(all="ignore")
def test_functions_are_rounded_once(data):
    x = REAL.astype(np.float64)
    small, narrow, root = x / 8, REAL.astype(np.float16), math.sqrt(2)
    cut = np.where(abs(narrow) > abs(x), np.nextafter(narrow, np.float16(0)), narrow)
    expected = [
        *(f(x) for f in (np.exp, np.exp2, lambda v: 10**v, np.expm1)),
        *(f(x) for f in (np.log, np.log2, np.log10, np.log1p, lambda v: v**small, np.cbrt)),
        *(np.sin(x), np.cos(x), np.tan(x), np.arcsin(small), np.arccos(small), np.arctan(x)),
        *(np.arctan2(x, -1), np.sinh(x), np.cosh(x), np.tanh(x), np.arcsinh(x), np.arccosh(x)),
        *(np.arctanh(small), each(math.erf, x), each(math.erfc, x)),
        *(np.exp(x * x) * each(math.erfc, x), each(math.lgamma, x), each(math.gamma, x)),
        *(each(quantile, (small + 1) / 2) / root, -each(quantile, small / 2) / root),
        *(each(math.erfc, -x / root) / 2, each(quantile, small)),
        *(np.sin(np.pi * x), np.cos(np.pi * x), x**-0.5, np.hypot(x, 3), np.fmod(x, 1.5)),
        *(np.i0(x), *np.frexp(x), np.modf(x)[0], np.sqrt(x * x + 13), cut, np.ceil(x), np.rint(x)),
        np.exp(narrow.astype(np.float32)).astype(np.float16),
        (narrow.astype(np.float64) * 2 + 1).astype(np.float16),
    ]
    found = data.read("values", np.float32).reshape(-1, 64)
    np.testing.assert_array_equal(found[: len(expected)], np.float32(expected))
    data.rows_tested("simt_math", "simt_convert")


def test_host_threads_change_nothing(data):
    before = {path: path.read_bytes() for path in data.path.glob("*.out")}
    assert execute(data, "--threads=3", "./data")[1]["cycles"] == data.report["cycles"]
    assert before == {path: path.read_bytes() for path in before}


FAULTS = {
    "read_early": ("race", "thread 0 reads UB bytes", "that thread 95 writes"),
    "write_early": ("race", "thread 95 writes UB bytes", "reads, and nothing orders"),
    "one_word": ("race", "thread 1 writes bytes [0, 4)", "that thread 0 writes"),
    "last_word": ("race", "writes bytes [0, 4)", "thread 40"),
    "two_blocks": ("race", "thread 0 writes bytes [0, 4)", "thread 0 of block 0 writes"),
    "no_fence": ("race", "thread 0 reads bytes [4, 8)", "of block 0 writes"),
    "returns": ("deadlock", "thread 0 waits at this barrier, but thread 40 has returned"),
    "past_gm": ("bounds", "thread 0 reads bytes [1536, 1540)", "which has 1536"),
    "past_array": ("bounds", "bytes [384, 388) of a shared array, which has 384", "thread 95"),
    "past_dynamic": ("bounds", "dynamic UB has 384", "thread 95"),
    "unwritten": ("uninitialised", "reaches bytes [0, 4)", "thread 0 reads it"),
    "deep": ("capacity", "stack", "may have 1152", "thread 70"),
    "crowded": ("illegal", "65 threads", "__launch_bounds__ are 64"),
    "no_cache": ("capacity", "221185 of dynamic UB", "data cache"),
    "spins": ("timeout", "do not come to an end"),
    "no_flag": ("race", "simt_function on pipe V writes"),
}


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_is_found_with_its_thread(faults, name):
    kind, *phrases = FAULTS[name]
    report = execute(faults, "--max-cycles=100000", "./faults", name, "faulty", code=3)[1]
    finding = report["findings"][0]
    assert (finding["severity"], finding["kind"]) == ("error", kind)
    assert all(phrase in finding["message"] for phrase in phrases), finding["message"]
    line = marked_line(FOLDER / "faults.asc", name)
    assert line is None or line in [place["line"] for place in finding["locations"]]


def test_the_mended_twins_are_clean(faults):
    assert execute(faults, "./faults", "all", "mended")[1]["findings"] == []


def test_the_configuration_file_sets_the_stack(faults):
    faults.write("acl.json", {"StackSize": {"simt_stack_size": 32768}})
    assert execute(faults, "./faults", "deep", "faulty", "acl.json")[1]["findings"] == []


def run_hybrid(work, entry, blocks, args, *options):
    job = {"kernel": str(FOLDER / "hybrid.cpp"), "entry": entry, "blocks": blocks, "args": args}
    return work.run(job, "--chip=950pr", *options)


def test_threads_work_with_the_pipes_and_show_in_the_profile_and_log(work):
    index = RANDOM.integers(0, 7 * 64, 1024, dtype=np.uint32)
    args = [
        {"name": "x", "input": str(work.write("x.npy", REAL))},
        {"name": "index", "input": str(work.write("index.npy", index))},
        {"name": "y", "dtype": "f32", "shape": [1024], "output": True},
        {"name": "count", "dtype": "i32", "shape": [2], "output": True},
    ]
    report = run_hybrid(work, "hybrid", 2, args, "--log=log.txt")
    picked = REAL[index // 7]
    assert report["findings"] == []
    assert np.array_equal(work.output("y"), picked + 1)
    assert np.array_equal(work.output("count"), (picked > 0).reshape(2, -1).sum(axis=1))
    line = marked_line(FOLDER / "hybrid.cpp", "gathers")
    profile = work.command("aicsim", "run", "job.json", "--chip=950pr", "--profile").stdout
    log = (work.path / "log.txt").read_text()
    assert f"hybrid.cpp:{line}" in profile
    assert "threads meet" in log
    assert f"hybrid.cpp:{line} warp 0 load.u32 index" in log


def test_the_names_of_ascend_c(work):
    y = {"name": "y", "dtype": "i64", "shape": [12], "output": True}
    run_hybrid(work, "names", 1, [y, {"name": "divisor", "dtype": "u64", "value": 12345}])
    assert list(work.output("y")) == [7, 32, 7, 48, 24, 1, 6, 5, 0, -1, 1, 2**62 // 12345]
