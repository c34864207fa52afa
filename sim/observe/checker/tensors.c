/* The on-chip tensors that a kernel has allocated, and accesses that run past them. */
#include "sim/engine/kernel/source.h"
#include "sim/engine/vector_function.h"
#include "sim/observe/checker/undefined.h"

#include <stdlib.h>

/* Tensors beyond these are not checked. */
#define MAX_TENSORS 256
#define MAPPED_TENSORS 32

static aic_checked_buffer *buffer_of(aic_checked_core *core, const aic_region *region) {
    uint64_t window = region->address >> AIC_WINDOW_BITS;
    return window < AIC_BUFFER_COUNT ? &core->buffers[window] : NULL;
}

static aic_known_tensor tensor_of(const aic_op *op) {
    const aic_region *region = &op->operands.region;
    uint32_t start = AIC_OFFSET(region->address);
    return (aic_known_tensor){start, start + aic_earlier(region->bytes, AIC_WINDOW_BYTES), op->site,
                              op->sequence, AIC_NEVER};
}

void aic_declare_tensor(aic_checked_core *core, const aic_op *op) {
    aic_checked_buffer *buffer = buffer_of(core, &op->operands.region);
    aic_known_tensor tensor = tensor_of(op);
    if (!buffer || tensor.start == tensor.end)
        return;
    core->has_tensors = true;
    if (op->flags & AIC_AUTO_SYNC) {
        core->loan = tensor;
        return;
    }
    if (!buffer->tensors)
        buffer->tensors = malloc(MAX_TENSORS * sizeof tensor);
    if (!aic_has_memory(core->checker, buffer->tensors != NULL))
        return;
    for (uint32_t i = 0; i < buffer->tensor_count; i++)
        if (buffer->tensors[i].start == tensor.start && buffer->tensors[i].end == tensor.end &&
            buffer->tensors[i].released == AIC_NEVER)
            return;
    if (buffer->tensor_count < MAX_TENSORS)
        buffer->tensors[buffer->tensor_count++] = tensor;
}

/* The sequence number of the oldest instruction that has yet to start. */
static uint64_t oldest_queued(const aic_core *core) {
    uint64_t oldest = AIC_NEVER;
    for (const aic_lane *lane = core->lanes; lane < core->lanes + AIC_PIPE_COUNT; lane++)
        if (lane->started < lane->issued)
            oldest = aic_earlier(oldest, aic_lane_slot(lane, lane->started)->op.sequence);
    return oldest;
}

/* The scalar unit runs ahead, so a tensor is kept while instructions that may use it are queued. */
void aic_undeclare_tensors(aic_checked_core *core, const aic_op *op) {
    aic_checked_buffer *buffer = buffer_of(core, &op->operands.region);
    aic_known_tensor range = tensor_of(op);
    uint64_t oldest = oldest_queued(core->order.core);
    uint32_t kept = 0;
    core->last_release = op->sequence;
    for (uint32_t i = 0; buffer && i < buffer->tensor_count; i++) {
        aic_known_tensor tensor = buffer->tensors[i];
        if (tensor.start >= range.start && tensor.end <= range.end)
            tensor.released = aic_earlier(tensor.released, op->sequence);
        if (tensor.released == AIC_NEVER || tensor.released > oldest)
            buffer->tensors[kept++] = tensor;
    }
    if (buffer)
        buffer->tensor_count = kept;
}

/* Pools share memory, so an access overruns only if no tensor that it starts in holds it. */
static const aic_known_tensor *overrun_tensor(const aic_checked_buffer *buffer,
                                              const aic_range *range, uint64_t sequence) {
    const aic_known_tensor *overrun = NULL;
    uint64_t end = aic_range_end(range);
    for (uint32_t i = 0; i < buffer->tensor_count; i++) {
        const aic_known_tensor *tensor = &buffer->tensors[i];
        if (range->start - tensor->start >= tensor->end - tensor->start ||
            sequence < tensor->declared || sequence > tensor->released)
            continue;
        if (end <= tensor->end)
            return NULL;
        overrun = tensor;
    }
    return overrun;
}

