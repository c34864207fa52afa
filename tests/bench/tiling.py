"""Measures how far matmul's tiling function is from the best that `aicsim tune` finds.

    tiling.py [--shapes N] [--seed N] [CHIP...]

Each figure is the cycles of the function's tiling over those of the tuned one.
"""

import argparse
import json
import random
import tempfile
from pathlib import Path

from measure import AICSIM, measure, settings

CHIPS = ["910b1", "950pr", str(Path(__file__).resolve().parent / "invented.json")]


def any_shape(rng):
    """Sides from 1 to 8192, half of the shapes with round ones, and 2^20 to 2^32 products."""
    while True:
        sides = [int(2 ** rng.uniform(3, 13)) for _ in range(3)]
        if rng.random() < 0.5:
            sides = [side + -side % (16 if side < 64 else 64) for side in sides]
        if rng.random() < 0.125:
            sides[0] = rng.randint(1, 4)
        batch = rng.randint(2, 16) if rng.random() < 0.2 else 1
        if 2**20 <= sides[0] * sides[1] * sides[2] * batch <= 2**32:
            dtype = rng.choice(["f16", "bf16", "f32", "i8"])
            return dict(
                zip("MNK", sides, strict=True), batch=batch, dtype=dtype, trans_b=rng.randint(0, 1)
            )


def gap(chip, shape):
    with tempfile.NamedTemporaryFile(suffix=".json") as file:
        measure(
            AICSIM, "tune", "matmul", f"--chip={chip}", f"--json={file.name}", *settings(**shape)
        )
        report = json.loads(Path(file.name).read_text())
    return report["untuned_cycles"] / report["cycles"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("chips", nargs="*", default=CHIPS)
    parser.add_argument("--shapes", type=int, default=100)
    parser.add_argument("--seed", type=int, default=2028)
    options = parser.parse_args()
    rng = random.Random(options.seed)
    shapes = [any_shape(rng) for _ in range(options.shapes)]
    print("| Chip | Mean | Over 1.2 | Worst | Its shape |\n| --- | --- | --- | --- | --- |")
    for chip in options.chips:
        gaps = [gap(chip, shape) for shape in shapes]
        mean, worst = sum(gaps) / len(gaps), max(gaps)
        shape = " ".join(f"{key}={value}" for key, value in shapes[gaps.index(worst)].items())
        far = sum(ratio > 1.2 for ratio in gaps)
        print(f"| {Path(chip).stem} | {mean:.3f} | {far} | {worst:.3f} | {shape} |", flush=True)


if __name__ == "__main__":
    main()
