/* The calls whose operands have different element types, or that only a few types have. */
#ifndef AICSIM_C_API_REG_MIXED_H
#define AICSIM_C_API_REG_MIXED_H

/* Between UB's elements of type Stored and a register's of type Held, by indices of type Index. */
#define AIC_GATHER(Held, Stored, Index)                                                      \
    AIC_API void asc_gather(AIC_OUT(vector_##Held) dst, const __ubuf__ Stored *src,          \
                            vector_##Index index, vector_bool mask) {                        \
        AIC_WRITE(AIC_CODE(AIC_OP_reg_gather, AIC_BITS_OF(Stored), AIC_BITS_OF(Index), 0),   \
                  AIC_THE(dst), AIC_X(src), AIC_V(index), AIC_V(mask), AIC_N(AIC_THE(dst))); \
    }
#define AIC_INDEXED(T, Index)                                                                   \
    AIC_GATHER(T, T, Index)                                                                     \
    AIC_API void asc_scatter(__ubuf__ T *dst, vector_##T src, vector_##Index index,             \
                             vector_bool mask) {                                                \
        AIC_DO(AIC_CODE(AIC_OP_reg_scatter, AIC_BITS_OF(T), AIC_BITS_OF(Index), 0), AIC_V(src), \
               AIC_X(dst), AIC_V(index), AIC_V(mask), AIC_N(src));                              \
    }                                                                                           \
    AIC_API void asc_scatter(vector_##T src, __ubuf__ T *dst, vector_##Index index,             \
                             vector_bool mask) {                                                \
        asc_scatter(dst, src, index, mask);                                                     \
    }
#define AIC_PERMUTE(T, Index)                                                                   \
    AIC_API void asc_gather(AIC_OUT(vector_##T) dst, vector_##T src, vector_##Index index) {    \
        AIC_WRITE(AIC_ROW(permute, AIC_BITS_OF(T), 0), AIC_THE(dst), AIC_V(src), AIC_V(index)); \
    }
#define AIC_INDEXED_8(T) AIC_INDEXED(T, uint16_t) AIC_PERMUTE(T, uint8_t)
#define AIC_INDEXED_16(T) \
    AIC_INDEXED(T, uint16_t) AIC_GATHER(T, T, uint32_t) AIC_PERMUTE(T, uint16_t)
#define AIC_INDEXED_32(T) AIC_INDEXED(T, uint32_t) AIC_PERMUTE(T, uint32_t)
AIC_GATHER(int16_t, int8_t, uint16_t)
AIC_GATHER(uint16_t, uint8_t, uint16_t)
AIC_INDEXED_8(int8_t)
AIC_INDEXED_8(uint8_t)
AIC_INDEXED_8(hifloat8_t)
AIC_INDEXED_8(fp8_e4m3fn_t)
AIC_INDEXED_8(fp8_e5m2_t)
AIC_INDEXED_8(fp8_e8m0_t)
AIC_INDEXED_16(int16_t)
AIC_INDEXED_16(uint16_t)
AIC_INDEXED_16(half)
AIC_INDEXED_16(bfloat16_t)
AIC_INDEXED_32(int32_t)
AIC_INDEXED_32(uint32_t)
AIC_INDEXED_32(float)

#define AIC_RESIZE(name, row, half, To, From)                                                      \
    AIC_API void name(AIC_OUT(vector_##To) dst, vector_##From src) {                               \
        AIC_WRITE(                                                                                 \
            AIC_ROW(row, sizeof(To) < sizeof(From) ? AIC_BITS_OF(From) : AIC_TYPE_OF(From), half), \
            AIC_THE(dst), AIC_V(src));                                                             \
    }
#define AIC_PACKING(Packed, Narrow, Wide)                            \
    AIC_RESIZE(asc_pack_to_low, pack, 0, Packed, Wide)               \
    AIC_RESIZE(asc_pack_to_high, pack, AIC_REG_SECOND, Packed, Wide) \
    AIC_RESIZE(asc_unpack_lower, unpack, 0, Wide, Narrow)            \
    AIC_RESIZE(asc_unpack_upper, unpack, AIC_REG_SECOND, Wide, Narrow)
AIC_PACKING(uint8_t, int8_t, int16_t)
AIC_PACKING(uint8_t, uint8_t, uint16_t)
AIC_PACKING(uint16_t, int16_t, int32_t)
AIC_PACKING(uint16_t, uint16_t, uint32_t)

#define AIC_SHIFT_BY_SIGNED(name, row, bits)                                             \
    AIC_API void name(AIC_OUT(vector_uint##bits##_t) dst, vector_uint##bits##_t src,     \
                      vector_int##bits##_t counts, vector_bool mask) {                   \
        AIC_WRITE(AIC_ROW(row, AIC_U##bits, 0), AIC_THE(dst), AIC_V(src), AIC_V(counts), \
                  AIC_V(mask));                                                          \
    }
AIC_SHIFT_BY_SIGNED(asc_shiftleft, shl, 8)
AIC_SHIFT_BY_SIGNED(asc_shiftleft, shl, 16)
AIC_SHIFT_BY_SIGNED(asc_shiftleft, shl, 32)
AIC_SHIFT_BY_SIGNED(asc_shiftright, shr, 8)
AIC_SHIFT_BY_SIGNED(asc_shiftright, shr, 16)
AIC_SHIFT_BY_SIGNED(asc_shiftright, shr, 32)

#define AIC_WIDENING(name, issue, row, mode, To, From)                                       \
    AIC_API void name(AIC_OUT(vector_##To) dst, vector_##From src, vector_bool mask) {       \
        issue(AIC_ROW(row, AIC_TYPE_OF(From), mode), AIC_THE(dst), AIC_V(src), AIC_V(mask)); \
    }
AIC_WIDENING(asc_reduce_sum, AIC_WRITE, sum, AIC_FOLD_REGISTER, int32_t, int16_t)
AIC_WIDENING(asc_reduce_sum, AIC_WRITE, sum, AIC_FOLD_REGISTER, uint32_t, uint16_t)
AIC_WIDENING(asc_reduce_sum_datablock, AIC_WRITE, sum, AIC_FOLD_BLOCK, int32_t, int16_t)
AIC_WIDENING(asc_reduce_sum_datablock, AIC_WRITE, sum, AIC_FOLD_BLOCK, uint32_t, uint16_t)
AIC_WIDENING(asc_frequency_histogram_bin0, AIC_UPDATE, histogram, 0, uint16_t, uint8_t)
AIC_WIDENING(asc_frequency_histogram_bin1, AIC_UPDATE, histogram, AIC_REG_SECOND, uint16_t, uint8_t)
AIC_WIDENING(asc_cumulative_histogram_bin0, AIC_UPDATE, histogram, AIC_HISTOGRAM_CUMULATIVE,
             uint16_t, uint8_t)
AIC_WIDENING(asc_cumulative_histogram_bin1, AIC_UPDATE, histogram,
             (unsigned)AIC_HISTOGRAM_CUMULATIVE | AIC_REG_SECOND, uint16_t, uint8_t)

#define AIC_CARRYING(name, chained, row, T)                                                    \
    AIC_API void name(AIC_OUT(vector_bool) carry, AIC_OUT(vector_##T) dst, vector_##T src0,    \
                      vector_##T src1, vector_bool mask) {                                     \
        AIC_WRITE2(AIC_ROW(row, AIC_TYPE_OF(T), 0), AIC_THE(carry), AIC_THE(dst), AIC_V(src0), \
                   AIC_V(src1), AIC_V(mask), AIC_V(mask));                                     \
    }                                                                                          \
    AIC_API void chained(AIC_OUT(vector_bool) carry, AIC_OUT(vector_##T) dst, vector_##T src0, \
                         vector_##T src1, vector_bool carry_in, vector_bool mask) {            \
        AIC_WRITE2(AIC_ROW(row, AIC_TYPE_OF(T), AIC_CARRY_IN), AIC_THE(carry), AIC_THE(dst),   \
                   AIC_V(src0), AIC_V(src1), AIC_V(carry_in), AIC_V(mask));                    \
    }
AIC_CARRYING(asc_add, asc_addc, add_carry, int32_t)
AIC_CARRYING(asc_add, asc_addc, add_carry, uint32_t)
AIC_CARRYING(asc_sub, asc_subc, sub_carry, int32_t)
AIC_CARRYING(asc_sub, asc_subc, sub_carry, uint32_t)

AIC_API void asc_muls(AIC_OUT(vector_half) dst, vector_float src, float value, vector_bool mask) {
    AIC_WRITE(AIC_ROW(muls_cast, AIC_F32, 0), AIC_THE(dst), AIC_V(src), AIC_SCALAR(value),
              AIC_V(mask));
}

AIC_API void asc_muls_v2(AIC_OUT(vector_half) dst, vector_float src, float value,
                         vector_bool mask) {
    AIC_WRITE(AIC_ROW(muls_cast, AIC_F32, AIC_REG_SECOND), AIC_THE(dst), AIC_V(src),
              AIC_SCALAR(value), AIC_V(mask));
}

AIC_API void asc_copy(AIC_OUT(vector_bool) dst, vector_uint16_t src, int16_t part) {
    AIC_WRITE(AIC_ROW(mask_from_vector, AIC_U16, 0), AIC_THE(dst), AIC_V(src), AIC_X(part));
}

AIC_API void asc_copy(AIC_OUT(vector_bool) dst, vector_uint32_t src, int16_t part) {
    AIC_WRITE(AIC_ROW(mask_from_vector, AIC_U32, 0), AIC_THE(dst), AIC_V(src), AIC_X(part));
}

/* Any cast: aic_cast(half, dst, float, src, mask, AIC_ROUND_RINT, true, 0). The last three are
 * constants: the rounding, whether it saturates, and the place of the narrower element. C has only
 * this, and C++ also the named casts. */
#define aic_cast(To, dst, From, src, mask, rounding, saturates, part)                      \
    AIC_WRITE(AIC_CODE((saturates) ? AIC_OP_reg_cast_saturating : AIC_OP_reg_cast,         \
                       AIC_TYPE_OF(From), AIC_TYPE_OF(To), AIC_CAST_MODE(rounding, part)), \
              dst, AIC_V(src), AIC_V(mask))

#endif
