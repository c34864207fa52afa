/* What keeps a launch from being stopped as endless. A real one takes too long to test. */
#include "sim/api/aicsim.h"
#include "sim/engine/engine.h"
#include "tests/support/suite.h"

#define BYTES 1024

static bool is_progress(const aic_core *core, uint64_t address) {
    aic_range whole = aic_run(address, BYTES);
    core->launch->idle_effort = 1;
    aic_note_progress(core, &whole);
    return core->launch->idle_effort == 0;
}

START_TEST(sixteen_passes_count_for_each_allocation_and_launch) {
    aicsim_chip *chip = aicsim_chip_open("910b1", NULL);
    aicsim *machine = aicsim_create(chip, NULL, NULL);
    uint64_t x = aicsim_alloc(machine, "x", BYTES, 0, NULL);
    uint64_t y = aicsim_alloc(machine, "y", BYTES, 0, NULL);
    aic_launch launch = {0};
    aic_core core = {.machine = machine, .launch = &launch};
    for (int pass = 0; pass < 16; pass++)
        ck_assert(is_progress(&core, x));
    ck_assert(!is_progress(&core, x));
    ck_assert(is_progress(&core, y));
    launch.start += 1000;
    ck_assert(is_progress(&core, x));
    aicsim_destroy(machine);
    aicsim_chip_close(chip);
}
END_TEST

TEST_SUITE("progress", sixteen_passes_count_for_each_allocation_and_launch)
