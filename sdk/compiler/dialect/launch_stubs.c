#include "sdk/compiler/dialect/launch_stubs.h"

/* As in aicsim/launch.h. */
#define TYPE_NAME_BYTES 16

static size_t count_parameters(token *open) {
    if (open + 1 == open->partner || (is(open + 1, "void") && open + 2 == open->partner))
        return 0;
    size_t count = 1;
    for (token *t = item_end(open + 1); is(t, ","); t = item_end(t + 1))
        count++;
    return count;
}

void add_launch_stub(const function *kernel, aic_words *names) {
    bool is_template = is(kernel->first - 1, ">") || is(kernel->parameters - 1, ">");
    if (is_template || find_specifier(kernel, "static"))
        return;
    const char *name = spell(kernel->parameters - 1, kernel->parameters);
    const char *parameters = "", *arguments = "", *types = "";
    for (size_t i = 0, count = count_parameters(kernel->parameters); i < count; i++) {
        const char *form = format("aic_stub_parameter<decltype(&%s), %zu>", name, i);
        parameters = format("%s, %s::passed aic_%zu", parameters, form, i);
        arguments = format("%s%s%s::take(aic_%zu)", arguments, i ? ", " : "", form, i);
        types = format("%s, %s::name", types, form);
    }
    insert_after(
        kernel->body->partner,
        format(" extern \"C\" uint32_t aclrtlaunch_%s(uint32_t aic_blocks, void *aic_stream%s) {"
               " __attribute__((used, section(\".aic.launch.%s\"))) static constexpr"
               " aic_type_name aic_types[] = {{\"void *\"}%s};"
               " %s<<<aic_blocks, nullptr, aic_stream>>>(%s); return 0; }",
               name, parameters, name, types, name, arguments));
    ADD(names, name);
}

void write_launch_header(const char *folder, const char *name, const char *types, size_t bytes) {
    aicsim_error error;
    if (!aic_make_folder(folder, &error))
        die("%s", error.message);
    const char *parameters = "uint32_t blocks, void *stream";
    for (size_t i = 1; i < bytes / TYPE_NAME_BYTES; i++)
        parameters = format("%s, %s a%zu", parameters, types + i * TYPE_NAME_BYTES, i - 1);
    const char *text = format("/* Written by aicsim-cc. */\n"
                              "#pragma once\n"
                              "#include \"acl/acl.h\"\n"
                              "#define ACLRT_LAUNCH_KERNEL(kernel) aclrtlaunch_##kernel\n"
                              "extern \"C\" uint32_t aclrtlaunch_%s(%s);\n",
                              name, parameters);
    write_file(format("%s/aclrtlaunch_%s.h", folder, name), text, strlen(text));
}
