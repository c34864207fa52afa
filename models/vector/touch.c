#include "models/vector/touch.h"

#include <inttypes.h>

/* The bytes that one repeat touches, from its start, as runs in order. */
typedef struct {
    unsigned count;
    struct {
        uint32_t at;
        uint32_t bytes;
    } runs[AIC_REPEAT_BYTES / 2];
} run_list;

static void add_run(run_list *list, uint32_t at, uint32_t bytes) {
    if (list->count && list->runs[list->count - 1].at + list->runs[list->count - 1].bytes == at) {
        list->runs[list->count - 1].bytes += bytes;
        return;
    }
    list->runs[list->count].at = at;
    list->runs[list->count++].bytes = bytes;
}

static void add_lanes(run_list *list, const aic_strided *operand, unsigned first, unsigned end) {
    unsigned end_byte = aic_lane_bytes(operand, end);
    for (unsigned at = first * operand->bits / 8; at < end_byte;) {
        unsigned block_end = (at | (operand->block_bytes - 1U)) + 1;
        unsigned next = block_end < end_byte ? block_end : end_byte;
        add_run(list, aic_place_in_repeat(operand, at), next - at);
        at = next;
    }
}

static void list_runs(run_list *list, const aic_strided *operand, const aic_lane_mask *mask) {
    list->count = 0;
    if (mask->is_prefix || operand->bits == 1) {
        add_lanes(list, operand, 0, mask->span);
        return;
    }
    for (unsigned word = 0; word < 2; word++) {
        uint64_t firsts = mask->bits[word] & ~(mask->bits[word] << 1);
        uint64_t lasts = mask->bits[word] & ~(mask->bits[word] >> 1);
        for (; firsts; firsts &= firsts - 1, lasts &= lasts - 1)
            add_lanes(list, operand, 64 * word + __builtin_ctzll(firsts),
                      64 * word + __builtin_ctzll(lasts) + 1);
    }
}

static bool is_regular(const run_list *list) {
    for (unsigned i = 1; i < list->count; i++)
        if (list->runs[i].bytes != list->runs[0].bytes || list->runs[i].at < list->runs[i - 1].at ||
            list->runs[i].at - list->runs[i - 1].at != list->runs[1].at - list->runs[0].at)
            return false;
    return true;
}

static void touch_repeats(aic_footprint *footprint, aic_ub_use access, const aic_strided *operand,
                          const aic_lane_mask *mask, uint64_t start, uint32_t count) {
    if (mask->is_prefix && aic_is_contiguous(operand, mask->span)) {
        aic_touch_range(
            footprint, access,
            aic_rows(start, aic_lane_bytes(operand, mask->span), count, operand->repeat_stride));
        return;
    }
    run_list list;
    list_runs(&list, operand, mask);
    if (list.count && is_regular(&list)) {
        uint32_t step = list.count > 1 ? list.runs[1].at - list.runs[0].at : 0;
        aic_range repeat = aic_rows(start + list.runs[0].at, list.runs[0].bytes, list.count, step);
        aic_touch_range(footprint, access, aic_repeated(repeat, count, operand->repeat_stride));
        return;
    }
    for (uint64_t repeat = 0; repeat < count; repeat++)
        for (unsigned i = 0; i < list.count; i++)
            aic_touch_range(footprint, access,
                            aic_run(start + repeat * operand->repeat_stride + list.runs[i].at,
                                    list.runs[i].bytes));
}

/* One past its last byte. */
static uint64_t end_of_repeat(const aic_strided *operand, uint32_t repeat, unsigned span) {
    return operand->start + (uint64_t)repeat * operand->repeat_stride +
           aic_place_in_repeat(operand, aic_lane_bytes(operand, span) - 1) + 1;
}

void aic_touch_strided(aic_footprint *footprint, aic_ub_use access, const aic_strided *operand,
                       const aic_repeats *repeats) {
    if (!operand->bits || !aic_all_repeats(repeats))
        return;
    uint64_t end = end_of_repeat(operand, aic_all_repeats(repeats) - 1,
                                 repeats->tail ? repeats->tail : repeats->mask.span);
    if (repeats->tail && repeats->repeats) {
        uint64_t before_tail = end_of_repeat(operand, repeats->repeats - 1, repeats->lanes);
        end = before_tail > end ? before_tail : end;
    }
    /* An access keeps only the offset of its start, so a faulty operand is stated as one run. */
    if (end > footprint->chip->buffer_bytes[AIC_UB] || operand->start & (access.alignment - 1U)) {
        aic_touch_range(footprint, access, aic_run(operand->start, end - operand->start));
        return;
    }
    access.alignment = 0;
    if (repeats->repeats)
        touch_repeats(footprint, access, operand, &repeats->mask, operand->start, repeats->repeats);
    if (repeats->tail) {
        aic_lane_mask tail = aic_prefix_mask(repeats->tail);
        touch_repeats(footprint, access, operand, &tail,
                      operand->start + (uint64_t)repeats->repeats * operand->repeat_stride, 1);
    }
}

bool aic_check_count(const aic_op *op, aic_footprint *footprint) {
    uint64_t count = aic_op_spr(op, AIC_SPR_MASK0);
    if (!aic_is_counter_mode(op) || count <= AIC_MAX_LANES)
        return true;
    aic_reject(footprint, AIC_KIND_BOUNDS,
               "runs in counter mode with a count of %" PRId64 ", which UB cannot hold",
               (int64_t)count);
    return false;
}

bool aic_check_scratch(aic_footprint *footprint, uint64_t bytes) {
    bool fits = bytes <= AIC_SCRATCH_BYTES / 2 - AIC_SLACK_BYTES;
    if (!fits)
        aic_reject(footprint, AIC_KIND_BOUNDS,
                   "rearranges %" PRIu64 " bytes, and one instruction's limit is 2 MiB", bytes);
    return fits;
}

void aic_count_work(aic_footprint *footprint, const aic_repeats *repeats) {
    footprint->useful = aic_enabled_lanes(repeats);
    footprint->work = aic_all_repeats(repeats);
    bool by_element = footprint->cost == AIC_COST_vector_transcendental ||
                      footprint->cost == AIC_COST_vector_gather;
    footprint->work *= by_element ? repeats->lanes : AIC_REPEAT_BYTES;
}
