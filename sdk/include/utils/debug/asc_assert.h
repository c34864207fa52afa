/* Printing and assertions, without the rest of the C API. */
#include "c_api/system/debug.h"
