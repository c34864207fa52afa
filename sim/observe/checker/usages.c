/* What each running launch does to each allocation, and the bytes that it replaces there. */
#include "sim/observe/checker/state.h"

#include <stdlib.h>

/* What a launch keeps of the bytes that it overwrites. Those of an allocation that it has not read
 * are seldom missed, so fewer of them are worth the copy. */
#define MOST_KEPT (UINT64_C(32) << 20)
#define MOST_KEPT_UNREAD (UINT64_C(2) << 20)

aic_usage *aic_open_usage(aic_checked_launch *launch, uint32_t index) {
    aic_checker *checker = launch->checker;
    aic_checked_allocation *allocation = &checker->allocations[index];
    aic_usage *usage = calloc(1, sizeof *usage);
    aic_log **logs = usage ? calloc(checker->machine->core_count, sizeof(aic_log *)) : NULL;
    if (!logs) {
        free(usage);
        aic_has_memory(checker, false);
        return NULL;
    }
    usage->next_of_allocation = allocation->usages;
    usage->next_of_launch = launch->usages;
    usage->launch = launch;
    usage->index = index;
    usage->history = (aic_history){.of_core = logs,
                                   .bytes = aic_gm_reach(aic_memory_of(usage), false),
                                   .remembers_all = launch->remembers_all};
    usage->old.were_fresh = allocation->is_fresh;
    return allocation->usages = launch->usages = usage;
}

aic_byte_set *aic_usage_set(const aic_usage *usage, aic_byte_set *set) {
    bool has_storage = set->whole || aic_set_init(set, usage->history.bytes);
    return aic_has_memory(usage->launch->checker, has_storage) ? set : NULL;
}

static void keep_run(aic_usage *usage, aic_range run) {
    aic_old_bytes *old = &usage->old;
    aic_allocation *memory = aic_memory_of(usage);
    usage->launch->bytes_kept += run.bytes;
    bool has_room = usage->launch->bytes_kept <= (old->were_read ? MOST_KEPT : MOST_KEPT_UNREAD);
    if (has_room && !old->bytes)
        old->bytes = malloc(aic_gm_reach(memory, true));
    if (!has_room || !old->bytes || !aic_usage_set(usage, &old->kept)) {
        old->some_are_given_up = true;
        return;
    }
    aic_gm_materialise(memory);
    memcpy(old->bytes + run.start, memory->data + run.start, run.bytes);
    aic_set_put(&old->kept, run.start, run.start + run.bytes, true);
}

static void keep_defined(aic_usage *usage, aic_range run) {
    const aic_shadow *shadow = &usage->launch->checker->allocations[usage->index].shadow;
    if (aic_is_all_defined(shadow)) {
        keep_run(usage, run);
        return;
    }
    AIC_FOR_EACH_STRETCH (defined, &shadow->defined, run.start, run.start + run.bytes, true)
        keep_run(usage, defined);
}

static void flip_back(aic_old_bytes *old, aic_range run, uint64_t start, uint64_t flipped) {
    AIC_FOR_EACH_STRETCH (kept, &old->kept, run.start, run.start + run.bytes, true)
        for (uint64_t at = kept.start; at < kept.start + kept.bytes; at++)
            old->bytes[at] ^= (uint8_t)(flipped >> 8 * (at - start));
}

void aic_keep_old_bytes(aic_checked_core *core, const aic_range *range, uint64_t flipped) {
    aic_checker *checker = core->checker;
    aic_usage *usage = aic_usage_at(core->launch, range->start);
    aic_checked_gm(checker, range->start)->is_fresh = false;
    if (!usage || usage->old.were_fresh || usage->old.some_are_given_up || checker->replay ||
        checker->machine->options.timing_only)
        return;
    AIC_FOR_EACH_RUN (at, range) {
        uint64_t start = at - aic_gm_base(usage->index);
        AIC_FOR_EACH_STRETCH (run, &usage->written, start, start + range->bytes, false) {
            keep_defined(usage, run);
            if (flipped)
                flip_back(&usage->old, run, start, flipped);
        }
    }
}

void aic_close_usages(aic_checked_launch *launch) {
    for (aic_usage *usage; (usage = launch->usages); free(usage)) {
        launch->usages = usage->next_of_launch;
        aic_usage **link = &launch->checker->allocations[usage->index].usages;
        while (*link != usage)
            link = &(*link)->next_of_allocation;
        *link = usage->next_of_allocation;
        aic_history_release(&usage->history);
        aic_set_release(&usage->written);
        aic_set_release(&usage->differing);
        aic_set_release(&usage->old.kept);
        free(usage->old.bytes);
    }
}
