/* Decides when the machine stops for gdb, and for which thread. */
#include "sim/observe/gdb/session.h"

#include "isa/riscv/decode.h"
#include "sim/observe/inspect/debug.h"
#include "sim/observe/inspect/text.h"
#include "sim/util/error.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define INSTRUCTIONS_PER_POLL 65536
#define THREADS_PER_CORE 2

static aic_gdb_thread *scalar_thread(const aic_gdb *gdb, const aic_core *core) {
    return &gdb->threads[(size_t)core->id * THREADS_PER_CORE];
}

static aic_gdb_thread *function_thread(const aic_gdb *gdb, const aic_core *core) {
    return scalar_thread(gdb, core) + 1;
}

static bool has_breakpoint(const aic_gdb *gdb, uint32_t pc) {
    for (size_t i = 0; i < gdb->breakpoint_count; i++)
        if (gdb->breakpoints[i] == pc)
            return true;
    return false;
}

static void stop(aic_gdb_thread *thread, aic_gdb_signal signal) {
    aic_gdb *gdb = thread->gdb;
    bool awaits_reply = gdb->is_resumed;
    thread->is_at_breakpoint = !thread->shown_pc && has_breakpoint(gdb, thread->hart->pc);
    gdb->stopped = gdb->selected = thread;
    gdb->signal = signal;
    gdb->is_resumed = gdb->holds_others = false;
    gdb->stepping = NULL;
    if (awaits_reply)
        aic_gdb_send_stop(gdb);
    gdb->has_new_image = false;
    aic_gdb_serve(gdb);
    aic_preview_free(gdb->preview);
    gdb->preview = NULL;
}

static uint32_t next_pc(const aic_gdb_thread *thread) {
    const aic_image *image = thread->core->image;
    size_t word = (thread->hart->pc - AIC_CODE_BASE) / sizeof(uint32_t);
    aic_npu_instruction npu;
    unsigned words = word < image->code_words
                         ? aic_npu_decode(image->code + word, image->code_words - word, &npu)
                         : 0;
    return thread->hart->pc + sizeof(uint32_t) * (words ? words : 1);
}

/* To leave a breakpoint, gdb lifts it, steps that thread alone, and will hear from no other. The
 * machine cannot hold the others back without changing its timing. So when one of them has to stop
 * while that instruction still waits, the step is said to have ended. */
static void end_lone_step(aic_gdb *gdb) {
    aic_gdb_thread *thread = gdb->stepping;
    if (!gdb->holds_others || !thread || !thread->hart)
        return;
    if (thread->hart->pc == thread->seen_pc)
        thread->shown_pc = next_pc(thread);
    stop(thread, AIC_GDB_TRAP);
}

static bool is_lifted_breakpoint(const aic_gdb *gdb, uint32_t pc) {
    return gdb->stepping && gdb->stepping->is_at_breakpoint && gdb->stepping->seen_pc == pc;
}

static void stop_if_at_breakpoint(aic_gdb_thread *thread, uint32_t pc) {
    aic_gdb *gdb = thread->gdb;
    if (gdb->holds_others && gdb->stepping && gdb->stepping->is_at_breakpoint &&
        (is_lifted_breakpoint(gdb, pc) || has_breakpoint(gdb, pc)))
        end_lone_step(gdb);
    if (!gdb->holds_others && has_breakpoint(gdb, pc))
        stop(thread, AIC_GDB_TRAP);
}

/* Stops for a cause of the machine's own, whatever gdb was doing. */
static void break_in(aic_gdb_thread *thread, aic_gdb_signal signal) {
    if (thread->gdb->stepping != thread)
        end_lone_step(thread->gdb);
    stop(thread, signal);
}

static void look(aic_probe *probe, const aic_hart *hart) {
    aic_gdb_thread *thread = (aic_gdb_thread *)probe;
    aic_gdb *gdb = thread->gdb;
    if (!aic_link_is_open(&gdb->link))
        thread->hart->probe = NULL;
    if (!thread->hart->probe ||
        (hart->pc == thread->seen_pc && hart->instructions == thread->seen_count))
        return;
    bool was_shown = thread->shown_pc == hart->pc;
    thread->seen_pc = hart->pc;
    thread->seen_count = hart->instructions;
    thread->shown_pc = 0;
    if (was_shown)
        return;
    if (gdb->has_new_image || gdb->stepping == thread)
        stop(thread, AIC_GDB_TRAP);
    else if (++gdb->instructions % INSTRUCTIONS_PER_POLL == 0 &&
             aic_link_is_interrupted(&gdb->link))
        break_in(thread, AIC_GDB_INTERRUPT);
    else
        stop_if_at_breakpoint(thread, hart->pc);
}

