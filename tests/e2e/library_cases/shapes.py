"""Reductions, broadcasts and other calls that change a shape."""

import numpy as np

from .cases import C_TYPES, f16, f32, out


def braces(shape):
    return "{" + ", ".join(map(str, shape)) + "}"


def add_reductions(cases):
    for rows, columns, room in ((5, 19, 384), (7, 150, 3584), (300, 3, 8192), (1, 900, 3616)):
        pitch = -(-columns // 8) * 8
        x = cases.random.integers(-9, 9, (rows, pitch)).astype(f32)
        source, live = cases.tensor(x), x[:, :columns]
        shape = f"const uint32_t shape[] = {braces(live.shape)}"
        matrix = cases.tensor(live.copy()) if cases.has_registers else source
        for name, pattern, expected in (
            ("Sum", "AR", live.sum(1)),
            ("Max", "AR", live.max(1)),
            ("Mean", "AR", live.mean(1)),
            ("Sum", "RA", live.sum(0)),
            ("Min", "RA", live.min(0)),
        ):
            call = f"Reduce{name}<float, Pattern::Reduce::{pattern}>"
            arguments = f"out<float>(), {matrix}, scratch({room}), shape, true"
            cases.add(f"{shape}; {call}({arguments})", expected, ulps=1)
        params = braces((rows, pitch, columns))
        cases.add(f"Sum(out<float>(), {source}, scratch({room}), {params})", live.sum(1))
    x = cases.uniform(0, 900, 3, 160, dtype=f16)
    expected = x[:, :150].mean(1, dtype=float).astype(f16)
    cases.add(
        f"Mean<half, float>(out<half>(), {cases.tensor(x)}, {{3, 160, 150}})", expected, ulps=1
    )
    flags = (cases.uniform(0, 1, 9, 32) < 0.05).astype(np.uint8)
    call = f"ReduceAny<uint8_t, Pattern::Reduce::AR>(out<uint8_t>(), {cases.tensor(flags)}"
    live = 32 if cases.has_registers else 20
    cases.add(
        f"const uint32_t shape[] = {{9, {live}}}; {call}, shape, true)", flags[:, :live].max(1)
    )


def add_broadcasts(cases):
    for dtype, source, target, room in (
        (f32, (19, 1), (19, 72), 0),
        (f32, (19, 1), (19, 13), 512),
        (f32, (19, 1), (19, 13), 0),
        (f32, (1, 24), (5, 24), 0),
        (f32, (1, 1), (1, 99), 0),
        (f32, (1, 1), (1, 3), 32),
        (f32, (3, 1, 8, 1), (3, 2, 8, 16), 0),
        (f32, (1, 3, 1), (2, 3, 5), 0),
        (f16, (43, 1), (43, 32), 0),
        (f16, (1, 7), (5, 7), 0),
        (f16, (5, 1, 3), (5, 7, 3), 0),
        (np.int8, (1, 9, 1), (3, 9, 5), 0),
        (np.int64, (7, 1, 3), (7, 2, 3), 0),
        (np.int8, (11, 1), (11, 64), 0),
        (np.int8, (11, 1), (11, 5), 512),
    ):
        if not cases.has_registers and (len(source) > 2 or source == (1, 7)):
            continue
        x = cases.uniform(-99, 99, *source, dtype=dtype)
        shapes = f"const uint32_t to[] = {braces(target)}, from[] = {braces(source)}"
        call = f"Broadcast<{C_TYPES[x.dtype.name]}, {x.ndim}, {int(source[-1] == 1)}>"
        arguments = f"{out(dtype)}, {cases.tensor(x)}, to, from, scratch({room})"
        cases.add(f"{shapes}; {call}({arguments})", np.broadcast_to(x, target))
    if cases.has_registers:
        x = cases.normal(2, 1, 8)
        shapes = "const uint32_t to[] = {2, 5, 8}, from[] = {2, 1, 8}; BroadcastTiling t"
        call = f"Broadcast(out<float>(), {cases.tensor(x)}, to, from, &t)"
        statement = f"{shapes}; GetBroadcastTilingInfo<float>(3, to, from, false, t); {call}"
        cases.add(statement, np.broadcast_to(x, (2, 5, 8)))
    for dtype, count in ((np.int32, 1000), (f16, 80), (f32, 3)):
        cases.add(f"Arange({out(dtype)}, -5, 3, {count})", (np.arange(count) * 3 - 5).astype(dtype))


def add_running_sums(cases):
    cases.declarations += "constexpr CumSumConfig kDown = {false, false, true};"
    for dtype, rows in ((f32, 16), (f32, 3), (f16, 5)):
        x = cases.random.integers(-9, 9, (rows, 48)).astype(dtype)
        arguments = f"({out(dtype)}, {out(dtype, 1)}, {cases.tensor(x)}, {{{rows}, 48}})"
        cases.add(f"CumSum{arguments}", x.cumsum(1), x.cumsum(1)[-1])
        cases.add(f"CumSum<{C_TYPES[x.dtype.name]}, kDown>{arguments}", x.cumsum(0), x.sum(0))


def add_padding(cases):
    x = cases.normal(5, 27, dtype=f16)
    call = f"Pad(out<half>(), {cases.tensor(x)}, {{2, 3, 7}}, PadTiling{{5, 27, 27}})"
    cases.add(call, np.pad(x, ((0, 0), (2, 3)), constant_values=7))
    x = cases.normal(5, 24)
    tensors = f"out<float>(), {cases.tensor(x)}"
    expected = np.pad(x[:, :21], ((0, 0), (0, 3)), constant_values=7)
    cases.add(f"Pad({tensors}, {{0, 3, 7}}, PadTiling{{5, 24, 21}})", expected)
    cases.add(f"UnPad({tensors}, {{0, 3}}, UnPadTiling{{5, 24}})", x[:, :21])


def in_format(x, name):
    """The last two axes in ND or NZ, with padding that may hold anything."""
    *lead, rows, columns = x.shape
    height = rows + -rows % 16 if name == "NZ" else rows
    result = np.ma.masked_array(np.zeros((*lead, height, columns + -columns % 16), x.dtype), True)
    result[..., :rows, :columns] = x
    return result.reshape(*lead, height, -1, 16).swapaxes(-3, -2) if name == "NZ" else result


def add_transposes(cases):
    def add(name, source, shape, expected, call="Transpose"):
        tiling = f"ConfusionTransposeTiling{braces((16, *shape))}"
        tensors = f"out<half>(), {cases.tensor(np.ma.getdata(source))}"
        cases.add(f"{call}({tensors}, TransposeType::TRANSPOSE_{name}, {tiling})", expected)

    for shape in ((1, 2, 5, 32), (2, 3, 4, 10)):
        x = cases.normal(*shape, dtype=f16)
        joined = x.swapaxes(1, 2).reshape(shape[0], shape[2], -1)
        for to in ("ND", "NZ"):
            add(f"NZ2{to}_0213", in_format(x, "NZ"), shape, in_format(x.swapaxes(1, 2), to))
            add(f"NZ2{to}_012_WITH_N", in_format(joined, "NZ"), shape, in_format(x, to))
            add(f"NZ2{to}_012_WITHOUT_N", in_format(x, "NZ"), shape, in_format(joined, to))
    x = cases.normal(3, 16, 32, dtype=f16)
    add("ND2ND_ONLY", x[0], x.shape[1:], x[0].T, "ConfusionTranspose")
    for axes in ("021", "102", "210"):
        add(f"ND2ND_{axes}", x, x.shape, x.transpose([int(axis) for axis in axes]))


def add_formats(cases):
    cases.declarations += (
        "constexpr TransDataConfig kPack = {DataFormat::NCDHW, DataFormat::NDC1HWC0};"
        "constexpr TransDataConfig kUnpack = {DataFormat::FRACTAL_Z_3D, DataFormat::NCDHW};"
    )
    layout = "auto shape = MakeLayout(MakeShape(2, 19, 2, 1, 3), MakeStride()); "
    params = "TransDataParams<decltype(shape), decltype(shape)>{shape, shape}"
    x = cases.normal(2, 19, 2, 3, dtype=f16)
    channels = np.pad(x, ((0, 14), (0, 13), (0, 0), (0, 0))).reshape(16, 2, 16, 2, 3)
    planes = in_format(x, "ND")
    source = cases.tensor(planes.filled(9))
    expected = channels[:2].transpose(0, 3, 1, 4, 2)
    cases.add(f"{layout}TransData<kPack>(out<half>(), {source}, {params})", expected)
    source = cases.tensor(channels.transpose(3, 1, 4, 0, 2))
    cases.add(f"{layout}TransData<kUnpack>(out<half>(), {source}, {params})", planes)


def add_all(cases):
    add_reductions(cases)
    add_broadcasts(cases)
    add_running_sums(cases)
    add_padding(cases)
    add_transposes(cases)
    add_formats(cases)
