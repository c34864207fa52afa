"""Refits the chips' fitted figures, and gives the error on rows that a fit leaves out.

The rows' slopes against the figures' logarithms are measured once, and every fit is linear algebra
on them. A fit without one source's rows is drawn towards figures that are all wrong by a fifth, so
that it gains nothing from the full fit. Those rows are then simulated on the figures that it found.
Rows that are "only_scored" are slow and like others, and take no part in any fit.
"""

import argparse
import json
import subprocess
from dataclasses import dataclass
from functools import reduce

import numpy as np
from rows import (
    AICSIM,
    ROWS,
    Figures,
    Result,
    Simulator,
    by_family,
    family_of,
    generation_of,
    mean_error,
    simulate,
    source_of,
)

CHIPS = {"910B": "910b1", "950": "950pr"}
NUDGE = 1.15
SPOIL = 1.2
# A change of a row's logarithm that is taken for none.
UNMOVED = 0.003
# A pipe's error counts for this much of a task's, and a row of grade B for this much of an A.
PIPE_WEIGHT, B_WEIGHT = 0.15, 0.5
# Errors cost their size, and more beyond this one, so that no row is given up for the others.
LARGE_ERROR = 0.2
NOISE = 0.02
# A pipe that is further off than this lacks a mechanism, which no figure should make up for.
UNEXPLAINED = 0.4
# The cost of moving a figure by a factor of e, which keeps those that the rows say little of.
RELUCTANCE = 0.15
REWEIGHTINGS = 30
SHARES = ("usable", "efficiency", "spread")
SPEEDS = ("per_cycle", "gb_per_s", "requests", "usable", "efficiency")
# These are set by hand: they are small whole numbers, or are read straight off pipes' counters.
UNFITTED = ("copies", "piece", "small_page", "reg", "queue_cycles", "crowd", "ub.", "gap")
# No row here has threads.
UNFITTED += ("simt.",)
# Figures that only some kinds of row depend on, which are tried together first.
THEMES = (("launch", "translation", "icache"), ("scalar", "sync", "merge", "sort"), ("l1", "cube"))


def fitted_figures(chip: str) -> Figures:
    printed = subprocess.run([AICSIM, "chips", chip], capture_output=True, check=True).stdout
    document = json.loads(printed)
    skipped = (*UNFITTED, *document["assumed"])
    paths = [path for path in document["fitted"] if not any(word in path for word in skipped)]
    figures = {path: reduce(dict.get, path.split("."), document) for path in paths}
    return {path: value for path, value in figures.items() if value}


def scaled(path: str, value: float, factor: float) -> float:
    if path.endswith("cycles") and isinstance(value, int):
        return max(round(value * factor), 1)
    return float(f"{min(value * factor, 1) if path.endswith(SHARES) else value * factor:.3g}")


def moved(figures: Figures, moves: np.ndarray) -> Figures:
    factors = np.exp(moves)
    return {p: scaled(p, v, f) for (p, v), f in zip(figures.items(), factors, strict=True)}


def errors_of(result: Result) -> np.ndarray:
    return np.log1p([result.error, *result.pipe_errors.values()])


@dataclass
class Measured:
    """A row at the present figures, with a line of slopes for each of its errors."""

    result: Result
    slopes: np.ndarray


def theme_of(path: str) -> int | None:
    return next((n for n, words in enumerate(THEMES) if any(w in path for w in words)), None)


def measure(row: dict, figures: Figures, run: Simulator) -> Measured:
    """Slows each figure in turn, unless slowing all of its theme leaves the row as it was."""
    result, paths = run(row, figures), list(figures)
    slopes = np.zeros((len(errors_of(result)), len(paths)))
    steps = np.log(NUDGE) * np.array([-1 if path.endswith(SPEEDS) else 1 for path in paths])

    def change(chosen: list[bool]) -> np.ndarray:
        return errors_of(run(row, moved(figures, steps * chosen))) - errors_of(result)

    themes, nudged = [theme_of(path) for path in paths], moved(figures, steps)
    idle = [n for n in range(len(THEMES)) if max(abs(change([t == n for t in themes]))) < UNMOVED]
    for column, path in enumerate(paths):
        if themes[column] not in idle:
            step = np.log(nudged[path] / figures[path])
            slopes[:, column] = change([other == path for other in paths]) / step
    return Measured(result, slopes)


def weights_of(results: list[Result]) -> np.ndarray:
    """Each family counts alike."""
    sizes = {name: len(family) for (_, name), family in by_family(results).items()}
    weights = []
    for r in results:
        weight = (1 if r.row["grade"] == "A" else B_WEIGHT) / sizes[family_of(r.row)]
        pipes = [PIPE_WEIGHT * (abs(error) < UNEXPLAINED) for error in r.pipe_errors.values()]
        weights += [weight * share for share in (1, *pipes)]
    return np.array(weights)


def solve(rows: list[Measured], towards: np.ndarray) -> np.ndarray:
    """The moves of the figures' logarithms that cost least, by reweighted least squares."""
    slopes = np.vstack([row.slopes for row in rows])
    errors = np.concatenate([errors_of(row.result) for row in rows])
    weights, moves = weights_of([row.result for row in rows]), towards
    for _ in range(REWEIGHTINGS):
        each = weights * (1 / np.maximum(abs(errors + slopes @ moves), NOISE) + 2 / LARGE_ERROR)
        normal = slopes.T @ (each[:, None] * slopes) + 2 * RELUCTANCE * np.eye(len(moves))
        moves = np.linalg.solve(normal, 2 * RELUCTANCE * towards - slopes.T @ (each * errors))
    return moves


def without_each_source(rows: list[Measured], figures: Figures) -> dict[str, Figures]:
    found, signs = {}, np.random.default_rng(0)
    for source in sorted({source_of(row) for row in ROWS}):
        others = [row for row in rows if source_of(row.result.row) != source]
        spoilt = np.log(SPOIL) * signs.choice([-1.0, 1.0], len(figures))
        found[source] = moved(figures, solve(others, spoilt) if others else spoilt)
    return found


def print_figures(chip: str, figures: Figures, best: Figures) -> None:
    print(f"\n| Figure of {chip} | Now | Refitted |\n|---|---|---|")
    for path, value in best.items():
        print(f"| {path} | {figures[path]:g} | {value:g} |")


def print_errors(fitted: list[Result], left_out: list[Result]) -> None:
    print("\n| Source | Rows | In the fit | Left out |\n|---|---|---|---|")
    for source in [*sorted({source_of(r.row) for r in fitted}), "all"]:
        groups = [
            [r for r in results if source in (source_of(r.row), "all")]
            for results in (fitted, left_out)
        ]
        errors = " | ".join(f"{mean_error(group):.1%}" for group in groups)
        print(f"| {source} | {len(groups[0])} | {errors} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="such as add or 950pr; takes rows that have any")
    words = parser.parse_args().words or [""]
    chosen = [r for r in ROWS if any(word in f"{r['id']}@{r['chip']}" for word in words)]
    fitted, left_out = [], []
    for generation in sorted({generation_of(row) for row in chosen}):
        figures = fitted_figures(CHIPS[generation])
        rows = [row for row in chosen if generation_of(row) == generation]
        measured = [measure(row, figures, simulate) for row in rows if "only_scored" not in row]
        best = moved(figures, solve(measured, np.zeros(len(figures))))
        print_figures(CHIPS[generation], figures, best)
        without = without_each_source(measured, figures)
        fitted += [simulate(row, best) for row in rows]
        left_out += [simulate(row, without[source_of(row)]) for row in rows]
    print_errors(fitted, left_out)


if __name__ == "__main__":
    main()
