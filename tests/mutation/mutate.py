#!/usr/bin/env python3
"""Removes each flag pair and barrier of the shipped programs in turn. The checker must tell.

usage: tests/mutation/mutate.py [--aicsim EXECUTABLE] [PROGRAM...]

The programs are not edited: a header put before them replaces the synchronisation calls. A first
run prints which sets each wait takes. Lines that are linked in that way are removed together, so
that the flags which remain still balance, and only a finding about data counts.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from collections import defaultdict, deque
from pathlib import Path

# Shapes that between them reach every path of a program. Each may begin with its chip.
CASES = {
    "matmul": [
        "M=512 N=512 K=1024 cores=2",
        "M=40 N=40 K=512 base_m=16 base_n=16 base_k=32 cores=1",
        "950pr M=512 N=512 K=1024 cores=2",
        "kirin-x90 M=256 N=256 K=512",
    ],
    "gather_mask": [
        "n=400000 chip.vector_cores=4 chip.cube_cores=2",
        "n=400000 dtype=f16 chip.vector_cores=4 chip.cube_cores=2",
        "n=400000 pattern=3 chip.vector_cores=4 chip.cube_cores=2",
        "950pr n=400000 chip.vector_cores=4 chip.cube_cores=2",
    ],
    "feeds_repeat": [
        "rows=4000 cols=64 chip.vector_cores=2 chip.cube_cores=1",
        "rows=8 cols=70001 output_feeds_size=40 chip.vector_cores=2 chip.cube_cores=1",
        "rows=4000 cols=8 max_repeat=100 chip.vector_cores=2 chip.cube_cores=1",
    ],
    "topk": [
        "rows=12 n=2000 k=40 chip.vector_cores=2 chip.cube_cores=1",
        "rows=12 n=2001 k=40 largest=0 dtype=f16 chip.vector_cores=2 chip.cube_cores=1",
        "rows=2000 n=20 k=3 chip.vector_cores=2 chip.cube_cores=1",
        "rows=1 n=200000 k=64",
        "kirin-x90 rows=1 n=60000 k=20000 dtype=f16",
        "rows=2 n=60000 k=20000 chip.vector_cores=8 chip.cube_cores=4",
    ],
}
DATA_KINDS = {"race", "coherence", "uninitialised"}

HEADER = """#include <c_api/asc_simd.h>
#define AT(file, line) (__LINE__ == line && __builtin_strcmp(__FILE_NAME__, file) == 0)
#define CALL(role, a, b, c, call) do {{ {body} }} while (0)
#define asc_sync_notify(from, to, id) CALL("set", from, to, id, asc_sync_notify(from, to, id))
#define asc_sync_wait(from, to, id) CALL("wait", from, to, id, asc_sync_wait(from, to, id))
#define asc_sync_inter_arrive(pipe, id) CALL("set", -1, -1, id, asc_sync_inter_arrive(pipe, id))
#define asc_sync_inter_wait(pipe, id) CALL("wait", -1, -1, id, asc_sync_inter_wait(pipe, id))
#define asc_sync_pipe(pipe) CALL("barrier", pipe, 0, 0, asc_sync_pipe(pipe))
#define asc_sync() CALL("barrier", 0, 0, 0, asc_sync())
"""
TRACE = (
    'printf("sync %s %s %d %d,%d,%d,%d\\n", role, __FILE_NAME__, __LINE__,'
    " (int)asc_get_block_idx(), (int)(a), (int)(b), (int)(c)); call;"
)


def run(aicsim, program, case, body):
    """Runs a case with each call replaced by `body`. Returns what it printed, and its findings."""
    words = case.split()
    chip = "910b1" if "=" in words[0] else words.pop(0)
    with tempfile.TemporaryDirectory() as name:
        header, job, report = (Path(name) / file for file in ("sync.h", "job.json", "report.json"))
        header.write_text(HEADER.format(body=body))
        job.write_text(json.dumps({"extends": program, "flags": ["-include", str(header)]}))
        options = [f"--chip={chip}", f"--json={report}", *(f"--set={word}" for word in words)]
        done = subprocess.run(
            [aicsim, "run", job, *options], capture_output=True, text=True, check=False
        )
        if done.returncode not in (0, 3):
            raise RuntimeError(f"{program} {case}: {done.stderr}")
        return done.stdout, json.loads(report.read_text())["findings"]


def linked_lines(trace):
    """Yields each barrier's line, and the lines of each set with the wait that took it."""
    waiting = defaultdict(deque)
    for text in trace.splitlines():
        if text.startswith("sync "):
            _, role, file, line, flag = text.split()
            place = (file, int(line))
            if role == "set":
                waiting[flag].append(place)
            else:
                yield frozenset([place, waiting[flag].popleft()] if role == "wait" else [place])


def find_mutants(aicsim, program, cases):
    """Maps each group of lines that must go together to the cases that reach it."""
    mutants = {}
    for case in cases:
        trace, findings = run(aicsim, program, case, TRACE)
        if findings:
            raise RuntimeError(f"{program} {case} is not clean: {findings[0]['message']}")
        for lines in set(linked_lines(trace)):
            reached = {case}
            for other in [other for other in mutants if other & lines]:
                lines |= other
                reached |= mutants.pop(other)
            mutants[lines] = reached
    return {lines: sorted(mutants[lines], key=cases.index) for lines in sorted(mutants, key=sorted)}


def verdict(aicsim, program, lines, cases):
    """The worst severity that a removal draws in any of the cases, or None."""
    removed = " || ".join(f'AT("{file}", {line})' for file, line in sorted(lines))
    worst = None
    for case in cases:
        _, findings = run(aicsim, program, case, f"if (!({removed})) call;")
        severities = {found["severity"] for found in findings if found["kind"] in DATA_KINDS}
        if "error" in severities:
            return "error"
        worst = "warning" if severities else worst
    return worst


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--aicsim", default=Path(__file__).resolve().parents[2] / "build/aicsim")
    parser.add_argument("programs", nargs="*", default=list(CASES))
    arguments = parser.parse_args()
    verdicts = []
    for program in arguments.programs:
        for lines, cases in find_mutants(arguments.aicsim, program, CASES[program]).items():
            verdicts.append(verdict(arguments.aicsim, program, lines, cases))
            places = " ".join(f"{file}:{line}" for file, line in sorted(lines))
            print(f"{verdicts[-1] or 'SILENT':8}{program:14}{places}", flush=True)
    print(f"{len(verdicts) - verdicts.count(None)} of {len(verdicts)} removals were reported")
    return None in verdicts


if __name__ == "__main__":
    sys.exit(main())
