/* Hazards of the scalar unit's data cache, which is coherent with nothing. */
#include "sim/observe/checker/state.h"

#include <stdlib.h>

static bool prepare(aic_checked_core *core) {
    aic_checked_cache *cache = &core->cache;
    uint32_t count = core->order.core->dcache.line_count;
    if (!cache->lines)
        cache->lines = calloc(count, sizeof *cache->lines);
    return aic_has_memory(core->checker, cache->lines != NULL);
}

void aic_reset_cache(aic_checked_core *core) {
    aic_checked_cache *cache = &core->cache;
    for (uint32_t i = 0; cache->has_uncleaned_lines && i < core->order.core->dcache.line_count; i++)
        cache->lines[i].dirty = 0;
    cache->has_uncleaned_lines = false;
}

/* The address is in the cache. */
static aic_checked_line *line_at(const aic_checked_core *core, uint64_t address) {
    const aic_dcache *dcache = &core->order.core->dcache;
    return &core->cache.lines[aic_dcache_way(dcache, address) - dcache->lines];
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
                                  .block = (uint32_t)own->sprs[AIC_SPR_BLOCK_IDX]}};
}

static void fetch(aic_checked_core *core, uint64_t address) {
    aic_checked_line *line = line_at(core, address);
    *line = (aic_checked_line){aic_line_address(address), 0, core->order.clocks[AIC_PIPE_S]};
    line->at_fetch.done[AIC_PIPE_S] = line->at_fetch.done[AIC_STORE_AGENT] =
        core->order.core->sequence;
}

void aic_follow_preload(aic_checked_core *core, const aic_op *op) {
    uint64_t address = aic_line_address(op->operands.cache_line.address);
    if (prepare(core) && address &&
        aic_dcache_way(&core->order.core->dcache, address)->address == address &&
        line_at(core, address)->address != address)
        fetch(core, address);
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
    const aic_usage *usage = aic_usage_at(core->launch, line->address);
    for (aic_use use = 0; usage && use < AIC_USE_COUNT; use++) {
        for (const aic_log *log = usage->history.of_use[use]; log && aic_changes_memory(use);
             log = log->next_of_use) {
            uint64_t then = aic_known(event->order, &line->at_fetch, log->order, log->agent);
            uint64_t now = log->order == event->order && log->agent == AIC_STORE_AGENT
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

void aic_check_cached(aic_checked_core *core, const aic_event *event, bool is_hit) {
    const aic_range *run = &event->record.range;
    if (!prepare(core))
        return;
    if (!is_hit && event->use == AIC_USE_POLL)
        aic_poll(core, event);
    if (!is_hit)
        fetch(core, run->start);
    aic_checked_line *line = line_at(core, run->start);
    uint64_t bits = bits_of(*run, line->address);
    if (event->use == AIC_USE_CACHED_STORE)
        line->dirty |= bits;
    else if (is_hit && !(line->dirty & bits))
        check_stale(core, line, event);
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

/* Whether the reader has since stored to the bytes itself, and so wants its own. */
static bool reads_own_store(const aic_conflict *conflict) {
    const aic_event *read = &conflict->current;
    const aic_usage *usage =
        aic_find_usage(aic_core_of(read)->launch, aic_gm_index(conflict->shared.start));
    aic_record bytes = {.range = conflict->shared, .end = aic_range_end(&conflict->shared)};
    for (const aic_log *log = usage->history.of_use[AIC_USE_CACHED_STORE];
         log && read->order != conflict->logged.order; log = log->next_of_use)
        if (log->order == read->order && aic_log_find(log, 0, &bytes, NULL))
            return true;
    return false;
}

void aic_check_uncleaned(aic_checker *checker, const aic_conflict *conflict) {
    if (!is_uncleaned(aic_core_of(&conflict->logged), conflict->shared) ||
        reads_own_store(conflict))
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
    const aic_usage *usage = left->dirty_bytes ? aic_usage_at(core->launch, left->address) : NULL;
    if (usage) {
        aic_event event = line_event(core, left->address, AIC_USE_WRITE_BACK, left->site);
        aic_clock *now = event.clock;
        event.clock = &line->at_fetch;
        event.stored = left->dirty_bytes;
        event.changed = left->changed_bytes;
        for (aic_use use = 0; use < AIC_USE_COUNT; use++)
            if (aic_changes_memory(use))
                aic_find_conflicts(core, &usage->history, use, &event);
        event.clock = now;
        aic_record_gm(core, &event);
    }
    if (left->dirty_bytes && left->cause == AIC_LINE_BLOCK_ENDED)
        core->cache.has_uncleaned_lines = true;
    else
        line->address = line->dirty = 0;
}
