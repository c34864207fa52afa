/* Carries flags between the cores of a launch, as models/sync/cross_flags.h routes them. */
#include "models/sync/cross_flags.h"
#include "sim/engine/engine.h"

static aic_counter *cross_counter(aic_core *core, aic_cross_flag flag) {
    return aic_cross_counter(&core->sync, &core->machine->chip, flag, core->kind == AIC_CORE_CUBE);
}

static void report_overflow(const aic_step *step) {
    aic_fault(
        step->core, step->op->site, AIC_KIND_FLAG,
        "cross-core flag %u is set more than %d times with no wait, which overflows its counter",
        step->op->operands.cross_flag.id, AIC_COUNTER_LIMIT);
}

/* Returns whether the counter had room. */
static bool deliver(const aic_step *step, aic_core *receiver, aic_cross_flag flag,
                    aic_token_id id) {
    aic_token *token = &step->core->machine->tokens.tokens[id];
    aic_counter *counter = cross_counter(receiver, flag);
    if (!aic_counter_raise(counter, id)) {
        counter->has_overflowed = true;
        return false;
    }
    token->holders++;
    for (aic_pipe pipe = 0; pipe < AIC_PIPE_COUNT; pipe++) {
        if (receiver->lanes[pipe].stall == AIC_STALL_CROSS_CORE)
            aic_wake_at(receiver, pipe, token->cycle);
    }
    return true;
}

/* The cores of one kind in some groups. */
typedef struct {
    aic_group *groups;
    uint32_t group_count;
    uint32_t first, end; /* indices in each group's cores */
} party;

static party party_of(const aic_core *sender, aic_cross_party who, uint32_t vector) {
    aic_group *group = sender->group;
    party cube = {group, 1, 0, 1}, vectors = {group, 1, group->first_vector, group->core_count};
    if (who == AIC_ITS_KIND_IN_ALL_BLOCKS) {
        party own = sender->kind == AIC_CORE_CUBE ? cube : vectors;
        return (party){sender->launch->groups, sender->launch->group_count, own.first, own.end};
    }
    if (who == AIC_ONE_VECTOR_OF_BLOCK) {
        uint32_t index = vectors.first + vector;
        return (party){group, index < vectors.end, index, index + 1};
    }
    return who == AIC_CUBE_OF_BLOCK ? cube : vectors;
}

static aic_core *member(const party *cores, uint32_t index) {
    uint32_t each = cores->end - cores->first;
    return cores->groups[index / each].cores[cores->first + index % each];
}

static uint32_t size_of(const party *cores) {
    return cores->group_count * (cores->end - cores->first);
}

static aic_rendezvous *meeting_place(const aic_core *sender, aic_cross_party receivers) {
    if (receivers == AIC_ITS_KIND_IN_ALL_BLOCKS)
        return sender->kind == AIC_CORE_CUBE ? &sender->launch->among_cubes
                                             : &sender->launch->among_vectors;
    return receivers == AIC_CUBE_OF_BLOCK ? &sender->group->to_cube : &sender->group->among_vectors;
}

/* Returns the round's token if this set completes it. Every block takes part in a flag for all, so
 * with more blocks than cores that never completes, as on a device. */
static aic_token_id meet(const aic_step *step, const aic_cross_route *route) {
    aic_core *core = step->core;
    aic_cross_flag flag = step->op->operands.cross_flag;
    aic_rendezvous *place = meeting_place(core, route->receivers);
    aic_token_id token = aic_release(step, aic_round_of(place, &core->sync, flag),
                                     aic_work_done(step) + route->cycles, AIC_STALL_CROSS_CORE);
    if (token == AIC_NO_TOKEN)
        return token;
    if (!aic_join_round(place, &core->sync, flag, token)) {
        aic_token_drop(&core->machine->tokens, token);
        report_overflow(step);
        return AIC_NO_TOKEN;
    }
    party senders = party_of(core, route->senders, 0);
    uint64_t blocks =
        route->senders == AIC_ITS_KIND_IN_ALL_BLOCKS ? core->launch->config->blocks : 1;
    if (core->machine->tokens.tokens[token].releases < blocks * (senders.end - senders.first))
        return AIC_NO_TOKEN;
    for (uint32_t i = 0; i < size_of(&senders); i++)
        aic_leave_round(&member(&senders, i)->sync, flag);
    return aic_close_round(place, flag);
}

static void send(const aic_step *step) {
    aic_core *core = step->core;
    aic_cross_route route =
        aic_route_of(&core->machine->chip, step->op->operands.cross_flag,
                     core->kind == AIC_CORE_CUBE, core->sprs[AIC_SPR_SUB_BLOCK_IDX]);
    party receivers = party_of(core, route.receivers, route.vector);
    if (size_of(&receivers) == 0)
        return;
    aic_token_id token = route.senders == AIC_ITSELF
                             ? aic_release(step, AIC_NO_TOKEN, aic_work_done(step) + route.cycles,
                                           AIC_STALL_CROSS_CORE)
                             : meet(step, &route);
    /* The vendor's Matmul signals both vector cores, with an id that only one of them waits for. */
    bool has_room = token == AIC_NO_TOKEN;
    for (uint32_t i = 0; token != AIC_NO_TOKEN && i < size_of(&receivers); i++)
        has_room |= deliver(step, member(&receivers, i), route.received, token);
    if (!has_room)
        report_overflow(step);
    aic_token_drop(&core->machine->tokens, token);
}

static bool is_possible(const aic_step *step) {
    aic_core *core = step->core;
    const aic_cross_flag *flag = &step->op->operands.cross_flag;
    if (!aic_has_cross_mode(&core->machine->chip, flag->mode))
        aic_fault(core, step->op->site, AIC_KIND_ILLEGAL, "chip %s has no cross-core mode %u",
                  core->machine->chip.name, flag->mode);
    else if (flag->mode == AIC_CROSS_VECTORS && core->kind == AIC_CORE_CUBE)
        aic_fault(core, step->op->site, AIC_KIND_ILLEGAL, "cross-core mode 1 is for vector cores");
    else if (flag->mode >= AIC_CROSS_BLOCK && core->kind != AIC_CORE_COUPLED &&
             core->group->core_count == 1)
        aic_fault(core, step->op->site, AIC_KIND_ILLEGAL,
                  "cross-core mode %u joins cube and vector cores, but this launch is not mixed",
                  flag->mode);
    return aic_is_running(core->machine);
}

bool aic_cross_set(aic_step *step) {
    if (!is_possible(step))
        return false;
    aic_sync_step(step, 0, AIC_STALL_CROSS_CORE);
    send(step);
    return true;
}

/* A wait goes on only once the clock has reached the set, since the effects that it is ordered
 * after are another core's, and are taken by the clock. */
bool aic_cross_wait(aic_step *step) {
    aic_core *core = step->core;
    aicsim *machine = core->machine;
    aic_counter *counter = cross_counter(core, step->op->operands.cross_flag);
    if (counter->has_overflowed)
        report_overflow(step);
    if (counter->count == 0 || counter->has_overflowed)
        return false;
    uint64_t cycle = machine->tokens.tokens[aic_counter_at(counter, 0)].cycle;
    if (cycle > machine->now) {
        *(step->pipe == AIC_PIPE_S ? &core->wake[AIC_PIPE_S] : &core->lanes[step->pipe].starts_at) =
            cycle;
        return false;
    }
    aic_token_id token = aic_counter_lower(counter);
    aic_sync_step(step, aic_acquire(step, token, AIC_STALL_CROSS_CORE), AIC_STALL_CROSS_CORE);
    aic_token_drop(&machine->tokens, token);
    return true;
}
