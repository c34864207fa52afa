/* An operator's definition: its inputs, outputs and attributes, and the chips that it runs on. */
#ifndef AICSIM_OPERATOR_DEFINITION_H
#define AICSIM_OPERATOR_DEFINITION_H

#include "operator/registry.h"

#include <list>
#include <map>

namespace optiling {
using OP_CHECK_FUNC = ge::graphStatus (*)(const ge::Operator &, ge::AscendString &);
}

namespace ops {

enum Option { IGNORE, OPTIONAL, REQUIRED, DYNAMIC, VIRTUAL };
enum class FollowType { ALL, DTYPE, FORMAT, SHAPE };
enum class DependScope { ALL, TILING };
enum class FormatCheckOption { DEFAULT, STRICT };
enum class CommentSection { CATEGORY, BRIEF, CONSTRAINTS, RESTRICTIONS, SEE, THIRDPARTYFWKCOMPAT };
enum class HcclServerType { AICPU, AICORE, CCU, MAX };
enum class ScalarType {
    UINT64,
    INT64,
    UINT32,
    INT32,
    UINT16,
    INT16,
    UINT8,
    INT8,
    FLOAT32,
    FLOAT16
};

struct ScalarVar {
    template <typename T> ScalarVar(ScalarType, T number) : value(number) {}

    long double value;
};

/* The nth type and format of every parameter make up the nth combination that the kernel takes. */
struct OpParamDef {
    explicit OpParamDef(const char *name) : name(name) {}

    OpParamDef &ParamType(Option option) { return presence = option, *this; }
    OpParamDef &DataType(std::vector<ge::DataType> each);
    OpParamDef &DataTypeList(std::vector<ge::DataType> any);
    OpParamDef &Format(std::vector<ge::Format> each);
    OpParamDef &FormatList(std::vector<ge::Format> any);
    OpParamDef &Follow(const char *input, FollowType what = FollowType::ALL);
    OpParamDef &ValueDepend(Option option, DependScope = DependScope::ALL) {
        return is_read = is_on_host = option != IGNORE, *this;
    }
    OpParamDef &Scalar() { return is_scalar = true, *this; }
    OpParamDef &ScalarList() { return is_scalar_list = true, *this; }
    OpParamDef &OutputShapeDependOnCompute() { return is_shaped_by_kernel = true, *this; }
    OpParamDef &InitValue(uint64_t value) { return InitValue({ScalarType::UINT64, value}); }
    OpParamDef &InitValue(const ScalarVar &value);
    OpParamDef &InitValue(const std::vector<ScalarVar> &each);
    OpParamDef &Comment(const char *text) { return comment = text, *this; }
    OpParamDef &UnknownShapeFormat(const std::vector<ge::Format> &) { return *this; }
    OpParamDef &DataTypeForBinQuery(const std::vector<ge::DataType> &) { return *this; }
    OpParamDef &FormatForBinQuery(const std::vector<ge::Format> &) { return *this; }
    AIC_WITHOUT_EFFECT(AutoContiguous)
    AIC_WITHOUT_EFFECT(IgnoreContiguous)
    AIC_WITHOUT_EFFECT(To)
    AIC_WITHOUT_EFFECT(Version)

    std::string name, comment, type_leader, format_leader, shape_leader;
    Option presence = IGNORE; /* until it is said, and then it means REQUIRED */
    std::vector<ge::DataType> types;
    std::vector<ge::Format> formats;
    std::vector<ScalarVar> first_values;
    bool types_are_free = false, formats_are_free = false; /* each goes with any combination */
    bool is_read = false, is_on_host = false, is_scalar = false, is_scalar_list = false,
         is_shaped_by_kernel = false;
};

struct OpAttrDef {
    explicit OpAttrDef(const char *name) : name(name) {}

    OpAttrDef &AttrType(Option option) { return is_required = option == REQUIRED, *this; }
    OpAttrDef &Comment(const char *text) { return comment = text, *this; }
    bool IsRequired() const { return is_required; }
    AIC_WITHOUT_EFFECT(Version)
#define AIC_ATTRIBUTE_KIND(Kind, ...)                 \
    OpAttrDef &Kind() { return kind = #Kind, *this; } \
    OpAttrDef &Kind(__VA_ARGS__ value);
    AIC_ATTRIBUTE_KIND(Bool, bool)
    AIC_ATTRIBUTE_KIND(Float, float)
    AIC_ATTRIBUTE_KIND(Int, int64_t)
    AIC_ATTRIBUTE_KIND(String, const char *)
    AIC_ATTRIBUTE_KIND(ListBool, const std::vector<bool> &)
    AIC_ATTRIBUTE_KIND(ListFloat, const std::vector<float> &)
    AIC_ATTRIBUTE_KIND(ListInt, const std::vector<int64_t> &)
    AIC_ATTRIBUTE_KIND(ListListInt, const std::vector<std::vector<int64_t>> &)
#undef AIC_ATTRIBUTE_KIND

    std::string name, comment, kind = "Int";
    std::string default_text; /* as a user would give it */
    bool is_required = true, has_default = false;
};

} // namespace ops

namespace aicsim {

struct parameter_lists {
    ops::OpParamDef &Input(const char *name);
    ops::OpParamDef &Output(const char *name);

