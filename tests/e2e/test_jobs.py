"""Job files: tensors, parameters, arguments, tiling functions, the cache and bad input."""

import ctypes
import json
import os
import shutil

import numpy as np
import pytest
from copy_jobs import SOURCES, copy_job, job_for

NUMPY_TYPES = ["f2", "f4", "f8", "i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", "?"]


def sample(dtype, shape):
    return (np.arange(np.prod(shape, dtype=int)) % 113).astype(dtype).reshape(shape)


def copied(work, *options, **job):
    work.run(copy_job(**job), *options)
    return work.output("y")


def refusal(work, job, *options):
    return work.command("aicsim", "run", work.write("job.json", job), *options, code=2).stderr


@pytest.mark.parametrize("dtype", NUMPY_TYPES)
def test_npy_in_either_order_and_byte_order(work, dtype):
    x = sample(dtype, (3, 35, 5))
    work.write("x.npy", np.asfortranarray(x.astype(x.dtype.newbyteorder(">"))))
    y = copied(work, "--in", "x=x.npy")
    assert y.dtype == x.dtype
    np.testing.assert_array_equal(y, x)


@pytest.mark.parametrize(("shape", "version"), [((), 1), ((0,), 2), ((4, 0, 2), 1), ((7,), 3)])
def test_npy_versions_and_empty_shapes(work, shape, version):
    x = sample("f4", shape)
    with (work.path / "数据 ${n}.npy").open("wb") as file:
        np.lib.format.write_array(file, x, version=(version, 0))
    y = copied(work, "--in", "X=数据 ${n}.npy")
    assert y.shape == shape
    np.testing.assert_array_equal(y, x)


def test_types_that_numpy_lacks(work):
    bits = np.array([0x3FC0, 0xC020], "u2")
    for stored in (bits, bits.view("V2")):
        work.write("x.npy", stored)
        done = work.command(
            "aicsim",
            "run",
            work.write("job.json", copy_job()),
            "--in=x=x.npy",
            "--set=dtype=bf16",
            "--print=y",
        )
        assert "[1.5, -2.5]" in done.stdout
    y = copied(work, "--set=dtype=e4m3", x={"input": [1, -448]})
    assert y.tolist() == [0x38, 0xFE]
    nibbles = np.array([[-8, 7], [1, -1]], "i1")
    work.write("x.npy", nibbles)
    np.testing.assert_array_equal(copied(work, "--set=dtype=i4", "--in=x=x.npy"), nibbles)
    (work.path / "x.bin").write_bytes(bytes([0x78, 0xF1]))
    assert copied(work, "--set=dtype=i4", "--in=x=x.bin").tolist() == [-8, 7, 1, -1]


def test_inputs_made_by_rule(work):
    def made(dtype, n, rule):
        return copied(work, f"--set=dtype={dtype}", f"--set=n={n}", x={"input": rule})

    assert made("i16", 4, {"sequence": [5, -2]}).tolist() == [5, 3, 1, -1]
    assert (made("f16", 70001, {"fill": 1.5}) == 1.5).all()
    assert set(made("i64", 500, {"random": [-2, "1 + 1"]}).tolist()) == {-2, -1, 0, 1, 2}
    assert made("bool", 70000, {"random": True, "density": 0.25}).mean() == pytest.approx(
        0.25, abs=0.01
    )
    for dtype in ("f16", "f32"):
        large = made(dtype, 70001, {"random": [0.1, 3]}).astype(float)
        assert 0.1 <= large.min() < 0.11 and 2.99 < large.max() < 3
        assert large.mean() == pytest.approx(1.55, abs=0.02)
        np.testing.assert_array_equal(made(dtype, 9, {"random": [0.1, 3]}), large[:9])
        assert (made(dtype, 9, {"random": [0.1, 3], "seed": 1}) != large[:9]).any()


def splitmix(name, seed, count):
    """The published generator, started from the hash of an argument's name."""
    xxh3 = ctypes.CDLL("libxxhash.so.0").XXH3_64bits_withSeed
    xxh3.restype = ctypes.c_uint64
    start = xxh3(name.encode(), ctypes.c_size_t(len(name)), ctypes.c_uint64(seed))
    z = np.arange(1, count + 1, dtype="u8") * np.uint64(0x9E3779B97F4A7C15) + np.uint64(start)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1)):
        z = (z ^ z >> np.uint64(shift)) * np.uint64(factor)
    return z


