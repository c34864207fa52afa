"""Chips, built in or from a file, with changed figures."""

from __future__ import annotations

import ctypes
import functools
import itertools
import os
import weakref
from collections.abc import Mapping
from typing import Any, Union

from ._native import checked, lib, text_list, to_bytes, to_text

ChipLike = Union["Chip", str, "os.PathLike[str]", None]


class Chip:
    """`Chip("910b1", {"l2.size": "2x", "cube_cores": 20})`. The values are as for `--set`."""

    def __init__(
        self,
        name: str | os.PathLike[str] | None = None,
        overrides: Mapping[str, Any] | None = None,
    ) -> None:
        self.base = os.path.abspath(name) if name and os.path.isfile(name) else name
        self.overrides = {
            key.removeprefix("chip."): value for key, value in (overrides or {}).items()
        }
        self.settings = [f"chip.{key}={value}" for key, value in self.overrides.items()]
        self.handle = checked(lib.chip_configure, to_bytes(self.base), text_list(self.settings))
        weakref.finalize(self, lib.chip_close, self.handle)
        self.name = to_text(lib.chip_name(self.handle))

    def __getitem__(self, path: str) -> float:
        """A figure by its path in the chip file, such as "buffers.ub"."""
        value = ctypes.c_double()
        checked(lib.chip_get, self.handle, to_bytes(path), ctypes.byref(value))
        return int(value.value) if value.value.is_integer() else value.value

    def __str__(self) -> str:
        return " ".join([self.name, *self.settings])

    def __repr__(self) -> str:
        return f"Chip({self.base or self.name!r}, {self.overrides!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Chip, (self.base, self.overrides)


_chosen: Chip | None = None


def chips() -> list[str]:
    """The names of the built-in chips."""
    names = (to_text(lib.chip_builtin(index)) for index in itertools.count())
    return list(itertools.takewhile(bool, names))


def use_chip(chip: ChipLike) -> None:
    """Sets the chip for calls that name none. None undoes that."""
    global _chosen
    _chosen = None if chip is None else chip_for(chip)


def named_chip(chip: ChipLike) -> Chip | None:
    """The chip that the caller names, or else that `use_chip` did."""
    if chip is None:
        return _chosen
    return chip if isinstance(chip, Chip) else Chip(chip)


@functools.cache
def builtin_chip(name: str) -> Chip:
    return Chip(name)


def chip_for(chip: ChipLike) -> Chip:
    return named_chip(chip) or builtin_chip(chips()[0])
