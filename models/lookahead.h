/* The GM that the next copies will read. The rows of a tile lie too far apart for the host to
 * foresee them, so an effect that computes for long fetches them meanwhile. No result changes. */
#ifndef AIC_MODELS_LOOKAHEAD_H
#define AIC_MODELS_LOOKAHEAD_H

#include <stddef.h>
#include <stdint.h>

#define AIC_HOST_LINE 64

/* Fetches memory that will soon be used. It need not exist. */
static inline void aic_prefetch(const void *start, size_t bytes) {
#pragma GCC unroll 4
    for (size_t at = 0; at < bytes; at += AIC_HOST_LINE)
        __builtin_prefetch((const char *)start + at);
}

/* Rows at host addresses, of which `next` is the first byte that has not been fetched. */
typedef struct {
    uintptr_t next, row_end;
    uint64_t row_bytes, stride;
    uint32_t rows_left;
} aic_coming_read;

typedef struct {
    aic_coming_read *first, *end;
} aic_lookahead;

/* Asks for a few more lines. The host drops requests
 * that come many at a time. */
static inline void aic_look_ahead(aic_lookahead *ahead, unsigned lines) {
    while (ahead->first != ahead->end && !ahead->first->rows_left)
        ahead->first++;
    if (ahead->first == ahead->end)
        return;
    aic_coming_read read = *ahead->first;
    for (; lines && read.rows_left; lines--) {
        __builtin_prefetch((const void *)read.next);
        read.next = (read.next | (AIC_HOST_LINE - 1)) + 1;
        if (read.next >= read.row_end) {
            read.row_end += read.stride;
            read.next = read.row_end - read.row_bytes;
            read.rows_left--;
        }
    }
    *ahead->first = read;
}

#endif
