#include "sdk/compiler/guest_library.h"

#include "sdk/compiler/device.h"
#include "sdk/compiler/objects.h"
#include "sdk/compiler/places.h"
#include "sim/util/digest.h"
#include "sim/util/files.h"

#include <sys/stat.h>

static const char *const parts[] = {"string", "support", "math"};

static const char *source_of(const char *part) {
    return format("%s/sdk/compiler/guest/%s.c", data_folder(), part);
}

/* Everything that a part's object depends on. */
static const char *key_of(aic_words command, const char *source) {
    struct stat clang = {0};
    stat(command.items[0], &clang);
    const char *header = format("%s/sdk/include/libc/bfloat16.h", data_folder());
    const char *key = format("%s %s %s %jd", aic_words_join(&driver_pool, command, "\n"),
                             aic_file_digest(&driver_pool, source),
                             aic_file_digest(&driver_pool, header), (intmax_t)clang.st_mtime);
    return strchr(aic_digest(&driver_pool, key, strlen(key)), ':') + 1;
}

static const char *object_of(const options *o, const char *part) {
    compilation c = device_compilation(o);
    ADD(&c.command, "-emit-obj", "-ffreestanding", "-fvisibility=hidden", "-I",
        format("%s/sdk/include", data_folder()), source_of(part));
    add_debug_paths(&c.command, o);
    const char *cache = aic_cache_folder(&driver_pool, NULL);
    const char *kept = format("%s/guest-%s.o", cache ? cache : scratch_folder(),
                              key_of(c.command, source_of(part)));
    if (aic_is_regular_file(kept))
        return kept;
    const char *object = scratch_file(".o");
    ADD(&c.command, "-o", object);
    finish(start(c.command));
    size_t bytes;
    const char *contents = read_file(object, &bytes);
    aic_write_file(kept, contents, bytes, NULL);
    return object;
}

void add_guest_library(aic_words *command, const options *o, const aic_words *objects) {
    bool is_needed = false;
    for (size_t i = 0; i < objects->count; i++)
        is_needed |= has_undefined_symbols(objects->items[i]);
    for (size_t i = 0; is_needed && i < COUNT(parts); i++)
        ADD(command, "--start-lib", object_of(o, parts[i]), "--end-lib");
}
