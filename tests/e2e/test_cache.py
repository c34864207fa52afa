"""The compile cache never runs stale code, and needs no home folder."""

import pytest

KERNEL = """{}
__global__ void show(void) {{ printf("V is %d\\n", V); }}
"""


def prepare(work, lines, **keys):
    work.write("src/k.c", KERNEL.format(f'#include "aicsim/tiling.h"\n{lines}'))
    work.write("job.json", {"kernel": "src/k.c", "core": "vector", "args": [], **keys})


def shown(work, **env):
    env = {"AICSIM_CACHE": str(work.path / "cache"), **env}
    return int(
        work.command("aicsim", "run", "job.json", env=env).stdout.split("V is ")[1].split()[0]
    )


@pytest.mark.parametrize(
    ("lines", "keys", "new"),
    [
        ('#include "../lib/a.h"', {"include": "last"}, "lib/v.h"),
        (
            "#include <sub/v.h>",
            {"flags": ["-isystem", "../first", "-isystem../last"]},
            "first/sub/v.h",
        ),
        (
            '#define H "o/p.h"\n#if __has_include(H)\n#include H\n#else\n#define V 1\n#endif',
            {},
            "src/o/p.h",
        ),
    ],
)
def test_a_header_that_appears_is_used(work, lines, keys, new):
    work.write("lib/a.h", '#include "v.h"')
    for old in "last/v.h", "last/sub/v.h":
        work.write(old, "#define V 1")
    prepare(work, lines, **keys)
    assert shown(work) == 1
    work.write(new, "#define V 2")
    assert shown(work) == 2


def test_cpath_counts_and_unrelated_files_do_not(work):
    prepare(work, "#include <v.h>")
    for value in 1, 2:
        work.write(f"{value}/v.h", f"#define V {value}")
        assert shown(work, CPATH=str(work.path / str(value))) == value
    built = {path: path.stat().st_ino for path in work.path.glob("cache/*.files")}
    work.write("src/report.json", "{}")
    assert shown(work, CPATH=str(work.path / "1")) == 1
    assert len(built) == 2 and all(path.stat().st_ino == built[path] for path in built)


def test_without_a_usable_home_the_cache_is_a_private_temporary_folder(work):
    prepare(work, "#define V 3")
    (work.path / "tmp").mkdir()
    env = {"AICSIM_CACHE": "", "XDG_CACHE_HOME": "", "TMPDIR": str(work.path / "tmp")}
    assert shown(work, HOME="", **env) == shown(work, HOME="/dev/null", **env) == 3
    [folder] = work.path.glob("tmp/aicsim-cache-*")
    folder.chmod(0o777)
    assert (
        "yours alone"
        in work.command("aicsim", "run", "job.json", env={"HOME": "", **env}, code=2).stderr
    )
