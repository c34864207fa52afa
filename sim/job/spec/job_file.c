#include "sim/job/spec/job_file.h"

#include "sim/job/spec/cases.h"
#include "sim/job/spec/model.h"
#include "sim/job/spec/overlay.h"
#include "sim/job/spec/reading.h"
#include "sim/job/spec/schema.h"
#include "sim/job/spec/tensor_settings.h"
#include "sim/util/error.h"
#include "sim/util/files.h"
#include "sim/util/names.h"
#include "sim/util/paths.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define JOB_FILE "job.json"
#define MAX_EXTENSIONS 16

bool aic_is_source(const char *path) {
    static const char *const extensions[] = {".c", ".cpp", ".asc", ".cc", ".cxx", ".cce"};
    for (size_t i = 0; i < sizeof extensions / sizeof *extensions; i++)
        if (aic_ends_with(path, extensions[i]))
            return true;
    return false;
}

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

/* The job.json in such a folder stands for it, and may extend it. */
static bool is_described(aic_job_file *job, const char *path) {
    const char *own = aic_file_identity(&job->pool, job_in(&job->pool, path));
    for (size_t i = 0; own && i < job->sources.count; i++) {
        const char *read = aic_file_identity(&job->pool, job->sources.items[i]);
        own = read && !strcmp(own, read) ? NULL : own;
    }
    return !own && job->folders->takes(path);
}

static const char *own_path(aic_job_file *job, const char *name) {
    return aic_is_folder(name) && !is_described(job, name) ? job_in(&job->pool, name)
                                                           : aic_pool_text(&job->pool, name);
}

/* A built program that lies in the working folder does not hide the shipped one of its name. */
static bool locate(aic_job_file *job, const char *name, aicsim_error *error) {
    job->path = own_path(job, name);
    bool exists = access(job->path, F_OK) == 0;
    if (aic_is_source(job->path) || aic_ends_with(job->path, ".elf"))
        return aic_fail(error, "%s is a kernel; a job file names it and its arguments", name);
    if (!aic_is_bare_name(name) || (exists && aic_is_folder(name)) || is_described(job, name))
        return true;
    const char *shipped = shipped_path(&job->pool, name, error);
    job->is_shipped = shipped != NULL;
    job->path = shipped ? shipped : job->path;
    if (!shipped && aic_is_folder(name))
        return aic_fail(error, "the folder %s has no " JOB_FILE ", and is no operator's folder",
                        name);
    return shipped || exists;
}

static cJSON *read_changes(aic_job_file *job, const char *path, aicsim_error *error) {
    aic_words_add(&job->pool, &job->sources, path);
    aic_words_add(&job->pool, &job->files, path);
    if (!is_described(job, path))
        return aic_document_read(path, &job->pool, &job->files, error);
    cJSON *document = job->folders->describe(path, &job->pool, &job->files, error);
    if (document && aic_check_schema(document, aic_path_in(&job->pool, path, ""), &job->pool,
                                     &job->files, error))
        return document;
    aic_fail_at(error, "%s", path);
    cJSON_Delete(document);
    return NULL;
}

/* In a job file, a bare name is always that of a shipped program. */
static const char *named_path(aic_job_file *job, const char *name, aicsim_error *error) {
    return aic_is_bare_name(name) ? shipped_path(&job->pool, name, error) : own_path(job, name);
}

static bool merge(aic_job_file *job, const char *path, unsigned depth, aicsim_error *error);

static bool merge_base(aic_job_file *job, const char *name, unsigned depth, aicsim_error *error) {
    if (depth == MAX_EXTENSIONS)
        return aic_fail(error, "jobs extend each other more than %d deep", MAX_EXTENSIONS);
    const char *path = named_path(job, name, error);
    return path && merge(job, path, depth + 1, error);
}

static bool merge(aic_job_file *job, const char *path, unsigned depth, aicsim_error *error) {
    cJSON *changes = read_changes(job, path, error);
    if (!changes)
        return false;
    const char *base = aic_member_text(changes, "extends");
    bool ok = !base || merge_base(job, base, depth, error) ||
              (depth == 0 && aic_fail_at(error, "%s: extends", path));
    ok = ok && ((aic_replace_cases(job, changes, error) &&
                 aic_overlay(job->document, changes, !base, error)) ||
                aic_fail_at(error, "%s", path));
    cJSON_Delete(changes);
    return ok;
}

static bool list_step_jobs(aic_job_file *job, aicsim_error *error) {
    const cJSON *step;
    cJSON_ArrayForEach (step, aic_member(job->document, "steps")) {
        const char *name = aic_member_text(step, "job");
        const char *path = name ? named_path(job, name, error) : NULL;
        if (!name)
            aic_fail(error, "a step needs a \"job\"");
        if (!path)
            return aic_fail_at(error, "%s: steps[%zu]", job->path, job->step_jobs.count);
        aic_words_add(&job->pool, &job->step_jobs, path);
    }
    return true;
}

