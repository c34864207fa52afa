/* Works out which allocations hold floats, and looks through them for NaNs and infinities. */
#include "isa/numbers/numbers.h"
#include "models/cube/fixpipe.h"
#include "sim/engine/vector_function.h"
#include "sim/observe/checker/non_finite.h"
#include "sim/observe/checker/replay.h"

/* Reading outputs again would slow a launch that only streams through sums and products. */
#define ALWAYS_SEARCHED (UINT64_C(4) << 20)
#define CHUNK_BYTES 256
/* What a host thread searches at a time. */
#define PIECE_BYTES (UINT64_C(4) << 20)

static aic_type if_float(aic_type type) {
    return type == AIC_F32 || type == AIC_F16 || type == AIC_BF16 ? type : AIC_NONE;
}

static uint32_t infinity_of(aic_type type) {
    return type == AIC_F32 ? 0x7f800000 : type == AIC_F16 ? 0x7c00 : 0x7f80;
}

/* Adding one to the exponent of each number carries into its sign just if the exponent is full. */
AIC_INLINE bool has_any(aic_type type, const uint8_t *bytes, int count) {
    uint64_t ones = type == AIC_F32 ? UINT64_MAX / UINT32_MAX : UINT64_MAX / UINT16_MAX;
    uint64_t exponents = ones * infinity_of(type), units = exponents & ~(exponents << 1),
             carries = 0;
    for (int at = 0; at < count; at += sizeof(uint64_t)) {
        uint64_t word;
        memcpy(&word, bytes + at, sizeof word);
        carries |= (word & exponents) + units;
    }
    return carries & ~exponents;
}

/* Passes over whole chunks, and then blocks, of finite numbers. */
static uint64_t skip_finite(aic_type type, const uint8_t *bytes, uint64_t at, uint64_t count) {
    while (at + CHUNK_BYTES <= count && !has_any(type, bytes + at, CHUNK_BYTES))
        at += CHUNK_BYTES;
    while (at + AIC_BLOCK_BYTES <= count && !has_any(type, bytes + at, AIC_BLOCK_BYTES))
        at += AIC_BLOCK_BYTES;
    return at;
}

aic_oddity aic_oddity_in(aic_type type, const uint8_t *bytes, uint64_t count) {
    unsigned bits = aic_type_bits(type);
    aic_oddity worst = AIC_FINITE;
    for (uint64_t at = 0; if_float(type) && worst != AIC_NAN; at += bits / 8) {
        at = at % AIC_BLOCK_BYTES ? at : skip_finite(type, bytes, at, count);
        if (at + bits / 8 > count)
            break;
        uint32_t magnitude = aic_get_element(bytes + at, 0, bits) & UINT32_MAX >> (33 - bits);
        worst |= magnitude > infinity_of(type)    ? AIC_NAN
                 : magnitude == infinity_of(type) ? AIC_INFINITE
                                                  : AIC_FINITE;
    }
    return worst;
}

aic_type aic_float_result(const aic_op *op) {
    if (op->operation == AIC_OP_vcmpv || op->operation == AIC_OP_vcmpvs) /* which write bits */
        return AIC_NONE;
    if (op->operation == AIC_OP_fixpipe)
        return if_float(aic_quant_of(op).to ? aic_quant_of(op).to : op->type);
    if (aic_table[op->operation].pipe == AIC_PIPE_M)
        return if_float(op->operands.mmad.c_type);
    return if_float(op->type2 ? op->type2 : op->type);
}

/* The last float that the code of a vector function computes is taken for its result, unless it
 * is cast to another kind of number. */
static aic_type function_result(aic_checked_core *core, uint32_t pc) {
    const aic_image *image = core->order.core->image;
    aic_function_type *known = &core->function_types[pc / sizeof(uint32_t) % AIC_FUNCTION_TYPES];
    if (known->pc == pc)
        return known->type;
    *known = (aic_function_type){pc, AIC_NONE};
    aic_npu_instruction in = {0};
    bool has_floats = false;
    for (size_t word = (pc - AIC_CODE_BASE) / sizeof(uint32_t);
         word < image->code_words && !(in.operation == AIC_OP_reg_return && has_floats);) {
        unsigned length = aic_npu_decode(image->code + word, image->code_words - word, &in);
        if (length && in.operation == AIC_OP_vector_function &&
            word * sizeof(uint32_t) + AIC_CODE_BASE > pc)
            break;
        if (length && aic_table[in.operation].kind == AIC_ROW_REGISTER &&
            (if_float(in.type) || if_float(in.type2))) {
            known->type = if_float(in.type2 ? in.type2 : in.type);
            has_floats = true;
        }
        word += length ? length : 1;
    }
    return known->type;
}

