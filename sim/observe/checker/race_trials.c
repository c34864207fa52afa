/* Decides which races of a launch can change its result, by replaying it with each side first. */
#include "sim/observe/checker/replay.h"
#include "sim/observe/checker/undefined.h"

/* Once a launch is known to be faulty, its other races get this many replays between them. */
#define REPLAYS_AFTER_ERROR 12
#define KEPT_OUTCOMES 64

typedef struct {
    aic_checked_launch *launch;
    /* Races that share a place share its replay. */
    struct {
        aic_experiment experiment;
        aic_outcome outcome;
    } kept[KEPT_OUTCOMES];
    uint32_t kept_count;
    uint32_t replays_after_error;
    aic_race *first_harmful;
} trial;

static bool is_of_lines(const aic_conflict *conflict) {
    return conflict->logged.use == AIC_USE_WRITE_BACK &&
           conflict->current.use == AIC_USE_WRITE_BACK;
}

/* Cores may keep notes for themselves in one line, which nothing reads from GM afterwards. */
static bool is_result(const aic_allocation *memory, const aic_conflict *conflict) {
    return is_of_lines(conflict) ? memory->is_output : !memory->is_workspace;
}

/* A later launch or the host may still use scratch that the race left in doubt. */
static void leave_in_doubt(aic_usage *usage, const aic_conflict *conflict, aic_range changed) {
    uint64_t base = aic_gm_base(usage->index);
    aic_spot store = aic_spot_of(&conflict->current);
    aic_origin_id origin = aic_origin_intern(
        usage->launch, (aic_origin){.kind = is_of_lines(conflict) ? AIC_FROM_LINES : AIC_FROM_RACE,
                                    .spots = {store, aic_spot_of(&conflict->logged)},
                                    .space = AIC_GM,
                                    .address = base + changed.start});
    AIC_FOR_EACH_STRETCH (run, &usage->written, changed.start, changed.start + changed.bytes, true)
        aic_write_undefined(conflict->owner, AIC_GM, aic_run(base + run.start, run.bytes), origin,
                            store);
}

static aic_outcome weigh(aic_replay *replay, const aic_conflict *conflict) {
    aic_checked_launch *launch = replay->original;
    aic_outcome outcome = {
        replay->has_stopped || replay->is_inconclusive ? AIC_HARMFUL : AIC_HARMLESS, ""};
    if (replay->has_stopped)
        snprintf(outcome.remark, sizeof outcome.remark, "in another order the kernel stops: %s",
                 replay->fault);
    if (outcome.harm)
        return outcome;
    aic_find_differences(replay);
    for (aic_usage *usage = launch->usages; usage; usage = usage->next_of_launch) {
        const aic_allocation *memory = aic_memory_of(usage);
        aic_range span = aic_span_of_differences(usage);
        if (span.bytes && is_result(memory, conflict)) {
            outcome.harm = AIC_HARMFUL;
            snprintf(outcome.remark, sizeof outcome.remark,
                     "the order changes the result, within bytes [%" PRIu64 ", %" PRIu64
                     ") of '%s'",
                     span.start, span.start + span.bytes, memory->name);
        } else if (span.bytes) {
            outcome.harm = outcome.harm ? outcome.harm : AIC_SPOILS_SCRATCH;
            AIC_FOR_EACH_STRETCH (run, &usage->differing, span.start, memory->bytes, true)
                leave_in_doubt(usage, conflict, run);
        }
    }
    aic_forget_differences(launch);
    return outcome;
}

static aic_outcome carry_out(trial *self, const aic_race *race, aic_experiment experiment) {
    for (uint32_t i = 0; i < self->kept_count && !experiment.swapped; i++)
        if (aic_same_place(self->kept[i].experiment.held, experiment.held) &&
            self->kept[i].experiment.starts_from_last_core == experiment.starts_from_last_core)
            return self->kept[i].outcome;
    aic_outcome outcome = {AIC_HARMFUL, ""};
    if (self->first_harmful && self->replays_after_error++ >= REPLAYS_AFTER_ERROR)
        return outcome;
    aic_replay *replay = aic_replay_run(self->launch, experiment);
    if (replay)
        outcome = weigh(replay, &race->first);
    aic_replay_close(replay);
    if (!experiment.swapped && self->kept_count < KEPT_OUTCOMES) {
        self->kept[self->kept_count].experiment = experiment;
        self->kept[self->kept_count++].outcome = outcome;
    }
    return outcome;
}

static void try_experiment(trial *self, aic_race *race, aic_experiment experiment) {
    if (race->outcome.harm == AIC_HARMFUL)
        return;
    aic_outcome outcome = carry_out(self, race, experiment);
    if (outcome.harm > race->outcome.harm)
        race->outcome = outcome;
    if (outcome.harm == AIC_HARMFUL && !self->first_harmful)
        self->first_harmful = race;
}

/* Where all cores run the held place, the one in the race must be let go after its rival. */
static void try_holding(trial *self, aic_race *race, bool is_current) {
    const aic_event *side = is_current ? &race->first.current : &race->first.logged;
    bool is_ever_lower = race->has_higher_core[!is_current];
    if (race->has_higher_core[is_current] || !is_ever_lower)
        try_experiment(self, race, (aic_experiment){.held = aic_code_place_of(side)});
    if (is_ever_lower)
        try_experiment(
            self, race,
            (aic_experiment){.held = aic_code_place_of(side), .starts_from_last_core = true});
}

