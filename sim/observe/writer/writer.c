#include "sim/observe/writer/writer.h"

#include "sim/engine/kernel/source.h"
#include "sim/engine/machine.h"

#include <stdlib.h>

typedef struct {
    aic_observer observer;
    aic_range byte;
    uint64_t cycle;
    aic_writer last;
} watch;

static void take_down(watch *w, const aic_core *core, aic_site site, uint64_t cycle) {
    if (cycle < w->cycle)
        return;
    aic_frame frames[AIC_MAX_FRAMES];
    size_t count = aic_source_frames(core->image->source, core->launch->calls, site, frames);
    aic_writer *last = &w->last;
    w->cycle = cycle;
    *last = (aic_writer){.was_written = true};
    snprintf(last->core, sizeof last->core, "%s", core->name);
    for (size_t i = 0; i < count && !*last->caller; i++)
        if (frames[i].file && !frames[i].is_library)
            snprintf(*last->place ? last->caller : last->place, sizeof last->place, "%s:%u",
                     frames[i].file, frames[i].line);
}

static void stepped(aic_observer *self, const aic_step *step) {
    watch *w = (watch *)self;
    for (uint32_t i = 0; step->footprint && i < step->footprint->count; i++) {
        const aic_access *access = &step->footprint->accesses[i];
        if (access->space == AIC_GM && access->mode & AIC_WRITE &&
            aic_ranges_overlap(&access->range, &w->byte, NULL))
            take_down(w, step->core, step->op->site, step->end);
    }
}

static void accessed(aic_observer *self, const aic_scalar_event *event) {
    watch *w = (watch *)self;
    const aic_scalar_access *access = event->access;
    if (event->space == AIC_GM && (access->is_store || event->route == AIC_VIA_ATOMIC) &&
        w->byte.start - access->address < access->bytes)
        take_down(w, event->core, event->site, event->cycle);
}

static void destroy(aic_observer *self) {
    free(self);
}

const aic_writer *aic_watch_writes(aicsim *machine, uint64_t address) {
    watch *w = malloc(sizeof *w);
    if (!w)
        return NULL;
    *w = (watch){.observer = {.step = stepped, .scalar_access = accessed, .destroy = destroy},
                 .byte = aic_run(address, 1)};
    aic_add_observer(machine, &w->observer);
    return &w->last;
}
