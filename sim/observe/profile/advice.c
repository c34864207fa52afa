/* Each kind of advice: what in the profile suggests it, the line that it names, and the experiment
 * that stands for its fix. */
#include "sim/observe/profile/experiments.h"
#include "sim/util/json.h"

#include <stdarg.h>

/* A copy of fewer requests than this spends nearly all of its time in latency. */
#define FEW_REQUESTS 8
#define MANY_COPIES 16
/* A barrier is named alone if that gains this share of what freeing all of them does. */
#define MOST_OF_IT 0.8
/* A few idle cores are the price of whole tiles, which smaller ones would not win back. */
#define MANY_IDLE 0.25
/* What every instruction and copy costs, whatever its size. */
#define FIXED_COSTS                                                                            \
    "/*.latency /l2.latency_ns /hbm.latency_ns /*.min_cycles /*.gap_cycles /sync.flag_cycles " \
    "/scalar.cycles_per_instruction"

typedef struct {
    aic_subject *subject;
    const aic_profile *profile;
    uint64_t critical[AIC_MAX_LINES];
    cJSON *list;
} adviser;

typedef struct {
    const char *kind;
    const aic_line *line;
    double cycles; /* after the change */
    const char *fix;
} advice;

__attribute__((format(printf, 3, 4))) static void offer(adviser *self, advice what,
                                                        const char *format, ...) {
    char message[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    cJSON *item = aic_append_object(self->list);
    cJSON_AddStringToObject(item, "kind", what.kind);
    cJSON_AddNumberToObject(item, "cycles", aic_most(self->subject->cycles - what.cycles, 0));
    cJSON_AddStringToObject(item, "message", message);
    cJSON_AddStringToObject(item, "fix", what.fix);
    aic_add_place(item, what.line);
}

static double relieved(adviser *self, aic_relief_kind kind, const aic_line *only_at) {
    return aic_time_change(self->subject, (aic_change){.relief = kind, .only_at = only_at});
}

static double scaled(adviser *self, const char *figures, double factor) {
    return aic_time_change(self->subject, (aic_change){figures, .factor = factor});
}

/* The cycles that a flaw takes at a line, summed over the cores, or on the critical path. */
typedef double stake(const adviser *self, const aic_line *line);

/* The line with the most at stake, or NULL if there is too little to gain anything. */
static const aic_line *worst(const adviser *self, stake *stake_of) {
    const aic_lines *lines = &self->profile->lines;
    const aic_line *best = NULL;
    double total = 0;
    for (const aic_line *line = lines->items + AIC_UNKNOWN_LINES;
         line < lines->items + lines->count; line++) {
        total += stake_of(self, line);
        best = !best || stake_of(self, line) > stake_of(self, best) ? line : best;
    }
    return total > AIC_LEAST_GAIN * self->subject->cycles ? best : NULL;
}

static double on_path(const adviser *self, const aic_line *line) {
    return (double)self->critical[line - self->profile->lines.items];
}

static double percent_of_core(const adviser *self, const aic_line *line, uint64_t cycles) {
    double cores = 0;
    for (uint32_t id = 0; id < self->profile->machine->core_count; id++)
        cores += self->profile->cores[id].tracks[line->pipe].accounted > 0;
    return 100 * (double)cycles / cores / self->subject->cycles;
}

/* ---- Waits ---- */

static double buffer_waits(const adviser *self, const aic_line *line) {
    (void)self;
    return (double)line->buffer_wait_cycles;
}

/* The most places in one buffer that a line of this pipe starts its writes at. */
static unsigned buffers_in_use(const adviser *self, aic_pipe pipe) {
    const aic_lines *lines = &self->profile->lines;
    unsigned most = 0;
    for (const aic_line *line = lines->items; line < lines->items + lines->count; line++)
        for (aic_space buffer = 0; line->pipe == pipe && buffer < AIC_BUFFER_COUNT; buffer++) {
            unsigned starts = 0;
            for (int cell = 0; line->written[buffer] && cell < AIC_BUFFER_CELLS; cell++)
                starts += (line->written[buffer][cell] & AIC_CELL_STARTS_WRITE) != 0;
            most = starts > most ? starts : most;
        }
    return most;
}

/* A kernel that has two buffers already is told nothing. */
static void advise_buffers(adviser *self) {
    const aic_line *line = worst(self, buffer_waits);
    if (line && buffers_in_use(self, line->pipe) == 1)
        offer(self,
              (advice){"no_overlap", line, relieved(self, AIC_RELIEVE_BUFFER_WAITS, NULL),
                       "Give each tile two buffers, with a flag for each, so that one tile is "
                       "copied while another is computed."},
              "pipe %s waits here for its one buffer, for %.0f%% of the run",
              aic_pipe_names[line->pipe], percent_of_core(self, line, line->buffer_wait_cycles));
}

static double barrier_waits(const adviser *self, const aic_line *line) {
    (void)self;
    return (double)line->barrier_cycles;
}

static void advise_barriers(adviser *self) {
    const aic_line *line = worst(self, barrier_waits);
    if (!line)
        return;
    double before = self->subject->cycles, all = relieved(self, AIC_RELIEVE_BARRIERS, NULL);
    double alone = relieved(self, AIC_RELIEVE_BARRIERS, line);
    bool is_alone = before - alone >= MOST_OF_IT * (before - all);
    offer(self,
          (advice){"barrier", line, is_alone ? alone : all,
                   "Remove it if flags already order the work. If not, set a flag between just the "
                   "two pipes that share the data."},
          "%s every pipe from working ahead",
          is_alone ? "this barrier keeps" : "this barrier and others like it keep");
}

static double scalar_waits(const adviser *self, const aic_line *line) {
    (void)self;
    return (double)line->result_wait_cycles;
}

static void advise_scalar_waits(adviser *self) {
    const aic_line *line = worst(self, scalar_waits);
    if (line)
        offer(self,
              (advice){"scalar_wait", line, relieved(self, AIC_RELIEVE_SCALAR_WAITS, NULL),
                       "Start the next tile's copies before this line, or keep the value in UB and "
                       "use it from there."},
              "the scalar unit waits here for a value, and issues nothing for %.0f%% of the run",
              percent_of_core(self, line, line->result_wait_cycles));
}

/* ---- Instructions ---- */

static double conflicts(const adviser *self, const aic_line *line) {
    return line->busy ? on_path(self, line) * (double)line->conflicts / (double)line->busy : 0;
}

static void advise_conflicts(adviser *self) {
    const aic_line *line = worst(self, conflicts);
    if (line)
        offer(self,
              (advice){"bank_conflicts", line, relieved(self, AIC_RELIEVE_CONFLICTS, line),
                       "Offset the operands, or pad their strides, so that blocks that are used "
                       "together fall in different bank groups of UB."},
              "%s loses %.0f%% of its time to bank conflicts", line->instruction,
              100 * (double)line->conflicts / (double)line->busy);
}

static double scalar_work(const adviser *self, const aic_line *line) {
    return line->pipe == AIC_PIPE_S ? on_path(self, line) : 0;
}

/* Fetching code is scalar time too, and the experiment leaves that. */
static void advise_scalar(adviser *self) {
    const aic_line *line = worst(self, scalar_work);
    if (line && on_path(self, line) > AIC_LEAST_GAIN * self->subject->cycles)
        offer(
            self,
            (advice){"scalar_bound", line,
                     scaled(self, "/scalar.cycles_per* /scalar.ub_cycles /scalar.dcache.hit*", 16),
                     "Replace loops over elements by vector instructions, and give each "
                     "instruction more to do."},
            "the scalar code up to this line takes %.0f%% of the critical path",
            100 * on_path(self, line) / self->subject->cycles);
}

/* ---- Copies ---- */

static double per(uint64_t bytes, uint64_t count) {
    return count ? (double)bytes / (double)count : 0;
}

static double request_bytes(const adviser *self) {
    return (double)self->profile->machine->chip.dma_request_bytes;
}

static double short_bursts(const adviser *self, const aic_line *line) {
    const aic_copy_counts *copies = &line->copies;
    return copies->bursts > copies->count &&
                   per(copies->bytes, copies->bursts) < request_bytes(self)
               ? on_path(self, line)
               : 0;
}

static double unaligned_bursts(const adviser *self, const aic_line *line) {
    return on_path(self, line) * per(line->copies.unaligned_bytes, line->copies.bytes);
}

static double small_copies(const adviser *self, const aic_line *line) {
    const aic_copy_counts *copies = &line->copies;
    bool are_many = copies->count >= MANY_COPIES * self->subject->launch->config->blocks;
    return are_many && per(copies->bytes, copies->count) < FEW_REQUESTS * request_bytes(self)
               ? on_path(self, line)
               : 0;
}

static double refetches(const adviser *self, const aic_line *line) {
    return on_path(self, line) * per(line->copies.refetched_bytes, line->copies.bytes);
}

static void advise_copies(adviser *self) {
    const aic_line *line;
    if ((line = worst(self, short_bursts)))
        offer(self,
              (advice){"small_bursts", line, relieved(self, AIC_RELIEVE_SHORT_BURSTS, NULL),
                       "Copy longer contiguous runs: widen the tile, or change the layout."},
              "bursts of %.0f bytes each take a request that could carry %.0f",
              per(line->copies.bytes, line->copies.bursts), request_bytes(self));
    if ((line = worst(self, unaligned_bursts)))
        offer(self,
              (advice){"unaligned_bursts", line, relieved(self, AIC_RELIEVE_UNALIGNED_BURSTS, NULL),
                       "Make GM addresses and strides multiples of 32 bytes, or better of 512."},
              "%.0f%% of the bytes are in bursts that do not start on a 32-byte boundary",
              100 * per(line->copies.unaligned_bytes, line->copies.bytes));
    if ((line = worst(self, small_copies)))
        offer(self,
              (advice){"small_copies", line, scaled(self, FIXED_COSTS, FEW_REQUESTS),
                       "Make the tiles eight times as large."},
              "copies of %.0f bytes spend most of their time waiting for memory to answer",
              per(line->copies.bytes, line->copies.count));
    if ((line = worst(self, refetches)))
        offer(self,
              (advice){"l2_misses", line, scaled(self, "l2.size", 64),
                       "Finish with a part that fits in L2 before going on to the next."},
              "%.0f%% of the bytes come from HBM although they were read before",
              100 * aic_least(per(line->copies.refetched_bytes, line->copies.bytes), 1));
}

/* ---- Cores ---- */

/* Work that is shared out `times` as well goes that much faster, but for the memory that all the
 * cores share. So the launch is timed with slower memory, and its time divided. */
static double shared_out(adviser *self, double times) {
    double launch = (double)self->critical[AIC_LAUNCH_LINE];
    return launch + (scaled(self, "/hbm.gb_per_s /l2.gb_per_s", times) - launch) / times;
}

static void advise_cores(adviser *self) {
    const aic_balance *balance = &self->profile->balance;
    const aic_line *line = worst(self, on_path);
    double least = AIC_LEAST_GAIN * self->subject->cycles;
    double work = self->subject->cycles - (double)self->critical[AIC_LAUNCH_LINE];
    if (line && balance->among_used > least && balance->among_used < work)
        offer(self,
              (advice){"unbalanced_cores", line,
                       shared_out(self, work / (work - balance->among_used)),
                       "Share the work evenly, in a number of blocks that is a multiple of the "
                       "number of cores."},
              "the slowest core works %.0f cycles longer than the mean", balance->among_used);
    bool many_idle = balance->fewest_used <= (1 - MANY_IDLE) * balance->available;
    if (line && many_idle && balance->among_all < work)
        offer(self,
              (advice){"idle_cores", line, shared_out(self, work / (work - balance->among_all)),
                       "Launch a block for each core, and divide the work by the block index."},
              "a launch uses %u of %u cores", balance->fewest_used, balance->available);
}

cJSON *aic_measure_advice(aic_subject *subject) {
    adviser self = {subject, subject->profile, .list = cJSON_CreateArray()};
    aic_tally_sum(subject->profile->critical, self.critical);
    advise_buffers(&self);
    advise_barriers(&self);
    advise_scalar_waits(&self);
    advise_conflicts(&self);
    advise_scalar(&self);
    advise_copies(&self);
    advise_cores(&self);
    return self.list;
}
