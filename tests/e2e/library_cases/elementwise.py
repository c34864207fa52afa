"""Mathematical functions and activations."""

import math

import numpy as np

from .cases import f16, f32, out

INF, NAN = np.inf, np.nan


def sigmoid(x):
    return 1 / (1 + np.exp(-x))


def gelu(x):
    return 0.5 * x * (1 + np.tanh(math.sqrt(2 / math.pi) * (x + 0.044715 * x**3)))


def faster_gelu_v2(x):
    return x * (
        np.sign(x) * (-0.1444 * (np.minimum(abs(0.7071 * x), 1.769) - 1.769) ** 2 + 0.5) + 0.5
    )


lgamma = np.vectorize(math.lgamma)


def digamma(x):
    return (lgamma(x + 1e-6) - lgamma(x - 1e-6)) / 2e-6


# name: reference, range, special inputs, the size below which errors are absolute
FUNCTIONS = {
    "Floor": (np.floor, (-9, 9), [INF, NAN, 1e20], 0),
    "Ceil": (np.ceil, (-9, 9), [], 0),
    "Round": (np.rint, (-9, 9), [0.5, 1.5, -2.5], 0),
    "Trunc": (np.trunc, (-9, 9), [], 0),
    "Frac": (lambda x: x - np.trunc(x), (-9, 9), [], 0),
    "Sign": (np.sign, (-9, 9), [0, INF, -1e-40], 0),
    "Log": (np.log, (0, 9), [0, -1], 0),
    "Log2": (np.log2, (0, 9), [], 0),
    "Log10": (np.log10, (0, 9), [], 0),
    "Sin": (np.sin, (-900, 900), [0, 1e-9, INF, 60000], 0),
    "Cos": (np.cos, (-900, 900), [0, NAN], 0),
    "Tan": (np.tan, (-9, 9), [], 0),
    "Asin": (np.arcsin, (-1, 1), [1, -1, 0, 2], 0),
    "Acos": (np.arccos, (-1, 1), [1, -1, 0, 2], 0),
    "Atan": (np.arctan, (-4, 4), [0, -INF, 1e-20], 0),
    "Sinh": (np.sinh, (-4, 4), [0, 1e-20, -INF], 1),
    "Cosh": (np.cosh, (-4, 4), [INF], 0),
    "Tanh": (np.tanh, (-9, 9), [INF, -INF, 100], 1),
    "Asinh": (np.arcsinh, (-9, 9), [1e-20, -1e18, INF], 1),
    "Acosh": (np.arccosh, (1, 9), [1, 0, -5, 1e30], 1),
    "Atanh": (np.arctanh, (-1, 1), [1, -1, 1e-20, 2], 1),
    "Erf": (np.vectorize(math.erf), (-5, 5), [INF, 1e-20], 0),
    "Erfc": (np.vectorize(math.erfc), (-3, 3), [INF, -INF], 0),
    "Lgamma": (lgamma, (-3, 30), [1, 2, 1e20], 4),
    "Digamma": (digamma, (-3, 30), [], 4),
    "Sigmoid": (sigmoid, (-9, 9), [INF, -200], 0),
    "Gelu": (gelu, (-5, 5), [100, -100], 1),
    "FasterGelu": (lambda x: x * sigmoid(1.702 * x), (-5, 5), [], 1),
    "FasterGeluV2": (faster_gelu_v2, (-5, 5), [], 1),
}


def add_function(cases, call, reference, *sources, rest="", floor=0, ulps=8):
    dtype = sources[0].dtype
    with np.errstate(all="ignore"):
        expected = reference(*(x.astype(float) for x in sources)).astype(dtype)
    tensors = ", ".join(cases.tensor(x) for x in sources)
    cases.add(f"{call}({out(dtype)}, {tensors}{rest})", expected, ulps=ulps, floor=floor)


