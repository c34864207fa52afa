/* Hands the engine's events to the checks, and keeps their state across blocks and launches. */
#include "sim/observe/checker/checker.h"

#include "models/pages.h"
#include "sim/observe/checker/function_order.h"
#include "sim/observe/checker/host_order.h"
#include "sim/observe/checker/non_finite.h"
#include "sim/observe/checker/replay.h"
#include "sim/observe/checker/threads.h"
#include "sim/observe/checker/undefined.h"

#include <stdlib.h>

#define ALLOCATIONS_BYTES ((AIC_MAX_ALLOCATIONS + 1) * sizeof(aic_checked_allocation))

bool aic_has_memory(aic_checker *checker, bool found) {
    if (!found)
        aic_out_of_memory(checker->machine);
    /* The engine may finish the step it is at, and the checks cannot follow it. */
    checker->has_failed |= !found;
    return found;
}

/* NULL if the checker has given up. */
static aic_checked_core *core_of(aic_observer *self, const aic_core *core) {
    const aic_checker *checker = (aic_checker *)self;
    return checker->has_failed ? NULL : aic_checked(checker, core);
}

static bool enlist(aic_checked_launch *launch, aic_core *own, uint32_t seat) {
    aic_checker *checker = launch->checker;
    if (!checker->cores[own->id] &&
        !(checker->cores[own->id] = calloc(1, sizeof(aic_checked_core))))
        return false;
    aic_checked_core *core = checker->cores[own->id];
    core->checker = checker;
    if (!core->order.briefings && !aic_order_init(&core->order, own))
        return false;
    aic_order_begin_launch(&core->order, seat);
    aic_inherit_modes(core);
    core->launch = launch;
    core->first_sequence = own->sequence;
    core->last_message = (aic_clock){0};
    core->request_count = core->truncation_count = 0;
    memset(core->blank_loads, 0, sizeof core->blank_loads);
    memset(core->float_types, 0, sizeof core->float_types);
    memset(core->function_types, 0, sizeof core->function_types);
    return true;
}

static void launch_begun(aic_observer *self, const aic_launch *running) {
    aic_checker *checker = (aic_checker *)self;
    aic_checked_launch *launch = calloc(1, sizeof *launch);
    bool has_memory = launch && !checker->has_failed;
    uint32_t seat = 0;
    if (launch)
        *launch =
            (aic_checked_launch){.launch = running, .checker = checker, .next = checker->launches};
    checker->launches = launch ? launch : checker->launches;
    if (launch && checker->replay)
        aic_replay_begun(checker->replay, launch);
    else if (launch)
        launch->watches_wraps = aic_can_hide_wraps(&checker->machine->gm);
    AIC_FOR_EACH_CORE (core, running)
        has_memory = has_memory && enlist(launch, core, seat++);
    aic_has_memory(checker, has_memory);
}

static void judge(aic_checked_launch *launch, bool completed) {
    aic_judge_races(launch, completed);
    if (completed && !launch->has_raced)
        aic_judge_modes(launch);
    aic_judge_undefined(launch, completed);
    aic_replay_close(launch->control);
    if (!aic_is_running(launch->checker->machine))
        return;
    aic_check_written(launch);
    if (!launch->has_raced && !launch->checker->machine->options.timing_only)
        aic_check_floats(launch);
    AIC_FOR_EACH_CORE (core, launch->launch) {
        aic_check_cross_flags_left(aic_checked(launch->checker, core));
        aic_check_modes_left(aic_checked(launch->checker, core));
    }
    aic_visit_by_launch(launch);
}

static void dismiss(aic_checked_core *core) {
    aic_forget_scalar_values(core);
    for (aic_space buffer = 0; buffer < AIC_BUFFER_COUNT; buffer++)
        aic_history_release(&core->buffers[buffer].history);
}

static void launch_ended(aic_observer *self, const aic_launch *running, bool completed) {
    aic_checker *checker = (aic_checker *)self;
    aic_checked_launch **link = &checker->launches;
    while (*link && (*link)->launch != running)
        link = &(*link)->next;
    aic_checked_launch *launch = *link;
    if (!launch)
        return;
    *link = launch->next;
    if (!checker->has_failed && !checker->replay)
        judge(launch, completed);
    AIC_FOR_EACH_CORE (core, running)
        if (aic_checked(checker, core))
            dismiss(aic_checked(checker, core));
    if (checker->replay) {
        aic_replay_ended(checker->replay);
        return;
    }
    aic_close_origins(launch);
    aic_close_usages(launch);
    free(launch->races);
    free(launch);
}

