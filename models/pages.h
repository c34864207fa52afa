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

/* Makes aligned pages of a mapping hold AIC_BLANK_BYTE, still at no cost until they are touched.
 * They come from `file`, which the first call opens if it is 0, and the caller closes. */
bool aic_pages_blank(void *pages, size_t bytes, int *file);

#endif
