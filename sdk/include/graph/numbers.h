/* The numbers by which operators know types and formats. */
#ifndef AICSIM_GRAPH_NUMBERS_H
#define AICSIM_GRAPH_NUMBERS_H

/* X(name, number, bits, its name in kernels) */
/* clang-format off */
#define AIC_DATA_TYPES(X) \
    X(FLOAT, 0, 32, float) \
    X(FLOAT16, 1, 16, half) \
    X(INT8, 2, 8, int8_t) \
    X(INT32, 3, 32, int32_t) \
    X(UINT8, 4, 8, uint8_t) \
    X(INT16, 6, 16, int16_t) \
    X(UINT16, 7, 16, uint16_t) \
    X(UINT32, 8, 32, uint32_t) \
    X( INT64, 9, 64, int64_t) \
    X(UINT64, 10, 64, uint64_t) \
    X(DOUBLE, 11, 64, double) \
    X(BOOL, 12, 8, bool) \
    X(STRING, 13, 0, void) \
    X(DUAL_SUB_INT8, 14, 8, void) \
    X( DUAL_SUB_UINT8, 15, 8, void) \
    X(COMPLEX64, 16, 64, complex64) \
    X(COMPLEX128, 17, 128, void) \
    X(QINT8, 18, 8, int8_t) \
    X(QINT16, 19, 16, int16_t) \
    X(QINT32, 20, 32, int32_t) \
    X(QUINT8, 21, 8, uint8_t) \
    X( QUINT16, 22, 16, uint16_t) \
    X(RESOURCE, 23, 64, void) \
    X(STRING_REF, 24, 0, void) \
    X(DUAL, 25, 40, void) \
    X(VARIANT, 26, 64, void) \
    X(BF16, 27, 16, bfloat16_t) \
    X(UNDEFINED, 28, 0, void) \
    X(INT4, 29, 4, int4b_t) \
    X(UINT1, 30, 1, uint8_t) \
    X(INT2, 31, 2, int2b_t) \
    X(UINT2, 32, 2, void) \
    X(COMPLEX32, 33, 32, complex32) \
    X(HIFLOAT8, 34, 8, hifloat8_t) \
    X(FLOAT8_E5M2, 35, 8, fp8_e5m2_t) \
    X(FLOAT8_E4M3FN, 36, 8, fp8_e4m3fn_t) \
    X(FLOAT8_E8M0, 37, 8, fp8_e8m0_t) \
    X(FLOAT6_E3M2, 38, 6, void) \
    X(FLOAT6_E2M3, 39, 6, void) \
    X(FLOAT4_E2M1, 40, 4, fp4x2_e2m1_t) \
    X(FLOAT4_E1M2, 41, 4, fp4x2_e1m2_t) \
    X(HIFLOAT4, 42, 4, void)

/* X(name), numbered from 0. */
#define AIC_FORMATS(X)                                                                             \
    X(NCHW) X(NHWC) X(ND) X(NC1HWC0) X(FRACTAL_Z) X(NC1C0HWPAD) X(NHWC1C0) X(FSR_NCHW)             \
    X(FRACTAL_DECONV) X(C1HWNC0) X(FRACTAL_DECONV_TRANSPOSE) X(FRACTAL_DECONV_SP_STRIDE_TRANS)     \
    X(NC1HWC0_C04) X(FRACTAL_Z_C04) X(CHWN) X(FRACTAL_DECONV_SP_STRIDE8_TRANS) X(HWCN)             \
    X(NC1KHKWHWC0) X(BN_WEIGHT) X(FILTER_HWCK) X(HASHTABLE_LOOKUP_LOOKUPS)                         \
    X(HASHTABLE_LOOKUP_KEYS) X(HASHTABLE_LOOKUP_VALUE) X(HASHTABLE_LOOKUP_OUTPUT)                  \
    X(HASHTABLE_LOOKUP_HITS) X(C1HWNCoC0) X(MD) X(NDHWC) X(FRACTAL_ZZ) X(FRACTAL_NZ) X(NCDHW)      \
    X(DHWCN) X(NDC1HWC0) X(FRACTAL_Z_3D) X(CN) X(NC) X(DHWNC) X(FRACTAL_Z_3D_TRANSPOSE)            \
    X(FRACTAL_ZN_LSTM) X(FRACTAL_Z_G) X(RESERVED) X(ALL) X(NULL) X(ND_RNN_BIAS) X(FRACTAL_ZN_RNN)  \
    X(NYUV) X(NYUV_A) X(NCL) X(FRACTAL_Z_WINO) X(C1HWC0) X(FRACTAL_NZ_C0_16) X(FRACTAL_NZ_C0_32)   \
    X(FRACTAL_NZ_C0_2) X(FRACTAL_NZ_C0_4) X(FRACTAL_NZ_C0_8)
/* clang-format on */

#endif
