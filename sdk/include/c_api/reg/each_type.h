/* Defines the calls that any element type has: as templates in C++, and type by type in C. */
#ifndef AICSIM_C_API_REG_EACH_TYPE_H
#define AICSIM_C_API_REG_EACH_TYPE_H

/* NOLINTBEGIN(readability-duplicate-include) */
#pragma push_macro("T")
#undef T

/* A call starts with the types that it lacks although its instruction has them. */
#define AIC_GENERIC AIC_EXCEPT(AIC_64_BIT)

#ifdef __cplusplus
#define AIC_EXCEPT(types) template <typename T> AIC_API AIC_REFUSES(T, types)
#define AIC_REG aic_vector<T>
#define AIC_ELEMENT typename aic_vector<T>::ActualT
#include "c_api/reg/arithmetic.h"
#include "c_api/reg/moves.h"
#else
#define AIC_EXCEPT(types) AIC_API AIC_REFUSES(T, types)
#define AIC_REG AIC_REG_OF(T)
#define AIC_REG_OF(Element) AIC_REG_NAMED(Element)
#define AIC_REG_NAMED(Element) vector_##Element
#define AIC_ELEMENT T

#define T float
#include "c_api/reg/arithmetic.h"
#include "c_api/reg/moves.h"
#undef T

#define T half
#include "c_api/reg/arithmetic.h"
#include "c_api/reg/moves.h"
#undef T

#define T bfloat16_t
#include "c_api/reg/arithmetic.h"
#include "c_api/reg/moves.h"
#undef T

#define T int8_t
#include "c_api/reg/arithmetic.h"
#include "c_api/reg/moves.h"
#undef T

#define T uint8_t
#include "c_api/reg/arithmetic.h"
#include "c_api/reg/moves.h"
#undef T

#define T int16_t
#include "c_api/reg/arithmetic.h"
#include "c_api/reg/moves.h"
#undef T

#define T uint16_t
#include "c_api/reg/arithmetic.h"
#include "c_api/reg/moves.h"
#undef T

#define T int32_t
#include "c_api/reg/arithmetic.h"
#include "c_api/reg/moves.h"
#undef T

#define T uint32_t
#include "c_api/reg/arithmetic.h"
#include "c_api/reg/moves.h"
#undef T

#define T int64_t
#include "c_api/reg/arithmetic.h"
#include "c_api/reg/moves.h"
#undef T

#define T uint64_t
#include "c_api/reg/arithmetic.h"
#include "c_api/reg/moves.h"
#undef T

#define T int4b_t
#include "c_api/reg/moves.h"
#undef T

#define T fp8_e4m3fn_t
#include "c_api/reg/moves.h"
#undef T

#define T fp8_e5m2_t
#include "c_api/reg/moves.h"
#undef T

#define T fp8_e8m0_t
#include "c_api/reg/moves.h"
#undef T

#define T hifloat8_t
#include "c_api/reg/moves.h"
#undef T

#define T fp4x2_e2m1_t
#include "c_api/reg/moves.h"
#undef T

#define T fp4x2_e1m2_t
#include "c_api/reg/moves.h"
#undef T
#endif

#undef AIC_GENERIC
#undef AIC_EXCEPT
#undef AIC_REG
#undef AIC_ELEMENT
#pragma pop_macro("T")
/* NOLINTEND(readability-duplicate-include) */

#endif
