#!/usr/bin/env python3
"""Damages a right kernel in one place at a time. A mutant whose output can differ must be an error.

usage: tests/mutation/mutate.py [--each N] JOB [OPTION OF aicsim run...]

A mutant lacks a flag, a barrier, a cross-core signal or a fill, or has a shorter load or store.
A set goes together with the waits that take it, so that the other flags still balance. Whether the
output can differ is decided without the checker, by runs on chips with other timing.
Build the program first, with `make -C build aicsim-mutant`.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

PROGRAM = Path(__file__).resolve().parents[2] / "build/aicsim-mutant"
OTHER_TIMINGS = [
    [],
    ["--set=chip.hbm.latency_ns=30x", "--set=chip.l2.latency_ns=30x"],
    ["--set=chip.clock_mhz=0.02x"],
]


class Mutant(NamedTuple):
    role: str
    keys: frozenset
    lines: frozenset


class Run(NamedTuple):
    printed: str
    findings: list
    outputs: dict

    def worst(self):
        return min(self.findings, key=lambda found: found["severity"], default=None)


def run(command, keys=None, more=()):
    """Runs the job with the places of `keys` damaged. Without keys, it prints the places."""
    mutation = {} if keys is None else {"AICSIM_MUTANT": " ".join(keys)}
    with tempfile.TemporaryDirectory() as name:
        report = Path(name) / "report.json"
        done = subprocess.run(
            [*command, *more, "--no-goldens", "--threads=1", f"--json={report}", f"--out={name}"],
            env={**os.environ, **mutation},
            capture_output=True,
            text=True,
            check=False,
        )
        if done.returncode not in (0, 3):
            raise RuntimeError(f"exit code {done.returncode}: {done.stderr}")
        outputs = {path.name: path.read_bytes() for path in Path(name).glob("*.npy")}
        return Run(done.stdout, json.loads(report.read_text())["findings"], outputs)


def find_mutants(printed):
    """Places that are linked by a set and its wait make one mutant."""
    turns, linked = Counter(), defaultdict(set)
    for text in printed.splitlines():
        if text.startswith("place "):
            _, key, role, channel, core, row, line = text.split(maxsplit=6)
            turns[channel, core, row] += 1
            link = (channel, turns[channel, core, row]) if role in ("flag", "cross-core") else key
            linked[role, link].add((key, f"{Path(line).name}({channel.split('/')[0]})"))
    mutants = []
    for role, places in {(role, frozenset(places)) for (role, _), places in linked.items()}:
        keys, lines = map(frozenset, zip(*places, strict=True))
        for other in [other for other in mutants if other.keys & keys]:
            mutants.remove(other)
            keys, lines = keys | other.keys, lines | other.lines
        mutants.append(Mutant(role, keys, lines))
    return sorted(mutants, key=lambda mutant: (mutant.role, sorted(mutant.keys)))


def sample(mutants, each):
    roles = defaultdict(list)
    for mutant in mutants:
        roles[mutant.role].append(mutant)
    draw = random.Random(1)
    return [one for all_of in roles.values() for one in draw.sample(all_of, min(each, len(all_of)))]


def can_differ(command, mutant, originals):
    """`originals` keeps the outputs of the right kernel, under each timing."""
    for index, timing in enumerate(OTHER_TIMINGS):
        if index not in originals:
            originals[index] = run(command, [], ["--no-checks", *timing]).outputs
        if run(command, mutant.keys, ["--no-checks", *timing]).outputs != originals[index]:
            return True
    return False


def judge(command, each):
    """Yields each mutant with its verdict, and its worst finding that the right kernel lacks."""
    right, originals = run(command), {}
    if right.findings and right.worst()["severity"] == "error":
        raise RuntimeError(f"the kernel is not right: {right.worst()['message']}")
    known = [found["message"] for found in right.findings]
    for mutant in sample(find_mutants(right.printed), each):
        result = run(command, mutant.keys)
        result.findings[:] = [found for found in result.findings if found["message"] not in known]
        worst = result.worst()
        if worst and worst["severity"] == "error":
            yield mutant, "error", worst
        else:
            yield mutant, "MISSED" if can_differ(command, mutant, originals) else "same", worst


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--program", default=PROGRAM)
    parser.add_argument("--each", type=int, default=sys.maxsize, help="mutants of each kind")
    parser.add_argument("job", nargs=argparse.REMAINDER)
    arguments = parser.parse_args()
    verdicts = Counter()
    for mutant, verdict, worst in judge([arguments.program, "run", *arguments.job], arguments.each):
        verdicts[verdict] += 1
        lines = " ".join(sorted(mutant.lines))
        told = " ".join(worst["message"].splitlines()) if worst else "nothing"
        print(f"{verdict:7}{mutant.role:11}{lines}\t{told}\t{' '.join(mutant.keys)}", flush=True)
    print(", ".join(f"{count} {verdict}" for verdict, count in verdicts.items()))
    return verdicts["MISSED"] > 0


if __name__ == "__main__":
    sys.exit(main())
