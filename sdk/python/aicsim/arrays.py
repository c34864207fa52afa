"""Arrays from NumPy, ml_dtypes and PyTorch, and the element types that NumPy lacks."""

from __future__ import annotations

import ctypes
import functools
import importlib
import importlib.util
import sys
from typing import Any

import numpy as np
import numpy.typing as npt

from . import _native
from .errors import InputError

Array = npt.NDArray[Any]

PLAIN_TYPES = {
    f"{kind}{bits}": np.dtype(f"{kind}{bits // 8}")
    for kind, widths in {"f": (16, 32, 64), "i": (8, 16, 32, 64), "u": (8, 16, 32, 64)}.items()
    for bits in widths
} | {"bool": np.dtype(bool)}
PLAIN_NAMES = {dtype: name for name, dtype in PLAIN_TYPES.items()}

# Our name, with that of ml_dtypes and PyTorch and the type that holds the bits.
NARROW_TYPES = {
    "bf16": ("bfloat16", "u2"),
    "e4m3": ("float8_e4m3fn", "u1"),
    "e5m2": ("float8_e5m2", "u1"),
    "e8m0": ("float8_e8m0fnu", "u1"),
    "hif8": ("hifloat8", "u1"),
    "e2m1": ("float4_e2m1fn", "u1"),
    "e1m2": ("float4_e1m2", "u1"),
}
OUR_NAMES = {dtype.name: name for name, dtype in PLAIN_TYPES.items()} | {
    theirs: name for name, (theirs, _) in NARROW_TYPES.items()
}


@functools.cache
def _ml_dtypes() -> Any:
    return importlib.util.find_spec("ml_dtypes") and importlib.import_module("ml_dtypes")


def type_name(dtype: Any) -> str:
    """Our name for a type of NumPy, ml_dtypes or PyTorch. Any other keeps its own."""
    if isinstance(dtype, np.dtype) and not dtype.metadata and dtype in PLAIN_NAMES:
        return PLAIN_NAMES[dtype]
    if isinstance(dtype, str) and (dtype in PLAIN_TYPES or dtype in NARROW_TYPES):
        return dtype
    name = str(dtype).removeprefix("torch.")
    if name not in OUR_NAMES or isinstance(dtype, np.dtype):
        try:
            dtype = np.dtype(dtype)
        except TypeError:
            raise InputError(f"{dtype!r} is not an element type") from None
        name = (dtype.metadata or {}).get("aicsim", dtype.name)
    return OUR_NAMES.get(name, name)


def numpy_type(name: str) -> np.dtype[Any]:
    """That of ml_dtypes if there is one, or else unsigned integers that remember what they hold."""
    if name not in NARROW_TYPES:
        return PLAIN_TYPES[name] if name in PLAIN_TYPES else np.dtype(name)
    theirs, bits = NARROW_TYPES[name]
    if hasattr(_ml_dtypes(), theirs):
        scalar_type: type[np.generic] = getattr(_ml_dtypes(), theirs)
        return np.dtype(scalar_type)
    return np.dtype(bits, metadata={"aicsim": name})


def is_torch(value: Any) -> bool:
    return isinstance(value, getattr(sys.modules.get("torch"), "Tensor", ()))


def as_array(value: Any) -> Array:
    """A NumPy array over the same memory, if `value` has any."""
    if not is_torch(value):
        return np.asarray(value)
    if value.device.type != "cpu":
        raise InputError(f"a tensor is on {value.device}; move it to the CPU")
    name = type_name(value.dtype)
    tensor = value.detach()
    if name in NARROW_TYPES:
        torch = sys.modules["torch"]
        tensor = tensor.view(torch.int16 if tensor.element_size() == 2 else torch.uint8)
    array: Array = tensor.numpy()
    return array.view(numpy_type(name))


def as_torch(array: Array) -> Any:
    """Types that PyTorch lacks stay in NumPy."""
    torch, name = sys.modules["torch"], type_name(array.dtype)
    theirs = NARROW_TYPES[name][0] if name in NARROW_TYPES else array.dtype.name
    if not hasattr(torch, theirs):
        return array
    return torch.from_numpy(array.view(f"i{array.itemsize}")).view(getattr(torch, theirs))


def packed(array: Array) -> Array:
    """The elements as a device holds them: little-endian, in C order and without gaps."""
    if array.dtype.hasobject or array.dtype.kind in "SU":
        raise InputError(f"an array of {array.dtype} holds no numbers")
    if not array.dtype.isnative:
        array = array.astype(array.dtype.newbyteorder("="))
    return array if array.flags.c_contiguous else array.copy(order="C")


def native_tensor(value: Any, name: str = "") -> Any:
    array = packed(as_array(value))
    shape = (_native.u64 * array.ndim)(*array.shape)
    dtype = type_name(array.dtype).encode()
    tensor = _native.Tensor(_native.to_bytes(name), dtype, array.ndim, shape, array.ctypes.data)
    tensor.array = array  # keeps the data alive
    return tensor


def read_array(address: int | None, shape: tuple[int, ...], dtype: np.dtype[Any]) -> Array:
    array = np.empty(shape, dtype)
    if address:
        ctypes.memmove(array.ctypes.data, address, array.nbytes)
    return array


def _convert(array: Array, name: str) -> Array:
    converted = np.empty(array.shape, numpy_type(name))
    source = native_tensor(array)
    _native.checked(_native.lib.convert, ctypes.byref(source), name.encode(), converted.ctypes.data)
    return converted


def encode(values: Any, dtype: Any) -> Array:
    """Rounds numbers to the nearest of a float type, such as "bf16" or "e4m3"."""
    return _convert(as_array(values), type_name(dtype))


def decode(array: Any, dtype: Any = None) -> Array:
    """Narrow floats as float32. `dtype` says what plain integers hold the bits of."""
    bits = as_array(array)
    if dtype is not None:
        held = numpy_type(type_name(dtype))
        if held.itemsize != bits.itemsize:
            raise InputError(f"an array of {bits.dtype} cannot hold the bits of {dtype}")
        bits = bits.view(held)
    return _convert(bits, "f32")
