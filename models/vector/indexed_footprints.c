/* Footprints of the gathers and scatters, whose offsets name thousands of places. */
#include "models/vector/touch.h"

#include <string.h>

#define SAMPLED_LANES 64
#define PERIOD 8
#define SCATTERED_ELEMENTS 131072

/* Runs of one length at a constant step, which make one access. */
typedef struct {
    uint64_t first, last, step, bytes;
    uint32_t count;
} progression;

static void flush(aic_footprint *footprint, aic_ub_use access, const progression *runs) {
    aic_touch_range(footprint, access, aic_rows(runs->first, runs->bytes, runs->count, runs->step));
}

static void add_run(aic_footprint *footprint, aic_ub_use access, progression *runs, uint64_t at,
                    uint64_t bytes) {
    if (bytes == runs->bytes && (runs->count == 1 || at - runs->last == runs->step)) {
        runs->step = at - runs->last;
        runs->last = at;
        runs->count++;
    } else {
        flush(footprint, access, runs);
        *runs = (progression){at, at, 0, bytes, 1};
    }
}

/* Which elements of a stretch of UB the offsets name. */
#define WINDOW_WORDS 1024
typedef struct {
    uint32_t first; /* the number in UB of its first element */
    uint32_t next;  /* the lowest one named after it, or UINT32_MAX */
    uint32_t words; /* that are in use */
    uint64_t named[WINDOW_WORDS];
} window;

static void reject_offset(aic_footprint *footprint, uint32_t offset, size_t index, uint32_t at,
                          uint64_t size) {
    aic_reject(footprint, at % size ? AIC_KIND_ALIGNMENT : AIC_KIND_BOUNDS,
               "has offset %d at position %zu, and UB address %u is %s", (int32_t)offset, index, at,
               at % size ? "not a multiple of the size moved" : "outside UB");
}

static const uint32_t *offsets_of(const aic_footprint *footprint, const aic_indexed_shape *shape) {
    return (const uint32_t *)aic_local(footprint->memory, AIC_UB, shape->offsets.start);
}

/* Rotated, so that a misaligned address is out of range too. */
AIC_INLINE uint32_t element_at(uint32_t address, unsigned shift) {
    return address >> shift | address << (-shift & 31);
}

static void fill_window(window *seen, uint32_t base, const aic_indexed_shape *shape,
                        aic_footprint *footprint) {
    const uint32_t *offsets = offsets_of(footprint, shape);
    uint32_t size = shape->lanes.bits / 8, shift = __builtin_ctz(size);
    uint32_t elements = footprint->chip->buffer_bytes[AIC_UB] >> shift;
    uint32_t first = seen->first, next = UINT32_MAX, words = 0;
    for (uint32_t repeat = 0; repeat < aic_all_repeats(&shape->repeats); repeat++) {
        const aic_lane_mask mask = aic_mask_of_repeat(&shape->repeats, repeat);
        for (size_t lane = 0, index = repeat * shape->repeats.lanes; lane < mask.span;
             lane++, index++) {
            if (!aic_lane_enabled(&mask, lane))
                continue;
            uint32_t at = base + offsets[index];
            uint32_t element = element_at(at, shift), word = (element - first) / 64;
            if (__builtin_expect(element >= elements, false)) {
                reject_offset(footprint, offsets[index], index, at, size);
            } else if (__builtin_expect(word < WINDOW_WORDS, true)) {
                while (__builtin_expect(words <= word, false))
                    seen->named[words++] = 0;
                seen->named[word] |= UINT64_C(1) << element % 64;
            } else if (element > first && element < next) {
                next = element;
            }
        }
    }
    seen->next = next;
    seen->words = words;
}

/* These accesses come in address order, which makes far fewer of them than the lanes' order. */
static void touch_indexed(const aic_op *op, aic_footprint *footprint,
                          const aic_indexed_shape *shape, aic_ub_use access) {
    uint64_t size = shape->lanes.bits / 8;
    progression runs = {0};
    window seen;
    access.alignment = 0;
    for (seen.next = 0; seen.next != UINT32_MAX && !footprint->is_rejected;) {
        seen.first = seen.next / 64 * 64;
        fill_window(&seen, op->operands.vector_indexed.base, shape, footprint);
        for (uint32_t word = 0; word < seen.words; word++) {
            uint64_t firsts = seen.named[word] & ~(seen.named[word] << 1);
            uint64_t lasts = seen.named[word] & ~(seen.named[word] >> 1);
            for (; firsts; firsts &= firsts - 1, lasts &= lasts - 1)
                add_run(footprint, access, &runs,
                        (seen.first + 64 * word + __builtin_ctzll(firsts)) * size,
                        (__builtin_ctzll(lasts) - __builtin_ctzll(firsts) + 1) * size);
        }
    }
    flush(footprint, access, &runs);
}

