#include "models/cost/duration.h"
#include "sim/engine/chip/chip_file.h"
#include "tests/support/suite.h"

#define BYTES (64 << 20)
#define PIPES 48

typedef struct {
    aic_chip chip;
    uint64_t now;
    aic_l2 l2;
    aic_pipe_history pipes[PIPES];
} memory_rig;

/* Round figures, so that the expected times can be worked out by hand. A nanosecond is a cycle,
 * memory moves 100 bytes in one, and neither L2 nor a core's port ever limits the rate. */
static memory_rig *open_memory(void) {
    static memory_rig rig;
    aicsim_chip *file = aicsim_chip_open("910b1", NULL);
    aic_chip *chip = &rig.chip;
    rig = (memory_rig){.chip = file->figures};
    aicsim_chip_close(file);
    chip->clock_mhz = 1000;
    chip->l2_gb_per_s = chip->dma_pair_bytes = chip->costs[AIC_COST_gm_to_ub].per_cycle = 1e7;
    chip->costs[AIC_COST_gm_to_ub].latency = 0;
    chip->dma_min_cycles = chip->hbm_efficiency = 1;
    chip->dma_vector_requests = chip->dma_cube_requests = 1000;
    chip->l2_latency_ns = chip->hbm_gb_per_s = 100;
    chip->hbm_latency_ns = 200;
    chip->l2_queue_ns = chip->hbm_queue_ns = chip->l2_same_address_ns = 0;
    chip->hbm_same_address_ns = chip->hbm_page_cost = 0;
    return &rig;
}

static void start(memory_rig *rig) {
    aic_l2_init(&rig->l2, &rig->chip, &rig->now);
    ck_assert(aic_l2_track(&rig->l2, 1, BYTES, false));
}

/* Returns the cycle at which a load into UB ends. */
static uint64_t load(memory_rig *rig, int pipe, aic_range range, aic_l2_policy l2, uint64_t cycle) {
    range.start += aic_gm_base(1);
    rig->now = cycle;
    aic_access accesses[] = {{.range = range, .space = AIC_GM, .mode = AIC_READ, .l2 = l2},
                             {.space = AIC_UB, .mode = AIC_WRITE}};
    aic_footprint footprint = {.chip = &rig->chip,
                               .accesses = accesses,
                               .count = 2,
                               .cost = AIC_COST_gm_to_ub,
                               .work = aic_range_bytes(&range)};
    aic_timing_context context = {
        .pipe = AIC_PIPE_MTE2, .history = &rig->pipes[pipe], .l2 = &rig->l2};
    aic_needs needs = aic_needs_of(&footprint, context.pipe);
    return aic_time_instruction(&footprint, &needs, &context, cycle).end;
}

#define ASSERT_NEAR(cycles, expected) ck_assert_double_eq_tol((double)(cycles), expected, 8)

START_TEST(a_miss_adds_the_latency_and_the_transfer_of_memory) {
    memory_rig *rig = open_memory();
    start(rig);
    ASSERT_NEAR(load(rig, 0, aic_run(0, 51200), AIC_L2_NORMAL, 0), 100 + 200 + 512);
    ASSERT_NEAR(load(rig, 0, aic_run(0, 51200), AIC_L2_NORMAL, 5000), 5000 + 100);
    aic_l2_release(&rig->l2);
}
END_TEST

START_TEST(a_read_may_reach_as_far_past_the_end_as_gm_allows) {
    memory_rig *rig = open_memory();
    start(rig);
    ck_assert_uint_ge(rig->l2.contents.allocations[1].lines * rig->chip.l2_line,
                      BYTES + AIC_GM_READ_MARGIN);
    load(rig, 0, aic_run(BYTES, AIC_GM_READ_MARGIN), AIC_L2_NORMAL, 0);
    ck_assert_uint_eq(rig->l2.traffic.hbm_read, AIC_GM_READ_MARGIN);
    aic_l2_release(&rig->l2);
}
END_TEST

START_TEST(a_hit_does_not_pass_the_miss_before_it) {
    memory_rig *rig = open_memory();
    start(rig);
    load(rig, 0, aic_run(0, 512), AIC_L2_NORMAL, 0);
    load(rig, 0, aic_run(4096, 512), AIC_L2_NORMAL, 1000);
    ASSERT_NEAR(load(rig, 0, aic_run(0, 512), AIC_L2_NORMAL, 1001), 1000 + 305);
    ASSERT_NEAR(load(rig, 1, aic_run(0, 512), AIC_L2_NORMAL, 2001), 2001 + 100);
    aic_l2_release(&rig->l2);
}
END_TEST

START_TEST(rows_in_separate_pages_each_pay_for_opening_one) {
    memory_rig *rig = open_memory();
    rig->chip.hbm_page_cost = 488;
    start(rig);
    ASSERT_NEAR(load(rig, 0, aic_rows(0, 512, 100, 65536), AIC_L2_NORMAL, 0), 300 + 1000);
    aic_l2_release(&rig->l2);
}
END_TEST

