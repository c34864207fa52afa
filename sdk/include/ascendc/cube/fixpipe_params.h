/* The parameters of Fixpipe, in each generation's spelling. */
#ifndef AICSIM_ASCENDC_CUBE_FIXPIPE_PARAMS_H
#define AICSIM_ASCENDC_CUBE_FIXPIPE_PARAMS_H

#include "ascendc/cube/common.h"

namespace AscendC {

using ::QuantMode_t;

/* The order is that of aic_fixpipe_layout. */
enum class CO2Layout : uint8_t { NZ, ROW_MAJOR, COLUMN_MAJOR };

struct FixpipeConfig {
    CO2Layout format;
    bool isToUB = false;
};
inline constexpr FixpipeConfig CFG_NZ = {CO2Layout::NZ};
inline constexpr FixpipeConfig CFG_ROW_MAJOR = {CO2Layout::ROW_MAJOR};
inline constexpr FixpipeConfig CFG_COLUMN_MAJOR = {CO2Layout::COLUMN_MAJOR};

/* For NZ, dstStride counts blocks. srcNdStride counts fractals, or rows on the newer cores. */
struct FixpipeParamsV220 {
    constexpr FixpipeParamsV220() {}
    constexpr FixpipeParamsV220(uint16_t n, uint16_t m, uint16_t src_stride, uint32_t dst_stride,
                                bool relu)
        : nSize(n), mSize(m), srcStride(src_stride), dstStride(dst_stride), reluEn(relu) {}
    constexpr FixpipeParamsV220(uint16_t n, uint16_t m, uint16_t src_stride, uint32_t dst_stride,
                                bool relu, QuantMode_t quant, int64_t word, uint16_t matrices,
                                uint16_t src_matrix_stride, uint16_t dst_matrix_stride,
                                uint8_t unit_flag)
        : nSize(n), mSize(m), srcStride(src_stride), dstStride(dst_stride), reluEn(relu),
          quantPre(quant), deqScalar(word), ndNum(matrices), srcNdStride(src_matrix_stride),
          dstNdStride(dst_matrix_stride), unitFlag(unit_flag) {}

    uint16_t nSize = 0, mSize = 0, srcStride = 0;
    uint32_t dstStride = 0;
    bool reluEn = false;
    QuantMode_t quantPre = NoQuant;
    uint64_t deqScalar = 0;
    uint16_t ndNum = 1, srcNdStride = 0, dstNdStride = 0;
    uint8_t unitFlag = 0;
    union {
        bool isChannelSplit = false;
        bool channelSplit;
    };
};
using FixpipeParamsM300 = FixpipeParamsV220;

struct Nz2DnParams {
    constexpr Nz2DnParams() {}
    constexpr Nz2DnParams(uint16_t matrices, uint16_t src_stride, uint32_t dst_stride,
                          uint16_t row_stride)
        : dnNum(matrices), srcNzMatrixStride(src_stride), dstDnMatrixStride(dst_stride),
          srcNzC0Stride(row_stride) {}

    uint16_t dnNum = 1, srcNzMatrixStride = 0;
    uint32_t dstDnMatrixStride = 0;
    uint16_t srcNzC0Stride = 0;
};

/* nz2ndEn and originalNSize belong to FixpipeParams alone. */
struct Nz2NdParams {
    constexpr Nz2NdParams() {}
    constexpr Nz2NdParams(uint16_t matrices, uint16_t src_stride, uint32_t dst_stride)
        : ndNum(matrices), srcNdStride(src_stride), dstNdStride(dst_stride) {}
    constexpr Nz2NdParams(bool to_nd, uint16_t matrices, uint16_t src_stride, uint32_t dst_stride,
                          uint16_t n)
        : ndNum(matrices), srcNdStride(src_stride), dstNdStride(dst_stride), nz2ndEn(to_nd),
          originalNSize(n) {}

    uint16_t ndNum = 1, srcNdStride = 0;
    uint32_t dstNdStride = 0;
    bool nz2ndEn = false;
    uint16_t originalNSize = 0;
};

template <CO2Layout format> struct TransformParams {
    using PARAMS = std::conditional_t<
        format == CO2Layout::NZ, uint8_t,
        std::conditional_t<format == CO2Layout::ROW_MAJOR, Nz2NdParams, Nz2DnParams>>;
};

/* dstStride counts elements, and the strides between source matrices count rows. */
template <CO2Layout format = CO2Layout::ROW_MAJOR> struct FixpipeParamsArch3510 {
    constexpr FixpipeParamsArch3510() {}
    constexpr FixpipeParamsArch3510(uint16_t n, uint16_t m, uint16_t src_stride,
                                    uint32_t dst_stride)
        : nSize(n), mSize(m), srcStride(src_stride), dstStride(dst_stride) {}

    uint16_t nSize = 0, mSize = 0, srcStride = 0;
    uint32_t dstStride = 0;
    QuantMode_t quantPre = NoQuant;
    uint64_t deqScalar = 0;
    bool reluEn = false;
    uint8_t unitFlag = 0;
    typename TransformParams<format>::PARAMS params{};
    union {
        uint8_t dualDstCtl = 0;
        uint8_t dualDstCtrl;
    };
    bool subBlockId = false;
    bool isChannelSplit = false;
};
template <CO2Layout format = CO2Layout::ROW_MAJOR>
using FixpipeParamsC310 = FixpipeParamsArch3510<format>;

struct QuantParams {
    constexpr QuantParams(QuantMode_t mode = NoQuant, uint64_t word = 0)
        : quantPre(mode), deqScalar(word) {}

    QuantMode_t quantPre;
    uint64_t deqScalar;
};

/* The oldest form: a burst is a group of 16 columns, and its length counts blocks of L0C. The
 * strides are gaps, of fractals in L0C and of blocks in NZ, but an ND row's is its pitch. */
template <typename Source = int32_t> struct FixpipeParams {
    constexpr FixpipeParams() {}
    constexpr FixpipeParams(uint16_t bursts, uint16_t length, uint16_t src_gap, uint32_t dst_gap)
        : cburstNum(bursts), burstLen(length), srcStride(src_gap), dstStride(dst_gap) {}

    uint16_t cburstNum = 0, burstLen = 1, srcStride = 0;
    uint32_t dstStride = 0;
    QuantParams quantParams;
    bool reluEn = false;
    Nz2NdParams nz2ndParams;
    uint8_t unitFlag = 0;
};

/* DataCopy takes the batch and the quantisation from the special registers. */
struct DataCopyCO12DstParams {
    constexpr DataCopyCO12DstParams() {}
    constexpr DataCopyCO12DstParams(uint16_t n, uint16_t m, uint32_t dst_stride,
                                    uint16_t src_stride, QuantMode_t quant, uint8_t relu,
                                    bool splits_channels, bool to_nd)
        : nSize(n), mSize(m), dstStride(dst_stride), srcStride(src_stride), quantPre(quant),
          reluPre(relu), channelSplit(splits_channels), nz2ndEn(to_nd) {}

    uint16_t nSize = 0, mSize = 0;
    uint32_t dstStride = 0;
    uint16_t srcStride = 0;
    QuantMode_t quantPre = NoQuant;
    uint8_t reluPre = 0;
    bool channelSplit = false, nz2ndEn = false;
    uint8_t sid = 0, unitFlag = 0, clipReluPre = 0, eltWiseOp = 0;
};

} // namespace AscendC

#endif
