#include "models/register/accesses.h"

#include <stdlib.h>
#include <string.h>

#define CHUNK_BLOCKS 64

bool aic_accesses_init(aic_accesses *accesses, uint64_t ub_bytes) {
    size_t chunks = ub_bytes / AIC_BLOCK_BYTES / CHUNK_BLOCKS + 1;
    size_t blocks = chunks * CHUNK_BLOCKS;
    accesses->block_count = blocks;
    accesses->read = (aic_ub_bytes){calloc(blocks, sizeof(uint32_t)), calloc(chunks, 1)};
    accesses->written = (aic_ub_bytes){calloc(blocks, sizeof(uint32_t)), calloc(chunks, 1)};
    accesses->last_load = calloc(blocks, sizeof(uint32_t));
    accesses->last_store = calloc(blocks, sizeof(uint32_t));
    return accesses->read.blocks && accesses->read.chunks && accesses->written.blocks &&
           accesses->written.chunks && accesses->last_load && accesses->last_store;
}

void aic_accesses_destroy(aic_accesses *accesses) {
    free(accesses->read.blocks);
    free(accesses->read.chunks);
    free(accesses->written.blocks);
    free(accesses->written.chunks);
    free(accesses->last_load);
    free(accesses->last_store);
}

static uint32_t first_block(const aic_ub_access *access) {
    return access->address / AIC_BLOCK_BYTES;
}

static uint32_t last_block(const aic_ub_access *access) {
    return (access->address + access->bytes - 1) / AIC_BLOCK_BYTES;
}

/* A bit for each byte of the block that lies between the ends of the access. */
static uint32_t bytes_in(const aic_ub_access *access, uint32_t block) {
    uint32_t bits = UINT32_MAX;
    if (block == first_block(access))
        bits <<= access->address % AIC_BLOCK_BYTES;
    if (block == last_block(access))
        bits &= UINT32_MAX >> (0 - access->address - access->bytes) % AIC_BLOCK_BYTES;
    return block >= first_block(access) && block <= last_block(access) ? bits : 0;
}

static void flag_chunks(aic_ub_bytes *set, const aic_ub_access *access) {
    set->chunks[first_block(access) / CHUNK_BLOCKS] = 1;
    set->chunks[last_block(access) / CHUNK_BLOCKS] = 1;
}

static uint32_t remember(aic_accesses *accesses, const aic_ub_access *access) {
    accesses->recent[++accesses->count % AIC_REMEMBERED_ACCESSES] = *access;
    return accesses->count;
}

static bool is_scalar(const aic_ub_access *access) {
    return access->stream >= AIC_SCALAR_LOADS;
}

/* Access `number`, if no barrier or shared register puts it before `later`. */
static const aic_ub_access *unordered(const aic_accesses *accesses, uint32_t number,
                                      const aic_ub_access *later) {
    if (number == 0 || accesses->count - number >= AIC_REMEMBERED_ACCESSES)
        return NULL;
    const aic_ub_access *earlier = &accesses->recent[number % AIC_REMEMBERED_ACCESSES];
    bool shares_register = is_scalar(earlier) == is_scalar(later) &&
                           (is_scalar(later) || earlier->variable == later->variable);
    bool is_fenced = number <= accesses->fenced[earlier->stream][later->stream];
    return shares_register || is_fenced ? NULL : earlier;
}

static bool is_whole_register(const aic_ub_access *access) {
    return access->bytes == AIC_VREG_BYTES && access->address % AIC_BLOCK_BYTES == 0;
}

void aic_note_use(aic_accesses *accesses, uint32_t address, uint32_t bytes) {
    const aic_ub_access used = {.address = address, .bytes = bytes};
    uint32_t first = first_block(&used);
    uint32_t *restrict read = accesses->read.blocks + first;
    const uint32_t *restrict written = accesses->written.blocks + first;
    flag_chunks(&accesses->read, &used);
    if (is_whole_register(&used))
        for (int i = 0; i < AIC_VREG_BYTES / AIC_BLOCK_BYTES; i++)
            read[i] |= ~written[i];
    else
        for (uint32_t i = 0; i <= last_block(&used) - first; i++)
            read[i] |= bytes_in(&used, first + i) & ~written[i];
}

