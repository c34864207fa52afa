"""`aicsim sweep`, `merge` and `tune`."""

import csv
import re

import pytest
from copy_jobs import copy_job

VARIED = [
    "--vary",
    "tile=256..1K:x2",
    "--vary",
    "chip.clock_mhz=1000..1400:200",
    "--vary",
    "n=1x,4x",
]


@pytest.fixture
def job(work):
    return work.write("job.json", copy_job(parameters={"n": 1024}))


def sweep(work, job, *options, name="all.csv", code=0):
    work.command("aicsim", "sweep", job, *options, "--csv", name, code=code)
    with (work.path / name).open(newline="") as file:
        return list(csv.DictReader(file))


def test_rows_agree_with_runs(work, job):
    rows = sweep(work, job, *VARIED)
    assert list(rows[0])[:6] == ["tile", "chip.clock_mhz", "n", "status", "cycles", "time_us"]
    assert len({(row["tile"], row["chip.clock_mhz"], row["n"]) for row in rows}) == len(rows) == 18
    row = rows[-1]
    report = work.run(job, "--set=tile=1024", "--set=chip.clock_mhz=1400", "--set=n=4096")
    assert int(row["cycles"]) == report["cycles"]
    assert float(row["speedup"]) == pytest.approx(
        work.run(job, "--set=n=4096")["time_us"] / report["time_us"], abs=1e-4
    )
    assert (row["work"], row["base_chip"]) == ("n=4x", "910b1")


def test_cases_are_weighted_and_retiled(work):
    cases = [
        {"name": "big", "weight": 3, "parameters": {"M": 700}},
        {"name": "small", "weight": 0.5, "parameters": {"M": 16}},
        {"name": "not counted"},
    ]
    job = work.write("layer.json", {"extends": "matmul", "cases": cases})
    small, large = sweep(work, job, "--vary", "chip.buffers.l0c=16K,1x")
    times = [work.run(job, "--case", name, "--timing-only")["time_us"] for name in ("big", "small")]
    assert float(large["time_us"]) == pytest.approx(3 * times[0] + 0.5 * times[1])
    assert float(large["time_us:small"]) == pytest.approx(times[1])
    assert small["tiling"] != large["tiling"] and "big: base_m=" in small["tiling"]


def test_a_failing_point_is_a_row(work, job):
    rows = sweep(work, job, "--vary", "chip.buffers.ub=1x,1000,1K,=1+1", "--html", "page.html")
    assert [row["status"] for row in rows] == ["ok", "error", "fault", "error"]
    assert "multiple of 32" in rows[1]["reason"] and rows[2]["reason"]
    assert rows[3]["chip.buffers.ub"] == "'=1+1"
    assert "multiple of 32" in (work.path / "page.html").read_text()
    sweep(work, job, "--vary", "chip.buffers.ub=1000", name="none.csv", code=2)
    assert sweep(work, job, "--vary", "chip.buffers.ub=64K", name="none.csv")[0]["status"] == "ok"
    done = work.command("aicsim", "sweep", job, "--vary", "tyle=1,2", code=2)
    assert "did you mean 'tile'?" in done.stderr


def test_resuming_and_merging_give_the_same_file(work, job):
    sweep(work, job, *VARIED)
    whole = (work.path / "all.csv").read_text()
    lines = whole.splitlines(keepends=True)
    work.write("cut.csv", lines[0] + lines[5] + lines[2] + lines[7][:-3])
    done = work.command("aicsim", "sweep", job, *VARIED, "--csv=cut.csv", "--threads=1")
    assert "16 of 16 points" in done.stderr
    assert (work.path / "cut.csv").read_text() == whole

    for shard in range(3):
        assert len(sweep(work, job, *VARIED, f"--shard={shard}/3", name=f"{shard}.csv")) == 6
    assert (
        "6 of 18 points are missing"
        in work.command("aicsim", "merge", "0.csv", "2.csv", code=2).stderr
    )
    work.write("1.csv", "\ufeff" + (work.path / "1.csv").read_text().replace("\n", "\r\n"))
    work.command("aicsim", "merge", "2.csv", "1.csv", "0.csv", "--csv=merged.csv")
    assert (work.path / "merged.csv").read_text() == whole


def test_results_of_another_sweep_are_kept(work, job):
    rows = sweep(work, job, *VARIED)
    assert sweep(work, job, "--vary=tile=64", code=2) == rows
    work.write("job.json", copy_job(parameters={"n": 1024}, description="changed"))
    assert sweep(work, job, *VARIED, code=2) == rows


