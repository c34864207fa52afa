"""Quantisation, selection and logic."""

import numpy as np

from .cases import f16, f32, out, padded

POLICIES = """
constexpr QuantizeConfig kGroups = {QuantizePolicy::PER_GROUP, false};
constexpr AntiQuantizeConfig kFromGroups = {AntiQuantizePolicy::PER_GROUP, false};
constexpr QuantizeConfig kByToken = {QuantizePolicy::PER_TOKEN, true, RoundMode::CAST_FLOOR};
constexpr QuantizeConfig kDownColumns = {QuantizePolicy::PER_GROUP, false, RoundMode::CAST_RINT, 0};
constexpr DequantizeConfig kAlongRows = {DequantizePolicy::PER_GROUP};
constexpr AntiQuantizeConfig kByChannel = {AntiQuantizePolicy::PER_CHANNEL, true};
"""


def to_int8(x):
    return np.clip(np.rint(x), -128, 127).astype(np.int8)


def add_quantization(cases):
    x, (scale, offset) = cases.normal(40, 96, dtype=f16) * 30, cases.normal(2, 96, dtype=f16)
    tensors = f"out<int8_t>(), {cases.tensor(x)}"
    cases.add(f"AscendQuant({tensors}, 2.0F, 0.5F, 999)", to_int8(x * 2 + 0.5).ravel()[:999])
    call = (
        f"AscendQuant<half>({tensors}, scratch(128), {cases.tensor(scale)}, {cases.tensor(offset)})"
    )
    cases.add(call, to_int8(x * scale + offset))

    sums, scales = cases.random.integers(-999, 999, (9, 72), np.int32), cases.normal(70)
    source, exact = cases.tensor(sums), f32(sums[:, :70]) * scales
    call = f"AscendDequant(out<float>(), {source}, {cases.tensor(scales)}, scratch(0)"
    cases.add(f"{call}, {{9, 72, 70}})", padded(exact, 72))
    words = cases.tensor(scales.view(np.uint32).astype(np.uint64) | np.uint64(7 << 32))
    cases.add(
        f"AscendDequant(out<half>(), {source}, {words}, {{9, 72, 70}})", padded(f16(exact), 80)
    )

    weights = to_int8(x[:12])
    tensors = "out<half>(), " + ", ".join(map(cases.tensor, (weights, offset, scale)))
    call = f"AscendAntiQuant<int8_t, half, false>({tensors}, 12, {{1, 96, 1, 96}})"
    cases.add(call, (weights + offset) * scale)
    call = f"AscendAntiQuant<int8_t, half, true>({tensors}, 96, {{12, 3, 12, 3}})"
    offsets, factors = (values[:36].reshape(12, 3).repeat(32, 1) for values in (offset, scale))
    cases.add(call, (weights + offsets) * factors)


def add_policies(cases):
    cases.declarations += POLICIES
    x, (scale, offset) = cases.normal(40, 96, dtype=f16) * 30, cases.normal(2, 96, dtype=f16)
    tensors = f"out<int8_t>(), {cases.tensor(x)}"
    channels = f"{cases.tensor(scale)}, {cases.tensor(offset)}"
    expected = to_int8(np.floor(f32(x) * scale[:40, None] + offset[:40, None]))
    cases.add(f"Quantize<kByToken>({tensors}, scratch(2048), {channels}, {{40, 96}})", expected)
    scales = cases.normal(2, 96)
    call = f"Quantize<kDownColumns>({tensors}, scratch(8192), {cases.tensor(scales)}, 0"
    cases.add(f"{call}, {{40, 96, 32}})", to_int8(x * scales.repeat(32, 0)[:40]))
    sums, groups = cases.random.integers(-999, 999, (9, 72), np.int32), cases.normal(9, 3)
    call = f"Dequantize<kAlongRows>(out<float>(), {cases.tensor(sums)}, {cases.tensor(groups)}, 0"
    cases.add(f"{call}, {{9, 72, 32}})", f32(sums) * groups.repeat(32, 1)[:, :72])
    weights = to_int8(x[:12])
    call = f"AntiQuantize<kByChannel>(out<half>(), {cases.tensor(weights)}, {channels}, {{12, 96}})"
    cases.add(call, f16((f32(weights) + offset) * scale))

    # Through the narrow floats and back, with values that they hold exactly.
    exact = cases.random.choice(f16([-6, -1.5, 0, 0.5, 3]), (2, 64))
    ones, twos = cases.tensor(np.ones(4, f16)), cases.tensor(np.full(4, 128, np.uint8))
    for narrow, factors, gain in (
        ("fp8_e4m3fn_t", ones, 1),
        ("hifloat8_t", ones, 1),
        ("fp4x2_e2m1_t", f"{twos}.ReinterpretCast<fp8_e8m0_t>()", 2),
    ):
        cases.add(
            f"auto narrow = scratch(256).ReinterpretCast<{narrow}>(); "
            f"Quantize<kGroups>(narrow, {cases.tensor(exact)}, {ones}, 0, {{2, 64, 32}}); "
            f"AntiQuantize<kFromGroups>(out<half>(), narrow, {factors}, 0, {{2, 64, 32}})",
            exact * gain,
        )


