/* Files that hold several tensors by name: NumPy's .npz, and .safetensors. */
#ifndef AIC_JOB_TENSOR_ARCHIVE_H
#define AIC_JOB_TENSOR_ARCHIVE_H

#include "sim/job/tensor/npy.h"

/* The archive that "weights.npz" or "weights.npz:ARRAY" names, or NULL for any other path. */
const char *aic_archive_path(aic_pool *pool, const char *name);

/* In these, `array` is NULL for the one called `usual`, or the only one. */
const char *aic_npz_find(const char *path, const char *array, const char *usual, aic_pool *pool,
                         aicsim_error *error);
bool aic_safetensors_find(const char *path, const char *array, const char *usual,
                          aic_npy_header *header, aicsim_error *error);

bool aic_npz_size(const char *path, const char *entry, uint64_t *bytes, aicsim_error *error);
bool aic_npz_read(const char *path, const char *entry, void *data, size_t bytes, size_t offset,
                  aicsim_error *error);

#endif