START_TEST(a_short_copy_waits_for_one_turn_of_each_long_one) {
    enum { LONG = 512000, TURN = 51200 };
    memory_rig *rig = open_memory();
    rig->chip.dma_cube_requests = 100;
    start(rig);
    for (uint64_t pipe = 1; pipe <= 4; pipe++)
        ASSERT_NEAR(load(rig, (int)pipe, aic_run(pipe * LONG, LONG), AIC_L2_NORMAL, 0),
                    300 + (double)pipe * LONG / 100);
    ASSERT_NEAR(load(rig, 0, aic_run(0, 512), AIC_L2_NORMAL, 0), 305 + 4.0 * TURN / 100);
    aic_l2_release(&rig->l2);
}
END_TEST

/* Returns the time that the first pipe's last read takes, when pipes are `apart` bytes apart. */
static uint64_t read_side_by_side(uint64_t apart) {
    memory_rig *rig = open_memory();
    rig->chip.hbm_same_address_ns = 20;
    start(rig);
    for (int pipe = 0; pipe < PIPES; pipe++)
        load(rig, pipe, aic_run(pipe * apart, 128), AIC_L2_BYPASS, 0);
    uint64_t end = load(rig, 0, aic_run(128, 128), AIC_L2_BYPASS, 5000);
    aic_l2_release(&rig->l2);
    return end - 5000;
}

START_TEST(cores_in_step_past_l2_take_turns_at_each_address) {
    ASSERT_NEAR(read_side_by_side(4096), 300);
    ASSERT_NEAR(read_side_by_side(0), PIPES * 20);
}
END_TEST

#define MIB (UINT64_C(1) << 20)

/* Reads so many MiB from an offset, and returns the share of them that came from memory. */
static double sweep(memory_rig *rig, uint64_t first, uint64_t count) {
    const uint64_t step = 16384;
    uint64_t before = rig->l2.traffic.hbm_read;
    for (uint64_t at = first * MIB; at < (first + count) * MIB; at += step)
        load(rig, 0, aic_run(at, step), AIC_L2_NORMAL, rig->now + 1000);
    return (double)(rig->l2.traffic.hbm_read - before) / (double)(count * MIB);
}

static memory_rig *start_small_l2(void) {
    memory_rig *rig = open_memory();
    rig->chip.l2_bytes = 20 * MIB;
    rig->chip.l2_usable = 1;
    rig->chip.l2_spread = 0.2;
    start(rig);
    return rig;
}

START_TEST(misses_grow_gradually_around_the_capacity) {
    const struct {
        uint64_t mib;
        double missed;
    } sizes[] = {{15, 0}, {18, 0.25}, {20, 0.5}, {22, 0.75}, {25, 1}};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        memory_rig *rig = start_small_l2();
        ck_assert_double_eq(sweep(rig, 0, sizes[i].mib), 1);
        ck_assert_double_eq_tol(sweep(rig, 0, sizes[i].mib), sizes[i].missed, 0.05);
        aic_l2_release(&rig->l2);
    }
}
END_TEST

START_TEST(lines_that_keep_hitting_take_room_from_others) {
    memory_rig *rig = start_small_l2();
    sweep(rig, 0, 14);
    sweep(rig, 14, 2);
    sweep(rig, 0, 14);
    sweep(rig, 16, 12);
    ck_assert_double_eq(sweep(rig, 14, 2), 1);
    aic_l2_release(&rig->l2);
}
END_TEST

START_TEST(a_row_takes_more_requests_the_worse_it_starts) {
    const aic_chip *chip = &open_memory()->chip;
    const struct {
        uint64_t start;
        double into_l1, into_ub;
    } rows[] = {{0, 1, 1}, {256, 2, 2}, {128, 4, 4}, {64, 8, 5}, {2, 9, 9}};
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        aic_range range = aic_rows(rows[i].start, 512, 10, 4096);
        ck_assert_double_eq(aic_count_requests(chip, &range, false), 10 * rows[i].into_l1);
        ck_assert_double_eq(aic_count_requests(chip, &range, true), 10 * rows[i].into_ub);
    }
}
END_TEST

/* Returns when the last of 100 writes at one cycle is served. */
static double write_together(uint64_t bytes, uint64_t apart) {
    memory_rig *rig = open_memory();
    rig->chip.l2_merge_ns = 50;
    start(rig);
    double served = 0;
    for (uint64_t i = 0; i < 100; i++) {
        aic_access access = {.range = aic_run(aic_gm_base(1) + i * apart, bytes),
                             .mode = AIC_WRITE};
        served = aic_l2_access(&rig->l2, &access, 0, &rig->pipes[0].company).served;
    }
    aic_l2_release(&rig->l2);
    return served;
}

START_TEST(partial_writes_to_one_line_take_turns) {
    ASSERT_NEAR(write_together(2, 2), 100 + 99 * 50);
    ASSERT_NEAR(write_together(2, 512), 100);
    ASSERT_NEAR(write_together(32, 32), 100);
}
END_TEST

TEST_SUITE("l2", a_miss_adds_the_latency_and_the_transfer_of_memory,
           a_read_may_reach_as_far_past_the_end_as_gm_allows,
           a_hit_does_not_pass_the_miss_before_it, rows_in_separate_pages_each_pay_for_opening_one,
           a_short_copy_waits_for_one_turn_of_each_long_one,
           cores_in_step_past_l2_take_turns_at_each_address,
           misses_grow_gradually_around_the_capacity, lines_that_keep_hitting_take_room_from_others,
           a_row_takes_more_requests_the_worse_it_starts, partial_writes_to_one_line_take_turns)
