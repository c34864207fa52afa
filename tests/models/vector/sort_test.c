#include "tests/models/vector/reference.h"

#include <math.h>
#include <string.h>

#define RUNS 16
#define SORTED REGION_BYTES
#define MERGED (2 * REGION_BYTES)

static long double rank_of(aic_type type, uint64_t record) {
    long double x = value_of(type, record), sign = record >> (aic_type_bits(type) - 1) & 1 ? -1 : 1;
    return isnan(x) ? sign * 2e100L : isinf(x) ? sign * 1e100L : x;
}

static bool goes_before(aic_type type, uint64_t record, uint64_t other) {
    return rank_of(type, record) > rank_of(type, other);
}

static void insertion_sort(aic_type type, uint64_t *records, size_t count) {
    for (size_t next = 1; next < count; next++) {
        uint64_t record = records[next];
        size_t place = next;
        for (; place && goes_before(type, record, records[place - 1]); place--)
            records[place] = records[place - 1];
        records[place] = record;
    }
}

static void check_sort(rig *rig, aic_type type, uint64_t *expected, uint64_t *seed) {
    uint32_t *indices = rig_at(rig, AIC_UB, 4096);
    unsigned bits = aic_type_bits(type);
    fill_with_numbers(ub_of(rig), 4096, type, seed);
    for (unsigned i = 0; i < 32 * RUNS; i++)
        indices[i] = 1000 - i;
    memcpy(expected, ub_of(rig), TESTED_BYTES);
    for (unsigned i = 0; i < 32 * RUNS; i++)
        expected[SORTED / 8 + i] = read_bits(ub_of(rig), i * bits, bits) | (uint64_t)indices[i]
                                                                               << 32;
    for (unsigned run = 0; run < RUNS; run++)
        insertion_sort(type, expected + SORTED / 8 + 32 * run, 32);
    aic_op op = RIG_OP(vsort32, vector_sort, type, AIC_NONE, SORTED, 0, 4096, RUNS);
    must_run(rig, op);
    assert_ub(rig, (const uint8_t *)expected, op);
}

static void check_repeated_merge(rig *rig, aic_type type, uint64_t *expected) {
    memcpy(expected + MERGED / 8, expected + SORTED / 8, 256 * RUNS);
    for (unsigned repeat = 0; repeat < RUNS / 4; repeat++)
        insertion_sort(type, expected + MERGED / 8 + 128 * repeat, 128);
    aic_op op = RIG_OP(vmerge, vector_merge, type, AIC_NONE, SORTED, SORTED + 256, SORTED + 512,
                       SORTED + 768, 32, 32, 32, 32, MERGED, RUNS / 4, 15);
    must_run(rig, op);
    assert_ub(rig, (const uint8_t *)expected, op);
}

static void check_stopping_merge(rig *rig, aic_type type, uint64_t *expected, unsigned lists,
                                 uint64_t *seed) {
    uint64_t all[128];
    uint16_t lengths[4];
    uint16_t used[4] = {0};
    size_t total = 0;
    for (unsigned list = 0; list < 4; list++) {
        lengths[list] = test_between(seed, 1, 32);
        for (unsigned i = 0; i < lengths[list] && list < lists; i++)
            all[total++] = expected[SORTED / 8 + 32 * list + i];
    }
    insertion_sort(type, all, total);
    for (size_t i = 0;; i++) {
        unsigned list = (1000 - (all[i] >> 32)) / 32;
        expected[MERGED / 8 + i] = all[i];
        if (++used[list] == lengths[list])
            break;
    }
    aic_op op = RIG_OP(vmerge_until_empty, vector_merge, type, AIC_NONE, SORTED, SORTED + 256,
                       SORTED + 512, SORTED + 768, lengths[0], lengths[1], lengths[2], lengths[3],
                       MERGED, 1, (1 << lists) - 1);
    must_run(rig, op);
    assert_ub(rig, (const uint8_t *)expected, op);
    ck_assert_mem_eq(aic_result(&rig->memory, AIC_SPR_VMS4_SR), used, sizeof used);
}

START_TEST(sorts_are_descending_and_stable_with_nan_by_its_sign) {
    static uint64_t expected[TESTED_BYTES / 8];
    rig *rig = small_rig("910b1", 1);
    uint64_t seed = 1;
    for (int trial = 0; trial < 12; trial++) {
        aic_type type = trial % 2 ? AIC_F16 : AIC_F32;
        check_sort(rig, type, expected, &seed);
        check_repeated_merge(rig, type, expected);
        check_stopping_merge(rig, type, expected, 2 + trial % 3, &seed);
    }
    rig_free(rig);
}
END_TEST

TEST_SUITE("vector sorts", sorts_are_descending_and_stable_with_nan_by_its_sign)
