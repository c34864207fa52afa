/* Finds which bytes of a result depend on undefined ones by taking the instruction's effect twice,
 * on memory of its own. The defined bytes of its sources are the same both times, and the undefined
 * ones are not. That needs no rule for any row, and none of the kernel's data. */
#include "models/pages.h"
#include "sim/observe/checker/replay.h"
#include "sim/observe/checker/undefined.h"

#include <stdlib.h>

/* The most that an instruction may span in GM, and write. */
#define GM_BYTES (UINT64_C(256) << 20)
#define RESULT_BYTES (UINT64_C(4) << 20)
#define ANSWERS 256

/* Loops repeat their instructions, so a probe's result is kept. GM addresses count from the base.
 */
typedef struct {
    uint64_t key;
    aic_taint *taints;
    uint32_t count;
} answer;

struct aic_probes {
    aic_memory memories[AIC_PEER_COUNT];
    aic_allocation allocations[2];
    aic_gm gm;
    uint8_t *first_result;
    size_t mapped_bytes;
    answer answers[ANSWERS];
};

typedef struct {
    aic_checked_core *core;
    struct aic_probes *probes;
    const aic_footprint *footprint;
    aic_op op;
    uint64_t gm_base; /* the address that the probe's own GM stands for */
} probe;

static struct aic_probes *create_probes(const aic_chip *chip) {
    size_t buffers = 0;
    for (aic_space space = 0; space < AIC_BUFFER_COUNT; space++)
        buffers += aic_padded(chip->buffer_bytes[space] + AIC_SLACK_BYTES, AIC_SLACK_BYTES);
    size_t header = aic_padded(sizeof(struct aic_probes), AIC_PAGE_ALIGNMENT);
    size_t bytes = header + AIC_SCRATCH_BYTES + RESULT_BYTES + GM_BYTES + AIC_SLACK_BYTES +
                   AIC_PEER_COUNT * buffers;
    struct aic_probes *probes = aic_pages_map(bytes);
    if (!probes)
        return NULL;
    uint8_t *scratch = (uint8_t *)probes + header;
    probes->mapped_bytes = bytes;
    probes->first_result = scratch + AIC_SCRATCH_BYTES;
    probes->allocations[1].data = probes->first_result + RESULT_BYTES;
    probes->gm = (aic_gm){.allocations = probes->allocations, .count = 2};
    uint8_t *next = probes->allocations[1].data + GM_BYTES + AIC_SLACK_BYTES;
    for (aic_memory *memory = probes->memories; memory < probes->memories + AIC_PEER_COUNT;
         memory++) {
        *memory = (aic_memory){.gm = &probes->gm, .chip = chip, .scratch = scratch};
        for (aic_peer peer = 0; peer < AIC_PEER_COUNT; peer++)
            memory->peers[peer] = &probes->memories[peer];
        for (aic_space space = 0; space < AIC_BUFFER_COUNT; space++) {
            memory->buffers[space] = next;
            next += aic_padded(chip->buffer_bytes[space] + AIC_SLACK_BYTES, AIC_SLACK_BYTES);
        }
    }
    return probes;
}

void aic_release_probes(struct aic_probes *probes) {
    if (!probes)
        return;
    for (int i = 0; i < ANSWERS; i++)
        free(probes->answers[i].taints);
    aic_pages_unmap(probes, probes->mapped_bytes);
}

/* Points the operand that holds the instruction's address in GM at the probe's own. */
static bool move_to_own_gm(probe *self) {
    uint64_t *words = self->op.operands.words, written = 0;
    AIC_FOR_EACH_ACCESS (access, self->footprint) {
        written += access->mode & AIC_WRITE ? aic_range_bytes(&access->range) : 0;
        if (access->space != AIC_GM)
            continue;
        for (int i = 0; i < AIC_OPERAND_WORDS && !self->gm_base; i++) {
            if (access->range.start - words[i] < GM_BYTES) {
                self->gm_base = words[i];
                words[i] = aic_gm_base(1);
            }
        }
        if (access->range.start < self->gm_base ||
            aic_range_end(&access->range) - self->gm_base > GM_BYTES)
            return false;
    }
    self->op.ctrl &= ~(UINT64_C(7) << AIC_CTRL_ATOMIC_TYPE_SHIFT);
    return written <= RESULT_BYTES;
}

static uint8_t *bytes_at(const probe *self, const aic_access *access, uint64_t address) {
    return access->space == AIC_GM
               ? self->probes->allocations[1].data + (address - self->gm_base)
               : aic_local(&self->probes->memories[access->peer], access->space, address);
}

/* NULL unless the access is a source with undefined bytes. */
static const aic_byte_set *defined_in(const probe *self, const aic_access *access) {
    aic_checked_core *owner = aic_owner_of(self->core, access);
    if (access->mode != AIC_READ || !aic_has_undefined(owner, access->space, &access->range))
        return NULL;
    const aic_shadow *shadow = aic_shadow_at(owner, access->space, access->range.start);
    return shadow ? &shadow->defined : NULL;
}

