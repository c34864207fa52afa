/* The calls that only move the bits of elements of type T. each_type.h includes this, in C once per
 * type. Offsets count elements, and strides blocks. */

#define AIC_MOVE(row, mode) AIC_ROW(row, AIC_BITS_OF(T), mode)

/* Aligned loads and stores have four forms: at a pointer, at an offset from it, through an address
 * register, and at a pointer that then advances. */
#define AIC_LOADS(name, advancing, mode, lacked)                                                \
    AIC_EXCEPT(lacked) void name(AIC_OUT(AIC_REG) dst, const __ubuf__ T *src) {                 \
        AIC_WRITE(AIC_MOVE(load, mode), AIC_THE(dst), AIC_X(src), AIC_N(AIC_THE(dst)));         \
    }                                                                                           \
    AIC_EXCEPT(lacked) void name(AIC_OUT(AIC_REG) dst, const __ubuf__ T *src, int32_t offset) { \
        name(dst, src + offset);                                                                \
    }                                                                                           \
    AIC_EXCEPT(lacked) void name(AIC_OUT(AIC_REG) dst, const __ubuf__ T *src, addr_reg at) {    \
        name(dst, AIC_THROUGH(src, at));                                                        \
    }                                                                                           \
    AIC_EXCEPT(lacked)                                                                          \
    void advancing(AIC_OUT(AIC_REG) dst, AIC_OUT(__ubuf__ T *) src, int32_t step) {             \
        name(dst, AIC_THE(src));                                                                \
        AIC_THE(src) += step;                                                                   \
    }

#define AIC_STORES(name, advancing, mode, lacked)                                                  \
    AIC_EXCEPT(lacked) void name(__ubuf__ T *dst, AIC_REG src, vector_bool mask) {                 \
        AIC_DO(AIC_MOVE(store, mode), AIC_V(src), AIC_X(dst), AIC_V(mask), AIC_N(src));            \
    }                                                                                              \
    AIC_EXCEPT(lacked) void name(__ubuf__ T *dst, AIC_REG src, int32_t offset, vector_bool mask) { \
        name(dst + offset, src, mask);                                                             \
    }                                                                                              \
    AIC_EXCEPT(lacked) void name(__ubuf__ T *dst, AIC_REG src, addr_reg at, vector_bool mask) {    \
        name(AIC_THROUGH(dst, at), src, mask);                                                     \
    }                                                                                              \
    AIC_EXCEPT(lacked)                                                                             \
    void advancing(AIC_OUT(__ubuf__ T *) dst, AIC_REG src, int32_t step, vector_bool mask) {       \
        name(AIC_THE(dst), src, mask);                                                             \
        AIC_THE(dst) += step;                                                                      \
    }

AIC_LOADS(asc_loadalign, asc_loadalign_postupdate, AIC_LOAD_WHOLE, 0)
AIC_LOADS(asc_loadalign_upsample, asc_loadalign_upsample_postupdate, AIC_LOAD_UPSAMPLE,
          AIC_64_BIT | AIC_T(I32) | AIC_T(F32))
AIC_LOADS(asc_loadalign_downsample, asc_loadalign_downsample_postupdate, AIC_LOAD_DOWNSAMPLE,
          AIC_64_BIT | AIC_T(I32) | AIC_T(F32))
AIC_LOADS(asc_loadalign_brc_elem, asc_loadalign_brc_elem_postupdate, AIC_LOAD_BROADCAST, AIC_64_BIT)
AIC_LOADS(asc_loadalign_unpack, asc_loadalign_unpack_postupdate, AIC_LOAD_UNPACK, 0)
AIC_LOADS(asc_loadalign_unpack4, asc_loadalign_unpack4_postupdate, AIC_LOAD_UNPACK4, 0)
AIC_LOADS(asc_loadalign_brc_datablock, asc_loadalign_brc_datablock_postupdate, AIC_LOAD_BLOCK,
          AIC_64_BIT)
AIC_LOADS(asc_loadalign_brc_elem2datablock, asc_loadalign_brc_elem2datablock_postupdate,
          AIC_LOAD_TO_BLOCKS, AIC_64_BIT | AIC_8_BIT)
AIC_STORES(asc_storealign, asc_storealign_postupdate, AIC_STORE_WHOLE, AIC_64_BIT)
AIC_STORES(asc_storealign_pack, asc_storealign_pack_postupdate, AIC_STORE_PACK, 0)
AIC_STORES(asc_storealign_pack_quarter, asc_storealign_pack_quarter_postupdate, AIC_STORE_PACK4, 0)

