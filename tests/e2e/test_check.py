"""`aicsim check`: goldens, digests, budgets, recording and reports."""

from xml.etree import ElementTree

import numpy as np
import pytest
from copy_jobs import copy_job

X = np.linspace(-4, 4, 3000).astype("f2").reshape(3, 1000)


def check(work, *options, code=0):
    return work.command("aicsim", "check", *options, code=code).stdout


def golden_job(work, x, golden, **tolerance):
    work.write("x.npy", x)
    work.write("golden.npy", golden)
    return work.write(
        "job.json", copy_job({"input": "x.npy"}, {"golden": "golden.npy", **tolerance})
    )


def test_mismatch_names_the_first_and_the_worst(work):
    golden = X.astype("f8")
    golden[0, 5] += 0.25
    golden[1, 999] += 0.001
    golden[2, 900] += 1
    job = golden_job(work, X, np.asfortranarray(golden), atol=0.01)
    y = work.run(job, code=1)["outputs"]["y"]
    assert (y["differing"], y["first"]["index"], y["worst"]["index"]) == (2, [0, 5], [2, 900])
    assert y["worst"]["expected"] == golden[2, 900]
    text = check(work, job, code=1)
    assert "2 of 3000 elements differ" in text and "worst at [2, 900]" in text


@pytest.mark.parametrize(
    ("got", "expected", "tolerance", "code"),
    [
        (np.nan, -np.nan, {"atol": 0}, 0),
        (np.nan, 1, {"atol": 1e9}, 1),
        (1, np.nan, {"atol": 1e9}, 1),
        (np.inf, np.inf, {"rtol": 0.1}, 0),
        (-np.inf, np.inf, {"rtol": 0.1}, 1),
        (65504, np.inf, {"rtol": 0.1}, 1),
        (np.inf, 65504, {"rtol": 0.1}, 1),
        (0.0, -0.0, {"atol": 0}, 0),
        (0.0, -0.0, {}, 1),
        (110, 100, {"rtol": 0.0625, "atol": 3.75}, 0),
        (110, 100, {"rtol": 0.0625, "atol": 3.5}, 1),
        (6e-8, 18e-8, {"rtol": 0.5}, 1),
    ],
)
def test_special_values_and_the_edge_of_tolerance(work, got, expected, tolerance, code):
    x, golden = X.copy(), X.copy()
    x[0, 7], golden[0, 7] = got, expected
    check(work, golden_job(work, x, golden, **tolerance), code=code)


def test_large_integers_are_compared_exactly(work):
    x = np.array([2**62], "i8")
    check(work, golden_job(work, x, x + 1, atol=0), code=1)


@pytest.mark.parametrize(
    ("golden", "message"),
    [
        (X.T.copy(), "expected f16[3, 1000]"),
        (X.astype("f4"), 'needs "rtol"'),
        (X.astype("i2"), "holds i16"),
    ],
)
def test_a_golden_of_another_kind_is_bad_input(work, golden, message):
    assert message in check(work, golden_job(work, X, golden), code=2)


def test_digest_is_the_xxh128_of_the_bytes(work):
    of_nothing = "xxh128:99aa06d3014798d86001c324468d497f"
    job = work.write("job.json", copy_job(y={"digest": of_nothing}))
    check(work, job, "--set=n=0")
    assert "its digest is" in check(work, job, code=1)


def test_update_changes_only_what_it_recorded(work):
    cases = [
        {"name": "file", "args": {"y": {"golden": "goldens/y.npy"}}},
        {"name": "digest", "args": {"y": {"golden": True}}, "cycle_budget": "recorded * 1.01"},
    ]
    job = copy_job({"input": {"fill": "level"}}, parameters={"level": 1}, cases=cases)
    work.write("tests/job.json", job)
    golden = work.path / "tests/goldens/y.npy"
    assert "--update` records it" in check(work, "tests", code=2)
    check(work, "tests", "--update")
    check(work, "tests")
    assert "exceed the budget" in check(work, "tests", "--set=tile=32", code=1)
    assert "0 of 2 passed" in check(work, "tests", "--set=level=2", code=1)
    work.write("tests/job.json", {**job, "parameters": {**job["parameters"], "level": 2}})
    text = check(work, "tests/job.json", "--update")
    assert "got 2, expected 1" in text and "its digest was xxh128:" in text
    assert (np.load(golden) == 2).all()

    np.save(golden, np.full(64, 5, "f4"))
    check(work, "tests", "--update", code=1)
    assert (np.load(golden) == 5).all()
    work.command("aicsim", "run", "tests", "--out=tests/goldens", code=2)
    assert (np.load(golden) == 5).all()


def test_update_never_records_a_faulty_run(work):
    job = work.write("job.json", copy_job(y={"shape": [8], "golden": "y.npy"}))
    check(work, job, "--update", code=3)
    assert [path.name for path in work.path.iterdir()] == ["job.json"]


