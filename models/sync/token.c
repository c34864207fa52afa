#include "models/sync/token.h"

#include <stdlib.h>

aic_token_id aic_token_pool_grow(aic_token_pool *pool) {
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

void aic_token_pool_release(aic_token_pool *pool) {
    free(pool->tokens);
    *pool = (aic_token_pool){0};
}
