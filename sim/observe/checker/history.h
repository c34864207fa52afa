/* The accesses made to a buffer or a GM allocation, in a log for each agent and use.
 *
 * A log is in program order, so a search stops at the first record that is known to be complete.
 * Logs are bounded: old records are joined, and of the oldest only the bytes are kept. An access
 * that meets such a summary may race or not, which a replay that remembers all can tell. */
#ifndef AIC_CHECKER_HISTORY_H
#define AIC_CHECKER_HISTORY_H

#include "sim/observe/checker/byte_set.h"
#include "sim/observe/checker/order.h"

typedef enum {
    AIC_USE_READ,
    AIC_USE_WRITE,
    AIC_USE_ATOMIC,
    AIC_USE_POLL,         /* a read of GM that takes order from other cores' writes */
    AIC_USE_CACHED_STORE, /* a scalar store, which has only reached the data cache */
    AIC_USE_WRITE_BACK,   /* of a whole line of that cache */
    AIC_USE_COUNT
} aic_use;

static inline bool aic_only_reads(aic_use use) {
    return use == AIC_USE_READ || use == AIC_USE_POLL;
}

static inline bool aic_changes_memory(aic_use use) {
    return use == AIC_USE_WRITE || use == AIC_USE_ATOMIC || use == AIC_USE_WRITE_BACK;
}

enum {
    AIC_RECORD_MARKED = 1,  /* for automatic synchronisation */
    AIC_RECORD_UPDATES = 2, /* a write that also reads */
    AIC_RECORD_ORDERING = 4 /* a synchronisation call made it, and means it to race */
};

/* One access, or several from one place. */
typedef struct {
    uint64_t first, last; /* their sequence numbers */
    uint64_t end;
    aic_range range;
    aic_site site;
    uint32_t block;
    uint16_t operation; /* 0 for a scalar access */
    uint16_t flags;
} aic_record;

typedef struct aic_log {
    struct aic_log *next_of_use, *next_of_core;
    aic_order *order;
    aic_agent agent;
    aic_use use;
    uint64_t newest, newest_unmarked; /* the highest `first` among the records */
    uint64_t start, end;              /* their bounds */
    uint64_t summed_up;               /* the last access that has no exact record any more */
    uint64_t dropped;                 /* the last that has none at all */
    uint32_t count, capacity;
    aic_record *records;
    aic_clock *clocks; /* for writes to GM, what each knew, to pass on to a poll */
} aic_log;

typedef struct {
    aic_log *of_use[AIC_USE_COUNT];
    aic_log **of_core;       /* by seat, or NULL when only a block's few cores can have logs */
    aic_byte_set dropped[2]; /* the bytes of the reads, and of the writes, that have no record */
    uint64_t bytes;          /* of the buffer or allocation */
    bool remembers_all;
} aic_history;

/* An access as it is checked. */
typedef struct {
    aic_order *order;
    aic_clock *clock;
    aic_agent agent;
    aic_use use;
    aic_space space;
    aic_record record;
    /* A write-back has a bit for each byte that the kernel stored, and for each that now differs.
     */
    uint64_t stored, changed;
    bool is_small_tile;
    bool is_cached;
    bool rounds;     /* an atomic update adds floats */
    bool is_polling; /* an instruction's reads are polls */
} aic_event;

/* False if the host is out of memory. */
bool aic_history_add(aic_history *history, const aic_event *event);
void aic_history_release(aic_history *history);

/* The newest record that shares a byte with `with`, and none of whose accesses is among the first
 * `known`. `shared` gets a run of such bytes. */
const aic_record *aic_log_find(const aic_log *log, uint64_t known, const aic_record *with,
                               aic_range *shared);

/* Whether an access among those summed up may share a byte with the event, and not be known. */
bool aic_summary_meets(const aic_history *history, const aic_log *log, uint64_t known,
                       const aic_event *event);

/* The search of aic_log_find by bounds alone, among the records before index `end`. */
static inline const aic_record *aic_log_next(const aic_log *log, uint32_t end, uint64_t known,
                                             const aic_record *with) {
    for (; end > 0 && log->records[end - 1].first > known; end--) {
        const aic_record *record = &log->records[end - 1];
        if (record->range.start < with->end && with->range.start < record->end)
            return record;
    }
    return NULL;
}

static inline bool aic_log_may_hold(const aic_log *log, uint64_t known, const aic_record *with) {
    return log->newest > known && log->start < with->end && with->range.start < log->end;
}

#endif
