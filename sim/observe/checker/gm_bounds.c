/* Accesses that run past the end of a GM allocation, but not so far that they stop the run. */
#include "sim/observe/checker/undefined.h"

/* A device's allocator cuts blocks out of large pages, so a read this near to one finds memory. */
#define MAPPED_BYTES 4096

static bool is_mapped(const aic_checker *checker, uint64_t address, uint64_t excess) {
    return aic_checked_gm(checker, address)->is_paged && excess < MAPPED_BYTES;
}

static void report_overrun(aic_checker *checker, const aic_event *event, uint64_t size,
                           uint64_t excess) {
    const aic_record *record = &event->record;
    bool is_read = aic_only_reads(event->use);
    /* Rounding a copy up to whole blocks stays within the padding that aclrtMalloc adds. Any other
     * tensor may have a neighbour there, which only a read leaves unharmed. */
    bool is_padding = excess < AIC_BLOCK_BYTES && record->operation &&
                      (is_read || is_mapped(checker, record->range.start, excess));
    bool is_followed = is_read && is_mapped(checker, record->range.start, excess);
    aic_draft draft;
    aic_draft_begin(&draft, is_padding || is_followed ? AIC_WARNING : AIC_ERROR, AIC_KIND_BOUNDS);
    aic_draft_place(&draft, aic_spot_of(event), NULL);
    if (aic_draft_is_repeat(checker, &draft))
        return;
    aic_draft_say(&draft, "%s %s ",
                  record->operation ? aic_table[record->operation].name : "the scalar unit",
                  is_read ? "reads" : "writes");
    aic_draft_bytes(&draft, checker->machine, AIC_GM,
                    aic_run(record->range.start, record->end - record->range.start));
    aic_draft_say(&draft, ", which has %" PRIu64, size);
    if (excess < AIC_BLOCK_BYTES && record->operation)
        aic_draft_fix(&draft, "aclrtMalloc pads by a block, but a tensor may have a neighbour "
                              "there; DataCopyPad moves an exact length");
    else if (is_followed)
        aic_draft_fix(&draft, "read less or allocate more; a device seldom faults so near the "
                              "end, but the bytes are undefined, and using them is an error");
    aic_draft_add(checker, &draft);
}

void aic_check_gm_bounds(aic_checker *checker, const aic_event *event) {
    uint64_t start = event->record.range.start;
    uint64_t size = aic_gm_nearest(&checker->machine->gm, start)->bytes;
    uint64_t end = event->record.end - aic_space_base(AIC_GM, start);
    if (end > size && event->use != AIC_USE_WRITE_BACK)
        report_overrun(checker, event, size, end - size);
}

void aic_undefine_past_end(aic_checked_core *core, const aic_range *read, aic_site site) {
    aic_checker *checker = core->checker;
    uint64_t base = aic_space_base(AIC_GM, read->start), end = aic_range_end(read) - base;
    uint64_t size = aic_gm_nearest(&checker->machine->gm, base)->bytes;
    if (end <= size || (end - size >= AIC_BLOCK_BYTES && !is_mapped(checker, base, end - size)))
        return;
    aic_origin past_end = {.kind = AIC_FROM_PAST_END,
                           .spots = {aic_spot_at(core->order.core, site)},
                           .space = AIC_GM,
                           .address = base + size};
    aic_write_undefined(core, AIC_GM, aic_run(base + size, end - size),
                        aic_origin_intern(core->launch, past_end), (aic_spot){0});
}
