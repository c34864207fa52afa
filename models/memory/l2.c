#include "models/memory/l2.h"

#include <math.h>

/* How many bytes of one direction the memory controller remembers. */
#define DIRECTION_WINDOW 1048576.0

void aic_l2_init(aic_l2 *l2, const aic_chip *chip, const uint64_t *clock) {
    *l2 = (aic_l2){.chip = chip,
                   .clock = clock,
                   .to_cores =
                       aic_path_of(chip, chip->l2_gb_per_s, chip->l2_latency_ns, chip->l2_queue_ns),
                   .to_hbm = aic_path_of(chip, chip->hbm_gb_per_s * chip->hbm_efficiency,
                                         chip->hbm_latency_ns, chip->hbm_queue_ns)};
    l2->from_cores = l2->to_cores;
    aic_contents_init(&l2->contents, chip);
}

void aic_l2_release(aic_l2 *l2) {
    aic_contents_release(&l2->contents);
}

/* A copy's requests run ahead of its data, so the walks for all of its pages overlap. */
double aic_translate(const aic_l2 *l2, const aic_range *range, aic_seen *pages) {
    const aic_chip *chip = l2->chip;
    uint64_t index = range->start >> AIC_GM_SHIFT, base = index << AIC_GM_SHIFT;
    bool is_small = l2->contents.allocations[index].bytes <= chip->page_bytes / 2;
    uint64_t page = is_small ? chip->small_page_bytes : chip->page_bytes;
    uint64_t last = (aic_range_end(range) - 1 - base) / page;
    bool is_new = false;
    for (uint64_t number = (range->start - base) / page; number <= last; number++)
        is_new |= aic_meets(pages, index, number);
    return is_new ? aic_cycles_of_ns(chip, chip->translation_ns) : 0;
}

/* How many sectors the bursts touch; exact for aligned ones, and otherwise on average. */
static double sectors_of(const aic_l2 *l2, const aic_range *range) {
    uint64_t sector = l2->chip->l2_sector;
    double each = aic_is_block_aligned(range) ? ceil((double)range->bytes / (double)sector)
                                              : 1 + (double)(range->bytes - 1) / (double)sector;
    return each * (double)aic_range_runs(range);
}

static bool allocates_lines(const aic_l2 *l2, const aic_access *access) {
    return access->l2 == AIC_L2_NORMAL && l2->contents.lines_per_epoch > 0;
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
    service->mean_latency += queueing;
    service->arrives = (double)read->arrives;
}

/* Past L2, each reader of an address takes its own turn at one bank of memory. Their requests
 * interleave, so the first to ask is held up as much as the last. */
static void share_a_bank(const aic_l2 *l2, uint32_t crowd, aic_gm_service *service) {
    double round = crowd * aic_cycles_of_ns(l2->chip, l2->chip->hbm_same_address_ns);
    service->latency = aic_most(service->latency, round);
    service->mean_latency = aic_most(service->mean_latency, round);
}

typedef struct {
    uint64_t read, written;
} hbm_bytes;

/* A miss fetches its whole line, unless it bypasses L2. A write never fetches. */
static hbm_bytes hbm_bytes_of(const aic_l2 *l2, const aic_access *access, aic_line_counts lines,
                              double carried, bool allocates) {
    uint64_t missed = allocates
                          ? lines.missed << l2->contents.line_bits
                          : (uint64_t)(carried * (double)lines.missed / (double)lines.touched);
    return (hbm_bytes){.read = access->mode & AIC_READ ? missed : 0,
                       .written = (lines.written_back << l2->contents.line_bits) +
                                  (access->mode & AIC_WRITE && !allocates ? missed : 0)};
}

static void count_traffic(aic_traffic *traffic, const aic_access *access, aic_line_counts lines,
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
static double pages_opened(const aic_l2 *l2, const aic_range *range, aic_line_counts lines) {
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

/* Returns when the line has taken a write that covers only part of one of its blocks. L2 must read
 * the block and merge the bytes, and does that for one write to a line at a time. */
static double patch_line(aic_l2 *l2, uint64_t address, uint64_t cycle) {
    uint64_t line = address >> l2->contents.line_bits;
    aic_patched_line *patched = &l2->patched[line % AIC_PATCHED_LINES];
    double begin =
        patched->line == line ? aic_most(patched->free_at, (double)cycle) : (double)cycle;
    *patched = (aic_patched_line){line, begin + aic_cycles_of_ns(l2->chip, l2->chip->l2_merge_ns)};
    return begin;
}

/* Returns when the last line is ready for the ragged ends of a write's bursts. */
static double patch_lines(aic_l2 *l2, const aic_range *range, uint64_t cycle) {
    double ready = 0;
    if ((aic_start_bits(range) | range->bytes) % AIC_BLOCK_BYTES == 0)
        return ready;
    AIC_FOR_EACH_RUN (at, range) {
        uint64_t end = at + range->bytes;
        bool has_head = at % AIC_BLOCK_BYTES, has_two_lines = (at ^ end) >> l2->contents.line_bits;
        if (has_head)
            ready = aic_most(ready, patch_line(l2, at, cycle));
        if (end % AIC_BLOCK_BYTES && (!has_head || has_two_lines))
            ready = aic_most(ready, patch_line(l2, end, cycle));
    }
    return ready;
}

static aic_line_counts reach_lines(aic_l2 *l2, const aic_access *access, bool allocates) {
    bool writes = access->mode & AIC_WRITE;
    if (allocates)
        return aic_contents_use(&l2->contents, &access->range, writes);
    aic_line_counts lines = aic_contents_find(&l2->contents, &access->range);
    lines.missed = writes ? lines.touched : lines.missed;
    return lines;
}

aic_gm_service aic_l2_access(aic_l2 *l2, const aic_access *access, uint64_t cycle,
                             aic_company *company) {
    bool allocates = allocates_lines(l2, access);
    aic_line_counts lines = reach_lines(l2, access, allocates);
    double carried = sectors_of(l2, &access->range) * (double)l2->chip->l2_sector;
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
    if (access->mode & AIC_WRITE)
        served = aic_most(served, patch_lines(l2, &access->range, cycle));
    aic_gm_service service = {.served = served + path->idle_latency,
                              .lines = (double)lines.touched,
                              .latency = hit + miss,
                              .mean_latency =
                                  hit + miss * (double)lines.missed / (double)lines.touched};
    if (access->mode != AIC_READ)
        return service;
    const aic_shared_read *read = aic_join_read(&l2->reads, meeting_point(l2, access), cycle);
    if (allocates || !moved.read)
        follow_other_readers(l2, read, &service);
    else
        share_a_bank(l2, aic_expected_crowd(&l2->reads, read, company), &service);
    return service;
}
