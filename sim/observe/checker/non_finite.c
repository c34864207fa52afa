/* Finds the instruction that made the first NaN or infinity of an output from finite values. Only a
 * launch that stored one is replayed, with an observer that looks at every result. */
#include "sim/observe/checker/non_finite.h"
#include "sim/engine/vector_function.h"
#include "sim/observe/checker/replay.h"

#include <stdlib.h>

#define MAX_MAKERS 255

/* An instruction that made such a value. Ids count from 1. */
typedef struct {
    uint32_t seat;
    aic_site site;
    uint32_t block;
    aic_operation operation;
    aic_oddity made;
} maker;

typedef struct {
    aic_observer observer;
    aic_checked_launch *original;
    aic_footprint footprint; /* of the effect under way */
    aic_oddity given;        /* the worst in its sources */
    uint8_t inherited;       /* the maker of that */
    uint8_t in_function;     /* the first maker in the vector function under way */
    uint8_t *blocks;         /* a maker for each block of each buffer of each core */
    uint64_t buffer_starts[AIC_BUFFER_COUNT + 1];
    uint8_t *allocations; /* and for each allocation */
    maker makers[MAX_MAKERS + 1];
    uint8_t maker_count;
    uint8_t culprit;
    aic_range output;
} tracer;

static uint8_t *maker_at(const tracer *self, const aic_core *core, const aic_access *access,
                         uint64_t address) {
    if (access->space == AIC_GM)
        return &self->allocations[aic_gm_index(address) % (AIC_MAX_ALLOCATIONS + 1)];
    uint64_t each = self->buffer_starts[AIC_BUFFER_COUNT];
    return &self->blocks[aic_core_peer(core, access->peer)->id * each +
                         self->buffer_starts[access->space] + address / AIC_BLOCK_BYTES];
}

static const uint8_t *bytes_at(const aic_core *core, const aic_access *access, uint64_t address) {
    return access->space == AIC_GM
               ? aic_global(&core->memory, address)
               : aic_local(core->memory.peers[access->peer], access->space, address);
}

/* The bytes from an address up to the end of its block, or of the run. */
static uint64_t piece_at(uint64_t address, uint64_t end) {
    return aic_earlier(end, (address | (AIC_BLOCK_BYTES - 1)) + 1) - address;
}

static uint8_t add_maker(tracer *self, aic_core *core, aic_site site, aic_operation operation,
                         aic_oddity made) {
    for (uint8_t id = 1; id && id <= self->maker_count; id++)
        if (aic_same_site(self->makers[id].site, site))
            return id;
    if (self->maker_count == MAX_MAKERS)
        return 0;
    self->makers[++self->maker_count] =
        (maker){aic_checked(core->machine->checker, core)->order.seat, site,
                (uint32_t)core->sprs[AIC_SPR_BLOCK_IDX], operation, made};
    return self->maker_count;
}

static bool computes(const aic_op *op) {
    const aic_row *row = &aic_table[op->operation];
    return row->pipe == AIC_PIPE_M || op->operation == AIC_OP_fixpipe ||
           row->undefined == AIC_UNDEFINED_REDUCE || row->undefined == AIC_UNDEFINED_LANEWISE;
}

/* Without a type, bytes are taken to be what their maker made. */
static void look_at_sources(tracer *self, const aic_core *core, const aic_footprint *footprint,
                            const aic_op *op) {
    self->given = AIC_FINITE;
    self->inherited = 0;
    AIC_FOR_EACH_ACCESS (access, footprint) {
        aic_type type = access->mode != AIC_READ ? aic_float_result(op) : op->type;
        if (!(access->mode & AIC_READ) || (access->space == AIC_GM && access->mode != AIC_READ))
            continue;
        AIC_FOR_EACH_RUN (at, &access->range) {
            for (uint64_t from = at, end = at + access->range.bytes; from < end;
                 from += piece_at(from, end)) {
                aic_oddity found = computes(op) ? aic_oddity_in(type, bytes_at(core, access, from),
                                                                piece_at(from, end))
                                                : AIC_NAN;
                self->given = found > self->given ? found : self->given;
                if (found && !self->inherited)
                    self->inherited = *maker_at(self, core, access, from);
            }
        }
    }
}

static void look_at_output(tracer *self, const aic_core *core, const aic_access *access,
                           uint8_t id) {
    const aic_usage *usage = aic_find_usage(self->original, aic_gm_index(access->range.start));
    if (!id || self->culprit || !usage || aic_memory_of(usage)->is_workspace)
        return;
    AIC_FOR_EACH_RUN (at, &access->range) {
        aic_range run = aic_run(at - aic_gm_base(usage->index), access->range.bytes);
        if (aic_oddity_in(usage->float_type, bytes_at(core, access, at), run.bytes) &&
            aic_stores_oddity(usage, run)) {
            self->culprit = id;
            self->output = aic_run(at, run.bytes);
            core->machine->status = AICSIM_FAULT; /* the rest of the replay has no news */
            return;
        }
    }
}

