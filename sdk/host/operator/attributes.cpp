/* Attributes, from the text that a user gives. Their memory lasts as long as the program. */
#include "sdk/host/operator/runtime.h"

#include <algorithm>
#include <sstream>

namespace {

struct malformed {};

template <typename T> T parsed(const std::string &word);

template <> int64_t parsed(const std::string &word) {
    if (ge::DataType type = ge::TypeUtils::SerialStringToDataType(word); type != ge::DT_UNDEFINED)
        return type;
    char *end;
    errno = 0;
    int64_t value = strtoll(word.c_str(), &end, word.find('x') == std::string::npos ? 10 : 16);
    return *end || word.empty() || errno ? throw malformed() : value;
}

template <> float parsed(const std::string &word) {
    char *end;
    float value = strtof(word.c_str(), &end);
    return *end || word.empty() ? throw malformed() : value;
}

template <> bool parsed(const std::string &word) {
    bool is_true = word == "1" || !strcasecmp(word.c_str(), "true");
    return is_true || word == "0" || !strcasecmp(word.c_str(), "false") ? is_true
                                                                        : throw malformed();
}

/* Host code often reads a value as a wider type than it has. */
template <typename T> const void *single(const std::string &text) {
    return new (new int64_t()) T(parsed<T>(text));
}

template <typename T> const void *vector_of(const std::vector<T> &values) {
    auto *vector = reinterpret_cast<gert::TypedContinuousVector<T> *>(
        gert::ContinuousVector::Create<T>(values.size()).release());
    vector->SetSize(values.size());
    std::copy(values.begin(), values.end(), vector->MutableData());
    return vector;
}

template <typename T> const void *list(const std::string &text) {
    std::string spaced = text;
    std::replace_if(
        spaced.begin(), spaced.end(), [](char letter) { return strchr("[](),", letter); }, ' ');
    std::istringstream words(spaced);
    std::vector<T> values;
    for (std::string word; words >> word;)
        values.push_back(parsed<T>(word));
    return vector_of(values);
}

const void *list_of_lists(const std::string &text) {
    std::vector<const void *> lists;
    size_t outer = text.find('[');
    if (outer == std::string::npos)
        throw malformed();
    for (size_t at = outer; (at = text.find('[', at + 1)) != std::string::npos;)
        lists.push_back(list<int64_t>(text.substr(at, text.find(']', at) - at)));
    return vector_of(lists);
}

const void *string(const std::string &text) {
    return strdup(text.c_str());
}

const struct {
    const char *name, *wanted, *when_left_out;
    const void *(*read)(const std::string &);
} kinds[] = {{"Int", "a whole number", "0", single<int64_t>},
             {"Float", "a number", "0", single<float>},
             {"Bool", "true or false", "0", single<bool>},
             {"String", "text", "", string},
             {"ListInt", "whole numbers, such as 1,2", "", list<int64_t>},
             {"ListFloat", "numbers, such as 1,2.5", "", list<float>},
             {"ListBool", "a list such as true,false", "", list<bool>},
             {"ListListInt", "lists such as [[1,2],[3]]", "[]", list_of_lists}};

} // namespace

gert::RuntimeAttrs aicsim::read_attributes(const cJSON *attributes) {
    gert::RuntimeAttrs read;
    const cJSON *attribute;
    cJSON_ArrayForEach (attribute, attributes)
        for (const auto &kind : kinds) {
            if (text_of(attribute, "kind") != kind.name)
                continue;
            std::string text =
                member(attribute, "value") ? text_of(attribute, "value") : kind.when_left_out;
            try {
                read.values.push_back(kind.read(text));
            } catch (malformed) {
                refuse(text_of(attribute, "name") + " takes " + kind.wanted + ", not '" + text +
                       "'");
            }
        }
    return read;
}
