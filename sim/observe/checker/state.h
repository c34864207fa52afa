/* The checker's state, and how its parts call each other.
 *
 * While a launch runs, the checker follows order and undefined bytes as instructions start, which
 * is in an order that agrees with happens-before. That needs no data, and misses nothing, but it
 * cannot tell what a race or an undefined byte does to the result. So it only notes these doubts.
 * When the launch has ended, replays settle them: see replay.h. */
#ifndef AIC_CHECKER_STATE_H
#define AIC_CHECKER_STATE_H

#include "sim/observe/checker/history.h"
#include "sim/observe/checker/shadow.h"

#include <inttypes.h>
#include <stdio.h>

typedef struct aic_checker aic_checker;
typedef struct aic_checked_core aic_checked_core;
typedef struct aic_checked_launch aic_checked_launch;

/* ---- Memory ---- */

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

/* What the bytes that a launch has written were before it, for its replays. */
typedef struct {
    bool were_fresh;        /* as they were allocated, so nothing needs keeping */
    uint8_t *bytes;         /* by offset; only those in `kept` are valid */
    aic_byte_set kept;      /* the others were undefined, unless ... */
    bool some_are_given_up; /* ... there were too many to keep */
    bool were_read;         /* the launch read some before it wrote them */
} aic_old_bytes;

/* What one launch does to one allocation. */
typedef struct aic_usage {
    struct aic_usage *next_of_allocation, *next_of_launch;
    aic_checked_launch *launch;
    uint32_t index;
    aic_history history;
    aic_byte_set written;    /* it has no storage until the first write */
    uint64_t read_end;       /* one past the highest offset that was read */
    aic_spot last_write;     /* which may have been of no bytes */
    aic_span made_undefined; /* the bounds of the bytes that have the launch's origins */
    aic_old_bytes old;
    aic_byte_set differing; /* the bytes that came out otherwise in a replay */
    aic_type float_type;    /* of what was last stored, if that is known and is one */
} aic_usage;

typedef struct {
    aic_shadow shadow;
    aic_usage *usages;        /* by the launches that are running */
    struct aic_visit *visits; /* by the tasks that the host has not waited for */
    bool is_fresh;            /* nothing has written to it */
    bool expects_writes;      /* it is an output that the host has given no contents */
    bool may_show_gaps;       /* the host is yet to be told if it reads bytes that nothing wrote */
    bool is_paged;            /* it was allocated with AICSIM_PAGED */
} aic_checked_allocation;

/* ---- Doubts ---- */

/* A place in the code of a launch, on whichever core runs it. */
typedef struct {
    aic_site site;
    aic_core_kind kind;
} aic_code_place;

/* Two accesses to the same bytes. `logged` started first, which says nothing of their order. */
typedef struct {
    aic_event logged, current;
    aic_checked_core *owner; /* of the buffer, if they are on chip */
    aic_range shared;
    aic_spot call; /* of the Matmul for which a cube core made one of them, if any */
    bool call_is_current;
} aic_conflict;

typedef enum { AIC_HARMLESS, AIC_SPOILS_SCRATCH, AIC_HARMFUL } aic_harm;

typedef struct {
    aic_harm harm;
    char remark[200];
} aic_outcome;

/* The unordered accesses of two places. */
typedef struct {
    aic_conflict first;
    uint64_t count;
    const aic_order *last_order; /* the access that was last counted */
    uint64_t last_sequence;
    bool has_higher_core[2]; /* at times the logged side had the later seat, or the current one */
    bool is_seen;            /* by a run that knew of all the polls */
    bool is_tried;
    aic_outcome outcome;
} aic_race;

/* An undefined value that went where data flow cannot follow it. */
typedef struct {
    aic_spot spot;
    aic_origin_id origin;
    const char *steers; /* "a branch"; NULL if it may only have been passed on */
    bool is_sure;       /* to steer */
} aic_escape;

#define AIC_MAX_RACES 256
#define AIC_MAX_ESCAPES 16
#define AIC_MAX_POLLS 64
#define AIC_LASTING_MODES 9
/* The last two are parameters, which count as inherited until the kernel sets them. */
#define AIC_PARAMETER_MODES (3U << (AIC_LASTING_MODES - 2))