def add_selection(cases):
    x = cases.normal(7, 48)
    source = f"out<float>(), {cases.tensor(x)}"
    for dtype, pitch, room in ((np.uint8, 64, 544), (np.int32, 48, 1056), (bool, 48, 0)):
        mask = cases.random.integers(0, 3, (7, pitch)).astype(dtype)
        rest = f"{cases.tensor(mask)}, scratch({room}), {{7, 48, {pitch}}}"
        cases.add(f"SelectWithBytesMask({source}, 5, {rest})", np.where(mask[:, :48], f32(5), x))
        call = f"Select(out<float>(), 5, {cases.tensor(x)}, {rest})"
        cases.add(call, np.where(mask[:, :48], x, f32(5)))
    for pitch in (6, 8, 32, 64):
        mask = cases.random.integers(0, 2 if pitch == 64 else 256, (7, pitch), np.uint8)
        kept = mask if pitch == 64 else np.unpackbits(mask, 1, bitorder="little")
        call = f"DropOut({source}, {cases.tensor(mask)}, 0.5F, {{7, 48, {pitch}}})"
        cases.add(f"DropOutBitModeInit(); {call}", x * kept[:, :48] * 2)


def add_logic(cases):
    x, y = cases.random.integers(-1, 2, (2, 77)).astype(f32)
    x[:3] = [np.inf, -np.inf, np.nan]
    xs, ys = cases.tensor(x), cases.tensor(y)
    for call, arguments, expected in (
        ("IsNan", xs, np.isnan(x)),
        ("IsInf", xs, np.isinf(x)),
        ("IsFinite", xs, f32(np.isfinite(x))),
        ("LogicalNot", xs, np.logical_not(x)),
        ("LogicalAnd", f"{xs}, {ys}", np.logical_and(x, y)),
        ("LogicalOr", f"{xs}, {ys}", np.logical_or(x, y)),
        ("LogicalXor", f"{xs}, {ys}", np.logical_xor(x, y)),
        ("LogicalAnds", f"{xs}, 2.0F", x != 0),
        ("LogicalOrs", f"0.0F, {xs}", x != 0),
        ("Where", f"{xs}, {ys}, {cases.tensor(y > 0)}", np.where(y > 0, x, y)),
        ("Where", f"3.0F, {ys}, {cases.tensor(y > 0)}", np.where(y > 0, f32(3), y)),
        ("Clamp", f"{xs}, {ys}, 0.5F", np.clip(x, y, f32(0.5))),
        ("Fma", f"{ys}, {ys}, {xs}", y * y + x),
    ):
        cases.add(f"{call}({out(expected.dtype)}, {arguments}, 77)", expected)


def add_clamps_and_xor(cases):
    x = cases.normal(77)
    cases.add(f"ClampMin(out<float>(), {cases.tensor(x)}, 0.5F, 77)", np.maximum(x, f32(0.5)))
    a, b = cases.random.integers(-(2**15), 2**15, (2, 99), np.int16)
    cases.add(f"Xor(out<int16_t>(), {cases.tensor(a)}, {cases.tensor(b)})", a ^ b)
    sources = f"{cases.tensor(a & 63)}, {cases.tensor(b & 63)}"
    cases.add(f"ReduceXorSum(out<int16_t>(), {sources}, 99)", np.int16([((a ^ b) & 63).sum()]))


def philox(counter):
    """Seven rounds, with the key below."""
    a, b, c, d = (counter >> 32 * n & 0xFFFFFFFF for n in range(4))
    for n in range(7):
        a_high, a_low = divmod(a * 0xD2511F53, 2**32)
        c_high, c_low = divmod(c * 0xCD9E8D57, 2**32)
        keys = (0xA4093822 + n * 0x9E3779B9) % 2**32, (0x299F31D0 + n * 0xBB67AE85) % 2**32
        a, b, c, d = c_high ^ b ^ keys[0], c_low, a_high ^ d ^ keys[1], a_low
    return a, b, c, d


def add_random(cases):
    """A known answer that the authors of Philox publish with it."""
    key = "const PhiloxKey key = {0xa4093822, 0x299f31d0}"
    counter = "const PhiloxCounter counter = {0x243f6a87, 0x85a308d3, 0x13198a2e, 0x03707344}"
    second = np.ma.masked_equal(
        np.uint32([0] * 4 + [0xD16CFE09, 0x94FDCCEB, 0x5001E420, 0x24126EA1]), 0
    )
    cases.add(f"{key}; {counter}; PhiloxRandom<10>(out<uint32_t>(), key, counter, 8)", second)
    start = 2**96 - 70  # which carries into the last word
    words = np.uint32([[philox(start + row * 75 + n) for n in range(67)] for row in range(2)])
    counter = f"const PhiloxCounter counter = {{{2**32 - 70}U, ~0U, ~0U, 0}}"
    floats = (words.reshape(2, -1) % 2**23 / 2**23).astype(np.float32)
    cases.add(
        f"{key}; {counter}; PhiloxRandom(out<float>(), key, counter, {{300, 2, 268}})", floats
    )


def add_all(cases):
    add_quantization(cases)
    add_selection(cases)
    add_clamps_and_xor(cases)
    if cases.has_registers:
        add_policies(cases)
        add_logic(cases)
        add_random(cases)
