#include "sim/observe/checker/history.h"
#include "tests/support/suite.h"

#define SLOTS 50000
#define SLOT_BYTES 32

static aic_record record_of(uint64_t sequence, uint64_t slot, uint32_t pc) {
    return (aic_record){.first = sequence,
                        .last = sequence,
                        .end = (slot + 1) * SLOT_BYTES,
                        .range = aic_run(slot * SLOT_BYTES, SLOT_BYTES),
                        .site = {.pc = pc}};
}

START_TEST(a_long_log_stays_small_and_invents_nothing) {
    static uint64_t last_write[SLOTS];
    aic_order order = {0};
    aic_history history = {.bytes = (uint64_t)SLOTS * SLOT_BYTES};
    aic_clock clock = {0};
    aic_event event = {.order = &order, .clock = &clock, .agent = AIC_PIPE_V, .use = AIC_USE_WRITE};
    uint64_t seed = 1;
    for (uint64_t sequence = 1; sequence <= 30000; sequence++) {
        uint64_t slot = test_between(&seed, 0, SLOTS - 1);
        order.published[AIC_PIPE_V] = sequence - 1;
        event.record = record_of(sequence, slot, test_between(&seed, 0, 7));
        last_write[slot] = sequence;
        bool is_added = aic_history_add(&history, &event);
        const aic_log *log = history.of_use[AIC_USE_WRITE];
        if (!is_added || !aic_log_find(log, sequence - 1, &event.record, NULL))
            ck_abort_msg("the newest write is missing");

        aic_record probe = record_of(0, test_between(&seed, 0, SLOTS - 1), 0);
        uint64_t known = sequence - test_between(&seed, 0, sequence < 3000 ? sequence : 3000);
        if (aic_log_find(log, known, &probe, NULL) &&
            last_write[probe.end / SLOT_BYTES - 1] <= known)
            ck_abort_msg("a write was invented");
    }
    ck_assert_uint_le(history.of_use[AIC_USE_WRITE]->capacity, 1024);
    aic_history_release(&history);
}
END_TEST

START_TEST(a_regular_walk_is_never_forgotten) {
    aic_order order = {0};
    aic_history history = {0};
    aic_clock clock = {0};
    aic_event event = {
        .order = &order, .clock = &clock, .agent = AIC_PIPE_MTE3, .use = AIC_USE_WRITE};
    for (uint64_t sequence = 1; sequence <= SLOTS; sequence++) {
        order.published[AIC_PIPE_MTE3] = sequence - 1;
        event.record = record_of(sequence, 3 * sequence, 0);
        aic_history_add(&history, &event);
    }
    aic_record first = record_of(0, 3, 0), between = record_of(0, 4, 0);
    ck_assert_ptr_nonnull(aic_log_find(history.of_use[AIC_USE_WRITE], 0, &first, NULL));
    ck_assert_ptr_null(aic_log_find(history.of_use[AIC_USE_WRITE], 0, &between, NULL));
    aic_history_release(&history);
}
END_TEST

TEST_SUITE("history", a_long_log_stays_small_and_invents_nothing, a_regular_walk_is_never_forgotten)