static void begin_thread(aic_gdb *gdb, aic_gdb_thread *thread, aic_core *core, aic_hart *hart) {
    if (core->image != gdb->image || !aic_link_is_open(&gdb->link))
        return;
    *thread = (aic_gdb_thread){.probe = {look}, .gdb = gdb, .core = core, .hart = hart};
    hart->probe = &thread->probe;
}

static void end_thread(aic_gdb_thread *thread) {
    if (thread->hart)
        thread->hart->probe = NULL;
    thread->hart = NULL;
}

static void launch_begun(aic_observer *self, const aic_launch *launch) {
    aic_gdb *gdb = (aic_gdb *)self;
    const aicsim_options *options = &gdb->machine->options;
    const aic_group *group = launch->groups;
    const aic_image *image = group->cores[gdb->prefers_cube ? 0 : group->core_count - 1]->image;
    gdb->has_new_image = image != gdb->image;
    gdb->image = image;
    gdb->has_shown_fault = false;
    if (gdb->has_new_image) {
        gdb->breakpoint_count = gdb->file_bytes = 0;
        free(gdb->file);
        gdb->file = NULL;
    }
    if (gdb->link.listener < 0)
        return;
    if (options->gdb_waits)
        options->gdb_waits(gdb->link.port);
    aic_link_accept(&gdb->link);
}

static void launch_ended(aic_observer *self, const aic_launch *launch, bool completed) {
    (void)launch;
    aic_gdb *gdb = (aic_gdb *)self;
    (void)completed;
    for (size_t i = 0; i < gdb->thread_count; i++)
        end_thread(&gdb->threads[i]);
    gdb->stepping = NULL;
    gdb->holds_others = false;
}

static void block_begun(aic_observer *self, aic_core *core, uint64_t cycle) {
    aic_gdb *gdb = (aic_gdb *)self;
    (void)cycle;
    begin_thread(gdb, scalar_thread(gdb, core), core, &core->hart);
}

static void block_ended(aic_observer *self, aic_core *core, uint64_t cycle) {
    aic_gdb *gdb = (aic_gdb *)self;
    aic_gdb_thread *thread = scalar_thread(gdb, core);
    (void)cycle;
    if (gdb->stepping != thread)
        return;
    thread->shown_pc = AIC_EXIT_ADDRESS;
    stop(thread, AIC_GDB_TRAP);
}

static void show_fault(aic_gdb_thread *thread, const char *message, aic_place place) {
    aic_gdb *gdb = thread->gdb;
    char *text = NULL;
    size_t bytes;
    FILE *out = open_memstream(&text, &bytes);
    gdb->has_shown_fault = true;
    if (out) {
        aic_print_site(out, place.core, place.site);
        fprintf(out, ": error on %s: %s\n", place.core->name, message);
        fclose(out);
    }
    if (text && gdb->is_resumed)
        aic_gdb_say(gdb, text);
    free(text);
    break_in(thread, AIC_GDB_ABORT);
}

static void function_begun(aic_observer *self, aic_core *core, const aic_function_run *run) {
    aic_gdb *gdb = (aic_gdb *)self;
    gdb->function = run;
    gdb->function_core = core;
    begin_thread(gdb, function_thread(gdb, core), core, run->hart);
}

/* A step out of a function ends in its core's scalar unit, wherever that has come to. */
static void leave_function(aic_gdb *gdb, const aic_core *core) {
    aic_gdb_thread *thread = function_thread(gdb, core);
    if (gdb->stepping == thread)
        end_lone_step(gdb);
    end_thread(thread);
    if (gdb->stepping == thread)
        stop(scalar_thread(gdb, core), AIC_GDB_NO_SIGNAL);
}

