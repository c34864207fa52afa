/* The loads, stores and atomics of a warp. A pointer's value says which memory it is in. */
#include "models/memory/scalar_atomic.h"
#include "models/scalar/units.h"
#include "models/simt/state.h"

static const char *const verbs[] = {"load", "store", "atomic update", "atomic exchange"};

bool aic_is_shared_address(uint64_t address) {
    return address < AIC_WINDOW_BYTES || AIC_IS_GM(address);
}

uint8_t *aic_thread_stack(const aic_threads *threads, uint32_t thread) {
    return threads->stacks + thread * threads->stack_bytes;
}

AIC_INLINE uint64_t get(const uint8_t *data, unsigned bytes) {
    uint64_t value = 0;
    memcpy(&value, data, bytes);
    return value;
}

/* Runs the statement that follows with `size` as a constant that equals `bytes`. */
#define WITH_SIZE(bytes, ...) \
    switch (bytes) {          \
    case 1: {                 \
        enum { size = 1 };    \
        __VA_ARGS__;          \
        break;                \
    }                         \
    case 2: {                 \
        enum { size = 2 };    \
        __VA_ARGS__;          \
        break;                \
    }                         \
    case 4: {                 \
        enum { size = 4 };    \
        __VA_ARGS__;          \
        break;                \
    }                         \
    default: {                \
        enum { size = 8 };    \
        __VA_ARGS__;          \
    }                         \
    }

static bool holds(uint64_t start, uint64_t bytes, uint64_t address, unsigned size) {
    return address - start < bytes && size <= bytes - (address - start);
}

static void refuse_private(aic_threads *threads, const aic_warp_access *access, unsigned lane) {
    uint64_t address = access->addresses[lane], lowest = threads->current->x[AIC_RV_SP][lane];
    if (lowest < threads->stack_top - threads->stack_bytes && address - lowest < AIC_STACK_BYTES)
        AIC_THREAD_FAULT(threads, lane, CAPACITY,
                         "a thread's stack has grown to %" PRIu64 " bytes, but may have %" PRIu32
                         "\nsimt_stack_size in aclInit's file sets that, or else the chip's "
                         "simt.stack",
                         threads->stack_top - lowest, threads->job.stack_bytes);
    else if (address >= threads->stack_top && address < AIC_DATA_BASE)
        AIC_THREAD_FAULT(threads, lane, BOUNDS,
                         "a thread's %s is beyond its own local variables; those of the kernel "
                         "can only be read",
                         verbs[access->use]);
    else
        AIC_THREAD_FAULT(threads, lane, BOUNDS,
                         "a thread's %s at address 0x%" PRIx64 " is in no memory that it can use",
                         verbs[access->use], address);
}

/* The thread's stack, the caller's as it was, and the core's globals. NULL after a fault. */
static uint8_t *private_bytes(aic_threads *threads, const aic_warp_access *access, unsigned lane) {
    const aic_vector_call *call = threads->job.call;
    uint64_t address = access->addresses[lane], bottom = threads->stack_top - threads->stack_bytes;
    bool reads = access->use == AIC_THREAD_LOADS;
    uint8_t *global = aic_private_bytes(threads->job.scalar, address, access->bytes);
    if (holds(bottom, threads->stack_bytes, address, access->bytes))
        return aic_thread_stack(threads, access->first_thread + lane) + (address - bottom);
    if (reads && holds(threads->stack_top, call->stack_bytes, address, access->bytes))
        return (uint8_t *)call->stack + (address - threads->stack_top);
    if (global && address >= (reads ? AIC_ARGUMENTS_BASE : AIC_DATA_BASE))
        return global;
    refuse_private(threads, access, lane);
    return NULL;
}

static void load_ids(const aic_threads *threads, const aic_warp_access *access, uint64_t *values) {
    aic_thread_ids ids = aic_ids_of(threads, access->first_thread);
    for (unsigned lane = 0; lane < AIC_WARP_THREADS; lane++, ids.lane++) {
        if (access->lanes >> lane & 1)
            WITH_SIZE(access->bytes,
                      values[lane] =
                          get((uint8_t *)&ids + (access->addresses[lane] - AIC_THREAD_IDS), size))
        for (int axis = 0; axis < 3 && ++ids.thread[axis] == ids.block_size[axis]; axis++)
            ids.thread[axis] = 0;
    }
}

