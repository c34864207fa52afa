/* The element types and shapes of a job's tensors. */
#ifndef AIC_TENSOR_LAYOUT_H
#define AIC_TENSOR_LAYOUT_H

#include "isa/tiling_block.h"
#include "isa/types.h"
#include "sim/api/aicsim.h"
#include "sim/util/pool.h"

#define AIC_MAX_ELEMENTS (UINT64_C(1) << 40)

/* An aic_type, or one of the two that no instruction names. */
typedef unsigned aic_dtype;
enum { AIC_BOOL = AIC_TYPE_COUNT, AIC_F64, AIC_DTYPE_COUNT };

typedef struct {
    const char *name;
    const char *numpy_name;
    const char *c_name;
    const char *operator_name; /* what ORIG_DTYPE_ macros expand to */
    unsigned bits;
    char npy_kind; /* types that NumPy lacks are stored as unsigned integers */
    bool is_float;
    bool is_signed;
} aic_dtype_info;

extern const aic_dtype_info aic_dtypes[AIC_DTYPE_COUNT];

/* By our name or NumPy's. AIC_NONE if there is none. */
aic_dtype aic_find_dtype(const char *name);

typedef struct {
    unsigned rank;
    uint64_t sizes[AIC_MAX_RANK];
} aic_shape;

typedef struct {
    aic_dtype dtype;
    aic_shape shape;
} aic_layout;

/* Adds a last dimension, within the limits on rank and size. */
bool aic_shape_append(aic_shape *shape, uint64_t size, aicsim_error *error);
bool aic_shapes_equal(const aic_shape *a, const aic_shape *b);
uint64_t aic_shape_elements(const aic_shape *shape);
/* Such as "[8, 1024]". */
const char *aic_shape_text(aic_pool *pool, const aic_shape *shape);
/* The coordinates of the nth element, in the same form. */
const char *aic_index_text(aic_pool *pool, const aic_shape *shape, uint64_t index);

uint64_t aic_layout_bytes(const aic_layout *layout);
/* Such as "f16[8, 1024]". */
const char *aic_layout_text(aic_pool *pool, const aic_layout *layout);

#endif
