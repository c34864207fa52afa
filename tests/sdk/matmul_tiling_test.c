#include "sdk/tiling/matmul.h"
#include "sim/api/aicsim.h"
#include "tests/support/suite.h"

#include <string.h>

static double chip_number(void *chip, const char *path) {
    static const char features[] = "features.";
    if (strncmp(path, features, strlen(features)) == 0)
        return aicsim_chip_has(chip, "features", path + strlen(features));
    double value;
    aicsim_error error;
    ck_assert_msg(aicsim_chip_get(chip, path, &value, &error), "%s", path);
    return value;
}

static aic_matmul_chip read_chip(const char *name, uint32_t input_bits) {
    aicsim_error error;
    aicsim_chip *chip = aicsim_chip_open(name, &error);
    ck_assert_ptr_nonnull(chip);
    aic_matmul_chip figures = aic_matmul_read_chip(chip_number, chip, input_bits);
    aicsim_chip_close(chip);
    return figures;
}

static aic_matmul_problem f16_problem(uint32_t m, uint32_t n, uint32_t k) {
    return (aic_matmul_problem){m, n, k, .batch = 1, .input_bits = 16, .output_bits = 32};
}

static uint32_t any_size(uint64_t *seed, unsigned most_bits) {
    return test_between(seed, 1, UINT64_C(1) << test_between(seed, 0, most_bits));
}

static aic_matmul_problem any_problem(uint64_t *seed) {
    aic_matmul_problem problem = {.input_bits = 8 << test_random(seed) % 3, .output_bits = 32};
    problem.m = any_size(seed, 20);
    problem.n = any_size(seed, 20);
    problem.k = any_size(seed, 20);
    problem.batch = any_size(seed, 4);
    uint64_t options = test_random(seed);
    problem.trans_a = options & 1;
    problem.trans_b = options & 2;
    problem.bias = options & 4;
    problem.one_block_per_core = options & 8;
    problem.may_split_k = (options & 48) == 48;
    return problem;
}

static void assert_fits(const aic_matmul_chip *chip, const aic_matmul_problem *p,
                        const aic_matmul_tiling *t) {
#define ASSERT_CHOSEN(field) ck_assert_uint_ge(t->field, 1);
    AIC_MATMUL_CHOICES(ASSERT_CHOSEN)
    uint64_t a = (uint64_t)t->base_m * t->base_k * p->input_bits / 8;
    uint64_t b = (uint64_t)t->base_n * t->base_k * p->input_bits / 8;
    uint64_t bias = p->bias ? 4 * t->base_n : 0;
    ck_assert_uint_le(a * t->l0_buffers, chip->l0a);
    ck_assert_uint_le(b * t->l0_buffers, chip->l0b);
    ck_assert_uint_le(4 * t->base_m * t->base_n * t->l0c_buffers, chip->l0c);
    ck_assert_uint_le(a * t->step_ka * t->a_buffers + b * t->step_kb * t->b_buffers + bias,
                      chip->l1);
    ck_assert_uint_le(bias, chip->bias_table);
    ck_assert_uint_le(t->cores, chip->cores);
    ck_assert(p->may_split_k || t->block_k == p->k);
    if (p->one_block_per_core)
        ck_assert_uint_eq(t->cores, ((p->m - 1) / t->block_m + 1) * ((p->n - 1) / t->block_n + 1) *
                                        ((p->k - 1) / t->block_k + 1));
}

START_TEST(any_problem_fits_any_chip) {
    uint64_t seed = 1;
    aic_matmul_chip chip = read_chip("910b1", 16);
    for (int i = 0; i < 300; i++) {
        chip.cores = any_size(&seed, 7);
        chip.l1 = 4096 * any_size(&seed, 11);
        chip.l0a = 1024 * any_size(&seed, 10);
        chip.l0b = 1024 * any_size(&seed, 10);
        chip.l0c = 4096 * any_size(&seed, 9);
        chip.l2 = i % 3 ? 1e6 * any_size(&seed, 9) : 0;
        aic_matmul_problem problem = any_problem(&seed);
        aic_matmul_tiling tiling = {0};
        ck_assert_pstr_eq(aic_matmul_tile(&chip, &problem, &tiling), NULL);
        assert_fits(&chip, &problem, &tiling);
    }
}
END_TEST

