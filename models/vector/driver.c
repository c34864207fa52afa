#include "models/vector/driver.h"

#include "models/host/simd.h"

#include <string.h>

static bool is_full(const aic_batch *batch) {
    return batch->mask.is_prefix && batch->mask.span == batch->lanes;
}

static bool lies_packed(const aic_strided *operand, const aic_batch *batch) {
    return batch->count == 1 ? aic_is_contiguous(operand, batch->lanes)
                             : aic_is_dense(operand, batch->lanes);
}

static size_t start_of(const aic_strided *operand, uint32_t repeat) {
    return operand->start + (size_t)repeat * operand->repeat_stride;
}

/* Short copies are commonest, and a constant size keeps each piece to one move. */
static inline void copy_blocks(uint8_t *to, size_t to_stride, const uint8_t *from,
                               size_t from_stride, unsigned block_bytes, unsigned bytes) {
    for (; bytes >= block_bytes; bytes -= block_bytes, to += to_stride, from += from_stride) {
        if (block_bytes == AIC_BLOCK_BYTES)
            aic_copy_block(to, from);
        else
            memcpy(to, from, AIC_BLOCK_BYTES / 2);
    }
    if (bytes)
        memcpy(to, from, bytes);
}

const uint8_t *aic_load_batch(uint8_t *room, const uint8_t *ub, const aic_strided *operand,
                              const aic_batch *batch) {
    const uint8_t *from = ub + start_of(operand, batch->first);
    if (lies_packed(operand, batch))
        return from;
    const aic_strided own = *operand;
    unsigned pitch = aic_lane_bytes(&own, batch->lanes);
    unsigned bytes = aic_lane_bytes(&own, batch->mask.span);
    for (uint32_t left = batch->count, at = 0; left; left--, at += pitch, from += own.repeat_stride)
        copy_blocks(room + at, own.block_bytes, from, own.block_stride, own.block_bytes, bytes);
    return room;
}

/* Puts what dst holds now into the masked lanes of one repeat. */
static void keep_masked(uint8_t *merged, const uint8_t *packed, const uint8_t *dst,
                        const aic_strided *operand, const aic_lane_mask *mask) {
    unsigned bytes = aic_lane_bytes(operand, mask->span);
    bool is_contiguous = aic_is_contiguous(operand, mask->span) && operand->bits >= 8;
    if (!is_contiguous)
        copy_blocks(merged, operand->block_bytes, dst, operand->block_stride, operand->block_bytes,
                    bytes);
    if (operand->bits >= 8) {
        aic_lanes_select(merged, mask->bits, packed, is_contiguous ? dst : merged,
                         operand->bits / 8, aic_padded(bytes, AIC_LANES_STEP), 0);
        return;
    }
    for (unsigned at = 0; at < bytes; at++)
        if (aic_lane_enabled(mask, 2 * at))
            merged[at] = packed[at];
}

void aic_store_batch(uint8_t *ub, const aic_strided *operand, const aic_batch *batch,
                     const uint8_t *packed) {
    const aic_strided own = *operand;
    uint8_t *to = ub + start_of(&own, batch->first);
    unsigned pitch = aic_lane_bytes(&own, batch->lanes);
    unsigned bytes = own.bits == 1 ? pitch : aic_lane_bytes(&own, batch->mask.span);
    bool is_prefix = batch->mask.is_prefix || own.bits == 1;
    if (is_prefix && (batch->count == 1 || bytes == pitch) && lies_packed(&own, batch)) {
        memcpy(to, packed, batch->count * bytes);
        return;
    }
    for (uint32_t left = batch->count; left; left--, packed += pitch, to += own.repeat_stride) {
        _Alignas(AIC_LANES_STEP) uint8_t merged[AIC_REPEAT_BYTES];
        if (!is_prefix)
            keep_masked(merged, packed, to, &own, &batch->mask);
        copy_blocks(to, own.block_stride, is_prefix ? packed : merged, own.block_bytes,
                    own.block_bytes, bytes);
    }
}

const uint8_t *aic_mask_batch(uint8_t *room, const uint8_t *packed, unsigned size,
                              const aic_batch *batch, uint64_t value) {
    if (is_full(batch))
        return packed;
    _Alignas(AIC_LANES_STEP) uint8_t filler[AIC_LANES_STEP];
    aic_lanes_fill(filler, value, size, sizeof filler);
    uint64_t bits[AIC_LANE_MASK_WORDS];
    aic_mask_words(bits, &batch->mask);
    size_t pitch = batch->lanes * size;
    for (size_t at = 0; at < batch->count * pitch; at += pitch)
        aic_lanes_select(room + at, bits, packed + at, filler, size, pitch, AIC_LANES_SAME_B);
    return room;
}

static size_t end_of(const aic_strided *operand, const aic_repeats *repeats) {
    size_t blocks =
        (aic_lane_bytes(operand, repeats->lanes) - 1) >> __builtin_ctz(operand->block_bytes);
    size_t repeat_bytes = aic_is_contiguous(operand, repeats->lanes)
                              ? aic_lane_bytes(operand, repeats->lanes)
                              : blocks * operand->block_stride + operand->block_bytes;
    return start_of(operand, aic_all_repeats(repeats) - 1) + repeat_bytes;
}

/* Whether a dense destination never gets to a part of a dense source that is still to be read. */
static bool stays_behind(const aic_strided *dst, size_t dst_end, const aic_strided *source,
                         size_t source_end) {
    return dst_end <= source->start || source_end <= dst->start ||
           (dst->start <= source->start && dst_end <= source_end && source->bits > 1);
}