def test_folders_junit_and_the_highest_code(work):
    cases = [{"name": "<good> & \x01"}, {"name": "slow", "cycle_budget": 1}]
    work.write("tests/deep/copy.json", copy_job(cases=cases))
    work.write("tests/chip.json", {"extends": "910b1", "clock_mhz": 1000})
    work.write("tests/.hidden/broken.json", "{")
    check(work, "tests", code=1)
    work.write("tests/broken.json", "{")
    check(work, "tests", code=2)
    work.write("tests/faulty.json", {"extends": "deep/copy.json", "args": {"y": {"shape": [1]}}})
    check(work, "tests", "--junit=junit.xml", "--json=all.json", "--out=out", code=3)

    suite = ElementTree.parse(work.path / "junit.xml").find("testsuite")
    assert [suite.get(key) for key in ("tests", "failures", "errors")] == ["4", "2", "1"]
    assert [(case.get("name"), case[0].tag) for case in suite] == [
        ("tests/broken", "error"),
        ("<good> & \ufffd", "system-out"),
        ("slow", "failure"),
        ("tests/faulty", "failure"),
    ]
    reports = work.json("all.json")["tests"]
    assert [report["status"] for report in reports] == ["error", "ok", "mismatch", "fault"]
    assert (work.path / "out/tests/deep/copy/slow/y.npy").exists()


def test_finding_no_case_is_an_error(work):
    assert "no case" in work.command("aicsim", "check", ".", code=2).stderr


def test_a_kernel_that_does_not_compile_is_tried_once(work):
    work.write("broken.c", "__global__ void copy(void) { nonsense; }")
    cases = [{"name": str(i)} for i in range(3)]
    text = check(work, work.write("job.json", copy_job(kernel="broken.c", cases=cases)), code=2)
    assert "2 more like" in text and text.count("{ nonsense; }") == 1


def test_a_job_that_only_extends_is_found(work):
    work.write("base.json", copy_job())
    work.write("tests/tight.json", {"extends": "../base.json", "cycle_budget": 1})
    work.write("tests/chip.json", {"extends": "950pr"})
    work.write("tests/chip2.json", {"extends": "chip.json", "name": "other"})
    assert "0 of 1 passed, 1 mismatched" in check(work, "tests", code=1)


def test_a_variant_has_records_of_its_own(work):
    job = copy_job(y={"golden": True}, cycle_budget="recorded")
    work.write("job.json", job)
    check(work, "job.json", "--update")
    stock = work.json("job.recorded.json")
    slow = ["job.json", "--set=chip.hbm.latency_ns=10x", "--set=n=128"]
    check(work, *slow, code=1)
    check(work, *slow, "--update")
    check(work, *slow)
    check(work, "job.json")
    assert stock["cycles"].items() < work.json("job.recorded.json")["cycles"].items()

    work.write("job.json", {**job, "parameters": {**job["parameters"], "tile": 32}})
    [old] = stock["cycles"].values()
    assert f"the cycles were {old}, and are now" in check(work, "job.json", "--update")


def test_a_variant_never_writes_the_golden_of_the_job(work):
    work.write("job.json", copy_job(y={"golden": "y.npy"}))
    assert "is also that of the job" in check(work, "job.json", "--set=n=8", "--update", code=2)
    check(work, "job.json", "--update")
    check(work, "job.json", "--set=n=8", "--update", code=2)
    assert np.load(work.path / "y.npy").shape == (64,)
    work.write("job.json", copy_job(y={"golden": "y${n}.npy"}))
    check(work, "job.json", "--set=n=8", "--update")
    check(work, "job.json", "--set=n=8")


@pytest.mark.parametrize(
    ("limits", "message"),
    [
        ({"atol": 1}, None),
        ({"atol": 1, "max_differing": 0.25}, None),
        ({"atol": 1, "max_differing": 0.2}, "a share of 0.25; max_differing is 0.2"),
        ({"max_mean_error": 0.25}, None),
        ({"max_mean_error": 0.2}, "a mean error of 0.25; max_mean_error is 0.2"),
        ({"atol": 0, "max_differing": 0.5}, "(rtol 0, atol 0)"),
    ],
)
def test_limits_on_a_whole_quantised_output(work, limits, message):
    x = np.arange(4096).astype("i1") // 2
    job = golden_job(work, x, x + (np.arange(4096) % 4 == 3).astype("i1"), **limits)
    assert (message or "1 of 1 passed") in check(work, job, code=int(bool(message)))


def test_a_matrix_patterns_and_shards(work):
    cases = [
        {"name": "small", "matrix": {"n": [8, 16]}},
        {"name": "[big]", "parameters": {"n": 99}},
    ]
    matrix = {"dtype": ["f16", "i8"], "tile": "32..128:x4"}
    job = work.write("job.json", copy_job(cases=cases, matrix=matrix))

    def names(*options):
        check(work, job, "--json=all.json", *options)
        return [test["case"] for test in work.json("all.json")["tests"]]

    every = names()
    assert len(every) == 12 and every[1] == "small/n=8/dtype=f16,tile=128"
    assert work.json("all.json")["tests"][1]["parameters"] == {"n": 8, "dtype": "f16", "tile": 128}
    assert names("--case=*n=16*i8*", f"--case={every[-1]}") == [every[6], every[7], every[-1]]
    assert [names(f"--shard={i}/5") for i in range(5)] == [every[i::5] for i in range(5)]
    assert names("--shard=12/13") == []
    assert (
        "no case that matches 'x*'"
        in work.command("aicsim", "check", job, "--case=x*", code=2).stderr
    )
