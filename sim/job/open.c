#include "sim/job/open.h"

#include "sim/job/operator/operator.h"
#include "sim/job/tensor/archive.h"
#include "sim/util/error.h"
#include "sim/util/paths.h"

#include <stdlib.h>

#define MAX_STEP_DEPTH 8

static aic_job *open_job(const char *name, unsigned depth, aicsim_error *error);

static bool open_steps(aic_job *job, unsigned depth, aicsim_error *error) {
    aic_job_file *file = &job->file;
    job->steps = aic_pool_array(&file->pool, file->step_jobs.count, sizeof(aic_job *));
    for (size_t i = 0; i < file->step_jobs.count; i++) {
        if (depth == MAX_STEP_DEPTH)
            return aic_fail(error, "jobs are steps of each other more than %d deep",
                            MAX_STEP_DEPTH);
        if (!(job->steps[i] = open_job(file->step_jobs.items[i], depth + 1, error)))
            return depth == 0 && aic_fail_at(error, "%s: steps[%zu]", file->path, i);
        aic_words_add_all(&file->pool, &file->sources, job->steps[i]->file.sources);
        aic_words_add_all(&file->pool, &file->files, job->steps[i]->file.files);
    }
    return true;
}

static void index_files(aic_job *job) {
    aic_pool *pool = &job->file.pool;
    aic_words_add(pool, &job->file.files, job->records.path);
    for (const char **path = job->file.files.items; *path; path++) {
        const char *archive = aic_archive_path(pool, *path);
        *path = archive ? archive : *path;
        const char *identity = aic_file_identity(pool, *path);
        if (identity)
            aic_map_put(pool, &job->own_files, identity, *path);
    }
}

static aic_job *open_job(const char *name, unsigned depth, aicsim_error *error) {
    aic_job *job = aic_required(calloc(1, sizeof *job));
    job->operator_frontend = &aic_operator_frontend;
    pthread_mutex_init(&job->failed_builds.lock, NULL);
    if (aic_job_file_open(&job->file, name, &aic_operator_folders, error) &&
        aic_records_open(&job->records, job->file.path, error) && open_steps(job, depth, error)) {
        index_files(job);
        return job;
    }
    aic_job_close(job);
    return NULL;
}

aic_job *aic_job_open(const char *name, aicsim_error *error) {
    return open_job(name, 0, error);
}

void aic_job_close(aic_job *job) {
    if (!job)
        return;
    for (aic_job **step = job->steps; step && *step; step++)
        aic_job_close(*step);
    pthread_mutex_destroy(&job->failed_builds.lock);
    aic_pool_free(&job->failed_builds.pool);
    aic_records_close(&job->records);
    aic_job_file_close(&job->file);
    free(job);
}
