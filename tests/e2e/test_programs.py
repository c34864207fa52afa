"""The shipped programs against NumPy, on every chip."""

import numpy as np
import pytest
from library_cases.sorting import ranked

CHIPS = ["910b1", "910b2", "910b3", "910b4", "950pr", "kirin-x90", "kirin-9030", "mc62"]
KIRIN = ["kirin-x90", "kirin-9030"]
STORAGE = {
    "f32": np.float32,
    "f16": np.float16,
    "bf16": np.uint16,
    "i32": np.int32,
    "u32": np.uint32,
    "i16": np.int16,
    "u16": np.uint16,
    "i8": np.int8,
    "u8": np.uint8,
}
EPSILON = {"f32": 2.0**-24, "f16": 2.0**-11, "bf16": 2.0**-8, "i32": 0}


@pytest.fixture(params=CHIPS)
def chip(request):
    return request.param


@pytest.fixture
def rng(chip):
    return np.random.default_rng(CHIPS.index(chip))


def options(settings):
    return [f"--set={key}={value}" for key, value in settings.items()]


def run(work, program, chip, inputs, **settings):
    """Runs a program on arrays. Any finding, even a warning, fails the test."""
    files = [f"--in={name}={work.write(name + '.npy', data)}" for name, data in inputs.items()]
    report = work.run(program, f"--chip={chip}", *files, *options(settings))
    assert report["findings"] == [], settings
    return report


def random_bits(rng, dtype, shape):
    """Any bit pattern, so that a program which only moves data must keep NaN payloads too."""
    storage = np.dtype(STORAGE[dtype])
    return np.frombuffer(rng.bytes(int(np.prod(shape)) * storage.itemsize), storage).reshape(shape)


def assert_same_bits(got, expected, case):
    assert (got.dtype, got.shape) == (expected.dtype, expected.shape), case
    assert got.tobytes() == expected.tobytes(), case


# ---- matmul ----


def widen(array):
    if array.dtype == np.uint16:
        array = (array.astype(np.uint32) << 16).view(np.float32)
    return array.astype(np.float64)


def factor(rng, dtype, shape):
    if dtype == "i8":
        return random_bits(rng, dtype, shape)
    values = rng.uniform(-1, 1, shape).astype(np.float32)
    if dtype == "bf16":
        return (values.view(np.uint32) >> 16).astype(np.uint16)
    return values.astype(STORAGE[dtype])


def matmul_types(chip):
    return ["f16", "i8"] if chip in [*KIRIN, "mc62"] else ["f16", "bf16", "f32", "i8"]


def check_matmul(work, rng, chip, dtype, m, n, k, batches=((), ()), **settings):
    a, b = factor(rng, dtype, (*batches[0], m, k)), factor(rng, dtype, (*batches[1], k, n))
    stored_b = b.swapaxes(-1, -2).copy() if settings.get("trans_b") else b
    run(work, "matmul", chip, {"a": a, "b": stored_b}, dtype=dtype, **settings)

    sums = "i32" if dtype == "i8" else "f16" if chip in KIRIN else "f32"
    out = settings.get("out_dtype", sums)
    exact = widen(a) @ widen(b)
    # Rounding errors add up like a random walk, far below this.
    slack = 8 * EPSILON[sums] * (np.abs(widen(a)) @ np.abs(widen(b))) + 2.0**-24
    slack += EPSILON[out] * (np.abs(exact) + slack)
    got = work.output("c")
    case = (dtype, m, n, k, batches, settings)
    assert (got.dtype, got.shape) == (STORAGE[out], exact.shape), case
    is_finite = np.abs(exact) < (65504 if out == "f16" else np.inf)
    assert np.all(np.abs(widen(got) - exact)[is_finite] <= slack[is_finite]), case


def test_matmul_shapes(work, rng, chip):
    sizes = [1, 1, 2, 7, 16, 17, 31, 33, 65, 97, 129, 257, 263]
    for dtype in matmul_types(chip):
        for trans_b in (0, 1):
            check_matmul(work, rng, chip, dtype, 1, 1, 1, trans_b=trans_b)
            for m, n, k in rng.choice(sizes, (2, 3)):
                check_matmul(work, rng, chip, dtype, m, n, k, trans_b=trans_b)


