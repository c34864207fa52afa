"""Refits a chip's fitted figures to its rows. With families, it fits without each in turn instead.

A fit takes damped Gauss-Newton steps on the figures' logarithms, and keeps those that lower the
error when the rows are run again. A fit without a family starts from figures that are all wrong by
a fifth, so that it gains nothing from the full fit.
"""

import argparse
import json
import subprocess
from functools import reduce

import numpy as np
from rows import AICSIM, ROWS, Result, by_family, family_of, generation_of, mean_error, simulate_all

Figures = dict[str, float]

NUDGE = 1.1
SPOIL = 1.2
DAMPINGS = (0, 1)
STEPS = 4
# A pipe's error counts for this much of a task's.
PIPE_WEIGHT = 0.15
# Errors cost their size, and more beyond this one, so that no row is given up for the others.
LARGE_ERROR = 0.1
NOISE = 0.01
# The cost of moving a figure by a factor of e, which keeps those that the rows say little of.
RELUCTANCE = 0.05
WHOLE = ("cycles", "copies", "window")
SHARES = ("usable", "efficiency")


def fitted_figures(chip: str, words: list[str]) -> Figures:
    printed = subprocess.run([AICSIM, "chips", chip], capture_output=True, check=True).stdout
    document = json.loads(printed)
    paths = [path for path in document["fitted"] if any(word in path for word in words)]
    figures = {path: reduce(dict.get, path.split("."), document) for path in paths}
    return {p: value for p, value in figures.items() if isinstance(value, int | float) and value}


def scaled(path: str, value: float, factor: float) -> float:
    if path.endswith(WHOLE) and isinstance(value, int):
        return max(round(value * factor), 1)
    return min(value * factor, 1) if path.endswith(SHARES) else value * factor


def moved(figures: Figures, moves: np.ndarray) -> Figures:
    factors = np.exp(moves)
    return {p: scaled(p, v, f) for (p, v), f in zip(figures.items(), factors, strict=True)}


def residuals(results: list[Result]) -> tuple[np.ndarray, np.ndarray]:
    """The errors, and weights by which each family counts alike."""
    errors, weights = [], []
    for family in by_family(results).values():
        for r in family:
            errors += [r.error, *r.pipe_errors.values()]
            weights += [w / len(family) for w in [1] + [PIPE_WEIGHT] * len(r.pipe_errors)]
    return np.log1p(errors), np.array(weights)


def cost(results: list[Result], moves: np.ndarray) -> float:
    errors, weights = residuals(results)
    return float(weights @ (abs(errors) + errors**2 / LARGE_ERROR) + RELUCTANCE * moves @ moves)


def nudge_each(rows: list[dict], figures: Figures) -> list[list[Result]]:
    """The rows with each figure nudged down in turn, and then as they are."""
    nudged = [figures | {p: scaled(p, v, 1 / NUDGE)} for p, v in figures.items()]
    return [simulate_all(rows, chip) for chip in [*nudged, figures]]


def next_moves(
    slopes: np.ndarray, results: list[Result], moves: np.ndarray, damping: float
) -> np.ndarray:
    errors, weights = residuals(results)
    weights = weights * (1 / np.maximum(abs(errors), NOISE) + 2 / LARGE_ERROR)
    normal = slopes.T @ (weights[:, None] * slopes) + (damping + 2 * RELUCTANCE) * np.eye(
        len(moves)
    )
    return moves - np.linalg.solve(normal, slopes.T @ (weights * errors) + 2 * RELUCTANCE * moves)


def fit(rows: list[dict], start: Figures, nudged: list[list[Result]]) -> Figures:
    *others, middle = (residuals([r for r in each if r.row in rows])[0] for each in nudged)
    slopes = np.column_stack([middle - other for other in others]) / np.log(NUDGE)
    moves, results = np.zeros(len(start)), simulate_all(rows, start)
    for _ in range(STEPS):
        for damping in DAMPINGS:
            trial = next_moves(slopes, results, moves, damping)
            trial_results = simulate_all(rows, moved(start, trial))
            if cost(trial_results, trial) < cost(results, moves):
                moves, results = trial, trial_results
                break
        else:
            break
    return moved(start, moves)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("chip", choices=["910b1", "950pr"])
    parser.add_argument("families", nargs="*", help="to leave out, one at a time")
    parser.add_argument(
        "--only",
        metavar="WORD,...",
        default="_requests,l1.write,l2.,hbm.,gm_to_l1",
        help="fit the figures whose paths hold one of these (default: those of memory)",
    )
    arguments = parser.parse_args()
    rows = [row for row in ROWS if generation_of(row) == generation_of({"chip": arguments.chip})]
    figures = fitted_figures(arguments.chip, arguments.only.split(","))
    nudged = nudge_each(rows, figures)
    if not arguments.families:
        best = fit(rows, figures, nudged)
        for path, value in best.items():
            print(f"{path}: {figures[path]:g} -> {value:.4g}")
        print(
            f"all rows: {mean_error(nudged[-1]):.1%} -> {mean_error(simulate_all(rows, best)):.1%}"
        )
    spoilt = moved(
        figures, np.log(SPOIL) * np.random.default_rng(0).choice([-1.0, 1.0], len(figures))
    )
    for name in arguments.families:
        unseen = [row for row in rows if family_of(row) == name]
        best = fit([row for row in rows if row not in unseen], spoilt, nudged)
        errors = [mean_error(simulate_all(unseen, chip)) for chip in (figures, spoilt, best)]
        print(
            "{}: {:.1%} in the full fit, {:.1%} at the start, {:.1%} left out".format(name, *errors)
        )


if __name__ == "__main__":
    main()
