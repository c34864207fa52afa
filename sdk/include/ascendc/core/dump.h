/* The dump calls, after the conversions with which they print narrow floats. */
#ifndef AICSIM_ASCENDC_DUMP_H
#define AICSIM_ASCENDC_DUMP_H

#include "ascendc/core/position.h"
#include "ascendc/core/scalar.h"

/* It uses to_float, so it must come last. */
#include "builtins/dump.h"

#endif
