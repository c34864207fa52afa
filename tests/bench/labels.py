"""Holds the summary's quick label for the bottleneck against the profile's experiments, on seeded
pairs of job and chip. Only pairs in which a resource gains over a tenth are counted.

    labels.py [SEED [PAIRS]]
"""

import json
import random
import sys
import tempfile

from measure import AICSIM, measure, settings

FIGURES = ["hbm.gb_per_s", "l2.gb_per_s", "design.vector_width", "design.cube_size", "buffers.l0c"]


def draw_job(draw):
    def size(least, most):
        return round(least * (most / least) ** draw.random())

    kv_heads = size(1, 4)
    heads = {"heads": 4 * kv_heads, "kv_heads": kv_heads}
    return draw.choice(
        [
            ("matmul", {"M": size(16, 2048), "N": size(256, 4096), "K": size(256, 4096)}),
            ("attention", {**heads, "tokens": size(64, 512)}),
            ("attention", {**heads, "tokens": 1, "batch": size(1, 8), "context": size(500, 8000)}),
            ("rms_norm", {"rows": size(16, 4096), "hidden": size(512, 4096)}),
            ("swiglu", {"rows": size(16, 2048), "ffn": size(512, 8192)}),
            ("rope", {**heads, "tokens": size(16, 2048)}),
            ("feeds_repeat", {"rows": size(64, 4096), "cols": size(16, 1024)}),
            ("topk", {"rows": size(16, 256), "n": size(256, 4096)}),
        ]
    )


def main(seed=0, pairs=50):
    draw = random.Random(seed)
    agreed = counted = 0
    for _ in range(pairs):
        job, sizes = draw_job(draw)
        chip = [f"--chip={draw.choice(['910b1', '910b4', '950pr'])}"]
        chip += [f"--set=chip.{name}={draw.choice([0.5, 2])}x" for name in draw.sample(FIGURES, 2)]
        with tempfile.NamedTemporaryFile(suffix=".json") as file:
            options = ["--timing-only", "--no-checks", "--profile", f"--json={file.name}"]
            measure(AICSIM, "run", job, *settings(**sizes), *chip, *options)
            with open(file.name) as written:
                report = json.load(written)
        best = report["profile"]["resources"][0]
        if best["cycles"] > report["cycles"] / 10:
            counted += 1
            agreed += best["resource"] == report["bottleneck"]
            if best["resource"] != report["bottleneck"]:
                print(job, sizes, *chip, f"says {report['bottleneck']}, not {best['resource']}")
    print(f"the label names the resource that gains most in {agreed} of {counted} pairs")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
