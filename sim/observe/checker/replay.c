/* Builds the machine of a replay, and runs it. */
#include "sim/observe/checker/replay.h"

#include "models/pages.h"
#include "sim/observe/checker/checker.h"

#include <stdlib.h>

/* A replay that takes this many times the launch's cycles does not end. Holding one core back
 * after another takes each of them through the launch alone. */
#define SLOWEST_REPLAY 16
#define SLOWEST_WHEN_HELD 1024
#define SPARE_CYCLES 10000000

void aic_fill_pattern(uint8_t *bytes, uint64_t count, uint64_t offset, aic_pattern pattern) {
    static const uint64_t each_byte = UINT64_MAX / 0xff;
    static const uint8_t plain[] = {
        [AIC_PATTERN_BLANK] = AIC_BLANK_BYTE, [AIC_PATTERN_SMALL] = 0x3c};
    if (pattern != AIC_PATTERN_POSITIVE && pattern != AIC_PATTERN_NEGATIVE) {
        memset(bytes, plain[pattern], count);
        return;
    }
    /* Bytes from 0x5a to 0x79 make large, finite numbers. They vary, so that none cancel. */
    uint64_t least = each_byte * (pattern == AIC_PATTERN_POSITIVE ? 0x5a : 0xda);
    for (uint64_t at = offset, taken; at < offset + count; at += taken) {
        uint64_t word = (least + (aic_mix(1, at / 8) & each_byte * 0x1f)) >> at % 8 * 8;
        taken = aic_earlier(8 - at % 8, offset + count - at);
        if (taken == sizeof word)
            memcpy(bytes + (at - offset), &word, sizeof word);
        else
            memcpy(bytes + (at - offset), &word, taken);
    }
}

aic_checked_core *aic_core_in_seat(const aic_checked_launch *launch, uint32_t seat) {
    uint32_t each = launch->launch->groups->core_count;
    return aic_checked(launch->checker, launch->launch->groups[seat / each].cores[seat % each]);
}

uint64_t aic_effort_of(const aic_checked_launch *launch) {
    uint64_t effort = 0;
    AIC_FOR_EACH_CORE (core, launch->launch)
        effort += core->sequence - aic_checked(launch->checker, core)->first_sequence;
    return effort;
}

/* ---- Memory as the launch found it ---- */

typedef struct {
    const aic_replay *replay;
    uint32_t index;
} source;

static void fill_run(const source *from, uint8_t *data, aic_range run) {
    aic_fill_pattern(data + run.start, run.bytes, run.start, from->replay->experiment.pattern);
}

static void copy_defined(const source *from, uint8_t *data, aic_range run) {
    aic_checker *checker = from->replay->original->checker;
    const aic_shadow *shadow = &checker->allocations[from->index].shadow;
    aic_allocation *memory = &checker->machine->gm.allocations[from->index];
    aic_gm_materialise(memory);
    memcpy(data + run.start, memory->data + run.start, run.bytes);
    if (!aic_is_all_defined(shadow))
        AIC_FOR_EACH_STRETCH (undefined, &shadow->defined, run.start, run.start + run.bytes, false)
            fill_run(from, data, undefined);
}

static void restore(const source *from, const aic_usage *usage, uint8_t *data, uint64_t bytes) {
    const aic_old_bytes *old = &usage->old;
    AIC_FOR_EACH_STRETCH (run, &usage->written, 0, bytes, false)
        copy_defined(from, data, run);
    AIC_FOR_EACH_STRETCH (run, &usage->written, 0, bytes, true)
        fill_run(from, data, run);
    AIC_FOR_EACH_STRETCH (run, &old->kept, 0, bytes, true)
        memcpy(data + run.start, old->bytes + run.start, run.bytes);
}

static void fill_allocation(void *context, void *data, size_t bytes) {
    const source *from = context;
    const aic_checked_launch *launch = from->replay->original;
    const aic_usage *usage = aic_find_usage(launch, from->index);
    if (usage && !usage->old.were_fresh)
        restore(from, usage, data, bytes);
    else if (usage && !launch->checker->allocations[from->index].shadow.starts_defined)
        fill_run(from, data, aic_run(0, bytes));
    else if (!usage || !usage->written.bytes) /* such as the kernel's constants */
        copy_defined(from, data, aic_run(0, bytes));
    if (usage && usage->read_end > bytes)
        fill_run(from, data, aic_run(bytes, usage->read_end - bytes));
}

/* Allocations keep their addresses, and get their bytes only if the replay touches them. */
static bool mirror_gm(aic_replay *replay, source *sources) {
    const aic_checker *checker = replay->original->checker;
    const aic_gm *gm = &checker->machine->gm;
    aicsim *machine = replay->machine;
    for (uint32_t index = 1; index < gm->count; index++) {
        const aic_allocation *real = &gm->allocations[index];
        if (aic_gm_allocate(&machine->gm, real->data ? real->name : "", real->bytes) != index)
            return false;
        if (!aic_l2_track(&machine->l2, index, real->bytes, false))
            return false;
        sources[index] = (source){replay, index};
        machine->gm.allocations[index].fill = fill_allocation;
        machine->gm.allocations[index].fill_context = &sources[index];
        AIC_NOTIFY(machine, allocated, index, AICSIM_INITIALISED);
    }
    for (uint32_t index = 1; index < gm->count; index++)
        if (!gm->allocations[index].data)
            aic_gm_free(&machine->gm, index);
    return true;
}

