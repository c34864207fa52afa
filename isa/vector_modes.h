/* Values of the mode fields of the memory vector instructions. All are part of the kernel ABI. */
#ifndef AIC_ISA_VECTOR_MODES_H
#define AIC_ISA_VECTOR_MODES_H

#include "isa/relation.h"
#include "isa/rounding.h"

/* Bits of `options`. */
enum {
    AIC_KEEP_SUBNORMALS = 1, /* on chips whose division, roots, exp and ln would flush them */
    AIC_VALUE_FIRST = 2,     /* `value` is the left operand */
    AIC_VALUE_IN_UB = 4      /* `value` is the operand's address */
};

/* Bits of vdeq8's `mode`. */
enum { AIC_DEQ_HIGH_HALF = 1, AIC_DEQ_TABLE = 2 };

typedef enum {
    AIC_SELECT_SAME_BITS, /* between two tensors, with the same bits in every repeat */
    AIC_SELECT_VALUE,     /* between a tensor and a value, with a stream of bits */
    AIC_SELECT_TENSOR     /* between two tensors, with a stream of bits */
} aic_select_mode;

/* What vcmax and vcmin write. An index alone has 32 bits, and otherwise the value's width. */
typedef enum { AIC_VALUE_INDEX, AIC_INDEX_VALUE, AIC_ONLY_VALUE, AIC_ONLY_INDEX } aic_reduce_order;

typedef enum {
    AIC_EACH_REPEAT, /* a result for each repeat */
    AIC_INTO_ACC,    /* vcadd sums the repeats' results, in order, into ACC_VAL alone */
    AIC_ALL_REPEATS  /* one result: the repeats are combined lane by lane, then by the tree */
} aic_reduce_scope;

/* The word that vdeq8 reads from DEQSCALE or its table: an f32 scale of which 10 mantissa bits
 * count, a signed 9-bit offset, and whether the result is signed. */
#define AIC_DEQ_SCALE_BITS 0xffffe000U
#define AIC_DEQ_OFFSET_SHIFT 37
#define AIC_DEQ_SIGNED_SHIFT 46
#define AIC_DEQ_TABLE_WORDS 16

#define AIC_COMPARE_MASK_BYTES 16
#define AIC_SORT_RECORD_BYTES 8
#define AIC_SORT_RUN 32
#define AIC_MERGE_LISTS 4
#define AIC_ADDRESS_LIST_BLOCKS 16

#endif
