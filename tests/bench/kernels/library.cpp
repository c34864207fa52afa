/* A square product through the Matmul library. Each core takes every so-many-th tile. */
#define ASCENDC_CUBE_ONLY
#include "lib/matmul_intf.h"

using namespace AscendC;

using Factor = MatmulType<TPosition::GM, CubeFormat::ND, half>;
using Result = MatmulType<TPosition::GM, CubeFormat::ND, float>;

constexpr uint32_t kRows = 128, kColumns = 256;
constexpr MatmulShapeParams kShape = {kRows, kColumns, 65536, kRows, kColumns, 64};
constexpr auto kTiling = GetMatmulApiTiling<Factor, Factor, Result, Result>(
    GetMMConfig<MatmulConfigMode::CONFIG_MDL>(kShape));

__global__ __cube__ void product(__gm__ half *a, __gm__ half *b, __gm__ float *c, uint32_t size) {
    GlobalTensor<half> left, right;
    GlobalTensor<float> result;
    left.SetGlobalBuffer(a);
    right.SetGlobalBuffer(b);
    result.SetGlobalBuffer(c);

    TPipe pipe;
    Matmul<Factor, Factor, Result, Result, kTiling> mm;
    REGIST_MATMUL_OBJ(&pipe, GetSysWorkSpacePtr(), mm, (TCubeTiling *)nullptr);
    mm.SetOrgShape(size, size, size);
    mm.SetSingleShape(kRows, kColumns, size);
    uint64_t down = size / kRows, tiles = down * (size / kColumns);
    for (uint64_t tile = GetBlockIdx(); tile < tiles; tile += GetBlockNum()) {
        uint64_t row = tile % down * kRows, column = tile / down * kColumns;
        mm.SetTensorA(left[row * size]);
        mm.SetTensorB(right[column]);
        mm.IterateAll(result[row * size + column]);
    }
    mm.End();
}
