/* The interpreter of a warp. Each row of isa/riscv/table.def becomes a loop over its threads. */
#include "models/scalar/integer.h"
#include "models/scalar/soft_float.h"
#include "models/scalar/units.h"
#include "models/simt/state.h"

/* Other warps get a turn after this many instructions. */
#define LONGEST_RUN 64

typedef void row_function(aic_threads *threads, aic_warp *warp, const aic_decoded_word *slot);

/* A whole warp needs no search for its threads. */
#define FOR_LANES(...)                                                                   \
    if (warp->path.lanes == AIC_ALL_LANES) {                                             \
        _Pragma("GCC unroll 4") for (unsigned lane = 0; lane < AIC_WARP_THREADS; lane++) \
            __VA_ARGS__;                                                                 \
    } else {                                                                             \
        AIC_FOR_EACH_LANE(lane, warp->path.lanes)                                        \
        __VA_ARGS__;                                                                     \
    }

static void await(aic_warp *warp, unsigned number, double arrives) {
    if (arrives == 0 || number == 0)
        return;
    warp->awaited |= UINT64_C(1) << number;
    warp->arrives[number] = arrives;
}

/* Sends threads to an address. */
static void send(aic_threads *threads, aic_warp *warp, aic_lanes_mask lanes, uint64_t address,
                 int depth_change) {
    uint64_t word = (address - AIC_CODE_BASE) / sizeof(uint32_t);
    if (address == AIC_EXIT_ADDRESS)
        warp->path.lanes &= ~lanes;
    else if (address % sizeof(uint32_t) || word >= threads->job.scalar->program->count)
        AIC_THREAD_FAULT(threads, aic_first_lane(lanes), ILLEGAL,
                         "jump to an address that holds no code");
    else
        aic_divert(threads, warp, lanes, word, depth_change);
}

static void branch(aic_threads *threads, aic_warp *warp, const aic_rv_instruction *in,
                   aic_lanes_mask taken) {
    if (taken)
        send(threads, warp, taken, (uint64_t)aic_pc_of(warp->path.word) + in->immediate, 0);
}

static void jump(aic_threads *threads, aic_warp *warp, const aic_decoded_word *slot) {
    const aic_rv_instruction *in = &slot->instruction;
    uint64_t pc = aic_pc_of(warp->path.word);
    int depth_change = aic_is_link(in->rd) ? 1 : -aic_is_link(in->rs1);
    aic_lane_values targets;
    AIC_FOR_EACH_LANE(lane, warp->path.lanes) {
        targets[lane] = (in->id == AIC_RV_jal ? pc : warp->x[in->rs1][lane]) + in->immediate;
        warp->x[in->rd][lane] = pc + sizeof(uint32_t);
    }
    while (warp->path.lanes && !threads->has_stopped) {
        uint64_t target = targets[aic_first_lane(warp->path.lanes)];
        aic_lanes_mask alike = 0;
        AIC_FOR_EACH_LANE(lane, warp->path.lanes)
        alike |= (aic_lanes_mask)(targets[lane] == target) << lane;
        send(threads, warp, alike, target, depth_change);
    }
}

static void refuse(aic_threads *threads, aic_warp *warp, const aic_decoded_word *slot) {
    unsigned id = slot->instruction.id, lane = aic_first_lane(warp->path.lanes);
    if (id == AIC_RV_ebreak || id == AIC_RV_unimp)
        AIC_THREAD_FAULT(threads, lane, ASSERT, "the kernel trapped");
    else
        AIC_THREAD_FAULT(threads, lane, ILLEGAL, "threads cannot run the instruction %s",
                         id < AIC_RV_ROW_COUNT ? aic_rv_table[id].name : "here");
}

static void skip(aic_threads *threads, aic_warp *warp, const aic_decoded_word *slot) {
    (void)threads, (void)warp, (void)slot;
}

