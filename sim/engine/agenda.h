/* Which core acts next: a tournament tree over the cores' next cycles. Ties go to the lower id. */
#ifndef AIC_SIM_AGENDA_H
#define AIC_SIM_AGENDA_H

#include <stdint.h>
#include <string.h>

#define AIC_AGENDA_ID_BITS 11
#define AIC_AGENDA_CORES (1 << AIC_AGENDA_ID_BITS)
/* The cycle of a core that has nothing to do. */
#define AIC_AGENDA_NEVER (UINT64_MAX >> AIC_AGENDA_ID_BITS)

typedef struct {
    uint32_t leaves;
    uint64_t keys[2 * AIC_AGENDA_CORES]; /* cycle, then id; node 1 is the root */
} aic_agenda;

static inline void aic_agenda_clear(aic_agenda *agenda, uint32_t cores) {
    for (agenda->leaves = 1; agenda->leaves < cores;)
        agenda->leaves *= 2;
    memset(agenda->keys, 0xff, 2 * sizeof *agenda->keys * agenda->leaves);
}

static inline void aic_agenda_set(aic_agenda *agenda, uint32_t core, uint64_t cycle) {
    uint64_t key = cycle << AIC_AGENDA_ID_BITS | core;
    uint32_t node = agenda->leaves + core;
    for (; node > 1; node /= 2) {
        agenda->keys[node] = key;
        uint64_t sibling = agenda->keys[node ^ 1];
        key = sibling < key ? sibling : key;
    }
    agenda->keys[1] = key;
}

static inline uint64_t aic_agenda_cycle(const aic_agenda *agenda) {
    return agenda->keys[1] >> AIC_AGENDA_ID_BITS;
}

static inline uint32_t aic_agenda_core(const aic_agenda *agenda) {
    return agenda->keys[1] % AIC_AGENDA_CORES;
}

/* The earliest cycle of any core but this one. */
static inline uint64_t aic_agenda_others(const aic_agenda *agenda, uint32_t core) {
    uint64_t key = UINT64_MAX;
    for (uint32_t node = agenda->leaves + core; node > 1; node /= 2)
        key = agenda->keys[node ^ 1] < key ? agenda->keys[node ^ 1] : key;
    return key >> AIC_AGENDA_ID_BITS;
}

#endif
