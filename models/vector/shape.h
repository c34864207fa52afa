/* Which lanes a memory vector instruction has, and where they lie. Footprints and effects both
 * start from this, so that they cannot disagree. */
#ifndef AIC_MODELS_VECTOR_SHAPE_H
#define AIC_MODELS_VECTOR_SHAPE_H

#include "isa/numbers/numbers.h"
#include "isa/vector_modes.h"
#include "models/op.h"

#define AIC_REPEAT_BLOCKS (AIC_REPEAT_BYTES / AIC_BLOCK_BYTES)
/* More than any UB holds. A count above it is refused, which bounds the time of any instruction. */
#define AIC_MAX_LANES (UINT32_C(1) << 26)

/* The enabled lanes of one repeat. */
typedef struct {
    uint64_t bits[3]; /* unless it is a prefix; the last word is only there to be read past */
    unsigned span;    /* one past the last of them */
    bool is_prefix;   /* all below `span` are enabled */
} aic_lane_mask;

typedef struct {
    unsigned lanes;   /* in a repeat */
    uint32_t repeats; /* not counting the tail */
    aic_lane_mask mask;
    unsigned tail; /* in counter mode, the lanes of one more, partial repeat */
} aic_repeats;

/* All distances are in bytes. */
typedef struct {
    uint32_t start;
    uint32_t block_stride;
    uint32_t repeat_stride;
    uint16_t block_bytes; /* how much of the operand each block holds */
    uint16_t bits;        /* of an element; 0 if the instruction has no such operand */
} aic_strided;

static inline aic_lane_mask aic_prefix_mask(unsigned lanes) {
    return (aic_lane_mask){.span = lanes, .is_prefix = true};
}

static inline bool aic_lane_enabled(const aic_lane_mask *mask, unsigned lane) {
    return lane < mask->span && (mask->is_prefix || mask->bits[lane / 64] >> lane % 64 & 1);
}

static inline uint32_t aic_all_repeats(const aic_repeats *repeats) {
    return repeats->repeats + (repeats->tail != 0);
}

static inline aic_lane_mask aic_mask_of_repeat(const aic_repeats *repeats, uint32_t repeat) {
    return repeat < repeats->repeats ? repeats->mask : aic_prefix_mask(repeats->tail);
}

static inline aic_strided aic_in_blocks(uint32_t address, unsigned block_stride,
                                        unsigned repeat_stride, unsigned bits) {
    return (aic_strided){AIC_OFFSET(address), block_stride * AIC_BLOCK_BYTES,
                         repeat_stride * AIC_BLOCK_BYTES, AIC_BLOCK_BYTES, bits};
}

/* An operand whose repeats follow each other without gaps. */
static inline aic_strided aic_packed(uint32_t address, unsigned lanes, unsigned bits) {
    return (aic_strided){AIC_OFFSET(address), AIC_BLOCK_BYTES, lanes * bits / 8, AIC_BLOCK_BYTES,
                         bits};
}

/* The bytes that the first `lanes` lanes would take if packed. */
static inline unsigned aic_lane_bytes(const aic_strided *operand, unsigned lanes) {
    return (lanes * operand->bits + 7) / 8;
}

static inline bool aic_is_contiguous(const aic_strided *operand, unsigned lanes) {
    return operand->block_stride == operand->block_bytes ||
           aic_lane_bytes(operand, lanes) <= operand->block_bytes;
}

static inline bool aic_is_dense(const aic_strided *operand, unsigned lanes) {
    return aic_is_contiguous(operand, lanes) &&
           operand->repeat_stride == aic_lane_bytes(operand, lanes);
}

/* Where byte `at` of a packed repeat lies, from the start of the repeat. */
static inline uint32_t aic_place_in_repeat(const aic_strided *operand, unsigned at) {
    unsigned block = at >> __builtin_ctz(operand->block_bytes);
    return block * operand->block_stride + (at & (operand->block_bytes - 1U));
}

static inline bool aic_is_counter_mode(const aic_op *op) {
    return op->ctrl & AIC_CTRL_COUNTER_MASK;
}

/* Whether an instruction's first word of operands is only a number that it computes with. */
static inline bool aic_begins_with_data(const aic_op *op) {
    return op->operation >= AIC_OP_vadds && op->operation < AIC_OP_vconv &&
           !(op->operands.vector_unary.options & AIC_VALUE_IN_UB);
}