def test_matmul_tilings(work, rng, chip):
    """Small tiles on few cores, so that every loop turns and every buffer is used again."""
    for dtype in 2 * matmul_types(chip):
        tiling = {
            "base_m": rng.choice([16, 48]),
            "base_n": rng.choice([32, 64]),
            "base_k": rng.choice([32, 64]),
            "step_ka": rng.choice([1, 2, 64]),
            "step_kb": rng.choice([1, 3, 64]),
            "block_m": rng.integers(1, 150),
            "block_n": rng.integers(20, 150),
            "band": rng.integers(1, 4),
            "cores": rng.integers(1, 4),
            "trans_b": rng.integers(2),
        }
        for name in ("a_buffers", "b_buffers", "l0_buffers", "l0c_buffers", "order"):
            tiling[name] = rng.integers(1, 3)
        batches = [((), ()), ((2,), (2,)), ((3,), ()), ((), (2,))][rng.integers(4)]
        check_matmul(work, rng, chip, dtype, *rng.integers(60, 200, 3), batches, **tiling)


def test_matmul_output_types(work, rng, chip):
    check_matmul(work, rng, chip, "f16", 40, 70, 50, out_dtype="f16")
    check_matmul(work, rng, chip, "i8", 40, 70, 5, out_dtype="f16")
    if "bf16" in matmul_types(chip):
        check_matmul(work, rng, chip, "f32", 40, 70, 50, out_dtype="bf16")


@pytest.mark.parametrize("chip", ["910b1", "950pr"])
def test_matmul_rows_longer_than_a_stride_field(work, rng, chip):
    check_matmul(work, rng, chip, "f16", 3, 2, 40001, trans_b=1)
    check_matmul(work, rng, chip, "i8", 2, 70001, 3)


@pytest.mark.parametrize("chip", ["910b1", "950pr", "kirin-9030"])
def test_matmul_hooks(work, rng, chip):
    a, b = factor(rng, "i8", (50, 200)), factor(rng, "i8", (6 * 48, 90))
    tokens, pages = rng.integers(50, size=70, dtype=np.uint32), np.uint32([5, 0, 3, 3, 1])
    inputs = {"a": a, "tokens": tokens, "b": b, "pages": pages}
    job = work.root / "programs/matmul/expert.json"
    run(work, job, chip, inputs, page_rows=48, base_m=32, base_n=32, base_k=32, step_kb=2)
    weights = b.reshape(6, 48, 90)[pages].reshape(-1, 90)[:200]
    expected = np.maximum(a[tokens].astype(np.int32) @ weights.astype(np.int32), 0)
    assert_same_bits(work.output("c"), expected, chip)


# ---- gather_mask ----

PATTERNS = {1: (0, 2), 2: (1, 2), 3: (0, 4), 4: (1, 4), 5: (2, 4), 6: (3, 4), 7: (0, 1)}


def gather_types(chip):
    lacking = ["i8", "u8"] if chip.startswith("910") else ["bf16"] if chip in KIRIN else []
    return [dtype for dtype in STORAGE if dtype not in lacking]


def check_gather(work, kept, src, case):
    assert_same_bits(work.output("dst"), np.pad(kept, (0, len(src) - len(kept))), case)
    assert work.output("count").tolist() == [len(kept)], case


def test_gather_mask_by_mask(work, rng, chip):
    sizes = [1, 2, 63, 257, 4097, 8193, 16385, 100003, 1000003]
    types = gather_types(chip)
    for i, n in enumerate(rng.permutation(sizes)):
        dtype, density = types[i % len(types)], rng.choice([0, 0.01, 0.5, 0.5, 0.99, 1])
        src, mask = random_bits(rng, dtype, n), rng.random(n) < density
        run(work, "gather_mask", chip, {"src": src, "mask": mask}, dtype=dtype)
        check_gather(work, src[mask], src, (dtype, n, density))


def test_gather_mask_by_pattern(work, rng, chip):
    for pattern, (first, period) in PATTERNS.items():
        dtype, n = rng.choice(gather_types(chip)), rng.choice([1, 3, 130, 8193, 500009])
        src = random_bits(rng, dtype, n)
        run(work, "gather_mask", chip, {"src": src}, dtype=dtype, pattern=pattern)
        check_gather(work, src[first::period], src, (dtype, n, pattern))


# ---- feeds_repeat ----