static void block_begun(aic_observer *self, aic_core *own, uint64_t cycle) {
    (void)cycle;
    aic_checked_core *core = core_of(self, own);
    if (!core)
        return;
    aic_order_begin_block(&core->order, &core->checker->scratch);
    aic_reset_cache(core);
    core->unseen_poll.first = core->spent_count = core->results_origin = 0;
    core->has_tensors = false;
    core->loan = (aic_known_tensor){0};
    core->last_release = core->tensors_changed = own->sequence;
    for (aic_space buffer = 0; buffer < AIC_BUFFER_COUNT; buffer++) {
        aic_shadow_reset(&core->buffers[buffer].shadow);
        core->buffers[buffer].tensor_count = 0;
        core->buffers[buffer].history.bytes = own->machine->chip.buffer_bytes[buffer];
        core->buffers[buffer].history.remembers_all = core->launch->remembers_all;
    }
    if (core->checker->replay)
        aic_replay_block_begun(core->checker->replay, core);
    if (core->launch->watches_wraps)
        aic_watch_scalar_unit(core);
}

static void block_ended(aic_observer *self, aic_core *own, uint64_t cycle) {
    (void)cycle;
    aic_checked_core *core = core_of(self, own);
    if (!core)
        return;
    aic_check_flags_left(core);
    aic_forget_scalar_values(core);
}

__attribute__((noinline)) static void follow_control_row(aic_checked_core *core,
                                                         const aic_step *step, aic_clock *clock) {
    const aic_op *op = step->op;
    switch (op->operation) {
    case AIC_OP_barrier:
    case AIC_OP_dsb:
        if (op->flags & AIC_INSPECT)
            break;
        if (step->pipe == AIC_PIPE_S)
            aic_complete_stores(core, op->sequence);
        else
            aic_publish(&core->order, clock, step->pipe, op->sequence);
        break;
    case AIC_OP_get_spr:
        aic_follow_result(core, op);
        core->modes.wants_atomic_stores &= op->operands.spr_access.spr != AIC_SPR_ST_ATOMIC_CFG;
        break;
    case AIC_OP_store_atomic:
        core->modes.wants_atomic_stores = false;
        break;
    case AIC_OP_truncated:
        aic_note_truncation(core, op);
        break;
    case AIC_OP_preload:
        aic_follow_preload(core, op);
        break;
    case AIC_OP_undefine:
        aic_spend_scratch(core, op);
        break;
    case AIC_OP_declare:
        aic_declare_tensor(core, op);
        break;
    case AIC_OP_undeclare:
        aic_undeclare_tensors(core, op);
        break;
    }
}

/* Whatever leaves bytes undefined comes after the write that defines them. */
__attribute__((noinline)) static void check_data_row(aic_checked_core *core, const aic_step *step) {
    if (core->modes.inherited & ~AIC_PARAMETER_MODES || step->op->operation == AIC_OP_load_3d ||
        step->footprint->cost == AIC_COST_vector_cast)
        aic_note_inherited(core, step);
    bool was_placed_well = aic_was_placed_well(core, step);
    bool is_apart = was_placed_well || step->pipe != AIC_PIPE_V || aic_check_overlap(core, step);
    if (!step->footprint->count)
        aic_note_empty_store(core, step->op);
    aic_pass_on_undefined(core, step);
    if (core->truncation_count)
        aic_follow_truncation(core, step);
    if (step->op->operation == AIC_OP_copy_gm_to_ub_bytes && step->footprint->count > 2)
        aic_follow_echo(core, step);
    if (step->pipe != AIC_PIPE_MTE2 && step->pipe != AIC_PIPE_MTE1 &&
        !core->checker->machine->options.timing_only)
        aic_follow_float_types(core, step);
    if (core->loan.end)
        aic_check_loan(core, step);
    if (!was_placed_well && (!core->has_tensors || aic_check_tensors(core, step)) && is_apart)
        aic_note_placed_well(core, step);
    if (core->spent_count && step->pipe == AIC_PIPE_V)
        aic_undefine_spent(core, step);
    aic_check_races(core, step);
}

static void step(aic_observer *self, const aic_step *step) {
    aic_checked_core *core = core_of(self, step->core);
    if (!core)
        return;
    aic_clock *clock = aic_order_start(&core->order, step->pipe, step->op->sequence);
    if (step->footprint)
        check_data_row(core, step);
    else if (step->op->operation != AIC_OP_set_flag && step->op->operation != AIC_OP_wait_flag)
        follow_control_row(core, step, clock);
}

