"""Prints simulated against published times. Words on the command line pick rows by their names."""

import argparse
from pathlib import Path
from statistics import mean

from plot import scatter_plot
from rows import ROWS, Result, by_family, mean_error, misordered, simulate


def print_rows(results: list[Result]) -> None:
    print(
        "| Row | Chip | Grade | Measured us | Simulated us | Error | Busy pipes |\n"
        + "|---" * 7
        + "|"
    )
    for r in results:
        pipes = ", ".join(f"{pipe} {error:+.0%}" for pipe, error in r.pipe_errors.items())
        print(
            f"| {r.row['id']} | {r.row['chip']} | {r.row['grade']} | {r.measured:.2f} "
            f"| {r.simulated:.2f} | {r.error:+.1%} | {pipes} |"
        )


def print_families(results: list[Result]) -> None:
    print(
        "\n| Chip | Family | Rows | Mean error | Worst | Pairs out of order |\n" + "|---" * 6 + "|"
    )
    for (generation, name), family in by_family(results).items():
        worst = max((r.error for r in family), key=abs)
        wrong, pairs = misordered(family)
        print(
            f"| {generation} | {name} | {len(family)} | {mean_error(family):.1%} | {worst:+.1%} "
            f"| {wrong} of {pairs} |"
        )


def print_totals(results: list[Result]) -> None:
    best = [r for r in results if r.row["grade"] == "A" and "task_us" in r.row]
    groups = {
        f"Grade A task times, {generation}": [r for r in best if r.generation == generation]
        for generation in ("910B", "950")
    }
    groups["Grade B, and rows with only a pipe time"] = [r for r in results if r not in best]
    print("\n| Rows | Count | Mean error |\n|---|---|---|")
    for name, group in groups.items():
        if group:
            print(f"| {name} | {len(group)} | {mean_error(group):.1%} |")
    pipes = [abs(error) for r in results for error in r.pipe_errors.values()]
    if pipes:
        print(f"| Busy times of pipes over 20% used | {len(pipes)} | {mean(pipes):.1%} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="such as add or 950pr; a row must have them all")
    parser.add_argument(
        "--set", action="append", default=[], metavar="PATH=VALUE", help="changes the chip"
    )
    parser.add_argument("--plot", type=Path, metavar="FILE", help="writes an SVG plot")
    arguments = parser.parse_args()
    rows = [r for r in ROWS if all(word in f"{r['id']}@{r['chip']}" for word in arguments.words)]
    chip = dict(setting.split("=") for setting in arguments.set)
    results = [simulate(row, chip) for row in rows]
    print_rows(results)
    print_families(results)
    print_totals(results)
    if arguments.plot:
        arguments.plot.write_text(scatter_plot(results))


if __name__ == "__main__":
    main()
