/* Serves a request to tile: from a call's inputs and attributes to all that its launch needs. */
#include "operator/platform.h"
#include "sdk/host/operator/runtime.h"

#include <algorithm>
#include <numeric>

using namespace aicsim;
using ops::OpParamDef;

namespace {

/* Unless the operator registers another. */
constexpr size_t default_capacity = 256 << 10;
/* Room after the capacity, so that data which runs past it can be noticed. */
constexpr size_t spare_bytes = 1 << 20;

/* With room after them, since host code often reads a value as a wider type than it has. */
void *bytes_from_hex(const std::string &hex) {
    auto *bytes = new uint8_t[hex.size() / 2 + sizeof(int64_t)]();
    for (size_t i = 0; i < hex.size(); i++)
        bytes[i / 2] = bytes[i / 2] << 4 | (isdigit(hex[i]) ? hex[i] - '0' : hex[i] - 'a' + 10);
    return bytes;
}

std::string hex_from_bytes(const uint8_t *bytes, size_t count) {
    std::string hex;
    for (size_t i = 0; i < 2 * count; i++)
        hex += "0123456789abcdef"[bytes[i / 2] >> (i % 2 ? 0 : 4) & 15];
    return hex;
}

gert::Tensor read_tensor(const cJSON *given) {
    gert::Tensor tensor;
    tensor.MutableOriginShape() = tensor.MutableStorageShape() = shape_from(member(given, "shape"));
    const cJSON *type = member(given, "dtype"), *named_format = member(given, "format");
    tensor.SetDataType(cJSON_IsNumber(type)
                           ? ge::DataType(type->valueint)
                           : ge::TypeUtils::SerialStringToDataType(text_of(given, "dtype")));
    if (named_format) {
        ge::Format format = cJSON_IsNumber(named_format)
                                ? ge::Format(named_format->valueint)
                                : ge::TypeUtils::SerialStringToFormat(text_of(given, "format"));
        if (format == ge::FORMAT_RESERVED)
            refuse("'" + text_of(given, "format") +
                   "' is no format; some are ND, NCHW, NHWC and FRACTAL_NZ");
        tensor.MutableFormat() = {format, format, {}};
    }
    if (member(given, "data"))
        tensor.MutableTensorData().address = bytes_from_hex(text_of(given, "data"));
    return tensor;
}

/* `lists` has the tensors of each parameter, by its name. */
std::vector<const cJSON *> read_side(const cJSON *lists, const std::list<OpParamDef> &parameters,
                                     tensor_side &side) {
    std::vector<const cJSON *> given;
    for (const OpParamDef &parameter : parameters) {
        const cJSON *tensor, *list = member(lists, parameter.name.c_str());
        side.anchors.push_back({given.size(), size_t(cJSON_GetArraySize(list))});
        cJSON_ArrayForEach (tensor, list) {
            given.push_back(tensor);
            side.tensors.push_back(read_tensor(tensor));
        }
    }
    return given;
}

/* The caller of an operator makes its tensors agree with such attributes. */
void read_hints(const cJSON *attributes, call &c) {
    static const std::set<std::string> of_types = {"dtype",    "dst_type",   "dst_dtype",
                                                   "y_dtype",  "out_dtype",  "output_dtype",
                                                   "out_type", "output_type"};
    const gert::RuntimeAttrs &values = c.node.attributes;
    for (size_t i = 0; i < values.GetAttrNum(); i++) {
        const cJSON *attribute = cJSON_GetArrayItem(attributes, int(i));
        std::string name = text_of(attribute, "name"), kind = text_of(attribute, "kind");
        if (kind == "Int" && of_types.count(name) && uint64_t(*values.GetInt(i)) < ge::DT_MAX)
            c.named_type = ge::DataType(*values.GetInt(i));
        if (kind == "String" && name == "data_format")
            c.named_format = values.GetStr(i);
    }
}

/* Empty if no shape is a guess. */
std::string guess_of(const call &c) {
    if (c.guessed.empty())
        return "";
    return "the operator has no shape inference, so the shape of " +
           joined(c.guessed, [](const std::string &name) { return name; }) +
           " is a guess from the inputs'; --set " + *c.guessed.begin() + ".shape=... gives one";
}

void run_tiling(call &c, launch_plan &plan, int32_t deterministic) {
    static fe::PlatFormInfos platform;
    const operator_functions &functions = c.functions;
    gert::ExtendedKernelContext shared = {&c.node, &plan, &platform, nullptr, deterministic};
    if (!functions.tiling)
        refuse("no source of the operator registers a tiling function for " + c.node.type +
               " on this chip");
    if (functions.compile_info_creator)
        shared.compile_info = functions.compile_info_creator();
    gert::TilingParseContext parsing = {shared};
    enter_stage("the preparation of the tiling");
    if (functions.tiling_parse && functions.tiling_parse(&parsing) != ge::GRAPH_SUCCESS)
        refuse("the preparation of the tiling has failed");

    size_t capacity =
        functions.max_tiling_data_size ? functions.max_tiling_data_size : default_capacity;
    auto *data = static_cast<uint8_t *>(calloc(1, capacity + spare_bytes));
    plan.data.Init(capacity, data);
    gert::TilingContext tiling = {shared};
    enter_stage("the tiling function");
    ge::graphStatus status = functions.tiling(&tiling);
    size_t wanted = std::max(finish_saving(), plan.data.GetDataSize());
    if (wanted > capacity)
        refuse("the tiling data takes " + std::to_string(wanted) + " bytes, past its capacity of " +
               std::to_string(capacity));
    if (std::any_of(data + capacity, data + capacity + 4096, [](uint8_t byte) { return byte; }))
        refuse("the tiling function has written past the " + std::to_string(capacity) +
               " bytes that tiling data may take");
    if (status != ge::GRAPH_SUCCESS)
        refuse("the tiling function has refused these inputs" +
               (c.guessed.empty() ? "" : " (" + guess_of(c) + ")"));
}

void add_type_macros(std::string name, ge::DataType type, ge::Format format, cJSON *macros) {
    std::transform(name.begin(), name.end(), name.begin(), toupper);
    if (member(macros, ("DTYPE_" + name).c_str()))
        name += "_REF";
    add_text(macros, ("DTYPE_" + name).c_str(), kernel_type_name(type));
    add_text(macros, ("ORIG_DTYPE_" + name).c_str(), ge::TypeUtils::DataTypeToSerialString(type));
    add_text(macros, ("FORMAT_" + name).c_str(),
             std::string("FORMAT_") + ge::GetFormatName(format));
}

/* A kernel is built for a whole combination, so what is left out has a type too. */
void describe_types(const call &c, const std::list<OpParamDef> &parameters, tensor_side &side,
                    cJSON *macros, cJSON *of_absent) {
    size_t place = 0;
    for (const OpParamDef &p : parameters)
        if (const gert::Tensor *tensor = side.at(side.index_of(place++)))
            add_type_macros(p.name, tensor->GetDataType(), tensor->GetStorageFormat(), macros);
        else if (!p.types.empty())
            add_type_macros(p.name, type_in(p, c.combination), format_in(p, c.combination),
                            of_absent);
}

void describe_outputs(const call &c, cJSON *lists) {
    size_t place = 0;
    for (const OpParamDef &p : c.definition.outputs) {
        cJSON *list = cJSON_AddArrayToObject(lists, p.name.c_str());
        for (size_t nth = 0;
             const gert::Tensor *tensor = c.node.outputs.at(c.node.outputs.index_of(place, nth));
             nth++) {
            cJSON *item = append(list, cJSON_CreateObject()),
                  *shape = cJSON_AddArrayToObject(item, "shape");
            add_text(item, "dtype", ge::TypeUtils::DataTypeToSerialString(tensor->GetDataType()));
            for (size_t axis = 0; axis < tensor->GetStorageShape().GetDimNum(); axis++)
                append(shape, cJSON_CreateNumber(double(tensor->GetStorageShape()[axis])));
            cJSON_AddBoolToObject(item, "is_guessed", c.guessed.count(p.name) != 0);
            /* The kernel leaves the end of such an output unwritten. */
            cJSON_AddBoolToObject(item, "is_shaped_by_kernel", p.is_shaped_by_kernel);
            if (p.is_shaped_by_kernel && p.first_values.empty())
                cJSON_AddNumberToObject(item, "fill", 0);
            if (!p.first_values.empty())
                cJSON_AddNumberToObject(
                    item, "fill",
                    double(
                        p.first_values[std::min(c.combination, p.first_values.size() - 1)].value));
        }
        place++;
    }
}

void describe_plan(const launch_plan &plan, cJSON *reply) {
    size_t bytes = plan.data.GetDataSize();
    auto *data = static_cast<const uint8_t *>(plan.data.GetData());
    add_text(reply, "key", std::to_string(plan.key));
    add_text(reply, "data", hex_from_bytes(data, bytes));
    cJSON_AddNumberToObject(reply, "blocks", plan.blocks);
    cJSON_AddNumberToObject(
        reply, "workspace",
        double(
            std::accumulate(plan.workspaces, plan.workspaces + plan.workspace_count, size_t(0))));
}

/* A tiling function of a job has no definition. The job's tensors stand for one. */
void define_by_request(const cJSON *request, ops::OpDef &definition) {
    const cJSON *list, *inputs = member(request, "inputs"), *outputs = member(request, "outputs");
    cJSON_ArrayForEach (list, inputs)
        definition.Input(list->string);
    cJSON_ArrayForEach (list, outputs)
        definition.Output(list->string);
}

bool has_only_empty_outputs(const call &c) {
    const auto &outputs = c.node.outputs.tensors;
    return !outputs.empty() &&
           std::all_of(outputs.begin(), outputs.end(),
                       [](const gert::Tensor &output) { return output.GetShapeSize() == 0; });
}

} // namespace

