/* Ascend C: the cube, the loads that feed it and Fixpipe. None of it is synchronised for you. */
#ifndef AICSIM_ASCENDC_CUBE_H
#define AICSIM_ASCENDC_CUBE_H

#include "ascendc/cube/bit_mode.h"
#include "ascendc/cube/convolution.h"
#include "ascendc/cube/fixpipe.h"
#include "ascendc/cube/load.h"
#include "ascendc/cube/mmad.h"

#endif
