#include "tests/support/rig.h"

#include "models/pages.h"
#include "sim/engine/chip/chip_file.h"
#include "tests/support/suite.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const host_names[] = {"avx512", "avx2", "baseline"};

static uint64_t size_of(const rig *rig, aic_space space) {
    return space == AIC_GM ? RIG_GM_BYTES : rig->chip.buffer_bytes[space];
}

static uint8_t *start_of(rig *rig, aic_space space) {
    return rig_at(rig, space, space == AIC_GM ? RIG_GM : 0);
}

rig *rig_create(const char *chip_name, uint64_t seed) {
    rig *rig = calloc(1, sizeof *rig);
    aicsim_error error;
    aicsim_chip *chip = aicsim_chip_open(chip_name, &error);
    ck_assert_msg(rig && chip, "%s", error.message);
    rig->chip = chip->figures;
    aicsim_chip_close(chip);
    aic_gm_allocate(&rig->gm, "rig", RIG_GM_BYTES);
    rig->memory = (aic_memory){
        .gm = &rig->gm, .chip = &rig->chip, .scratch = aic_pages_map(AIC_SCRATCH_BYTES)};
    for (int peer = 0; peer < AIC_PEER_COUNT; peer++)
        rig->memory.peers[peer] = &rig->memory;
    for (aic_space space = 0; space < AIC_SPACE_COUNT; space++) {
        if (space != AIC_GM && size_of(rig, space))
            rig->memory.buffers[space] = aligned_alloc(64, size_of(rig, space) + AIC_SLACK_BYTES);
        for (uint64_t word = 0; word < size_of(rig, space) / sizeof seed; word++)
            ((uint64_t *)start_of(rig, space))[word] = test_random(&seed);
    }
#define SPR(name, bank, slot, reset, description) rig->sprs[AIC_SPR_##name] = reset;
#include "isa/spr.def"
#undef SPR
    return rig;
}

void rig_free(rig *rig) {
    for (aic_space space = 0; space < AIC_BUFFER_COUNT; space++)
        free(rig->memory.buffers[space]);
    aic_pages_unmap(rig->memory.scratch, AIC_SCRATCH_BYTES);
    aic_footprint_release(&rig->footprint);
    aic_gm_destroy(&rig->gm);
    free(rig);
}

void rig_row_tested(aic_operation operation) {
    static bool recorded[AIC_OPERATION_LIMIT];
    const char *path = getenv("AICSIM_ROWS_TESTED");
    FILE *list = path && !recorded[operation] ? fopen(path, "a") : NULL;
    if (!list)
        return;
    fprintf(list, "%s\n", aic_table[operation].name);
    fclose(list);
    recorded[operation] = true;
}

/* The spaces that the footprint writes, and the result registers. */
typedef struct {
    uint8_t *spaces[AIC_SPACE_COUNT];
    uint64_t results[AIC_BANK_SLOTS];
} snapshot;

static snapshot take_snapshot(rig *rig) {
    snapshot taken = {0};
    memcpy(taken.results, rig->memory.results, sizeof taken.results);
    for (uint32_t i = 0; i < rig->footprint.count; i++) {
        const aic_access *access = &rig->footprint.accesses[i];
        uint64_t bytes = size_of(rig, access->space);
        if (access->mode & AIC_WRITE && !taken.spaces[access->space])
            taken.spaces[access->space] =
                memcpy(malloc(bytes), start_of(rig, access->space), bytes);
    }
    return taken;
}

static void restore(rig *rig, const snapshot *taken) {
    memcpy(rig->memory.results, taken->results, sizeof taken->results);
    for (aic_space space = 0; space < AIC_SPACE_COUNT; space++)
        if (taken->spaces[space])
            memcpy(start_of(rig, space), taken->spaces[space], size_of(rig, space));
}

static bool spaces_equal(rig *rig, const snapshot *taken) {
    for (aic_space space = 0; space < AIC_SPACE_COUNT; space++)
        if (taken->spaces[space] &&
            memcmp(start_of(rig, space), taken->spaces[space], size_of(rig, space)) != 0)
            return false;
    return true;
}

static bool results_equal(const rig *rig, const snapshot *taken) {
    return memcmp(rig->memory.results, taken->results, sizeof taken->results) == 0;
}

static void free_snapshot(snapshot *taken) {
    for (aic_space space = 0; space < AIC_SPACE_COUNT; space++)
        free(taken->spaces[space]);
}

/* Brings the bytes that the footprint says are written up to date. */
static void apply_stated_writes(rig *rig, snapshot *taken) {
    for (uint32_t i = 0; i < rig->footprint.count; i++) {
        const aic_access *access = &rig->footprint.accesses[i];
        if (!(access->mode & AIC_WRITE))
            continue;
        AIC_FOR_EACH_RUN (at, &access->range)
            memcpy(taken->spaces[access->space] + at % AIC_GM_MAX_BYTES,
                   rig_at(rig, access->space, at), access->range.bytes);
    }
}

static void run_on_every_host(rig *rig, const aic_op *op) {
    const char *name = aic_table[op->operation].name;
    snapshot before = take_snapshot(rig);
    aic_choose_host(NULL)->effects[op->operation](op, &rig->memory);
    snapshot after = take_snapshot(rig);
    for (size_t i = 0; i < sizeof host_names / sizeof *host_names; i++) {
        const aic_host *host = aic_choose_host(host_names[i]);
        if (!host || host == aic_choose_host(NULL))
            continue;
        restore(rig, &before);
        host->effects[op->operation](op, &rig->memory);
        if (!spaces_equal(rig, &after) || !results_equal(rig, &after))
            ck_abort_msg("%s gives other bytes on %s", name, host->name);
    }
    apply_stated_writes(rig, &before);
    if (!spaces_equal(rig, &before) ||
        !(rig->footprint.sets_results || results_equal(rig, &before)))
        ck_abort_msg("%s writes outside its footprint", name);
    free_snapshot(&before);
    free_snapshot(&after);
}

bool rig_run(rig *rig, aic_op op) {
    size_t bank = aic_table[op.operation].format->bank;
    memcpy(op.bank, &rig->sprs[bank * AIC_BANK_SLOTS], sizeof op.bank);
    op.ctrl = rig->sprs[AIC_SPR_CTRL];
    if (!aic_footprint_of(&op, &rig->memory, &rig->footprint))
        return false;
    run_on_every_host(rig, &op);
    rig_row_tested(op.operation);
    return true;
}

void must_run(rig *rig, aic_op op) {
    if (!rig_run(rig, op))
        ck_abort_msg("%s %s", aic_table[op.operation].name, rig->footprint.reason);
}

void must_reject(rig *rig, aic_op op, aic_finding_kind kind, const char *words) {
    ck_assert_msg(!rig_run(rig, op), "not rejected for '%s'", words);
    ck_assert_msg(strstr(rig->footprint.reason, words), "rejected: %s", rig->footprint.reason);
    ck_assert_int_eq(rig->footprint.rejection, kind);
}
