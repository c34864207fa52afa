/* Declares the template parameters of an operator's kernel, and how a tiling key packs them: from
 * the lowest bits up, each as its value, or for a UINT as its place among the declared values. */
#ifndef AICSIM_TEMPLATE_ARGUMENT_H
#define AICSIM_TEMPLATE_ARGUMENT_H

#include "graph/numbers.h"

#ifndef AIC_OPERATOR_HOST
#include "kernel_type.h"
#endif

#include <stdint.h>
#include <stdio.h>

enum {
#define AIC_TPL_NUMBER(name, number, bits, type) C_DT_##name = number,
    AIC_DATA_TYPES(AIC_TPL_NUMBER)
#undef AIC_TPL_NUMBER
};
enum {
#define AIC_TPL_NUMBER(name) C_FORMAT_##name,
    AIC_FORMATS(AIC_TPL_NUMBER)
#undef AIC_TPL_NUMBER
};
enum { ASCENDC_TPL_UI_RANGE, ASCENDC_TPL_UI_LIST, ASCENDC_TPL_UI_MIX };

/* The reference gives only their order. Public operators' keys hold 6 for MIX_AIC_1_1. */
enum {
    ASCENDC_TPL_AIV_ONLY = 2,
    ASCENDC_TPL_AIC_ONLY,
    ASCENDC_TPL_MIX_AIV_1_0,
    ASCENDC_TPL_MIX_AIC_1_0,
    ASCENDC_TPL_MIX_AIC_1_1,
    ASCENDC_TPL_MIX_AIC_1_2,
    ASCENDC_TPL_AICORE,
    ASCENDC_TPL_VECTORCORE,
    ASCENDC_TPL_MIX_AICORE,
    ASCENDC_TPL_MIX_VECTOR_CORE
};

/* Macros, since operators define them too, before this header or after it. */
#define ASCENDC_TPL_1_BW 1
#define ASCENDC_TPL_2_BW 2
#define ASCENDC_TPL_4_BW 4
#define ASCENDC_TPL_8_BW 8

/* "From input n": the key holds the type or format all the same. */
#define ASCENDC_TPL_INPUT(index) (0x10000 + (index))
#define ASCENDC_TPL_OUTPUT(index) (0x20000 + (index))

#ifdef AIC_OPERATOR_HOST
#include "operator/tiling_key.h"
#else

namespace aicsim {

enum class tpl_kind { number, type, choice };

struct tpl_parameter {
    static constexpr size_t kMostValues = 512;

    tpl_kind kind;
    unsigned bits;
    /* Of a choice: its mode, then any number of ranges with their count first, then any values. */
    uint64_t declared[kMostValues];
    unsigned declared_count;
};

template <size_t count>
constexpr tpl_parameter tpl_choice(unsigned bits, const uint64_t (&values)[count]) {
    tpl_parameter parameter = {tpl_kind::choice, bits, {}, count};
    for (size_t i = 0; i < count; i++)
        parameter.declared[i] = values[i];
    return parameter;
}

constexpr bool tpl_chosen(const tpl_parameter &parameter, uint64_t place, uint64_t &value) {
    const uint64_t *at = parameter.declared, *end = at + parameter.declared_count;
    for (uint64_t ranges = *at++ == ASCENDC_TPL_UI_LIST ? 0 : *at++; ranges > 0;
         ranges--, at += 2) {
        value = at[0] + place;
        if (value <= at[1])
            return true;
        place -= at[1] - at[0] + 1;
    }
    value = at + place < end ? at[place] : 0;
    return at + place < end;
}

constexpr const char *tpl_type_name(uint64_t number) {
#define AIC_TPL_NAME(name, its_number, bits, type) number == its_number ? #type:
    return AIC_DATA_TYPES(AIC_TPL_NAME) nullptr;
#undef AIC_TPL_NAME
}

/* Prints the template arguments that a key stands for, or ends with '?' if it is none. A job runs
 * this to learn which kernel to instantiate. */
template <size_t count>
__aicore__ void tpl_print_arguments(const tpl_parameter (&parameters)[count], uint64_t key) {
    for (const tpl_parameter &parameter : parameters) {
        uint64_t value = parameter.bits < 64 ? key & ((1UL << parameter.bits) - 1) : key;
        key = parameter.bits < 64 ? key >> parameter.bits : 0;
        const char *comma = &parameter == parameters ? "" : ", ";
        if (parameter.kind == tpl_kind::type && tpl_type_name(value))
            printf("%s%s", comma, tpl_type_name(value));
        else if (parameter.kind == tpl_kind::number ||
                 (parameter.kind == tpl_kind::choice && tpl_chosen(parameter, value, value)))
            printf("%s%lu", comma, value);
        else
            key = UINT64_MAX;
    }
    if (key)
        printf("?");
}

} // namespace aicsim

template <int number> struct TypeFromId {
    using type = void;
};
#define AIC_TPL_TYPE(name, type_)                \
    template <> struct TypeFromId<C_DT_##name> { \
        using type = type_;                      \
    };
/* clang-format off */
AIC_TPL_TYPE(FLOAT, float) AIC_TPL_TYPE(FLOAT16, half) AIC_TPL_TYPE(BF16, bfloat16_t)
AIC_TPL_TYPE(INT8, int8_t) AIC_TPL_TYPE(INT16, int16_t) AIC_TPL_TYPE(INT32, int32_t)
AIC_TPL_TYPE(UINT8, uint8_t) AIC_TPL_TYPE(UINT16, uint16_t) AIC_TPL_TYPE(UINT32, uint32_t)
AIC_TPL_TYPE(INT64, int64_t) AIC_TPL_TYPE(UINT64, uint64_t) AIC_TPL_TYPE(BOOL, bool)
/* clang-format on */
#undef AIC_TPL_TYPE

#define AIC_TPL_PLAIN(kind, bits) aicsim::tpl_parameter{aicsim::tpl_kind::kind, bits, {}, 0}
#define ASCENDC_TPL_DTYPE_DECL(name, ...) AIC_TPL_PLAIN(number, 8)
#define ASCENDC_TPL_DATATYPE_DECL(name, ...) AIC_TPL_PLAIN(type, 8)
#define ASCENDC_TPL_FORMAT_DECL(name, ...) AIC_TPL_PLAIN(number, 8)
#define ASCENDC_TPL_KERNEL_TYPE_DECL(name, ...) AIC_TPL_PLAIN(number, 8)
#define ASCENDC_TPL_BOOL_DECL(name, ...) AIC_TPL_PLAIN(number, 1)
#define ASCENDC_TPL_UINT_DECL(name, bits, ...) aicsim::tpl_choice(bits, {__VA_ARGS__})

/* Only to decode a key, since the headers that hold it often have no include guard. */
#ifdef AIC_DECODING_KEY
#define ASCENDC_TPL_ARGS_DECL(operator_name, ...) \
    static constexpr aicsim::tpl_parameter aic_tpl_parameters[] = {__VA_ARGS__};
#else
#define ASCENDC_TPL_ARGS_DECL(...)
#endif

/* It lists the combinations that the vendor's build compiles ahead. A job compiles its own. */
#define ASCENDC_TPL_SEL(...)

#endif
#endif
