/* y holds the bits of x twice. Only the operator's caller knows y's shape, type and format. */
#include "../op_kernel/plan.h"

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

namespace ops {
struct DoubleUp : OpDef {
    explicit DoubleUp(const char *name) : OpDef(name) {
        Input("x").DataType({ge::DT_FLOAT, ge::DT_FLOAT}).FormatList({ge::FORMAT_ND});
        Output("y").DataType({ge::DT_FLOAT, ge::DT_INT32}).FormatList({ge::FORMAT_ND});
        Attr("dst_type").AttrType(OPTIONAL).Int(ge::DT_INT32);
        Attr("data_format").AttrType(OPTIONAL).String("NHWC");
        AICore().SetTiling(Tile).AddConfig("ascend910b");
    }
};
OP_ADD(DoubleUp);
} // namespace ops
