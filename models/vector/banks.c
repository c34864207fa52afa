/* Successive blocks of UB lie in successive groups of banks. In one cycle a group serves a limited
 * number of reads and one write, and a bank either reads or writes. Strides repeat, so the first
 * two repeats of an instruction stand for all of them. */
#include "models/vector/banks.h"

#include <math.h>
#include <sys/param.h>

#define BLOCKS_PER_REPEAT (AIC_REPEAT_BYTES / AIC_BLOCK_BYTES)
#define MAX_OPERANDS 4
#define MAX_GROUPS 64
#define SAMPLED_REPEATS 2
/* A result is written this many repeats after its sources are read. */
#define WRITE_DELAY 1

typedef struct {
    const aic_access *access; /* its first */
    uint64_t blocks;          /* in all of them */
    uint32_t blocks_per_repeat;
} operand;

typedef struct {
    operand operands[MAX_OPERANDS];
    unsigned count;
    uint64_t repeats;
} instruction;

static uint64_t blocks_per_run(const aic_range *range) {
    return aic_groups(range->start % AIC_BLOCK_BYTES + range->bytes, AIC_BLOCK_BYTES);
}

static void describe(instruction *described, const aic_footprint *footprint) {
    described->count = 0;
    for (uint32_t i = 0; i < footprint->count; i++) {
        const aic_access *access = &footprint->accesses[i];
        operand *last = described->count ? &described->operands[described->count - 1] : NULL;
        if (!last || (last->access->operand != access->operand && described->count < MAX_OPERANDS))
            *(last = &described->operands[described->count++]) = (operand){.access = access};
        last->blocks += blocks_per_run(&access->range) * aic_range_runs(&access->range);
    }
    described->repeats = aic_groups(footprint->work, AIC_REPEAT_BYTES);
    if (footprint->cost == AIC_COST_vector_transcendental && described->count)
        described->repeats = aic_groups(described->operands[0].blocks, BLOCKS_PER_REPEAT);
    for (unsigned i = 0; i < described->count && described->repeats; i++)
        described->operands[i].blocks_per_repeat =
            MIN(aic_groups(described->operands[i].blocks, described->repeats), BLOCKS_PER_REPEAT);
}

/* The number in UB of the first block of a range's nth run. Runs past the last start again. */
static uint32_t first_block(const aic_range *range, uint32_t run) {
    uint64_t address = range->start;
    int level = 0;
    for (; level < AIC_RANGE_LEVELS && run >= range->count[level]; run /= range->count[level++])
        address += run % range->count[level] * range->stride[level];
    return (address + (level < AIC_RANGE_LEVELS ? run * range->stride[level] : 0)) /
           AIC_BLOCK_BYTES;
}

/* A bit for each group of banks. */
typedef uint64_t group_set;

typedef struct {
    group_set used;
    unsigned most;
    /* These hold only for the groups that are used. The same block is fetched once. */
    uint32_t uses[MAX_GROUPS];
    uint32_t last_block[MAX_GROUPS];
} group_uses;

AIC_INLINE group_set use_block(group_uses *groups, uint32_t group, uint32_t block) {
    group_set bit = (group_set)1 << group;
    if (!(groups->used & bit))
        groups->uses[group] = 1;
    else if (groups->last_block[group] != block && ++groups->uses[group] > groups->most)
        groups->most = groups->uses[group];
    groups->used |= bit;
    groups->last_block[group] = block;
    return bit;
}

/* Returns the groups that this repeat of the operand uses. */
AIC_INLINE group_set use_repeat(group_uses *groups, const aic_chip *chip, const operand *used,
                                uint32_t repeat) {
    const aic_range *range = &used->access->range;
    uint32_t per_run = blocks_per_run(range), first = repeat * used->blocks_per_repeat;
    uint32_t run = first < per_run ? 0 : first / per_run, skipped = first - run * per_run;
    uint32_t group_mask = chip->ub_groups - 1;
    group_set reached = 0;
    for (uint32_t left = used->blocks_per_repeat; left; run++, skipped = 0) {
        uint32_t block = first_block(range, run) + skipped, count = MIN(left, per_run - skipped);
        for (left -= count; count; count--, block++)
            reached |= use_block(groups, block & group_mask, block);
    }
    return reached;
}

static bool share_a_bank(const aic_chip *chip, const group_uses *reads, const group_uses *writes,
                         group_set among) {
    for (among &= writes->used; among; among &= among - 1) {
        int group = __builtin_ctzll(among);
        uint64_t apart = reads->last_block[group] ^ writes->last_block[group];
        if (apart * AIC_BLOCK_BYTES < chip->ub_bank_span)
            return true;
    }
    return false;
}

static double cycles_of_repeat(const aic_chip *chip, const instruction *described,
                               uint32_t repeat) {
    const operand *end = described->operands + described->count;
    group_uses reads, writes;
    reads.used = writes.used = 0;
    reads.most = writes.most = 1;
    for (const operand *used = described->operands; used < end; used++)
        if (used->access->mode & AIC_WRITE)
            use_repeat(&writes, chip, used, repeat);
    bool is_pipelined = described->repeats > WRITE_DELAY, clashes = false;
    uint32_t reading = (repeat + WRITE_DELAY) % described->repeats;
    for (const operand *used = described->operands; used < end; used++) {
        if (!(used->access->mode & AIC_READ))
            continue;
        group_set reached = use_repeat(&reads, chip, used, reading);
        clashes = clashes || (is_pipelined && share_a_bank(chip, &reads, &writes, reached));
    }
    uint32_t cycles = MAX(aic_groups(reads.most, chip->ub_group_reads), writes.most);
    return aic_most(cycles, clashes ? 1 + chip->ub_clash_cycles : 0);
}

static bool goes_by_repeats(aic_cost_class cost) {
    return cost != AIC_COST_vector_gather && cost != AIC_COST_vector_sort;
}

aic_ub_cycles aic_time_ub(const aic_footprint *footprint) {
    const aic_chip *chip = footprint->chip;
    instruction described;
    describe(&described, footprint);
    if (described.count == 0 || described.repeats == 0 || !goes_by_repeats(footprint->cost))
        return (aic_ub_cycles){0, 0};
    uint64_t blocks = 0;
    for (unsigned i = 0; i < described.count; i++)
        blocks += described.operands[i].blocks *
                  (described.operands[i].access->mode == AIC_UPDATE ? 2 : 1);
    uint32_t sampled = described.repeats < SAMPLED_REPEATS ? 1 : SAMPLED_REPEATS;
    double cycles = 0;
    for (uint32_t repeat = 0; repeat < sampled; repeat++)
        cycles += cycles_of_repeat(chip, &described, repeat);
    double repeats = (double)described.repeats;
    /* A wider unit takes several repeats at once, each through banks of its own. */
    repeats /= aic_most(chip->costs[AIC_COST_vector_simple].per_cycle / AIC_REPEAT_BYTES, 1);
    double each = ceil((double)blocks * AIC_BLOCK_BYTES / repeats / chip->ub_bytes_per_cycle);
    return (aic_ub_cycles){each * repeats, cycles / sampled * repeats};
}
