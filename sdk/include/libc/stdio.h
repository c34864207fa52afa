/* A kernel has printf, and no files. */
#include "c_api/system/debug.h"