/* ---- The run ---- */

/* Sites name the same calls in both runs only if these share their tree of calls. */
void aic_replay_begun(aic_replay *replay, aic_checked_launch *launch) {
    const aic_checked_launch *original = replay->original;
    aic_launch *running = replay->machine->running;
    aic_calls_free(running->calls);
    running->calls = original->launch->calls;
    running->number = original->launch->number;
    replay->launch = launch;
    launch->remembers_all = replay->experiment.remembers_all;
    launch->poll_count = original->poll_count;
    memcpy(launch->polls, original->polls, sizeof launch->polls);
    uint32_t seat = 0;
    AIC_FOR_EACH_CORE (core, running) {
        memcpy(core->sprs, aic_core_in_seat(original, seat++)->modes.first_sprs, sizeof core->sprs);
        aic_reset_modes(core->sprs, replay->experiment.modes_to_reset);
    }
}

void aic_replay_ended(aic_replay *replay) {
    replay->machine->running->calls = NULL;
}

void aic_replay_block_begun(aic_replay *replay, aic_checked_core *core) {
    aic_core *own = core->order.core;
    aic_pattern pattern = replay->experiment.pattern;
    bool is_first = own->sequence == core->first_sequence;
    uint8_t *stack = aic_marked_stack(&own->hart);
    uint8_t *top = own->hart.memory + (own->hart.x[AIC_RV_SP] - AIC_PRIVATE_BASE);
    if (pattern != AIC_PATTERN_BLANK && top > stack)
        aic_fill_pattern(stack, top - stack, 0, pattern);
    aic_drain_group(own);
    for (aic_space space = 0; space < AIC_BUFFER_COUNT; space++) {
        uint64_t end = 0;
        for (const aic_log *log = core->buffers[space].history.of_use[AIC_USE_WRITE]; log;
             log = log->next_of_use)
            end = aic_later(end, log->end);
        if (is_first && pattern != AIC_PATTERN_BLANK && space != AIC_SSB)
            end = own->machine->chip.buffer_bytes[space];
        if (own->memory.buffers[space])
            aic_fill_pattern(own->memory.buffers[space], end, 0, pattern);
    }
}

static bool create_machine(aic_replay *replay) {
    const aic_launch *launch = replay->original->launch;
    const aicsim *real = replay->original->checker->machine;
    uint64_t slowest = replay->experiment.held.kind ? SLOWEST_WHEN_HELD : SLOWEST_REPLAY;
    aicsim_options options = {.threads = real->options.threads,
                              .host = real->host->name,
                              .timing_only = real->options.timing_only,
                              .interrupt = real->options.interrupt,
                              .max_cycles = (launch->end - launch->start) * slowest + SPARE_CYCLES};
    replay->machine = aic_machine_create(real->chip_file, &options, NULL);
    if (!replay->machine || !aic_attach_checker(replay->machine) || !aic_attach_holds(replay))
        return false;
    replay->machine->checker->replay = replay;
    replay->machine->footprint.bounds_scattered = false;
    if (replay->experiment.spectator)
        aic_add_observer(replay->machine, replay->experiment.spectator);
    return true;
}

static bool run(aic_replay *replay) {
    aicsim *machine = replay->machine;
    aicsim_launch_config config = *replay->original->launch->config;
    config.entry = replay->original->launch->entry->symbol;
    aicsim_task *task = aic_submit_launch(machine, 0, &config, NULL);
    if (!task)
        return false;
    aic_run_clock(machine, task, AIC_AGENDA_NEVER);
    aic_let_go(task);
    replay->has_stopped = machine->status == AICSIM_FAULT;
    return replay->has_stopped || aic_is_running(machine);
}

aic_replay *aic_replay_run(aic_checked_launch *original, aic_experiment experiment) {
    aicsim *real = original->checker->machine;
    aic_replay *replay = calloc(1, sizeof *replay + real->gm.count * sizeof(source));
    if (replay) {
        *replay = (aic_replay){.original = original, .experiment = experiment};
        if (create_machine(replay) && mirror_gm(replay, (source *)(replay + 1)) && run(replay))
            return replay;
    }
    if (replay && replay->machine && !aic_is_running(replay->machine))
        real->status = replay->machine->status;
    else
        aic_has_memory(original->checker, false);
    aic_replay_close(replay);
    return NULL;
}

void aic_replay_close(aic_replay *replay) {
    if (!replay)
        return;
    if (replay->launch)
        aic_close_usages(replay->launch);
    aic_machine_destroy(replay->machine);
    aic_drop_edits(replay);
    free(replay->launch);
    free(replay->holds);
    free(replay);
}
