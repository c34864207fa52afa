/* Compilers' options, such as -isystem and -Wl,-z, follow no grammar that getopt knows. */
#include "sdk/compiler/options.h"

#include "sdk/compiler/places.h"
#include "sdk/compiler/process.h"
#include "sim/util/files.h"
#include "sim/util/names.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "usage: aicsim-cc [OPTION...] FILE...\n"
    "Builds C (.c) and Ascend C (.asc, .cpp) kernels into a kernel ELF file, or, if they\n"
    "have a main function, into a host program that runs its kernels on the simulator.\n"
    "\n"
    "  -o FILE              the output (default a.out)\n"
    "  --npu-arch=ARCH      dav-2201 (default), dav-3510, dav-3003, dav-3113 or dav-5102\n"
    "  --npu-soc=NAME       the architecture by a product's name, such as Ascend910B1\n"
    "  --device-only        make a kernel ELF file even if there is a main function\n"
    "  --cores=KIND         vector, cube or mix, for kernels whose source does not say\n"
    "  --cce-auto-sync=off  leave all synchronisation to the kernel\n"
    "  -c, -shared          make a host object file, or a shared library\n"
    "  -dc                  let kernels call device functions in other files\n"
    "  --launch-headers=DIR\n"
    "                       write an aclrtlaunch_NAME.h for each kernel\n"
    "  -fsyntax-only        check the source, and write nothing\n"
    "  --vendor-headers=DIR take Ascend C from a checkout of the vendor's open headers\n"
    "  --print-toolkit-path print a folder that serves as ASCEND_HOME_PATH\n"
    "  -MD, -MF FILE, -MT TARGET, -MP\n"
    "                       also write a make rule that lists every file read\n"
    "  -v                   print the commands that run\n"
    "\n"
    "-I, -D, -U, -include, -O, -std, -W, -L, -l and the like mean what they do to clang.\n";

