"""Statements on registers, each with what it must leave at the start of the output.

kernels/register/cases.h names the operands. `f_in` points to the floats `f`, whose first two
registers' worth are loaded into `f0` and `f1`; `f2` and `f3` are free, and `f_out` is the output.
"""

import numpy as np
from statement_cases import Close

SLOT = 1024
random = np.random.default_rng(7)
f = random.uniform(0.5, 4, 256).astype(np.float32) * random.choice([-1, 1], 256).astype(np.float32)
h = random.uniform(-4, 4, 512).astype(np.float16)
i = random.integers(-(2**31), 2**31, 256, dtype=np.int32)
u = random.permutation(256).astype(np.uint32)
u[:64] = random.permutation(64)
w = random.integers(0, 500, 512, dtype=np.uint16)
b = random.integers(0, 256, 1024, dtype=np.uint8)
q = random.integers(-(2**40), 2**40, 128, dtype=np.int64)
blank = np.full(SLOT, 0xEE, np.uint8)
INPUTS = np.concatenate([x.view(np.uint8) for x in (f, h, i, u, w, b, q, blank)])

f0, f1, h0, h1, i0, i1, u0, u1 = (
    f[:64],
    f[64:128],
    h[:128],
    h[128:256],
    i[:64],
    i[64:128],
    u[:64],
    u[64:128],
)
lane = np.arange(64)
some = lane < 25
bits = np.unpackbits(b, bitorder="little").astype(bool)


def masked(values, otherwise=0):
    """Under the mask `some`."""
    return np.where(np.arange(values.size) * values.itemsize < 100, values, otherwise).astype(
        values.dtype
    )


def packed(flags, step=1):
    return np.packbits(np.kron(flags, np.arange(step) == 0).astype(bool), bitorder="little")


def zipped(*columns):
    return np.stack(columns, axis=1).ravel()


