"""The programs of a decoder layer against NumPy, on seeded shapes and chips."""

import os

import layer_reference as reference
import numpy as np
import pytest
from layer_reference import ROUNDING, exact, stored

SEEDS = range(int(os.environ.get("AICSIM_FIRST_SEED", 0)), int(os.environ.get("AICSIM_SEEDS", 6)))


class Trial:
    """Draws a chip and a type, and runs a program on them."""

    def __init__(self, work, seed):
        self.work, self.random = work, np.random.default_rng(seed)
        self.dtype = ["f16", "bf16"][seed // 2 % 2]
        self.options = ["--strict", "--chip", ["910b1", "950pr"][seed % 2]]
        for buffer in ["ub", "l1", "l0a", "l0b", "l0c"] if seed % 3 == 2 else []:
            self.options += ["--set", f"chip.buffers.{buffer}={self.pick(0.5, 1, 2, 4)}x"]

    def pick(self, *values):
        return values[self.random.integers(len(values))]

    def size(self, most):
        return round(most ** self.random.random())

    def tensor(self, *shape, spread=1):
        return stored(spread * self.random.standard_normal(shape), self.dtype)

    def run(self, program, inputs, **parameters):
        options = [f"--set={name}={value}" for name, value in parameters.items()]
        options += [
            f"--in={name}={self.work.write(f'{name}.npy', x)}" for name, x in inputs.items()
        ]
        return self.work.run(program, f"--set=dtype={self.dtype}", *self.options, *options)

    def expect(self, name, wanted, absolute=1e-5):
        got = exact(self.work.output(name))
        np.testing.assert_allclose(got, wanted, 2.1 * ROUNDING[self.dtype], absolute)


@pytest.fixture(params=SEEDS)
def trial(work, request):
    return Trial(work, request.param)


def test_swiglu(trial):
    ffn = trial.size(30000)
    x = trial.tensor(trial.size(300000 // ffn), 2 * ffn, spread=3)
    trial.run("swiglu", {"x": x}, ffn=ffn)
    trial.expect("y", reference.swiglu(exact(x)))


def test_rms_norm(trial):
    hidden = trial.pick(trial.size(8000), trial.size(8000), 20001)
    rows = trial.size(400000 // hidden)
    inputs = {"x": trial.tensor(rows, hidden), "residual": trial.tensor(rows, hidden)}
    inputs["weight"] = trial.tensor(hidden)
    trial.run("rms_norm", inputs, epsilon=0.01)
    total = exact(inputs["x"]) + exact(inputs["residual"])
    trial.expect("sum", total)
    trial.expect("y", reference.rms_norm(total, exact(inputs["weight"]), 0.01))


def test_rope(trial):
    batch, kv_heads, tokens = trial.size(4), trial.size(8), trial.size(60)
    heads, context = kv_heads * trial.size(8), tokens + trial.size(50) - 1
    dim = trial.pick(64, 128, 256, 2 * trial.size(200))
    qkv = trial.tensor(batch * tokens, (heads + 2 * kv_heads) * dim)
    cos, sin = reference.angles(context, dim)
    caches = {name: trial.tensor(batch, kv_heads, context, dim) for name in "kv"}
    trial.run("rope", {"qkv": qkv, "cos": cos, "sin": sin, **caches}, heads=heads, tokens=tokens)
    q, k, v = reference.rope(exact(qkv), cos, sin, batch, heads, kv_heads)
    trial.expect("q", q)
    for name, new in ("k", k), ("v", v):
        trial.expect(name, np.concatenate([exact(caches[name])[:, :, : context - tokens], new], 2))


@pytest.mark.parametrize("phase", ["prefill", "decode"])
def test_attention(trial, phase):
    batch, kv_heads = trial.size(3), trial.size(4)
    heads, dim = kv_heads * trial.size(7), trial.pick(64, 128, 128, trial.size(256))
    tokens = 30 + trial.size(700) if phase == "prefill" else trial.pick(1, 1, 3, 20)
    context = tokens - 1 + trial.pick(1, trial.size(1000), 2500)
    causal, by_token = trial.pick(1, 1, 0), trial.pick(0, 1)
    q = trial.tensor(batch, heads, tokens, dim, spread=3)
    k, v = (trial.tensor(batch, kv_heads, context, dim) for _ in "kv")
    trial.run("attention", {"q": q, "k": k, "v": v}, causal=causal, o_by_token=by_token)
    o = reference.attention(exact(q), exact(k), exact(v), causal)
    # Each weight is rounded to 16 bits, and multiplies a v of up to 4 or so.
    trial.expect("o", o.swapaxes(1, 2) if by_token else o, 4 * ROUNDING[trial.dtype])


@pytest.mark.parametrize(
    ("program", "setting", "cause"),
    [
        ("attention", "kv_heads=3", "must be a multiple of kv_heads"),
        ("attention", "context=100", "must include the 256 tokens"),
        ("attention", "chip.buffers.l0b=4096", "too small for dim 128"),
        ("rope", "dim=7", "dim must be even"),
        ("rope", "context=100", "must include the 256 new tokens"),
    ],
)
def test_impossible_sizes_are_refused(work, program, setting, cause):
    assert cause in work.command("aicsim", "run", program, "--set", setting, code=2).stderr