@pytest.mark.parametrize(("least", "most"), [(-1, 1), (-128, 127), (0, 1), (-1, 0)])
def test_random_floats_are_even_draws_rounded_down(work, least, most):
    n = 300_001

    def made(dtype):
        rule = {"input": {"random": [least, most], "seed": 5}}
        y = copied(work, f"--set=dtype={dtype}", f"--set=n={n}", x=rule)
        return (y.astype("u4") << 16).view("f4") if dtype == "bf16" else y

    draws = splitmix("x", 5, n)
    reals = least + (most - least) * (draws.view("u2")[:n] / 2**16)
    for dtype, digits, least_exponent in (("f16", 11, -13), ("bf16", 8, -125)):
        unit = 2.0 ** (np.maximum(np.frexp(reals)[1], least_exponent) - digits)
        np.testing.assert_array_equal(made(dtype), np.floor(reals / unit) * unit)
    reals = least + (most - least) * ((draws.view("u4")[:n] >> 8) / 2**24)
    np.testing.assert_allclose(made("f32"), reals, rtol=0, atol=(most - least) / 2**23)


@pytest.mark.parametrize("dtype", ["f16", "f32", "u8"])
def test_a_random_input_is_the_same_when_threads_share_it(work, dtype):
    piece = 2**21
    options = [f"--set=dtype={dtype}", f"--set=n={piece + 10001}", "--set=tile=65536"]
    one, two = (copied(work, *options, f"--threads={n}") for n in (1, 2))
    np.testing.assert_array_equal(one, two)
    start, rest = one[:10001].astype(float), one[piece:].astype(float)
    assert rest.std() == pytest.approx(start.std(), rel=0.05)
    assert (rest != start).mean() > 0.98


def test_scalars_keep_every_bit(work):
    args = [
        {"name": "y", "dtype": "i64", "shape": [6], "output": True},
        {"name": "small", "dtype": "i8", "value": -5},
        {"name": "large", "dtype": "u64", "value": 2**64 - 3},
        {"name": "negative", "dtype": "i64", "value": -(2**62) - 1},
        {"name": "real", "dtype": "f32", "value": "scale / 4"},
        {"name": "narrow", "dtype": "f16", "value": "mode == 'fast' ? 2.5 : 1 / 0"},
        {"name": "absent", "dtype": "u8", "shape": [1], "input": True, "when": "mode != 'fast'"},
    ]
    parameters = {"scale": 2.0, "mode": {"default": "slow", "values": ["slow", "fast"]}}
    job = job_for("scalars", args, parameters=parameters)
    text = "\ufeff" + json.dumps(job, indent=1).replace("\n", "\r\n").replace('"core"', '"Core"')
    work.run(work.write("job.json", text), "--set", "MODE=fast", "--set", "scale=3")
    assert work.output("y").tolist() == [-5, -3, -(2**62) - 1, 750, 20, 0]


def test_numpys_default_type_is_not_read_as_a_narrower_float(work):
    work.write("k.c", "__global__ __vector__ void k(__gm__ float *x) {}")
    job = {"kernel": "k.c", "args": [{"name": "x", "input": "x.npy"}]}
    work.write("x.npy", np.ones(8))
    assert "it holds f64, but the kernel's parameter 'x' points to f32" in refusal(work, job)
    work.write("x.npy", np.ones(8, np.float32))
    work.run(job)


def test_expressions(work):
    expected = {
        "1 + 2 * 3 - -4": 11,
        "(1 + 2) * 3 % 5": 4,
        "-7 / 2": -3,
        "1 << 4 | 3 & 2": 18,
        "2K >> 1": 1024,
        "ceil_div(9, 4) + align_up(9, 4)": 15,
        "min(3, max(1, 2))": 2,
        "0x10 >= 16 && !(1 > 2)": 1,
        "0 && 1 / 0 || 2 != 2": 0,
        "has(unset) ? unset : 5": 5,
        "sizeof(bf16) == 2": 1,
        "7 / 2.0": 3.5,
        "chip.buffers.ub / 1KiB": 192,
        "ctype(f16)": "half",
        "unset + 1": None,
    }
    parameters = {f"p{i}": text for i, text in enumerate(expected)}
    report = work.run(copy_job(parameters={**parameters, "unset": {}}))
    assert {text: report["parameters"][name] for name, text in parameters.items()} == expected


