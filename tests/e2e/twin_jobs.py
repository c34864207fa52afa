"""Jobs for the kernels of twins.c, each of which has a flawed form and a sound one."""

from conftest import KERNELS, marked_line

TWINS = KERNELS / "profile/twins.c"
WORDS, TILES, TILE_BYTES = 1 << 20, 16, 16384


def twin_job(work, entry, is_flawed=1, blocks=1, kernel=TWINS):
    tensor = {"dtype": "f32", "shape": [WORDS], "input": {"fill": 1}}
    args = [
        {"name": "x", **tensor},
        {"name": "y", **tensor},
        {"name": "is_flawed", "dtype": "i32", "value": is_flawed},
    ]
    job = {"kernel": str(kernel), "entry": entry, "core": "vector", "blocks": blocks, "args": args}
    return work.write("job.json", job)


def line_of(mark):
    return marked_line(TWINS, mark)
