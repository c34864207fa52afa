/* A kernel's code, decoded once for every core that runs it. */
#ifndef AIC_MODELS_PROGRAM_H
#define AIC_MODELS_PROGRAM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct aic_program aic_program;

/* `words` start at AIC_CODE_BASE. A word that is no instruction faults only when it is reached.
 * NULL if the host is out of memory. A program never changes, so machines may share one. */
aic_program *aic_program_decode(const uint32_t *words, size_t count);
void aic_program_free(aic_program *program);

/* Whether the load at `second` can start before the one at `first` has ended, which ran that many
 * instructions earlier: straight code joins them, and the second's address does not need the
 * first's value. */
bool aic_loads_overlap(const aic_program *program, uint32_t first, uint32_t second,
                       uint64_t instructions);

#endif