AIC_GENERIC void asc_loadalign_deintlv(AIC_OUT(AIC_REG) even, AIC_OUT(AIC_REG) odd,
                                       const __ubuf__ T *src) {
    AIC_WRITE2(AIC_MOVE(load_two, 0), AIC_THE(even), AIC_THE(odd), AIC_X(src),
               AIC_N(AIC_THE(even)));
}

AIC_GENERIC void asc_loadalign_deintlv(AIC_OUT(AIC_REG) even, AIC_OUT(AIC_REG) odd,
                                       const __ubuf__ T *src, int32_t offset) {
    asc_loadalign_deintlv(even, odd, src + offset);
}

AIC_GENERIC void asc_loadalign_deintlv(AIC_OUT(AIC_REG) even, AIC_OUT(AIC_REG) odd,
                                       const __ubuf__ T *src, addr_reg at) {
    asc_loadalign_deintlv(even, odd, AIC_THROUGH(src, at));
}

AIC_GENERIC void asc_loadalign_deintlv_postupdate(AIC_OUT(AIC_REG) even, AIC_OUT(AIC_REG) odd,
                                                  AIC_OUT(__ubuf__ T *) src, int32_t step) {
    asc_loadalign_deintlv(even, odd, AIC_THE(src));
    AIC_THE(src) += step;
}

AIC_GENERIC void asc_storealign_intlv(__ubuf__ T *dst, AIC_REG even, AIC_REG odd) {
    AIC_DO(AIC_MOVE(store_two, 0), AIC_V(even), AIC_V(odd), AIC_X(dst), AIC_N(even));
}

AIC_GENERIC void asc_storealign_intlv(__ubuf__ T *dst, AIC_REG even, AIC_REG odd, int32_t offset) {
    asc_storealign_intlv(dst + offset, even, odd);
}

AIC_GENERIC void asc_storealign_intlv(__ubuf__ T *dst, AIC_REG even, AIC_REG odd, addr_reg at) {
    asc_storealign_intlv(AIC_THROUGH(dst, at), even, odd);
}

AIC_GENERIC void asc_storealign_1st(__ubuf__ T *dst, AIC_REG src) {
    AIC_DO(AIC_MOVE(store, AIC_STORE_FIRST), AIC_V(src), AIC_X(dst), AIC_V(src), AIC_N(src));
}

AIC_GENERIC void asc_storealign_1st(__ubuf__ T *dst, AIC_REG src, int32_t offset) {
    asc_storealign_1st(dst + offset, src);
}

AIC_GENERIC void asc_storealign_1st(__ubuf__ T *dst, AIC_REG src, addr_reg at) {
    asc_storealign_1st(AIC_THROUGH(dst, at), src);
}

AIC_GENERIC void asc_storealign_1st_postupdate(AIC_OUT(__ubuf__ T *) dst, AIC_REG src,
                                               int32_t step) {
    asc_storealign_1st(AIC_THE(dst), src);
    AIC_THE(dst) += step;
}

AIC_EXCEPT(AIC_T(U64))
void asc_loadalign(AIC_OUT(AIC_REG) dst, const __ubuf__ T *src, uint16_t block_stride,
                   uint16_t offset, vector_bool mask) {
    AIC_WRITE(AIC_MOVE(load_blocks, 0), AIC_THE(dst), AIC_AT(src, offset * AIC_BLOCK_BYTES),
              AIC_X(block_stride), AIC_V(mask), AIC_N(AIC_THE(dst)));
}

AIC_EXCEPT(AIC_T(U64))
void asc_loadalign_postupdate(AIC_OUT(AIC_REG) dst, AIC_OUT(__ubuf__ T *) src,
                              uint16_t block_stride, uint16_t step, vector_bool mask) {
    asc_loadalign(dst, AIC_THE(src), block_stride, 0, mask);
    AIC_THE(src) += step * AIC_BLOCK_BYTES / sizeof(T);
}

AIC_GENERIC void asc_storealign(__ubuf__ T *dst, AIC_REG src, uint16_t block_stride,
                                uint16_t offset, vector_bool mask) {
    AIC_DO(AIC_MOVE(store_blocks, 0), AIC_V(src), AIC_AT(dst, offset * AIC_BLOCK_BYTES),
           AIC_X(block_stride), AIC_V(mask), AIC_N(src));
}

