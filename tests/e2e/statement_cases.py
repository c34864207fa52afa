"""Runs a table of statements in one kernel, each into a slot of its own, and judges the slots."""

import numpy as np


class Close:
    """An expectation that holds to within a few units in the last place."""

    def __init__(self, values):
        self.values = values


def write_job(work, kernel, statements, inputs, slot_bytes, **results):
    work.write("cases.inc", "".join(f"CASE({statement})\n" for statement in statements))
    work.write("inputs.npy", inputs)
    arguments = [
        {"name": "inputs", "dtype": "u8", "shape": [inputs.size], "input": "inputs.npy"},
        {"name": "results", "dtype": "u8", "shape": [len(statements), slot_bytes], "output": True},
    ]
    arguments[1] |= results
    return work.write("job.json", {"kernel": kernel, "blocks": 1, "args": arguments})


def holds(result, expected, blank):
    values = expected.values if isinstance(expected, Close) else expected
    start, rest = result[: values.nbytes], result[values.nbytes :]
    if isinstance(expected, Close):
        is_right = np.allclose(start.view(values.dtype), values, rtol=3e-7, atol=0)
    else:
        is_right = start.tobytes() == values.tobytes()
    return is_right and np.array_equal(rest, blank[values.nbytes :])


def wrong_cases(work, cases, blank):
    """The statements whose slot is not their expected values and then the rest of `blank`."""
    results = zip(cases.items(), work.output("results"), strict=True)
    return [case for (case, expected), result in results if not holds(result, expected, blank)]
