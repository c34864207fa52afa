/* Tiling structs in an operator's host code. They are laid out as register/tilingdata_base.h has
 * them, and also describe themselves, since the kernel is compiled without the host's headers. */
#ifndef AICSIM_OPERATOR_TILING_DATA_H
#define AICSIM_OPERATOR_TILING_DATA_H

/* The library's own structs stay plain. */
#include "kernel_tiling/kernel_tiling.h"
#include "operator/registry.h"

#include <type_traits>

namespace aicsim {

struct tiling_field {
    const char *type, *name;
    size_t count; /* 0 unless it is an array */
    bool is_struct;
};

/* These two return a value so that they can initialise a static variable. */
bool describe_field(const char *owner, const tiling_field &field);
bool add_tiling_struct(const char *operator_type, const char *name);

void save_tiling(const void *data, size_t bytes, void *buffer, size_t capacity);
/* A struct can be told to live in a buffer. It is copied there at its end, or that of the tiling.
 */
void bind_tiling(const void *data, size_t bytes, void *buffer);
void unbind_tiling(const void *data, size_t bytes);
/* The vendor's struct is a handle to a buffer, so a field set in a copy is set in its original. */
void copy_tiling(void *copy, const void *original, size_t bytes);
void set_in_original(const void *field, size_t bytes);

/* The kernel lacks the host's aliases and enumerations. */
template <typename T> constexpr const char *field_type(const char *as_written) {
    constexpr const char *integers[2][4] = {{"uint8_t", "uint16_t", "uint32_t", "uint64_t"},
                                            {"int8_t", "int16_t", "int32_t", "int64_t"}};
    if constexpr (std::is_enum_v<T>)
        return field_type<std::underlying_type_t<T>>(as_written);
    else if constexpr (std::is_same_v<T, bool>)
        return "bool";
    else if constexpr (std::is_integral_v<T>)
        return integers[std::is_signed_v<T>][__builtin_ctz(sizeof(T))];
    else
        return std::is_same_v<T, float> ? "float" : as_written;
}

} // namespace aicsim

namespace optiling {
/* The vendor's base class of tiling structs. Ours must stay plain, so they convert to it. */
struct TilingDef {
    const void *aic_data;
    size_t aic_bytes;
    size_t GetDataSize() const { return aic_bytes; }
    void SaveToBuffer(void *buffer, size_t capacity) const {
        aicsim::save_tiling(aic_data, aic_bytes, buffer, capacity);
    }
};
} // namespace optiling

#undef BEGIN_TILING_DATA_DEF
#define BEGIN_TILING_DATA_DEF(name)                                    \
    struct alignas(8) name {                                           \
        static constexpr const char *aic_name = #name;                 \
        name() = default;                                              \
        name(const name &original) {                                   \
            *this = original;                                          \
        }                                                              \
        name &operator=(const name &original) {                        \
            aicsim::copy_tiling(this, &original, sizeof(name));        \
            return *this;                                              \
        }                                                              \
        ~name() {                                                      \
            aicsim::unbind_tiling(this, sizeof(name));                 \
        }                                                              \
        operator optiling::TilingDef &() const {                       \
            static optiling::TilingDef base;                           \
            return base = {this, sizeof(name)};                        \
        }                                                              \
        static constexpr size_t GetDataSize() {                        \
            return sizeof(name);                                       \
        }                                                              \
        void SetDataPtr(void *buffer) {                                \
            aicsim::bind_tiling(this, sizeof(name), buffer);           \
        }                                                              \
        void SaveToBuffer(void *buffer, size_t capacity) const {       \
            aicsim::save_tiling(this, sizeof(name), buffer, capacity); \
        }

#undef AIC_DESCRIBE_FIELD
#define AIC_DESCRIBE_FIELD(type, name, count, is_struct)              \
    static inline const bool aic_has_##name = aicsim::describe_field( \
        aic_name, {aicsim::field_type<type>(#type), #name, (size_t)(count), is_struct});

#undef AIC_FIELD_WAS_SET
#define AIC_FIELD_WAS_SET(name)             \
    if (!__builtin_is_constant_evaluated()) \
    aicsim::set_in_original(&name, sizeof(name))

#undef REGISTER_TILING_DATA_CLASS
#define REGISTER_TILING_DATA_CLASS(type, name)                      \
    static const bool AIC_UNIQUE(aic_tiling_struct_, __COUNTER__) = \
        aicsim::add_tiling_struct(#type, name::aic_name);

#endif