    std::list<ops::OpParamDef> inputs, outputs;
};

} // namespace aicsim

namespace ops {

/* What differs on one kind of chip. */
struct OpAICoreConfig : aicsim::parameter_lists {
    OpAICoreConfig(const char * = nullptr) {}

    OpAICoreConfig &ExtendCfgInfo(const char *key, const char *value);
    AIC_WITHOUT_EFFECT(DynamicCompileStaticFlag)
    AIC_WITHOUT_EFFECT(DynamicFormatFlag)
    AIC_WITHOUT_EFFECT(DynamicRankSupportFlag)
    AIC_WITHOUT_EFFECT(DynamicShapeSupportFlag)
    AIC_WITHOUT_EFFECT(NeedCheckSupportFlag)
    AIC_WITHOUT_EFFECT(PrecisionReduceFlag)

    std::map<std::string, std::string> settings;
};

struct OpAICoreDef {
    explicit OpAICoreDef(const char *type) : functions(type) {}

    OpAICoreDef &AddConfig(const char *soc, const OpAICoreConfig &config = {});
    OpAICoreDef &SetTiling(gert::OpImplRegisterV2::TilingKernelFunc function) {
        return functions.Tiling(function), *this;
    }
    OpAICoreDef &LaunchWithZeroEleOutputTensors(bool does) { return runs_when_empty = does, *this; }
    AIC_WITHOUT_EFFECT(SetTilingParse)
    AIC_WITHOUT_EFFECT(SetCheckSupport)
    AIC_WITHOUT_EFFECT(GetCheckSupport)
    AIC_WITHOUT_EFFECT(SetOpSelectFormat)
    AIC_WITHOUT_EFFECT(SetOpSupportInfo)
    AIC_WITHOUT_EFFECT(SetOpSpecInfo)
    AIC_WITHOUT_EFFECT(SetParamGeneralize)

    gert::OpImplRegisterV2 functions;
    std::map<std::string, OpAICoreConfig> configs;
    bool runs_when_empty = false;
};

/* Only operators of several chips set these. */
struct OpMC2Def {
    AIC_WITHOUT_EFFECT(HcclGroup)
    AIC_WITHOUT_EFFECT(HcclServerType)
};

struct OpDef : aicsim::parameter_lists {
    explicit OpDef(const char *type);

    OpAttrDef &Attr(const char *name);
    OpAICoreDef &AICore() { return aic_core; }
    OpMC2Def MC2() { return {}; }
    OpDef &SetInferShape(gert::OpImplRegisterV2::InferShapeKernelFunc function) {
        return aic_core.functions.InferShape(function), *this;
    }
    OpDef &SetInferDataType(gert::OpImplRegisterV2::InferDataTypeKernelFunc function) {
        return aic_core.functions.InferDataType(function), *this;
    }
    OpDef &SetInferShapeRange(gert::OpImplRegisterV2::InferShapeRangeKernelFunc function) {
        return aic_core.functions.InferShapeRange(function), *this;
    }
    AIC_WITHOUT_EFFECT(Comment)
    AIC_WITHOUT_EFFECT(EnableFallBack)
    AIC_WITHOUT_EFFECT(FormatMatchMode)

    std::list<OpAttrDef> aic_attributes;
    OpAICoreDef aic_core;
};

} // namespace ops

/* Only a graph's compiler asks whether an operator supports a call. */
#define FUNC_CHECK_SUPPORTED "check_supported"
namespace optiling {
struct OpCheckFuncHelper {
    template <typename... Ignored> OpCheckFuncHelper(const Ignored &...) {}
};
} // namespace optiling

namespace aicsim {
/* These return a value so that they can initialise a static variable. */
bool add_definition(const char *type, ops::OpDef (*define)(const char *));
bool add_config(const char *type, const char *soc, ops::OpAICoreConfig (*configure)());
} // namespace aicsim

/* An older form names the struct of the compile information too. */
#define OP_ADD(type, ...)                  \
    static const bool aic_defined_##type = \
        aicsim::add_definition(#type, [](const char *name) -> ops::OpDef { return type(name); })
#define REGISTER_OP_AICORE_CONFIG(type, soc, ...) \
    static const bool aic_configured_##type##soc = aicsim::add_config(#type, #soc, __VA_ARGS__)

#endif
