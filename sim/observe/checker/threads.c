/* Hands what threads do to the other checks, and reports barriers that some of them miss. */
#include "sim/observe/checker/threads.h"

#include "sim/observe/checker/checker.h"
#include "sim/observe/checker/undefined.h"

#include <stdlib.h>

/* Bounds up to this far apart are looked at whole before the threads are, one by one. */
#define NEAR_BYTES 4096

static void close_record(aic_checked_core *core, aic_event *event) {
    if (!event->record.first)
        return;
    aic_history *history = &core->buffers[AIC_UB].history;
    event->record.end = aic_range_end(&event->record.range);
    if (event->space == AIC_GM) {
        aic_check_gm(core, event);
        aic_record_gm(core, event);
    } else {
        aic_find_conflicts(core, history, AIC_USE_WRITE, event);
        if (event->use != AIC_USE_READ)
            aic_find_conflicts(core, history, AIC_USE_READ, event);
        aic_has_memory(core->checker, aic_history_add(history, event));
    }
    event->record.first = 0;
}

/* Races with pipes are told at the function's call, which is where the wait is missing. */
static void note_for_pipes(aic_checked_threads *own, const aic_warp_access *access,
                           const aic_range *range) {
    aic_checked_core *core = own->core;
    aic_event *open = &own->open[access->site.pc / sizeof(uint32_t) % AIC_OPEN_RECORDS];
    aic_use use = access->use == AIC_THREAD_LOADS                               ? AIC_USE_READ
                  : access->use == AIC_THREAD_STORES || access->space == AIC_UB ? AIC_USE_WRITE
                                                                                : AIC_USE_ATOMIC;
    if (open->record.first && open->use == use && open->space == access->space &&
        aic_space_base(open->space, open->record.range.start) ==
            aic_space_base(access->space, range->start) &&
        aic_range_absorb(&open->record.range, range))
        return;
    close_record(core, open);
    *open = (aic_event){.order = &core->order,
                        .clock = &core->order.clocks[AIC_PIPE_V],
                        .agent = AIC_PIPE_V,
                        .use = use,
                        .space = access->space,
                        .record = {.first = own->function->sequence,
                                   .last = own->function->sequence,
                                   .range = *range,
                                   .site = own->function->site,
                                   .block = (uint32_t)core->order.core->sprs[AIC_SPR_BLOCK_IDX],
                                   .operation = AIC_OP_simt_function}};
}

/* Takes from `lanes` the first threads that go at even steps, and returns their bytes. */
static aic_range take_range(const aic_warp_access *access, aic_lanes_mask *lanes) {
    uint64_t start = access->addresses[__builtin_ctz(*lanes)], last = start, stride = 0;
    uint32_t count = 1;
    for (*lanes &= *lanes - 1; *lanes; *lanes &= *lanes - 1) {
        uint64_t address = access->addresses[__builtin_ctz(*lanes)];
        if (address == last)
            continue;
        if (count == 1 ? address < last + access->bytes : address != last + stride)
            break;
        stride = address - last;
        last = address;
        count++;
    }
    return aic_rows(start, access->bytes, count, stride);
}

/* Threads are not followed from one register to the next: replays tell what the value comes to. */
static void doubt(aic_checked_core *core, const aic_warp_access *access, unsigned lane) {
    aic_checked_launch *launch = core->launch;
    aic_spot spot = aic_spot_at(core->order.core, access->site);
    aic_origin origin =
        core->checker->origins
            .list[aic_origin_read(core, access->space, access->addresses[lane], spot)];
    origin.is_doubtful = true;
    origin.reader = access->first_thread + lane + 1;
    if (launch->escape_count + 1 < AIC_MAX_ESCAPES)
        launch->escapes[launch->escape_count++] =
            (aic_escape){.spot = spot, .origin = aic_origin_intern(launch, origin)};
}

static void check_defined(aic_checked_core *core, const aic_warp_access *access) {
    const aic_checked_launch *launch = core->launch;
    aic_range bounds = aic_run(access->start, access->end - access->start);
    if (bounds.bytes <= NEAR_BYTES && !aic_has_undefined(core, access->space, &bounds))
        return;
    for (uint32_t i = 0; i < launch->escape_count; i++)
        if (aic_same_site(launch->escapes[i].spot.site, access->site))
            return;
    AIC_FOR_EACH_LANE(lane, access->lanes) {
        aic_range own = aic_run(access->addresses[lane], access->bytes);
        if (aic_has_undefined(core, access->space, &own)) {
            doubt(core, access, lane);
            return;
        }
    }
}

static void follow_write(aic_checked_core *core, const aic_warp_access *access,
                         const aic_range *range) {
    aic_usage *usage = access->space == AIC_GM ? aic_usage_at(core->launch, range->start) : NULL;
    bool is_update = usage && access->use != AIC_THREAD_STORES;
    if (usage)
        aic_keep_old_bytes(core, range, 0);
    if (is_update && access->use == AIC_THREAD_UPDATES && !core->checker->replay)
        aic_check_cleared(core, range, access->site);
    else if (!core->checker->replay)
        aic_write_defined(core, access->space, range);
    if (usage && aic_usage_set(usage, &usage->written))
        aic_set_put_range(&usage->written, range, aic_gm_base(usage->index), true);
}

