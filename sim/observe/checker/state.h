/* The checker's state, and how its parts call each other. It works as instructions start, which is
 * in an order that agrees with happens-before, and it needs data only to compare two writes. */
#ifndef AIC_CHECKER_STATE_H
#define AIC_CHECKER_STATE_H

#include "sim/observe/checker/history.h"
#include "sim/observe/checker/shadow.h"

#include <inttypes.h>
#include <stdio.h>

/* An on-chip allocation. */
typedef struct {
    uint32_t start, end;
    aic_site site;
    uint64_t declared, released; /* sequence numbers */
} aic_known_tensor;

typedef struct {
    aic_history history;
    aic_shadow shadow;
    aic_known_tensor *tensors;
    uint32_t tensor_count;
} aic_checked_buffer;

typedef struct {
    aic_history history;
    aic_shadow shadow;
    aic_byte_set written;    /* by kernels; it has no storage until one writes */
    bool expects_writes;     /* it is an output that the host has given no contents */
    bool is_paged;           /* it was allocated with AICSIM_PAGED */
    bool has_collided;       /* two unordered writes met in it, in this launch */
    aic_spot last_write;     /* in this launch */
    aic_span made_undefined; /* the bounds of the undefined bytes that this launch stored */
} aic_checked_allocation;

/* The checker's side of a line of the data cache. */
typedef struct {
    uint64_t address;
    uint64_t dirty; /* the bytes that were stored and not cleaned */
    aic_clock at_fetch;
    bool is_polled; /* it was fetched just after it was invalidated */
} aic_checked_line;

typedef struct {
    aic_checked_line *lines;  /* one for each of the cache's */
    uint64_t *invalidated;    /* addresses that wait for their next fetch, by a hash of them */
    bool has_uncleaned_lines; /* from a block that has ended */
    uint64_t all_invalidated; /* one more than the instructions issued when the whole cache was */
} aic_checked_cache;

typedef struct {
    uint64_t sequence;
    aic_site site;
    uint64_t cycle;
    bool is_a_queues; /* a queue made it, with an id of its own choosing */
} aic_flag_set;

typedef struct {
    uint64_t last_wait; /* its sequence number */
    uint64_t last_wait_cycle;
    aic_flag_set last_set; /* which that wait took */
} aic_checked_flag;

#define AIC_TAINTED_SLOTS 8

/* Undefined values in the scalar unit. */
typedef struct {
    aic_origin_id x[AIC_DISCARD + 1], f[AIC_DISCARD + 1];
    struct {
        uint64_t address;
        aic_origin_id origin;
    } slots[AIC_TAINTED_SLOTS]; /* in private memory */
    uint32_t next_slot;
    uint32_t instructions_left; /* until they are no longer followed */
    aic_origin_id stored;       /* the value of the store under way */
} aic_scalar_taint;

/* Copies from GM that the scalar unit looks at, which is how a kernel waits for a flag there. */
typedef struct {
    uint64_t last_copy; /* its sequence number, or 0 if another pipe has started anything since */
    aic_site site;
    uint64_t source;
    aic_span destination;
    bool was_looked_at;
    aic_record unseen; /* a poll that has yet to be looked at, unless `first` is 0 */
} aic_polling;

typedef struct aic_checker aic_checker;

typedef struct {
    aic_order order; /* first, so that a log leads to its core */
    aic_checker *checker;
    aic_checked_buffer buffers[AIC_BUFFER_COUNT];
    bool has_tensors; /* its block has declared some */
    aic_known_tensor
        loan; /* the unallocated part of UB, if it has been lent and is not yet written */
    uint64_t last_release; /* the sequence number at which tensors last ended */
    aic_checked_cache cache;
    aic_checked_flag flags[AIC_PIPE_COUNT][AIC_PIPE_COUNT][AIC_FLAG_IDS];
    aic_scalar_taint taint;
    /* Sequence numbers */
    uint64_t last_scalar_access, last_unmarked_vector;
    uint64_t last_marked[AIC_AGENT_COUNT];
    aic_polling polling;

    aic_clock last_message; /* what it knew at its last store to the SSBuffer */
} aic_checked_core;

typedef struct {
    aic_clock clock; /* within a core */
    aic_view view;   /* between cores */
    const aic_core *core;
    aic_flag_set set;
} aic_checked_token;

/* Two accesses to the same bytes. `logged` started first, which says nothing of their order. */
typedef struct {
    aic_event logged, current;
    aic_checked_core *owner; /* of the buffer, if they are on chip */
    aic_range shared;
} aic_conflict;

