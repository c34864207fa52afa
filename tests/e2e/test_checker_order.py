"""Random scripts on two cores: the checker finds a race just when a plain model of order does."""

import os
import random

import numpy as np
import pytest
from conftest import KERNELS

KERNEL = KERNELS / "checker/script.c"
LOAD, STORE, MOVE, PEEK, POKE, FLAG, BARRIER, MEET = range(8)
S, V, MTE2, MTE3, ALL = 0, 1, 4, 5, 7
PIPES = (S, V, MTE2, MTE3)
PIPE_OF = {LOAD: MTE2, STORE: MTE3, MOVE: V, PEEK: S, POKE: S}
CORES, UB_SLOTS, GM_SLOTS = (0, 1), 6, 4


def places(step, core):
    """What a step reads, and what it writes."""
    action, a, b = step
    own, other, gm = {("ub", core, a)}, {("ub", core, b)}, {("gm", (b + core) % GM_SLOTS)}
    return [(gm, own), (own, gm), (other, own), (own, set()), (set(), own)][action]


class Model:
    """Keeps, for each pipe, the set of all accesses that it knows to be complete."""

    def __init__(self):
        self.accesses = []
        self.known = {(core, pipe): set() for core in CORES for pipe in PIPES}
        self.started = {key: set() for key in self.known}
        self.has_race = False

    def issue(self, core, pipe):
        self.known[core, pipe] |= self.known[core, S]
        return self.known[core, pipe]

    def complete(self, core, pipe):
        return self.issue(core, pipe) | self.started[core, pipe]

    def access(self, step, core):
        pipe = PIPE_OF[step[0]]
        reads, writes = places(step, core)
        before = self.complete(core, S) if pipe == S else self.issue(core, pipe)
        self.has_race |= any(
            number not in before and (writes & (its_reads | its_writes) or reads & its_writes)
            for number, (its_reads, its_writes) in enumerate(self.accesses)
        )
        self.started[core, pipe].add(len(self.accesses))
        if step[0] == PEEK:
            self.known[core, S].add(len(self.accesses))
        self.accesses.append((reads, writes))

    def take(self, step):
        action, a, b = step
        if action == MEET:
            met = set().union(*(self.complete(core, a) | self.started[core, S] for core in CORES))
        for core in CORES:
            if action in PIPE_OF:
                self.access(step, core)
            elif action == FLAG:
                self.known[core, b] |= self.complete(core, a)
            elif action == MEET:
                self.known[core, S] |= met
            else:
                for pipe in PIPES if a == ALL else [a]:
                    self.known[core, S if a == ALL else a] |= self.complete(core, pipe)


def has_race(steps):
    model = Model()
    for step in steps:
        model.take(step)
    return bool(model.has_race)


def random_sync(rng):
    return rng.choices(
        [
            (FLAG, *rng.sample(PIPES, 2)),
            (BARRIER, rng.choice(PIPES[1:]), 0),
            (MEET, rng.choice([MTE2, MTE3]), 0),
            (BARRIER, ALL, 0),
        ],
        weights=[20, 4, 4, 1],
    )[0]


def ordered_script(rng):
    """Adds synchronisation at random before each access, until that races with nothing."""
    steps = []
    for _ in range(25):
        access = (rng.randrange(POKE + 1), *rng.sample(range(UB_SLOTS), 2))
        while has_race([*steps, access]):
            steps.append(random_sync(rng))
        steps.append(access)
    return steps


def finds_race(work, steps):
    work.write("steps.npy", np.array(steps, np.int32))
    arguments = [
        {"name": "steps", "input": "steps.npy"},
        {"name": "count", "dtype": "u32", "value": len(steps)},
        {"name": "gm", "dtype": "u8", "shape": [GM_SLOTS * 256], "input": {"random": True}},
    ]
    job = {"kernel": str(KERNEL), "core": "vector", "blocks": len(CORES), "args": arguments}
    findings = work.run(job, code=None)["findings"]
    assert {finding["kind"] for finding in findings} <= {"race"}
    return bool(findings)


@pytest.mark.parametrize("seed", range(int(os.environ.get("AICSIM_SEEDS", "4"))))
def test_only_the_synchronisation_that_is_needed_is_missed(work, seed):
    rng = random.Random(seed)
    steps = ordered_script(rng)
    needed = []
    for index in reversed(range(len(steps))):
        without = steps[:index] + steps[index + 1 :]
        if steps[index][0] in PIPE_OF:
            continue
        if has_race(without):
            needed.append(without)
        else:
            steps = without
    assert not finds_race(work, steps)
    for without in rng.sample(needed, 6):
        assert finds_race(work, without), without
