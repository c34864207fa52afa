#include "sim/util/error.h"

#include <stdarg.h>
#include <stdio.h>

bool aic_fail(aicsim_error *error, const char *format, ...) {
    if (!error)
        return false;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    return false;
}

bool aic_fail_at(aicsim_error *error, const char *format, ...) {
    if (!error)
        return false;
    aicsim_error place, cause = *error;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(place.message, sizeof place.message, format, arguments);
    va_end(arguments);
    return aic_fail(error, "%s: %s", place.message, cause.message);
}
