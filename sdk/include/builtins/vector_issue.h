/* What the memory vector calls of the builtins, the C API and Ascend C share. */
#ifndef AICSIM_VECTOR_ISSUE_H
#define AICSIM_VECTOR_ISSUE_H

#include "builtins/special.h"
#include "builtins/sync.h"
#include "isa/vector_modes.h"

/* aic_issue_<format>(row, type, type2, flags, fields). All but the fields must be constants once
 * inlined. As in the vendor's library, a cube core passes over vector calls. */
#define AIC_VECTOR_ISSUER(format)                                                              \
    AIC_API void aic_issue_##format(aic_operation AIC_OP_given, aic_type type, aic_type type2, \
                                    int flags, aic_##format fields) {                          \
        typedef struct {                                                                       \
            aic_##format all;                                                                  \
        } aic_given_operands;                                                                  \
        enum { aic_given_operand_bytes = aic_bytes_of_##format };                              \
        if (AIC_HAS_VECTOR_UNIT)                                                               \
            AIC_ISSUE(given, type, type2, flags, fields);                                      \
    }
AIC_VECTOR_ISSUER(vector_unary)
AIC_VECTOR_ISSUER(vector_binary)
AIC_VECTOR_ISSUER(vector_select)
AIC_VECTOR_ISSUER(compare_mask)
AIC_VECTOR_ISSUER(vector_reduce)
AIC_VECTOR_ISSUER(vector_broadcast)
AIC_VECTOR_ISSUER(vector_indexed)
AIC_VECTOR_ISSUER(vector_compact)
AIC_VECTOR_ISSUER(vector_transpose)
AIC_VECTOR_ISSUER(vector_block_lists)
AIC_VECTOR_ISSUER(vector_pairs)
AIC_VECTOR_ISSUER(vector_sort)
AIC_VECTOR_ISSUER(vector_merge)
#undef AIC_VECTOR_ISSUER

/* AIC_VECTOR(vector_unary, vabs, AIC_F16, AIC_NONE, .dst = ...), for pointers. */
#define AIC_VECTOR(format, row, type, type2, ...) \
    aic_issue_##format(AIC_OP_##row, type, type2, AIC_BUILTIN_FLAGS, (aic_##format){__VA_ARGS__})

#define AIC_DENSE_STRIDE (AIC_REPEAT_BYTES / AIC_BLOCK_BYTES)

AIC_API unsigned aic_element_bits(aic_type type) {
#define X(id, name, bits) type == AIC_##id ? (bits):
    return AIC_TYPES(X) 0; /* NOLINT(bugprone-branch-clone) */
#undef X
}

/* The repeat stride that leaves no gaps in an operand, when another's type may be wider. */
AIC_API uint8_t aic_dense_stride(aic_type type, aic_type other) {
    unsigned own = aic_element_bits(type);
    unsigned others = aic_element_bits(other);
    return (uint8_t)(own < others ? AIC_DENSE_STRIDE * own / others : AIC_DENSE_STRIDE);
}

AIC_API void aic_set_mask(uint64_t high, uint64_t low) {
    aic_set_spr(AIC_SPR_MASK1, high);
    aic_set_spr(AIC_SPR_MASK0, low);
}

AIC_API uint64_t aic_leading_bits(uint64_t count) {
    return count >= 64 ? UINT64_MAX : (UINT64_C(1) << count) - 1;
}

AIC_API void aic_set_leading_lanes(uint64_t count) {
    aic_set_mask(count > 64 ? aic_leading_bits(count - 64) : 0, aic_leading_bits(count));
}

AIC_API void aic_set_counter_mode(bool counts) {
    aic_update_ctrl(AIC_CTRL_COUNTER_MASK, counts ? AIC_CTRL_COUNTER_MASK : 0);
}

/* Calls that take a count put their instruction between these two, and so leave the mask in normal
 * mode with every lane enabled. */
AIC_API uint64_t aic_begin_count(uint64_t count) {
    uint64_t ctrl = aic_get_spr(AIC_SPR_CTRL);
    aic_set_spr(AIC_SPR_CTRL, ctrl | AIC_CTRL_COUNTER_MASK);
    aic_set_spr(AIC_SPR_MASK0, count);
    return ctrl;
}

AIC_API void aic_end_count(uint64_t ctrl) {
    aic_set_spr(AIC_SPR_CTRL, ctrl & ~AIC_CTRL_COUNTER_MASK);
    aic_set_mask(UINT64_MAX, UINT64_MAX);
}

/* In counter mode, unlike other calls, a copy takes the mask as the length of each repeat. That may
 * be more than eight blocks, so this goes by columns of eight, or else repeat by repeat. */
