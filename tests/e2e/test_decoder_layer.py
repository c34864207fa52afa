"""The decoder layer: a small model against NumPy, and a model's file and figures."""

import sys

import layer_reference as reference
import numpy as np
import pytest
from conftest import BUILD, unsanitized
from layer_reference import ROUNDING, exact, stored

BATCH, HIDDEN, HEADS, KV_HEADS, DIM, FFN = 2, 96, 4, 2, 32, 200
SHAPES = {
    "attention_norm": (HIDDEN,),
    "ffn_norm": (HIDDEN,),
    "w_qkv": ((HEADS + 2 * KV_HEADS) * DIM, HIDDEN),
    "w_o": (HIDDEN, HEADS * DIM),
    "w_gate_up": (2 * FFN, HIDDEN),
    "w_down": (HIDDEN, FFN),
}
CONFIG = {
    "model_type": "mistral",
    "hidden_size": HIDDEN,
    "num_attention_heads": 3,
    "num_key_value_heads": 1,
    "head_dim": None,
    "intermediate_size": FFN,
    "num_hidden_layers": 5,
    "rms_norm_eps": 1e-6,
}


def whole_model(x, layers):
    """All the tokens at once, in float64 and with no cache."""
    cos, sin = reference.angles(x.shape[1], DIM)
    x = x.reshape(-1, HIDDEN)
    for layer in layers:
        w = {name: exact(weight) for name, weight in layer.items()}
        qkv = reference.rms_norm(x, w["attention_norm"]) @ w["w_qkv"].T
        o = reference.attention(*reference.rope(qkv, cos, sin, BATCH, HEADS, KV_HEADS))
        x = x + o.swapaxes(1, 2).reshape(len(x), -1) @ w["w_o"].T
        gate_up = reference.rms_norm(x, w["ffn_norm"]) @ w["w_gate_up"].T
        x = x + reference.swiglu(gate_up) @ w["w_down"].T
    return x.reshape(BATCH, -1, HIDDEN)


@pytest.mark.parametrize(("chip", "dtype"), [("910b1", "f16"), ("950pr", "bf16")])
def test_two_layers_prefill_and_then_decode(work, chip, dtype):
    random = np.random.default_rng(1)

    def weight(shape):
        spread = shape[1] ** -0.5 if len(shape) == 2 else 1
        return stored(spread * random.standard_normal(shape), dtype)

    layers = [{name: weight(shape) for name, shape in SHAPES.items()} for _ in range(2)]
    embedded = stored(random.standard_normal((BATCH, 21, HIDDEN)), dtype)
    wanted = whole_model(exact(embedded), layers)
    caches = [
        {name: np.zeros((BATCH, KV_HEADS, 0, DIM), embedded.dtype) for name in "kv"} for _ in layers
    ]
    for first, end in (0, 19), (19, 20), (20, 21):
        x = embedded[:, first:end]
        residual = np.zeros_like(x)
        cos, sin = reference.angles(end, DIM)
        for layer, cache in zip(layers, caches, strict=True):
            longer = {
                name: np.pad(cache[name], [(0, 0), (0, 0), (0, end - first), (0, 0)])
                for name in "kv"
            }
            inputs = {"x": x, "residual": residual, "cos": cos, "sin": sin, **layer, **longer}
            np.savez(work.path / "all.npz", **inputs)
            options = ["--strict", f"--chip={chip}", f"--set=dtype={dtype}", f"--set=heads={HEADS}"]
            work.run("decoder_layer", *options, *(f"--in={name}=all.npz" for name in inputs))
            x, residual = work.output("y"), work.output("new_residual")
            cache.update({name: work.output(name) for name in "kv"})
        error = exact(x) + exact(residual) - wanted[:, first:end]
        # About twenty roundings lie between the input and the output, each of values near 2.
        assert abs(error).max() < 40 * ROUNDING[dtype] and error.std() < 8 * ROUNDING[dtype]


def test_a_model_file_gives_the_sizes_and_the_figures_follow(work):
    work.write(
        "config.json", {"model_type": "llava", "torch_dtype": "bfloat16", "text_config": CONFIG}
    )
    options = ["--model=config.json", "--timing-only", "--set=batch=3", "--set=ffn=2x"]
    report = work.run("decoder_layer", *options, "--set=tokens=1", "--set=context=50")
    sizes = {
        "hidden": HIDDEN,
        "heads": 3,
        "kv_heads": 1,
        "dim": 32,
        "ffn": 2 * FFN,
        "dtype": "bf16",
    }
    assert sizes.items() <= report["parameters"].items()
    assert report["steps"][0]["parameters"]["epsilon"] == 1e-6
    seconds = 5 * sum(step["time_us"] for step in report["steps"]) / 1e6
    assert report["figures"]["tokens_per_s"] == pytest.approx(3 / seconds)
    joules = 5 * sum(step["energy_uj"] for step in report["steps"]) / 1e6
    assert report["figures"]["joules_per_token"] == pytest.approx(joules / 3, rel=1e-3)
    assert "time_to_first_token_ms" not in report["figures"] and "leave out" in report["note"]
    prefill = work.run("decoder_layer", *options)
    assert prefill["figures"]["time_to_first_token_ms"] == pytest.approx(prefill["time_us"] / 200)


@pytest.mark.parametrize(
    ("job", "config", "message"),
    [
        ("decoder_layer", {**CONFIG, "model_type": "mixtral"}, "not mixtral"),
        ("decoder_layer", {"n_embd": 768}, 'config.json: it has no "hidden_size"'),
        ("matmul", CONFIG, "no parameter of this job comes from a model file"),
    ],
)
def test_a_model_of_another_kind_is_refused(work, job, config, message):
    work.write("config.json", config)
    assert message in work.command("aicsim", "run", job, "--model=config.json", code=2).stderr


@unsanitized
def test_python_takes_a_model_and_searches(work):
    work.write("config.json", CONFIG)
    script = """if True:
        import aicsim
        rows = aicsim.sweep(
            "decoder_layer", {"chip.hbm.gb_per_s": "100..900:100"}, model="config.json",
            limits=["hbm_gb_per_s < 450"], search=4, minimize="cycles",
        )
        print(sorted(row["hbm_gb_per_s"] for row in rows if row["status"] == "ok"))
        print(aicsim.run("decoder_layer", model="config.json").outputs["y"].shape)
    """
    done = work.command(sys.executable, "-c", script, env={"PYTHONPATH": str(BUILD / "python")})
    assert done.stdout == f"[100, 200, 300, 400]\n(1, 128, {HIDDEN})\n"
