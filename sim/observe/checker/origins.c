/* Where undefined bytes came from, and how a finding tells of that. */
#include "sim/observe/checker/undefined.h"

#include <stdlib.h>

static bool same_origin(const aic_origin *a, const aic_origin *b) {
    return aic_same_site(a->spots[0].site, b->spots[0].site) &&
           aic_same_site(a->spots[1].site, b->spots[1].site) &&
           aic_same_site(a->store.site, b->store.site) && a->kind == b->kind &&
           a->is_doubtful == b->is_doubtful && a->launch == b->launch;
}

aic_origin_id aic_origin_intern(aic_checked_launch *launch, aic_origin origin) {
    aic_origins *origins = &launch->checker->origins;
    origin.launch = launch;
    if (same_origin(&origins->list[origins->last_found], &origin))
        return origins->last_found;
    for (aic_origin_id id = launch->origins; id; id = origins->list[id].next)
        if (same_origin(&origins->list[id], &origin))
            return origins->last_found = id;
    if (!origins->first_free && origins->count == AIC_MAX_ORIGINS)
        return AIC_ANY_ORIGIN;
    aic_origin_id id = origins->first_free ? origins->first_free : (aic_origin_id)origins->count++;
    origins->first_free = origins->first_free ? origins->list[id].next : AIC_NO_ORIGIN;
    origin.next = launch->origins;
    origin.held = NULL;
    origin.is_reported = false;
    origins->list[id] = origin;
    return launch->origins = origins->last_found = id;
}

aic_origin_id aic_origin_doubted(aic_checked_launch *launch, aic_origin_id id) {
    aic_origin doubted = launch->checker->origins.list[id];
    if (!id || doubted.is_doubtful)
        return id;
    doubted.is_doubtful = true;
    return aic_origin_intern(launch, doubted);
}

static void clear_from_shadow(const aic_usage *usage) {
    const aic_checker *checker = usage->launch->checker;
    aic_origin_id *ids = checker->allocations[usage->index].shadow.origins;
    for (uint64_t block = usage->made_undefined.start / AIC_BLOCK_BYTES;
         ids && block * AIC_BLOCK_BYTES < usage->made_undefined.end; block++) {
        const aic_origin *origin = &checker->origins.list[ids[block]];
        if (origin->launch == usage->launch && !origin->held)
            ids[block] = AIC_ANY_ORIGIN;
    }
}

/* The bytes stay undefined. Only the findings about those that the host has not read are lost. */
static void start_afresh(aic_checker *checker) {
    aic_origins *origins = &checker->origins;
    for (uint32_t index = 1; index < checker->allocation_count; index++)
        aic_shadow_forget_origins(&checker->allocations[index].shadow);
    for (uint32_t id = AIC_ANY_ORIGIN + 1; id < origins->count; id++)
        aic_held_finding_free(origins->list[id].held);
    *origins = (aic_origins){.list = origins->list, .count = AIC_ANY_ORIGIN + 1};
}

void aic_close_origins(aic_checked_launch *launch) {
    aic_checker *checker = launch->checker;
    aic_origins *origins = &checker->origins;
    for (const aic_usage *usage = launch->usages; usage; usage = usage->next_of_launch)
        clear_from_shadow(usage);
    for (aic_origin_id id; (id = launch->origins);) {
        aic_origin *origin = &origins->list[id];
        launch->origins = origin->next;
        origin->launch = NULL;
        origins->outliving += origin->held != NULL;
        if (!origin->held) {
            origin->next = origins->first_free;
            origins->first_free = id;
        }
    }
    if (origins->outliving > AIC_MAX_ORIGINS / 2 && !checker->machine->running->next)
        start_afresh(checker);
}

bool aic_open_origins(aic_origins *origins) {
    *origins = (aic_origins){.list = calloc(AIC_MAX_ORIGINS, sizeof(aic_origin)),
                             .count = AIC_ANY_ORIGIN + 1};
    if (origins->list)
        origins->list[AIC_ANY_ORIGIN].is_doubtful = true;
    return origins->list != NULL;
}

void aic_release_origins(aic_origins *origins) {
    for (uint32_t id = 1; origins->list && id < origins->count; id++)
        aic_held_finding_free(origins->list[id].held);
    free(origins->list);
}