def test_samples_are_seeded_and_distinct(work, job):
    def sampled(seed, name):
        options = ["--vary=n=1..1000", "--vary=tile=32..4K:32", "--samples=12", f"--seed={seed}"]
        return [(row["n"], row["tile"]) for row in sweep(work, job, *options, name=name)]

    first = sampled(1, "a.csv")
    assert len(set(first)) == 12
    assert first == sampled(1, "b.csv") != sampled(2, "c.csv")


def test_tuner_saves_the_fastest_correct_setting(work):
    tile = {"default": 256, "tune": "512..8K:x2"}
    job = work.write("job.json", copy_job(parameters={"tile": tile}))
    done = work.command(
        "aicsim", "tune", job, "--set=n=8192", "--save=best.json", "--json=tuned.json"
    )
    assert re.search("rejected .*tile=8192: y differs", done.stdout)
    report = work.run("best.json")
    assert report["parameters"] == {"n": 8192, "dtype": "f32", "tile": 4096}
    tuned = work.json("tuned.json")
    assert report["cycles"] == tuned["cycles"] < tuned["untuned_cycles"]

    plain, tuned, unchecked = (
        sweep(work, job, "--vary=n=8192", *options, name=f"{len(options)}.csv")[0]
        for options in ([], ["--tune"], ["--tune", "--timing-only"])
    )
    assert tuned["tiling"] == "tile=4096" and int(tuned["cycles"]) < int(plain["cycles"])
    assert unchecked["tiling"] == "tile=8192"


def test_search_is_the_same_on_any_number_of_threads(work):
    cases = [{"name": "odd", "weight": 2, "parameters": {"M": 200, "N": 300, "K": 100}}]
    work.write("layer.json", {"extends": "matmul", "cases": cases})
    first, second = (
        work.command(
            "aicsim", "tune", "layer.json", "--budget=25", f"--threads={n}", "--save=best.json"
        ).stdout
        for n in (1, 2)
    )
    assert first == second and "25 tilings simulated" in first
    report = work.run("best.json", "--case=odd")
    assert report["parameters"]["M"] == 200 and f"best: {report['cycles']} cycles" in first


SPACE = ["--vary=chip.hbm.gb_per_s=1..12", "--vary=chip.clock_mhz=100..1000:100"]


def test_limits_exclude_designs_before_or_after_their_run(work, job):
    every = sweep(work, job, *SPACE)
    slow = sorted(float(row["time_us"]) for row in every)[80]
    limits = ["--limit=hbm_gb_per_s <= 8", f"--limit=time_us < {slow} + 1e-6"]
    for row, limited in zip(every, sweep(work, job, *SPACE, *limits, name="b.csv"), strict=True):
        is_affordable = int(row["hbm_gb_per_s"]) <= 8
        is_within = is_affordable and float(row["time_us"]) <= slow
        assert limited["status"] == ("ok" if is_within else "excluded")
        assert limited["cycles"] == (row["cycles"] if is_affordable else "")
    done = work.command("aicsim", "sweep", job, *SPACE, "--limit=area<700", code=2)
    assert "did you mean 'area_mm2'?" in done.stderr


def test_a_search_finds_the_best_design_within_a_limit_and_resumes(work, job):
    goal = ["--limit=hbm_gb_per_s <= 8", "--minimize=time_us * (hbm_gb_per_s + 20)"]

    def least(rows):
        return min(
            float(row["time_us"]) * (int(row["hbm_gb_per_s"]) + 20)
            for row in rows
            if row["status"] == "ok"
        )

    found = sweep(work, job, *SPACE, *goal, "--search=40", name="found.csv")
    assert [row["status"] for row in found] == ["ok"] * 40
    assert len({(row["chip.hbm.gb_per_s"], row["chip.clock_mhz"]) for row in found}) == 40
    assert least(found) == pytest.approx(least(sweep(work, job, *SPACE, *goal)), rel=0.02)
    lines = (work.path / "found.csv").read_text().splitlines(keepends=True)
    work.write("cut.csv", "".join(lines[:20]))
    assert sweep(work, job, *SPACE, *goal, "--search=40", "--threads=1", name="cut.csv") == found
    done = work.command("aicsim", "sweep", job, "--vary=n=8,16", "--search=1", code=2)
    assert "n changes the work" in done.stderr
