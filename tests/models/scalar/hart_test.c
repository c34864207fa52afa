/* The hart as the engine sees it: ports, time, stops and contexts. */
#include "isa/table.h"
#include "tests/support/guest.h"
#include "tests/support/suite.h"

enum { A0 = 10, A1, A2, A3 };

#define MAX_EVENTS 16
#define PORT_TICKS 100

/* What the port was asked. It refuses the first `refusals` requests, and loads give all ones. */
typedef struct {
    unsigned refusals;
    unsigned count;
    aic_scalar_access accesses[MAX_EVENTS];
    aic_npu_instruction issued;
    uint32_t pcs[MAX_EVENTS];
    uint64_t ticks[MAX_EVENTS];
} recorder;

static aic_port_result record(aic_hart *hart) {
    recorder *seen = hart->owner;
    if (seen->refusals) {
        seen->refusals--;
        return AIC_PORT_RETRY;
    }
    seen->pcs[seen->count] = hart->pc - AIC_CODE_BASE;
    seen->ticks[seen->count] = hart->ticks;
    seen->count = (seen->count + 1) % MAX_EVENTS;
    hart->ticks += PORT_TICKS;
    return AIC_PORT_DONE;
}

static aic_port_result record_access(aic_hart *hart, aic_scalar_access *access) {
    recorder *seen = hart->owner;
    seen->accesses[seen->count] = *access;
    access->value = UINT64_MAX >> (64 - 8 * access->bytes);
    return record(hart);
}

static aic_port_result record_issue(aic_hart *hart, const aic_npu_instruction *instruction) {
    ((recorder *)hart->owner)->issued = *instruction;
    return record(hart);
}

static aic_port_result record_step(aic_hart *hart, const aic_rv_instruction *instruction) {
    (void)instruction;
    return record(hart);
}

static guest *recorded(guest *g, recorder *seen) {
    static const aic_hart_port port = {.access = record_access, .issue = record_issue};
    g->hart.port = &port;
    g->hart.owner = seen;
    return g;
}

START_TEST(other_memory_goes_through_the_port) {
    recorder seen = {0};
    guest *g = recorded(guest_assemble("li a0, -2; sd a0, -8(sp); sh a0, 64(zero)\n"
                                       "slti zero, zero, 5; lb a1, 7(zero); lhu a2, 8(zero)\n"
                                       "flw fa0, 0(zero); lw zero, -3(sp); lb a3, -1(sp); ret"),
                        &seen);
    ck_assert_int_eq(aic_hart_run(&g->hart), AIC_HART_EXITED);
    ck_assert_uint_eq(seen.count, 5);
    aic_scalar_access *a = seen.accesses;
    ck_assert(a[0].is_store && a[0].address == 64 && a[0].bytes == 2 && a[0].value == 0xfffe);
    ck_assert(!a[1].is_store && a[1].address == 7 && a[1].bytes == 1);
    ck_assert(a[0].marks == 0 && a[1].marks == 5 && a[2].marks == 0);
    ck_assert_uint_eq(a[4].address, AIC_PRIVATE_BASE + GUEST_MEMORY_BYTES - 3);
    const uint64_t *x = g->hart.x;
    ck_assert(x[0] == 0 && x[A1] == UINT64_MAX && x[A2] == 0xffff && x[A3] == UINT64_MAX);
    ck_assert_uint_eq(g->hart.instructions, 9);
    guest_free(g);
}
END_TEST

START_TEST(a_refused_access_keeps_its_marks_and_takes_no_time) {
    recorder seen = {.refusals = 2};
    guest *g = recorded(guest_assemble("nop; slti zero, zero, 2; ld a0, 0(a0); ret"), &seen);
    ck_assert_int_eq(aic_hart_run(&g->hart), AIC_HART_RETRY);
    ck_assert_int_eq(aic_hart_run(&g->hart), AIC_HART_RETRY);
    ck_assert_int_eq(aic_hart_run(&g->hart), AIC_HART_EXITED);
    ck_assert(seen.count == 1 && seen.accesses[0].address == 0 && seen.accesses[0].marks == 2);
    ck_assert_uint_eq(g->hart.ticks, 3 + PORT_TICKS);
    guest_free(g);
}
END_TEST

