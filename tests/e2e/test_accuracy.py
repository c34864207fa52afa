"""The quick rows of tests/accuracy against silicon. docs/accuracy.md has them all."""

import sys

import pytest

# Words that pick rows, and the most that any of them may be off by.
LIMITS = [
    ("add/case4", 0.04),
    ("add/case5", 0.08),
    ("copy_gm_ub/s3", 0.06),
    ("copy_gm_ub/s6", 0.07),
    ("copy_gm_l1/s1", 0.10),
    ("copy_gm_l1/s6", 0.10),
    ("copy_gm_ub/s7", 0.05),
    ("gelu/case1", 0.04),
    ("copy_gm_l1/s2", 0.05),
    ("dma_ladder/1core_512B", 0.02),
    ("ub_bank/s2", 0.12),
    ("matmul_basic/s1", 0.03),
]


@pytest.mark.parametrize(("words", "limit"), LIMITS)
def test_simulated_time_is_close_to_silicon(work, words, limit):
    table = work.root / "tests" / "accuracy" / "table.py"
    output = work.command(sys.executable, "-B", table, words).stdout
    cells = [line.split(" | ") for line in output.splitlines() if line.startswith(f"| {words} ")]
    assert cells
    for _, chip, _, measured, simulated, *_ in cells:
        assert abs(float(simulated) / float(measured) - 1) <= limit, chip
