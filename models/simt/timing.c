/* The time that warps take. They share two things within a core: the issue of instructions, and
 * one memory pipe, which takes an access a pass of UB's banks or a sector of GM at a time. */
#include "models/simt/state.h"

/* UB serves a word of this size from each of its banks in one pass. */
#define BANK_BYTES 8
#define BANKS 32
/* L2's halves hold these many sectors in turn. */
#define SECTORS_PER_HALF 4

void aic_charge_issue(aic_threads *threads, aic_warp *warp) {
    threads->issue_free =
        aic_most(threads->issue_free, threads->turn_start) + threads->issue_cycles;
    warp->time = aic_most(warp->time + threads->issued * threads->chip->simt_warp_cycles,
                          threads->issue_free);
    threads->instructions += threads->issued;
    threads->issued = 0;
    threads->issue_cycles = 0;
}

/* The warp waits until the pipe takes its access. Returns when the pipe is done with it. */
static double occupy_memory(aic_threads *threads, aic_warp *warp, double cycles) {
    warp->time = aic_most(warp->time, threads->memory_free);
    return threads->memory_free = warp->time + cycles;
}

/* The distinct units of `bytes` that an access starts in, and how many threads go to each. */
typedef struct {
    unsigned count;
    uint64_t units[AIC_WARP_THREADS];
    uint8_t threads[AIC_WARP_THREADS];
} unit_list;

static void find_units(unit_list *list, const aic_warp_access *access, uint64_t bytes) {
    unsigned shift = __builtin_ctzll(bytes), count = 0;
    uint64_t highest = 0;
    AIC_FOR_EACH_LANE(lane, access->lanes) {
        uint64_t unit = access->addresses[lane] >> shift;
        unsigned place = unit > highest ? 0 : count;
        while (place > 0 && list->units[place - 1] != unit)
            place--;
        if (!place) {
            list->units[count] = unit;
            list->threads[count] = 0;
            place = ++count;
        }
        list->threads[place - 1]++;
        highest = unit > highest ? unit : highest;
    }
    list->count = count;
}

/* Threads that load or store one word share it, but each atomic takes a pass of its own. */
static unsigned bank_passes(const aic_warp_access *access) {
    bool is_atomic = access->use >= AIC_THREAD_UPDATES;
    if (!is_atomic && (access->end - 1) / BANK_BYTES - access->start / BANK_BYTES < BANKS)
        return 1;
    unit_list words;
    unsigned asked[BANKS] = {0}, most = 0;
    find_units(&words, access, BANK_BYTES);
    for (unsigned i = 0; i < words.count; i++) {
        unsigned passes = asked[words.units[i] % BANKS] += is_atomic ? words.threads[i] : 1;
        most = passes > most ? passes : most;
    }
    return most;
}

void aic_empty_thread_cache(aic_threads *threads) {
    if (threads->has_cached)
        memset(threads->cache, 0, threads->cache_lines * sizeof *threads->cache);
    threads->has_cached = false;
}

/* The line that holds a sector, or else the one to replace. */
static aic_thread_line *line_for(const aic_threads *threads, uint64_t sector) {
    aic_thread_line *set = &threads->cache[sector % threads->cache_sets * AIC_CACHE_WAYS];
    aic_thread_line *oldest = set;
    for (aic_thread_line *line = set; line < set + AIC_CACHE_WAYS; line++) {
        if (line->sector == sector)
            return line;
        oldest = line->used < oldest->used ? line : oldest;
    }
    return oldest;
}

/* L2 hears of requests by the machine's clock, which is at most a while behind `leaves`. */
static double ask_l2(aic_threads *threads, uint64_t sector, aic_access_mode mode, double leaves) {
    uint64_t bytes = threads->chip->l2_sector;
    aic_access access = {.range = aic_run(sector * bytes, bytes), .space = AIC_GM, .mode = mode};
    aic_gm_service service =
        aic_l2_access(threads->job.l2, &access, threads->now, &threads->company);
    return aic_most(service.served, leaves + service.latency) + threads->chip->simt_latency_cycles;
}

