"""Files that release 0.1.0 wrote must open whole in every later one.

The folder `released` holds them as they were written, with jobs that use them. Never write them
again. No test here may depend on exact cycles, since the timing model changes.
"""

import csv
import shutil

import numpy as np
import pytest
from conftest import ROOT

RAMP = np.arange(1024, dtype="f2").reshape(4, 256)


@pytest.fixture
def old(work):
    shutil.copytree(ROOT / "tests/e2e/released", work.path, dirs_exist_ok=True)
    return work


def figures(document, prefix=""):
    """Every number of a chip file, by its path."""
    for key, value in document.items():
        if isinstance(value, dict):
            yield from figures(value, f"{prefix}{key}.")
        elif isinstance(value, (int, float)) and prefix + key != "format":
            yield prefix + key, value


def check_product(work, job, *options, shape):
    m, n, k = shape
    random = np.random.default_rng(0)
    a, b = random.integers(-4, 5, (m, k)), random.integers(-4, 5, (k, n))
    work.write("a.npy", a.astype("f2"))
    work.write("b.npy", b.astype("f2"))
    report = work.run(job, "--in=a=a.npy", "--in=b=b.npy", *options)
    assert np.array_equal(work.output("c"), a @ b)
    return report


@pytest.mark.parametrize(
    ("job", "chip"), [("scale.json", "910b1"), ("twice.json", "910b1"), ("twice.json", "950pr")]
)
def test_kernel_files(old, job, chip):
    assert old.run(job, f"--chip={chip}")["findings"] == []
    assert np.array_equal(old.output("y"), 2 * RAMP)


def test_a_cube_kernel_and_its_tiling_function(old):
    check_product(old, "prebuilt_matmul.json", shape=(70, 300, 130))
    assert "mmad" in old.command("aicsim", "disasm", "matmul-2201.elf").stdout


@pytest.mark.parametrize("name", ["910b1", "950pr"])
def test_whole_chip_files(old, name):
    chip = f"chip-{name}.json"
    old.write("now.json", old.command("aicsim", "chips", chip).stdout)
    before, now = dict(figures(old.json(chip))), dict(figures(old.json("now.json")))
    # A figure may be migrated to another name, but none that is still there may change.
    assert {path: now.get(path, value) for path, value in before.items()} == before
    assert {"clock_mhz", "cube_cores", "buffers.l1", "hbm.gb_per_s"} <= before.keys() & now.keys()
    check_product(old, "matmul", f"--chip={chip}", shape=(33, 47, 100))
    old.run("twice.json", f"--chip={chip}")
    assert np.array_equal(old.output("y"), 2 * RAMP)


def test_recorded_goldens_digests_and_cycles(old):
    assert "2 of 2 passed" in old.command("aicsim", "check", "goldens.json").stdout
    old.write("tight.json", {**old.json("goldens.json"), "cycle_budget": "recorded / 10"})
    shutil.copy(old.path / "goldens.recorded.json", old.path / "tight.recorded.json")
    assert "2 mismatched" in old.command("aicsim", "check", "tight.json", code=1).stdout


def test_an_update_may_replace_a_golden_that_the_release_recorded(old):
    job = old.json("goldens.json")
    job["args"] = {name: {"input": {"fill": 1}} for name in "ab"}
    old.write("goldens.json", job)
    old.command("aicsim", "check", "goldens.json", code=1)
    old.command("aicsim", "check", "goldens.json", "--update")
    assert (np.load(old.path / "c.npy") == 40).all()


def test_a_tuning(old):
    report = check_product(old, "tuned.json", shape=(100, 300, 70))
    assert old.json("tuned.json")["parameters"].items() <= report["parameters"].items()


def test_a_report(old):
    old.command("aicsim", "run", "scale.json", "--profile", "--json=now.json")
    text = old.command("aicsim", "compare", "report.json", "now.json").stdout
    assert str(old.json("report.json")["cycles"]) in text and "output y: the same bytes" in text
    assert old.json("report.json").keys() <= old.json("now.json").keys()


def test_the_shards_of_a_sweep(old):
    def rows(name):
        with open(old.path / name, newline="") as file:
            return list(csv.DictReader(file))

    old.command("aicsim", "merge", "shard-0.csv", "shard-1.csv", "--csv=all.csv", "--html=all.html")
    before = sorted(rows("shard-0.csv") + rows("shard-1.csv"), key=lambda row: row["point"])
    merged = rows("all.csv")
    assert len(merged) == 6
    assert all(row.items() <= now.items() for row, now in zip(before, merged, strict=True))
    assert "expected at least 1" in (old.path / "all.html").read_text()
