#include "sim/observe/checker/history.h"

#include <stdlib.h>

#define FIRST_CAPACITY 16
#define MAX_CAPACITY 1024
/* How far back a record looks for another to join. */
#define JOIN_REACH 4
#define SEEN_BITS 7
/* Other pipes, and cores that wait for signals, are seldom further behind than a quarter of this.
 */
#define EXACT_CAPACITY 256

const aic_record *aic_log_find(const aic_log *log, uint64_t known, const aic_record *with,
                               aic_range *shared) {
    const aic_record *record = aic_log_next(log, log->count, known, with);
    while (record && !aic_ranges_overlap(&record->range, &with->range, shared))
        record = aic_log_next(log, record - log->records, known, with);
    return record;
}

static uint64_t base_of(const aic_event *event) {
    return event->space == AIC_GM ? aic_gm_base(aic_gm_index(event->record.range.start)) : 0;
}

bool aic_summary_meets(const aic_history *history, const aic_log *log, uint64_t known,
                       const aic_event *event) {
    const aic_range *range = &event->record.range;
    if (log->dropped > known && aic_set_finds_in_range(&history->dropped[!aic_only_reads(log->use)],
                                                       range, base_of(event), true))
        return true;
    uint32_t end = log->count;
    while (end > 0 && log->records[end - 1].first > known)
        end--;
    for (uint32_t i = end; i > 0 && i + JOIN_REACH > end; i--)
        if (log->records[i - 1].last > known &&
            aic_ranges_overlap(&log->records[i - 1].range, range, NULL))
            return true;
    return false;
}

static void move_record(aic_log *log, uint32_t to, uint32_t from) {
    log->records[to] = log->records[from];
    if (log->clocks)
        log->clocks[to] = log->clocks[from];
}

static bool same_range(const aic_record *a, const aic_record *b) {
    return a->end == b->end && a->range.start == b->range.start &&
           a->range.bytes == b->range.bytes &&
           (a->end - a->range.start == a->range.bytes ||
            (memcmp(a->range.count, b->range.count, sizeof a->range.count) == 0 &&
             memcmp(a->range.stride, b->range.stride, sizeof a->range.stride) == 0));
}

/* Whatever races with an access also races with a later one to the same bytes. */
static void drop_repeats(aic_log *log) {
    uint32_t seen[1 << SEEN_BITS] = {0}; /* by the hash of a range, its index plus one */
    for (uint32_t i = log->count; i-- > 0;) {
        aic_record *record = &log->records[i];
        uint64_t hash = (record->range.start + 3 * record->end) * UINT64_C(0x9e3779b97f4a7c15);
        uint32_t *later = &seen[hash >> (64 - SEEN_BITS)];
        if (*later && same_range(record, &log->records[*later - 1]))
            record->first = 0;
        else
            *later = i + 1;
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < log->count; i++)
        if (log->records[i].first)
            move_record(log, kept++, i);
    log->count = kept;
}

/* The usual case, a run that follows another, is worth a short cut. */
static inline bool absorb(aic_record *record, const aic_record *next) {
    aic_range *range = &record->range;
    if (next->range.count[0] == 1 && range->count[0] == 1 && next->range.start == record->end) {
        range->bytes += next->range.bytes;
        return true;
    }
    return aic_range_absorb(range, &next->range);
}

/* Adds a record to one of the few before index `end` that are newer than `floor`, if it can. */
static inline bool join(aic_log *log, uint32_t end, uint64_t floor, const aic_record *record,
                        const aic_clock *clock) {
    for (uint32_t i = end; i > 0 && i + JOIN_REACH > end && log->records[i - 1].first > floor;
         i--) {
        aic_record *earlier = &log->records[i - 1];
        if (!aic_same_site(earlier->site, record->site) || earlier->flags != record->flags ||
            !absorb(earlier, record))
            continue;
        earlier->last = aic_later(earlier->last, record->last);
        earlier->end = aic_later(earlier->end, record->end);
        if (log->clocks)
            aic_clock_merge(&log->clocks[i - 1], clock);
        return true;
    }
    return false;
}

/* The newest quarter stays apart, since that is where order tends to end. */
static void join_old_records(aic_log *log) {
    uint32_t kept = 0, old = log->count - log->count / 4;
    for (uint32_t i = 0; i < log->count; i++) {
        if (i < old && join(log, kept, 0, &log->records[i], log->clocks ? &log->clocks[i] : NULL))
            log->summed_up = aic_later(log->summed_up, log->records[i].last);
        else
            move_record(log, kept++, i);
    }
    log->count = kept;
}

