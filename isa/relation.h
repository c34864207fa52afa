/* What a comparison tests. Guests include this too. */
#ifndef AIC_ISA_RELATION_H
#define AIC_ISA_RELATION_H

/* The order is part of the kernel ABI, and is that of Ascend C's CMPMODE. Only NE holds for NaN. */
typedef enum { AIC_LT, AIC_GT, AIC_EQ, AIC_LE, AIC_GE, AIC_NE, AIC_RELATION_COUNT } aic_relation;

#endif
