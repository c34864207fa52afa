/* The critical path. Whatever can be waited for carries the longest chain of work that leads to it,
 * and an instruction continues the latest of the chains that it waited for. */
#include "sim/observe/profile/state.h"

#include <stdlib.h>
#include <string.h>

static aic_tally **scalar_path(const aic_profile *profile, const aic_core *core) {
    return &aic_track_of(profile, core, AIC_PIPE_S)->free;
}

static aic_tally **slot_path(const aic_profile *profile, const aic_core *core, aic_pipe pipe,
                             uint64_t number) {
    aic_track *track = aic_track_of(profile, core, pipe);
    uint64_t mask = core->lanes[pipe].slot_mask;
    if (!track->queued)
        track->queued = calloc(mask + 1, sizeof(aic_tally *));
    return track->queued ? &track->queued[number & mask] : NULL;
}

static void take_if_by(aic_tally **holder, aic_tally *tally, uint64_t cycle) {
    if (aic_tally_end(tally) <= cycle)
        aic_tally_take_later(holder, tally);
}

void aic_path_begin_block(aic_profile *profile, const aic_core *core, uint64_t cycle) {
    aic_tally **path = scalar_path(profile, core);
    aic_tally_take_later(path, profile->critical);
    for (uint32_t i = 0; i < core->group->core_count; i++)
        aic_tally_take_later(path, *scalar_path(profile, core->group->cores[i]));
    aic_tally_extend(path, AIC_LAUNCH_LINE, cycle);
}

/* If the queue was full, the scalar unit has waited for an earlier instruction to start. */
void aic_path_issue(aic_profile *profile, const aic_core *core, aic_pipe pipe) {
    uint64_t number = core->lanes[pipe].issued, depth = core->machine->chip.queue_depth;
    aic_tally **scalar = scalar_path(profile, core),
              **slot = slot_path(profile, core, pipe, number);
    if (!slot)
        return;
    if (number >= depth)
        aic_tally_take_later(scalar, *slot_path(profile, core, pipe, number - depth));
    aic_tally_set(slot, *scalar);
}

void aic_path_step(aic_profile *profile, const aic_step *step, uint32_t line) {
    aic_track *track = aic_track_of(profile, step->core, step->pipe);
    aic_tally **slot =
        slot_path(profile, step->core, step->pipe, step->core->lanes[step->pipe].started);
    if (!slot)
        return;
    aic_tally_take_later(&track->free, *slot);
    take_if_by(&track->free, track->acquired, step->start);
    if (step->stall != AIC_STALL_NONE)
        take_if_by(&track->free, track->done, step->start);
    aic_tally_extend(&track->free, line, step->start);
    aic_tally_set(slot, track->free);
    /* Under the unit flag, it cannot let go of its pipe before its partner ends. */
    if (aic_tally_end(track->acquired) == step->release)
        aic_tally_take_later(&track->free, track->acquired);
    aic_tally_set(&track->acquired, NULL);
    aic_tally_extend(&track->free, line, step->release);
    if (step->end > aic_tally_end(track->done)) {
        aic_tally_set(&track->done, track->free);
        aic_tally_extend(&track->done, line, step->end);
    }
}

static bool has_room_for(aic_profile *profile, aic_token_id token) {
    if (token < profile->sender_count)
        return true;
    uint32_t count = 2 * token;
    aic_sender *grown = realloc(profile->senders, count * sizeof *grown);
    if (!grown)
        return false;
    memset(grown + profile->sender_count, 0, (count - profile->sender_count) * sizeof *grown);
    profile->senders = grown;
    profile->sender_count = count;
    return true;
}

void aic_path_release(aic_profile *profile, const aic_signal *signal) {
    if (!has_room_for(profile, signal->token))
        return;
    aic_sender *sender = &profile->senders[signal->token];
    if (!signal->is_first && signal->cycle <= aic_tally_end(sender->path))
        return;
    const aic_track *track = aic_track_of(profile, signal->core, signal->pipe);
    *sender =
        (aic_sender){signal->core, signal->pipe, track->accounted, signal->op->site, sender->path};
    aic_tally_set(&sender->path, track->free);
    aic_tally_take_later(&sender->path, track->done);
    /* A flag takes time to arrive. */
    if (signal->cycle > aic_tally_end(sender->path))
        aic_tally_extend(&sender->path,
                         aic_line_at(&profile->lines, signal->core, signal->pipe, signal->op->site),
                         signal->cycle);
}

const aic_sender *aic_path_acquire(aic_profile *profile, const aic_signal *signal) {
    if (signal->token >= profile->sender_count || !profile->senders[signal->token].core)
        return NULL;
    const aic_sender *sender = &profile->senders[signal->token];
    aic_track *track = aic_track_of(profile, signal->core, signal->pipe);
    aic_tally_take_later(signal->pipe == AIC_PIPE_S ? &track->free : &track->acquired,
                         sender->path);
    return sender;
}

void aic_path_join(aic_profile *profile, const aic_core *core, uint64_t cycle) {
    for (aic_pipe pipe = AIC_PIPE_S + 1; pipe < AIC_PIPE_COUNT; pipe++)
        take_if_by(scalar_path(profile, core), aic_track_of(profile, core, pipe)->done, cycle);
}

static void drop_track(aic_track *track, const aic_lane *lane) {
    aic_tally_set(&track->free, NULL);
    aic_tally_set(&track->done, NULL);
    aic_tally_set(&track->acquired, NULL);
    for (uint64_t slot = 0; track->queued && slot <= lane->slot_mask; slot++)
        aic_tally_set(&track->queued[slot], NULL);
    free(track->queued);
    track->queued = NULL;
}

static void drop_paths(aic_profile *profile) {
    const aicsim *machine = profile->machine;
    for (uint32_t id = 0; id < machine->core_count; id++)
        for (aic_pipe pipe = 0; machine->cores[id] && pipe < AIC_PIPE_COUNT; pipe++)
            drop_track(&profile->cores[id].tracks[pipe], &machine->cores[id]->lanes[pipe]);
    for (uint32_t token = 0; token < profile->sender_count; token++)
        aic_tally_set(&profile->senders[token].path, NULL);
}

void aic_path_end_launch(aic_profile *profile) {
    for (uint32_t id = 0; id < profile->machine->core_count; id++) {
        for (aic_pipe pipe = 0; pipe < AIC_PIPE_COUNT; pipe++) {
            aic_tally_take_later(&profile->critical, profile->cores[id].tracks[pipe].free);
            aic_tally_take_later(&profile->critical, profile->cores[id].tracks[pipe].done);
        }
    }
    aic_tally_extend(&profile->critical, AIC_LAUNCH_LINE, profile->end);
    drop_paths(profile);
}
