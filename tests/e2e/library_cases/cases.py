"""A list of cases for kernels/library/calls.cpp, with the inputs that they share."""

import numpy as np

PARTS = 4
PART_BYTES = 6144
C_TYPES = {
    "float32": "float",
    "float16": "half",
    "bool": "bool",
    **{f"{u}int{bits}": f"{u}int{bits}_t" for u in ("", "u") for bits in (8, 16, 32, 64)},
}
f16, f32 = np.float16, np.float32


class Cases:
    """A statement writes to `out<T>(part)`. A masked element of a result may hold anything, and
    all that lies after a result must stay blank."""

    def __init__(self, chip):
        self.chip = chip
        self.has_registers = chip != "910b1"
        self.random = np.random.default_rng(1)
        self.inputs = bytearray()
        self.cases = []
        self.declarations = ""

    def normal(self, *shape, dtype=f32):
        return self.random.normal(size=shape).astype(dtype)

    def uniform(self, low, high, *shape, dtype=f32):
        return self.random.uniform(low, high, shape).astype(dtype)

    def tensor(self, values):
        """Puts an array in UB, and returns the expression for it."""
        at = len(self.inputs)
        self.inputs += values.tobytes() + bytes(-values.nbytes % 32)
        return f"input<{C_TYPES[values.dtype.name]}>({at}, {values.size})"

    def add(self, statement, *results, ulps=0, floor=0):
        """`floor` is the size below which errors count as absolute."""
        self.cases.append((statement, results, ulps, floor))

    def wrong(self, outputs):
        """The statements whose outputs are not as expected."""
        return [
            f"{statement}: part {part}"
            for (statement, results, ulps, floor), output in zip(self.cases, outputs, strict=True)
            for part in range(PARTS)
            if not holds(output[part], results[part] if part < len(results) else None, ulps, floor)
        ]


def holds(output, expected, ulps, floor):
    if expected is None:
        return (output == 0xFF).all()
    kept = ~np.ma.getmaskarray(expected).ravel()
    values = np.ma.getdata(expected).ravel()[kept]
    found = output[: expected.nbytes].view(expected.dtype)[kept]
    tolerance = ulps * float(np.finfo(values.dtype).eps) if values.dtype.kind == "f" else 0
    is_close = np.isclose(found, values, tolerance, tolerance * floor, equal_nan=True)
    return is_close.all() and (output[expected.nbytes :] == 0xFF).all()


def padded(rows, pitch):
    """Rows that are `pitch` apart, with anything between them."""
    result = np.ma.masked_all((len(rows), pitch), rows.dtype)
    result[:, : rows.shape[1]] = rows
    return result


def out(dtype, part=0):
    return f"out<{C_TYPES[np.dtype(dtype).name]}>({part})"
