"""Energy, area, and the design figures from which others follow."""

import json

import pytest
from copy_jobs import copy_job

LARGE = ["--set=M=4096", "--set=N=4096", "--set=K=4096", "--timing-only"]


def figures(work, chip="910b1"):
    return json.loads(work.command("aicsim", "chips", chip).stdout)


def test_the_910b_is_near_its_die_and_its_power_cap(work):
    report = work.run("matmul", *LARGE)
    assert report["area_mm2"] == pytest.approx(666, rel=0.25)
    assert report["energy_uj"] / report["time_us"] == pytest.approx(400, rel=0.25)
    for total in ["energy_uj", "area_mm2"]:
        assert sum(report["estimates"][total].values()) == pytest.approx(report[total])
    picojoules = figures(work)["energy"]["mac_16bit_pj"]
    assert report["estimates"]["energy_uj"]["cube"] == pytest.approx(4096**3 * picojoules / 1e6)


def test_a_copy_pays_for_its_bytes_and_more_in_a_larger_buffer(work):
    job, chip = copy_job(parameters={"n": 2**20}), figures(work)
    plain, larger = (work.run(job, f"--set=chip.buffers.ub={size}") for size in ["1x", "4x"])
    energy = plain["estimates"]["energy_uj"]
    hbm_bytes = plain["bytes"]["hbm_read"] + plain["bytes"]["hbm_written"]
    assert energy["hbm"] == pytest.approx(hbm_bytes * chip["energy"]["hbm_byte_pj"] / 1e6)
    watts = chip["energy"]["static_w_per_mm2"] * plain["area_mm2"]
    assert energy["static"] == pytest.approx(watts * plain["time_us"])
    assert "cube" not in energy
    assert energy["ub"] < larger["estimates"]["energy_uj"]["ub"] < 2 * energy["ub"]
    areas = [report["estimates"]["area_mm2"]["ub"] for report in (plain, larger)]
    assert 3 * areas[0] < areas[1] <= 4 * areas[0]


@pytest.mark.parametrize(
    ("job", "chip", "figure", "unit"),
    [
        ("matmul", "910b1", "design.cube_size", "cube"),
        ("swiglu", "910b1", "design.vector_width", "vector"),
        ("swiglu", "950pr", "design.vector_width", "vector"),
    ],
)
def test_a_design_figure_doubles_its_units_rate_and_area(work, job, chip, figure, unit):
    plain, doubled = (
        work.run(job, f"--chip={chip}", "--timing-only", f"--set=chip.{figure}={factor}")
        for factor in ["1x", "2x"]
    )
    assert doubled["rates"][unit]["peak"] == pytest.approx(2 * plain["rates"][unit]["peak"])
    assert doubled["pipes"][unit]["busy_cycles"] < 0.8 * plain["pipes"][unit]["busy_cycles"]
    areas = [report["estimates"]["area_mm2"][unit] for report in (plain, doubled)]
    assert areas[1] == pytest.approx(2 * areas[0])


def test_a_register_engines_ports_count_as_multipliers(work):
    words = ["sweep", "swiglu", "--chip=950pr", "--vary=chip.register.ports=1,2"]
    heading, *rows = (line.split(",") for line in work.command("aicsim", *words).stdout.split())
    one, two = (int(row[heading.index("multipliers")]) for row in rows)
    assert two - one == figures(work, "950pr")["vector_cores"] * 128
