#include "models/register/notes.h"

#include <stdlib.h>
#include <string.h>

#define CHUNK_BLOCKS 64

bool aic_notes_init(aic_function_notes *notes, uint64_t ub_bytes) {
    size_t chunks = ub_bytes / AIC_BLOCK_BYTES / CHUNK_BLOCKS + 1;
    size_t blocks = chunks * CHUNK_BLOCKS;
    notes->chunk_count = chunks;
    notes->read = (aic_ub_bytes){calloc(blocks, sizeof(uint32_t)), calloc(chunks, 1)};
    notes->written = (aic_ub_bytes){calloc(blocks, sizeof(uint32_t)), calloc(chunks, 1)};
    return notes->read.blocks && notes->read.chunks && notes->written.blocks &&
           notes->written.chunks;
}

void aic_notes_destroy(aic_function_notes *notes) {
    free(notes->read.blocks);
    free(notes->read.chunks);
    free(notes->written.blocks);
    free(notes->written.chunks);
}

/* Adds the note's bytes to a set, but for those in `except`. */
AIC_INLINE void add_note(aic_ub_bytes *set, const aic_function_note *note, const uint32_t *except) {
    uint32_t first = aic_first_block(note), last = aic_last_block(note);
    set->chunks[first / CHUNK_BLOCKS] = set->chunks[last / CHUNK_BLOCKS] = 1;
    if (aic_is_whole_register(note))
        for (uint32_t i = 0; i < AIC_VREG_BYTES / AIC_BLOCK_BYTES; i++)
            set->blocks[first + i] |= except ? ~except[first + i] : UINT32_MAX;
    else
        for (uint32_t block = first; block <= last; block++)
            set->blocks[block] |= aic_bytes_in(note, block) & ~(except ? except[block] : 0);
}

void aic_notes_hand_on(aic_function_notes *notes, uint32_t count) {
    const aic_function_note *first = &notes->ring[notes->handed_on % AIC_NOTES_KEPT];
    for (const aic_function_note *note = first; note < first + count; note++) {
        if (note->bytes && aic_is_load(note))
            add_note(&notes->read, note, notes->written.blocks);
        else if (aic_is_store(note))
            add_note(&notes->written, note, NULL);
    }
    if (count && notes->receive)
        notes->receive(notes->owner, first, count, notes->handed_on + 1);
    notes->handed_on += count;
}

void aic_note_use(aic_function_notes *notes, uint32_t load, uint32_t address, uint32_t bytes) {
    aic_function_note *note = &notes->ring[(load - 1) % AIC_NOTES_KEPT];
    if (load > notes->handed_on)
        note->bytes = bytes > note->bytes ? bytes : note->bytes;
    else if (bytes)
        add_note(&notes->read, &(aic_function_note){.address = address, .bytes = bytes},
                 notes->written.blocks);
}

/* Turns a set of bytes into as few ranges as can be found in one pass. */
typedef struct {
    aic_footprint *footprint;
    aic_access access;
    uint64_t run_start;
    uint64_t run_end;
} gatherer;

static void end_run(gatherer *into) {
    aic_range run = aic_run(into->run_start, into->run_end - into->run_start);
    if (run.bytes && into->access.range.bytes && aic_range_absorb(&into->access.range, &run))
        return;
    aic_touch(into->footprint, into->access);
    into->access.range = run;
}

static void add_bytes(gatherer *into, uint64_t start, uint64_t bytes) {
    if (start != into->run_end) {
        end_run(into);
        into->run_start = start;
    }
    into->run_end = start + bytes;
}

static void add_block(gatherer *into, uint64_t address, uint64_t bits) {
    while (bits) {
        int first = __builtin_ctzll(bits);
        int length = __builtin_ctzll(~(bits >> first));
        add_bytes(into, address + first, length);
        bits &= UINT64_MAX << (first + length);
    }
}

static void add_chunk(gatherer *into, uint32_t *blocks, uint64_t address) {
    uint32_t in_all = UINT32_MAX;
    for (int i = 0; i < CHUNK_BLOCKS; i++)
        in_all &= blocks[i];
    if (in_all == UINT32_MAX)
        add_bytes(into, address, CHUNK_BLOCKS * AIC_BLOCK_BYTES);
    else
        for (int i = 0; i < CHUNK_BLOCKS; i++)
            add_block(into, address + i * AIC_BLOCK_BYTES, blocks[i]);
    memset(blocks, 0, CHUNK_BLOCKS * sizeof *blocks);
}

static void empty_into(gatherer into, aic_ub_bytes *set, size_t chunk_count) {
    uint8_t *end = set->chunks + chunk_count;
    for (uint8_t *flag = set->chunks; (flag = memchr(flag, 1, end - flag)); *flag++ = 0) {
        size_t block = (flag - set->chunks) * CHUNK_BLOCKS;
        add_chunk(&into, set->blocks + block, block * AIC_BLOCK_BYTES);
    }
    end_run(&into);
    aic_touch(into.footprint, into.access);
}

void aic_notes_finish(aic_function_notes *notes, aic_footprint *footprint) {
    if (notes->count - notes->handed_on > AIC_NOTES_KEPT / 2)
        aic_notes_hand_on(notes, AIC_NOTES_KEPT / 2);
    aic_notes_hand_on(notes, notes->count - notes->handed_on);
    aic_access loads = {.operand = "its loads", .space = AIC_UB, .mode = AIC_READ};
    aic_access stores = {.operand = "its stores", .space = AIC_UB, .mode = AIC_WRITE};
    empty_into((gatherer){.footprint = footprint, .access = loads}, &notes->read,
               notes->chunk_count);
    empty_into((gatherer){.footprint = footprint, .access = stores}, &notes->written,
               notes->chunk_count);
    notes->count = notes->handed_on = 0;
}