static bool drop_older_half(aic_history *history, aic_log *log, const aic_event *event) {
    aic_byte_set *bytes = &history->dropped[!aic_only_reads(log->use)];
    if (!bytes->whole && !aic_set_init(bytes, history->bytes))
        return false;
    uint32_t dropped = log->count / 2;
    for (uint32_t i = 0; i < dropped; i++) {
        aic_set_put_range(bytes, &log->records[i].range, base_of(event), true);
        log->dropped = aic_later(log->dropped, log->records[i].last);
    }
    log->summed_up = aic_later(log->summed_up, log->dropped);
    log->count -= dropped;
    for (uint32_t i = 0; i < log->count; i++)
        move_record(log, i, i + dropped);
    return true;
}

static bool resize(aic_log *log, uint32_t capacity, bool keeps_clocks) {
    aic_record *records = realloc(log->records, capacity * sizeof *records);
    if (!records)
        return false;
    log->records = records;
    if (keeps_clocks) {
        aic_clock *clocks = realloc(log->clocks, capacity * sizeof *clocks);
        if (!clocks)
            return false;
        log->clocks = clocks;
    }
    log->capacity = capacity;
    return true;
}

__attribute__((noinline)) static bool make_room(aic_history *history, aic_log *log,
                                                const aic_event *event) {
    bool keeps_clocks = event->space == AIC_GM && aic_changes_memory(event->use);
    if (log->capacity < FIRST_CAPACITY)
        return resize(log, log->capacity ? FIRST_CAPACITY : 2, keeps_clocks);
    drop_repeats(log);
    bool is_close_behind = event->space != AIC_GM || event->order->has_signalled;
    bool stays_exact =
        history->remembers_all || (is_close_behind && log->capacity < EXACT_CAPACITY);
    if (log->count > log->capacity / 2 && !stays_exact)
        join_old_records(log);
    if (log->count <= log->capacity / 2)
        return true;
    if (log->capacity < MAX_CAPACITY || stays_exact)
        return resize(log, 2 * log->capacity, keeps_clocks);
    return drop_older_half(history, log, event);
}

static aic_log *find_log(const aic_history *history, const aic_event *event) {
    bool by_core = history->of_core != NULL;
    aic_log *log = by_core ? history->of_core[event->order->seat] : history->of_use[event->use];
    while (log &&
           (log->agent != event->agent || log->use != event->use || log->order != event->order))
        log = by_core ? log->next_of_core : log->next_of_use;
    return log;
}

__attribute__((noinline)) static aic_log *open_log(aic_history *history, const aic_event *event) {
    aic_log *log = malloc(sizeof *log);
    if (!log)
        return NULL;
    *log = (aic_log){.next_of_use = history->of_use[event->use],
                     .order = event->order,
                     .agent = event->agent,
                     .use = event->use,
                     .start = UINT64_MAX};
    history->of_use[event->use] = log;
    if (history->of_core) {
        log->next_of_core = history->of_core[event->order->seat];
        history->of_core[event->order->seat] = log;
    }
    return log;
}

AIC_INLINE void append(aic_log *log, const aic_record *record) {
    log->records[log->count++] = *record;
    aic_prefetch(log->records + log->count, 2 * sizeof *record);
    log->newest = record->first;
    if (!(record->flags & AIC_RECORD_MARKED))
        log->newest_unmarked = record->first;
}

AIC_INLINE void widen(aic_log *log, const aic_record *record) {
    log->start = aic_earlier(log->start, record->range.start);
    log->end = aic_later(log->end, record->end);
}

/* `log` is NULL if the history has none for the event yet. */
__attribute__((noinline)) static bool join_or_append(aic_history *history, aic_log *log,
                                                     const aic_event *event) {
    const aic_record *record = &event->record;
    if (!log && !(log = open_log(history, event)))
        return false;
    widen(log, record);
    /* Nobody can tell apart accesses with no signal between them, so they join at no loss. */
    uint64_t published = event->order->published[event->agent];
    if (log->newest > published && join(log, log->count, published, record, event->clock))
        return true;
    if (log->count == log->capacity && !make_room(history, log, event))
        return false;
    if (log->clocks)
        log->clocks[log->count] = *event->clock;
    append(log, record);
    return true;
}

bool aic_history_add(aic_history *history, const aic_event *event) {
    aic_log *log = find_log(history, event);
    if (!log || log->newest > event->order->published[event->agent] ||
        log->count == log->capacity || log->clocks)
        return join_or_append(history, log, event);
    widen(log, &event->record);
    append(log, &event->record);
    return true;
}

void aic_history_release(aic_history *history) {
    for (aic_use use = 0; use < AIC_USE_COUNT; use++) {
        for (aic_log *log = history->of_use[use], *next; log; log = next) {
            next = log->next_of_use;
            free(log->records);
            free(log->clocks);
            free(log);
        }
    }
    free(history->of_core);
    aic_set_release(&history->dropped[0]);
    aic_set_release(&history->dropped[1]);
    *history = (aic_history){0};
}
