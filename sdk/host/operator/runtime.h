/* The program around an operator's host code. It reads one request, which sim/job/operator writes,
 * calls that code, and writes a reply. Both are JSON. */
#ifndef AIC_HOST_OPERATOR_RUNTIME_H
#define AIC_HOST_OPERATOR_RUNTIME_H

#include "operator/definition.h"

#include <cjson/cJSON.h>
#include <optional>

namespace aicsim {

/* Ends the program with this as its reply. */
[[noreturn]] void refuse(const std::string &reason);
/* Names the user's function that is about to run, for the reply if it crashes or hangs. */
void enter_stage(const char *stage);

inline cJSON *member(const cJSON *object, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(object, key);
}
inline std::string text_of(const cJSON *object, const char *key) {
    const char *text = cJSON_GetStringValue(member(object, key));
    return text ? text : "";
}
inline void add_text(cJSON *object, const char *key, const std::string &text) {
    cJSON_AddStringToObject(object, key, text.c_str());
}
inline void append_text(cJSON *array, const std::string &text) {
    cJSON_AddItemToArray(array, cJSON_CreateString(text.c_str()));
}
inline cJSON *append(cJSON *array, cJSON *item) {
    return cJSON_AddItemToArray(array, item), item;
}

/* `words` gives the text of an item. */
template <typename List, typename Words> std::string joined(const List &list, Words words) {
    std::string text;
    const char *comma = "";
    for (const auto &item : list)
        text += comma + words(item), comma = ", ";
    return text;
}

/* types.cpp */
const char *kernel_type_name(ge::DataType type);
/* Such as "float16". */
std::string spoken_type_name(ge::DataType type);

/* platform.cpp */
void use_chip(const cJSON *chip);

/* definition.cpp */
std::vector<std::string> defined_types();
/* As it is on one kind of chip, or with `soc` empty, in general. */
ops::OpDef definition_of(const std::string &type, const std::string &soc);
cJSON *describe(const ops::OpDef &definition, const std::string &type);

/* attributes.cpp */
gert::RuntimeAttrs read_attributes(const cJSON *attributes);

/* One call of the operator. Each tensor has the settings that the request has for it, or NULL. */
struct call {
    ops::OpDef definition;
    const operator_functions &functions;
    gert::ComputeNodeInfo node = {};
    std::vector<const cJSON *> given_inputs = {}, given_outputs = {};
    size_t combination = 0;
    std::set<std::string> guessed = {};          /* the outputs whose shapes nothing has said */
    std::optional<ge::DataType> named_type = {}; /* by an attribute such as dst_type */
    std::string named_format = {};               /* by data_format */
};

/* inference.cpp */
void infer_outputs(call &c);
/* Of an input or output, whether it is there or not. */
ge::DataType type_in(const ops::OpParamDef &parameter, size_t combination);
ge::Format format_in(const ops::OpParamDef &parameter, size_t combination);

/* tiling.cpp */
gert::Shape shape_from(const cJSON *sizes);
void tile(const cJSON *request, cJSON *reply);

/* tiling_data.cpp */
/* Copies the structs that live in a buffer, and returns the most bytes that anything has tried to
 * save. */
size_t finish_saving();
void describe_structs(const std::string &type, uint64_t key, cJSON *reply);

/* tiling_key.cpp */
void describe_key(const std::string &type, uint64_t key, cJSON *reply);

} // namespace aicsim

#endif
