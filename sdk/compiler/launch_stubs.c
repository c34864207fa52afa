/* The older way to launch: a function aclrtlaunch_NAME for each kernel, in a header of its own. It
 * takes pointers as void *, numbers as they are, and anything else by its address. */
#include "sdk/compiler/launch_stubs.h"

#include <errno.h>
#include <sys/stat.h>

typedef struct {
    const char *parameters;
    const char *arguments;
} signature;

static bool is_number_word(const token *t) {
    return IS_ANY(t, "bool", "char", "short", "int", "long", "signed", "unsigned", "float",
                  "double", "size_t", "int8_t", "int16_t", "int32_t", "int64_t", "uint8_t",
                  "uint16_t", "uint32_t", "uint64_t");
}

static void add_parameter(signature *s, token *first, const token *end, size_t index) {
    const char *number = "";
    bool is_pointer = false, is_template = false;
    for (token *t = first; t < end && !is(t, "="); t = skip(t)) {
        is_template |= is(t, "<");
        is_pointer |= is(t, "*");
        if (is_number_word(t) && !is_template)
            number = format("%s%s ", number, spell(t, t + 1));
    }
    const char *type = is_pointer ? "void *" : *number ? number : "const void *";
    const char *wrapper = is_pointer ? "aic_any_pointer" : *number ? "" : "aic_any_pointee";
    s->parameters = format("%s, %sa%zu", s->parameters, type, index);
    s->arguments = format(*wrapper ? "%s%s%s{a%zu}" : "%s%s%sa%zu", s->arguments, index ? ", " : "",
                          wrapper, index);
}

static signature signature_of(const function *kernel) {
    signature s = {"uint32_t blocks, void *stream", ""};
    token *first = kernel->parameters + 1, *end = kernel->parameters->partner;
    if (first == end || (is(first, "void") && first + 1 == end))
        return s;
    int angles = 0;
    size_t count = 0;
    for (token *t = first; t <= end; t = skip(t)) {
        angles += is(t, "<") - is(t, ">");
        if (t == end || (angles == 0 && is(t, ","))) {
            add_parameter(&s, first, t, count++);
            first = t + 1;
        }
    }
    return s;
}

static void write_header(const char *folder, const char *name, const char *declaration) {
    if (mkdir(folder, 0777) != 0 && errno != EEXIST)
        die("cannot create %s: %s", folder, strerror(errno));
    const char *text = format("/* Written by aicsim-cc. */\n"
                              "#pragma once\n"
                              "#include \"acl/acl.h\"\n"
                              "#define ACLRT_LAUNCH_KERNEL(kernel) aclrtlaunch_##kernel\n"
                              "%s;\n",
                              declaration);
    write_file(format("%s/aclrtlaunch_%s.h", folder, name), text, strlen(text));
}

void add_launch_stub(const function *kernel, const char *folder) {
    bool is_template = is(kernel->first - 1, ">") || is(kernel->parameters - 1, ">");
    if (is_template || find_specifier(kernel, "static"))
        return;
    const char *name = spell(kernel->parameters - 1, kernel->parameters);
    signature s = signature_of(kernel);
    const char *declaration =
        format("extern \"C\" uint32_t aclrtlaunch_%s(%s)", name, s.parameters);
    write_header(folder, name, declaration);
    insert_after(kernel->body->partner,
                 format(" %s { %s<<<blocks, nullptr, stream>>>(%s); return 0; }", declaration, name,
                        s.arguments));
}
