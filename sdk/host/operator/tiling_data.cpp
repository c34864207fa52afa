/* The tiling structs that host code declares with macros: saving them, and declaring them again
 * for the kernel. */
#include "operator/tiling_data.h"

#include "sdk/host/operator/runtime.h"

#include <algorithm>

namespace {

std::map<std::string, std::vector<aicsim::tiling_field>> fields_of;
std::map<std::string, std::string> struct_of; /* by OPERATOR or OPERATOR_KEY */
std::map<std::pair<const void *, size_t>, void *> bound;
size_t most_saved;

struct copied_struct {
    uintptr_t copy, original;
    size_t bytes;
};

/* Static structs end at any time, so this never does. */
std::vector<copied_struct> &copies() {
    static auto &all = *new std::vector<copied_struct>;
    return all;
}

uintptr_t original_of(const void *data, size_t bytes) {
    auto address = reinterpret_cast<uintptr_t>(data);
    for (auto each = copies().rbegin(); each != copies().rend(); ++each)
        if (address >= each->copy && address + bytes <= each->copy + each->bytes)
            return each->original + (address - each->copy);
    return address;
}

/* Forgets the copies in these bytes, and if they end, also those that were made from them. */
void forget_copies(const void *data, size_t bytes, bool ends) {
    auto first = reinterpret_cast<uintptr_t>(data);
    auto is_inside = [&](const copied_struct &each) {
        return each.bytes <= bytes &&
               (each.copy - first < bytes || (ends && each.original - first < bytes));
    };
    copies().erase(std::remove_if(copies().begin(), copies().end(), is_inside), copies().end());
}

std::string unqualified(const std::string &name) {
    return name.substr(name.find_last_of(": ") + 1);
}

void declare(const std::string &name, std::set<std::string> &declared, cJSON *structs) {
    if (!declared.insert(name).second)
        return;
    std::string text = "struct alignas(8) " + name + " {\n";
    for (const aicsim::tiling_field &field : fields_of[name]) {
        std::string type = unqualified(field.type);
        if (fields_of.count(type))
            declare(type, declared, structs);
        text += std::string(field.is_struct ? "    alignas(8) " : "    ") + type + " " +
                field.name + (field.count ? "[" + std::to_string(field.count) + "];\n" : ";\n");
    }
    aicsim::add_text(structs, name.c_str(), text + "};\n");
}

} // namespace

namespace aicsim {

bool describe_field(const char *owner, const tiling_field &field) {
    auto &fields = fields_of[owner];
    if (std::none_of(fields.begin(), fields.end(),
                     [&](const tiling_field &other) { return !strcmp(other.name, field.name); }))
        fields.push_back(field);
    return true;
}

bool add_tiling_struct(const char *operator_type, const char *name) {
    fields_of[name];
    return struct_of.emplace(operator_type, name).second;
}

void save_tiling(const void *data, size_t bytes, void *buffer, size_t capacity) {
    most_saved = std::max(most_saved, bytes);
    if (bytes <= capacity)
        memmove(buffer, data, bytes);
}

void bind_tiling(const void *data, size_t bytes, void *buffer) {
    bound[{data, bytes}] = buffer;
}

void copy_tiling(void *copy, const void *original, size_t bytes) {
    uintptr_t source = original_of(original, bytes);
    memmove(copy, original, bytes);
    forget_copies(copy, bytes, false);
    copies().push_back({reinterpret_cast<uintptr_t>(copy), source, bytes});
}

void set_in_original(const void *field, size_t bytes) {
    memmove(reinterpret_cast<void *>(original_of(field, bytes)), field, bytes);
}

void unbind_tiling(const void *data, size_t bytes) {
    forget_copies(data, bytes, true);
    if (auto binding = bound.extract({data, bytes}))
        save_tiling(data, bytes, binding.mapped(), bytes);
}

size_t finish_saving() {
    while (!bound.empty())
        unbind_tiling(bound.begin()->first.first, bound.begin()->first.second);
    return most_saved;
}

void describe_structs(const std::string &type, uint64_t key, cJSON *reply) {
    std::set<std::string> declared;
    cJSON *structs = cJSON_AddObjectToObject(reply, "structs");
    /* All of them, since kernels that share sources name each other's. */
    for (const auto &[name, fields] : fields_of)
        declare(name, declared, structs);
    cJSON_AddBoolToObject(reply, "has_saved_struct", most_saved > 0);
    auto chosen = struct_of.find(type + "_" + std::to_string(key));
    if (chosen != struct_of.end() || (chosen = struct_of.find(type)) != struct_of.end())
        add_text(reply, "registered_struct", chosen->second);
}

} // namespace aicsim