/* Holding a write back first shows at once whether the read spins for it. */
static void try_race(trial *self, aic_race *race) {
    uint32_t polls = self->launch->poll_count;
    bool writer_is_current = aic_only_reads(race->first.logged.use);
    if (aic_is_beyond_delays(&race->first)) {
        try_experiment(self, race, (aic_experiment){.swapped = &race->first});
    } else {
        try_holding(self, race, writer_is_current);
        if (polls == self->launch->poll_count)
            try_holding(self, race, !writer_is_current);
    }
    race->is_tried = polls == self->launch->poll_count;
}

/* With exact records, and the order that all known polls give. */
static void find_races_again(aic_checked_launch *launch) {
    for (uint32_t i = 0; i < launch->race_count; i++)
        launch->races[i].is_seen = false;
    aic_replay_close(
        aic_replay_run(launch, (aic_experiment){.remembers_all = launch->may_hide_races,
                                                .reports_coherence = launch->poll_count > 0}));
}

static aic_race *next_to_try(aic_checked_launch *launch) {
    for (uint32_t i = 0; i < launch->race_count; i++) {
        aic_race *race = &launch->races[i];
        if (race->is_seen && !race->is_tried &&
            !aic_is_suppressed_conflict(launch->checker, &race->first))
            return race;
    }
    return NULL;
}

static void try_races(aic_checked_launch *launch) {
    trial self = {.launch = launch};
    for (aic_race *race;
         aic_is_running(launch->checker->machine) && (race = next_to_try(launch));) {
        uint32_t polls = launch->poll_count;
        try_race(&self, race);
        if (launch->poll_count > polls)
            find_races_again(launch);
    }
    /* A poll that changes the result when its flag is late does not wait for enough. */
    bool is_explained = false;
    for (uint32_t i = 0; i < launch->race_count; i++)
        is_explained |= launch->races[i].is_seen && launch->races[i].outcome.harm == AIC_HARMFUL;
    if (self.first_harmful && !is_explained)
        self.first_harmful->is_seen = self.first_harmful->is_tried = true;
}

static bool is_error(aic_checked_launch *launch, const aic_race *race) {
    return race->is_seen && (!race->is_tried || race->outcome.harm == AIC_HARMFUL) &&
           !aic_is_suppressed_conflict(launch->checker, &race->first);
}

/* The earlier side in the program, or the later. */
static const aic_event *side_of(const aic_race *race, bool is_later) {
    const aic_conflict *both = &race->first;
    return (both->current.record.first > both->logged.record.first) == is_later ? &both->current
                                                                                : &both->logged;
}

static bool is_same_place(const aic_event *a, const aic_event *b) {
    return aic_same_site(a->record.site, b->record.site);
}

/* Accesses that conflict and do not race have an order. */
static bool are_ordered(const aic_checked_launch *launch, const aic_event *a, const aic_event *b) {
    for (const aic_race *race = launch->races; race < launch->races + launch->race_count; race++)
        for (int turn = 0; turn < 2; turn++)
            if (is_same_place(side_of(race, turn), a) && is_same_place(side_of(race, !turn), b))
                return false;
    return a->space == b->space && !(aic_only_reads(a->use) && aic_only_reads(b->use)) &&
           aic_ranges_overlap(&a->record.range, &b->record.range, NULL);
}

static bool is_within(const aic_race *race, const aic_order *core) {
    return race->first.logged.order == core && race->first.current.order == core &&
           race->first.logged.use < AIC_USE_POLL && race->first.current.use < AIC_USE_POLL;
}

/* Whether mending another race of the core also mends this one: the two share an access, and that
 * race's other access lies between this one's. */
static bool follows_from_another(aic_checked_launch *launch, const aic_race *race) {
    const aic_order *core = race->first.current.order;
    for (const aic_race *other = launch->races; other < launch->races + launch->race_count;
         other++) {
        for (int end = 0; end < 2 && is_within(race, core) && is_within(other, core); end++) {
            const aic_event *between = side_of(other, !end);
            if (side_of(race, end)->record.first == side_of(other, end)->record.first &&
                between->record.first > side_of(race, false)->record.first &&
                between->record.first < side_of(race, true)->record.first &&
                are_ordered(launch, between, side_of(race, !end)) && is_error(launch, other))
                return true;
        }
    }
    return false;
}

static void report(aic_checked_launch *launch, const aic_race *race) {
    static const char *const remarks[] = {
        [AIC_HARMLESS] = "either order gives the same result with these inputs",
        [AIC_SPOILS_SCRATCH] = "the order changes only scratch in GM, and using that is an error"};
    aic_harm harm = race->is_tried ? race->outcome.harm : AIC_HARMFUL;
    const char *remark = harm == AIC_HARMFUL ? race->outcome.remark : remarks[harm];
    launch->has_raced |= is_error(launch, race);
    aic_report_conflict(launch->checker, &race->first,
                        harm == AIC_HARMFUL ? AIC_ERROR : AIC_WARNING, *remark ? remark : NULL,
                        race->count);
}

void aic_judge_races(aic_checked_launch *launch, bool completed) {
    aicsim *machine = launch->checker->machine;
    if (completed && launch->may_hide_races && aic_can_replay(launch))
        find_races_again(launch);
    bool has_doubts = aic_is_running(machine) && next_to_try(launch);
    if (completed && has_doubts && machine->options.timing_only)
        machine->status = AICSIM_NEEDS_DATA;
    else if (completed && has_doubts && aic_can_replay(launch))
        try_races(launch);
    if (!aic_is_running(machine) && machine->status != AICSIM_FAULT)
        return;
    for (uint32_t i = 0; i < launch->race_count; i++)
        if (launch->races[i].is_seen && !follows_from_another(launch, &launch->races[i]))
            report(launch, &launch->races[i]);
}
