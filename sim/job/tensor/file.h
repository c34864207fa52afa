/* Tensors in .npy files, raw ones and archives, or in a caller's memory. Once read they are
 * little-endian and in C order. */
#ifndef AIC_TENSOR_FILE_H
#define AIC_TENSOR_FILE_H

#include "sim/job/tensor/npy.h"

typedef struct {
    const char *name;  /* for messages */
    const char *path;  /* NULL if it is in memory */
    const char *entry; /* of a zip archive, or NULL */
    const void *memory;
    uint64_t data_bytes;
    bool has_header;
    aic_npy_header header; /* all zero for a raw file */
} aic_tensor_file;

/* Reads only the header. `name` is a path, or for an archive also PATH:ARRAY. If it does not say
 * which array, that is the one called `usual`, or the only one. */
bool aic_tensor_file_open(aic_tensor_file *file, const char *name, const char *usual,
                          aic_pool *pool, aicsim_error *error);
/* Four-bit elements take a byte each. `data` may be NULL if it will not be read. */
aic_tensor_file aic_tensor_in_memory(const char *name, const aic_layout *layout, const void *data);
/* Fails, with what was expected, unless the file holds such a tensor. */
bool aic_tensor_file_check(const aic_tensor_file *file, const aic_layout *layout,
                           aicsim_error *error);
/* For a layout that passed the check. */
bool aic_tensor_file_read(const aic_tensor_file *file, const aic_layout *layout, void *data,
                          aicsim_error *error);

/* Contents to look at, which are the file's own pages where they need no conversion. */
typedef struct {
    const void *data;
    void *pages;
    size_t page_bytes;
} aic_tensor_view;

bool aic_tensor_file_view(const aic_tensor_file *file, const aic_layout *layout,
                          aic_tensor_view *view, aicsim_error *error);
void aic_tensor_view_close(aic_tensor_view *view);

/* Spreads four-bit elements to a byte each, as NumPy has them. */
void aic_unpack_nibbles(const aic_layout *layout, const void *data, int8_t *bytes);
/* As .npy if the path ends so, and otherwise raw. */
bool aic_tensor_file_write(const char *path, const aic_layout *layout, const void *data,
                           aicsim_error *error);

#endif
