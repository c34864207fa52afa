"""Refits a chip's fitted figures to the rows, then with each of some families left out in turn.

Each fit is one damped Gauss-Newton step from the chip file, on logarithms, and is judged by running
the rows again. Repeat it, with the new figures in the file, until they stop moving.
"""

import argparse
import json
import subprocess
from functools import reduce

import numpy as np
from rows import AICSIM, ROWS, Result, by_family, family_of, generation_of, mean_error, simulate_all

NUDGE = 1.08
DAMPING = 0.004
PIPE_WEIGHT = 0.25


def fitted_figures(chip: str) -> dict[str, float]:
    printed = subprocess.run([AICSIM, "chips", chip], capture_output=True, check=True).stdout
    document = json.loads(printed)
    figures = {path: reduce(dict.get, path.split("."), document) for path in document["fitted"]}
    return {
        path: value for path, value in figures.items() if isinstance(value, int | float) and value
    }


def scaled(path: str, value: float, factor: float) -> float:
    """Cycles and copies are whole, and shares stay below one."""
    if path.endswith(("launch.cycles", "ub_cycles", "copies", "miss_cycles")):
        return round(value * factor)
    return min(value * factor, 1) if path.endswith(("usable", "efficiency")) else value * factor


def residuals(results: list[Result]) -> tuple[np.ndarray, np.ndarray]:
    """Weighted so that each family counts alike, and the family of each."""
    values, families = [], []
    for (_, name), family in by_family(results).items():
        for r in family:
            errors = [
                np.log1p(r.error),
                *(PIPE_WEIGHT * np.log1p(e) for e in r.pipe_errors.values()),
            ]
            values += [error / len(family) ** 0.5 for error in errors]
            families += [name] * len(errors)
    return np.array(values), np.array(families)


def refit(figures: dict[str, float], slopes: np.ndarray, errors: np.ndarray) -> dict[str, float]:
    normal = slopes.T @ slopes + DAMPING * np.eye(len(figures))
    factors = np.exp(np.linalg.solve(normal, -slopes.T @ errors))
    return {p: scaled(p, v, f) for (p, v), f in zip(figures.items(), factors, strict=True)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("chip", choices=["910b1", "950pr"])
    parser.add_argument("families", nargs="*", help="to leave out, one at a time")
    parser.add_argument("--only", metavar="PATH,...", help="fit just these figures")
    arguments = parser.parse_args()
    rows = [row for row in ROWS if generation_of(row) == generation_of({"chip": arguments.chip})]
    figures = fitted_figures(arguments.chip)
    if arguments.only:
        figures = {path: figures[path] for path in arguments.only.split(",")}
    start = simulate_all(rows)
    errors, families = residuals(start)
    nudged = [simulate_all(rows, {p: scaled(p, v, 1 / NUDGE)}) for p, v in figures.items()]
    slopes = np.column_stack([errors - residuals(results)[0] for results in nudged]) / np.log(NUDGE)

    best = refit(figures, slopes, errors)
    for path, value in best.items():
        print(f"{path}: {figures[path]:g} -> {value:.4g}")
    print(f"all rows: {mean_error(start):.1%} -> {mean_error(simulate_all(rows, best)):.1%}")
    for name in arguments.families:
        kept = families != name
        unseen = [row for row in rows if family_of(row) == name]
        error = mean_error(simulate_all(unseen, refit(figures, slopes[kept], errors[kept])))
        print(f"{name}, left out of the fit: {error:.1%}")


if __name__ == "__main__":
    main()
