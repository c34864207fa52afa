"""Python values as a kernel's arguments, laid out as the kernel's debug information says."""

from __future__ import annotations

import ctypes
import numbers
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from . import _native, arrays
from .arrays import Array
from .device import Device, Scratch, Tensor
from .errors import InputError

# What aicsim_kernel_struct gives for a struct, a field or a parameter.
Layout = Mapping[str, Any]


def dtype_of(layout: Layout) -> np.dtype[Any]:
    if "count" in layout:
        return np.dtype((dtype_of(layout["element"]), (layout["count"],)))
    if "fields" not in layout:
        name = layout.get("dtype", "")
        return np.dtype("u8") if name == "pointer" else arrays.numpy_type(name)
    fields = {name: inner for name, inner in layout["fields"].items() if "bytes" in inner}
    return np.dtype(
        {
            "names": list(fields),
            "formats": [dtype_of(inner) for inner in fields.values()],
            "offsets": [inner["offset"] for inner in fields.values()],
            "itemsize": layout["bytes"],
        }
    )


def _store_number(target: Array, value: Any, name: str) -> None:
    kind = arrays.type_name(target.dtype)
    if isinstance(value, Tensor):
        value = value.address
    elif arrays.is_torch(value) or isinstance(value, np.ndarray | np.generic):
        given = arrays.as_array(value)
        is_narrow = arrays.type_name(given.dtype) in arrays.NARROW_TYPES
        value = (arrays.decode(given) if is_narrow else given).tolist()
    is_float = target.dtype.kind == "f" or kind in arrays.NARROW_TYPES
    is_suitable = isinstance(value, numbers.Real if is_float else numbers.Integral)
    if not is_suitable:
        raise InputError(f"{name} is {kind}, so it cannot take {value!r}")
    if kind in arrays.NARROW_TYPES:
        value = arrays.encode(float(value), kind)
    elif not is_float:
        limits = (
            (0, 1) if kind == "bool" else (np.iinfo(target.dtype).min, np.iinfo(target.dtype).max)
        )
        if not limits[0] <= int(value) <= limits[1]:
            raise InputError(f"{name} is {kind}, so {value} does not fit in it")
    target[...] = value


def _store(target: Array, value: Any, name: str) -> None:
    """What a value leaves out stays zero."""
    if target.ndim:
        if not hasattr(value, "__len__") or len(value) > len(target):
            raise InputError(f"{name} takes a list of up to {len(target)} values, not {value!r}")
        for index, item in enumerate(value):
            _store(target[index, ...], item, f"{name}[{index}]")
    elif target.dtype.names is None:
        _store_number(target, value, name)
    elif isinstance(value, Mapping):
        for key, item in value.items():
            if key not in target.dtype.names:
                raise InputError(
                    f"{name} has no field {key!r}, but {', '.join(target.dtype.names)}"
                )
            _store(target[key], item, f"{name}.{key}")
    else:
        is_buffer = isinstance(value, bytes | np.ndarray | np.void | ctypes.Structure)
        if not is_buffer or len(data := memoryview(value).tobytes()) != target.nbytes:
            raise InputError(
                f"{name} is a struct; give a dict of its fields, or its {target.nbytes} bytes"
            )
        target[...] = np.frombuffer(data, target.dtype)[0]


def filled(layout: Layout, value: Any, name: str) -> Array:
    target = np.zeros((), dtype_of(layout))
    _store(target, value, name)
    return target


def _check_elements(parameter: Layout, dtype: np.dtype[Any], name: str) -> None:
    """A pointer to bytes takes any array, and unsigned integers may hold any bits."""
    pointee, given = parameter.get("points_to", {}), arrays.type_name(dtype)
    if pointee.get("bytes", 1) == 1 or pointee.get("dtype", "pointer") in (given, "pointer"):
        return
    is_bits = given[0] == "u" or pointee["dtype"][0] == "u"
    if not is_bits or dtype.itemsize != pointee["bytes"]:
        raise InputError(f"{name} points to {pointee['dtype']}, but the array holds {given}")


