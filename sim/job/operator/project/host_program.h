/* Builds a program from an operator's host code and libaicsim_operator, and asks it questions. */
#ifndef AIC_OPERATOR_HOST_PROGRAM_H
#define AIC_OPERATOR_HOST_PROGRAM_H

#include "sim/job/operator/project/repository.h"
#include "sim/util/json.h"

#include <stdio.h>

typedef struct {
    aic_repository *repository;
    aic_words includes, options; /* the job's folders, and its macros */
    FILE *diagnostics;
    aic_words sources, objects; /* so far */
    aic_words files;            /* that they were made from */
} aic_host_build;

/* A source that is only guessed to be needed is left out if it does not compile. */
bool aic_compile_host_sources(aic_host_build *build, aic_words sources, bool are_guesses,
                              aicsim_error *error);
/* Compiles whatever else of the repository the objects call. */
bool aic_link_host_program(aic_host_build *build, const char *program, aicsim_error *error);

/* Returns the reply, for the caller to delete. The program's log goes to `log` unless that is NULL.
 * sdk/host/operator reads the request. */
cJSON *aic_ask_host_program(const char *program, const cJSON *request, FILE *log,
                            aicsim_error *error);

#endif