static uint64_t key_of(const probe *self) {
    const aic_op *op = &self->op;
    uint64_t key = aic_mix(op->ctrl, (uint64_t)op->operation << 16 | op->type << 8 | op->type2);
    for (int i = 0; i < AIC_OPERAND_WORDS; i++)
        key = aic_mix(key, op->operands.words[i]);
    for (int i = 0; i < AIC_BANK_SLOTS; i++)
        key = aic_mix(key, op->bank[i]);
    AIC_FOR_EACH_ACCESS (access, self->footprint) {
        const aic_byte_set *defined = defined_in(self, access);
        uint64_t base = aic_space_base(access->space, access->range.start);
        key = aic_mix(key, defined ? access->range.start : 1);
        if (defined && access->space != AIC_GM)
            key = aic_set_digest(defined, access->range.start, aic_range_end(&access->range), key);
        else if (defined)
            AIC_FOR_EACH_RUN (at, &access->range)
                key = aic_set_digest(defined, at - base, at - base + access->range.bytes, key);
    }
    return key;
}

static void take_effect(const probe *self, aic_pattern pattern) {
    AIC_FOR_EACH_ACCESS (access, self->footprint)
        AIC_FOR_EACH_RUN (at, &access->range)
            aic_fill_pattern(bytes_at(self, access, at), access->range.bytes, 0, AIC_PATTERN_SMALL);
    AIC_FOR_EACH_ACCESS (access, self->footprint) {
        const aic_byte_set *defined = defined_in(self, access);
        uint64_t base = aic_space_base(access->space, access->range.start);
        if (defined)
            AIC_FOR_EACH_RUN (at, &access->range)
                AIC_FOR_EACH_STRETCH (run, defined, at - base, at - base + access->range.bytes,
                                      false)
                    aic_fill_pattern(bytes_at(self, access, base + run.start), run.bytes, run.start,
                                     pattern);
    }
    aic_memory *memory = &self->probes->memories[AIC_OWN];
    memset(memory->results, 0, sizeof memory->results);
    self->core->checker->machine->host->effects[self->op.operation](&self->op, memory);
}

/* A byte of a computed number may be the same by chance, so neighbours share its fate. */
static void add_differences(const probe *self, const aic_access *access, uint64_t address,
                            const uint8_t *first) {
    const uint8_t *second = bytes_at(self, access, address);
    uint64_t bytes = access->range.bytes;
    uint64_t width =
        access->space == AIC_L0C ? sizeof(float) : aic_later(access->element_bits / 8, 1);
    if (memcmp(first, second, bytes) == 0)
        return;
    address -= access->space == AIC_GM ? self->gm_base : 0;
    for (uint64_t at = 0; at < bytes; at += width) {
        uint64_t start = at;
        while (at < bytes && memcmp(first + at, second + at, aic_earlier(width, bytes - at)) != 0)
            at += width;
        if (at > start)
            aic_add_taint(self->core->checker,
                          (aic_taint){address + start, (uint32_t)(aic_earlier(at, bytes) - start),
                                      AIC_NO_ORIGIN, access->space, access->peer});
    }
}

/* NaN shows through any sum or product, but the place of a maximum only moves with its sign. */
static void try_twice(const probe *self) {
    bool reduces = aic_table[self->op.operation].undefined == AIC_UNDEFINED_REDUCE;
    for (int turn = 0; turn < 2; turn++) {
        take_effect(self, turn == 0 ? AIC_PATTERN_POSITIVE
                          : reduces ? AIC_PATTERN_NEGATIVE
                                    : AIC_PATTERN_BLANK);
        uint8_t *first = self->probes->first_result;
        AIC_FOR_EACH_ACCESS (access, self->footprint) {
            if (!(access->mode & AIC_WRITE))
                continue;
            AIC_FOR_EACH_RUN (at, &access->range) {
                if (turn == 0)
                    memcpy(first, bytes_at(self, access, at), access->range.bytes);
                else
                    add_differences(self, access, at, first);
                first += access->range.bytes;
            }
        }
    }
}

/* The checker's list of taints is only borrowed for the probe. */
static bool find_answer(const probe *self, answer *found) {
    aic_taints *taints = &self->core->checker->taints;
    uint32_t before = taints->count;
    try_twice(self);
    found->count = taints->count - before;
    taints->count = before;
    free(found->taints);
    found->taints = malloc((found->count + 1) * sizeof(aic_taint));
    if (found->taints && found->count)
        memcpy(found->taints, taints->list + before, found->count * sizeof(aic_taint));
    return found->taints != NULL;
}

bool aic_probe_effect(aic_checked_core *core, const aic_step *step, aic_origin_id origin) {
    aic_checker *checker = core->checker;
    if (!checker->probes)
        checker->probes = create_probes(&checker->machine->chip);
    probe self = {core, checker->probes, step->footprint, *step->op, 0};
    if (!self.probes || !move_to_own_gm(&self))
        return false;
    uint64_t key = key_of(&self);
    answer *found = &self.probes->answers[key % ANSWERS];
    if ((found->key != key || !found->taints) && !find_answer(&self, found))
        return false;
    found->key = key;
    for (uint32_t i = 0; i < found->count; i++) {
        aic_taint taint = found->taints[i];
        taint.start += taint.space == AIC_GM ? self.gm_base : 0;
        taint.origin = origin;
        aic_add_taint(checker, taint);
    }
    return true;
}