static void access_private(aic_threads *threads, const aic_warp_access *access, uint64_t *loaded) {
    if (loaded && access->start >= AIC_THREAD_IDS &&
        access->end <= AIC_THREAD_IDS + sizeof(aic_thread_ids)) {
        load_ids(threads, access, loaded);
        return;
    }
    /* Arguments and constants are the same for all. */
    bool is_common =
        access->end - access->start == access->bytes && access->start >= threads->stack_top;
    uint8_t *data = NULL;
    AIC_FOR_EACH_LANE(lane, access->lanes) {
        if (!(data && is_common) && !(data = private_bytes(threads, access, lane)))
            return;
        if (loaded)
            WITH_SIZE(access->bytes, loaded[lane] = get(data, size))
        else
            WITH_SIZE(access->bytes, memcpy(data, &access->values[lane], size))
    }
}

static bool reach_gm(aic_threads *threads, aic_warp_access *access) {
    const aic_memory *memory = threads->job.memory;
    aic_allocation *allocation = aic_gm_nearest(memory->gm, access->start);
    uint64_t base = aic_gm_base(aic_gm_index(access->start));
    bool writes = access->use != AIC_THREAD_LOADS;
    uint64_t reach = allocation ? aic_gm_reach(allocation, writes) : 0;
    if (access->start < base || access->end - base > reach) {
        AIC_FOR_EACH_LANE(lane, access->lanes) {
            aic_footprint trial = {.chip = threads->chip, .memory = memory};
            if (!aic_check_access(
                    &trial, &(aic_access){.operand = "its pointer",
                                          .range = aic_run(access->addresses[lane], access->bytes),
                                          .space = AIC_GM,
                                          .mode = writes ? AIC_WRITE : AIC_READ})) {
                AIC_THREAD_FAULT(threads, lane, BOUNDS, "a thread %s", trial.reason);
                break;
            }
        }
        return false;
    }
    aic_range bounds = aic_run(access->start, access->end - access->start);
    aic_gm_materialise(allocation);
    aic_gm_settle(allocation, &bounds, false);
    access->data = aic_global(memory, access->start);
    return true;
}

static uint64_t region_of(uint64_t address) {
    return AIC_IS_GM(address) ? 2 + ((address + AIC_GM_MAX_BYTES) >> AIC_GM_SHIFT)
                              : address >= AIC_WINDOW_BYTES;
}

static void find_bounds(aic_warp_access *access) {
    uint64_t least = UINT64_MAX, most = 0;
    AIC_FOR_EACH_LANE(lane, access->lanes) {
        least = access->addresses[lane] < least ? access->addresses[lane] : least;
        most = access->addresses[lane] > most ? access->addresses[lane] : most;
    }
    access->start = least;
    access->end = most > UINT64_MAX - access->bytes ? UINT64_MAX : most + access->bytes;
}

/* Narrows an access to those of `lanes` that go to the same memory as the first. */
static void take_region(aic_warp_access *access, aic_lanes_mask lanes) {
    access->lanes = lanes;
    find_bounds(access);
    if (region_of(access->start) != region_of(access->end - access->bytes)) {
        uint64_t region = region_of(access->addresses[aic_first_lane(lanes)]);
        AIC_FOR_EACH_LANE(lane, lanes)
        access->lanes &= ~((aic_lanes_mask)(region_of(access->addresses[lane]) != region) << lane);
        find_bounds(access);
    }
    access->space = AIC_IS_GM(access->start) ? AIC_GM : AIC_UB;
}

/* Finds the bytes of an access to UB or GM, and tells the client. False after a fault. */
static bool reach(aic_threads *threads, aic_warp_access *access) {
    if (access->space == AIC_GM ? !reach_gm(threads, access) : !aic_check_shared(threads, access))
        return false;
    if (access->space == AIC_UB)
        access->data = aic_local(threads->job.memory, AIC_UB, access->start);
    threads->job.client.accessing(threads->job.client.owner, access);
    return true;
}

static void begin_access(aic_warp_access *access, const aic_warp *warp, aic_thread_use use,
                         unsigned bytes) {
    access->site = aic_path_site(&warp->path);
    access->first_thread = warp->first_thread;
    access->cycle = (uint64_t)warp->time;
    access->use = use;
    access->bytes = bytes;
}

static double move(aic_threads *threads, aic_warp *warp, const aic_decoded_word *slot,
                   aic_warp_access *access, uint64_t *loaded) {
    double done = 0;
    for (unsigned lane = 0; lane < AIC_WARP_THREADS; lane++)
        access->addresses[lane] =
            warp->x[slot->instruction.rs1][lane] + slot->instruction.immediate;
    for (aic_lanes_mask left = warp->path.lanes; left && !threads->has_stopped;
         left &= ~access->lanes) {
        take_region(access, left);
        if (!aic_is_shared_address(access->start)) {
            access_private(threads, access, loaded);
            continue;
        }
        if (!reach(threads, access))
            break;
        if (loaded)
            WITH_SIZE(access->bytes, AIC_FOR_EACH_LANE(lane, access->lanes) loaded[lane] =
                                         get(aic_lane_data(access, lane), size))
        else
            WITH_SIZE(access->bytes, AIC_FOR_EACH_LANE(lane, access->lanes) memcpy(
                                         aic_lane_data(access, lane), &access->values[lane], size))
        done = aic_most(done,
                        aic_time_warp_access(threads, warp, access, !(slot->marks & AIC_UNCACHED)));
    }
    return done;
}

