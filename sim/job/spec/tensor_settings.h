/* What the command line can say of a tensor, and lists whose length the job leaves open. */
#ifndef AIC_JOB_SPEC_TENSOR_SETTINGS_H
#define AIC_JOB_SPEC_TENSOR_SETTINGS_H

#include "sim/job/spec/document.h"

/* `key` is "dtype", "shape", "format" or "count". Set on a list, it is set on each of its tensors.
 */
bool aic_set_tensor_key(cJSON *argument, const char *key, const cJSON *value, aicsim_error *error);

/* Whether `text` is such as "random:f16[8,64]" or "random:i32[8]:0..9", and not a file's name. */
bool aic_is_random_input(const char *text);
bool aic_set_random_input(cJSON *argument, const char *text, aicsim_error *error);

/* Adds tensors like its "each" to a list, until it has `count`. Returns the last. */
cJSON *aic_grow_list(cJSON *list, size_t count, aicsim_error *error);
/* Grows the lists that have a "count": a number, a parameter or another list. */
bool aic_grow_counted_lists(cJSON *job, aicsim_error *error);

#endif
