/* The bytes that a replay changes around an instruction's effect. */
#include "sim/engine/vector_function.h"
#include "sim/observe/checker/replay.h"

#include <stdlib.h>

/* It changes a number of any type by much. */
#define SCRAMBLER 0x45

typedef enum {
    FILL,     /* with the pattern, afterwards */
    ECHO,     /* with the element before them, afterwards */
    KEEP,     /* as they were, as if the write had come first */
    MISLEAD,  /* others for the time of the effect, as if the write before it had come later */
    SCRAMBLE, /* likewise, but the effect itself then replaces them */
} edit_kind;

typedef struct aic_edit {
    struct aic_edit *next;
    const aic_op *op; /* in its slot */
    edit_kind kind;
    const aic_memory *memory;
    aic_space space;
    aic_range bytes;
    uint8_t kept[];
} aic_edit;

static uint8_t *bytes_at(const aic_memory *memory, aic_space space, uint64_t address) {
    return space == AIC_GM ? aic_global(memory, address) : aic_local(memory, space, address);
}

static void scramble(uint8_t *bytes, uint64_t count) {
    for (uint64_t i = 0; i < count; i++)
        bytes[i] ^= SCRAMBLER;
}

static void echo(uint8_t *bytes, uint64_t count, unsigned width) {
    const uint8_t *before = bytes - width;
    for (uint64_t i = 0; i < count; i++)
        bytes[i] = before[i];
}

static void apply(const aic_replay *replay, aic_edit *edit, bool has_landed) {
    uint64_t count = edit->bytes.bytes;
    AIC_FOR_EACH_RUN (at, &edit->bytes) {
        uint8_t *bytes = bytes_at(edit->memory, edit->space, at);
        if (edit->kind == FILL && has_landed)
            aic_fill_pattern(bytes, count, at, replay->experiment.pattern);
        else if (edit->kind == ECHO && has_landed)
            echo(bytes, count, aic_type_bits(edit->op->type) / 8);
        else if (edit->kind == KEEP)
            memcpy(has_landed ? bytes : edit->kept, has_landed ? edit->kept : bytes, count);
        else if (edit->kind == MISLEAD || (edit->kind == SCRAMBLE && !has_landed))
            scramble(bytes, count);
    }
}

static aic_edit **list_for(aic_replay *replay, const aic_op *op) {
    return &replay->edits[(uintptr_t)op / sizeof(aic_slot) % AIC_EDIT_LISTS];
}

void aic_apply_edits(aic_replay *replay, const aic_op *op, bool has_landed) {
    for (aic_edit **link = list_for(replay, op), *edit; (edit = *link);) {
        if (edit->op == op)
            apply(replay, edit, has_landed);
        if (edit->op == op && has_landed) {
            *link = edit->next;
            free(edit);
        } else {
            link = &edit->next;
        }
    }
}

void aic_drop_edits(aic_replay *replay) {
    for (aic_edit **list = replay->edits; list < replay->edits + AIC_EDIT_LISTS; list++)
        for (aic_edit *edit; (edit = *list); free(edit))
            *list = edit->next;
}

static bool is_planned(const aic_edit *edit) {
    for (const aic_edit *other = edit->next; other; other = other->next)
        if (other->op == edit->op && other->space == edit->space &&
            aic_ranges_overlap(&other->bytes, &edit->bytes, NULL))
            return true;
    return false;
}

static void plan(aic_replay *replay, aic_slot *slot, aic_edit edit) {
    edit.op = &slot->op;
    edit.next = *list_for(replay, edit.op);
    if (edit.kind > ECHO && is_planned(&edit))
        return;
    aic_edit *added = malloc(sizeof *added + (edit.kind == KEEP ? edit.bytes.bytes : 0));
    if (!aic_has_memory(replay->machine->checker, added != NULL) || !added)
        return;
    *added = edit;
    *list_for(replay, edit.op) = added;
    slot->is_watched = true;
}

void aic_fill_after(aic_replay *replay, aic_checked_core *owner, aic_slot *slot, aic_space space,
                    const aic_range *bytes) {
    aic_edit edit = {
        .kind = FILL, .memory = &owner->order.core->memory, .space = space, .bytes = *bytes};
    if (slot && slot->has_effect) {
        plan(replay, slot, edit);
        return;
    }
    const aic_lane *lane = &owner->order.core->lanes[AIC_PIPE_V];
    /* An eager effect is about to be taken, but a vector function has run. */
    if (slot == aic_lane_slot(lane, lane->started) && !aic_is_vector_function(&slot->op))
        return;
    aic_drain_group(owner->order.core);
    apply(replay, &edit, true);
}

