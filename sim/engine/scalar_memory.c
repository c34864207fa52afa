/* Scalar accesses beyond private memory: to UB, and to GM through the data cache or past it. */
#include "isa/simt.h"
#include "models/memory/scalar_atomic.h"
#include "sim/engine/engine.h"
#include "sim/engine/stand_in.h"
#include "sim/engine/start.h"
#include "sim/engine/unknown.h"

#include <inttypes.h>

static void spend(aic_core *core, uint64_t cycles) {
    core->hart.ticks += cycles * AIC_TICKS_PER_CYCLE;
}

static void spend_until(aic_core *core, uint64_t cycle) {
    core->hart.ticks = aic_later(core->hart.ticks, cycle * AIC_TICKS_PER_CYCLE);
}

/* Loads that follow each other directly are under way together, so only the first is waited for. */
AIC_INLINE void spend_on(aic_core *core, const aic_scalar_access *access, uint64_t load_cycles) {
    const aic_hart *hart = &core->hart;
    aic_load_batch last = core->loads;
    core->loads = (aic_load_batch){access->is_store ? 0 : hart->pc, hart->instructions};
    if (!access->is_store &&
        !(last.pc && aic_loads_overlap(hart->program, last.pc, hart->pc,
                                       hart->instructions - last.instructions)))
        spend(core, load_cycles);
}

/* Returns a bit for each byte that it changed. */
static uint64_t overwrite(uint8_t *bytes, const uint8_t *with, unsigned count) {
    uint64_t changed = 0;
    for (unsigned i = 0; i < count; i++) {
        changed |= (uint64_t)(bytes[i] != with[i]) << i;
        bytes[i] = with[i];
    }
    return changed;
}

/* Returns what the bytes were. */
AIC_INLINE uint64_t move_sized(aic_scalar_access *access, uint8_t *bytes, size_t size) {
    uint64_t old = 0;
    memcpy(&old, bytes, size);
    if (access->is_store)
        memcpy(bytes, &access->value, size);
    else
        access->value = old;
    return old;
}

/* A copy of a known size needs no call. */
AIC_INLINE uint64_t move(aic_scalar_access *access, uint8_t *bytes) {
    return access->bytes == sizeof(uint32_t)   ? move_sized(access, bytes, sizeof(uint32_t))
           : access->bytes == sizeof(uint16_t) ? move_sized(access, bytes, sizeof(uint16_t))
                                               : move_sized(access, bytes, access->bytes);
}

static aic_port_result finish(aic_core *core, const aic_scalar_access *access, aic_space space,
                              aic_scalar_route route, uint64_t old) {
    aic_scalar_event event = {core,
                              aic_hart_site(&core->hart),
                              ++core->sequence,
                              aic_scalar_cycle(core),
                              access,
                              space,
                              route,
                              old,
                              0};
    AIC_NOTIFY(core->machine, scalar_access, &event);
    if (core->hart.watch)
        aic_end_streaks(&core->machine->streaks, core);
    else if (space == AIC_UB)
        aic_begin_streak(&event);
    return aic_is_running(core->machine) ? AIC_PORT_DONE : AIC_PORT_RETRY;
}

static const char *verb(const aic_scalar_access *access) {
    return access->is_store ? "store" : "load";
}

/* Faults as an NPU instruction with that access would. */
static bool is_in_bounds(aic_core *core, const aic_scalar_access *access, aic_space space) {
    uint64_t start = space == AIC_GM ? access->address : AIC_OFFSET(access->address);
    aic_footprint footprint = {.chip = &core->machine->chip, .memory = &core->memory};
    aic_access stated = {.operand = "its pointer",
                         .range = aic_run(start, access->bytes),
                         .space = space,
                         .mode = access->is_store ? AIC_WRITE : AIC_READ};
    if (aic_check_access(&footprint, &stated))
        return true;
    aic_fault(core, aic_hart_site(&core->hart), footprint.rejection, "a scalar %s %s", verb(access),
              footprint.reason);
    return false;
}

static aic_port_result access_buffer(aic_core *core, aic_scalar_access *access, aic_space buffer) {
    uint64_t offset = AIC_OFFSET(access->address), end = offset + access->bytes;
    /* The cores of a block share the SSBuffer of the first. */
    aic_core *owner = buffer == AIC_SSB ? core->group->cores[0] : core;
    bool fits = owner->memory.buffers[buffer] && end <= core->machine->chip.buffer_bytes[buffer];
    if (!fits && !is_in_bounds(core, access, buffer))
        return AIC_PORT_RETRY;
    if (buffer == AIC_SSB && !aic_machine_caught_up(core))
        return AIC_PORT_RETRY;
    if (!access->is_store && aic_is_unknown(owner, buffer, offset, end))
        core->machine->status = AICSIM_NEEDS_DATA;
    aic_drain_group(core);
    uint64_t old = move(access, aic_local(&owner->memory, buffer, offset));
    spend_on(core, access, core->machine->chip.scalar_ub_cycles);
    return finish(core, access, buffer, AIC_VIA_BUFFER, old);
}

