#include "sim/job/library/request.h"
#include "sim/job/tensor/value.h"
#include "sim/util/error.h"

#include <string.h>

bool aicsim_convert(const aicsim_tensor *tensor, const char *dtype, void *data,
                    aicsim_error *error) {
    aic_tensor_file file;
    aic_layout layout;
    aic_dtype wanted = aic_find_dtype(dtype);
    if (!aic_dtypes[wanted].is_float)
        return aic_fail(error, "'%s' is not a float type that aicsim has", dtype);
    if (!aic_import_tensor(tensor, &file, &layout, error))
        return false;
    unsigned bits = aic_dtypes[layout.dtype].bits;
    size_t from_bytes = (bits + 7) / 8, to_bytes = (aic_dtypes[wanted].bits + 7) / 8;
    for (uint64_t i = 0, count = aic_shape_elements(&layout.shape); i < count; i++) {
        uint64_t element = 0;
        memcpy(&element, (const char *)tensor->data + i * from_bytes, from_bytes);
        element &= UINT64_MAX >> (64 - bits);
        element = aic_real_to_element(aic_element_value(layout.dtype, element).real, wanted);
        memcpy((char *)data + i * to_bytes, &element, to_bytes);
    }
    return true;
}
