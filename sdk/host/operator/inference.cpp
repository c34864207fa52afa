/* Settles the formats of a call's tensors, and the types and shapes of its outputs. What the user
 * has given stands. */
#include "sdk/host/operator/runtime.h"

#include <algorithm>

using namespace aicsim;
using ops::OpParamDef;

namespace {

/* A tensor that is there, with its place in the definition and what the user has said of it. */
struct operand {
    const OpParamDef &parameter;
    gert::Tensor &tensor;
    const cJSON *given;

    bool has(const char *key) const { return member(given, key) != nullptr; }
};
using operands = std::vector<operand>;

operands operands_of(const std::list<OpParamDef> &parameters, tensor_side &side,
                     const std::vector<const cJSON *> &given) {
    operands all;
    size_t place = 0;
    for (const OpParamDef &parameter : parameters) {
        const gert::AnchorInstanceInfo &anchor = side.anchors[place++];
        for (size_t i = anchor.start; i < anchor.start + anchor.count; i++)
            all.push_back({parameter, side.tensors[i], given[i]});
    }
    return all;
}

template <typename T>
bool allows(const std::vector<T> &listed, bool is_free, size_t combination, T value) {
    if (is_free || listed.empty())
        return listed.empty() || std::count(listed.begin(), listed.end(), value);
    return listed[std::min(combination, listed.size() - 1)] == value;
}

/* A parameter of format ND takes any, since it only counts elements. */
bool fits(const operand &o, size_t combination, bool type_is_known) {
    const OpParamDef &p = o.parameter;
    return (!type_is_known ||
            allows(p.types, p.types_are_free, combination, o.tensor.GetDataType())) &&
           (!o.has("format") || o.tensor.GetStorageFormat() == ge::FORMAT_ND ||
            format_in(p, combination) == ge::FORMAT_ND ||
            allows(p.formats, p.formats_are_free, combination, o.tensor.GetStorageFormat()));
}

size_t count_combinations(const ops::OpDef &definition) {
    size_t count = 1;
    for (const auto *side : {&definition.inputs, &definition.outputs})
        for (const OpParamDef &p : *side)
            count = std::max({count, p.types_are_free ? 1 : p.types.size(),
                              p.formats_are_free ? 1 : p.formats.size()});
    return count;
}

/* An output's rank is not known yet, and is taken to be the first input's. */
std::optional<ge::Format> named_format(const call &c, const operand &o) {
    const gert::Tensor *first = c.node.inputs.at(0);
    size_t rank = o.has("shape") || !first ? o.tensor.GetStorageShape().GetDimNum()
                                           : first->GetStorageShape().GetDimNum();
    ge::Format format = ge::TypeUtils::SerialStringToFormat(c.named_format);
    if (o.has("format") || rank != c.named_format.size() || format == ge::FORMAT_RESERVED)
        return {};
    return format;
}

/* Frameworks call a tensor of four dimensions NCHW, and one of five NCDHW. */
ge::Format usual_format(const call &c, const operand &o) {
    size_t rank = o.tensor.GetStorageShape().GetDimNum();
    if (o.has("format") || named_format(c, o) || rank < 4 || rank > 5)
        return named_format(c, o).value_or(o.tensor.GetStorageFormat());
    return rank == 4 ? ge::FORMAT_NCHW : ge::FORMAT_NCDHW;
}

/* Best first: those with the formats that the user has named, and for the rest ND or the usual. */
std::vector<size_t> fitting_combinations(const call &c, const operands &all, bool types_are_known) {
    auto misses = [&](size_t combination) {
        return std::count_if(all.begin(), all.end(), [&](const operand &o) {
            ge::Format format = format_in(o.parameter, combination);
            return format != usual_format(c, o) && (o.has("format") || format != ge::FORMAT_ND);
        });
    };
    std::vector<size_t> fitting;
    for (size_t i = 0; i < count_combinations(c.definition); i++)
        if (std::all_of(all.begin(), all.end(), [&](const operand &o) {
                return fits(o, i, types_are_known || o.has("dtype"));
            }))
            fitting.push_back(i);
    std::stable_sort(fitting.begin(), fitting.end(),
                     [&](size_t a, size_t b) { return misses(a) < misses(b); });
    return fitting;
}

[[noreturn]] void refuse_types(const call &c, const operands &all) {
    constexpr size_t most_shown = 12;
    operands named;
    for (const operand &o : all)
        if (o.has("dtype") && (named.empty() || &named.back().parameter != &o.parameter ||
                               named.back().tensor.GetDataType() != o.tensor.GetDataType()))
            named.push_back(o);
    std::vector<std::string> listed;
    for (size_t i = 0; i < count_combinations(c.definition); i++) {
        std::string row =
            "(" +
            joined(named,
                   [&](const operand &o) {
                       return o.parameter.types_are_free
                                  ? "one of " + joined(o.parameter.types, spoken_type_name)
                                  : spoken_type_name(type_in(o.parameter, i));
                   }) +
            ")";
        if (!std::count(listed.begin(), listed.end(), row))
            listed.push_back(row);
    }
    if (listed.size() > most_shown)
        listed.resize(most_shown), listed.emplace_back("and more");
    refuse("the definition does not list " +
           joined(named,
                  [](const operand &o) {
                      return o.parameter.name + " of " + spoken_type_name(o.tensor.GetDataType()) +
                             (o.has("format")
                                  ? " in " +
                                        std::string(ge::GetFormatName(o.tensor.GetStorageFormat()))
                                  : "");
                  }) +
           "; it lists " + joined(listed, [](const std::string &row) { return row; }));
}

const gert::Tensor *input_named(const operands &inputs, const std::string &name) {
    for (const operand &input : inputs)
        if (input.parameter.name == name)
            return &input.tensor;
    return nullptr;
}

void adopt(call &c, size_t combination, const operands &inputs, const operands &all) {
    c.combination = combination;
    for (const operand &o : all) {
        const gert::Tensor *leader = input_named(inputs, o.parameter.type_leader);
        if (!o.has("dtype"))
            o.tensor.SetDataType(leader ? leader->GetDataType()
                                        : type_in(o.parameter, combination));
        ge::Format format = format_in(o.parameter, combination);
        bool is_plain = format == ge::FORMAT_ND || format == ge::FORMAT_FRACTAL_NZ;
        if (!o.has("format"))
            o.tensor.MutableFormat() = {
                is_plain ? named_format(c, o).value_or(ge::FORMAT_ND) : format, format, {}};
    }
}

template <typename Context>
ge::graphStatus invoke(call &c, const char *stage, ge::graphStatus (*function)(Context *)) {
    Context context = {};
    context.node = &c.node;
    enter_stage(stage);
    return function(&context);
}

/* What an operator without type inference most likely gives: the type that an attribute such as
 * dst_type names, or else that of its first input. */
void guess_types(const call &c, const operands &inputs, const operands &outputs) {
    for (const operand &o : outputs) {
        const std::vector<ge::DataType> &listed = o.parameter.types;
        auto offer = [&](ge::DataType type) {
            if (std::count(listed.begin(), listed.end(), type))
                o.tensor.SetDataType(type);
        };
        if (!inputs.empty())
            offer(inputs[0].tensor.GetDataType());
        if (c.named_type)
            offer(*c.named_type);
    }
}

/* The inference function only chooses among what the definition lists. Many projects keep the
 * generator's, which copies the first input's type whatever the definition says. */
void settle_types(call &c, const operands &inputs, const operands &outputs) {
    operands all = inputs;
    for (const operand &output : outputs)
        all.push_back(output);
    std::vector<size_t> fitting = fitting_combinations(c, all, false);
    if (fitting.empty())
        refuse_types(c, all);
    adopt(c, fitting[0], inputs, all);
    bool has_choice = std::any_of(outputs.begin(), outputs.end(), [&](const operand &o) {
        return !o.has("dtype") && (o.parameter.types_are_free ||
                                   std::any_of(fitting.begin(), fitting.end(), [&](size_t other) {
                                       return type_in(o.parameter, other) != o.tensor.GetDataType();
                                   }));
    });
    if (!has_choice)
        return;
    std::vector<gert::Tensor> before = c.node.outputs.tensors;
    if (!c.functions.infer_datatype) {
        guess_types(c, inputs, outputs);
    } else if (invoke(c, "the type inference", c.functions.infer_datatype) != ge::GRAPH_SUCCESS) {
        refuse("the type inference has refused these inputs");
    }
    for (size_t i = 0; i < outputs.size(); i++)
        if (outputs[i].has("dtype"))
            outputs[i].tensor.SetDataType(before[i].GetDataType());
    std::vector<size_t> inferred = fitting_combinations(c, all, true);
    if (inferred.empty())
        adopt(c, fitting[0], inputs, all);
    else
        c.combination = inferred[0];
}

/* [..., columns / w, rows / h, h, w] stands for [..., rows, columns]. */
void unfold_fractals(gert::Tensor &tensor) {
    gert::Shape &shape = tensor.MutableOriginShape();
    size_t rank = shape.GetDimNum();
    if (tensor.GetStorageFormat() != ge::FORMAT_FRACTAL_NZ || rank < 4)
        return;
    int64_t rows = shape[rank - 3] * shape[rank - 2], columns = shape[rank - 4] * shape[rank - 1];
    shape.SetDimNum(rank - 4);
    shape.AppendDim(rows).AppendDim(columns);
    tensor.SetOriginFormat(ge::FORMAT_ND);
}

bool is_known(const gert::Shape &shape) {
    for (size_t axis = 0; axis < shape.GetDimNum(); axis++)
        if (shape[axis] < 0)
            return false;
    return true;
}

/* Or the first one's shape, if they do not broadcast. */
gert::Shape broadcast_shape(const operands &inputs) {
    gert::Shape all;
    for (const operand &input : inputs) {
        gert::Shape shorter = input.tensor.GetOriginShape();
        if (shorter.GetDimNum() > all.GetDimNum())
            std::swap(shorter, all);
        for (size_t i = 0, axis = all.GetDimNum() - shorter.GetDimNum(); i < shorter.GetDimNum();
             i++, axis++)
            if (all[axis] == 1)
                all[axis] = shorter[i];
            else if (shorter[i] != 1 && shorter[i] != all[axis])
                return inputs[0].tensor.GetOriginShape();
    }
    return all;
}

/* Such as x for x_out, or for its gradient dx. */
const gert::Tensor *input_named_like(const operands &inputs, const std::string &name) {
    for (const operand &input : inputs)
        for (const char *form :
             {"d%s", "grad_%s", "%s_grad", "%s_out", "%sOut", "out_%s", "%s_ref", "%s_new"})
            if (std::string pattern = form;
                pattern.replace(pattern.find("%s"), 2, input.parameter.name) == name)
                return &input.tensor;
    return nullptr;
}

void guess_shapes(call &c, const operands &inputs, const operands &outputs) {
    size_t nth = 0;
    for (const operand &o : outputs) {
        const OpParamDef &p = o.parameter;
        gert::Shape &shape = o.tensor.MutableOriginShape();
        const gert::Tensor *leader =
            input_named(inputs, p.shape_leader.empty() ? p.name : p.shape_leader);
        const gert::Tensor *namesake = leader ? leader : input_named_like(inputs, p.name);
        if (p.presence == ops::DYNAMIC && nth < inputs.size())
            shape = inputs[nth++].tensor.GetOriginShape();
        else
            shape = namesake ? namesake->GetOriginShape() : broadcast_shape(inputs);
        if (!leader && o.has("golden_shape"))
            shape = shape_from(member(o.given, "golden_shape"));
        else if (!leader && !o.has("shape"))
            c.guessed.insert(p.name);
    }
}

void take_largest_shapes(call &c, const operands &outputs) {
    std::list<gert::Shape> least;
    for (gert::Tensor &input : c.node.inputs.tensors) {
        c.node.inputs.shape_ranges.emplace_back(&input.MutableOriginShape());
        c.node.inputs.tensor_ranges.emplace_back(&input);
    }
    for (gert::Tensor &output : c.node.outputs.tensors)
        c.node.outputs.shape_ranges.emplace_back(&least.emplace_back(),
                                                 &output.MutableStorageShape());
    if (invoke(c, "the inference of shape ranges", c.functions.infer_shape_range) !=
        ge::GRAPH_SUCCESS)
        return;
    std::set<std::string> guessed = c.guessed;
    for (size_t i = 0; i < outputs.size(); i++) {
        gert::Shape &shape = outputs[i].tensor.MutableOriginShape();
        const gert::Shape &largest = *c.node.outputs.shape_ranges[i].GetMax();
        const std::string &name = outputs[i].parameter.name;
        bool is_better = guessed.count(name) && largest.GetDimNum() && is_known(largest);
        if (is_better)
            c.guessed.erase(name);
        if (is_better || !is_known(shape))
            shape = largest;
    }
}

void settle_shapes(call &c, const operands &inputs, const operands &outputs) {
    if (std::all_of(outputs.begin(), outputs.end(),
                    [](const operand &o) { return o.has("shape"); }))
        return;
    std::vector<gert::Tensor> before = c.node.outputs.tensors;
    if (!c.functions.infer_shape)
        guess_shapes(c, inputs, outputs);
    else if (invoke(c, "the shape inference", c.functions.infer_shape) != ge::GRAPH_SUCCESS)
        refuse("the shape inference has refused these inputs");
    auto is_open = [&](const operand &o) {
        return !is_known(o.tensor.GetOriginShape()) || c.guessed.count(o.parameter.name);
    };
    if (c.functions.infer_shape_range && std::any_of(outputs.begin(), outputs.end(), is_open))
        take_largest_shapes(c, outputs);
    for (size_t i = 0; i < outputs.size(); i++) {
        const operand &o = outputs[i];
        const gert::Tensor *updated = input_named(inputs, o.parameter.name);
        if (o.has("shape"))
            o.tensor.GetShape() = before[i].GetShape();
        else if (updated && o.parameter.presence != ops::DYNAMIC)
            o.tensor.GetShape() = updated->GetShape();
        else if (is_known(o.tensor.GetOriginShape()))
            o.tensor.MutableStorageShape() = o.tensor.GetOriginShape();
        else
            refuse("the shape inference leaves the shape of " + o.parameter.name +
                   " open; give the most that it can be with --set " + o.parameter.name +
                   ".shape=...");
    }
}

} // namespace

ge::DataType aicsim::type_in(const OpParamDef &p, size_t combination) {
    return p.types.empty()
               ? ge::DT_UNDEFINED
               : p.types[p.types_are_free ? 0 : std::min(combination, p.types.size() - 1)];
}

ge::Format aicsim::format_in(const OpParamDef &p, size_t combination) {
    if (allows(p.formats, p.formats_are_free, combination, ge::FORMAT_ND))
        return ge::FORMAT_ND;
    return p.formats[p.formats_are_free ? 0 : std::min(combination, p.formats.size() - 1)];
}

void aicsim::infer_outputs(call &c) {
    operands inputs = operands_of(c.definition.inputs, c.node.inputs, c.given_inputs);
    operands outputs = operands_of(c.definition.outputs, c.node.outputs, c.given_outputs);
    settle_types(c, inputs, outputs);
    for (const operand &input : inputs)
        unfold_fractals(input.tensor);
    settle_shapes(c, inputs, outputs);
}