static void register_set(aic_observer *self, aic_core *own, aic_spr spr, uint64_t value) {
    aic_checked_core *core = core_of(self, own);
    if (core)
        aic_follow_set_spr(core, spr, value);
}

static void release(aic_observer *self, const aic_signal *signal) {
    aic_checked_core *core = core_of(self, signal->core);
    if (core)
        aic_check_release(core, signal);
}

static void acquire(aic_observer *self, const aic_signal *signal) {
    aic_checked_core *core = core_of(self, signal->core);
    if (core && !(signal->op->flags & AIC_INSPECT))
        aic_check_acquire(core, signal);
}

static void follow_streak(aic_checked_core *core, const aic_scalar_event *event) {
    core->last_scalar_access = aic_later(core->last_scalar_access, event->streak_end);
    if (!core->checker->replay && event->access->is_store)
        aic_follow_scalar_value(core, event);
    aic_check_scalar_race(core, event);
}

static void scalar_access(aic_observer *self, const aic_scalar_event *event) {
    aic_checked_core *core = core_of(self, event->core);
    if (!core)
        return;
    if (event->streak_end) {
        follow_streak(core, event);
        return;
    }
    /* Anything issued since the last access may have passed on that that one is complete. */
    if (event->sequence != core->last_scalar_access + 1)
        core->order.published[AIC_PIPE_S] = event->sequence - 1;
    core->last_scalar_access = event->sequence;
    if (event->space == AIC_SSB) {
        aic_pass_message(core, event);
        return;
    }
    if (core->modes.wants_atomic_stores && event->access->is_store &&
        event->route >= AIC_VIA_CACHE_HIT)
        aic_refuse_atomic_store(core, event->site);
    if (!core->checker->replay)
        aic_follow_scalar_value(core, event);
    aic_check_scalar_race(core, event);
}

static void keep_clear(aic_observer *self, const aic_scalar_event *event, aic_span *clear) {
    const aic_checked_core *core = core_of(self, event->core);
    if (!core || core->unseen_poll.first) {
        clear->end = 0;
        return;
    }
    aic_keep_clear_of_races(core, event->access->address, clear);
    if (!clear->is_write && !core->checker->replay)
        aic_keep_clear_of_undefined(core, event->access->address, clear);
}

static void blank_loaded(aic_observer *self, aic_core *own) {
    aic_checked_core *core = core_of(self, own);
    if (core && !core->checker->replay)
        aic_follow_blank(core);
}

static void line_left(aic_observer *self, const aic_line_event *event) {
    aic_checked_core *core = core_of(self, event->core);
    if (core)
        aic_check_write_back(core, event);
}

static void watched_effect(aic_observer *self, aic_core *core, const aic_op *op, bool is_done) {
    (void)core;
    aic_apply_edits(((aic_checker *)self)->replay, op, is_done);
}

static void blame(aic_observer *self, aic_finding *finding) {
    aic_checked_core *core = finding->place_count ? core_of(self, finding->places[0].core) : NULL;
    if (core && finding->kind == AIC_KIND_BOUNDS)
        aic_blame_allocation(core, finding);
}

static void explain(aic_observer *self, const aic_finding *finding, FILE *out) {
    aic_replay *replay = ((aic_checker *)self)->replay;
    if (replay)
        snprintf(replay->fault, sizeof replay->fault, "%.*s", (int)strcspn(finding->message, "\n"),
                 finding->message);
    const aic_checked_core *core =
        finding->place_count ? core_of(self, finding->places[0].core) : NULL;
    if (core && finding->kind == AIC_KIND_CAPACITY)
        aic_print_buffer_map(core, out);
}

static void allocated(aic_observer *self, uint32_t index, unsigned flags) {
    aic_checker *checker = (aic_checker *)self;
    aic_checked_allocation *allocation = &checker->allocations[index];
    checker->allocation_count = aic_later(checker->allocation_count, index + 1);
    aic_shadow_release(&allocation->shadow);
    /* Outputs are promised to start as zeros. */
    allocation->shadow.starts_defined = flags & (AICSIM_INITIALISED | AICSIM_OUTPUT);
    allocation->expects_writes = flags & AICSIM_OUTPUT && !(flags & AICSIM_INITIALISED);
    allocation->is_paged = flags & AICSIM_PAGED;
    allocation->is_fresh = true;
    allocation->may_show_gaps = flags & AICSIM_PAGED && !(flags & AICSIM_OUTPUT);
}

