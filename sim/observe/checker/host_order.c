/* Races between tasks: launches and copies in different streams, and the host's own accesses. Each
 * leaves a visit on the allocations that it touched, until the host has waited for it. */
#include "sim/observe/checker/host_order.h"

#include <stdlib.h>

/* The oldest visits to an allocation beyond these are forgotten. */
#define KEPT_VISITS 32

typedef struct aic_visit {
    struct aic_visit *next;
    aic_position position; /* with its own copy of what it knew */
    char *kernel;          /* NULL for a copy, or the host */
    aic_history history;   /* a launch's; its logs no longer lead to cores */
    aic_range range;       /* the others' */
    aic_use use;
    bool frees;
    uint64_t known[];
} aic_visit;

static void free_visit(aic_visit *visit) {
    aic_history_release(&visit->history);
    free(visit->kernel);
    free(visit);
}

static bool conflict(aic_use a, aic_use b) {
    return !(aic_only_reads(a) && aic_only_reads(b)) &&
           !(a == AIC_USE_ATOMIC && b == AIC_USE_ATOMIC) && a != AIC_USE_WRITE_BACK &&
           b != AIC_USE_WRITE_BACK;
}

typedef struct {
    aic_range shared;
    aic_use uses[2]; /* of the earlier visit, and of the later */
    aic_spot spot;   /* of the later, if that is a launch */
} meeting;

static bool meets_range(const aic_visit *visit, const aic_range *range, aic_use use,
                        meeting *found) {
    aic_record wanted = {.range = *range, .end = aic_range_end(range)};
    found->uses[0] = visit->use;
    found->uses[1] = use;
    if (!visit->kernel)
        return conflict(visit->use, use) &&
               aic_ranges_overlap(&visit->range, range, &found->shared);
    for (aic_use own = 0; own < AIC_USE_COUNT; own++) {
        const aic_byte_set *dropped = &visit->history.dropped[!aic_only_reads(own)];
        const aic_log *log = conflict(own, use) ? visit->history.of_use[own] : NULL;
        found->uses[0] = own;
        found->shared = aic_run(range->start, range->bytes);
        if (log && dropped->whole && use != AIC_USE_ATOMIC &&
            aic_set_finds_in_range(dropped, range, aic_space_base(AIC_GM, range->start), true))
            return true;
        for (; log; log = log->next_of_use)
            if (aic_log_may_hold(log, 0, &wanted) && aic_log_find(log, 0, &wanted, &found->shared))
                return true;
    }
    return false;
}

static bool meets(const aic_visit *earlier, const aic_visit *later, meeting *found) {
    if (!later->kernel)
        return meets_range(earlier, &later->range, later->use, found);
    for (aic_use use = 0; use < AIC_USE_COUNT; use++) {
        for (const aic_log *log = later->history.of_use[use]; log; log = log->next_of_use) {
            for (const aic_record *record = log->records; record < log->records + log->count;
                 record++) {
                found->spot = (aic_spot){log->order->core, record->site, record->block};
                if (!(record->flags & AIC_RECORD_ORDERING) &&
                    meets_range(earlier, &record->range, use, found))
                    return true;
            }
        }
    }
    return false;
}

static bool is_host(const aic_visit *visit) {
    return visit->position.stamp.stream == AIC_HOST_PARTY;
}

static void say_party(aic_draft *draft, const aic_visit *visit) {
    if (is_host(visit))
        aic_draft_say(draft, "the host");
    else
        aic_draft_say(draft, "%s%s in stream %u", visit->kernel ? "kernel " : "a copy",
                      visit->kernel ? visit->kernel : "", visit->position.stamp.stream);
}

static const char *verb(const aic_visit *visit, aic_use use) {
    return visit->frees ? "frees" : aic_only_reads(use) ? "reads" : "writes";
}

