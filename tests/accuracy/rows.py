"""The published measurements, and what the simulator says of each."""

import json
import os
import subprocess
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

HERE = Path(__file__).resolve().parent
AICSIM = Path(os.environ.get("AICSIM_BUILD", HERE.parents[1] / "build")) / "aicsim"
ROWS = json.loads((HERE / "rows.json").read_text())["rows"]
# A pipe's busy time counts if it is this share of the task's.
BUSY_ENOUGH = 0.2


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
    def family(self) -> str:
        return family_of(self.row)

    @property
    def generation(self) -> str:
        return generation_of(self.row)


def family_of(row: dict) -> str:
    return row["id"].split("/")[0]


def generation_of(row: dict) -> str:
    return "950" if row["chip"] == "950pr" else "910B"


def report_of(row: dict, chip: dict[str, float]) -> dict:
    settings = {**row["set"], **{f"chip.{path}": value for path, value in chip.items()}}
    with tempfile.NamedTemporaryFile("r", suffix=".json") as report:
        command = [AICSIM, "run", HERE / "kernels" / f"{row['job']}.json", "--chip", row["chip"]]
        command += ["--timing-only", "--no-checks", "--threads", "1", "--json", report.name]
        command += [f"--set={key}={value}" for key, value in settings.items()]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        if done.returncode:
            raise RuntimeError(f"{row['id']} on {row['chip']}: {done.stdout}{done.stderr}")
        return json.loads(Path(report.name).read_text())


def simulate(row: dict, chip: dict[str, float]) -> Result:
    """A row with a "scale" runs that fraction of its work, and its times are multiplied back."""
    report, scale = report_of(row, chip), row.get("scale", 1)
    busy = {pipe: figures["busy_us"] * scale for pipe, figures in report["pipes"].items()}
    if "task_us" not in row:
        return Result(row, row["vector_us"], busy["vector"], {})
    pipe_errors = {
        pipe: busy[pipe] / published - 1
        for pipe, published in row.get("pipe_us", {}).items()
        if published > BUSY_ENOUGH * row["task_us"]
    }
    return Result(row, row["task_us"], report["time_us"] * scale, pipe_errors)


def simulate_all(rows: list[dict], chip: dict[str, float] | None = None) -> list[Result]:
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(lambda row: simulate(row, chip or {}), rows))


def by_family(results: list[Result]) -> dict[tuple[str, str], list[Result]]:
    families = defaultdict(list)
    for result in results:
        families[result.generation, result.family].append(result)
    return dict(sorted(families.items()))


def mean_error(results: list[Result]) -> float:
    """The mean absolute error, with each family of each generation counting once."""
    return mean(mean(abs(r.error) for r in family) for family in by_family(results).values())