static inline aic_type aic_result_type(const aic_op *op) {
    return op->type2 == AIC_NONE ? op->type : op->type2;
}

/* DEQSCALE gives the table's address in blocks. */
static inline uint32_t aic_deq_table(const aic_op *op) {
    return (aic_op_spr(op, AIC_SPR_DEQSCALE) & 0x3fff) * AIC_BLOCK_BYTES;
}

/* One bit for each lane, and a word to spare. */
#define AIC_LANE_MASK_WORDS (AIC_REPEAT_BYTES / 64 + 1)
void aic_mask_words(uint64_t words[AIC_LANE_MASK_WORDS], const aic_lane_mask *mask);

static inline uint64_t aic_enabled_lanes(const aic_repeats *repeats) {
    const aic_lane_mask *mask = &repeats->mask;
    uint64_t each = mask->is_prefix
                        ? (int)mask->span
                        : __builtin_popcountll(mask->bits[0]) + __builtin_popcountll(mask->bits[1]);
    return each * repeats->repeats + repeats->tail;
}

/* Whether the enabled lanes of all repeats follow each other in UB, as they mostly do. */
static inline bool aic_is_one_run(const aic_strided *operand, const aic_repeats *repeats) {
    return repeats->mask.is_prefix &&
           (repeats->mask.span == repeats->lanes || repeats->repeats == 1) &&
           aic_is_dense(operand, repeats->lanes);
}

/* The rows that work lane by lane. */
enum { AIC_LANE_SOURCES = 3 };

typedef struct {
    aic_repeats repeats;
    aic_strided dst;
    aic_strided sources[AIC_LANE_SOURCES]; /* the third is a selection's bits, or dst if updated */
    bool updates_dst;
    bool takes_value;
    uint8_t mode;
    uint8_t options;
    uint64_t value;
} aic_lane_shape;

void aic_unary_shape(aic_lane_shape *shape, const aic_op *op, const aic_memory *memory);
void aic_binary_shape(aic_lane_shape *shape, const aic_op *op, const aic_memory *memory);
void aic_select_shape(aic_lane_shape *shape, const aic_op *op, const aic_memory *memory);

/* The reductions. A result stands for `group` lanes, and is one lane of `results`. */
typedef struct {
    aic_repeats repeats;
    aic_strided src;
    unsigned group;
    aic_repeats results;
    aic_strided dst;
} aic_reduce_shape;

aic_reduce_shape aic_reduce_shape_of(const aic_op *op, const aic_chip *chip);

/* Register-based chips leave the last sum that vcadd wrote in ACC_VAL too. */
static inline bool aic_keeps_last_sum(const aic_op *op, const aic_chip *chip) {
    return op->operation == AIC_OP_vcadd && aic_chip_has(chip, AIC_FEATURE_register_vector);
}

/* Gathers and scatters. The lanes of vgatherb are blocks. */
typedef struct {
    aic_repeats repeats;
    aic_strided lanes;
    aic_strided offsets;
} aic_indexed_shape;

aic_indexed_shape aic_indexed_shape_of(const aic_op *op);

/* The lanes in each repeat of a compaction. */
uint64_t aic_compact_lanes(const aic_op *op);

/* The bits of a fixed pattern, for 64 lanes. */
uint64_t aic_fixed_pattern(unsigned pattern);

/* Where block `index` of the destination or source list of vnchwconv is in its first repeat. */
uint32_t aic_listed_block(const aic_op *op, bool is_source, unsigned index);

#define AIC_READ_AHEAD_REPEATS 8

/* Whether the first repeat of a dense instruction writes what its second reads from `source`. */
static inline bool aic_overtakes(const aic_lane_shape *shape, const aic_strided *source) {
    const aic_repeats *repeats = &shape->repeats;
    uint32_t second = source->start + source->repeat_stride;
    if (shape->dst.start + shape->dst.repeat_stride <= second || aic_all_repeats(repeats) < 2)
        return false;
    unsigned span = aic_mask_of_repeat(repeats, 1).span;
    return shape->dst.start < second + aic_lane_bytes(source, span) && repeats->mask.is_prefix &&
           repeats->mask.span == repeats->lanes && aic_is_dense(source, repeats->lanes) &&
           aic_is_dense(&shape->dst, repeats->lanes);
}

#endif
