/* Tokens: what a set hands to a wait. Flags, cross-core counters, mutexes and the unit flag are all
 * queues of them. */
#ifndef AIC_MODELS_TOKEN_H
#define AIC_MODELS_TOKEN_H

#include <stdbool.h>
#include <stdint.h>

typedef uint32_t aic_token_id;
#define AIC_NO_TOKEN 0

typedef struct {
    uint64_t cycle;   /* when its waiters may go on */
    uint32_t holders; /* references; it is free at 0 */
    uint32_t releases;
    aic_token_id next_free;
} aic_token;

typedef struct {
    aic_token *tokens;
    uint32_t count;
    uint32_t capacity;
    aic_token_id first_free;
} aic_token_pool;

/* Room for one more, or AIC_NO_TOKEN if the host is out of memory. */
aic_token_id aic_token_pool_grow(aic_token_pool *pool);
void aic_token_pool_release(aic_token_pool *pool);

/* A token with one holder, or AIC_NO_TOKEN likewise. */
static inline aic_token_id aic_token_create(aic_token_pool *pool) {
    aic_token_id id = pool->first_free;
    if (id != AIC_NO_TOKEN)
        pool->first_free = pool->tokens[id].next_free;
    else
        id = aic_token_pool_grow(pool);
    if (id != AIC_NO_TOKEN)
        pool->tokens[id] = (aic_token){.holders = 1};
    return id;
}

static inline void aic_token_drop(aic_token_pool *pool, aic_token_id id) {
    if (id != AIC_NO_TOKEN && --pool->tokens[id].holders == 0) {
        pool->tokens[id].next_free = pool->first_free;
        pool->first_free = id;
    }
}

/* A counter of the hardware. Cross-core ones count to 15. */
#define AIC_COUNTER_LIMIT 15

typedef struct {
    uint8_t first;
    uint8_t count;
    bool has_overflowed;
    aic_token_id tokens[AIC_COUNTER_LIMIT + 1];
} aic_counter;

static inline aic_token_id aic_counter_at(const aic_counter *counter, unsigned index) {
    return counter->tokens[(counter->first + index) % (AIC_COUNTER_LIMIT + 1)];
}

/* Takes over the caller's hold on the token, unless the counter is at its limit. */
static inline bool aic_counter_raise(aic_counter *counter, aic_token_id id) {
    if (counter->count == AIC_COUNTER_LIMIT)
        return false;
    counter->tokens[(counter->first + counter->count++) % (AIC_COUNTER_LIMIT + 1)] = id;
    return true;
}

/* Hands the oldest token, and the hold on it, to the caller. */
static inline aic_token_id aic_counter_lower(aic_counter *counter) {
    aic_token_id id = aic_counter_at(counter, 0);
    counter->first = --counter->count ? (counter->first + 1) % (AIC_COUNTER_LIMIT + 1) : 0;
    return id;
}

#endif