static void report_overrun(aic_checked_core *core, const aic_op *op, const aic_access *access,
                           const aic_known_tensor *tensor) {
    const aic_range *range = &access->range;
    aic_draft draft;
    aic_draft_begin(&draft, AIC_WARNING, AIC_KIND_BOUNDS);
    aic_draft_place(&draft, aic_spot_at(core->order.core, op->site), NULL);
    aic_draft_place(&draft, aic_spot_at(core->order.core, tensor->site),
                    "the tensor is allocated here");
    if (aic_draft_is_repeat(core->checker, &draft))
        return;
    aic_draft_say(&draft, "%s %s ", aic_table[op->operation].name,
                  access->mode & AIC_WRITE ? "writes" : "reads");
    aic_draft_bytes(&draft, core->checker->machine, access->space,
                    aic_run(range->start, aic_range_end(range) - range->start));
    aic_draft_say(&draft, " through %s, past the end of its tensor of %u bytes at %u",
                  access->operand, tensor->end - tensor->start, tensor->start);
    aic_draft_fix(&draft, "allocate at least %" PRIu64 " bytes, or take fewer elements",
                  aic_range_end(range) - tensor->start);
    aic_draft_add(core->checker, &draft);
}

/* Whether one of our calls took the loan, and not the kernel itself. */
static bool is_librarys(const aic_core *core, aic_site site) {
    aic_frame frames[AIC_MAX_FRAMES];
    return aic_source_frames(core->image->source, core->launch->calls, site, frames) > 1 &&
           frames[1].is_library;
}

static bool is_same_call(const aic_core *core, aic_site a, aic_site b) {
    aic_frame first = aic_source_user_frame(core->image->source, core->launch->calls, a);
    aic_frame second = aic_source_user_frame(core->image->source, core->launch->calls, b);
    return first.line == second.line && first.file == second.file;
}

/* A kernel that places tensors by address may have loaded data where no allocator knows of it. */
static void check_loan(aic_checked_core *core, const aic_op *op, const aic_access *write) {
    const aic_core *own = core->order.core;
    aic_known_tensor loan = core->loan;
    const aic_log *log = core->buffers[AIC_UB].history.of_use[AIC_USE_WRITE];
    while (log && log->agent != AIC_PIPE_MTE2)
        log = log->next_of_use;
    aic_record written = {.range = write->range, .end = aic_range_end(&write->range)};
    aic_range shared;
    const aic_record *load = log && aic_log_may_hold(log, core->last_release, &written)
                                 ? aic_log_find(log, core->last_release, &written, &shared)
                                 : NULL;
    if (!load || load->first > loan.declared)
        return;
    core->loan.end = 0;
    if (!is_librarys(own, loan.site) || !is_same_call(own, loan.site, op->site))
        return;
    aic_draft draft;
    aic_draft_begin(&draft, AIC_WARNING, AIC_KIND_CAPACITY);
    aic_draft_place(&draft, aic_spot_at(own, loan.site), NULL);
    aic_draft_place(&draft, aic_spot_at(own, load->site), "the kernel's data is loaded here");
    aic_draft_say(&draft, "this call takes all that is not allocated as scratch, and overwrites ");
    aic_draft_bytes(&draft, own->machine, AIC_UB, shared);
    aic_draft_fix(&draft, "pass it a scratch tensor, or take the data's space from an allocator");
    aic_draft_add(core->checker, &draft);
}

static bool is_read_since(const aic_history *history, const aic_record *write,
                          const aic_record *bytes) {
    for (const aic_log *log = history->of_use[AIC_USE_READ]; log; log = log->next_of_use)
        for (uint32_t i = 0; i < log->count; i++)
            if (log->records[i].last > write->first &&
                aic_ranges_overlap(&log->records[i].range, &bytes->range, NULL))
                return true;
    return false;
}

