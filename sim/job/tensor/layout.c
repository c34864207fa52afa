#include "sim/job/tensor/layout.h"

#include "sim/util/error.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>

const aic_dtype_info aic_dtypes[AIC_DTYPE_COUNT] = {
    [AIC_NONE] = {"", "", "", "", 0, 0, false, false},
    [AIC_F32] = {"f32", "float32", "float", "DT_FLOAT", 32, 'f', true, true},
    [AIC_F16] = {"f16", "float16", "half", "DT_FLOAT16", 16, 'f', true, true},
    [AIC_BF16] = {"bf16", "bfloat16", "bfloat16_t", "DT_BF16", 16, 'u', true, true},
    [AIC_I8] = {"i8", "int8", "int8_t", "DT_INT8", 8, 'i', false, true},
    [AIC_U8] = {"u8", "uint8", "uint8_t", "DT_UINT8", 8, 'u', false, false},
    [AIC_I16] = {"i16", "int16", "int16_t", "DT_INT16", 16, 'i', false, true},
    [AIC_U16] = {"u16", "uint16", "uint16_t", "DT_UINT16", 16, 'u', false, false},
    [AIC_I32] = {"i32", "int32", "int32_t", "DT_INT32", 32, 'i', false, true},
    [AIC_U32] = {"u32", "uint32", "uint32_t", "DT_UINT32", 32, 'u', false, false},
    [AIC_I64] = {"i64", "int64", "int64_t", "DT_INT64", 64, 'i', false, true},
    [AIC_U64] = {"u64", "uint64", "uint64_t", "DT_UINT64", 64, 'u', false, false},
    [AIC_I4] = {"i4", "int4", "int4b_t", "DT_INT4", 4, 'i', false, true},
    [AIC_E4M3] = {"e4m3", "float8_e4m3fn", "fp8_e4m3fn_t", "DT_FLOAT8_E4M3FN", 8, 'u', true, true},
    [AIC_E5M2] = {"e5m2", "float8_e5m2", "fp8_e5m2_t", "DT_FLOAT8_E5M2", 8, 'u', true, true},
    [AIC_HIF8] = {"hif8", "hifloat8", "hifloat8_t", "DT_HIFLOAT8", 8, 'u', true, true},
    [AIC_E8M0] = {"e8m0", "float8_e8m0fnu", "fp8_e8m0_t", "DT_FLOAT8_E8M0", 8, 'u', true, false},
    [AIC_E2M1] = {"e2m1", "float4_e2m1fn", "fp4x2_e2m1_t", "DT_FLOAT4_E2M1", 4, 'u', true, true},
    [AIC_E1M2] = {"e1m2", "float4_e1m2", "fp4x2_e1m2_t", "DT_FLOAT4_E1M2", 4, 'u', true, true},
    [AIC_BOOL] = {"bool", "bool", "bool", "DT_BOOL", 8, 'b', false, false},
    [AIC_F64] = {"f64", "float64", "double", "DT_DOUBLE", 64, 'f', true, true},
};

aic_dtype aic_find_dtype(const char *name) {
    for (aic_dtype dtype = AIC_NONE + 1; dtype < AIC_DTYPE_COUNT; dtype++)
        if (!strcasecmp(name, aic_dtypes[dtype].name) ||
            !strcasecmp(name, aic_dtypes[dtype].numpy_name))
            return dtype;
    return AIC_NONE;
}

bool aic_shape_append(aic_shape *shape, uint64_t size, aicsim_error *error) {
    if (shape->rank == AIC_MAX_RANK)
        return aic_fail(error, "a tensor may have at most %d dimensions", AIC_MAX_RANK);
    uint64_t elements;
    if (size > AIC_MAX_ELEMENTS ||
        __builtin_mul_overflow(aic_shape_elements(shape), size, &elements) ||
        elements > AIC_MAX_ELEMENTS)
        return aic_fail(error, "a tensor may have at most %" PRIu64 " elements", AIC_MAX_ELEMENTS);
    shape->sizes[shape->rank++] = size;
    return true;
}

bool aic_shapes_equal(const aic_shape *a, const aic_shape *b) {
    return a->rank == b->rank && !memcmp(a->sizes, b->sizes, a->rank * sizeof *a->sizes);
}

uint64_t aic_shape_elements(const aic_shape *shape) {
    uint64_t elements = 1;
    for (unsigned i = 0; i < shape->rank; i++)
        elements *= shape->sizes[i];
    return elements;
}

const char *aic_shape_text(aic_pool *pool, const aic_shape *shape) {
    aic_words sizes = {0};
    for (unsigned i = 0; i < shape->rank; i++)
        aic_words_format(pool, &sizes, "%" PRIu64, shape->sizes[i]);
    return aic_pool_format(pool, "[%s]", aic_words_join(pool, sizes, ", "));
}

const char *aic_index_text(aic_pool *pool, const aic_shape *shape, uint64_t index) {
    aic_shape coordinates = {.rank = shape->rank};
    for (unsigned i = shape->rank; i-- > 0; index /= shape->sizes[i])
        coordinates.sizes[i] = index % shape->sizes[i];
    return aic_shape_text(pool, &coordinates);
}

uint64_t aic_layout_bytes(const aic_layout *layout) {
    return (aic_shape_elements(&layout->shape) * aic_dtypes[layout->dtype].bits + 7) / 8;
}

const char *aic_layout_text(aic_pool *pool, const aic_layout *layout) {
    return aic_pool_format(pool, "%s%s", aic_dtypes[layout->dtype].name,
                           aic_shape_text(pool, &layout->shape));
}
