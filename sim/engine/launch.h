/* A launch, from its submission until its last block ends. */
#ifndef AIC_ENGINE_LAUNCH_H
#define AIC_ENGINE_LAUNCH_H

#include "sim/engine/core.h"

/* How many cores of each kind a block takes. A coupled core is counted as its cube core. */
typedef struct {
    uint32_t cubes, vectors;
} aic_block_shape;

struct aic_launch {
    const aicsim_launch_config *config; /* its own copy */
    const aic_position *position;
    const aic_entry *entry;
    aic_block_shape shape;
    uint32_t group_count;

    /* The rest is set when it begins. */
    uint64_t number; /* from 1, in the order that timed launches begin */
    aic_group *groups;
    uint32_t next_block;
    uint32_t groups_at_work;
    uint64_t start, end;
    uint64_t dispatcher_free_at; /* it hands out one block at a time */
    uint64_t cycle_limit;
    uint64_t idle_effort; /* host work since the last progress */
    aic_rendezvous among_cubes, among_vectors;
    uint32_t constants; /* the allocation that mirrors the kernel's, or 0 */
    aic_calls *calls;
    struct aic_recordings *recordings; /* made for the first vector function */
    aic_grid *grid;                    /* and this for the first SIMT function */
    aic_launch *next;                  /* among those that are running */
};

/* Runs the statement that follows with `core` at each core of a launch, group by group. */
#define AIC_FOR_EACH_CORE(core, launch)                               \
    for (const aic_group *group_ = (launch)->groups;                  \
         group_ < (launch)->groups + (launch)->group_count; group_++) \
        for (aic_core *const *seat_ = group_->cores, *core;           \
             seat_ < group_->cores + group_->core_count && (core = *seat_); seat_++)

/* ---- launch_request.c ---- */

/* Checks a launch against the chip. The result is released with free(). */
aic_launch *aic_launch_create(const aicsim *machine, const aicsim_launch_config *config,
                              aicsim_error *error);
aic_image_kind aic_image_for(aic_core_kind core, const aic_entry *entry);

/* ---- seats.c ---- */

/* How many blocks of a shape the chip runs at once. */
uint32_t aic_seat_count(const aic_chip *chip, aic_block_shape shape);
/* Whether as many groups of cores are free as the launch would use on an idle chip. */
bool aic_has_free_cores(const aicsim *machine, const aic_launch *launch);
/* False if the host is out of memory. */
bool aic_take_cores(aicsim *machine, aic_launch *launch);
void aic_give_back_cores(aicsim *machine, aic_launch *launch);

/* ---- launch.c ---- */

/* The cores must be free. False if the host is out of memory. */
bool aic_begin_launch(aicsim *machine, aic_launch *launch);
/* Once its blocks have ended, or the machine has stopped. */
void aic_end_launch(aicsim *machine, aic_launch *launch);

#endif