AIC_GENERIC void asc_storealign_postupdate(AIC_OUT(__ubuf__ T *) dst, AIC_REG src,
                                           uint16_t block_stride, uint16_t step, vector_bool mask) {
    asc_storealign(AIC_THE(dst), src, block_stride, 0, mask);
    AIC_THE(dst) += step * AIC_BLOCK_BYTES / sizeof(T);
}

AIC_EXCEPT(0)
void asc_gather_datablock(AIC_OUT(AIC_REG) dst, const __ubuf__ T *src, vector_uint32_t offsets,
                          vector_bool mask) {
    AIC_WRITE(AIC_ROW(gather_blocks, AIC_NONE, 0), AIC_THE(dst), AIC_X(src), AIC_V(offsets),
              AIC_V(mask), AIC_N(AIC_THE(dst)));
}

AIC_EXCEPT(0)
void asc_gather_datablock(AIC_OUT(AIC_REG) dst, const __ubuf__ T *src, vector_uint32_t offsets) {
    asc_gather_datablock(dst, src, offsets, asc_create_mask_b8(PAT_ALL));
}

AIC_EXCEPT(AIC_T(U64))
void asc_loadunalign(AIC_OUT(AIC_REG) dst, AIC_OUT(vector_align) carry, const __ubuf__ T *src) {
    AIC_WRITE_UPDATE(AIC_MOVE(load_unaligned, 0), AIC_THE(dst), AIC_THE(carry), AIC_X(src),
                     AIC_X(AIC_VREG_BYTES), AIC_N(AIC_THE(dst)));
}

AIC_EXCEPT(AIC_T(U64))
void asc_loadunalign_postupdate(AIC_OUT(AIC_REG) dst, AIC_OUT(vector_align) carry,
                                AIC_OUT(__ubuf__ T *) src, uint32_t step) {
    AIC_WRITE_UPDATE(AIC_MOVE(load_unaligned, 0), AIC_THE(dst), AIC_THE(carry), AIC_X(AIC_THE(src)),
                     AIC_X(step * sizeof(T)), AIC_N(AIC_THE(dst)));
    AIC_THE(src) += step;
}

AIC_EXCEPT(AIC_T(U64))
void asc_loadunalign_postupdate(AIC_OUT(AIC_REG) dst, AIC_OUT(vector_align) carry,
                                const __ubuf__ T *src, addr_reg at, uint32_t unused) {
    (void)unused;
    AIC_WRITE_UPDATE(AIC_MOVE(load_unaligned, 0), AIC_THE(dst), AIC_THE(carry),
                     AIC_AT(src, at.offset), AIC_X(at.step), AIC_N(AIC_THE(dst)));
}

AIC_EXCEPT(AIC_T(U64)) void asc_load(AIC_OUT(AIC_REG) dst, const __ubuf__ T *src) {
    vector_align carry;
    AIC_WRITE(AIC_ROW(load_prime, AIC_NONE, 0), carry, AIC_X(src));
    AIC_WRITE_UPDATE(AIC_MOVE(load_unaligned, 0), AIC_THE(dst), carry, AIC_X(src), AIC_X(0),
                     AIC_N(AIC_THE(dst)));
}

AIC_EXCEPT(AIC_T(U64))
void asc_storeunalign(__ubuf__ T *dst, AIC_OUT(vector_align) carry, AIC_REG src, uint32_t count) {
    AIC_UPDATE(AIC_MOVE(store_unaligned, 0), AIC_THE(carry), AIC_V(src), AIC_X(dst),
               AIC_X(count * sizeof(T)), AIC_N(src));
}

AIC_EXCEPT(AIC_T(U64))
void asc_storeunalign_postupdate(AIC_OUT(__ubuf__ T *) dst, AIC_OUT(vector_align) carry,
                                 AIC_REG src, uint32_t count) {
    asc_storeunalign(AIC_THE(dst), carry, src, count);
    AIC_THE(dst) += count;
}

AIC_EXCEPT(AIC_T(U64))
void asc_storeunalign_postupdate(__ubuf__ T *dst, AIC_OUT(vector_align) carry, AIC_REG src,
                                 addr_reg at) {
    asc_storeunalign(AIC_THROUGH(dst, at), carry, src, aic_bytes_stored(at) / sizeof(T));
}

/* AR says where, and the last asc_squeeze_with_status how much. */
AIC_EXCEPT(AIC_T(U64))
void asc_storeunalign_postupdate(__ubuf__ T *dst, AIC_OUT(vector_align) carry, AIC_REG src) {
    AIC_UPDATE(AIC_MOVE(store_squeezed, 0), AIC_THE(carry), AIC_V(src), AIC_X(dst), AIC_N(src));
}

