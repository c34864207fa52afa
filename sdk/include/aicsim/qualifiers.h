/* The dialect's qualifiers. */
#ifndef AICSIM_QUALIFIERS_H
#define AICSIM_QUALIFIERS_H

/* aicsim-cc rewrites these words after preprocessing. Other tools see plain C or C++. */
#ifdef __AICSIM__
#define AIC_REWRITTEN(word) word
#else
#define AIC_REWRITTEN(word)
#endif

#define __global__ AIC_REWRITTEN(__global__)
#define __aicore__ AIC_REWRITTEN(__aicore__)
#define __vector__ AIC_REWRITTEN(__vector__)
#define __cube__ AIC_REWRITTEN(__cube__)
#define __mix__(cube, vector) AIC_REWRITTEN(__mix__(cube, vector))

#define __ubuf__ AIC_REWRITTEN(__ubuf__)
#define __cbuf__ AIC_REWRITTEN(__cbuf__)
#define __ca__ AIC_REWRITTEN(__ca__)
#define __cb__ AIC_REWRITTEN(__cb__)
#define __cc__ AIC_REWRITTEN(__cc__)
#define __biasbuf__ AIC_REWRITTEN(__biasbuf__)
#define __fbuf__ AIC_REWRITTEN(__fbuf__)
#define __ssbuf__ AIC_REWRITTEN(__ssbuf__)
#define __local_mem__ __ubuf__
#define __gm__ AIC_REWRITTEN(__gm__)
/* For our own headers: `AIC_ANY T *` takes a pointer into any memory, and one with no qualifier. */
#define AIC_ANY AIC_REWRITTEN(__aic_any__)

/* __BLOCK_LOCAL__ marks a global variable of device code, of which each core has its own. */
#if defined(__AICSIM__) && defined(__cplusplus)
#define __host__ __attribute__((host))
#define __host_aicore__ __attribute__((host, device))
#define __BLOCK_LOCAL__ __attribute__((device))
#else
#define __host__
#define __host_aicore__
#define __BLOCK_LOCAL__
#endif

#define __simd_vf__ __aicore__ AIC_REWRITTEN(__simd_vf__)
#define __simd_callee__ __aicore__ AIC_REWRITTEN(__simd_callee__)
#define __callee__ __aicore__
#define __forceinline__ __attribute__((always_inline)) inline
#define __align__(bytes) __attribute__((aligned(bytes)))

/* Hints to the vendor's compiler and scheduler. */
#define __kfc_workspace__
#define __no_simd_vf_fusion__
#define __schedmode__(mode)
#define __in_pipe__(...)
#define __out_pipe__(...)
#define __inout_pipe__(...)

#endif
