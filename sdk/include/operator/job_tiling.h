/* The source that a job's host tiling function is compiled through, so that it may be static. */
#include AIC_TILING_SOURCE

IMPL_OP(Job).Tiling(AIC_TILING_FUNCTION);