AIC_API void aic_copy_counted(aic_type type, int flags, aic_vector_unary copy, uint64_t ctrl) {
    uint64_t count = aic_get_spr(AIC_SPR_MASK0), high = aic_get_spr(AIC_SPR_MASK1);
    uint32_t lanes = 8 * AIC_REPEAT_BYTES / aic_element_bits(type);
    bool by_columns = lanes <= 128 && count < (uint64_t)copy.repeat * lanes;
    uint32_t parts = by_columns ? (uint32_t)(count + lanes - 1) / lanes : copy.repeat;
    uint16_t dst_step = copy.dst_repeat_stride, src_step = copy.src_repeat_stride;
    if (by_columns) {
        dst_step = AIC_DENSE_STRIDE * copy.dst_block_stride;
        src_step = AIC_DENSE_STRIDE * copy.src_block_stride;
        aic_set_spr(AIC_SPR_CTRL, ctrl & ~AIC_CTRL_COUNTER_MASK);
    } else {
        copy.dst_repeat_stride = AIC_DENSE_STRIDE * copy.dst_block_stride;
        copy.src_repeat_stride = AIC_DENSE_STRIDE * copy.src_block_stride;
    }
#pragma nounroll
    for (uint32_t part = 0; part < parts; part++) {
        if (by_columns)
            aic_set_leading_lanes(count - part * lanes);
        aic_issue_vector_unary(AIC_OP_vcopy, type, AIC_NONE, flags, copy);
        copy.dst += dst_step * AIC_BLOCK_BYTES;
        copy.src += src_step * AIC_BLOCK_BYTES;
    }
    aic_set_spr(AIC_SPR_CTRL, ctrl);
    aic_set_mask(high, count);
}

AIC_API void aic_copy_repeats(aic_type type, int flags, aic_vector_unary copy) {
    uint64_t ctrl = aic_get_spr(AIC_SPR_CTRL);
    if (__builtin_expect(AIC_HAS_VECTOR_UNIT && ctrl & AIC_CTRL_COUNTER_MASK, 0))
        aic_copy_counted(type, flags, copy, ctrl);
    else
        aic_issue_vector_unary(AIC_OP_vcopy, type, AIC_NONE, flags, copy);
}

AIC_API uint64_t aic_deq_word(float scale, int16_t offset, bool is_signed) {
    return AIC_BITS(scale) | (uint64_t)(offset & 511) << AIC_DEQ_OFFSET_SHIFT |
           (uint64_t)is_signed << AIC_DEQ_SIGNED_SHIFT;
}

/* The scalar unit fills the table, so it is ordered against V with the flag that is reserved. */
AIC_API void aic_set_deq_table(AIC_ANY uint64_t *table, const float scales[],
                               const int16_t offsets[], const bool are_signed[]) {
    if (!AIC_HAS_VECTOR_UNIT)
        return;
    aic_order_pipes(PIPE_V, PIPE_S, EVENT_ID7);
    for (int i = 0; i < AIC_DEQ_TABLE_WORDS; i++)
        table[i] = aic_deq_word(scales[i], offsets[i], are_signed[i]);
    aic_order_pipes(PIPE_S, PIPE_V, EVENT_ID7);
    aic_set_spr(AIC_SPR_DEQSCALE, AIC_OFFSET(AIC_LOCAL(table)) / AIC_BLOCK_BYTES);
}

/* The hardware has eight registers of eight block addresses, of which a transpose names two pairs.
 * They are kept here, and the pairs named are moved to VA0 to VA7, which hold four addresses each.
 */
typedef enum { VA0, VA1, VA2, VA3, VA4, VA5, VA6, VA7 } ub_addr8_t;

#ifdef __cplusplus
__BLOCK_LOCAL__ inline uint64_t aic_address_registers[8][2];
#else
__attribute__((weak)) uint64_t aic_address_registers[8][2];
#endif

AIC_API uint64_t aic_four_blocks(const AIC_ANY uint64_t *addresses) {
    uint64_t word = 0;
    for (int i = 0; i < 4; i++)
        word |= (uint64_t)(uint16_t)(addresses[i] / AIC_BLOCK_BYTES) << 16 * i;
    return word;
}

AIC_API void aic_set_address_register(ub_addr8_t which, const AIC_ANY uint64_t *addresses) {
    aic_address_registers[which % 8][0] = aic_four_blocks(addresses);
    aic_address_registers[which % 8][1] = aic_four_blocks(addresses + 4);
}

AIC_API void aic_transpose_lists(aic_type type, ub_addr8_t dst, ub_addr8_t src, uint8_t repeat,
                                 uint16_t dst_stride, uint16_t src_stride, bool dst_high,
                                 bool src_high) {
    for (int i = 0; i < 4; i++) {
        aic_set_spr((aic_spr)(AIC_SPR_VA0 + i), aic_address_registers[(dst + i / 2) % 8][i % 2]);
        aic_set_spr((aic_spr)(AIC_SPR_VA4 + i), aic_address_registers[(src + i / 2) % 8][i % 2]);
    }
    AIC_VECTOR(vector_block_lists, vnchwconv, type, AIC_NONE, dst_stride, src_stride, repeat,
               dst_high, src_high);
}

AIC_API void aic_merge_lists(aic_type type, int flags, bool stops_at_empty,
                             aic_vector_merge fields) {
    if (stops_at_empty)
        aic_issue_vector_merge(AIC_OP_vmerge_until_empty, type, AIC_NONE, flags, fields);
    else
        aic_issue_vector_merge(AIC_OP_vmerge, type, AIC_NONE, flags, fields);
}

/* Pattern 0 takes its bits from UB. */
AIC_API void aic_compact(aic_type type, int flags, aic_vector_compact fields) {
    if (fields.pattern)
        aic_issue_vector_compact(AIC_OP_vcompact_fixed, type, AIC_NONE, flags, fields);
    else
        aic_issue_vector_compact(AIC_OP_vcompact, type, AIC_NONE, flags, fields);
}

#endif
