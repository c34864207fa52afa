"""Seeded chips whose buffers each have from a quarter to 16 times their size."""

import random

BUFFERS = ["ub", "l1", "l0a", "l0b", "l0c", "bias", "fixpipe"]
FACTORS = [0.25, 0.5, 0.75, 1, 1.5, 2, 4, 8, 16]


def random_chip(seed):
    """The options that make it."""
    draw = random.Random(seed)
    return [f"--set=chip.buffers.{name}={draw.choice(FACTORS)}x" for name in BUFFERS]
