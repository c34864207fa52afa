/* Writes the aclnn calls of the operators in a folder, as the vendor's build would. */
#ifndef AIC_JOB_OPERATOR_ACLNN_H
#define AIC_JOB_OPERATOR_ACLNN_H

#include "sim/public/aicsim_types.h"

/* Makes include/aclnn_NAME.h and src/aclnn_NAME.cpp for each operator, and lib/libcust_opapi.so, in
 * `out`. The calls find the operator in its folder when they run. */
bool aic_write_aclnn_calls(const char *folder, const char *out, aicsim_error *error);

#endif
