/* A replay runs a launch again on a machine of its own, from memory as the launch found it, with
 * one thing changed. Runs are deterministic, so whatever differs in GM afterwards depends on that
 * one thing. The replay has a checker too, which follows order but not undefined bytes. */
#ifndef AIC_CHECKER_REPLAY_H
#define AIC_CHECKER_REPLAY_H

#include "sim/observe/checker/state.h"

/* What memory with no set value holds. Between them these change the result of any sum, product,
 * maximum, minimum or comparison, in any type. */
typedef enum {
    AIC_PATTERN_BLANK, /* as in the run itself: NaN, or -1 */
    AIC_PATTERN_POSITIVE,
    AIC_PATTERN_ZEROS,
    AIC_PATTERN_NEGATIVE,
    AIC_PATTERN_SMALL /* a number that neither hides another nor overflows */
} aic_pattern;

typedef struct {
    aic_pattern pattern;
    /* Unless its kind is 0, the accesses here wait until nothing else can move. They then go one at
     * a time, from the first core or from the last. */
    aic_code_place held;
    bool starts_from_last_core;
    /* The accesses of this race act as if they came in the other order. */
    const aic_conflict *swapped;
    uint32_t modes_to_reset; /* for aic_reset_modes */
    bool remembers_all;      /* no record of an access is summed up */
    bool reports_coherence;  /* as findings of the launch */
    aic_observer *spectator; /* one more observer, or NULL */
} aic_experiment;

#define AIC_EDIT_LISTS 4093

typedef struct aic_replay {
    aic_checked_launch *original;
    aic_experiment experiment;
    aicsim *machine;
    aic_checked_launch *launch; /* its usages stay until the replay is closed */
    bool has_stopped;
    char fault[128];      /* what stopped it */
    bool is_inconclusive; /* the experiment could not be carried out */
    struct aic_holds *holds;
    struct aic_edit *edits[AIC_EDIT_LISTS]; /* by the slot that they wait for */
} aic_replay;

/* ---- replay.c ---- */

/* Runs it to its end. NULL if the host is out of memory, or the user has cancelled the run. */
aic_replay *aic_replay_run(aic_checked_launch *original, aic_experiment experiment);
void aic_replay_close(aic_replay *replay);
/* The checker of the replay's machine calls these. */
void aic_replay_begun(aic_replay *replay, aic_checked_launch *launch);
void aic_replay_ended(aic_replay *replay);
void aic_replay_block_begun(aic_replay *replay, aic_checked_core *core);

void aic_fill_pattern(uint8_t *bytes, uint64_t count, uint64_t offset, aic_pattern pattern);
/* The core in the same seat of another run of the launch. */
aic_checked_core *aic_core_in_seat(const aic_checked_launch *launch, uint32_t seat);
/* The instructions and scalar accesses of a launch so far. */
uint64_t aic_effort_of(const aic_checked_launch *launch);

/* ---- differences.c ---- */

/* Part of a number may come out the same by chance, so differences are widened to this. */
#define AIC_ELEMENT_BYTES 4

/* Whether the launch's memory was kept well enough for a replay to start from it. */
bool aic_can_replay(const aic_checked_launch *launch);
/* Adds the bytes that the experiment changed to `differing` in the launch's usages. */
void aic_find_differences(aic_replay *replay);
/* From the first of those to the last. */
aic_range aic_span_of_differences(const aic_usage *usage);
void aic_forget_differences(aic_checked_launch *launch);

/* ---- holds.c ---- */

/* False if the host is out of memory. */
bool aic_attach_holds(aic_replay *replay);
/* Tells of each access to GM, so that spinning shows. */
void aic_watch_traffic(aic_replay *replay, const aic_event *event);

/* ---- edits.c ---- */

/* Has the replay's pattern replace on-chip bytes of `owner` once the effect in a slot is taken. */
void aic_fill_after(aic_replay *replay, aic_checked_core *owner, aic_slot *slot, aic_space space,
                    const aic_range *bytes);
/* Likewise with a later element of each burst, for padding that repeats the first. */
void aic_echo_after(aic_replay *replay, aic_checked_core *owner, aic_slot *slot,
                    const aic_range *bytes);
/* Makes two accesses that no delay can swap act as if they had been. */
void aic_swap(aic_replay *replay, const aic_conflict *conflict);
void aic_apply_edits(aic_replay *replay, const aic_op *op, bool has_landed);
void aic_drop_edits(aic_replay *replay);

#endif
