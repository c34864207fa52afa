/* The C_DT_ and C_FORMAT_ numbers. */
#include "ascendc/host_api/tiling/template_argument.h"