static const struct {
    aic_finding_kind kind;
    const char *which, *notes[2], *fix;
} tellings[AIC_ORIGIN_KINDS] = {
    [AIC_FROM_UNWRITTEN] = {AIC_KIND_UNINITIALISED,
                            "nothing had written",
                            {"it is first read here"},
                            "write the whole length first, padding included, or use only the "
                            "elements that were written, as DataCopyPad can"},
    [AIC_FROM_EARLIER] = {AIC_KIND_UNINITIALISED,
                          "an earlier launch left undefined",
                          {"it is first read here"},
                          "have the earlier kernel store a value there, or do not use those bytes"},
    [AIC_FROM_UNCLEARED] =
        {AIC_KIND_UNINITIALISED,
         "nothing had cleared for the atomic update",
         {"it is updated here"},
         "clear it first, with aclrtMemset, or in the kernel followed by SyncAll"},
    [AIC_FROM_FILLER] = {AIC_KIND_UNINITIALISED,
                         "is padding with no set value",
                         {"the padding is added here"},
                         "give the copy a padding value, or leave the padding out"},
    [AIC_FROM_ECHO] =
        {AIC_KIND_UNINITIALISED,
         "is padding that only repeats the first element of its row",
         {"the padding is added here"},
         "give the copy rightPadding and a padding value, or use only the elements that it loads"},
    [AIC_FROM_TRUNCATION] =
        {AIC_KIND_UNINITIALISED,
         "a copy left out, since its count is rounded down to blocks of 32 bytes",
         {"this is the copy"},
         "copy with DataCopyPad, which moves any number of elements"},
    [AIC_FROM_SCRATCH] = {AIC_KIND_UNINITIALISED,
                          "a library call had taken as scratch",
                          {"this is the call"},
                          "keep data out of the call's scratch; without a scratch tensor it takes "
                          "the UB that no allocator has handed out"},
    [AIC_FROM_PAST_END] = {AIC_KIND_BOUNDS,
                           "is past its end",
                           {"it is read here"},
                           "keep the copy inside the allocation"},
    [AIC_FROM_OVERRUN] = {AIC_KIND_BOUNDS,
                          "a write past the end of another tensor destroyed",
                          {"this write runs past its tensor", "the lost data was written here"},
                          "make that tensor larger, or take fewer elements"},
    [AIC_FROM_RACE] = {AIC_KIND_RACE,
                       "a race left undefined",
                       {"one access is here", "the other is here"},
                       "order the two, as the warning about them says"},
    [AIC_FROM_STACK] = {AIC_KIND_UNINITIALISED,
                        NULL,
                        {"it is loaded here"},
                        "give the variable or member a value before it is used"},
    [AIC_FROM_LINES] = {AIC_KIND_COHERENCE,
                        "two cores' lines of the data cache left undefined",
                        {"one store is here", "the other is here"},
                        "keep the two apart, as the warning about them says"},
};

void aic_draft_origin(aic_draft *draft, const aic_checker *checker, aic_origin_id id) {
    const aic_origin *origin = &checker->origins.list[id];
    if (id <= AIC_ANY_ORIGIN)
        return;
    const aic_allocation *allocation =
        origin->space == AIC_GM ? aic_gm_nearest(&checker->machine->gm, origin->address) : NULL;
    const char *quote = allocation ? "'" : "";
    draft->finding.kind = tellings[origin->kind].kind;
    if (origin->kind == AIC_FROM_STACK)
        aic_draft_say(draft,
                      "\nthe source is a variable or member on the stack that was never set");
    else
        aic_draft_say(draft, "\nthe source is byte %" PRIu64 " of %s%s%s, which %s",
                      origin->address - aic_space_base(origin->space, origin->address), quote,
                      allocation ? allocation->name : aic_space_names[origin->space], quote,
                      tellings[origin->kind].which);
    if (origin->reader && origin->spots[0].core->threads)
        aic_draft_say(draft, "; %s reads it",
                      aic_name_thread(origin->spots[0].core->threads, origin->reader - 1).text);
    for (int i = 0; i < 2; i++)
        if (!draft->finding.place_count ||
            !aic_same_site(origin->spots[i].site, draft->places[0].site))
            aic_draft_place(draft, origin->spots[i], tellings[origin->kind].notes[i]);
    aic_draft_fix(draft, "%s", tellings[origin->kind].fix);
}
