"""Fixtures for the tests that use the commands as a user would."""

import json
import os
import subprocess
from pathlib import Path

import numpy as np
import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("AICSIM_BUILD", ROOT / "build")).resolve()
KERNELS = ROOT / "tests/e2e/kernels"

# For tests that load the libraries into Python, or that limit the address space.
unsanitized = pytest.mark.skipif(
    b"san.so" in (BUILD / "aicsim").read_bytes(), reason="sanitizers cannot run this"
)


def marked_line(source, mark):
    """The number of the line whose comment is `mark`, or None."""
    endings = (f"// {mark}", f"/* {mark} */")
    lines = source.read_text().splitlines()
    return next((n for n, line in enumerate(lines, 1) if line.endswith(endings)), None)


class Workspace:
    """A temporary folder, and the commands run in it."""

    root = ROOT
    build = BUILD

    def __init__(self, path):
        self.path = path

    def write(self, name, contents):
        """Writes text, an array or JSON, and returns the path."""
        path = self.path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(contents, np.ndarray):
            np.save(path, contents)
        else:
            path.write_text(contents if isinstance(contents, str) else json.dumps(contents))
        return path

    @staticmethod
    def environment():
        return {
            **os.environ,
            "PATH": f"{BUILD}{os.pathsep}{os.environ['PATH']}",
            "AICSIM_CACHE": str(BUILD / "test-cache"),
            # Host programs are not sanitized, even when the runtime that they load is.
            "ASAN_OPTIONS": f"verify_asan_link_order=0:{os.environ.get('ASAN_OPTIONS', '')}",
        }

    def command(self, *words, code=0, env=None):
        """Runs a command, with the build's first on PATH. Its exit code must be `code`."""
        done = subprocess.run(
            [str(word) for word in words],
            cwd=self.path,
            env={**self.environment(), **(env or {})},
            capture_output=True,
            text=True,
            timeout=600,
            check=False,
        )
        assert code is None or done.returncode == code, done.stdout + done.stderr
        return done

    def start(self, *words):
        """Starts a command, whose standard error the caller reads."""
        return subprocess.Popen(
            [str(word) for word in words],
            cwd=self.path,
            env=self.environment(),
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
        )

    def run(self, job, *options, code=0):
        """Runs a job, or a job's file. Returns the JSON report; `output` reads the tensors."""
        if isinstance(job, dict):
            job = self.write("job.json", job)
        self.command("aicsim", "run", job, "--json=report.json", "--out=out", *options, code=code)
        return self.json("report.json")

    def json(self, name):
        return json.loads((self.path / name).read_text())

    @staticmethod
    def rows_tested(*rows):
        """Records table rows that a test has just checked; see test_table.py."""
        with open(os.environ.get("AICSIM_ROWS_TESTED", os.devnull), "a") as record:
            record.writelines(f"{row}\n" for row in rows)

    def output(self, name):
        return np.load(self.path / "out" / f"{name}.npy")


@pytest.fixture
def work(tmp_path):
    return Workspace(tmp_path)