struct aic_checked_launch {
    const aic_launch *launch;
    aic_checker *checker;
    aic_checked_launch *next; /* among those that are running */
    aic_usage *usages;
    uint64_t bytes_kept;
    aic_origin_id origins; /* a list */

    aic_race *races;
    uint32_t race_count;
    bool remembers_all;  /* no record is summed up */
    bool may_hide_races; /* an access met a record that is not exact */
    bool has_raced;      /* as an error */
    bool may_overflow;   /* it has instructions that often make NaNs or infinities */
    bool watches_wraps;
    bool adds_floats; /* atomically, so that their rounding depends on timing */
    aic_escape escapes[AIC_MAX_ESCAPES];
    uint32_t escape_count;
    aic_spot heirs[AIC_LASTING_MODES]; /* the first to run in a mode that an earlier kernel left */

    aic_code_place polls[AIC_MAX_POLLS]; /* reads that a replay saw spin */
    uint32_t poll_count;
    struct aic_replay *control; /* a replay that changes nothing, once one is needed */
};

/* ---- Cores ---- */

/* The checker's side of a line of the data cache. */
typedef struct {
    uint64_t address;
    uint64_t dirty; /* the bytes that were stored and not cleaned */
    aic_clock at_fetch;
} aic_checked_line;

typedef struct {
    aic_checked_line *lines;  /* one for each of the cache's */
    bool has_uncleaned_lines; /* from a block that has ended */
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

typedef struct {
    uint64_t sequence;
    aic_site site;
    aic_pipe pipe;
} aic_cross_wait_record;

/* The latest waits at a cross-core counter. */
typedef struct {
    uint64_t count;
    aic_cross_wait_record waits[AIC_COUNTER_LIMIT];
} aic_checked_counter;

#define AIC_TAINTED_SLOTS 32

typedef struct {
    uint64_t start, end;
    aic_origin_id origin;
} aic_tainted_slot;

/* Undefined values in the scalar unit. */
typedef struct {
    aic_origin_id x[AIC_DISCARD + 1], f[AIC_DISCARD + 1];
    aic_tainted_slot slots[AIC_TAINTED_SLOTS]; /* in private memory */
    uint32_t slot_count;
    uint32_t instructions_left; /* until they are no longer followed */
    aic_origin_id stored;       /* the value of the store under way */
} aic_scalar_taint;

/* Scratch that becomes undefined once an instruction on V has started. */
typedef struct {
    uint64_t after; /* its sequence number */
    aic_range bytes;
    aic_site site;
} aic_spent_scratch;

#define AIC_SPENT_SCRATCHES 64

/* A copy that is about to be issued was asked for this many bytes. */
typedef struct {
    uint64_t sequence, bytes;
} aic_truncation;

#define AIC_KEPT_TRUNCATIONS 32

/* What a launch has done to a core's special registers. */
typedef struct {
    uint32_t inherited; /* a bit for each lasting mode that an earlier kernel may have changed */
    uint64_t ctrl;
    bool wants_atomic_stores; /* it has asked for them, and has made none with st_atomic */
    aic_site changes[AIC_LASTING_MODES]; /* the last of each */
    uint64_t first_sprs[AIC_SPR_LIMIT];
} aic_core_modes;

typedef struct {
    uint32_t pc;
    aic_type type;
} aic_function_type;

/* How far one store of a vector function has gone in its tensor. */
typedef struct {
    uint64_t call; /* the function's sequence number */
    aic_site site;
    aic_known_tensor tensor;
    uint32_t end;
} aic_function_store;

#define AIC_FUNCTION_STORES 32
#define AIC_FUNCTION_TYPES 16
#define AIC_FLOAT_TYPES 2048
#define AIC_BLANK_LOADS 64

/* A cube core that serves Matmul objects works for the calls of its vector cores. */
typedef struct {
    uint64_t sequence; /* at which it heard of the call */
    aic_spot call;
} aic_request;

#define AIC_KEPT_REQUESTS 32

/* An instruction whose operands kept to their tensors and apart from each other. */
typedef struct {
    uint64_t form, sequence;
} aic_placement;

#define AIC_KEPT_PLACEMENTS 256

struct aic_checked_core {
    aic_order order; /* first, so that an order leads to its core */
    aic_checker *checker;
    aic_checked_launch *launch;
    uint64_t first_sequence; /* when the launch began */
    aic_core_modes modes;

    aic_checked_buffer buffers[AIC_BUFFER_COUNT];
    bool has_tensors;      /* its block has declared some */
    aic_known_tensor loan; /* the unallocated part of UB, if it has been lent */
    aic_function_store function_stores[AIC_FUNCTION_STORES], function_overrun;
    uint64_t tensors_changed; /* the sequence number at which one last began or ended */
    uint64_t last_release;    /* the sequence number at which tensors last ended */
    aic_spent_scratch spent[AIC_SPENT_SCRATCHES];
    uint32_t spent_count;
    aic_truncation truncations[AIC_KEPT_TRUNCATIONS];
    uint64_t truncation_count;

    aic_checked_cache cache;
    aic_checked_flag flags[AIC_PIPE_COUNT][AIC_PIPE_COUNT][AIC_FLAG_IDS];
    aic_checked_counter *counters[AIC_CROSS_COUNTERS]; /* each is made by its first wait */
    aic_scalar_taint taint;
    aic_origin_id results_origin; /* of the special registers that V writes */
    aic_operation results_writer;
    uint8_t blank_loads[AIC_BLANK_LOADS]; /* how many were followed, by a hash of their place */
    uint8_t float_types[AIC_FLOAT_TYPES]; /* of the results that start at each place of UB */
    aic_function_type function_types[AIC_FUNCTION_TYPES];
    aic_request requests[AIC_KEPT_REQUESTS];
    uint64_t request_count;

    /* Sequence numbers */
    uint64_t last_scalar_access, last_unmarked_vector;
    uint64_t last_marked[AIC_AGENT_COUNT];
    aic_record unseen_poll; /* a copy that has yet to be looked at, unless `first` is 0 */
    aic_clock last_message; /* what it knew at its last store to the SSBuffer */
    aic_placement placements[AIC_KEPT_PLACEMENTS]; /* by form */
};

typedef struct {
    aic_clock clock; /* within a core */
    aic_view view;   /* between cores */
    const aic_core *core;
    aic_flag_set set;
} aic_checked_token;

struct aic_checker {
    aic_observer observer;
    aicsim *machine;
    struct aic_replay *replay; /* NULL, unless the machine is that of one */
    aic_checked_launch *launches;
    aic_checked_core **cores; /* by id */
    aic_checked_allocation *allocations;
    uint32_t allocation_count;
    aic_checked_token *tokens;
    uint32_t token_count;
    aic_view scratch;
    aic_origins origins;
    aic_taints taints;
    aic_footprint listed; /* of a gather whose own only has bounds */
    struct aic_probes *probes;
    struct aic_function_order *function_order; /* made for the first vector function */
    struct aic_thread_checker *threads;
    aic_place blamed[2]; /* the places of the fault that stopped the run */
    bool has_failed;     /* the host ran out of memory */
};

static inline aic_checked_core *aic_checked(const aic_checker *checker, const aic_core *core) {
    return checker->cores[core->id];
}

static inline aic_checked_core *aic_core_of(const aic_event *event) {
    return (aic_checked_core *)event->order;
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

static inline aic_allocation *aic_memory_of(const aic_usage *usage) {
    return &usage->launch->checker->machine->gm.allocations[usage->index];
}

static inline aic_spot aic_spot_at(const aic_core *core, aic_site site) {
    return (aic_spot){core, site, (uint32_t)core->sprs[AIC_SPR_BLOCK_IDX]};
}

static inline aic_spot aic_spot_of(const aic_event *event) {
    return (aic_spot){event->order->core, event->record.site, event->record.block};
}

static inline aic_code_place aic_code_place_of(const aic_event *event) {
    return (aic_code_place){event->record.site, event->order->core->kind};
}

static inline bool aic_same_place(aic_code_place a, aic_code_place b) {
    return aic_same_site(a.site, b.site) && a.kind == b.kind;
}

/* ---- checker.c ---- */

/* Stops the launch unless the host found the memory. Returns whether it did. */
bool aic_has_memory(aic_checker *checker, bool found);

/* ---- usages.c ---- */

/* NULL if the launch has not touched the allocation. */
static inline aic_usage *aic_find_usage(const aic_checked_launch *launch, uint32_t index) {
    aic_usage *usage = launch->checker->allocations[index].usages;
    while (usage && usage->launch != launch)
        usage = usage->next_of_allocation;
    return usage;
}

/* NULL after a fault. */
aic_usage *aic_open_usage(aic_checked_launch *launch, uint32_t index);

static inline aic_usage *aic_usage_at(aic_checked_launch *launch, uint64_t address) {
    aic_usage *usage = aic_find_usage(launch, aic_gm_index(address));
    return usage ? usage : aic_open_usage(launch, aic_gm_index(address));
}

/* Keeps what a write to GM replaces, before the shadow or the history has it. A scalar write may
 * have changed memory already, in the bits of `flipped`. */
void aic_keep_old_bytes(aic_checked_core *core, const aic_range *range, uint64_t flipped);
/* A set that spans the allocation. NULL after a fault. */
aic_byte_set *aic_usage_set(const aic_usage *usage, aic_byte_set *set);
void aic_close_usages(aic_checked_launch *launch);

/* ---- drafts.c ---- */

#define AIC_DRAFT_PLACES 3

/* A finding being written. Its text is only needed if it is no repeat. */
typedef struct {
    aic_finding finding;
    aic_place places[AIC_DRAFT_PLACES];
    uint32_t blocks[AIC_DRAFT_PLACES];
    char message[640], fix[256];
} aic_draft;

void aic_draft_begin(aic_draft *draft, aic_severity severity, aic_finding_kind kind);
void aic_draft_place(aic_draft *draft, aic_spot spot, const char *note);
__attribute__((format(printf, 2, 3))) void aic_draft_say(aic_draft *draft, const char *format, ...);
__attribute__((format(printf, 2, 3))) void aic_draft_fix(aic_draft *draft, const char *format, ...);
/* Says "UB bytes [0, 32)" or "bytes [0, 32) of 'x'". */
void aic_draft_bytes(aic_draft *draft, const aicsim *machine, aic_space space, aic_range run);

/* Whether the innermost frame at a spot is in our headers. */
bool aic_is_library_site(aic_spot spot);

/* Whether the launch has had this finding at these places. If so, it is counted again. */
bool aic_draft_is_repeat(aic_checker *checker, const aic_draft *draft);
void aic_draft_add(aic_checker *checker, const aic_draft *draft);

/* ---- core_state.c ---- */

void aic_inherit_modes(aic_checked_core *core);
void aic_follow_set_spr(aic_checked_core *core, aic_spr spr, uint64_t value);
/* An instruction starts while the core has inherited modes. */
void aic_note_inherited(aic_checked_core *core, const aic_step *step);
void aic_refuse_atomic_store(aic_checked_core *core, aic_site site);
void aic_check_modes_left(aic_checked_core *core);
void aic_judge_modes(aic_checked_launch *launch);
/* `which` has a bit for each. */
void aic_reset_modes(uint64_t *sprs, uint32_t which);

/* ---- signals.c ---- */

void aic_check_release(aic_checked_core *core, const aic_signal *signal);
void aic_check_acquire(aic_checked_core *core, const aic_signal *signal);
/* The scalar unit waits for its own stores. */
void aic_complete_stores(aic_checked_core *core, uint64_t sequence);
/* The cores of a block pass messages through the SSBuffer, and each one carries order. */
void aic_pass_message(aic_checked_core *core, const aic_scalar_event *scalar);
void aic_check_flags_left(aic_checked_core *core);
void aic_check_cross_flags_left(aic_checked_core *core);

/* ---- races.c, gm_races.c and polls.c ---- */

void aic_check_races(aic_checked_core *core, const aic_step *step);
void aic_check_scalar_race(aic_checked_core *core, const aic_scalar_event *scalar);
/* Shrinks a stretch of UB around `address` to where the scalar unit follows all other pipes. */
void aic_keep_clear_of_races(const aic_checked_core *core, uint64_t address, aic_span *clear);
/* Notes a conflict with each access of a use that meets the event and is not known to be complete.
 * `owner` has the buffer, if it is on chip. */
void aic_find_conflicts(aic_checked_core *owner, const aic_history *history, aic_use use,
                        const aic_event *event);

void aic_check_gm(aic_checked_core *core, const aic_event *event);
void aic_record_gm(aic_checked_core *core, const aic_event *event);

/* Whether reads of GM at a site wait for other cores' writes. */
bool aic_is_poll(const aic_checked_core *core, aic_site site);
/* Orders the event after the other cores' writes that it may have read. */
void aic_poll(aic_checked_core *core, const aic_event *event);
/* The scalar unit loads from UB, perhaps what a copy polled. */
void aic_look_at_poll(aic_checked_core *core);

/* ---- gm_bounds.c ---- */

void aic_check_gm_bounds(aic_checker *checker, const aic_event *event);
/* Makes undefined what a copy is about to read past the end, if that only draws a warning. */
void aic_undefine_past_end(aic_checked_core *core, const aic_range *read, aic_site site);

/* ---- cache.c ---- */

/* Follows a load or store through the data cache. */
void aic_check_cached(aic_checked_core *core, const aic_event *event, bool is_hit);
/* Reports a read of bytes that are still only in the data cache of the core that stored them. */
void aic_check_uncleaned(aic_checker *checker, const aic_conflict *conflict);
void aic_check_write_back(aic_checked_core *core, const aic_line_event *line);
void aic_follow_preload(aic_checked_core *core, const aic_op *op);
void aic_reset_cache(aic_checked_core *core);

/* ---- conflicts.c, race_messages.c and race_trials.c ---- */

aic_conflict aic_conflict_with(const aic_log *log, const aic_record *record, const aic_event *event,
                               aic_range shared);
/* Adds it to the races of its launch. */
void aic_note_conflict(const aic_conflict *conflict);
/* Whether no delay can swap the two, because one pipe starts both or one is a line's write-back. */
bool aic_is_beyond_delays(const aic_conflict *conflict);

/* `remark` is a further line, or NULL. */
void aic_report_conflict(aic_checker *checker, const aic_conflict *conflict, aic_severity severity,
                         const char *remark, uint64_t times);
bool aic_is_suppressed_conflict(aic_checker *checker, const aic_conflict *conflict);

void aic_judge_races(aic_checked_launch *launch, bool completed);

/* ---- tensors.c and overlap.c ---- */

void aic_declare_tensor(aic_checked_core *core, const aic_op *op);
void aic_undeclare_tensors(aic_checked_core *core, const aic_op *op);
/* Whether the operands keep to their tensors. */
bool aic_check_tensors(aic_checked_core *core, const aic_step *step);
void aic_check_loan(aic_checked_core *core, const aic_step *step);
/* For the check of vector functions: a store by the one that a core is starting. */
void aic_follow_function_store(const aic_core *own, aic_site site, uint32_t start, uint32_t end);
/* Whether a tensor that the function can use holds the byte at `start`, and ends by `later`. */
bool aic_tensor_ends_between(const aic_core *own, uint32_t start, uint32_t later);
/* Moves a fault past the end of UB to the allocation that did not fit, if that is its cause. */
void aic_blame_allocation(aic_checked_core *core, aic_finding *finding);
/* Whether anything has read some of the bytes since the write. */
bool aic_is_read_since(const aic_history *history, const aic_record *write,
                       const aic_record *bytes);
void aic_print_buffer_map(const aic_checked_core *core, FILE *out);

/* Whether the operands are apart, or overlap as they may. */
bool aic_check_overlap(aic_checked_core *core, const aic_step *step);

/* Whether the instruction has passed both checks before, among the same tensors. */
static inline bool aic_was_placed_well(const aic_checked_core *core, const aic_step *step) {
    const aic_placement *last = &core->placements[step->form % AIC_KEPT_PLACEMENTS];
    return last->form == step->form && last->sequence > core->tensors_changed;
}

static inline void aic_note_placed_well(aic_checked_core *core, const aic_step *step) {
    if (step->form)
        core->placements[step->form % AIC_KEPT_PLACEMENTS] =
            (aic_placement){step->form, step->op->sequence};
}

/* ---- vector_functions.c ---- */

void aic_check_function_notes(aic_observer *self, aic_core *core, const aic_function_note *notes,
                              uint32_t count, uint32_t first_number);

#endif
