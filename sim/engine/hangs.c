/* Explains a launch that cannot end: what each pipe waits for, or where it is looping. */
#include "sim/engine/engine.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define MAX_WAITS 12
#define MAX_NOTE 512

/* The distinct places at which pipes are stuck, causes before their consequences. */
typedef struct {
    aic_place places[MAX_WAITS];
    char notes[MAX_WAITS][MAX_NOTE];
    unsigned cores[MAX_WAITS];
    size_t count;
    const char *fix;
} wait_list;

static void list_cores(FILE *out, const aic_core *waiter, unsigned id, bool have_set) {
    unsigned listed = 0;
    AIC_FOR_EACH_CORE (core, waiter->launch) {
        if (core->kind != waiter->kind || (core->sync.sent[AIC_CROSS_ALL][id] > 0) != have_set)
            continue;
        if (listed++ < AIC_COUNTER_LIMIT)
            fprintf(out, "%s%" PRIu64, listed > 1 ? ", " : "", core->sprs[AIC_SPR_CORE_ID]);
    }
    if (listed > AIC_COUNTER_LIMIT)
        fprintf(out, " and %u more", listed - AIC_COUNTER_LIMIT);
    if (listed == 0)
        fputs("none", out);
}

static const char *describe_cross_wait(FILE *out, const aic_core *core, const aic_op *op) {
    const aic_launch *launch = core->launch;
    unsigned id = op->operands.cross_flag.id % AIC_CROSS_IDS;
    const aic_rendezvous *all =
        core->kind == AIC_CORE_CUBE ? &launch->among_cubes : &launch->among_vectors;
    if (op->operands.cross_flag.mode == AIC_CROSS_BELL) {
        fputs("waits for a message of the Matmul library", out);
        return "have every vector core reach REGIST_MATMUL_OBJ, and fetch each tile before it "
               "waits for another core";
    }
    fprintf(out, "waits for cross-core flag %u", op->operands.cross_flag.id);
    if (all->open[id].count == 0)
        return "have the other cores set this flag as often as this one waits for it";
    fputs(", a barrier; cores that reached it: ", out);
    list_cores(out, core, id, true);
    fputs("; cores that did not: ", out);
    list_cores(out, core, id, false);
    if (launch->config->blocks <= launch->group_count)
        return "have every block reach the barrier, on every path through the kernel";
    fprintf(out, "; %u blocks have no core to run on", launch->config->blocks - launch->next_block);
    return "launch no more blocks than there are cores when the kernel has a barrier";
}

/* Returns the advice. */
static const char *describe_wait(FILE *out, const aic_core *core, aic_pipe pipe, const aic_op *op) {
    const aic_flag *flag = &op->operands.flag;
    switch (core->lanes[pipe].stall) {
    case AIC_STALL_FLAG:
        fprintf(out,
                op->operation == AIC_OP_set_flag
                    ? "sets flag %s_%s %u again and again, and nothing waits for it"
                    : "waits for flag %s_%s %u, which is not set",
                aic_pipe_source_names[flag->from], aic_pipe_source_names[flag->to], flag->id);
        return "pair each wait with one earlier set of the same pipes and id, on every path";
    case AIC_STALL_CROSS_CORE:
        return describe_cross_wait(out, core, op);
    case AIC_STALL_MUTEX:
        fprintf(out, "waits for mutex %u, which is still locked", op->operands.mutex.id);
        return "unlock the mutex before it is locked again";
    case AIC_STALL_UNIT_FLAG:
        fprintf(out, "waits by the unit flag for L0C to be %s",
                pipe == AIC_PIPE_M ? "drained" : "filled");
        return "end both the Mmad sequence and the Fixpipe with unit flag 3, over the same tile";
    case AIC_STALL_QUEUE_FULL:
        fputs("waits for room in the queue of a blocked pipe", out);
        return NULL;
    default:
        fputs("waits for a blocked pipe to finish", out);
        return NULL;
    }
}

