/* The log of host code, on which repositories build their own macros. It goes to the standard
 * error, from the level that ASCEND_GLOBAL_LOG_LEVEL names, which is by default that of errors. */
#ifndef AICSIM_OPERATOR_LOGGING_H
#define AICSIM_OPERATOR_LOGGING_H

#include <cstdint>
#include <vector>

#define DLOG_DEBUG 0
#define DLOG_INFO 1
#define DLOG_WARN 2
#define DLOG_ERROR 3

/* The module that operators log as. */
enum { OP = 63 };
enum { DLOG_TYPE_DEBUG, DLOG_TYPE_SECURITY, DLOG_TYPE_RUN };

extern "C" {
int32_t CheckLogLevel(int32_t module, int32_t level);
void DlogRecord(int32_t module, int32_t level, const char *format, ...);
}

/* Some repositories' builds define these for their own log macros. */
#ifndef OPS_UTILS_LOG_SUB_MOD_NAME
#define OPS_UTILS_LOG_SUB_MOD_NAME "OP"
#define OPS_UTILS_LOG_PACKAGE_TYPE ""
#endif

#define AIC_LOG(level, ...) DlogRecord(0, level, __VA_ARGS__)
#define ASC_CPU_LOG_DEBUG(...) AIC_LOG(DLOG_DEBUG, __VA_ARGS__)
#define ASC_CPU_LOG_INFO(...) AIC_LOG(DLOG_INFO, __VA_ARGS__)
#define ASC_CPU_LOG_WARNING(...) AIC_LOG(DLOG_WARN, __VA_ARGS__)
#define ASC_CPU_LOG_ERROR(...) AIC_LOG(DLOG_ERROR, __VA_ARGS__)
#define AlogCheckDebugLevel CheckLogLevel
#define AlogRecord(module, type, level, ...) AIC_LOG(level, __VA_ARGS__)
#define DlogSub(module, part, level, ...) AIC_LOG(level, __VA_ARGS__)
#define dlog_debug(module, ...) AIC_LOG(DLOG_DEBUG, __VA_ARGS__)
#define dlog_info(module, ...) AIC_LOG(DLOG_INFO, __VA_ARGS__)
#define dlog_warn(module, ...) AIC_LOG(DLOG_WARN, __VA_ARGS__)
#define dlog_error(module, ...) AIC_LOG(DLOG_ERROR, __VA_ARGS__)

/* A report to the caller repeats what the log has said, so it is shown with the details only. */
#define REPORT_INNER_ERR_MSG(code, ...) AIC_LOG(DLOG_INFO, __VA_ARGS__)
#define REPORT_INNER_ERROR REPORT_INNER_ERR_MSG
#define REPORT_CALL_ERROR REPORT_INNER_ERR_MSG
#define REPORT_PREDEFINED_ERR_MSG(code, ...) AIC_LOG(DLOG_INFO, "reported as %s", code)
#define REPORT_INPUT_ERROR REPORT_PREDEFINED_ERR_MSG
#define REG_FORMAT_ERROR_MSG(...) static_assert(true)

#endif
