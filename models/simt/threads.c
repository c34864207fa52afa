/* The life of a SIMT function: its start, the turns of its warps, its barriers and its end. */
#include "models/pages.h"
#include "models/simt/state.h"

#include <stdio.h>
#include <stdlib.h>

/* How far a core's threads may get ahead of the machine's clock. */
#define WHILE_CYCLES 256
/* RISC-V keeps registers on the stack that the device's threads would not. */
#define SAVED_REGISTER_BYTES 112
/* The compiler leaves this register alone, so it can tell a debugger which thread is shown. */
#define THREAD_POINTER 4

aic_grid *aic_grid_create(const aic_program *program) {
    aic_grid *grid = calloc(1, sizeof *grid);
    if (grid && aic_flow_init(&grid->flow, program))
        return grid;
    aic_grid_free(grid);
    return NULL;
}

void aic_grid_free(aic_grid *grid) {
    if (grid)
        aic_flow_release(&grid->flow);
    free(grid);
}

aic_threads *aic_threads_create(const aic_chip *chip) {
    aic_threads *threads = aic_pages_map(sizeof *threads);
    if (!threads)
        return NULL;
    threads->chip = chip;
    threads->current_thread = AIC_NO_THREAD;
    threads->cache_lines =
        (chip->simt_most_cache + chip->simt_least_cache) / chip->l2_sector + AIC_CACHE_WAYS;
    threads->cache = calloc(threads->cache_lines, sizeof *threads->cache);
    threads->put_aside = malloc(AIC_STACK_BYTES);
    if (threads->cache && threads->put_aside)
        return threads;
    aic_threads_free(threads);
    return NULL;
}

void aic_threads_free(aic_threads *threads) {
    if (!threads)
        return;
    free(threads->cache);
    free(threads->put_aside);
    aic_pages_unmap(threads->stacks, threads->stacks_room);
    aic_pages_unmap(threads, sizeof *threads);
}

uint32_t aic_current_thread(const aic_threads *threads) {
    return threads->current_thread;
}

static void split(uint32_t index[3], uint32_t number, const uint32_t size[3]) {
    index[0] = number % size[0];
    index[1] = number / size[0] % size[1];
    index[2] = number / size[0] / size[1];
}

aic_thread_ids aic_ids_of(const aic_threads *threads, uint32_t thread) {
    aic_thread_ids ids = threads->ids;
    split(ids.thread, thread, ids.block_size);
    ids.lane = thread % AIC_WARP_THREADS;
    return ids;
}

aic_thread_name aic_name_thread(const aic_threads *threads, uint32_t thread) {
    aic_thread_name name;
    aic_thread_ids ids = aic_ids_of(threads, thread);
    if (ids.block_size[0] == threads->count)
        snprintf(name.text, sizeof name.text, "thread %u", thread);
    else
        snprintf(name.text, sizeof name.text, "thread (%u, %u, %u)", ids.thread[0], ids.thread[1],
                 ids.thread[2]);
    return name;
}

void aic_tell_order(aic_threads *threads, aic_thread_event event) {
    event.function = threads->job.op;
    threads->job.client.ordered(threads->job.client.owner, &event);
}

static size_t shown_bytes(const aic_threads *threads) {
    return threads->stack_bytes + threads->job.call->stack_bytes;
}

aic_hart *aic_show_thread(aic_threads *threads, const aic_warp *warp, unsigned lane) {
    aic_hart *hart = &threads->hart;
    uint8_t *bottom = aic_top_of_stack(hart, shown_bytes(threads));
    threads->current_thread = warp->first_thread + lane;
    memcpy(threads->put_aside, bottom, shown_bytes(threads));
    memcpy(bottom, aic_thread_stack(threads, threads->current_thread), threads->stack_bytes);
    memcpy(bottom + threads->stack_bytes, threads->job.call->stack, threads->job.call->stack_bytes);
    for (int number = 0; number < 32; number++) {
        hart->x[number] = warp->x[number][lane];
        hart->f[number] = warp->f[number][lane];
    }
    hart->x[THREAD_POINTER] = threads->current_thread;
    hart->pc = aic_pc_of(warp->path.word);
    hart->context = warp->path.context;
    hart->instructions++;
    return hart;
}

void aic_hide_thread(aic_threads *threads) {
    memcpy(aic_top_of_stack(&threads->hart, shown_bytes(threads)), threads->put_aside,
           shown_bytes(threads));
    threads->current_thread = AIC_NO_THREAD;
}

