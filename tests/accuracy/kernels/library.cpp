/* An 8192-cubed product through the Matmul library, in the settings that were published. Blocks
 * are dealt to the cores down their columns, in `ROUNDS` bands of rows. */
#define ASCENDC_CUBE_ONLY
#include "lib/matmul_intf.h"

using namespace AscendC;

constexpr uint32_t kSide = 8192;
constexpr MatmulConfig kConfig =
    SLABS ? GetMDLConfig(false, false, 0, false, false, false, UNIT_FLAG) : CFG_NORM;

/* What the library knows of the tiling when it is compiled. */
constexpr MatmulApiStaticTiling constants_for(int32_t base_k) {
    MatmulApiStaticTiling constants = {.cfg = kConfig};
    if (CONSTANT) {
        constants.baseM = BASE_M;
        constants.baseN = BASE_N;
        constants.baseK = base_k;
    }
    return constants;
}

constexpr int32_t kBaseK = SCALE_FACTOR ? 256 : 64;
constexpr MatmulApiStaticTiling kConstants = constants_for(kBaseK);

struct Block {
    uint32_t row, column, rows, columns;
};

constexpr TCubeTiling tiling_for(int32_t base_k) {
    TCubeTiling tiling;
    tiling.M = tiling.N = tiling.Ka = tiling.Kb = tiling.singleCoreK = kSide;
    tiling.baseM = BASE_M;
    tiling.baseN = BASE_N;
    tiling.baseK = base_k;
    tiling.stepKa = STEP_A;
    tiling.stepKb = STEP_B;
    tiling.depthA1 = SLABS ? 2 * STEP_A : 1;
    tiling.depthB1 = SLABS ? 2 * STEP_B : 1;
    tiling.dbL0A = tiling.dbL0B = 2;
    tiling.dbL0C = 1;
    tiling.mxTypePara = SCALE_FACTOR * 0x101;
    return tiling;
}

__aicore__ inline Block block_of(uint32_t rows, uint32_t columns, uint32_t round) {
    uint32_t band = kSide / ROUNDS, down = band / rows;
    uint32_t column = GetBlockIdx() / down * columns;
    return {uint32_t(round * band + GetBlockIdx() % down * rows), column, rows,
            Std::min(columns, kSide - column)};
}

template <typename T> __aicore__ inline GlobalTensor<T> tensor_at(GM_ADDR start, uint64_t offset) {
    GlobalTensor<T> tensor;
    tensor.SetGlobalBuffer(reinterpret_cast<T *>(start));
    return tensor[offset];
}

#if SCALE_FACTOR == 0
__global__ __cube__ void product(GM_ADDR a, GM_ADDR b, GM_ADDR c, uint32_t rows, uint32_t columns) {
    using Plain = MatmulType<TPosition::GM, CubeFormat::ND, half>;
    Matmul<Plain, MatmulType<TPosition::GM, CubeFormat::ND, half, true>, Plain, Plain, kConstants>
        mm;
    TCubeTiling tiling = tiling_for(kBaseK);
    TPipe pipe;
    REGIST_MATMUL_OBJ(&pipe, GetSysWorkSpacePtr(), mm, &tiling);
    for (uint32_t round = 0; round < ROUNDS; round++) {
        Block block = block_of(rows, columns, round);
        mm.SetTail(block.rows, block.columns);
        mm.SetTensorA(tensor_at<half>(a, block.row * kSide));
        mm.SetTensorB(tensor_at<half>(b, block.column * kSide), true);
        mm.IterateAll(tensor_at<half>(c, block.row * kSide + block.column));
    }
    mm.End();
}
#else
__global__ __cube__ void product(GM_ADDR a, GM_ADDR b, GM_ADDR a_scales, GM_ADDR b_scales,
                                 GM_ADDR c, uint32_t rows, uint32_t columns) {
    using Factor = MatmulTypeWithScale<TPosition::GM, TPosition::GM, CubeFormat::ND, fp4x2_e1m2_t>;
    using Result = MatmulType<TPosition::GM, CubeFormat::ND, bfloat16_t>;
    Matmul<Factor, Factor, Result, Result, kConstants> mm;
    TCubeTiling tiling = tiling_for(kBaseK);
    TPipe pipe;
    REGIST_MATMUL_OBJ(&pipe, GetSysWorkSpacePtr(), mm, &tiling);
    Block block = block_of(rows, columns, 0);
    mm.SetTail(block.rows, block.columns);
    mm.SetTensorA(tensor_at<fp4x2_e1m2_t>(a, block.row * kSide));
    mm.SetTensorB(tensor_at<fp4x2_e1m2_t>(b, block.column));
    mm.SetTensorScaleA(tensor_at<fp8_e8m0_t>(a_scales, block.row * kSide / 32));
    mm.SetTensorScaleB(tensor_at<fp8_e8m0_t>(b_scales, block.column * 2), false);
    mm.IterateAll(tensor_at<bfloat16_t>(c, block.row * kSide + block.column));
    mm.End();
}
#endif
