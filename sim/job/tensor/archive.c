#include "sim/job/tensor/archive.h"

#include "sim/job/tensor/value.h"
#include "sim/util/error.h"
#include "sim/util/json.h"
#include "sim/util/names.h"
#include "sim/util/paths.h"

#include <limits.h>
#include <minizip/unzip.h>
#include <string.h>

#define MAX_LISTED_NAMES 8

const char *aic_archive_path(aic_pool *pool, const char *name) {
    for (const char *end = strchrnul(name, ':');; end = strchrnul(end + 1, ':')) {
        const char *path = aic_pool_format(pool, "%.*s", (int)(end - name), name);
        if (aic_ends_with(path, ".npz") || aic_ends_with(path, ".safetensors"))
            return path;
        if (!*end)
            return NULL;
    }
}

static int choose(aic_words names, const char *array, const char *usual, aic_pool *pool,
                  aicsim_error *error) {
    if (array || !names.count)
        return aic_find_name(array ? array : usual, names.items, names.count, "array", error);
    int index = names.count == 1 ? 0 : aic_find_name(usual, names.items, names.count, "", NULL);
    aic_words first = {names.items,
                       names.count < MAX_LISTED_NAMES ? names.count : MAX_LISTED_NAMES};
    if (index < 0)
        aic_fail(error, "no array is called '%s'; choose one as FILE:NAME, from %s%s", usual,
                 aic_words_join(pool, first, ", "), first.count < names.count ? " and more" : "");
    return index;
}

const char *aic_npz_find(const char *path, const char *array, const char *usual, aic_pool *pool,
                         aicsim_error *error) {
    unzFile zip = unzOpen64(path);
    aic_words names = {0};
    if (!zip) {
        aic_fail(error, "it is not a NumPy .npz file, or it is cut short");
        return NULL;
    }
    for (int code = unzGoToFirstFile(zip); code == UNZ_OK; code = unzGoToNextFile(zip)) {
        char entry[PATH_MAX] = "";
        unzGetCurrentFileInfo64(zip, NULL, entry, sizeof entry - 1, NULL, 0, NULL, 0);
        if (aic_ends_with(entry, ".npy"))
            aic_words_format(pool, &names, "%.*s", (int)(strlen(entry) - strlen(".npy")), entry);
    }
    unzClose(zip);
    int index = choose(names, array, usual, pool, error);
    return index < 0 ? NULL : aic_pool_format(pool, "%s.npy", names.items[index]);
}

static unzFile open_entry(const char *path, const char *entry) {
    unzFile zip = unzOpen64(path);
    if (zip && unzLocateFile(zip, entry, 1) == UNZ_OK && unzOpenCurrentFile(zip) == UNZ_OK)
        return zip;
    unzClose(zip);
    return NULL;
}

static bool is_damaged(const char *path, const char *entry, aicsim_error *error) {
    return aic_fail(error, "cannot read %s in %s: the archive is damaged", entry, path);
}

bool aic_npz_size(const char *path, const char *entry, uint64_t *bytes, aicsim_error *error) {
    unzFile zip = open_entry(path, entry);
    unz_file_info64 info = {0};
    bool ok = zip && unzGetCurrentFileInfo64(zip, &info, NULL, 0, NULL, 0, NULL, 0) == UNZ_OK;
    *bytes = info.uncompressed_size;
    unzClose(zip);
    return ok || is_damaged(path, entry, error);
}

static bool read_on(unzFile zip, char *data, size_t bytes) {
    for (int got; bytes; data += got, bytes -= got)
        if ((got = unzReadCurrentFile(zip, data, bytes < INT_MAX ? bytes : INT_MAX)) <= 0)
            return false;
    return true;
}

/* Closing an entry that was read to its end checks its CRC. */
bool aic_npz_read(const char *path, const char *entry, void *data, size_t bytes, size_t offset,
                  aicsim_error *error) {
    char header[AIC_MAX_NPY_HEADER];
    unzFile zip = open_entry(path, entry);
    bool ok = zip && offset <= sizeof header && read_on(zip, header, offset) &&
              read_on(zip, data, bytes) && unzCloseCurrentFile(zip) == UNZ_OK;
    unzClose(zip);
    return ok || is_damaged(path, entry, error);
}

/* The file starts with the length of a JSON object, which the data follows. */
static cJSON *read_index(const char *path, uint64_t *length, aic_pool *pool) {
    FILE *stream = fopen(path, "rbe");
    cJSON *index = NULL;
    if (stream && fread(length, sizeof *length, 1, stream) && *length <= AIC_MAX_JSON_BYTES) {
        char *text = aic_pool_array(pool, *length, 1);
        index = fread(text, *length, 1, stream) ? aic_json_parse(text, *length, path, NULL) : NULL;
    }
    if (stream)
        fclose(stream);
    return index;
}

static bool read_count(const cJSON *item, uint64_t *count, aicsim_error *error) {
    return aic_value_to_count(aic_number_value(cJSON_GetNumberValue(item)), count, error);
}

static bool read_entry(const cJSON *entry, aic_npy_header *header, aicsim_error *error) {
    const char *type = aic_member_text(entry, "dtype");
    const cJSON *offsets = aic_member(entry, "data_offsets"), *item;
    aic_layout layout = {
        .dtype = type ? aic_find_dtype(type + (aic_starts_with(type, "F8_") ? strlen("F8_") : 0))
                      : AIC_NONE};
    uint64_t size, first, end;
    if (aic_dtypes[layout.dtype].bits < 8)
        return aic_fail(error, "its type '%s' is not one that aicsim has", type ? type : "");
    cJSON_ArrayForEach (item, aic_member(entry, "shape"))
        if (!read_count(item, &size, error) || !aic_shape_append(&layout.shape, size, error))
            return aic_fail_at(error, "its shape");
    if (!read_count(cJSON_GetArrayItem(offsets, 0), &first, NULL) ||
        !read_count(cJSON_GetArrayItem(offsets, 1), &end, NULL) || first > INT64_MAX ||
        end - first != aic_layout_bytes(&layout))
        return aic_fail(error, "its data_offsets do not fit its shape");
    *header = aic_npy_header_of(&layout);
    header->data_offset = first;
    return true;
}

bool aic_safetensors_find(const char *path, const char *array, const char *usual,
                          aic_npy_header *header, aicsim_error *error) {
    aic_pool pool = {0};
    aic_words names = {0};
    uint64_t length = 0;
    cJSON *index = read_index(path, &length, &pool);
    const cJSON *entry;
    cJSON_ArrayForEach (entry, index)
        if (strcmp(entry->string, "__metadata__") != 0)
            aic_words_add(&pool, &names, entry->string);
    int chosen = index ? choose(names, array, usual, &pool, error) : -1;
    bool ok = (index || aic_fail(error, "it is not a .safetensors file, or it is cut short")) &&
              chosen >= 0 && read_entry(aic_member(index, names.items[chosen]), header, error);
    header->data_offset += sizeof length + length;
    cJSON_Delete(index);
    aic_pool_free(&pool);
    return ok;
}