/* Two unordered writes, which wait for the last to land to see whether it changes anything. */
typedef struct {
    aic_conflict conflict;
    const aic_core *core;
    uint64_t sequence;
    uint64_t digest;
    aic_origin_id origin; /* that the bytes were given, if any */
} aic_collision;

#define AIC_MAX_COLLISIONS 256
#define AIC_POLLING_SITES 8

struct aic_checker {
    aic_observer observer;
    aicsim *machine;
    aic_checked_core **cores; /* by id */
    aic_checked_allocation *allocations;
    uint32_t allocation_count;
    aic_checked_token *tokens;
    uint32_t token_count;
    aic_view scratch;
    aic_origins origins;
    aic_taints taints;
    aic_collision collisions[AIC_MAX_COLLISIONS];
    uint32_t collision_count;
    aic_site polling_sites[AIC_POLLING_SITES]; /* copies that were seen to spin on GM */
    uint32_t polling_site_count;
    bool has_raced;  /* in this launch, as an error */
    bool has_failed; /* the host ran out of memory */
};

static inline aic_checked_core *aic_checked(const aic_checker *checker, const aic_core *core) {
    return checker->cores[core->id];
}

/* The core that owns the buffer of an on-chip access. */
static inline aic_checked_core *aic_owner_of(aic_checked_core *core, const aic_access *access) {
    return access->peer == AIC_OWN
               ? core
               : aic_checked(core->checker, aic_core_peer(core->order.core, access->peer));
}

static inline aic_checked_allocation *aic_checked_gm(const aic_checker *checker, uint64_t address) {
    return &checker->allocations[aic_gm_index(address)];
}

static inline aic_spot aic_spot_at(const aic_core *core, aic_site site) {
    return (aic_spot){core, site, (uint32_t)core->sprs[AIC_SPR_BLOCK_IDX]};
}

static inline aic_spot aic_spot_of(const aic_event *event) {
    return (aic_spot){event->order->core, event->record.site, event->record.block};
}

/* ---- checker.c ---- */

/* Stops the launch unless the host found the memory. Returns whether it did. */
bool aic_has_memory(aic_checker *checker, bool found);

/* ---- drafts.c ---- */

#define AIC_DRAFT_PLACES 3

/* A finding being written. Its text is only needed if it is no repeat. */
typedef struct {
    aic_finding finding;
    aic_place places[AIC_DRAFT_PLACES];
    uint32_t blocks[AIC_DRAFT_PLACES];
    char message[512], fix[256];
} aic_draft;

void aic_draft_begin(aic_draft *draft, aic_severity severity, aic_finding_kind kind);
void aic_draft_place(aic_draft *draft, aic_spot spot, const char *note);
__attribute__((format(printf, 2, 3))) void aic_draft_say(aic_draft *draft, const char *format, ...);
__attribute__((format(printf, 2, 3))) void aic_draft_fix(aic_draft *draft, const char *format, ...);
/* Says "UB bytes [0, 32)" or "bytes [0, 32) of 'x'". */
void aic_draft_bytes(aic_draft *draft, const aicsim *machine, aic_space space, aic_range run);

/* Whether the launch has had this finding at these places. If so, it is counted again. */
bool aic_draft_is_repeat(aic_checker *checker, const aic_draft *draft);
void aic_draft_add(aic_checker *checker, const aic_draft *draft);

/* ---- signals.c ---- */

void aic_check_release(aic_checked_core *core, const aic_signal *signal);
void aic_check_acquire(aic_checked_core *core, const aic_signal *signal);
/* The scalar unit waits for its own stores. */
void aic_complete_stores(aic_checked_core *core, uint64_t sequence);
/* The cores of a block pass messages through the SSBuffer, and each one carries order. */
void aic_pass_message(aic_checked_core *core, const aic_scalar_event *scalar);
void aic_check_flags_left(aic_checked_core *core);
void aic_check_cross_flags_left(aic_checked_core *core);

/* ---- races.c ---- */

/* `overruns` is what aic_check_tensors returned. */
void aic_check_races(aic_checked_core *core, const aic_step *step, uint64_t overruns);
void aic_check_scalar_race(aic_checked_core *core, const aic_scalar_event *scalar);
/* Judges the event against each log of a use that has an access which meets it, and is not known
 * to be complete. `owner` has the buffer, if it is on chip. */
void aic_find_conflicts(aic_checked_core *owner, const aic_history *history, aic_use use,
                        const aic_event *event);

/* ---- gm_bounds.c ---- */

void aic_check_gm_bounds(aic_checker *checker, const aic_event *event);
/* Makes undefined what a copy is about to read past the end, if that only draws a warning. */
void aic_undefine_past_end(aic_checked_core *core, const aic_range *read, aic_site site);

