/* The SIMT unit's state, and how its parts call each other. */
#ifndef AIC_MODELS_SIMT_STATE_H
#define AIC_MODELS_SIMT_STATE_H

#include "models/simt/flow.h"
#include "models/simt/threads.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#define AIC_ALL_LANES UINT32_MAX
#define AIC_MAX_WARPS (AIC_MAX_SIMT_THREADS / AIC_WARP_THREADS)
#define AIC_WARPS_PER_GROUP 8
#define AIC_MAX_SHARED_ARRAYS 64
#define AIC_ATOMIC_SECTORS 4096
#define AIC_CACHE_WAYS 4

/* Threads of a warp that are at one instruction. */
typedef struct {
    uint32_t word;
    aic_lanes_mask lanes;
    uint32_t context, depth; /* of calls */
    uint32_t turn;           /* the deepest path runs first, and among those the lowest turn */
    bool is_at_barrier;
} aic_thread_path;

typedef uint64_t aic_lane_values[AIC_WARP_THREADS];

typedef struct {
    aic_thread_path path; /* that is running; it has no lanes if none can */
    uint32_t first_thread;
    uint32_t other_count;
    double time;
    double stores_land;
    uint64_t awaited; /* the registers that loads have yet to fill, as in aic_word_facts */
    double arrives[64];
    aic_thread_path others[AIC_WARP_THREADS];
    _Alignas(AIC_HOST_LINE) aic_lane_values x[AIC_DISCARD + 1], f[32];
} aic_warp;

typedef struct {
    uint64_t key;
    uint32_t start, end;
} aic_shared_array;

typedef struct {
    uint64_t sector;
    double arrives, used;
} aic_thread_line;

typedef struct {
    uint64_t sector;
    double free_at;
} aic_atomic_sector;

struct aic_grid {
    aic_flow flow;
    aic_atomic_sector atomics[AIC_ATOMIC_SECTORS];
};

struct aic_threads {
    const aic_chip *chip;
    aic_threads_job job;
    aic_footprint *faults;
    bool has_stopped;
    uint32_t count, warp_count;
    aic_thread_ids ids; /* those that are the same for all */
    aic_warp *current;
    uint32_t current_thread;
    uint64_t now; /* the machine's clock */
    uint64_t instructions, thread_instructions;

    /* When each warp goes on, or INFINITY, and the earliest warp of each group. */
    double due[AIC_MAX_WARPS];
    uint8_t earliest[AIC_MAX_WARPS / AIC_WARPS_PER_GROUP];
    double issue_free, memory_free;
    double turn_start; /* of the warp that is running */
    /* Of the warp that is running, since it was last charged. */
    unsigned issued;
    double issue_cycles;

    aic_thread_line *cache;
    uint32_t cache_lines, cache_sets; /* the most that there can be, and those in use */
    bool has_cached;
    aic_company company;

    /* Each thread's stack has the addresses under the scalar unit's. */
    uint64_t stack_top, stack_bytes;
    uint8_t *stacks;
    size_t stacks_room;
    uint8_t *put_aside; /* the scalar unit's stack, while a thread is shown */

    aic_shared_array arrays[AIC_MAX_SHARED_ARRAYS]; /* from the end of UB downwards */
    uint32_t array_count, array_bytes;

    aic_hart
        hart; /* one thread's floating-point instructions run on it, and a thread is shown in it */
    aic_function_lines lines;
    aic_warp warps[AIC_MAX_WARPS];
};

static inline uint32_t aic_pc_of(uint32_t word) {
    return (uint32_t)AIC_CODE_BASE + word * sizeof(uint32_t);
}

static inline aic_site aic_path_site(const aic_thread_path *path) {
    return (aic_site){aic_pc_of(path->word), path->context};
}

static inline unsigned aic_first_lane(aic_lanes_mask lanes) {
    return __builtin_ctz(lanes);
}

/* Stops the function with a fault of one thread of the warp that is running. */
#define AIC_THREAD_FAULT(threads, lane, kind, ...)                          \
    ((threads)->has_stopped = true,                                         \
     (threads)->current_thread = (threads)->current->first_thread + (lane), \
     aic_reject((threads)->faults, AIC_KIND_##kind, __VA_ARGS__))

/* ---- threads.c ---- */

void aic_tell_order(aic_threads *threads, aic_thread_event event);
/* Puts a thread's registers into threads->hart, and its stack where the scalar unit's was. */
aic_hart *aic_show_thread(aic_threads *threads, const aic_warp *warp, unsigned lane);
void aic_hide_thread(aic_threads *threads);

/* ---- warp.c ---- */

/* Runs it up to its next wait, or its next use of what warps share. */
void aic_run_warp(aic_threads *threads, aic_warp *warp);

/* ---- paths.c ---- */

/* Sets some of the running path's threads aside, to go on at another word. */
void aic_divert(aic_threads *threads, aic_warp *warp, aic_lanes_mask lanes, uint32_t word,
                int depth_change);
void aic_park_at_barrier(aic_warp *warp);
/* Chooses the path to run, once the last one has no threads left. */
void aic_choose_path(aic_warp *warp);
void aic_leave_barrier(const aic_threads *threads, aic_warp *warp);

/* ---- memory.c ---- */

/* Whether it is in UB or GM. */
bool aic_is_shared_address(uint64_t address);
/* A load zero-extends. It and an atomic return when the result arrives, or 0 for at once. */
double aic_warp_load(aic_threads *threads, aic_warp *warp, const aic_decoded_word *slot,
                     unsigned bytes, uint64_t *values);
void aic_warp_store(aic_threads *threads, aic_warp *warp, const aic_decoded_word *slot,
                    unsigned bytes, const uint64_t *values);
double aic_warp_atomic(aic_threads *threads, aic_warp *warp, const aic_npu_instruction *in);
uint8_t *aic_thread_stack(const aic_threads *threads, uint32_t thread);

/* ---- shared.c ---- */

/* Checks that the kernel leaves room for the data cache, and gives the cache the rest. */
void aic_divide_ub(aic_threads *threads);
uint32_t aic_place_shared(aic_threads *threads, const aic_simt_shared *array);
/* Faults unless threads may use all the bytes of the access. */
bool aic_check_shared(aic_threads *threads, const aic_warp_access *access);

/* ---- rows.c and math.c ---- */

void aic_run_thread_row(aic_threads *threads, aic_warp *warp, const aic_npu_instruction *in);
uint32_t aic_thread_math(const aic_simt_math *operands);
/* How often a function goes through the special-function unit. */
unsigned aic_math_passes(unsigned function);

static inline aic_operands aic_lane_operands(const aic_warp *warp, const aic_npu_instruction *in,
                                             unsigned lane) {
    aic_operands operands;
    for (int word = 0; word < AIC_OPERAND_WORDS / 2; word++)
        operands.words[word] = warp->x[in->registers[word]][lane];
    return operands;
}

static inline unsigned aic_result_register(const aic_npu_instruction *in) {
    return in->registers[0] ? in->registers[0] : AIC_DISCARD;
}

/* ---- timing.c ---- */

/* Moves the warp's time past the instructions that it has issued. */
void aic_charge_issue(aic_threads *threads, aic_warp *warp);
/* These return when the access is complete. */
double aic_time_warp_access(aic_threads *threads, aic_warp *warp, const aic_warp_access *access,
                            bool is_cached);
double aic_time_atomic(aic_threads *threads, aic_warp *warp, const aic_warp_access *access,
                       bool answers);
void aic_empty_thread_cache(aic_threads *threads);

#endif
