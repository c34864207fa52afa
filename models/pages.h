/* Zeroed host memory that costs nothing until it is touched. */
#ifndef AIC_MODELS_PAGES_H
#define AIC_MODELS_PAGES_H

#include <stdbool.h>
#include <stddef.h>

/* What guest memory holds until it is written: NaN in every float type, and -1. */
#define AIC_BLANK_BYTE 0xff
/* A multiple of any host's page size. */
#define AIC_PAGE_ALIGNMENT 65536

/* NULL if the host refuses. */
void *aic_pages_map(size_t bytes);
/* The same for memory that will be streamed through whole, where huge pages pay. */
void *aic_pages_map_huge(size_t bytes);
void aic_pages_unmap(void *pages, size_t bytes);
/* Asks for huge pages wherever a mapping is touched from now on. */
void aic_pages_make_huge(void *pages, size_t bytes);

/* Many small parts that are freed together, side by side in huge pages. It starts zeroed. */
typedef struct {
    char *start;
    size_t used;
} aic_arena;

/* NULL if there is no more room. */
void *aic_arena_take(aic_arena *arena, size_t bytes);
void aic_arena_release(aic_arena *arena);

/* Makes aligned pages of a mapping hold AIC_BLANK_BYTE, still at no cost until they are touched.
 * They come from `file`, which the first call opens if it is 0, and the caller closes. */
bool aic_pages_blank(void *pages, size_t bytes, int *file);

#endif
