/* Which bytes of a buffer or an allocation are defined, and where the others came from. */
#ifndef AIC_CHECKER_SHADOW_H
#define AIC_CHECKER_SHADOW_H

#include "sim/engine/finding.h"
#include "sim/observe/checker/byte_set.h"

/* A place in a launch. */
typedef struct {
    const aic_core *core; /* NULL for none */
    aic_site site;
    uint32_t block;
} aic_spot;

typedef uint16_t aic_origin_id;
/* In a shadow, bytes that nothing has written. Elsewhere, a value that is defined. */
#define AIC_NO_ORIGIN 0

typedef enum {
    AIC_FROM_UNWRITTEN,  /* spots[0] read them */
    AIC_FROM_EARLIER,    /* likewise, but an earlier launch stored them */
    AIC_FROM_UNCLEARED,  /* spots[0] updated them atomically */
    AIC_FROM_FILLER,     /* spots[0] padded with them */
    AIC_FROM_ECHO,       /* spots[0] padded with its first element: see aic_is_idle_echo */
    AIC_FROM_TRUNCATION, /* spots[0] was asked to copy them, and rounded its count down */
    AIC_FROM_SCRATCH,    /* the call at spots[0] used them */
    AIC_FROM_PAST_END,   /* spots[0] read them after the end of an allocation */
    AIC_FROM_OVERRUN,    /* spots[0] ran past its tensor, over what spots[1] wrote */
    AIC_FROM_RACE,       /* they depend on the order of the two spots */
    AIC_FROM_LINES,      /* likewise, and those are stores to one line of the data cache */
    AIC_FROM_STACK,      /* spots[0] loaded what looks like a variable that was never set */
    AIC_FROM_WRAP,       /* not undefined, but what is left of an overflow at spots[0] */
    AIC_FROM_WIDE,       /* nor is this, which would be that if it were cut to 32 bits */
    AIC_ORIGIN_KINDS
} aic_origin_kind;

typedef struct {
    aic_origin_kind kind;
    aic_spot spots[2];
    aic_spot store;   /* that put them in GM, if any has */
    bool is_doubtful; /* what became of them may be determined after all */

    /* What follows does not tell origins apart. */
    aic_space space;
    uint32_t reader;    /* one more than the thread that read them, if one did */
    uint64_t address;   /* on the stack, the bytes that were loaded */
    const void *launch; /* NULL once that has ended, and its spots with it */
    aic_origin_id next; /* of the launch, or among the free ones */
    bool is_reported;
    aic_held_finding *held; /* for when the host reads them */
} aic_origin;

/* Such padding has a value, so it counts only once it may have been taken for data, and is doubted.
 * Replays then put another element of the burst in its place, which leaves a maximum as it is. */
static inline bool aic_is_idle_echo(const aic_origin *origin) {
    return origin->kind == AIC_FROM_ECHO && !origin->is_doubtful;
}

static inline bool aic_is_missing_store(const aic_origin *origin) {
    return origin->kind == AIC_FROM_TRUNCATION && origin->space == AIC_GM && !origin->is_doubtful;
}

#define AIC_MAX_ORIGINS 4096
/* It stands for all others when there is no more room, and says nothing of the place. */
#define AIC_ANY_ORIGIN 1

typedef struct {
    aic_origin *list; /* entry 0 is not used */
    uint32_t count;
    uint32_t outliving; /* how many belong to launches that have ended */
    aic_origin_id first_free, last_found;
} aic_origins;

#define AIC_SOLID_RUNS 4

typedef struct {
    /* Some runs that are all defined, which answer nearly every question. */
    struct {
        uint64_t start, end;
    } solid[AIC_SOLID_RUNS];
    uint32_t next_solid;
    aic_byte_set defined;   /* without storage until it is needed */
    bool starts_defined;    /* so all bytes are, while it has none */
    aic_origin_id *origins; /* for each block of 32 bytes, or NULL */
} aic_shadow;

/* A run of undefined bytes in an instruction's result. */
typedef struct {
    uint64_t start;
    uint32_t bytes;
    aic_origin_id origin;
    uint8_t space, peer;
} aic_taint;

typedef struct {
    aic_taint *list;
    uint32_t count, capacity;
} aic_taints;

/* These return false if the host is out of memory. */
bool aic_shadow_init(aic_shadow *shadow, uint64_t bytes);
bool aic_shadow_undefine(aic_shadow *shadow, uint64_t start, uint64_t end, aic_origin_id origin);

void aic_shadow_forget_origins(aic_shadow *shadow);
/* Makes all bytes unwritten. */
void aic_shadow_reset(aic_shadow *shadow);
void aic_shadow_release(aic_shadow *shadow);

static inline aic_origin_id aic_shadow_origin(const aic_shadow *shadow, uint64_t offset) {
    return shadow->origins ? shadow->origins[offset / AIC_BLOCK_BYTES] : AIC_NO_ORIGIN;
}

static inline bool aic_is_all_defined(const aic_shadow *shadow) {
    return shadow->starts_defined && !shadow->defined.whole;
}

static inline bool aic_is_solid(const aic_shadow *shadow, uint64_t start, uint64_t end) {
#pragma GCC unroll 4
    for (int i = 0; i < AIC_SOLID_RUNS; i++)
        if (shadow->solid[i].start <= start && end <= shadow->solid[i].end)
            return true;
    return false;
}

/* Whether all of [start, end) is defined. If so, it is remembered as solid. */
bool aic_becomes_solid(aic_shadow *shadow, uint64_t start, uint64_t end);

/* The first run of undefined bytes in [start, end) that have one origin. It may be empty. */
aic_range aic_next_undefined(const aic_shadow *shadow, uint64_t start, uint64_t end);

/* Where a shadow's offsets are counted from. */
static inline uint64_t aic_space_base(aic_space space, uint64_t address) {
    return space == AIC_GM ? aic_gm_base(aic_gm_index(address)) : 0;
}

#endif
