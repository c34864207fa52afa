/* Data effects. The files that hold them are compiled once per host instruction set, with
 * AIC_HOST naming it, and all give the same bits. An effect holds no timing and no checks. */
#ifndef AIC_MODELS_EFFECT_H
#define AIC_MODELS_EFFECT_H

#include "models/op.h"

typedef void aic_effect(const aic_op *op, aic_memory *memory);

#define AIC_PASTE_(name, host) name##_##host
#define AIC_PASTE(name, host) AIC_PASTE_(name, host)
/* The name of this host's copy of anything that is not static. */
#define AIC_HOSTED(name) AIC_PASTE(name, AIC_HOST)

/* Each queued or eager row has one, defined as AIC_EFFECT(row) { ... }. */
#define AIC_EFFECT(row) void AIC_HOSTED(aic_effect_##row)(const aic_op *op, aic_memory *memory)

typedef enum { AIC_HOST_BASELINE, AIC_HOST_AVX2, AIC_HOST_AVX512, AIC_HOST_COUNT } aic_host_id;

/* See models/cube/aliases.h. */
typedef struct {
    /* Returns true if aliases stand for the effect, and otherwise readies the memory for it. The
     * rest of its list copies `bytes_to_come` from GM to the cube. */
    bool (*postpone)(aic_aliases *aliases, const aic_op *op, aic_memory *memory,
                     uint64_t bytes_to_come);
    void (*resolve)(aic_aliases *aliases);
} aic_alias_effects;

typedef struct {
    aic_host_id id;
    const char *name;
    aic_effect *const *effects; /* by operation number */
    const aic_alias_effects *aliases;
} aic_host;

/* The best instruction set that this CPU has, or the one named. NULL if it lacks that one. */
const aic_host *aic_choose_host(const char *name);

#endif