@dataclass
class Borrowed:
    """A host array, and its copy on the device."""

    names: list[str]
    array: Array
    tensor: Tensor

    def changes(self) -> Array | None:
        """What the kernel left, if that differs."""
        now, before = self.tensor.view(), arrays.packed(self.array)
        if _native.are_equal(now.ctypes.data, before.ctypes.data, before.nbytes):
            return None
        return np.ndarray(before.shape, before.dtype, now)


@dataclass
class Call:
    """The arguments of one launch, with the memory that they need."""

    device: Device
    values: list[Array] = field(default_factory=list)
    borrowed: dict[tuple[Any, ...], Borrowed] = field(default_factory=dict)
    temporaries: list[Tensor] = field(default_factory=list)

    def add(self, parameter: Layout, value: Any, name: str) -> None:
        if parameter.get("dtype") == "pointer":
            tensor = self._pointee(parameter, value, name)
            self.values.append(np.array(tensor.address if tensor else 0, np.uint64))
        else:
            self.values.append(filled(parameter, value, name))

    def _temporary(self, shape: tuple[int, ...], dtype: Any, name: str, flags: int) -> Tensor:
        self.temporaries.append(Tensor(self.device, shape, np.dtype(dtype), name, flags))
        return self.temporaries[-1]

    def _pointee(self, parameter: Layout, value: Any, name: str) -> Tensor | None:
        if value is None:
            return None
        if isinstance(value, Scratch):
            return self._temporary((value.bytes,), "u1", name, _native.WORKSPACE)
        if isinstance(value, Mapping) and "fields" in parameter.get("points_to", {}):
            value = filled(parameter["points_to"], value, name)
        if isinstance(value, bytes | bytearray | ctypes.Structure):
            value = np.frombuffer(memoryview(value), np.uint8)
        elif isinstance(value, Tensor | np.ndarray) or arrays.is_torch(value):
            value = value if isinstance(value, Tensor) else arrays.as_array(value)
            _check_elements(parameter, value.dtype, name)
        else:
            raise InputError(
                f"{name} is a pointer, so it takes an array, not {type(value).__name__}"
            )
        return value if isinstance(value, Tensor) else self._borrow(value, name)

    def _borrow(self, array: Array, name: str) -> Tensor:
        place = array.ctypes.data, array.shape, array.strides, array.itemsize
        if place not in self.borrowed:
            data = arrays.packed(array)
            tensor = self._temporary(
                data.shape, data.dtype, name, _native.OUTPUT | _native.INITIALISED
            )
            tensor.write(data)
            self.borrowed[place] = Borrowed([], array, tensor)
        self.borrowed[place].names.append(name)
        return self.borrowed[place].tensor

    def native(self) -> Any:
        return (_native.Argument * len(self.values))(
            *((value.ctypes.data, value.nbytes, value.dtype.kind == "i") for value in self.values)
        )

    def _check_writable(self, written: Borrowed) -> None:
        if not written.array.flags.writeable:
            raise InputError(f"the kernel wrote {written.names[0]}, but that array is read-only")
        for other in self.borrowed.values():
            if other is not written and np.shares_memory(written.array, other.array):
                raise InputError(
                    f"the kernel wrote {written.names[0]}, which overlaps {other.names[0]}; "
                    "pass the same array twice, or arrays that are apart"
                )

    def changes(self) -> list[tuple[Borrowed, Array]]:
        """Reads the arrays back, which may itself make findings."""
        found = ((each, each.changes()) for each in self.borrowed.values())
        return [(each, contents) for each, contents in found if contents is not None]

    def write_back(self, changes: list[tuple[Borrowed, Array]]) -> dict[str, Array]:
        for written, _ in changes:
            self._check_writable(written)
        for written, contents in changes:
            written.array[...] = contents
        return {name: written.array for written, _ in changes for name in written.names}
