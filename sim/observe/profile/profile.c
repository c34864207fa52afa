/* The observer, which passes each event to the parts of the profile. */
#include "sim/observe/profile/state.h"
#include "sim/util/error.h"

#include <stdlib.h>
#include <string.h>

/* The cross-core flag with which a client of the Matmul library calls its cube core. */
#define DOORBELL_MODE 5

static aic_profile *profile_of(aic_observer *observer) {
    return (aic_profile *)observer;
}

uint32_t aic_charged_line(aic_profile *profile, const aic_core *core, aic_pipe pipe, aic_site site,
                          uint64_t sequence) {
    const aic_profiled_core *state = &profile->cores[core->id];
    uint32_t client =
        sequence >= state->client_sequence ? state->client_line : state->earlier_client_line;
    return client ? aic_line_like(&profile->lines, client, pipe)
                  : aic_line_at(&profile->lines, core, pipe, site);
}

static void scalar_reaches(aic_profile *profile, const aic_core *core, aic_site site) {
    aic_account_scalar_work(profile, core,
                            aic_charged_line(profile, core, AIC_PIPE_S, site, UINT64_MAX));
}

static void launch_begun(aic_observer *self, const aic_launch *launch) {
    aic_profile *profile = profile_of(self);
    memset(profile->fetched, 0, profile->machine->gm.count * sizeof *profile->fetched);
    if (!profile->machine->options.skips_advice)
        aic_study_launch(profile, launch);
}

/* A fault stops the clock, but pipes may have been timed beyond it. */
static void close_faulty_launch(aic_profile *profile, const aic_launch *launch) {
    AIC_FOR_EACH_CORE (core, launch)
        if (core->state != AIC_SCALAR_IDLE)
            aic_account_block_end(profile, core);
    AIC_FOR_EACH_CORE (core, launch)
        aic_account_unfinished(profile, core);
}

static void launch_ended(aic_observer *self, const aic_launch *launch, bool completed) {
    aic_profile *profile = profile_of(self);
    profile->end = aic_later(profile->end, launch->end);
    profile->was_cut_short |= !completed;
    if (completed)
        aic_count_balance(profile, launch);
    else
        close_faulty_launch(profile, launch);
    aic_path_end_launch(profile);
    if (profile->trace)
        aic_trace_end_launch(profile->trace, launch);
}

static void block_begun(aic_observer *self, aic_core *core, uint64_t cycle) {
    aic_profile *profile = profile_of(self);
    if (profile->timeline && core->launch->number > profile->launch_with_blocks)
        aic_timeline_launch(profile->timeline, core->launch->start, cycle);
    profile->launch_with_blocks = aic_later(profile->launch_with_blocks, core->launch->number);
    aic_account_block_start(profile, core, cycle);
    aic_path_begin_block(profile, core, cycle);
}

static void block_ended(aic_observer *self, aic_core *core, uint64_t cycle) {
    aic_account_block_end(profile_of(self), core);
    aic_count_traffic(profile_of(self), cycle - 1, cycle);
}

static void issued(aic_observer *self, aic_core *core, aic_pipe pipe, const aic_op *op) {
    scalar_reaches(profile_of(self), core, op->site);
    aic_path_issue(profile_of(self), core, pipe);
}

static void step(aic_observer *self, const aic_step *step) {
    aic_profile *profile = profile_of(self);
    uint32_t line =
        aic_charged_line(profile, step->core, step->pipe, step->op->site, step->op->sequence);
    if (step->pipe != AIC_PIPE_S) {
        aic_count_step(profile, step, &profile->lines.items[line]);
        aic_path_step(profile, step, line);
    }
    aic_account_step(profile, step, line);
}

static void function_shared(aic_observer *self, aic_core *core, const aic_function_share *shares,
                            uint32_t count) {
    aic_lines *lines = &profile_of(self)->lines;
    for (const aic_function_share *share = shares; share < shares + count; share++) {
        aic_line *line = &lines->items[aic_line_at(lines, core, AIC_PIPE_V, share->site)];
        line->inside += share->cycles;
        line->inside_runs += share->runs;
    }
}

