/* Follows undefined bytes through buffers and GM. Carrying them along is no fault. */
#include "sim/observe/checker/undefined.h"

#include "sim/observe/checker/replay.h"

static aic_shadow *shadow_of(aic_checked_core *owner, aic_space space, uint64_t address) {
    return space == AIC_GM ? &aic_checked_gm(owner->checker, address)->shadow
                           : &owner->buffers[space].shadow;
}

static aic_shadow *with_storage(aic_checker *checker, aic_shadow *shadow, uint64_t bytes) {
    return shadow->defined.whole || aic_has_memory(checker, aic_shadow_init(shadow, bytes)) ? shadow
                                                                                            : NULL;
}

aic_shadow *aic_gm_shadow(aic_checker *checker, uint32_t index) {
    return with_storage(checker, &checker->allocations[index].shadow,
                        aic_gm_reach(&checker->machine->gm.allocations[index], false));
}

aic_shadow *aic_shadow_at(aic_checked_core *owner, aic_space space, uint64_t address) {
    aic_checker *checker = owner->checker;
    return space == AIC_GM ? aic_gm_shadow(checker, aic_gm_index(address))
                           : with_storage(checker, &owner->buffers[space].shadow,
                                          checker->machine->chip.buffer_bytes[space]);
}

bool aic_has_undefined(aic_checked_core *owner, aic_space space, const aic_range *range) {
    aic_shadow *shadow = shadow_of(owner, space, range->start);
    if (!shadow->defined.whole)
        return !shadow->starts_defined;
    uint64_t end = aic_range_end(range);
    if (space != AIC_GM &&
        (aic_is_solid(shadow, range->start, end) || aic_becomes_solid(shadow, range->start, end)))
        return false;
    return aic_set_finds_in_range(&shadow->defined, range, aic_space_base(space, range->start),
                                  false);
}

bool aic_has_defined(aic_checked_core *owner, aic_space space, const aic_range *range) {
    const aic_shadow *shadow = shadow_of(owner, space, range->start);
    if (!shadow->defined.whole)
        return shadow->starts_defined;
    return aic_set_finds_in_range(&shadow->defined, range, aic_space_base(space, range->start),
                                  true);
}

void aic_write_defined(aic_checked_core *owner, aic_space space, const aic_range *range) {
    if (aic_is_all_defined(shadow_of(owner, space, range->start)))
        return;
    aic_shadow *shadow = aic_shadow_at(owner, space, range->start);
    /* On chip, the same bytes are written again and again, so looking first saves work. */
    if (shadow && (space == AIC_GM || aic_has_undefined(owner, space, range)))
        aic_set_put_range(&shadow->defined, range, aic_space_base(space, range->start), true);
}

aic_origin_id aic_origin_read(aic_checked_core *owner, aic_space space, uint64_t address,
                              aic_spot spot) {
    aic_origin_id id = aic_shadow_origin(shadow_of(owner, space, address),
                                         address - aic_space_base(space, address));
    if (id && owner->checker->origins.list[id].launch == owner->launch)
        return id;
    aic_origin read = {.kind = id && space == AIC_GM ? AIC_FROM_EARLIER : AIC_FROM_UNWRITTEN,
                       .spots = {spot},
                       .is_doubtful = id && space != AIC_GM,
                       .space = space,
                       .address = address};
    return aic_origin_intern(owner->launch, read);
}

void aic_write_undefined(aic_checked_core *owner, aic_space space, aic_range run,
                         aic_origin_id origin, aic_spot spot) {
    aic_checker *checker = owner->checker;
    uint64_t start = run.start - aic_space_base(space, run.start), end = start + run.bytes;
    aic_usage *usage = space == AIC_GM ? aic_usage_at(owner->launch, run.start) : NULL;
    if (usage) {
        aic_origin stored = checker->origins.list[origin];
        stored.store = spot;
        origin = aic_origin_intern(owner->launch, stored);
        aic_span *bounds = &usage->made_undefined;
        bounds->start = bounds->end ? aic_earlier(bounds->start, start) : start;
        bounds->end = aic_later(bounds->end, end);
    }
    aic_shadow *shadow = aic_shadow_at(owner, space, run.start);
    if (shadow)
        aic_has_memory(checker, aic_shadow_undefine(shadow, start, end, origin));
}

void aic_leave_undefined(aic_checked_core *core, const aic_step *step, const aic_access *bytes,
                         aic_origin origin) {
    aic_checked_core *owner = aic_owner_of(core, bytes);
    if (core->checker->replay) {
        const aic_lane *lane = &step->core->lanes[step->pipe];
        aic_slot *slot = aic_lane_slot(lane, lane->started);
        if (origin.kind == AIC_FROM_ECHO)
            aic_echo_after(core->checker->replay, owner, slot, &bytes->range);
        else
            aic_fill_after(core->checker->replay, owner, slot, bytes->space, &bytes->range);
        return;
    }
    origin.spots[0] = aic_spot_at(step->core, step->op->site);
    origin.space = bytes->space;
    origin.address = bytes->range.start;
    aic_origin_id id = aic_origin_intern(core->launch, origin);
    AIC_FOR_EACH_RUN (at, &bytes->range)
        aic_write_undefined(owner, bytes->space, aic_run(at, bytes->range.bytes), id,
                            origin.spots[0]);
}