START_TEST(an_npu_instruction_counts_as_one) {
    recorder seen = {.refusals = 1};
    guest *g = recorded(guest_assemble("nop; .insn r4 0x0b, 0, 0, x0, x0, x0, x0; lui x0, 5\n"
                                       ".insn r4 0x2b, 0, 0, x5, x6, x7, x8\n"
                                       ".insn r4 0x0b, 0, 0, x1, x2, x3, x4; lui x0, 12; ret"),
                        &seen);
    g->hart.ticks_per_instruction = 8;
    ck_assert_int_eq(aic_hart_run(&g->hart), AIC_HART_RETRY);
    ck_assert_int_eq(aic_hart_run(&g->hart), AIC_HART_EXITED);
    ck_assert(seen.count == 2 && seen.pcs[0] == 4 && seen.pcs[1] == 12);
    ck_assert(seen.ticks[0] == 8 && seen.ticks[1] == 16 + PORT_TICKS);
    ck_assert(seen.issued.operation == AIC_OP_dsb && seen.issued.registers[7] == 8);
    ck_assert_uint_eq(g->hart.instructions, 4);
    guest_free(g);
}
END_TEST

START_TEST(a_run_resumes_after_its_limit) {
    guest *g = guest_assemble("li a0, 1000; 1: add a1, a1, a0; addi a0, a0, -1; bnez a0, 1b; ret");
    g->hart.tick_limit = 100;
    while (aic_hart_run(&g->hart) == AIC_HART_LIMIT) {
        ck_assert(g->hart.ticks > g->hart.tick_limit && g->hart.ticks <= g->hart.tick_limit + 3);
        g->hart.tick_limit += 100;
    }
    ck_assert(g->hart.x[A1] == 500500 && g->hart.ticks == 3002 && g->hart.tick_limit == 3000);
    guest_free(g);
}
END_TEST

START_TEST(a_watcher_sees_each_instruction_first) {
    recorder seen = {.refusals = 1};
    guest *g = recorded(guest_assemble("li a0, 1; j 1f; nop; 1: ret"), &seen);
    g->hart.watch = record_step;
    ck_assert_int_eq(aic_hart_run(&g->hart), AIC_HART_RETRY);
    ck_assert_uint_eq(g->hart.x[A0], 0);
    ck_assert_int_eq(aic_hart_run(&g->hart), AIC_HART_EXITED);
    ck_assert(seen.count == 3 && seen.pcs[0] == 0 && seen.pcs[1] == 4 && seen.pcs[2] == 12);
    guest_free(g);
}
END_TEST

START_TEST(faults_stop_at_their_instruction) {
    static const struct {
        const char *source;
        aic_hart_stop stop;
    } faults[] = {
        {"nop; ebreak", AIC_HART_TRAPPED},
        {"nop; unimp", AIC_HART_TRAPPED},
        {"nop", AIC_HART_ILLEGAL},
        {"nop; ecall", AIC_HART_ILLEGAL},
        {"nop; csrr a0, cycle", AIC_HART_ILLEGAL},
        {"nop; csrw vlenb, a0", AIC_HART_ILLEGAL},
        {"fsrmi 5; fadd.s fa0, fa0, fa0", AIC_HART_ILLEGAL},
        {"nop; .insn r4 0x0b, 0, 0, x0, x0, x0, x0; lui x0, 0", AIC_HART_ILLEGAL},
        {"nop; jalr zero", AIC_HART_BAD_JUMP},
        {"auipc a0, 0; jr 2(a0)", AIC_HART_BAD_JUMP},
        {"nop; j .+4", AIC_HART_BAD_JUMP},
        {"nop; beqz a0, .-64", AIC_HART_BAD_JUMP},
    };
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        guest *g = guest_assemble(faults[i].source);
        ck_assert_msg(aic_hart_run(&g->hart) == faults[i].stop, "%s", faults[i].source);
        ck_assert(g->hart.pc == AIC_CODE_BASE + 4 && g->hart.instructions == 1);
        guest_free(g);
    }
}
END_TEST

