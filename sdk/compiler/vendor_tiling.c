#include "sdk/compiler/vendor_tiling.h"

#include "sdk/compiler/places.h"
#include "sdk/compiler/process.h"
#include "sim/util/files.h"
#include "sim/util/threads.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* vendor/host_support.h leaves this in an object file. */
static const char marker[] = "aicsim: uses the vendor's tiling";

static bool any_has_marker(const words *inputs) {
    for (size_t i = 0; i < inputs->count; i++) {
        size_t bytes = 0;
        const char *path = inputs->items[i];
        const char *data = aic_is_regular_file(path) ? read_file(path, &bytes) : "";
        if (memmem(data, bytes, marker, sizeof marker))
            return true;
    }
    return false;
}

/* All but those for communication between chips and for convolutions, which need more of their kit. */
static words files_like(const char *pattern) {
    words files = {0};
    glob_t found = {0};
    glob(pattern, GLOB_BRACE, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++)
        if (!strstr(found.gl_pathv[i], "/tiling/hccl/") && !strstr(found.gl_pathv[i], "/tiling/conv"))
            ADD(&files, format("%s", found.gl_pathv[i]));
    globfree(&found);
    return files;
}

static size_t hash_of_files(const char *pattern) {
    words files = files_like(pattern);
    size_t sum = 0;
    for (size_t i = 0; i < files.count; i++) {
        size_t bytes = 0;
        const char *text = read_file(files.items[i], &bytes);
        sum = sum * 31 + hash(text, bytes);
    }
    return sum;
}

static const char *cache_folder(void) {
    const char *given = getenv("AICSIM_CACHE");
    const char *shared = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    if (given && *given)
        return given;
    if (!(shared && *shared) && !(home && *home))
        return scratch_folder();
    shared = shared && *shared ? shared : format("%s/.cache", home);
    mkdir(shared, 0777);
    return format("%s/aicsim", shared);
}

static void build(const char *checkout, const char *library) {
    words sources = files_like(format("%s/impl/adv_api/tiling/*/*.cpp", checkout));
    if (sources.count == 0)
        die("%s has no host tiling sources in impl/adv_api/tiling", checkout);
    fprintf(stderr, "aicsim-cc: note: building the vendor's tiling library, once\n");
    const char *linked = scratch_file(".o");
    words link = {0};
    ADD(&link, KERNEL_LLD, "-r", "-o", linked);
    for (size_t i = 0; i < sources.count; i++) {
        const char *object = scratch_file(".o");
        words command = {0};
        ADD(&command, KERNEL_CLANG, "-c", "-std=c++17", "-w", "-fPIC", "-include",
            "vendor/tiling_log.h", format("-I%s/sdk/include/vendor", data_folder()),
            format("-I%s/include", checkout), format("-I%s/include/adv_api", checkout),
            format("-I%s", checkout), format("-I%s/sdk/include", data_folder()), sources.items[i],
            "-o", object);
        start(&command);
        ADD(&link, object);
        if ((i + 1) % aic_usable_threads(0) == 0)
            finish();
    }
    finish();
    start(&link);
    finish();
    size_t bytes = 0;
    const char *data = read_file(linked, &bytes);
    aicsim_error error = {0};
    if (!aic_write_file(library, data, bytes, &error))
        die("%s", error.message);
}

void add_vendor_tiling(const options *o, words *inputs) {
    if (!o->vendor_headers || !any_has_marker(inputs))
        return;
    size_t theirs =
        hash_of_files(format("%s/{impl/adv_api/tiling,include/adv_api}/*/*.*", o->vendor_headers));
    size_t ours =
        hash_of_files(format("%s/sdk/include/{graph,register,tiling/platform}/*.h", data_folder()));
    mkdir(cache_folder(), 0777);
    const char *library = format("%s/vendor-tiling-%zx-%zx.o", cache_folder(), theirs, ours);
    if (!aic_is_regular_file(library))
        build(o->vendor_headers, library);
    ADD(inputs, library);
}
