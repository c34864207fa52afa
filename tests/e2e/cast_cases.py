"""The C API's casts. A name says the types, the rounding, the saturation and the place, so each is
judged by what its name means."""

import re

import numpy as np


def small_floats(exponent_bits, mantissa_bits, bias):
    """The values of the first codes of a format, with both signs."""
    codes = np.arange(1 << exponent_bits + mantissa_bits)
    exponents, mantissas = codes >> mantissa_bits, codes % (1 << mantissa_bits)
    values = (mantissas / 2**mantissa_bits + (exponents > 0)) * 2.0 ** (
        np.maximum(exponents, 1) - bias
    )
    kept = values < 200
    return np.append(codes[kept], codes[kept][1:] + len(codes)), np.append(
        values[kept], -values[kept][1:]
    )


def integers(bits, is_signed):
    values = np.arange(-8 if bits == 4 else -100 * is_signed, 8 if bits == 4 else 101)
    return values.astype(np.uint64) & np.uint64(2**bits - 1), values.astype(float)


def singles():
    values = np.float32(np.arange(-6400, 6400) / 64)
    values = np.append(values, np.random.default_rng(1).uniform(-2, 2, 4000).astype(np.float32))
    return values.view(np.uint32), values.astype(float)


# name: C type, bits, and some codes with their values
TYPES = {
    "float": ("float", 32, singles()),
    "half": ("half", 16, small_floats(5, 10, 15)),
    "bfloat16": ("bfloat16_t", 16, small_floats(8, 7, 127)),
    "e4m3": ("fp8_e4m3fn_t", 8, small_floats(4, 3, 7)),
    "e5m2": ("fp8_e5m2_t", 8, small_floats(5, 2, 15)),
    "hif8": ("hifloat8_t", 8, (np.arange(8, 17), 1 + np.arange(9) / 8)),
    "e2m1x2": ("fp4x2_e2m1_t", 4, small_floats(2, 1, 1)),
    "e1m2x2": ("fp4x2_e1m2_t", 4, small_floats(1, 2, 1)),
    "int4x2": ("int4b_t", 4, integers(4, True)),
    "int4": ("int4b_t", 4, integers(4, True)),
    **{
        f"{u}int{bits}": (f"{u}int{bits}_t", bits, integers(bits, not u))
        for u in ("", "u")
        for bits in (8, 16, 32, 64)
    },
}
ANY_TYPE = "|".join(sorted(TYPES, key=len, reverse=True))
NAME = re.compile(rf"asc_({ANY_TYPE})2({ANY_TYPE})(?:_(r\w\w?))??(_sat)?(?:_v(\d))?")


def rounded(x, codes, values, mode):
    """The codes of `x`, each between two of `values`."""
    order = np.argsort(values, kind="stable")
    codes, values = codes[order].astype(np.uint64), values[order]
    low, high = np.searchsorted(values, x, "right") - 1, np.searchsorted(values, x, "left")
    nearer, tie = x - values[low] > values[high] - x, x - values[low] == values[high] - x
    goes_up = {
        "rn": nearer | tie & (codes[high] % 2 == 0),
        "rna": nearer | tie & (x > 0),
        "rh": nearer | tie & (x > 0),
        "rd": False,
        "ru": True,
        "rz": x < 0,
        "ro": codes[high] % 2 == 1,
    }[mode or "rn"]
    return codes[np.where(goes_up, high, low)]


def packed(codes, bits):
    return np.packbits(
        (codes.astype(np.uint64)[:, None] >> np.arange(bits, dtype=np.uint64)) % 2 > 0,
        bitorder="little",
    )


class Cast:
    """One call on a register's or a repeat's worth of its wider type."""

    def __init__(self, name, in_registers):
        source, result, mode, _, place = NAME.fullmatch(name).groups()
        self.name = name
        (self.source, source_bits, (codes, values)) = TYPES[source]
        (self.result, result_bits, targets) = TYPES[result]
        self.count = 2048 // max(source_bits, result_bits)
        if source == result:  # it rounds to a whole number
            whole = np.arange(-100, 101, dtype=np.float32)
            targets = whole.view(np.uint32), whole.astype(float)
        fits = (values >= targets[1].min()) & (values <= targets[1].max()) & (abs(values) >= 1)
        picked = np.random.default_rng(2).choice(np.flatnonzero(fits), self.count)
        x = values[picked]
        if result == "float" != source:
            results = np.float32(x).view(np.uint32)
        elif source == result:
            results = np.float32(self.to_whole(x, mode)).view(np.uint32)
        else:
            results = rounded(x, *targets, mode)
        place = int(place or 1) - 1 if in_registers else None
        self.input = self.placed(codes[picked], source_bits, place)
        self.expected = self.placed(results, result_bits, place)

    @staticmethod
    def to_whole(x, mode):
        away = np.trunc(x + np.copysign(0.5, x))
        return {"rd": np.floor(x), "ru": np.ceil(x), "rz": np.trunc(x), "rna": away}.get(
            mode, np.rint(x)
        )

    def placed(self, codes, bits, place):
        """In a register, each narrower element (or pair of 4-bit ones) has a place in a lane."""
        if place is None or bits * self.count == 2048:
            return np.resize(np.append(packed(codes, bits), np.zeros(256, np.uint8)), 256)
        units = packed(codes, bits).reshape(-1, max(bits // 8, 1))
        lanes = np.zeros((len(units), 256 // units.size, units.shape[1]), np.uint8)
        lanes[:, place] = units
        return lanes.ravel()
