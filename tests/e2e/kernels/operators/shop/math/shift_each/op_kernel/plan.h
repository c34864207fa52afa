#pragma once
#include "ascendc/host_api/tiling/template_argument.h"

struct Plan {
    uint32_t lengths[8];
};

ASCENDC_TPL_ARGS_DECL(ShiftEach, ASCENDC_TPL_DATATYPE_DECL(T, C_DT_FLOAT16, C_DT_FLOAT),
                      ASCENDC_TPL_UINT_DECL(times, ASCENDC_TPL_4_BW, ASCENDC_TPL_UI_MIX, 1, 1, 2,
                                            10));
/* The vendor's build does not mind how these are punctuated. */
/* clang-format off */
ASCENDC_TPL_SEL(
    ASCENDC_TPL_ARGS_SEL(ASCENDC_TPL_DATATYPE_SEL(T, C_DT_FLOAT16),
                         ASCENDC_TPL_UINT_SEL(times, ASCENDC_TPL_UI_LIST, 1), );
    ASCENDC_TPL_ARGS_SEL(ASCENDC_TPL_KERNEL_TYPE_SEL(ASCENDC_TPL_AIV_ONLY),
                         ASCENDC_TPL_DATATYPE_SEL(T, C_DT_FLOAT16, C_DT_FLOAT)
                         ASCENDC_TPL_UINT_SEL(times, ASCENDC_TPL_UI_LIST, 1, 10)), )
/* clang-format on */
