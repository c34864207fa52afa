/* The table asks for a footprint and an effect. A SIMT function has neither beforehand: its threads
 * tell of each access as they make it. */
#include "models/footprint.h"

AIC_FOOTPRINT(simt_function) {
    (void)op, (void)footprint;
}
