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
    return aic_time_instruction(&footprint, &context, cycle).end;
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

TEST_SUITE("l2", a_miss_adds_the_latency_and_the_transfer_of_memory,
           a_read_may_reach_as_far_past_the_end_as_gm_allows,
           a_hit_does_not_pass_the_miss_before_it, rows_in_separate_pages_each_pay_for_opening_one,
           a_short_copy_waits_for_one_turn_of_each_long_one,
           cores_in_step_past_l2_take_turns_at_each_address)