START_TEST(keeps_what_the_caller_fixed) {
    aic_matmul_chip chip = read_chip("950pr", 16);
    aic_matmul_problem problem = f16_problem(3000, 2000, 1000);
    aic_matmul_tiling tiling = {.base_n = 48, .step_ka = 3, .l0c_buffers = 1, .cores = 5};
    ck_assert_pstr_eq(aic_matmul_tile(&chip, &problem, &tiling), NULL);
    assert_fits(&chip, &problem, &tiling);
    ck_assert(tiling.base_n == 48 && tiling.step_ka == 3);
    ck_assert(tiling.l0c_buffers == 1 && tiling.cores == 5);

    aic_matmul_tiling again = tiling;
    ck_assert_pstr_eq(aic_matmul_tile(&chip, &problem, &again), NULL);
    ck_assert_mem_eq(&again, &tiling, sizeof tiling);
}
END_TEST

START_TEST(says_what_does_not_fit) {
    static const struct {
        aic_matmul_tiling fixed;
        const char *reason;
    } cases[] = {
        {{.base_m = 24}, "multiples of 16"},
        {{.base_m = 256, .base_n = 256}, "L0C"},
        {{.base_m = 256, .base_k = 256}, "L0A"},
        {{.base_n = 256, .base_k = 128, .l0_buffers = 2}, "L0B"},
        {{.base_m = 128, .base_k = 64, .step_ka = 64}, "L1"},
        {{.a_buffers = 3}, "1 or 2"},
    };
    aic_matmul_chip chip = read_chip("910b1", 16);
    aic_matmul_problem problem = f16_problem(4096, 4096, 4096);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        aic_matmul_tiling tiling = cases[i].fixed;
        const char *fault = aic_matmul_tile(&chip, &problem, &tiling);
        ck_assert_msg(fault && strstr(fault, cases[i].reason), "case %zu: %s", i, fault);
    }
}
END_TEST

START_TEST(spreads_skinny_and_deep_shapes) {
    aic_matmul_chip chip = read_chip("910b1", 16);
    aic_matmul_problem skinny = f16_problem(1, 8192, 4096), deep = f16_problem(16, 16, 1 << 20);
    aic_matmul_tiling tiling = {0};
    ck_assert_pstr_eq(aic_matmul_tile(&chip, &skinny, &tiling), NULL);
    ck_assert_uint_ge(tiling.cores, 8);

    deep.may_split_k = true;
    tiling = (aic_matmul_tiling){0};
    ck_assert_pstr_eq(aic_matmul_tile(&chip, &deep, &tiling), NULL);
    ck_assert_uint_ge(tiling.cores, 8);
}
END_TEST

static aic_matmul_tiling tiled(const aic_matmul_chip *chip, aic_matmul_problem problem) {
    aic_matmul_tiling tiling = {0};
    ck_assert_pstr_eq(aic_matmul_tile(chip, &problem, &tiling), NULL);
    return tiling;
}

START_TEST(starts_only_the_cores_that_pay) {
    aic_matmul_chip chip = read_chip("910b1", 16);
    chip.start_per_core = 0;
    ck_assert_uint_ge(tiled(&chip, f16_problem(512, 512, 256)).cores, 16);
    chip.start_per_core = 10000;
    ck_assert_uint_le(tiled(&chip, f16_problem(512, 512, 256)).cores, 2);
}
END_TEST

/* Rows of 2,002 bytes start on 32 bytes only if a copy takes them whole. */
START_TEST(copies_odd_rows_whole) {
    aic_matmul_chip chip = read_chip("910b1", 16);
    aic_matmul_problem problem = f16_problem(2000, 700, 1001);
    problem.trans_b = true;
    aic_matmul_tiling tiling = tiled(&chip, problem);
    ck_assert_uint_ge(tiling.step_ka * tiling.base_k, problem.k);
    ck_assert_uint_ge(tiling.step_kb * tiling.base_k, problem.k);
}
END_TEST

START_TEST(fills_l0c_for_a_large_product) {
    aic_matmul_chip chip = read_chip("910b1", 16);
    aic_matmul_tiling tiling = tiled(&chip, f16_problem(4096, 4096, 4096));
    ck_assert_uint_eq(4 * tiling.base_m * tiling.base_n, chip.l0c);
    ck_assert_uint_ge(tiling.base_k, 64);
    ck_assert_uint_eq(tiling.cores, chip.cores);
}
END_TEST

TEST_SUITE("matmul_tiling", any_problem_fits_any_chip, keeps_what_the_caller_fixed,
           says_what_does_not_fit, starts_only_the_cores_that_pay, copies_odd_rows_whole,
           fills_l0c_for_a_large_product, spreads_skinny_and_deep_shapes)
