/* Sequences of register instructions: their races, their footprint and their cycles. */
#include "tests/models/register/bench.h"

enum { ADDRESS = 1, VARIABLE, OTHER, ALL = 31 };
enum { LOADS = 1 << AIC_VECTOR_LOADS, STORES = 1 << AIC_VECTOR_STORES };

static void restart(bench *b) {
    end_function(b);
    begin_function(b);
    memset(b->unit->regs.v[ALL], 0xff, VL);
}

static void aim(bench *b, uint64_t address, uint64_t variable) {
    b->unit->regs.hart.x[ADDRESS] = address;
    b->unit->regs.hart.x[VARIABLE] = variable;
}

/* Here each register is a variable. */
static void load(bench *b, uint8_t to, uint64_t address) {
    aim(b, address, to);
    issue_on(b, ON(load, AIC_U32, 0, to, ADDRESS, VARIABLE));
}

static void store(bench *b, uint64_t address, uint8_t from) {
    aim(b, address, from);
    issue_on(b, ON(store, AIC_U32, 0, from, ADDRESS, ALL, VARIABLE));
}

static void barrier(bench *b, unsigned earlier, unsigned later) {
    aim(b, earlier, later);
    issue_on(b, ON(barrier, AIC_NONE, 0, ADDRESS, VARIABLE));
}

/* A load counts once its lanes are used. */
static void load_and_use(bench *b, uint8_t to, uint64_t address, uint8_t mask) {
    load(b, to, address);
    issue_on(b, ON(abs, AIC_F32, 0, ALL - 1, to, mask));
}

static void expect_races(bench *b, unsigned races) {
    end_function(b);
    ck_assert_uint_eq(b->races, races);
    restart(b);
}

START_TEST(a_load_after_a_store_needs_a_barrier_or_the_same_variable) {
    ON_EVERY_HOST (b, "950pr") {
        restart(b);
        store(b, 512, 1);
        barrier(b, LOADS, STORES);
        load_and_use(b, 2, 544, ALL);
        expect_races(b, 1);
        ck_assert_uint_eq(b->earlier.pc, AIC_CODE_BASE + 8);
        ck_assert_uint_eq(b->later.pc, AIC_CODE_BASE + 24);

        store(b, 512, 1);
        barrier(b, STORES, LOADS);
        load_and_use(b, 2, 544, ALL);
        store(b, 1024, 1);
        load_and_use(b, 1, 1024, ALL);
        expect_races(b, 0);

        load_and_use(b, 2, 1024, ALL); /* the last function has ended */
        expect_races(b, 0);
    }
}
END_TEST

START_TEST(a_load_races_with_a_store_to_any_lane_that_is_used) {
    ON_EVERY_HOST (b, "950pr") {
        restart(b);
        store(b, 1024, 1);
        load_and_use(b, 2, 992, ALL);
        expect_races(b, 1);

        issue_on(b, ON(mask_pattern, AIC_U32, AIC_PATTERN_VL8, 5));
        store(b, 1024, 1);
        load_and_use(b, 2, 992, 5);
        expect_races(b, 0);

        issue_on(b, ON(mask_pattern, AIC_U32, AIC_PATTERN_VL1, 5));
        store(b, 1024, 1);
        aim(b, 1024, 2); /* this one hides only the first lane of that one */
        issue_on(b, ON(store, AIC_U32, 0, 2, ADDRESS, 5, VARIABLE));
        aim(b, 1028, 2);
        issue_on(b, ON(load, AIC_U32, AIC_LOAD_BROADCAST, 2, ADDRESS, VARIABLE));
        expect_races(b, 1);
    }
}
END_TEST

START_TEST(a_store_is_ordered_by_a_barrier_or_by_its_value) {
    ON_EVERY_HOST (b, "950pr") {
        restart(b);
        load_and_use(b, 1, 0, ALL);
        store(b, 0, 2);
        expect_races(b, 1);

        issue_on(b, ON(exp, AIC_F32, 0, 1, 1, ALL));
        store(b, 0, 1);
        store(b, 224, 2);
        expect_races(b, 1);

        store(b, 0, 1); /* the older of two stores goes first once it is ready */
        store(b, 224, 2);
        expect_races(b, 0);

        load(b, 1, 0);
        issue_on(b, ON(exp, AIC_F32, 0, 2, 1, ALL));
        store(b, 0, 2);
        barrier(b, LOADS | STORES, STORES);
        store(b, 0, 3);
        store(b, 256, 4);
        expect_races(b, 0);
    }
}
END_TEST

