/* Undefined bytes and the host: it defines them, moves them, and reads them back. */
#include "sim/observe/checker/undefined.h"

void aic_follow_host_write(aic_checker *checker, uint64_t address, uint64_t bytes) {
    uint32_t index = aic_gm_index(address);
    aic_checked_allocation *allocation = &checker->allocations[index];
    aic_shadow *shadow = &allocation->shadow;
    uint64_t start = address - aic_gm_base(index);
    allocation->expects_writes = allocation->is_fresh = false;
    if (bytes == checker->machine->gm.allocations[index].bytes) {
        aic_shadow_release(shadow);
        shadow->starts_defined = true;
    } else if (!aic_is_all_defined(shadow) && aic_gm_shadow(checker, index)) {
        aic_set_put(&shadow->defined, start, start + bytes, true);
    }
}

/* The two sides may overlap, so the undefined runs are listed first. */
void aic_follow_host_copy(aic_checker *checker, const aicsim_copy *copy) {
    uint32_t from = aic_gm_index(copy->from), to = aic_gm_index(copy->to);
    uint64_t start = copy->from - aic_gm_base(from), shift = copy->to - aic_gm_base(to) - start;
    const aic_shadow *source = aic_is_all_defined(&checker->allocations[from].shadow)
                                   ? NULL
                                   : aic_gm_shadow(checker, from);
    checker->taints.count = 0;
    for (aic_range run = aic_run(start, 0);
         source &&
         (run = aic_next_undefined(source, run.start + run.bytes, start + copy->bytes)).bytes;) {
        run.bytes = aic_earlier(run.bytes, UINT32_MAX);
        aic_origin_id id = aic_shadow_origin(source, run.start);
        aic_add_taint(
            checker, (aic_taint){.start = run.start + shift,
                                 .bytes = (uint32_t)run.bytes,
                                 .origin = checker->origins.list[id].launch ? AIC_ANY_ORIGIN : id});
    }
    aic_follow_host_write(checker, copy->to, copy->bytes);
    for (uint32_t i = 0; i < checker->taints.count; i++) {
        const aic_taint *taint = &checker->taints.list[i];
        aic_shadow *shadow = aic_gm_shadow(checker, to);
        if (shadow)
            aic_has_memory(checker,
                           aic_shadow_undefine(shadow, taint->start, taint->start + taint->bytes,
                                               taint->origin));
    }
}

/* It may well drop them. But if it compares them with zeros, this tells why it fails. */
static void warn_of_gaps(aic_checker *checker, uint64_t address, uint64_t bytes) {
    aic_checked_allocation *allocation = aic_checked_gm(checker, address);
    uint64_t base = aic_space_base(AIC_GM, address), start = address - base;
    if (!allocation->may_show_gaps || allocation->is_fresh ||
        aic_is_all_defined(&allocation->shadow) || !allocation->shadow.defined.whole)
        return;
    aic_range gap = aic_run(start, 0);
    do
        gap = aic_next_undefined(&allocation->shadow, gap.start + gap.bytes, start + bytes);
    while (gap.bytes && aic_shadow_origin(&allocation->shadow, gap.start) != AIC_NO_ORIGIN);
    if (!gap.bytes)
        return;
    allocation->may_show_gaps = false;
    aic_draft draft;
    aic_draft_begin(&draft, AIC_WARNING, AIC_KIND_UNINITIALISED);
    aic_draft_say(&draft, "the host reads ");
    aic_draft_bytes(&draft, checker->machine, AIC_GM, aic_run(base + gap.start, gap.bytes));
    aic_draft_say(&draft, ", which nothing has written");
    aic_draft_fix(&draft, "read only what the kernel writes, or call aclrtMemset first; these are "
                          "0xff here, and often but not always zeros on a device");
    aic_draft_add(checker, &draft);
}

void aic_check_host_read(aic_checker *checker, uint64_t address, uint64_t bytes) {
    const aic_shadow *shadow = &aic_checked_gm(checker, address)->shadow;
    uint64_t start = address - aic_space_base(AIC_GM, address);
    warn_of_gaps(checker, address, bytes);
    for (aic_range run = aic_run(start, 0);
         shadow->origins &&
         (run = aic_next_undefined(shadow, run.start + run.bytes, start + bytes)).bytes;) {
        aic_origin *origin = &checker->origins.list[aic_shadow_origin(shadow, run.start)];
        if (origin->held)
            aic_findings_add_held(checker->machine->findings, origin->held);
        origin->held = NULL;
    }
}
