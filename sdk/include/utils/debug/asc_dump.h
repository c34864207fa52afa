/* Printing arrays. */
#include "aicsim/dump.h"
