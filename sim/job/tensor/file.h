/* Tensors in .npy files and in raw ones. In memory they are little-endian and in C order. */
#ifndef AIC_TENSOR_FILE_H
#define AIC_TENSOR_FILE_H

#include "sim/job/tensor/npy.h"

typedef struct {
    const char *path;
    uint64_t data_bytes;
    bool is_npy;
    aic_npy_header header; /* all zero for a raw file */
} aic_tensor_file;

/* Reads only the header. `path` must outlive the file. */
bool aic_tensor_file_open(aic_tensor_file *file, const char *path, aicsim_error *error);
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

/* As .npy if the path ends so, and otherwise raw. */
bool aic_tensor_file_write(const char *path, const aic_layout *layout, const void *data,
                           aicsim_error *error);

#endif
