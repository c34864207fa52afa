"""More statements like those of register_cases.py, which only C++ has."""

import numpy as np
from register_cases import (
    b,
    block_lanes,
    f,
    f0,
    f1,
    fused,
    h0,
    h1,
    i0,
    lane,
    masked,
    q,
    rough,
    scattered,
    shared_cases,
    some,
    then,
    u0,
    with_index,
    zipped,
)

q0, q1, pair0, pair1 = q[:32], q[32:64], q[:64], q[64:]
z = f.view(np.complex64)


def on_pairs(cases, element="int64_t", source="l_in"):
    """p0 and p1 are the two halves of the input, and p2 is stored."""
    return {
        f"Pair<{element}> p0, p1, p2; LoadAlign(p0, {source}); "
        f"LoadAlign(p1, {source} + 64); {case}; "
        f"StoreAlign(({element} *)l_out, p2, all)": expected
        for case, expected in cases.items()
    }


def quotient(a, divisor):
    return np.sign(a) * np.sign(divisor) * (abs(a) // abs(divisor))


NAMED_CAST_CASES = {
    "asc_float2half_rn_sat_v2(h2, f0, all); asc_storealign(h_out, h2, all)": zipped(
        np.zeros(64, np.float16), np.float16(f0)
    ),
    "asc_float2int32_ru(i2, f0, all); asc_storealign(u_out, (vector_uint32_t)i2, all)": np.int32(
        np.ceil(f0)
    ),
    "asc_uint82uint32_v4(u2, b0, all); asc_storealign(u_out, u2, all)": np.uint32(b[3:256:4]),
}

ASCENDC_CASES = (
    shared_cases(1, "StoreAlign")
    | then(
        "StoreAlign(f_out, f2, all)",
        {
            "f2 = f1; Add<float, MERGE>(f2, f0, f0, some)": masked(f0 + f0, f1),
            "f2 = f1; Duplicate<float, MERGE>(f2, 2, some)": masked(f0 * 0 + 2, f1),
            "f2 = f0; MulAddDst(f2, f0, f1, all)": fused,
            "Abs(f2, f0, all); Log2(f2, f2, all)": rough(np.log2(np.float64(abs(f0)))),
            "Abs(f2, f0, all); Log10(f2, f2, all)": rough(np.log10(np.float64(abs(f0)))),
            "Pair<int64_t> p; LoadAlign(p, l_in); Cast<float, int64_t, EVEN>(f2, p, some)": masked(
                np.float32(pair0)
            ),
            "Pair<complex64> p; LoadAlign(p, (complex64 *)f_in); Abs(f2, p, all)": rough(
                abs(np.complex128(z[:64]))
            ),
            "RegTensor<complex64> c; LoadAlign(c, (complex64 *)f_in); "
            "Adds(c, c, complex64(1, 2), all); f2 = (RegTensor<float> &)c": z[:32]
            + np.complex64(1 + 2j),
            "vector_f32 v, s; vlds(v, f_in, 64, NORM); "
            "vdup(s, 2, all, MODE_ZEROING); vmul(v, v, s, pset_b32(PAT_ALL)); "
            "f2.reg[0] = v": f1 * 2,
            "vcvt(f2, h0, all, PART_ODD)": np.float32(h0[1::2]),
        },
    )
    | then(
        "StoreAlign(l_out, l2, CreateMask<int64_t>())",
        {
            "Mul(l2, l0, l1, some)": masked(q0 * q1),
            "Gather(l2, l_in, u0, all)": q[u0[:32]],
            "Cast<int64_t, int32_t, EVEN>(l2, i0, all)": np.int64(i0[::2]),
        },
    )
    | on_pairs(
        {
            "Sub(p2, p0, p1, some)": np.where(some, pair0 - pair1, 0),
            "ShiftRights(p1, p1, 20, all); Div(p2, p0, p1, all)": quotient(pair0, pair1 >> 20),
            "p2 = p1; Axpy(p2, p0, 3, all)": 3 * pair0 + pair1,
            "Compare<int64_t, CMPMODE::LT>(m0, p0, p1, all); Select(p2, p0, p1, m0)": np.minimum(
                pair0, pair1
            ),
            "Duplicate(p2, -(1L << 40))": np.full(64, -(1 << 40)),
            "Arange(p2, (1L << 32) - 9)": lane + (1 << 32) - 9,
            "Interleave(p2, p0, p0, p1)": zipped(pair0, pair1)[:64],
            "Reduce(p2, p0, all)": np.pad([pair0.sum()], (0, 63)),
            "Reduce<ReduceType::MAX>(p2, p0, all)": np.pad(with_index(pair0, np.argmax), (0, 62)),
            "Reduce<ReduceType::MIN>(p2, p1, all)": np.pad(with_index(pair1, np.argmin), (0, 62)),
            "Cast<int64_t, int32_t, EVEN>(p2, i0, all)": np.int64(i0),
            "Pack((RegTensor<uint32_t> &)i2, p0); UnPack(p2, i2)": np.int64(np.int32(pair0)),
            "Gather(p2, l_in, u0, all)": q[u0],
            "Load(p2, l_in + 1)": q[1:65],
        }
    )
    | on_pairs(
        {
            "Mul(p2, p0, p1, all)": zipped(
                z.real[:64] * z.real[64:] - z.imag[:64] * z.imag[64:],
                z.real[:64] * z.imag[64:] + z.imag[:64] * z.real[64:],
            )
        },
        "complex64",
        "(complex64 *)f_in",
    )
    | {
        "Pair<int64_t> p; LoadAlign(p, l_in); Store(l_out, p, 41)": q[:41],
        "Pair<int64_t> p; LoadAlign(p, l_in); Scatter(l_out, p, u0, all)": scattered(pair0, u0),
        "MulsCast(h2, f0, 2.0F, all); "
        "StoreAlign<half, StoreDist::DIST_PACK_B32>(h_out, h2, all)": np.float16(f0 * 2),
        "left = 9; vintlv(h2, h3, h0, h1); "
        "vst(h2, h_out, AddrReg{}, NORM_B16, plt_b16(left, POST_UPDATE))": zipped(h0, h1)[:9],
        "vsstb(f0, f_out, 2 << 16, pge_b16(PAT_ALL))": scattered(f0, block_lanes),
        "vld(f2, f_in, AddrReg{}, NORM); mem_bar(VV_ALL); "
        "vstus(carry, 5, f2, f_out, POST_UPDATE); vstas(carry, f_out, 0)": f0[:5],
    }
)
