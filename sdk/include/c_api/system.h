/* The C API: what the scalar unit does besides issuing work to the other pipes. */
#ifndef AICSIM_C_API_SYSTEM_H
#define AICSIM_C_API_SYSTEM_H

#include "c_api/system/debug.h"
#include "c_api/system/memory.h"
#include "c_api/system/registers.h"
#include "c_api/system/scalar.h"
#include "c_api/system/sync.h"

#endif