/* The bytes of GM, up to date. */
static uint8_t *current_gm(aic_core *core, const aic_range *range, aic_access_mode mode) {
    aicsim *machine = core->machine;
    aic_allocation *allocation = aic_gm_nearest(&machine->gm, range->start);
    if (allocation->is_unknown && mode & AIC_READ)
        machine->status = AICSIM_NEEDS_DATA;
    aic_gm_materialise(allocation);
    aic_gm_settle(allocation, range, false);
    aic_drain_for_gm(machine->effects, range, mode & AIC_WRITE);
    return aic_global(&core->memory, range->start);
}

/* The same through L2. `done` gets the cycle at which the access completes. */
static uint8_t *reach_gm(aic_core *core, uint64_t address, uint64_t bytes, aic_access_mode mode,
                         uint64_t *done) {
    aicsim *machine = core->machine;
    aic_access access = {.range = aic_run(address, bytes), .space = AIC_GM, .mode = mode};
    aic_note_progress(core, &access.range);
    *done = aic_scalar_cycle(core);
    if (!core->launch->config->is_untimed) {
        aic_gm_service service =
            aic_l2_access(&machine->l2, &access, *done, &core->lanes[AIC_PIPE_S].history.company);
        *done = (uint64_t)aic_most(service.served, (double)*done + service.latency);
        if (aic_pages_of(core))
            *done += (uint64_t)aic_translate(&machine->l2, &access.range, aic_pages_of(core));
    }
    return current_gm(core, &access.range, mode);
}

/* Empties a line, and returns when its write-back is complete. */
static uint64_t evict(aic_core *core, aic_dcache_line *line, aic_line_cause cause) {
    uint64_t done = 0;
    if (!line->address)
        return done;
    uint64_t changed = 0;
    if (line->dirty)
        changed = overwrite(reach_gm(core, line->address, AIC_DCACHE_LINE, AIC_WRITE, &done),
                            line->data, AIC_DCACHE_LINE);
    core->sequence += line->dirty != 0;
    aic_site site = line->dirty ? line->site : aic_hart_site(&core->hart);
    AIC_NOTIFY(core->machine, line_left,
               &(aic_line_event){core, site, line->address, line->dirty, cause, changed});
    line->address = line->dirty = line->last_use = 0;
    core->dcache.lines_in_use--;
    return done;
}

void aic_flush_dcache(aic_core *core, aic_line_cause cause) {
    uint64_t done = 0;
    for (uint32_t i = 0; core->dcache.lines_in_use > 0; i++)
        done = aic_later(done, evict(core, &core->dcache.lines[i], cause));
    spend_until(core, done);
}

static void fetch(aic_core *core, aic_dcache_line *line, uint64_t address) {
    evict(core, line, AIC_LINE_EVICTED);
    line->address = aic_line_address(address);
    line->last_use = ++core->dcache.uses;
    memcpy(line->data, reach_gm(core, line->address, AIC_DCACHE_LINE, AIC_READ, &line->arrives),
           AIC_DCACHE_LINE);
    core->dcache.lines_in_use++;
}

/* The access lies within one line. */
static aic_port_result access_line(aic_core *core, aic_scalar_access *access) {
    aic_dcache_line *line = aic_dcache_way(&core->dcache, access->address);
    bool is_hit = line->address == aic_line_address(access->address);
    if (!is_hit)
        fetch(core, line, access->address);
    unsigned offset = access->address % AIC_DCACHE_LINE;
    move(access, line->data + offset);
    line->last_use = ++core->dcache.uses;
    if (access->is_store) {
        line->dirty |= ((UINT64_C(1) << access->bytes) - 1) << offset;
        line->site = aic_hart_site(&core->hart);
    } else {
        spend_until(core, line->arrives);
    }
    spend_on(core, access, core->machine->chip.dcache_hit_cycles);
    return finish(core, access, AIC_GM, is_hit ? AIC_VIA_CACHE_HIT : AIC_VIA_CACHE_MISS, 0);
}

