/* The modes that register rows keep in their five flag bits. Guests include this too.
 * All the values are part of the kernel ABI. */
#ifndef AIC_ISA_REGISTER_MODES_H
#define AIC_ISA_REGISTER_MODES_H

#define AIC_MASK_BYTES 32

/* Of lane-wise rows. Comparisons have an aic_relation in the low bits instead. */
enum {
    AIC_REG_SECOND = 1,  /* the upper half, the odd elements, or descending order */
    AIC_REG_PRECISE = 2, /* the slow routine that keeps subnormals */
    AIC_REG_BASE_2 = 4,
    AIC_REG_BASE_10 = 8,
    /* Each vector operand is two registers: the low and the high words of 64 lanes. */
    AIC_REG_PAIR = 16
};

/* `part` is the place of the narrower element within the wider one. */
#define AIC_CAST_PART_SHIFT 3
#define AIC_CAST_MODE(rounding, part) ((rounding) | (part) << AIC_CAST_PART_SHIFT)

typedef enum {
    AIC_PATTERN_ALL,
    AIC_PATTERN_VL1,
    AIC_PATTERN_VL2,
    AIC_PATTERN_VL3,
    AIC_PATTERN_VL4,
    AIC_PATTERN_VL8,
    AIC_PATTERN_VL16,
    AIC_PATTERN_VL32,
    AIC_PATTERN_VL64,
    AIC_PATTERN_VL128,
    AIC_PATTERN_M3,
    AIC_PATTERN_M4,
    AIC_PATTERN_HALF,
    AIC_PATTERN_QUARTER,
    AIC_PATTERN_NONE = 15
} aic_mask_pattern;

typedef enum {
    AIC_LOAD_WHOLE,
    AIC_LOAD_UPSAMPLE,   /* each element twice */
    AIC_LOAD_DOWNSAMPLE, /* every other element */
    AIC_LOAD_BROADCAST,  /* one element in every lane */
    AIC_LOAD_UNPACK,     /* each element zero-extended to twice its width */
    AIC_LOAD_UNPACK4,    /* or to four times */
    AIC_LOAD_BLOCK,      /* one block in every block */
    AIC_LOAD_TO_BLOCKS,  /* eight elements, each filling a block */
    AIC_LOAD_MODE_COUNT
} aic_load_mode;

typedef enum {
    AIC_STORE_WHOLE,
    AIC_STORE_PACK,  /* the low half of each element */
    AIC_STORE_PACK4, /* the low quarter */
    AIC_STORE_FIRST, /* the first element, whatever the mask */
    AIC_STORE_MODE_COUNT
} aic_store_mode;

/* The lanes that a reduction folds into one. */
typedef enum { AIC_FOLD_REGISTER, AIC_FOLD_BLOCK, AIC_FOLD_PAIR } aic_fold;

enum { AIC_SQUEEZE_COUNTS = 1 };       /* adds the bytes kept to AR */
enum { AIC_CARRY_IN = 1 };             /* takes a mask of carries */
enum { AIC_HISTOGRAM_CUMULATIVE = 2 }; /* with AIC_REG_SECOND for the values from 128 */

/* The streams of UB accesses in a vector function. A barrier names two sets of them. */
typedef enum {
    AIC_VECTOR_LOADS,
    AIC_VECTOR_STORES,
    AIC_SCALAR_LOADS,
    AIC_SCALAR_STORES,
    AIC_STREAM_COUNT
} aic_stream;

#endif