/* ---- gm_races.c ---- */

void aic_check_gm(aic_checked_core *core, const aic_event *event);
void aic_record_gm(aic_checked_core *core, const aic_event *event);
/* ---- polls.c ---- */

/* Orders the event after the other cores' writes that it may have read. */
void aic_poll(aic_checked_core *core, const aic_event *event);

/* Whether a copy from GM is a poll, which shows once it has been seen to spin. */
bool aic_is_polling_copy(aic_checked_core *core, const aic_step *step);
/* The scalar unit loads from UB. */
void aic_look_at_copies(aic_checked_core *core, uint64_t offset);
/* Whether a read turned out to be the first turn of a poll. */
bool aic_began_polling(const aic_checker *checker, const aic_event *read);

/* ---- cache.c ---- */

/* Follows a load or store through the data cache, and gives the event its use. */
void aic_check_cached(aic_checked_core *core, aic_event *event, bool is_hit);
/* Reports a read of bytes that are still only in the data cache of the core that stored them. */
void aic_check_uncleaned(aic_checker *checker, const aic_conflict *conflict);
void aic_check_write_back(aic_checked_core *core, const aic_line_event *line);
/* Follows a dcci or a preload. */
void aic_follow_cache_row(aic_checked_core *core, const aic_op *op);
void aic_reset_cache(aic_checked_core *core);

/* ---- conflicts.c ---- */

aic_conflict aic_conflict_with(const aic_log *log, const aic_record *record, const aic_event *event,
                               aic_range shared);
/* Decides how bad a conflict is, and reports it. */
void aic_judge_conflict(aic_checker *checker, const aic_conflict *conflict);
/* `remark` is a further line, or NULL. */
void aic_report_conflict(aic_checker *checker, const aic_conflict *conflict, aic_severity severity,
                         const char *remark);

/* ---- collisions.c ---- */

void aic_judge_writes(aic_checker *checker, const aic_conflict *conflict);
void aic_watch_collisions(aic_checker *checker, const aic_core *core, const aic_op *op,
                          bool has_landed);

/* ---- tensors.c ---- */

void aic_declare_tensor(aic_checked_core *core, const aic_op *op);
void aic_undeclare_tensors(aic_checked_core *core, const aic_op *op);
/* Returns a bit for each of the first 64 accesses that runs past its tensor. */
uint64_t aic_check_tensors(aic_checked_core *core, const aic_step *step);
void aic_print_buffer_map(const aic_checked_core *core, FILE *out);

/* ---- overlap.c ---- */

void aic_check_overlap(aic_checked_core *core, const aic_step *step);

/* ---- undefined.c ---- */

/* The shadow of a buffer of `owner`, or of the allocation at a GM address. NULL after a fault. */
aic_shadow *aic_shadow_at(aic_checked_core *owner, aic_space space, uint64_t address);
/* The origin of the undefined byte at an address, for a read at `spot`. */
aic_origin_id aic_origin_read(aic_checked_core *owner, aic_space space, uint64_t address,
                              aic_spot spot);
bool aic_has_undefined(aic_checked_core *owner, aic_space space, const aic_range *range);
void aic_write_defined(aic_checked_core *owner, aic_space space, const aic_range *range);
/* Makes a run undefined, by a write at `spot`. */
void aic_write_undefined(aic_checked_core *owner, aic_space space, aic_range run,
                         aic_origin_id origin, aic_spot spot);
void aic_pass_on_undefined(aic_checked_core *core, const aic_step *step);

/* ---- undefined_rules.c ---- */

/* The accesses that make up one operand. */
typedef struct {
    const aic_access *accesses;
    uint32_t count;
    uint64_t bytes;
} aic_operand;

/* The first operand that an instruction writes. */
aic_operand aic_destination_of(const aic_footprint *footprint);
/* Fills checker->taints with the parts of the instruction's result that are undefined. */
void aic_find_taints(aic_checked_core *core, const aic_step *step);

/* ---- undefined_scalars.c ---- */

void aic_follow_scalar_value(aic_checked_core *core, const aic_scalar_event *scalar);
void aic_forget_scalar_values(aic_checked_core *core);

/* ---- outputs.c ---- */

/* Completes a finding about undefined bytes with where they came from. */
void aic_draft_origin(aic_draft *draft, const aic_checker *checker, aic_origin_id id);
/* False if the bytes came from unordered writes which turned out to agree. */
bool aic_origin_counts(const aic_checker *checker, aic_origin_id id, aic_severity *severity);
void aic_check_outputs(aic_checker *checker);
void aic_check_host_read(aic_checker *checker, uint64_t address, uint64_t bytes);

#endif
