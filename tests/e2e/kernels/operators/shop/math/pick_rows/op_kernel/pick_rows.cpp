/* As if common/inc/op_kernel had been copied beside this folder. */
#include "../inc/rows.h"

/* An input that is left out has a type, unless the kernel asks whether it has. */
#ifdef ORIG_DTYPE_UNUSED
#error "the optional input seems to be there"
#endif
static_assert(sizeof(DTYPE_UNUSED) == 1);

extern "C" __global__ __aicore__ void pick_rows(GM_ADDR x, GM_ADDR, GM_ADDR, GM_ADDR y, GM_ADDR,
                                                GM_ADDR tiling) {
    GET_TILING_DATA(plan, tiling);
    uint64_t first = AscendC::GetBlockIdx() * plan.per_core, bytes = plan.length * sizeof(DTYPE_X);
    if (TILING_KEY_IS(7) && TILING_KEY_LIST(5, 6, 7))
        for (uint64_t i = first; i < first + plan.per_core && i < plan.picked.count; i++)
            copy_row<DTYPE_Y>(y + i * bytes, x + plan.picked.rows[i] * bytes, plan.length,
                              plan.addend);
}