def add_functions(cases):
    for name, (reference, (low, high), special, floor) in FUNCTIONS.items():
        x = np.append(cases.uniform(low, high, 150), f32(special))
        add_function(cases, name, reference, x, rest=", scratch(3072)", floor=floor)
    for name in ("Floor", "Tanh", "Sigmoid", "Gelu"):
        x = cases.uniform(-3, 3, 201, dtype=f16)
        add_function(cases, name, FUNCTIONS[name][0], x, floor=1, ulps=2)
    huge = f32(10) ** cases.uniform(0, 38, 99)
    cases.declarations += "static constexpr SinConfig kAnyAngle = {SinAlgo::RADIAN_REDUCTION};"
    add_function(cases, "Sin<float, false, kAnyAngle>", np.sin, huge, floor=1)

    x, y = cases.normal(2, 150) * 3
    add_function(cases, "Silu", lambda x: x * sigmoid(x), x, rest=", 150")
    add_function(cases, "GeGLU", lambda x, y: x * gelu(y), x, y, floor=1)
    add_function(cases, "ReGlu", lambda x, y: x * np.maximum(y, 0), x, y)
    add_function(cases, "SwiGLU", lambda x, y: x * y * sigmoid(y / 2), x, y, rest=", 0.5F")
    add_function(cases, "Fmod", np.fmod, f32([*x, 6, 1]), f32([*y, 3, 0]), floor=4)
    if cases.has_registers:
        cases.declarations += "constexpr FmodConfig kExact = {FmodAlgo::ITERATION_COMPENSATION};"
        far = f32([*x * 1e4, 6, 1, 1]), f32([*y, 3, 0, INF])
        add_function(cases, "Fmod<float, false, kExact>", np.fmod, *far, ulps=0)
        add_function(cases, "Hypot", np.hypot, f32([*x, 0, 1e30, INF]), f32([*y, 0, 1e30, NAN]))
    bases, exponents = np.meshgrid(
        f32([-INF, -2, -1, -0.5, 0, 0.5, 1, 3, INF, NAN]), f32([-INF, -3, 0, 0.5, 2, 3, INF, NAN])
    )
    add_function(cases, "Power", np.power, bases, exponents)
    cases.declarations += "constexpr PowerConfig kLong = {PowerAlgo::DOUBLE_FLOAT_TECH};"
    wide = f32(10) ** cases.uniform(-9, 9, 300)
    logarithms = cases.uniform(-80, 80, 300)
    sources = np.append(bases, wide), np.append(exponents, logarithms / np.log(wide))
    add_function(cases, "Power<float, false, kLong>", np.power, *sources, ulps=2)
    add_function(cases, "Power", lambda x: x**3, x, rest=", 3", ulps=16)
    whole = np.arange(-9, 10, dtype=np.int32)
    cases.add(f"Power(out<int32_t>(), {cases.tensor(whole)}, 7)", whole**7)


def add_rarer_calls(cases):
    x = cases.normal(150) * 3
    add_function(cases, "Swish", lambda x: x * sigmoid(2 * x), x, rest=", 150, 2.0F")
    add_function(cases, "ClampMax", lambda x: np.minimum(x, 1), x, rest=", 1.0F, 150")
    cases.add("ArithProgression<float>(out<float>(), 3, 2, 104)", 3 + 2 * np.arange(104, dtype=f32))
    shapes = "const uint32_t to[] = {3, 16}, from[] = {1, 16}"
    cases.add(
        f"{shapes}; BroadCast<float, 2, 0>(out<float>(), {cases.tensor(x)}, to, from)",
        np.tile(x[:16], 3),
    )
    bits = f32(x[:48].reshape(3, 16) > -3)
    for name, values, expected in (
        ("All", bits, bits.min(0)),
        ("Prod", bits + 1, (bits + 1).prod(0)),
    ):
        call = f"Reduce{name}<float, Pattern::Reduce::RA>"
        cases.add(f"{shapes}; {call}(out<float>(), {cases.tensor(values)}, to, true)", expected)
    if not cases.has_registers:
        return
    add_function(cases, "Rint", np.rint, x, rest=", 150")
    call = f"SinCos(out<float>(), out<float>(1), {cases.tensor(x)}, 150)"
    cases.add(call, np.sin(x), np.cos(x), ulps=8, floor=1)
    a, b = cases.random.integers(-999, 999, (2, 150), np.int32)
    both = f"{cases.tensor(a)}, {cases.tensor(b)}"
    for name, expected in (("And", a & b), ("Or", a | b), ("Xor", a ^ b)):
        cases.add(f"Bitwise{name}(out<int32_t>(), {both}, 150)", expected)
    cases.add(f"BitwiseNot(out<int32_t>(), {cases.tensor(a)}, 150)", ~a)


def add_overloads(cases):
    x = cases.normal(333)
    source, expected = cases.tensor(x), sigmoid(x.astype(float)).astype(f32)
    for rest, count in (("", 333), (", 77", 77), (", scratch(256)", 333)):
        cases.add(f"Sigmoid(out<float>(), {source}{rest})", expected[:count], ulps=4)
    cases.add(f"Sin(out<float>(), {source}, scratch(768), 9)", np.sin(x[:9]), ulps=8)
    in_place = f"Muls(out<float>(), {source}, 1, 333); Gelu(out<float>(), out<float>(), 333)"
    cases.add(in_place, gelu(x.astype(float)).astype(f32), ulps=8, floor=1)


def add_all(cases):
    add_functions(cases)
    add_rarer_calls(cases)
    add_overloads(cases)
