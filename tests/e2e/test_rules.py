"""The reference's rules for each call, and the checks that enforce them."""

from conftest import KERNELS


def test_a_check_takes_no_time_and_changes_no_register(work):
    arguments = [
        {"name": "y", "dtype": "i64", "shape": [4], "output": True},
        {"name": "n", "dtype": "u32", "value": 95},
    ]
    job = {"kernel": str(KERNELS / "core/checks.cpp"), "blocks": 1, "args": arguments}
    report = work.run(job, "--set=chip.scalar.icache.miss_cycles=0")
    plain_cycles, plain_total, cycles, total = work.output("y")
    assert abs(cycles - plain_cycles) <= 1 and total == plain_total == 95
    assert [finding["message"] for finding in report["findings"]] == ["91 and 123456789"]
    work.rows_tested("undefine")
