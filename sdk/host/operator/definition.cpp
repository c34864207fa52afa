/* Keeps what host code registers, and describes it. */
#include "sdk/host/operator/runtime.h"

#include <charconv>

using namespace ops;

namespace {

/* Host code registers from its static initialisers, which run after this library's. */
std::map<std::string, aicsim::operator_functions> all_functions;
std::map<std::string, OpDef (*)(const char *)> definers;
std::map<std::string, std::map<std::string, OpAICoreConfig (*)()>> configurers;

template <typename Item> Item &named(std::list<Item> &items, const char *name) {
    for (Item &item : items)
        if (item.name == name)
            return item;
    return items.emplace_back(name);
}

std::string written(bool value) {
    return value ? "true" : "false";
}
std::string written(int64_t value) {
    return std::to_string(value);
}
std::string written(const char *value) {
    return value ? value : "";
}
std::string written(float value) {
    char text[32];
    return {text, std::to_chars(text, std::end(text), value).ptr};
}
template <typename T> std::string written(const std::vector<T> &values) {
    return "[" + aicsim::joined(values, [](const T &value) { return written(value); }) + "]";
}

void apply_change(OpParamDef &parameter, const OpParamDef &change) {
    if (change.presence != IGNORE)
        parameter.presence = change.presence;
    if (!change.types.empty()) {
        parameter.types = change.types;
        parameter.types_are_free = change.types_are_free;
    }
    if (!change.formats.empty()) {
        parameter.formats = change.formats;
        parameter.formats_are_free = change.formats_are_free;
    }
    if (!change.first_values.empty())
        parameter.first_values = change.first_values;
    parameter.is_read |= change.is_read;
    parameter.is_shaped_by_kernel |= change.is_shaped_by_kernel;
}

void follow_leaders(OpParamDef &parameter, const std::list<OpParamDef> &inputs) {
    for (const OpParamDef &input : inputs) {
        if (input.name == parameter.type_leader) {
            parameter.types = input.types;
            parameter.types_are_free = input.types_are_free;
        }
        if (input.name == parameter.format_leader) {
            parameter.formats = input.formats;
            parameter.formats_are_free = input.formats_are_free;
        }
    }
}

void describe_parameters(const std::list<OpParamDef> &parameters, cJSON *list) {
    for (const OpParamDef &parameter : parameters) {
        cJSON *item = aicsim::append(list, cJSON_CreateObject());
        aicsim::add_text(item, "name", parameter.name);
        aicsim::add_text(item, "comment", parameter.comment);
        cJSON_AddBoolToObject(item, "optional", parameter.presence == OPTIONAL);
        cJSON_AddBoolToObject(item, "list", parameter.presence == DYNAMIC);
        cJSON_AddBoolToObject(item, "read", parameter.is_read);
        cJSON_AddBoolToObject(item, "on_host", parameter.is_on_host);
        cJSON_AddBoolToObject(item, "scalar", parameter.is_scalar);
        cJSON_AddBoolToObject(item, "scalar_list", parameter.is_scalar_list);
        cJSON_AddBoolToObject(item, "shaped_by_kernel", parameter.is_shaped_by_kernel);
        cJSON *types = cJSON_AddArrayToObject(item, "types");
        std::set<ge::DataType> seen;
        for (ge::DataType type : parameter.types)
            if (seen.insert(type).second)
                aicsim::append_text(types, ge::TypeUtils::DataTypeToSerialString(type));
    }
}

} // namespace

OpParamDef &OpParamDef::DataType(std::vector<ge::DataType> each) {
    return types = std::move(each), *this;
}
OpParamDef &OpParamDef::DataTypeList(std::vector<ge::DataType> any) {
    return types_are_free = true, DataType(std::move(any));
}
OpParamDef &OpParamDef::Format(std::vector<ge::Format> each) {
    return formats = std::move(each), *this;
}
OpParamDef &OpParamDef::FormatList(std::vector<ge::Format> any) {
    return formats_are_free = true, Format(std::move(any));
}
OpParamDef &OpParamDef::InitValue(const ScalarVar &value) {
    return first_values = {value}, *this;
}
OpParamDef &OpParamDef::InitValue(const std::vector<ScalarVar> &each) {
    return first_values = each, *this;
}

OpParamDef &OpParamDef::Follow(const char *input, FollowType what) {
    if (what == FollowType::ALL || what == FollowType::DTYPE)
        type_leader = input;
    if (what == FollowType::ALL || what == FollowType::FORMAT)
        format_leader = input;
    if (what == FollowType::ALL || what == FollowType::SHAPE)
        shape_leader = input;
    return *this;
}

#define AIC_ATTRIBUTE_KIND(Kind, ...)               \
    OpAttrDef &OpAttrDef::Kind(__VA_ARGS__ value) { \
        default_text = written(value);              \
        has_default = true;                         \
        return Kind();                              \
    }
