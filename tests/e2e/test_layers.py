"""Includes go down the layers, and never in a circle between folders."""

import graphlib
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
SOURCES = {".c", ".h", ".def", ".cpp", ".asc"}
INCLUDE = re.compile(r'^\s*#\s*include\s*["<]([^">]+)[">]', re.MULTILINE)

# Each may include those before it.
SIMULATOR = [
    "isa",
    "models",
    "sim/public",
    "sim/util",
    "sim/findings",
    "sim/engine",
    "sim/observe",
    "sim/report",
    "sim/api",
    "sim/job",
    "sim/explore",
    "sim/commands",
]
KERNEL_SIDE = ["isa", "sdk/include", "sdk/guest", "sdk/tiling"]
CLIENT = [*KERNEL_SIDE, "sim/public", "sim/api", "sim/util", "sdk/host"]
ALLOWED = {layer: SIMULATOR[: index + 1] for index, layer in enumerate(SIMULATOR)} | {
    "programs": [*KERNEL_SIDE, "programs"],
    "sdk/compiler": [*KERNEL_SIDE, "sim/public", "sim/util", "sdk"],
    "sdk/host": CLIENT,
    "sdk/python": [*CLIENT, "sdk/python"],
    "sdk": ["isa", "sdk"],
}


def layer_of(path):
    return next(layer for layer in ALLOWED if path.is_relative_to(layer))


def includes_under(root):
    """Yields each file with each file of the project that it includes."""
    for top in ("isa", "models", "sim", "sdk", "programs"):
        for file in (root / top).rglob("*"):
            if file.suffix not in SOURCES:
                continue
            for name in INCLUDE.findall(file.read_text()):
                places = [file.parent, root, root / "sim/public"]
                places += [root / "sdk/include"] if top in ("sdk", "programs") else []
                found = next((place / name for place in places if (place / name).is_file()), None)
                if found:
                    yield file.relative_to(root), found.resolve().relative_to(root)


def against_the_layers(includes):
    return [
        f"{file} includes {target}"
        for file, target in includes
        if not any(target.is_relative_to(layer) for layer in ALLOWED[layer_of(file)])
    ]


def part_of(file):
    """A folder. In sdk/include, each library is one part, and so is each header at the top."""
    if file.is_relative_to("sdk/include"):
        return Path(*file.parts[:3])
    return file.parent


def circle_in(includes):
    graph = {}
    for file, target in includes:
        if part_of(file) != part_of(target):
            graph.setdefault(part_of(file), {})[part_of(target)] = f"{file} includes {target}"
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as error:
        circle = error.args[1]
        return [graph[user][used] for used, user in zip(circle, circle[1:], strict=False)]
    return []


@pytest.mark.parametrize("faults_in", [against_the_layers, circle_in])
def test_the_sources_keep_to_the_layers(faults_in):
    faults = faults_in(includes_under(ROOT))
    assert not faults, "\n".join(faults)


def test_both_faults_are_seen(tmp_path):
    for file, target in [("engine/a.h", "report/b.h"), ("report/b.h", "engine/a.h")]:
        (tmp_path / "sim" / file).parent.mkdir(parents=True)
        (tmp_path / "sim" / file).write_text(f'#include "sim/{target}"\n')
    includes = list(includes_under(tmp_path.resolve()))
    assert against_the_layers(includes) == ["sim/engine/a.h includes sim/report/b.h"]
    assert len(circle_in(includes)) == 2
