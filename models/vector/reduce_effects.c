/* Data effects of the reductions. */
#include "models/vector/driver.h"

#include <math.h>
#include <string.h>

/* Half a batch, so that it still fits once 16-bit integers have widened. */
#define REDUCE_REPEATS (AIC_LANES_REDUCE_BYTES / AIC_REPEAT_BYTES / 2)

typedef struct {
    const aic_op *op;
    uint8_t *ub;
    aic_reduce_shape shape;
    aic_lane_op lane_op;
    aic_type type; /* of the results */
    unsigned bits;
    unsigned mode;
    uint64_t identity;
} reduction;

static reduction reduction_of(const aic_op *op, aic_memory *memory, aic_lane_op lane_op) {
    aic_type type = aic_result_type(op);
    return (reduction){op,
                       aic_local(memory, AIC_UB, 0),
                       aic_reduce_shape_of(op, memory->chip),
                       lane_op,
                       type,
                       aic_type_bits(type),
                       aic_lanes_mode(op->ctrl, type),
                       aic_lanes_identity(lane_op, type)};
}

/* The batch's lanes in the type of the results, with the identity in the masked ones. */
static const uint8_t *load_lanes(const reduction *job, const aic_batch *batch,
                                 aic_batch_room *room) {
    const uint8_t *lanes = aic_load_batch(room->bytes, job->ub, &job->shape.src, batch);
    if (job->type != job->op->type) {
        uint8_t narrow[AIC_LANES_REDUCE_BYTES / 2];
        memcpy(narrow, lanes, batch->count * AIC_REPEAT_BYTES);
        aic_lanes_cast(room->bytes, job->type, narrow, job->op->type, batch->count * batch->lanes,
                       AIC_ROUND_NONE, AIC_OVERFLOW);
        lanes = room->bytes;
    }
    return aic_mask_batch(room->bytes, lanes, job->bits / 8, batch, job->identity);
}

static void fold(const reduction *job, void *results, const uint8_t *lanes, size_t count,
                 unsigned group) {
    aic_lanes_reduce(job->lane_op, job->type, results, lanes, count * job->bits / 8, group,
                     job->mode);
}

static void store_results(const reduction *job, const aic_batch *batch, const uint8_t *results) {
    const aic_repeats *all = &job->shape.results;
    aic_batch written = {batch->first, batch->count, all->lanes,
                         aic_mask_of_repeat(all, batch->first)};
    aic_store_batch(job->ub, &job->shape.dst, &written, results);
}

static void store_only_result(const reduction *job, const void *result) {
    store_results(job, &(aic_batch){.count = 1}, result);
}

static void reduce_each_group(const reduction *job) {
    aic_batch_room room;
    aic_batch_room results;
    for (aic_batch batch = {0}; aic_next_batch(&batch, &job->shape.repeats, REDUCE_REPEATS);) {
        fold(job, results.bytes, load_lanes(job, &batch, &room), batch.count * batch.lanes,
             job->shape.group);
        store_results(job, &batch, results.bytes);
    }
}

static uint64_t sum_repeats_in_order(const reduction *job) {
    aic_batch_room room;
    _Alignas(AIC_LANES_STEP) uint8_t total[AIC_LANES_STEP] = {0};
    uint64_t sums[REDUCE_REPEATS + AIC_LANES_STEP / sizeof(uint64_t)] = {0};
    _Alignas(AIC_LANES_STEP) uint8_t addend[AIC_LANES_STEP];
    for (aic_batch batch = {0}; aic_next_batch(&batch, &job->shape.repeats, REDUCE_REPEATS);) {
        fold(job, sums, load_lanes(job, &batch, &room), batch.count * batch.lanes, batch.lanes);
        for (size_t i = 0; i < batch.count; i++) {
            aic_lanes_fill(addend, aic_get_element(sums, i, job->bits), job->bits / 8,
                           sizeof addend);
            aic_lanes(AIC_LANE_ADD, job->type, total, total, addend, NULL, sizeof total, job->mode);
        }
    }
    return aic_get_element(total, 0, job->bits);
}

static void sum_lanes_first(const reduction *job) {
    aic_batch_room room;
    _Alignas(AIC_LANES_STEP) uint8_t totals[2 * AIC_REPEAT_BYTES] = {0};
    unsigned lanes = job->shape.repeats.lanes;
    for (aic_batch batch = {0}; aic_next_batch(&batch, &job->shape.repeats, 1);)
        aic_lanes(AIC_LANE_ADD, job->type, totals, totals, load_lanes(job, &batch, &room), NULL,
                  lanes * job->bits / 8, job->mode);
    fold(job, totals, totals, lanes, lanes);
    store_only_result(job, totals);
}

AIC_EFFECT(vcadd) {
    reduction job = reduction_of(op, memory, AIC_LANE_ADD);
    if (op->operands.vector_reduce.scope == AIC_INTO_ACC)
        *aic_result(memory, AIC_SPR_ACC_VAL) = sum_repeats_in_order(&job);
    else if (op->operands.vector_reduce.scope == AIC_EACH_REPEAT)
        reduce_each_group(&job);
    else if (aic_all_repeats(&job.shape.repeats))
        sum_lanes_first(&job);
    uint32_t written = aic_all_repeats(&job.shape.results);
    if (written && aic_keeps_last_sum(op, memory->chip))
        *aic_result(memory, AIC_SPR_ACC_VAL) = aic_get_element(
            job.ub + job.shape.dst.start + (size_t)(written - 1) * job.shape.dst.repeat_stride, 0,
            job.bits);
}

