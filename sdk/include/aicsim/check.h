/* Checks that cost a kernel nothing. A check is a function that runs while the core's clock stands
 * still, and after which every register is as before. All of its code but one jump lies after the
 * function that uses it. It may read special registers and raise findings, and must not touch a
 * buffer, GM or a pipe. Vector functions cannot have checks. */
#ifndef AICSIM_CHECK_H
#define AICSIM_CHECK_H

#include "aicsim/intrinsics.h"

#define AIC_CHECK_VALUES 12

/* How to define `void name(const Rule *rule, const uint32_t *values)`. */
#define AIC_CHECKER __aicore__ __attribute__((noinline, cold, unused)) static

/* Puts one value on the stack. A constant takes no register until the clock has stopped. */
#define AIC_CHECK_PUSH(operand)                                                        \
    ".if " #operand " - 3 < %2\n.ifb %i" #operand "\nsw %" #operand ", 4 * (" #operand \
    " - 3)(sp)\n.else\nli gp, %" #operand "\nsw gp, 4 * (" #operand " - 3)(sp)\n.endif\n.endif\n"

#define AIC_CHECK_COUNT(a, b, c, d, e, f, g, h, i, j, k, l, count, ...) count
#define AIC_CHECK_CALL(function, rule, count, a, b, c, d, e, f, g, h, i, j, k, l, ...)            \
    AIC_ASM(".insn j 0x5b, x0, 1f\n.subsection 1\n1: addi sp, sp, -48\n" AIC_CHECK_PUSH(3)        \
                AIC_CHECK_PUSH(4) AIC_CHECK_PUSH(5) AIC_CHECK_PUSH(6) AIC_CHECK_PUSH(7)           \
                    AIC_CHECK_PUSH(8) AIC_CHECK_PUSH(9) AIC_CHECK_PUSH(10) AIC_CHECK_PUSH(11)     \
                        AIC_CHECK_PUSH(12) AIC_CHECK_PUSH(13) AIC_CHECK_PUSH(                     \
                            14) "lui a0, %%hi(%1)\naddi a0, a0, %%lo(%1)\nmv a1, sp\ncall "       \
                                "%0\n.word 0x7b\n.subsection 0" : : "s"(function),                \
            "s"(rule), "n"(count), "rn"(a), "rn"(b), "rn"(c), "rn"(d), "rn"(e), "rn"(f), "rn"(g), \
            "rn"(h), "rn"(i), "rn"(j), "rn"(k), "rn"(l))

/* AIC_CHECK(function, rule, values...). `rule` is the address of a constant, and the function gets
 * the low 32 bits of each of 1 to AIC_CHECK_VALUES integers. */
#define AIC_CHECK(function, rule, ...)                                                     \
    AIC_CHECK_CALL(function, rule,                                                         \
                   AIC_CHECK_COUNT(__VA_ARGS__, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0), \
                   __VA_ARGS__, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0)

#endif
