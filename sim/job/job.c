#include "sim/job/job.h"

#include "sim/job/build.h"
#include "sim/job/overlay.h"
#include "sim/job/records.h"
#include "sim/util/error.h"
#include "sim/util/names.h"
#include "sim/util/paths.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define JOB_FILE "job.json"
#define MAX_EXTENSIONS 16
#define MAX_CASES 20000

static const char *job_in(aic_pool *pool, const char *folder) {
    return aic_path_in(pool, folder, JOB_FILE);
}

aic_words aic_shipped_programs(aic_pool *pool) {
    const char *folder = aic_programs_folder(pool);
    aic_words names = {0};
    struct dirent **entries;
    int count = scandir(folder, &entries, NULL, alphasort);
    if (count > 0)
        aic_pool_adopt(pool, entries);
    for (int i = 0; i < count; i++) {
        const struct dirent *entry = aic_pool_adopt(pool, entries[i]);
        if (access(job_in(pool, aic_path_in(pool, folder, entry->d_name)), F_OK) == 0)
            aic_words_add(pool, &names, entry->d_name);
    }
    return names;
}

static const char *shipped_path(aic_pool *pool, const char *name, aicsim_error *error) {
    aic_words names = aic_shipped_programs(pool);
    int index = aic_find_name(name, names.items, names.count, "job file or program", error);
    return index < 0
               ? NULL
               : job_in(pool, aic_path_in(pool, aic_programs_folder(pool), names.items[index]));
}

static const char *own_path(aic_pool *pool, const char *name) {
    return aic_is_folder(name) ? job_in(pool, name) : aic_pool_format(pool, "%s", name);
}

/* A built program that lies in the working folder does not hide the shipped one of its name. */
static bool locate(aic_job *job, const char *name, aicsim_error *error) {
    job->path = own_path(&job->pool, name);
    bool exists = access(job->path, F_OK) == 0;
    if (aic_is_source(job->path) || aic_ends_with(job->path, ".elf"))
        return aic_fail(error, "%s is a kernel; a job file names it and its arguments", name);
    if (!aic_is_bare_name(name) || (exists && aic_is_folder(name)))
        return true;
    const char *shipped = shipped_path(&job->pool, name, error);
    job->is_shipped = shipped != NULL;
    job->path = shipped ? shipped : job->path;
    return shipped || exists;
}

static bool merge(aic_job *job, const char *path, unsigned depth, aicsim_error *error);

static bool merge_base(aic_job *job, const char *name, unsigned depth, aicsim_error *error) {
    if (depth == MAX_EXTENSIONS)
        return aic_fail(error, "jobs extend each other more than %d deep", MAX_EXTENSIONS);
    const char *path =
        aic_is_bare_name(name) ? shipped_path(&job->pool, name, error) : own_path(&job->pool, name);
    return path && merge(job, path, depth + 1, error);
}

/* A case that builds on one of the extended job keeps a copy of it, as its "base". */
static bool replace_cases(aic_job *job, cJSON *cases, aicsim_error *error) {
    bool ok = true;
    for (cJSON *job_case = cJSON_GetArrayItem(cases, 0); job_case && ok;
         job_case = job_case->next) {
        const char *name = aic_member_text(job_case, "extends_case");
        const cJSON *base = name ? aic_job_case(job, name, error) : NULL;
        if (base)
            aic_set_member(job_case, "base", cJSON_Duplicate(base, true));
        ok = base || !name || aic_fail_at(error, "extends_case");
    }
    cJSON_Delete(job->cases);
    job->cases = cases;
    return ok;
}

static bool merge(aic_job *job, const char *path, unsigned depth, aicsim_error *error) {
    aic_words_add(&job->pool, &job->sources, path);
    aic_words_add(&job->pool, &job->files, path);
    cJSON *changes = aic_document_read(path, &job->pool, &job->files, error);
    if (!changes)
        return false;
    const char *base = aic_member_text(changes, "extends");
    bool ok = !base || merge_base(job, base, depth, error) ||
              (depth == 0 && aic_fail_at(error, "%s: extends", path));
    ok = ok && ((replace_cases(job, cJSON_DetachItemFromObject(changes, "cases"), error) &&
                 aic_overlay(job->document, changes, !base, error)) ||
                aic_fail_at(error, "%s", path));
    cJSON_Delete(changes);
    return ok;
}

static aic_words case_names(aic_pool *pool, const aic_job *job) {
    aic_words names = {0};
    const cJSON *item;
    cJSON_ArrayForEach (item, job->cases)
        aic_words_add(pool, &names, aic_member_text(item, "name"));
    return names;
}

static bool cases_are_named(aic_job *job, aicsim_error *error) {
    aic_words names = case_names(&job->pool, job);
    if (names.count > MAX_CASES)
        return aic_fail(error, "%s: a job may have at most %d cases", job->path, MAX_CASES);
    for (size_t i = 0; i < names.count; i++) {
        if (!names.items[i])
            return aic_fail(error, "%s: cases[%zu]: a case needs a \"name\"", job->path, i);
        for (size_t earlier = 0; earlier < i; earlier++)
            if (!strcmp(names.items[earlier], names.items[i]))
                return aic_fail(error, "%s: two cases are named '%s'", job->path, names.items[i]);
    }
    return true;
}

const char *aic_job_stem(aic_pool *pool, const char *path) {
    char *stem = aic_pool_format(pool, "%s", path);
    if (aic_ends_with(stem, "/" JOB_FILE))
        *strrchr(stem, '/') = '\0';
    else if (aic_ends_with(stem, ".json"))
        *strrchr(stem, '.') = '\0';
    return stem;
}

static const char *name_of(aic_job *job) {
    const char *name = aic_member_text(job->document, "name");
    return name ? name : basename(aic_job_stem(&job->pool, job->path));
}

aic_job *aic_job_open(const char *name, aicsim_error *error) {
    aic_job *job = calloc(1, sizeof *job);
    if (!job) {
        aic_fail(error, "out of memory");
        return NULL;
    }
    job->document = cJSON_CreateObject();
    pthread_mutex_init(&job->failed_builds.lock, NULL);
    if (locate(job, name, error) && merge(job, job->path, 0, error) &&
        cases_are_named(job, error) && aic_records_read(job, error)) {
        job->name = name_of(job);
        return job;
    }
    aic_job_close(job);
    return NULL;
}

void aic_job_close(aic_job *job) {
    if (!job)
        return;
    cJSON_Delete(job->document);
    cJSON_Delete(job->cases);
    cJSON_Delete(job->records);
    pthread_mutex_destroy(&job->failed_builds.lock);
    aic_pool_free(&job->failed_builds.pool);
    aic_pool_free(&job->pool);
    free(job);
}

const cJSON *aic_job_case(const aic_job *job, const char *name, aicsim_error *error) {
    aic_pool pool = {0};
    aic_words names = case_names(&pool, job);
    int index = aic_find_name(name, names.items, names.count, "case", error);
    aic_pool_free(&pool);
    return index < 0 ? NULL : cJSON_GetArrayItem(job->cases, index);
}