static void function_ended(aic_observer *self, aic_core *core, const aic_function_run *run) {
    aic_gdb *gdb = (aic_gdb *)self;
    aic_gdb_thread *thread = function_thread(gdb, core);
    if (thread->hart && run->footprint->is_rejected && aic_is_running(gdb->machine))
        show_fault(thread, run->footprint->reason,
                   (aic_place){core, aic_hart_site(run->hart), NULL});
    leave_function(gdb, core);
    gdb->function = NULL;
    gdb->function_core = NULL;
}

/* A core's SIMT threads take turns in one of gdb's. A step stays with the one that it began in, but
 * the others must not slip past a breakpoint that gdb has lifted for it. */
static void thread_step(aic_observer *self, aic_core *core, aic_hart *hart) {
    aic_gdb *gdb = (aic_gdb *)self;
    aic_gdb_thread *thread = function_thread(gdb, core);
    uint32_t number = aic_current_thread(core->threads);
    if (thread->hart != hart)
        begin_thread(gdb, thread, core, hart);
    if (!thread->hart || (gdb->stepping == thread && number != thread->simt_thread &&
                          !is_lifted_breakpoint(gdb, hart->pc)))
        return;
    thread->simt_thread = number;
    look(&thread->probe, hart);
}

static void threads_ordered(aic_observer *self, aic_core *core, const aic_thread_event *event) {
    if (event->kind == AIC_THREADS_END)
        leave_function((aic_gdb *)self, core);
}

/* The core's innermost thread, or failing that one of its block's. */
static aic_gdb_thread *thread_for(const aic_gdb *gdb, const aic_core *core) {
    if (function_thread(gdb, core)->hart)
        return function_thread(gdb, core);
    for (uint32_t i = 0; i < core->group->core_count && core->image != gdb->image; i++)
        core = core->group->cores[i];
    return scalar_thread(gdb, core);
}

static void stop_at_fault(aic_observer *self, const aic_finding *finding, FILE *out) {
    aic_gdb *gdb = (aic_gdb *)self;
    (void)out;
    if (gdb->has_shown_fault || !aic_link_is_open(&gdb->link) || finding->place_count == 0)
        return;
    aic_gdb_thread *thread = thread_for(gdb, finding->places[0].core);
    if (thread->hart)
        show_fault(thread, finding->message, finding->places[0]);
}

void aic_finish_gdb(aic_gdb *gdb) {
    if (gdb->is_resumed)
        aic_link_send(&gdb->link, aic_findings_errors(gdb->machine->findings) ? "W03" : "W00",
                      strlen("W00"));
    gdb->is_resumed = false;
    aic_link_close(&gdb->link);
}

static void destroy(aic_observer *self) {
    aic_gdb *gdb = (aic_gdb *)self;
    aic_finish_gdb(gdb);
    free(gdb->threads);
    free(gdb->file);
    free(gdb);
}

bool aic_attach_gdb(aicsim *machine, aicsim_error *error) {
    const char *text = machine->options.gdb;
    char *rest;
    unsigned long port = strtoul(text, &rest, 10);
    if (!isdigit((unsigned char)*text) || port > UINT16_MAX ||
        (*rest && strcmp(rest, ":cube") != 0))
        return aic_fail(error, "gdb takes a port up to %d, and then perhaps ':cube', not '%s'",
                        UINT16_MAX, text);
    aic_gdb *gdb = machine->gdb = calloc(1, sizeof *gdb);
    if (!gdb)
        return aic_fail(error, "the host is out of memory");
    gdb->observer = (aic_observer){.launch_begun = launch_begun,
                                   .launch_ended = launch_ended,
                                   .block_begun = block_begun,
                                   .block_ended = block_ended,
                                   .function_begun = function_begun,
                                   .function_ended = function_ended,
                                   .thread_step = thread_step,
                                   .threads_ordered = threads_ordered,
                                   .explain = stop_at_fault,
                                   .is_thorough = true,
                                   .destroy = destroy};
    gdb->machine = machine;
    gdb->prefers_cube = *rest;
    gdb->thread_count = (size_t)machine->core_count * THREADS_PER_CORE;
    gdb->threads = calloc(gdb->thread_count, sizeof *gdb->threads);
    aic_add_observer(machine, &gdb->observer);
    return aic_link_listen(&gdb->link, port, error) &&
           (gdb->threads || aic_fail(error, "the host is out of memory"));
}
