#include "register/op_impl_registry.h"
#include "register/tilingdata_base.h"
#include "rounding.h"
#include "tiling/platform/platform_ascendc.h"

namespace optiling {
constexpr int kMostRows = 64;

BEGIN_TILING_DATA_DEF(RowList)
TILING_DATA_FIELD_DEF(uint16_t, count);
TILING_DATA_FIELD_DEF_ARR(int64_t, kMostRows, rows);
END_TILING_DATA_DEF;
REGISTER_TILING_DATA_CLASS(RowListOp, RowList)

BEGIN_TILING_DATA_DEF(PickRowsTiling)
TILING_DATA_FIELD_DEF(uint32_t, length);
TILING_DATA_FIELD_DEF_STRUCT(RowList, picked);
TILING_DATA_FIELD_DEF(size_t, per_core);
TILING_DATA_FIELD_DEF(float, addend);
END_TILING_DATA_DEF;
REGISTER_TILING_DATA_CLASS(PickRows, PickRowsTiling)

struct Chip {
    uint32_t cores;
};

static ge::graphStatus Prepare(gert::TilingParseContext *context) {
    context->GetCompiledInfo<Chip>()->cores =
        platform_ascendc::PlatformAscendC(context->GetPlatformInfo()).GetCoreNumAiv();
    return ge::GRAPH_SUCCESS;
}

static ge::graphStatus GoWrong(gert::TilingContext *context, const std::string &mode) {
    ASC_CPU_LOG_ERROR("asked to %s", mode.c_str());
    volatile uint32_t for_each_core[40];
    for (uint32_t i = 0; mode == "overrun" && i < context->GetCompileInfo<Chip>()->cores; i++)
        for_each_core[i] = i;
    if (mode == "crash")
        abort();
    for (volatile bool hangs = mode == "hang"; hangs;) {
    }
    while (mode == "overflow" && context->GetRawTilingData()->Append(0L) == ge::GRAPH_SUCCESS) {
    }
    return ge::GRAPH_FAILED;
}

static ge::graphStatus Tile(gert::TilingContext *context) {
    if (std::string mode = context->GetAttrs()->GetStr(1); mode != "plain")
        return GoWrong(context, mode);
    const gert::Tensor *rows = context->GetRequiredInputTensor(2);
    const auto *addends = context->GetAttrs()->GetListFloat(0);
    PickRowsTiling tiling;
    tiling.SetDataPtr(context->GetRawTilingData()->GetData());
    tiling.set_length(context->GetInputShape(0)->GetStorageShape().GetDim(1));
    PickRowsTiling helpers_own;
    helpers_own.picked = tiling.picked; /* which shares its fields */
    helpers_own.picked.set_count(rows->GetShapeSize());
    std::copy_n(rows->GetData<int64_t>(), rows->GetShapeSize(), tiling.picked.get_rows());
    tiling.set_per_core(
        shop::ceil_div(rows->GetShapeSize(), context->GetCompileInfo<Chip>()->cores));
    tiling.set_addend(
        std::accumulate(addends->GetData(), addends->GetData() + addends->GetSize(), 0.0F));
    TilingDef &base = tiling;
    context->GetRawTilingData()->SetDataSize(base.GetDataSize());
    context->SetBlockDim(shop::ceil_div(rows->GetShapeSize(), tiling.get_per_core()));
    return context->SetTilingKey(7);
}

static ge::graphStatus InferShape(gert::InferShapeContext *context) {
    *context->GetOutputShape(0) = {context->GetRequiredInputShape(2)->GetDim(0),
                                   context->GetInputShape(0)->GetDim(1)};
    context->GetOutputShape(0)->SetDimNum(2);
    context->GetOutputShape(0)->SetDim(2, 0); /* which is past the rank, and does not count */
    return ge::GRAPH_SUCCESS;
}

IMPL_OP(PickRows).InferShape(InferShape).Tiling(Tile).TilingParse<Chip>(Prepare);
} // namespace optiling
