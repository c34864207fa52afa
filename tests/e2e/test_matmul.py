"""The Matmul library and its tiling classes, against plain products on the host."""

import pytest
from conftest import KERNELS, Workspace
from random_chips import random_chip

SOURCES = KERNELS / "matmul"
ARCHITECTURES = ["dav-2201", "dav-3510"]
# The callbacks' product, cut into tiles. Each side has a tail.
ROWS, COLUMNS, DEPTHS = [16, 16, 8], [16, 8], [32, 32, 8]
USER_VALUES = "7 9"


def build(folder, source, architecture):
    work = Workspace(folder.mktemp("matmul"))
    work.command("aicsim-cc", SOURCES / source, "-o", "demo", f"--npu-arch={architecture}")
    return work.path / "demo"


@pytest.fixture(scope="module", params=ARCHITECTURES)
def shapes(request, tmp_path_factory):
    return build(tmp_path_factory, "shapes.asc", request.param)


def lines_of(work, program, *arguments):
    """What a program prints. The checker must have found nothing, not even a warning."""
    done = work.command(program, *arguments)
    assert done.stderr == ""
    return done.stdout.splitlines()


def expect_exact(lines, count):
    assert [line for line in lines if not line.endswith(": 0 wrong")] == []
    assert len(lines) == count


def test_random_shapes(work, shapes):
    expect_exact(lines_of(work, shapes), 48)


def test_random_chips(work, shapes):
    """The tiling classes fit each chip, so nothing needs refusing."""
    large = [f"--set=chip.buffers.{name}=16x" for name in ("l1", "l0a", "l0b", "l0c", "bias")]
    for seed in range(1, 13):
        chip = random_chip(seed) if seed > 2 else large
        done = work.command("aicsim", "exec", *chip, "--", shapes, seed)
        expect_exact([line for line in done.stdout.splitlines() if "wrong" in line], 4)


def test_a_tile_that_does_not_fit_is_refused_with_its_buffer(work, shapes):
    small = "--set=chip.buffers.l0a=512"
    done = work.command("aicsim", "exec", small, "--", shapes, "norm", 1, 1, 1, code=3)
    assert "the Matmul tiling needs 1024 bytes of L0A, which has 512" in done.stderr


def test_vector_cores_as_clients(work, tmp_path_factory):
    program = build(tmp_path_factory, "clients.asc", "dav-2201")
    expect_exact(lines_of(work, program), 9)

    # The cube core's products are charged to the clients' calls, not to the line that serves them.
    work.command("aicsim", "exec", "--profile", "--json=report.json", "--", program)
    source = (SOURCES / "clients.asc").read_text().splitlines()
    lines = work.json("report.json")["profile"]["lines"]
    busy = [(source[line["line"] - 1], line["busy"]) for line in lines if line["pipe"] == "cube"]
    at_calls = [cycles for text, cycles in busy if "Iterate" in text]
    assert len(at_calls) >= 5 and sum(at_calls) > 0.95 * sum(cycles for _, cycles in busy)


def test_rarer_forms(work, tmp_path_factory):
    program = build(tmp_path_factory, "forms.asc", "dav-3510")
    expect_exact(lines_of(work, program), 6)

    # Iterate has the unit flag for each of the nine tiles, unless they are not fetched.
    log = work.command("aicsim", "exec", "--log=-", "--", program).stdout
    launches = [text.splitlines() for text in log.split("launch of tile_by_tile")[1:]]
    flagged = [sum("fixpipe" in x and "unit_flag=3" in x for x in lines) for lines in launches]
    assert flagged == [9, 0]


def copy_a(row, step, steps=1):
    return f"A {row} {step} {ROWS[row]} {sum(DEPTHS[step : step + steps])} {USER_VALUES}"


def copy_b(column, step, steps=1):
    return f"B {step} {column} {sum(DEPTHS[step : step + steps])} {COLUMNS[column]} {USER_VALUES}"


def copy_out(row, column, unit_flag):
    pitch = sum(COLUMNS)
    place = f"{16 * row * pitch + 16 * column} 1 {2 * ROWS[row]} 0 {pitch} {COLUMNS[column]}"
    return f"C {place} {unit_flag} {USER_VALUES}"


def calls(work, shapes, *settings):
    *made, verdict = lines_of(work, shapes, *settings)
    expect_exact([verdict], 1)
    return made


@pytest.mark.parametrize(
    ("depth", "step_n", "b_kept"),
    [(2, 1, 0), (3, 1, 3), (4, 2, 2)],
    ids=["nothing stays", "the sweep stays", "two slots take turns"],
)
def test_norm_calls_back_for_each_tile_that_is_not_in_l1(work, shapes, depth, step_n, b_kept):
    """`b_kept` counts the tiles of B that stay, from the start of a group of columns."""
    expected = []
    for first in range(0, len(COLUMNS), step_n):
        for row in range(len(ROWS)):
            for column in range(first, first + step_n):
                for step in range(len(DEPTHS)):
                    if column == first or depth < len(DEPTHS):
                        expected.append(copy_a(row, step))
                    if row == 0 or (column - first) * len(DEPTHS) + step >= b_kept:
                        expected.append(copy_b(column, step))
                expected.append(copy_out(row, column, unit_flag=1))
    assert calls(work, shapes, "norm", depth, step_n, 1) == expected


def test_mdl_calls_back_for_whole_slabs(work, shapes):
    made = calls(work, shapes, "mdl", 4, 1, 2)
    tiles = [(row, column) for column in range(len(COLUMNS)) for row in range(len(ROWS))]
    expected = {
        "A": [copy_a(row, step, 2) for row, _ in tiles for step in (0, 2)],
        "B": [copy_b(column, step, 2) for column in range(len(COLUMNS)) for step in (0, 2)],
        "C": [copy_out(row, column, unit_flag=0) for row, column in tiles],
    }
    assert {kind: [call for call in made if call[0] == kind] for kind in "ABC"} == expected
