#include "sim/util/digest.h"

#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <xxhash.h>

static const char *text_of(aic_pool *pool, XXH128_hash_t hash) {
    return aic_pool_format(pool, "xxh128:%016" PRIx64 "%016" PRIx64, hash.high64, hash.low64);
}

const char *aic_digest(aic_pool *pool, const void *data, size_t bytes) {
    return text_of(pool, XXH3_128bits(data, bytes));
}

const char *aic_file_digest(aic_pool *pool, const char *path) {
    FILE *file = fopen(path, "rbe");
    XXH3_state_t *state = XXH3_createState();
    bool ok = file && XXH3_128bits_reset(state) == XXH_OK;
    char chunk[65536];
    while (ok && !feof(file)) {
        XXH3_128bits_update(state, chunk, fread(chunk, 1, sizeof chunk, file));
        ok = !ferror(file);
    }
    const char *digest = ok ? text_of(pool, XXH3_128bits_digest(state)) : "none";
    XXH3_freeState(state);
    if (file)
        fclose(file);
    return digest;
}
