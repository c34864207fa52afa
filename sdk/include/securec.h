/* The two bounds-checked functions that host programs take from the vendor's toolkit. */
#ifndef AICSIM_SECUREC_H
#define AICSIM_SECUREC_H

#include <errno.h>
#include <string.h>

#define EOK 0

static inline int memcpy_s(void *dst, size_t room, const void *src, size_t count) {
    if (!dst || !src)
        return EINVAL;
    if (count > room)
        return ERANGE;
    memcpy(dst, src, count);
    return EOK;
}

static inline int memset_s(void *dst, size_t room, int value, size_t count) {
    if (!dst)
        return EINVAL;
    memset(dst, value, count < room ? count : room);
    return count > room ? ERANGE : EOK;
}

#endif
