/* Successive blocks of UB lie in successive groups of banks. In one cycle a group serves a limited
 * number of reads and one write, and a bank either reads or writes. Strides repeat, so the first
 * two repeats of an instruction stand for all of them. */
#include "models/vector/banks.h"

#include <string.h>

#define BLOCKS_PER_REPEAT (AIC_REPEAT_BYTES / AIC_BLOCK_BYTES)
#define MAX_OPERANDS 4
#define MAX_GROUPS 64
#define SAMPLED_REPEATS 2
/* A result is written this many repeats after its sources are read. */
#define WRITE_DELAY 1

typedef struct {
    const aic_access *access; /* its first */
    uint64_t blocks;          /* in all of them */
} operand;

typedef struct {
    operand operands[MAX_OPERANDS];
    unsigned count;
    uint64_t repeats;
} instruction;

static uint64_t blocks_per_run(const aic_range *range) {
    return aic_groups(range->start % AIC_BLOCK_BYTES + range->bytes, AIC_BLOCK_BYTES);
}

static instruction describe(const aic_footprint *footprint) {
    instruction described = {0};
    for (uint32_t i = 0; i < footprint->count; i++) {
        const aic_access *access = &footprint->accesses[i];
        operand *last = described.count ? &described.operands[described.count - 1] : NULL;
        if (!last || (last->access->operand != access->operand && described.count < MAX_OPERANDS))
            *(last = &described.operands[described.count++]) = (operand){access, 0};
        last->blocks += blocks_per_run(&access->range) * aic_range_runs(&access->range);
    }
    described.repeats = aic_groups(footprint->work, AIC_REPEAT_BYTES);
    if (footprint->cost == AIC_COST_vector_transcendental && described.count)
        described.repeats = aic_groups(described.operands[0].blocks, BLOCKS_PER_REPEAT);
    return described;
}

/* The number in UB of the nth block of a range. */
static uint64_t nth_block(const aic_range *range, uint32_t n) {
    uint64_t address = range->start;
    uint32_t per_run = (uint32_t)blocks_per_run(range);
    if (n < per_run)
        return address / AIC_BLOCK_BYTES + n;
    uint32_t run = n / per_run;
    for (int level = 0; level < AIC_RANGE_LEVELS && run; run /= range->count[level++])
        address += run % range->count[level] * range->stride[level];
    return address / AIC_BLOCK_BYTES + n % per_run;
}

typedef struct {
    uint8_t uses[MAX_GROUPS];
    uint64_t last_block[MAX_GROUPS]; /* plus one; the same block is fetched once */
    unsigned most;
} group_uses;

static void use_repeat(group_uses *groups, const aic_chip *chip, const operand *used,
                       uint64_t repeats, uint32_t repeat) {
    uint64_t each = aic_groups(used->blocks, repeats);
    uint32_t count = each < BLOCKS_PER_REPEAT ? (uint32_t)each : BLOCKS_PER_REPEAT;
    for (uint32_t i = 0; i < count; i++) {
        uint64_t block = nth_block(&used->access->range, repeat * count + i);
        uint64_t group = block & (chip->ub_groups - 1);
        groups->uses[group] += groups->last_block[group] != block + 1;
        groups->last_block[group] = block + 1;
        if (groups->uses[group] > groups->most)
            groups->most = groups->uses[group];
    }
}

static bool share_a_bank(const aic_chip *chip, const group_uses *reads, const group_uses *writes) {
    for (uint64_t group = 0; group < chip->ub_groups; group++) {
        uint64_t apart = (reads->last_block[group] - 1) ^ (writes->last_block[group] - 1);
        if (reads->uses[group] && writes->uses[group] &&
            apart * AIC_BLOCK_BYTES < chip->ub_bank_span)
            return true;
    }
    return false;
}

static void clear(group_uses *groups, const aic_chip *chip) {
    memset(groups->uses, 0, sizeof groups->uses);
    memset(groups->last_block, 0, chip->ub_groups * sizeof *groups->last_block);
    groups->most = 0;
}

static double cycles_of_repeat(const aic_chip *chip, const instruction *described,
                               uint32_t repeat) {
    bool is_pipelined = described->repeats > WRITE_DELAY;
    uint32_t reading = (uint32_t)((repeat + WRITE_DELAY) % described->repeats);
    group_uses reads, writes;
    clear(&reads, chip);
    clear(&writes, chip);
    bool clashes = false;
    for (int mode = AIC_WRITE; mode >= AIC_READ; mode--) {
        for (const operand *used = described->operands;
             used < described->operands + described->count; used++) {
            if (!(used->access->mode & mode))
                continue;
            use_repeat(mode == AIC_WRITE ? &writes : &reads, chip, used, described->repeats,
                       mode == AIC_WRITE ? repeat : reading);
            clashes |= mode == AIC_READ && is_pipelined && share_a_bank(chip, &reads, &writes);
        }
    }
    unsigned read_cycles = (reads.most + chip->ub_group_reads - 1) / chip->ub_group_reads;
    return aic_most(aic_most(read_cycles, writes.most), clashes ? 1 + chip->ub_clash_cycles : 0);
}

static bool goes_by_repeats(aic_cost_class cost) {
    return cost != AIC_COST_vector_gather && cost != AIC_COST_vector_sort;
}

aic_ub_cycles aic_time_ub(const aic_footprint *footprint) {
    const aic_chip *chip = footprint->chip;
    instruction described = describe(footprint);
    if (described.repeats == 0 || !goes_by_repeats(footprint->cost))
        return (aic_ub_cycles){0, 0};
    uint64_t blocks = 0;
    for (unsigned i = 0; i < described.count; i++)
        blocks += described.operands[i].blocks *
                  (described.operands[i].access->mode == AIC_UPDATE ? 2 : 1);
    uint32_t sampled = described.repeats < SAMPLED_REPEATS ? 1 : SAMPLED_REPEATS;
    double cycles = 0;
    for (uint32_t repeat = 0; repeat < sampled; repeat++)
        cycles += cycles_of_repeat(chip, &described, repeat);
    return (aic_ub_cycles){(double)blocks * AIC_BLOCK_BYTES / chip->ub_bytes_per_cycle,
                           cycles / sampled * (double)described.repeats};
}
