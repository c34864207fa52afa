/* The command line of `aicsim`. An option is a member here and a row in options.c. */
#ifndef AIC_COMMANDS_OPTIONS_H
#define AIC_COMMANDS_OPTIONS_H

#include "sim/job/open.h"
#include "sim/job/run/run.h"

/* Sets of the commands that take an option. */
enum {
    AIC_RUN = 1,
    AIC_CHECK = 2,
    AIC_EXEC = 4,
    AIC_SWEEP = 8,
    AIC_TUNE = 16,
    AIC_MERGE = 32,
    AIC_DISASM = 64,
    AIC_CHIPS = 128,
    AIC_COMPARE = 256,
    AIC_CALIBRATE = 512
};

typedef struct {
    aic_pool pool;
    aic_words words;     /* as they were typed, from the command's name on */
    aic_words operands;  /* what is not an option */
    aic_request request; /* its targets are the files that the options name for writing */
    aic_words given;     /* the names of the options that were typed */
    bool wants_help;

    const char *start;
    const char *case_name;
    aic_words case_patterns;
    aic_words printed_tensors;
    aic_words suppressed;
    aic_words dumps;
    const char *json;
    const char *junit;
    const char *html;

    aic_words varied;
    unsigned samples, searched;
    aic_words limits;
    const char *objective;
    uint64_t seed;
    const char *shard;
    const char *csv;
    bool tunes;
    unsigned budget;
    const char *save;
} aic_options;

/* `words` starts with the command's name. */
bool aic_parse_options(aic_options *options, unsigned command, int count, char **words,
                       aicsim_error *error);
void aic_print_options(unsigned command, FILE *out);

#endif
