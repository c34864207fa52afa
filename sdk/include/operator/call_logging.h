/* The log macros of the aclnn layer, which some host code borrows. */
#ifndef AICSIM_OPERATOR_CALL_LOGGING_H
#define AICSIM_OPERATOR_CALL_LOGGING_H

#include "operator/logging.h"

#define OP_LOGD(...) AIC_LOG(DLOG_DEBUG, __VA_ARGS__)
#define OP_LOGI(...) AIC_LOG(DLOG_INFO, __VA_ARGS__)
#define OP_LOGW(...) AIC_LOG(DLOG_WARN, __VA_ARGS__)
#define OP_LOGE(code, ...) AIC_LOG(DLOG_ERROR, __VA_ARGS__)
#define OP_LOGE_WITHOUT_REPORT OP_LOGE

#endif
