/* The constants, modes and stride parameters of the vector calls. */
#ifndef AICSIM_ASCENDC_VECTOR_PARAMS_H
#define AICSIM_ASCENDC_VECTOR_PARAMS_H

#include "isa/vector_modes.h"

#include <stdint.h>

namespace AscendC {

constexpr int32_t DEFAULT_BLK_NUM = 8;
constexpr uint8_t DEFAULT_BLK_STRIDE = 1;
constexpr uint8_t DEFAULT_REPEAT_STRIDE = 8;
constexpr uint8_t HALF_DEFAULT_REPEAT_STRIDE = 4;
constexpr uint8_t ONE_FOURTH_DEFAULT_REPEAT_STRIDE = 2;
constexpr uint16_t ONE_REPEAT_BYTE_SIZE = 256;
constexpr uint8_t MAX_REPEAT_TIMES = 255;
constexpr uint64_t FULL_MASK = UINT64_MAX;
constexpr uint64_t MASK_PLACEHOLDER = 0;
constexpr uint64_t MASK_PLACEHOLDER_LIST[2] = {0, 0};
constexpr uint8_t B16_BYTE_SIZE = 2;
constexpr uint8_t B32_BYTE_SIZE = 4;
constexpr int32_t B16_DATA_NUM_PER_BLOCK = 16;
constexpr int32_t B32_DATA_NUM_PER_BLOCK = 8;
constexpr int32_t B16_DATA_NUM_PER_REPEAT = 128;
constexpr int32_t B32_DATA_NUM_PER_REPEAT = 64;
constexpr uint32_t ONE_BLK_HALF_NUM = 16;
constexpr uint32_t ONE_BLK_FLOAT_NUM = 8;
constexpr uint32_t ONE_REPEAT_HALF_SIZE = 128;
constexpr uint32_t ONE_REPEAT_FLOAT_SIZE = 64;

enum class MaskMode : uint8_t { NORMAL, COUNTER };

enum class CMPMODE : uint8_t {
    LT = AIC_LT,
    GT = AIC_GT,
    EQ = AIC_EQ,
    LE = AIC_LE,
    GE = AIC_GE,
    NE = AIC_NE
};

enum class SELMODE : uint8_t {
    VSEL_CMPMASK_SPR = AIC_SELECT_SAME_BITS,
    VSEL_TENSOR_SCALAR_MODE = AIC_SELECT_VALUE,
    VSEL_TENSOR_TENSOR_MODE = AIC_SELECT_TENSOR
};

enum class ReduceType { SUM, MAX, MIN };

enum class ReduceOrder {
    ORDER_VALUE_INDEX = AIC_VALUE_INDEX,
    ORDER_INDEX_VALUE = AIC_INDEX_VALUE,
    ORDER_ONLY_VALUE = AIC_ONLY_VALUE,
    ORDER_ONLY_INDEX = AIC_ONLY_INDEX
};

/* Every algorithm gives the same result here, except in whether subnormals are flushed. */
#define AIC_ALGORITHMS(Name, default_config, ...)  \
    enum class Name##Algo{INTRINSIC, __VA_ARGS__}; \
    struct Name##Config {                          \
        Name##Algo algo = Name##Algo::INTRINSIC;   \
    };                                             \
    constexpr Name##Config default_config = {}
AIC_ALGORITHMS(Exp, DEFAULT_EXP_CONFIG, PRECISION_1ULP_FTZ_TRUE, PRECISION_1ULP_FTZ_FALSE);
AIC_ALGORITHMS(Ln, DEFAULT_LN_CONFIG, PRECISION_1ULP_FTZ_TRUE, PRECISION_1ULP_FTZ_FALSE);
AIC_ALGORITHMS(Reciprocal, DEFAULT_RECIPROCAL_CONFIG, PRECISION_1ULP_FTZ_TRUE,
               PRECISION_1ULP_FTZ_FALSE);
