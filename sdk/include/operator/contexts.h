/* What an operator's inference and tiling functions are given. An input or output has two indices:
 * its place in the definition, which the Required, Optional and Dynamic calls take, and its place
 * among the tensors that are there, which the others take. */
#ifndef AICSIM_OPERATOR_CONTEXTS_H
#define AICSIM_OPERATOR_CONTEXTS_H

#include "operator/tensors.h"

namespace fe {
class PlatFormInfos;
}

namespace gert {

/* The tensors of one input or output of the definition. */
struct AnchorInstanceInfo {
    size_t start = 0, count = 0;

    size_t GetInstanceStart() const { return start; }
    size_t GetInstanceNum() const { return count; }
};

} // namespace gert

namespace aicsim {

template <typename List> auto item_of(List &list, size_t index) {
    return index < list.size() ? &list[index] : nullptr;
}

/* All the inputs of a call, or all its outputs. */
struct tensor_side {
    std::vector<gert::Tensor> tensors;
    std::vector<gert::AnchorInstanceInfo> anchors;
    std::vector<gert::Range<gert::Shape>> shape_ranges;
    std::vector<gert::TensorRange> tensor_ranges;

    gert::Tensor *at(size_t index) { return item_of(tensors, index); }
    const gert::AnchorInstanceInfo *anchor(size_t place) const { return item_of(anchors, place); }
    size_t index_of(size_t place, size_t nth = 0) const {
        return anchor(place) && nth < anchors[place].count ? anchors[place].start + nth : SIZE_MAX;
    }
};

/* What the tiling function decides. */
struct launch_plan {
    uint64_t key = 0;
    uint32_t blocks = 0, schedule_mode = 0, local_memory = 0;
    int32_t condition = 0;
    bool needs_atomic = false;
    gert::TilingData data;
    size_t workspaces[16] = {}, workspace_count = 0;
};

} // namespace aicsim

namespace gert {

struct ComputeNodeInfo {
    std::string type;
    mutable aicsim::tensor_side inputs, outputs;
    RuntimeAttrs attributes;

    const char *GetNodeType() const { return type.c_str(); }
    const char *GetNodeName() const { return type.c_str(); }
    const RuntimeAttrs *GetAttrs() const { return &attributes; }
    size_t GetInputsNum() const { return inputs.tensors.size(); }
    size_t GetOutputsNum() const { return outputs.tensors.size(); }
    size_t GetIrInputsNum() const { return inputs.anchors.size(); }
    size_t GetIrOutputsNum() const { return outputs.anchors.size(); }
    const AnchorInstanceInfo *GetInputInstanceInfo(size_t place) const {
        return inputs.anchor(place);
    }
    const AnchorInstanceInfo *GetOutputInstanceInfo(size_t place) const {
        return outputs.anchor(place);
    }
    const CompileTimeTensorDesc *GetInputTdInfo(size_t index) const { return inputs.at(index); }
    const CompileTimeTensorDesc *GetOutputTdInfo(size_t index) const { return outputs.at(index); }
    CompileTimeTensorDesc *MutableInputTdInfo(size_t index) const { return inputs.at(index); }
    CompileTimeTensorDesc *MutableOutputTdInfo(size_t index) const { return outputs.at(index); }
};

/* From GetInputWHAT, the calls that take a place in the definition. */
#define AIC_BY_PLACE(what)                                        \
    auto GetDynamicInput##what(size_t place, size_t nth) const {  \
        return GetInput##what(node->inputs.index_of(place, nth)); \
    }                                                             \
    auto GetRequiredInput##what(size_t place) const {             \
        return GetDynamicInput##what(place, 0);                   \
    }                                                             \
    auto GetOptionalInput##what(size_t place) const {             \
        return GetDynamicInput##what(place, 0);                   \
    }

/* Every context has these members and no others, since host code casts one to another. */
struct ExtendedKernelContext {
    ComputeNodeInfo *node;
    aicsim::launch_plan *plan;
    fe::PlatFormInfos *platform;
    void *compile_info;
    int32_t deterministic;

    const ComputeNodeInfo *GetComputeNodeInfo() const { return node; }
    const char *GetNodeType() const { return node->GetNodeType(); }
    const char *GetNodeName() const { return node->GetNodeName(); }
    const RuntimeAttrs *GetAttrs() const { return node->GetAttrs(); }
    size_t GetComputeNodeInputNum() const { return node->GetInputsNum(); }
    size_t GetComputeNodeOutputNum() const { return node->GetOutputsNum(); }
    const AnchorInstanceInfo *GetIrInputInstanceInfo(size_t place) const {
        return node->inputs.anchor(place);
    }
    const AnchorInstanceInfo *GetIrOutputInstanceInfo(size_t place) const {
        return node->outputs.anchor(place);
    }
    const CompileTimeTensorDesc *GetInputDesc(size_t index) const { return node->inputs.at(index); }
    const CompileTimeTensorDesc *GetOutputDesc(size_t index) const {
        return node->outputs.at(index);
    }
    AIC_BY_PLACE(Desc)
};

