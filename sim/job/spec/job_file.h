/* A job file, merged with the jobs that it extends. Threads may share one. */
#ifndef AIC_JOB_SPEC_JOB_FILE_H
#define AIC_JOB_SPEC_JOB_FILE_H

#include "sim/job/spec/spec.h"

struct cJSON;

typedef struct aic_case {
    const char *name;
    bool is_weighted;
    /* These two are only for this folder. */
    const struct aic_case *base;
    const struct cJSON *changes;
} aic_case;

typedef struct {
    aic_case *items;
    size_t count;
} aic_cases;

/* Lets a folder stand for a job, as an operator's does. */
typedef struct {
    bool (*takes)(const char *folder);
    /* What a job file in that folder would hold. Adds the files that it has read to `files`. */
    struct cJSON *(*describe)(const char *folder, aic_pool *pool, aic_words *files,
                              aicsim_error *error);
} aic_folder_reader;

typedef struct {
    aic_pool pool;
    const char *path;
    const char *name;
    bool is_shipped; /* it was asked for by a program's name */
    aic_cases cases;
    aic_words sources;   /* its file, and those that it extends */
    aic_words files;     /* every path that it or its cases name */
    aic_words step_jobs; /* for each step, what aic_job_file_open takes */
    /* These are only for this folder. */
    const aic_folder_reader *folders;
    struct cJSON *document;  /* as aic_overlay leaves it, without the cases */
    struct cJSON *originals; /* what the cases point into */
} aic_job_file;

/* `name` is a job file, a folder that holds job.json or that `folders` takes, or a shipped program.
 * Close it even if this fails. */
bool aic_job_file_open(aic_job_file *job, const char *name, const aic_folder_reader *folders,
                       aicsim_error *error);
void aic_job_file_close(aic_job_file *job);

/* What one run changes in a job. */
typedef struct {
    const aic_case *job_case; /* NULL for the job as it stands */
    aic_words settings;       /* each KEY=VALUE */
    aic_words inputs;         /* each NAME=FILE */
    aic_words supplied;       /* the names of the inputs that the caller has in memory */
    const char *model;
} aic_changes;

bool aic_specify(aic_job_spec *spec, const aic_job_file *job, const aic_changes *changes,
                 aic_pool *pool, aicsim_error *error);

static inline const char *aic_case_name(const aic_case *job_case) {
    return job_case ? job_case->name : NULL;
}

const aic_case *aic_find_case(aic_cases cases, const char *name, aicsim_error *error);
/* The path of a job file without ".json" or "/job.json". */
const char *aic_job_stem(aic_pool *pool, const char *path);
aic_words aic_shipped_programs(aic_pool *pool);
/* Whether the name is that of a C or Ascend C file. */
bool aic_is_source(const char *path);
/* Whether a JSON file that lies among chip files, reports and the like is meant as a job. */
bool aic_looks_like_job(const char *path);

#endif
