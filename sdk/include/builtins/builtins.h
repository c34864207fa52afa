/* What the vendor's compiler gives with no #include: its enumerations and intrinsics. Ascend C, the
 * C API and other people's libraries all rest on these. The aic_ functions beside them are shared
 * with those layers. */
#ifndef AICSIM_BUILTINS_BUILTINS_H
#define AICSIM_BUILTINS_BUILTINS_H

#include "aicsim/register.h"
#include "builtins/cube/convolution.h"
#include "builtins/cube/fixpipe.h"
#include "builtins/cube/load.h"
#include "builtins/cube/mmad.h"
#include "builtins/cube/tables.h"
#include "builtins/dma.h"
#include "builtins/l1.h"
#include "builtins/memory.h"
#include "builtins/scalar.h"
#include "builtins/special.h"
#include "builtins/sync.h"
#include "builtins/vector.h"

#if defined(__cplusplus) && AIC_ARCH != 2201
#include "builtins/reg/arithmetic.h"
#include "builtins/reg/masks.h"
#include "builtins/reg/moves.h"
#include "builtins/simt.h"
#endif

/* For functions on tiles. These matter only where the vendor's compiler places the tiles itself. */
#define __tf__
#define __in__
#define __out__
#define __cce_get_tile_ptr(tile) (tile)

#ifdef __cplusplus
namespace __cce_scalar {
using ::copy_ubuf_to_ubuf;
}
#endif

#if defined(__AICSIM_VENDOR_HEADERS__) && defined(__cplusplus)
#include "builtins/vendor_support.h"
#endif

#endif
