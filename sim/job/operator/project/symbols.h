/* Finds the sources of what an operator's host code calls, so that only those are compiled. */
#ifndef AIC_OPERATOR_SYMBOLS_H
#define AIC_OPERATOR_SYMBOLS_H

#include "sim/job/operator/project/repository.h"

/* For each symbol that the linker's log calls undefined, the likeliest source of the repository
 * that seems to define it and is not in `tried`. `included` is the headers that the code has read.
 */
aic_words aic_sources_of_symbols(aic_repository *repository, const char *log, aic_words tried,
                                 aic_words included);

#endif