def test_files_give_parameters_their_values(work):
    work.write("a.npy", np.ones((2, 3, 5), "f2"))
    work.write("b.npy", np.ones((4, 5), "f2"))
    report = work.run("matmul", "--in=a=a.npy", "--in=b=b.npy", "--set=trans_b=1")
    assert [report["parameters"][name] for name in ("batch", "M", "N", "K")] == [2, 3, 4, 5]
    assert report["outputs"]["c"]["shape"] == [2, 3, 4]
    done = work.command("aicsim", "run", "matmul", "--in=a=a.npy", "--in=b=b.npy", code=2)
    assert "expected f16[5, 5], but b.npy holds f16[4, 5]" in done.stderr


def struct_job(**fields):
    result = {"name": "y", "dtype": "u8", "shape": [36], "output": True, "passed": False}
    given = {"name": "given", "struct": "settings", "fields": {"result": "y", **fields}}
    return job_for("with_struct", [result, given])


def test_struct_is_filled_by_field_name(work):
    job = struct_job(tag=7, tiles=[{"m": -2}, {"scale": 0.5}], grid=[[1], [3, "2 * 2"]])
    work.run(job)
    tile = np.dtype([("m", "i2"), ("scale", "f4")], align=True)
    layout = np.dtype([("tag", "u1"), ("tiles", tile, 2), ("grid", "u4", (2, 2))], align=True)
    seen = work.output("y").view(layout)[0]
    assert (seen["tag"], seen["tiles"].tolist()) == (7, [(-2, 0), (0, 0.5)])
    assert seen["grid"].tolist() == [[1, 0], [3, 4]]


def prefix_job(first):
    args = [
        {"name": "x", "dtype": "i32", "input": [first, 11, 12, 13]},
        {"name": "y", "output": True},
        {"name": "scratch", "workspace": True},
        {"name": "blocks", "dtype": "u32"},
        {"name": "plan", "tiling": True},
    ]
    return job_for(None, args, tiling="prefix_tiling", parameters={"tile": {}})


def test_tiling_function_decides_the_launch(work):
    job = work.write("job.json", prefix_job(3))
    report = work.run(job, "--set", "chip.buffers.ub=0.5x")
    assert work.output("y").tolist() == [3, 11, 12]
    assert (report["tiling"], report["blocks"]) == ({"tile": 1536}, 3)
    assert work.run(job, "--set", "tile=4")["parameters"] == {"tile": 4}


def test_timing_only_starts_again_when_it_needs_data(work):
    tensor = {"dtype": "u8", "shape": [32]}
    args = [
        {"name": "x", **tensor, "input": {"fill": "n"}},
        {"name": "y", **tensor, "output": True},
    ]
    job = work.write("job.json", job_for("spin", args, parameters={"n": 9}))
    cycles = work.run(job, "--timing-only")["cycles"]
    assert not (work.path / "out").exists()
    assert cycles == work.run(job)["cycles"] > work.run(job, "--set=n=1")["cycles"]
    assert work.command("aicsim", "run", job, "--timing-only").stdout.count("spinning") == 1


def test_timing_only_makes_no_large_input(work):
    job = copy_job(parameters={"n": 2**32})
    job["args"][2]["value"] = 64
    assert work.run(job, "--timing-only")["status"] == "ok"


def test_cache_notices_a_changed_header_and_flag(work):
    folder = work.path / "a #folder$"
    folder.mkdir()
    shutil.copy(SOURCES / "copy.c", folder)
    job = copy_job(
        x={"shape": [8], "input": {"sequence": [0, 1]}}, parameters={"n": 2, "dtype": "u8"}
    )
    job.update(kernel="copy.c", flags=["-include", "skew.h"])
    environment = {"AICSIM_CACHE": str(work.path / "cache")}

    def first_output(header):
        if header:
            (folder / "skew.h").write_text(header)
        work.command(
            "aicsim", "run", work.write(folder / "job.json", job), "--out=out", env=environment
        )
        return work.output("y")[0]

    def stamps():
        return [path.stat().st_mtime_ns for path in (work.path / "cache").glob("*.elf")]

    assert first_output("#define SKEW (1 + MORE)\nenum { MORE };") == 1
    before = stamps()
    assert first_output("#define SKEW (1 + MORE)\nenum { MORE };") == 1
    assert stamps() == before
    assert first_output("#define SKEW (2 + MORE)\nenum { MORE };") == 2
    job["defines"] = {"MORE": "${n}"}
    assert first_output("#define SKEW (2 + MORE)") == 4

    (folder / "skew.h").unlink()
    work.write("others/skew.h", "#define SKEW 5")
    job["include"] = ["../others"]
    assert first_output(None) == 5
    assert first_output("#define SKEW 6") == 6


