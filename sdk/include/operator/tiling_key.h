/* A template kernel's parameters in its host code, which packs their values into the tiling key. */
#ifndef AICSIM_OPERATOR_TILING_KEY_H
#define AICSIM_OPERATOR_TILING_KEY_H

#include "operator/registry.h"

namespace aicsim {

struct key_field {
    enum { number, type, choice, shared_cores, cores, tiling_struct } kind;
    const char *name;
    unsigned bits;
    /* Of a choice: its mode, then any number of ranges with their count first, then any values. */
    std::initializer_list<uint64_t> values;
};
using key_fields = std::initializer_list<key_field>;

struct key_layout {
    const char *operator_type;
    key_fields fields;
};

/* Lists the combinations that the kernel is built for, by the two calls that follow. */
using key_selection = void();
void begin_combination();
int select(decltype(key_field::kind) kind, const char *name,
           std::initializer_list<uint64_t> values);

/* It returns a value so that it can initialise a static variable. */
bool add_key_layout(const key_layout *layout);
uint64_t encode_key(const key_layout &layout, key_selection &selection,
                    std::initializer_list<uint64_t> values);

} // namespace aicsim

#define AIC_KEY_FIELD(kind, name, bits, ...)    \
    {                                           \
        aicsim::key_field::kind, #name, bits, { \
            __VA_ARGS__                         \
        }                                       \
    }
#define ASCENDC_TPL_DTYPE_DECL(name, ...) AIC_KEY_FIELD(number, name, 8, __VA_ARGS__)
#define ASCENDC_TPL_DATATYPE_DECL(name, ...) AIC_KEY_FIELD(type, name, 8, __VA_ARGS__)
#define ASCENDC_TPL_FORMAT_DECL ASCENDC_TPL_DTYPE_DECL
#define ASCENDC_TPL_KERNEL_TYPE_DECL(name, ...) AIC_KEY_FIELD(shared_cores, name, 8, __VA_ARGS__)
#define ASCENDC_TPL_BOOL_DECL(name, ...) AIC_KEY_FIELD(number, name, 1, __VA_ARGS__)
#define ASCENDC_TPL_UINT_DECL(name, bits, ...) AIC_KEY_FIELD(choice, name, bits, __VA_ARGS__)

/* The vendor's build reads a selection as text, and so operators have ones with commas that are
 * missing or spare, or with semicolons. These terms add up to statements in all those ways. */
#define AIC_SELECTED(kind, name, ...) +aicsim::select(aicsim::key_field::kind, name, {__VA_ARGS__})
#define ASCENDC_TPL_DTYPE_SEL(name, ...) AIC_SELECTED(number, #name, __VA_ARGS__)
#define ASCENDC_TPL_DATATYPE_SEL ASCENDC_TPL_DTYPE_SEL
#define ASCENDC_TPL_FORMAT_SEL ASCENDC_TPL_DTYPE_SEL
#define ASCENDC_TPL_SHARED_KERNEL_TYPE_SEL ASCENDC_TPL_DTYPE_SEL
#define ASCENDC_TPL_BOOL_SEL ASCENDC_TPL_DTYPE_SEL
#define ASCENDC_TPL_UINT_SEL(name, ...) AIC_SELECTED(choice, #name, __VA_ARGS__)
#define ASCENDC_TPL_KERNEL_TYPE_SEL(...) AIC_SELECTED(cores, "", __VA_ARGS__)
#define ASCENDC_TPL_DETERMINISTIC_SEL(...) +0
#define ASCENDC_TPL_TILING_STRUCT_SEL(...) AIC_SELECTED(tiling_struct, #__VA_ARGS__, )
#define ASCENDC_TPL_ARGS_SEL(...) \
    +0;                           \
    aicsim::begin_combination();  \
    __VA_ARGS__ + 0;              \
    +0

#define ASCENDC_TPL_ARGS_DECL(type, ...)                                     \
    static const aicsim::key_layout aic_key_layout = {#type, {__VA_ARGS__}}; \
    static const bool aic_has_key_layout = aicsim::add_key_layout(&aic_key_layout);
#define ASCENDC_TPL_SEL(...)          \
    static void aic_key_selection() { \
        __VA_ARGS__ + 0;              \
    }

#define GET_TPL_TILING_KEY(...) aicsim::encode_key(aic_key_layout, aic_key_selection, {__VA_ARGS__})
#define ASCENDC_TPL_SEL_PARAM(context, ...)                       \
    do {                                                          \
        (context)->SetTilingKey(GET_TPL_TILING_KEY(__VA_ARGS__)); \
    } while (0)

#endif
