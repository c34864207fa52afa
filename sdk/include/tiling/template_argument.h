/* Another name for ascendc/host_api/tiling/template_argument.h. */
#include "ascendc/host_api/tiling/template_argument.h"
