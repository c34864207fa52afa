/* What an instruction reads and writes, and how much work it is. It is stated once per format;
 * bounds checks, race checks, timing, cache traffic and the trace all use it. */
#ifndef AIC_MODELS_FOOTPRINT_H
#define AIC_MODELS_FOOTPRINT_H

#include "models/op.h"
#include "models/range.h"

typedef enum {
    AIC_READ = 1,
    AIC_WRITE = 2,
    AIC_UPDATE = AIC_READ | AIC_WRITE,
    AIC_ATOMIC = AIC_UPDATE | 4
} aic_access_mode;

typedef enum {
    AIC_UNIT_FLAG_OFF = 0,
    AIC_UNIT_FLAG_KEEP = 2,
    AIC_UNIT_FLAG_FLIP = 3
} aic_unit_flag;

/* An operand may take several accesses. They are exact, share its name, and come in the order in
 * which the instruction goes through its elements. */
typedef struct {
    const char *operand;  /* "dst" */
    aic_range range;      /* a GM address, or an offset in the buffer */
    uint16_t alignment;   /* that the start must have; 0 for none */
    uint8_t space;        /* aic_space */
    uint8_t mode;         /* aic_access_mode */
    uint8_t peer;         /* aic_peer */
    uint8_t l2;           /* aic_l2_policy */
    uint8_t element_bits; /* for following undefined bytes */
    bool is_filler;       /* written, but with bytes that the hardware leaves undefined */
    uint64_t end;         /* of the range; aic_touch sets it */
} aic_access;

typedef struct {
    const aic_chip *chip;
    const aic_memory *memory; /* eager rows read it */

    /* Set by its owner: a gather with scattered offsets may state one read of all between them. */
    bool bounds_scattered;
    uint64_t unread_bytes; /* in that read */

    aic_access *accesses;
    uint32_t count;
    uint32_t capacity;

    aic_cost_class cost; /* the row's, unless the footprint function picks another */
    uint64_t work;       /* in the class's unit, padding and masked lanes included */
    uint64_t useful;     /* MACs or vector elements that count towards the achieved rate */
    uint8_t unit_flag;   /* aic_unit_flag; it applies to the accesses to L0C */
    bool sets_results;   /* it writes a special register of AIC_BANK_RESULT */
    bool is_small_tile;  /* it accumulates into too small a tile for the hardware to order */

    bool is_rejected;
    aic_finding_kind rejection;
    char reason[256];
} aic_footprint;

#define AIC_FOR_EACH_ACCESS(access, footprint)                                                  \
    for (const aic_access *access = (footprint)->accesses, *end_ = access + (footprint)->count; \
         access < end_; access++)

/* Makes room for more accesses, or rejects the instruction. */
bool aic_footprint_grow(aic_footprint *footprint);

/* Adds an access unless it is empty. An on-chip start may be a whole address. It goes field by
 * field, since a struct that is built and then copied whole stalls the host. */
AIC_INLINE void aic_touch(aic_footprint *footprint, aic_access access) {
    if (access.range.bytes == 0 ||
        (footprint->count == footprint->capacity && !aic_footprint_grow(footprint)))
        return;
    aic_access *added = &footprint->accesses[footprint->count++];
    added->operand = access.operand;
    added->range.start =
        access.space == AIC_GM ? access.range.start : AIC_OFFSET(access.range.start);
    added->range.bytes = access.range.bytes;
#pragma GCC unroll 3
    for (int level = 0; level < AIC_RANGE_LEVELS; level++) {
        added->range.stride[level] = access.range.stride[level];
        added->range.count[level] = access.range.count[level];
    }
    added->alignment = access.alignment;
    added->space = access.space;
    added->mode = access.mode;
    added->peer = access.peer;
    added->l2 = access.l2;
    added->element_bits = access.element_bits;
    added->is_filler = access.is_filler;
    added->end = aic_range_end(&added->range);
}

/* Stops the run with a finding. The first rejection stands. The reason follows the instruction's
 * name in the message: "needs n to be a multiple of 16, not 20". */
__attribute__((format(printf, 3, 4))) void
aic_reject(aic_footprint *footprint, aic_finding_kind kind, const char *reason, ...);

/* Rejects the instruction, naming the chip and `what`, unless the chip has the feature. */
bool aic_require(aic_footprint *footprint, aic_feature feature, const char *what);

/* Each format of a queued or eager row has one, defined as AIC_FOOTPRINT(format) { ... }. */
typedef void aic_footprint_function(const aic_op *op, aic_footprint *footprint);
#define AIC_FOOTPRINT(format) \
    void aic_footprint_##format(const aic_op *op, aic_footprint *footprint)

#define AIC_DECLARE_CONTROL(format)
#define AIC_DECLARE_QUEUED(format) aic_footprint_function aic_footprint_##format;
#define AIC_DECLARE_EAGER AIC_DECLARE_QUEUED
#define AIC_DECLARE_REGISTER(format)
#define ROW(number, name, kind, format, ...) AIC_DECLARE_##kind(format)
#include "isa/table.def"
#undef ROW

/* States the footprint of a queued or eager instruction, and rejects it if a field is out of
 * range or an access is misaligned or out of bounds. Returns whether its effect may run.
 * `footprint` starts zeroed, and can be used again and again until it is released. */
bool aic_footprint_of(const aic_op *op, const aic_memory *memory, aic_footprint *footprint);

/* The two halves of that, for instructions whose accesses are gathered as they run. */
void aic_footprint_begin(aic_footprint *footprint, const aic_op *op, const aic_memory *memory);
bool aic_footprint_check(aic_footprint *footprint);

bool aic_check_fields(const aic_op *op, aic_footprint *footprint);
/* For an access that is in no footprint. */
bool aic_check_access(aic_footprint *footprint, const aic_access *access);

void aic_footprint_release(aic_footprint *footprint);

#endif
