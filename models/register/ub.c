/* A vector function's way to UB: checks, and findings about the order of its accesses. */
#include "models/register/masks.h"

#include <stdio.h>

static bool is_legal(aic_register_unit *unit, const aic_ub_access *access, unsigned alignment,
                     aic_access_mode mode) {
    if (access->address + access->bytes <= unit->ub_bytes && !(access->address & (alignment - 1)))
        return true;
    return aic_check_access(unit->footprint,
                            &(aic_access){mode == AIC_READ ? "its source" : "its destination",
                                          aic_run(access->address, access->bytes), alignment,
                                          .space = AIC_UB, .mode = mode});
}

static void report_race(aic_register_unit *unit, const aic_ub_access *earlier,
                        const aic_ub_access *later, bool is_error) {
    static const struct {
        const char *noun, *note, *name;
    } streams[AIC_STREAM_COUNT] = {
        [AIC_VECTOR_LOADS] = {"load", "loaded here", "VEC_LOAD"},
        [AIC_VECTOR_STORES] = {"store", "stored here", "VEC_STORE"},
        [AIC_SCALAR_LOADS] = {"scalar load", "loaded here", "SCALAR_LOAD"},
        [AIC_SCALAR_STORES] = {"scalar store", "stored here", "SCALAR_STORE"},
    };
    uint32_t address = earlier->address > later->address ? earlier->address : later->address;
    char message[160];
    char fix[160];
    snprintf(message, sizeof message,
             "a %s may overtake an earlier %s at UB address %u, within one vector function",
             streams[later->stream].noun, streams[earlier->stream].noun, address);
    snprintf(fix, sizeof fix, "put LocalMemBar<MemType::%s, MemType::%s>() between them",
             streams[earlier->stream].name, streams[later->stream].name);
    aic_register_finding finding = {.kind = AIC_KIND_RACE,
                                    .is_error = is_error,
                                    .message = message,
                                    .fix = fix,
                                    .site = later->site,
                                    .note = streams[later->stream].note,
                                    .earlier_site = earlier->site,
                                    .earlier_note = streams[earlier->stream].note};
    unit->job->client.report(unit->job->client.owner, &finding);
}

/* A load that could still pass its store is an error. Once the engine's windows cannot hold them
 * both, and for a store, which seldom passes anything, a device gives the right result by luck. */
static bool depends_on_timing(const aic_register_unit *unit, const aic_ub_access *earlier,
                              const aic_ub_access *later) {
    uint32_t place = earlier - unit->accesses.recent;
    uint32_t distance = (unit->accesses.count - place) % AIC_REMEMBERED_ACCESSES;
    return (later->stream == AIC_VECTOR_LOADS || later->stream == AIC_SCALAR_LOADS) &&
           distance <= unit->chip->register_window + unit->chip->register_ub_window;
}

/* A loop repeats its race, and a report is slow. */
static void note_race(aic_register_unit *unit, const aic_ub_access *earlier,
                      const aic_ub_access *later) {
    bool is_error = depends_on_timing(unit, earlier, later);
    uint64_t race = (uint64_t)earlier->site.pc << 32 | later->site.pc | is_error;
    uint64_t *seen =
        &unit->races_seen[(earlier->site.pc * 7 + later->site.pc) / 4 % AIC_RACES_SEEN];
    if (*seen != race)
        report_race(unit, earlier, later, is_error);
    *seen = race;
}

const uint8_t *aic_ub_load(aic_register_unit *unit, const aic_ub_access *load, unsigned alignment) {
    if (!is_legal(unit, load, alignment, AIC_READ))
        return NULL;
    const aic_ub_access *earlier = aic_note_load(&unit->accesses, load);
    if (earlier)
        note_race(unit, earlier, load);
    /* Code loads whole registers where it needs only their first lanes. The rest may well be in
     * another tensor that is being filled, and that is no race. */
    if (load->bytes > 2 * AIC_BLOCK_BYTES)
        unit->unused_blocks = load->bytes / AIC_BLOCK_BYTES;
    else
        aic_note_use(&unit->accesses, load->address, load->bytes);
    unit->address = load->address;
    unit->sources.newest_load = unit->accesses.count;
    return unit->ub + load->address;
}

/* How far into its source at `place` an instruction looks. */
static uint32_t bytes_needed(aic_register_unit *unit, const aic_plan *plan, int place) {
    const aic_npu_instruction *in = &plan->instruction;
    bool takes_first = (in->operation == AIC_OP_reg_store && in->flags == AIC_STORE_FIRST) ||
                       (in->operation == AIC_OP_reg_broadcast && !in->flags);
    if (takes_first)
        return aic_size_of(in->type);
    if (in->operation == AIC_OP_reg_store_unaligned && aic_xreg(unit, in, 3) < AIC_VREG_BYTES)
        return aic_xreg(unit, in, 3);
    if (plan->mask_place < 0 || (in->operation == AIC_OP_reg_select && place == 2))
        return AIC_VREG_BYTES;
    aic_mask mask = aic_preg(unit, in, plan->mask_place);
    return (aic_mask_extent(&mask) + plan->lane_bytes - 1) & -plan->lane_bytes;
}

void aic_use_loaded_sources(aic_register_unit *unit, const aic_plan *plan) {
    for (int place = 0; plan->shape[place]; place++) {
        aic_provenance *origin = &unit->origins[plan->instruction.registers[place]];
        if ((plan->shape[place] != 'v' && plan->shape[place] != 'A') || !origin->blocks)
            continue;
        uint32_t needed = bytes_needed(unit, plan, place);
        uint32_t bytes = aic_groups(needed * origin->blocks, AIC_BLOCKS_PER_REGISTER);
        if (bytes)
            aic_note_use(&unit->accesses, origin->address, bytes);
        if (needed == AIC_VREG_BYTES)
            origin->blocks = 0;
    }
}

uint8_t *aic_ub_store(aic_register_unit *unit, const aic_ub_access *store, unsigned alignment,
                      const uint32_t *enabled) {
    if (!is_legal(unit, store, alignment, AIC_WRITE))
        return NULL;
    const aic_ub_access *earlier =
        aic_note_store(&unit->accesses, store, enabled, unit->sources.newest_load);
    if (earlier)
        note_race(unit, earlier, store);
    unit->address = store->address;
    return unit->ub + store->address;
}

void aic_register_warn(aic_register_unit *unit, aic_site site, aic_finding_kind kind,
                       const char *message, const char *fix) {
    aic_register_finding finding = {.kind = kind, .message = message, .fix = fix, .site = site};
    unit->job->client.report(unit->job->client.owner, &finding);
}

void aic_lose_tail(aic_register_unit *unit, aic_held_tail *tail) {
    char message[160];
    snprintf(message, sizeof message,
             "the last %u bytes of an unaligned store never reach UB address %u",
             tail->access.bytes, tail->access.address);
    tail->ticket = 0;
    if (!unit->footprint->is_rejected)
        aic_register_warn(unit, tail->access.site, AIC_KIND_UNINITIALISED, message,
                          "end each run of unaligned stores with StoreUnAlignPost");
}
