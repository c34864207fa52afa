#include "../inc/rows.h"
#include "plan.h"

KERNEL void double_up(GM_ADDR x, GM_ADDR y, GM_ADDR, GM_ADDR tiling) {
    REGISTER_TILING_DEFAULT(Plan);
    GET_TILING_DATA(plan, tiling);
    copy_row<float>(y, x, plan.length, 0);
    copy_row<float>(y + plan.length * sizeof(float), x, plan.length, 0);
}

/* No build of an operator looks at this. */
void double_up_do(void *stream) {
    copied_from_elsewhere<<<1, nullptr, stream>>>();
}
