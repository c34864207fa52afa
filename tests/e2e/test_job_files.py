"""Files as users have them: archives of tensors, JSON with slips, and CSV from spreadsheets."""

import csv
import io
import json
import signal
import time

import numpy as np
import pytest
from copy_jobs import copy_job

X = np.arange(24, dtype="f4").reshape(2, 3, 4)


def refusal(work, *words):
    return work.command("aicsim", *words, code=2).stderr


def write_safetensors(path, tensors):
    index, data = {"__metadata__": {"format": "pt"}}, b""
    for name, (dtype, array) in tensors.items():
        offsets = [len(data), len(data) + array.nbytes]
        index[name] = {"dtype": dtype, "shape": array.shape, "data_offsets": offsets}
        data += array.tobytes()
    text = json.dumps(index).encode()
    path.write_bytes(len(text).to_bytes(8, "little") + text + data)


@pytest.mark.parametrize("save", [np.savez, np.savez_compressed])
def test_npz_inputs_and_goldens(work, save):
    save(work.path / "all.npz", x=X, y=np.asfortranarray(X.astype(">f8")), other=X + 1)
    job = copy_job({"input": "all.npz"}, {"golden": "all.npz", "atol": 0})
    assert work.run(job)["outputs"]["y"]["golden"] == "ok"
    work.run(job, "--in=x=all.npz:other", code=1)
    assert np.array_equal(work.output("y"), X + 1)
    assert "did you mean 'other'?" in refusal(work, "run", "job.json", "--in=x=all.npz:othr")
    assert "overwrite" in refusal(work, "run", "job.json", "--json=all.npz")
    whole = (work.path / "all.npz").read_bytes()
    (work.path / "all.npz").write_bytes(whole[:-40])
    assert "cut short" in refusal(work, "run", "job.json")


def test_safetensors_name_their_types(work):
    bits = np.arange(6, dtype="u2").reshape(2, 3)
    path = work.path / "model.safetensors"
    write_safetensors(path, {"a.w": ("F8_E4M3", bits.astype("u1")[:, :1]), "b.w": ("BF16", bits)})
    report = work.run(copy_job(), "--in=x=model.safetensors:b.w")
    assert report["outputs"]["y"]["dtype"] == "bf16" and np.array_equal(work.output("y"), bits)
    assert "from a.w, b.w" in refusal(work, "run", "job.json", "--in=x=model.safetensors")
    wrong = ["run", "job.json", "--in=x=model.safetensors:a.w", "--set=dtype=e5m2"]
    assert "holds e4m3[2, 1]" in refusal(work, *wrong)
    path.write_bytes(path.read_bytes()[:-1])
    assert "cut short" in refusal(work, "run", "job.json", "--in=x=model.safetensors:b.w")


def test_an_e5m2_file_is_no_other_type(work):
    path = work.write("x.npy", np.arange(8, dtype="u1"))
    path.write_bytes(path.read_bytes().replace(b"|u1", b"<f1"))  # as ml_dtypes saves it
    assert work.run(copy_job(), "--in=x=x.npy")["outputs"]["y"]["dtype"] == "e5m2"
    assert "holds e5m2[8]" in refusal(work, "run", "job.json", "--in=x=x.npy", "--set=dtype=e4m3")


@pytest.mark.parametrize(
    ("text", "place", "cause"),
    [
        (b'{\n  // why\n  "blocks": 1}', "2:3", "no comments"),
        (b'{"args": [1,\n]}', "1:12", "trailing comma"),
        (b'{"a": 1\n "b": 2}', "2:2", "expected a comma"),
        (b"{'a': 1}", "1:2", "double quotes"),
        (b'{"a": True}', "1:7", "true, false or null"),
        (b'{"kernel": "C:\\src"}', "1:15", "backslash"),
        (b'{"a": "b}\n', "1:7", "no closing quote"),
        (b'{"a": [1', "1:9", "ends too soon"),
        (b"{}}", "1:3", "after the end"),
        (b"", "1:1", "empty"),
        ("{}".encode("utf-16"), "1:1", "UTF-16"),
    ],
)
def test_invalid_json_has_its_place_and_cause(work, text, place, cause):
    (work.path / "bad.json").write_bytes(text)
    for words in ["run", "bad.json"], ["chips", "bad.json"]:
        message = refusal(work, *words)
        assert f"bad.json:{place}:" in message and cause in message


def test_merge_takes_what_spreadsheets_save(work):
    work.command(
        "aicsim",
        "sweep",
        work.write("job.json", copy_job()),
        "--vary=chip.hbm.latency_ns=99.5,200",
        "--threads=300",
        "--csv=all.csv",
    )
    whole = (work.path / "all.csv").read_text()
    rows = list(csv.reader(io.StringIO(whole)))
    assert all(row[rows[0].index("speedup")] for row in rows)

    def save(rows, encoding="utf-8-sig", **dialect):
        with open(work.path / "saved.csv", "w", encoding=encoding, newline="") as file:
            csv.writer(file, **dialect).writerows(rows)

    european = [
        rows[0],
        *([cell.replace(".", ",") for cell in row] + [""] for row in rows[:0:-1]),
        [""] * 3,
    ]
    for table, dialect in [
        (european, {"delimiter": ";"}),
        (rows, {"delimiter": "\t", "lineterminator": "\r"}),
    ]:
        save(table, **dialect)
        assert work.command("aicsim", "merge", "saved.csv").stdout == whole
    save(rows, "utf-16")
    assert "UTF-16" in refusal(work, "merge", "saved.csv")
    rows[1][2] = f"{int(rows[1][2]) + 1000:,}"
    save(rows)
    assert "saved.csv:2: cycles is" in refusal(work, "merge", "saved.csv")


def test_a_killed_run_leaves_no_part_of_a_file(work):
    job = work.write("job.json", copy_job(parameters={"n": "64M", "tile": 32}))
    process = work.start("aicsim", "run", job, "--timing-only", "--trace=out/trace.json")
    files = work.path.joinpath(f"/proc/{process.pid}/fd")
    while not any("/out/" in str(file.resolve()) for file in files.iterdir()):
        assert process.poll() is None
        time.sleep(0.01)
    process.send_signal(signal.SIGKILL)
    process.communicate()
    assert list((work.path / "out").iterdir()) == []


@pytest.mark.parametrize(
    "words",
    [
        ["run", "job.json", "--trace-cores=0"],
        ["run", "job.json", "--log-type=f16"],
        ["check", "job.json", "--timing-only", "--out=out"],
        ["sweep", "job.json", "--vary=n=8", "--seed=1"],
        ["sweep", "job.json", "--vary=n=8", "--budget=1"],
        ["sweep", "job.json", "--vary=n=8", "--tune"],
        ["run", "job.json", "--chip=950pr", "--chip=910b1"],
        ["chips", "--set=chip.cube_cores=1"],
    ],
)
def test_an_option_with_no_effect_says_so_once(work, words):
    work.write("job.json", copy_job())
    option = words[-1].split("=")[0]
    assert work.command("aicsim", *words).stderr.count(f"{option} has no effect") == 1
    assert "no effect" not in work.command("aicsim", *words[:-1]).stderr