const char *aic_job_stem(aic_pool *pool, const char *path) {
    char *stem = aic_pool_text(pool, path);
    if (aic_ends_with(stem, "/" JOB_FILE) || aic_ends_with(stem, "/"))
        *strrchr(stem, '/') = '\0';
    else if (aic_ends_with(stem, ".json"))
        *strrchr(stem, '.') = '\0';
    return stem;
}

bool aic_job_file_open(aic_job_file *job, const char *name, const aic_folder_reader *folders,
                       aicsim_error *error) {
    *job = (aic_job_file){
        .folders = folders, .document = cJSON_CreateObject(), .originals = cJSON_CreateArray()};
    if (!locate(job, name, error) || !merge(job, job->path, 0, error))
        return false;
    job->name = aic_member_text(job->document, "name");
    job->name = job->name ? job->name : basename(aic_job_stem(&job->pool, job->path));
    return list_step_jobs(job, error);
}

void aic_job_file_close(aic_job_file *job) {
    cJSON_Delete(job->document);
    cJSON_Delete(job->originals);
    aic_pool_free(&job->pool);
}

static bool apply_case(cJSON *document, const aic_case *job_case, aicsim_error *error) {
    return !job_case || (apply_case(document, job_case->base, error) &&
                         aic_overlay(document, job_case->changes, false, error));
}

static bool apply_inputs(cJSON *document, const aic_changes *changes, aic_pool *pool,
                         aicsim_error *error) {
    for (size_t i = 0; i < changes->inputs.count; i++) {
        const char *path,
            *name = aic_split_pair(pool, changes->inputs.items[i], "--in", &path, error);
        if (!name || !aic_overlay_input(document, name, aic_literal_path(pool, path), 0, error))
            return false;
    }
    for (size_t i = 0; i < changes->supplied.count; i++)
        if (!aic_overlay_input(document, changes->supplied.items[i], NULL, i, error))
            return false;
    return true;
}

bool aic_specify(aic_job_spec *spec, const aic_job_file *job, const aic_changes *changes,
                 aic_pool *pool, aicsim_error *error) {
    cJSON *document = aic_required(cJSON_Duplicate(job->document, true));
    bool ok = apply_case(document, changes->job_case, error) &&
              aic_overlay_model(document, changes->model, pool, error) &&
              apply_inputs(document, changes, pool, error) &&
              aic_overlay_settings(document, changes->settings, pool, error) &&
              aic_grow_counted_lists(document, error) && aic_read_spec(spec, document, pool, error);
    cJSON_Delete(document);
    return ok;
}

static bool names_a_chip(const char *path, const char *name, unsigned depth);

/* A chip file and a job may both be no more than a name and what they extend. */
static bool is_job_at(const char *path, unsigned depth) {
    static const char *const telling_keys[] = {"kernel", "args",  "cases",   "parameters",
                                               "matrix", "steps", "operator"};
    size_t bytes;
    char *text = aic_read_file(path, AIC_MAX_JSON_BYTES, &bytes, NULL);
    cJSON *document = text ? cJSON_ParseWithOpts(text, NULL, true) : NULL;
    const char *base = cJSON_GetStringValue(cJSON_GetObjectItem(document, "extends"));
    bool is_job = !document || (base && !names_a_chip(path, base, depth));
    for (size_t i = 0; i < sizeof telling_keys / sizeof *telling_keys; i++)
        is_job |= cJSON_HasObjectItem(document, telling_keys[i]) &&
                  !cJSON_HasObjectItem(document, "status");
    cJSON_Delete(document);
    free(text);
    return is_job;
}

/* Other tools' files, such as tsconfig.json, extend each other too, and count as chips here. */
static bool names_a_chip(const char *path, const char *name, unsigned depth) {
    for (size_t i = 0; aicsim_chip_builtin(i); i++)
        if (!strcasecmp(name, aicsim_chip_builtin(i)))
            return true;
    aic_pool pool = {0};
    bool is_chip = !aic_is_bare_name(name) && depth < MAX_EXTENSIONS &&
                   !is_job_at(aic_path_in(&pool, aic_folder_of(&pool, path), name), depth + 1);
    aic_pool_free(&pool);
    return is_chip;
}

/* A file that is not even JSON is taken for a job, so that a slip cannot turn tests off. */
bool aic_looks_like_job(const char *path) {
    return aic_ends_with(path, "/" JOB_FILE) || is_job_at(path, 0);
}
