#include "sim/job/records.h"

#include "sim/util/error.h"
#include "sim/util/paths.h"

#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#define RECORDS_FORMAT 1

static const char *records_path(aic_job *job) {
    size_t stem = strlen(job->path) - (aic_ends_with(job->path, ".json") ? strlen(".json") : 0);
    return aic_pool_format(&job->pool, "%.*s" AIC_RECORDS_EXTENSION, (int)stem, job->path);
}

static bool load(aic_job *job, const char *path, aicsim_error *error) {
    cJSON_Delete(job->records);
    job->records = access(path, F_OK) == 0 ? aic_json_read(path, error) : cJSON_CreateObject();
    return job->records && (aic_json_check_format(job->records, RECORDS_FORMAT, "record", error) ||
                            aic_fail_at(error, "%s", path));
}

bool aic_records_read(aic_job *job, aicsim_error *error) {
    const char *path = records_path(job);
    aic_words_add(&job->pool, &job->files, path);
    return load(job, path, error);
}

const cJSON *aic_recorded(const aic_job *job, const char *section, const char *key) {
    return aic_member(aic_member(job->records, section), key);
}

bool aic_record(aic_job *job, const char *section, const char *key, cJSON *value,
                aicsim_error *error) {
    if (cJSON_Compare(aic_recorded(job, section, key), value, true)) {
        cJSON_Delete(value);
        return true;
    }
    /* The record is replaced whole, so it is the job file that is locked. */
    int lock = open(job->path, O_RDONLY | O_CLOEXEC);
    if (lock >= 0)
        flock(lock, LOCK_EX);
    const char *path = records_path(job);
    bool ok = load(job, path, error);
    if (ok) {
        aic_set_member(job->records, "format", cJSON_CreateNumber(RECORDS_FORMAT));
        aic_set_member(aic_member_object(job->records, section), key, value);
        ok = aic_json_write(path, job->records, error);
    } else {
        cJSON_Delete(value);
    }
    if (lock >= 0)
        close(lock);
    return ok;
}
