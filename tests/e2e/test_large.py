"""Much data takes other paths on the host: huge pages, long lists of effects, shared searches."""

import numpy as np
import pytest
from conftest import KERNELS, marked_line

SOURCE = KERNELS / "checker" / "large.cpp"
MEGABYTE_OF_FLOATS = 2**18
COUNT = 9 * MEGABYTE_OF_FLOATS


def job_for(work, entry, x):
    work.write("x.npy", x)
    return {
        "kernel": str(SOURCE),
        "entry": entry,
        "core": "vector",
        "args": [
            {"name": "x", "input": "x.npy"},
            {"name": "y", "dtype": "f32", "shape": [x.size], "output": True},
            {"name": "count", "dtype": "u32", "value": x.size},
        ],
    }


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("place", [0, 4 * MEGABYTE_OF_FLOATS - 1, 4 * MEGABYTE_OF_FLOATS, -1])
def test_one_infinity_is_found_anywhere_in_an_output(work, place, threads):
    x = np.zeros(COUNT, np.float32)
    x[place] = 100
    (finding,) = work.run(job_for(work, "exponentials", x), f"--threads={threads}")["findings"]
    assert finding["kind"] == "numeric"
    assert finding["locations"][0]["line"] == marked_line(SOURCE, "overflows")


def test_a_finite_output_has_no_finding(work):
    assert work.run(job_for(work, "exponentials", np.zeros(COUNT, np.float32)))["findings"] == []
    assert (work.output("y") == 1).all()


@pytest.mark.parametrize("count", [1024, COUNT])
def test_buffers_start_blank_whatever_the_size_of_the_tensors(work, count):
    work.run(job_for(work, "leftovers", np.zeros(count, np.float32)), "--no-checks")
    assert (work.output("y")[:1024].view(np.uint8) == 0xFF).all()


@pytest.mark.parametrize("threads", [1, 2])
def test_a_long_run_of_products_is_exact(work, threads):
    m, n, k = 128, 128, 65536
    rng = np.random.default_rng(3)
    a, b = (rng.integers(-2, 3, shape).astype(np.float32) for shape in [(m, k), (k, n)])
    work.write("a.npy", a)
    work.write("b.npy", b)
    sizes = {"M": m, "N": n, "K": k, "dtype": "f32", "chip.cube_cores": 1, "chip.vector_cores": 2}
    settings = [f"--set={name}={value}" for name, value in sizes.items()]
    report = work.run("matmul", *settings, "--in=a=a.npy", "--in=b=b.npy", f"--threads={threads}")
    assert report["pipes"]["mte1"]["instructions"] > 8192
    assert (work.output("c") == a @ b).all()