/* Threads keep no exception flags. With this one set, the host's own arithmetic can be used. */
static void compute_floats(aic_threads *threads, aic_warp *warp, const aic_decoded_word *slot,
                           bool (*execute)(aic_hart *, const aic_rv_instruction *)) {
    const aic_rv_instruction *in = &slot->instruction;
    aic_rv_instruction own = {.id = in->id, .rs1 = 1, .rs2 = 2, .rs3 = 3, .rounding = in->rounding};
    aic_hart *hart = &threads->hart;
    bool gives_float = aic_rv_table[in->id].syntax[0] == 'D', is_legal = true;
    uint64_t *results = gives_float ? warp->f[in->rd] : warp->x[in->rd];
    const uint64_t *result = gives_float ? hart->f : hart->x;
    hart->fcsr = AIC_SOFT_INEXACT;
    AIC_FOR_EACH_LANE(lane, warp->path.lanes) {
        hart->x[1] = warp->x[in->rs1][lane];
        hart->f[1] = warp->f[in->rs1][lane];
        hart->f[2] = warp->f[in->rs2][lane];
        hart->f[3] = warp->f[in->rs3][lane];
        is_legal = execute(hart, &own);
        results[lane] = *result;
    }
    if (!is_legal)
        refuse(threads, warp, slot);
}

static void run_npu(aic_threads *threads, aic_warp *warp, const aic_decoded_word *slot) {
    const aic_npu_instruction *in = &threads->job.scalar->program->npu[slot->instruction.immediate];
    if (in->operation == AIC_OP_atomic || in->operation == AIC_OP_simt_atomic)
        await(warp, in->registers[0], aic_warp_atomic(threads, warp, in));
    else
        aic_run_thread_row(threads, warp, in);
}

/* The words that the table's rows use. */
#define RS1 warp->x[in.rs1][lane]
#define RS2 warp->x[in.rs2][lane]
#define IMM ((uint64_t)in.immediate)
#define PC aic_pc_of(warp->path.word)

/* The kinds of row. */
#define COMPUTE(name, result) FOR_LANES(warp->x[in.rd][lane] = (result))
#define WORD(name, result) COMPUTE(name, (int32_t)(result))
#define BRANCH(name, condition)                             \
    aic_lanes_mask taken = 0;                               \
    FOR_LANES(taken |= (aic_lanes_mask)(condition) << lane) \
    branch(threads, warp, &in, taken)
#define LOAD(name, type)                                                               \
    aic_lane_values loaded;                                                            \
    await(warp, in.rd % 32, aic_warp_load(threads, warp, slot, sizeof(type), loaded)); \
    COMPUTE(name, (uint64_t)(type)loaded[lane])
#define FLOAT_LOAD(name, type)                                                         \
    aic_lane_values loaded;                                                            \
    await(warp, 32 + in.rd, aic_warp_load(threads, warp, slot, sizeof(type), loaded)); \
    FOR_LANES(warp->f[in.rd][lane] = aic_nan_box(loaded[lane], 8 * sizeof(type)))
#define STORE(name, type) aic_warp_store(threads, warp, slot, sizeof(type), warp->x[in.rs2])
#define FLOAT_STORE(name, type) aic_warp_store(threads, warp, slot, sizeof(type), warp->f[in.rs2])
#define FLOAT(name, ...) compute_floats(threads, warp, slot, aic_execute_##name)
#define CSR(...) refuse(threads, warp, slot)
#define VECTOR CSR
#define CONTROL(name, label) AT_##label(threads, warp, slot)
#define AT_jump_relative jump
#define AT_jump_indirect jump
#define AT_skip_hint skip
#define AT_begin_check skip
#define AT_retire skip
#define AT_end_check refuse
#define AT_trap refuse

#define ROW(name, match, syntax, kind, ...)                                                      \
    static void run_##name(aic_threads *threads, aic_warp *warp, const aic_decoded_word *slot) { \
        const aic_rv_instruction in = slot->instruction;                                         \
        (void)threads, (void)in;                                                                 \
        kind(name, __VA_ARGS__);                                                                 \
    }
#include "isa/riscv/table.def"
#undef ROW