static void serve_client(aic_profile *profile, const aic_signal *signal, const aic_sender *sender) {
    aic_profiled_core *state = &profile->cores[signal->core->id];
    if (signal->means != AIC_STALL_CROSS_CORE || signal->core->kind != AIC_CORE_CUBE ||
        signal->op->operands.cross_flag.mode != DOORBELL_MODE)
        return;
    state->earlier_client_line = state->client_line;
    state->client_line = aic_line_at(&profile->lines, sender->core, AIC_PIPE_S, sender->site);
    state->client_sequence = signal->op->sequence;
}

static void release(aic_observer *self, const aic_signal *signal) {
    aic_path_release(profile_of(self), signal);
}

static void acquire(aic_observer *self, const aic_signal *signal) {
    aic_profile *profile = profile_of(self);
    if (signal->pipe == AIC_PIPE_S)
        scalar_reaches(profile, signal->core, signal->op->site);
    const aic_sender *sender = aic_path_acquire(profile, signal);
    if (sender)
        serve_client(profile, signal, sender);
    bool was_set = signal->means == AIC_STALL_FLAG || signal->means == AIC_STALL_CROSS_CORE ||
                   signal->means == AIC_STALL_MUTEX;
    if (sender && was_set && profile->trace)
        aic_trace_arrow(profile->trace, sender, signal);
}

static void scalar_stall(aic_observer *self, aic_core *core, aic_stall cause, uint64_t from,
                         uint64_t to) {
    aic_account_scalar_stall(profile_of(self), core, cause, from, to);
    if (cause == AIC_STALL_BLOCK_END || cause == AIC_STALL_AUTO_SYNC)
        aic_path_join(profile_of(self), core, to);
}

static void scalar_access(aic_observer *self, const aic_scalar_event *event) {
    scalar_reaches(profile_of(self), event->core, event->site);
    if (event->space == AIC_GM)
        aic_count_traffic(profile_of(self), event->cycle - 1, event->cycle);
}

static void destroy(aic_observer *self) {
    aic_profile *profile = profile_of(self);
    aic_drop_studies(profile);
    aic_trace_close(profile->trace);
    aic_timeline_free(profile->timeline);
    aic_tally_set(&profile->critical, NULL);
    aic_lines_release(&profile->lines);
    free(profile->selection.cores);
    free(profile->senders);
    free(profile->cores);
    free(profile);
}

bool aic_attach_profile(aicsim *machine, aicsim_error *error) {
    const aicsim_options *options = &machine->options;
    if (!options->profile && !options->timeline && !options->trace)
        return true;
    aic_profile *profile = machine->profile = calloc(1, sizeof *profile);
    if (!profile)
        return aic_fail(error, "the host is out of memory");
    profile->machine = machine;
    profile->observer = (aic_observer){.launch_begun = launch_begun,
                                       .launch_ended = launch_ended,
                                       .block_begun = block_begun,
                                       .block_ended = block_ended,
                                       .issued = issued,
                                       .step = step,
                                       .is_thorough = true,
                                       .release = release,
                                       .acquire = acquire,
                                       .scalar_stall = scalar_stall,
                                       .scalar_access = scalar_access,
                                       .function_shared = function_shared,
                                       .destroy = destroy};
    aic_add_observer(machine, &profile->observer);
    aic_lines_init(&profile->lines);
    if (!(profile->cores = calloc(machine->core_count, sizeof *profile->cores)) ||
        (options->timeline && !(profile->timeline = aic_timeline_create(profile))))
        return aic_fail(error, "the host is out of memory");
    return aic_selection_read(&profile->selection, machine, error) &&
           (!options->trace || (profile->trace = aic_trace_open(profile, options->trace, error)));
}
