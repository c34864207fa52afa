/* Replacement is least-recently-used, to the nearest epoch: a line stays until a capacity's worth
 * of others has come in since its last use. That costs one word per line and no search. */
#include "models/memory/l2.h"

#include "models/memory/pages.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define DIRTY 1U

static double cycles_per_byte(const aic_chip *chip, double gb_per_s) {
    return chip->clock_mhz / (gb_per_s * 1e3);
}

void aic_l2_init(aic_l2 *l2, const aic_chip *chip) {
    *l2 = (aic_l2){.chip = chip,
                   .line_bits = (unsigned)__builtin_ctzll(chip->l2_line),
                   .epoch = AIC_L2_EPOCHS, /* so that a stamp of 0 is too old */
                   .lines_per_epoch = chip->l2_bytes / chip->l2_line / AIC_L2_EPOCHS,
                   .l2_cycles_per_byte = cycles_per_byte(chip, chip->l2_gb_per_s),
                   .hbm_cycles_per_byte =
                       cycles_per_byte(chip, chip->hbm_gb_per_s * chip->hbm_efficiency)};
}

void aic_l2_release(aic_l2 *l2) {
    for (uint32_t index = 0; index < l2->allocation_count; index++)
        aic_l2_forget(l2, index);
    free(l2->allocations);
}

void aic_l2_forget(aic_l2 *l2, uint32_t index) {
    aic_l2_lines *lines = &l2->allocations[index];
    aic_pages_unmap(lines->stamps, lines->lines * sizeof *lines->stamps);
    *lines = (aic_l2_lines){0};
}

typedef struct {
    uint64_t touched, missed, written_back;
} line_counts;

static void bring_in(aic_l2 *l2, line_counts *counts) {
    counts->missed++;
    if (++l2->lines_this_epoch < l2->lines_per_epoch)
        return;
    l2->lines_this_epoch = 0;
    uint64_t *evicted = &l2->dirty_lines[++l2->epoch % AIC_L2_EPOCHS];
    counts->written_back += *evicted;
    *evicted = 0;
}

static inline bool is_resident(const aic_l2 *l2, uint32_t stamp) {
    return l2->epoch - (stamp >> 1) < AIC_L2_EPOCHS;
}

static inline void use_line(aic_l2 *l2, uint32_t *stamp, uint32_t dirty, line_counts *counts) {
    if (!is_resident(l2, *stamp)) {
        bring_in(l2, counts);
    } else if (*stamp & DIRTY) {
        l2->dirty_lines[(*stamp >> 1) % AIC_L2_EPOCHS]--;
        dirty = DIRTY;
    }
    if (dirty)
        l2->dirty_lines[l2->epoch % AIC_L2_EPOCHS]++;
    *stamp = l2->epoch << 1 | dirty;
}

bool aic_l2_track(aic_l2 *l2, uint32_t index, uint64_t bytes, bool starts_resident) {
    if (index >= l2->allocation_count) {
        aic_l2_lines *grown = realloc(l2->allocations, (index + 1) * sizeof *grown);
        if (!grown)
            return false;
        memset(grown + l2->allocation_count, 0, (index + 1 - l2->allocation_count) * sizeof *grown);
        l2->allocations = grown;
        l2->allocation_count = index + 1;
    }
    aic_l2_lines *lines = &l2->allocations[index];
    lines->lines = ((bytes + AIC_SLACK_BYTES) >> l2->line_bits) + 1;
    lines->stamps = aic_pages_map(lines->lines * sizeof *lines->stamps);
    line_counts ignored = {0};
    for (uint64_t line = 0; starts_resident && lines->stamps && line < lines->lines; line++)
        use_line(l2, &lines->stamps[line], 0, &ignored);
    return lines->stamps != NULL;
}

static line_counts walk_lines(aic_l2 *l2, const aic_access *access, bool allocates) {
    uint32_t *stamps = l2->allocations[access->range.start >> AIC_GM_SHIFT].stamps;
    uint32_t dirty = access->mode & AIC_WRITE ? DIRTY : 0;
    line_counts counts = {0};
    uint64_t previous = UINT64_MAX;
    AIC_FOR_EACH_RUN (at, &access->range) {
        uint64_t offset = at % AIC_GM_MAX_BYTES;
        uint64_t line = offset >> l2->line_bits;
        uint64_t last = (offset + access->range.bytes - 1) >> l2->line_bits;
        for (line += line == previous; line <= last; line++, counts.touched++) {
            if (allocates)
                use_line(l2, &stamps[line], dirty, &counts);
            else
                counts.missed += dirty || !l2->lines_per_epoch || !is_resident(l2, stamps[line]);
        }
        previous = last;
    }
    return counts;
}

/* A path serves its requests in the order they came. Returns when this one is through. */
static double occupy(double *free_at, uint64_t cycle, double cycles) {
    if (cycles == 0)
        return (double)cycle;
    *free_at = fmax(*free_at, (double)cycle) + cycles;
    return *free_at;
}

aic_gm_time aic_l2_access(aic_l2 *l2, const aic_access *access, uint64_t cycle) {
    bool allocates = access->l2 == AIC_L2_NORMAL && l2->lines_per_epoch > 0;
    line_counts counts = walk_lines(l2, access, allocates);
    uint64_t fetched = access->mode & AIC_READ ? counts.missed : 0;
    uint64_t stored = counts.written_back;
    if (access->mode & AIC_WRITE && !allocates)
        stored += counts.missed;

    aic_traffic *traffic = &l2->traffic;
    uint64_t bytes = counts.touched << l2->line_bits;
    *(access->mode & AIC_WRITE ? &traffic->l2_written : &traffic->l2_read) += bytes;
    traffic->hbm_read += fetched << l2->line_bits;
    traffic->hbm_written += stored << l2->line_bits;
    traffic->missed_lines += fetched;
    traffic->hit_lines += access->mode & AIC_READ ? counts.touched - fetched : 0;

    /* Small requests are carried in blocks, not whole lines. */
    uint64_t carried = aic_range_runs(&access->range) *
                       ((access->range.bytes + AIC_BLOCK_BYTES - 1) & -(uint64_t)AIC_BLOCK_BYTES);
    double through_l2 = occupy(&l2->l2_free_at, cycle, (double)carried * l2->l2_cycles_per_byte);
    double through_hbm =
        occupy(&l2->hbm_free_at, cycle,
               (double)((fetched + stored) << l2->line_bits) * l2->hbm_cycles_per_byte);
    return (aic_gm_time){.served = (uint64_t)ceil(fmax(through_l2, through_hbm)),
                         .latency = l2->chip->l2_latency + (fetched ? l2->chip->hbm_latency : 0)};
}
