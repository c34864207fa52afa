/* Holds one place of a replay back until nothing else can move, or all that moves is spinning. */
#include "sim/engine/engine.h"
#include "sim/observe/checker/replay.h"

#include <stdlib.h>

/* Effort is counted in instructions and scalar accesses. Cores that spin get the launch's own at
 * first and less each time, and after so many times nothing is held any more. */
#define LEAST_PATIENCE 4096
#define MOST_SPINS 256
/* A replay with this many times the launch's effort does not end. */
#define MOST_EFFORT 64
/* A core spins if it keeps to a few reads of GM for this many in a row. */
#define SPIN_READS 64
#define SPIN_LENGTH 32

typedef struct {
    aic_site site;
    uint64_t address;
} gm_read;

typedef struct {
    bool is_held;
    aic_pipe pipe;
    uint64_t sequence; /* of what is held, or was last let go */
    gm_read reads[SPIN_READS];
    uint64_t read_count, repeats;
    uint64_t repeated;    /* a bit for each of the reads */
    uint64_t last_repeat; /* the effort by then */
} held_core;

struct aic_holds {
    aic_holder holder;
    aic_replay *replay;
    uint64_t effort, waiting_since, patience, effort_left;
    uint32_t held_count, spins;
    held_core cores[];
};

void aic_watch_traffic(aic_replay *replay, const aic_event *event) {
    held_core *core = &replay->holds->cores[event->order->core->id];
    gm_read read = {event->record.site, event->record.range.start};
    if (!aic_only_reads(event->use)) {
        core->repeats = core->repeated = 0;
        return;
    }
    for (uint64_t i = 0; i < aic_earlier(core->read_count, SPIN_READS); i++) {
        if (core->reads[i].address == read.address &&
            aic_same_site(core->reads[i].site, read.site)) {
            core->repeats++;
            core->last_repeat = replay->holds->effort;
            core->repeated |= UINT64_C(1) << i;
            return;
        }
    }
    core->reads[core->read_count++ % SPIN_READS] = read;
    core->repeats = core->repeated = 0;
}

static void add_poll(aic_checked_launch *launch, aic_code_place place) {
    for (uint32_t i = 0; i < launch->poll_count; i++)
        if (aic_same_place(launch->polls[i], place))
            return;
    if (launch->poll_count < AIC_MAX_POLLS)
        launch->polls[launch->poll_count++] = place;
}

static void learn_polls(struct aic_holds *holds) {
    aic_replay *replay = holds->replay;
    AIC_FOR_EACH_CORE (core, replay->launch->launch) {
        const held_core *watched = &holds->cores[core->id];
        if (watched->repeats < SPIN_LENGTH || watched->last_repeat + LEAST_PATIENCE < holds->effort)
            continue;
        for (uint32_t i = 0; i < SPIN_READS; i++) {
            if (!(watched->repeated >> i & 1))
                continue;
            aic_code_place place = {watched->reads[i].site, core->kind};
            add_poll(replay->launch, place);
            add_poll(replay->original, place);
        }
    }
}

static bool let_go(aic_holder *self) {
    struct aic_holds *holds = (struct aic_holds *)self;
    aicsim *machine = holds->replay->machine;
    bool goes_down = holds->replay->experiment.starts_from_last_core;
    uint32_t seats = machine->running->group_count * machine->running->groups->core_count;
    for (uint32_t i = 0; i < seats && holds->held_count; i++) {
        aic_core *core =
            aic_core_in_seat(holds->replay->launch, goes_down ? seats - 1 - i : i)->order.core;
        held_core *held = &holds->cores[core->id];
        if (!held->is_held)
            continue;
        held->is_held = false;
        holds->held_count--;
        holds->waiting_since = holds->effort;
        aic_wake_at(core, held->pipe, machine->now);
        return true;
    }
    return false;
}

static void spend_effort(struct aic_holds *holds) {
    aic_replay *replay = holds->replay;
    holds->effort++;
    if (!holds->held_count) {
        holds->waiting_since = holds->effort;
        if (holds->effort_left-- == 0)
            aic_stop(replay->machine,
                     (aic_finding){.kind = AIC_KIND_TIMEOUT, .message = "it does not end"});
    } else if (holds->effort - holds->waiting_since > holds->patience) {
        learn_polls(holds);
        holds->spins++;
        holds->patience = aic_later(holds->patience / 2, LEAST_PATIENCE);
        let_go(&holds->holder);
    }
}

static bool holds_back(aic_holder *self, aic_core *core, aic_pipe pipe, aic_site site,
                       uint64_t sequence) {
    struct aic_holds *holds = (struct aic_holds *)self;
    held_core *held = &holds->cores[core->id];
    if (!aic_same_place(holds->replay->experiment.held, (aic_code_place){site, core->kind})) {
        spend_effort(holds);
        return false;
    }
    if (held->is_held)
        return true;
    if (pipe == AIC_PIPE_S) /* where a row takes a new number each time that it is tried */
        sequence = ~core->hart.instructions;
    if (held->sequence == sequence || holds->spins >= MOST_SPINS) {
        spend_effort(holds);
        return false;
    }
    held->is_held = true;
    held->pipe = pipe;
    held->sequence = sequence;
    holds->held_count++;
    return true;
}

bool aic_attach_holds(aic_replay *replay) {
    aicsim *machine = replay->machine;
    struct aic_holds *holds = calloc(1, sizeof *holds + machine->core_count * sizeof(held_core));
    if (!holds)
        return false;
    holds->holder = (aic_holder){holds_back, let_go};
    holds->replay = replay;
    /* The engine asks about an instruction more than once. */
    holds->patience = 4 * (aic_effort_of(replay->original) + LEAST_PATIENCE);
    holds->effort_left = MOST_EFFORT * holds->patience;
    machine->holder = &holds->holder;
    replay->holds = holds;
    return true;
}
