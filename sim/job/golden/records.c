#include "sim/job/golden/records.h"

#include "sim/util/error.h"
#include "sim/util/paths.h"

#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#define RECORDS_FORMAT 1
#define SAVES_PER_REWRITE 8

static const char *full_key(aic_pool *pool, const char *section, const char *key) {
    return aic_pool_format(pool, "%s\n%s", section, key);
}

static bool load(aic_records *records, aicsim_error *error) {
    const char *path = records->path;
    const cJSON *section, *entry;
    cJSON_Delete(records->document);
    records->index = (aic_map){0};
    records->document = access(path, F_OK) == 0 ? aic_json_read(path, error) : cJSON_CreateObject();
    cJSON_ArrayForEach (section, records->document)
        cJSON_ArrayForEach (entry, section)
            if (entry->string)
                aic_map_put(&records->pool, &records->index,
                            full_key(&records->pool, section->string, entry->string), entry);
    return records->document &&
           (aic_json_check_format(records->document, RECORDS_FORMAT, "record", error) ||
            aic_fail_at(error, "%s", path));
}

bool aic_records_open(aic_records *records, const char *job_path, aicsim_error *error) {
    *records = (aic_records){.job_path = job_path, .pending = cJSON_CreateObject()};
    const char *file =
        aic_is_folder(job_path) ? aic_path_in(&records->pool, job_path, "job") : job_path;
    size_t stem = strlen(file) - (aic_ends_with(file, ".json") ? strlen(".json") : 0);
    records->path = aic_pool_format(&records->pool, "%.*s" AIC_RECORDS_EXTENSION, (int)stem, file);
    return load(records, error);
}

void aic_records_close(aic_records *records) {
    cJSON_Delete(records->document);
    cJSON_Delete(records->pending);
    aic_pool_free(&records->pool);
}

const cJSON *aic_recorded(const aic_records *records, const char *section, const char *key) {
    aic_pool pool = {0};
    const cJSON *entry = aic_map_get(&records->index, full_key(&pool, section, key));
    aic_pool_free(&pool);
    return entry;
}

static void add(aic_records *records, cJSON *document, const char *section, const char *key,
                cJSON *value) {
    cJSON_AddItemToObject(aic_member_object(document, section), key, value);
    aic_map_put(&records->pool, &records->index, full_key(&records->pool, section, key), value);
}

void aic_record(aic_records *records, const char *section, const char *key, cJSON *value) {
    if (cJSON_Compare(aic_recorded(records, section, key), value, true))
        return cJSON_Delete(value);
    add(records, records->pending, section, key, value);
    records->pending_count++;
}

/* An entry keeps its place, so that the file's changes are easy to review. */
static void apply(aic_records *records, const char *section, const cJSON *change) {
    cJSON *old = (cJSON *)aic_recorded(records, section, change->string);
    cJSON *value = cJSON_Duplicate(change, true);
    if (!old)
        return add(records, records->document, section, change->string, value);
    aic_map_put(&records->pool, &records->index, full_key(&records->pool, section, change->string),
                value);
    cJSON_ReplaceItemViaPointer(aic_member(records->document, section), old, value);
}

bool aic_records_save(aic_records *records, bool is_last, aicsim_error *error) {
    if (!records->pending_count ||
        (!is_last && records->pending_count * SAVES_PER_REWRITE < records->index.count))
        return true;
    /* The record is replaced whole, so it is the job file that is locked. */
    int lock = open(records->job_path, O_RDONLY | O_CLOEXEC);
    if (lock >= 0)
        flock(lock, LOCK_EX);
    bool ok = load(records, error);
    if (ok) {
        const cJSON *section, *change;
        aic_set_member(records->document, "format", cJSON_CreateNumber(RECORDS_FORMAT));
        cJSON_ArrayForEach (section, records->pending)
            cJSON_ArrayForEach (change, section)
                apply(records, section->string, change);
        cJSON_Delete(records->pending);
        records->pending = cJSON_CreateObject();
        records->pending_count = 0;
        ok = aic_json_write(records->path, records->document, error);
    }
    if (lock >= 0)
        close(lock);
    return ok;
}
