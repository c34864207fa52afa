/* The synchronisation hardware of a core, and of the groups of cores that signal each other. */
#ifndef AIC_MODELS_SYNC_STATE_H
#define AIC_MODELS_SYNC_STATE_H

#include "isa/arch.h"
#include "models/sync/token.h"

#define AIC_FLAG_IDS 8
#define AIC_CROSS_IDS 16
#define AIC_MUTEX_IDS 32
/* The hardware keeps a bit per 512 bytes of L0C, but always fills and drains whole fractals. */
#define AIC_UNIT_BYTES 1024

/* Whom a cross-core set is for. Mode 4 has counters of its own, a set for each vector core. So has
 * mode 5, which stands for a word that a core would poll: one set for all who ring it. */
enum {
    AIC_CROSS_ALL = 0,
    AIC_CROSS_VECTORS = 1,
    AIC_CROSS_BLOCK = 2,
    AIC_CROSS_PAIR = 4,
    AIC_CROSS_BELL = 5
};
#define AIC_CROSS_FIRST_BELL (3 * AIC_CROSS_IDS)
#define AIC_CROSS_COUNTERS (AIC_CROSS_FIRST_BELL + AIC_CROSS_IDS)

/* Locks are granted in the order they were issued. */
typedef struct {
    uint32_t locks_issued, unlocks_issued, unlocks_done;
    aic_token_id token; /* of the last unlock */
    aic_pipe last_pipe;
} aic_mutex_state;

typedef struct {
    aic_token_id token; /* of the instruction that last flipped it; its cycle is that one's end */
    bool is_full;
    uint64_t first_ready; /* when that instruction had done its first fractal */
} aic_unit_state;

typedef struct {
    aic_counter flags[AIC_PIPE_COUNT][AIC_PIPE_COUNT][AIC_FLAG_IDS];
    uint32_t flags_set; /* how many are, in all */
    aic_counter received[AIC_CROSS_COUNTERS];
    /* Sets of modes 0 to 2 that still wait for the other participants' sets. */
    uint8_t sent[AIC_CROSS_BLOCK + 1][AIC_CROSS_IDS];
    aic_mutex_state mutexes[AIC_MUTEX_IDS];
} aic_core_sync;

/* The sets that some of a group of cores have made, and the rest have not yet. */
typedef struct {
    aic_counter open[AIC_CROSS_IDS];
} aic_rendezvous;

#endif
