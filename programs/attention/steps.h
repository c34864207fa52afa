/* The steps of one block, in order. The cube core and its vector cores each go through them. */
#ifndef PROGRAMS_ATTENTION_STEPS_H
#define PROGRAMS_ATTENTION_STEPS_H

#include "plan.h"
#include "programs/common/floats.h"

typedef struct {
    const attention_plan *plan;
    const __gm__ element *q, *k, *v;
    __gm__ element *o;
    __gm__ uint8_t *workspace;
} problem;

typedef struct {
    uint32_t batch, kv_head, head, token; /* of its first row */
    uint32_t rows;
} tile;

typedef struct {
    uint64_t round, unit;
    tile tile;  /* no rows after the last step */
    span split; /* its keys, as far as any row sees them */
    uint32_t key, keys;
    uint32_t slot;
} step;

/* The last tokens come first, since under the causal mask they have the most to do. */
static inline tile tile_at(const attention_plan *plan, uint64_t number) {
    uint32_t group = plan->heads / plan->kv_heads, per_group = ceil_div(group, plan->tile_heads);
    uint32_t across = tiles_per_token(plan), down = ceil_div(plan->tokens, plan->tile_tokens);
    uint32_t kv_head = number % across / per_group;
    uint32_t head = number % per_group * plan->tile_heads;
    uint32_t token = (down - 1 - number / across % down) * plan->tile_tokens;
    return (tile){number / across / down, kv_head, kv_head * group + head, token,
                  smaller(plan->tile_heads, group - head) *
                      smaller(plan->tile_tokens, plan->tokens - token)};
}

/* The keys from the start of the context that a row of the tile sees. */
static inline uint32_t keys_seen(const attention_plan *plan, const tile *t, uint32_t row) {
    if (!plan->is_causal)
        return plan->context;
    return plan->context - plan->tokens + t->token + row % plan->tile_tokens + 1;
}

/* Blocks take units forwards in one round and backwards in the next, which evens out their work. */
static inline void enter_unit(const attention_plan *plan, step *s) {
    uint32_t block = asc_get_block_idx(), blocks = asc_get_block_num();
    s->unit = s->round * blocks + (s->round % 2 ? blocks - 1 - block : block);
    s->tile.rows = 0;
    if (s->unit >= tile_count(plan) * plan->splits)
        return;
    s->tile = tile_at(plan, s->unit / plan->splits);
    s->key = s->unit % plan->splits * plan->split_keys;
    s->split = (span){
        s->key, smaller(s->key + plan->split_keys, keys_seen(plan, &s->tile, s->tile.rows - 1))};
}

static inline step first_step(const attention_plan *plan) {
    step s = {0};
    enter_unit(plan, &s);
    s.keys = smaller(plan->slab, s.split.end - s.key);
    return s;
}

static inline bool opens_unit(const step *s) {
    return s->key == s->split.start;
}

static inline bool closes_unit(const step *s) {
    return s->key + s->keys == s->split.end;
}

static inline void advance(const attention_plan *plan, step *s) {
    if (closes_unit(s)) {
        s->round++;
        enter_unit(plan, s);
    } else {
        s->key += s->keys;
    }
    s->keys = smaller(plan->slab, s->split.end - s->key);
    s->slot = (s->slot + 1) % SLOTS;
}

/* Does the first half of each step, and its second half LAG steps later. */
#define RUN_STEPS(plan, first_half, second_half, state)        \
    do {                                                       \
        step ahead_ = first_step(plan), behind_ = ahead_;      \
        for (uint64_t turn_ = 0; behind_.tile.rows; turn_++) { \
            if (ahead_.tile.rows) {                            \
                first_half(state, &ahead_);                    \
                advance(plan, &ahead_);                        \
            }                                                  \
            if (turn_ >= LAG) {                                \
                second_half(state, &behind_);                  \
                advance(plan, &behind_);                       \
            }                                                  \
        }                                                      \
    } while (0)

static inline __gm__ uint8_t *slot_in_gm(const problem *p, const step *s) {
    return p->workspace + (asc_get_block_idx() * SLOTS + s->slot) * slot_bytes(p->plan);
}

/* The rows of scores and weights lie as close together as they will in UB. */
static inline uint32_t score_pitch(const step *s) {
    return round_up(s->keys, LANES);
}

static inline __gm__ float *scores_of(const problem *p, const step *s) {
    return (__gm__ float *)slot_in_gm(p, s);
}

static inline __gm__ element *weights_of(const problem *p, const step *s) {
    return (__gm__ element *)(slot_in_gm(p, s) + scores_bytes(p->plan));
}

static inline __gm__ float *product_of(const problem *p, const step *s) {
    return (__gm__ float *)(slot_in_gm(p, s) + 2 * scores_bytes(p->plan));
}

#endif