static aic_port_result access_two_lines(aic_core *core, aic_scalar_access *access, unsigned first) {
    aic_scalar_access low = *access, high = *access;
    low.bytes = first;
    high.bytes -= first;
    high.address += first;
    high.value >>= 8 * first;
    access_line(core, &low);
    aic_port_result result = access_line(core, &high);
    access->value = low.value | high.value << 8 * first;
    return result;
}

static bool is_cached(const aic_core *core, const aic_scalar_access *access) {
    return !(access->marks & AIC_UNCACHED) && !core->launch->config->is_untimed;
}

static unsigned room_in_line(const aic_scalar_access *access) {
    return AIC_DCACHE_LINE - access->address % AIC_DCACHE_LINE;
}

static bool hits_cache(const aic_core *core, const aic_scalar_access *access) {
    return is_cached(core, access) && access->bytes <= room_in_line(access) &&
           aic_dcache_way(&core->dcache, access->address)->address ==
               aic_line_address(access->address);
}

static aic_port_result access_gm(aic_core *core, aic_scalar_access *access, bool is_hit) {
    uint64_t address = access->address;
    if (!aic_gm_find(&core->machine->gm, address, address + access->bytes) &&
        !is_in_bounds(core, access, AIC_GM))
        return AIC_PORT_RETRY;
    if (!is_hit && !aic_machine_caught_up(core))
        return AIC_PORT_RETRY;
    if (is_cached(core, access))
        return access->bytes <= room_in_line(access)
                   ? access_line(core, access)
                   : access_two_lines(core, access, room_in_line(access));
    uint64_t done;
    uint64_t old = move(access, reach_gm(core, address, access->bytes,
                                         access->is_store ? AIC_WRITE : AIC_READ, &done));
    if (!access->is_store)
        spend_until(core, done);
    return finish(core, access, AIC_GM, AIC_VIA_MEMORY, old);
}

static aic_port_result report_unreachable(aic_core *core, const aic_scalar_access *access) {
    aic_site site = aic_hart_site(&core->hart);
    uint64_t window = access->address >> AIC_WINDOW_BITS;
    if (window < AIC_BUFFER_COUNT)
        aic_fault(core, site, AIC_KIND_ILLEGAL, "a scalar %s cannot reach %s, only UB and GM",
                  verb(access), aic_space_names[window]);
    else if (access->address < AIC_PRIVATE_BASE && core->hart.x[AIC_RV_SP] < AIC_PRIVATE_BASE)
        aic_fault(core, site, AIC_KIND_CAPACITY, "the stack has outgrown its %" PRIu64 " bytes",
                  AIC_ARGUMENTS_BASE - AIC_PRIVATE_BASE);
    else
        aic_fault(core, site, AIC_KIND_BOUNDS,
                  "a scalar %s at address 0x%" PRIx64 " is in no memory", verb(access),
                  access->address);
    return AIC_PORT_RETRY;
}

/* Outside threads, a vector core is the one thread of its block. */
static aic_port_result load_thread_ids(aic_core *core, aic_scalar_access *access) {
    uint64_t offset = access->address - AIC_THREAD_IDS, each = core->sprs[AIC_SPR_SUB_BLOCK_NUM];
    aic_thread_ids ids = {
        .block_size = {1, 1, 1},
        .block = {core->sprs[AIC_SPR_BLOCK_IDX] * each + core->sprs[AIC_SPR_SUB_BLOCK_IDX]},
        .grid_size = {core->sprs[AIC_SPR_BLOCK_NUM] * each, 1, 1}};
    if (access->is_store || offset > sizeof ids - access->bytes)
        return report_unreachable(core, access);
    move(access, (uint8_t *)&ids + offset);
    return AIC_PORT_DONE;
}

/* Reads what a buffer or GM holds now, at no cost and unseen by observers. */
static aic_port_result inspect(aic_core *core, aic_scalar_access *access, aic_space space) {
    if (!is_in_bounds(core, access, space) || !aic_machine_caught_up(core))
        return AIC_PORT_RETRY;
    uint64_t offset = AIC_OFFSET(access->address);
    if (space == AIC_GM) {
        aic_range range = aic_run(access->address, access->bytes);
        move(access, current_gm(core, &range, AIC_READ));
        return AIC_PORT_DONE;
    }
    if (aic_is_unknown(core, space, offset, offset + access->bytes))
        core->machine->status = AICSIM_NEEDS_DATA;
    aic_drain_group(core);
    move(access, aic_local(&core->memory, space, offset));
    return AIC_PORT_DONE;
}

static bool is_held_back(aic_core *core, const aic_scalar_access *access) {
    return access->marks & AIC_AUTO_SYNC && core->kind != AIC_CORE_CUBE &&
           !aic_is_skipped(core, NULL) && aic_auto_sync_blocks(core, access);
}

