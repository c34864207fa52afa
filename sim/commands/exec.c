#include "sim/commands/exec.h"

#include "sim/commands/commands.h"
#include "sim/util/error.h"
#include "sim/util/paths.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Mistakes are better found before the program has done half of its work. */
static bool check_options(aic_options *options, aicsim_error *error) {
    const aic_request *request = &options->request;
    aic_words sources = {0};
    aic_words_add_all(&options->pool, &sources, options->operands);
    if (request->chip)
        aic_words_add(&options->pool, &sources, request->chip);
    if (!aic_check_targets(request->targets, sources, error))
        return false;
    /* The default chip depends on the program's kernels. */
    if (!request->chip)
        return true;
    aicsim_chip *chip = aic_open_chip(request->chip, request->settings, error);
    aicsim_chip_close(chip);
    return chip != NULL;
}

static bool hand_over(aic_options *options) {
    aic_pool *pool = &options->pool;
    cJSON *words = cJSON_CreateArray();
    cJSON_AddItemToArray(words, cJSON_CreateString(aic_absolute_path(pool, ".")));
    for (size_t i = 1; i < options->words.count - options->operands.count; i++)
        cJSON_AddItemToArray(words, cJSON_CreateString(options->words.items[i]));
    const char *text = aic_pool_adopt(pool, cJSON_PrintUnformatted(words));
    cJSON_Delete(words);
    return setenv(AIC_EXEC_VARIABLE, text, true) == 0;
}

aicsim_status aic_command_exec(aic_options *options, aicsim_error *error) {
    if (!check_options(options, error))
        return AICSIM_BAD_INPUT;
    const char *program = options->operands.items[0];
    signal(SIGXFSZ, SIG_DFL);
    if (hand_over(options))
        execvp(program, (char *const *)options->operands.items);
    bool is_here = errno == ENOENT && !strchr(program, '/') && access(program, X_OK) == 0;
    if (is_here)
        aic_fail(error, "%s is not on PATH; did you mean ./%s?", program, program);
    else
        aic_fail(error, "cannot run %s: %s", program, strerror(errno));
    return AICSIM_BAD_INPUT;
}
