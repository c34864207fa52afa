/* Puts findings together. */
#include "sim/engine/kernel/source.h"
#include "sim/observe/checker/replay.h"

#include <stdarg.h>

void aic_draft_begin(aic_draft *draft, aic_severity severity, aic_finding_kind kind) {
    draft->finding = (aic_finding){.severity = severity,
                                   .kind = kind,
                                   .message = draft->message,
                                   .places = draft->places,
                                   .blocks = draft->blocks};
    draft->message[0] = draft->fix[0] = '\0';
}

void aic_draft_place(aic_draft *draft, aic_spot spot, const char *note) {
    if (!spot.core || draft->finding.place_count == AIC_DRAFT_PLACES)
        return;
    draft->blocks[draft->finding.place_count] = spot.block;
    draft->places[draft->finding.place_count++] = (aic_place){spot.core, spot.site, note};
}

void aic_draft_say(aic_draft *draft, const char *format, ...) {
    size_t used = strlen(draft->message);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(draft->message + used, sizeof draft->message - used, format, arguments);
    va_end(arguments);
}

void aic_draft_fix(aic_draft *draft, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(draft->fix, sizeof draft->fix, format, arguments);
    va_end(arguments);
    draft->finding.fix = draft->fix;
}

void aic_draft_bytes(aic_draft *draft, const aicsim *machine, aic_space space, aic_range run) {
    uint64_t start = run.start - aic_space_base(space, run.start);
    const aic_allocation *allocation =
        space == AIC_GM ? aic_gm_nearest(&machine->gm, run.start) : NULL;
    if (allocation)
        aic_draft_say(draft, "bytes [%" PRIu64 ", %" PRIu64 ") of '%s'", start, start + run.bytes,
                      allocation->name);
    else
        aic_draft_say(draft, "%s bytes [%" PRIu64 ", %" PRIu64 ")", aic_space_names[space], start,
                      start + run.bytes);
}

bool aic_is_library_site(aic_spot spot) {
    aic_frame frames[AIC_MAX_FRAMES];
    return aic_source_frames(spot.core->image->source, NULL,
                             (aic_site){spot.site.pc, AIC_ROOT_CONTEXT}, frames) &&
           frames[0].is_library;
}

/* NULL for what a replay finds again, or finds only because of its experiment. */
static aic_findings *findings_for(const aic_checker *checker, const aic_draft *draft) {
    const aic_replay *replay = checker->replay;
    if (!replay)
        return checker->machine->findings;
    bool counts = replay->experiment.reports_coherence && draft->finding.kind == AIC_KIND_COHERENCE;
    return counts ? replay->original->checker->machine->findings : NULL;
}

bool aic_draft_is_repeat(aic_checker *checker, const aic_draft *draft) {
    aic_findings *findings = findings_for(checker, draft);
    return !findings || aic_findings_fold(findings, &draft->finding);
}

void aic_draft_add(aic_checker *checker, const aic_draft *draft) {
    aic_findings *findings = findings_for(checker, draft);
    if (findings)
        aic_findings_add(findings, &draft->finding);
}
