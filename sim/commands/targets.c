/* What is wrong with the options should be said before the run, which may be long. */
#include "sim/commands/commands.h"
#include "sim/util/error.h"
#include "sim/util/paths.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MAX_SHARDS 1000000

static bool is_given(const aic_options *options, const char *names, size_t length) {
    for (size_t i = 0; i < options->given.count; i++)
        if (strlen(options->given.items[i]) == length &&
            !strncmp(options->given.items[i], names, length))
            return true;
    return false;
}

/* The first of the names in the text, each of which starts with "--", that was given; or NULL. */
static const char *next_given(const aic_options *options, const char *text) {
    for (; (text = strstr(text, "--")); text += 2)
        if (is_given(options, text + 2, strcspn(text + 2, " ")))
            return text;
    return NULL;
}

void aic_note_ignored(const aic_options *options, const char *names, const char *reason) {
    for (; (names = next_given(options, names)); names += 2)
        fprintf(stderr, "aicsim: warning: %.*s has no effect %s\n", (int)strcspn(names, " "), names,
                reason);
}

void aic_note_idle_options(const aic_options *options, unsigned command) {
    static const struct {
        unsigned commands;
        const char *names, *reason;
    } rules[] = {{AIC_RUN | AIC_CHECK, "--trace-cores --trace-cycles", "without --trace or --html"},
                 {AIC_RUN, "--log-type", "without --log"},
                 {AIC_RUN | AIC_CHECK, "--out", "with --timing-only"},
                 {AIC_SWEEP, "--budget --suppress", "without --tune"},
                 {AIC_SWEEP, "--seed", "without --samples or --search or --tune"}};
    for (size_t i = 0; i < sizeof rules / sizeof *rules; i++)
        if (rules[i].commands & command &&
            !next_given(options, rules[i].reason) == aic_starts_with(rules[i].reason, "without"))
            aic_note_ignored(options, rules[i].names, rules[i].reason);
}

bool aic_read_shard(const aic_options *options, size_t *shard, size_t *count, aicsim_error *error) {
    const char *text = options->shard ? options->shard : "0/1";
    char *slash, *end = "";
    *shard = strtoull(text, &slash, 10);
    *count = slash != text && *slash == '/' ? strtoull(slash + 1, &end, 10) : 0;
    return (!*end && *shard < *count && *count <= MAX_SHARDS) ||
           aic_fail(error, "--shard takes I/N, with I from 0 to N-1, not '%s'", text);
}

static bool can_write_in(const char *folder, aicsim_error *error) {
    return aic_make_folder(folder, error) &&
           (access(folder, W_OK) == 0 ||
            aic_fail(error, "cannot write in %s: %s", folder, strerror(errno)));
}

static bool prepare(aic_options *options, const char *target, aicsim_error *error) {
    if (!strcmp(target, "-"))
        return target == options->request.machine.log ||
               aic_fail(error, "only --log takes - for the standard output; name a file");
    if (aic_is_folder(target))
        return aic_fail(error, "cannot write %s: it is a folder", target);
    const char *folder = aic_folder_of(&options->pool, target);
    return access(target, F_OK) == 0 || can_write_in(*folder ? folder : ".", error);
}

/* A device such as /dev/null may take several. */
static bool is_repeated(aic_words targets, size_t index) {
    for (size_t i = 0; i < index; i++)
        if (!strcmp(targets.items[i], targets.items[index]))
            return strncmp(targets.items[i], "/dev/", strlen("/dev/")) != 0;
    return false;
}

bool aic_prepare_targets(aic_options *options, aicsim_error *error) {
    const aic_request *request = &options->request;
    for (size_t i = 0; i < request->targets.count; i++) {
        if (is_repeated(request->targets, i))
            return aic_fail(error, "two options would write %s", request->targets.items[i]);
        if (!prepare(options, request->targets.items[i], error))
            return false;
    }
    return !request->out_folder || request->machine.timing_only ||
           can_write_in(request->out_folder, error);
}
