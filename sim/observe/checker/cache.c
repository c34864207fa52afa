/* Hazards of the scalar unit's data cache, which is coherent with nothing. */
#include "sim/observe/checker/state.h"

#include <stdlib.h>

static bool prepare(aic_checked_core *core) {
    aic_checked_cache *cache = &core->cache;
    uint32_t count = core->order.core->dcache.line_count;
    if (!cache->lines)
        cache->lines = calloc(count, sizeof *cache->lines);
    if (!cache->invalidated)
        cache->invalidated = calloc(count, sizeof *cache->invalidated);
    return aic_has_memory(core->checker, cache->lines && cache->invalidated);
}

void aic_reset_cache(aic_checked_core *core) {
    aic_checked_cache *cache = &core->cache;
    for (uint32_t i = 0; cache->has_uncleaned_lines && i < core->order.core->dcache.line_count; i++)
        cache->lines[i].dirty = 0;
    cache->has_uncleaned_lines = false;
    cache->all_invalidated = 0;
}

/* The address is in the cache. */
static aic_checked_line *line_at(const aic_checked_core *core, uint64_t address) {
    const aic_dcache *dcache = &core->order.core->dcache;
    return &core->cache.lines[aic_dcache_way(dcache, address) - dcache->lines];
}

static uint64_t *invalidation_of(const aic_checked_core *core, uint64_t address) {
    uint64_t hash = address / AIC_DCACHE_LINE + aic_gm_index(address) * 37;
    return &core->cache.invalidated[hash % core->order.core->dcache.line_count];
}

static uint64_t work_issued(const aic_core *core) {
    uint64_t issued = 1;
    for (aic_pipe pipe = 0; pipe < AIC_PIPE_COUNT; pipe++)
        issued += core->lanes[pipe].issued;
    return issued;
}

/* A bit for each byte of a run that lies in the line at `line`. */
static uint64_t bits_of(aic_range run, uint64_t line) {
    uint64_t start = aic_later(run.start, line) - line;
    uint64_t end = aic_earlier(run.start + run.bytes - line, AIC_DCACHE_LINE);
    return UINT64_MAX << start & UINT64_MAX >> (AIC_DCACHE_LINE - end);
}

/* An event for the whole line at an address. */
static aic_event line_event(aic_checked_core *core, uint64_t address, aic_use use, aic_site site) {
    const aic_core *own = core->order.core;
    uint64_t start = aic_line_address(address);
    return (aic_event){.order = &core->order,
                       .clock = &core->order.clocks[AIC_PIPE_S],
                       .agent = AIC_PIPE_S,
                       .use = use,
                       .space = AIC_GM,
                       .record = {.first = own->sequence,
                                  .last = own->sequence,
                                  .end = start + AIC_DCACHE_LINE,
                                  .range = aic_run(start, AIC_DCACHE_LINE),
                                  .site = site,
                                  .block = (uint32_t)own->sprs[AIC_SPR_BLOCK_IDX]},
                       .lands_at = aic_scalar_cycle(own)};
}

static void fetch(aic_checked_core *core, uint64_t address, aic_site site, bool is_load) {
    aic_checked_line *line = line_at(core, address);
    aic_event whole = line_event(core, address, AIC_USE_POLL, site);
    uint64_t *invalidation = invalidation_of(core, address);
    line->address = aic_line_address(address);
    line->dirty = 0;
    line->is_polled = is_load && (*invalidation == line->address ||
                                  core->cache.all_invalidated == work_issued(core->order.core));
    if (*invalidation == line->address)
        *invalidation = 0;
    if (line->is_polled)
        aic_poll(core, &whole);
    line->at_fetch = *whole.clock;
    line->at_fetch.done[AIC_PIPE_S] = line->at_fetch.done[AIC_SCALAR_STORES] = whole.record.first;
}

void aic_follow_cache_row(aic_checked_core *core, const aic_op *op) {
    const aic_cache_line *operands = &op->operands.cache_line;
    uint64_t address = aic_line_address(operands->address);
    if (!prepare(core))
        return;
    if (op->operation == AIC_OP_preload) {
        if (address && aic_dcache_way(&core->order.core->dcache, address)->address == address &&
            line_at(core, address)->address != address)
            fetch(core, address, op->site, true);
    } else if (operands->whole_cache) {
        core->cache.all_invalidated = work_issued(core->order.core);
    } else {
        *invalidation_of(core, address) = address;
    }
}

static bool holds_what_gm_does(const aic_checked_core *core, aic_range run, bool *is_known) {
    aic_core *own = core->order.core;
    *is_known = !aic_gm_nearest(&own->machine->gm, run.start)->is_unknown;
    aic_drain_for_gm(own->machine->effects, &run, false);
    return memcmp(aic_dcache_way(&own->dcache, run.start)->data + run.start % AIC_DCACHE_LINE,
                  aic_global(&own->memory, run.start), run.bytes) == 0;
}