static row_function *const rows[AIC_RV_ID_COUNT] = {
#define ROW(name, ...) run_##name,
#include "isa/riscv/table.def"
#undef ROW
    [AIC_RV_ILLEGAL] = refuse,
    [AIC_RV_NPU] = run_npu,
};

static double issue_cycles(const aic_chip *chip, unsigned id) {
    switch (id) {
    case AIC_RV_mark:
    case AIC_RV_check:
        return 0;
    case AIC_RV_div ... AIC_RV_remu:
    case AIC_RV_divw ... AIC_RV_remuw:
        return chip->simt_divide_cycles;
    case AIC_RV_fdiv_s ... AIC_RV_fsqrt_s:
    case AIC_RV_fdiv_h ... AIC_RV_fsqrt_h:
        return chip->simt_function_cycles;
    default:
        return chip->simt_issue_cycles;
    }
}

/* Such an instruction must come first in a run, so that warps take it in the order of time. */
static bool uses_memory(const aic_threads *threads, const aic_warp *warp,
                        const aic_decoded_word *slot) {
    const aic_rv_instruction *in = &slot->instruction;
    if (in->id == AIC_RV_NPU) {
        unsigned row = threads->job.scalar->program->npu[in->immediate].operation;
        return row == AIC_OP_atomic || row == AIC_OP_simt_atomic;
    }
    return in->id >= AIC_RV_lb && in->id <= AIC_RV_fsd &&
           aic_is_shared_address(warp->x[in->rs1][aic_first_lane(warp->path.lanes)] +
                                 in->immediate);
}

static void wait_for_registers(aic_threads *threads, aic_warp *warp, uint64_t needed) {
    aic_charge_issue(threads, warp);
    warp->awaited &= ~needed;
    for (; needed; needed &= needed - 1)
        warp->time = aic_most(warp->time, warp->arrives[__builtin_ctzll(needed)]);
}

static void show_threads(aic_threads *threads, const aic_warp *warp) {
    AIC_FOR_EACH_LANE(lane, warp->path.lanes) {
        threads->job.client.stepping(threads->job.client.owner,
                                     aic_show_thread(threads, warp, lane));
        aic_hide_thread(threads);
    }
}

/* Where a block starts, other paths may be waiting, or be due first. */
static void go_on(aic_threads *threads, aic_warp *warp, const aic_word_facts *words) {
    aic_thread_path *path = &warp->path;
    uint32_t next = aic_word_after(threads->job.scalar->program, path->word);
    if (path->lanes && !(words[next].starts_block && (warp->other_count || !words[next].turn))) {
        path->word = next;
        return;
    }
    if (path->lanes)
        aic_divert(threads, warp, path->lanes, next, 0);
    aic_choose_path(warp);
}

void aic_run_warp(aic_threads *threads, aic_warp *warp) {
    const aic_decoded_word *slots = threads->job.scalar->program->slots;
    const aic_word_facts *words = threads->job.grid->flow.words;
    for (unsigned count = 0; count < LONGEST_RUN && warp->path.lanes; count++) {
        const aic_decoded_word *slot = &slots[warp->path.word];
        const aic_word_facts *facts = &words[warp->path.word];
        if ((facts->reads | facts->writes) & warp->awaited) {
            wait_for_registers(threads, warp, (facts->reads | facts->writes) & warp->awaited);
            return;
        }
        if (count > 0 && uses_memory(threads, warp, slot))
            break;
        if (threads->job.client.stepping)
            show_threads(threads, warp);
        warp->path.turn = facts->turn;
        threads->issued++;
        threads->thread_instructions += warp->path.lanes == AIC_ALL_LANES
                                            ? AIC_WARP_THREADS
                                            : __builtin_popcount(warp->path.lanes);
        threads->issue_cycles += issue_cycles(threads->chip, slot->instruction.id);
        rows[slot->instruction.id](threads, warp, slot);
        if (threads->has_stopped)
            return;
        go_on(threads, warp, words);
    }
    aic_charge_issue(threads, warp);
}
