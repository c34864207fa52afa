/* One call of a built operator: its host code's tiling, and what its kernel is compiled with. */
#ifndef AIC_OPERATOR_TILING_H
#define AIC_OPERATOR_TILING_H

#include "sim/api/aicsim.h"
#include "sim/job/operator/project/project.h"

typedef struct aic_operator_tiling {
    uint64_t key, workspace_bytes; /* those are the user's, after the library's */
    unsigned blocks;
    aicsim_cores cores;
    const void *data;
    size_t data_bytes;
    bool has_nothing_to_do;

    const char *source, *entry;
    aic_words options;
    const char *macros, *structs; /* go before the source */
    bool is_template;
    const char *template_arguments; /* NULL if only the kernel declares them */
} aic_operator_tiling;

/* The kind of chip that the definition lists for this one. If it lists none that we model, then
 * *is_listed is false, and it is the chip's usual kind. */
const aic_soc *aic_soc_of(const aicsim_chip *chip, aic_words listed, bool *is_listed,
                          aic_pool *pool, aicsim_error *error);

/* `request` has "inputs", "outputs" and "attributes". Returns the reply, for the caller to delete.
 */
cJSON *aic_tile_operator(const cJSON *built, const aicsim_chip *chip, const aic_soc *soc,
                         cJSON *request, FILE *log, aic_operator_tiling *tiling, aic_pool *pool,
                         aicsim_error *error);

/* Adds the values of an input that the host code reads. */
void aic_add_tensor_data(cJSON *tensor, const void *data, size_t bytes);

/* The line that defines a macro unless the user has. */
const char *aic_default_macro(aic_pool *pool, const char *name, const char *value);
/* The file to compile: these macros and the key's, the structs, and the source. */
const char *aic_kernel_main_file(aic_pool *pool, const aic_operator_tiling *tiling);

#endif