static const architecture architectures[] = {
#define ARCH(number, separate, registers, core, ...) \
    {"dav-" #number, number, separate, registers, core, {__VA_ARGS__}},
#include "isa/archs.def"
#undef ARCH
};

typedef struct {
    char **next; /* ends with NULL */
    const char *word;
    const char *value;
    language forced_language;
} reader;

static bool is_flag(const reader *in, const char *name) {
    return strcmp(in->word, name) == 0;
}

/* Matches "-Ivalue", "--name=value" and either with the value as the next word. */
static bool has_value(reader *in, const char *name) {
    if (!aic_starts_with(in->word, name))
        return false;
    const char *rest = in->word + strlen(name);
    bool is_long = aic_starts_with(name, "--");
    if (is_long && *rest && *rest != '=')
        return false;
    if (!*rest && !*in->next)
        die("%s needs a value", name);
    in->value = *rest ? rest + is_long : *in->next++;
    return true;
}

static int choose(const char *name, const char *const *names, size_t count, const char *what) {
    aicsim_error error;
    int index = aic_find_name(name, names, count, what, &error);
    if (index < 0)
        die("%s", error.message);
    return index;
}

const architecture *find_architecture(const char *name) {
    const char *names[COUNT(architectures)];
    for (size_t i = 0; i < COUNT(names); i++)
        names[i] = architectures[i].name;
    const char *full_name = aic_starts_with(name, "dav-") ? name : format("dav-%s", name);
    return &architectures[choose(full_name, names, COUNT(names), "architecture")];
}

static const architecture *architecture_of_product(const char *name) {
    for (const architecture *a = architectures; a < architectures + COUNT(architectures); a++)
        for (const char *const *product = a->products; *product; product++)
            if (strncasecmp(name, *product, strlen(*product)) == 0)
                return a;
    die("the processor %s is not supported; see aicsim chips", name);
}

/* An older name of a core, such as dav-c220-vec, gives the architecture and perhaps the cores. */
static void choose_core(const char *name, options *out) {
    out->arch = NULL;
    for (const architecture *a = architectures; a < architectures + COUNT(architectures); a++)
        if (a->older_name && aic_starts_with(name, a->older_name))
            out->arch = a;
    if (!out->arch)
        die("the core %s is not supported; use --npu-arch", name);
    if (aic_ends_with(name, "-vec"))
        out->cores = AICSIM_CORES_VECTOR;
    else if (aic_ends_with(name, "-cube"))
        out->cores = AICSIM_CORES_CUBE;
}

static aicsim_cores find_cores(const char *name) {
    static const char *const names[] = {
        [AICSIM_CORES_VECTOR] = "vector", [AICSIM_CORES_CUBE] = "cube", [AICSIM_CORES_MIX] = "mix"};
    return (aicsim_cores)choose(name, names, COUNT(names), "kind of core");
}

static language find_language(const char *name) {
    static const char *const names[] = {"none", "c", "asc", "cce", "c++"};
    int index = choose(name, names, COUNT(names), "language");
    return index < LANGUAGE_ASCEND_C ? (language)index : LANGUAGE_ASCEND_C;
}

static language language_of(const char *path) {
    static const char *const suffixes[] = {".asc", ".cpp", ".cc", ".cxx", ".cce"};
    const char *suffix = strrchr(path, '.');
    for (size_t i = 0; suffix && i < COUNT(suffixes); i++)
        if (strcasecmp(suffix, suffixes[i]) == 0)
            return LANGUAGE_ASCEND_C;
    return suffix && strcasecmp(suffix, ".c") == 0 ? LANGUAGE_C : LANGUAGE_NONE;
}

static void add_input(options *out, const char *text, language kind) {
    out->inputs[out->input_count++] = (input){text, kind};
}

static bool read_information(const reader *in) {
    if (is_flag(in, "--help") || is_flag(in, "-h"))
        fputs(usage, stdout);
    else if (is_flag(in, "--print-toolkit-path") || is_flag(in, "--print-sdk-path"))
        puts(toolkit_folder());
    else if (is_flag(in, "--version"))
        puts("aicsim-cc " PACKAGE_VERSION);
    else
        return false;
    return true;
}

static bool read_output_option(reader *in, options *out) {
    if (has_value(in, "-o"))
        out->output = in->value;
    else if (is_flag(in, "-c"))
        out->compile_only = true;
    else if (is_flag(in, "-fsyntax-only"))
        out->checks_only = true;
    else if (is_flag(in, "-shared") || is_flag(in, "--shared"))
        out->is_shared = true;
    else if (is_flag(in, "-dc"))
        out->defers_device_link = true;
    else if (has_value(in, "--launch-headers"))
        out->launch_headers = in->value;
    else if (is_flag(in, "-lib") || is_flag(in, "--cce-build-static-lib"))
        die("%s is not supported; compile with -c and make the library with ar", in->word);
    else if (is_flag(in, "--device-only"))
        out->device_only = true;
    else if (is_flag(in, "-MD") || is_flag(in, "-MMD"))
        out->wants_dependencies = true;
    else if (is_flag(in, "-MP"))
        out->wants_phony_targets = true;
    else if (has_value(in, "-MF"))
        out->dependency_file = in->value;
    else if (has_value(in, "-MT") || has_value(in, "-MQ"))
        out->dependency_target = in->value;
    else if (is_flag(in, "-v"))
        show_commands();
    else
        return false;
    return true;
}

static bool read_device_option(reader *in, options *out) {
    static const char *const switches[] = {"off", "on"};
    if (has_value(in, "--npu-arch"))
        out->arch = find_architecture(in->value);
    else if (has_value(in, "--npu-soc"))
        out->arch = architecture_of_product(in->value);
    else if (has_value(in, "--cce-aicore-arch"))
        choose_core(in->value, out);
    else if (has_value(in, "--vendor-headers"))
        out->vendor_headers = in->value;
    else if (has_value(in, "--cores"))
        out->cores = find_cores(in->value);
    else if (is_flag(in, "--cce-auto-sync"))
        out->auto_sync = true;
    else if (has_value(in, "--cce-auto-sync"))
        out->auto_sync = choose(in->value, switches, COUNT(switches), "setting");
    else if (is_flag(in, "--cce-disable-vf-stack-reserved-ubuf"))
        out->frees_stack_ub = true;
    else if (is_flag(in, "--cce-disable-asc-reserved-ubuf"))
        out->frees_library_ub = true;
    else if (is_flag(in, "--enable-simt"))
        out->is_simt = true;
    else /* The rest tune the vendor's code generator, or ask for what we always do. */
        return aic_starts_with(in->word, "--cce-") || has_value(in, "-mllvm") ||
               has_value(in, "--run-mode") || is_flag(in, "--sanitizer");
    return true;
}

/* NULL if nothing is there. */
static const char *real_path(const char *path) {
    char real[PATH_MAX];
    return realpath(path, real) ? format("%s", real) : NULL;
}

/* Our headers are found anyway, and must keep their place in the order of search. */
static bool is_toolkit_include(const char *path) {
    const char *real = real_path(path), *toolkit = real_path(toolkit_folder());
    return real && toolkit && strcmp(real, format("%s/include", toolkit)) == 0;
}

static bool read_preprocessor_option(reader *in, options *out) {
    static const char *const names[] = {"-I",      "-D",       "-U",        "-isystem",
                                        "-iquote", "-include", "-idirafter"};
    for (size_t i = 0; i < COUNT(names); i++) {
        if (has_value(in, names[i])) {
            if (!is_toolkit_include(in->value))
                ADD(&out->preprocessor_flags, names[i], in->value);
            return true;
        }
    }
    return false;
}

static bool read_linker_option(reader *in, options *out) {
    if (has_value(in, "-l"))
        add_input(out, format("-l%s", in->value), LANGUAGE_NONE);
    else if (has_value(in, "-L"))
        add_input(out, format("-L%s", in->value), LANGUAGE_NONE);
    else if (has_value(in, "-Xlinker"))
        add_input(out, format("-Wl,%s", in->value), LANGUAGE_NONE);
    else if (aic_starts_with(in->word, "-Wl,") || is_flag(in, "-rdynamic") || is_flag(in, "-s"))
        add_input(out, in->word, LANGUAGE_NONE);
    else
        return false;
    return true;
}

static void read_compiler_option(reader *in, options *out) {
    if (has_value(in, "-x"))
        in->forced_language = find_language(in->value);
    else if (aic_starts_with(in->word, "-O"))
        out->optimisation = in->word;
    else if (aic_starts_with(in->word, "-std="))
        out->standard = in->word;
    else if (aic_starts_with(in->word, "-ferror-limit="))
        out->error_limit = strchr(in->word, '=') + 1;
    else if (aic_starts_with(in->word, "-W") || is_flag(in, "-w"))
        ADD(&out->warning_flags, in->word);
    else if (aic_starts_with(in->word, "--gcc-toolchain=") ||
             aic_starts_with(in->word, "--sysroot="))
        ADD(&out->toolchain_flags, in->word);
    else if (in->word[1] && strchr("fgmp", in->word[1]))
        ADD(&out->host_flags, in->word);
    else
        die("unknown option '%s'; see aicsim-cc --help", in->word);
}

/* -Xhost-start and -Xaicore-start each begin options for one side, up to the matching -end. */
static bool read_group(reader *in, options *out) {
    bool is_for_host = is_flag(in, "-Xhost-start");
    if (!is_for_host && !is_flag(in, "-Xaicore-start"))
        return false;
    const char *end = is_for_host ? "-Xhost-end" : "-Xaicore-end";
    options device = *out;
    device.preprocessor_flags = out->device_preprocessor_flags;
    while ((in->word = *in->next++) && !is_flag(in, end)) {
        if (is_for_host)
            ADD(&out->host_flags, in->word);
        else if (!read_preprocessor_option(in, &device))
            read_device_option(in, out);
    }
    if (!in->word)
        die("%s is missing", end);
    out->device_preprocessor_flags = device.preprocessor_flags;
    return true;
}

static const char *find_vendor_headers(const char *given) {
    if (!given || !*given)
        return NULL;
    const char *folder = real_path(given);
    if (!folder || !aic_is_regular_file(format("%s/include/kernel_operator.h", folder)))
        die("%s is no checkout of the vendor's headers: it lacks include/kernel_operator.h", given);
    return folder;
}

/* The tensor API rests on the rest of the vendor's headers, so an -I that names their checkout, or
 * its include folder, chooses them all. */
static const char *checkout_among(aic_words flags) {
    for (size_t i = 0; i + 1 < flags.count; i++) {
        if (strcmp(flags.items[i], "-I") != 0)
            continue;
        for (const char *const *up = (const char *const[]){".", "..", NULL}; *up; up++)
            if (aic_is_regular_file(
                    format("%s/%s/include/tensor_api/tensor.h", flags.items[i + 1], *up)) &&
                aic_is_regular_file(
                    format("%s/%s/include/kernel_operator.h", flags.items[i + 1], *up)))
                return format("%s/%s", flags.items[i + 1], *up);
    }
    return NULL;
}

/* A checkout's headers are a library, whichever option names their folders. */
static void treat_as_system_folders(aic_words flags, const char *checkout) {
    for (size_t i = 0; i + 1 < flags.count; i++) {
        bool is_folder = !strcmp(flags.items[i], "-I") || !strcmp(flags.items[i], "-iquote");
        const char *folder = is_folder ? real_path(flags.items[i + 1]) : NULL;
        const char *rest =
            folder && aic_starts_with(folder, checkout) ? folder + strlen(checkout) : "?";
        if (!*rest || aic_starts_with(rest, "/include") || aic_starts_with(rest, "/impl")) {
            flags.items[i] = "-isystem";
            flags.items[i + 1] = folder;
        }
    }
}

options parse_options(int count, char **arguments) {
    options out = {.inputs = allocate(count * sizeof(input)),
                   .arch = &architectures[0],
                   .auto_sync = true,
                   .vendor_headers = getenv("AICSIM_VENDOR_HEADERS")};
    reader in = {.next = arguments + 1};
    while ((in.word = *in.next++)) {
        if (read_information(&in))
            exit(AICSIM_OK);
        if (in.word[0] != '-')
            add_input(&out, in.word,
                      in.forced_language ? in.forced_language : language_of(in.word));
        else if (!read_group(&in, &out) && !read_output_option(&in, &out) &&
                 !read_device_option(&in, &out) && !read_preprocessor_option(&in, &out) &&
                 !read_linker_option(&in, &out))
            read_compiler_option(&in, &out);
    }
    if (out.input_count == 0)
        die("no input files; see aicsim-cc --help");
    if (!out.vendor_headers || !*out.vendor_headers)
        out.vendor_headers = checkout_among(out.preprocessor_flags);
    out.vendor_headers = find_vendor_headers(out.vendor_headers);
    if (out.vendor_headers)
        treat_as_system_folders(out.preprocessor_flags, out.vendor_headers);
    out.wants_dependencies |= out.dependency_file != NULL;
    return out;
}
