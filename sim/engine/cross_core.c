/* Flags between cores. When every participant has set one, each receiver's counter rises. */
#include "sim/engine/engine.h"

static bool has_paired_counters(const aic_core *core, const aic_cross_flag *flag) {
    return flag->mode == AIC_CROSS_PAIR &&
           aic_chip_has(&core->machine->chip, AIC_FEATURE_paired_flags);
}

static aic_counter *cross_counter(aic_core *core, const aic_cross_flag *flag) {
    if (flag->mode == AIC_CROSS_BELL)
        return &core->sync.received[AIC_CROSS_FIRST_BELL + flag->id % AIC_CROSS_IDS];
    if (!has_paired_counters(core, flag))
        return &core->sync.received[flag->id % AIC_CROSS_IDS];
    unsigned ids = core->kind == AIC_CORE_CUBE ? 2 * AIC_CROSS_IDS : AIC_CROSS_IDS;
    return &core->sync.received[AIC_CROSS_IDS + flag->id % ids];
}

static void report_overflow(const aic_step *step) {
    aic_fault(
        step->core, step->op->site, AIC_KIND_FLAG,
        "cross-core flag %u is set more than %d times with no wait, which overflows its counter",
        step->op->operands.cross_flag.id, AIC_COUNTER_LIMIT);
}

static void deliver(const aic_step *step, aic_core *receiver, aic_cross_flag flag,
                    aic_token_id id) {
    aic_token *token = &step->core->machine->tokens.tokens[id];
    if (!aic_counter_raise(cross_counter(receiver, &flag), id)) {
        report_overflow(step);
        return;
    }
    token->holders++;
    for (aic_pipe pipe = 0; pipe < AIC_PIPE_COUNT; pipe++) {
        if (receiver->lanes[pipe].stall == AIC_STALL_CROSS_CORE)
            aic_wake_at(receiver, pipe, token->cycle);
    }
}

/* The cores of one kind in some groups. */
typedef struct {
    aic_group *groups;
    uint32_t group_count;
    uint32_t first, end; /* indices in each group's cores */
} party;

static party cores_of(aic_group *groups, uint32_t count, bool vectors) {
    return vectors ? (party){groups, count, groups->first_vector, groups->core_count}
                   : (party){groups, count, 0, 1};
}

static aic_core *member(const party *cores, uint32_t index) {
    uint32_t each = cores->end - cores->first;
    return cores->groups[index / each].cores[cores->first + index % each];
}

static uint32_t size_of(const party *cores) {
    return cores->group_count * (cores->end - cores->first);
}

static uint64_t arrival(const aic_step *step) {
    const aic_chip *chip = &step->core->machine->chip;
    bool is_for_all = step->op->operands.cross_flag.mode == AIC_CROSS_ALL;
    return aic_work_done(step) + (is_for_all ? chip->cross_flag_cycles : chip->block_flag_cycles);
}

static void signal_party(const aic_step *step, const party *receivers, aic_cross_flag flag,
                         aic_token_id token) {
    for (uint32_t i = 0; token != AIC_NO_TOKEN && i < size_of(receivers); i++)
        deliver(step, member(receivers, i), flag, token);
    aic_token_drop(&step->core->machine->tokens, token);
}

static void signal_alone(const aic_step *step, party receivers, aic_cross_flag flag) {
    signal_party(step, &receivers, flag,
                 aic_release(step, AIC_NO_TOKEN, arrival(step), AIC_STALL_CROSS_CORE));
}

static void meet(const aic_step *step, aic_rendezvous *place, party senders, uint64_t needed,
                 party receivers) {
    aic_cross_flag flag = step->op->operands.cross_flag;
    unsigned id = flag.id % AIC_CROSS_IDS;
    aic_counter *open = &place->open[id];
    uint8_t *round = &step->core->sync.sent[flag.mode][id];
    if (*round == AIC_COUNTER_LIMIT) {
        report_overflow(step);
        return;
    }
    aic_token_id token = *round < open->count ? aic_counter_at(open, *round) : AIC_NO_TOKEN;
    token = aic_release(step, token, arrival(step), AIC_STALL_CROSS_CORE);
    if (token == AIC_NO_TOKEN)
        return;
    if ((*round)++ == open->count)
        aic_counter_raise(open, token);
    if (step->core->machine->tokens.tokens[token].releases < needed)
        return;
    for (uint32_t i = 0; i < size_of(&senders); i++)
        member(&senders, i)->sync.sent[flag.mode][id]--;
    signal_party(step, &receivers, flag, aic_counter_lower(open));
}

/* Every block takes part, so with more blocks than cores this never completes, as on a device. */
static void set_for_all(const aic_step *step) {
    aic_launch *launch = step->core->launch;
    bool is_vector = step->core->kind != AIC_CORE_CUBE;
    party all = cores_of(launch->groups, launch->group_count, is_vector);
    meet(step, is_vector ? &launch->among_vectors : &launch->among_cubes, all,
         (uint64_t)launch->config->blocks * (all.end - all.first), all);
}

static void set_for_pair(const aic_step *step) {
    aic_group *group = step->core->group;
    aic_cross_flag flag = step->op->operands.cross_flag;
    if (step->core->kind == AIC_CORE_CUBE) {
        uint32_t index = group->first_vector + flag.id / AIC_CROSS_IDS % 2;
        if (index < group->core_count)
            signal_alone(step, (party){group, 1, index, index + 1}, flag);
    } else {
        flag.id = flag.id % AIC_CROSS_IDS + step->core->sprs[AIC_SPR_SUB_BLOCK_IDX] * AIC_CROSS_IDS;
        signal_alone(step, cores_of(group, 1, false), flag);
    }
}

static bool is_possible(const aic_step *step) {
    aic_core *core = step->core;
    const aic_cross_flag *flag = &step->op->operands.cross_flag;
    if (flag->mode > AIC_CROSS_BLOCK && flag->mode != AIC_CROSS_BELL &&
        !has_paired_counters(core, flag))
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
    aic_group *group = step->core->group;
    aic_cross_flag flag = step->op->operands.cross_flag;
    party vectors = cores_of(group, 1, true);
    if (flag.mode == AIC_CROSS_ALL)
        set_for_all(step);
    else if (flag.mode >= AIC_CROSS_PAIR)
        set_for_pair(step);
    else if (flag.mode == AIC_CROSS_VECTORS)
        meet(step, &group->among_vectors, vectors, size_of(&vectors), vectors);
    else if (step->core->kind == AIC_CORE_CUBE)
        signal_alone(step, vectors, flag);
    else
        meet(step, &group->to_cube, vectors, size_of(&vectors), cores_of(group, 1, false));
    return true;
}

/* A wait goes on only once the clock has reached the set, since the effects that it is ordered
 * after are another core's, and are taken by the clock. */
bool aic_cross_wait(aic_step *step) {
    aic_core *core = step->core;
    aicsim *machine = core->machine;
    aic_counter *counter = cross_counter(core, &step->op->operands.cross_flag);
    if (counter->count == 0)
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
