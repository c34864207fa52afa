/* The hardware orders the loads and stores of one register, which to the programmer is one
 * variable. aicsim-cc offers a number to each object that vector code declares, and these give it
 * to those that are registers. The elements of an array each get their own. */
#ifndef AICSIM_VARIABLES_H
#define AICSIM_VARIABLES_H

#include "aicsim/register.h"

#ifdef AIC_HAS_REGISTERS

/* Apart from the numbers that constructors give, and from each other's elements. */
#define AIC_VARIABLE(number, element) (-((int64_t)(number) * 256 + (element)))

#ifdef __cplusplus
#define AIC_NUMBERING __attribute__((always_inline)) constexpr

template <typename T> AIC_NUMBERING void aic_number_next(T &object, int64_t &variable);

/* Clang calls this for each member, and gives a class or an array by its address, as "*%p". */
template <typename... Rest>
AIC_NUMBERING void aic_number_member(int64_t *, const char *, Rest...) {}
template <typename T>
AIC_NUMBERING void aic_number_member(int64_t *variable, const char *format, const char *,
                                     const char *, const char *, T *member) {
    if constexpr (__is_class(T) || __is_array(T))
        if (__builtin_strchr(format, '*'))
            aic_number_next(*member, *variable);
}

template <typename T> AIC_NUMBERING void aic_set_variable(T &object, int64_t &variable, long) {
    if constexpr (__is_class(T) && !__is_const(T))
        __builtin_dump_struct(&object, aic_number_member, &variable);
}

template <typename T, aic_bits T::* = &T::bits>
AIC_NUMBERING auto aic_set_variable(T &object, int64_t &variable, int)
    -> decltype(void(object.variable = variable)) {
    object.variable = variable--;
}

/* A RegTensor is one variable, even if it takes two registers. */
template <typename T, typename = typename T::RegType>
AIC_NUMBERING auto aic_set_variable(T &object, int64_t &variable, int)
    -> decltype(void(object.reg[0].variable = variable)) {
    for (auto &part : object.reg)
        part.variable = variable;
    variable--;
}

template <typename T> AIC_NUMBERING void aic_number_next(T &object, int64_t &variable) {
    if constexpr (sizeof(T) < AIC_VREG_BYTES)
        return;
    else if constexpr (!__is_array(T))
        aic_set_variable(object, variable, 0);
    else if constexpr (sizeof *object >= AIC_VREG_BYTES)
#pragma unroll
        for (auto &element : object)
            aic_number_next(element, variable);
}

template <typename T> AIC_NUMBERING void aic_number_variable(T &object, int number) {
    int64_t variable = AIC_VARIABLE(number, 0);
    aic_number_next(object, variable);
}
#else
/* For an object with an initialiser, whose exact type must say that it is a register. */
AIC_API void aic_number_variable(const volatile AIC_ANY void *object, int number) {
    (void)object, (void)number;
}
#define AIC_NUMBERED(type)                                       \
    AIC_API void aic_number_variable(type *object, int number) { \
        object->variable = AIC_VARIABLE(number, 0);              \
    }
#define AIC_NUMBERED_VECTOR(T) AIC_NUMBERED(vector_##T)
#ifndef __AICSIM_VENDOR_HEADERS__
AIC_VECTOR_ELEMENTS(AIC_NUMBERED_VECTOR)
#endif
AIC_NUMBERED(vector_bool)

/* For an object that holds nothing yet. Registers are as aligned as they are large, so this reaches
 * each of those that arrays and structs hold. */
AIC_API void aic_number_variables(const volatile AIC_ANY void *object, size_t bytes,
                                  size_t alignment, int number) {
    if (alignment != sizeof(vector_bool))
        return;
#pragma unroll
    for (size_t i = 0; i < bytes / sizeof(vector_bool); i++)
        ((vector_bool *)object)[i].variable = AIC_VARIABLE(number, i);
}
#endif

#endif
#endif