static void schedule(aic_threads *threads, uint32_t number, double time) {
    uint32_t group = number / AIC_WARPS_PER_GROUP, first = group * AIC_WARPS_PER_GROUP,
             best = first;
    threads->due[number] = time;
    for (uint32_t other = first + 1; other < first + AIC_WARPS_PER_GROUP; other++)
        best = threads->due[other] < threads->due[best] ? other : best;
    threads->earliest[group] = best;
}

static uint32_t earliest_warp(const aic_threads *threads) {
    uint32_t best = threads->earliest[0];
    for (size_t group = 1; group < sizeof threads->earliest; group++)
        best = threads->due[threads->earliest[group]] < threads->due[best]
                   ? threads->earliest[group]
                   : best;
    return best;
}

static aic_lanes_mask lanes_of(const aic_threads *threads, const aic_warp *warp) {
    uint32_t left = threads->count - warp->first_thread;
    return left < AIC_WARP_THREADS ? (1U << left) - 1 : AIC_ALL_LANES;
}

static void start_warp(aic_threads *threads, uint32_t number, uint32_t word) {
    aic_warp *warp = &threads->warps[number];
    const aic_op *op = threads->job.op;
    warp->first_thread = number * AIC_WARP_THREADS;
    warp->path =
        (aic_thread_path){.word = word,
                          .lanes = lanes_of(threads, warp),
                          .context = aic_calls_enter(threads->job.scalar->calls, op->site)};
    warp->other_count = 0;
    warp->awaited = 0;
    warp->time = warp->stores_land =
        (double)threads->job.start + (number + 1) * threads->chip->simt_start_cycles;
    for (unsigned lane = 0; lane < AIC_WARP_THREADS; lane++) {
        warp->x[AIC_RV_RA][lane] = AIC_EXIT_ADDRESS;
        warp->x[AIC_RV_SP][lane] = threads->stack_top;
        warp->x[AIC_RV_A0][lane] = op->operands.simt_function.argument;
    }
    schedule(threads, number, warp->time);
}

static bool take_shape(aic_threads *threads) {
    const aic_threads_job *job = &threads->job;
    const uint32_t *size = job->block_size;
    double count = (double)size[0] * size[1] * size[2];
    if (count < 1 || count > AIC_MAX_SIMT_THREADS) {
        aic_reject(threads->faults, AIC_KIND_ILLEGAL,
                   "a block must have 1 to %d threads, not %u x %u x %u", AIC_MAX_SIMT_THREADS,
                   size[0], size[1], size[2]);
        return false;
    }
    threads->count = (uint32_t)count;
    threads->warp_count = aic_groups(threads->count, AIC_WARP_THREADS);
    memcpy(threads->ids.block_size, size, sizeof job->block_size);
    memcpy(threads->ids.grid_size, job->grid_size, sizeof job->grid_size);
    split(threads->ids.block, job->block, job->grid_size);
    return true;
}

static bool make_stacks(aic_threads *threads) {
    threads->stack_top = AIC_ARGUMENTS_BASE - threads->job.call->stack_bytes;
    threads->stack_bytes = (uint64_t)threads->job.stack_bytes + SAVED_REGISTER_BYTES;
    size_t room = threads->count * threads->stack_bytes;
    if (shown_bytes(threads) <= AIC_STACK_BYTES && room > threads->stacks_room) {
        aic_pages_unmap(threads->stacks, threads->stacks_room);
        threads->stacks = aic_pages_map(room);
        threads->stacks_room = threads->stacks ? room : 0;
    }
    if (shown_bytes(threads) > AIC_STACK_BYTES || !threads->stacks)
        aic_reject(threads->faults, AIC_KIND_CAPACITY,
                   "there is no room for threads' stacks of %u bytes", threads->job.stack_bytes);
    return !threads->faults->is_rejected;
}

void aic_threads_begin(aic_threads *threads, const aic_threads_job *job, aic_footprint *faults) {
    uint32_t word = (job->op->operands.simt_function.entry - AIC_CODE_BASE) / sizeof(uint32_t);
    if (job->block_start != threads->job.block_start || job->grid != threads->job.grid)
        threads->array_count = threads->array_bytes = 0;
    threads->job = *job;
    threads->faults = faults;
    threads->has_stopped = false;
    threads->current_thread = AIC_NO_THREAD;
    threads->hart.memory = job->scalar->memory;
    threads->hart.memory_bytes = job->scalar->memory_bytes;
    threads->issue_free = threads->memory_free = threads->issue_cycles = threads->issued = 0;
    threads->lines.count = 0;
    threads->lines.shared = job->start;
    if (word >= job->scalar->program->count)
        aic_reject(faults, AIC_KIND_ILLEGAL, "threads start at an address that holds no code");
    aic_divide_ub(threads);
    if (faults->is_rejected || !take_shape(threads) || !make_stacks(threads))
        return;
    aic_empty_thread_cache(threads);
    aic_flow_explore(&job->grid->flow, word);
    for (uint32_t number = 0; number < AIC_MAX_WARPS; number++)
        schedule(threads, number, INFINITY);
    for (uint32_t number = 0; number < threads->warp_count; number++)
        start_warp(threads, number, word);
    aic_tell_order(
        threads,
        (aic_thread_event){.kind = AIC_THREADS_BEGIN, .cycle = job->start, .site = job->op->site});
}

