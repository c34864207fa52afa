"""Makes a wheel that holds a whole installation. pip calls `build_wheel`; `make wheel` runs this
file in the build folder."""

from __future__ import annotations

import base64
import hashlib
import os
import shutil
import subprocess
import sysconfig
import tempfile
import zipfile
from pathlib import Path

COMMANDS = """
[console_scripts]
aicsim = aicsim._commands:simulator
aicsim-cc = aicsim._commands:compiler
"""


def _run(folder: Path, *words: str | Path) -> None:
    # pip isolates its own Python; the build's tools must not inherit that.
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    subprocess.run(words, cwd=folder, env=environment, check=True)


def _copy_linked_headers(staging: Path) -> None:
    """Host code takes every header from the toolkit, which links to their installed place."""
    toolkit = next(staging.rglob("toolkit/set_env.sh")).parent
    for link in [path for path in (toolkit / "include").rglob("*") if path.is_symlink()]:
        target = staging / link.readlink().relative_to("/")
        link.unlink()
        (shutil.copytree if target.is_dir() else shutil.copy)(target, link)
    (toolkit / "asc/include").unlink()
    shutil.copytree(toolkit / "include", toolkit / "asc/include")


def _replace_links(prefix: Path) -> None:
    """A wheel holds no links. The libraries' become files, and the others are left out."""
    links = [path for path in prefix.rglob("*") if path.is_symlink()]
    libraries = {
        link: link.resolve()
        for link in links
        if link.match("lib*/libaicsim*.so*") and "toolkit" not in link.parts
    }
    for link in links:
        link.unlink()
    for link, target in libraries.items():
        # Linkers want the plain name, and the loader the one with a version.
        if link.suffix == ".so":
            link.write_text(f"INPUT({target.with_suffix('').with_suffix('').name})\n")
        else:
            shutil.copy(target, link)
    for target in set(libraries.values()):
        target.unlink()


def _stage(build: Path, staging: Path) -> Path:
    """Returns the folder whose contents go into the wheel."""
    _run(build, "make", "-s", "install-strip", f"DESTDIR={staging}", "pythondir=/wheel")
    _copy_linked_headers(staging)
    root = staging / "wheel"
    package = root / "aicsim"
    prefix = next(staging.rglob("bin/aicsim-cc")).parents[1].rename(package / "prefix")
    _replace_links(prefix)
    library = next(prefix.glob("lib*/libaicsim.so.*"))
    (package / "library-path").write_text(f"{library.relative_to(package)}\n")
    return root


def _record_line(root: Path, file: Path) -> str:
    contents = file.read_bytes()
    digest = base64.urlsafe_b64encode(hashlib.sha256(contents).digest()).rstrip(b"=").decode()
    return f"{file.relative_to(root)},sha256={digest},{len(contents)}\n"


def _pack(root: Path, folder: Path) -> str:
    info = next(root.glob("*.dist-info"))
    tag = "py3-none-" + sysconfig.get_platform().replace("-", "_").replace(".", "_")
    (info / "WHEEL").write_text(f"Wheel-Version: 1.0\nRoot-Is-Purelib: false\nTag: {tag}\n")
    with (info / "entry_points.txt").open("a") as entry_points:
        entry_points.write(COMMANDS)
    files = sorted(path for path in root.rglob("*") if path.is_file())
    record = [_record_line(root, file) for file in files] + [f"{info.name}/RECORD,,\n"]
    (info / "RECORD").write_text("".join(record))
    name = f"{info.stem}-{tag}.whl"
    with zipfile.ZipFile(
        folder / name, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False
    ) as wheel:
        for file in [*files, info / "RECORD"]:
            wheel.write(file, file.relative_to(root))
    return name


def _wheel_of(build: Path, folder: Path) -> str:
    with tempfile.TemporaryDirectory() as staging:
        return _pack(_stage(build, Path(staging)), folder)


def build_wheel(
    wheel_directory: str, config_settings: object = None, metadata_directory: object = None
) -> str:
    source = Path.cwd()
    if not (source / "configure").exists():
        _run(source, "autoreconf", "-i")
    with tempfile.TemporaryDirectory() as build:
        _run(Path(build), source / "configure", "-q")
        _run(Path(build), "make", "-s", f"-j{os.cpu_count()}")
        return _wheel_of(Path(build), Path(wheel_directory))


if __name__ == "__main__":
    print(_wheel_of(Path.cwd(), Path.cwd()))
