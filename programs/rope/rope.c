/* Rotary position embedding. Each row of qkv has one token's heads of q, then of k, then of v.
 * Those of q and k are turned by the token's angles: their halves a and b become a cos - b sin and
 * b cos + a sin. Then q goes to a tensor of its own, and k and v to the end of their caches. */
#include "plan.h"
#include "programs/common/floats.h"
#include "programs/common/stream.h"

typedef struct {
    ub_elements in, out;
    ub_floats cos, sin, work;
} buffers;

typedef struct {
    const rope_plan *plan;
    const __gm__ element *qkv;
    const __gm__ float *cos, *sin;
    __gm__ element *q, *k, *v;
    buffers sets[2];
} task;

typedef struct {
    uint32_t batch, token;
    span heads;
} tile;

static tile tile_at(const rope_plan *plan, uint64_t number) {
    uint64_t row = number / tiles_per_token(plan);
    uint32_t head = number % tiles_per_token(plan) * plan->tile_heads;
    return (tile){row / plan->tokens,
                  row % plan->tokens,
                  {head, smaller(head + plan->tile_heads, all_heads(plan))}};
}

static void load_tile(const void *context, uint64_t number, uint32_t slot) {
    const task *t = context;
    const rope_plan *plan = t->plan;
    tile at = tile_at(plan, number);
    uint32_t side = plan->dim / 2;
    uint64_t row = (uint64_t)at.batch * plan->tokens + at.token;
    uint64_t position = plan->context - plan->tokens + at.token;
    load_rows(t->sets[slot].in, plan->pitch * ELEMENT_BYTES,
              t->qkv + (row * all_heads(plan) + at.heads.start) * plan->dim, side * ELEMENT_BYTES,
              2 * (at.heads.end - at.heads.start), side * ELEMENT_BYTES);
    load(t->sets[slot].cos, t->cos + position * side, side * sizeof(float));
    load(t->sets[slot].sin, t->sin + position * side, side * sizeof(float));
}

#if HAS_REGISTERS

__simd_vf__ static void rotate(buffers b, uint16_t turned, uint16_t heads, uint32_t pitch) {
    vector_bool all = asc_create_mask_b32(PAT_ALL);
    const uint16_t steps = pitch / LANES, copies = (heads - turned) * steps;
    for (uint16_t i = 0; i < steps; i++) {
        vector_float cos, sin, product, other;
        asc_loadalign(cos, b.cos + i * LANES);
        asc_loadalign(sin, b.sin + i * LANES);
        for (uint16_t head = 0; head < turned; head++) {
            uint32_t at = 2 * head * pitch + i * LANES;
            vector_float first = load_widened(b.in + at, all);
            vector_float second = load_widened(b.in + at + pitch, all);
            asc_mul(product, first, cos, all);
            asc_mul(other, second, sin, all);
            asc_sub(product, product, other, all);
            store_narrowed(b.out + at, product, all);
            asc_mul(product, second, cos, all);
            asc_mul(other, first, sin, all);
            asc_add(product, product, other, all);
            store_narrowed(b.out + at + pitch, product, all);
        }
    }
    for (uint16_t i = 0; i < copies; i++) {
        VECTOR_OF(ELEMENT) values;
        asc_loadalign(values, b.in + 2 * (turned * pitch + i * LANES));
        asc_storealign(b.out + 2 * (turned * pitch + i * LANES), values,
                       asc_create_mask_b16(PAT_ALL));
    }
}

#else

static void rotate(buffers b, uint32_t turned, uint32_t heads, uint32_t pitch) {
    uint32_t count = 2 * heads * pitch, stride = 2 * pitch / BLOCK_LANES;
    ub_floats x = b.work, sines = b.work + count;
    widen(x, b.in, count);
    finish_vector_work();
    if (turned) {
        BY_COLUMN(asc_mul, sines, x, 2 * turned, pitch, b.sin);
        finish_vector_work();
        BY_COLUMN(asc_mul, x, x, 2 * turned, pitch, b.cos);
        finish_vector_work();
        for (uint32_t a = 0, other = pitch; a < pitch; a += LANES, other += LANES) {
            asc_sub(x + a, x + a, sines + other, turned, 1, 1, 1, stride, stride, stride);
            asc_add(x + other, x + other, sines + a, turned, 1, 1, 1, stride, stride, stride);
        }
        finish_vector_work();
    }
    narrow(b.out, x, count);
    finish_vector_work();
}

#endif

static void compute_tile(const void *context, uint64_t number, uint32_t slot) {
    const task *t = context;
    span heads = tile_at(t->plan, number).heads;
    uint32_t first_v = larger(t->plan->heads + t->plan->kv_heads, heads.start);
    rotate(t->sets[slot], smaller(heads.end, first_v) - heads.start, heads.end - heads.start,
           t->plan->pitch);
}

/* Stores those of the tile's heads that are among `own` into a tensor [batch, heads, length, dim].
 */
static void store_heads(const rope_plan *plan, __gm__ element *tensor, span own, uint32_t length,
                        ub_elements src, tile at) {
    uint64_t first = larger(own.start, at.heads.start), end = smaller(own.end, at.heads.end);
    if (first >= end)
        return;
    uint64_t head = at.batch * (own.end - own.start) + first - own.start;
    __gm__ element *dst = tensor + (head * length + length - plan->tokens + at.token) * plan->dim;
    uint32_t pieces = plan->dim == 2 * plan->pitch ? 1 : 2;
    src += (first - at.heads.start) * 2 * plan->pitch;
    for (uint32_t piece = 0; piece < pieces; piece++)
        store_rows(dst + piece * plan->dim / 2, (uint64_t)length * plan->dim * ELEMENT_BYTES,
                   src + piece * plan->pitch, 2 * plan->pitch * ELEMENT_BYTES, end - first,
                   plan->dim / pieces * ELEMENT_BYTES);
}

static void store_tile(const void *context, uint64_t number, uint32_t slot) {
    const task *t = context;
    const rope_plan *plan = t->plan;
    tile at = tile_at(plan, number);
    uint32_t first_k = plan->heads, first_v = first_k + plan->kv_heads;
    ub_elements src = t->sets[slot].out;
    store_heads(plan, t->q, (span){0, first_k}, plan->tokens, src, at);
    store_heads(plan, t->k, (span){first_k, first_v}, plan->context, src, at);
    store_heads(plan, t->v, (span){first_v, all_heads(plan)}, plan->context, src, at);
}

__global__ __vector__ void rope(const __gm__ element *qkv, const __gm__ float *cos,
                                const __gm__ float *sin, __gm__ element *q, __gm__ element *k,
                                __gm__ element *v, rope_plan plan) {
    task t = {.plan = &plan, .qkv = qkv, .cos = cos, .sin = sin, .q = q, .k = k, .v = v};
    uint32_t used = 0, room = plan.tile_heads * 2 * plan.pitch;
    ub_floats work = take(&used, 2 * room * sizeof(float));
    asc_init();
    for (buffers *b = t.sets; b < t.sets + 2; b++) {
        b->work = work;
        b->in = take(&used, room * ELEMENT_BYTES);
        b->out = take(&used, room * ELEMENT_BYTES);
        b->cos = take(&used, plan.pitch * sizeof(float));
        b->sin = take(&used, plan.pitch * sizeof(float));
    }
    stream_tiles(&t, own_share(tile_count(&plan)), load_tile, compute_tile, store_tile);
}
