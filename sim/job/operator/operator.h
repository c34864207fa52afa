/* What the vendor's build would do for an Ascend C operator. */
#ifndef AIC_JOB_OPERATOR_OPERATOR_H
#define AIC_JOB_OPERATOR_OPERATOR_H

#include "sim/job/operator/folder.h"
#include "sim/job/run/frontend.h"

extern const aic_frontend aic_operator_frontend;

#endif
