#include "sim/observe/checker/function_order.h"

#include <stdlib.h>
#include <string.h>

/* Far more than the hardware can have under way. */
#define REMEMBERED 8192

/* Notes are counted across functions here, so nothing needs clearing between them. */
typedef struct {
    uint64_t last_load, last_store;
    uint32_t stored; /* a bit for each byte, if last_store is in this function */
} block_state;

struct aic_function_order {
    uint64_t count;
    uint64_t before;                                     /* the count when the function began */
    uint64_t fenced[AIC_STREAM_COUNT][AIC_STREAM_COUNT]; /* [earlier][later]: the last ordered */
    aic_function_note recent[REMEMBERED];
    block_state blocks[];
};

aic_function_order *aic_function_order_create(uint64_t ub_bytes) {
    return calloc(1, sizeof(aic_function_order) +
                         (ub_bytes / AIC_BLOCK_BYTES + 1) * sizeof(block_state));
}

void aic_function_order_free(aic_function_order *order) {
    free(order);
}

static void fence(aic_function_order *order, unsigned earlier, unsigned later) {
    for (aic_stream from = 0; from < AIC_STREAM_COUNT; from++)
        for (aic_stream to = 0; to < AIC_STREAM_COUNT; to++)
            if (earlier >> from & later >> to & 1)
                order->fenced[from][to] = order->count;
}

static bool is_scalar(const aic_function_note *access) {
    return access->kind == AIC_SCALAR_LOADS || access->kind == AIC_SCALAR_STORES;
}

static const aic_function_note *recall(const aic_function_order *order, uint64_t number) {
    return order->count - number < REMEMBERED ? &order->recent[number % REMEMBERED] : NULL;
}

/* Note `number`, if no barrier or shared register puts it before `later`. */
static aic_function_race unordered(const aic_function_order *order, uint64_t number,
                                   const aic_function_note *later) {
    const aic_function_note *earlier = recall(order, number);
    if (!earlier || number <= order->fenced[earlier->kind][later->kind])
        return (aic_function_race){0};
    bool shares_register = is_scalar(earlier) == is_scalar(later) &&
                           (is_scalar(later) || earlier->variable == later->variable);
    return (aic_function_race){shares_register ? NULL : earlier, order->count - number};
}

/* The latest store to any of these bytes of a block, back as far as one could be unordered. */
static aic_function_race unordered_store(const aic_function_order *order, uint32_t block,
                                         uint32_t bits, const aic_function_note *later) {
    uint64_t vector = order->fenced[AIC_VECTOR_STORES][later->kind];
    uint64_t scalar = order->fenced[AIC_SCALAR_STORES][later->kind];
    const aic_function_note *earlier;
    for (uint64_t number = order->blocks[block].last_store;
         (number > vector || number > scalar) && (earlier = recall(order, number)); number--)
        if (aic_is_store(earlier) && bits & aic_bytes_in(earlier, block))
            return unordered(order, number, later);
    return (aic_function_race){0};
}

static aic_function_race follow_load(aic_function_order *order, const aic_function_note *load) {
    aic_function_race race = {0};
    for (uint32_t block = aic_first_block(load); block <= aic_last_block(load); block++) {
        block_state *state = &order->blocks[block];
        state->last_load = order->count;
        uint32_t bits = state->last_store > order->before ? aic_bytes_in(load, block) : 0;
        if (bits & state->stored && !race.earlier)
            race = unordered_store(order, block, bits & state->stored, load);
    }
    return race;
}

/* The load from `bits` of a block that a store may overtake. The scalar unit waits for its own. */
static aic_function_race overtaken_load(const aic_function_order *order, uint32_t block,
                                        uint32_t bits, const aic_function_note *store) {
    aic_function_race race = unordered(order, order->blocks[block].last_load, store);
    bool counts = race.earlier && race.earlier->kind == AIC_VECTOR_LOADS &&
                  bits & aic_bytes_in(race.earlier, block);
    return counts ? race : (aic_function_race){0};
}

/* The same for an earlier store. Vector stores share a port, which takes the oldest ready one. */
static aic_function_race overtaken_store(const aic_function_order *order, uint32_t block,
                                         uint32_t bits, const aic_function_note *store) {
    aic_function_race race = unordered_store(order, block, bits, store);
    bool counts =
        race.earlier && (race.earlier->kind != store->kind || store->ready < race.earlier->ready);
    return counts ? race : (aic_function_race){0};
}

/* A store waits for the loads that its value was computed from, and so for all before them. */
static aic_function_race follow_store(aic_function_order *order, const aic_function_note *store) {
    uint64_t awaited = order->before + store->newest_load;
    aic_function_race race = {0};
    for (uint32_t block = aic_first_block(store); block <= aic_last_block(store); block++) {
        block_state *state = &order->blocks[block];
        uint32_t bits = aic_is_whole_register(store) ? UINT32_MAX : aic_bytes_in(store, block);
        uint32_t stored = state->last_store > order->before ? state->stored : 0;
        if (state->last_load > awaited && !race.earlier)
            race = overtaken_load(order, block, bits, store);
        if (stored & bits && state->last_store > awaited && !race.earlier)
            race = overtaken_store(order, block, stored & bits, store);
        state->stored = stored | bits;
        state->last_store = bits ? order->count : state->last_store;
    }
    return race;
}

aic_function_race aic_order_note(aic_function_order *order, const aic_function_note *note,
                                 uint32_t number) {
    if (number == 1) {
        order->before = order->count;
        fence(order, UINT32_MAX, UINT32_MAX);
    }
    order->recent[++order->count % REMEMBERED] = *note;
    if (note->kind == AIC_NOTE_BARRIER)
        fence(order, note->barrier.earlier, note->barrier.later);
    if (aic_is_store(note))
        return follow_store(order, note);
    return aic_is_load(note) && note->bytes ? follow_load(order, note) : (aic_function_race){0};
}
