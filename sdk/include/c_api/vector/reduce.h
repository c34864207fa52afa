/* Reductions and sorts, with the registers that hold their results. */
#ifndef AICSIM_C_API_VECTOR_REDUCE_H
#define AICSIM_C_API_VECTOR_REDUCE_H

#include "c_api/vector/forms.h"

#define AIC_REDUCE_FORMS(prefix, T, S, name, row, order)                                         \
    AIC_STRIDED_REDUCE(prefix, T, S, name, row, order)                                           \
    AIC_COUNTED_FORMS(prefix, name, (__ubuf__ T * dst, const __ubuf__ S *src), (dst, src), 1, 1, \
                      1, 8)
AIC_CALLS(AIC_FLOATS, AIC_REDUCE_FORMS, asc_pair_reduce_sum, vcpadd, 0)
AIC_CALLS(AIC_FLOATS, AIC_REDUCE_FORMS, asc_datablock_reduce_sum, vcgadd, 0)
AIC_CALLS(AIC_FLOATS, AIC_REDUCE_FORMS, asc_datablock_reduce_max, vcgmax, 0)
AIC_CALLS(AIC_FLOATS, AIC_REDUCE_FORMS, asc_datablock_reduce_min, vcgmin, 0)
AIC_CALLS(AIC_FLOATS, AIC_REDUCE_FORMS, asc_repeat_reduce_sum, vcadd, 0)

#define AIC_EXTREME_FORMS(prefix, T, S, name, getter, row)                   \
    AIC_REDUCE_FORMS(prefix, T, S, name##_value_index, row, AIC_VALUE_INDEX) \
    AIC_REDUCE_FORMS(prefix, T, S, name##_index_value, row, AIC_INDEX_VALUE) \
    AIC_REDUCE_FORMS(prefix, T, S, name##_only_value, row, AIC_ONLY_VALUE)   \
    AIC_REDUCE_FORMS(prefix, T, S, name##_only_index, row, AIC_ONLY_INDEX)   \
    prefix void getter(T *value, uint32_t *index) {                          \
        uint64_t both = aic_get_spr(AIC_SPR_MAX_MIN_CNT);                    \
        __builtin_memcpy(value, &both, sizeof *value);                       \
        *index = (uint32_t)(both >> 32);                                     \
    }
AIC_CALLS(AIC_FLOATS, AIC_EXTREME_FORMS, asc_repeat_reduce_max, asc_get_reduce_max_cnt, vcmax)
AIC_CALLS(AIC_FLOATS, AIC_EXTREME_FORMS, asc_repeat_reduce_min, asc_get_reduce_min_cnt, vcmin)

#ifdef __cplusplus
template <typename T> AIC_OLDER_API void asc_get_reduce_max_cnt(T &value, uint32_t &index) {
    asc_get_reduce_max_cnt(&value, &index);
}

template <typename T> AIC_OLDER_API void asc_get_reduce_min_cnt(T &value, uint32_t &index) {
    asc_get_reduce_min_cnt(&value, &index);
}
#endif

#define asc_get_acc_val get_acc_val

enum { ASC_C_API_MRGSORT_ELEMENT_LEN = AIC_MERGE_LISTS };

#define AIC_MERGE_PARAMETERS                                                                \
    uint8_t repeat, uint16_t length0, uint16_t length1, uint16_t length2, uint16_t length3, \
        bool stops_at_empty, uint8_t valid

#define AIC_SORT_FORMS(prefix, T, S, sort, merge)                                                  \
    prefix void sort(__ubuf__ T *dst, const __ubuf__ S *scores, const __ubuf__ uint32_t *indices,  \
                     int32_t repeat) {                                                             \
        AIC_VECTOR(vector_sort, vsort32, AIC_TYPE_OF(T), AIC_NONE, AIC_LOCAL(dst),                 \
                   AIC_LOCAL(scores), AIC_LOCAL(indices), (uint32_t)repeat);                       \
    }                                                                                              \
    AIC_SYNC_FORM(prefix, sort,                                                                    \
                  (__ubuf__ T * dst, const __ubuf__ S *scores, const __ubuf__ uint32_t *indices,   \
                   int32_t repeat),                                                                \
                  (dst, scores, indices, repeat))                                                  \
    prefix void merge(__ubuf__ T *dst, __ubuf__ S *const src[], AIC_MERGE_PARAMETERS) {            \
        aic_merge_lists(AIC_TYPE_OF(T), 0, stops_at_empty,                                         \
                        (aic_vector_merge){AIC_LOCAL(src[0]), AIC_LOCAL(src[1]),                   \
                                           AIC_LOCAL(src[2]), AIC_LOCAL(src[3]), length0, length1, \
                                           length2, length3, AIC_LOCAL(dst), repeat, valid});      \
    }                                                                                              \
    AIC_SYNC_FORM(prefix, merge,                                                                   \
                  (__ubuf__ T * dst, __ubuf__ S *const src[], AIC_MERGE_PARAMETERS),               \
                  (dst, src, repeat, length0, length1, length2, length3, stops_at_empty, valid))
AIC_CALLS_OF(AIC_API, AIC_FLOATS, AIC_SORT_FORMS, asc_bitsort, asc_mrgsort4)

AIC_OLDER_API void asc_get_vms4_sr(uint16_t used[ASC_C_API_MRGSORT_ELEMENT_LEN]) {
    uint64_t counts = aic_get_spr(AIC_SPR_VMS4_SR);
    __builtin_memcpy(used, &counts, sizeof counts);
}

#endif
