#include "sim/engine/machine.h"

#include "models/pages.h"
#include "sim/engine/chip/chip_file.h"
#include "sim/util/error.h"
#include "sim/util/threads.h"

#include <stdlib.h>
#include <unistd.h>

#define RECORDS_BYTES (AIC_RECORDED_LAUNCHES * sizeof(aic_launch_record))

static bool equip(aicsim *machine, const aicsim_chip *chip, aicsim_error *error) {
    const aicsim_options *options = &machine->options;
    if (options->threads > AIC_MAX_THREADS)
        return aic_fail(error, "at most %d threads can be used, not %u", AIC_MAX_THREADS,
                        options->threads);
    if (!(machine->host = aic_choose_host(options->host)))
        return aic_fail(error, "this CPU has no instruction set '%s'; try avx512, avx2 or baseline",
                        options->host);
    if (!(machine->findings = aic_findings_create(options, error)))
        return false;
    machine->core_count =
        machine->chip.cube_cores + (machine->chip.coupled ? 0 : machine->chip.vector_cores);
    machine->cores = calloc(machine->core_count, sizeof(aic_core *));
    aic_agenda_clear(&machine->agenda, machine->core_count + 1);
    machine->records = aic_pages_map(RECORDS_BYTES);
    machine->forms = aic_forms_create();
    uint32_t first_stream;
    machine->chip_file = aicsim_chip_copy(chip);
    machine->effects = aic_effects_create(machine, aic_usable_threads(options->threads));
    return (machine->cores && machine->chip_file && machine->effects && machine->records &&
            machine->forms && aic_open_stream(&machine->streams, &first_stream)) ||
           aic_fail(error, "the host is out of memory");
}

aicsim *aic_machine_create(const aicsim_chip *chip, const aicsim_options *options,
                           aicsim_error *error) {
    if (!aicsim_chip_validate(chip, error))
        return NULL;
    aicsim *machine = calloc(1, sizeof *machine);
    if (!machine) {
        aic_fail(error, "the host is out of memory");
        return NULL;
    }
    machine->chip = chip->figures;
    machine->footprint.bounds_scattered = true;
    machine->options = options ? *options : (aicsim_options){0};
    aic_l2_init(&machine->l2, &machine->chip, &machine->now);
    if (equip(machine, chip, error))
        return machine;
    aic_machine_destroy(machine);
    return NULL;
}

void aic_machine_destroy(aicsim *machine) {
    if (!machine)
        return;
    machine->status = AICSIM_CANCELLED;
    aic_drop_tasks(machine);
    aic_streams_release(&machine->streams);
    aic_pages_unmap(machine->records, RECORDS_BYTES);
    for (aic_observer *observer = machine->observers, *next; observer; observer = next) {
        next = observer->next;
        if (observer->destroy)
            observer->destroy(observer);
    }
    aic_effects_destroy(machine->effects);
    for (uint32_t id = 0; machine->cores && id < machine->core_count; id++)
        aic_core_destroy(machine->cores[id]);
    free(machine->cores);
    aic_arena_release(&machine->arena);
    if (machine->blank_file > 0)
        close(machine->blank_file);
    aic_register_unit_free(machine->register_unit);
    aic_findings_free(machine->findings);
    aic_footprint_release(&machine->footprint);
    aic_forms_free(machine->forms);
    aic_token_pool_release(&machine->tokens);
    aic_l2_release(&machine->l2);
    aic_gm_destroy(&machine->gm);
    aicsim_chip_close(machine->chip_file);
    free(machine);
}

void aic_add_observer(aicsim *machine, aic_observer *observer) {
    observer->next = machine->observers;
    machine->observers = machine->watching = observer;
    machine->is_closely_watched |=
        observer->is_thorough || observer->before_effect || observer->after_effect;
}
