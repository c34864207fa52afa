"""Every kind of call that takes a mask: as bits or a number, in normal and in counter mode."""

import numpy as np

from .cases import f16, f32

LANES, REPEATS = 64, 3
STRIDES_1, STRIDES_2 = "{1, 1, 8, 8}", "{1, 1, 1, 8, 8, 8}"


def only(values, chosen):
    """The result of a call that writes the `chosen` elements, and leaves the others blank."""
    blank = np.frombuffer(b"\xff" * values.nbytes, values.dtype)
    return np.where(chosen, values, blank)


def lane_calls(cases, x, y):
    """Statements with MASK for their mask and repeats, and what they give for every lane."""
    a, b, o = cases.tensor(x), cases.tensor(y), "out<float>()"
    order = np.arange(x.size, dtype=np.uint32)[::-1]
    odd = np.arange(x.size) % 2 == 1
    bits = cases.tensor(np.packbits(odd, bitorder="little"))
    selecting = f"{bits}, {a}, {b}, SELMODE::VSEL_TENSOR_TENSOR_MODE"
    return [
        (f"Abs({o}, {a}, MASK, {STRIDES_1})", np.abs(x)),
        (f"Add({o}, {a}, {b}, MASK, {STRIDES_2})", x + y),
        (f"Muls({o}, {a}, 2.0F, MASK, {STRIDES_1})", 2 * x),
        (f"Duplicate({o}, 7.0F, MASK, 1, 8)", np.full_like(x, 7)),
        (f"Cast(out<half>(), {a}, RoundMode::CAST_RINT, MASK, {{1, 1, 4, 8}})", x.astype(f16)),
        (f"Select({o}, {selecting}, MASK, {STRIDES_2})", np.where(odd, x, y)),
        (f"Gather({o}, {a}, {cases.tensor(4 * order)}, 0, MASK, 8)", x[order]),
        (f"CreateVecIndex({o}, 5.0F, MASK, 1, 8)", 5 + np.arange(x.size, dtype=f32)),
    ]


def reductions(source, x, chosen):
    o, work = "out<float>()", "scratch(1024).ReinterpretCast<float>()"
    rows = np.where(chosen, x, 0).reshape(REPEATS, LANES)
    top = np.argmax(np.where(chosen, x, -np.inf))
    return [
        (f"ReduceSum({o}, {source}, {work}, MASK, 8)", x[chosen].sum(keepdims=True)),
        (f"ReduceMax({o}, {source}, {work}, MASK, 8)", x[chosen].max(keepdims=True)),
        (f"ReduceMin({o}, {source}, {work}, MASK, 8)", x[chosen].min(keepdims=True)),
        (
            f"ReduceMax({o}, {source}, {work}, MASK, 8, true)",
            np.array([x[top].view(np.uint32), top], np.uint32),
        ),
        (f"WholeReduceSum({o}, {source}, MASK, 1, 1, 8)", rows.sum(1)),
    ]


def add_all(cases):
    x, y = (cases.random.integers(-99, 99, LANES * REPEATS).astype(f32) for _ in range(2))
    x[[37, 140, 170]] = 100, 101, 102
    at = np.arange(x.size)
    forms = [
        ("", f"uint64_t(40), {REPEATS}", at % LANES < 40),
        (
            "uint64_t bits[] = {0xff00ff00ff, 0};",
            f"bits, {REPEATS}",
            (at % 16 < 8) & (at % 64 < 40),
        ),
        ("SetMaskCount(); uint64_t count[] = {150, 0};", "count, 1", at < 150),
    ]
    if cases.has_registers:  # the older chips make bits of a number, whatever the mode
        forms.append(("SetMaskCount();", "uint64_t(150), 1", at < 150))
    lanewise, source = lane_calls(cases, x, y), cases.tensor(x)
    for before, mask, chosen in forms:
        calls = [(call, only(result, chosen)) for call, result in lanewise]
        for call, result in calls + reductions(source, x, chosen):
            statement = f"{before} {call.replace('MASK', mask)}; SetMaskNorm(); ResetMask()"
            cases.add(statement, result)
