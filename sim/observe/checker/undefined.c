/* Follows undefined bytes through buffers and GM. Carrying them along is no fault. */
#include "sim/observe/checker/state.h"

static aic_shadow *shadow_of(aic_checked_core *owner, aic_space space, uint64_t address) {
    return space == AIC_GM ? &aic_checked_gm(owner->checker, address)->shadow
                           : &owner->buffers[space].shadow;
}

aic_shadow *aic_shadow_at(aic_checked_core *owner, aic_space space, uint64_t address) {
    aic_shadow *shadow = shadow_of(owner, space, address);
    if (shadow->defined.whole)
        return shadow;
    const aicsim *machine = owner->checker->machine;
    uint64_t bytes = space == AIC_GM ? aic_gm_reach(aic_gm_nearest(&machine->gm, address), false)
                                     : machine->chip.buffer_bytes[space];
    return aic_has_memory(owner->checker, aic_shadow_init(shadow, bytes)) ? shadow : NULL;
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

void aic_write_defined(aic_checked_core *owner, aic_space space, const aic_range *range) {
    if (aic_is_all_defined(shadow_of(owner, space, range->start)))
        return;
    aic_shadow *shadow = aic_shadow_at(owner, space, range->start);
    /* On chip, the same bytes are written again and again, so looking first saves work. */
    if (shadow && (space == AIC_GM || aic_has_undefined(owner, space, range)))
        aic_set_put_range(&shadow->defined, range, aic_space_base(space, range->start), true);
}

/* Fresh GM is often zero, and hosts often clear workspaces in ways that a job does not say. */
aic_origin_id aic_origin_read(aic_checked_core *owner, aic_space space, uint64_t address,
                              aic_spot spot) {
    aic_origins *origins = &owner->checker->origins;
    aic_origin_id id = aic_shadow_origin(shadow_of(owner, space, address),
                                         address - aic_space_base(space, address));
    if (id >= origins->first_current)
        return id;
    return aic_origin_intern(origins, (aic_origin){.kind = AIC_FROM_UNWRITTEN,
                                                   .spots = {spot},
                                                   .is_doubtful = space == AIC_GM,
                                                   .space = space,
                                                   .address = address});
}

void aic_write_undefined(aic_checked_core *owner, aic_space space, aic_range run,
                         aic_origin_id origin, aic_spot spot) {
    aic_checker *checker = owner->checker;
    uint64_t start = run.start - aic_space_base(space, run.start), end = start + run.bytes;
    if (origin && space == AIC_GM) {
        aic_origin stored = checker->origins.list[origin];
        stored.store = spot;
        origin = aic_origin_intern(&checker->origins, stored);
        aic_span *bounds = &aic_checked_gm(checker, run.start)->made_undefined;
        bounds->start = bounds->end ? aic_earlier(bounds->start, start) : start;
        bounds->end = aic_later(bounds->end, end);
    }
    aic_shadow *shadow = origin ? aic_shadow_at(owner, space, run.start) : NULL;
    if (shadow)
        aic_has_memory(checker, aic_shadow_undefine(shadow, start, end, origin));
}

/* The address of the byte that comes `offset` bytes into a range. */
static uint64_t address_in(const aic_range *range, uint64_t offset) {
    uint64_t address = range->start + offset % range->bytes, run = offset / range->bytes;
    for (int level = 0; level < AIC_RANGE_LEVELS && run; run /= range->count[level++])
        address += run % range->count[level] * range->stride[level];
    return address;
}

/* `first` is how far into the destination this access of it starts. */
static void write_taint(aic_checked_core *core, const aic_access *access, uint64_t first,
                        const aic_taint *taint, aic_spot spot) {
    const aic_range *range = &access->range;
    uint64_t end = aic_earlier(taint->end, first + aic_range_bytes(range));
    for (uint64_t at = aic_later(taint->start, first), bytes; at < end; at += bytes) {
        bytes = aic_earlier(end - at, range->bytes - (at - first) % range->bytes);
        aic_write_undefined(aic_owner_of(core, access), access->space,
                            aic_run(address_in(range, at - first), bytes), taint->origin, spot);
    }
}

static void write_taints(aic_checked_core *core, const aic_step *step) {
    const aic_taints *taints = &core->checker->taints;
    aic_operand dst = aic_destination_of(step->footprint);
    aic_spot spot = aic_spot_at(step->core, step->op->site);
    uint64_t first = 0;
    for (const aic_access *access = dst.accesses; access < dst.accesses + dst.count; access++) {
        for (uint32_t i = 0; i < taints->count; i++)
            write_taint(core, access, first, &taints->list[i], spot);
        first += aic_range_bytes(&access->range);
    }
}

static void write_filler(aic_checked_core *core, const aic_step *step, const aic_access *access) {
    aic_spot spot = aic_spot_at(step->core, step->op->site);
    aic_origin filler = {.kind = AIC_FROM_FILLER,
                         .spots = {spot},
                         .space = access->space,
                         .address = access->range.start};
    aic_taint all = {0, UINT64_MAX, aic_origin_intern(&core->checker->origins, filler)};
    write_taint(core, access, 0, &all, spot);
}

static bool is_all_solid(const aic_checked_core *core, const aic_footprint *footprint) {
    for (uint32_t i = 0; i < footprint->count; i++) {
        const aic_access *access = &footprint->accesses[i];
        if (access->space == AIC_GM || access->peer != AIC_OWN || access->is_filler ||
            !aic_is_solid(&core->buffers[access->space].shadow, access->range.start,
                          aic_range_end(&access->range)))
            return false;
    }
    return true;
}

/* An update leaves its undefined bytes as they were, so it need not be read or defined. */
void aic_pass_on_undefined(aic_checked_core *core, const aic_step *step) {
    if (is_all_solid(core, step->footprint))
        return;
    const aic_access *accesses = step->footprint->accesses;
    const aic_access *end = accesses + step->footprint->count;
    bool reads_undefined = false;
    for (const aic_access *access = accesses; access < end; access++) {
        if (access->mode != AIC_READ)
            continue;
        if (access->space == AIC_GM)
            aic_undefine_past_end(core, &access->range, step->op->site);
        reads_undefined = reads_undefined || aic_has_undefined(aic_owner_of(core, access),
                                                               access->space, &access->range);
    }
    if (reads_undefined)
        aic_find_taints(core, step);
    for (const aic_access *access = accesses; access < end; access++) {
        if (access->is_filler)
            write_filler(core, step, access);
        else if (access->mode == AIC_WRITE)
            aic_write_defined(aic_owner_of(core, access), access->space, &access->range);
    }
    if (reads_undefined)
        write_taints(core, step);
}
