/* How UB is divided between the kernel, the arrays that threads declare, and the data cache. The
 * cache holds only times here, so its addresses are free: the arrays take them, with gaps between
 * them in which an overrun shows. */
#include "models/simt/state.h"

#define GAP_BYTES 256

static const aic_simt_function *function_of(const aic_threads *threads) {
    return &threads->job.op->operands.simt_function;
}

static uint64_t usable_ub(const aic_threads *threads) {
    uint64_t whole = threads->chip->buffer_bytes[AIC_UB];
    return function_of(threads)->usable_ub < whole ? function_of(threads)->usable_ub : whole;
}

/* Where the scalar unit's arrays at the end of UB start. */
static uint64_t late_start(const aic_threads *threads) {
    uint64_t usable = usable_ub(threads), late = function_of(threads)->late_ub;
    return late < usable ? usable - late : 0;
}

void aic_divide_ub(aic_threads *threads) {
    const aic_chip *chip = threads->chip;
    const aic_simt_function *function = function_of(threads);
    uint64_t fixed = (uint64_t)function->static_ub + function->late_ub + threads->array_bytes;
    uint64_t taken = fixed + threads->job.dynamic_ub, usable = usable_ub(threads);
    if (taken + chip->simt_least_cache > usable) {
        threads->has_stopped = true;
        aic_reject(threads->faults, AIC_KIND_CAPACITY,
                   "%" PRIu64 " bytes of static and %" PRIu32 " of dynamic UB leave threads too "
                   "little for their data cache, which needs %" PRIu64 " of the %" PRIu64,
                   fixed, threads->job.dynamic_ub, chip->simt_least_cache, usable);
        return;
    }
    double left = (double)usable - aic_most((double)taken, function->allocated_ub);
    double bytes =
        aic_most(aic_least(left, (double)chip->simt_most_cache), (double)chip->simt_least_cache);
    threads->cache_sets = (uint32_t)aic_most(bytes / (double)chip->l2_sector / AIC_CACHE_WAYS, 1);
}

static uint64_t lowest_array(const aic_threads *threads) {
    return threads->array_count ? threads->arrays[threads->array_count - 1].start
                                : late_start(threads);
}

uint32_t aic_place_shared(aic_threads *threads, const aic_simt_shared *array) {
    for (uint32_t i = 0; i < threads->array_count; i++)
        if (threads->arrays[i].key == array->key)
            return threads->arrays[i].start;
    uint64_t room = aic_padded(array->bytes, GAP_BYTES) + GAP_BYTES;
    uint64_t end = lowest_array(threads) / GAP_BYTES * GAP_BYTES;
    threads->array_bytes += aic_padded(array->bytes, AIC_BLOCK_BYTES);
    aic_divide_ub(threads);
    if (threads->array_count == AIC_MAX_SHARED_ARRAYS || room > end)
        AIC_THREAD_FAULT(threads, aic_first_lane(threads->current->path.lanes), CAPACITY,
                         "there is no room for a shared array; a block may have %d",
                         AIC_MAX_SHARED_ARRAYS);
    if (threads->has_stopped)
        return 0;
    threads->arrays[threads->array_count++] =
        (aic_shared_array){array->key, end - room, end - room + array->bytes};
    return end - room;
}

/* Where the bytes from the start of UB that threads may use end. */
static uint64_t open_end(const aic_threads *threads) {
    if (function_of(threads)->is_kernel)
        return threads->job.dynamic_ub;
    double end = (double)(usable_ub(threads) - threads->chip->simt_least_cache);
    return (uint64_t)aic_least(end, (double)lowest_array(threads));
}

static bool may_use(const aic_threads *threads, uint64_t start, uint64_t end) {
    bool may =
        end <= open_end(threads) || (start >= late_start(threads) && end <= usable_ub(threads));
    for (uint32_t i = 0; i < threads->array_count; i++)
        may |= start >= threads->arrays[i].start && end <= threads->arrays[i].end;
    return may;
}

/* The array that a stray address was meant for, or NULL. */
static const aic_shared_array *array_near(const aic_threads *threads, uint64_t address) {
    for (uint32_t i = 0; i < threads->array_count; i++)
        if (address + GAP_BYTES / 2 >= threads->arrays[i].start)
            return &threads->arrays[i];
    return NULL;
}

static void refuse(aic_threads *threads, const aic_warp_access *access, unsigned lane) {
    const char *verb = access->use == AIC_THREAD_LOADS ? "reads" : "writes";
    int64_t start = (int64_t)access->addresses[lane], end = start + access->bytes;
    const aic_shared_array *array = array_near(threads, start);
    if (array)
        AIC_THREAD_FAULT(threads, lane, BOUNDS,
                         "a thread %s bytes [%" PRId64 ", %" PRId64
                         ") of a shared array, which has %" PRIu32,
                         verb, start - array->start, end - array->start, array->end - array->start);
    else
        AIC_THREAD_FAULT(threads, lane, BOUNDS,
                         "a thread %s UB bytes [%" PRId64 ", %" PRId64 "), but %s %" PRIu64, verb,
                         start, end,
                         function_of(threads)->is_kernel ? "the launch's dynamic UB has"
                                                         : "the data cache takes UB from",
                         open_end(threads));
}

bool aic_check_shared(aic_threads *threads, const aic_warp_access *access) {
    if (may_use(threads, access->start, access->end))
        return true;
    AIC_FOR_EACH_LANE(lane, access->lanes) {
        if (!may_use(threads, access->addresses[lane], access->addresses[lane] + access->bytes)) {
            refuse(threads, access, lane);
            return false;
        }
    }
    return true;
}
