#include "sim/job/tensor/npy.h"

#include "sim/util/error.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define MAGIC_BYTES (sizeof AIC_NPY_MAGIC - 1)
#define HEADER_ALIGNMENT 64

/* The header is a Python dictionary. Returns where the value of `key` starts, or "". */
static const char *value_of(const char *dictionary, const char *key) {
    const char *at = strstr(dictionary, key);
    return at ? at + strlen(key) + strspn(at + strlen(key), "'\": \t") : "";
}

static bool parse_descr(const char *at, aic_npy_header *header, aicsim_error *error) {
    const char *descr = at;
    header->is_big_endian = *at == '>';
    at += *at && strchr("<>|=", *at);
    header->kind = *at;
    bool is_plain = *at && strchr("fiubV", *at) && at[1] && strchr("1248", at[1]) &&
                    (at[2] == '\'' || at[2] == '"');
    if (!is_plain)
        return aic_fail(error, "its NumPy type '%.*s' is not one of real numbers",
                        (int)strcspn(descr, "'\""), descr);
    header->item_bytes = at[1] - '0';
    /* Of the types that ml_dtypes adds, only this one is saved as a float. */
    if (header->kind == 'f' && header->item_bytes == 1)
        header->dtype = AIC_E5M2;
    return true;
}

static bool parse_shape(const char *at, aic_shape *shape, aicsim_error *error) {
    if (*at++ != '(')
        return aic_fail(error, "its header has no shape");
    for (at += strspn(at, " "); isdigit((unsigned char)*at); at += strspn(at, "L, ")) {
        char *end;
        if (!aic_shape_append(shape, strtoull(at, &end, 10), error))
            return false;
        at = end;
    }
    return *at == ')' || aic_fail(error, "the shape in its header is damaged");
}

bool aic_npy_parse(const char *start, size_t bytes, aic_npy_header *header, aicsim_error *error) {
    *header = (aic_npy_header){0};
    if (bytes < MAGIC_BYTES + 6 || memcmp(start, AIC_NPY_MAGIC, MAGIC_BYTES) != 0)
        return aic_fail(error, "it is not a NumPy .npy file");
    unsigned version = (unsigned char)start[MAGIC_BYTES];
    if (version < 1 || version > 3)
        return aic_fail(error, "it has .npy version %u, and aicsim reads 1 to 3", version);
    uint32_t length = 0;
    size_t length_bytes = version == 1 ? 2 : 4, prefix = MAGIC_BYTES + 2 + length_bytes;
    memcpy(&length, start + MAGIC_BYTES + 2, length_bytes);
    header->data_offset = prefix + length;
    if (header->data_offset > bytes || length >= AIC_MAX_NPY_HEADER)
        return aic_fail(error, "its header is cut short, or longer than %d bytes",
                        AIC_MAX_NPY_HEADER);
    char dictionary[AIC_MAX_NPY_HEADER];
    snprintf(dictionary, sizeof dictionary, "%.*s", (int)length, start + prefix);
    header->is_fortran = *value_of(dictionary, "fortran_order") == 'T';
    return parse_descr(value_of(dictionary, "descr"), header, error) &&
           parse_shape(value_of(dictionary, "shape"), &header->shape, error);
}

static unsigned item_bytes_of(aic_dtype dtype) {
    return (aic_dtypes[dtype].bits + 7) / 8;
}

void aic_npy_write_header(FILE *stream, const aic_layout *layout) {
    char text[128 + AIC_MAX_RANK * 24];
    unsigned item_bytes = item_bytes_of(layout->dtype);
    int length =
        sprintf(text, "{'descr': '%c%c%u', 'fortran_order': False, 'shape': (",
                item_bytes == 1 ? '|' : '<', aic_dtypes[layout->dtype].npy_kind, item_bytes);
    for (unsigned i = 0; i < layout->shape.rank; i++)
        length += sprintf(text + length, "%s%" PRIu64, i ? ", " : "", layout->shape.sizes[i]);
    length += sprintf(text + length, "%s), }", layout->shape.rank == 1 ? "," : "");
    int prefix = MAGIC_BYTES + 4;
    int padded = ((prefix + length) / HEADER_ALIGNMENT + 1) * HEADER_ALIGNMENT - prefix;
    fprintf(stream, "%s%c%c%c%c%-*s\n", AIC_NPY_MAGIC, 1, 0, padded & 0xff, padded >> 8, padded - 1,
            text);
}

/* NumPy has no type for these, so files hold them as raw bytes or unsigned integers. */
static bool is_foreign(aic_dtype dtype) {
    const aic_dtype_info *info = &aic_dtypes[dtype];
    return info->bits == 4 || (info->is_float && info->npy_kind == 'u');
}

aic_npy_header aic_npy_header_of(const aic_layout *layout) {
    bool is_named = is_foreign(layout->dtype);
    return (aic_npy_header){.kind = (char)(is_named ? 'V' : aic_dtypes[layout->dtype].npy_kind),
                            .dtype = is_named ? layout->dtype : AIC_NONE,
                            .item_bytes = item_bytes_of(layout->dtype),
                            .shape = layout->shape};
}

aic_dtype aic_npy_dtype(const aic_npy_header *header) {
    if (header->dtype)
        return header->dtype;
    if (header->kind == 'V' && header->item_bytes == 2)
        return AIC_BF16;
    for (aic_dtype dtype = AIC_NONE + 1; dtype < AIC_DTYPE_COUNT; dtype++)
        if (!is_foreign(dtype) && aic_npy_holds(header, dtype))
            return dtype;
    return AIC_NONE;
}

bool aic_npy_holds(const aic_npy_header *header, aic_dtype dtype) {
    if (header->dtype)
        return header->dtype == dtype;
    return header->item_bytes == item_bytes_of(dtype) &&
           (header->kind == aic_dtypes[dtype].npy_kind ||
            (header->kind == 'V' && is_foreign(dtype)));
}
