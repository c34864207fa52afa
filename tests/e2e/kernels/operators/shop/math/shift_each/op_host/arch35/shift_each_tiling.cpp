#include "../../op_kernel/plan.h"
#include "register/op_impl_registry.h"

static ge::graphStatus Tile(gert::TilingContext *context) {
    size_t count = context->GetIrInputInstanceInfo(0)->GetInstanceNum();
    for (size_t i = 0; i < count; i++)
        context->GetTilingData<Plan>()->lengths[i] =
            context->GetDynamicInputShape(0, i)->GetStorageShape().GetShapeSize();
    ASCENDC_TPL_SEL_PARAM(context, context->GetInputDesc(0)->GetDataType(),
                          *context->GetAttrs()->GetInt(0));
    return context->SetBlockDim(count);
}

IMPL_OP_OPTILING(ShiftEach).Tiling(Tile);
