/* Small allocations that are freed together. Running out of memory for them ends the process. */
#ifndef AIC_UTIL_POOL_H
#define AIC_UTIL_POOL_H

#include <stddef.h>

typedef struct {
    void **blocks;
    size_t count;
} aic_pool;

/* Takes over a block from malloc, and returns it. */
void *aic_pool_adopt(aic_pool *pool, void *block);
/* A zeroed array. It has room for one more, so lists can end with NULL. */
void *aic_pool_array(aic_pool *pool, size_t count, size_t item_bytes);
__attribute__((format(printf, 2, 3))) char *aic_pool_format(aic_pool *pool, const char *format,
                                                            ...);
void aic_pool_free(aic_pool *pool);

/* A list of strings that grows, and ends with NULL unless it is empty. */
typedef struct {
    const char **items;
    size_t count;
} aic_words;

void aic_words_add(aic_pool *pool, aic_words *words, const char *word);
__attribute__((format(printf, 3, 4))) void aic_words_format(aic_pool *pool, aic_words *words,
                                                            const char *format, ...);
/* Adds copies, which last as long as the pool. */
void aic_words_add_all(aic_pool *pool, aic_words *words, aic_words more);
const char *aic_words_join(aic_pool *pool, aic_words words, const char *separator);

#endif
