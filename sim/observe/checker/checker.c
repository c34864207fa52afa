/* Hands the engine's events to the checks, and keeps their state across blocks and launches. */
#include "sim/observe/checker/checker.h"

#include "models/pages.h"
#include "sim/observe/checker/state.h"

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

static bool enlist(aic_checker *checker, aic_core *core, uint32_t seat) {
    aic_checked_core **checked = &checker->cores[core->id];
    if (!*checked) {
        if (!(*checked = calloc(1, sizeof **checked)) || !aic_order_init(&(*checked)->order, core))
            return false;
        (*checked)->checker = checker;
    }
    aic_order_begin_launch(&(*checked)->order, seat);
    (*checked)->last_message = (aic_clock){0};
    return true;
}

static void launch_begun(aic_observer *self, const aic_launch *launch) {
    aic_checker *checker = (aic_checker *)self;
    uint32_t seat = 0;
    checker->has_raced = false;
    checker->collision_count = checker->polling_site_count = 0;
    checker->origins.first_current = checker->origins.count;
    aic_has_memory(checker, !checker->has_failed);
    AIC_FOR_EACH_CORE (core, launch)
        if (!checker->has_failed)
            aic_has_memory(checker, enlist(checker, core, seat++));
}

static void end_launch_on(aic_checked_core *core, bool completed) {
    if (completed)
        aic_check_cross_flags_left(core);
    aic_forget_scalar_values(core);
    for (aic_space buffer = 0; buffer < AIC_BUFFER_COUNT; buffer++)
        aic_history_release(&core->buffers[buffer].history);
}

static void launch_ended(aic_observer *self, const aic_launch *launch, bool completed) {
    aic_checker *checker = (aic_checker *)self;
    if (completed)
        aic_check_outputs(checker);
    AIC_FOR_EACH_CORE (core, launch)
        if (aic_checked(checker, core) && aic_checked(checker, core)->checker)
            end_launch_on(aic_checked(checker, core), completed);
    for (uint32_t index = 1; index < checker->allocation_count; index++) {
        aic_checked_allocation *allocation = &checker->allocations[index];
        aic_history_release(&allocation->history);
        aic_set_release(&allocation->written);
        *allocation = (aic_checked_allocation){.shadow = allocation->shadow,
                                               .expects_writes = allocation->expects_writes,
                                               .is_paged = allocation->is_paged};
    }
}

static void block_begun(aic_observer *self, aic_core *own, uint64_t cycle) {
    (void)cycle;
    aic_checked_core *core = core_of(self, own);
    if (!core)
        return;
    aic_order_begin_block(&core->order, &core->checker->scratch);
    aic_reset_cache(core);
    core->polling = (aic_polling){0};
    core->has_tensors = false;
    core->loan = (aic_known_tensor){0};
    core->last_release = own->sequence;
    for (aic_space buffer = 0; buffer < AIC_BUFFER_COUNT; buffer++) {
        aic_shadow_reset(&core->buffers[buffer].shadow);
        core->buffers[buffer].tensor_count = 0;
    }
}

static void block_ended(aic_observer *self, aic_core *own, uint64_t cycle) {
    (void)cycle;
    aic_checked_core *core = core_of(self, own);
    if (!core)
        return;
    aic_check_flags_left(core);
    aic_forget_scalar_values(core);
}

static void follow_control_row(aic_checked_core *core, const aic_step *step, aic_clock *clock) {
    const aic_op *op = step->op;
    switch (op->operation) {
    case AIC_OP_barrier:
    case AIC_OP_dsb:
        if (step->pipe == AIC_PIPE_S)
            aic_complete_stores(core, op->sequence);
        else
            aic_publish(&core->order, clock, step->pipe, op->sequence);
        break;
    case AIC_OP_dcci:
    case AIC_OP_preload:
        aic_follow_cache_row(core, op);
        break;
    case AIC_OP_declare:
        aic_declare_tensor(core, op);
        break;
    case AIC_OP_undeclare:
        aic_undeclare_tensors(core, op);
        break;
    }
}

