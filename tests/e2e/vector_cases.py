"""Vector calls, each with what NumPy says it leaves at the start of its destination.

kernels/vector/calls.h names the operands. Bytes after the expected ones must be untouched.
"""

import numpy as np
from statement_cases import Close

SLOT = 2048
FILLER = 0x3C
f16, f32, i8, u8 = np.float16, np.float32, np.int8, np.uint8
i16, u16, i32, u32 = np.int16, np.uint16, np.int32, np.uint32

rng = np.random.default_rng(7)
# Multiples of 1/4, so that sums and products are exact in any order.
a = (rng.permutation(512) / 4 - 60.25).astype(f32)
b = (rng.integers(1, 32, 512) / 4).astype(f32)
ha = (rng.integers(-16, 16, 1024) / 4).astype(f16)
hb = (rng.integers(1, 16, 1024) / 4).astype(f16)
ia = rng.integers(-1000, 1000, 512).astype(i32)
ib = rng.integers(1, 20, 512).astype(i32)
sa = rng.integers(-300, 300, 1024).astype(i16)
offsets = np.concatenate([rng.permutation(128) * 4, rng.permutation(384) % 64 * 32]).astype(u32)
bits = rng.integers(0, 256, SLOT).astype(u8)
blank = np.full(SLOT, FILLER, u8)
INPUTS = np.concatenate([x.view(u8) for x in (a, b, ha, hb, ia, ib, sa, offsets, bits, blank)])

chosen = np.unpackbits(bits, bitorder="little").astype(bool)
d, hd = blank.view(f32), blank.view(f16)
N = 100
za, zb, zh = a.view(np.complex64)[:N], b.view(np.complex64)[:N], ha.astype(f32).view(np.complex64)


def at(places, values):
    """The destination with `values` at `places`."""
    whole = blank.view(values.dtype).copy()
    whole[places] = values
    return whole


def lanes(enabled, repeats=1, stride=64):
    return np.add.outer(np.arange(repeats) * stride, np.asarray(enabled)).ravel()


def packed(truths):
    return np.packbits(truths, bitorder="little")


def relu(x):
    return np.maximum(x, 0) + x.dtype.type(0)


def one(value, dtype=f32):
    return np.array([value], dtype)


def with_index(x, pick):
    where = pick(x, axis=-1)
    values = np.take_along_axis(x, where[..., None], -1)[..., 0]
    return np.stack([values.view(u32), where.astype(u32)], -1).ravel()


def records(scores, indices):
    order = np.argsort(-scores, axis=-1, kind="stable")
    pairs = [np.take_along_axis(x.view(u32), order, -1) for x in (scores, indices)]
    return np.stack(pairs, -1).ravel()


def quantised(scale, offset):
    return np.clip(np.clip(np.rint(sa[:128] * scale), -256, 255) + offset, -128, 127).astype(i8)


