/* Two unordered writes. They matter only if their bytes differ, which shows when the last lands. */
#include "sim/observe/checker/state.h"

typedef void run_visitor(const aic_conflict *conflict, aic_range run, void *context);

static void visit_shared_runs(const aic_conflict *conflict, run_visitor *visit, void *context) {
    const aic_range *range = &conflict->current.record.range;
    AIC_FOR_EACH_RUN (at, range) {
        aic_range rest = aic_run(at, range->bytes), shared;
        while (rest.bytes && aic_ranges_overlap(&conflict->logged.record.range, &rest, &shared)) {
            visit(conflict, shared, context);
            rest.start = shared.start + shared.bytes;
            rest.bytes = at + range->bytes - rest.start;
        }
    }
}

static void undefine_run(const aic_conflict *conflict, aic_range run, void *origin) {
    aic_write_undefined(conflict->owner, conflict->current.space, run, *(aic_origin_id *)origin,
                        aic_spot_of(&conflict->current));
}

static void digest_run(const aic_conflict *conflict, aic_range run, void *context) {
    const aic_memory *memory = &conflict->owner->order.core->memory;
    aic_space space = conflict->current.space;
    const uint8_t *bytes =
        space == AIC_GM ? aic_global(memory, run.start) : aic_local(memory, space, run.start);
    uint64_t *digest = context;
    for (uint64_t i = 0; i < run.bytes; i += sizeof(uint64_t)) {
        uint64_t word = 0;
        memcpy(&word, bytes + i, aic_earlier(sizeof word, run.bytes - i));
        *digest = (*digest ^ *digest >> 29 ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    }
}

static void mask_run(const aic_conflict *conflict, aic_range run, void *context) {
    *(uint64_t *)context |= UINT64_MAX >> (64 - run.bytes)
                                              << (run.start - conflict->current.record.range.start);
}

static void conclude(aic_checker *checker, const aic_conflict *conflict, aic_origin_id origin,
                     bool differ) {
    if (origin)
        checker->origins.list[origin].writes_differ |= differ;
    else if (differ)
        aic_report_conflict(checker, conflict, AIC_ERROR, NULL);
    else
        aic_report_conflict(
            checker, conflict, AIC_WARNING,
            conflict->logged.use == AIC_USE_READ || conflict->current.use == AIC_USE_READ
                ? "the write changes none of the bytes in this run"
                : "both write the same bytes in this run, so the result is determined");
}

/* The logged write, if it is still to land, and will do so after the current access if that is a
 * write. */
static aic_slot *landing_later(const aic_conflict *conflict) {
    const aic_event *logged = &conflict->logged, *current = &conflict->current;
    const aic_core *core = logged->order->core, *rival = current->order->core;
    const aic_lane *lane = &core->lanes[aic_agent_pipe(logged->agent)];
    if (logged->use == AIC_USE_READ)
        return NULL;
    bool is_any_time = !current->record.operation || current->use == AIC_USE_READ;
    bool loses_ties = core != rival ? core->id > rival->id : logged->agent > current->agent;
    for (uint64_t number = lane->started; number-- > lane->retired;) {
        aic_slot *slot = aic_lane_slot(lane, number);
        if (slot->has_effect && slot->op.sequence >= logged->record.first &&
            slot->op.sequence <= logged->record.last &&
            (logged->space != AIC_GM || aic_ranges_overlap(&slot->gm, &conflict->shared, NULL)))
            return is_any_time || slot->end + loses_ties > current->lands_at ? slot : NULL;
    }
    return NULL;
}

static void compare(aic_checker *checker, const aic_conflict *conflict, aic_origin_id origin) {
    const aic_event *current = &conflict->current;
    aic_slot *slot = landing_later(conflict);
    const aic_core *core = (slot ? conflict->logged.order : current->order)->core;
    if (!slot && current->use == AIC_USE_READ) { /* what the write replaced is gone */
        conclude(checker, conflict, origin, true);
        return;
    }
    if (!slot && !current->record.operation) {
        uint64_t shared = 0;
        visit_shared_runs(conflict, mask_run, &shared);
        /* Bytes that a line only carries match a copy's by the luck of when it was fetched. */
        bool is_lucky = conflict->logged.use == AIC_USE_WRITE && shared & ~current->stored;
        conclude(checker, conflict, origin, shared & current->changed || is_lucky);
        return;
    }
    if (!slot)
        slot = aic_lane_slot(&core->lanes[current->agent], core->lanes[current->agent].started);
    if (!slot->has_effect) { /* an eager instruction, which is too late to watch */
        conclude(checker, conflict, origin, true);
    } else if (checker->collision_count < AIC_MAX_COLLISIONS) {
        slot->is_watched = true;
        checker->collisions[checker->collision_count++] =
            (aic_collision){*conflict, core, slot->op.sequence, 0, origin};
    }
}

/* Cores may also keep notes for themselves in one line, which nothing reads from GM afterwards. */
static bool is_scratch(const aic_checker *checker, const aic_conflict *conflict) {
    if (conflict->current.space != AIC_GM)
        return true;
    const aic_allocation *allocation =
        aic_gm_nearest(&checker->machine->gm, conflict->shared.start);
    aic_use use = conflict->current.use;
    return use == conflict->logged.use &&
           (use == AIC_USE_WRITE_BACK ? !allocation->is_output : allocation->is_workspace);
}

static aic_origin_id leave_undefined(aic_checker *checker, const aic_conflict *conflict) {
    aic_report_conflict(checker, conflict, AIC_WARNING,
                        "if they differ, the bytes are undefined, and using them is an error");
    aic_origin_id origin = aic_origin_intern(
        &checker->origins,
        (aic_origin){.kind = AIC_FROM_COLLISION,
                     .spots = {aic_spot_of(&conflict->current), aic_spot_of(&conflict->logged)},
                     .space = conflict->current.space,
                     .address = conflict->shared.start,
                     .is_of_lines = conflict->current.use == AIC_USE_WRITE_BACK});
    visit_shared_runs(conflict, undefine_run, &origin);
    return origin;
}

void aic_judge_writes(aic_checker *checker, const aic_conflict *conflict) {
    const aicsim *machine = checker->machine;
    bool has_data = !machine->options.timing_only;
    if (conflict->current.space == AIC_GM) {
        aic_checked_gm(checker, conflict->shared.start)->has_collided = true;
        has_data |= !aic_gm_nearest(&machine->gm, conflict->shared.start)->is_unknown;
    }
    if (is_scratch(checker, conflict)) {
        aic_origin_id origin = leave_undefined(checker, conflict);
        if (has_data && origin && !checker->origins.list[origin].writes_differ)
            compare(checker, conflict, origin);
    } else if (has_data) {
        compare(checker, conflict, AIC_NO_ORIGIN);
    } else {
        aic_report_conflict(checker, conflict, AIC_WARNING,
                            "this is an error if the bytes differ, which only a full run can tell");
    }
}

void aic_watch_collisions(aic_checker *checker, const aic_core *core, const aic_op *op,
                          bool has_landed) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < checker->collision_count; i++) {
        aic_collision *collision = &checker->collisions[i];
        if (collision->core == core && collision->sequence == op->sequence) {
            uint64_t digest = 1;
            visit_shared_runs(&collision->conflict, digest_run, &digest);
            if (has_landed) {
                conclude(checker, &collision->conflict, collision->origin,
                         digest != collision->digest);
                continue;
            }
            collision->digest = digest;
        }
        if (kept++ != i)
            checker->collisions[kept - 1] = *collision;
    }
    checker->collision_count = kept;
}
