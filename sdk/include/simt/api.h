/* The SIMT API, which all the vendor's headers under simt_api/ open. SIMT functions see its names
 * with Ascend C alone, and this gives them to the whole file. */
#ifndef AICSIM_SIMT_API_H
#define AICSIM_SIMT_API_H

#include "c_api/system/debug.h"
#include "simt/constants.h"
#include "simt/conversions.h"
#include "simt/math.h"
#include "simt/warps.h"

using namespace aic_simt;

#endif