/* Returns the threads that keep within the allocation. */
static aic_lanes_mask check_bounds(aic_checked_core *core, const aic_warp_access *access) {
    const aic_core *own = core->order.core;
    uint64_t size = aic_gm_nearest(&own->machine->gm, access->start)->bytes;
    uint64_t end = aic_space_base(AIC_GM, access->start) + size;
    aic_lanes_mask beyond = 0;
    if (access->end <= end)
        return access->lanes;
    AIC_FOR_EACH_LANE(lane, access->lanes)
    beyond |= (aic_lanes_mask)(access->addresses[lane] + access->bytes > end) << lane;
    aic_draft draft;
    aic_draft_begin(&draft, AIC_ERROR, AIC_KIND_BOUNDS);
    aic_draft_place(&draft, aic_spot_at(own, access->site), NULL);
    if (!aic_draft_is_repeat(core->checker, &draft)) {
        unsigned lane = __builtin_ctz(beyond);
        aic_draft_say(&draft, "%s %s ",
                      aic_name_thread(own->threads, access->first_thread + lane).text,
                      access->use == AIC_THREAD_LOADS ? "reads" : "writes");
        aic_draft_bytes(&draft, own->machine, AIC_GM,
                        aic_run(access->addresses[lane], access->bytes));
        aic_draft_say(&draft, ", which has %" PRIu64, size);
        aic_draft_fix(&draft, "have each thread compare its index with the length first");
        aic_draft_add(core->checker, &draft);
    }
    return access->lanes & ~beyond;
}

void aic_check_threads_access(aic_observer *self, aic_core *core, const aic_warp_access *access) {
    aic_thread_checker *checker = ((aic_checker *)self)->threads;
    if (checker->checker->has_failed)
        return;
    aic_checked_threads *own = checker->cores[core->id];
    aic_lanes_mask all = access->space == AIC_GM ? check_bounds(own->core, access) : access->lanes;
    bool is_load = access->use == AIC_THREAD_LOADS;
    if (!checker->checker->replay) {
        aic_check_thread_races(checker, own, access);
        if (all == access->lanes && access->use != AIC_THREAD_STORES &&
            (access->space == AIC_UB || access->use != AIC_THREAD_UPDATES))
            check_defined(own->core, access);
    }
    for (aic_lanes_mask left = all; left;) {
        aic_range range = take_range(access, &left);
        /* A gather counts as a read of all that lies between its addresses. */
        if (is_load && left && all == access->lanes) {
            range = aic_run(access->start, access->end - access->start);
            left = 0;
        }
        if (!is_load)
            follow_write(own->core, access, &range);
        note_for_pipes(own, access, &range);
    }
}

static void report_barrier(aic_checked_core *core, const aic_thread_event *met) {
    const aic_core *own = core->order.core;
    bool is_apart = met->kind == AIC_THREADS_MEET_APART;
    aic_draft draft;
    aic_draft_begin(&draft, AIC_ERROR, AIC_KIND_DEADLOCK);
    aic_draft_place(&draft, aic_spot_at(own, met->site), NULL);
    if (is_apart)
        aic_draft_place(&draft, aic_spot_at(own, met->other_site), "this is the other barrier");
    if (aic_draft_is_repeat(core->checker, &draft))
        return;
    aic_draft_say(&draft, "%s waits at this barrier, ",
                  aic_name_thread(own->threads, met->thread).text);
    aic_draft_say(&draft, "but %s %s", aic_name_thread(own->threads, met->other).text,
                  is_apart ? "waits at another" : "has returned without it");
    aic_draft_fix(&draft, "have all the threads of a block come to each barrier: keep it out of "
                          "branches and loops that differ between them, and return only after it");
    aic_draft_add(core->checker, &draft);
}

static void begin_function(aic_thread_checker *checker, const aic_core *core,
                           const aic_op *function) {
    if (!checker->cores[core->id])
        checker->cores[core->id] = calloc(1, sizeof(aic_checked_threads));
    aic_checked_threads *own = checker->cores[core->id];
    if (!aic_has_memory(checker->checker, own))
        return;
    if (own->launch != core->launch->number)
        *own = (aic_checked_threads){.core = aic_checked(checker->checker, core),
                                     .launch = core->launch->number};
    aic_order_start(&own->core->order, AIC_PIPE_V, function->sequence);
    own->function = function;
    own->met = ++own->epoch;
    own->has_fenced = own->is_signalling = own->has_heard = 0;
    own->functions[own->function_count++ % AIC_KEPT_FUNCTIONS] = (aic_past_function){
        own->epoch, (uint32_t)core->sprs[AIC_SPR_BLOCK_IDX], function->sequence};
}

void aic_check_threads_order(aic_observer *self, aic_core *core, const aic_thread_event *event) {
    aic_thread_checker *checker = ((aic_checker *)self)->threads;
    aic_checked_threads *own = checker->cores[core->id];
    if (checker->checker->has_failed)
        return;
    switch (event->kind) {
    case AIC_THREADS_BEGIN:
        begin_function(checker, core, event->function);
        break;
    case AIC_THREADS_FENCE:
    case AIC_THREADS_FENCE_BLOCK:
        aic_follow_fence(own, event);
        break;
    case AIC_THREADS_END:
        aic_judge_disputes(checker, core);
        for (int i = 0; i < AIC_OPEN_RECORDS; i++)
            close_record(own->core, &own->open[i]);
        break;
    default:
        own->met = ++own->epoch;
        if (event->kind != AIC_THREADS_MEET)
            report_barrier(own->core, event);
    }
}

bool aic_open_thread_checker(aic_checker *checker) {
    uint32_t cores = checker->machine->core_count;
    checker->threads = calloc(1, sizeof *checker->threads + cores * sizeof(aic_checked_threads *));
    if (checker->threads)
        *checker->threads = (aic_thread_checker){.checker = checker, .core_count = cores};
    return checker->threads != NULL;
}

void aic_close_thread_checker(aic_thread_checker *checker) {
    if (!checker)
        return;
    for (uint32_t id = 0; id < checker->core_count; id++)
        free(checker->cores[id]);
    aic_release_word_history(checker->words);
    free(checker);
}
