"""The bytes that a seed gives are part of users' goldens."""

import numpy as np
import pytest
from copy_jobs import copy_job

COUNT = 300001


def made(work, dtype, rule):
    job = copy_job(x={"input": {"random": rule}}, parameters={"n": COUNT, "dtype": dtype})
    work.run(work.write("job.json", job))
    return work.output("y")


def numbers(codes, dtype):
    return codes.view("f2") if dtype == "f16" else (codes.astype("u4") << 16).view("f4")


def finite_values(dtype):
    """Every number of the type in rising order, with one zero."""
    positive = numbers(np.arange(0x7C00 if dtype == "f16" else 0x7F80, dtype="u2"), dtype)
    return np.concatenate([-positive[:0:-1], positive]).astype(float)


@pytest.mark.parametrize("dtype", ["f16", "bf16"])
@pytest.mark.parametrize("least, most", [(-1, 1), (0, 1), (-128, 127), (3, 3), (-0.5, 300)])
def test_narrow_floats_are_16_bit_draws_rounded_down(work, dtype, least, most):
    reals = least + (most - least) * made(work, "u16", True).astype(float) / 65536
    values = finite_values(dtype)
    expected = values[np.searchsorted(values, reals, side="right") - 1]
    np.testing.assert_array_equal(numbers(made(work, dtype, [least, most]), dtype), expected)
