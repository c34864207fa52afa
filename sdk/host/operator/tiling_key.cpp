/* Packs a template kernel's arguments into a tiling key, and unpacks the key that is chosen. */
#define AIC_OPERATOR_HOST
#include "ascendc/host_api/tiling/template_argument.h"
#include "sdk/host/operator/runtime.h"

#include <algorithm>

using aicsim::key_field;
using numbers = std::vector<uint64_t>;

namespace {

constexpr uint64_t invalid_key = UINT64_MAX;

std::vector<const aicsim::key_layout *> layouts;
/* What has made each key, since the code of several operators may be linked. */
std::map<uint64_t, std::pair<const aicsim::key_layout *, aicsim::key_selection *>> makers;
std::string last_fault;

struct selected_field {
    decltype(key_field::kind) kind;
    const char *name;
    numbers values;
};
using combination = std::vector<selected_field>;
std::vector<combination> combinations;

numbers values_of(const key_field &field) {
    const uint64_t *at = field.values.begin(), *end = field.values.end();
    numbers values;
    if (field.kind == key_field::choice && at < end)
        for (uint64_t ranges = *at++ == ASCENDC_TPL_UI_LIST ? 0 : *at++; ranges > 0 && at + 1 < end;
             ranges--, at += 2)
            for (uint64_t value = at[0]; value <= at[1]; value++)
                values.push_back(value);
    values.insert(values.end(), at, end);
    return values;
}

uint64_t mask_of(const key_field &field) {
    return field.bits < 64 ? (uint64_t(1) << field.bits) - 1 : UINT64_MAX;
}

bool unpack(const aicsim::key_layout &layout, uint64_t key, numbers &arguments) {
    for (const key_field &field : layout.fields) {
        uint64_t stored = key & mask_of(field);
        key = field.bits < 64 ? key >> field.bits : 0;
        numbers choices = values_of(field);
        if (field.kind == key_field::choice && stored >= choices.size())
            return false;
        arguments.push_back(field.kind == key_field::choice ? choices[stored] : stored);
    }
    return key == 0;
}

bool is_selected(const aicsim::key_layout &layout, const numbers &arguments,
                 const combination &row) {
    const uint64_t *argument = arguments.data();
    return std::all_of(layout.fields.begin(), layout.fields.end(), [&](const key_field &declared) {
        uint64_t value = *argument++;
        return std::all_of(row.begin(), row.end(), [&](const selected_field &selected) {
            const numbers &allowed = selected.values;
            return strcmp(selected.name, declared.name) != 0 ||
                   std::count(allowed.begin(), allowed.end(), value) ||
                   (!allowed.empty() && allowed[0] >= ASCENDC_TPL_INPUT(0) &&
                    selected.kind != key_field::choice);
        });
    });
}

void describe_cores(uint64_t kind, cJSON *reply) {
    static const std::map<uint64_t, const char *> names = {
        {ASCENDC_TPL_AIV_ONLY, "vector"},     {ASCENDC_TPL_MIX_AIV_1_0, "vector"},
        {ASCENDC_TPL_AIC_ONLY, "cube"},       {ASCENDC_TPL_MIX_AIC_1_0, "cube"},
        {ASCENDC_TPL_MIX_AIC_1_1, "mix_1_1"}, {ASCENDC_TPL_MIX_AIC_1_2, "mix"}};
    if (names.count(kind))
        aicsim::add_text(reply, "cores", names.at(kind));
}

void describe_selection(const aicsim::key_layout &layout, aicsim::key_selection &selection,
                        const numbers &arguments, cJSON *reply) {
    selection();
    auto row =
        std::find_if(combinations.begin(), combinations.end(), [&](const combination &fields) {
            return is_selected(layout, arguments, fields);
        });
    if (row == combinations.end()) {
        const uint64_t *argument = arguments.data();
        aicsim::refuse("the tiling function has chosen " +
                       aicsim::joined(layout.fields,
                                      [&](const key_field &field) {
                                          return std::string(field.name) + " = " +
                                                 std::to_string(*argument++);
                                      }) +
                       ", which ASCENDC_TPL_SEL does not list");
    }
    for (const selected_field &field : *row)
        if (field.kind == key_field::cores)
            describe_cores(field.values.at(0), reply);
        else if (field.kind == key_field::tiling_struct)
            aicsim::add_text(reply, "selected_struct", field.name);
}

const aicsim::key_layout *layout_for(const std::string &type, uint64_t key) {
    if (makers.count(key))
        return makers[key].first;
    for (const aicsim::key_layout *layout : layouts)
        if (layout->operator_type == type)
            return layout;
    return nullptr;
}

} // namespace

namespace aicsim {

bool add_key_layout(const key_layout *layout) {
    return layouts.push_back(layout), true;
}

void begin_combination() {
    combinations.emplace_back();
}

int select(decltype(key_field::kind) kind, const char *name,
           std::initializer_list<uint64_t> values) {
    if (!combinations.empty())
        combinations.back().push_back({kind, name, values_of({kind, name, 0, values})});
    return 0;
}

uint64_t encode_key(const key_layout &layout, key_selection &selection,
                    std::initializer_list<uint64_t> values) {
    if (values.size() != layout.fields.size()) {
        last_fault = "GET_TPL_TILING_KEY is given " + std::to_string(values.size()) +
                     " values for " + std::to_string(layout.fields.size()) + " parameters";
        return invalid_key;
    }
    uint64_t key = 0;
    unsigned shift = 0;
    const uint64_t *value = values.begin();
    for (const key_field &field : layout.fields) {
        numbers choices = values_of(field);
        uint64_t stored = field.kind == key_field::choice
                              ? std::find(choices.begin(), choices.end(), *value) - choices.begin()
                              : *value;
        if (stored > mask_of(field) ||
            (field.kind == key_field::choice && stored == choices.size())) {
            last_fault = "ASCENDC_TPL_ARGS_DECL declares no " + std::string(field.name) + " of " +
                         std::to_string(*value);
            return invalid_key;
        }
        key |= shift < 64 ? stored << shift : 0;
        shift += field.bits;
        value++;
    }
    makers[key] = {&layout, &selection};
    return key;
}

void describe_key(const std::string &type, uint64_t key, cJSON *reply) {
    if (key == invalid_key && !last_fault.empty())
        refuse(last_fault);
    const key_layout *layout = layout_for(type, key);
    numbers arguments;
    if (!layout || !unpack(*layout, key, arguments))
        return;
    const uint64_t *argument = arguments.data();
    add_text(reply, "template", joined(layout->fields, [&](const key_field &field) -> std::string {
                 uint64_t value = *argument++;
                 if (field.kind == key_field::shared_cores)
                     describe_cores(value, reply);
                 return field.kind == key_field::type ? kernel_type_name(ge::DataType(value))
                                                      : std::to_string(value);
             }));
    cJSON_AddBoolToObject(reply, "is_key_encoded", makers.count(key) != 0);
    if (makers.count(key))
        describe_selection(*layout, *makers[key].second, arguments, reply);
}

} // namespace aicsim
