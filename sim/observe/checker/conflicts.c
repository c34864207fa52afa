/* Gathers the conflicts of a launch into races, one for each pair of places. */
#include "sim/observe/checker/replay.h"

#include <stdlib.h>

/* Four fractals of L0C. */
#define TINY_TILE_BYTES 4096

aic_conflict aic_conflict_with(const aic_log *log, const aic_record *record, const aic_event *event,
                               aic_range shared) {
    aic_event logged = {.order = log->order,
                        .agent = log->agent,
                        .use = log->use,
                        .space = event->space,
                        .record = *record};
    return (aic_conflict){.logged = logged, .current = *event, .shared = shared};
}

bool aic_is_beyond_delays(const aic_conflict *conflict) {
    const aic_event *logged = &conflict->logged, *current = &conflict->current;
    return logged->use == AIC_USE_WRITE_BACK || current->use == AIC_USE_WRITE_BACK ||
           (logged->order == current->order && logged->agent == current->agent);
}

/* The reference promises no order for these pairs, but kernels that ship rely on one, or need none.
 */
static const char *order_in_practice(const aic_conflict *conflict) {
    const aic_event *logged = &conflict->logged, *current = &conflict->current;
    const aic_event *read = aic_only_reads(logged->use) ? logged : current;
    const aic_event *write = read == logged ? current : logged;
    bool is_within_v = logged->agent == AIC_PIPE_V && current->agent == AIC_PIPE_V;
    if (logged->use == AIC_USE_ATOMIC && current->use == AIC_USE_ATOMIC)
        return "no update is lost, but a sum of floats may round differently in each order";
    if (logged->order != current->order)
        return NULL;
    if (logged->space == AIC_UB && logged->agent == AIC_STORE_AGENT &&
        logged->record.last < current->record.first)
        return "the store was issued first and usually lands first, but that is not promised";
    if (is_within_v && read == logged)
        return "V starts instructions in order, so the read is likely to come first";
    if (is_within_v && current->clock->done[AIC_PIPE_MTE2] > logged->record.last)
        return "V waits for a later load between the two, so the first is likely to have ended";
    if (is_within_v && (logged->record.flags ^ current->record.flags) & AIC_RECORD_MARKED)
        return "automatic synchronisation is not promised for the one that takes raw pointers";
    if (logged->agent == AIC_PIPE_M && current->agent == AIC_PIPE_M &&
        current->record.range.bytes > TINY_TILE_BYTES)
        return "the reference asks for the barrier, but its examples do without at this size";
    if (write->record.operation == AIC_OP_fill_l1 && read->agent == AIC_PIPE_MTE1 &&
        write->record.first < read->record.first)
        return "the reference puts this fill on MTE2, but some of its examples take it for MTE1's";
    return NULL;
}

static bool is_across_cores(const aic_conflict *conflict) {
    return conflict->logged.order != conflict->current.order;
}

static bool has_sides(const aic_conflict *conflict, const aic_event *logged,
                      const aic_event *current) {
    return aic_same_place(aic_code_place_of(&conflict->logged), aic_code_place_of(logged)) &&
           aic_same_place(aic_code_place_of(&conflict->current), aic_code_place_of(current)) &&
           conflict->logged.use == logged->use && conflict->current.use == current->use;
}

static bool is_same_race(const aic_conflict *a, const aic_conflict *b) {
    return is_across_cores(a) == is_across_cores(b) && a->current.space == b->current.space &&
           (has_sides(a, &b->logged, &b->current) || has_sides(a, &b->current, &b->logged));
}

static void find_call(aic_conflict *conflict, const aic_event *side) {
    const aic_checked_core *server = aic_core_of(side);
    for (uint64_t back = 1; back <= aic_earlier(server->request_count, AIC_KEPT_REQUESTS); back++) {
        const aic_request *request =
            &server->requests[(server->request_count - back) % AIC_KEPT_REQUESTS];
        if (request->sequence < side->record.last && is_across_cores(conflict)) {
            conflict->call = request->call;
            conflict->call_is_current = side == &conflict->current;
            return;
        }
    }
}