def interpolated(blocks_per_weight):
    blocks = ha.reshape(-1, 16)[offsets[128:160] // 32]
    weighted = blocks * np.repeat(hb, blocks_per_weight)[:32, None]
    return weighted[[*range(8), *range(16, 24)]] + weighted[[*range(8, 16), *range(24, 32)]]


HIGH_HALVES = lanes(range(16, 32), 8, 32)
ODD = lanes(range(1, 64, 2), 2)
ROWS = a[:256].reshape(4, 64)
RUNS = records(a[:128].reshape(4, 32), offsets[:128].reshape(4, 32))
SORTED = records(a[:128], offsets[:128])
EXHAUSTED = int((a[:64] >= max(a[:32].min(), a[32:64].min())).sum())
TRANSPOSED = ha[:256].reshape(16, 16).T.ravel()
DENSE = "{1, 1, 1, 8, 8, 8}"
SORT_RUNS = "Sort32(t, a, offsets, 4); uint16_t n[] = {32, 32, 32, 32};"
RUN_LIST = "{t, t[64], t[128], t[192]}"


def lists(dst, src, declare="uint64_t", address=".GetPhyAddr()"):
    return (
        f"{declare} to[16], from[16]; for (int i = 0; i < 16; i++) "
        f"{{ to[i] = {dst}{address}; from[i] = {src}{address}; }}"
    )


TENSOR_CASES = {
    "Add(d, a, b, 100)": (a + b)[:N],
    "Sub(id, ia, ib, 100)": (ia - ib)[:N],
    "Mul(hd, ha, hb, 300)": (ha * hb)[:300],
    "Div(d, a, b, 100)": (a / b)[:N],
    "Max(d, a, b, 100)": np.maximum(a, b)[:N],
    "Min(sd, sa, sa[16], 100)": np.minimum(sa[:N], sa[16 : 16 + N]),
    "And(sd, sa, sa[16], 100)": sa[:N] & sa[16 : 16 + N],
    "Or(sd, sa, sa[16], 100)": sa[:N] | sa[16 : 16 + N],
    "Not(sd, sa, 100)": ~sa[:N],
    "AddRelu(d, a, b, 100)": relu(a + b)[:N],
    "SubRelu(d, a, b, 100)": relu(a - b)[:N],
    "AddReluCast(hd, a, b, 100)": relu(a + b).astype(f16)[:N],
    "SubReluCast(cd, ha, hb, 200)": np.rint(relu(ha - hb)).astype(i8)[:200],
    "MulCast(cd, ha, hb, 200)": np.rint(ha * hb).astype(i8)[:200],
    "Adds(d, b, 0, 100); MulAddDst(d, a, b, 100)": (a * b + b)[:N],
    "Adds(d, b, 0, 100); MulAddDst(d, ha, hb, 100)": (ha * hb)[:N] + b[:N],
    "Adds(d, b, 1, 100); FusedMulAdd(d, a, b, 100)": (a * (b + 1) + b)[:N],
    "Adds(d, b, 1, 100); MulAddRelu(d, a, b, 100)": relu(a * (b + 1) + b)[:N],
    "Adds(d, b, 1, 100); FusedMulAddRelu(d, a, b, 100)": relu(a * (b + 1) + b)[:N],
    "Adds(d, b, 0, 100); Axpy(d, ha, half(2), 100)": 2 * ha[:N] + b[:N],
    "Abs(d, a, 100)": abs(a)[:N],
    "Relu(id, ia, 100)": relu(ia)[:N],
    "Exp(d, b, 100)": Close(np.exp(b)[:N]),
    "Ln(d, b, 100)": Close(np.log(b)[:N]),
    "Sqrt(d, b, 100)": np.sqrt(b)[:N],
    "Rsqrt(d, b, 100)": Close(1 / np.sqrt(b)[:N]),
    "Reciprocal(d, b, 100)": (1 / b)[:N],
    "Muls(hd, ha, 0.5f, 100)": ha[:N] / 2,
    "Maxs(id, ia, 3, 100)": np.maximum(ia, 3)[:N],
    "Mins(d, a, -1.5f, 100)": np.minimum(a, -1.5)[:N],
    "LeakyRelu(d, a, 0.25f, 100)": np.where(a > 0, a, a / 4)[:N],
    "ShiftLeft(id, ia, 3, 100)": (ia << 3)[:N],
    "ShiftRight(id, ia, 3, 100)": (ia >> 3)[:N],
    "d.SetSize(512); d = a * b": a * b,
    "bd = a < b": packed(a < b),
    # Masks and strides.
    "Add(d, a, b, 10, 3, {1, 1, 1, 8, 8, 0})": at(
        lanes(range(10), 3), a[lanes(range(10), 3)] + np.tile(b[:10], 3)
    ),
    "uint64_t m[2] = {0xaaaaaaaaaaaaaaaa, 0}; Abs(d, a, m, 2, {1, 1, 8, 8})": at(ODD, abs(a[ODD])),
    "SetVectorMask<float>(5); Muls<float, false>(d, a, 2, MASK_PLACEHOLDER, 1, {})": a[:5] * 2,
    "SetVectorMask<float>(5); Adds<float, float, false>(d, a, 2, 64, 1, {})": a[:5] + 2,
    "ShiftLeft<int32_t, int32_t>(id, ia, 2, 100)": (ia << 2)[:N],
    "SetVectorMask<float>(0, 6); ResetMask(); Abs<float, false>(d, a, 0, 1, {})": abs(a[:64]),
    "SetMaskCount(); SetVectorMask<float, MaskMode::COUNTER>(70);"
    f"Sub<float, false>(d, a, b, MASK_PLACEHOLDER, 1, {DENSE}); SetMaskNorm()": (a - b)[:70],
    "Brcb(t, b, 1, {1, 8}); Mul(d, a, t, 64, 8, BinaryRepeatParams(1, 1, 0, 8, 8, 1))": a
    * np.repeat(b[:8], 64),
    # Casts.
    "Cast(hd, a, RoundMode::CAST_NONE, 100)": a.astype(f16)[:N],
    "Cast(id, a, RoundMode::CAST_FLOOR, 100)": np.floor(a).astype(i32)[:N],
    "Cast(d, ha, RoundMode::CAST_NONE, 64, 2, UnaryRepeatParams(1, 1, 8, 4))": ha[:128].astype(f32),
    "Cast(d.ReinterpretCast<int64_t>(), ia, RoundMode::CAST_NONE, 99)": ia[:99].astype(np.int64),
    "Cast(t.ReinterpretCast<int4b_t>(), ha, RoundMode::CAST_CEIL, 300);"
    "Cast(hd, t.ReinterpretCast<int4b_t>(), RoundMode::CAST_NONE, 300)": np.ceil(ha[:300]) + 0,
    "SetDeqScale(half(0.5)); Cast(hd, ia, RoundMode::CAST_NONE, 100)": (ia / 2).astype(f16)[:N],
    "SetDeqScale(half(2)); AddDeqRelu(hd, ia, ib, 100)": relu(2 * (ia + ib)).astype(f16)[:N],
    "SetDeqScale(0.5f, 3, true); CastDeq<int8_t, int16_t, false, true>(cd, sa, 128)": at(
        HIGH_HALVES, quantised(0.5, 3)
    ),
    "VdeqInfo v; for (int i = 0; i < 16; i++) v.vdeqScale[i] = i, v.vdeqSignMode[i] = true;"
    "SetDeqScale(lt, v); CastDequant(cd, sa, 128)": at(
        HIGH_HALVES, quantised(np.arange(128) % 16, 0)
    ),
    # Comparison and selection.
    "Compare(bd, a, b, CMPMODE::GE, 128)": packed((a >= b)[:128]),
    "Compare(bd, ha, hb, CMPMODE::NE, 128, 2, {})": packed((ha != hb)[:256]),
    "CompareScalar(bd, a, 1.0f, CMPMODE::LE, 128)": packed(a[:128] <= 1),
    "Compares(bd, ib, 7, CMPMODE::EQ, 64, 2, {})": packed(ib[:128] == 7),
    "Compare(ha, hb, CMPMODE::GT, 128, {}); GetCmpMask(bd)": packed((ha > hb)[:128]),
    "Select(d, bits, a, b, SELMODE::VSEL_TENSOR_TENSOR_MODE, 100)": np.where(chosen[:512], a, b)[
        :N
    ],
    "Select(d, bits, a, 2.0f, SELMODE::VSEL_TENSOR_SCALAR_MODE, 100)": np.where(
        chosen[:N], a[:N], 2
    ),
    "Select(d, bits, a, b, SELMODE::VSEL_CMPMASK_SPR, 64, 8, {})": np.where(
        np.tile(chosen[:64], 8), a, b
    ),
    "SetCmpMask(b); Select(d, bits, a, 8, {})": np.where(chosen[:512], a, b[0]),
    "Duplicate(ut, bits.GetPhyAddr(), 8); SetCmpMask(ut);"
    "Select<float, SELMODE::VSEL_TENSOR_TENSOR_MODE>(d, a, b, 8, {})": np.where(chosen[:512], a, b),
    # Reductions.
    "ReduceSum(d[1], a, t, 500)": at([1], one(a[:500].sum())),
    "ReduceSum(t, a, t, 500); d.SetValue(0, GetAccVal<float>())": one(a[:500].sum()),
    "ReduceSum(d, a, t, 200)": one(a[:200].sum()),
    "ReduceSum(d, a, t, 10, 8, 8)": one(a[lanes(range(10), 8)].sum()),
    "ReduceSum(d, b, t, 8, 300, 0)": one(b[:8].sum() * 300),
    "ReduceMax(d, a, t, 500)": one(a[:500].max()),
    "ReduceMax(d, a, t, 500, true)": with_index(a[:500], np.argmax),
    "ReduceMin(d, a, t, 64, 8, 8, true)": with_index(a, np.argmin),
    "ReduceMin(d, a, t, 10, 8, 8)": one(a[lanes(range(10), 8)].min()),
    "WholeReduceSum(d, a, 50, 4, 1, 1, 8)": ROWS[:, :50].sum(1),
    "RepeatReduceSum(d, a, 4, 50, 0, 1, 1, 8)": ROWS[:, :50].sum(1),
    "WholeReduceMax(d, a, 64, 4, 1, 1, 8)": with_index(ROWS, np.argmax),
    "WholeReduceMin(d, a, 64, 4, 1, 1, 8, ReduceOrder::ORDER_ONLY_VALUE)": ROWS.min(1),
    "BlockReduceSum(d, a, 4, 64, 1, 1, 8)": ROWS.reshape(-1, 8).sum(1),
    "BlockReduceMax(d, a, 4, 64, 1, 1, 8)": ROWS.reshape(-1, 8).max(1),
    "BlockReduceMin(d, a, 4, 64, 1, 1, 8)": ROWS.reshape(-1, 8).min(1),
    "PairReduceSum(d, a, 4, 64, 1, 1, 8)": ROWS.reshape(-1, 2).sum(1),
    "ReducePairElem<ReduceType::SUM>(d, a, 64, 4, 1, 1, 8)": ROWS.reshape(-1, 2).sum(1),
    "BlockReduceSumIntrinsicsImpl(POINTER(d), POINTER(a), 4, 1, 1, 8)": ROWS.reshape(-1, 8).sum(1),
    "BlockReduceMinIntrinsicsImpl(POINTER(d), POINTER(a), 4, 1, 1, 8)": ROWS.reshape(-1, 8).min(1),
    # Rearranging.
    "DuplicateImpl<float>(POINTER(d), 7, 100)": np.full(N, 7, f32),
    "Duplicate(sd, 7, 100)": np.full(N, 7, i16),
    "Duplicate(d, 1.5f, 4, 2, 1, 1)": at(lanes(range(4), 2, 8), np.full(8, 1.5, f32)),
    "CreateVecIndex(id, -3, 300)": np.arange(-3, 297, dtype=i32),
    "CreateVecIndex(hd, half(0.5), 128, 2, 1, 8)": np.arange(0.5, 256, dtype=f16),
    "Copy(d, a, 64, 2, CopyRepeatParams(1, 2, 8, 16))": a[lanes(range(8), 16, 16)],
    "Gather(d, a, offsets, 32, 100)": a[8 + offsets[:N] // 4],
    "Gather(hd, ha, offsets, 0, 128, 1, 8)": ha[offsets[:128] // 2],
    "auto to = d.ReinterpretCast<uint32_t>(), from = a.ReinterpretCast<uint32_t>();"
    "Gatherb(to, from, offsets[128], 2, {})": a.reshape(-1, 8)[offsets[128:144] // 32].ravel(),
    "uint64_t n; GatherMask(d, a, 2, false, 0, GatherMaskParams(1, 4, 8, 0), n)": a[1:256:2],
    "uint64_t n; GatherMask(d, a, bits.ReinterpretCast<uint32_t>(), true, 300, {1, 1, 0, 0}, n);"
    "d.SetValue(n, 9)": np.append(a[:300][chosen[:300]], f32(9)),
    "BilinearInterpolation(hd, ha, offsets[128], hb, 128, 2, true, 1, 128, 2, bt)": interpolated(1),
    "BilinearInterpolation(hd, ha, offsets[128], hb, 128, 2, false, 1, 128, 2, bt)": interpolated(
        8
    ),
    "Transpose(hd, ha)": TRANSPOSED,
    "auto room = bt; room.SetSize(2560);"
    "Transpose(d, a, room, {2, 3, 4, 4, TransposeType::TRANSPOSE_NCHW2NHWC})": a[:96]
    .reshape(2, 3, 16)
    .transpose(0, 2, 1)
    .ravel(),
    lists("hd[16 * i]", "ha[16 * i]") + "TransDataTo5HD<half>(to, from, {})": TRANSPOSED,
    lists("d[8 * i]", "a[16 * i]", "LocalTensor<float>", "")
    + "TransDataTo5HD(to, from, TransDataTo5HDParams(0, 0, 2, 16, 1))": ROWS.reshape(
        16, 16
    ).T.ravel(),
    "Sort32(d, a, offsets, 4)": RUNS,
    f"{SORT_RUNS} MrgSortSrcList<float> runs{RUN_LIST};"
    "MrgSort(d, runs, MrgSort4Info(n, false, 15, 1))": SORTED,
    f"{SORT_RUNS} MrgSort<float>(t[256], {RUN_LIST}, {{n, true, 3, 1}});"
    "GetMrgSortResult(n[0], n[1], n[2], n[3]); id.SetValue(0, n[0] + n[1])": one(EXHAUSTED, i32),
}

MEMORY_BASED_CASES = {
    "WholeReduceMax(t, a, 64, 4, 1, 1, 8); float v, i; GetReduceMaxMinCount(v, i);"
    "d.SetValue(0, v); d.SetValue(1, i)": with_index(a[:256], np.argmax),
    "WholeReduceMin(t, a, 64, 4, 1, 1, 8); float v, i; GetReduceRepeatMaxMinSpr(v, i);"
    "d.SetValue(0, v); d.SetValue(1, i)": with_index(a[:256], np.argmin),
    "ReduceSum(t, a, t, 500); d.SetValue(0, GetReduceRepeatSumSpr<float>())": one(a[:500].sum()),
    "uint64_t n; GatherMask(t, a, 3, false, 0, {1, 2, 8, 0}, n);"
    "id.SetValue(0, GetGatherMaskRemainCount())": one(32, i32),
    "ShiftRight(id, ia, 3, 64, 1, {}, true)": ((ia + 4) >> 3)[:64],
    "And(id, ia, ib, 200)": (ia & ib)[:N],
    "Compare(bd, a, b, CMPMODE::LT, 100)": packed((a < b)[:64]),
    "BlockReduceSum(d, a, 1, 20, 1, 1, 8)": np.add.reduceat(a[:20], [0, 8, 16]),
}

REGISTER_BASED_CASES = {
    "ReduceSum(d, a, t, 0); ReduceMax(d[1], a, t, 0); ReduceMin(id[2], ia, ia, 0)": np.array(
        [0, np.finfo(f32).min.view(i32), np.iinfo(i32).max], i32
    ),
    "Add(AS(complex64, d), AS(complex64, a), AS(complex64, b), 100)": za + zb,
    "Mul<complex64>(AS(complex64, d), AS(complex64, a), AS(complex64, b), 100)": za * zb,
    "Div(AS(complex64, d), AS(complex64, a), AS(complex64, b), 100)": Close(za / zb),
    "Subs(AS(complex64, d), complex64(1, 2), AS(complex64, a), 100)": np.complex64(1 + 2j) - za,
    "Muls(AS(complex32, d), AS(complex32, ha), complex32(2, 1), 100)": (
        (zh[:N] * np.complex64(2 + 1j)).view(f32).astype(f16)
    ),
    "Abs(d, AS(complex64, a), 100)": Close(abs(za)),
    "Cast(AS(complex64, d), AS(complex32, ha), RoundMode::CAST_NONE, 100)": zh[:N],
    "Arange<int64_t>(AS(int64_t, t), -5, 2, 8); Reciprocal(AS(int64_t, d), AS(int64_t, t), 8)": (
        np.array([0, 0, -1, 1, 0, 0, 0, 0], np.int64)
    ),
    "And(id, ia, ib, 100)": (ia & ib)[:N],
    "Compare(bd, a, b, CMPMODE::LT, 20, 1, {})": packed((a < b)[:64] & (np.arange(64) < 20)),
    "BlockReduceMax(d, a, 1, 8, 1, 1, 8)": np.array([a[:8].max()] + [-np.inf] * 7, f32),
    "Div<float, kExactDivision>(d, a, b, 100)": (a / b)[:N],
    "Div(id, ia, ib, 100)": np.trunc(ia / ib).astype(i32)[:N],
    "Neg(id, ia, 100)": -ia[:N],
    "Subs(d, 3.0f, a, 100)": 3 - a[:N],
    "Divs(d, a, b[3], 100)": a[:N] / b[3],
    "Subs<BinaryDefaultType, true, kScalarFirst>(d, b[3], a, 100)": b[3] - a[:N],
    "Ands(sd, sa, 21, 100)": sa[:N] & 21,
    "Ors(sd, sa, 21, 100)": sa[:N] | 21,
    "AbsSub(d, a, b, 100)": abs(a - b)[:N],
    "ExpSub(d, ha, hb, 100)": Close(np.exp((ha - hb).astype(f32))[:N]),
    "Prelu(d, a, b, 100)": np.where(a > 0, a, a * b)[:N],
    "MulsCast(hd, a, 2.0f, 100)": (a * 2).astype(f16)[:N],
    "FusedMulsCast(hd, a, 0.5f, 100)": (a / 2).astype(f16)[:N],
    "Mull(id, id[64], ia, ib, 64)": np.concatenate([(ia * ib)[:64], (ia * ib)[:64] >> 31]),
    "ShiftLeft(id, ia, ib, 100)": (ia << ib)[:N],
    "ShiftRight(id, ia, ib, 100)": (ia >> ib)[:N],
    "Truncate<float, RoundMode::CAST_CEIL>(d, a, 100)": np.ceil(a)[:N],
    "Compares(bd, 1.0f, a, CMPMODE::LT, 128)": packed(a[:128] > 1),
    "Select(d, bits, 2.0f, a, SELMODE::VSEL_TENSOR_SCALAR_MODE, 100)": np.where(
        chosen[:N], 2, a[:N]
    ),
    "Duplicate(bd, 9, 300)": np.full(300, 9, u8),
    "Duplicate(d, a[5], 100)": np.full(N, a[5]),
    "Copy(d, a, 100)": a[:N],
    "Scatter(d, a, offsets, 0, 128)": at(offsets[:128] // 4, a[:128]),
    "Interleave(d, d[64], a, b, 64)": np.stack([a[:64], b[:64]], 1).ravel(),
    "DeInterleave(d, d[64], a, 128)": np.concatenate([a[:128:2], a[1:128:2]]),
    "ReduceRepeat<ReduceType::SUM>(id, sa, 128, 2, 1, 1, 8)": sa[:256].reshape(2, -1).sum(1, i32),
    "ReduceMax(id, ia, id, 500)": one(ia[:500].max(), i32),
}


def pointer_lists(dst, src):
    """Sets VA4 and VA0 to start the lists of 16 blocks."""
    return lists(dst, src, "uint64_t", "") + (
        "asc_set_va_reg(VA4, to); asc_set_va_reg(VA5, to + 8);"
        "asc_set_va_reg(VA0, from); asc_set_va_reg(VA1, from + 8);"
    )


DEQ_TABLE = (
    "float scales[16]; int16_t shifts[16]; bool signs[16]; for (int i = 0; i < 16; i++) "
    "scales[i] = i, shifts[i] = 0, signs[i] = true; asc_set_deq_scale(lt, scales, shifts, signs);"
    "asc_sync();"
)
COMPARISONS = {"lt": np.less, "le": np.less_equal, "eq": np.equal}
COMPARISONS |= {"gt": np.greater, "ge": np.greater_equal, "ne": np.not_equal}
POINTER_RUNS = "asc_bitsort_sync(t, a, offsets, 4); float *runs[] = {t, t + 64, t + 128, t + 192};"

POINTER_CASES = {
    "asc_add(d, a, b, 100)": (a + b)[:N],
    "asc_mul_sync(hd, ha, hb, 100)": (ha * hb)[:N],
    "asc_sub(d, a, b, 2, 1, 1, 0, 8, 8, 0)": a[:128] - np.tile(b[:8], 16),
    "asc_add_relu(hd, a, b, 100)": relu(a + b).astype(f16)[:N],
    "asc_copy_sync(id, (int32_t *)b, 100); asc_mul_add(d, a, b, 100)": (a * b + b)[:N],
    "asc_copy_sync(id, (int32_t *)b, 100); asc_fma(d, ha, hb, 100)": (ha * hb)[:N] + b[:N],
    "asc_copy_sync(id, (int32_t *)b, 100); asc_mul_add_relu(d, a, b, 100)": relu(a * b + b)[:N],
    "asc_sub_relu(d, a, b, 100)": relu(a - b)[:N],
    "asc_mul_cast_half2int8(cd, ha, hb, 200)": np.rint(ha * hb).astype(i8)[:200],
    "asc_mul_cast_half2uint8(bd, hb, hb, 200)": np.rint(hb * hb).astype(u8)[:200],
    "asc_rcp(d, b, 100)": (1 / b)[:N],
    "asc_rsqrt(d, b, 100)": Close(1 / np.sqrt(b)[:N]),
    "asc_set_mask_count(); asc_set_vector_mask(0, 70); asc_abs(d, a, 1, 1, 1, 8, 8);"
    "asc_set_mask_norm()": abs(a)[:70],
    "asc_set_deq_scale((half)0.5); asc_deq_int322half(hd, ia, 100)": (ia / 2).astype(f16)[:N],
    "asc_set_deq_scale(0.5f, 3, true); asc_deq_int162b8_l(cd, sa, 128)": at(
        HIGH_HALVES - 16, quantised(0.5, 3)
    ),
    **{
        f"{DEQ_TABLE} asc_vdeq_int162b8_{half}(cd, sa, 128)": at(
            places, quantised(np.arange(128) % 16, 0)
        )
        for half, places in (("l", HIGH_HALVES - 16), ("h", HIGH_HALVES))
    },
    **{
        f"asc_{name}(bd, ha, hb, 2, 1, 1, 1, 8, 8, 8)": packed(holds(ha, hb)[:256])
        for name, holds in COMPARISONS.items()
    },
    **{
        f"asc_{name}_scalar(bd, ha, 1, 2, 1, 1, 8, 8)": packed(holds(ha, 1)[:256])
        for name, holds in COMPARISONS.items()
    },
    "asc_set_cmp_mask(bits); asc_sync(); asc_select(d, a, b, 64)": np.where(chosen[:512], a, b)[
        :64
    ],
    "asc_lt_sync(ha, hb, 1, 1, 1, 1, 8, 8, 8); asc_get_cmp_mask(bd)": packed((ha < hb)[:128]),
    **{
        f"asc_repeat_reduce_{name}_{order}(d, a, 256)": expected
        for name, pick in (("max", np.argmax), ("min", np.argmin))
        for pairs in [with_index(ROWS, pick).reshape(-1, 2)]
        for order, expected in {
            "value_index": pairs.ravel(),
            "index_value": pairs[:, ::-1].ravel(),
            "only_value": pairs[:, 0].copy(),
            "only_index": pairs[:, 1].copy(),
        }.items()
    },
    "asc_repeat_reduce_max_only_value(t, a, 4, 1, 1, 8);"
    "asc_get_reduce_max_cnt(d, (uint32_t *)d + 1)": with_index(a[:256], np.argmax),
    "asc_datablock_reduce_min(d, a, 256)": ROWS.reshape(-1, 8).min(1),
    "asc_log(d, b, 100)": Close(np.log(b)[:N]),
    "asc_sub_scalar(id, ia, 5, 100)": ia[:N] - 5,
    "asc_shiftright_round(id, ia, 2, 100)": ((ia + 2) >> 2)[:N],
    "asc_not(sd, sa, 100)": ~sa[:N],
    "asc_float2int32_ru(id, a, 100)": np.ceil(a).astype(i32)[:N],
    "asc_half2int8_rz(cd, ha, 200)": ha[:200].astype(i8),
    "asc_half2float(d, ha, 100)": ha[:N].astype(f32),
    "asc_set_deq_scale(0.5f, 3, true); asc_deq_int162b8_h(cd, sa, 128)": at(
        HIGH_HALVES, quantised(0.5, 3)
    ),
    "asc_set_vector_mask(0, 0xaaaaaaaaaaaaaaaa); asc_abs(d, a, 2, 1, 1, 8, 8)": at(
        ODD, abs(a[ODD])
    ),
    "asc_lt_sync(a, b, 1, 1, 1, 1, 8, 8, 8); asc_select(d, a, b, 64)": np.minimum(a, b)[:64],
    "asc_repeat_reduce_sum(d, a, 256)": ROWS.sum(1),
    "asc_repeat_reduce_min_only_value(t, a, 4, 1, 1, 8);"
    "asc_get_reduce_min_cnt(d, (uint32_t *)d + 1)": with_index(a[:256], np.argmin),
    "asc_datablock_reduce_max(d, a, 256)": ROWS.reshape(-1, 8).max(1),
    "asc_pair_reduce_sum(d, a, 256)": ROWS.reshape(-1, 2).sum(1),
    "asc_duplicate(hd, 2.5, 100)": np.full(N, 2.5, f16),
    "asc_brcb((uint32_t *)d, (uint32_t *)a, 1, 8, 2)": np.repeat(a[:16], 8),
    "asc_gather(d, a, offsets, 100)": a[offsets[:N] // 4],
    "asc_reduce_sync((uint32_t *)d, (uint32_t *)a, bits, 300); "
    "d[asc_get_rsvd_count()] = 9": np.append(a[:300][chosen[:300]], f32(9)),
    "asc_transpose(sd, (int16_t *)ha)": TRANSPOSED,
    pointer_lists("(uint64_t)(hd + 16 * i)", "(uint64_t)(ha + 16 * i)")
    + "asc_transto5hd_b16(VA4, VA0, 1, 0, 0)": TRANSPOSED,
    pointer_lists("(uint64_t)(d + 8 * i)", "(uint64_t)(a + 8 * i)")
    + "asc_transto5hd_b32(VA4, VA0, 1, 0, 0)": a[:128].reshape(16, 8).T.ravel(),
    pointer_lists("(uint64_t)(bd + 32 * i)", "(uint64_t)(bits + 32 * i)")
    + "asc_transto5hd_b8(VA4, VA0, 1, 0, 0, true, false)": at(
        lanes(range(16, 32), 16, 32), bits[:512].reshape(16, 32)[:, :16].T.ravel()
    ),
    POINTER_RUNS + "asc_mrgsort4(d, runs, 1, 32, 32, 32, 32, false, 15)": SORTED,
    # The raw intrinsics.
    "set_mask_count(); set_vector_mask(0, 70); vadd(d, a, b, 1, 1, 1, 1, 8, 8, 8);"
    "set_mask_norm()": (a + b)[:70],
    "vmuls(d, a, 2, 2, 1, 1, 8, 8)": a[:128] * 2,
    "vector_dup(id, 4, 1, 1, 1, 8, 8)": np.full(64, 4, i32),
    "vconv_f322s32f(id, a, 2, 1, 1, 8, 8)": np.floor(a[:128]).astype(i32),
    "vconv_f162f32(d, ha, 2, 1, 1, 8, 4)": ha[:128].astype(f32),
    "vcadd(d, a, 4, 1, 1, 8, false)": ROWS.sum(1),
    "vcadd(t, a, 4, 1, 1, 8, true); id[0] = (int32_t)get_acc_val()": one(ROWS.sum()),
    "vcmax(d, a, 4, 1, 1, 8, ONLY_VALUE)": ROWS.max(1),
    "vcmax(t, a, 4, 1, 1, 8, VALUE_INDEX); *(int64_t *)d = get_max_min_cnt()": with_index(
        a[:256], np.argmax
    ),
    "vcmpv_ge(bd, a, b, 2, 1, 1, 1, 8, 8, 8)": packed((a >= b)[:128]),
    "set_cmpmask(b); asc_sync(); vsel(d, a, bits, 8, 1, 1, 1, 8, 8, 8, 1)": np.where(
        chosen[:512], a, b[0]
    ),
    "vreducev2(d, a, a, 4, 1, 3, 8, 0)": a[:256:4],
    "vgather(d, offsets, (uint32_t)(uintptr_t)b, 8, 1)": b[offsets[:64] // 4],
    POINTER_RUNS + "vmrgsort4(d, runs, 0x0020002000200020, 0xf01)": SORTED,
}
