/* Zeroed host memory that costs nothing until it is touched. */
#ifndef AIC_MODELS_PAGES_H
#define AIC_MODELS_PAGES_H

#include <stddef.h>

/* NULL if the host refuses. */
void *aic_pages_map(size_t bytes);
/* The same for memory that will be streamed through whole, where huge pages pay. */
void *aic_pages_map_huge(size_t bytes);
void aic_pages_unmap(void *pages, size_t bytes);

#endif
