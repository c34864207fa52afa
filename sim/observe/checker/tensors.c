/* The on-chip tensors that a kernel has allocated, and accesses that run past them. */
#include "sim/engine/kernel/source.h"
#include "sim/engine/vector_function.h"
#include "sim/observe/checker/checker.h"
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
    core->tensors_changed = op->sequence;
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
    core->last_release = core->tensors_changed = op->sequence;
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

/* Pools share memory, so of the tensors that hold the address, this is the longest. */
static const aic_known_tensor *tensor_at(const aic_checked_buffer *buffer, uint64_t address,
                                         uint64_t sequence) {
    const aic_known_tensor *found = NULL;
    for (const aic_known_tensor *tensor = buffer->tensors;
         tensor && tensor < buffer->tensors + buffer->tensor_count; tensor++)
        if (address >= tensor->start && address < tensor->end && sequence >= tensor->declared &&
            sequence <= tensor->released && (!found || tensor->end > found->end))
            found = tensor;
    return found;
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
    aic_record written = {.range = write->range, .end = write->end};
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

bool aic_is_read_since(const aic_history *history, const aic_record *write,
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

/* Kernels treat neighbouring tensors as one, to clear them or to work on them together. But none
 * means to replace data before its use, or to stop in the first half of a neighbour. */
static void check_destroyed(aic_checked_core *core, const aic_step *step, const aic_access *write,
                            aic_range beyond) {
    const aic_checked_buffer *buffer = &core->buffers[write->space];
    aic_record excess = {.range = beyond, .end = beyond.start + beyond.bytes};
    const aic_known_tensor *last = tensor_at(buffer, excess.end - 1, step->op->sequence);
    bool is_slip =
        last && last->start == beyond.start && 2 * beyond.bytes <= last->end - last->start;
    for (const aic_log *log = buffer->history.of_use[AIC_USE_WRITE]; log; log = log->next_of_use) {
        aic_access lost = *write;
        aic_record shared = excess;
        const aic_record *data = aic_log_find(log, core->first_sequence, &excess, &shared.range);
        if (!data || data->range.start < beyond.start || data->last >= step->op->sequence ||
            !aic_ranges_overlap(&write->range, &shared.range, &lost.range))
            continue;
        if (is_slip || !(aic_is_read_since(&buffer->history, data, &shared) ||
                         reads(step->footprint, write->space, &lost.range)))
            aic_leave_undefined(
                core, step, &lost,
                (aic_origin){.kind = AIC_FROM_OVERRUN,
                             .spots = {{0}, {log->order->core, data->site, data->block}}});
    }
}

static uint64_t function_under_way(const aic_core *own) {
    const aic_lane *lane = &own->lanes[AIC_PIPE_V];
    return aic_lane_slot(lane, lane->started)->op.sequence;
}

bool aic_tensor_ends_between(const aic_core *own, uint32_t start, uint32_t later) {
    const aic_checked_core *core = aic_checked(own->machine->checker, own);
    const aic_known_tensor *tensor =
        core ? tensor_at(&core->buffers[AIC_UB], start, function_under_way(own)) : NULL;
    return tensor && tensor->end <= later;
}

/* A store in a loop belongs to the tensor in which it began, unless it jumps far from there. */
void aic_follow_function_store(const aic_core *own, aic_site site, uint32_t start, uint32_t end) {
    aic_checked_core *core = aic_checked(own->machine->checker, own);
    if (!core || !core->has_tensors)
        return;
    uint64_t call = function_under_way(own);
    aic_function_store *known =
        &core->function_stores[aic_mix(site.context, site.pc) % AIC_FUNCTION_STORES];
    if (known->call != call || !aic_same_site(known->site, site) || start < known->tensor.start ||
        start > (uint64_t)known->end + known->tensor.end - known->tensor.start) {
        const aic_known_tensor *tensor = tensor_at(&core->buffers[AIC_UB], start, call);
        *known = (aic_function_store){call, site,
                                      tensor ? *tensor : (aic_known_tensor){.end = UINT32_MAX}, 0};
    }
    known->end = aic_later(known->end, end);
    if (known->end > known->tensor.end)
        core->function_overrun = *known;
}

static void check_function(aic_checked_core *core, const aic_step *step) {
    const aic_function_store *store = &core->function_overrun;
    const aic_known_tensor *tensor = &store->tensor;
    if (store->call != step->op->sequence)
        return;
    aic_op named = *step->op;
    named.site = store->site;
    aic_step at_store = *step;
    at_store.op = &named;
    report_overrun(core, &named,
                   &(aic_access){"a store", aic_run(tensor->start, store->end - tensor->start),
                                 .space = AIC_UB, .mode = AIC_WRITE},
                   tensor);
    AIC_FOR_EACH_ACCESS (access, step->footprint)
        if (access->mode & AIC_WRITE && access->space == AIC_UB)
            check_destroyed(core, &at_store, access,
                            aic_run(tensor->end, store->end - tensor->end));
}

/* The accesses of a vector function or a gather are not those of one operand each. */
static bool goes_by_operands(const aic_step *step) {
    return !aic_is_vector_function(step->op) && step->footprint->cost != AIC_COST_vector_gather;
}

void aic_check_loan(aic_checked_core *core, const aic_step *step) {
    if (!goes_by_operands(step) || step->op->sequence <= core->loan.declared)
        return;
    AIC_FOR_EACH_ACCESS (access, step->footprint)
        if (access->mode & AIC_WRITE && access->range.start >= core->loan.start &&
            access->space == AIC_UB && access->peer == AIC_OWN && core->loan.end)
            check_loan(core, step->op, access);
}

bool aic_check_tensors(aic_checked_core *core, const aic_step *step) {
    if (aic_is_vector_function(step->op))
        check_function(core, step);
    if (!goes_by_operands(step))
        return false;
    bool all_fit = true;
    AIC_FOR_EACH_ACCESS (access, step->footprint) {
        if (access->space == AIC_GM || access->peer != AIC_OWN)
            continue;
        const aic_known_tensor *tensor =
            tensor_at(&core->buffers[access->space], access->range.start, step->op->sequence);
        if (!tensor || access->end <= tensor->end)
            continue;
        all_fit = false;
        report_overrun(core, step->op, access, tensor);
        if (access->mode == AIC_WRITE)
            check_destroyed(core, step, access, aic_run(tensor->end, access->end - tensor->end));
    }
    return all_fit;
}

static bool starts_in(const aic_footprint *footprint, const aic_known_tensor *tensor) {
    AIC_FOR_EACH_ACCESS (access, footprint)
        if (access->space == AIC_UB && access->range.start >= tensor->start &&
            access->range.start < tensor->end)
            return true;
    return false;
}

void aic_blame_allocation(aic_checked_core *core, aic_finding *finding) {
    const aicsim *machine = core->checker->machine;
    const aic_checked_buffer *ub = &core->buffers[AIC_UB];
    for (uint32_t i = 0; i < ub->tensor_count && machine->footprint.is_rejected; i++) {
        const aic_known_tensor *tensor = &ub->tensors[i];
        if (tensor->start < machine->chip.buffer_bytes[AIC_UB] ||
            !starts_in(&machine->footprint, tensor))
            continue;
        aic_place *places = core->checker->blamed;
        places[0] = (aic_place){core->order.core, tensor->site, NULL};
        places[1] = (aic_place){core->order.core, finding->places[0].site, "it is used here"};
        finding->kind = AIC_KIND_CAPACITY;
        finding->message = "this tensor does not fit in UB, and the kernel uses it";
        finding->places = places;
        finding->place_count = 2;
        return;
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
