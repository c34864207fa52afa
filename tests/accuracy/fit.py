"""Refits the chips' fitted figures, and gives the error on rows that a fit leaves out.

The rows' slopes against the figures' logarithms are measured once, and every fit is linear algebra
on them. A fit without some rows is drawn towards figures that are all wrong by a fifth, so that it
gains nothing from the full fit. Those rows are then simulated on the figures that it found.
"""

import argparse
import json
import subprocess
from collections.abc import Callable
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
LARGE_ERROR = 0.1
NOISE = 0.01
# The cost of moving a figure by a factor of e, which keeps those that the rows say little of.
RELUCTANCE = 0.1
REWEIGHTINGS = 30
SHARES = ("usable", "efficiency", "spread")
SPEEDS = ("per_cycle", "gb_per_s", "requests", "usable", "efficiency")
# These are fitted by hand: they are small whole numbers, or belong to rows of their own.
UNFITTED = ("copies", "register.", "reg_", "small_page")


def fitted_figures(chip: str) -> Figures:
    printed = subprocess.run([AICSIM, "chips", chip], capture_output=True, check=True).stdout
    document = json.loads(printed)
    paths = [path for path in document["fitted"] if not any(word in path for word in UNFITTED)]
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


def measure(row: dict, figures: Figures, run: Simulator) -> Measured:
    """Most figures do not move a row, so it slows groups of them, and splits those that do."""
    result, paths = run(row, figures), list(figures)
    slopes = np.zeros((len(errors_of(result)), len(paths)))
    steps = np.log(NUDGE) * np.array([-1 if path.endswith(SPEEDS) else 1 for path in paths])

    def explore(group: np.ndarray) -> None:
        nudged = moved(figures, steps * np.isin(range(len(paths)), group))
        change = errors_of(run(row, nudged)) - errors_of(result)
        if abs(change).max() < UNMOVED:
            return
        if len(group) == 1:
            path = paths[group[0]]
            slopes[:, group[0]] = change / np.log(nudged[path] / figures[path])
        else:
            for part in np.array_split(group, min(len(group), 5)):
                explore(part)

    explore(np.arange(len(paths)))
    return Measured(result, slopes)


def weights_of(results: list[Result]) -> np.ndarray:
    """Each family counts alike."""
    sizes = {name: len(family) for (_, name), family in by_family(results).items()}
    weights = []
    for r in results:
        weight = (1 if r.row["grade"] == "A" else B_WEIGHT) / sizes[family_of(r.row)]
        weights += [weight] + [weight * PIPE_WEIGHT] * len(r.pipe_errors)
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


def left_out(
    rows: list[Measured], figures: Figures, group_of: Callable[[dict], str], run: Simulator
) -> list[Result]:
    """Each row, on figures that were fitted without its group."""
    results, signs = [], np.random.default_rng(0)
    for group in sorted({group_of(row.result.row) for row in rows}):
        others = [row for row in rows if group_of(row.result.row) != group]
        spoilt = np.log(SPOIL) * signs.choice([-1.0, 1.0], len(figures))
        found = moved(figures, solve(others, spoilt) if others else spoilt)
        results += [run(r.result.row, found) for r in rows if group_of(r.result.row) == group]
    return results


def print_refit(chip: str, rows: list[Measured], figures: Figures, run: Simulator) -> None:
    best = moved(figures, solve(rows, np.zeros(len(figures))))
    print(f"\n| Figure of {chip} | Now | Refitted |\n|---|---|---|")
    for path, value in best.items():
        print(f"| {path} | {figures[path]:g} | {value:g} |")
    before, after = [row.result for row in rows], [run(row.result.row, best) for row in rows]
    print(f"| mean error | {mean_error(before):.1%} | {mean_error(after):.1%} |")


def print_left_out(fitted: list[Result], by_source: list[Result], alone: list[Result]) -> None:
    print("\n| Source | Rows | In the fit | Its source left out | Its family left out |")
    print("|---" * 5 + "|")
    for source in [*sorted({source_of(r.row) for r in fitted}), "all"]:
        groups = [
            [r for r in results if source in (source_of(r.row), "all")]
            for results in (fitted, by_source, alone)
        ]
        errors = " | ".join(f"{mean_error(group):.1%}" for group in groups)
        print(f"| {source} | {len(groups[0])} | {errors} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="such as add or 950pr; takes rows that have any")
    words = parser.parse_args().words or [""]
    chosen = [r for r in ROWS if any(word in f"{r['id']}@{r['chip']}" for word in words)]
    fitted, by_source, alone = [], [], []
    for generation in sorted({generation_of(row) for row in chosen}):
        figures = fitted_figures(CHIPS[generation])
        rows = [measure(r, figures, simulate) for r in chosen if generation_of(r) == generation]
        print_refit(CHIPS[generation], rows, figures, simulate)
        fitted += [row.result for row in rows]
        by_source += left_out(rows, figures, source_of, simulate)
        alone += left_out(rows, figures, family_of, simulate)
    print_left_out(fitted, by_source, alone)


if __name__ == "__main__":
    main()
