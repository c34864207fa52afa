/* All the state of one simulation. */
#ifndef AIC_SIM_MACHINE_H
#define AIC_SIM_MACHINE_H

#include "models/host/effect.h"
#include "models/memory/l2.h"
#include "sim/engine/agenda.h"
#include "sim/engine/core.h"
#include "sim/engine/effects.h"
#include "sim/findings/findings.h"

/* Sums over the timed launches so far. */
typedef struct {
    uint64_t cycles;
    uint64_t launches;
    uint64_t start_up; /* cycles before the first block of each */
    uint64_t blocks;
    uint32_t cube_cores, vector_cores; /* the most that a launch used */
    double busy[AIC_PIPE_COUNT];       /* the mean over the cores that have the pipe */
    uint64_t busiest[AIC_PIPE_COUNT];  /* on the core where it was busy longest */
    uint64_t instructions[AIC_PIPE_COUNT];
    uint64_t moved[AIC_SPACE_COUNT][AIC_SPACE_COUNT]; /* bytes copied from one to the other */
    uint64_t work[AIC_COST_COUNT];
    uint64_t useful[AIC_COST_COUNT];
} aic_totals;

/* The launch in progress. */
typedef struct {
    const aicsim_launch_config *config;
    const aic_entry *entry;
    aic_group *groups;
    uint32_t group_count;
    uint32_t next_block;
    uint64_t start, end;
    uint64_t cycle_limit;
    uint64_t idle_effort; /* host work since the last progress */
    aic_rendezvous among_cubes, among_vectors;
    uint32_t constants; /* the allocation that mirrors the kernel's, or 0 */
    aic_calls *calls;
    aicsim_status status; /* anything but OK stops it */
} aic_launch;

/* Runs the statement that follows with `core` at each core of a launch, group by group. */
#define AIC_FOR_EACH_CORE(core, launch)                               \
    for (const aic_group *group_ = (launch)->groups;                  \
         group_ < (launch)->groups + (launch)->group_count; group_++) \
        for (aic_core *const *seat_ = group_->cores, *core;           \
             seat_ < group_->cores + group_->core_count && (core = *seat_); seat_++)

struct aicsim {
    aic_chip chip;
    aicsim_chip *chip_file;
    aicsim_options options;
    const aic_host *host;
    uint32_t legal_types[AIC_OPERATION_LIMIT]; /* of each row on this chip */

    aic_gm gm;
    aic_l2 l2;
    aic_core **cores; /* each is made when a launch first uses it */
    uint32_t core_count;

    uint64_t now;
    aic_agenda agenda;
    aic_launch launch;
    bool was_stopped; /* the last launch, by a fault */
    aic_token_pool tokens;
    aic_footprint footprint; /* of the instruction being started */
    aic_effects *effects;
    aic_register_unit *register_unit; /* made for the first vector function */

    aic_observer *observers;
    aic_observer *watching;          /* the same, or NULL during an untimed launch */
    struct aic_checker *checker;     /* one of them, unless checks are off */
    struct aic_profile *profile;     /* another, if an option asks for it */
    struct aic_instruction_log *log; /* likewise */
    struct aic_gdb *gdb;
    aic_findings *findings;
    aic_totals totals;
};

/* The machine destroys it. */
void aic_add_observer(aicsim *machine, aic_observer *observer);

#define AIC_NOTIFY(machine, event, ...)                                                         \
    for (aic_observer *observer_ = (machine)->watching; observer_; observer_ = observer_->next) \
        if (observer_->event)                                                                   \
    observer_->event(observer_, ##__VA_ARGS__)

static inline bool aic_is_running(const aicsim *machine) {
    return machine->launch.status == AICSIM_OK;
}

/* Stops the launch with an error at one place. */
__attribute__((format(printf, 4, 5))) void
aic_fault(aic_core *core, aic_site site, aic_finding_kind kind, const char *format, ...);
/* The same for an instruction whose footprint was rejected. */
void aic_fault_rejected(aic_core *core, const aic_op *op, aic_site site,
                        const aic_footprint *footprint);
/* Stops the launch with any finding. */
void aic_stop(aicsim *machine, aic_finding finding);

#endif
