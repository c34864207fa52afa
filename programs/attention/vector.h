/* A vector core's halves of a step, on its share of the tile's rows: scores become weights, and the
 * product is merged into the unit's total. */
#ifndef PROGRAMS_ATTENTION_VECTOR_H
#define PROGRAMS_ATTENTION_VECTOR_H

#include "softmax.h"
#include "steps.h"

/* The flags of UB's buffers. The two for chunks come first. */
enum { PRODUCT_FLAG = 2, RESULT_FLAG = 2 };

typedef struct {
    const problem *p;
    ub_floats scores[2];
    ub_elements weights[2], o;
    part total, parts[SLOTS]; /* those share one buffer for their product */
    ub_floats work;
    uint64_t chunks; /* so far */
} vector_core;

static inline span own_rows(const attention_plan *plan, const tile *t) {
    return share_of(t->rows, 1, asc_get_sub_block_id(), plan->vector_cores);
}

static inline void hide_unseen(const attention_plan *plan, const step *s, ub_floats scores,
                               span rows) {
    uint32_t pitch = score_pitch(s);
    if (s->keys == pitch && keys_seen(plan, &s->tile, 0) >= s->key + pitch)
        return;
    for (uint32_t row = rows.start; row < rows.end; row++, scores += pitch) {
        uint32_t seen = smaller(larger(keys_seen(plan, &s->tile, row), s->key) - s->key, s->keys);
        if (seen < pitch)
            hide_scores(scores, seen, pitch);
    }
    finish_vector_work();
}

/* `first` is the place of these rows among the core's own. */
static inline void weigh_chunk(vector_core *core, const step *s, span rows, uint32_t first) {
    uint32_t side = core->chunks++ % 2, pitch = score_pitch(s), count = rows.end - rows.start;
    part result = {core->parts[s->slot].greatest + first, core->parts[s->slot].sum + first, NULL};
    asc_sync_wait(PIPE_V, PIPE_MTE2, side);
    load_rows(core->scores[side], pitch * sizeof(float), scores_of(core->p, s) + rows.start * pitch,
              pitch * sizeof(float), count, s->keys * sizeof(float));
    asc_sync_notify(PIPE_MTE2, PIPE_V, side);

    asc_sync_wait(PIPE_MTE2, PIPE_V, side);
    hide_unseen(core->p->plan, s, core->scores[side], rows);
    asc_sync_wait(PIPE_MTE3, PIPE_V, side);
    weigh(core->weights[side], result, core->scores[side], core->work, count, pitch,
          core->p->plan->scale);
    asc_sync_notify(PIPE_V, PIPE_MTE2, side);
    asc_sync_notify(PIPE_V, PIPE_MTE3, side);

    asc_sync_wait(PIPE_V, PIPE_MTE3, side);
    store(weights_of(core->p, s) + rows.start * pitch, core->weights[side],
          count * pitch * ELEMENT_BYTES);
    asc_sync_notify(PIPE_MTE3, PIPE_V, side);
}

static void compute_weights(vector_core *core, const step *s) {
    span own = own_rows(core->p->plan, &s->tile);
    uint32_t most = round_down(core->p->plan->chunk / score_pitch(s), BLOCK_LANES);
    asc_sync_block_wait(PIPE_MTE2, SCORES_READY);
    for (uint32_t row = own.start; row < own.end; row += most)
        weigh_chunk(core, s, (span){row, smaller(row + most, own.end)}, row - own.start);
    /* A core with no rows must not answer before it has been asked. */
    if (own.start == own.end) {
        asc_sync_notify(PIPE_MTE2, PIPE_MTE3, EVENT_ID0);
        asc_sync_wait(PIPE_MTE2, PIPE_MTE3, EVENT_ID0);
    }
    asc_sync_block_arrive(PIPE_MTE3, WEIGHTS_READY);
}

/* Loads a part's product from GM, and merges the part into the total. */
static inline void add_part(vector_core *core, part next, const __gm__ float *product, span rows,
                            bool is_first) {
    const attention_plan *plan = core->p->plan;
    uint32_t pitch = product_pitch(plan), count = rows.end - rows.start;
    load_rows(next.product, pitch * sizeof(float), product + rows.start * plan->dim,
              plan->dim * sizeof(float), count, plan->dim * sizeof(float));
    asc_sync_notify(PIPE_MTE2, PIPE_V, PRODUCT_FLAG);
    asc_sync_wait(PIPE_MTE2, PIPE_V, PRODUCT_FLAG);
    if (is_first) {
        asc_sync_wait(PIPE_MTE3, PIPE_V, RESULT_FLAG);
        start_with(core->total, next, count, pitch);
    } else {
        merge(core->total, next, core->work, count, pitch);
    }
    asc_sync_notify(PIPE_V, PIPE_MTE2, PRODUCT_FLAG);
}

/* By token, each head's rows go to a place of their own. */
static inline void store_o(vector_core *core, const tile *t, span rows) {
    const attention_plan *plan = core->p->plan;
    uint32_t pitch = product_pitch(plan), bytes = plan->dim * ELEMENT_BYTES;
    bool is_by_token = plan->o_by_token && plan->tokens > 1;
    divide(core->o, core->total, core->work, rows.end - rows.start, pitch);
    asc_sync_notify(PIPE_V, PIPE_MTE3, RESULT_FLAG);
    asc_sync_wait(PIPE_V, PIPE_MTE3, RESULT_FLAG);
    for (uint32_t row = rows.start, end; row < rows.end; row = end) {
        uint64_t head = t->head + row / plan->tile_tokens,
                 token = t->token + row % plan->tile_tokens;
        uint64_t place = (uint64_t)t->batch * plan->heads * plan->tokens +
                         (is_by_token ? token * plan->heads + head : head * plan->tokens + token);
        end = is_by_token ? smaller(round_up(row + 1, plan->tile_tokens), rows.end) : rows.end;
        store_rows(core->p->o + place * plan->dim, is_by_token ? plan->heads * bytes : bytes,
                   core->o + (row - rows.start) * pitch, pitch * ELEMENT_BYTES, end - row, bytes);
    }
    asc_sync_notify(PIPE_MTE3, PIPE_V, RESULT_FLAG);
}

