/* Prints arrays from a kernel. C++ only. */
#ifndef AICSIM_DUMP_H
#define AICSIM_DUMP_H

#include "builtins/builtins.h"

#include <type_traits>

namespace aicsim {

/* The fields of a quantisation word that the fixpipe buffer shows. */
constexpr uint64_t kQuantisationBits = 0x00007fe0ffffe0ff;

template <typename T> constexpr const char *type_name() {
    constexpr const char *names[] = {"other",       "float32",       "float16",     "bfloat16",
                                     "int8",        "uint8",         "int16",       "uint16",
                                     "int32",       "uint32",        "int64",       "uint64",
                                     "int4",        "float8_e4m3fn", "float8_e5m2", "hifloat8",
                                     "float8_e8m0", "float4_e2m1",   "float4_e1m2"};
    static_assert(sizeof names / sizeof *names == AIC_TYPE_COUNT);
    return std::is_same_v<T, bool> ? "bool" : names[AIC_TYPE_OF(T)];
}

template <typename T> AIC_API void print_element(T value) {
    if constexpr (std::is_unsigned_v<T>)
        aic_print("%lu", value);
    else if constexpr (std::is_integral_v<T>)
        aic_print("%ld", value);
#ifdef __AICSIM_VENDOR_HEADERS__
    else if constexpr (std::is_class_v<T>)
        aic_print("0x%02lx", AIC_BITS(value));
    else
        aic_print("%f", value);
#else
    else
        aic_print("%f", to_float(value));
#endif
}

constexpr const char *place_name(uint64_t address) {
    constexpr const char *buffers[] = {"UB", "L1", "L0A", "L0B", "L0C", "BIAS", "FIXBUF"};
    uint64_t buffer = address >> AIC_WINDOW_BITS;
    return AIC_IS_GM(address) ? "GM" : buffer <= AIC_FB ? buffers[buffer] : "stack";
}

/* A barrier that gives the checker no order, since a kernel must be right without its dumps. */
AIC_API void wait_to_inspect() {
    AIC_ISSUE(barrier, AIC_NONE, AIC_NONE, AIC_INSPECT, .pipe = AIC_PIPE_ALL);
}

/* Prints `count` elements once the core's earlier work is done, `row` to a line unless that is 0.
 */
template <typename T>
__aicore__ void dump(const AIC_ANY T *elements, uint32_t label, uint32_t count, uint32_t row = 0) {
    if (!AIC_PRINTS)
        return;
    uint64_t address = AIC_GLOBAL(elements);
    bool is_global = AIC_IS_GM(address);
    aic_print("DumpTensor: desc=%u, addr=%lx, data_type=%s, position=%s, dump_size=%u\n[", label,
              is_global ? address : AIC_OFFSET(address), type_name<T>(), place_name(address),
              count);
    wait_to_inspect();
    for (uint32_t i = 0; i < count; i++) {
        if (i > 0)
            aic_print(row && i % row == 0 ? ",\n " : ", ");
        uint64_t bits = 0;
        AIC_MARKED_LOAD(bits, elements + i, sizeof(T), AIC_INSPECT);
        if (address >> AIC_WINDOW_BITS == AIC_FB && sizeof(T) == sizeof(uint64_t))
            bits &= kQuantisationBits;
        T element;
        __builtin_memcpy((void *)&element, &bits, sizeof element);
        print_element(element);
    }
    aic_print("]\n");
    wait_to_inspect();
}

} // namespace aicsim

template <typename T>
AIC_API void asc_dump(const AIC_ANY T *elements, uint32_t label, uint32_t count) {
    aicsim::dump(elements, label, count);
}

template <typename T>
AIC_API void asc_dump_gm(const AIC_ANY T *elements, uint32_t label, uint32_t count) {
    aicsim::dump(elements, label, count);
}

/* These name the buffer, so they also take a bare offset such as LocalTensor::GetPhyAddr gives. */
#define AIC_DUMP_FUNCTION(name, buffer)                                                     \
    template <typename T>                                                                   \
    AIC_API void name(const AIC_ANY T *elements, uint32_t label, uint32_t count) {          \
        aicsim::dump((const T *)(AIC_WINDOW(buffer) + AIC_OFFSET(elements)), label, count); \
    }
AIC_DUMP_FUNCTION(asc_dump_ubuf, AIC_UB)
AIC_DUMP_FUNCTION(asc_dump_l1buf, AIC_L1)
AIC_DUMP_FUNCTION(asc_dump_cbuf, AIC_L0C)
#undef AIC_DUMP_FUNCTION

AIC_API void asc_time_stamp(uint32_t label) {
    aic_print("time stamp %u: %ld\n", label, get_sys_cnt());
}

/* These steer the vendor's profiler. Our reports always cover the whole run. */
AIC_API void asc_prof_start(void) {}
AIC_API void asc_prof_stop(void) {}
#ifdef __cplusplus
template <pipe_t = PIPE_S> AIC_API void asc_mark_stamp(uint16_t) {}
template <pipe_t, uint16_t> AIC_API void asc_mark_stamp() {}
#endif

#endif
