"""Softmax and the normalisations."""

import numpy as np

from .cases import f16, f32, out, padded


def blocks(column, dtype=f32):
    """A number for each row, filling a block."""
    return np.repeat(column.astype(dtype).reshape(-1, 1), 32 // np.dtype(dtype).itemsize, 1)


def to_nz(x):
    return x.reshape(len(x), -1, 16).swapaxes(0, 1).copy()


def exponentials(x, largest=None):
    top = x.max(1, keepdims=True).astype(float)
    top = top if largest is None else np.maximum(top, largest)
    raised = np.exp(x - top)
    return raised, raised.sum(1, keepdims=True), top


def add_softmax(cases):
    for dtype, rows, pitch, live, room in (
        (f32, 11, 104, 100, 704),
        (f32, 19, 72, 72, 3488),
        (f16, 9, 208, 200, 16384),
    ):
        room = 16384 if cases.has_registers else room
        x = cases.normal(rows, pitch, dtype=dtype)
        raised, total, top = exponentials(x[:, :live])
        shape = f"SoftMaxTiling(), {{{rows}, {pitch}, {rows}, {live}}}"
        outputs = ", ".join(out(dtype, part) for part in range(3))
        result = padded((raised / total).astype(dtype), pitch)
        sums, maxima, source = blocks(total, dtype), blocks(top, dtype), cases.tensor(x)
        cases.add(
            f"SoftMax({outputs}, {source}, scratch({room}), {shape})",
            result,
            sums,
            maxima,
            ulps=8,
            floor=1e-3,
        )
        given = f"{cases.tensor(sums)}, {cases.tensor(maxima)}"
        cases.add(
            f"SimpleSoftMax({out(dtype)}, {given}, {source}, {shape})", result, ulps=8, floor=1e-3
        )

    x, dy = cases.normal(2, 16, 48)
    raised, total, top = exponentials(x)
    shape, outputs = "{16, 48, 16, 48}", "out<float>(), out<float>(1), out<float>(2)"
    call = f"SoftMax<float, false, false, true>({outputs}, {cases.tensor(to_nz(x))}"
    call += f", SoftMaxTiling(), {shape})"
    cases.add(call, to_nz(f32(raised / total)), blocks(total), blocks(top), ulps=8)
    source = cases.tensor(x)
    room = 16384 if cases.has_registers else 992
    call = f"LogSoftMax({outputs}, {source}, scratch({room}), SoftMaxTiling(), {shape})"
    cases.add(call, f32(np.log10(raised / total)), blocks(total), blocks(top), ulps=8)
    front, tensors = (x * dy).sum(1, keepdims=True), f"out<float>(), {cases.tensor(dy)}, {source}"
    cases.add(
        f"SoftmaxGradFront({tensors}, SoftMaxTiling(), {shape})", blocks(front), ulps=8, floor=9
    )
    call = f"SoftmaxGrad({tensors}, scratch(2048), SoftMaxTiling(), false, {shape})"
    cases.add(call, (dy - front) * x, ulps=8, floor=9)
    marked = f"{cases.tensor(blocks(top))}, {f32(top[3, 0]).view(np.uint32)}U"
    call = f"Muls(out<float>(), {source}, 1, {x.size});"
    call += f" AdjustSoftMaxRes(out<float>(), {marked}, 7, {shape})"
    cases.add(call, np.where(top == top[3], f32(7), x))


def add_flash(cases):
    room = 16384 if cases.has_registers else 2400
    x = cases.normal(10, 80, dtype=f16)
    old_sum, old_max = cases.uniform(1, 3, 2, 10, 1)
    raised, total, top = exponentials(x, old_max)
    factor = np.exp(old_max - top)
    total += factor * old_sum
    outputs = f"out<half>(), out<float>(1), out<float>(2), {cases.tensor(x)}, out<half>(3)"
    old = f"{cases.tensor(blocks(old_sum))}, {cases.tensor(blocks(old_max))}"
    shape, moments = "{10, 80, 10, 80}", (blocks(total), blocks(top))
    call = (
        f"SoftmaxFlashV2<half, true>({outputs}, {old}, scratch({room}), SoftMaxTiling(), {shape})"
    )
    cases.add(call, f16(raised), *moments, blocks(factor, f16), ulps=4)
    call = f"SoftmaxFlash({outputs}, {old}, SoftMaxTiling(), true, {shape})"
    cases.add(call, f16(raised / total), *moments, blocks(factor * old_sum / total, f16), ulps=4)
    cases.declarations += (
        "constexpr SoftmaxConfig kDense = {true, 0, 0, SoftmaxMode::SOFTMAX_OUTPUT_WITHOUT_BRC};"
    )
    call = f"SoftmaxFlashV2<half, true, false, false, false, kDense>({outputs}"
    call += f", {cases.tensor(old_sum)}, {cases.tensor(old_max)}"
    call += f", scratch({room}), SoftMaxTiling(), {shape})"
    cases.add(call, f16(raised), f32(total), f32(top), f16(factor), ulps=4)


def add_flash_with_means(cases):
    """With 512 columns, the estimate of each eighth's mean is exact."""
    x, gain = cases.normal(3, 512, dtype=f16), 15
    old_mean, old_sum, old_max = cases.uniform(0.1, 0.2, 3, 3, 1)
    parts = x.astype(float).reshape(3, 8, 64)
    own_mean = x.mean(1, float, keepdims=True)
    shifted = (parts + (parts.mean(2, keepdims=True) - own_mean[..., None]) * gain).reshape(x.shape)
    mean = (own_mean + 2 * old_mean) / 3
    earlier = old_max + (old_mean - mean) * gain
    raised, total, top = exponentials(shifted + (own_mean - mean) * gain, earlier)
    old = ", ".join(cases.tensor(blocks(values)) for values in (old_mean, old_sum, old_max))
    cases.add(
        "SoftmaxFlashV3<half, float, true>(out<half>(), out<float>(1), out<float>(2), "
        f"out<float>(3), {cases.tensor(x)}, {cases.tensor(blocks(top, f16))}, {old}, "
        "SoftMaxTiling(), {3, 512, 3, 512, 3, 8, 0.9375F})",
        f16(raised),
        *(blocks(values) for values in (mean, total + np.exp(earlier - top) * old_sum, top)),
        ulps=16,
        floor=1e-2,
    )


def standardized(x, axis=1):
    mean, variance = x.mean(axis, float, keepdims=True), x.var(axis, float, keepdims=True)
    return (x - mean) / np.sqrt(variance + 0.25), mean, variance


def add_norms(cases, dtype):
    def add(fields, call, *results):
        settings = "".join(f"t.{name} = {value}; " for name, value in fields.items())
        tiling = f"{call.split('(')[0]}Tiling t; {settings}"
        cases.add(tiling + call, *(r.astype(dtype) for r in results), ulps=8, floor=4)

    x, dy = cases.normal(2, 11, 96, dtype=dtype)
    gamma, beta = cases.normal(2, 96, dtype=dtype)
    xs, dys, gammas, betas = (cases.tensor(values) for values in (x, dy, gamma, beta))
    one, two, three = (", ".join(out(dtype, part) for part in range(n)) for n in (1, 2, 3))
    shape = {"bLength": 1, "sLength": 11, "hLength": 96, "originalHLength": 96}
    weighed = f"{three}, {xs}, {gammas}, {betas}"
    y, mean, variance = standardized(x)
    add(shape, f"LayerNorm({weighed}, scratch(4096), 0.25F, t)", y * gamma + beta, mean, variance)
    size = np.sqrt((x.astype(float) ** 2).mean(1, keepdims=True) + 0.25)
    add(shape, f"RmsNorm({one}, {xs}, {gammas}, scratch(800), 0.25F, t)", x / size * gamma)

    deviation, g = np.sqrt(variance + 0.25), dy * gamma.astype(float)
    dx = (g - g.mean(1, keepdims=True) - y * (g * y).mean(1, keepdims=True)) / deviation
    moments = f"{cases.tensor(variance.astype(dtype))}, {cases.tensor(mean.astype(dtype))}"
    add(shape, f"LayerNormGrad({two}, {dys}, {xs}, {moments}, {gammas}, 0.25F, t)", dx, y)
    call = f"LayerNormGradBeta({two}, {xs}, {dys}, scratch(1024), t)"
    add(shape, call, (x * dy.astype(float)).sum(0), dy.sum(0, float))

    call = f"LayerNorm({one}, out<float>(1), out<float>(2), {xs}, {gammas}, {betas}, 0.25F"
    results = (y * gamma + beta).astype(dtype), f32(mean), f32(1 / deviation)
    cases.add(f"{call}, {{11, 96, 96}}, {{}})", *results, ulps=8, floor=4)
    moments = f"{cases.tensor(f32(mean))}, {cases.tensor(f32(variance))}"
    call = f"Normalize({one}, out<float>(1), {moments}, {xs}, {gammas}, {betas}, 0.25F"
    cases.add(f"{call}, {{11, 96, 96}})", results[0], results[2], ulps=8, floor=4)

    y, *moments = standardized(2.0 * x.astype(float) + dy)
    call = f"DeepNorm({three}, {xs}, {dys}, {betas}, {gammas}, 2, 0.25F, t)"
    add(shape, call, y * gamma + beta, *moments)
    y, *moments = standardized(x, 0)
    result = y * gamma[:11, None] + beta[:11, None]
    add(
        {"originalBLength": 11, "meanVarSize": 96},
        f"BatchNorm({weighed}, 0.25F, t)",
        result,
        *moments,
    )
    y, *moments = standardized(x[:10])
    result = y.reshape(2, 15, 32) * gamma[:15, None] + beta[:15, None]
    shape = {"n": 2, "c": 15, "hw": 32, "g": 5, "d": 3}
    add(shape, f"GroupNorm({weighed}, 0.25F, t)", result, *moments)


def add_welford(cases):
    x = cases.normal(120) + 5
    state = "out<float>(2), out<float>(3)"
    steps = "Duplicate(out<float>(2), 0, 48); Duplicate(out<float>(3), 0, 48); " + "".join(
        f"WelfordUpdate({state}, {state}, {cases.tensor(part)}, scratch(768), "
        f"{{1, 48, {part.size}, 1.0F / {i + 1}}}); "
        for i, part in enumerate(np.split(x, [48, 96]))
    )
    para = "{3, 48, 3, 24, 2, 24, 1.0F / 48, 1.0F / 120}"
    call = f"WelfordFinalize(out<float>(), out<float>(1), {state}, scratch(256), {para})"
    anything = np.ma.masked_all(48, f32)
    cases.add(steps + call, f32([x.mean()]), f32([x.var()]), anything, anything, ulps=16)


def add_all(cases):
    add_softmax(cases)
    add_flash(cases)
    add_flash_with_means(cases)
    add_norms(cases, f32)
    add_norms(cases, f16)
    add_welford(cases)
