"""Reductions, broadcasts and other calls that change a shape."""

import numpy as np

from .cases import C_TYPES, f16, f32, out


def braces(shape):
    return "{" + ", ".join(map(str, shape)) + "}"


def add_reductions(cases):
    for rows, columns, room in ((5, 19, 0), (7, 150, 0), (7, 150, 4096), (300, 3, 0), (1, 900, 64)):
        pitch = -(-columns // 8) * 8
        x = cases.random.integers(-9, 9, (rows, pitch)).astype(f32)
        source, live = cases.tensor(x), x[:, :columns]
        shape = f"const uint32_t shape[] = {braces(live.shape)}"
        for name, pattern, expected in (
            ("Sum", "AR", live.sum(1)),
            ("Max", "AR", live.max(1)),
            ("Mean", "AR", live.mean(1)),
            ("Sum", "RA", live.sum(0)),
            ("Min", "RA", live.min(0)),
        ):
            call = f"Reduce{name}<float, Pattern::Reduce::{pattern}>"
            arguments = f"out<float>(), {source}, scratch({room}), shape, true"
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
    cases.add(f"const uint32_t shape[] = {{9, 20}}; {call}, shape, true)", flags[:, :20].max(1))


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
        (np.int8, (11, 1), (11, 64), 0),
        (np.int8, (11, 1), (11, 5), 512),
    ):
        x = cases.uniform(-99, 99, *source, dtype=dtype)
        shapes = f"const uint32_t to[] = {braces(target)}, from[] = {braces(source)}"
        call = f"Broadcast<{C_TYPES[x.dtype.name]}, {x.ndim}, 0>"
        arguments = f"{out(dtype)}, {cases.tensor(x)}, to, from, scratch({room})"
        cases.add(f"{shapes}; {call}({arguments})", np.broadcast_to(x, target))
    for dtype, count in ((np.int32, 1000), (f16, 77), (f32, 3)):
        cases.add(f"Arange({out(dtype)}, -5, 3, {count})", (np.arange(count) * 3 - 5).astype(dtype))


def add_all(cases):
    add_reductions(cases)
    add_broadcasts(cases)
