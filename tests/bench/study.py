"""Runs the sweeps of docs/study.md. Prints its table, and draws docs/study.svg."""

import csv
import json
import math
import os
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
AICSIM = Path(os.environ.get("AICSIM_BUILD", ROOT / "build")) / "aicsim"
MODEL = {
    "hidden_size": 4096,
    "intermediate_size": 14336,
    "num_attention_heads": 32,
    "num_key_value_heads": 8,
    "num_hidden_layers": 32,
    "rms_norm_eps": 1e-5,
    "torch_dtype": "bfloat16",
}
PHASES = {
    "prefill": {"batch": 1, "tokens": 2048},
    "decode": {"batch": 8, "tokens": 1, "context": 2048},
}
# The first key is halved and doubled, and any other follows it.
RESOURCES = {
    "UB": ["chip.buffers.ub"],
    "L0C": ["chip.buffers.l0c"],
    "L2": ["chip.l2.size"],
    "vector width": ["chip.design.vector_width"],
    "cores": ["chip.cube_cores", "chip.vector_cores=2*chip.cube_cores"],
    "HBM bandwidth": ["chip.hbm.gb_per_s"],
}
COLOURS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9"]
WIDTH, HEIGHT, LEFT, TOP = 330, 220, 60, 60


@dataclass
class Design:
    area: float
    speedup: float
    millijoules: float  # for one token, through all the layers


def sweep(model: Path, phase: dict[str, int], keys: list[str]) -> list[Design]:
    options = [f"--set={name}={value}" for name, value in phase.items()]
    options += [f"--vary={key}" for key in [f"{keys[0]}=0.5x,1x,2x", *keys[1:]]]
    command = [str(AICSIM), "sweep", "decoder_layer", f"--model={model}", *options]
    lines = subprocess.run(command, check=True, capture_output=True, text=True).stdout.splitlines()
    share = 32 / (phase["batch"] * phase["tokens"]) / 1000
    return [
        Design(float(row["area_mm2"]), float(row["speedup"]), float(row["energy_uj"]) * share)
        for row in csv.DictReader(lines)
    ]


def ticks(values: list[float]) -> list[float]:
    span = max(values) - min(values)
    power = 10 ** math.floor(math.log10(span / 4))
    step = next(factor * power for factor in (1, 2, 5, 10) if factor * power >= span / 5)
    return [
        i * step for i in range(math.floor(min(values) / step), math.ceil(max(values) / step) + 1)
    ]


def label(x: float, y: float, words: str, anchor: str = "middle") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}">{words}</text>'


def panel(title: str, curves: list[list[tuple[float, float]]]) -> list[str]:
    xs, ys = (ticks([point[i] for curve in curves for point in curve]) for i in (0, 1))

    def place(x: float, y: float) -> tuple[float, float]:
        across, down = (x - xs[0]) / (xs[-1] - xs[0]), (ys[-1] - y) / (ys[-1] - ys[0])
        return round(WIDTH * across, 1), round(HEIGHT * down, 1)

    parts = [label(0, -10, title, "start"), label(WIDTH / 2, HEIGHT + 34, "area (mm&#178;)")]
    for x in xs:
        at = place(x, 0)[0]
        parts += [f'<path d="M{at} 0v{HEIGHT}" stroke="#ddd"/>', label(at, HEIGHT + 16, f"{x:g}")]
    for y in ys:
        at = place(0, y)[1]
        parts += [f'<path d="M0 {at}h{WIDTH}" stroke="#ddd"/>', label(-6, at + 4, f"{y:g}", "end")]
    for curve, colour in zip(curves, COLOURS, strict=True):
        points = [place(*point) for point in curve]
        path = " ".join(f"{x},{y}" for x, y in points)
        parts.append(f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="2"/>')
        parts += [f'<circle cx="{x}" cy="{y}" r="3.5" fill="{colour}"/>' for x, y in points]
    return parts


def picture(results: dict[str, list[list[Design]]]) -> str:
    width, height = 2 * (WIDTH + LEFT) + 30, 2 * (HEIGHT + TOP + 10) + 40
    legend = "".join(
        f'<tspan fill="{colour}" dx="16">&#9679;</tspan> {name}'
        for name, colour in zip(RESOURCES, COLOURS, strict=True)
    )
    parts = [
        f'<path d="M0 0h{width}v{height}H0z" fill="#fff"/>',
        label(LEFT - 16, 20, legend, "start"),
    ]
    for column, (phase, sweeps) in enumerate(results.items()):
        for row, (what, field) in enumerate(
            [("speed-up", "speedup"), ("mJ a token", "millijoules")]
        ):
            curves = [[(each.area, getattr(each, field)) for each in designs] for designs in sweeps]
            corner = f"{LEFT + column * (WIDTH + LEFT)} {TOP + row * (HEIGHT + TOP + 10)}"
            parts += [
                f'<g transform="translate({corner})">',
                *panel(f"{phase}: {what}", curves),
                "</g>",
            ]
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
    return "\n".join([f'{opening} font-family="sans-serif" font-size="12">', *parts, "</svg>\n"])


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        model = Path(folder) / "config.json"
        model.write_text(json.dumps(MODEL))
        results = {
            name: [sweep(model, phase, keys) for keys in RESOURCES.values()]
            for name, phase in PHASES.items()
        }
    (ROOT / "docs/study.svg").write_text(picture(results))
    for name, sweeps in results.items():
        print(f"{name}: {sweeps[0][1].area:.0f} mm², {sweeps[0][1].millijoules:.3g} mJ a token")
    for index, name in enumerate(RESOURCES):
        _, base, double = results["prefill"][index]
        cells = [name, f"{double.area - base.area:+.0f}"]
        for half, base, double in (sweeps[index] for sweeps in results.values()):
            energy = double.millijoules / base.millijoules - 1
            cells += [f"{double.speedup - 1:+.1%}", f"{energy:+.1%}", f"{half.speedup - 1:+.1%}"]
        print(f"| {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
