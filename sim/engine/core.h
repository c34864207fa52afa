/* One core while it runs: its scalar unit, its pipes and their queues. */
#ifndef AIC_SIM_CORE_H
#define AIC_SIM_CORE_H

#include "models/memory/dcache.h"
#include "models/sync/state.h"
#include "sim/engine/forms.h"
#include "sim/engine/kernel/kernel.h"

#define AIC_NEVER UINT64_MAX

/* The values of the CORE_KIND register. */
typedef enum { AIC_CORE_CUBE = 1, AIC_CORE_VECTOR = 2, AIC_CORE_COUPLED = 3 } aic_core_kind;

/* An instruction from its issue until its effect is taken. The queues outgrow the host's cache, so
 * what every instruction needs comes first, and a synchronisation row takes one of its lines. */
typedef struct {
    _Alignas(AIC_HOST_LINE) uint64_t issued;
    uint64_t start, end;
    bool is_sync;
    bool has_effect;   /* that is still to be taken */
    bool is_watched;   /* an observer wants to see what its effect changes */
    uint8_t gm_mode;   /* aic_access_mode, or 0 if it does not touch GM */
    int8_t span_count; /* -1 until they are needed */
    uint16_t ticket;   /* a lock's place in line, as far as a queue can tell them apart */
    aic_op op;
    const aic_kept_form *guess;
    aic_range gm; /* covers its accesses to GM */
    aic_spans spans;
    void *arguments; /* the slot's own storage for a vector function's arguments */
} aic_slot;

/* A pipe with its queue. Instructions are counted: retired <= started <= issued. */
typedef struct {
    aic_slot *slots;
    uint64_t slot_mask;
    uint64_t issued, started, retired;
    uint64_t free_at;  /* when it can start the next one */
    uint64_t last_end; /* when all that it has started is complete */
    uint64_t busy_until;
    aic_stall stall;    /* what has held the instruction at the head, if anything has */
    uint64_t starts_at; /* when to try that one again, or AIC_NEVER */
    double recent_use;  /* the share of the time before busy_until for which it was busy */
    aic_pipe_history history;
} aic_lane;

typedef enum {
    AIC_SCALAR_IDLE, /* the core has no block */
    AIC_SCALAR_RUNNING,
    AIC_SCALAR_RETURNED /* from the kernel; the block ends when the pipes are empty */
} aic_scalar_state;

/* What one core did in the current launch. */
typedef struct {
    uint64_t active; /* cycles with a block */
    uint64_t busy[AIC_PIPE_COUNT];
    uint64_t scalar_stalled;
} aic_core_counts;

#define AIC_REFERENCES 8

/* The tensor elements that were last taken by reference. They lapse when more work is issued. */
typedef struct {
    uint64_t addresses[AIC_REFERENCES];
    uint64_t count;
    uint64_t issued;
} aic_references;

/* The scalar unit's last load from UB or its data cache. */
typedef struct {
    uint32_t pc; /* 0 after a store */
    uint64_t instructions;
} aic_load_batch;

typedef struct aic_group aic_group;

struct aic_core {
    aicsim *machine;
    uint32_t id;      /* cube cores come first; a coupled chip has only those */
    uint32_t cluster; /* a cube core and two vector cores share one */
    aic_core_kind kind;
    uint32_t pipes;              /* a bit for each that it has */
    const uint32_t *legal_types; /* of each row here */
    char name[24];               /* "vector core 3" */

    /* The next cycle at which each pipe has something to do, and those that can go on now. */
    uint64_t wake[AIC_PIPE_COUNT];
    uint32_t runnable;
    uint64_t now; /* the machine's cycle, or a later one while it has only itself to deal with */
    bool waits_for_machine; /* its scalar unit */
    bool hears_others;      /* it has issued a cross-core wait in this launch */
    aic_lane lanes[AIC_PIPE_COUNT];

    aic_scalar_state state;
    aic_hart hart;
    uint64_t sequence;
    uint64_t sprs[AIC_SPR_LIMIT];
    aic_pipe full_pipe; /* whose queue it last found full */
    aic_op blocked_op;  /* what the scalar unit waits at, while lanes[S].stall is set */

    aic_references references;

    aic_launch *launch; /* NULL while the core is free */
    aic_group *group;
    const aic_image *image;
    uint32_t entry_pc;
    uint64_t block_start;
    aic_core_counts counts;

    aic_memory memory;
    aic_dcache dcache;
    aic_seen code_seen, pages_seen;
    uint32_t code_start, code_bytes; /* some pieces that it has met, around the last */
    aic_load_batch loads;
    /* Timing-only: what skipped effects would have written. */
    aic_span unknown[AIC_BUFFER_COUNT];
    bool results_unknown;

    aic_threads *threads; /* made for its first SIMT function */
    bool runs_threads;
    uint64_t threads_go_on; /* the cycle */

    aic_unit_state *units;
    uint64_t unit_count;
    aic_core_sync sync;
    uint8_t *mapping;
    size_t mapped_bytes;
};

/* The cores that run one block at a time together: cube core first. */
struct aic_group {
    aic_core *cores[3];
    uint32_t core_count;
    uint32_t first_vector; /* index in `cores` */
    uint32_t running;
    uint32_t index;   /* within its launch */
    uint32_t list;    /* of its deferred effects */
    uint64_t free_at; /* when the last of its cores ended a block */
    aic_rendezvous among_vectors, to_cube;
};

/* NULL if the host is out of memory. */
aic_core *aic_core_create(aicsim *machine, uint32_t id);
void aic_core_destroy(aic_core *core);

static inline aic_slot *aic_lane_slot(const aic_lane *lane, uint64_t number) {
    return &lane->slots[number & lane->slot_mask];
}

/* Fetches the lines of a slot that hold its instruction, ahead of their use. */
static inline void aic_prefetch_slot(const aic_slot *slot) {
    aic_prefetch(slot, offsetof(aic_slot, guess));
}

static inline bool aic_core_has(const aic_core *core, aic_pipe pipe) {
    return core->pipes >> pipe & 1;
}

/* The core that owns the buffer of an access which is in bounds. */
static inline aic_core *aic_core_peer(const aic_core *core, aic_peer peer) {
    return (aic_core *)((char *)core->memory.peers[peer] - offsetof(aic_core, memory));
}

/* The core whose scalar unit this is. */
static inline aic_core *aic_core_with(aic_hart *hart) {
    return (aic_core *)((char *)hart - offsetof(aic_core, hart));
}

static inline uint64_t aic_scalar_cycle(const aic_core *core) {
    return core->hart.ticks / AIC_TICKS_PER_CYCLE;
}

static inline uint64_t aic_later(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}

static inline uint64_t aic_earlier(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

#endif