static void follow_store(aic_checked_core *core, const aic_step *step, const aic_access *store) {
    const aic_access *source = step->footprint->accesses;
    aic_usage *usage = aic_usage_at(core->launch, store->range.start);
    aic_type type = store->mode == AIC_ATOMIC    ? aic_atomic_float(step->op)
                    : source->space == AIC_UB    ? *aic_float_type_at(core, source->range.start)
                    : step->pipe == AIC_PIPE_FIX ? aic_float_result(step->op)
                                                 : AIC_NONE;
    if (usage && type)
        usage->float_type = type;
    core->launch->adds_floats |= store->mode == AIC_ATOMIC && aic_adds_floats(step->op);
}

void aic_follow_float_types(aic_checked_core *core, const aic_step *step) {
    const aic_op *op = step->op;
    const aic_footprint *footprint = step->footprint;
    if (!footprint->count)
        return;
    const aic_access *last = &footprint->accesses[footprint->count - 1];
    if (last->space == AIC_GM && last->mode & AIC_WRITE)
        follow_store(core, step, last);
    core->launch->may_overflow |= step->pipe != AIC_PIPE_MTE3 &&
                                  footprint->cost != AIC_COST_vector_simple && op->type != AIC_NONE;
    if (last->space != AIC_UB || !(last->mode & AIC_WRITE))
        return;
    if (aic_is_vector_function(op)) {
        core->launch->may_overflow = true;
        aic_type type = function_result(core, op->site.pc);
        for (; last >= footprint->accesses && last->mode & AIC_WRITE; last--)
            *aic_float_type_at(core, last->range.start) = type;
    } else if (aic_float_result(op) ||
               aic_table[op->operation].undefined == AIC_UNDEFINED_LANEWISE) {
        *aic_float_type_at(aic_owner_of(core, last), last->range.start) = aic_float_result(op);
    }
}

bool aic_stores_oddity(const aic_usage *usage, aic_range run) {
    const aic_shadow *shadow = &usage->launch->checker->allocations[usage->index].shadow;
    const aic_allocation *memory = aic_memory_of(usage);
    uint64_t end = aic_earlier(run.start + run.bytes, memory->bytes);
    if (aic_is_all_defined(shadow))
        return run.start < end &&
               aic_oddity_in(usage->float_type, memory->data + run.start, end - run.start);
    AIC_FOR_EACH_STRETCH (defined, &shadow->defined, run.start, end, true)
        if (aic_oddity_in(usage->float_type, memory->data + defined.start, defined.bytes))
            return true;
    return false;
}

typedef struct {
    const aic_usage *usage;
    _Atomic bool has_found;
} search;

static void search_piece(void *context, uint32_t index, unsigned worker) {
    (void)worker;
    search *self = context;
    uint64_t start = index * PIECE_BYTES;
    uint64_t end = aic_earlier(start + PIECE_BYTES, aic_memory_of(self->usage)->bytes);
    AIC_FOR_EACH_STRETCH (run, &self->usage->written, start, end, true)
        if (!self->has_found && aic_stores_oddity(self->usage, run))
            self->has_found = true;
}

static bool has_oddity(const aic_usage *usage) {
    const aic_allocation *memory = aic_memory_of(usage);
    if (!usage->float_type || memory->is_workspace ||
        (memory->bytes > ALWAYS_SEARCHED && !usage->launch->may_overflow))
        return false;
    search self = {usage, false};
    if (memory->bytes <= PIECE_BYTES)
        search_piece(&self, 0, 0);
    else
        aic_share_out(usage->launch->checker->machine->effects, search_piece, &self,
                      aic_groups(memory->bytes, PIECE_BYTES));
    return self.has_found;
}

void aic_check_floats(aic_checked_launch *launch) {
    const aic_usage *usage = launch->usages;
    while (usage && !has_oddity(usage))
        usage = usage->next_of_launch;
    if (usage && aic_can_replay(launch))
        aic_trace_non_finite(launch);
}