/* Describes the barrier at which all threads that are left now wait. Its kind is AIC_THREADS_END if
 * none is left. */
static aic_thread_event find_meeting(const aic_threads *threads) {
    aic_thread_event met = {.kind = AIC_THREADS_END, .site = threads->job.op->site};
    uint32_t returned = AIC_NO_THREAD;
    double time = 0;
    for (const aic_warp *warp = threads->warps; warp < threads->warps + threads->warp_count;
         warp++) {
        aic_lanes_mask absent = lanes_of(threads, warp);
        for (const aic_thread_path *path = warp->others; path < warp->others + warp->other_count;
             path++) {
            uint32_t thread = warp->first_thread + aic_first_lane(path->lanes);
            absent &= ~path->lanes;
            if (met.kind == AIC_THREADS_END)
                met = (aic_thread_event){
                    .kind = AIC_THREADS_MEET, .site = aic_path_site(path), .thread = thread};
            if (met.kind == AIC_THREADS_MEET && aic_pc_of(path->word) != met.site.pc) {
                met.kind = AIC_THREADS_MEET_APART;
                met.other_site = aic_path_site(path);
                met.other = thread;
            }
        }
        if (absent && returned == AIC_NO_THREAD)
            returned = warp->first_thread + aic_first_lane(absent);
        time = aic_most(time, aic_most(warp->time, warp->stores_land));
    }
    if (met.kind == AIC_THREADS_MEET && returned != AIC_NO_THREAD) {
        met.kind = AIC_THREADS_MEET_WITHOUT;
        met.other = returned;
    }
    met.cycle = (uint64_t)time;
    return met;
}

static void share_cycles(aic_threads *threads, aic_site site, uint64_t cycle, bool is_last) {
    aic_function_lines *lines = &threads->lines;
    if (!threads->job.client.shared)
        return;
    aic_share_cycles(lines, site, cycle > lines->shared ? cycle : lines->shared);
    if (is_last || lines->count == AIC_FUNCTION_SITES) {
        threads->job.client.shared(threads->job.client.owner, lines->shares, lines->count);
        lines->count = 0;
    }
}

/* No warp can run. Returns whether the function has ended. */
static bool meet(aic_threads *threads, aic_threads_pause *pause) {
    aic_thread_event met = find_meeting(threads);
    aic_tell_order(threads, met);
    share_cycles(threads, met.site, met.cycle, met.kind == AIC_THREADS_END);
    pause->cycle = met.cycle;
    for (uint32_t number = 0; number < threads->warp_count; number++) {
        aic_warp *warp = &threads->warps[number];
        if (!warp->other_count)
            continue;
        aic_leave_barrier(threads, warp);
        schedule(threads, number,
                 warp->time = (double)met.cycle + threads->chip->simt_barrier_cycles);
    }
    return met.kind == AIC_THREADS_END;
}

aic_threads_pause aic_threads_resume(aic_threads *threads, uint64_t now, aic_footprint *faults) {
    aic_threads_pause pause = {.site = threads->job.op->site};
    threads->faults = faults;
    threads->now = now;
    threads->instructions = threads->thread_instructions = 0;
    while (!threads->has_stopped && !pause.has_ended) {
        uint32_t number = earliest_warp(threads);
        if (isinf(threads->due[number])) {
            pause.has_ended = meet(threads, &pause);
            continue;
        }
        aic_warp *warp = threads->current = &threads->warps[number];
        threads->turn_start = warp->time;
        pause.cycle = (uint64_t)warp->time;
        pause.site = aic_path_site(&warp->path);
        pause.thread = warp->first_thread + aic_first_lane(warp->path.lanes);
        if (pause.cycle > now + WHILE_CYCLES)
            break;
        share_cycles(threads, pause.site, pause.cycle, false);
        aic_run_warp(threads, warp);
        pause.site = aic_path_site(&warp->path);
        schedule(threads, number, warp->path.lanes ? warp->time : INFINITY);
    }
    pause.instructions = threads->instructions;
    pause.thread_instructions = threads->thread_instructions;
    return pause;
}
