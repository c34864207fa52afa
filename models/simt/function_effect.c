/* See function.c. */
#include "models/host/effect.h"

AIC_EFFECT(simt_function) {
    (void)op, (void)memory;
}