static bool reads(const aic_footprint *footprint, aic_space space, const aic_range *bytes) {
    AIC_FOR_EACH_ACCESS (access, footprint)
        if (access->mode & AIC_READ && access->space == space &&
            aic_ranges_overlap(&access->range, bytes, NULL))
            return true;
    return false;
}

/* Kernels clear neighbouring tensors with one write. None means to replace data before its use. */
static void check_destroyed(aic_checked_core *core, const aic_step *step, const aic_access *write,
                            const aic_known_tensor *tensor) {
    const aic_history *history = &core->buffers[write->space].history;
    uint64_t end = aic_range_end(&write->range);
    aic_record excess = {.range = aic_run(tensor->end, end - tensor->end), .end = end};
    for (const aic_log *log = history->of_use[AIC_USE_WRITE]; log; log = log->next_of_use) {
        aic_access lost = *write;
        const aic_record *data = aic_log_find(log, core->first_sequence, &excess, &excess.range);
        if (data && data->range.start >= tensor->end && data->last < step->op->sequence &&
            aic_ranges_overlap(&write->range, &excess.range, &lost.range) &&
            !is_read_since(history, data, &excess) &&
            !reads(step->footprint, write->space, &lost.range))
            aic_leave_undefined(
                core, step, &lost,
                (aic_origin){.kind = AIC_FROM_OVERRUN,
                             .spots = {{0}, {log->order->core, data->site, data->block}}});
        excess.range = aic_run(tensor->end, end - tensor->end);
    }
}

void aic_check_tensors(aic_checked_core *core, const aic_step *step) {
    /* The accesses of a vector function or a gather are not those of one operand each. */
    if (aic_is_vector_function(step->op) || step->footprint->cost == AIC_COST_vector_gather)
        return;
    AIC_FOR_EACH_ACCESS (access, step->footprint) {
        if (access->space == AIC_GM || access->peer != AIC_OWN)
            continue;
        if (core->loan.end && access->range.start >= core->loan.start && access->space == AIC_UB &&
            access->mode & AIC_WRITE && step->op->sequence > core->loan.declared)
            check_loan(core, step->op, access);
        const aic_known_tensor *tensor =
            overrun_tensor(&core->buffers[access->space], &access->range, step->op->sequence);
        if (tensor)
            report_overrun(core, step->op, access, tensor);
        if (tensor && access->mode == AIC_WRITE)
            check_destroyed(core, step, access, tensor);
    }
}

static void print_tensors(const aic_core *core, const aic_checked_buffer *buffer, aic_space space,
                          FILE *out) {
    unsigned listed = 0;
    for (const aic_known_tensor *tensor = buffer->tensors;
         tensor && tensor < buffer->tensors + buffer->tensor_count; tensor++) {
        if (tensor->released != AIC_NEVER || listed++ >= MAPPED_TENSORS)
            continue;
        if (listed == 1)
            fprintf(out, "\n%s has %" PRIu64 " bytes, and holds:", aic_space_names[space],
                    core->machine->chip.buffer_bytes[space]);
        aic_frame frame =
            aic_source_user_frame(core->image->source, core->launch->calls, tensor->site);
        fprintf(out, "\n  [%6u, %6u)  %6u bytes", tensor->start, tensor->end,
                tensor->end - tensor->start);
        if (frame.file)
            fprintf(out, "  %s:%u", frame.file, frame.line);
    }
    if (listed > MAPPED_TENSORS)
        fprintf(out, "\n  and %u more", listed - MAPPED_TENSORS);
}

void aic_print_buffer_map(const aic_checked_core *core, FILE *out) {
    for (aic_space space = 0; space < AIC_BUFFER_COUNT; space++)
        print_tensors(core->order.core, &core->buffers[space], space, out);
}
