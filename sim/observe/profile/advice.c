/* Advice from the run's own counters. The cycles at stake are those that a flaw takes of the
 * critical path, so a flaw that other work hides draws none. */
#include "sim/observe/profile/state.h"
#include "sim/util/json.h"

#include <math.h>
#include <stdarg.h>

/* Shares of the run below which advice is not worth reading. Filling and draining a pipeline, and
 * setting it up on the scalar unit, always take some. */
#define LEAST_SHARE 0.05
#define LEAST_OVERLAP_SHARE 0.15
#define LEAST_SCALAR_SHARE 0.3
/* With this share of their work on the critical path, pipes are taken not to overlap at all. */
#define ALL_IN_TURN 0.9
/* Fewer bursts than this in a block cannot be made much fewer. */
#define MANY_BURSTS 16
/* A copy of fewer requests than this spends nearly all of its time in latency. */
#define FEW_REQUESTS 8

typedef struct {
    const aic_profile *profile;
    const aic_chip *chip;
    const uint64_t *critical; /* by line */
    uint64_t critical_of_pipe[AIC_PIPE_COUNT];
    cJSON *list;
} adviser;

typedef struct {
    const char *kind;
    const aic_line *line;
    double cycles;
    double least_share; /* 0 for LEAST_SHARE */
    const char *fix;
} advice;

/* Takes over a list, and returns its items with the most cycles first. */
static cJSON *sorted(cJSON *list) {
    cJSON *in_order = cJSON_CreateArray(), *item;
    while (cJSON_GetArraySize(list)) {
        cJSON *most = list->child;
        cJSON_ArrayForEach (item, list)
            if (aic_member_number(item, "cycles") > aic_member_number(most, "cycles"))
                most = item;
        cJSON_AddItemToArray(in_order, cJSON_DetachItemViaPointer(list, most));
    }
    cJSON_Delete(list);
    return in_order;
}

