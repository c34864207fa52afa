"""Runs kernels on a simulated Ascend-like AI core, for their data, cycles and bugs."""

from ._native import version as _version
from .arrays import decode, encode
from .chips import Chip, chips, use_chip
from .device import Device, Tensor, scratch
from .errors import Error, InputError, KernelError, KernelWarning, MismatchError
from .jobs import run, sweep
from .kernels import Kernel, Kernels, compile, load
from .results import Result
from .testing import assert_close

__version__ = _version()
__all__ = [
    "Chip",
    "Device",
    "Error",
    "InputError",
    "Kernel",
    "KernelError",
    "KernelWarning",
    "Kernels",
    "MismatchError",
    "Result",
    "Tensor",
    "assert_close",
    "chips",
    "compile",
    "decode",
    "encode",
    "load",
    "run",
    "scratch",
    "sweep",
    "use_chip",
]
