/* The order that streams, events and waits give to tasks and to the host's own accesses. */
#ifndef AIC_ENGINE_POSITION_H
#define AIC_ENGINE_POSITION_H

#include <stdbool.h>
#include <stdint.h>

/* The host is a party like the streams. */
#define AIC_HOST_PARTY UINT32_MAX

/* Names a task, or one thing that the host did. It stays valid for the life of the machine. */
typedef struct {
    uint64_t serial; /* from 1, in the order of the host's calls */
    uint32_t stream; /* or AIC_HOST_PARTY */
} aic_stamp;

typedef struct {
    aic_stamp stamp;
    uint32_t count;
    uint64_t *known; /* by stream: the serial up to which its tasks are sure to be done */
} aic_position;

/* Whether the program makes sure that `earlier` is over before `later` begins. Timing plays no
 * part in it. */
static inline bool aic_precedes(aic_stamp earlier, const aic_position *later) {
    if (earlier.stream == AIC_HOST_PARTY || earlier.stream == later->stamp.stream)
        return earlier.serial <= later->stamp.serial;
    return earlier.stream < later->count && earlier.serial <= later->known[earlier.stream];
}

#endif