def test_cache_drops_only_its_own_unused_entries(work):
    old, recent = "0" * 32, "1" * 32
    kept = [f"{recent}.lock", f"{recent}.elf", "notes.lock", "notes.elf"]
    for name in [f"{old}.lock", f"{old}.elf", f"{old}.files", *kept]:
        path = work.write(f"cache/{name}", "")
        if name != f"{recent}.lock":
            os.utime(path, (0, 0))
    job = work.write("job.json", copy_job())
    work.command("aicsim", "run", job, env={"AICSIM_CACHE": "cache"})
    left = {path.name for path in (work.path / "cache").iterdir()}
    assert "headers" in left
    assert left > set(kept) and not any(name.startswith(old) for name in left)


def with_arguments(job, change):
    return {**job, "args": change(job["args"])}


BAD_JOBS = [
    (copy_job(x={"shap": [1]}), "job.json: args[0]: unknown key 'shap'; did you mean 'shape'?"),
    (
        copy_job(x={"input": {"randon": True}}),
        "input: unknown key 'randon'; did you mean 'random'?",
    ),
    (copy_job(format=2), "has format 2, and this aicsim reads up to 1"),
    (copy_job(blocks=[1]), "blocks: expected a number"),
    (copy_job(blocks="nn"), "did you mean 'n'?"),
    (copy_job(blocks="(" * 99 + "1"), "may nest 64 deep"),
    (
        copy_job(parameters={"n" * i: "-" * 62 + "n" * (i + 1) for i in range(1, 20)}),
        "may nest 1024 deep",
    ),
    (copy_job(blocks="1 << 63 << 2"), "does not fit in 64 bits"),
    (copy_job(parameters={"n": "tile", "tile": "n"}), "n depends on itself"),
    (copy_job(parameters={"n": {"default": 3, "min": 4}}), "expected at least 4, not 3"),
    (copy_job(parameters={"n": {}}), "the parameter n has no value"),
    (copy_job(parameters={"n": 2**41}), "at most 1099511627776 elements"),
    (copy_job(x={"input": [[1, 2], [3]]}), "rows differ in length"),
    (copy_job(x={"input": [300], "dtype": "u8"}), "expected a number that u8 can hold, not 300"),
    (copy_job(x={"input": "gone.npy"}), "gone.npy: No such file"),
    (copy_job(x={"golden": "y.npy"}), "only an output has a golden"),
    (copy_job(y={"name": "../y"}), "without '/'"),
    (copy_job(extends="job.json"), "more than 16 deep"),
    (
        struct_job(tiles=[{"scal": 1}]),
        "fields.tiles[0]: unknown field 'scal'; did you mean 'scale'?",
    ),
    (struct_job(grid=[[1, 2, 3]]), "fields.grid[0]: expected a list of at most 2"),
    (
        with_arguments(copy_job(), lambda args: [*args[:3], {**args[3], "dtype": "f32"}]),
        "argument tile: the kernel's parameter 'tile' is u64, but the job gives f32",
    ),
    (with_arguments(copy_job(), lambda args: args[:3]), "takes 4 arguments, but the job gives 3"),
    ({**copy_job(), "entry": "scalars"}, "parameter 'small' is i8, but the job gives a tensor"),
    (prefix_job(9), "9 of 4 elements is too many"),
    ('{"kernel": "a.c",\n "kernel": "b.c"}', "'kernel' is given twice"),
    ('{"kernel": "a.c",\n}', "job.json:1:17"),
]


