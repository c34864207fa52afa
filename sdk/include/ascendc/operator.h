/* How the kernel of an operator gets its tiling data and key. */
#ifndef AICSIM_ASCENDC_OPERATOR_H
#define AICSIM_ASCENDC_OPERATOR_H

#ifdef __AICSIM_VENDOR_HEADERS__
/* The vendor's build generates most of this. The rest must come first, to be replaced. */
#pragma push_macro("TILING_KEY_VAR")
#pragma push_macro("__NPU_DEVICE__")
#undef TILING_KEY_VAR
#undef __NPU_DEVICE__
#include "kernel_type.h"
#pragma pop_macro("__NPU_DEVICE__")
#define __ASCENDC_INCLUDE_INTERNAL_HEADERS__
#include "basic_api/utils/kernel_utils_macros.h"
#undef __ASCENDC_INCLUDE_INTERNAL_HEADERS__
#pragma pop_macro("TILING_KEY_VAR")
#undef TILING_KEY_IS
#undef TILING_KEY_LIST
#undef REGISTER_TILING_DEFAULT
#undef REGISTER_TILING_FOR_TILINGKEY
#undef REGISTER_NONE_TILING
#else
#include "ascendc/core.h"
#endif

/* Only in an operator's build, since these macros would hide the host's enumerations. */
#ifdef TILING_KEY_VAR
#include "kernel_type.h"
#endif

/* A job that does not name its struct finds it under this name in the debug information. */
template <typename T> using aic_tiling_view = T;

/* Like the hardware's, this copy is made by the scalar unit, and takes its time. */
template <typename T> AIC_API void aic_read_tiling(T &copy, const AIC_ANY void *data) {
    __builtin_memcpy((void *)&copy, __builtin_assume_aligned((const void *)data, alignof(T)),
                     sizeof(T));
}

/* Copies a part of the tiling data, such as an array, to the stack. */
AIC_API void copy_data_align64(AIC_ANY uint8_t *copy, const AIC_ANY uint8_t *data, size_t bytes) {
    __builtin_memcpy(copy, data, bytes);
}

/* A job with "operator" compiles the kernel for one key, and defines TILING_KEY_VAR as that. */
#ifndef TILING_KEY_VAR
#define TILING_KEY_VAR aic_get_spr(AIC_SPR_TILING_KEY)
#endif
#define TILING_KEY_IS(key) (TILING_KEY_VAR == (key))
template <typename... Keys> constexpr bool aic_is_among(uint64_t key, Keys... keys) {
    return ((key == uint64_t(keys)) || ...);
}
#define TILING_KEY_LIST(...) aic_is_among(TILING_KEY_VAR, __VA_ARGS__)

#define REGISTER_TILING_DEFAULT(...) using aic_default_tiling [[maybe_unused]] = __VA_ARGS__;
/* These only tell the vendor's build how large the data can be. */
#define REGISTER_TILING_FOR_TILINGKEY(condition, ...)
#define REGISTER_NONE_TILING

#ifndef AIC_DEFAULT_TILING
#define AIC_DEFAULT_TILING aic_default_tiling
#endif

#define __tiling_data_ptr__ __gm__

#define GET_TILING_DATA_WITH_STRUCT(type, name, data) \
    aic_tiling_view<type> name;                       \
    aic_read_tiling(name, data);
#define GET_TILING_DATA(name, data) GET_TILING_DATA_WITH_STRUCT(AIC_DEFAULT_TILING, name, data)

#define GET_TILING_DATA_PTR_WITH_STRUCT(type, name, data) \
    __gm__ aic_tiling_view<type> *name = (__gm__ aic_tiling_view<type> *)(data);

#define GET_TILING_DATA_MEMBER(type, member, name, data)         \
    GET_TILING_DATA_PTR_WITH_STRUCT(type, aic_##name##_in, data) \
    decltype(type::member) name;                                 \
    aic_read_tiling(name, &aic_##name##_in->member);

#define COPY_TILING_WITH_STRUCT(type, from, name) \
    type aic_##name##_copy;                       \
    aic_read_tiling(aic_##name##_copy, from);     \
    const type *name = &aic_##name##_copy;

#define COPY_TILING_WITH_ARRAY(type, count, from, name) \
    type aic_##name##_copy[count];                      \
    aic_read_tiling(aic_##name##_copy, from);           \
    const type(*name)[count] = &aic_##name##_copy;

#endif
