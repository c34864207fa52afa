/* A hot start needs L2 as the same launch would leave it. So the launch is rehearsed first on a
 * stand-in, which borrows L2's contents. */
#include "sim/engine/start.h"

#include "sim/engine/engine.h"
#include "sim/engine/stand_in.h"

const char *const aic_start_names[AIC_START_COUNT] = {"warm", "cold", "hot", "warm_each"};

/* A fault only cuts it short, since the launch itself will meet and report that. */
static aicsim_status rehearse(aicsim *machine, const aic_launch *launch, bool timing_only) {
    aicsim *stand_in = aic_stand_in_create(machine, machine->chip_file, timing_only);
    aicsim_status status = AICSIM_BAD_INPUT;
    if (stand_in) {
        aic_contents_swap(&machine->l2.contents, &stand_in->l2.contents);
        status = aic_stand_in_run(stand_in, launch);
        aic_contents_swap(&machine->l2.contents, &stand_in->l2.contents);
    }
    aic_machine_destroy(stand_in);
    return status;
}

/* Whether it is the launch before it over again, which has then left L2 as it should be. */
static bool is_repeat(aicsim *machine, const aic_launch *launch) {
    uint64_t hash = aic_launch_likeness(launch);
    bool is_same = machine->last_entry == launch->entry && machine->last_arguments == hash;
    machine->last_entry = launch->entry;
    machine->last_arguments = hash;
    return is_same;
}

void aic_prepare_l2(aicsim *machine, const aic_launch *launch) {
    aicsim_start start = machine->options.start;
    if (start == AICSIM_START_WARM_EACH && !machine->running)
        aic_contents_clear(&machine->l2.contents);
    if (start != AICSIM_START_HOT || is_repeat(machine, launch))
        return;
    aicsim_status status = rehearse(machine, launch, true);
    if (status == AICSIM_NEEDS_DATA)
        status = rehearse(machine, launch, false);
    if (status == AICSIM_BAD_INPUT)
        aic_out_of_memory(machine);
}

/* A new process's code has been read by no core, and so comes from memory. */
uint64_t aic_fetch_cycles(const aicsim *machine) {
    bool is_cold = machine->options.start == AICSIM_START_COLD;
    return machine->chip.icache_miss_cycles +
           (is_cold ? (uint64_t)machine->l2.to_hbm.idle_latency : 0);
}

/* The profiler's warm-ups leave translations behind, but its clearing takes the cores' code. */
static bool lacks_code(aic_core *core, aicsim_start start) {
    if (start != AICSIM_START_COLD)
        memset(&core->code_seen, start == AICSIM_START_HOT ? 0xff : 0, sizeof core->code_seen);
    return aic_misses_code(core, core->entry_pc);
}

/* Cores that lack the kernel's first instructions all ask for the same lines, and are served in
 * turn. A cube core and its vector cores ask as one. */
uint64_t aic_prepare_cores(aicsim *machine, const aic_launch *launch) {
    const aic_chip *chip = &machine->chip;
    aicsim_start start = machine->options.start;
    if (launch->config->is_untimed)
        return 0;
    uint64_t askers = 0;
    uint32_t last_asker = UINT32_MAX;
    AIC_FOR_EACH_CORE (core, launch) {
        if (lacks_code(core, start) && core->cluster != last_asker) {
            last_asker = core->cluster;
            askers++;
        }
    }
    bool has_arguments = launch->config->argument_count > 0;
    uint64_t cycles = chip->launch_cycles + (has_arguments ? chip->argument_cycles : 0);
    if (askers == 0)
        return cycles;
    /* The code and the arguments each lie on a page that a cold core has yet to translate. */
    int pages = start == AICSIM_START_COLD ? 1 + has_arguments : 0;
    double walks = pages * aic_cycles_of_ns(chip, chip->translation_ns);
    return cycles + (uint64_t)walks + aic_fetch_cycles(machine) + (askers - 1) * chip->crowd_cycles;
}
