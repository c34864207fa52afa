/* Turns the places of a finding into source lines, while its launch still runs. */
#include "sim/engine/kernel/source.h"
#include "sim/engine/machine.h"
#include "sim/findings/stored_finding.h"

#include <stdlib.h>

static char *copy(const char *text) {
    return text ? strdup(text) : NULL;
}

static size_t user_frames(const aic_place *place, aic_frame frames[AIC_MAX_FRAMES]) {
    const aic_core *core = place->core;
    size_t all = aic_source_frames(core->image->source, core->launch->calls, place->site, frames);
    size_t count = 0;
    for (size_t i = 0; i < all; i++)
        if (frames[i].file && !frames[i].is_library)
            frames[count++] = frames[i];
    return count;
}

static void locate(aic_location *location, const aic_place *place) {
    const aic_core *core = place->core;
    aic_frame frames[AIC_MAX_FRAMES];
    location->line_count = aic_earlier(user_frames(place, frames), AIC_CHAIN_LINES);
    for (size_t i = 0; i < location->line_count; i++)
        location->lines[i] =
            (aic_source_line){copy(frames[i].file), copy(frames[i].function), frames[i].line};
    memcpy(location->core, core->name, sizeof location->core);
    location->block = core->sprs[AIC_SPR_BLOCK_IDX];
    location->pc = place->site.pc;
    location->note = copy(place->note);
}

static aic_stored_finding resolve(const aic_finding *finding) {
    aic_stored_finding stored = {.severity = finding->severity,
                                 .kind = finding->kind,
                                 .message = copy(finding->message),
                                 .fix = copy(finding->fix),
                                 .times = 1,
                                 .locations =
                                     calloc(finding->place_count + 1, sizeof(aic_location)),
                                 .stops_run = finding->stops_run};
    if (finding->place_count) {
        const aic_launch *launch = finding->places[0].core->launch;
        stored.kernel = copy(launch->entry->name);
        stored.launch = launch->number;
    }
    for (size_t i = 0; stored.locations && i < finding->place_count; i++) {
        locate(&stored.locations[stored.location_count++], &finding->places[i]);
        if (finding->blocks)
            stored.locations[i].block = finding->blocks[i];
    }
    return stored;
}

static uint64_t mix(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ hash >> 32;
}

/* 0 for a finding that is never folded. */
static uint64_t key_of(const aic_finding *finding) {
    if (finding->stops_run || finding->place_count == 0)
        return 0;
    uint64_t key = mix(mix(1 + finding->kind, 0), finding->severity);
    key = mix(key, finding->places[0].core->launch->number);
    for (const aic_place *place = finding->places; place < finding->places + finding->place_count;
         place++)
        key =
            mix(mix(key, place->core->kind), (uint64_t)place->site.context << 32 | place->site.pc);
    return key;
}

bool aic_findings_fold(aic_findings *findings, const aic_finding *finding) {
    return aic_findings_count_again(findings, key_of(finding));
}

void aic_findings_add(aic_findings *findings, const aic_finding *finding) {
    if (!aic_findings_fold(findings, finding))
        aic_findings_keep(findings, resolve(finding), key_of(finding));
}

bool aic_findings_suppress(const aic_findings *findings, const aic_finding *finding) {
    return findings->suppression_count && aic_findings_would_drop(findings, resolve(finding));
}

aic_held_finding *aic_findings_hold(const aic_finding *finding) {
    aic_held_finding *held = malloc(sizeof *held);
    if (held)
        *held = resolve(finding);
    return held;
}