static void freeing(aic_observer *self, const aic_position *by, uint32_t index) {
    aic_checker *checker = (aic_checker *)self;
    aic_range all = aic_run(aic_gm_base(index), checker->machine->gm.allocations[index].bytes);
    aic_visit_by_host(checker, by, all, AIC_HOST_FREES);
    aic_drop_visits(checker, index, NULL);
    aic_shadow_release(&checker->allocations[index].shadow);
}

static void host_wrote(aic_observer *self, const aic_position *by, uint64_t address,
                       uint64_t bytes) {
    aic_visit_by_host((aic_checker *)self, by, aic_run(address, bytes), AIC_HOST_WRITES);
    aic_follow_host_write((aic_checker *)self, address, bytes);
}

static void host_reads(aic_observer *self, const aic_position *by, uint64_t address,
                       uint64_t bytes) {
    aic_visit_by_host((aic_checker *)self, by, aic_run(address, bytes), AIC_HOST_READS);
    aic_check_host_read((aic_checker *)self, address, bytes);
}

static void copied(aic_observer *self, const aic_position *by, const aicsim_copy *copy) {
    aic_checker *checker = (aic_checker *)self;
    aic_visit_by_host(checker, by, aic_run(copy->from, copy->bytes), AIC_HOST_READS);
    aic_visit_by_host(checker, by, aic_run(copy->to, copy->bytes), AIC_HOST_WRITES);
    aic_follow_host_copy(checker, copy);
}

static void synchronised(aic_observer *self, const aic_position *host) {
    aic_checker *checker = (aic_checker *)self;
    for (uint32_t index = 1; index < checker->allocation_count; index++)
        aic_drop_visits(checker, index, host);
}

static void destroy_core(aic_checked_core *core) {
    if (!core)
        return;
    for (aic_space buffer = 0; buffer < AIC_BUFFER_COUNT; buffer++) {
        aic_shadow_release(&core->buffers[buffer].shadow);
        free(core->buffers[buffer].tensors);
    }
    free(core->cache.lines);
    for (int i = 0; i < AIC_CROSS_COUNTERS; i++)
        free(core->counters[i]);
    aic_order_release(&core->order);
    free(core);
}

static void destroy(aic_observer *self) {
    aic_checker *checker = (aic_checker *)self;
    for (uint32_t id = 0; checker->cores && id < checker->machine->core_count; id++)
        destroy_core(checker->cores[id]);
    for (uint32_t index = 1; index < checker->allocation_count; index++) {
        aic_shadow_release(&checker->allocations[index].shadow);
        aic_drop_visits(checker, index, NULL);
    }
    aic_release_probes(checker->probes);
    aic_function_order_free(checker->function_order);
    aic_close_thread_checker(checker->threads);
    for (uint32_t id = 0; id < checker->token_count; id++)
        free(checker->tokens[id].view.clocks);
    aic_release_origins(&checker->origins);
    free(checker->cores);
    aic_pages_unmap(checker->allocations, ALLOCATIONS_BYTES);
    free(checker->tokens);
    free(checker->scratch.clocks);
    free(checker->taints.list);
    aic_footprint_release(&checker->listed);
    free(checker);
}

bool aic_attach_checker(aicsim *machine) {
    aic_checker *checker = calloc(1, sizeof *checker);
    if (!checker)
        return false;
    checker->observer = (aic_observer){.launch_begun = launch_begun,
                                       .launch_ended = launch_ended,
                                       .block_begun = block_begun,
                                       .block_ended = block_ended,
                                       .step = step,
                                       .register_set = register_set,
                                       .function_noted = aic_check_function_notes,
                                       .threads_access = aic_check_threads_access,
                                       .threads_ordered = aic_check_threads_order,
                                       .release = release,
                                       .acquire = acquire,
                                       .scalar_access = scalar_access,
                                       .keep_clear = keep_clear,
                                       .blank_loaded = blank_loaded,
                                       .line_left = line_left,
                                       .watched_effect = watched_effect,
                                       .blame = blame,
                                       .explain = explain,
                                       .allocated = allocated,
                                       .freeing = freeing,
                                       .synchronised = synchronised,
                                       .host_wrote = host_wrote,
                                       .host_reads = host_reads,
                                       .copied = copied,
                                       .destroy = destroy};
    checker->machine = machine;
    checker->cores = calloc(machine->core_count, sizeof(aic_checked_core *));
    checker->allocations = aic_pages_map(ALLOCATIONS_BYTES);
    machine->checker = checker;
    aic_add_observer(machine, &checker->observer);
    return checker->cores && checker->allocations && aic_open_origins(&checker->origins) &&
           aic_view_init(&checker->scratch, machine) && aic_open_thread_checker(checker);
}