double aic_warp_load(aic_threads *threads, aic_warp *warp, const aic_decoded_word *slot,
                     unsigned bytes, uint64_t *values) {
    aic_warp_access access;
    begin_access(&access, warp, AIC_THREAD_LOADS, bytes);
    double arrives = move(threads, warp, slot, &access, values);
    if (threads->has_stopped)
        memset(values, 0, sizeof(aic_lane_values));
    return arrives;
}

void aic_warp_store(aic_threads *threads, aic_warp *warp, const aic_decoded_word *slot,
                    unsigned bytes, const uint64_t *values) {
    aic_warp_access access;
    begin_access(&access, warp, AIC_THREAD_STORES, bytes);
    access.values = values;
    warp->stores_land = aic_most(warp->stores_land, move(threads, warp, slot, &access, NULL));
}

/* A pair of 16-bit floats is compared and exchanged whole, and otherwise taken one by one. */
static void update(aic_warp *warp, const aic_npu_instruction *in, const aic_warp_access *access,
                   unsigned lane) {
    aic_scalar_atomic atomic = aic_lane_operands(warp, in, lane).scalar_atomic;
    aic_type type = access->use == AIC_THREAD_EXCHANGES && in->type2 ? in->type2 : in->type;
    uint8_t *data = aic_lane_data(access, lane);
    unsigned bytes = aic_type_bits(type) / 8;
    warp->x[aic_result_register(in)][lane] = get(data, access->bytes);
    for (unsigned at = 0; at < access->bytes; at += bytes, atomic.value >>= 16) {
        uint64_t result = aic_scalar_atomic_result(type, &atomic, get(data + at, bytes));
        memcpy(data + at, &result, bytes);
    }
}

static bool can_update(aic_threads *threads, const aic_warp_access *access) {
    AIC_FOR_EACH_LANE(lane, access->lanes) {
        if (!aic_is_shared_address(access->addresses[lane]))
            AIC_THREAD_FAULT(threads, lane, ILLEGAL, "an atomic update must be of UB or GM");
        else if (access->addresses[lane] % access->bytes)
            AIC_THREAD_FAULT(threads, lane, ALIGNMENT,
                             "the address of an atomic update must be a multiple of %u bytes",
                             access->bytes);
        if (threads->has_stopped)
            return false;
    }
    return true;
}

double aic_warp_atomic(aic_threads *threads, aic_warp *warp, const aic_npu_instruction *in) {
    unsigned first = aic_first_lane(warp->path.lanes);
    unsigned operation = aic_lane_operands(warp, in, first).scalar_atomic.operation;
    if (!(aic_table[in->operation].types >> in->type & 1) || (in->type2 && in->type2 != AIC_U32) ||
        (in->type2 && aic_type_bits(in->type) != 16)) {
        AIC_THREAD_FAULT(threads, first, ILLEGAL, "an atomic update does not take that type");
        return 0;
    }
    aic_warp_access access;
    bool exchanges = operation == AIC_ATOMIC_EXCHANGE || operation == AIC_ATOMIC_COMPARE_SWAP;
    begin_access(&access, warp, exchanges ? AIC_THREAD_EXCHANGES : AIC_THREAD_UPDATES,
                 aic_type_bits(in->type2 ? in->type2 : in->type) / 8);
    AIC_FOR_EACH_LANE(lane, warp->path.lanes)
    access.addresses[lane] = aic_lane_operands(warp, in, lane).scalar_atomic.address;
    bool answers = aic_is_result_used(&threads->job.grid->flow, warp->path.word, in->registers[0],
                                      warp->path.depth > 0);
    double done = 0;
    for (aic_lanes_mask left = warp->path.lanes; left; left &= ~access.lanes) {
        take_region(&access, left);
        if (!can_update(threads, &access) || !reach(threads, &access))
            break;
        AIC_FOR_EACH_LANE(lane, access.lanes)
        update(warp, in, &access, lane);
        done = aic_most(done, aic_time_atomic(threads, warp, &access, answers));
    }
    warp->stores_land = aic_most(warp->stores_land, done);
    return answers ? done : 0;
}
