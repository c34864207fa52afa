/* Where an operator leaves its inference and tiling functions. */
#ifndef AICSIM_OPERATOR_REGISTRY_H
#define AICSIM_OPERATOR_REGISTRY_H

#include "operator/contexts.h"

#include <set>

#define AIC_JOINED(first, second) first##second
#define AIC_UNIQUE(prefix, number) AIC_JOINED(prefix, number)
#define VAR_UNUSED __attribute__((unused))
#define FMK_FUNC_HOST_VISIBILITY
#define FMK_FUNC_DEV_VISIBILITY
#define GE_FUNC_HOST_VISIBILITY
#define GE_FUNC_DEV_VISIBILITY

/* A call that only a graph compiler or an AI CPU would heed. */
#define AIC_WITHOUT_EFFECT(name)                                                                  \
    template <typename... Any> auto &name(const Any &...) {                                       \
        return *this;                                                                             \
    }                                                                                             \
    template <typename T, typename... Any> auto &name(std::initializer_list<T>, const Any &...) { \
        return *this;                                                                             \
    }

namespace aicsim {

struct operator_functions {
    ge::graphStatus (*infer_shape)(gert::InferShapeContext *) = nullptr;
    ge::graphStatus (*infer_shape_range)(gert::InferShapeRangeContext *) = nullptr;
    ge::graphStatus (*infer_datatype)(gert::InferDataTypeContext *) = nullptr;
    ge::graphStatus (*tiling)(gert::TilingContext *) = nullptr;
    ge::graphStatus (*tiling_parse)(gert::TilingParseContext *) = nullptr;
    void *(*compile_info_creator)() = nullptr;
    size_t max_tiling_data_size = 0;
    /* By their places in the definition. */
    std::set<size_t> inputs_read, outputs_shaped_by_kernel;
};

operator_functions &functions_of(const std::string &type);

} // namespace aicsim

namespace gert {

enum class TilingPlacement { TILING_ON_HOST, TILING_ON_AICPU };

class OpImplRegisterV2 {
public:
    using InferShapeKernelFunc = ge::graphStatus (*)(InferShapeContext *);
    using InferShapeRangeKernelFunc = ge::graphStatus (*)(InferShapeRangeContext *);
    using InferDataTypeKernelFunc = ge::graphStatus (*)(InferDataTypeContext *);
    using TilingKernelFunc = ge::graphStatus (*)(TilingContext *);
    using TilingParseFunc = ge::graphStatus (*)(TilingParseContext *);

    explicit OpImplRegisterV2(const char *type) : own_(&aicsim::functions_of(type)) {}

    auto &InferShape(InferShapeKernelFunc function) { return own_->infer_shape = function, *this; }
    auto &InferDataType(InferDataTypeKernelFunc function) {
        return own_->infer_datatype = function, *this;
    }
    auto &InferOutDataTypeSameWithFirstInput() { return InferDataType(type_of_first_input); }
    auto &Tiling(TilingKernelFunc function, size_t capacity = 0) {
        own_->max_tiling_data_size = capacity;
        return own_->tiling = function, *this;
    }
    template <typename Info> auto &TilingParse(TilingParseFunc function) {
        own_->compile_info_creator = []() -> void * { return new Info(); };
        return own_->tiling_parse = function, *this;
    }
    auto &InputsDataDependency(std::initializer_list<int32_t> places) {
        return own_->inputs_read.insert(places.begin(), places.end()), *this;
    }
    auto &TilingInputsDataDependency(std::initializer_list<int32_t> places,
                                     std::initializer_list<TilingPlacement> = {}) {
        return InputsDataDependency(places);
    }
    auto &OutputShapeDependOnCompute(std::initializer_list<int32_t> places) {
        return own_->outputs_shaped_by_kernel.insert(places.begin(), places.end()), *this;
    }
    auto &InferShapeRange(InferShapeRangeKernelFunc function) {
        return own_->infer_shape_range = function, *this;
    }
    auto &HostInputs(std::initializer_list<int32_t>) { return *this; }
    AIC_WITHOUT_EFFECT(PrivateAttr)
    AIC_WITHOUT_EFFECT(OpExecuteFunc)
    AIC_WITHOUT_EFFECT(GenSimplifiedKey)
    AIC_WITHOUT_EFFECT(InferFormat)
    AIC_WITHOUT_EFFECT(NullableOutputs)
    AIC_WITHOUT_EFFECT(ExceptionDumpParseFunc)

private:
    static ge::graphStatus type_of_first_input(InferDataTypeContext *context);

    aicsim::operator_functions *own_;
};

struct OpImplRegistry {
    static OpImplRegistry GetInstance() { return {}; }
    const aicsim::operator_functions *GetOpImpl(const char *type) const {
        return &aicsim::functions_of(type);
    }
};

} // namespace gert

namespace optiling {
/* The same tiling function again, for a device to run. */
struct DeviceOpImplRegister {
    AIC_WITHOUT_EFFECT(Tiling)
};
} // namespace optiling

#define IMPL_OP(type)                                                       \
    static gert::OpImplRegisterV2 AIC_UNIQUE(aic_functions_, __COUNTER__) = \
        gert::OpImplRegisterV2(#type)
#define IMPL_OP_INFERSHAPE(type) IMPL_OP(type)
#define IMPL_OP_OPTILING(type) IMPL_OP(type)
#define DEVICE_IMPL_OP_OPTILING(type)                                \
    static auto AIC_UNIQUE(aic_functions_, __COUNTER__) VAR_UNUSED = \
        optiling::DeviceOpImplRegister()

#endif