AIC_ALGORITHMS(Sqrt, DEFAULT_SQRT_CONFIG, FAST_INVERSE, PRECISION_1ULP_FTZ_TRUE,
               PRECISION_0ULP_FTZ_FALSE, PRECISION_1ULP_FTZ_FALSE);
AIC_ALGORITHMS(Rsqrt, DEFAULT_RSQRT_CONFIG, FAST_INVERSE, PRECISION_1ULP_FTZ_TRUE,
               PRECISION_0ULP_FTZ_FALSE, PRECISION_1ULP_FTZ_FALSE);
AIC_ALGORITHMS(Div, DEFAULT_DIV_CONFIG, DIFF_COMPENSATION, PRECISION_1ULP_FTZ_TRUE,
               PRECISION_0ULP_FTZ_TRUE, PRECISION_0ULP_FTZ_FALSE, PRECISION_1ULP_FTZ_FALSE);
#undef AIC_ALGORITHMS

/* Which of two tensors stands for a scalar, by its first element. */
struct BinaryConfig {
    int8_t scalarTensorIndex = 1;
};
constexpr BinaryConfig DEFAULT_BINARY_CONFIG = {};
struct BinaryDefaultType {};

/* In these, the members after the strides have no effect on the chips modelled. */
struct UnaryRepeatParams {
    constexpr UnaryRepeatParams() {}
    constexpr UnaryRepeatParams(uint16_t dstBlk, uint16_t srcBlk, uint8_t dstRep, uint8_t srcRep,
                                bool half = false)
        : dstBlkStride(dstBlk), srcBlkStride(srcBlk), dstRepStride(dstRep), srcRepStride(srcRep),
          halfBlock(half) {}

    uint16_t dstBlkStride = 1, srcBlkStride = 1;
    uint8_t dstRepStride = 8, srcRepStride = 8;
    bool repeatStrideMode = false, strideSizeMode = false, halfBlock = false;
    uint32_t blockNumber = 8;
};

struct BinaryRepeatParams {
    constexpr BinaryRepeatParams() {}
    constexpr BinaryRepeatParams(uint8_t dstBlk, uint8_t src0Blk, uint8_t src1Blk, uint8_t dstRep,
                                 uint8_t src0Rep, uint8_t src1Rep)
        : dstBlkStride(dstBlk), src0BlkStride(src0Blk), src1BlkStride(src1Blk),
          dstRepStride(dstRep), src0RepStride(src0Rep), src1RepStride(src1Rep) {}

    uint8_t dstBlkStride = 1, src0BlkStride = 1, src1BlkStride = 1;
    uint8_t dstRepStride = 8, src0RepStride = 8, src1RepStride = 8;
    bool repeatStrideMode = false, strideSizeMode = false;
    uint32_t blockNumber = 8;
};

struct BrcbRepeatParams {
    constexpr BrcbRepeatParams() {}
    constexpr BrcbRepeatParams(uint16_t dstBlk, uint16_t dstRep)
        : dstBlkStride(dstBlk), dstRepStride(dstRep) {}

    uint16_t dstBlkStride = 1, dstRepStride = 8;
    uint8_t src0BlkStride = 1, src1BlkStride = 1, src0RepStride = 8, src1RepStride = 8;
    bool repeatStrideMode = false, strideSizeMode = false;
    uint32_t blockNumber = 8;
};

struct GatherRepeatParams : BrcbRepeatParams {
    using BrcbRepeatParams::BrcbRepeatParams;
};

struct CopyRepeatParams {
    constexpr CopyRepeatParams() {}
    constexpr CopyRepeatParams(uint16_t dstBlk, uint16_t srcBlk, uint16_t dstRep, uint16_t srcRep)
        : dstStride(dstBlk), srcStride(srcBlk), dstRepeatSize(dstRep), srcRepeatSize(srcRep) {}

    uint16_t dstStride = 0, srcStride = 0, dstRepeatSize = 8, srcRepeatSize = 8;
};

} // namespace AscendC

#endif
