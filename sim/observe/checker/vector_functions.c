/* Findings about what one vector function does in UB. A call that repeats an earlier one is not
 * looked at again, since it would give the same. */
#include "sim/observe/checker/function_order.h"
#include "sim/observe/checker/state.h"

static const struct {
    const char *noun, *note, *name;
} streams[AIC_STREAM_COUNT] = {
    [AIC_VECTOR_LOADS] = {"load", "loaded here", "VEC_LOAD"},
    [AIC_VECTOR_STORES] = {"store", "stored here", "VEC_STORE"},
    [AIC_SCALAR_LOADS] = {"scalar load", "loaded here", "SCALAR_LOAD"},
    [AIC_SCALAR_STORES] = {"scalar store", "stored here", "SCALAR_STORE"},
};

/* A load that could still pass its store is an error. Once the engine's windows cannot hold them
 * both, and for a store, which seldom passes anything, a device gives the right result by luck.
 * Nor does a load mean to use what it finds past the end of its tensor. */
static bool depends_on_timing(const aic_core *core, aic_function_race race,
                              const aic_function_note *later) {
    const aic_chip *chip = &core->machine->chip;
    return aic_is_load(later) &&
           race.distance <= chip->register_window + chip->register_ub_window &&
           !aic_tensor_ends_between(core, later->address, race.earlier->address);
}

static void report_race(aic_core *core, aic_function_race race, const aic_function_note *later) {
    const aic_function_note *earlier = race.earlier;
    char message[160], fix[160];
    aic_place places[] = {{core, later->site, streams[later->kind].note},
                          {core, earlier->site, streams[earlier->kind].note}};
    aic_finding finding = {.severity =
                               depends_on_timing(core, race, later) ? AIC_ERROR : AIC_WARNING,
                           .kind = AIC_KIND_RACE,
                           .message = message,
                           .fix = fix,
                           .places = places,
                           .place_count = 2};
    if (aic_findings_fold(core->machine->findings, &finding))
        return;
    snprintf(message, sizeof message,
             "a %s may overtake an earlier %s at UB address %u, within one vector function",
             streams[later->kind].noun, streams[earlier->kind].noun,
             earlier->address > later->address ? earlier->address : later->address);
    snprintf(fix, sizeof fix, "put LocalMemBar<MemType::%s, MemType::%s>() between them",
             streams[earlier->kind].name, streams[later->kind].name);
    aic_findings_add(core->machine->findings, &finding);
}

static void warn(aic_core *core, aic_site site, const char *message, const char *fix) {
    aic_findings_add(core->machine->findings,
                     &(aic_finding){.severity = AIC_WARNING,
                                    .kind = AIC_KIND_UNINITIALISED,
                                    .message = message,
                                    .fix = fix,
                                    .places = &(aic_place){core, site, NULL},
                                    .place_count = 1});
}

static void report_lost_tail(aic_core *core, const aic_function_note *note) {
    char message[160];
    snprintf(message, sizeof message,
             "the last %u bytes of an unaligned store never reach UB address %u", note->bytes,
             note->address);
    warn(core, note->site, message, "end each run of unaligned stores with StoreUnAlignPost");
}

void aic_check_function_notes(aic_observer *self, aic_core *core, const aic_function_note *notes,
                              uint32_t count, uint32_t first_number) {
    aic_checker *checker = (aic_checker *)self;
    if (!checker->function_order && !(checker->function_order = aic_function_order_create(
                                          core->machine->chip.buffer_bytes[AIC_UB]))) {
        aic_out_of_memory(core->machine);
        return;
    }
    for (const aic_function_note *note = notes; note < notes + count; note++) {
        if (aic_is_store(note))
            aic_follow_function_store(core, note->site, note->address, note->address + note->bytes);
        aic_function_race race = aic_order_note(checker->function_order, note, first_number++);
        if (race.earlier)
            report_race(core, race, note);
        else if (note->kind == AIC_NOTE_LOST_TAIL)
            report_lost_tail(core, note);
        else if (note->kind == AIC_NOTE_UNPRIMED_LOAD)
            warn(core, note->site,
                 "an unaligned load's register was not prepared for its address, so a device would "
                 "give other bytes for the first block",
                 "call LoadUnAlignPre with this address first");
    }
}
