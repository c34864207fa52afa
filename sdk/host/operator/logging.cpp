#include "operator/logging.h"

#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <cstring>

int32_t CheckLogLevel(int32_t, int32_t level) {
    static const char *const least = getenv("ASCEND_GLOBAL_LOG_LEVEL");
    return level >= (least ? atoi(least) : DLOG_ERROR);
}

void DlogRecord(int32_t module, int32_t level, const char *format, ...) {
    if (!CheckLogLevel(module, level))
        return;
    va_list values;
    va_start(values, format);
    vfprintf(stderr, format, values);
    va_end(values);
    if (!*format || format[strlen(format) - 1] != '\n')
        fputc('\n', stderr);
}
