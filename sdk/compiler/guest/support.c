/* Routines that the compiler calls for what the scalar unit has no instruction for. */
#include "libc/bfloat16.h"

typedef unsigned __int128 wide;

static wide divide(wide dividend, wide divisor, wide *remainder) {
    wide quotient = 0, rest = 0;
    for (int bit = 127; bit >= 0; bit--) {
        int carries = (int)(rest >> 127);
        rest = rest << 1 | (dividend >> bit & 1);
        if (carries || rest >= divisor) {
            rest -= divisor;
            quotient |= (wide)1 << bit;
        }
    }
    *remainder = rest;
    return quotient;
}

static wide magnitude(__int128 value) {
    return value < 0 ? -(wide)value : (wide)value;
}

wide __udivti3(wide dividend, wide divisor) {
    wide remainder;
    return divide(dividend, divisor, &remainder);
}

wide __umodti3(wide dividend, wide divisor) {
    wide remainder;
    divide(dividend, divisor, &remainder);
    return remainder;
}

__int128 __divti3(__int128 dividend, __int128 divisor) {
    wide quotient = __udivti3(magnitude(dividend), magnitude(divisor));
    return (__int128)((dividend < 0) != (divisor < 0) ? -quotient : quotient);
}

__int128 __modti3(__int128 dividend, __int128 divisor) {
    wide remainder = __umodti3(magnitude(dividend), magnitude(divisor));
    return (__int128)(dividend < 0 ? -remainder : remainder);
}

void __cxa_pure_virtual(void) {
    __builtin_trap();
}
