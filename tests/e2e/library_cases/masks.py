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
    selecting = f"{bits}, {a}, {b}, SELMODE::VSEL_CMPMASK_SPR"
    return [
        (f"Abs({o}, {a}, MASK, {STRIDES_1})", np.abs(x)),
        (f"Add({o}, {a}, {b}, MASK, {STRIDES_2})", x + y),
        (f"Muls({o}, {a}, 2.0F, MASK, {STRIDES_1})", 2 * x),
        (f"Duplicate({o}, 7.0F, MASK, 1, 8)", np.full_like(x, 7)),
        (f"Cast(out<half>(), {a}, RoundMode::CAST_RINT, MASK, {{1, 1, 4, 8}})", x.astype(f16)),
        (f"Select({o}, {selecting}, MASK, {STRIDES_2})", np.where(odd, x, y)),
        (f"Gather({o}, {a}, {cases.tensor(4 * order)}, 0, MASK, 8)", x[order]),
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


def by_groups(cases, source, x, chosen):
    """For a group without lanes, only the newer chips write a result."""
    for name, size, fold, identity in (
        ("BlockReduceMax", 8, np.max, -np.inf),
        ("PairReduceSum", 2, np.sum, 0),
    ):
        values = fold(np.where(chosen, x, f32(identity)).reshape(-1, size), 1)
        written = chosen.reshape(-1, size).any(1) | cases.has_registers
        yield f"{name}(out<float>(), {source}, TURNED, 1, 1, 8)", only(values, written)


def add_odd_ones(cases, x):
    """The calls that treat the mask in a way of their own, and the mask that calls leave."""
    a, o, at = cases.tensor(x), "out<float>()", np.arange(x.size)
    bits = cases.tensor(np.full(32, 0xFF, np.uint8))
    counting = "SetMaskCount(); SetVectorMask<float, MaskMode::COUNTER>"
    statements = {
        f"{counting}(150); Adds<float, false>({o}, {a}, 0.0F, 0, 1, {{}})": at < 150,
        f"{counting}(40); Copy<float, false>({o}, {a}, 0, 3, {{1, 1, 8, 8}})": at % 64 < 40,
        f"{counting}(72); Copy<float, false>({o}, {a}, 0, 2, {{1, 1, 12, 12}})": at % 96 < 72,
        f"{counting}(150); Copy<float, false>({o}, {a}, 0, 1, {{1, 1, 0, 0}})": at < 150,
        f"SetVectorMask<float>(20); Select<float, uint8_t, false>({o}, {bits}, {a}, {a}, "
        "SELMODE::VSEL_CMPMASK_SPR, 8, 1, {})": at < 8,
    }
    spare = "scratch(512).ReinterpretCast<float>()"
    for call, left_by_older in (
        (f"Abs({spare}, {a}, 100)", 64),
        (f"Abs({spare}, {a}, 8, 1, {{}})", 8),
        (f"Compare(scratch(32), {a}, {a}, CMPMODE::LT, 64)", 20),
        (f"Compares(scratch(32), {a}, 1.0F, CMPMODE::LT, 8, 1, {{}})", 20),
    ):
        statement = (
            f"SetVectorMask<float>(20); {call}; Adds<float, false>({o}, {a}, 0.0F, 0, 1, {{}})"
        )
        statements[statement] = at < (20 if cases.has_registers else left_by_older)
    for statement, chosen in statements.items():
        cases.add(f"{statement}; SetMaskNorm(); ResetMask()", only(x, chosen))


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
        if cases.has_registers or "Count" not in before:
            calls.append(
                ("CreateVecIndex(out<float>(), 5.0F, MASK, 1, 8)", only(f32(5 + at), chosen))
            )
        calls += [*reductions(source, x, chosen), *by_groups(cases, source, x, chosen)]
        turned = ", ".join(reversed(mask.split(", ")))
        for call, result in calls:
            call = call.replace("MASK,", f"{mask},").replace("TURNED", turned)
            cases.add(f"{before} {call}; SetMaskNorm(); ResetMask()", result)
    add_odd_ones(cases, x)