AIC_EXCEPT(AIC_T(U64))
void asc_storeunalign_postupdate(AIC_OUT(__ubuf__ T *) dst, AIC_OUT(vector_align) carry,
                                 vector_bool src) {
    AIC_UPDATE(AIC_MOVE(store_mask_unaligned, 0), AIC_THE(carry), AIC_V(src), AIC_X(AIC_THE(dst)),
               AIC_N(src));
    AIC_THE(dst) += AIC_MASK_BYTES / sizeof(T) / sizeof(T);
}

AIC_EXCEPT(AIC_T(U64))
void asc_storeunalign_post_postupdate(AIC_OUT(__ubuf__ T *) dst, vector_align carry, int32_t step) {
    asc_storeunalign_post(AIC_THE(dst), carry);
    AIC_THE(dst) += step;
}

AIC_EXCEPT(AIC_T(U64)) void asc_store(__ubuf__ T *dst, AIC_REG src, uint32_t count) {
    vector_align carry;
    AIC_WRITE(AIC_MOVE(store_unaligned, 0), carry, AIC_V(src), AIC_X(dst), AIC_X(count * sizeof(T)),
              AIC_N(src));
    asc_storeunalign_post(dst, carry);
}

AIC_EXCEPT(AIC_T(U64)) void asc_store(__ubuf__ T *dst, AIC_REG src) {
    asc_store(dst, src, AIC_VREG_BYTES / sizeof(T));
}

#define AIC_FROM_ONE(name, row, mode)                                            \
    AIC_GENERIC void name(AIC_OUT(AIC_REG) dst, AIC_REG src, vector_bool mask) { \
        AIC_WRITE(AIC_MOVE(row, mode), AIC_THE(dst), AIC_V(src), AIC_V(mask));   \
    }
#define AIC_FROM_TWO(name, row, lacked)                                                   \
    AIC_EXCEPT(AIC_64_BIT | (lacked))                                                     \
    void name(AIC_OUT(AIC_REG) dst, AIC_REG src0, AIC_REG src1, vector_bool mask) {       \
        AIC_WRITE(AIC_MOVE(row, 0), AIC_THE(dst), AIC_V(src0), AIC_V(src1), AIC_V(mask)); \
    }

AIC_FROM_ONE(asc_duplicate, broadcast, 0)
AIC_FROM_ONE(asc_squeeze, squeeze, 0)
AIC_FROM_ONE(asc_squeeze_with_status, squeeze, AIC_SQUEEZE_COUNTS)
AIC_FROM_TWO(asc_select, select, 0)
AIC_FROM_TWO(asc_and, and, 0)
AIC_FROM_TWO(asc_or, or, AIC_T(BF16))
AIC_FROM_TWO(asc_xor, xor, AIC_ALL_FLOATS)

AIC_GENERIC void asc_copy(AIC_OUT(AIC_REG) dst, AIC_REG src, vector_bool mask) {
    asc_select(dst, src, AIC_THE(dst), mask);
}

AIC_GENERIC void asc_duplicate_scalar(AIC_OUT(AIC_REG) dst, AIC_ELEMENT value) {
    AIC_WRITE(AIC_MOVE(fill, 0), AIC_THE(dst), AIC_SCALAR(value));
}

AIC_GENERIC void asc_duplicate_scalar(AIC_OUT(AIC_REG) dst, AIC_ELEMENT value, vector_bool mask) {
    AIC_WRITE(AIC_MOVE(fill_masked, 0), AIC_THE(dst), AIC_SCALAR(value), AIC_V(mask));
}

AIC_GENERIC void asc_intlv(AIC_OUT(AIC_REG) dst0, AIC_OUT(AIC_REG) dst1, AIC_REG src0,
                           AIC_REG src1) {
    AIC_WRITE2(AIC_MOVE(interleave, 0), AIC_THE(dst0), AIC_THE(dst1), AIC_V(src0), AIC_V(src1));
}

AIC_GENERIC void asc_deintlv(AIC_OUT(AIC_REG) dst0, AIC_OUT(AIC_REG) dst1, AIC_REG src0,
                             AIC_REG src1) {
    AIC_WRITE2(AIC_MOVE(deinterleave, 0), AIC_THE(dst0), AIC_THE(dst1), AIC_V(src0), AIC_V(src1));
}

#undef AIC_MOVE
#undef AIC_LOADS
#undef AIC_STORES
#undef AIC_FROM_ONE
#undef AIC_FROM_TWO
