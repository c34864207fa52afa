"""Runs a whole process and measures it."""

import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("AICSIM_BUILD", ROOT / "build")).resolve()
AICSIM = BUILD / "aicsim"

# OpenBLAS gets one thread, and finds the best kernels for this CPU by itself.
ENVIRONMENT = {
    **{key: value for key, value in os.environ.items() if not key.startswith("OPENBLAS_")},
    "OPENBLAS_NUM_THREADS": "1",
    **({"OPENBLAS_CORETYPE": "Haswell"} if os.environ.get("HOST_ISA") == "avx2" else {}),
    "AICSIM_CACHE": str(BUILD / "bench-cache"),
}


@dataclass
class Usage:
    cpu: float  # seconds, user and system
    wall: float
    megabytes: float
    output: str


def measure(*words):
    command = [str(word) for word in words]
    start = time.perf_counter()
    with subprocess.Popen(command, env=ENVIRONMENT, stdout=subprocess.PIPE, text=True) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"{' '.join(command)} exited with {process.returncode}\n{output}")
    wall = time.perf_counter() - start
    return Usage(usage.ru_utime + usage.ru_stime, wall, usage.ru_maxrss / 1024, output)


def settings(**values):
    return [f"--set={key}={value}" for key, value in values.items()]
