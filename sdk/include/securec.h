/* The bounds-checked functions that host programs take from the vendor's toolkit. */
#ifndef AICSIM_SECUREC_H
#define AICSIM_SECUREC_H

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EOK 0
#define SECUREC_MEM_MAX_LEN 0x7fffffffUL
typedef int errno_t;

static inline int memcpy_s(void *dst, size_t room, const void *src, size_t count) {
    if (!dst || !src)
        return EINVAL;
    if (count > room)
        return ERANGE;
    memmove(dst, src, count);
    return EOK;
}

static inline int memset_s(void *dst, size_t room, int value, size_t count) {
    if (!dst)
        return EINVAL;
    memset(dst, value, count < room ? count : room);
    return count > room ? ERANGE : EOK;
}

#define memmove_s memcpy_s
#define sscanf_s sscanf

static inline int strncpy_s(char *dst, size_t room, const char *src, size_t count) {
    size_t length = src ? strnlen(src, count) : 0;
    int status = room ? memcpy_s(dst, room - 1, src, length) : ERANGE;
    if (dst && room)
        dst[status == EOK ? length : 0] = 0;
    return status;
}

static inline int strcpy_s(char *dst, size_t room, const char *src) {
    return strncpy_s(dst, room, src, room);
}

static inline int strcat_s(char *dst, size_t room, const char *src) {
    size_t used = strnlen(dst, room);
    return strcpy_s(dst + used, room - used, src);
}

/* These give -1 if the text is cut short. */
static inline int vsnprintf_s(char *dst, size_t room, size_t count, const char *format,
                              va_list values) {
    room = count < room ? count + 1 : room;
    int length = vsnprintf(dst, room, format, values);
    return (size_t)length < room ? length : -1;
}

static inline int snprintf_s(char *dst, size_t room, size_t count, const char *format, ...) {
    va_list values;
    va_start(values, format);
    int length = vsnprintf_s(dst, room, count, format, values);
    va_end(values);
    return length;
}

#define sprintf_s(dst, room, ...) snprintf_s(dst, room, room, __VA_ARGS__)

#endif
