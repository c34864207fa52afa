/* What a job's tiling function sees and sets. It runs once before the launch, untimed:
 *
 *     __global__ void scale_tiling(aic_tiling *tiling) {
 *         const aic_tensor *x = aic_tensor_named(tiling, "x");
 *         if (x->elements % 16) {
 *             aic_refuse(tiling, "x has %lu elements, not a multiple of 16", x->elements);
 *             return;
 *         }
 *         tiling->blocks = aic_chip_number(tiling, "vector_cores");
 *         scale_plan *plan = aic_tiling_data(tiling, sizeof *plan);
 *         plan->tile = aic_choose(tiling, "tile", aic_chip_number(tiling, "buffers.ub") / 8);
 *     }
 *
 * It may also assign tiling->key. A name that the job or the chip lacks refuses the job. */
#ifndef AICSIM_TILING_H
#define AICSIM_TILING_H

#include "isa/tiling_block.h"
#include "isa/types.h"

#include <stddef.h>
#include <stdio.h>

#define AIC_TILING_API __aicore__ __attribute__((unused)) static inline

/* ---- Refusing ---- */

AIC_TILING_API bool aic_refused(void) {
    return false;
}

/* Ends the job, once the function returns, with exit code 2 and a message formatted as by printf.
 * The first refusal stands. Its value is false. */
#define aic_refuse(tiling, ...)                                                                 \
    ((tiling)->is_refused ? (void)0 : ((tiling)->is_refused = true, (void)printf(__VA_ARGS__)), \
     aic_refused())

/* ---- Look-up by name ---- */

AIC_TILING_API bool aic_same_name(const char *a, const char *b) {
    while (*a && *a == *b)
        a++, b++;
    return *a == *b;
}

AIC_TILING_API aic_setting *aic_find_setting(aic_settings settings, const char *name) {
    for (uint64_t i = 0; i < settings.count; i++)
        if (aic_same_name(settings.items[i].name, name))
            return &settings.items[i];
    return NULL;
}

/* Each list has a blank spare past its end, which a wrong name gets, so callers need no test. */
AIC_TILING_API aic_setting *aic_setting_named(aic_tiling *tiling, aic_settings settings,
                                              const char *what, const char *name) {
    aic_setting *setting = aic_find_setting(settings, name);
    if (setting)
        return setting;
    aic_refuse(tiling, "the tiling function asks for the unknown %s '%s'", what, name);
    return &settings.items[settings.count];
}

/* ---- The chip ---- */

/* By its path in the chip file, such as "buffers.ub" or "costs.mmad_16bit.per_cycle". */
AIC_TILING_API double aic_chip_number(aic_tiling *tiling, const char *path) {
    return aic_setting_named(tiling, tiling->chip, "chip number", path)->real;
}

/* Whether a list of the chip file holds a name: "features.mx", "types.cube.bf16". */
AIC_TILING_API bool aic_chip_has(const aic_tiling *tiling, const char *path) {
    return aic_find_setting(tiling->chip, path) != NULL;
}

/* The name that jobs and chip files give a type, such as "f16". */
AIC_TILING_API const char *aic_dtype_name(uint32_t type) {
    switch (type) {
#define AIC_NAME_CASE(id, name, bits) \
    case AIC_##id:                    \
        return name;
        AIC_TYPES(AIC_NAME_CASE)
#undef AIC_NAME_CASE
    }
    return "";
}

/* ---- Parameters ---- */

/* Read its `integer` (an aic_type if it names a type), `real` or `text`. They are zero, and `kind`
 * is AIC_UNSET, for an automatic parameter that nobody has set. */
AIC_TILING_API const aic_setting *aic_parameter(aic_tiling *tiling, const char *name) {
    return aic_setting_named(tiling, tiling->parameters, "parameter", name);
}

AIC_TILING_API void aic_assign(aic_setting *setting, aic_value_kind kind, int64_t integer,
                               double real) {
    setting->kind = kind;
    setting->integer = integer;
    setting->real = real;
    setting->is_chosen = true;
}

AIC_TILING_API int64_t aic_choose_as(aic_tiling *tiling, const char *name, aic_value_kind kind,
                                     int64_t automatic) {
    aic_setting *setting = aic_setting_named(tiling, tiling->parameters, "parameter", name);
    if (setting->kind == AIC_UNSET || setting->is_chosen)
        aic_assign(setting, kind, automatic, (double)automatic);
    return setting->integer;
}

/* The parameter's value if the user or the job gave it one. Otherwise it becomes `automatic`,
 * which the report shows, and which the job's shapes, types and sizes may use. */
AIC_TILING_API int64_t aic_choose(aic_tiling *tiling, const char *name, int64_t automatic) {
    return aic_choose_as(tiling, name, AIC_INTEGER, automatic);
}

AIC_TILING_API aic_type aic_choose_type(aic_tiling *tiling, const char *name, aic_type automatic) {
    return (aic_type)aic_choose_as(tiling, name, AIC_DTYPE, automatic);
}

/* ---- Arguments ---- */

/* An input's `data` is made or loaded only if it is read. */
AIC_TILING_API aic_tensor *aic_tensor_named(aic_tiling *tiling, const char *name) {
    for (uint64_t i = 0; i < tiling->tensor_count; i++)
        if (aic_same_name(tiling->tensors[i].name, name))
            return &tiling->tensors[i];
    aic_refuse(tiling, "the tiling function asks for the unknown tensor '%s'", name);
    return &tiling->tensors[tiling->tensor_count];
}

/* Gives an output its type and shape, in place of the job's. */
AIC_TILING_API void aic_set_output(aic_tiling *tiling, const char *name, aic_type type,
                                   uint32_t rank, const uint64_t *shape) {
    aic_tensor *tensor = aic_tensor_named(tiling, name);
    tensor->type = type;
    tensor->rank = rank;
    for (uint32_t i = 0; i < rank && i < AIC_MAX_RANK; i++)
        tensor->shape[i] = shape[i];
    tensor->is_chosen = true;
}

AIC_TILING_API void aic_set_workspace(aic_tiling *tiling, const char *name, uint64_t bytes) {
    aic_set_output(tiling, name, AIC_U8, 1, &bytes);
}

/* Scalar arguments. The job gives their types. */
AIC_TILING_API void aic_set_integer(aic_tiling *tiling, const char *name, int64_t value) {
    aic_assign(aic_setting_named(tiling, tiling->scalars, "scalar", name), AIC_INTEGER, value,
               (double)value);
}

AIC_TILING_API void aic_set_real(aic_tiling *tiling, const char *name, double value) {
    aic_assign(aic_setting_named(tiling, tiling->scalars, "scalar", name), AIC_REAL, 0, value);
}

/* Zeroed bytes to fill, which the argument marked "tiling" receives. */
AIC_TILING_API void *aic_tiling_data(aic_tiling *tiling, uint64_t bytes) {
    tiling->data_bytes = bytes;
    return tiling->data;
}

/* Picks the kernel, in place of the job's "entry". */
AIC_TILING_API void aic_set_entry(aic_tiling *tiling, const char *name) {
    size_t length = 0;
    for (; name[length] && length < AIC_ENTRY_BYTES - 1; length++)
        tiling->entry[length] = name[length];
    tiling->entry[length] = 0;
}

#endif
