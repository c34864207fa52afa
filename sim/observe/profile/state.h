/* What the profile keeps, and how its parts call each other. None of it grows with the run. */
#ifndef AIC_PROFILE_STATE_H
#define AIC_PROFILE_STATE_H

#include "sim/engine/machine.h"
#include "sim/observe/profile/histogram.h"
#include "sim/observe/profile/lines.h"
#include "sim/observe/profile/profile.h"
#include "sim/observe/profile/selection.h"
#include "sim/observe/profile/tally.h"

/* What a pipe does in a cycle. */
typedef enum {
    AIC_BUSY,
    AIC_IDLE,
    AIC_AWAITS_PIPE,                                /* plus the aic_pipe, by a flag or a mutex */
    AIC_STALLED = AIC_AWAITS_PIPE + AIC_PIPE_COUNT, /* plus any other aic_stall */
    AIC_ACTIVITY_COUNT = AIC_STALLED + AIC_STALL_COUNT
} aic_activity;

/* NULL for the numbers that are never used. */
const char *aic_activity_name(aic_activity activity);

/* A stretch of a pipe's time. A pipe's slices never overlap, so that of an instruction starts only
 * when the one before it is complete. */
typedef struct {
    const aic_core *core;
    aic_pipe pipe;
    aic_activity activity;
    uint64_t from, to;
    uint32_t line;
    const aic_step *step; /* NULL for the scalar unit's own work and stalls */
} aic_slice;

/* One pipe of one core. */
typedef struct {
    uint64_t accounted; /* the cycle up to which `cycles` goes */
    uint64_t cycles[AIC_ACTIVITY_COUNT];
    /* The longest chains of work that lead to its being free, and to its work being complete. The
     * scalar unit has only the first. */
    aic_tally *free, *done;
    aic_tally *acquired; /* the latest that the next instruction waits for */
    aic_tally **queued;  /* by slot: up to its issue, and later up to its start */
} aic_track;

typedef struct {
    uint64_t blocks;
    uint64_t active;    /* cycles with a block */
    uint64_t unsliced;  /* where the scalar work starts that no slice has shown yet */
    uint32_t last_line; /* that the scalar unit was seen at */
    /* A cube core that serves the Matmul library's clients works for the line that asked. */
    uint32_t client_line, earlier_client_line; /* 0 for none */
    uint64_t client_sequence;                  /* from which it is the first of those */
    aic_track tracks[AIC_PIPE_COUNT];
} aic_profiled_core;

/* The release of a token that its waiters have to wait longest for. */
typedef struct {
    const aic_core *core;
    aic_pipe pipe;
    uint64_t cycle;
    aic_site site;
    aic_tally *path;
} aic_sender;

typedef enum { AIC_HBM_READ, AIC_HBM_WRITE, AIC_L2_READ, AIC_L2_WRITE, AIC_FLOW_COUNT } aic_flow;

extern const char *const aic_flow_names[AIC_FLOW_COUNT];

/* Summed over the launches: cycles that an even share of the work would have saved. */
typedef struct {
    double among_used;
    double among_all; /* further, if the chip's other cores had taken part */
    uint32_t fewest_used, available;
} aic_balance;

#define AIC_MAX_STUDIES 32

/* What experiments found about a launch. It stands for the later ones that are like it. */
typedef struct {
    const aic_entry *entry;
    uint64_t likeness; /* of its blocks and arguments */
    uint64_t launches;
    cJSON *advice, *resources; /* each item has the "cycles" that one launch would gain */
} aic_study;

typedef struct aic_trace aic_trace;
typedef struct aic_timeline aic_timeline;

struct aic_profile {
    aic_observer observer;
    aicsim *machine;
    uint64_t end; /* the last cycle accounted for; past the machine's only after a fault */
    bool was_cut_short;
    uint64_t launch_with_blocks; /* the number of the last whose first block has begun */
    aic_lines lines;
    aic_profiled_core *cores;
    aic_sender *senders; /* by token */
    uint32_t sender_count;
    aic_tally *critical; /* through the launches that have ended */

