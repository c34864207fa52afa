#include "../inc/rows.h"
#include "plan.h"

template <typename T, int times>
__global__ __aicore__ void shift_each(GM_ADDR x, GM_ADDR y, GM_ADDR, GM_ADDR tiling) {
    GET_TILING_DATA(plan, tiling);
    REGISTER_TILING_DEFAULT(Plan);
    uint32_t nth = AscendC::GetBlockIdx();
    copy_row<T>(AscendC::ListTensorDesc(y).GetDataPtr<__gm__ uint8_t>(nth),
                AscendC::ListTensorDesc(x).GetDataPtr<__gm__ uint8_t>(nth), plan.lengths[nth],
                SHIFT * times);
}
