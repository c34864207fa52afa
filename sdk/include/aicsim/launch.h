/* What the launches that aicsim-cc writes into host code need. */
#ifndef AICSIM_LAUNCH_H
#define AICSIM_LAUNCH_H

#include <stddef.h>
#include <stdint.h>

/* A void pointer that a launch passes for a pointer of any type. */
struct aic_any_pointer {
    void *address;
    template <typename T> operator T *() const { return (T *)address; }
};

/* How a C header spells a type. */
struct aic_type_name {
    char text[16];
};

/* How an aclrtlaunch_ function takes an argument of type T. All but these go by their address. */
template <typename T> struct aic_passed {
    using passed = const void *;
    static constexpr aic_type_name name = {"const void *"};
    static T take(passed address) { return *static_cast<const T *>(address); }
};
template <typename T> struct aic_passed<T *> {
    using passed = void *;
    static constexpr aic_type_name name = {"void *"};
    static T *take(passed address) { return (T *)address; }
};
#define AIC_PASSED_AS_IT_IS(T, spelling)                   \
    template <> struct aic_passed<T> {                     \
        using passed = T;                                  \
        static constexpr aic_type_name name = {#spelling}; \
        static T take(T value) {                           \
            return value;                                  \
        }                                                  \
    };
AIC_PASSED_AS_IT_IS(bool, bool)
AIC_PASSED_AS_IT_IS(char, char)
AIC_PASSED_AS_IT_IS(int8_t, int8_t)
AIC_PASSED_AS_IT_IS(uint8_t, uint8_t)
AIC_PASSED_AS_IT_IS(int16_t, int16_t)
AIC_PASSED_AS_IT_IS(uint16_t, uint16_t)
AIC_PASSED_AS_IT_IS(int32_t, int32_t)
AIC_PASSED_AS_IT_IS(uint32_t, uint32_t)
AIC_PASSED_AS_IT_IS(int64_t, int64_t)
AIC_PASSED_AS_IT_IS(uint64_t, uint64_t)
AIC_PASSED_AS_IT_IS(long long, int64_t)
AIC_PASSED_AS_IT_IS(unsigned long long, uint64_t)
AIC_PASSED_AS_IT_IS(float, float)
AIC_PASSED_AS_IT_IS(double, double)
#undef AIC_PASSED_AS_IT_IS

template <typename Kernel, size_t index> struct aic_stub_parameter;
template <size_t index, typename... Parameters>
struct aic_stub_parameter<void (*)(Parameters...), index>
    : aic_passed<__type_pack_element<index, Parameters...>> {};

#endif