__attribute__((format(printf, 3, 4))) static void offer(adviser *self, advice what,
                                                        const char *format, ...) {
    double cycles = round(what.cycles);
    if (!(cycles > aic_most(what.least_share, LEAST_SHARE) * (double)self->profile->end))
        return;
    char message[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    cJSON *item = aic_append_object(self->list);
    cJSON_AddStringToObject(item, "kind", what.kind);
    cJSON_AddNumberToObject(item, "cycles", cycles);
    cJSON_AddStringToObject(item, "message", message);
    cJSON_AddStringToObject(item, "fix", what.fix);
    aic_add_place(item, what.line);
}

/* `pipe` may be AIC_PIPE_ALL. */
static const aic_line *most_critical(const adviser *self, aic_pipe pipe) {
    const aic_line *lines = self->profile->lines.items;
    uint32_t best = AIC_UNKNOWN_LINES;
    for (uint32_t index = AIC_FIRST_LINE; index < self->profile->lines.count; index++)
        if ((pipe == AIC_PIPE_ALL || lines[index].pipe == pipe) &&
            (best < AIC_FIRST_LINE || self->critical[index] > self->critical[best]))
            best = index;
    return &lines[best];
}

static const aic_line *longest_wait(const adviser *self, aic_pipe pipe) {
    const aic_lines *lines = &self->profile->lines;
    const aic_line *best = NULL;
    for (const aic_line *line = lines->items + AIC_FIRST_LINE; line < lines->items + lines->count;
         line++)
        if (line->pipe == pipe && line->waiting > (best ? best->waiting : 0))
            best = line;
    return best;
}

/* No change to a kernel makes it shorter than its launches and its traffic to HBM. */
static double cycles_above_hbm(const adviser *self) {
    const aicsim *machine = self->profile->machine;
    const aic_l2 *l2 = &machine->l2;
    return (double)(self->profile->end - self->critical[AIC_LAUNCH_LINE]) -
           (double)(l2->traffic.hbm_read + l2->traffic.hbm_written) * l2->to_hbm.cycles_per_byte;
}

static double longest_gaps(const adviser *self, aic_pipe pipe) {
    uint64_t most = 0;
    for (uint32_t id = 0; id < self->profile->machine->core_count; id++)
        most = aic_later(most, self->profile->cores[id].tracks[pipe].gaps);
    return (double)most;
}

static void advise_overlap(adviser *self) {
    const uint64_t *busy = self->profile->machine->totals.busiest;
    aic_pipe busiest = AIC_PIPE_V;
    double in_turn = 0, all_work = 0;
    for (aic_pipe pipe = AIC_PIPE_V; pipe < AIC_PIPE_COUNT; pipe++) {
        in_turn += (double)self->critical_of_pipe[pipe];
        all_work += (double)busy[pipe];
        busiest = busy[pipe] > busy[busiest] ? pipe : busiest;
    }
    /* A pipe that never waits is idle because the scalar unit does. */
    const aic_line *wait = longest_wait(self, busiest);
    wait = wait ? wait : longest_wait(self, AIC_PIPE_S);
    double at_stake = aic_least(in_turn - (double)busy[busiest], cycles_above_hbm(self));
    /* Where pipes do overlap, what lies outside the gaps only fills and drains the pipeline. */
    if (in_turn < ALL_IN_TURN * all_work)
        at_stake = aic_least(at_stake, longest_gaps(self, busiest));
    offer(
        self,
        (advice){"no_overlap", wait ? wait : most_critical(self, busiest), at_stake,
                 LEAST_OVERLAP_SHARE,
                 "Work in tiles, with two buffers for each and a flag for each buffer, so that "
                 "one tile is copied while another is computed."},
        "copying and computing take turns: the busiest pipe, %s, works for only %.0f%% of the run",
        aic_pipe_names[busiest], 100.0 * (double)busy[busiest] / (double)self->profile->end);
}

static void advise_cores(adviser *self) {
    const aic_balance *balance = &self->profile->balance;
    const aic_line *line = most_critical(self, AIC_PIPE_ALL);
    double room = cycles_above_hbm(self);
    offer(self,
          (advice){"unbalanced_cores", line, aic_least(balance->among_used, room),
                   .fix = "Share the work evenly, in a number of blocks that is a multiple of the "
                          "number of cores."},
          "the slowest core works %.0f cycles longer than the mean", balance->among_used);
    offer(self,
          (advice){"idle_cores", line, aic_least(balance->among_all, room),
                   .fix = "Launch a block for each core, and divide the work by the block index."},
          "a launch uses %u of %u cores", balance->fewest_used, balance->available);
}

static void advise_scalar(adviser *self) {
    double cycles = (double)self->critical_of_pipe[AIC_PIPE_S];
    if (cycles > (double)self->critical[AIC_LAUNCH_LINE])
        offer(self,
              (advice){"scalar_bound", most_critical(self, AIC_PIPE_S), cycles, LEAST_SCALAR_SHARE,
                       "Replace loops over elements by vector instructions, and give each "
                       "instruction more to do."},
              "the scalar unit takes %.0f%% of the critical path",
              100 * cycles / (double)self->profile->end);
}

static void advise_copies(adviser *self, const aic_line *line, double critical) {
    const aic_copy_counts *copies = &line->copies;
    double bytes = (double)copies->bytes, request = (double)self->chip->dma_request_bytes;
    double burst = bytes / (double)copies->bursts, each = bytes / (double)copies->count;
    double unaligned = (double)copies->unaligned_bytes / bytes;
    double refetched = aic_least((double)copies->refetched_bytes / bytes, 1);
    /* A copy that closely follows another adds little busy time, but the path has its latency. */
    double spent = aic_most((double)line->busy, critical * copies->groups);
    double slow = aic_most(1 - copies->least_cycles / spent, 0);
    bool has_many = copies->bursts_per_block >= MANY_BURSTS;
    if (has_many && burst < request)
        offer(self,
              (advice){"small_bursts", line, critical * aic_least(slow, 1 - burst / request),
                       .fix = "Copy longer contiguous runs: widen the tile, or change the layout."},
              "bursts of %.0f bytes each take a request that could carry %.0f", burst, request);
    else if (has_many && each < FEW_REQUESTS * request)
        offer(self,
              (advice){"small_copies", line, critical * slow,
                       .fix = "Use larger tiles, or start several copies before waiting for one."},
              "copies of %.0f bytes spend most of their time waiting for memory to answer", each);
    if (copies->bursts_per_block * burst >= MANY_BURSTS * request)
        offer(self,
              (advice){"unaligned_bursts", line, critical * slow * unaligned,
                       .fix = "Make GM addresses and strides multiples of 32 bytes."},
              "%.0f%% of the bytes are in bursts that do not start on a 32-byte boundary",
              100 * unaligned);
    offer(self,
          (advice){"l2_misses", line, critical * refetched * (1 - copies->port_cycles / spent),
                   .fix = "Finish with a part that fits in L2 before going on to the next, and do "
                          "not bypass L2 for data that is read again."},
          "%.0f%% of the bytes come from HBM although they were read before", 100 * refetched);
}

/* However fast one pipe became, the busiest of the others would still have its work to do. */
static double cycles_above_other_pipes(const adviser *self, aic_pipe pipe) {
    const uint64_t *busy = self->profile->machine->totals.busiest;
    uint64_t most = 0;
    for (aic_pipe other = AIC_PIPE_V; other < AIC_PIPE_COUNT; other++)
        most = other == pipe ? most : aic_later(most, busy[other]);
    return (double)(self->profile->end - self->critical[AIC_LAUNCH_LINE]) - (double)most;
}

static void advise_line(adviser *self, const aic_line *line, double critical) {
    double lost = (double)line->conflicts / (double)line->busy;
    offer(self,
          (advice){"bank_conflicts", line, critical * lost,
                   .fix = "Offset the operands, or pad their strides, so that blocks that are "
                          "used together fall in different bank groups of UB."},
          "%s loses %.0f%% of its time to bank conflicts", line->instruction, 100 * lost);
    if (line->copies.bytes)
        advise_copies(self, line, critical);
}

cJSON *aic_advice_json(const aic_profile *profile, const uint64_t *critical) {
    adviser self = {profile, &profile->machine->chip, critical, .list = cJSON_CreateArray()};
    if (!profile->end)
        return self.list;
    for (uint32_t index = AIC_UNKNOWN_LINES; index < profile->lines.count; index++) {
        const aic_line *line = &profile->lines.items[index];
        self.critical_of_pipe[line->pipe] += critical[index];
        if (line->busy && line->instruction)
            advise_line(
                &self, line,
                aic_least((double)critical[index], cycles_above_other_pipes(&self, line->pipe)));
    }
    advise_overlap(&self);
    advise_cores(&self);
    advise_scalar(&self);
    return sorted(self.list);
}
