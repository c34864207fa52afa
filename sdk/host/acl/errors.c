#include "sdk/host/acl/runtime.h"

#include <stdarg.h>
#include <stdio.h>

static _Thread_local aicsim_error last_error;
static _Thread_local aclError last_code;
static _Thread_local bool has_unread_message;

aclError aic_acl_fail(aclError code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(last_error.message, sizeof last_error.message, format, arguments);
    va_end(arguments);
    fprintf(stderr, "aicsim: %s\n", last_error.message);
    has_unread_message = true;
    return last_code = code;
}

aclError aic_acl_needs(const void *pointer, const char *call) {
    return pointer ? ACL_SUCCESS
                   : aic_acl_fail(ACL_ERROR_INVALID_PARAM, "%s was given a null pointer", call);
}

const char *aclGetRecentErrMsg(void) {
    const char *message = has_unread_message ? last_error.message : NULL;
    has_unread_message = false;
    return message;
}

aclError aclrtPeekAtLastError(aclrtLastErrLevel level) {
    (void)level;
    return last_code;
}

aclError aclrtGetLastError(aclrtLastErrLevel level) {
    aclError code = aclrtPeekAtLastError(level);
    last_code = ACL_SUCCESS;
    return code;
}
