#include "sdk/compiler/vendor_tiling.h"

#include "sdk/compiler/places.h"
#include "sdk/compiler/process.h"
#include "sim/util/digest.h"
#include "sim/util/files.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>

/* vendor/host_support.h leaves this in an object file. */
static const char marker[] = "aicsim: uses the vendor's tiling";

static bool any_has_marker(const aic_words *inputs) {
    for (size_t i = 0; i < inputs->count; i++) {
        size_t bytes = 0;
        const char *path = inputs->items[i];
        const char *data = aic_is_regular_file(path) ? read_file(path, &bytes) : "";
        if (memmem(data, bytes, marker, sizeof marker))
            return true;
    }
    return false;
}

/* All but those for communication between chips and for convolutions, which need more of their kit.
 */
static aic_words files_like(const char *pattern) {
    aic_words files = {0};
    glob_t found = {0};
    glob(pattern, GLOB_BRACE, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++)
        if (!strstr(found.gl_pathv[i], "/tiling/hccl/") &&
            !strstr(found.gl_pathv[i], "/tiling/conv"))
            ADD(&files, format("%s", found.gl_pathv[i]));
    globfree(&found);
    return files;
}

static const char *digest_of_files(const char *pattern) {
    aic_words digests = files_like(pattern);
    for (size_t i = 0; i < digests.count; i++)
        digests.items[i] = aic_file_digest(&driver_pool, digests.items[i]);
    const char *all = aic_words_join(&driver_pool, digests, "");
    return strchr(aic_digest(&driver_pool, all, strlen(all)), ':') + 1;
}

static aic_words compiler_for(const char *checkout) {
    aic_words command = {0};
    ADD(&command, KERNEL_CLANG, "-c", "-std=c++17", "-w", "-fPIC",
        format("-I%s/sdk/include/vendor", data_folder()), format("-I%s/include", checkout),
        format("-I%s/include/adv_api", checkout), format("-I%s", checkout),
        format("-I%s/sdk/include", data_folder()));
    return command;
}

/* Most of each file's time would go on these headers. */
static const char *precompile_headers(const char *checkout) {
    const char *precompiled = scratch_file(".pch");
    aic_words command = compiler_for(checkout);
    ADD(&command, "-fpch-instantiate-templates", "-x", "c++-header",
        format("%s/sdk/include/vendor/tiling_log.h", data_folder()), "-o", precompiled);
    finish(start(command));
    return precompiled;
}

static void build(const char *checkout, const char *library) {
    aic_words sources = files_like(format("%s/impl/adv_api/tiling/*/*.cpp", checkout));
    if (sources.count == 0)
        die("%s has no host tiling sources in impl/adv_api/tiling", checkout);
    fprintf(stderr, "aicsim-cc: note: building the vendor's tiling library, once\n");
    const char *precompiled = precompile_headers(checkout);
    const char *linked = scratch_file(".o");
    step **compilers = allocate(sources.count * sizeof(step *));
    aic_words link = {0};
    ADD(&link, KERNEL_LLD, "-r", "-o", linked);
    for (size_t i = 0; i < sources.count; i++) {
        const char *object = scratch_file(".o");
        aic_words command = compiler_for(checkout);
        ADD(&command, "-include-pch", precompiled, sources.items[i], "-o", object);
        compilers[i] = start(command);
        ADD(&link, object);
    }
    for (size_t i = 0; i < sources.count; i++)
        finish(compilers[i]);
    finish(start(link));
    size_t bytes = 0;
    const char *data = read_file(linked, &bytes);
    write_file(library, data, bytes);
}

void add_vendor_tiling(const options *o, aic_words *inputs) {
    if (!o->vendor_headers || !any_has_marker(inputs))
        return;
    const char *theirs = digest_of_files(
        format("%s/{impl/adv_api/tiling,include/adv_api}/*/*.*", o->vendor_headers));
    const char *ours = digest_of_files(
        format("%s/sdk/include/{graph,register,tiling/platform}/*.h", data_folder()));
    const char *cache = aic_cache_folder(&driver_pool, NULL);
    const char *library =
        format("%s/vendor-tiling-%s-%s.o", cache ? cache : scratch_folder(), theirs, ours);
    if (!aic_is_regular_file(library))
        build(o->vendor_headers, library);
    ADD(inputs, library);
}
