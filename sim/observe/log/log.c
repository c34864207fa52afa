/* The log: an entry for each NPU instruction, with what it wrote. */
#include "sim/engine/engine.h"
#include "sim/engine/simt_function.h"
#include "sim/engine/vector_function.h"
#include "sim/observe/inspect/debug.h"
#include "sim/observe/inspect/text.h"
#include "sim/observe/log/log_order.h"
#include "sim/observe/log/log_text.h"
#include "sim/util/error.h"
#include "sim/util/files.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* When and where something happened. */
typedef struct {
    const aic_core *core;
    aic_pipe pipe;
    aic_site site;
    uint64_t sequence;
    uint64_t start, end;
} occasion;

typedef struct aic_instruction_log {
    aic_observer observer;
    aicsim *machine;
    aic_output file; /* its path is NULL if the log goes to the machine's `print` */
    aic_type bits_type;
    aic_log_order order;
    bool is_incomplete; /* the host ran out of memory */

    char *text; /* of the entry being made */
    size_t text_bytes;
    occasion last_step;
    aic_footprint footprint; /* of the effect being taken */
    uint64_t known_results[AIC_BANK_SLOTS];
    uint8_t *known_ub; /* during a vector function */
} aic_instruction_log;

static void print_occasion(FILE *out, const occasion *when) {
    char cycles[48], core[AIC_CORE_LABEL_BYTES];
    if (when->start == when->end)
        snprintf(cycles, sizeof cycles, "%" PRIu64, when->start);
    else
        snprintf(cycles, sizeof cycles, "%" PRIu64 "..%" PRIu64, when->start, when->end);
    aic_core_label(&when->core->machine->chip, when->core->id, core);
    fprintf(out, "%-12s %s %-4s ", cycles, core, aic_pipe_source_names[when->pipe]);
    aic_print_site(out, when->core, when->site);
    fputc(' ', out);
}

static aic_log_entry entry_for(const occasion *when, char *text) {
    return (aic_log_entry){when->end, when->core->id, when->sequence, when->pipe, text};
}

/* NULL if the host is out of memory. */
static FILE *begin_entry(aic_instruction_log *log, const occasion *when) {
    FILE *out = open_memstream(&log->text, &log->text_bytes);
    log->is_incomplete |= !out;
    if (out)
        print_occasion(out, when);
    return out;
}

/* Nothing that is still to come completes before the machine's cycle. */
static void end_entry(aic_instruction_log *log, FILE *out, const occasion *when) {
    if (fclose(out) != 0 || !log->text ||
        !aic_log_order_add(&log->order, entry_for(when, log->text)))
        log->is_incomplete = true;
    if (aic_log_order_is_due(&log->order))
        aic_log_order_write(&log->order, log->file.stream, log->machine->now);
}

static void launch_begun(aic_observer *self, const aic_launch *launch) {
    aic_instruction_log *log = (aic_instruction_log *)self;
    fprintf(log->file.stream, "launch of %s on %s, blocks=%u\n", launch->entry->name,
            log->machine->chip.name, launch->config->blocks);
}

static void launch_ended(aic_observer *self, const aic_launch *launch, bool completed) {
    (void)launch;
    aic_instruction_log *log = (aic_instruction_log *)self;
    aic_log_order_write(&log->order, log->file.stream, AIC_NEVER);
    if (!completed)
        fputs("the launch was stopped by a fault\n", log->file.stream);
    fflush(log->file.stream);
}

static const aic_slot *slot_of(const aic_op *op) {
    return (const aic_slot *)((const char *)op - offsetof(aic_slot, op));
}

static bool awaits_effect(const aic_op *op) {
    aic_row_kind kind = aic_table[op->operation].kind;
    return kind == AIC_ROW_EAGER ? !aic_is_vector_function(op) && !aic_is_simt_function(op)
                                 : kind == AIC_ROW_QUEUED && slot_of(op)->has_effect;
}

/* A signal is given only when the earlier work of its pipe is complete. */
static uint64_t completion_of(const aic_step *step) {
    unsigned row = step->op->operation;
    bool signals = row == AIC_OP_set_flag || row == AIC_OP_cross_set || row == AIC_OP_unlock;
    return signals ? aic_work_done(step) : step->end;
}

static void note_step(aic_observer *self, const aic_step *step) {
    aic_instruction_log *log = (aic_instruction_log *)self;
    const aic_op *op = step->op;
    occasion when = {step->core,   step->pipe,  op->site,
                     op->sequence, step->start, completion_of(step)};
    log->last_step = when;
    FILE *out = awaits_effect(op) ? NULL : begin_entry(log, &when);
    if (!out)
        return;
    aic_log_instruction(out, step->core, op, step->footprint);
    end_entry(log, out, &when);
}

static void before_effect(aic_observer *self, aic_core *core, const aic_op *op) {
    aic_instruction_log *log = (aic_instruction_log *)self;
    /* A vector function has no footprint yet, and is logged instruction by instruction. */
    log->is_incomplete |=
        !aic_footprint_of(op, &core->memory, &log->footprint) && !aic_is_vector_function(op);
    memcpy(log->known_results, core->memory.results, sizeof log->known_results);
}

static void after_effect(aic_observer *self, aic_core *core, const aic_op *op) {
    aic_instruction_log *log = (aic_instruction_log *)self;
    const aic_slot *slot = slot_of(op);
    occasion when = {core,     aic_table[op->operation].pipe, op->site, op->sequence, slot->start,
                     slot->end};
    /* An effect that is taken at once comes before the slot has its cycles. */
    if (log->last_step.core == core && log->last_step.sequence == op->sequence)
        when = log->last_step;
    FILE *out = log->footprint.is_rejected ? NULL : begin_entry(log, &when);
    if (!out)
        return;
    aic_log_instruction(out, core, op, &log->footprint);
    aic_log_writes(out, core, op, &log->footprint, log->bits_type);
    aic_log_changed_results(out, core, log->known_results);
    end_entry(log, out, &when);
}

