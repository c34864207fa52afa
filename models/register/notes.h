/* What a vector function does in UB, in the order of its program. The notes make up its footprint,
 * and go to whoever checks their order. */
#ifndef AIC_MODELS_REGISTER_NOTES_H
#define AIC_MODELS_REGISTER_NOTES_H

#include "isa/register_modes.h"
#include "models/register/unit.h"

/* A note is handed on when half as many have followed it, so that a load's use is known by then. */
#define AIC_NOTES_KEPT 4096

/* The first kinds are the accesses, by their aic_stream. */
enum {
    AIC_NOTE_BARRIER = AIC_STREAM_COUNT,
    AIC_NOTE_LOST_TAIL,     /* bytes that an unaligned store held back, and nothing stored */
    AIC_NOTE_UNPRIMED_LOAD, /* an unaligned load whose register was not prepared for it */
};

/* Notes are numbered from 1 in each function. */
struct aic_function_note {
    aic_site site;
    uint32_t address;
    uint16_t bytes; /* of a load, only those that the masks of later instructions reach */
    uint8_t kind;
    bool is_masked;
    uint32_t variable;    /* that was loaded or stored; the hardware orders the accesses of one */
    uint32_t ready;       /* the cycle at which its operands were */
    uint32_t newest_load; /* the number of the last load that its operands were computed from */
    union {
        uint32_t enabled[AIC_VREG_BYTES / AIC_BLOCK_BYTES]; /* if masked, a bit for each byte */
        struct {
            uint32_t earlier, later; /* a bit for each aic_stream */
        } barrier;
    };
};

/* A bit for each byte of UB, and a flag for each chunk of them that has any set. */
typedef struct {
    uint32_t *blocks;
    uint8_t *chunks;
} aic_ub_bytes;

typedef struct {
    aic_note_receiver *receive; /* may be NULL */
    void *owner;
    uint32_t count, handed_on;
    size_t chunk_count;
    aic_ub_bytes read; /* before the function wrote them */
    aic_ub_bytes written;
    aic_function_note ring[AIC_NOTES_KEPT];
} aic_function_notes;

bool aic_notes_init(aic_function_notes *notes, uint64_t ub_bytes);
void aic_notes_destroy(aic_function_notes *notes);
void aic_notes_hand_on(aic_function_notes *notes, uint32_t count);

/* The next note, for the caller to fill. Accesses must be in bounds. */
static inline aic_function_note *aic_next_note(aic_function_notes *notes) {
    if (notes->count - notes->handed_on == AIC_NOTES_KEPT)
        aic_notes_hand_on(notes, AIC_NOTES_KEPT / 2);
    return &notes->ring[notes->count++ % AIC_NOTES_KEPT];
}

/* The first bytes of load number `load`, which was from `address`, have been used. */
void aic_note_use(aic_function_notes *notes, uint32_t load, uint32_t address, uint32_t bytes);

/* Adds the function's reads and then its writes to the footprint, and starts afresh. */
void aic_notes_finish(aic_function_notes *notes, aic_footprint *footprint);

static inline bool aic_is_load(const aic_function_note *note) {
    return note->kind == AIC_VECTOR_LOADS || note->kind == AIC_SCALAR_LOADS;
}

static inline bool aic_is_store(const aic_function_note *note) {
    return note->kind == AIC_VECTOR_STORES || note->kind == AIC_SCALAR_STORES;
}

static inline bool aic_is_whole_register(const aic_function_note *note) {
    return note->bytes == AIC_VREG_BYTES && note->address % AIC_BLOCK_BYTES == 0 &&
           !note->is_masked;
}

static inline uint32_t aic_first_block(const aic_function_note *note) {
    return note->address / AIC_BLOCK_BYTES;
}

static inline uint32_t aic_last_block(const aic_function_note *note) {
    return (note->address + note->bytes - 1) / AIC_BLOCK_BYTES;
}

/* A bit for each byte of the block that the access touches. */
static inline uint32_t aic_bytes_in(const aic_function_note *note, uint32_t block) {
    uint32_t first = aic_first_block(note), last = aic_last_block(note), bits = UINT32_MAX;
    if (block < first || block > last)
        return 0;
    if (block == first)
        bits <<= note->address % AIC_BLOCK_BYTES;
    if (block == last)
        bits &= UINT32_MAX >> (0 - note->address - note->bytes) % AIC_BLOCK_BYTES;
    return note->is_masked ? note->enabled[block - first] : bits;
}

#endif
