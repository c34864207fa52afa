/* x is two registers of floats, and each row of y is one result. */
#include "common.h"

constexpr int kLanes = 64, kRows = 14;

/* As libraries wrap a register. */
struct Wrapped {
    __aicore__ operator vector_f32 &() { return inside; }
    vector_f32 inside;
};

__aicore__ inline void arithmetic(__ubuf__ float *x, __ubuf__ float *&y) {
    __ubuf__ float *out = y;
    __VEC_SCOPE__ {
        vector_bool all = pset_b32(PAT_ALL), is_less;
        uint32_t count = 10;
        vector_bool first_ten = plt_b32(count, POST_UPDATE);
        Wrapped a, b;
        vector_f32 r;
        vlds(a, x, 0, NORM);
        vlds(b, x, kLanes, NORM);

        vmuls(r, a, 2, first_ten);
        vsts(r, out, kLanes, NORM_B32, all, POST_UPDATE);
        vmov(r, b);
        vadd(r, a, b, first_ten, MODE_MERGING);
        vsts(r, out, kLanes, NORM_B32, all, POST_UPDATE);
        vmov(r, b);
        vmula(r, a, a, all);
        vsts(r, out, kLanes, NORM_B32, all, POST_UPDATE);
        vcmp_lt(is_less, a, b, all);
        pnot(is_less, is_less, first_ten);
        vsel(r, a, b, is_less);
        vsts(r, out, kLanes, NORM_B32, all, POST_UPDATE);
        vcadd(r, a, all);
        vdup(r, r, all, POS_LOWEST, MODE_ZEROING);
        vsts(r, out, kLanes, NORM_B32, all, POST_UPDATE);
        vtrc(r, a, ROUND_C, all);
        vsts(r, out, kLanes, NORM_B32, all, POST_UPDATE);

        vector_s32 whole, seven;
        vcvt(whole, a, all, RoundFType(), RS_ENABLE);
        vbr(seven, -7);
        vmod(whole, whole, seven, all, MODE_ZEROING);
        vcvt(r, whole, all, ROUND_R);
        vsts(r, out, kLanes, NORM_B32, all, POST_UPDATE);

        vector_f16 even, odd;
        vcvt(even, a, all, ROUND_R, RS_DISABLE, PART_EVEN);
        vcvt(odd, b, all, ROUND_R, RS_DISABLE, PART_ODD);
        vor(even, even, odd, pset_b16(PAT_ALL));
        vcvt(r, even, pset_b16(PAT_ALL), PART_ODD);
        vsts(r, out, kLanes, NORM_B32, all, POST_UPDATE);
    }
    y += 8 * kLanes;
}

__aicore__ inline void moves(__ubuf__ float *x, __ubuf__ float *y) {
    __VEC_SCOPE__ {
        vector_bool all = pset_b32(PAT_ALL);
        vector_f32 r, s;
        vlds(r, s, x, 0, DINTLV_B32);
        vsts(s, y, 0, NORM_B32, all);
        vlds(r, x, 5, BRC_B32);
        constexpr std::integral_constant<DistVST, DistVST(2)> by_number;
        vsts(r, y, kLanes, by_number, all);
        vsldb(r, x, 2 << 16 | 1, all);
        vsts(r, y, 2 * kLanes, NORM_B32, all);

        vector_s32 indices;
        vci(indices, 3, DEC_ORDER);
        vgather2(r, x, (vector_u32 &)indices, all);
        vsts(r, y, 3 * kLanes, NORM_B32, all);

        vector_align in, out;
        vldas(in, x + 3);
        vldus(r, in, x + 3);
        vsts(r, y, 4 * kLanes, NORM_B32, all);
        __ubuf__ float *next = y + 5 * kLanes;
        vstus(out, 21, r, next, POST_UPDATE);
        vstus(out, kLanes - 21, r, next, POST_UPDATE);
        vstas(out, next, 0, POST_UPDATE);
    }
}

extern "C" __global__ __vector__ void registers(__gm__ float *x, __gm__ float *y) {
    auto *in = in_ub<float>(0);
    auto *results = in_ub<float>(0x200);
    auto *next = results;
    copy_gm_to_ubuf(in, x, burst_of(512));
    order(PIPE_MTE2, PIPE_V);
    arithmetic(in, next);
    moves(in, next);
    order(PIPE_V, PIPE_MTE3);
    copy_ubuf_to_gm(y, results, burst_of(kRows * 256));
}
