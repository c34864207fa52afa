"""Cold, warm and hot starts, and the caveats that a summary gives."""

import numpy as np
import pytest

COUNTER = """
#include "kernel_operator.h"
using namespace AscendC;
extern "C" __global__ __vector__ void count(__gm__ int32_t *data) {
    GlobalTensor<int32_t> all;
    all.SetGlobalBuffer(data);
    LocalTensor<int32_t> tile(TPosition::VECIN, 0, 4096);
    DataCopy(tile, all, 4096);
    PipeBarrier<PIPE_ALL>();
    if (tile.GetValue(0) >= 0)
        Adds(tile, tile, 1, 4096);
    PipeBarrier<PIPE_ALL>();
    DataCopy(all, tile, 4096);
}
"""

PROGRAM = (
    COUNTER
    + """
#include "acl/acl.h"
int main() {
    aclInit(nullptr);
    aclrtSetDevice(0);
    void *data;
    aclrtMalloc(&data, 16384, ACL_MEM_MALLOC_HUGE_FIRST);
    aclrtMemset(data, 16384, 0, 16384);
    for (int i = 0; i < 3; i++)
        count<<<1, nullptr, nullptr>>>((int32_t *)data);
    aclrtSynchronizeDevice();
    int32_t first;
    aclrtMemcpy(&first, 4, data, 4, ACL_MEMCPY_DEVICE_TO_HOST);
    return first != 3;
}
"""
)


def tiles(work, *options):
    job = work.root / "tests" / "accuracy" / "kernels" / "tiles.json"
    return work.run(job, "--timing-only", *options)


def test_only_a_hot_start_finds_its_data_in_l2(work):
    cold, warm, hot = (tiles(work, "--start", start) for start in ("cold", "warm", "hot"))
    assert cold["cycles"] > warm["cycles"] > hot["cycles"]
    assert tiles(work)["cycles"] == warm["cycles"]
    assert min(cold["bytes"]["hbm_read"], warm["bytes"]["hbm_read"]) >= 12 * 16384
    assert hot["bytes"]["hbm_read"] == 0


def test_a_hot_start_misses_when_the_data_outgrows_l2(work):
    report = tiles(work, "--start=hot", "--set=pieces=400", "--set=chip.l2.size=4M")
    assert report["bytes"]["hbm_read"] >= 400 * 16384


def test_a_hot_start_changes_the_data_once(work):
    work.write("count.cpp", COUNTER)
    data = {"name": "data", "dtype": "i32", "shape": [4096], "input": {"fill": 7}, "output": True}
    report = work.run({"kernel": "count.cpp", "args": [data]}, "--start=hot")
    assert (report["launches"], report["bytes"]["hbm_read"]) == (1, 0)
    np.testing.assert_array_equal(work.output("data"), 8)


def test_the_launches_of_a_program_warm_up(work):
    work.command("aicsim-cc", work.write("count.asc", PROGRAM), "-o", "count")

    def cycles(*options):
        work.command("aicsim", "exec", "--json=report.json", *options, "--", "./count")
        return [launch["cycles"] for launch in work.json("report.json")["per_launch"]]

    first, _, last = cycles()
    warm, hot = cycles("--start=warm"), cycles("--start=hot")
    assert warm == pytest.approx([warm[0]] * 3, rel=0.02)
    assert hot == pytest.approx([last] * 3, rel=0.02)
    assert first > warm[0] > hot[0]


def test_an_unknown_start_is_refused(work):
    done = work.command("aicsim", "run", "matmul", "--start=tepid", code=2)
    assert "tepid" in done.stderr


def test_caveats_name_what_the_time_rests_on(work):
    assert "--start hot" in tiles(work)["caveats"][0]
    assert tiles(work, "--start=hot")["caveats"] == []
    assert "hbm.gb_per_s" in tiles(work, "--chip=910b4", "--set=pieces=4000")["caveats"][0]
    assert "scalar code" in tiles(work, "--set=work=interleave")["caveats"][0]
    summary = work.command("aicsim", "run", "matmul", "--chip=mc62", "--timing-only").stdout
    assert "caveat: no time of chip mc62 is published" in summary
