"""Jobs whose steps are other jobs, over shared tensors on one machine."""

import numpy as np
import pytest
from copy_jobs import copy_job

RANDOM = np.random.default_rng(0)
X, UP, DOWN = (
    RANDOM.integers(-2, 3, shape).astype("f2") for shape in [(20, 48), (48, 96), (96, 32)]
)


@pytest.fixture
def chain(work):
    for name, array in {"x": X, "up": UP, "down": DOWN}.items():
        work.write(f"{name}.npy", array)
    return {
        "parameters": {"dtype": "f16"},
        "args": [
            *({"name": name, "input": f"{name}.npy"} for name in ["x", "up", "down"]),
            {"name": "y", "output": True},
        ],
        "steps": [
            {
                "name": "up",
                "job": "matmul",
                "parameters": {"out_dtype": "dtype"},
                "tensors": {"a": "x", "b": "up", "c": "h"},
            },
            {"name": "down", "job": "matmul", "tensors": {"a": "h", "b": "down", "c": "y"}},
        ],
    }


def copy_step(name, x, y, **keys):
    return {"name": name, "job": "copy.json", "tensors": {"x": x, "y": y}, **keys}


def test_steps_pass_tensors_on_and_are_reported_one_by_one(work, chain):
    work.write("y.npy", (X @ UP).astype("f4") @ DOWN.astype("f4"))
    chain["args"][3]["golden"] = "y.npy"
    report = work.run(chain, "--set=down.base_m=16")
    up, down = report["steps"]
    assert report["outputs"]["y"]["golden"] == "ok" and report["findings"] == []
    assert [down["parameters"][key] for key in "MNK"] == [20, 32, 96]
    assert down["tiling"]["base_m"] == 16
    assert up["cycles"] + down["cycles"] == report["cycles"]
    assert down["start_us"] == up["time_us"]
    assert work.run(chain, "--set=down.base_m=16", "--timing-only")["cycles"] == report["cycles"]


def test_a_second_step_hits_in_l2_on_the_output_of_the_first(work):
    work.write("copy.json", copy_job())
    tensors = [
        {"name": name, "dtype": "f32", "shape": [65536], "input": {"random": True}} for name in "xz"
    ]

    def second_reads(name):
        steps = [copy_step("first", "x", "h"), copy_step("second", name, "y")]
        return work.run({"args": tensors, "steps": steps})

    hit, miss = second_reads("h"), second_reads("z")
    assert hit["l2_hit_rate"] > miss["l2_hit_rate"] + 0.3
    assert hit["steps"][1]["cycles"] < miss["steps"][1]["cycles"]


def test_views_conditions_and_steps_of_steps(work):
    work.write("copy.json", copy_job())

    def half(tensor, index):
        return {"tensor": tensor, "shape": ["n"], "offset": f"{index} * n"}

    swap = {
        "parameters": {"n": 32},
        "args": [
            {"name": "x", "dtype": "f32", "shape": [2, "n"], "input": {"random": True}},
            {"name": "y", "dtype": "f32", "shape": [2, "n"], "output": True},
        ],
        "steps": [copy_step(f"half{i}", half("x", i), half("y", 1 - i)) for i in range(2)],
    }
    work.write("swap.json", swap)
    x = RANDOM.random((2, 64), "f4")
    work.write("x.npy", x)
    steps = [
        copy_step("first", "x", "h", job="swap.json"),
        copy_step("skipped", "x", "h", job="swap.json", when=False),
        copy_step("second", "h", "y", job="swap.json"),
    ]
    args = [{"name": "x", "input": "x.npy"}, *({"name": n, "output": True} for n in "hy")]
    report = work.run({"args": args, "steps": steps})
    assert np.array_equal(work.output("h"), x[::-1]) and np.array_equal(work.output("y"), x)
    assert [len(step["steps"]) for step in report["steps"]] == [2, 2]
    assert report["findings"] == []


def test_a_sweep_retiles_every_step(work, chain):
    job = work.write("job.json", chain)
    rows = work.command(
        "aicsim", "sweep", job, "--vary=chip.cube_cores=1,4", "--vary=up.base_m=16,32"
    )
    assert rows.stdout.count(",ok,") == 4


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"tensors": {"a": "hh"}}, "step down: argument a: hh has no input, and no earlier step"),
        ({"tensors": {"aa": "h"}}, "unknown tensor 'aa'; did you mean 'a'?"),
        ({"tensors": {"a": "h", "b": "up"}}, "expected f16[96, 96], but up holds f16[48, 96]"),
        ({"tensors": {"a": "h"}}, "no step writes the output y"),
        ({"tensors": {"a": {"tensor": "h", "shape": [20, 96], "offset": 1}}}, "do not lie within"),
        ({"parameters": {"chip.cube_cores": 1}}, "one chip"),
        ({"job": "job.json"}, "more than 8 deep"),
        ({"name": "up"}, "two steps are named"),
    ],
)
def test_mistakes_are_named(work, chain, change, message):
    chain["steps"][1].update(change)
    assert message in work.command("aicsim", "run", work.write("job.json", chain), code=2).stderr
