/* What an operator's own CMake files, and its repository's table of operators, say of its build. */
#ifndef AIC_OPERATOR_BUILD_FILES_H
#define AIC_OPERATOR_BUILD_FILES_H

#include "sim/job/operator/project/repository.h"

typedef struct {
    const char *tiling_folder; /* in op_host, for this chip; NULL if it is not said */
    const char *kernel_file;   /* in op_kernel; likewise */
    aic_words dependencies;    /* the folders of other operators, each as the end of a path */
    aic_words tiling_sources;  /* likewise, among words that are no paths */
    aic_words kernel_options;
} aic_build_settings;

/* `type` may be NULL. Adds the files that it has read to `files`. */
aic_build_settings aic_read_build_files(aic_repository *repository, const char *type,
                                        aic_words *files);

#endif