static double load_sector(aic_threads *threads, uint64_t sector, bool is_cached) {
    const aic_chip *chip = threads->chip;
    aic_thread_line *line = line_for(threads, sector);
    if (line->sector == sector && is_cached) {
        line->used = threads->memory_free += chip->simt_bank_cycles;
        return aic_most(line->arrives, line->used + chip->simt_latency_cycles);
    }
    double leaves = threads->memory_free += chip->simt_sector_cycles;
    double arrives = ask_l2(threads, sector, AIC_READ, leaves);
    if (is_cached)
        *line = (aic_thread_line){sector, arrives, leaves};
    threads->has_cached |= is_cached;
    return arrives;
}

double aic_time_warp_access(aic_threads *threads, aic_warp *warp, const aic_warp_access *access,
                            bool is_cached) {
    const aic_chip *chip = threads->chip;
    if (access->space == AIC_UB)
        return occupy_memory(threads, warp, bank_passes(access) * chip->simt_bank_cycles) +
               chip->simt_latency_cycles;
    unit_list sectors;
    find_units(&sectors, access, chip->l2_sector);
    double done = occupy_memory(threads, warp, 0);
    for (const uint64_t *sector = sectors.units; sector < sectors.units + sectors.count; sector++)
        done = aic_most(done, access->use == AIC_THREAD_LOADS
                                  ? load_sector(threads, *sector, is_cached)
                                  : ask_l2(threads, *sector, AIC_WRITE,
                                           threads->memory_free += chip->simt_store_cycles));
    return done;
}

/* L2 updates a sector for one request at a time. Returns when it starts the last of them. */
static double update_sector(aic_threads *threads, uint64_t sector, double arrives,
                            unsigned requests, double ns) {
    double each = aic_cycles_of_ns(threads->chip, ns);
    aic_atomic_sector *unit = &threads->job.grid->atomics[sector % AIC_ATOMIC_SECTORS];
    double start = unit->sector == sector ? aic_most(unit->free_at, arrives) : arrives;
    *unit = (aic_atomic_sector){sector, start + requests * each};
    return unit->free_at - each;
}

static unsigned most_at_one_address(const aic_warp_access *access) {
    unit_list words;
    unsigned most = 0;
    find_units(&words, access, access->bytes);
    for (unsigned i = 0; i < words.count; i++)
        most = words.threads[i] > most ? words.threads[i] : most;
    return most;
}

/* Updates of up to 32 bits whose old values nobody wants go a sector at a time, in as many rounds
 * as threads share an address. All others go thread by thread. */
double aic_time_atomic(aic_threads *threads, aic_warp *warp, const aic_warp_access *access,
                       bool answers) {
    const aic_chip *chip = threads->chip;
    if (access->space == AIC_UB)
        return occupy_memory(threads, warp, bank_passes(access) * chip->simt_ub_atomic_cycles) +
               chip->simt_latency_cycles;
    bool is_merged = !answers && access->bytes <= sizeof(uint32_t);
    unsigned rounds = is_merged ? most_at_one_address(access) : 1;
    unit_list sectors;
    find_units(&sectors, access, chip->l2_sector);
    double leaves = occupy_memory(threads, warp, sectors.count * chip->simt_sector_cycles);
    double done = threads->memory_free +=
        (rounds - 1) * aic_cycles_of_ns(chip, chip->simt_round_ns);
    for (unsigned i = 0; i < sectors.count; i++) {
        uint64_t sector = sectors.units[i];
        double own_ns =
            sector / SECTORS_PER_HALF % 2 ? chip->simt_far_atomic_ns : chip->simt_atomic_ns;
        double arrives = ask_l2(threads, sector, AIC_ATOMIC, leaves);
        done = aic_most(
            done, is_merged
                      ? update_sector(threads, sector, arrives, rounds, chip->simt_merged_atomic_ns)
                      : update_sector(threads, sector, arrives, sectors.threads[i], own_ns));
    }
    return done;
}
