/* No operator calls this. One's build file lists it. */
#include "math/double_up/op_kernel/plan.h"

static ge::graphStatus Tile(gert::TilingContext *context) {
#ifndef __clang_analyzer__
    int only_gcc_takes_this[context->GetComputeNodeInputNum()] = {};
#endif
    context->GetTilingData<Plan>()->length =
        context->GetInputShape(0)->GetStorageShape().GetShapeSize();
    context->SetBlockDim(1);
    return context->GetInputDesc(0)->GetOriginFormat() == ge::FORMAT_NHWC ? ge::GRAPH_SUCCESS
                                                                          : ge::GRAPH_FAILED;
}

IMPL_OP_OPTILING(DoubleUp).Tiling(Tile);
