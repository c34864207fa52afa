"""The cube through Ascend C, the raw intrinsics and the C API."""

import numpy as np
import pytest
from conftest import KERNELS

SOURCES = KERNELS / "cube"
CHIPS = ["910b1", "950pr"]


def run(work, kernel, chip, inputs, outputs):
    args = [
        {"name": name, "dtype": dtype, "shape": list(x.shape), "input": f"{name}.npy"}
        for name, (dtype, x) in inputs.items()
    ]
    args += [
        {"name": name, "dtype": dtype, "shape": shape, "output": True}
        for name, (dtype, shape) in outputs.items()
    ]
    for name, (_, x) in inputs.items():
        work.write(f"{name}.npy", x)
    path = SOURCES / kernel
    job = {"kernel": str(path), "entry": path.stem, "core": "cube", "blocks": 1, "args": args}
    assert work.run(job, f"--chip={chip}")["findings"] == []


def small_integers(*shape):
    return np.random.default_rng(sum(shape)).integers(-4, 5, shape).astype(np.float16)


@pytest.mark.parametrize("chip", CHIPS)
def test_every_spelling_gives_the_product(work, chip):
    m, k, n = 32, 48, 288
    a, b = small_integers(m, k), small_integers(k, n)
    scales = (1 + np.arange(n, dtype=np.float32)) / 128
    words = scales.view(np.uint32).astype(np.uint64) | np.uint64(1 << 46)
    inputs = {"a": ("f16", a), "b": ("f16", b), "words": ("u64", words)}
    outputs = {"products": ("f32", [5, m, n]), "bytes": ("i8", [3, m, n]), "squares": ("f32", [2])}
    run(work, "spellings.cpp", chip, inputs, outputs)

    c = a.astype(np.float32) @ b.astype(np.float32)
    twice = np.hstack([c[:, :16] + 2, 2 * c[:, 16:]])
    np.testing.assert_array_equal(work.output("products"), [c, c, c, c, twice])
    quantised = np.clip(np.rint(c * scales), -128, 127)
    as_nz = quantised.reshape(m, -1, 32).transpose(1, 0, 2).reshape(m, n)
    np.testing.assert_array_equal(work.output("bytes"), [quantised, as_nz, quantised])
    np.testing.assert_array_equal(work.output("squares"), np.float32([(1 + 2**-13) ** 2, 1]))


@pytest.mark.parametrize("chip", CHIPS)
def test_convolution_in_c(work, chip):
    x, weights = small_integers(6, 8, 16), small_integers(3, 3, 16, 16)
    inputs = {"x": ("f16", x), "filter": ("f16", weights)}
    run(work, "convolve.c", chip, inputs, {"y": ("f32", [6, 8, 16])})
    padded = np.pad(x.astype(np.float32), [(1, 1), (1, 1), (0, 0)], constant_values=1)
    taps = [padded[i : i + 6, j : j + 8] @ weights[i, j] for i in range(3) for j in range(3)]
    np.testing.assert_array_equal(work.output("y"), sum(taps))
