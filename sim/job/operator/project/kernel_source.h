/* Finds an operator's kernel among its files. */
#ifndef AIC_OPERATOR_KERNEL_SOURCE_H
#define AIC_OPERATOR_KERNEL_SOURCE_H

#include "sim/job/operator/project/repository.h"
#include "sim/util/json.h"

/* Adds to `kernel`:
 *   source, options   its file, and the compiler's options
 *   entry             its function, if that can be found
 *   is_template       whether that may be a template; is_plain, whether it may be none
 *   own_structs       the structs that it defines
 *   registers_struct  whether it may name its tiling struct itself
 * Adds the files that it has read to `files`. */
bool aic_find_kernel(aic_repository *repository, const cJSON *definition, aic_words includes,
                     cJSON *kernel, aic_words *files, aicsim_error *error);

#endif