/* A replay's cores are gone by the time that its races are reported. */
static aic_conflict moved_to(const aic_checked_launch *launch, aic_conflict conflict) {
    find_call(&conflict, &conflict.logged);
    find_call(&conflict, &conflict.current);
    if (conflict.call.core)
        conflict.call.core =
            aic_core_in_seat(launch,
                             aic_checked(conflict.owner->checker, conflict.call.core)->order.seat)
                ->order.core;
    conflict.logged.order = &aic_core_in_seat(launch, conflict.logged.order->seat)->order;
    conflict.current.order = &aic_core_in_seat(launch, conflict.current.order->seat)->order;
    conflict.owner = aic_core_in_seat(launch, conflict.owner->order.seat);
    conflict.current.clock = NULL;
    return conflict;
}

/* Only in a replay is the footprint of a gather sure to hold just the bytes that it reads. */
static bool is_of_gather(const aic_conflict *conflict) {
    return conflict->logged.record.operation == AIC_OP_vgather ||
           conflict->current.record.operation == AIC_OP_vgather;
}

/* NULL if there is no more room. */
static aic_race *race_of(aic_checked_launch *launch, const aic_conflict *conflict) {
    for (aic_race *race = launch->races; race && race < launch->races + launch->race_count;
         race++) {
        if (!is_same_race(&race->first, conflict))
            continue;
        if (!race->is_seen && is_of_gather(conflict))
            race->first = moved_to(launch, *conflict);
        return race;
    }
    if (!launch->races)
        launch->races = malloc(AIC_MAX_RACES * sizeof *launch->races);
    if (!launch->races || launch->race_count == AIC_MAX_RACES)
        return NULL;
    launch->races[launch->race_count] = (aic_race){.first = moved_to(launch, *conflict)};
    return &launch->races[launch->race_count++];
}

static void add_to_race(aic_race *race, const aic_conflict *conflict, bool counts) {
    const aic_event *logged = &conflict->logged, *current = &conflict->current;
    bool is_turned = !has_sides(&race->first, logged, current);
    if (is_across_cores(conflict))
        race->has_higher_core[(current->order->seat > logged->order->seat) != is_turned] = true;
    race->is_seen = true;
    if (race->last_order != current->order || race->last_sequence != current->record.first)
        race->count += counts || !race->count;
    race->last_order = current->order;
    race->last_sequence = current->record.first;
}

/* A gather's warnings are left to the replay that finds the races again. */
static void warn(aic_checked_launch *launch, const aic_conflict *conflict, const char *remark) {
    const aic_replay *replay = launch->checker->replay;
    if (!is_of_gather(conflict) || (!replay && !aic_can_replay(launch))) {
        aic_report_conflict(launch->checker, conflict, AIC_WARNING, remark, 1);
    } else if (replay && replay->experiment.remembers_all) {
        aic_conflict moved = moved_to(replay->original, *conflict);
        aic_report_conflict(replay->original->checker, &moved, AIC_WARNING, remark, 1);
    }
}

void aic_note_conflict(const aic_conflict *conflict) {
    aic_checked_launch *launch = conflict->owner->launch;
    aic_replay *replay = launch->checker->replay;
    if (conflict->logged.record.flags & AIC_RECORD_ORDERING)
        return;
    launch->may_hide_races |= is_of_gather(conflict);
    const char *remark = order_in_practice(conflict);
    if (remark) {
        warn(launch, conflict, remark);
        return;
    }
    if (replay && replay->experiment.swapped && is_same_race(replay->experiment.swapped, conflict))
        aic_swap(replay, conflict);
    /* With other bytes in undefined memory, a kernel may go where it has no business. */
    if (replay && replay->experiment.pattern != AIC_PATTERN_BLANK)
        return;
    aic_race *race = race_of(replay ? replay->original : launch, conflict);
    if (race)
        add_to_race(race, conflict, !replay);
    else
        aic_report_conflict(launch->checker, conflict, AIC_ERROR, NULL, 1);
}
