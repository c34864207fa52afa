/* What all copies share: their element types, and how their operands are worked out. */
#ifndef AICSIM_BUILTINS_COPIES_H
#define AICSIM_BUILTINS_COPIES_H

#include "builtins/special.h"

/* Whether the target's copies take start-to-start strides in bytes, where older ones take gaps. */
#if AIC_ARCH == 3510 || AIC_ARCH == 5102
#define AIC_STRIDED_DMA 1
#else
#define AIC_STRIDED_DMA 0
#endif

/* X(T) for each element type of the typed copies. */
/* clang-format off */
#define AIC_COPY_TYPES(X)                                                                     \
    X(int8_t) X(uint8_t) X(int16_t) X(uint16_t) X(int32_t) X(uint32_t) X(int64_t) X(uint64_t) \
    X(half) X(bfloat16_t) X(float) X(double) X(hifloat8_t) X(fp8_e4m3fn_t) X(fp8_e5m2_t)      \
    X(fp8_e8m0_t) X(fp4x2_e2m1_t) X(fp4x2_e1m2_t)
/* clang-format on */

/* Expands definition(T), whose functions are AIC_TYPED_API. C needs an overload for every type; in
 * C++ one template is quicker to parse. */
#ifdef __cplusplus
#define AIC_FOR_COPY_TYPES(definition) definition(T)
#define AIC_TYPED_API template <typename T> AIC_API
#else
#define AIC_FOR_COPY_TYPES(definition) AIC_COPY_TYPES(definition)
#define AIC_TYPED_API AIC_API
#endif

/* The modes from 4 up do not allocate in L2. */
AIC_API uint8_t aic_l2_policy_of(uint8_t cache_mode) {
    return cache_mode >= 4 ? AIC_L2_BYPASS : AIC_L2_NORMAL;
}

AIC_API uint64_t aic_round_up_to_block(uint64_t bytes) {
    return (bytes + AIC_BLOCK_BYTES - 1) / AIC_BLOCK_BYTES * AIC_BLOCK_BYTES;
}

/* The on-chip stride of bursts that are filled to whole blocks and then leave a gap of blocks. A
 * stride too long for its field stays too long for any buffer. */
AIC_API uint32_t aic_stride_after(uint64_t bytes, uint64_t gap) {
    uint64_t stride = aic_round_up_to_block(bytes) + gap * AIC_BLOCK_BYTES;
    return (uint32_t)(stride < AIC_WINDOW_BYTES ? stride : AIC_WINDOW_BYTES);
}

/* Padding in bytes. Too much stays too much, so that the instruction is refused. */
AIC_API uint8_t aic_pad_bytes(uint8_t elements, size_t element) {
    return elements * element <= UINT8_MAX ? (uint8_t)(elements * element) : UINT8_MAX;
}

AIC_API uint64_t aic_pack_strides(uint64_t gm_stride, uint64_t local_stride) {
    return gm_stride | local_stride << AIC_LOCAL_STRIDE_SHIFT;
}

AIC_API uint64_t aic_pack_loops(uint64_t inner, uint64_t outer) {
    return (uint32_t)(inner - 1) | (outer - 1) << 32;
}

/* Issues a row of the format block_copy. */
#define AIC_COPY_BLOCKS(row, flags, to, from, bursts, length, from_gap, to_gap, ...)          \
    AIC_ISSUE(row, AIC_NONE, AIC_NONE, flags, .src = AIC_GLOBAL(from), .dst = AIC_GLOBAL(to), \
              .count = (uint16_t)(bursts), .blocks = (uint16_t)(length),                      \
              .src_gap = (uint16_t)(from_gap), .dst_gap = (uint16_t)(to_gap), __VA_ARGS__)

/* Issues a row whose type is the element's width, from a size that is known once inlined. */
#define AIC_ISSUE_SIZED(row, element_bytes, flags, ...)            \
    do {                                                           \
        if ((element_bytes) == 1)                                  \
            AIC_ISSUE(row, AIC_U8, AIC_NONE, flags, __VA_ARGS__);  \
        else if ((element_bytes) == 2)                             \
            AIC_ISSUE(row, AIC_U16, AIC_NONE, flags, __VA_ARGS__); \
        else if ((element_bytes) == 4)                             \
            AIC_ISSUE(row, AIC_U32, AIC_NONE, flags, __VA_ARGS__); \
        else                                                       \
            AIC_ISSUE(row, AIC_U64, AIC_NONE, flags, __VA_ARGS__); \
    } while (0)

/* A field of a packed word. */
#define AIC_FIELD(word, first, bits) ((uint64_t)(word) >> (first) & ((UINT64_C(1) << (bits)) - 1))

/* Each copy takes one, and it changes nothing. */
#define AIC_STREAM_ID __attribute__((unused)) uint8_t sid

#endif
