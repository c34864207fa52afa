/* Type traits, and the small standard library Std. */
#ifndef AICSIM_ASCENDC_CORE_TRAITS_H
#define AICSIM_ASCENDC_CORE_TRAITS_H

#include "c_api/system.h"

#include <type_traits>

namespace AscendC {
namespace Std {

using std::add_const, std::add_const_t, std::add_cv, std::add_cv_t, std::add_lvalue_reference,
    std::add_lvalue_reference_t, std::add_pointer, std::add_pointer_t, std::add_rvalue_reference,
    std::add_rvalue_reference_t, std::add_volatile, std::add_volatile_t;
using std::bool_constant, std::conditional, std::conditional_t, std::decay, std::decay_t,
    std::declval, std::enable_if, std::enable_if_t, std::false_type, std::true_type, std::void_t;
using std::is_array, std::is_array_v, std::is_base_of, std::is_base_of_v, std::is_const,
    std::is_const_v, std::is_convertible, std::is_convertible_v, std::is_pointer, std::is_pointer_v,
    std::is_reference, std::is_reference_v, std::is_same, std::is_same_v, std::is_signed,
    std::is_signed_v, std::is_unsigned, std::is_unsigned_v, std::is_void, std::is_void_v;
using std::remove_const, std::remove_const_t, std::remove_cv, std::remove_cv_t, std::remove_pointer,
    std::remove_pointer_t, std::remove_reference, std::remove_reference_t, std::remove_volatile,
    std::remove_volatile_t;

template <typename T> using remove_cvref_t = remove_cv_t<remove_reference_t<T>>;

/* A type of our own, so that lookup finds its arithmetic. That of two Ints gives an Int. */
template <typename T, T number> struct integral_constant : std::integral_constant<T, number> {
    using type = integral_constant;
};
template <size_t value> using Int = integral_constant<size_t, value>;

#define AIC_INT_ARITHMETIC(op)                                                          \
    template <size_t a, size_t b> constexpr Int<(a op b)> operator op(Int<a>, Int<b>) { \
        return {};                                                                      \
    }
AIC_INT_ARITHMETIC(+)
AIC_INT_ARITHMETIC(-)
AIC_INT_ARITHMETIC(*)
AIC_INT_ARITHMETIC(/)
AIC_INT_ARITHMETIC(%)
#undef AIC_INT_ARITHMETIC

template <typename T> struct is_integral : std::is_integral<T> {};
template <typename T, T number> struct is_integral<integral_constant<T, number>> : true_type {};
template <typename T> constexpr bool is_integral_v = is_integral<T>::value;

template <auto number, typename T, typename = remove_cvref_t<T>> struct is_constant : false_type {};
template <auto number, typename T, typename U, U own>
struct is_constant<number, T, integral_constant<U, own>> : bool_constant<own == number> {};

template <typename T, T value, T... set> constexpr bool is_one_of_value_v = ((value == set) || ...);
template <typename T, T value, T... set>
struct is_one_of_value : bool_constant<is_one_of_value_v<T, value, set...>> {};

struct ignore_t {
    template <typename... Any> constexpr ignore_t(const Any &...) {}
};
inline constexpr ignore_t ignore;

template <typename T, typename... Set> constexpr bool is_one_of_v = (is_same_v<T, Set> || ...);
template <typename T, typename... Set> using is_one_of = bool_constant<is_one_of_v<T, Set...>>;

template <typename T>
constexpr bool is_floating_point_v =
    is_one_of_v<remove_cv_t<T>, half, bfloat16_t, float, double, long double>;
template <typename T> struct is_floating_point : bool_constant<is_floating_point_v<T>> {};

template <typename T, T... values> struct IntegerSequence {
    static constexpr size_t size() { return sizeof...(values); }
};
template <size_t... indices> using index_sequence = IntegerSequence<size_t, indices...>;
template <size_t count>
using make_index_sequence = __make_integer_seq<IntegerSequence, size_t, count>;

template <typename T> constexpr remove_reference_t<T> &&move(T &&value) {
    return static_cast<remove_reference_t<T> &&>(value);
}

template <typename T> constexpr T &&forward(remove_reference_t<T> &value) {
    return static_cast<T &&>(value);
}

template <typename... Elements> struct tuple {};
template <typename Head, typename... Tail> struct tuple<Head, Tail...> {
    constexpr tuple() : head(), tail() {}
    constexpr tuple(const Head &first, const Tail &...rest) : head(first), tail(rest...) {}
    template <typename Other, typename... Others>
    constexpr tuple(const tuple<Other, Others...> &other) : head(other.head), tail(other.tail) {}

    Head head;
    tuple<Tail...> tail;
};

template <typename T> struct is_tuple : false_type {};
template <typename... Elements> struct is_tuple<tuple<Elements...>> : true_type {};
template <typename T> constexpr bool is_tuple_v = is_tuple<remove_cvref_t<T>>::value;

template <typename T> struct tuple_size;
template <typename... Elements> struct tuple_size<tuple<Elements...>> : Int<sizeof...(Elements)> {};
template <typename T> constexpr size_t tuple_size_v = tuple_size<remove_cvref_t<T>>::value;

template <size_t index, typename T> struct tuple_element;
template <size_t index, typename... Elements> struct tuple_element<index, tuple<Elements...>> {
    using type = __type_pack_element<index, Elements...>;
};

template <size_t index, typename Tuple, enable_if_t<is_tuple_v<Tuple>, int> = 0>
constexpr auto &get(Tuple &&elements) {
    if constexpr (index == 0)
        return elements.head;
    else
        return Std::get<index - 1>(elements.tail);
}

template <typename... Elements> constexpr tuple<Elements...> make_tuple(Elements... elements) {
    return {elements...};
}

template <typename T, typename U> constexpr auto min(const T &a, const U &b) {
    return b < a ? b : a;
}

template <typename T, typename U> constexpr auto max(const T &a, const U &b) {
    return a < b ? b : a;
}

template <typename T, typename U> constexpr auto ceil_division(const T &count, const U &unit) {
    return (count + unit - 1) / unit;
}

template <typename T, typename U> constexpr auto ceil_align(const T &count, const U &unit) {
    return ceil_division(count, unit) * unit;
}

template <typename T> constexpr T abs(T value) {
    return value <= T(0) ? T(0) - value : value;
}

template <typename T> AIC_API T sqrt(T value) {
    if constexpr (is_integral_v<T> || sizeof(T) == sizeof(double))
        return static_cast<T>(__builtin_sqrt(static_cast<double>(value)));
    else
        return static_cast<T>(__builtin_sqrtf(static_cast<float>(value)));
}

} // namespace Std

using TrueType = std::true_type;
using FalseType = std::false_type;
template <typename T, typename U> struct IsSameType : std::is_same<T, U> {};
template <bool condition, typename If, typename Else>
struct Conditional : std::conditional<condition, If, Else> {};

template <typename T, typename... Set> constexpr bool SupportType() {
    return Std::is_one_of_v<T, Set...>;
}

template <typename T, size_t... sizes> constexpr bool SupportBytes() {
    return ((sizeof(T) == sizes) || ...);
}

template <typename T> constexpr bool IsHalfByteDataType() {
    return Std::is_one_of_v<std::remove_cv_t<T>, int4b_t, fp4x2_e2m1_t, fp4x2_e1m2_t>;
}

template <typename T> struct Complex {
    using EleType = T;
    Complex() = default;
    constexpr Complex(T real, T imag = T(0)) : real(real), imag(imag) {}
    template <typename U, std::enable_if_t<std::is_arithmetic_v<U>, int> = 0>
    constexpr Complex(U real) : real(static_cast<T>(real)), imag(0) {}

    T real, imag;
};

} // namespace AscendC

/* Kernels for older architectures define these names themselves. */
#if AIC_ARCH != 2201
using complex32 = AscendC::Complex<half>;
using complex64 = AscendC::Complex<float>;
#endif

/* What the headers keep to themselves. */
namespace aicsim {

template <typename To, typename From> constexpr To bit_cast(const From &from) {
    return __builtin_bit_cast(To, from);
}

/* The unsigned integer as wide as T. */
template <typename T>
using Bits =
    std::conditional_t<sizeof(T) == 1, uint8_t,
                       std::conditional_t<sizeof(T) == 2, uint16_t,
                                          std::conditional_t<sizeof(T) == 4, uint32_t, uint64_t>>>;

/* Tensors of the 4-bit types count single elements, two to a byte. */
template <typename T, typename Count> constexpr Count bytes_of(Count elements) {
    return AscendC::IsHalfByteDataType<T>() ? elements / 2 : elements * Count(sizeof(T));
}

template <typename T, typename Count> constexpr Count elements_in(Count bytes) {
    return AscendC::IsHalfByteDataType<T>() ? bytes * 2 : bytes / Count(sizeof(T));
}

} // namespace aicsim

#endif
