/* Time stamps and counters. */
#include "aicsim/dump.h"