def padded(values):
    return np.pad(values, (0, 256 // values.itemsize - values.size))


def scattered(values, places):
    result = blank.view(values.dtype).copy()
    result[places] = values
    return result


def tree(values, group):
    return values if group == 1 else tree(values[::2] + values[1::2], group // 2)


def with_index(values, pick):
    index = np.array([pick(values)], f"u{values.itemsize}").view(values.dtype)
    return np.append(values[pick(values)], index)


def rough(values):
    return Close(values.astype(np.float32))


def then(statement, cases):
    """Follows each case with a statement that stores its result."""
    return {f"{case}; {statement}": expected for case, expected in cases.items()}


fused = (f0.astype(np.float64) * f1 + f0).astype(np.float32)
product = i0.astype(np.int64) * i1
total = i0.view(np.uint32).astype(np.int64) + i1.view(np.uint32)
block_lanes = lane // 8 * 16 + lane % 8
histogram = np.bincount(b[:100], minlength=256).astype(np.uint16)

# One row for each call that the C API and Ascend C share: (C API, Ascend C, result).
FLOAT_RESULTS = [
    ("asc_add(f2, f0, f1, some)", "Add(f2, f0, f1, some)", masked(f0 + f1)),
    ("asc_sub(f2, f0, f1, all)", "Sub(f2, f0, f1, all)", f0 - f1),
    ("asc_mul(f2, f0, f1, all)", "Mul(f2, f0, f1, all)", f0 * f1),
    ("asc_div(f2, f0, f1, all)", "Div<float, &EXACT>(f2, f0, f1, all)", f0 / f1),
    ("asc_max(f2, f0, f1, all)", "Max(f2, f0, f1, all)", np.maximum(f0, f1)),
    ("asc_min(f2, f0, f1, all)", "Min(f2, f0, f1, all)", np.minimum(f0, f1)),
    ("asc_prelu(f2, f0, f1, all)", "Prelu(f2, f0, f1, all)", np.where(f0 > 0, f0, f0 * f1)),
    ("asc_abs_sub(f2, f0, f1, all)", "FusedAbsSub(f2, f0, f1, all)", abs(f0 - f1)),
    (
        "asc_exp_sub(f2, f0, f1, all)",
        "FusedExpSub(f2, f0, f1, all)",
        rough(np.exp(np.float64(f0 - f1))),
    ),
    (
        "asc_exp_sub_v2(f2, h0, h1, all)",
        "ExpSub<float, half, RegLayout::ONE>(f2, h0, h1, all)",
        rough(np.exp(np.float64(np.float32(h0) - h1))[1::2]),
    ),
    ("f2 = f0; asc_madd(f2, f1, f0, all)", "Move(f2, f0); MulDstAdd(f2, f1, f0, all)", fused),
    ("f2 = f0; asc_axpy(f2, f1, 2, all)", "Copy(f2, f0); Axpy(f2, f1, 2, all)", f0 + 2 * f1),
    ("asc_add_scalar(f2, f0, 3, all)", "Adds(f2, f0, 3, all)", f0 + 3),
    ("asc_mul_scalar(f2, f0, 3, all)", "Muls<float, float>(f2, f0, 3, all)", f0 * 3),
    ("asc_max_scalar(f2, f0, 1, all)", "Maxs(f2, f0, 1.0, all)", np.maximum(f0, 1)),
    ("asc_min_scalar(f2, f0, 1, all)", "Mins(f2, f0, 1.0F, all)", np.minimum(f0, 1)),
    ("asc_leakyrelu(f2, f0, 0.25, all)", "LeakyRelu(f2, f0, 0.25, all)", np.maximum(f0, f0 / 4)),
    ("asc_neg(f2, f0, all)", "Neg(f2, f0, all)", -f0),
    ("asc_relu(f2, f0, all)", "Relu(f2, f0, all)", np.maximum(f0, 0)),
    ("asc_exp(f2, f0, all)", "Exp(f2, f0, all)", rough(np.exp(np.float64(f0)))),
    (
        "asc_abs(f2, f0, all); asc_ln(f2, f2, all)",
        "Abs(f2, f0, all); Ln(f2, f2, all)",
        rough(np.log(np.float64(abs(f0)))),
    ),
    (
        "asc_abs(f2, f0, all); asc_sqrt(f2, f2, all)",
        "Abs(f2, f0, all); Sqrt(f2, f2, all)",
        np.sqrt(abs(f0)),
    ),
    ("asc_floor(f2, f0, all)", "Truncate<float, RoundMode::CAST_FLOOR>(f2, f0, all)", np.floor(f0)),
    *(
        (
            f"asc_{name}(f2, f0, all)",
            f"Truncate<float, RoundMode::CAST_{mode}>(f2, f0, all)",
            result,
        )
        for name, mode, result in (
            ("ceil", "CEIL", np.ceil(f0)),
            ("rint", "RINT", np.rint(f0)),
            ("round", "ROUND", np.trunc(f0 + np.copysign(np.float32(0.5), f0))),
            ("trunc", "TRUNC", np.trunc(f0)),
        )
    ),
    ("f2 = f1; asc_madd(f2, f0, f0, all)", "f2 = f1; FusedMulDstAdd(f2, f0, f0, all)", fused),
    (
        "asc_reduce_min_datablock(f2, f0, all)",
        "ReduceMinWithDataBlock(f2, f0, all)",
        padded(f0.reshape(8, 8).min(1)),
    ),
    (
        "asc_reduce_sum_datablock(f2, f1, all)",
        "ReduceSumWithDataBlock(f2, f1, all)",
        padded(tree(f1, 8)),
    ),
    ("asc_pair_reduce_sum(f2, f1, all)", "PairReduceElem(f2, f1, all)", padded(tree(f1, 2))),
    (
        "asc_loadunalign_pre(carry, f_in + 5); asc_loadunalign(f2, carry, f_in + 5)",
        "LoadUnAlignPre(carry, f_in + 5); LoadUnAlign(f2, carry, f_in + 5)",
        f[5:69],
    ),
    (
        "asc_duplicate_scalar(u2, 64); asc_gather_datablock(f2, f_in, u2)",
        "Duplicate(u2, 64); DataCopyGatherB(f2, f_in, u2, all)",
        np.tile(f[16:24], 8),
    ),
    ("asc_select(f2, f0, f1, some)", "Select(f2, f0, f1, some)", masked(f0, f1)),
    ("f2 = f1; asc_copy(f2, f0, some)", "f2 = f1; Move(f2, f0, some)", masked(f0, f1)),
    ("asc_duplicate_scalar(f2, 5)", "Duplicate(f2, 5)", np.full(64, 5, np.float32)),
    (
        "asc_duplicate_scalar(f2, 5, some)",
        "Duplicate(f2, 5, some)",
        masked(np.full(64, 5, np.float32)),
    ),
    ("asc_duplicate(f2, f0, all)", "Duplicate(f2, f0, all)", np.full(64, f0[0])),
    ("asc_arange(f2, 2)", "Arange(f2, 2)", np.float32(lane + 2)),
    (
        "asc_arange_descend(f2, 2)",
        "Arange<float, IndexOrder::DECREASE_ORDER>(f2, 2)",
        np.float32(65 - lane),
    ),
    ("asc_reduce_sum(f2, f0, all)", "ReduceSum(f2, f0, all)", padded(tree(f0, 64))),
    ("asc_reduce_max(f2, f0, all)", "ReduceMax(f2, f0, all)", padded(with_index(f0, np.argmax))),
    (
        "asc_reduce_min(f2, f0, some)",
        "Reduce<ReduceType::MIN>(f2, f0, some)",
        padded(with_index(f0[some], np.argmin)),
    ),
    ("asc_reduce_sum_datablock(f2, f0, all)", "ReduceDataBlock(f2, f0, all)", padded(tree(f0, 8))),
    (
        "asc_reduce_max_datablock(f2, f0, all)",
        "ReduceMaxWithDataBlock(f2, f0, all)",
        padded(f0.reshape(8, 8).max(1)),
    ),
    ("asc_pair_reduce_sum(f2, f0, all)", "PairReduceSum(f2, f0, all)", padded(tree(f0, 2))),
    (
        "asc_gt(m0, f0, f1, all); asc_squeeze(f2, f0, m0)",
        "Compare<float, CMPMODE::GT>(m0, f0, f1, all); Squeeze(f2, f0, m0)",
        padded(f0[f0 > f1]),
    ),
    ("asc_gather(f2, f0, u1)", "Gather(f2, f0, u1)", f0[u1 % 64]),
    ("asc_gather(f2, f_in, u1, some)", "DataCopyGather(f2, f_in, u1, some)", masked(f[u1])),
    ("asc_intlv(f3, f2, f0, f1)", "Interleave(f3, f2, f0, f1)", zipped(f0, f1)[64:]),
    ("asc_deintlv(f3, f2, f0, f1)", "DeInterleave(f3, f2, f0, f1)", f[1:128:2]),
    (
        "aic_cast(float, f2, half, h0, all, 0, false, 1)",
        "Cast<float, half, ODD_DOWN>(f2, h0, all)",
        np.float32(h0[1::2]),
    ),
    (
        "asc_loadalign_brc_elem(f2, f_in, 3)",
        "LoadAlign<float, LoadDist::DIST_BRC_B32>(f2, f_in + 3)",
        np.full(64, f[3]),
    ),
    (
        "asc_loadalign_brc_v2(f2, f_in)",
        "DataCopy<float, LoadDist::DIST_BLK>(f2, f_in)",
        np.tile(f[:8], 8),
    ),
    (
        "asc_loadalign_brc_v3(f2, f_in)",
        "DataCopy<float, LoadDist::DIST_E2B_B32>(f2, f_in)",
        np.repeat(f[:8], 8),
    ),
    (
        "asc_loadalign_deintlv(f3, f2, f_in)",
        "LoadAlign<float, LoadDist::DIST_DINTLV_B32>(f3, f2, f_in)",
        f[1:128:2],
    ),
    (
        "asc_loadalign(f2, f_in, 2, 1, all)",
        "LoadAlign<float, BLOCKS>(f2, f_in + 8, 2, all)",
        f[8 + block_lanes],
    ),
    (
        "asc_loadalign_postupdate(f2, f_in, 8); asc_loadalign(f2, f_in)",
        "DataCopy<float, ADVANCE>(f2, f_in, 8); DataCopy(f2, f_in)",
        f[8:72],
    ),
    ("asc_load(f2, f_in + 3)", "Load(f2, f_in + 3)", f[3:67]),
    (
        "f_in++; asc_loadunalign_pre(carry, f_in); "
        "asc_loadunalign_postupdate(f2, carry, f_in, 9); "
        "asc_loadunalign(f2, carry, f_in)",
        "f_in++; DataCopyUnAlignPre(carry, f_in); "
        "DataCopyUnAlign(f2, carry, f_in, 9); LoadUnAlign(f2, carry, f_in)",
        f[10:74],
    ),
    (
        "asc_shiftleft_scalar(u2, u0, 5, all); asc_and(u2, u2, u1, all); "
        "asc_gather_datablock(f2, f_in, u2)",
        "ShiftLefts(u2, u0, 5, all); And(u2, u2, u1, all); GatherB(f2, f_in, u2, all)",
        f.reshape(32, 8)[(u0 << 5 & u1)[:8] // 32].ravel(),
    ),
]

INTEGER_RESULTS = [
    (
        "asc_add(m0, i3, i0, i1, all); asc_addc(m1, i2, i0, i0, m0, all)",
        "AddCarryOut(m0, i3, i0, i1, all); AddCarryOuts(m1, i2, i0, i0, m0, all)",
        i0 + i0 + np.int32(total >> 32),
    ),
    (
        "asc_sub(m0, i3, i0, i0, all); asc_subc(m1, i2, i1, i0, m0, all)",
        "Sub(m0, i3, i0, i0, all); SubCarryOuts(m1, i2, i1, i0, m0, all)",
        i1 - i0,
    ),
    ("asc_unsqueeze(i2, some)", "Unsqueeze(i2, some)", np.int32(np.minimum(lane, 25))),
    ("asc_or(i2, i0, i1, all)", "Or(i2, i0, i1, all)", i0 | i1),
    ("asc_xor(i2, i0, i1, all)", "Xor(i2, i0, i1, all)", i0 ^ i1),
    ("asc_not(i2, i0, some)", "Not(i2, i0, some)", masked(~i0)),
    ("asc_shiftright_scalar(i2, i0, 300, all)", "ShiftRights(i2, i0, int16_t(300), all)", i0 >> 31),
    (
        "asc_arange(i3, 0); asc_shiftright(i2, i0, i3, some)",
        "Arange(i3, 0); ShiftRight(i2, i0, i3, some)",
        masked(i0 >> np.int32(lane % 32)),
    ),
    (
        "asc_arange(i3, 0); asc_shiftleft(i2, i0, i3, some)",
        "Arange(i3, 0); ShiftLeft(i2, i0, i3, some)",
        masked(i0 << np.int32(lane % 32)),
    ),
    ("asc_mull(i3, i2, i0, i1, all)", "Mull(i3, i2, i0, i1, all)", np.int32(product >> 32)),
    (
        "asc_add(m0, i3, i0, i1, all); asc_addc(m1, i2, i1, i1, m0, all)",
        "Add(m0, i3, i0, i1, all); AddC(m1, i2, i1, i1, m0, all)",
        i1 + i1 + np.int32(total >> 32),
    ),
    (
        "asc_sub(m0, i3, i0, i0, all); asc_subc(m1, i2, i0, i1, m0, all)",
        "SubCarryOut(m0, i3, i0, i0, all); SubC(m1, i2, i0, i1, m0, all)",
        i0 - i1,
    ),
    (
        "asc_lt_scalar(m0, f0, 0, all); asc_unsqueeze(i2, m0)",
        "CompareScalar<float, CMPMODE::LT>(m0, f0, 0, all); PrefixSum(i2, m0)",
        np.int32(np.cumsum(f0 < 0) - (f0 < 0)),
    ),
]

WORD_RESULTS = [
    (
        "asc_pack_to_high(w2, i0)",
        "Pack<uint16_t, int32_t, HighLowPart::HIGHEST>(w2, i0)",
        np.roll(padded(np.uint16(i0)), 64),
    ),
    (
        "asc_unpack_upper(w2, b0)",
        "UnPack<uint16_t, uint8_t, HighLowPart::HIGHEST>(w2, b0)",
        np.uint16(b[128:256]),
    ),
    ("asc_gather(w2, b_in, w0, all)", "Gather(w2, b_in, w0, all)", np.uint16(b[w[:128]])),
    (
        "asc_loadalign_upsample(w2, w_in)",
        "LoadAlign<uint16_t, LoadDist::DIST_US_B16>(w2, w_in)",
        np.repeat(w[:64], 2),
    ),
    (
        "asc_loadalign_downsample(w2, w_in)",
        "LoadAlign<uint16_t, LoadDist::DIST_DS_B16>(w2, w_in)",
        w[:256:2],
    ),
    (
        "asc_loadalign_unpack(w2, w_in)",
        "LoadAlign<uint16_t, LoadDist::DIST_UNPACK_B16>(w2, w_in)",
        np.uint32(w[:64]),
    ),
    (
        "w2 = w0; asc_cumulative_histogram_bin1(w2, b0, some)",
        "w2 = w0; "
        "Histograms<uint8_t, uint16_t, HistogramsBinType::BIN1, HistogramsType::ACCUMULATE>"
        "(w2, b0, some)",
        w[:128] + np.cumsum(histogram, dtype=np.uint16)[128:],
    ),
]

first = np.arange(256) < 100
MASK_RESULTS = [
    (
        "m0 = asc_create_mask_b16(PAT_M3)",
        "m0 = CreateMask<half, MaskPattern::M3>()",
        packed(np.arange(128) % 3 == 0, 2),
    ),
    (
        "left = 70; asc_update_mask_b32(left); m0 = asc_update_mask_b32(left)",
        "left = 70; UpdateMask<float>(left); m0 = UpdateMask<float>(left)",
        packed(lane < 6, 4),
    ),
    ("m0 = asc_get_mask_spr_b32()", "m0 = MoveMask<float>()", packed(np.ones(256))),
    (
        "asc_copy(m0, u0, 1)",
        "MaskGenWithRegTensor<uint32_t, 1>(m0, u0)",
        packed(np.repeat(np.unpackbits(u[2:4].view(np.uint8), bitorder="little"), 4)),
    ),
    ("asc_not(m0, some, all)", "MaskNot(m0, some, all)", packed(~first)),
    (
        "asc_loadalign(m1, b_in); asc_xor(m0, m1, some, all)",
        "LoadAlign(m1, b_in); Xor(m0, m1, some, all)",
        packed(bits[:256] ^ first),
    ),
    (
        "asc_loadalign_upsample(m1, b_in); asc_select(m0, m1, all, some)",
        "DataCopy<uint8_t, MaskDist::DIST_US>(m1, b_in); MaskSel(m0, m1, all, some)",
        packed(np.repeat(bits[:128], 2) | ~first),
    ),
    *(
        (
            f"asc_loadalign(m1, b_in); asc_{name.lower()}(m0, m1, some, m1)",
            f"LoadAlign(m1, b_in); Mask{name}(m0, m1, some, m1)",
            packed(operation(bits[:256], first) & bits[:256]),
        )
        for name, operation in (
            ("And", np.bitwise_and),
            ("Or", np.bitwise_or),
            ("Xor", np.not_equal),
        )
    ),
    ("asc_copy(m0, some)", "MaskMov(m0, some)", packed(first)),
    *(
        case
        for width, element in ((2, "half"), (4, "float"))
        for groups, ones in [(first.reshape(-1, width), np.ones((256 // width, width), bool))]
        for case in (
            (
                f"asc_intlv_b{8 * width}(m0, m1, some, all)",
                f"MaskInterleave<{element}>(m0, m1, some, all)",
                packed(np.stack([groups, ones], 1).ravel()[:256]),
            ),
            (
                f"asc_deintlv_b{8 * width}(m0, m1, some, all)",
                f"MaskDeInterleave<{element}>(m0, m1, some, all)",
                packed(np.append(groups[::2], ones[::2])),
            ),
        )
    ),
    ("asc_pack(m0, some)", "MaskPack(m0, some)", packed(np.arange(256) < 50)),
    (
        "asc_unpack_lower(m0, some)",
        "MaskUnPack<HighLowPart::LOWEST>(m0, some)",
        packed(first[:128], 2),
    ),
    (
        "asc_intlv_b8(m0, m1, some, all)",
        "MaskInterleave<uint8_t>(m0, m1, some, all)",
        packed(zipped(first, first | True)[:256]),
    ),
    (
        "asc_deintlv_b8(m0, m1, some, all)",
        "DeInterleave<uint8_t>(m0, m1, some, all)",
        packed(np.append(first[::2], np.ones(128))),
    ),
]

STORES = [
    ("asc_storealign(f_out, f0, some)", "DataCopy(f_out, f0, some)", f0[:25]),
    (
        "asc_storealign_1st(f_out, f0)",
        "StoreAlign<float, StoreDist::DIST_FIRST_ELEMENT_B32>(f_out, f0, all)",
        f0[:1],
    ),
    (
        "asc_storealign_pack(i_out, i0, all)",
        "StoreAlign<int32_t, StoreDist::DIST_PACK_B32>(i_out, i0, all)",
        np.int16(i0),
    ),
    (
        "asc_storealign_pack_v2(i_out, i0, some)",
        "StoreAlign<int32_t, StoreDist::DIST_PACK4_B32>(i_out, i0, some)",
        np.int8(i0[:25]),
    ),
    (
        "asc_storealign_intlv(f_out, f0, f1)",
        "StoreAlign<float, StoreDist::DIST_INTLV_B32>(f_out, f0, f1, all)",
        zipped(f0, f1),
    ),
    (
        "asc_storealign_postupdate(f_out, f0, 2, 1, all); asc_storealign(f_out, f1, 2, 0, all)",
        "StoreAlign<float, BLOCKS, ADVANCE>(f_out, f0, 2, 1, all); "
        "StoreAlign<float, BLOCKS>(f_out, f1, 2, all)",
        scattered(f[:128], np.append(block_lanes, block_lanes + 8)),
    ),
    ("asc_scatter(f_out, f0, u1, all)", "DataCopyScatter(f_out, f0, u1, all)", scattered(f0, u1)),
    ("asc_store(h_out, h0, 21)", "Store(h_out, h0, 21)", h0[:21]),
    (
        "asc_storeunalign_postupdate(f_out, carry, f0, 11); "
        "asc_storeunalign(f_out, carry, f1, 3); "
        "asc_storeunalign_post(f_out, carry, 3)",
        "DataCopyUnAlign(f_out, f0, carry, 11); "
        "StoreUnAlign(f_out, f1, carry, 3); "
        "DataCopyUnAlignPost(f_out, carry, 0)",
        np.append(f0[:11], f1[:3]),
    ),
    (
        "asc_storeunalign_postupdate(u_out, carry, some); "
        "asc_storeunalign_postupdate(u_out, carry, all); "
        "asc_storeunalign_post(u_out, carry, 0)",
        "StoreUnAlign(u_out, some, carry); StoreUnAlign(u_out, all, carry); "
        "StoreUnAlignPost(u_out, carry, 0)",
        packed(np.append(some, lane >= 0)),
    ),
    (
        "asc_storealign_pack(b_out, some)",
        "StoreAlign<uint8_t, MaskDist::DIST_PACK>(b_out, some)",
        packed(first[::2]),
    ),
    (
        "for (uint16_t r = 0; r < 2; r++) for (uint16_t c = 0; c < 2; "
        "c++) { addr_reg from = asc_update_addr_reg_b32(64, 128); "
        "asc_loadalign(f2, f_in, from); asc_storealign_postupdate(f_out, f2, 64, all); }",
        "for (uint16_t r = 0; r < 2; r++) for (uint16_t c = 0; c < 2; "
        "c++) { AddrReg from = CreateAddrReg<float>(r, 64, c, 128); "
        "LoadAlign(f2, f_in, from); StoreAlign<float, ADVANCE>(f_out, f2, 64, all); }",
        f.reshape(4, 64)[[0, 2, 1, 3]].ravel(),
    ),
    (
        "asc_storealign(f_out, f0, all); asc_mem_bar(VST_LD); "
        "asc_add_scalar(f2, f1, f_out[1], all); "
        "asc_storealign(f_out, f2, 64, all)",
        "StoreAlign(f_out, f0, all); "
        "LocalMemBar<MemType::VEC_STORE, MemType::SCALAR_LOAD>(); "
        "Adds(f2, f1, f_out[1], all); StoreAlign(f_out + 64, f2, all)",
        np.append(f0, f1 + f0[1]),
    ),
]


def shared_cases(column, store):
    def of(rows):
        return {row[column]: row[2] for row in rows}

    return (
        then(f"{store}(f_out, f2, all)", of(FLOAT_RESULTS))
        | then(f"{store}(i_out, i2, all)", of(INTEGER_RESULTS))
        | then(f"{store}(w_out, w2, all)", of(WORD_RESULTS))
        | then(f"{store}(b_out, m0)", of(MASK_RESULTS))
        | of(STORES)
    )


def advancing_load(form, name, step, layout):
    """Loads twice, so that the second load shows how far the first has moved the pointer."""
    load = f"asc_loadalign_{form}_postupdate({name}2, {name}_in, {step})"
    source = {"f": f, "w": w, "b": b}[name][step:]
    return f"{load}; {load}; asc_storealign({name}_out, {name}2, all)", layout(source)


ONLY_IN_C = dict(
    [
        advancing_load("brc_datablock", "f", 8, lambda x: np.tile(x[:8], 8)),
        advancing_load("brc_elem2datablock", "f", 8, lambda x: np.repeat(x[:8], 8)),
        advancing_load("brc_elem", "f", 3, lambda x: np.full(64, x[0])),
        advancing_load("upsample", "w", 64, lambda x: np.repeat(x[:64], 2)),
        advancing_load("downsample", "w", 64, lambda x: x[:256:2]),
        advancing_load("unpack", "w", 64, lambda x: np.uint32(x[:64])),
        advancing_load("unpack4", "b", 64, lambda x: np.uint32(x[:64])),
    ]
) | {
    "asc_loadalign_brc_datablock(f2, f_in); asc_loadalign_brc_elem2datablock(f3, f_in);"
    "asc_storealign_intlv(f_out, f2, f3)": zipped(np.tile(f[:8], 8), np.repeat(f[:8], 8)),
    "asc_loadalign_deintlv_postupdate(f2, f3, f_in, 128); asc_loadalign(f3, f_in);"
    "asc_storealign_intlv(f_out, f2, f3)": zipped(f[:128:2], f[128:192]),
    "asc_storealign_1st_postupdate(f_out, f0, 1); asc_storealign_1st(f_out, f1)": f[:65:64].copy(),
    "asc_storealign_pack_postupdate(i_out, i0, 32, all); asc_storealign_pack(i_out, i1, all)": (
        np.int16(i[:128])
    ),
    "asc_storealign_pack_quarter_postupdate(i_out, i0, 16, all);"
    "asc_storealign_pack_quarter(i_out, i1, all)": np.int8(i[:128]),
    "asc_storeunalign_postupdate(f_out, carry, f0, 3); asc_storeunalign_post_postupdate(f_out,"
    "carry, 5); asc_storealign_1st(f_out, f1)": scattered(f[[0, 1, 2, 64]], [0, 1, 2, 8]),
    "asc_pack_to_low(w2, i0); asc_storealign(w_out, w2, all)": padded(np.uint16(i0)),
    "asc_muls(h2, f0, 2, all); asc_muls_v2(h3, f1, 2, all); asc_or(h2, h2, h3, all);"
    "asc_storealign(h_out, h2, all)": np.float16(zipped(f0, f1) * 2),
    **{
        f"w2 = w0; asc_{name}(w2, b0, some); asc_storealign(w_out, w2, all)": w[:128] + counts
        for name, counts in {
            "frequency_histogram_bin0": histogram[:128],
            "frequency_histogram_bin1": histogram[128:],
            "cumulative_histogram_bin0": np.cumsum(histogram, dtype=np.uint16)[:128],
        }.items()
    },
}

C_CASES = shared_cases(0, "asc_storealign") | ONLY_IN_C