AIC_ATTRIBUTE_KIND(Bool, bool)
AIC_ATTRIBUTE_KIND(Float, float)
AIC_ATTRIBUTE_KIND(Int, int64_t)
AIC_ATTRIBUTE_KIND(String, const char *)
AIC_ATTRIBUTE_KIND(ListBool, const std::vector<bool> &)
AIC_ATTRIBUTE_KIND(ListFloat, const std::vector<float> &)
AIC_ATTRIBUTE_KIND(ListInt, const std::vector<int64_t> &)
AIC_ATTRIBUTE_KIND(ListListInt, const std::vector<std::vector<int64_t>> &)

OpAICoreConfig &OpAICoreConfig::ExtendCfgInfo(const char *key, const char *value) {
    return settings[key] = value, *this;
}
OpAICoreDef &OpAICoreDef::AddConfig(const char *soc, const OpAICoreConfig &config) {
    return configs[soc] = config, *this;
}
OpDef::OpDef(const char *type) : aic_core(type) {}
OpAttrDef &OpDef::Attr(const char *name) {
    return named(aic_attributes, name);
}

ge::graphStatus gert::OpImplRegisterV2::type_of_first_input(InferDataTypeContext *context) {
    for (size_t i = 0; i < context->GetComputeNodeOutputNum(); i++)
        context->SetOutputDataType(i, context->GetInputDataType(0));
    return ge::GRAPH_SUCCESS;
}

namespace aicsim {

OpParamDef &parameter_lists::Input(const char *name) {
    return named(inputs, name);
}
OpParamDef &parameter_lists::Output(const char *name) {
    return named(outputs, name);
}

operator_functions &functions_of(const std::string &type) {
    return all_functions[type];
}
bool add_definition(const char *type, OpDef (*define)(const char *)) {
    return definers.emplace(type, define).second;
}
bool add_config(const char *type, const char *soc, OpAICoreConfig (*configure)()) {
    return configurers[type].emplace(soc, configure).second;
}

std::vector<std::string> defined_types() {
    std::vector<std::string> types;
    types.reserve(definers.size());
    for (const auto &[type, define] : definers)
        types.push_back(type);
    return types;
}

OpDef definition_of(const std::string &type, const std::string &soc) {
    enter_stage("the definition");
    OpDef definition = definers.count(type) ? definers[type](type.c_str()) : OpDef(type.c_str());
    auto &configs = definition.aic_core.configs;
    for (const auto &[its_soc, configure] : configurers[type])
        configs.emplace(its_soc, configure());
    /* Some definitions have their inputs only in a chip's configuration. */
    auto config = soc.empty() && definition.inputs.empty() ? configs.begin() : configs.find(soc);
    if (config != configs.end()) {
        for (const OpParamDef &change : config->second.inputs)
            apply_change(definition.Input(change.name.c_str()), change);
        for (const OpParamDef &change : config->second.outputs)
            apply_change(definition.Output(change.name.c_str()), change);
    }
    int place = 0;
    for (OpParamDef &input : definition.inputs) {
        follow_leaders(input, definition.inputs);
        input.is_read |= functions_of(type).inputs_read.count(place++);
    }
    for (OpParamDef &output : definition.outputs)
        follow_leaders(output, definition.inputs);
    return definition;
}

cJSON *describe(const OpDef &definition, const std::string &type) {
    cJSON *description = cJSON_CreateObject();
    add_text(description, "type", type);
    cJSON_AddBoolToObject(description, "has_tiling", functions_of(type).tiling != nullptr);
    cJSON_AddBoolToObject(description, "has_inference", functions_of(type).infer_shape != nullptr);
    describe_parameters(definition.inputs, cJSON_AddArrayToObject(description, "inputs"));
    describe_parameters(definition.outputs, cJSON_AddArrayToObject(description, "outputs"));
    cJSON *attributes = cJSON_AddArrayToObject(description, "attributes");
    for (const OpAttrDef &attribute : definition.aic_attributes) {
        cJSON *item = append(attributes, cJSON_CreateObject());
        add_text(item, "name", attribute.name);
        add_text(item, "comment", attribute.comment);
        add_text(item, "kind", attribute.kind);
        cJSON_AddBoolToObject(item, "optional", !attribute.is_required);
        if (attribute.has_default)
            add_text(item, "default", attribute.default_text);
    }
    cJSON *socs = cJSON_AddObjectToObject(description, "socs");
    for (const auto &[soc, config] : definition.aic_core.configs) {
        cJSON *settings = cJSON_AddObjectToObject(socs, soc.c_str());
        for (const auto &[key, value] : config.settings)
            add_text(settings, key.c_str(), value);
    }
    return description;
}

} // namespace aicsim
