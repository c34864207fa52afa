"""A failure in CI names its cause: the line, the core, and what the failing cases share."""

import numpy as np
import pytest
from conftest import marked_line

KERNEL = """#include "c_api/asc_simd.h"

__global__ __vector__ void twice(__gm__ half *x, __gm__ half *y, int rows, int racy) {
    __ubuf__ half row[64][1024];
    int64_t first = 1024 * rows * asc_get_block_idx();
    for (int i = 0; i < rows; i++) {
        asc_copy_gm2ub(row[i], x + first + 1024 * i, sizeof row[i]);
        asc_sync_notify(PIPE_MTE2, PIPE_V, EVENT_ID0);
        asc_sync_wait(PIPE_MTE2, PIPE_V, EVENT_ID0);
        asc_mul_scalar(row[i], row[i], (half)2, 1024);
        if (!racy) {
            asc_sync_notify(PIPE_V, PIPE_MTE3, EVENT_ID0);
            asc_sync_wait(PIPE_V, PIPE_MTE3, EVENT_ID0);
        }
        asc_copy_ub2gm(y + first + 1024 * i, row[i], sizeof row[i]); // store
    }
}
"""
# The edit also moves every line.
SLOWED = "\n\n" + KERNEL.replace("// store\n", "\n        asc_sync(); // stray\n")


@pytest.fixture
def job(work):
    work.write("k.c", KERNEL)
    tensor = {"dtype": "f16", "shape": [4, "rows", 1024]}
    return {
        "kernel": "k.c",
        "blocks": 4,
        "parameters": {"rows": 16, "racy": 0, "spare": 0},
        "args": [
            {"name": "x", **tensor, "input": {"fill": 1}},
            {"name": "y", **tensor, "output": True},
            *({"name": name, "dtype": "i32", "value": name} for name in ["rows", "racy"]),
        ],
    }


def check(work, *options, code=0):
    return work.command("aicsim", "check", "job.json", *options, code=code).stdout


def first_waiting_line(text):
    return next(line for line in text.splitlines() if " waiting " in line)


def test_a_mismatch_names_the_line_and_core_that_wrote_it(work, job):
    golden = np.full((4, 16, 1024), 2, "f2")
    golden[2, 5, 7] = 3
    work.write("y.npy", golden)
    job["args"][1]["golden"] = "y.npy"
    first = work.run(job, code=1)["outputs"]["y"]["first"]
    place = f"k.c:{marked_line(work.path / 'k.c', 'store')}"
    assert first["core"] == "vector core 2" and first["written_at"].endswith(place)
    assert f"written by vector core 2 at {first['written_at']}" in check(work, code=1)
    work.write("job.json", {**job, "blocks": 2})
    assert "nothing wrote the first" in check(work, code=1)


def test_a_stray_barrier_is_named_once_by_budgets_and_by_compare(work, job):
    work.write(
        "job.json", {**job, "cycle_budget": "recorded * 1.05", "matrix": {"rows": "16..40:2"}}
    )
    check(work, "--update", "--json=before.json")
    stray = f"k.c:{marked_line(work.write('k.c', SLOWED), 'stray')}: asc_sync();"
    text = check(work, "--json=after.json", code=1)
    old, new = (work.json(name)["tests"][0]["cycles"] for name in ["before.json", "after.json"])
    assert text.count("exceed the budget") == 1 and "12 more like job/rows=16" in text
    assert f"{new} cycles exceed" in text and f"{new / old - 1:+.1%} on the {old} recorded" in text
    assert stray in first_waiting_line(text)

    text = work.command("aicsim", "compare", "before.json", "after.json").stdout
    assert "13 cases slower, 0 faster" in text and "job/rows=40: was ok, is now mismatch" in text
    assert stray in first_waiting_line(text)


def test_compare_matches_the_lines_of_two_runs_by_their_text(work, job):
    work.write("before.json", work.run(job, "--profile"))
    work.write("k.c", "\n" * 5 + KERNEL)
    work.run(job, "--profile")
    assert (
        "most cycles" not in work.command("aicsim", "compare", "before.json", "report.json").stdout
    )
    work.write("k.c", SLOWED)
    work.run(job, "--profile")
    text = work.command("aicsim", "compare", "before.json", "report.json").stdout
    assert "asc_sync();" in first_waiting_line(text)


def test_one_race_in_many_cases_prints_once_with_what_they_share(work, job):
    work.write("job.json", {**job, "matrix": {"rows": "1..10", "racy": [0, 1], "spare": [0, 1]}})
    text = check(work, "--json=all.json", code=3)
    assert text.count("that vmuls on") == 1 and "19 more like job/rows=1,racy=1,spare=0" in text
    assert "they all have racy=1, which no case that passed has" in text
    assert sum(bool(test["findings"]) for test in work.json("all.json")["tests"]) == 20
