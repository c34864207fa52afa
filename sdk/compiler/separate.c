#include "sdk/compiler/separate.h"

#include "sdk/compiler/device.h"
#include "sdk/compiler/process.h"
#include "sdk/host/acl/deferred.h"

typedef struct {
    aic_words objects[DEVICE_PASS_COUNT];
    bool has_kernels[DEVICE_PASS_COUNT];
    const architecture *arch;
} collection;

const char *build_deferred_code(unit *u) {
    const architecture *arch = u->options->arch;
    pass count = arch->has_separate_cores ? DEVICE_PASS_COUNT : 1;
    compilation all[DEVICE_PASS_COUNT];
    for (pass p = 0; p < count; p++) {
        start_preprocessing(u, p);
        all[p] = device_pass(u, p);
    }
    compile_all(all, count);

    aic_deferred_code header = {.magic = AIC_DEFERRED_MAGIC, .arch = arch->number};
    const char *objects[DEVICE_PASS_COUNT] = {"", ""};
    for (pass p = 0; p < count; p++) {
        size_t bytes;
        objects[p] = read_file(u->passes[p].object, &bytes);
        header.bytes[p] = bytes;
        header.has_kernels[p] = u->passes[p].found.is_needed[p];
    }
    size_t bytes = sizeof header + header.bytes[PASS_VECTOR] + header.bytes[PASS_CUBE];
    char *code = allocate(bytes), *end = mempcpy(code, &header, sizeof header);
    for (pass p = 0; p < count; p++)
        end = mempcpy(end, objects[p], header.bytes[p]);
    const char *path = scratch_file(".dc");
    write_file(path, code, bytes);
    return path;
}

/* Returns what follows the code. */
static const char *collect_one(collection *all, const char *path, const char *at, const char *end) {
    aic_deferred_code header;
    memcpy(&header, at, sizeof header);
    at += sizeof header;
    if (all->arch && all->arch->number != header.arch)
        die("%s was compiled for dav-%u, but other files for %s", path, header.arch,
            all->arch->name);
    all->arch = find_architecture(format("%u", header.arch));
    for (pass p = 0; p < DEVICE_PASS_COUNT && header.bytes[p]; at += header.bytes[p++]) {
        if (header.bytes[p] > end - at)
            die("%s is damaged", path);
        const char *object = scratch_file(".o");
        write_file(object, at, header.bytes[p]);
        ADD(&all->objects[p], object);
        all->has_kernels[p] |= header.has_kernels[p] != 0;
    }
    return at;
}

/* Archives hold their members as they are, so one search serves for both kinds of file. */
static void collect(collection *all, const char *path) {
    size_t bytes;
    const char *at = read_file(path, &bytes), *end = at + bytes;
    while ((at = memmem(at, end - at, AIC_DEFERRED_MAGIC, sizeof AIC_DEFERRED_MAGIC)) &&
           (size_t)(end - at) >= sizeof(aic_deferred_code))
        at = collect_one(all, path, at, end);
}

static const char *write_carrier(const char *kernel_file) {
    size_t bytes;
    const char *contents = read_file(kernel_file, &bytes);
    char *literal = allocate(bytes * sizeof "\\377"), *end = literal;
    for (size_t i = 0; i < bytes; i++)
        end += sprintf(end, "\\%o", (unsigned char)contents[i]);
    const char *text = format("void aclsimSetLinkedKernels(const void *);\n"
                              "_Alignas(8) static const char file[] = \"%s\";\n"
                              "__attribute__((constructor(101))) static void announce(void) {\n"
                              "    aclsimSetLinkedKernels(file);\n}\n",
                              literal);
    const char *path = scratch_file(".c");
    write_file(path, text, strlen(text));
    return path;
}

static bool is_object_or_archive(const char *word) {
    return word[0] != '-' && (aic_ends_with(word, ".o") || aic_ends_with(word, ".a"));
}

const char *link_deferred_code(const options *o, const aic_words *inputs) {
    collection all = {0};
    for (size_t i = 0; i < inputs->count; i++)
        if (is_object_or_archive(inputs->items[i]))
            collect(&all, inputs->items[i]);
    if (!all.has_kernels[PASS_VECTOR] && !all.has_kernels[PASS_CUBE])
        return NULL;
    for (pass p = 0; p < DEVICE_PASS_COUNT; p++)
        if (!all.has_kernels[p])
            all.objects[p] = (aic_words){0};
    options as_compiled = *o;
    as_compiled.arch = all.arch;
    return write_carrier(link_kernel_file(&as_compiled, all.objects));
}