/* A job's outputs start as zeros, which a device does not promise. */
static void warn_of_zeros(aic_checked_core *core, aic_range run, aic_spot spot) {
    aic_draft draft;
    aic_draft_begin(&draft, AIC_WARNING, AIC_KIND_UNINITIALISED);
    aic_draft_place(&draft, spot, NULL);
    if (aic_draft_is_repeat(core->checker, &draft))
        return;
    aic_draft_say(&draft, "an atomic update starts from ");
    aic_draft_bytes(&draft, core->checker->machine, AIC_GM, run);
    aic_draft_say(&draft,
                  ", which nothing has cleared; they are zeros here, but anything on a device");
    aic_draft_fix(&draft, "clear them in the kernel and then SyncAll, or give the output an "
                          "\"input\" if the host clears it");
    aic_draft_add(core->checker, &draft);
}

void aic_check_cleared(aic_checked_core *core, const aic_range *range, aic_site site) {
    const aic_checked_allocation *allocation = aic_checked_gm(core->checker, range->start);
    const aic_usage *usage = aic_usage_at(core->launch, range->start);
    if (!usage || (!allocation->expects_writes && !aic_has_undefined(core, AIC_GM, range)))
        return;
    uint64_t base = aic_gm_base(usage->index);
    aic_spot spot = aic_spot_at(core->order.core, site);
    AIC_FOR_EACH_RUN (at, range) {
        AIC_FOR_EACH_STRETCH (first, &usage->written, at - base, at - base + range->bytes, false) {
            aic_origin origin = {.kind = AIC_FROM_UNCLEARED,
                                 .spots = {spot},
                                 .space = AIC_GM,
                                 .address = base + first.start};
            if (allocation->expects_writes) {
                warn_of_zeros(core, aic_run(origin.address, first.bytes), spot);
                return;
            }
            AIC_FOR_EACH_STRETCH (run, &allocation->shadow.defined, first.start,
                                  first.start + first.bytes, false)
                aic_write_undefined(core, AIC_GM, aic_run(base + run.start, run.bytes),
                                    aic_origin_intern(core->launch, origin), spot);
        }
    }
}

static bool is_all_solid(const aic_checked_core *core, const aic_footprint *footprint) {
    AIC_FOR_EACH_ACCESS (access, footprint) {
        if (access->space == AIC_GM || access->peer != AIC_OWN || access->is_filler ||
            !aic_is_solid(&core->buffers[access->space].shadow, access->range.start, access->end))
            return false;
    }
    return true;
}

static bool reads_undefined(aic_checked_core *core, const aic_step *step) {
    bool does = false;
    AIC_FOR_EACH_ACCESS (access, step->footprint) {
        if (access->space == AIC_GM && access->mode == AIC_READ)
            aic_undefine_past_end(core, &access->range, step->op->site);
        else if (access->space == AIC_GM)
            aic_keep_old_bytes(core, &access->range, 0);
        if (access->mode == AIC_ATOMIC)
            aic_check_cleared(core, &access->range, step->op->site);
        if (access->mode == AIC_READ && !does)
            does = aic_has_undefined(aic_owner_of(core, access), access->space, &access->range);
    }
    return does;
}

/* The origin of the special registers that the instruction reads, if they are undefined. */
static aic_origin_id read_results(aic_checked_core *core, const aic_step *step) {
    aic_operation operation = step->op->operation;
    aic_origin_id origin = core->results_origin;
    if (operation == core->results_writer)
        core->results_origin = AIC_NO_ORIGIN;
    return operation == AIC_OP_vsel_cmpmask || operation == AIC_OP_store_cmpmask ? origin
                                                                                 : AIC_NO_ORIGIN;
}

static void write_taints(aic_checked_core *core, const aic_step *step, bool of_echoes) {
    const aic_taints *taints = &core->checker->taints;
    aic_spot spot = aic_spot_at(step->core, step->op->site);
    for (uint32_t i = 0; i < taints->count; i++) {
        const aic_taint *taint = &taints->list[i];
        if (aic_is_idle_echo(&core->checker->origins.list[taint->origin]) != of_echoes)
            continue;
        aic_write_undefined(aic_owner_of(core, &(aic_access){.peer = taint->peer}), taint->space,
                            aic_run(taint->start, taint->bytes),
                            of_echoes && aic_exposes_echo(core->checker, step->op, taint)
                                ? aic_origin_doubted(core->launch, taint->origin)
                                : taint->origin,
                            spot);
    }
}

/* An update leaves its undefined bytes as they were, so it need not be read or defined. */
__attribute__((noinline)) static void pass_on(aic_checked_core *core, const aic_step *step,
                                              aic_origin_id given) {
    bool follows = !core->checker->replay;
    bool is_tainted = follows && (reads_undefined(core, step) || given);
    if (is_tainted)
        aic_find_taints(core, step, given);
    AIC_FOR_EACH_ACCESS (access, step->footprint) {
        if (access->is_filler)
            aic_leave_undefined(core, step, access, (aic_origin){.kind = AIC_FROM_FILLER});
        else if (access->mode == AIC_WRITE && follows)
            aic_write_defined(aic_owner_of(core, access), access->space, &access->range);
    }
    if (!is_tainted)
        return;
    /* A block keeps its last origin, and an idle echo must not hide another. */
    write_taints(core, step, true);
    write_taints(core, step, false);
}

/* What a gather does not name may be undefined. */
__attribute__((noinline)) static void pass_on_exactly(aic_checked_core *core, const aic_step *step,
                                                      aic_origin_id given) {
    aic_step exact = *step;
    aic_footprint *listed = &core->checker->listed;
    if (reads_undefined(core, step) && aic_footprint_of(step->op, &step->core->memory, listed))
        exact.footprint = listed;
    pass_on(core, &exact, given);
}

void aic_pass_on_undefined(aic_checked_core *core, const aic_step *step) {
    aic_origin_id given = core->results_origin ? read_results(core, step) : AIC_NO_ORIGIN;
    if (given || !is_all_solid(core, step->footprint))
        (step->footprint->unread_bytes ? pass_on_exactly : pass_on)(core, step, given);
}