typedef struct {
    uint64_t value;
    uint32_t index;
} extreme;

/* The first enabled lane of a repeat that holds `value`, or failing that the first NaN. */
static unsigned find_lane(const reduction *job, const aic_batch *batch, const uint8_t *lanes,
                          uint64_t value) {
    _Alignas(AIC_LANES_STEP) uint8_t wanted[AIC_LANES_STEP];
    uint64_t enabled[AIC_LANE_MASK_WORDS];
    aic_lanes_fill(wanted, value, job->bits / 8, sizeof wanted);
    aic_mask_words(enabled, &batch->mask);
    for (int attempt = 0; attempt < 2; attempt++) {
        uint64_t found[2] = {0};
        if (attempt == 0)
            aic_lanes_compare(found, AIC_EQ, job->type, lanes, wanted, batch->lanes,
                              AIC_LANES_SAME_B);
        else
            aic_lanes_compare(found, AIC_NE, job->type, lanes, lanes, batch->lanes, 0);
        for (int word = 0; word < 2; word++)
            if (found[word] & enabled[word])
                return 64 * word + __builtin_ctzll(found[word] & enabled[word]);
    }
    return 0;
}

static bool beats(const reduction *job, uint64_t challenger, uint64_t holder) {
    bool wants_larger = job->lane_op == AIC_LANE_MAX;
    if (aic_is_integer(job->type)) {
        uint64_t sign = (uint64_t)aic_is_signed_integer(job->type) << (job->bits - 1);
        return challenger != holder && ((challenger ^ sign) > (holder ^ sign)) == wants_larger;
    }
    double x = aic_decode(job->type, challenger);
    double y = aic_decode(job->type, holder);
    return !isnan(y) && (isnan(x) || (wants_larger ? x > y : x < y));
}

static void pack_extreme(const reduction *job, void *results, size_t position, extreme found) {
    aic_reduce_order order = job->op->operands.vector_reduce.order;
    if (order == AIC_ONLY_VALUE) {
        aic_set_element(results, position, job->bits, found.value);
    } else if (order == AIC_ONLY_INDEX) {
        aic_set_element(results, position, 32, found.index);
    } else {
        aic_set_element(results, 2 * position + (order == AIC_INDEX_VALUE), job->bits, found.value);
        aic_set_element(results, 2 * position + (order == AIC_VALUE_INDEX), job->bits, found.index);
    }
}

static void find_extremes(const aic_op *op, aic_memory *memory, aic_lane_op lane_op) {
    reduction job = reduction_of(op, memory, lane_op);
    bool for_each = op->operands.vector_reduce.scope == AIC_EACH_REPEAT;
    bool needs_each_index = for_each && op->operands.vector_reduce.order != AIC_ONLY_VALUE;
    aic_batch_room room;
    uint64_t values[REDUCE_REPEATS];
    uint64_t results[2 * REDUCE_REPEATS];
    extreme best = {0};
    for (aic_batch batch = {0}; aic_next_batch(&batch, &job.shape.repeats, REDUCE_REPEATS);) {
        const uint8_t *lanes = load_lanes(&job, &batch, &room);
        fold(&job, values, lanes, batch.count * batch.lanes, batch.lanes);
        for (uint32_t i = 0; i < batch.count; i++) {
            extreme found = {aic_get_element(values, i, job.bits), 0};
            bool is_best = batch.first + i == 0 || beats(&job, found.value, best.value);
            if (is_best || needs_each_index)
                found.index = find_lane(&job, &batch, lanes + i * AIC_REPEAT_BYTES, found.value);
            if (is_best)
                best = (extreme){found.value, (batch.first + i) * batch.lanes + found.index};
            pack_extreme(&job, results, i, found);
        }
        if (for_each)
            store_results(&job, &batch, (const uint8_t *)results);
    }
    if (!aic_all_repeats(&job.shape.repeats))
        return;
    *aic_result(memory, AIC_SPR_MAX_MIN_CNT) = (uint32_t)best.value | (uint64_t)best.index << 32;
    pack_extreme(&job, results, 0, best);
    if (!for_each)
        store_only_result(&job, results);
}

AIC_EFFECT(vcmax) {
    find_extremes(op, memory, AIC_LANE_MAX);
}

AIC_EFFECT(vcmin) {
    find_extremes(op, memory, AIC_LANE_MIN);
}

#define GROUP_EFFECT(row, lane_op)                         \
    AIC_EFFECT(row) {                                      \
        reduction job = reduction_of(op, memory, lane_op); \
        reduce_each_group(&job);                           \
    }
GROUP_EFFECT(vcgadd, AIC_LANE_ADD)
GROUP_EFFECT(vcgmax, AIC_LANE_MAX)
GROUP_EFFECT(vcgmin, AIC_LANE_MIN)
GROUP_EFFECT(vcpadd, AIC_LANE_ADD)
