#include "sim/engine/simt_function.h"

#include "sim/engine/engine.h"

bool aic_simt_function_issue(aic_core *core, aic_slot *slot) {
    aic_vector_call *call = aic_vector_call_capture(slot->arguments, &core->hart);
    if (call)
        slot->arguments = call;
    else
        aic_out_of_memory(core->machine);
    return call != NULL;
}

static void tell_access(void *owner, const aic_warp_access *access) {
    aic_core *core = owner;
    aic_range moved =
        aic_run(access->start, (uint64_t)access->bytes * __builtin_popcount(access->lanes));
    if (access->space == AIC_GM)
        aic_note_progress(core, &moved);
    AIC_NOTIFY(core->machine, threads_access, core, access);
}

static void tell_order(void *owner, const aic_thread_event *event) {
    aic_core *core = owner;
    AIC_NOTIFY(core->machine, threads_ordered, core, event);
}

static void tell_shares(void *owner, const aic_function_share *shares, uint32_t count) {
    aic_core *core = owner;
    AIC_NOTIFY(core->machine, function_shared, core, shares, count);
}

static void tell_step(void *owner, aic_hart *thread) {
    aic_core *core = owner;
    AIC_NOTIFY(core->machine, thread_step, core, thread);
}

static aic_threads_client client_for(aic_core *core) {
    aic_threads_client client = {core, tell_access, tell_order, aic_print_for_function, NULL, NULL};
    for (const aic_observer *observer = core->machine->watching; observer;
         observer = observer->next) {
        client.shared = observer->function_shared ? tell_shares : client.shared;
        client.stepping = observer->thread_step ? tell_step : client.stepping;
    }
    return client;
}

static aic_threads_job job_for(aic_core *core, const aic_slot *slot, uint64_t start) {
    const aicsim_launch_config *config = core->launch->config;
    const aic_simt_function *function = &slot->op.operands.simt_function;
    const uint64_t *sprs = core->sprs;
    /* The threads of each vector core of a mix are a block of their own. */
    uint32_t each = sprs[AIC_SPR_SUB_BLOCK_NUM];
    aic_threads_job job = {.op = &slot->op,
                           .call = slot->arguments,
                           .scalar = &core->hart,
                           .sprs = sprs,
                           .memory = &core->memory,
                           .l2 = &core->machine->l2,
                           .grid = core->launch->grid,
                           .block = sprs[AIC_SPR_BLOCK_IDX] * each + sprs[AIC_SPR_SUB_BLOCK_IDX],
                           .block_size = {function->x, function->y, function->z},
                           .grid_size = {config->blocks * each, 1, 1},
                           .dynamic_ub = config->dynamic_ub,
                           .stack_bytes = config->thread_stack
                                              ? config->thread_stack
                                              : core->machine->chip.simt_stack_bytes,
                           .block_start = core->block_start,
                           .start = start,
                           .client = client_for(core)};
    for (int axis = 0; axis < 3 && function->is_kernel; axis++) {
        job.block_size[axis] = config->threads[axis] ? config->threads[axis] : axis > 0;
        job.grid_size[axis] =
            config->grid[0] ? aic_later(config->grid[axis], 1) : job.grid_size[axis];
    }
    return job;
}

static bool is_equipped(aic_core *core) {
    if (!core->threads)
        core->threads = aic_threads_create(&core->machine->chip);
    if (!core->launch->grid)
        core->launch->grid = aic_grid_create(core->image->program);
    return core->threads && core->launch->grid;
}

/* Data steers threads at every turn, so a timing-only run cannot follow them. */
static void begin(const aic_step *step, aic_slot *slot, aic_footprint *faults) {
    aic_core *core = step->core;
    aicsim *machine = core->machine;
    if (machine->options.timing_only) {
        machine->status = AICSIM_NEEDS_DATA;
    } else if (!is_equipped(core)) {
        aic_out_of_memory(machine);
    } else if (slot->op.operands.simt_function.is_kernel && !core->launch->config->threads[0]) {
        aic_reject(faults, AIC_KIND_ILLEGAL,
                   "this SIMT kernel was launched without a number of threads; give it as in "
                   "<<<blocks, threads, 0, stream>>>, or as \"threads_per_block\" in a job");
    } else {
        aic_threads_job job = job_for(core, slot, step->start);
        core->threads_go_on = slot->start = step->start;
        core->runs_threads = true;
        aic_threads_begin(core->threads, &job, faults);
    }
}

static void check_limits(aic_core *core, const aic_threads_pause *pause) {
    aic_launch *launch = core->launch;
    launch->idle_effort += pause->instructions * AIC_EFFORT_OF_EVENT;
    /* Just before the engine would, which cannot say where the threads are. */
    bool is_idle =
        launch->idle_effort > AIC_MAX_IDLE_EFFORT / 2 && !core->machine->options.max_cycles;
    if (!pause->has_ended && (is_idle || pause->cycle > launch->cycle_limit))
        aic_stop(core->machine,
                 (aic_finding){
                     .kind = AIC_KIND_TIMEOUT,
                     .message = "the threads of a block do not come to an end",
                     .fix = "mend the loop; a thread must not wait for another of its own "
                            "warp, which cannot run meanwhile",
                     .places = &(aic_place){core, pause->site,
                                            aic_name_thread(core->threads, pause->thread).text},
                     .place_count = 1});
}

bool aic_simt_function_run(aic_step *step, aic_slot *slot, aic_footprint *footprint) {
    aic_core *core = step->core;
    aicsim *machine = core->machine;
    aic_threads_pause pause = {.site = slot->op.site};
    aic_footprint_begin(footprint, &slot->op, &core->memory);
    if (!core->runs_threads)
        begin(step, slot, footprint);
    if (core->threads_go_on <= machine->now && aic_is_running(machine) && !footprint->is_rejected) {
        aic_drain_all(machine->effects);
        pause = aic_threads_resume(core->threads, machine->now, footprint);
        core->threads_go_on = pause.cycle;
        machine->totals.warp_instructions += pause.instructions;
        machine->totals.thread_instructions += pause.thread_instructions;
        if (!footprint->is_rejected)
            check_limits(core, &pause);
    }
    if (footprint->is_rejected)
        aic_fault_rejected(core, &slot->op, pause.site, footprint);
    if (!pause.has_ended || !aic_is_running(machine)) {
        core->lanes[AIC_PIPE_V].starts_at = core->threads_go_on;
        return false;
    }
    core->runs_threads = false;
    step->start = slot->start;
    footprint->work = pause.cycle - slot->start;
    return true;
}

void aic_explain_thread(const aic_core *core, FILE *out) {
    uint32_t thread = core->runs_threads ? aic_current_thread(core->threads) : AIC_NO_THREAD;
    if (thread != AIC_NO_THREAD)
        fprintf(out, "\nit is %s", aic_name_thread(core->threads, thread).text);
}