static void note_scalar_access(aic_observer *self, const aic_scalar_event *event) {
    aic_instruction_log *log = (aic_instruction_log *)self;
    occasion when = {event->core,     AIC_PIPE_S,   event->site,
                     event->sequence, event->cycle, event->cycle};
    FILE *out = begin_entry(log, &when);
    if (!out)
        return;
    aic_log_scalar_access(out, event);
    end_entry(log, out, &when);
}

/* A function may be long, so its instructions go straight to the file, at the cycle it starts. */
static void function_begun(aic_observer *self, aic_core *core, const aic_function_run *run) {
    aic_instruction_log *log = (aic_instruction_log *)self;
    uint64_t now = log->machine->now;
    occasion when = {core, AIC_PIPE_V, run->op->site, run->op->sequence, now, now};
    aic_log_entry entry = entry_for(&when, NULL);
    aic_log_order_write_up_to(&log->order, log->file.stream, &entry);
    print_occasion(log->file.stream, &when);
    fputs("vector_function\n", log->file.stream);
    memcpy(log->known_results, core->memory.results, sizeof log->known_results);
    memcpy(log->known_ub, core->memory.buffers[AIC_UB], log->machine->chip.buffer_bytes[AIC_UB]);
}

static void note_register_step(aic_observer *self, aic_core *core, const aic_register_step *step) {
    aic_instruction_log *log = (aic_instruction_log *)self;
    FILE *out = log->file.stream;
    aic_cost_class cost = aic_table[step->instruction->operation].cost;
    fprintf(out, "  +%-9" PRIu64 " ", step->issue);
    aic_print_site(out, core, step->site);
    fputc(' ', out);
    aic_log_register_step(out, step, log->bits_type);
    /* At the return, for what scalar stores have changed. */
    if (cost == AIC_COST_reg_store || cost == AIC_COST_reg_scatter ||
        step->instruction->operation == AIC_OP_reg_return)
        aic_log_changed_blocks(out, core, step, log->known_ub, log->bits_type);
    aic_log_changed_results(out, core, log->known_results);
}

static occasion among_threads(const aic_core *core, aic_site site, uint64_t cycle) {
    const aic_lane *lane = &core->lanes[AIC_PIPE_V];
    return (occasion){core,  AIC_PIPE_V, site, aic_lane_slot(lane, lane->started)->op.sequence,
                      cycle, cycle};
}

static void threads_access(aic_observer *self, aic_core *core, const aic_warp_access *access) {
    occasion when = among_threads(core, access->site, access->cycle);
    FILE *out = begin_entry((aic_instruction_log *)self, &when);
    if (!out)
        return;
    aic_log_warp_access(out, core, access);
    end_entry((aic_instruction_log *)self, out, &when);
}

static void threads_ordered(aic_observer *self, aic_core *core, const aic_thread_event *event) {
    occasion when = among_threads(core, event->site, event->cycle);
    FILE *out = begin_entry((aic_instruction_log *)self, &when);
    if (!out)
        return;
    aic_log_thread_event(out, event);
    end_entry((aic_instruction_log *)self, out, &when);
}

static void destroy(aic_observer *self) {
    aic_instruction_log *log = (aic_instruction_log *)self;
    aic_output_abandon(&log->file);
    aic_log_order_release(&log->order);
    aic_footprint_release(&log->footprint);
    free(log->known_ub);
    free(log);
}

static bool open_file(aic_instruction_log *log, const char *path, aicsim_error *error) {
    if (strcmp(path, "-") != 0)
        return aic_output_open(&log->file, path, error);
    log->file.stream = aic_open_printer(log->machine);
    if (!log->file.stream)
        return aic_fail(error, "the host is out of memory");
    setlinebuf(log->file.stream); /* so that what the kernel prints comes between lines */
    return true;
}

bool aic_attach_log(aicsim *machine, aicsim_error *error) {
    const aicsim_options *options = &machine->options;
    aic_instruction_log *log = machine->log = malloc(sizeof *log);
    if (!log)
        return aic_fail(error, "the host is out of memory");
    *log = (aic_instruction_log){.observer = {.launch_begun = launch_begun,
                                              .launch_ended = launch_ended,
                                              .step = note_step,
                                              .is_thorough = true,
                                              .scalar_access = note_scalar_access,
                                              .function_begun = function_begun,
                                              .register_step = note_register_step,
                                              .threads_access = threads_access,
                                              .threads_ordered = threads_ordered,
                                              .before_effect = before_effect,
                                              .after_effect = after_effect,
                                              .destroy = destroy},
                                 .machine = machine,
                                 .known_ub = malloc(machine->chip.buffer_bytes[AIC_UB])};
    aic_add_observer(machine, &log->observer);
    return (log->known_ub || aic_fail(error, "the host is out of memory")) &&
           (!options->log_type || aic_find_value_type(options->log_type, &log->bits_type, error)) &&
           open_file(log, options->log, error);
}

bool aic_finish_log(aic_instruction_log *log, aicsim_error *error) {
    log->observer = (aic_observer){.destroy = destroy, .next = log->observer.next};
    if (log->is_incomplete)
        return aic_fail(error, "the host ran out of memory for the log");
    return !log->file.path || aic_output_commit(&log->file, error);
}
