/* All the state of one simulation. */
#ifndef AIC_SIM_MACHINE_H
#define AIC_SIM_MACHINE_H

#include "models/host/effect.h"
#include "models/memory/l2.h"
#include "models/pages.h"
#include "sim/engine/agenda.h"
#include "sim/engine/effects.h"
#include "sim/engine/finding.h"
#include "sim/engine/invariant.h"
#include "sim/engine/streaks.h"
#include "sim/engine/streams.h"
#include "sim/engine/totals.h"
#include "sim/public/aicsim_chip.h"

/* The top of each core's stack, which starts blank. */
#define AIC_BLANK_STACK_BYTES (UINT64_C(256) << 10)
#define AIC_BUSY_GM_BYTES (UINT64_C(1) << 20)

/* Delays instructions, on a machine that tries another order of a launch's work. */
typedef struct aic_holder aic_holder;
struct aic_holder {
    /* Whether an instruction or a scalar access must wait, until aic_wake_at wakes its pipe. */
    bool (*holds)(aic_holder *self, aic_core *core, aic_pipe pipe, aic_site site,
                  uint64_t sequence);
    /* Nothing can move. False if nothing is held either. */
    bool (*lets_go)(aic_holder *self);
};

typedef struct aic_relief aic_relief;

struct aicsim {
    aic_chip chip;
    aicsim_chip *chip_file;
    aicsim_options options;
    const aic_host *host;
    uint32_t legal_types[2]
                        [AIC_OPERATION_LIMIT]; /* of each row, on cores with a cube and without */

    aic_gm gm;
    aic_l2 l2;
    aic_core **cores; /* each is made when a launch first uses it */
    uint32_t core_count;
    int blank_file;  /* for aic_pages_blank */
    aic_arena arena; /* of the cores that were made while it was busy */

    uint64_t now;
    aic_agenda agenda; /* of the cores, and after them of the streams */
    aic_streams streams;
    aic_launch *running;  /* a list, oldest first */
    aicsim_status status; /* anything but OK stops all tasks */
    const char *faulty_kernel;
    bool was_stopped;            /* the last wait, by a fault */
    const aic_entry *last_entry; /* of the launch that began last, for hot starts */
    uint64_t last_arguments;     /* a hash */
    aic_token_pool tokens;
    aic_footprint footprint; /* the last that was stated */
    const aic_form *form;    /* of the instruction being started */
    aic_forms *forms;
    aic_streaks streaks;
    aic_effects *effects;
    aic_register_unit *register_unit; /* made for the first vector function */

    aic_holder *holder; /* NULL, but in a replay */
    aic_relief *relief; /* NULL, but on a stand-in */
    aic_observer *observers;
    aic_observer *watching;          /* the same, or NULL during an untimed launch */
    bool is_closely_watched;         /* by one that is thorough */
    struct aic_checker *checker;     /* one of them, unless checks are off */
    struct aic_profile *profile;     /* another, if an option asks for it */
    struct aic_instruction_log *log; /* likewise */
    struct aic_gdb *gdb;
    aic_findings *findings;
    aic_totals totals;
    aic_launch_record *records; /* room for AIC_RECORDED_LAUNCHES */
};

/* It has no observers. NULL on failure. */
aicsim *aic_machine_create(const aicsim_chip *chip, const aicsim_options *options,
                           aicsim_error *error);
void aic_machine_destroy(aicsim *machine);

/* The machine destroys it. */
void aic_add_observer(aicsim *machine, aic_observer *observer);

#define AIC_NOTIFY(machine, event, ...)                                                         \
    for (aic_observer *observer_ = (machine)->watching; observer_; observer_ = observer_->next) \
        if (observer_->event)                                                                   \
    observer_->event(observer_, ##__VA_ARGS__)

static inline bool aic_is_running(const aicsim *machine) {
    return machine->status == AICSIM_OK;
}

/* With so much data, kernels touch enough of their cores for huge pages to beat small ones. */
static inline bool aic_is_busy(const aicsim *machine) {
    return machine->gm.bytes >= AIC_BUSY_GM_BYTES;
}

/* Stops the machine with an error at one place. */
__attribute__((format(printf, 4, 5))) void
aic_fault(aic_core *core, aic_site site, aic_finding_kind kind, const char *format, ...);
/* The same for an instruction whose footprint was rejected. */
void aic_fault_rejected(aic_core *core, const aic_op *op, aic_site site,
                        const aic_footprint *footprint);
/* Stops it with any finding. */
void aic_stop(aicsim *machine, aic_finding finding);
/* Stops it through no fault of the kernel's. */
void aic_out_of_memory(aicsim *machine);

#endif