static void report(aic_checker *checker, const aic_visit *earlier, const aic_visit *later,
                   const meeting *found) {
    aic_draft draft;
    /* Freed memory keeps its bytes until it is allocated again, and many programs count on that. */
    bool frees = earlier->frees || later->frees;
    aic_draft_begin(&draft, frees ? AIC_WARNING : AIC_ERROR, AIC_KIND_RACE);
    aic_draft_place(&draft, found->spot, NULL);
    say_party(&draft, later);
    aic_draft_say(&draft, " %s ", verb(later, found->uses[1]));
    aic_draft_bytes(&draft, checker->machine, AIC_GM, found->shared);
    aic_draft_say(&draft, " that ");
    say_party(&draft, earlier);
    aic_draft_say(&draft, " %s, and nothing orders the two", verb(earlier, found->uses[0]));
    if (is_host(earlier) || is_host(later))
        aic_draft_fix(&draft, "wait for the stream first, with aclrtSynchronizeStream");
    else
        aic_draft_fix(&draft, "use one stream, or record an event after the one and have the other "
                              "stream wait for it with aclrtStreamWaitEvent");
    aic_draft_add(checker, &draft);
}

/* Takes over the visit. Tasks run when the host waits, so either may have been submitted first. */
static void add_visit(aic_checker *checker, uint32_t index, aic_visit *visit) {
    aic_visit **link = &checker->allocations[index].visits;
    bool has_raced = false;
    visit->next = *link;
    *link = visit;
    link = &visit->next;
    for (uint32_t count = 1; *link; count++) {
        aic_visit *other = *link;
        meeting found = {0};
        if (!has_raced && !aic_precedes(other->position.stamp, &visit->position) &&
            !aic_precedes(visit->position.stamp, &other->position) && meets(other, visit, &found)) {
            report(checker, other, visit, &found);
            has_raced = true;
        }
        if (count < KEPT_VISITS) {
            link = &other->next;
        } else {
            *link = other->next;
            free_visit(other);
        }
    }
}

static aic_visit *create_visit(aic_checker *checker, const aic_position *by) {
    aic_visit *visit = calloc(1, sizeof *visit + by->count * sizeof *by->known);
    if (!aic_has_memory(checker, visit != NULL) || !visit)
        return NULL;
    visit->position = (aic_position){by->stamp, by->count, visit->known};
    memcpy(visit->known, by->known, by->count * sizeof *by->known);
    return visit;
}

void aic_visit_by_launch(aic_checked_launch *launch) {
    for (aic_usage *usage = launch->usages; usage; usage = usage->next_of_launch) {
        aic_visit *visit = usage->index == launch->launch->constants
                               ? NULL
                               : create_visit(launch->checker, launch->launch->position);
        if (!visit)
            continue;
        visit->history = usage->history;
        usage->history = (aic_history){0};
        visit->kernel = strdup(launch->launch->entry->name);
        add_visit(launch->checker, usage->index, visit);
    }
}

void aic_visit_by_host(aic_checker *checker, const aic_position *by, aic_range bytes,
                       aic_host_act act) {
    aic_visit *visit = bytes.bytes ? create_visit(checker, by) : NULL;
    if (!visit)
        return;
    visit->range = bytes;
    visit->use = act == AIC_HOST_READS ? AIC_USE_READ : AIC_USE_WRITE;
    visit->frees = act == AIC_HOST_FREES;
    add_visit(checker, aic_gm_index(bytes.start), visit);
}

/* A task that is still to run may have been submitted before the host's wait. */
static bool is_behind_all(const aicsim *machine, const aic_visit *visit, const aic_position *host) {
    for (const aicsim_task *task = machine->streams.first; task; task = task->next)
        if (!aic_precedes(visit->position.stamp, &task->position))
            return false;
    return aic_precedes(visit->position.stamp, host);
}

void aic_drop_visits(aic_checker *checker, uint32_t index, const aic_position *host) {
    for (aic_visit **link = &checker->allocations[index].visits, *visit; (visit = *link);) {
        if (host && !is_behind_all(checker->machine, visit, host)) {
            link = &visit->next;
            continue;
        }
        *link = visit->next;
        free_visit(visit);
    }
}
