/* What a program tells the Matmul tiling classes. */
#ifndef AICSIM_TILING_MATMUL_OPTIONS_H
#define AICSIM_TILING_MATMUL_OPTIONS_H

#include "tiling/platform/platform_ascendc.h"

namespace matmul_tiling {

/* The numbers are the graph engine's, since operators cast between the two. */
enum class DataType : int32_t {
    DT_FLOAT = 0,
    DT_FLOAT16 = 1,
    DT_INT8 = 2,
    DT_INT32 = 3,
    DT_UINT8 = 4,
    DT_INT16 = 6,
    DT_UINT16 = 7,
    DT_UINT32 = 8,
    DT_INT64 = 9,
    DT_UINT64 = 10,
    DT_BF16 = 27,
    DT_BFLOAT16 = DT_BF16,
    DT_UNDEFINED = 28,
    DT_INT4 = 29,
    DT_HIFLOAT8 = 34,
    DT_FLOAT8_E5M2 = 35,
    DT_FLOAT8_E4M3FN = 36,
    DT_FLOAT8_E8M0 = 37,
    DT_FLOAT4_E2M1 = 40,
    DT_FLOAT4_E1M2 = 41,
    DT_MAX
};

enum class TPosition : int32_t {
    GM,
    A1,
    A2,
    B1,
    B2,
    C1,
    C2,
    CO1,
    CO2,
    VECIN,
    VECOUT,
    VECCALC,
    LCM = VECCALC,
    SPM,
    SHM = SPM,
    TSCM,
    MAX
};
enum class CubeFormat : int32_t {
    ND,
    NZ,
    ZN,
    ZZ,
    NN,
    ND_ALIGN,
    SCALAR,
    VECTOR,
    ROW_MAJOR = ND,
    COLUMN_MAJOR = 8
};
enum class MatrixTraverse : int32_t { NOSET, FIRSTM, FIRSTN };
enum class MatrixMadType : int32_t { NORMAL, HF32, MXMODE };
enum class DequantType : int32_t { SCALAR, TENSOR };
enum class ScheduleType : int32_t { INNER_PRODUCT, OUTER_PRODUCT, N_BUFFER_33 };

struct PlatformInfo {
    platform_ascendc::SocVersion socVersion;
    uint64_t l1Size = 0, l0CSize = 0, ubSize = 0, l0ASize = 0, l0BSize = 0;
};

struct SysTilingTempBufSize {
    int32_t ubSize = 0, l1Size = 0, l0cSize = 0;
};

struct MatmulConfigParams {
    MatmulConfigParams(int32_t type = 1, bool cachesUb = false,
                       ScheduleType schedule = ScheduleType::INNER_PRODUCT,
                       MatrixTraverse order = MatrixTraverse::NOSET, bool convertsOnVector = false)
        : mmConfigType(type), enableL1CacheUB(cachesUb), scheduleType(schedule), traverse(order),
          enVecND2NZ(convertsOnVector) {}

    int32_t mmConfigType;
    bool enableL1CacheUB;
    ScheduleType scheduleType;
    MatrixTraverse traverse;
    bool enVecND2NZ;
};

} // namespace matmul_tiling

namespace aicsim {

struct MatmulOperand {
    matmul_tiling::TPosition position = matmul_tiling::TPosition::GM;
    uint32_t bits = 16;
    bool is_transposed = false;
};

/* One of M, N and K. A value below 1 is open. */
struct MatmulAxis {
    int32_t whole = -1, size = -1; /* of the matrices, and of the part that is multiplied */
    int32_t block = -1, least_block = -1, most_block = -1, block_unit = -1;
    int32_t base = -1;
};

struct MatmulWishes {
    MatmulOperand a, b, c;
    MatmulAxis m, n, k;
    int32_t whole_kb = -1;
    int32_t cores = -1;
    int32_t l1 = -1, l0a = -1, l0b = -1, l0c = -1, ub = -1, bias_table = -1; /* bytes */
    matmul_tiling::MatrixTraverse traverse = matmul_tiling::MatrixTraverse::NOSET;
    bool has_bias = false, has_quant_words = false;
    bool is_mx = false, is_sparse = false, may_split_k = false;
};

inline uint32_t bits_in(matmul_tiling::DataType type) {
    using matmul_tiling::DataType;
    switch (type) {
    case DataType::DT_FLOAT:
    case DataType::DT_INT32:
        return 32;
    case DataType::DT_FLOAT16:
    case DataType::DT_BF16:
        return 16;
    case DataType::DT_INT8:
    case DataType::DT_UINT8:
    case DataType::DT_HIFLOAT8:
    case DataType::DT_FLOAT8_E5M2:
    case DataType::DT_FLOAT8_E4M3FN:
        return 8;
    case DataType::DT_INT4:
    case DataType::DT_FLOAT4_E2M1:
    case DataType::DT_FLOAT4_E1M2:
        return 4;
    default:
        return 0;
    }
}

} // namespace aicsim

#endif
