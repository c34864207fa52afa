"""The published measurements, and what the simulator says of each."""

import json
import os
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from statistics import mean

HERE = Path(__file__).resolve().parent
AICSIM = Path(os.environ.get("AICSIM_BUILD", HERE.parents[1] / "build")) / "aicsim"
PUBLISHED = json.loads((HERE / "rows.json").read_text())
ROWS = PUBLISHED["rows"]
# A pipe's busy time counts if it is this share of the task's.
BUSY_ENOUGH = 0.2
# Variants that differ by more than this on silicon must come out in the same order.
DISTINCT = 0.05

Figures = dict[str, float]


@dataclass
class Result:
    row: dict
    measured: float
    simulated: float
    pipe_errors: dict[str, float]

    @property
    def error(self) -> float:
        return self.simulated / self.measured - 1

    @property
    def generation(self) -> str:
        return generation_of(self.row)


Simulator = Callable[[dict, Figures], Result]


def family_of(row: dict) -> str:
    return row["id"].split("/")[0]


def source_of(row: dict) -> str:
    """The repository that published it."""
    return PUBLISHED["sources"][family_of(row)].split("@")[0].split(",")[0]


def generation_of(row: dict) -> str:
    return "950" if row["chip"] == "950pr" else "910B"


def report_of(row: dict, chip: Figures) -> dict:
    settings = {**row["set"], **{f"chip.{path}": value for path, value in chip.items()}}
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder) / "report.json"
        command = [AICSIM, "run", HERE / "kernels" / f"{row['job']}.json", "--chip", row["chip"]]
        command += ["--start", row.get("start", "warm"), "--json", report]
        command += ["--timing-only", "--no-checks", "--threads", "1"]
        command += [f"--set={key}={value}" for key, value in settings.items()]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        if done.returncode:
            raise RuntimeError(f"{row['id']} on {row['chip']}: {done.stdout}{done.stderr}")
        return json.loads(report.read_text())


def result_of(row: dict, report: dict) -> Result:
    """A row with a "scale" runs that fraction of its work, and its times are multiplied back."""
    scale = row.get("scale", 1)
    busy = {pipe: figures["busy_us"] * scale for pipe, figures in report["pipes"].items()}
    if "task_us" not in row:
        return Result(row, row["vector_us"], busy["vector"], {})
    pipe_errors = {
        pipe: busy[pipe] / published - 1
        for pipe, published in row.get("pipe_us", {}).items()
        if published > BUSY_ENOUGH * row["task_us"]
    }
    return Result(row, row["task_us"], report["time_us"] * scale, pipe_errors)


def simulate(row: dict, chip: Figures) -> Result:
    return result_of(row, report_of(row, chip))


def by_family(results: list[Result]) -> dict[tuple[str, str], list[Result]]:
    families = defaultdict(list)
    for result in results:
        families[result.generation, family_of(result.row)].append(result)
    return dict(sorted(families.items()))


def mean_error(results: list[Result]) -> float:
    """The mean absolute error, with each family of each generation counting once."""
    return mean(mean(abs(r.error) for r in family) for family in by_family(results).values())


def misordered(family: list[Result]) -> tuple[int, int]:
    """How many distinct pairs come out in the wrong order, and how many there are."""
    ordered = combinations(sorted(family, key=lambda r: r.measured), 2)
    pairs = [(a, b) for a, b in ordered if b.measured > a.measured * (1 + DISTINCT)]
    return sum(a.simulated >= b.simulated for a, b in pairs), len(pairs)
