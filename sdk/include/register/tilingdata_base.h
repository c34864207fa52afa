/* Tiling structs that an operator declares with macros. Host and kernel share one plain struct. */
#ifndef AICSIM_REGISTER_TILINGDATA_BASE_H
#define AICSIM_REGISTER_TILINGDATA_BASE_H

#include <stddef.h>
#include <stdint.h>

/* The runtime passes tiling data in whole 8-byte words, and nested structs start on one. */
#define BEGIN_TILING_DATA_DEF(name)                                        \
    struct alignas(8) name {                                               \
        static constexpr size_t GetDataSize() {                            \
            return sizeof(name);                                           \
        }                                                                  \
        constexpr void SaveToBuffer(void *buffer, size_t capacity) const { \
            if (capacity >= sizeof(name))                                  \
                __builtin_memcpy(buffer, this, sizeof(name));              \
        }
#define END_TILING_DATA_DEF \
    }                       \
    ;

/* For operator/tiling_data.h. */
#define AIC_DESCRIBE_FIELD(type, name, count, is_struct)
#define AIC_FIELD_WAS_SET(name)

#define TILING_DATA_FIELD_DEF(type, name)    \
    AIC_DESCRIBE_FIELD(type, name, 0, false) \
    type name = {};                          \
    constexpr void set_##name(type value) {  \
        name = value;                        \
        AIC_FIELD_WAS_SET(name);             \
    }                                        \
    constexpr type get_##name() const {      \
        return name;                         \
    }

#define TILING_DATA_FIELD_DEF_ARR(type, count, name) \
    AIC_DESCRIBE_FIELD(type, name, count, false)     \
    type name[count] = {};                           \
    constexpr void set_##name(const type *values) {  \
        for (size_t i = 0; i < (size_t)(count); i++) \
            name[i] = values[i];                     \
        AIC_FIELD_WAS_SET(name);                     \
    }                                                \
    constexpr type *get_##name() {                   \
        return name;                                 \
    }

#define TILING_DATA_FIELD_DEF_STRUCT(type, name) \
    AIC_DESCRIBE_FIELD(type, name, 0, true) alignas(8) type name = {};

#define REGISTER_TILING_DATA_CLASS(operator_name, name)

#endif
