/* assert, which in device code ends the run with a finding, and takes an optional message as for
 * printf. Like the system's, this header may be included again with another NDEBUG. */
#if __has_include_next(<assert.h>)
#include_next <assert.h>
#endif

#ifdef __AICSIM__
#include "c_api/system/debug.h"

#if !defined(__cplusplus) && !defined(static_assert)
#define static_assert _Static_assert
#endif

#if defined(__cplusplus) && !defined(AICSIM_ASSERT_H)
#define AICSIM_ASSERT_H
extern "C" void __assert_fail(const char *, const char *, unsigned, const char *) noexcept;

template <typename... Message>
void aic_assertion_failed(const char *condition, const char *file, unsigned line,
                          const char *function, Message...) {
    __assert_fail(condition, file, line, function);
}

template <typename... Message>
AIC_API void aic_assertion_failed(const char *condition, const char *, unsigned, const char *,
                                  Message... message) {
    if constexpr (sizeof...(message) > 0)
        aic_print(message...);
    AIC_FAIL(ASSERT, "assertion `%s` failed", condition);
}
#endif

#if defined(NDEBUG)
#undef assert
#define assert(...) ((void)0)
#elif defined(__cplusplus)
#undef assert
#define assert(condition, ...)                                          \
    ((condition) ? (void)0                                              \
                 : aic_assertion_failed(#condition, __FILE__, __LINE__, \
                                        __func__ __VA_OPT__(, __VA_ARGS__)))
#elif defined(AIC_DEVICE_PASS)
#undef assert
#define assert AIC_ASSERT
#endif

#endif