const aic_ub_access *aic_note_load(aic_accesses *accesses, const aic_ub_access *load) {
    uint32_t first = first_block(load);
    accesses->last_load[first] = remember(accesses, load);
    if (!(accesses->written.blocks[first] >> load->address % AIC_BLOCK_BYTES & 1))
        return NULL;
    const aic_ub_access *store = unordered(accesses, accesses->last_store[first], load);
    return store && load->address - store->address < store->bytes ? store : NULL;
}

/* The load from `bits` of a block that a store may overtake. The scalar unit waits for its own. */
static const aic_ub_access *overtaken_load(const aic_accesses *accesses, const aic_ub_access *store,
                                           uint32_t block, uint32_t bits) {
    const aic_ub_access *load = unordered(accesses, accesses->last_load[block], store);
    return load && load->stream == AIC_VECTOR_LOADS && first_block(load) == block &&
                   bits >> load->address % AIC_BLOCK_BYTES & 1
               ? load
               : NULL;
}

/* The same for an earlier store. Vector stores share a port, which takes the oldest ready one. */
static const aic_ub_access *overtaken_store(const aic_accesses *accesses,
                                            const aic_ub_access *store, uint32_t block,
                                            uint32_t bits) {
    const aic_ub_access *earlier = unordered(accesses, accesses->last_store[block], store);
    if (!earlier || !(bits & bytes_in(earlier, block)))
        return NULL;
    return earlier->stream != store->stream || store->ready < earlier->ready ? earlier : NULL;
}

const aic_ub_access *aic_note_store(aic_accesses *accesses, const aic_ub_access *store,
                                    const uint32_t *enabled, uint32_t newest_load) {
    uint32_t number = remember(accesses, store);
    flag_chunks(&accesses->written, store);
    uint32_t first = first_block(store);
    uint32_t last = last_block(store);
    bool is_whole = is_whole_register(store);
    const aic_ub_access *earlier = NULL;
    for (uint32_t block = first; block <= last; block++) {
        uint32_t bits = enabled ? enabled[block - first] : UINT32_MAX;
        if (!is_whole)
            bits &= bytes_in(store, block);
        uint32_t rewritten = accesses->written.blocks[block] & bits;
        if (accesses->last_load[block] > newest_load && !earlier)
            earlier = overtaken_load(accesses, store, block, bits);
        if (rewritten && accesses->last_store[block] > newest_load && !earlier)
            earlier = overtaken_store(accesses, store, block, rewritten);
        accesses->written.blocks[block] |= bits;
        if (bits)
            accesses->last_store[block] = number;
    }
    return earlier;
}

void aic_note_barrier(aic_accesses *accesses, unsigned earlier, unsigned later) {
    for (aic_stream from = 0; from < AIC_STREAM_COUNT; from++)
        for (aic_stream to = 0; to < AIC_STREAM_COUNT; to++)
            if (earlier >> from & later >> to & 1)
                accesses->fenced[from][to] = accesses->count;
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

void aic_accesses_finish(aic_accesses *accesses, aic_footprint *footprint) {
    aic_access loads = {.operand = "its loads", .space = AIC_UB, .mode = AIC_READ};
    aic_access stores = {.operand = "its stores", .space = AIC_UB, .mode = AIC_WRITE};
    size_t chunk_count = accesses->block_count / CHUNK_BLOCKS;
    empty_into((gatherer){.footprint = footprint, .access = loads}, &accesses->read, chunk_count);
    empty_into((gatherer){.footprint = footprint, .access = stores}, &accesses->written,
               chunk_count);
    accesses->count = 0;
    memset(accesses->fenced, 0, sizeof accesses->fenced);
}
