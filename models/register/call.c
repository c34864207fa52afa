#include "models/register/call.h"

#include <stdlib.h>
#include <string.h>

aic_vector_call *aic_vector_call_capture(aic_vector_call *old, const aic_hart *scalar) {
    size_t bytes = aic_live_stack_bytes(scalar);
    aic_vector_call *call = old;
    if (!call || call->capacity < bytes) {
        call = realloc(old, sizeof *call + bytes);
        if (!call)
            return NULL;
        call->capacity = bytes;
    }
    memcpy(call->x, scalar->x, sizeof call->x);
    memcpy(call->f, scalar->f, sizeof call->f);
    call->fcsr = scalar->fcsr;
    call->stack_bytes = bytes;
    memcpy(call->stack, aic_top_of_stack(scalar, bytes), bytes);
    return call;
}
