/* The UB accesses of one vector function: the exact bytes for its footprint, and the pairs that
 * lack a barrier. */
#ifndef AIC_MODELS_REGISTER_ACCESSES_H
#define AIC_MODELS_REGISTER_ACCESSES_H

#include "isa/register_modes.h"
#include "models/footprint.h"

#define AIC_REMEMBERED_ACCESSES 8192

typedef struct {
    aic_site site;
    uint32_t variable; /* that was loaded or stored; the hardware orders the accesses of one */
    uint32_t address;
    uint32_t ready; /* the cycle at which its operands were */
    uint16_t bytes;
    uint8_t stream; /* aic_stream */
} aic_ub_access;

/* A bit for each byte of UB, and a flag for each chunk of them that has any set. */
typedef struct {
    uint32_t *blocks;
    uint8_t *chunks;
} aic_ub_bytes;

/* Accesses are numbered from 1 in each function. */
typedef struct {
    uint32_t block_count;
    aic_ub_bytes read; /* before the function wrote them */
    aic_ub_bytes written;
    uint32_t *last_load; /* by block; numbers from earlier functions stay, and match nothing */
    uint32_t *last_store;
    uint32_t count;
    uint32_t fenced[AIC_STREAM_COUNT][AIC_STREAM_COUNT]; /* [earlier][later]: the last ordered */
    aic_ub_access recent[AIC_REMEMBERED_ACCESSES];
} aic_accesses;

bool aic_accesses_init(aic_accesses *accesses, uint64_t ub_bytes);
void aic_accesses_destroy(aic_accesses *accesses);

/* These take accesses that are in bounds, and return the earlier one that nothing orders before
 * it, or NULL. A load is judged by its first byte alone, since its last lanes are often unused.
 * `enabled` has a bit for each byte of a store that starts a block, or is NULL for all. The stored
 * value was computed from loads up to number `newest_load`. */
const aic_ub_access *aic_note_load(aic_accesses *accesses, const aic_ub_access *load);
const aic_ub_access *aic_note_store(aic_accesses *accesses, const aic_ub_access *store,
                                    const uint32_t *enabled, uint32_t newest_load);

/* A load is in the footprint only as far as this says that its bytes were used. */
void aic_note_use(aic_accesses *accesses, uint32_t address, uint32_t bytes);

void aic_note_barrier(aic_accesses *accesses, unsigned earlier, unsigned later);

/* Adds the function's reads and then its writes to the footprint, and starts afresh. */
void aic_accesses_finish(aic_accesses *accesses, aic_footprint *footprint);

#endif