static void report_stale(aic_checked_core *core, const aic_conflict *conflict) {
    bool is_known, is_same = holds_what_gm_does(core, conflict->shared, &is_known);
    /* A write-back covers its whole line, and may have stored other bytes than these. */
    if (is_same && conflict->logged.use == AIC_USE_WRITE_BACK)
        return;
    aic_draft draft;
    aic_draft_begin(&draft, is_same && is_known ? AIC_WARNING : AIC_ERROR, AIC_KIND_COHERENCE);
    aic_draft_place(&draft, aic_spot_of(&conflict->current), NULL);
    aic_draft_place(&draft, aic_spot_of(&conflict->logged), "they were written here");
    if (aic_draft_is_repeat(core->checker, &draft))
        return;
    aic_draft_say(&draft, "a scalar load reads ");
    aic_draft_bytes(&draft, core->checker->machine, AIC_GM, conflict->shared);
    aic_draft_say(&draft, " from a line of the data cache that is older than a write to them");
    aic_draft_fix(&draft, "invalidate the line before the load, with DataCacheCleanAndInvalid or "
                          "asc_dcci_single");
    aic_draft_add(core->checker, &draft);
}

/* Writes that the load is not ordered after are races, and are found as such. */
static void check_stale(aic_checked_core *core, const aic_checked_line *line,
                        const aic_event *event) {
    const aic_history *history = &aic_checked_gm(core->checker, line->address)->history;
    for (aic_use use = 0; use < AIC_USE_COUNT; use++) {
        for (const aic_log *log = history->of_use[use]; log && aic_changes_memory(use);
             log = log->next_of_use) {
            uint64_t then = aic_known(event->order, &line->at_fetch, log->order, log->agent);
            uint64_t now = log->order == event->order && log->agent == AIC_SCALAR_STORES
                               ? event->record.first
                               : aic_known(event->order, event->clock, log->order, log->agent);
            aic_range shared;
            const aic_record *record = now > then && aic_log_may_hold(log, then, &event->record)
                                           ? aic_log_find(log, then, &event->record, &shared)
                                           : NULL;
            if (record && record->first <= now) {
                aic_conflict conflict = aic_conflict_with(log, record, event, shared);
                report_stale(core, &conflict);
            }
        }
    }
}

void aic_check_cached(aic_checked_core *core, aic_event *event, bool is_hit) {
    const aic_range *run = &event->record.range;
    bool is_load = event->use == AIC_USE_READ;
    if (!prepare(core))
        return;
    if (!is_hit)
        fetch(core, run->start, event->record.site, is_load);
    aic_checked_line *line = line_at(core, run->start);
    uint64_t bits = bits_of(*run, line->address);
    if (!is_load)
        line->dirty |= bits;
    else if (is_hit && !(line->dirty & bits))
        check_stale(core, line, event);
    if (is_load && line->is_polled)
        event->use = AIC_USE_POLL;
}

/* A line that the end of a block wrote back still counts: nothing can be ordered after that. */
static bool is_uncleaned(const aic_checked_core *core, aic_range run) {
    uint32_t count = core->order.core->dcache.line_count;
    for (uint64_t at = aic_line_address(run.start); at < run.start + run.bytes;
         at += AIC_DCACHE_LINE) {
        const aic_checked_line *ways =
            &core->cache.lines[at / AIC_DCACHE_LINE * AIC_DCACHE_WAYS & (count - 1)];
        for (int way = 0; way < AIC_DCACHE_WAYS; way++)
            if (ways[way].address == at && ways[way].dirty & bits_of(run, at))
                return true;
    }
    return false;
}

void aic_check_uncleaned(aic_checker *checker, const aic_conflict *conflict) {
    if (!is_uncleaned(aic_checked(checker, conflict->logged.order->core), conflict->shared))
        return;
    aic_draft draft;
    aic_draft_begin(&draft, AIC_ERROR, AIC_KIND_COHERENCE);
    aic_draft_place(&draft, aic_spot_of(&conflict->logged), NULL);
    aic_draft_place(&draft, aic_spot_of(&conflict->current), "they are read from GM here");
    if (aic_draft_is_repeat(checker, &draft))
        return;
    aic_draft_say(&draft, "a scalar store to ");
    aic_draft_bytes(&draft, checker->machine, AIC_GM, conflict->shared);
    aic_draft_say(&draft, " may still be only in the data cache when they are read");
    aic_draft_fix(&draft, "clean the line after the store, with DataCacheCleanAndInvalid or "
                          "asc_dcci_single; no barrier does that");
    aic_draft_add(checker, &draft);
}

/* The line overwrites whatever has been written to its bytes since it was fetched. */
void aic_check_write_back(aic_checked_core *core, const aic_line_event *left) {
    if (!prepare(core))
        return;
    aic_checked_line *line = line_at(core, left->address);
    if (left->dirty_bytes) {
        const aic_history *history = &aic_checked_gm(core->checker, left->address)->history;
        aic_event event = line_event(core, left->address, AIC_USE_WRITE_BACK, left->site);
        aic_clock *now = event.clock;
        event.clock = &line->at_fetch;
        event.stored = left->dirty_bytes;
        event.changed = left->changed_bytes;
        for (aic_use use = 0; use < AIC_USE_COUNT; use++)
            if (aic_changes_memory(use))
                aic_find_conflicts(core, history, use, &event);
        event.clock = now;
        aic_record_gm(core, &event);
    }
    if (left->dirty_bytes && left->cause == AIC_LINE_BLOCK_ENDED)
        core->cache.has_uncleaned_lines = true;
    else
        line->address = line->dirty = 0;
}
