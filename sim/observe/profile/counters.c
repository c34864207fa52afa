/* The figures that advice, the buffer map and the bandwidth curves are made from. */
#include "sim/observe/profile/experiments.h"

#include <stdlib.h>

const char *const aic_flow_names[AIC_FLOW_COUNT] = {"HBM read", "HBM write", "L2 read", "L2 write"};

uint64_t aic_count_traffic(aic_profile *profile, uint64_t from, uint64_t to) {
    const aic_traffic *now = &profile->machine->l2.traffic, *seen = &profile->traffic_seen;
    uint64_t moved[AIC_FLOW_COUNT] = {
        now->hbm_read - seen->hbm_read, now->hbm_written - seen->hbm_written,
        now->l2_read - seen->l2_read, now->l2_written - seen->l2_written};
    profile->traffic_seen = *now;
    for (aic_flow flow = 0; flow < AIC_FLOW_COUNT; flow++) {
        if (moved[flow] && profile->trace)
            aic_trace_traffic(profile->trace, flow, from, to, (double)moved[flow]);
        if (moved[flow] && profile->timeline)
            aic_timeline_traffic(profile->timeline, flow, from, to, (double)moved[flow]);
    }
    return moved[AIC_HBM_READ];
}

/* What HBM delivers beyond a tensor's whole size, it has certainly delivered before. */
static uint64_t refetched(aic_profile *profile, uint64_t address, uint64_t fetched) {
    const aicsim *machine = profile->machine;
    uint32_t index = aic_gm_index(address);
    uint64_t size = machine->gm.allocations[index].bytes + machine->chip.l2_line;
    uint64_t total = profile->fetched[index] += fetched;
    return total > size ? aic_earlier(total - size, fetched) : 0;
}

static void count_copy(aic_profile *profile, const aic_step *step, aic_copy_counts *copies) {
    const aic_footprint *footprint = step->footprint;
    uint64_t bytes = 0, bursts = 0, address = 0;
    for (uint32_t i = 0; i < footprint->count; i++) {
        const aic_range *range = &footprint->accesses[i].range;
        if (footprint->accesses[i].space != AIC_GM)
            continue;
        address = range->start;
        bursts += aic_range_runs(range);
        bytes += aic_range_bytes(range);
        if (!aic_is_block_aligned(range))
            copies->unaligned_bytes += aic_range_bytes(range);
    }
    if (!bursts)
        return;
    uint64_t fetched = aic_count_traffic(profile, step->start, step->end);
    copies->count++;
    copies->bursts += bursts;
    copies->bytes += bytes;
    copies->refetched_bytes += refetched(profile, address, fetched);
}

static void map_write(aic_profile *profile, aic_line *line, const aic_access *access,
                      bool is_first) {
    uint64_t end = aic_range_end(&access->range);
    uint64_t cell = aic_cell_bytes(&profile->machine->chip, access->space);
    profile->buffer_tops[access->space] = aic_later(profile->buffer_tops[access->space], end);
    if (!line->written[access->space])
        line->written[access->space] = calloc(AIC_BUFFER_CELLS, 1);
    uint8_t *cells = line->written[access->space];
    if (!cells)
        return;
    uint64_t first = access->range.start / cell;
    cells[first] |= is_first ? AIC_CELL_STARTS_WRITE : 0;
    for (uint64_t index = first; index * cell < end; index++)
        cells[index] |= AIC_CELL_WRITTEN;
}

void aic_count_step(aic_profile *profile, const aic_step *step, aic_line *line) {
    const aic_footprint *footprint = step->footprint;
    /* Where a line has both, its work says more than its synchronisation. */
    if (!line->instruction || (footprint && !line->busy))
        line->instruction = aic_table[step->op->operation].name;
    line->instructions++;
    line->conflicts += step->conflict_cycles;
    if (aic_frees_buffer(step->op))
        line->buffer_wait_cycles += step->start - step->ready;
    if (!footprint)
        return;
    if (aic_pipe_is(step->pipe, AIC_REACHES_GM))
        count_copy(profile, step, &line->copies);
    for (uint32_t i = 0, writes = 0; i < footprint->count; i++) {
        const aic_access *access = &footprint->accesses[i];
        if (access->space != AIC_GM && access->mode & AIC_WRITE)
            map_write(profile, line, access, writes++ == 0);
    }
}

/* How many groups like the launch's the chip has room for. */
static uint32_t groups_available(const aicsim *machine, const aic_launch *launch) {
    const aic_group *group = launch->groups;
    return group->cores[0]->kind == AIC_CORE_VECTOR ? machine->chip.vector_cores
                                                    : machine->chip.cube_cores;
}

void aic_count_balance(aic_profile *profile, const aic_launch *launch) {
    const aicsim *machine = profile->machine;
    double longest = 0, sum = 0;
    for (uint32_t index = 0; index < launch->group_count; index++) {
        const aic_group *group = &launch->groups[index];
        double active = 0;
        for (uint32_t i = 0; i < group->core_count; i++)
            active = aic_most(active, (double)group->cores[i]->counts.active);
        longest = aic_most(longest, active);
        sum += active;
    }
    aic_balance *balance = &profile->balance;
    uint32_t used = launch->group_count, available = groups_available(machine, launch);
    /* Work that is shorter than its launch is mostly latency, which sharing does not shorten. */
    double floor = (double)machine->chip.launch_cycles, mean = sum / used;
    balance->among_used += aic_most(longest - aic_most(mean, floor), 0);
    balance->among_all += aic_most(mean - aic_most(sum / available, floor), 0);
    if (used < available && (!balance->available || used < balance->fewest_used)) {
        balance->fewest_used = used;
        balance->available = available;
    }
}
