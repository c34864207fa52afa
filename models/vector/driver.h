/* Takes the masks and strides out of an instruction, so that its arithmetic sees dense arrays. */
#ifndef AIC_MODELS_VECTOR_DRIVER_H
#define AIC_MODELS_VECTOR_DRIVER_H

#include "models/lanes/lanes.h"
#include "models/vector/shape.h"

/* Repeats are worked on this many at a time. */
#define AIC_BATCH_REPEATS 16
#define AIC_BATCH_BYTES (AIC_BATCH_REPEATS * AIC_REPEAT_BYTES)

typedef struct {
    _Alignas(AIC_LANES_STEP) uint8_t bytes[AIC_BATCH_BYTES + AIC_LANES_STEP];
} aic_batch_room;

/* Repeats that share a mask. */
typedef struct {
    uint32_t first;
    uint32_t count;
    unsigned lanes; /* in each */
    aic_lane_mask mask;
} aic_batch;

/* Moves on to at most `most` more repeats, from a batch that starts zeroed. False at the end. */
static inline bool aic_next_batch(aic_batch *batch, const aic_repeats *repeats, uint32_t most) {
    batch->first += batch->count;
    batch->lanes = repeats->lanes;
    if (batch->first >= repeats->repeats) {
        batch->count = 1;
        batch->mask.span = repeats->tail;
        batch->mask.is_prefix = true;
        return batch->first == repeats->repeats && repeats->tail;
    }
    uint32_t left = repeats->repeats - batch->first;
    batch->count = left < most ? left : most;
    batch->mask.span = repeats->mask.span;
    batch->mask.is_prefix = repeats->mask.is_prefix;
    batch->mask.bits[0] = repeats->mask.bits[0];
    batch->mask.bits[1] = repeats->mask.bits[1];
    return true;
}

#define aic_load_batch AIC_HOSTED(aic_load_batch)
#define aic_store_batch AIC_HOSTED(aic_store_batch)
#define aic_mask_batch AIC_HOSTED(aic_mask_batch)
#define aic_drive_lanes AIC_HOSTED(aic_drive_lanes)

/* The batch's lanes, packed: where they lie in UB, or in `room`. Masked lanes hold anything. */
const uint8_t *aic_load_batch(uint8_t *room, const uint8_t *ub, const aic_strided *operand,
                              const aic_batch *batch);

/* Writes the enabled lanes. */
void aic_store_batch(uint8_t *ub, const aic_strided *operand, const aic_batch *batch,
                     const uint8_t *packed);

/* The lanes with `value` in the masked ones, if any, in `room`, which may be `packed`. */
const uint8_t *aic_mask_batch(uint8_t *room, const uint8_t *packed, unsigned size,
                              const aic_batch *batch, uint64_t value);

typedef struct aic_lane_job aic_lane_job;
typedef void aic_batch_function(const aic_lane_job *job, const aic_batch *batch, uint8_t *dst,
                                const uint8_t *const sources[AIC_LANE_SOURCES]);

struct aic_lane_job {
    const aic_op *op;
    aic_memory *memory;
    const aic_lane_shape *shape;
    aic_batch_function *compute;
    aic_lane_op lane_op;
    unsigned mode; /* of the lane functions */
    uint64_t value;
    bool needs_room; /* `compute` has temporaries, so its batches must fit an aic_batch_room */
};

/* Runs `compute` over all repeats. The result is as if each read its sources and then wrote dst
 * before the next began, unless it aic_overtakes one. An operand that is the shape's value arrives
 * as one step of it, with AIC_LANES_SAME_A or AIC_LANES_SAME_B in the job's mode. */
void aic_drive_lanes(aic_lane_job *job);

#endif
