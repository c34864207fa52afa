#include "sdk/compiler/process.h"

#include "sdk/compiler/messages.h"
#include "sim/util/process.h"
#include "sim/util/threads.h"

#include <stdlib.h>

struct step {
    aic_process process;
    aicsim_error failure;
    bool has_ended, is_ok;
    step *next;
};

/* In the order in which they started. */
static step *first_step, **last_link = &first_step;
static unsigned running_count;
static bool is_verbose;

void show_commands(void) {
    is_verbose = true;
}

bool succeeds(step *s) {
    if (!s->has_ended) {
        s->is_ok = aic_process_wait(&s->process, &driver_pool, &s->failure);
        s->has_ended = true;
        running_count--;
    }
    return s->is_ok;
}

static void wait_until_at_most(unsigned count) {
    for (step *s = first_step; running_count > count; s = s->next)
        succeeds(s);
}

step *start_in(const char *folder, aic_words command) {
    wait_until_at_most(aic_usable_threads(0));
    if (is_verbose)
        fprintf(stderr, "%s\n", aic_words_join(&driver_pool, command, " "));
    step *s = allocate(sizeof *s);
    if (!aic_process_start(&s->process, &(aic_command){command, .folder = folder}, &s->failure))
        die("%s", s->failure.message);
    running_count++;
    *last_link = s;
    last_link = &s->next;
    return s;
}

step *start(aic_words command) {
    return start_in(NULL, command);
}

const char *messages_of(step *s) {
    succeeds(s);
    return s->process.said;
}

void finish(step *s) {
    pass_on_messages(messages_of(s));
    if (s->is_ok)
        return;
    if (s->process.signal)
        die("%s", s->failure.message);
    if (!*s->process.said)
        die("%s failed without a message; is %s full?", s->process.program, scratch_folder());
    exit(AICSIM_BAD_INPUT);
}

static void remove_scratch_folder(void) {
    wait_until_at_most(0);
    aic_remove_folder(scratch_folder());
}

const char *scratch_folder(void) {
    static const char *folder;
    if (folder)
        return folder;
    aicsim_error error;
    if (!(folder = aic_make_scratch_folder(&driver_pool, "aicsim-cc", &error)))
        die("%s", error.message);
    folder = aic_absolute_path(&driver_pool, folder);
    atexit(remove_scratch_folder);
    return folder;
}

const char *scratch_file(const char *suffix) {
    static unsigned count;
    return format("%s/%u%s", scratch_folder(), ++count, suffix);
}
