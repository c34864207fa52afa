/* The mask, and the forms that the C API builds on each strided call: one that takes a count, and
 * one that also waits for all pipes. */
#ifndef AICSIM_C_API_VECTOR_FORMS_H
#define AICSIM_C_API_VECTOR_FORMS_H

#include "builtins/vector_strided.h"
#include "c_api/system.h"

AIC_OLDER_API void asc_set_mask_count(void) {
    aic_set_counter_mode(true);
}

AIC_OLDER_API void asc_set_mask_norm(void) {
    aic_set_counter_mode(false);
}

AIC_OLDER_API void asc_set_vector_mask(uint64_t high, uint64_t low) {
    aic_set_mask(high, low);
}

/* As AIC_FOR, but a template too takes only the set's types. `api` says which chips have it. */
#ifdef __cplusplus
#define AIC_TYPE_BIT(T, unused) | 1U << AIC_TYPE_OF(T)
#define AIC_CALLS_OF(api, set, define, ...)                                        \
    define(template <typename T> api AIC_REFUSES(T, ~(0 set(AIC_TYPE_BIT, 0))), T, \
           typename aic_undeduced<T>::type, __VA_ARGS__)
#else
#define AIC_ONE_CALL(T, api, define, ...) define(api, T, T, __VA_ARGS__)
#define AIC_CALLS_OF(api, set, define, ...) set(AIC_ONE_CALL, api, define, __VA_ARGS__)
#endif
#define AIC_CALLS(...) AIC_CALLS_OF(AIC_OLDER_API, __VA_ARGS__)

#define AIC_SHORTS(X, ...) X(int16_t, __VA_ARGS__) X(uint16_t, __VA_ARGS__)

#define AIC_UNWRAP(...) __VA_ARGS__

/* `parameters` and `arguments` are lists in parentheses. The rest are the strided call's last. */
#define AIC_COUNTED_FORMS(prefix, name, parameters, arguments, ...)      \
    prefix void name(AIC_UNWRAP parameters, uint32_t count) {            \
        uint64_t ctrl = aic_begin_count(count);                          \
        name(AIC_UNWRAP arguments, __VA_ARGS__);                         \
        aic_end_count(ctrl);                                             \
    }                                                                    \
    AIC_SYNC_FORM(prefix, name, (AIC_UNWRAP parameters, uint32_t count), \
                  (AIC_UNWRAP arguments, count))

#define AIC_SYNC_FORM(prefix, name, parameters, arguments) \
    prefix void name##_sync parameters {                   \
        name arguments;                                    \
        asc_sync();                                        \
    }

#define AIC_STRIDE_OF(T, Other) aic_dense_stride(AIC_TYPE_OF(T), AIC_TYPE_OF(Other))

#define AIC_UNARY_FORMS(prefix, D, S, name, row, kind, mode)                                     \
    AIC_STRIDED_UNARY(prefix, D, S, name, row, kind, mode)                                       \
    AIC_COUNTED_FORMS(prefix, name, (__ubuf__ D * dst, const __ubuf__ S *src), (dst, src), 1, 1, \
                      1, AIC_STRIDE_OF(D, S), AIC_STRIDE_OF(S, D))

#define AIC_SCALAR_FORMS(prefix, D, S, name, row)                                       \
    AIC_STRIDED_SCALAR(prefix, D, S, name, row)                                         \
    AIC_COUNTED_FORMS(prefix, name, (__ubuf__ D * dst, const __ubuf__ S *src, S value), \
                      (dst, src, value), 1, 1, 1, AIC_STRIDE_OF(D, S), AIC_STRIDE_OF(S, D))

#define AIC_BINARY_FORMS(prefix, D, S, name, row, kind)                                        \
    AIC_STRIDED_BINARY(prefix, D, S, name, row, kind)                                          \
    AIC_COUNTED_FORMS(prefix, name,                                                            \
                      (__ubuf__ D * dst, const __ubuf__ S *src0, const __ubuf__ S *src1),      \
                      (dst, src0, src1), 1, 1, 1, 1, AIC_STRIDE_OF(D, S), AIC_STRIDE_OF(S, D), \
                      AIC_STRIDE_OF(S, D))

#endif
