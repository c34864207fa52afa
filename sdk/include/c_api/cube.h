/* The C API: the cube, the loads that feed it and Fixpipe. */
#ifndef AICSIM_C_API_CUBE_H
#define AICSIM_C_API_CUBE_H

#include "c_api/cube/convolution.h"
#include "c_api/cube/fixpipe.h"
#include "c_api/cube/load.h"
#include "c_api/cube/mmad.h"
#include "c_api/cube/tables.h"

#endif