static void add_wait(wait_list *waits, const aic_core *core, aic_pipe pipe) {
    const aic_lane *lane = &core->lanes[pipe];
    const aic_op *op =
        pipe == AIC_PIPE_S ? &core->blocked_op : &aic_lane_slot(lane, lane->started)->op;
    aic_site site = pipe == AIC_PIPE_S ? aic_hart_site(&core->hart) : op->site;
    size_t index = 0;
    while (index < waits->count && (waits->places[index].core->image != core->image ||
                                    memcmp(&waits->places[index].site, &site, sizeof site) != 0))
        index++;
    if (index == MAX_WAITS || waits->cores[index]++ > 0)
        return;
    FILE *out = fmemopen(waits->notes[index], MAX_NOTE, "w");
    if (out) {
        fprintf(out, "pipe %s ", aic_pipe_source_names[pipe]);
        const char *fix = describe_wait(out, core, pipe, op);
        waits->fix = waits->fix ? waits->fix : fix;
        fclose(out);
    }
    waits->places[waits->count++] = (aic_place){core, site, waits->notes[index]};
}

/* Whether a set that a waiting pipe needs is queued behind another wait. */
static bool set_is_queued(const aic_core *core, aic_pipe pipe) {
    const aic_lane *lane = &core->lanes[pipe];
    const aic_op *op =
        pipe == AIC_PIPE_S ? &core->blocked_op : &aic_lane_slot(lane, lane->started)->op;
    if (op->operation != AIC_OP_wait_flag)
        return false;
    const aic_lane *source = &core->lanes[op->operands.flag.from];
    for (uint64_t number = source->started; number < source->issued; number++) {
        const aic_op *queued = &aic_lane_slot(source, number)->op;
        if (queued->operation == AIC_OP_set_flag &&
            memcmp(&queued->operands.flag, &op->operands.flag, sizeof(aic_flag)) == 0)
            return true;
    }
    return false;
}

enum { RANK_CAUSE, RANK_OTHER_CORES, RANK_CONSEQUENCE, RANK_NOT_WAITING };

static int rank_of(const aic_core *core, aic_pipe pipe) {
    switch (core->lanes[pipe].stall) {
    case AIC_STALL_NONE:
    case AIC_STALL_BLOCK_END:
        return RANK_NOT_WAITING;
    case AIC_STALL_FLAG:
        return set_is_queued(core, pipe) ? RANK_CONSEQUENCE : RANK_CAUSE;
    case AIC_STALL_MUTEX:
    case AIC_STALL_UNIT_FLAG:
        return RANK_CAUSE;
    case AIC_STALL_CROSS_CORE:
        return RANK_OTHER_CORES;
    default:
        return RANK_CONSEQUENCE;
    }
}

static void gather_waits(wait_list *waits, const aic_launch *launch, int rank) {
    AIC_FOR_EACH_CORE (core, launch)
        for (aic_pipe pipe = 0; pipe < AIC_PIPE_COUNT; pipe++)
            if (rank_of(core, pipe) == rank)
                add_wait(waits, core, pipe);
}

void aic_report_deadlock(aicsim *machine, const aic_launch *launch) {
    wait_list waits = {0};
    for (int rank = 0; rank < RANK_NOT_WAITING; rank++)
        gather_waits(&waits, launch, rank);
    char message[MAX_NOTE + 32];
    snprintf(message, sizeof message, "deadlock: %s", waits.notes[0]);
    for (size_t i = 0; i < waits.count; i++) {
        size_t used = i ? strlen(waits.notes[i]) : 0;
        waits.notes[i][used] = '\0';
        if (waits.cores[i] > 1)
            snprintf(waits.notes[i] + used, MAX_NOTE - used, "%s%u cores wait here",
                     used ? "; " : "", waits.cores[i]);
        waits.places[i].note = waits.notes[i][0] ? waits.notes[i] : NULL;
    }
    aic_stop(machine, (aic_finding){.kind = AIC_KIND_DEADLOCK,
                                    .message = message,
                                    .fix = waits.fix,
                                    .places = waits.places,
                                    .place_count = waits.count});
}

void aic_report_timeout(aic_core *core) {
    const aic_launch *launch = core->launch;
    char message[MAX_NOTE];
    if (core->machine->now > launch->cycle_limit)
        snprintf(message, sizeof message,
                 "the kernel is still running here after %" PRIu64 " cycles",
                 launch->cycle_limit - launch->start);
    else
        snprintf(message, sizeof message,
                 "the kernel is looping here, and has long since made no progress in GM");
    aic_stop(core->machine,
             (aic_finding){.kind = AIC_KIND_TIMEOUT,
                           .message = message,
                           .fix = "check the loop's condition, or allow more with --max-cycles",
                           .places = &(aic_place){core, aic_hart_site(&core->hart), NULL},
                           .place_count = 1});
}
