/* The header of NumPy's .npy files, versions 1 to 3. */
#ifndef AIC_TENSOR_NPY_H
#define AIC_TENSOR_NPY_H

#include "sim/job/tensor/layout.h"

#include <stdio.h>

#define AIC_NPY_MAGIC "\x93NUMPY"
#define AIC_MAX_NPY_HEADER 16384

typedef struct {
    char kind;       /* 'f', 'i', 'u', 'b', or 'V' for types that NumPy lacks */
    aic_dtype dtype; /* a type that NumPy lacks, if the file says which; else AIC_NONE */
    unsigned item_bytes;
    bool is_big_endian;
    bool is_fortran;
    aic_shape shape;
    size_t data_offset;
} aic_npy_header;

/* `start` is the beginning of the file, with a NUL after its bytes. */
bool aic_npy_parse(const char *start, size_t bytes, aic_npy_header *header, aicsim_error *error);
void aic_npy_write_header(FILE *stream, const aic_layout *layout);

/* The header of elements that are known to be of this layout. */
aic_npy_header aic_npy_header_of(const aic_layout *layout);
/* The type that the file names, or AIC_NONE if only a job can say. */
aic_dtype aic_npy_dtype(const aic_npy_header *header);
/* Whether its elements can be read as `dtype`. Four-bit ones take a byte each. */
bool aic_npy_holds(const aic_npy_header *header, aic_dtype dtype);

#endif