START_TEST(contexts_follow_calls_and_returns) {
    guest *g = guest_assemble("jal t0, 1f; jal 2f; 1: jr t0; 2: call last; last: ebreak");
    ck_assert_int_eq(aic_hart_run(&g->hart), AIC_HART_TRAPPED);
    aic_site inner = aic_calls_caller(g->hart.calls, g->hart.context);
    aic_site outer = aic_calls_caller(g->hart.calls, inner.context);
    ck_assert(inner.pc == AIC_CODE_BASE + 16 && outer.pc == AIC_CODE_BASE + 4);
    ck_assert_uint_eq(outer.context, AIC_ROOT_CONTEXT);
    guest_free(g);
}
END_TEST

START_TEST(deep_recursion_shares_contexts_and_unwinds) {
    guest *g = guest_assemble("li a0, 3000; jal 1f; ebreak\n"
                              "1: addi a0, a0, -1; beqz a0, 2f; addi sp, sp, -16; sd ra, 0(sp)\n"
                              "jal 1b; ld ra, 0(sp); addi sp, sp, 16; 2: ret");
    g->hart.tick_limit = 10000;
    ck_assert_int_eq(aic_hart_run(&g->hart), AIC_HART_LIMIT);
    aic_site recursive = aic_calls_caller(g->hart.calls, g->hart.context);
    ck_assert_uint_eq(aic_calls_caller(g->hart.calls, recursive.context).context, AIC_ROOT_CONTEXT);
    g->hart.tick_limit = UINT64_MAX;
    ck_assert_int_eq(aic_hart_run(&g->hart), AIC_HART_TRAPPED);
    ck_assert_uint_eq(g->hart.context, AIC_ROOT_CONTEXT);
    guest_free(g);
}
END_TEST

START_TEST(a_full_tree_keeps_the_callers_context) {
    aic_calls *calls = aic_calls_create();
    uint32_t first = aic_calls_enter(calls, (aic_site){4, AIC_ROOT_CONTEXT});
    uint32_t pc = 8;
    while (aic_calls_enter(calls, (aic_site){pc, first}) != first)
        pc += 4;
    ck_assert_uint_ge(pc / 4, 100000);
    ck_assert_uint_eq(aic_calls_enter(calls, (aic_site){4, AIC_ROOT_CONTEXT}), first);
    aic_calls_free(calls);
}
END_TEST

/* Under the sanitizers, this also shows that no instruction reaches outside the hart's memory. */
START_TEST(random_words_leave_the_host_intact) {
    enum { WORDS = 4096 };
    static uint32_t words[WORDS];
    uint64_t seed = 1;
    for (int i = 0; i < WORDS; i++) {
        const aic_rv_row *row = &aic_rv_table[test_random(&seed) % AIC_RV_ROW_COUNT];
        words[i] = row->match | (test_random(&seed) & aic_rv_operand_bits(row));
    }
    recorder seen = {0};
    guest *g = recorded(guest_from_words(words, WORDS, 4096), &seen);
    for (int run = 0; run < 50000; run++) {
        for (int i = 1; i < 32; i++)
            g->hart.x[i] = AIC_PRIVATE_BASE - 2048 + test_random(&seed) % 8192;
        g->hart.pc = AIC_CODE_BASE - 16 + 4 * (test_random(&seed) % (WORDS + 8));
        g->hart.tick_limit = g->hart.ticks + 1000;
        aic_hart_run(&g->hart);
    }
    ck_assert(g->hart.x[0] == 0 && g->hart.instructions > 50000);
    guest_free(g);
}
END_TEST

TEST_SUITE("hart", other_memory_goes_through_the_port,
           a_refused_access_keeps_its_marks_and_takes_no_time, an_npu_instruction_counts_as_one,
           a_run_resumes_after_its_limit, a_watcher_sees_each_instruction_first,
           faults_stop_at_their_instruction, contexts_follow_calls_and_returns,
           deep_recursion_shares_contexts_and_unwinds, a_full_tree_keeps_the_callers_context,
           random_words_leave_the_host_intact)
