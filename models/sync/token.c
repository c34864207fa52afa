#include "models/sync/token.h"

#include <stdlib.h>

static aic_token_id add_token(aic_token_pool *pool) {
    if (pool->count + 1 >= pool->capacity) {
        uint32_t capacity = pool->capacity ? 2 * pool->capacity : 256;
        aic_token *tokens = realloc(pool->tokens, capacity * sizeof *tokens);
        if (!tokens)
            return AIC_NO_TOKEN;
        pool->tokens = tokens;
        pool->capacity = capacity;
    }
    return ++pool->count;
}

aic_token_id aic_token_create(aic_token_pool *pool) {
    aic_token_id id = pool->first_free;
    if (id != AIC_NO_TOKEN)
        pool->first_free = pool->tokens[id].next_free;
    else
        id = add_token(pool);
    if (id != AIC_NO_TOKEN)
        pool->tokens[id] = (aic_token){.holders = 1};
    return id;
}

void aic_token_pool_release(aic_token_pool *pool) {
    free(pool->tokens);
    *pool = (aic_token_pool){0};
}