START_TEST(a_loop_gives_one_range_each_way) {
    ON_EVERY_HOST (b, "950pr") {
        restart(b);
        for (uint64_t row = 0; row < 40; row++) {
            load(b, 1, row * VL);
            store(b, 20000 + row * 320, 1);
            load(b, 1, 20000 + row * 320);
        }
        end_function(b);
        const aic_access *accesses = b->rig->footprint.accesses;
        ck_assert_uint_eq(b->rig->footprint.count, 2);
        ck_assert(accesses[0].mode == AIC_READ && accesses[0].range.bytes == 40 * VL);
        ck_assert(accesses[1].mode == AIC_WRITE && accesses[1].range.start == 20000);
        ck_assert(accesses[1].range.count[0] == 40 && accesses[1].range.stride[0] == 320);
    }
}
END_TEST

START_TEST(a_load_counts_as_far_as_its_lanes_are_used) {
    ON_EVERY_HOST (b, "950pr") {
        restart(b);
        issue_on(b, ON(mask_pattern, AIC_U32, AIC_PATTERN_VL3, 5));
        load(b, 1, 0);
        issue_on(b, ON(exp, AIC_F32, 0, 2, 1, 5));
        aim(b, 1024, 1);
        issue_on(b, ON(load, AIC_U16, AIC_LOAD_UNPACK, 1, ADDRESS, VARIABLE));
        issue_on(b, ON(exp, AIC_F32, 0, 2, 1, 5));
        load(b, 1, 4096);
        end_function(b);
        const aic_access *accesses = b->rig->footprint.accesses;
        ck_assert_uint_eq(b->rig->footprint.count, 2);
        ck_assert(accesses[0].range.start == 0 && accesses[0].range.bytes == 3 * sizeof(float));
        ck_assert(accesses[1].range.start == 1024 &&
                  accesses[1].range.bytes == 3 * sizeof(uint16_t));
    }
}
END_TEST

#define REPEATS 600

static double cycles_each(bench *b, aic_npu_instruction instruction) {
    restart(b);
    for (int i = 0; i < REPEATS; i++)
        issue_on(b, instruction);
    return (double)end_function(b) / REPEATS;
}

#define EXPECT_CYCLES(instruction, cycles) \
    ck_assert_double_eq_tol(cycles_each(b, instruction), cycles, 0.05)

/* The figures are the published rates and distances. */
START_TEST(ports_and_dependences_set_the_pace) {
    ON_EVERY_HOST (b, "950pr") {
        EXPECT_CYCLES(ON(add, AIC_F32, 0, 1, 2, 3, ALL), 0.5);
        EXPECT_CYCLES(ON(add, AIC_F32, 0, 1, 1, 3, ALL), 3);
        EXPECT_CYCLES(ON(mul, AIC_F32, 0, 1, 1, 3, ALL), 4);
        EXPECT_CYCLES(ON(add, AIC_I32, 0, 1, 2, 3, ALL), 1);
        EXPECT_CYCLES(ON(exp, AIC_F32, 0, 1, 2, ALL), 2);
        EXPECT_CYCLES(ON(exp, AIC_F16, 0, 1, 2, ALL), 4);
        EXPECT_CYCLES(ON(exp, AIC_F32, 0, 1, 1, ALL), 13);
        EXPECT_CYCLES(ON(div, AIC_F32, 0, 1, 1, 3, ALL), 14);
        EXPECT_CYCLES(ON(squeeze, AIC_U32, 0, 1, 2, ALL), 5);
        aim(b, 0, 0);
        EXPECT_CYCLES(ON(store, AIC_U32, 0, 1, ADDRESS, ALL, VARIABLE), 1);
        b->unit->regs.hart.x[OTHER] = 8; /* every block in one group of banks */
        EXPECT_CYCLES(ON(store_blocks, AIC_U32, 0, 1, ADDRESS, OTHER, ALL, VARIABLE), 8);
    }
}
END_TEST