typedef struct {
    __gm__ float *greatest, *sum, *product;
} part_in_gm;

static inline part_in_gm result_of_unit(const problem *p, uint64_t unit) {
    __gm__ uint8_t *start = p->workspace + asc_get_block_num() * SLOTS * slot_bytes(p->plan) +
                            unit * unit_result_bytes(p->plan);
    __gm__ float *greatest = (__gm__ float *)(start + product_bytes(p->plan));
    return (part_in_gm){greatest, greatest + tile_rows(p->plan), (__gm__ float *)start};
}

static inline void store_total(vector_core *core, uint64_t unit, span rows) {
    const attention_plan *plan = core->p->plan;
    part_in_gm dst = result_of_unit(core->p, unit);
    uint32_t count = rows.end - rows.start, bytes = plan->dim * sizeof(float);
    asc_sync_notify(PIPE_V, PIPE_MTE3, RESULT_FLAG);
    asc_sync_wait(PIPE_V, PIPE_MTE3, RESULT_FLAG);
    store(dst.greatest + rows.start, core->total.greatest, count * sizeof(float));
    store(dst.sum + rows.start, core->total.sum, count * sizeof(float));
    store_rows(dst.product + rows.start * plan->dim, bytes, core->total.product,
               product_pitch(plan) * sizeof(float), count, bytes);
    asc_sync_notify(PIPE_MTE3, PIPE_V, RESULT_FLAG);
}

static void merge_product(vector_core *core, const step *s) {
    span rows = own_rows(core->p->plan, &s->tile);
    asc_sync_block_wait(PIPE_MTE2, PRODUCT_READY);
    if (rows.start == rows.end)
        return;
    asc_sync_wait(PIPE_V, PIPE_MTE2, PRODUCT_FLAG);
    add_part(core, core->parts[s->slot], product_of(core->p, s), rows, opens_unit(s));
    if (closes_unit(s) && core->p->plan->splits == 1)
        store_o(core, &s->tile, rows);
    else if (closes_unit(s))
        store_total(core, s->unit, rows);
}

/* Once every unit is done, each block merges the splits of some tiles. */
static inline void merge_splits(vector_core *core) {
    const attention_plan *plan = core->p->plan;
    part next = core->parts[0];
    asc_sync_inter_arrive(PIPE_MTE3, SPLITS_READY);
    asc_sync_inter_wait(PIPE_MTE2, SPLITS_READY);
    for (uint64_t i = asc_get_block_idx(); i < tile_count(plan); i += asc_get_block_num()) {
        tile t = tile_at(plan, i);
        span rows = own_rows(plan, &t);
        uint32_t bytes = (rows.end - rows.start) * sizeof(float);
        for (uint32_t split = 0; bytes && split < plan->splits; split++) {
            part_in_gm src = result_of_unit(core->p, i * plan->splits + split);
            asc_sync_wait(PIPE_V, PIPE_MTE2, PRODUCT_FLAG);
            load(next.greatest, src.greatest + rows.start, bytes);
            load(next.sum, src.sum + rows.start, bytes);
            add_part(core, next, src.product, rows, split == 0);
        }
        if (bytes)
            store_o(core, &t, rows);
    }
}

/* ub_needed counts the same buffers. */
static inline void lay_out_ub(vector_core *core) {
    const attention_plan *plan = core->p->plan;
    uint32_t used = 0, product = vector_rows(plan) * product_pitch(plan);
    for (int side = 0; side < 2; side++) {
        core->scores[side] = take(&used, plan->chunk * sizeof(float));
        core->weights[side] = take(&used, plan->chunk * ELEMENT_BYTES);
    }
    core->total.product = take(&used, product * sizeof(float));
    core->o = take(&used, product * ELEMENT_BYTES);
    ub_floats next_product = take(&used, product * sizeof(float));
    for (int slot = 0; slot <= SLOTS; slot++) {
        part *one = slot < SLOTS ? &core->parts[slot] : &core->total;
        one->greatest = take(&used, row_room(plan) * sizeof(float));
        one->sum = take(&used, row_room(plan) * sizeof(float));
        one->product = slot < SLOTS ? next_product : one->product;
    }
    core->work = take(&used, work_floats(plan) * sizeof(float));
}

static inline void run_vector(const problem *p) {
    vector_core core = {.p = p};
    asc_init();
    lay_out_ub(&core);
    for (int id = 0; id <= PRODUCT_FLAG; id++) {
        asc_sync_notify(PIPE_V, PIPE_MTE2, id);
        asc_sync_notify(PIPE_MTE3, PIPE_V, id);
    }
    RUN_STEPS(p->plan, compute_weights, merge_product, &core);
    if (p->plan->splits > 1)
        merge_splits(&core);
    for (int id = 0; id <= PRODUCT_FLAG; id++) {
        asc_sync_wait(PIPE_V, PIPE_MTE2, id);
        asc_sync_wait(PIPE_MTE3, PIPE_V, id);
    }
}

#endif
