#include "sim/util/pool.h"

#include "sim/public/aicsim_types.h"

#include <err.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static _Thread_local jmp_buf *guard;

bool aic_guard_memory(void (*work)(void *context), void *context) {
    jmp_buf here, *outer = guard;
    guard = &here;
    if (setjmp(here)) {
        guard = outer;
        return false;
    }
    work(context);
    guard = outer;
    return true;
}

void *aic_required(void *block) {
    if (block)
        return block;
    if (guard)
        longjmp(*guard, 1);
    errx(AICSIM_BAD_INPUT, AIC_OUT_OF_MEMORY);
}

/* Lists double when their length reaches a power of two, so they need not keep a capacity. */
static bool is_full(size_t count) {
    return (count & (count - 1)) == 0;
}

void *aic_pool_adopt(aic_pool *pool, void *block) {
    if (is_full(pool->count))
        pool->blocks =
            aic_required(reallocarray(pool->blocks, 2 * pool->count + 1, sizeof(void *)));
    pool->blocks[pool->count] = aic_required(block);
    return pool->blocks[pool->count++];
}

void *aic_pool_array(aic_pool *pool, size_t count, size_t item_bytes) {
    return aic_pool_adopt(pool, calloc(count + 1, item_bytes));
}

static char *format_list(aic_pool *pool, const char *format, va_list arguments) {
    char *text;
    return aic_pool_adopt(pool, vasprintf(&text, format, arguments) < 0 ? NULL : text);
}

char *aic_pool_format(aic_pool *pool, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = format_list(pool, format, arguments);
    va_end(arguments);
    return text;
}

void aic_pool_free(aic_pool *pool) {
    for (size_t i = 0; i < pool->count; i++)
        free(pool->blocks[i]);
    free(pool->blocks);
    *pool = (aic_pool){0};
}

char *aic_pool_text(aic_pool *pool, const char *text) {
    return text ? aic_pool_adopt(pool, strdup(text)) : NULL;
}

void *aic_pool_grow(aic_pool *pool, void *items, size_t count, size_t item_bytes) {
    if (!is_full(count))
        return items;
    void *larger = aic_pool_array(pool, 2 * count + 1, item_bytes);
    return count ? memcpy(larger, items, count * item_bytes) : larger;
}

void aic_words_add(aic_pool *pool, aic_words *words, const char *word) {
    words->items = aic_pool_grow(pool, words->items, words->count, sizeof *words->items);
    words->items[words->count++] = word;
}

void aic_words_format(aic_pool *pool, aic_words *words, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    aic_words_add(pool, words, format_list(pool, format, arguments));
    va_end(arguments);
}

void aic_words_add_all(aic_pool *pool, aic_words *words, aic_words more) {
    for (size_t i = 0; i < more.count; i++)
        aic_words_format(pool, words, "%s", more.items[i]);
}

void aic_words_add_array(aic_pool *pool, aic_words *words, const char *const *array) {
    for (; array && *array; array++)
        aic_words_add(pool, words, *array);
}

static int by_text(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void aic_words_sort(aic_words words) {
    if (words.count)
        qsort(words.items, words.count, sizeof *words.items, by_text);
}

bool aic_words_have(aic_words words, const char *word) {
    for (size_t i = 0; i < words.count; i++)
        if (!strcmp(words.items[i], word))
            return true;
    return false;
}

const char *aic_words_join(aic_pool *pool, aic_words words, const char *separator) {
    size_t length = 0;
    for (size_t i = 0; i < words.count; i++)
        length += strlen(words.items[i]) + strlen(separator);
    char *text = aic_pool_array(pool, length, 1), *end = text;
    for (size_t i = 0; i < words.count; i++)
        end = stpcpy(stpcpy(end, i ? separator : ""), words.items[i]);
    return text;
}