static void mark_results(tracer *self, aic_core *core, const aic_footprint *footprint,
                         const aic_op *op) {
    AIC_FOR_EACH_ACCESS (access, footprint) {
        uint8_t first = 0;
        if (!(access->mode & AIC_WRITE))
            continue;
        AIC_FOR_EACH_RUN (at, &access->range) {
            for (uint64_t from = at, end = at + access->range.bytes; from < end;
                 from += piece_at(from, end)) {
                uint8_t id = self->inherited, *own = maker_at(self, core, access, from);
                aic_oddity made =
                    computes(op) ? aic_oddity_in(aic_float_result(op), bytes_at(core, access, from),
                                                 piece_at(from, end))
                                 : AIC_NAN;
                if (computes(op) && !id && made > self->given)
                    id = add_maker(self, core, op->site, op->operation, made);
                id = made ? id : 0;
                *own = access->space == AIC_GM && *own ? *own : id;
                first = first ? first : id;
            }
        }
        if (access->space == AIC_GM)
            look_at_output(self, core, access, first);
    }
}

static void before_effect(aic_observer *observer, aic_core *core, const aic_op *op) {
    tracer *self = (tracer *)observer;
    if (aic_is_vector_function(op) || !aic_footprint_of(op, &core->memory, &self->footprint))
        self->footprint.count = 0;
    look_at_sources(self, core, &self->footprint, op);
}

static void after_effect(aic_observer *observer, aic_core *core, const aic_op *op) {
    tracer *self = (tracer *)observer;
    mark_results(self, core, &self->footprint, op);
}

static void register_step(aic_observer *observer, aic_core *core, const aic_register_step *step) {
    tracer *self = (tracer *)observer;
    const aic_npu_instruction *in = step->instruction;
    aic_oddity given = AIC_FINITE, made = AIC_FINITE;
    bool has_source = false;
    for (unsigned i = 0; i < step->operand_count && !self->in_function; i++) {
        char letter = step->operands[i].letter;
        if (letter == 'v' || letter == 'A')
            given |= aic_oddity_in(in->type, step->operands[i].before, AIC_VREG_BYTES);
        if (letter == 'V' || letter == 'A')
            made |= aic_oddity_in(in->type2 ? in->type2 : in->type, step->operands[i].after,
                                  AIC_VREG_BYTES);
        has_source |= letter == 'v';
    }
    if (has_source && made && !given)
        self->in_function = add_maker(self, core, step->site, in->operation, made);
}

/* A vector function has run by now. */
static void step(aic_observer *observer, const aic_step *step) {
    tracer *self = (tracer *)observer;
    if (!step->footprint || !aic_is_vector_function(step->op))
        return;
    look_at_sources(self, step->core, step->footprint, step->op);
    self->inherited = self->in_function ? self->in_function : self->inherited;
    self->in_function = 0;
    mark_results(self, step->core, step->footprint, step->op);
}

static void report(const tracer *self) {
    aic_checker *checker = self->original->checker;
    const maker *culprit = &self->makers[self->culprit];
    aic_draft draft;
    aic_draft_begin(&draft, AIC_WARNING, AIC_KIND_NUMERIC);
    aic_draft_place(&draft,
                    (aic_spot){aic_core_in_seat(self->original, culprit->seat)->order.core,
                               culprit->site, culprit->block},
                    NULL);
    aic_draft_say(&draft, "%s makes %s from finite values, and ",
                  aic_table[culprit->operation].name,
                  culprit->made == AIC_INFINITE ? "an infinity" : "a NaN");
    aic_draft_bytes(&draft, checker->machine, AIC_GM, self->output);
    aic_draft_say(&draft, " then hold a NaN or an infinity");
    aic_draft_fix(&draft,
                  "keep its operands in range, by a clamp, a small added constant or a wider type");
    aic_draft_add(checker, &draft);
}

void aic_trace_non_finite(aic_checked_launch *launch) {
    const aicsim *machine = launch->checker->machine;
    tracer *self = calloc(1, sizeof *self);
    if (!self)
        return;
    self->observer = (aic_observer){.before_effect = before_effect,
                                    .after_effect = after_effect,
                                    .register_step = register_step,
                                    .step = step};
    self->original = launch;
    for (aic_space space = 0; space < AIC_BUFFER_COUNT; space++)
        self->buffer_starts[space + 1] =
            self->buffer_starts[space] + machine->chip.buffer_bytes[space] / AIC_BLOCK_BYTES + 1;
    self->blocks = calloc(machine->core_count, self->buffer_starts[AIC_BUFFER_COUNT]);
    self->allocations = calloc(AIC_MAX_ALLOCATIONS + 1, 1);
    /* Padding that is NaN would pass for a source, and zeros would divide. */
    if (self->blocks && self->allocations)
        aic_replay_close(aic_replay_run(
            launch, (aic_experiment){.pattern = AIC_PATTERN_SMALL, .spectator = &self->observer}));
    if (self->culprit)
        report(self);
    aic_footprint_release(&self->footprint);
    free(self->blocks);
    free(self->allocations);
    free(self);
}