/* Whether nothing is overwritten before it is read, however many lanes go at a time. */
static bool can_stream(const aic_strided *dst, const aic_strided *source,
                       const aic_repeats *repeats) {
    size_t dst_end = end_of(dst, repeats);
    size_t source_end = end_of(source, repeats);
    if (aic_is_dense(dst, repeats->lanes) && aic_is_dense(source, repeats->lanes))
        return stays_behind(dst, dst_end, source, source_end);
    return dst_end <= source->start || source_end <= dst->start ||
           (memcmp(dst, source, sizeof *dst) == 0 && aic_is_contiguous(dst, repeats->lanes) &&
            dst->repeat_stride >= aic_lane_bytes(dst, repeats->mask.span));
}

/* A value that comes first moves the tensor to second place. */
static int place_of(const aic_lane_job *job, int source) {
    return source == 0 && job->mode & AIC_LANES_SAME_A ? 1 : source;
}

static void read_value(aic_lane_job *job, uint8_t *step) {
    const aic_lane_shape *shape = job->shape;
    unsigned bits = aic_type_bits(job->op->type);
    job->value = shape->options & AIC_VALUE_IN_UB
                     ? aic_get_element(aic_local(job->memory, AIC_UB, shape->value), 0, bits)
                     : shape->value;
    aic_lanes_fill(step, job->value, bits / 8, AIC_LANES_STEP);
    job->mode |= shape->options & AIC_VALUE_FIRST ? AIC_LANES_SAME_A : AIC_LANES_SAME_B;
}

/* The whole repeats of dense operands, where they lie. Returns false if they are not such. */
static bool run_in_place(const aic_lane_job *job, aic_batch *batch, uint8_t *ub,
                         const uint8_t *value) {
    const aic_lane_shape *shape = job->shape;
    const aic_strided *dst = &shape->dst;
    const uint8_t *sources[AIC_LANE_SOURCES] = {value, value, value};
    size_t repeats = shape->repeats.repeats;
    aic_next_batch(batch, &shape->repeats, UINT32_MAX);
    if (job->needs_room || !repeats || !dst->bits || !is_full(batch) ||
        !aic_is_dense(dst, batch->lanes))
        return false;
    size_t dst_end = start_of(dst, repeats);
    for (int i = 0; i < AIC_LANE_SOURCES; i++) {
        const aic_strided *source = &shape->sources[i];
        if (!source->bits)
            continue;
        if (!aic_is_dense(source, batch->lanes) ||
            !stays_behind(dst, dst_end, source, start_of(source, repeats)))
            return false;
        sources[place_of(job, i)] = ub + source->start;
    }
    job->compute(job, batch, ub + dst->start, sources);
    return true;
}

/* Where a source is to be loaded from: UB, or a copy in `room` if dst would overtake it. */
static const uint8_t *read_ahead(const aic_lane_shape *shape, aic_strided *source,
                                 const uint8_t *ub, uint8_t *room) {
    if (!shape->dst.bits || !source->bits || !aic_overtakes(shape, source))
        return ub;
    memcpy(room, ub + source->start, aic_lane_bytes(source, aic_enabled_lanes(&shape->repeats)));
    source->start = 0;
    return room;
}

/* The repeats after `batch`. */
static void run_in_batches(const aic_lane_job *job, aic_batch *batch, uint8_t *ub,
                           const uint8_t *value) {
    const aic_lane_shape *shape = job->shape;
    const aic_strided *dst = &shape->dst;
    aic_batch_room rooms[AIC_LANE_SOURCES];
    aic_batch_room result;
    bool streams = dst->bits && batch->count < shape->repeats.repeats;
    for (int i = 0; i < AIC_LANE_SOURCES && streams; i++)
        streams = !shape->sources[i].bits || can_stream(dst, &shape->sources[i], &shape->repeats);
    aic_strided operands[AIC_LANE_SOURCES];
    const uint8_t *bases[AIC_LANE_SOURCES];
    for (int i = 0; i < AIC_LANE_SOURCES; i++) {
        operands[i] = shape->sources[i];
        bases[i] =
            streams || batch->count ? ub : read_ahead(shape, &operands[i], ub, rooms[i].bytes);
    }
    while (aic_next_batch(batch, &shape->repeats, streams ? AIC_BATCH_REPEATS : 1)) {
        const uint8_t *sources[AIC_LANE_SOURCES] = {value, value, value};
        for (int i = 0; i < AIC_LANE_SOURCES; i++)
            if (shape->sources[i].bits)
                sources[place_of(job, i)] =
                    aic_load_batch(rooms[i].bytes, bases[i], &operands[i], batch);
        bool is_direct = streams && is_full(batch) && lies_packed(dst, batch);
        job->compute(job, batch, is_direct ? ub + start_of(dst, batch->first) : result.bytes,
                     sources);
        if (!is_direct && dst->bits)
            aic_store_batch(ub, dst, batch, result.bytes);
    }
}

void aic_drive_lanes(aic_lane_job *job) {
    uint8_t *ub = aic_local(job->memory, AIC_UB, 0);
    _Alignas(AIC_LANES_STEP) uint8_t value[AIC_LANES_STEP];
    if (job->shape->takes_value)
        read_value(job, value);
    aic_batch batch = {0};
    if (!run_in_place(job, &batch, ub, value))
        batch.count = 0;
    if (batch.count < aic_all_repeats(&job->shape->repeats))
        run_in_batches(job, &batch, ub, value);
}