static bool is_delayed(aic_core *core) {
    aic_holder *holder = core->machine->holder;
    return holder &&
           holder->holds(holder, core, AIC_PIPE_S, aic_hart_site(&core->hart), core->sequence + 1);
}

__attribute__((noinline)) static aic_port_result access_anew(aic_core *core,
                                                             aic_scalar_access *access) {
    uint64_t window = access->address >> AIC_WINDOW_BITS;
    if (core->machine->streaks.untold)
        aic_tell_streaks(core);
    if (access->marks & AIC_REFERENCE) {
        aic_end_streaks(&core->machine->streaks, core);
        aic_note_reference(core, access->address);
        return AIC_PORT_DONE;
    }
    if (access->marks & AIC_INSPECT && !access->is_store)
        return inspect(core, access, window < AIC_BUFFER_COUNT ? (aic_space)window : AIC_GM);
    if (!access->marks && aic_is_referenced(core, access->address))
        access->marks = AIC_AUTO_SYNC;
    if (window != AIC_UB && window != AIC_SSB && !AIC_IS_GM(access->address))
        return load_thread_ids(core, access);
    if (is_delayed(core))
        return aic_block_scalar(core, AIC_STALL_BARRIER);
    bool is_hit = AIC_IS_GM(access->address) && hits_cache(core, access);
    /* No pipe can change a line of the cache, so a load from one need not wait for their clocks. */
    bool runs_ahead = is_hit && !access->is_store && !is_held_back(core, access);
    if (!runs_ahead && !aic_pipes_caught_up(core))
        return AIC_PORT_RETRY;
    if (!runs_ahead && is_held_back(core, access))
        return aic_block_scalar(core, AIC_STALL_AUTO_SYNC);
    return AIC_IS_GM(access->address) ? access_gm(core, access, is_hit)
                                      : access_buffer(core, access, (aic_space)window);
}

aic_port_result aic_scalar_load_store(aic_hart *hart, aic_scalar_access *access) {
    aic_core *core = aic_core_with(hart);
    core->launch->idle_effort += AIC_EFFORT_OF_ACCESS;
    if (!aic_joins_streak(&core->machine->streaks, core, access))
        return access_anew(core, access);
    move(access, aic_local(&core->memory, AIC_UB, AIC_OFFSET(access->address)));
    spend_on(core, access, core->machine->chip.scalar_ub_cycles);
    return AIC_PORT_DONE;
}

aic_port_result aic_run_dcci(aic_core *core, const aic_op *op) {
    const aic_cache_line *operands = &op->operands.cache_line;
    if (!aic_machine_caught_up(core))
        return AIC_PORT_RETRY;
    aic_dcache_line *line = aic_dcache_way(&core->dcache, operands->address);
    if (operands->whole_cache)
        aic_flush_dcache(core, AIC_LINE_CLEANED);
    else if (line->address == aic_line_address(operands->address))
        spend_until(core, evict(core, line, AIC_LINE_CLEANED));
    return AIC_PORT_DONE;
}

/* A hint, so an address outside every allocation is no fault. */
aic_port_result aic_run_preload(aic_core *core, const aic_op *op) {
    uint64_t address = op->operands.cache_line.address;
    if (!aic_machine_caught_up(core))
        return AIC_PORT_RETRY;
    aic_dcache_line *line = aic_dcache_way(&core->dcache, address);
    if (line->address != aic_line_address(address) &&
        aic_gm_find(&core->machine->gm, address, address + 1))
        fetch(core, line, address);
    return AIC_PORT_DONE;
}

aic_port_result aic_run_atomic(aic_core *core, const aic_op *op, uint64_t *result) {
    const aic_scalar_atomic *atomic = &op->operands.scalar_atomic;
    aic_scalar_access access = {.address = atomic->address, .bytes = aic_type_bits(op->type) / 8};
    if (is_delayed(core))
        return aic_block_scalar(core, AIC_STALL_BARRIER);
    if (!is_in_bounds(core, &access, AIC_GM) || !aic_machine_caught_up(core))
        return AIC_PORT_RETRY;
    uint64_t done;
    uint8_t *bytes = reach_gm(core, access.address, access.bytes, AIC_ATOMIC, &done);
    move(&access, bytes);
    *result = access.value;
    access.value = aic_scalar_atomic_result(op->type, atomic, *result);
    access.is_store = true;
    uint64_t old = move(&access, bytes);
    spend_until(core, done);
    return finish(core, &access, AIC_GM, AIC_VIA_ATOMIC, old);
}