struct InferShapeContext : ExtendedKernelContext {
    const Tensor *GetInputTensor(size_t index) const { return node->inputs.at(index); }
    const Shape *GetInputShape(size_t index) const { return origin_of(node->inputs.at(index)); }
    Shape *GetOutputShape(size_t index) { return origin_of(node->outputs.at(index)); }
    AIC_BY_PLACE(Tensor)
    AIC_BY_PLACE(Shape)

private:
    static Shape *origin_of(Tensor *tensor) {
        return tensor ? &tensor->MutableOriginShape() : nullptr;
    }
};

struct InferDataTypeContext : ExtendedKernelContext {
    ge::DataType GetInputDataType(size_t index) const { return type_of(GetInputDesc(index)); }
    ge::DataType GetOutputDataType(size_t index) const { return type_of(GetOutputDesc(index)); }
    ge::graphStatus SetOutputDataType(size_t index, ge::DataType type) {
        Tensor *output = node->outputs.at(index);
        return output ? (output->SetDataType(type), ge::GRAPH_SUCCESS) : ge::GRAPH_PARAM_INVALID;
    }
    AIC_BY_PLACE(DataType)

private:
    static ge::DataType type_of(const CompileTimeTensorDesc *tensor) {
        return tensor ? tensor->GetDataType() : ge::DT_UNDEFINED;
    }
};

/* For the most that an output can take, when only the kernel finds its shape. */
struct InferShapeRangeContext : ExtendedKernelContext {
    const Range<Shape> *GetInputShapeRange(size_t index) const {
        return aicsim::item_of(node->inputs.shape_ranges, index);
    }
    const TensorRange *GetInputTensorRange(size_t index) const {
        return aicsim::item_of(node->inputs.tensor_ranges, index);
    }
    Range<Shape> *GetOutputShapeRange(size_t index) {
        return aicsim::item_of(node->outputs.shape_ranges, index);
    }
    AIC_BY_PLACE(ShapeRange)
    AIC_BY_PLACE(TensorRange)
};

struct TilingParseContext : ExtendedKernelContext {
    fe::PlatFormInfos *GetPlatformInfo() const { return platform; }
    const char *GetCompiledJson() const { return "{}"; }
    template <typename T> T *GetCompiledInfo() { return static_cast<T *>(compile_info); }
};

struct TilingContext : ExtendedKernelContext {
    fe::PlatFormInfos *GetPlatformInfo() const { return platform; }
    const void *GetCompileInfo() const { return compile_info; }
    template <typename T> const T *GetCompileInfo() const {
        return static_cast<const T *>(compile_info);
    }
    int32_t GetDeterministic() const { return deterministic != 0; }
    int32_t GetDeterministicLevel() const { return deterministic; }

    const Tensor *GetInputTensor(size_t index) const { return node->inputs.at(index); }
    const StorageShape *GetInputShape(size_t index) const {
        return shape_of(node->inputs.at(index));
    }
    const StorageShape *GetOutputShape(size_t index) const {
        return shape_of(node->outputs.at(index));
    }
    AIC_BY_PLACE(Tensor)
    AIC_BY_PLACE(Shape)

    /* Tensors are always contiguous. */
    bool InputIsView(size_t) const { return false; }
    bool OutputIsView(size_t) const { return false; }
    bool RequiredInputIsView(size_t) const { return false; }
    bool OptionalInputIsView(size_t) const { return false; }
    bool DynamicInputIsView(size_t, size_t) const { return false; }
    const Stride *GetInputStride(size_t) const { return nullptr; }
    const Stride *GetOutputStride(size_t) const { return nullptr; }
    int64_t GetInputOffset(size_t) const { return 0; }
    int64_t GetOutputOffset(size_t) const { return 0; }
    AIC_BY_PLACE(Stride)
    AIC_BY_PLACE(Offset)

#define AIC_SETTING(name, field)                             \
    ge::graphStatus Set##name(decltype(plan->field) value) { \
        return plan->field = value, ge::GRAPH_SUCCESS;       \
    }                                                        \
    auto Get##name() const { return plan->field; }
    AIC_SETTING(TilingKey, key)
    AIC_SETTING(BlockDim, blocks)
    AIC_SETTING(SimdNumBlocks, blocks)
    AIC_SETTING(ScheduleMode, schedule_mode)
    AIC_SETTING(LocalMemorySize, local_memory)
    AIC_SETTING(DynUBufSize, local_memory)
    AIC_SETTING(TilingCond, condition)
    AIC_SETTING(NeedAtomic, needs_atomic)
#undef AIC_SETTING
    bool NeedAtomic() const { return plan->needs_atomic; }

    TilingData *GetRawTilingData() { return &plan->data; }
    template <typename T> T *GetTilingData() {
        plan->data.SetDataSize(sizeof(T));
        return static_cast<T *>(sizeof(T) <= plan->data.GetCapacity() ? plan->data.GetData()
                                                                      : nullptr);
    }
    size_t GetWorkspaceNum() const { return plan->workspace_count; }
    size_t *GetWorkspaceSizes(size_t count) {
        return count <= std::size(plan->workspaces)
                   ? (plan->workspace_count = count, plan->workspaces)
                   : nullptr;
    }

private:
    static const StorageShape *shape_of(const Tensor *tensor) {
        return tensor ? &tensor->GetShape() : nullptr;
    }
};

#undef AIC_BY_PLACE

} // namespace gert

#endif