gert::Shape aicsim::shape_from(const cJSON *sizes) {
    gert::Shape shape;
    const cJSON *size;
    cJSON_ArrayForEach (size, sizes)
        shape.AppendDim(int64_t(size->valuedouble));
    return shape;
}

void aicsim::tile(const cJSON *request, cJSON *reply) {
    std::string type = text_of(request, "type");
    call c = {definition_of(type, text_of(member(request, "chip"), "soc")), functions_of(type)};
    if (c.definition.inputs.empty() && c.definition.outputs.empty())
        define_by_request(request, c.definition);
    c.node.type = type;
    c.node.attributes = read_attributes(member(request, "attributes"));
    read_hints(member(request, "attributes"), c);
    c.given_inputs = read_side(member(request, "inputs"), c.definition.inputs, c.node.inputs);
    c.given_outputs = read_side(member(request, "outputs"), c.definition.outputs, c.node.outputs);
    infer_outputs(c);
    if (!c.guessed.empty())
        add_text(reply, "note", guess_of(c));
    describe_outputs(c, cJSON_AddObjectToObject(reply, "outputs"));
    cJSON *macros = cJSON_AddObjectToObject(reply, "macros");
    cJSON *of_absent = cJSON_AddObjectToObject(reply, "macros_of_absent");
    describe_types(c, c.definition.inputs, c.node.inputs, macros, of_absent);
    describe_types(c, c.definition.outputs, c.node.outputs, macros, of_absent);
    cJSON_AddBoolToObject(reply, "has_nothing_to_do",
                          has_only_empty_outputs(c) && !c.definition.aic_core.runs_when_empty);

    launch_plan plan;
    const cJSON *deterministic = member(request, "deterministic");
    run_tiling(c, plan, deterministic ? deterministic->valueint : 0);
    describe_plan(plan, reply);
    describe_structs(type, plan.key, reply);
    describe_key(type, plan.key, reply);
}
