/* Printing from a kernel, and reporting its faults. */
#ifndef AICSIM_BUILTINS_FINDINGS_H
#define AICSIM_BUILTINS_FINDINGS_H

#include "aicsim/intrinsics.h"

#if defined(ASCENDC_DUMP) && ASCENDC_DUMP == 0
#define AIC_PRINTS 0
#else
#define AIC_PRINTS 1
#endif

/* A printf argument, widened by its own type: the format need not give its length. */
#define AIC_WIDEN_INTEGER(T)                   \
    AIC_API uint64_t aic_print_word(T value) { \
        return (uint64_t)value;                \
    }
#define AIC_WIDEN_FLOAT(T)                           \
    AIC_API uint64_t aic_print_word(T value) {       \
        double wide = (double)value;                 \
        uint64_t bits = 0;                           \
        __builtin_memcpy(&bits, &wide, sizeof bits); \
        return bits;                                 \
    }
AIC_WIDEN_INTEGER(int)
AIC_WIDEN_INTEGER(unsigned)
AIC_WIDEN_INTEGER(long)
AIC_WIDEN_INTEGER(unsigned long)
AIC_WIDEN_INTEGER(long long)
AIC_WIDEN_INTEGER(unsigned long long)
AIC_WIDEN_INTEGER(aic_pointer)
AIC_WIDEN_FLOAT(half)
AIC_WIDEN_FLOAT(bfloat16_t)
AIC_WIDEN_FLOAT(float)
AIC_WIDEN_FLOAT(double)
#undef AIC_WIDEN_INTEGER
#undef AIC_WIDEN_FLOAT

/* A message is an array of words: the format, then its arguments. */
AIC_API void aic_print_message(const uint64_t *message, size_t words) {
    if (!AIC_PRINTS)
        return;
    AIC_CONTROL(print, .text = message[0], .arguments = AIC_GLOBAL(message + 1),
                .count = (uint16_t)(words - 1));
}

AIC_API void aic_raise_message(aic_finding_kind kind, bool is_warning, const uint64_t *message,
                               size_t words) {
    AIC_CONTROL(raise, .text = message[0], .arguments = AIC_GLOBAL(message + 1),
                .count = (uint16_t)(words - 1), .kind = (uint8_t)kind, .is_warning = is_warning);
}

#ifdef __cplusplus
template <typename T> AIC_API uint64_t aic_print_argument(T value) {
    if constexpr (__is_enum(T) || __is_pointer(T))
        return (uint64_t)value;
    else
        return aic_print_word(value);
}

template <typename... Words>
AIC_API void aic_print(const AIC_ANY char *format, Words... arguments) {
    const uint64_t message[] = {AIC_GLOBAL(format), aic_print_argument(arguments)...};
    aic_print_message(message, 1 + sizeof...(arguments));
}

template <typename... Words>
AIC_API void aic_raise(aic_finding_kind kind, bool is_warning, const AIC_ANY char *format,
                       Words... arguments) {
    const uint64_t message[] = {AIC_GLOBAL(format), aic_print_argument(arguments)...};
    aic_raise_message(kind, is_warning, message, 1 + sizeof...(arguments));
}

template <typename... Words> AIC_API void printf(const AIC_ANY char *format, Words... arguments) {
    aic_print(format, arguments...);
}

namespace cce {
using ::printf;
}
#else
/* Applies aic_print_word to a format and up to 16 arguments. */
#define AIC_WORDS(a, ...) aic_print_word(a) __VA_OPT__(, AIC_WORDS_AGAIN AIC_PARENS(__VA_ARGS__))
#define AIC_WORDS_AGAIN() AIC_WORDS
#define AIC_PARENS ()
#define AIC_RESCAN(...) __VA_ARGS__
#define AIC_RESCAN_4(...) AIC_RESCAN(AIC_RESCAN(AIC_RESCAN(AIC_RESCAN(__VA_ARGS__))))
#define AIC_RESCAN_16(...) AIC_RESCAN_4(AIC_RESCAN_4(AIC_RESCAN_4(AIC_RESCAN_4(__VA_ARGS__))))
#define AIC_MESSAGE(...) ((const uint64_t[]){AIC_RESCAN_16(AIC_WORDS(__VA_ARGS__))})
#define AIC_COUNTED(message) (message), sizeof(message) / sizeof(uint64_t)

#define aic_print(...) aic_print_message(AIC_COUNTED(AIC_MESSAGE(__VA_ARGS__)))
#define aic_raise(kind, is_warning, ...) \
    aic_raise_message(kind, is_warning, AIC_COUNTED(AIC_MESSAGE(__VA_ARGS__)))
#undef printf
#define printf aic_print
#endif

/* AIC_FAIL(CAPACITY, "needs %u bytes", bytes) ends the run with a finding of that kind. */
#define AIC_FAIL(kind, ...) (aic_raise(AIC_KIND_##kind, false, __VA_ARGS__), __builtin_trap())
#define AIC_WARN(kind, ...) aic_raise(AIC_KIND_##kind, true, __VA_ARGS__)
#define AIC_UNSUPPORTED(what) AIC_FAIL(ILLEGAL, "%s is not supported", what)

/* Declares a builtin that the hardware has and the model lacks. Calling it ends the run. */
#ifdef __cplusplus
#define AIC_NOT_MODELLED(name)                                                   \
    template <typename... Operands> AIC_API uint64_t name(const Operands &...) { \
        AIC_UNSUPPORTED(#name);                                                  \
    }
#else
#define AIC_NOT_MODELLED(name)
#endif

/* The optional message is a printf format and its arguments. */
#define AIC_ASSERT(condition, ...)                                                         \
    (__builtin_expect(!(condition), 0) ? (__VA_OPT__(aic_print(__VA_ARGS__), ) AIC_FAIL(   \
                                             ASSERT, "assertion `%s` failed", #condition)) \
                                       : (void)0)

#endif
