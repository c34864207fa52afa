// Products through the Matmul library, whose blocks of C are dealt to the cores in turn.
#define ASCENDC_CUBE_ONLY
#include "lib/matmul_intf.h"

using namespace AscendC;

struct Plan {
    uint32_t m, n, k, batch;
    uint32_t block_m, block_n;
    uint32_t band; // blocks are numbered down the columns of this many rows of them
};

// A small product reads its tiling at run time, and loads one base block at a time.
constexpr bool kIsSmall = BASE_N < 64;
constexpr MatmulApiStaticTiling kConstants = [] {
    if (kIsSmall)
        return MatmulApiStaticTiling{.cfg = CFG_NORM};
    MatmulApiStaticTiling constants = {
        .cfg = GetMDLConfig(false, false, 0, false, false, false, true)};
    constants.baseM = BASE_M;
    constants.baseN = BASE_N;
    constants.baseK = BASE_K;
    return constants;
}();

__aicore__ inline TCubeTiling TilingOf(const Plan &plan) {
    TCubeTiling tiling;
    tiling.M = plan.m;
    tiling.N = plan.n;
    tiling.Ka = tiling.Kb = tiling.singleCoreK = plan.k;
    tiling.baseM = BASE_M;
    tiling.baseN = BASE_N;
    tiling.baseK = BASE_K;
    tiling.stepKa = tiling.stepKb = 256 / BASE_K;
    tiling.depthA1 = tiling.depthB1 = 2 * tiling.stepKa;
    tiling.dbL0A = tiling.dbL0B = 2;
    tiling.dbL0C = kIsSmall ? 2 : 1;
    return tiling;
}

template <typename T> __aicore__ inline GlobalTensor<T> At(__gm__ T *data) {
    GlobalTensor<T> tensor;
    tensor.SetGlobalBuffer(data);
    return tensor;
}

__global__ __cube__ void product(__gm__ half *a, __gm__ half *b, __gm__ RESULT *c,
                                 __gm__ Plan *stored) {
    using Result = MatmulType<TPosition::GM, CubeFormat::ND, RESULT>;
    Matmul<MatmulType<TPosition::GM, CubeFormat::ND, half>,
           MatmulType<TPosition::GM, CubeFormat::ND, half, TRANSPOSED>, Result, Result, kConstants>
        mm;
    Plan plan = {stored->m,       stored->n,       stored->k,   stored->batch,
                 stored->block_m, stored->block_n, stored->band};
    TCubeTiling tiling = TilingOf(plan);
    TPipe pipe;
    REGIST_MATMUL_OBJ(&pipe, GetSysWorkSpacePtr(), mm, &tiling);
    uint32_t down = CeilDivision(plan.m, plan.block_m), across = CeilDivision(plan.n, plan.block_n);
    for (uint32_t i = GetBlockIdx(); i < plan.batch * down * across; i += GetBlockNum()) {
        uint64_t matrix = i / (down * across), block = i % (down * across);
        uint32_t top = block / (plan.band * across) * plan.band;
        uint32_t height = Std::min(plan.band, down - top), within = block % (plan.band * across);
        uint32_t row = (top + within % height) * plan.block_m;
        uint32_t column = within / height * plan.block_n;
        mm.SetTail(Std::min(plan.block_m, plan.m - row), Std::min(plan.block_n, plan.n - column));
        mm.SetTensorA(At(a + (matrix * plan.m + row) * plan.k));
        mm.SetTensorB(At(b + matrix * plan.n * plan.k + column * (TRANSPOSED ? plan.k : 1)),
                      TRANSPOSED);
        mm.IterateAll(At(c + (matrix * plan.m + row) * plan.n + column));
    }
    mm.End();
}
