/* The cores and cycles that a trace or a timeline shows in full. */
#ifndef AIC_PROFILE_SELECTION_H
#define AIC_PROFILE_SELECTION_H

#include "sim/engine/core.h"

typedef struct {
    bool *cores; /* by id; the owner frees it */
    uint64_t first_cycle, last_cycle;
} aic_selection;

/* Reads trace_cores and trace_cycles from the machine's options. */
bool aic_selection_read(aic_selection *selection, const aicsim *machine, aicsim_error *error);

static inline bool aic_is_selected(const aic_selection *selection, const aic_core *core,
                                   uint64_t from, uint64_t to) {
    return selection->cores[core->id] && to >= selection->first_cycle &&
           from <= selection->last_cycle;
}

#endif
