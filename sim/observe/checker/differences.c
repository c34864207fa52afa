/* Compares what a replay left in GM with what the launch did. */
#include "isa/numbers/numbers.h"
#include "sim/observe/checker/replay.h"

#include <math.h>

#define CHUNK_BYTES 4096
/* Sums in another order differ by less than this share of the largest. */
#define ROUNDING_OF_SINGLES 0x1p-14
#define ROUNDING_OF_HALVES 0x1p-5

bool aic_can_replay(const aic_checked_launch *launch) {
    for (const aic_usage *usage = launch->usages; usage; usage = usage->next_of_launch)
        if (usage->old.some_are_given_up && usage->old.were_read)
            return false;
    return true;
}

void aic_forget_differences(aic_checked_launch *launch) {
    for (aic_usage *usage = launch->usages; usage; usage = usage->next_of_launch)
        aic_set_release(&usage->differing);
}

aic_range aic_span_of_differences(const aic_usage *usage) {
    aic_range span = aic_run(0, 0);
    AIC_FOR_EACH_STRETCH (run, &usage->differing, 0, aic_memory_of(usage)->bytes, true) {
        span.start = span.bytes ? span.start : run.start - run.start % AIC_ELEMENT_BYTES;
        span.bytes = aic_earlier(aic_padded(run.start + run.bytes, AIC_ELEMENT_BYTES),
                                 aic_memory_of(usage)->bytes) -
                     span.start;
    }
    return span;
}

typedef struct {
    aic_usage *usage;
    const uint8_t *got, *expected;
    bool only_asks; /* whether there is a difference */
    bool differs;
} comparison;

static void mark_chunk(comparison *both, uint64_t start, uint64_t end) {
    aic_byte_set *differing = aic_usage_set(both->usage, &both->usage->differing);
    for (uint64_t at = start; differing && at < end; at++) {
        uint64_t first = at;
        while (at < end && both->got[at] != both->expected[at])
            at++;
        aic_set_put(differing, first, at, true);
    }
}

static void compare_written(comparison *both, const aic_usage *writer) {
    if (!writer)
        return;
    AIC_FOR_EACH_STRETCH (run, &writer->written, 0, aic_memory_of(both->usage)->bytes, true) {
        for (uint64_t at = run.start; at < run.start + run.bytes; at += CHUNK_BYTES) {
            uint64_t end = aic_earlier(at + CHUNK_BYTES, run.start + run.bytes);
            if (memcmp(both->got + at, both->expected + at, end - at) == 0)
                continue;
            both->differs = true;
            if (both->only_asks)
                return;
            mark_chunk(both, at, end);
        }
    }
}

static double float_at(const uint8_t *bytes, aic_type type) {
    uint32_t bits = 0;
    memcpy(&bits, bytes, aic_type_bits(type) / 8);
    return aic_decode(type, bits);
}

/* Atomic sums of floats round differently in each order, which is no fault. */
static bool differs_by_rounding(const comparison *both) {
    const aic_usage *usage = both->usage;
    aic_type type = usage->float_type;
    if (!usage->launch->adds_floats || !type)
        return false;
    uint64_t width = aic_type_bits(type) / 8;
    double largest = 0, worst = 0;
    AIC_FOR_EACH_STRETCH (run, &usage->written, 0, aic_memory_of(usage)->bytes, true) {
        for (uint64_t at = run.start; at + width <= run.start + run.bytes; at += width) {
            double expected = float_at(both->expected + at, type);
            double gap = fabs(float_at(both->got + at, type) - expected);
            largest = isfinite(expected) ? fmax(largest, fabs(expected)) : largest;
            if (memcmp(both->got + at, both->expected + at, width) != 0)
                worst = isnan(gap) ? INFINITY : fmax(worst, gap);
        }
    }
    return worst <= largest * (type == AIC_F32 ? ROUNDING_OF_SINGLES : ROUNDING_OF_HALVES);
}

static const uint8_t *bytes_of(const aic_checked_launch *run, uint32_t index) {
    aic_allocation *memory = &run->checker->machine->gm.allocations[index];
    aic_gm_materialise(memory);
    return memory->data;
}

static bool compare_allocation(const aic_replay *replay, const aic_checked_launch *reference,
                               uint32_t index, bool only_asks) {
    const aic_usage *own = aic_find_usage(replay->launch, index);
    const aic_usage *other = aic_find_usage(reference, index);
    if (!(own && own->written.bytes) && !(other && other->written.bytes))
        return false;
    comparison both = {.usage = aic_usage_at(replay->original, aic_gm_base(index)),
                       .got = bytes_of(replay->launch, index),
                       .expected = bytes_of(reference, index),
                       .only_asks = only_asks};
    if (!both.usage ||
        (replay->experiment.pattern == AIC_PATTERN_BLANK && differs_by_rounding(&both)))
        return false;
    compare_written(&both, own);
    compare_written(&both, other);
    return both.differs;
}

static bool compare(const aic_replay *replay, const aic_checked_launch *reference, bool only_asks) {
    const aic_gm *gm = &replay->original->checker->machine->gm;
    bool differs = false;
    for (uint32_t index = 1; index < gm->count && !(differs && only_asks); index++)
        differs |=
            gm->allocations[index].data && compare_allocation(replay, reference, index, only_asks);
    return differs;
}

/* A replay also differs from the launch in its leftovers on chip and in what L2 holds. So before a
 * difference is laid to the experiment, a replay without one takes the launch's place. */
void aic_find_differences(aic_replay *replay) {
    aic_checked_launch *launch = replay->original;
    if (!launch->control && compare(replay, launch, true))
        launch->control = aic_replay_run(launch, (aic_experiment){0});
    if (launch->control)
        compare(replay, launch->control->has_stopped ? launch : launch->control->launch, false);
}
