/* Replacement is least-recently-used, to the nearest epoch: a line stays until a capacity's worth
 * of others has come in since its last use. That costs one word per line and no search. */
#include "models/memory/l2.h"

#include "models/pages.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define DIRTY 1U
/* How many bytes of one direction the memory controller remembers. */
#define DIRECTION_WINDOW 1048576.0

void aic_l2_init(aic_l2 *l2, const aic_chip *chip) {
    double usable_lines = (double)chip->l2_bytes * chip->l2_usable / (double)chip->l2_line;
    *l2 = (aic_l2){.chip = chip,
                   .line_bits = (unsigned)__builtin_ctzll(chip->l2_line),
                   .epoch = AIC_L2_EPOCHS, /* so that a stamp of 0 is too old */
                   .lines_per_epoch = (uint64_t)(usable_lines / AIC_L2_EPOCHS),
                   .to_cores =
                       aic_path_of(chip, chip->l2_gb_per_s, chip->l2_latency_ns, chip->l2_queue_ns),
                   .to_hbm = aic_path_of(chip, chip->hbm_gb_per_s * chip->hbm_efficiency,
                                         chip->hbm_latency_ns, chip->hbm_queue_ns)};
    l2->from_cores = l2->to_cores;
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

static void bring_in(aic_l2 *l2) {
    l2->write_backs_due += l2->write_backs_per_line;
    if (++l2->lines_this_epoch < l2->lines_per_epoch)
        return;
    l2->lines_this_epoch = 0;
    uint64_t *evicted = &l2->dirty_lines[++l2->epoch % AIC_L2_EPOCHS];
    l2->write_backs_per_line = (double)*evicted / (double)l2->lines_per_epoch;
    *evicted = 0;
}

static inline bool is_resident(const aic_l2 *l2, uint32_t stamp) {
    return l2->epoch - (stamp >> 1) < AIC_L2_EPOCHS;
}

/* Returns whether it missed. */
static inline bool use_line(aic_l2 *l2, uint32_t *stamp, uint32_t dirty) {
    bool is_miss = !is_resident(l2, *stamp);
    if (is_miss) {
        bring_in(l2);
    } else if (*stamp & DIRTY) {
        l2->dirty_lines[(*stamp >> 1) % AIC_L2_EPOCHS]--;
        dirty = DIRTY;
    }
    if (dirty)
        l2->dirty_lines[l2->epoch % AIC_L2_EPOCHS]++;
    *stamp = l2->epoch << 1 | dirty;
    return is_miss;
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
    uint64_t resident = starts_resident ? ((bytes + AIC_SLACK_BYTES) >> l2->line_bits) + 1 : 0;
    lines->lines = ((bytes + AIC_GM_READ_MARGIN) >> l2->line_bits) + 1;
    lines->stamps = aic_pages_map(lines->lines * sizeof *lines->stamps);
    for (uint64_t line = 0; lines->stamps && line < resident; line++)
        use_line(l2, &lines->stamps[line], 0);
    return lines->stamps != NULL;
}

typedef struct {
    uint64_t touched, missed;
} line_counts;

static line_counts walk_lines(aic_l2 *l2, const aic_access *access, bool allocates) {
    uint32_t *stamps = l2->allocations[access->range.start >> AIC_GM_SHIFT].stamps;
    uint32_t dirty = access->mode & AIC_WRITE ? DIRTY : 0;
    line_counts counts = {0};
    AIC_FOR_EACH_RUN (at, &access->range) {
        uint64_t offset = at % AIC_GM_MAX_BYTES;
        uint64_t first = offset >> l2->line_bits;
        uint64_t last = (offset + access->range.bytes - 1) >> l2->line_bits;
        counts.touched += last - first + 1;
        for (uint64_t line = first; line <= last; line++)
            counts.missed += allocates
                                 ? use_line(l2, &stamps[line], dirty)
                                 : dirty || !l2->lines_per_epoch || !is_resident(l2, stamps[line]);
    }
    return counts;
}

/* How many sectors the bursts touch; exact for aligned ones, and otherwise on average. */
static double sectors_of(const aic_l2 *l2, const aic_range *range) {
    uint64_t sector = l2->chip->l2_sector;
    double each = aic_is_block_aligned(range) ? ceil((double)range->bytes / (double)sector)
                                              : 1 + (double)(range->bytes - 1) / (double)sector;
    return each * (double)aic_range_runs(range);
}

static bool allocates_lines(const aic_l2 *l2, const aic_access *access) {
    return access->l2 == AIC_L2_NORMAL && l2->lines_per_epoch > 0;
}

/* Accesses whose first requests meet are taken to meet all the way. */
static uint64_t meeting_point(const aic_l2 *l2, const aic_access *access) {
    uint64_t unit = allocates_lines(l2, access) ? l2->chip->dma_request_bytes : 1;
    return access->range.start / unit * unit;
}

void aic_l2_read_ends(aic_l2 *l2, const aic_access *access, uint64_t cycle) {
    aic_end_read(&l2->reads, meeting_point(l2, access), cycle);
}

/* In L2, reads of one address are served one after another, and none before its bytes arrive. */
static void follow_other_readers(const aic_l2 *l2, const aic_shared_read *read,
                                 aic_gm_service *service) {
    double queueing =
        (read->readers - 1) * aic_cycles_of_ns(l2->chip, l2->chip->l2_same_address_ns);
    service->latency += queueing;
    service->request_cycles += queueing * service->requests;
    service->arrives = (double)read->arrives;
}

/* Past L2, each reader of an address takes its own turn at one bank of memory. Their requests
 * interleave, so the first to ask is held up as much as the last. */
static void share_a_bank(const aic_l2 *l2, uint32_t crowd, aic_gm_service *service) {
    double round = crowd * aic_cycles_of_ns(l2->chip, l2->chip->hbm_same_address_ns);
    service->latency = aic_most(service->latency, round);
    service->request_cycles = aic_most(service->request_cycles, round * service->requests);
}

typedef struct {
    uint64_t read, written;
} hbm_bytes;

/* A miss fetches its whole line, unless it bypasses L2. A write never fetches. */
static hbm_bytes hbm_bytes_of(aic_l2 *l2, const aic_access *access, line_counts lines,
                              double carried, bool allocates) {
    uint64_t missed = allocates
                          ? lines.missed << l2->line_bits
                          : (uint64_t)(carried * (double)lines.missed / (double)lines.touched);
    uint64_t written_back = (uint64_t)l2->write_backs_due;
    l2->write_backs_due -= (double)written_back;
    return (hbm_bytes){.read = access->mode & AIC_READ ? missed : 0,
                       .written = (written_back << l2->line_bits) +
                                  (access->mode & AIC_WRITE && !allocates ? missed : 0)};
}

static void count_traffic(aic_traffic *traffic, const aic_access *access, line_counts lines,
                          double carried, hbm_bytes moved) {
    *(access->mode & AIC_WRITE ? &traffic->l2_written : &traffic->l2_read) += (uint64_t)carried;
    traffic->hbm_read += moved.read;
    traffic->hbm_written += moved.written;
    if (access->mode & AIC_READ) {
        traffic->missed_lines += lines.missed;
        traffic->hit_lines += lines.touched - lines.missed;
    }
}

/* The bytes that go against the direction of recent traffic, and so turn the bus round. */
static double turned_bytes(aic_l2 *l2, double signed_bytes) {
    double before = l2->unpaired;
    l2->unpaired = aic_least(aic_most(before + signed_bytes, -DIRECTION_WINDOW), DIRECTION_WINDOW);
    return before * signed_bytes < 0 ? aic_least(fabs(before), fabs(signed_bytes)) : 0;
}

/* The sustained rate already allows for the pages of a contiguous stream. */
static double pages_opened(const aic_l2 *l2, const aic_range *range, line_counts lines) {
    if (range->count[0] < 2 || range->stride[0] <= range->bytes)
        return 0;
    double skipped = (double)(range->stride[0] - range->bytes) / (double)l2->chip->hbm_page;
    return (double)aic_range_runs(range) * aic_least(skipped, 1) * (double)lines.missed /
           (double)lines.touched;
}

static double carry_to_hbm(aic_l2 *l2, uint64_t cycle, hbm_bytes moved, double pages) {
    double turned = turned_bytes(l2, (double)moved.read);
    turned += turned_bytes(l2, -(double)moved.written);
    double lost = turned * l2->chip->hbm_turnaround + pages * l2->chip->hbm_page_cost;
    return aic_path_carry(&l2->to_hbm, cycle, (double)(moved.read + moved.written) + lost);
}

/* Bursts that do not start on a block are asked for sector by sector. */
static double requests_for(const aic_l2 *l2, const aic_range *range, line_counts lines,
                           double sectors) {
    if (!aic_is_block_aligned(range))
        return sectors;
    double runs = (double)aic_range_runs(range);
    double bytes_each = (double)(lines.touched << l2->line_bits) / runs;
    return runs * aic_most(bytes_each / (double)l2->chip->dma_request_bytes, 1);
}

aic_gm_service aic_l2_access(aic_l2 *l2, const aic_access *access, uint64_t cycle,
                             aic_company *company) {
    bool allocates = allocates_lines(l2, access);
    line_counts lines = walk_lines(l2, access, allocates);
    double sectors = sectors_of(l2, &access->range);
    double carried = sectors * (double)l2->chip->l2_sector;
    hbm_bytes moved = hbm_bytes_of(l2, access, lines, carried, allocates);
    count_traffic(&l2->traffic, access, lines, carried, moved);

    aic_path *path = access->mode & AIC_WRITE ? &l2->from_cores : &l2->to_cores;
    double filled = allocates ? (double)moved.read : 0;
    double served = aic_path_carry(path, cycle, carried + filled * l2->chip->l2_fill_cost);
    if (moved.read || moved.written)
        served = aic_most(served,
                          carry_to_hbm(l2, cycle, moved, pages_opened(l2, &access->range, lines)) +
                              (moved.read ? l2->to_hbm.idle_latency : 0));
    double hit = aic_path_latency(path), miss = moved.read ? aic_path_latency(&l2->to_hbm) : 0;
    double requests = requests_for(l2, &access->range, lines, sectors);
    aic_gm_service service = {
        .served = served + path->idle_latency,
        .latency = hit + miss,
        .requests = requests,
        .request_cycles = requests * (hit + miss * (double)lines.missed / (double)lines.touched)};
    if (access->mode != AIC_READ)
        return service;
    const aic_shared_read *read = aic_join_read(&l2->reads, meeting_point(l2, access), cycle);
    if (allocates || !moved.read)
        follow_other_readers(l2, read, &service);
    else
        share_a_bank(l2, aic_expected_crowd(&l2->reads, read, company), &service);
    return service;
}