    aic_traffic traffic_seen;
    uint64_t fetched[AIC_MAX_ALLOCATIONS + 1]; /* from HBM in this launch, by allocation */
    uint64_t buffer_tops[AIC_BUFFER_COUNT];
    aic_balance balance;

    uint32_t study_count;
    aic_study studies[AIC_MAX_STUDIES];

    aic_selection selection;
    aic_trace *trace;       /* or NULL */
    aic_timeline *timeline; /* or NULL */
};

static inline aic_track *aic_track_of(const aic_profile *profile, const aic_core *core,
                                      aic_pipe pipe) {
    return &profile->cores[core->id].tracks[pipe];
}

/* ---- profile.c ---- */

/* The line that an instruction's time goes to. */
uint32_t aic_charged_line(aic_profile *profile, const aic_core *core, aic_pipe pipe, aic_site site,
                          uint64_t sequence);

/* ---- accounts.c ---- */

/* Accounts for the scalar unit's work up to its present cycle, as leading up to `line`. */
void aic_account_scalar_work(aic_profile *profile, const aic_core *core, uint32_t line);
void aic_account_scalar_stall(aic_profile *profile, const aic_core *core, aic_stall cause,
                              uint64_t from, uint64_t to);
void aic_account_step(aic_profile *profile, const aic_step *step, uint32_t line);
void aic_account_block_start(aic_profile *profile, const aic_core *core, uint64_t cycle);
void aic_account_block_end(aic_profile *profile, const aic_core *core);
/* Accounts for the waits that a fault has cut short. */
void aic_account_unfinished(aic_profile *profile, const aic_core *core);

/* ---- critical.c ---- */

void aic_path_begin_block(aic_profile *profile, const aic_core *core, uint64_t cycle);
void aic_path_issue(aic_profile *profile, const aic_core *core, aic_pipe pipe);
void aic_path_step(aic_profile *profile, const aic_step *step, uint32_t line);
void aic_path_release(aic_profile *profile, const aic_signal *signal);
/* Returns the release that it waits for, or NULL if that is not known. */
const aic_sender *aic_path_acquire(aic_profile *profile, const aic_signal *signal);
/* The scalar unit has waited for its own core's pipes until `cycle`. */
void aic_path_join(aic_profile *profile, const aic_core *core, uint64_t cycle);
void aic_path_end_launch(aic_profile *profile);

/* ---- counters.c ---- */

void aic_count_step(aic_profile *profile, const aic_step *step, aic_line *line);
/* Spreads what L2 and HBM have moved since the last call. Returns the bytes read from HBM. */
uint64_t aic_count_traffic(aic_profile *profile, uint64_t from, uint64_t to);
void aic_count_balance(aic_profile *profile, const aic_launch *launch);

/* ---- experiments.c ---- */

/* Measures what would make a launch faster, before it runs. */
void aic_study_launch(aic_profile *profile, const aic_launch *launch);
/* Adds the "advice" and "resources" of all the launches. */
void aic_add_studies(cJSON *object, const aic_profile *profile);
void aic_drop_studies(aic_profile *profile);

/* ---- trace.c ---- */

aic_trace *aic_trace_open(aic_profile *profile, const char *path, aicsim_error *error);
/* Unless the trace was finished, this leaves no file. */
void aic_trace_close(aic_trace *trace);
void aic_trace_slice(aic_trace *trace, const aic_slice *slice);
void aic_trace_arrow(aic_trace *trace, const aic_sender *from, const aic_signal *to);
void aic_trace_traffic(aic_trace *trace, aic_flow flow, uint64_t from, uint64_t to, double bytes);
void aic_trace_end_launch(aic_trace *trace, const aic_launch *launch);

/* ---- timeline.c ---- */

aic_timeline *aic_timeline_create(const aic_profile *profile);
void aic_timeline_free(aic_timeline *timeline);
void aic_timeline_slice(aic_timeline *timeline, const aic_slice *slice);
void aic_timeline_launch(aic_timeline *timeline, uint64_t from, uint64_t to);
void aic_timeline_traffic(aic_timeline *timeline, aic_flow flow, uint64_t from, uint64_t to,
                          double bytes);
cJSON *aic_timeline_json(const aic_timeline *timeline);

#endif