static uint64_t two_chains(bench *b, int length) {
    restart(b);
    for (uint8_t chain = 1; chain <= 2; chain++)
        for (int i = 0; i < length; i++)
            issue_on(b, ON(mul, AIC_F32, 0, chain, chain, 3, ALL));
    return end_function(b);
}

START_TEST(chains_overlap_only_within_the_window) {
    ON_EVERY_HOST (b, "950pr") {
        ck_assert_uint_le(two_chains(b, 20), 20 * 4 + 5);
        ck_assert_double_eq_tol(two_chains(b, 500), (1000.0 - b->rig->chip.register_window) * 4, 8);
    }
}
END_TEST

static uint64_t round_trips(bench *b, bool has_barriers) {
    restart(b);
    for (uint64_t i = 0; i < 50; i++) {
        load(b, 1, i * VL);
        store(b, (100 + i) * VL, 1);
        if (has_barriers)
            barrier(b, STORES, LOADS);
    }
    return end_function(b);
}

START_TEST(a_hardware_loop_holds_up_dispatch) {
    ON_EVERY_HOST (b, "950pr")
        EXPECT_CYCLES(ON(loop, AIC_NONE, 0, 0), b->rig->chip.register_loop_cycles + 0.2);
}
END_TEST

START_TEST(a_barrier_waits_for_the_accesses_before_it) {
    ON_EVERY_HOST (b, "950pr") {
        ck_assert_uint_lt(round_trips(b, false), 50 * 2);
        ck_assert_uint_gt(round_trips(b, true), 50 * 14);
    }
}
END_TEST

static void keep_step(void *owner, const aic_register_step *step) {
    bench *b = owner;
    ck_assert_uint_eq(step->lanes, VL / 2);
    ck_assert_uint_eq(step->active_lanes, 3);
    ck_assert(step->operand_count == 3 && step->operands[1].letter == 'x');
    memcpy(b->out[0], step->operands[0].before, VL);
    memcpy(b->out[1], step->operands[0].after, VL);
}

START_TEST(a_client_can_see_each_instruction) {
    ON_EVERY_HOST (b, "950pr") {
        issue_on(b, ON(mask_pattern, AIC_U16, AIC_PATTERN_VL3, 2));
        memset(b->unit->regs.v[1], 9, VL);
        b->unit->regs.hart.x[3] = 0x0707;
        b->unit->job.client.step = keep_step;
        issue_on(b, ON(fill_masked, AIC_U16, 0, 1, 3, 2));
        ck_assert(b->out[0][5] == 9 && b->out[1][5] == 7 && b->out[1][6] == 0);
    }
}
END_TEST

/* The copy that the function runs on is tested from end to end, through the engine. */
START_TEST(a_function_starts_once_and_stops_at_its_return) {
    const aic_npu_instruction start = {.operation = AIC_OP_vector_function, .registers = {5}};
    const aic_npu_instruction end = ON(return, AIC_NONE, 0, 0);
    ON_EVERY_HOST (b, "950pr") {
        ck_assert(issue_on(b, start) && b->unit->regs.hart.x[5] == 1);
        ck_assert_int_eq(aic_register_port.issue(&b->unit->regs.hart, &end), AIC_PORT_RETRY);
        ck_assert(issue_on(b, end) && b->unit->regs.has_returned);
        ck_assert(!issue_on(b, start));
    }
}
END_TEST

TEST_SUITE("register_order", a_load_after_a_store_needs_a_barrier_or_the_same_variable,
           a_load_races_with_a_store_to_any_lane_that_is_used,
           a_store_is_ordered_by_a_barrier_or_by_its_value, a_loop_gives_one_range_each_way,
           a_load_counts_as_far_as_its_lanes_are_used, ports_and_dependences_set_the_pace,
           chains_overlap_only_within_the_window, a_hardware_loop_holds_up_dispatch,
           a_barrier_waits_for_the_accesses_before_it, a_client_can_see_each_instruction,
           a_function_starts_once_and_stops_at_its_return)
