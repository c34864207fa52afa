/* Small allocations that are freed together, and the strings and lists that are made of them. */
#ifndef AIC_UTIL_POOL_H
#define AIC_UTIL_POOL_H

#include <stdbool.h>
#include <stddef.h>

#define AIC_OUT_OF_MEMORY "the host is out of memory"

/* Calls `work`, and returns false if it was cut short because one of these allocations failed. What
 * it held is then lost. Outside any guard such a failure ends the process, so libaicsim's calls
 * that use a pool have one. */
bool aic_guard_memory(void (*work)(void *context), void *context);
/* Returns the block, or fails in that way if it is NULL. */
__attribute__((returns_nonnull)) void *aic_required(void *block);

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
/* NULL stays NULL. */
char *aic_pool_text(aic_pool *pool, const char *text);
/* Returns the array, or a larger copy, so that it has room for the item at `count`. */
void *aic_pool_grow(aic_pool *pool, void *items, size_t count, size_t item_bytes);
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
/* AIC_WORDS_ADD(pool, &command, "-o", path) adds several, and stops at a NULL. */
#define AIC_WORDS_ADD(pool, words, ...) \
    aic_words_add_array(pool, words, (const char *const[]){__VA_ARGS__, NULL})
/* `array` ends with NULL, or is NULL. */
void aic_words_add_array(aic_pool *pool, aic_words *words, const char *const *array);
void aic_words_sort(aic_words words);
bool aic_words_have(aic_words words, const char *word);
const char *aic_words_join(aic_pool *pool, aic_words words, const char *separator);

#endif
