/* What the log says of SIMT threads. */
#include "sim/engine/machine.h"
#include "sim/observe/log/log_text.h"

#include <inttypes.h>
#include <string.h>

void aic_log_warp_access(FILE *out, const aic_core *core, const aic_warp_access *access) {
    static const char *const verbs[] = {"load", "store", "atomic", "atomic"};
    bool is_gm = access->space == AIC_GM;
    fprintf(out, "warp %u %s.u%u %s", access->first_thread / AIC_WARP_THREADS, verbs[access->use],
            8 * access->bytes,
            is_gm ? aic_gm_nearest(&core->machine->gm, access->start)->name : "ub");
    unsigned shown = 0;
    AIC_FOR_EACH_LANE(lane, access->lanes) {
        uint64_t value = 0;
        memcpy(&value,
               access->use == AIC_THREAD_STORES ? (const void *)&access->values[lane]
                                                : aic_lane_data(access, lane),
               access->bytes);
        fprintf(out, "%s  %u: +0x%" PRIx64 " = 0x%" PRIx64, shown++ % 4 ? "" : "\n  ",
                access->first_thread + lane, access->addresses[lane] % AIC_GM_MAX_BYTES, value);
    }
    fputc('\n', out);
}

void aic_log_thread_event(FILE *out, const aic_thread_event *event) {
    if (event->kind == AIC_THREADS_FENCE || event->kind == AIC_THREADS_FENCE_BLOCK)
        fprintf(out, "warp %u fence\n", event->thread / AIC_WARP_THREADS);
    else
        fprintf(out, "threads %s\n",
                event->kind == AIC_THREADS_BEGIN ? "begin"
                : event->kind == AIC_THREADS_END ? "end"
                                                 : "meet");
}