@pytest.mark.parametrize(("job", "message"), BAD_JOBS, ids=range(len(BAD_JOBS)))
def test_bad_jobs_are_refused_with_the_cause(work, job, message):
    assert message in refusal(work, job)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--thread=2"], "did you mean '--threads'?"),
        (["--threads=two"], "takes a whole number"),
        (["--json"], "--json needs a value"),
        (["--set", "tyle=1"], "did you mean 'tile'?"),
        (["--set", "chip.clock=1"], "clock_mhz"),
        (["--set", "dtype=3"], "expected a type"),
        (["--in", "x"], "takes NAME=VALUE"),
        (["--in", "x=short.npy"], "it is cut short"),
        (["--in", "x=complex.npy"], "'<c8' is not one of real numbers"),
        (["--in", "x=y.npy", "--set", "n=5"], "expected f32[5], but y.npy holds f32[64]"),
        (["--in", "x=y.npy", "--out", "."], "would overwrite y.npy"),
        (["--json", "job.json"], "would overwrite"),
        (["--json", "/dev/full"], "No space left"),
        (["--json", "same", "--html", "same"], "two options would write same"),
        (["--json", "-"], "only --log takes -"),
    ],
)
def test_bad_options_are_refused_and_lose_nothing(work, options, message):
    kept = work.write("y.npy", sample("f4", (64,))).read_bytes()
    (work.path / "short.npy").write_bytes(kept[:-1])
    work.write("complex.npy", np.zeros(2, "c8"))
    assert message in refusal(work, copy_job(), *options)
    assert (work.path / "y.npy").read_bytes() == kept
    assert work.json("job.json") == copy_job()


def test_a_replaced_file_keeps_its_permissions(work):
    report = work.write("private.json", {})
    report.chmod(0o600)
    work.command("aicsim", "run", work.write("job.json", copy_job()), "--json", report)
    assert json.loads(report.read_text())
    assert report.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    "option", ["--print=z", "--html=job.json/page", "--out=job.json", "--json=."]
)
def test_a_slip_in_the_outputs_is_refused_before_the_run(work, option):
    job = work.write("job.json", copy_job())
    assert work.command("aicsim", "run", job, option, code=2).stdout == ""


def test_reports_go_to_new_folders_and_to_the_end_of_a_stream(work):
    work.write("job.json", copy_job())
    log = work.write("log", "earlier\n")
    work.command("sh", "-c", "aicsim run job.json --html a/b.html --json /dev/stdout >> log")
    assert log.read_text().startswith("earlier\n") and log.read_text().endswith("}\n")
    assert (work.path / "a/b.html").exists()


def test_an_integer_takes_the_width_of_its_parameter(work):
    values = {"i64": -5, "u32": 2**32 - 1, "i8": -7, "f32": 0, "f16": 0}
    args = [{"name": f"as_{dtype}", "dtype": dtype, "value": v} for dtype, v in values.items()]
    y = {"name": "y", "dtype": "i64", "shape": [6], "output": True}
    work.run(job_for("scalars", [y, *args]))
    assert work.output("y").tolist() == [-5, 2**32 - 1, -7, 0, 0, 0]
    args[0]["value"] = 128
    assert "a number that i8 can hold" in refusal(work, job_for("scalars", [y, *args]))


def test_a_fault_still_writes_the_report(work):
    report = work.run(copy_job(y={"shape": [8]}), code=3)
    assert (report["status"], report["findings"][0]["kind"]) == ("fault", "bounds")


def test_listings_and_help(work):
    assert "950pr" in work.command("aicsim", "chips").stdout
    chip = json.loads(work.command("aicsim", "chips", "910B1", "--set=chip.buffers.l1=1M").stdout)
    assert chip["buffers"]["l1"] == 2**20
    assert "copy.c" in work.command("aicsim", "disasm", work.write("job.json", copy_job())).stdout
    assert "aicsim sweep matmul" in work.command("aicsim", "sweep", "--help").stdout
    assert "--junit" in work.command("aicsim", "help", "check").stdout
    assert "a job file names" in work.command("aicsim", "run", SOURCES / "copy.c", code=2).stderr
    assert "did you mean 'matmul'?" in work.command("aicsim", "run", "matmull", code=2).stderr
    assert "choose from attention, " in work.command("aicsim", "run", "nosuch", code=2).stderr
    assert (
        "'buffers.l0c'?"
        in work.command("aicsim", "chips", "950pr", "--set=chip.l0c=1", code=2).stderr
    )
    assert "aicsim-cc first" in work.command("aicsim", "exec", SOURCES / "copy.c", code=2).stderr
    (work.path / "empty").mkdir()
    assert "has no job.json" in work.command("aicsim", "run", "empty", code=2).stderr