/* Two unordered writes undo what the second one defined, so races come last. */
static void check_data_row(aic_checked_core *core, const aic_step *step) {
    if (step->pipe == AIC_PIPE_V)
        aic_check_overlap(core, step);
    aic_pass_on_undefined(core, step);
    aic_check_races(core, step, core->has_tensors ? aic_check_tensors(core, step) : 0);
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

static void release(aic_observer *self, const aic_signal *signal) {
    aic_checked_core *core = core_of(self, signal->core);
    if (core)
        aic_check_release(core, signal);
}

static void acquire(aic_observer *self, const aic_signal *signal) {
    aic_checked_core *core = core_of(self, signal->core);
    if (core)
        aic_check_acquire(core, signal);
}

static void scalar_access(aic_observer *self, const aic_scalar_event *event) {
    aic_checked_core *core = core_of(self, event->core);
    if (!core)
        return;
    /* Anything issued since the last access may have passed on that that one is complete. */
    if (event->sequence != core->last_scalar_access + 1)
        core->order.published[AIC_PIPE_S] = event->sequence - 1;
    core->last_scalar_access = event->sequence;
    if (event->space == AIC_SSB) {
        aic_pass_message(core, event);
        return;
    }
    aic_follow_scalar_value(core, event);
    aic_check_scalar_race(core, event);
}

static void line_left(aic_observer *self, const aic_line_event *event) {
    aic_checked_core *core = core_of(self, event->core);
    if (core)
        aic_check_write_back(core, event);
}

static void watched_effect(aic_observer *self, aic_core *core, const aic_op *op, bool is_done) {
    aic_watch_collisions((aic_checker *)self, core, op, is_done);
}

static void explain(aic_observer *self, const aic_finding *finding, FILE *out) {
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
}

static void host_wrote(aic_observer *self, const aic_position *by, uint64_t address,
                       uint64_t bytes) {
    (void)by;
    aic_checker *checker = (aic_checker *)self;
    aic_checked_allocation *allocation = aic_checked_gm(checker, address);
    aic_shadow *shadow = &allocation->shadow;
    uint64_t start = address - aic_space_base(AIC_GM, address);
    const aic_allocation *memory = aic_gm_nearest(&checker->machine->gm, address);
    allocation->expects_writes = false;
    if (bytes < memory->bytes &&
        (shadow->defined.whole || aic_shadow_init(shadow, aic_gm_reach(memory, false)))) {
        aic_set_put(&shadow->defined, start, start + bytes, true);
    } else {
        aic_shadow_release(shadow);
        shadow->starts_defined = true;
    }
}

static void host_reads(aic_observer *self, const aic_position *by, uint64_t address,
                       uint64_t bytes) {
    (void)by;
    aic_check_host_read((aic_checker *)self, address, bytes);
}

static void copied(aic_observer *self, const aic_position *by, const aicsim_copy *copy) {
    host_reads(self, by, copy->from, copy->bytes);
    host_wrote(self, by, copy->to, copy->bytes);
}

static void destroy_core(aic_checked_core *core) {
    if (!core)
        return;
    for (aic_space buffer = 0; buffer < AIC_BUFFER_COUNT; buffer++) {
        aic_shadow_release(&core->buffers[buffer].shadow);
        free(core->buffers[buffer].tensors);
    }
    free(core->cache.lines);
    free(core->cache.invalidated);
    aic_order_release(&core->order);
    free(core);
}

static void destroy(aic_observer *self) {
    aic_checker *checker = (aic_checker *)self;
    for (uint32_t id = 0; checker->cores && id < checker->machine->core_count; id++)
        destroy_core(checker->cores[id]);
    for (uint32_t index = 1; index < checker->allocation_count; index++)
        aic_shadow_release(&checker->allocations[index].shadow);
    for (uint32_t id = 0; id < checker->token_count; id++)
        free(checker->tokens[id].view.clocks);
    aic_origins_release(&checker->origins);
    free(checker->cores);
    aic_pages_unmap(checker->allocations, ALLOCATIONS_BYTES);
    free(checker->tokens);
    free(checker->scratch.clocks);
    free(checker->taints.list);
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
                                       .release = release,
                                       .acquire = acquire,
                                       .scalar_access = scalar_access,
                                       .line_left = line_left,
                                       .watched_effect = watched_effect,
                                       .explain = explain,
                                       .allocated = allocated,
                                       .host_wrote = host_wrote,
                                       .host_reads = host_reads,
                                       .copied = copied,
                                       .destroy = destroy};
    checker->machine = machine;
    checker->cores = calloc(machine->core_count, sizeof(aic_checked_core *));
    checker->allocations = aic_pages_map(ALLOCATIONS_BYTES);
    checker->origins = (aic_origins){calloc(AIC_MAX_ORIGINS, sizeof(aic_origin)), 1, 1, 0};
    machine->checker = checker;
    aic_add_observer(machine, &checker->observer);
    return checker->cores && checker->allocations && checker->origins.list &&
           aic_view_init(&checker->scratch, machine) && aic_check_vector_functions(machine);
}
