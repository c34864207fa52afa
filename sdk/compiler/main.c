/* aicsim-cc: builds kernels, and host programs that launch them, with stock clang and lld. */
#include "sdk/compiler/dependencies.h"
#include "sdk/compiler/device.h"
#include "sdk/compiler/host.h"
#include "sdk/compiler/plain.h"
#include "sdk/compiler/process.h"

#include <stdlib.h>
#include <sys/stat.h>

typedef struct {
    const options *options;
    unit *units;
    size_t count;
} build;

static void copy_file(const char *from, const char *to) {
    size_t bytes;
    const char *contents = read_file(from, &bytes);
    write_file(to, contents, bytes);
}

static void refuse_to_overwrite_inputs(const options *o) {
    struct stat output, source;
    if (!o->output || stat(o->output, &output) != 0)
        return;
    for (size_t i = 0; i < o->input_count; i++)
        if (stat(o->inputs[i].text, &source) == 0 && source.st_dev == output.st_dev &&
            source.st_ino == output.st_ino)
            die("the output %s is also an input", o->output);
}

static build plan(const options *o) {
    build b = {o, allocate(o->input_count * sizeof(unit)), 0};
    for (const input *in = o->inputs; in < o->inputs + o->input_count; in++)
        if (in->language != LANGUAGE_NONE)
            b.units[b.count++] = (unit){o, in->text, .is_c = in->language == LANGUAGE_C,
                                        .is_linked_with_others = o->defers_device_link};
    return b;
}

static const char *first_binary_input(const options *o) {
    for (const input *in = o->inputs; in < o->inputs + o->input_count; in++)
        if (in->language == LANGUAGE_NONE && in->text[0] != '-')
            return in->text;
    return NULL;
}

static bool is_host_build(const build *b) {
    const options *o = b->options;
    const char *binary = first_binary_input(o);
    if (o->device_only && binary)
        die("%s is no source file: its name must end in .c, .asc or .cpp", binary);
    if (o->device_only)
        return false;
    if (o->compile_only || o->is_shared || binary)
        return true;
    for (size_t i = 0; i < b->count; i++)
        if (has_main(&b->units[i]))
            return true;
    return false;
}

static const char *make_kernel_file(const build *b) {
    for (unit *u = b->units; b->count > 1 && u < b->units + b->count; u++)
        *u = (unit){u->options, u->path, u->is_c, .is_linked_with_others = true};
    return build_kernel_file(b->units, b->count);
}

static void keep_objects(const build *b) {
    const char *output = b->options->output;
    for (const unit *u = b->units; u < b->units + b->count; u++) {
        const char *object = output ? output : with_suffix(basename(u->path), ".o");
        copy_file(u->passes[PASS_HOST].object, object);
        write_dependencies(u, 1, object);
    }
}

int main(int argc, char **argv) {
    run_clang_if_plain(argv);
    options o = parse_options(argc, argv);
    refuse_to_overwrite_inputs(&o);
    build b = plan(&o);
    if (b.count == 0 && (o.compile_only || !first_binary_input(&o)))
        die("no source files: their names must end in .c, .asc or .cpp");
    if (o.compile_only && o.output && b.count > 1)
        die("-c with -o takes one source file");

    const char *output = o.output ? o.output : "a.out";
    if (o.checks_only) {
        if (is_host_build(&b))
            make_host_objects(b.units, b.count);
        else
            make_kernel_file(&b);
    } else if (!is_host_build(&b)) {
        copy_file(make_kernel_file(&b), output);
    } else if (o.compile_only) {
        make_host_objects(b.units, b.count);
        keep_objects(&b);
        return AICSIM_OK;
    } else {
        make_host_objects(b.units, b.count);
        link_host(&o, b.units, output);
    }
    if (b.count)
        write_dependencies(b.units, b.count, output);
    return AICSIM_OK;
}
