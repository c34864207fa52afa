/* Finds offsets that wrap around in 32 bits. Only an allocation of more than 4 GiB can hide one, so
 * only then is the scalar unit watched. The marks travel like undefined values. */
#include "sim/observe/checker/undefined.h"

bool aic_can_hide_wraps(const aic_gm *gm) {
    for (uint32_t index = 1; gm->bytes > UINT32_MAX && index < gm->count; index++)
        if (gm->allocations[index].bytes > UINT32_MAX)
            return true;
    return false;
}

static aic_origin_id mark(aic_checked_core *core, aic_origin_kind kind) {
    const aic_core *own = core->order.core;
    return aic_origin_intern(
        core->launch,
        (aic_origin){.kind = kind, .spots = {aic_spot_at(own, aic_hart_site(&own->hart))}});
}

static bool is_32_bits(int64_t value) {
    return value >= INT32_MIN && value <= (int64_t)UINT32_MAX;
}

/* Whether the instruction looks only at the low half of its first operand. */
static bool takes_low_half(const aic_rv_instruction *in) {
    const char *name = aic_rv_table[in->id].name;
    return (name[strlen(name) - 1] == 'w' && !strchr(aic_rv_table[in->id].syntax, '(')) ||
           (in->id == AIC_RV_slli && in->immediate >= 32);
}

/* Compilers leave the upper half of a 32-bit result in its register until something needs it gone,
 * so a value first counts as wide, and as wrapped once that half is dropped. */
aic_origin_id aic_follow_wraps(aic_checked_core *core, const aic_rv_instruction *in,
                               aic_origin_id origin) {
    const uint64_t *x = core->order.core->hart.x;
    int64_t first = (int32_t)x[in->rs1], second = (int32_t)x[in->rs2];
    const aic_origin *source = &core->checker->origins.list[core->taint.x[in->rs1]];
    if (source->kind == AIC_FROM_WIDE && takes_low_half(in) && !is_32_bits((int64_t)x[in->rs1])) {
        aic_origin wrapped = *source;
        wrapped.kind = AIC_FROM_WRAP;
        return aic_origin_intern(core->launch, wrapped);
    }
    switch (in->id) {
    case AIC_RV_mulw:
        return is_32_bits(first * second) ? origin : mark(core, AIC_FROM_WRAP);
    case AIC_RV_slliw:
        return is_32_bits(first * (INT64_C(1) << in->immediate)) ? origin
                                                                 : mark(core, AIC_FROM_WRAP);
    case AIC_RV_mul:
        return origin || is_32_bits((int64_t)(x[in->rs1] * x[in->rs2])) ? origin
                                                                        : mark(core, AIC_FROM_WIDE);
    case AIC_RV_addw: /* an offset that grows in steps passes 2^31 first */
        if (first > 0 && second > 0 && first + second > INT32_MAX)
            return mark(core, AIC_FROM_WIDE);
        bool is_wide = core->checker->origins.list[origin].kind == AIC_FROM_WIDE;
        return is_wide && (first < 0) != (second < 0) && first + second >= 0
                   ? mark(core, AIC_FROM_WRAP)
                   : origin;
    default:
        return origin;
    }
}

void aic_report_wrap(aic_checked_core *core, aic_origin_id id) {
    const aic_core *own = core->order.core;
    aic_draft draft;
    aic_draft_begin(&draft, AIC_WARNING, AIC_KIND_BOUNDS);
    aic_draft_place(&draft, core->checker->origins.list[id].spots[0], NULL);
    aic_draft_place(&draft, aic_spot_at(own, aic_hart_site(&own->hart)),
                    "the address is used here");
    aic_draft_say(&draft,
                  "the arithmetic behind an address overflows 32 bits, so the offset wraps around");
    aic_draft_fix(&draft, "make an operand uint64_t before the product or the sum");
    aic_draft_add(core->checker, &draft);
}
