/* More names for the log. They are apart because their short enumerators would clash. */
#ifndef AICSIM_OPERATOR_SYSTEM_LOG_H
#define AICSIM_OPERATOR_SYSTEM_LOG_H

#ifdef AIC_OPERATOR_HOST /* kernels include it too, and do not use it */
#include "operator/logging.h"

enum { OP = 63 };
enum { DLOG_TYPE_DEBUG, DLOG_TYPE_SECURITY, DLOG_TYPE_RUN };

#define AlogCheckDebugLevel CheckLogLevel
#define AlogRecord(module, type, level, ...) AIC_LOG(level, __VA_ARGS__)
#define DlogSub(module, part, level, ...) AIC_LOG(level, __VA_ARGS__)
#define dlog_debug(module, ...) AIC_LOG(DLOG_DEBUG, __VA_ARGS__)
#define dlog_info(module, ...) AIC_LOG(DLOG_INFO, __VA_ARGS__)
#define dlog_warn(module, ...) AIC_LOG(DLOG_WARN, __VA_ARGS__)
#define dlog_error(module, ...) AIC_LOG(DLOG_ERROR, __VA_ARGS__)
#endif

#endif
