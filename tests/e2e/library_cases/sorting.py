"""TopK and Sort, against a stable sort."""

import numpy as np

from .cases import C_TYPES, f16, f32, out, padded


def ranked(x, descends):
    """The order along the last axis: a NaN by its sign, and the earlier of equal values first."""
    direction, is_nan = -1 if descends else 1, np.isnan(x)
    sides = is_nan * np.where(np.signbit(x), -1, 1)
    return np.lexsort((direction * np.where(is_nan, 0, x.astype(float)), direction * sides))


def with_ties(cases, dtype, *shape):
    x = cases.random.integers(-20, 20, shape).astype(dtype)
    if x.dtype.kind == "f":
        x[..., 3:9] = [np.inf, np.nan, -np.inf, -0.0, np.nan, -np.nan]
    return x


def add_topk(cases, dtype, rows, inner, k, *, largest, labelled=False, flags=False, room=None):
    x = with_ties(cases, dtype, rows, inner)
    is_small = inner == 32
    labels = cases.random.permutation(x.size).astype(np.int32).reshape(x.shape)
    labels = labels if is_small else labels[:1]
    order = ranked(x, largest)[:, :k]
    values = np.take_along_axis(x, order, 1)
    indices = (np.take_along_axis(labels, order, 1) if labelled else order).astype(np.int32)
    finished = np.arange(rows) % 2 == 1
    if flags:
        indices[finished] = inner - 1
    if not is_small:
        values = padded(values, k + -k % (32 // x.itemsize))
        indices = padded(indices, k + -k % 8)
    if room is None:  # what the vendor's tiling asks for
        room = (8 + 4 * (not labelled) + x.itemsize * (not largest)) * x.size + 64
        room = room if is_small else (16 + 4 * (not labelled)) * inner
    mode = "TOPK_NSMALL" if is_small else "TOPK_NORMAL"
    options = f"{C_TYPES[x.dtype.name]}, {labelled:d}, {flags:d}, false, TopKMode::{mode}"
    sources = f"{cases.tensor(x)}, {cases.tensor(labels) if labelled else '{}'}"
    cases.add(
        f"TopK<{options}>({out(dtype)}, out<int32_t>(1), {sources}, {cases.tensor(finished)}, "
        f"scratch({room}), {k}, {{}}, {{{rows}, {inner}, {inner - 1}}}, {largest:d})",
        values,
        indices,
    )


def add_sorts(cases):
    for dtype, count in ((f32, 32), (f32, 128), (f32, 160), (f16, 736)):
        x = with_ties(cases, dtype, count)
        order, name = ranked(x, descends=True), C_TYPES[x.dtype.name]
        labels = np.arange(count, dtype=np.uint32)[::-1]
        cases.add(
            f"LocalTensor<{name}> scores, spare = scratch({16 * count}).ReinterpretCast<{name}>(); "
            f"Concat(scores, {cases.tensor(x)}, spare, {count // 16}); "
            f"Sort<{name}, true>(spare, scores, {cases.tensor(labels)}, "
            f"spare[GetSortOffset<{name}>({count})], {count // 32}); "
            f"Extract({out(dtype)}, out<uint32_t>(1), spare, {count // 32})",
            x[order],
            labels[order],
        )
    for dtype in (f32, np.int64) if cases.has_registers else (f32,):
        x = with_ties(cases, dtype, 77)
        order = ranked(x, descends=False).astype(np.uint32)
        cases.add(f"Sort({out(dtype)}, out<uint32_t>(1), {cases.tensor(x)}, 77)", x[order], order)
        labels = cases.random.permutation(77).astype(np.int32)
        sources = f"{cases.tensor(x)}, {cases.tensor(labels)}"
        cases.add(f"Sort({out(dtype)}, out<int32_t>(1), {sources}, 77)", x[order], labels[order])


def add_sorts_of_bits(cases):
    """Values from the whole range of each type, half of them twice."""
    for dtype in (np.int8, np.uint16, np.int32, np.uint64):
        x = np.frombuffer(cases.random.bytes(100 * np.dtype(dtype).itemsize), dtype)
        x = np.concatenate([x, x[:51]])
        order = np.argsort(x, kind="stable").astype(np.uint32)
        cases.add(f"Sort({out(dtype)}, out<uint32_t>(1), {cases.tensor(x)}, 151)", x[order], order)
    for dtype in (f16, f32, np.int16):
        add_topk(cases, dtype, 2, 160, 150, largest=dtype != f16, labelled=dtype == f32, room=1280)


def add_all(cases):
    for inner, k in ((64, 1), (224, 50), (512, 200), (544, 543), (4096, 37)):
        add_topk(cases, f32, 2 if inner < 4096 else 1, inner, k, largest=k % 2 == 0)
    add_topk(cases, f16, 3, 96, 19, largest=False, labelled=True, flags=True)
    add_topk(cases, f32, 2, 96, 9, largest=True, room=0)
    add_topk(cases, f32, 5, 32, 7, largest=True)
    add_topk(cases, f32, 19, 32, 3, largest=False, room=4096)
    add_topk(cases, f16, 270, 32, 3, largest=False, room=32768)
    add_topk(cases, f16, 3, 32, 31, largest=True, labelled=True)
    add_topk(cases, f16, 3, 32, 31, largest=True, labelled=True, room=0)
    add_sorts(cases)
    if cases.has_registers:
        add_sorts_of_bits(cases)
