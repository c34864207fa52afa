/* What the language has without any #include. aicsim-cc puts this before every file. */
#ifndef AICSIM_DIALECT_H
#define AICSIM_DIALECT_H

#include "aicsim/architecture.h"
#include "aicsim/qualifiers.h"

/* How the C API and the raw intrinsics are defined, in C and in C++. */
#ifdef __cplusplus
#define AIC_API __aicore__ __attribute__((always_inline)) inline
#else
#define AIC_API __attribute__((always_inline, overloadable, unused)) static inline
#endif

/* The flags of instructions that Ascend C issues for tensor objects. */
#ifndef AIC_TENSOR_FLAGS
#define AIC_TENSOR_FLAGS AIC_AUTO_SYNC
#endif

#include "aicsim/entry.h"
#include "aicsim/placement.h"
#include "aicsim/scalar_types.h"

#if defined(__AICSIM__) && defined(__cplusplus)
#include "aicsim/copies.h"
#include "aicsim/launch.h"
#include "prelude/cpp_library.h"
#endif

#include "builtins/builtins.h"

#include "aicsim/variables.h"
#include "prelude/refusals.h"

#ifdef __cplusplus
#include "aicsim/narrowing.h"
#endif

#endif