void aic_echo_after(aic_replay *replay, aic_checked_core *owner, aic_slot *slot,
                    const aic_range *bytes) {
    if (replay->experiment.pattern != AIC_PATTERN_BLANK && slot->has_effect)
        plan(replay, slot,
             (aic_edit){.kind = ECHO,
                        .memory = &owner->order.core->memory,
                        .space = AIC_UB,
                        .bytes = *bytes});
}

/* ---- Swaps ---- */

static bool writes_to(const aic_footprint *footprint, aic_space space, const aic_range *run) {
    AIC_FOR_EACH_ACCESS (access, footprint)
        if (access->mode & AIC_WRITE && access->space == space &&
            aic_ranges_overlap(&access->range, run, NULL))
            return true;
    return false;
}

static void swap_in_pipe(aic_replay *replay, const aic_conflict *conflict, aic_edit edit) {
    const aic_event *current = &conflict->current;
    const aic_lane *lane = &current->order->core->lanes[current->agent];
    aic_slot *slot = aic_lane_slot(lane, lane->started);
    bool reads = aic_only_reads(current->use) || current->record.flags & AIC_RECORD_UPDATES;
    if (reads)
        edit.kind = writes_to(replay->machine->form->footprint, edit.space, &edit.bytes) ? SCRAMBLE
                                                                                         : MISLEAD;
    /* An eager instruction has already worked out its addresses from these bytes. */
    if (slot->has_effect)
        plan(replay, slot, edit);
    else
        replay->is_inconclusive = true;
}

static bool was_stored(const aic_conflict *conflict, uint64_t address) {
    const aic_usage *usage = aic_find_usage(conflict->owner->launch, aic_gm_index(address));
    aic_record byte = {.range = aic_run(address, 1), .end = address + 1};
    for (const aic_log *log = usage->history.of_use[AIC_USE_CACHED_STORE]; log;
         log = log->next_of_use)
        if (log->order == conflict->logged.order && aic_log_find(log, 0, &byte, NULL))
            return true;
    return false;
}

/* A line that has just been written back could have come first, or been fetched earlier. */
static void swap_line(const aic_conflict *conflict, aic_edit edit) {
    const aic_event *line = &conflict->current, *other = &conflict->logged;
    for (uint64_t at = edit.bytes.start; at < edit.bytes.start + edit.bytes.bytes; at++) {
        uint64_t bit = UINT64_C(1) << at % AIC_DCACHE_LINE;
        bool is_only_carried =
            !(line->stored & bit) && (other->use != AIC_USE_WRITE_BACK || was_stored(conflict, at));
        if (line->changed & bit || is_only_carried)
            *aic_global(edit.memory, at) = (uint8_t)aic_mix(1, at);
    }
}

/* The line could also have come after a copy that has yet to land. */
static void keep_line(aic_replay *replay, const aic_event *copy, aic_edit edit) {
    const aic_lane *lane = &copy->order->core->lanes[aic_agent_pipe(copy->agent)];
    for (uint64_t number = lane->retired; number < lane->started; number++) {
        aic_slot *slot = aic_lane_slot(lane, number);
        if (slot->has_effect && slot->op.sequence >= copy->record.first &&
            slot->op.sequence <= copy->record.last)
            plan(replay, slot, edit);
    }
}

static void swap_run(aic_replay *replay, const aic_conflict *conflict, aic_range run) {
    const aic_event *current = &conflict->current;
    aic_edit edit = {.kind = KEEP,
                     .memory = &conflict->owner->order.core->memory,
                     .space = current->space,
                     .bytes = run};
    if (current->use == AIC_USE_WRITE_BACK) {
        swap_line(conflict, edit);
        keep_line(replay, &conflict->logged, edit);
    } else if (current->record.operation) {
        swap_in_pipe(replay, conflict, edit);
    } else { /* a scalar write past the cache, which has landed */
        scramble(aic_global(edit.memory, run.start), run.bytes);
    }
}

void aic_swap(aic_replay *replay, const aic_conflict *conflict) {
    const aic_range *range = &conflict->current.record.range;
    AIC_FOR_EACH_RUN (at, range) {
        aic_range rest = aic_run(at, range->bytes), shared;
        while (rest.bytes && aic_ranges_overlap(&conflict->logged.record.range, &rest, &shared)) {
            swap_run(replay, conflict, shared);
            rest.start = shared.start + shared.bytes;
            rest.bytes = at + range->bytes - rest.start;
        }
    }
}