/* Offsets that a kernel has laid out itself keep a step for a while, or go back to one. */
static bool are_scattered(const uint32_t *offsets) {
    unsigned surprises = 0;
    for (int lane = PERIOD + 1; lane < SAMPLED_LANES; lane++) {
        uint32_t step = offsets[lane] - offsets[lane - 1];
        surprises += step != offsets[lane - 1] - offsets[lane - 2] &&
                     step != offsets[lane - PERIOD] - offsets[lane - PERIOD - 1];
    }
    return surprises > SAMPLED_LANES * 3 / 4;
}

/* No offset is above this, and it is misaligned if any is. */
static uint32_t all_bits_of(const uint32_t *offsets, size_t count) {
    uint64_t all = offsets[count - 1];
#pragma GCC unroll 8
    for (size_t pair = 0; pair < count / 2; pair++)
        all |= ((const uint64_t *)offsets)[pair];
    return all | all >> 32;
}

/* Sets a byte for each element that is named, and returns how many are. */
AIC_INLINE uint64_t mark_named(uint64_t *named, size_t words, const uint32_t *offsets, size_t count,
                               unsigned shift) {
    uint64_t total = 0;
    memset(named, 0, words * sizeof *named);
#pragma GCC unroll 8
    for (size_t lane = 0; lane < count; lane++)
        ((uint8_t *)named)[offsets[lane] >> shift] = 1;
    for (size_t word = 0; word < words; word++)
        total += named[word] * (UINT64_MAX / UINT8_MAX) >> 56;
    return total;
}

/* Listing such elements, and checking each run of them, takes many times as long as moving them. */
static bool touch_scattered(const aic_op *op, aic_footprint *footprint,
                            const aic_indexed_shape *shape) {
    const uint32_t *offsets = offsets_of(footprint, shape);
    uint64_t base = op->operands.vector_indexed.base, named[SCATTERED_ELEMENTS / 8];
    size_t count = aic_enabled_lanes(&shape->repeats);
    if (!footprint->bounds_scattered || count < SAMPLED_LANES ||
        !aic_is_one_run(&shape->offsets, &shape->repeats) || !are_scattered(offsets))
        return false;
    uint32_t size = shape->lanes.bits / 8, shift = __builtin_ctz(size),
             all = all_bits_of(offsets, count);
    size_t elements = (size_t)(all >> shift) + 1, words = aic_groups(elements, 8);
    if ((all | base) % size || elements > SCATTERED_ELEMENTS)
        return false;
    uint64_t total = shift == 2 ? mark_named(named, words, offsets, count, 2)
                                : mark_named(named, words, offsets, count, shift);
    const uint8_t *first = memchr(named, 1, elements), *last = memrchr(named, 1, elements);
    aic_range bounds = aic_run(base + (first - (uint8_t *)named) * size, (last + 1 - first) * size);
    if (bounds.start + bounds.bytes > footprint->chip->buffer_bytes[AIC_UB])
        return false;
    aic_touch_range(footprint, aic_ub_use_of("src", AIC_READ, 0, 8 * size), bounds);
    footprint->unread_bytes = bounds.bytes - total * size;
    return true;
}

AIC_FOOTPRINT(vector_indexed) {
    if (op->operation != AIC_OP_vgatherb && !aic_check_count(op, footprint))
        return;
    aic_indexed_shape shape = aic_indexed_shape_of(op);
    bool scatters = op->operation == AIC_OP_vscatter;
    aic_touch_lanes(footprint, aic_ub_use_of("offsets", AIC_READ, AIC_BLOCK_BYTES, 32),
                    &shape.offsets, &shape.repeats);
    uint64_t lanes = (uint64_t)aic_all_repeats(&shape.repeats) * shape.repeats.lanes;
    if (!aic_footprint_check(footprint) || !aic_check_scratch(footprint, lanes * sizeof(uint64_t)))
        return;
    if (scatters)
        aic_touch_lanes(footprint, aic_reads(op, "src"), &shape.lanes, &shape.repeats);
    if (op->operation != AIC_OP_vgather || !touch_scattered(op, footprint, &shape))
        touch_indexed(op, footprint, &shape,
                      scatters ? aic_writes(op, "dst") : aic_reads(op, "src"));
    if (!scatters)
        aic_touch_lanes(footprint, aic_writes(op, "dst"), &shape.lanes, &shape.repeats);
    aic_count_work(footprint, &shape.repeats);
}