def test_feeds_repeat(work, rng, chip):
    cases = [  # the shape of a row, the counts, and rows of zeros
        ((), [1], 0),
        ((3,), [0, 0], 5),
        ((), rng.integers(0, 4, 5003), 7),
        ((2, 7), rng.integers(0, 40, 257), 1000),
        ((8,), [1, 70001, 0, 2], 0),
        ((129,), rng.integers(0, 30, 97), 3),
        ((1031,), rng.integers(0, 3, 211), 0),
        ((100003,), [2, 0, 3], 1),
        ((20011,), (rng.random(67) < 0.1) * 9, 2),
    ]
    types = ["f32", "f16"] if chip in KIRIN else ["f32", "f16", "bf16"]
    for i, number in enumerate(rng.permutation(len(cases))):
        shape, counts, zeros = cases[number]
        dtype, counts = types[i % len(types)], np.array(counts, [np.int32, np.int64][i // 3 % 2])
        feeds = random_bits(rng, dtype, (len(counts), *shape))
        inputs = {"feeds": feeds, "repeat_times": counts}
        run(work, "feeds_repeat", chip, inputs, dtype=dtype, output_feeds_size=counts.sum() + zeros)
        expected = np.concatenate([feeds.repeat(counts, 0), np.zeros((zeros, *shape), feeds.dtype)])
        assert_same_bits(work.output("y"), expected, (dtype, shape, counts.dtype))


# ---- topk ----


def scores(rng, dtype, shape):
    """Many ties, and every kind of special value."""
    x = (rng.integers(-300, 300, shape) / 8).astype(STORAGE[dtype])
    special = rng.random(shape) < rng.choice([0, 0.002, 0.3])
    x[special] = rng.choice([np.nan, -np.nan, np.inf, -np.inf, 0.0, -0.0], special.sum())
    return x


def test_topk(work, rng, chip):
    cases = [  # rows, n, k
        (1, 1, 1),
        (1009, 7, 7),
        (300, 32, 5),
        (131, 33, 33),
        (97, 129, 17),
        (3, 1025, 1000),
        (50, 4096, 3),
        (2, 4097, 4097),
        (1, 100003, 9),
        (3, 70001, 5000),
        (1, 21001, 21001),
    ]
    for rows, n, k in cases:
        dtype, largest = rng.choice(["f32", "f16"]), rng.integers(2)
        x = scores(rng, dtype, (rows, n))
        run(work, "topk", chip, {"x": x}, k=k, largest=largest)
        order = ranked(x, descends=largest)[:, :k]
        case = (dtype, rows, n, k, largest)
        assert_same_bits(work.output("indices"), order.astype(np.int32), case)
        assert_same_bits(work.output("values"), np.take_along_axis(x, order, 1), case)


# ---- Refusals ----


@pytest.mark.parametrize(
    ("program", "chip", "settings", "words"),
    [
        ("matmul", "kirin-x90", {"dtype": "bf16"}, "no bf16"),
        ("matmul", "mc62", {"dtype": "f32"}, "no f32"),
        ("matmul", "kirin-9030", {"out_dtype": "f32"}, "cannot write as f32"),
        ("matmul", "910b1", {"base_m": 256, "base_n": 256}, "L0C"),
        ("gather_mask", "910b1", {"dtype": "i8"}, "i8"),
        ("feeds_repeat", "kirin-x90", {"dtype": "bf16"}, "no bf16"),
        ("topk", "910b1", {"n": 5, "k": 6}, "k is 6"),
    ],
)
def test_refuses_what_it_cannot_do(work, program, chip, settings, words):
    done = work.command("aicsim", "run", program, f"--chip={chip}", *options(settings), code=2)
    assert words in done.stderr


@pytest.mark.parametrize(
    ("counts", "words"),
    [
        ([2, -1, 3], "repeat_times[1] is negative"),
        ([4, 4, 3], "adds up to 11, more than output_feeds_size"),
        ([2**62, 2**62, 2**63 - 1], "adds up to more"),
    ],
)
def test_refuses_bad_counts(work, counts, words):
    path = work.write("counts.npy", np.int64(counts))
    command = ["aicsim", "run", "feeds_repeat", f"--in=repeat_times={path}"]
    assert words in work.command(*command, "--set=output_feeds_size=10", code=2).stderr


# ---- The jobs' own cases ----


@pytest.mark.parametrize(
    ("programs", "design"),
    [
        ([""], {}),
        ([""], {"ub": 2**22, "l1": 2**23, "l0a": 2**21, "l0b": 2**21, "l0c": 2**23}),
        (
            ["feeds_repeat", "gather_mask", "matmul", "rope", "swiglu", "topk"],
            {"ub": 16384, "l1": 32768, "l0a": 4096, "l0b": 2048, "l0c": 8192},
        ),
        (
            ["attention", "decoder_layer", "rms_norm"],
            {"ub": 49152, "l1": 65536, "l0a": 8192, "l0b": 8192, "l0c": 16384},
        ),
    ],
)
def test_the_shipped_cases_pass_with_any_buffers(work, programs, design):
    sizes = options({f"chip.buffers.{name}": size for name, size in design.items()})
    folders = [work.root / "programs" / name for name in programs]
    work.command("aicsim", "check", *folders, "--strict", *sizes)
