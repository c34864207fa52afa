/* Casts. A strip of elements is widened to f32 or i32, which hold it exactly, and then narrowed
 * with one rounding. A strip that cannot go that way is left to aic_convert. */
#include "models/lanes/float.h"
#include "models/lanes/hif8.h"
#include "models/lanes/lanes.h"
#include "models/lanes/words.h"

#include <math.h>

#define STRIP 256
#define EACH_VECTOR(i, count) \
    _Pragma("GCC unroll 2") for (size_t i = 0; i < (count); i += AIC_SIMD_LANES)

typedef struct {
    aic_type to;
    aic_type from;
    aic_rounding rounding;
    aic_saturation saturation;
} cast;

AIC_INLINE aic_vi32 *words_at(const void *array, size_t index) {
    return (aic_vi32 *)((const int32_t *)array + index);
}

static bool load_longs(int32_t *words, const void *src, bool is_signed, size_t count) {
    typedef int32_t half_vector AIC_SIMD_TYPE(AIC_SIMD_BYTES / 2);
    uint64_t least = is_signed ? (uint64_t)INT32_MIN : 0;
    aic_vu64 excess = {0};
    for (size_t i = 0; i < count / (AIC_SIMD_LANES / 2); i++) {
        aic_vu64 longs = ((const aic_vu64 *)src)[i];
        ((half_vector *)words)[i] = __builtin_convertvector(longs, half_vector);
        excess |= longs - least;
    }
    return !aic_mask_bits((aic_vi32)(excess >> (is_signed ? 32 : 31)) != 0);
}

/* Each element in a word, sign-extended for signed integers. False if one needs more. */
static bool load_words(int32_t *restrict words, const uint8_t *restrict src, aic_type type,
                       size_t count) {
    bool is_signed = aic_is_signed_integer(type);
    uint64_t excess = 0;
    if (aic_type_bits(type) == 4) {
        int32_t sign = is_signed ? 8 : 0;
        for (size_t i = 0; i < count / 16 * 8; i++) {
            words[2 * i] = ((src[i] & 15) ^ sign) - sign;
            words[2 * i + 1] = (src[i] >> 4 ^ sign) - sign;
        }
    } else if (aic_type_bits(type) == 8) {
        EACH_VECTOR (i, count)
            *words_at(words, i) = is_signed ? aic_load_i8(src + i) : aic_load_u8(src + i);
    } else if (aic_type_bits(type) == 16) {
        EACH_VECTOR (i, count)
            *words_at(words, i) = is_signed ? aic_load_i16(src + 2 * i) : aic_load_u16(src + 2 * i);
    } else if (aic_type_bits(type) == 32) {
        EACH_VECTOR (i, count) {
            *words_at(words, i) = *words_at(src, i);
            excess |= is_signed ? 0 : aic_mask_bits(*words_at(src, i) < 0);
        }
    } else {
        return load_longs(words, src, is_signed, count);
    }
    return !excess;
}

static void store_words(uint8_t *dst, const int32_t *words, unsigned bits, size_t count) {
    if (bits == 4) {
        for (size_t i = 0; i < count / 16 * 8; i++)
            dst[i] = (words[2 * i] & 15) | (uint32_t)words[2 * i + 1] << 4;
    } else if (bits == 8) {
        EACH_VECTOR (i, count)
            aic_store_low8(dst + i, *words_at(words, i));
    } else if (bits == 16) {
        EACH_VECTOR (i, count)
            aic_store_low16(dst + 2 * i, *words_at(words, i));
    } else if (bits == 32) {
        EACH_VECTOR (i, count)
            *words_at(dst, i) = *words_at(words, i);
    } else {
        for (size_t i = 0; i < count / 16 * 16; i++)
            ((int64_t *)dst)[i] = words[i];
    }
}

static int32_t least_word(aic_type type) {
    if (!aic_is_signed_integer(type))
        return 0;
    return aic_type_bits(type) < 32 ? -(1 << (aic_type_bits(type) - 1)) : INT32_MIN;
}

static int32_t most_word(aic_type type) {
    return aic_type_bits(type) < 32 ? least_word(type) + (1 << aic_type_bits(type)) - 1 : INT32_MAX;
}

static void clamp_words(int32_t *clamped, const int32_t *words, aic_type type, size_t count) {
    int32_t least = least_word(type);
    int32_t most = most_word(type);
    EACH_VECTOR (i, count)
        *words_at(clamped, i) = aic_at_most(aic_at_least(*words_at(words, i), least), most);
}

static void words_to_floats(float *floats, const int32_t *words, aic_rounding rounding,
                            size_t count) {
    EACH_VECTOR (i, count) {
        aic_vi32 x = *words_at(words, i);
        aic_vf32 result = __builtin_convertvector(x, aic_vf32);
        if (rounding > AIC_ROUND_RINT) {
            aic_vu32 magnitude = (aic_vu32)(x ^ (x < 0)) - (aic_vu32)(x < 0);
            aic_vf32 top = __builtin_convertvector((aic_vi32)(magnitude >> 24), aic_vf32);
            aic_vi32 shift = aic_at_least(((aic_vi32)top >> 23) - 126, 0);
            aic_vi32 kept = aic_shift_rounding(magnitude, shift, x < 0, rounding);
            aic_vi32 scaled = (aic_vi32) __builtin_convertvector(kept, aic_vf32) + (shift << 23);
            result = aic_copysign((aic_vf32)scaled, result);
        }
        aic_store_f32(floats + i, result);
    }
}

/* Clamps, and returns the lanes that had to be. */
AIC_INLINE aic_vi32 round_to_words(int32_t *words, const float *floats, aic_rounding rounding,
                                   size_t count) {
    aic_vi32 any_large = {0};
    EACH_VECTOR (i, count) {
        aic_vf32 x = aic_round_lanes(aic_load_f32(floats + i), rounding);
        aic_vi32 is_over = x >= 0x1p31F;
        *words_at(words, i) =
            __builtin_convertvector(aic_saturate_between(x, -0x1p31F, 0x1.fffffep30F), aic_vi32) |
            (aic_vi32)((aic_vu32)is_over >> 1);
        any_large |= aic_abs(x) >= 0x1p31F;
    }
    return any_large;
}

static void longs_to_floats(void *floats, const aic_vi64 *longs, size_t count) {
    typedef float half_vector AIC_SIMD_TYPE(AIC_SIMD_BYTES / 2);
    for (size_t i = 0; i < count / (AIC_SIMD_LANES / 2); i++)
        ((half_vector *)floats)[i] = __builtin_convertvector(longs[i], half_vector);
}

/* False if a value is beyond what a word can say of the result. */
static bool floats_to_words(int32_t *words, const float *floats, const cast *how, size_t count) {
    if (how->saturation == AIC_OVERFLOW || (aic_type_bits(how->to) >= 32 && how->to != AIC_I32))
        return !aic_mask_bits(round_to_words(words, floats, how->rounding, count));
    if (how->rounding <= AIC_ROUND_RINT)
        round_to_words(words, floats, AIC_ROUND_RINT, count);
    else
        round_to_words(words, floats, how->rounding, count);
    return true;
}

static void decode_small_floats(float *floats, const int32_t *words, aic_type type, size_t count) {
    aic_float_format format = aic_float_formats[type];
    int sign_shift = 32 - (int)aic_type_bits(type);
    float least = ldexpf(1, 1 - format.bias - format.mantissa_bits);
    int32_t infinity = format.overflow == format.nan ? -1 : (int32_t)format.overflow;
    EACH_VECTOR (i, count) {
        aic_vu32 bits = (aic_vu32)*words_at(words, i) << sign_shift;
        aic_vi32 code = (aic_vi32)((bits & INT32_MAX) >> sign_shift);
        aic_vi32 normal = (code << (23 - format.mantissa_bits)) + ((127 - format.bias) << 23);
        aic_vf32 x = aic_select(code >> format.mantissa_bits == 0,
                                __builtin_convertvector(code, aic_vf32) * least, (aic_vf32)normal);
        aic_vf32 special = aic_select(code == infinity, aic_splat(INFINITY), aic_splat(NAN));
        x = aic_select(code > (int32_t)format.largest, special, x);
        aic_store_f32(floats + i, aic_canonical(aic_copysign(x, (aic_vf32)bits)));
    }
}

static void encode_floats(int32_t *words, const float *floats, const cast *how, size_t count) {
    aic_float_format format = aic_float_formats[how->to];
    aic_rounding rounding = how->rounding;
    int32_t least_field = 128 - format.bias;
    int32_t largest = (int32_t)format.largest;
    aic_vi32 overflow =
        aic_splat_i32(how->saturation == AIC_OVERFLOW ? (int32_t)format.overflow : largest);
    aic_vi32 nan = aic_splat_i32(how->saturation == AIC_SATURATE ? 0 : (int32_t)format.nan);
    int32_t sign = 1 << (aic_type_bits(how->to) - 1);
    int32_t always_down = -(rounding == AIC_ROUND_TRUNC || rounding == AIC_ROUND_ODD);
    int32_t positive_down = always_down | -(rounding == AIC_ROUND_FLOOR);
    int32_t negative_down = always_down | -(rounding == AIC_ROUND_CEIL);
    EACH_VECTOR (i, count) {
        aic_vi32 is_negative = *words_at(floats, i) < 0;
        aic_vi32 bits = *words_at(floats, i) & INT32_MAX;
        aic_vi32 field = aic_at_least(bits >> 23, 1);
        aic_vi32 exponent = aic_at_least(field, least_field);
        aic_vi32 shift = aic_at_most(23 - format.mantissa_bits + exponent - field, 30);
        aic_vi32 code = ((exponent - least_field) << format.mantissa_bits) +
                        aic_shift_rounding((aic_vu32)(bits - ((field - 1) << 23)), shift,
                                           is_negative, rounding);
        aic_vi32 goes_down = (is_negative & negative_down) | (~is_negative & positive_down);
        aic_vi32 beyond =
            aic_pick(goes_down & (bits < AIC_F32_INFINITE), aic_splat_i32(largest), overflow);
        code = aic_pick(code > largest, beyond, code);
        aic_vi32 is_nan = (bits > AIC_F32_INFINITE) | ((code > largest) & (code == nan));
        *words_at(words, i) = aic_pick(is_nan, nan, code | (is_negative & sign));
    }
}

static void decode_hif8(float *floats, const int32_t *words, size_t count) {
    EACH_VECTOR (i, count)
        aic_store_f32(floats + i, aic_hif8_decode_lanes(*words_at(words, i)));
}

static void encode_hif8(int32_t *words, const float *floats, const cast *how, size_t count) {
    const cast own = *how;
    EACH_VECTOR (i, count)
        *words_at(words, i) =
            aic_hif8_encode_lanes(aic_load_f32(floats + i), own.from, own.rounding, own.saturation);
}

static void widen_halves(float *floats, const uint16_t *src, aic_type type, size_t count) {
    if (type == AIC_F16) {
        EACH_VECTOR (i, count)
            aic_store_f32(floats + i, aic_canonical(aic_load_f16(src + i)));
    } else {
        EACH_VECTOR (i, count)
            aic_store_f32(floats + i, aic_canonical(aic_load_bf16(src + i)));
    }
}

AIC_INLINE void store_halves(uint16_t *dst, aic_type type, const float *floats, bool saturates,
                             size_t count) {
    EACH_VECTOR (i, count)
        aic_store_float(type, dst + i, aic_load_f32(floats + i), saturates);
}

static void narrow_to_halves(uint16_t *dst, const float *floats, const cast *how, size_t count) {
    if (how->saturation == AIC_SATURATE)
        store_halves(dst, how->to, floats, true, count);
    else if (how->to == AIC_F16)
        store_halves(dst, AIC_F16, floats, false, count);
    else
        store_halves(dst, AIC_BF16, floats, false, count);
}

/* Kernels ask for this about as often as for ties to even. */
static void round_away_to_bf16(uint16_t *dst, const float *floats, size_t count) {
    EACH_VECTOR (i, count)
        aic_store_high16(dst + i, (aic_vu32)aic_canonical(aic_load_f32(floats + i)) + 0x8000);
}

/* Whether narrow_to_halves does it. */
static bool has_plain_rounding(const cast *how) {
    return aic_is_half_width_float(how->to) && how->rounding <= AIC_ROUND_RINT &&
           how->saturation != AIC_SATURATE_KEEP_NAN;
}

static void store_integers(void *dst, const int32_t *words, const cast *how, bool clamps,
                           size_t count) {
    _Alignas(AIC_LANES_STEP) int32_t clamped[STRIP];
    if (clamps && least_word(how->to) != INT32_MIN) {
        clamp_words(clamped, words, how->to, count);
        words = clamped;
    }
    store_words(dst, words, aic_type_bits(how->to), count);
}

static bool cast_integers(void *dst, const void *src, const cast *how, size_t count) {
    _Alignas(AIC_LANES_STEP) int32_t words[STRIP];
    if (how->from != AIC_I32 && !load_words(words, src, how->from, count))
        return false;
    bool widens = aic_type_bits(how->to) > aic_type_bits(how->from);
    store_integers(dst, how->from == AIC_I32 ? src : words, how,
                   widens || how->saturation != AIC_OVERFLOW, count);
    return true;
}

/* The strip as f32: in `floats`, or where it already is. NULL if it cannot be had. */
static const float *widen(float *floats, const void *src, const cast *how, size_t count) {
    _Alignas(AIC_LANES_STEP) int32_t words[STRIP];
    if (how->from == AIC_F32)
        return src;
    if (aic_is_half_width_float(how->from)) {
        widen_halves(floats, src, how->from, count);
        return floats;
    }
    if (how->from != AIC_I32 && !load_words(words, src, how->from, count))
        return NULL;
    /* Rounding to odd first makes a second rounding right. */
    aic_rounding rounding = how->to == AIC_F32 ? how->rounding : AIC_ROUND_ODD;
    if (aic_is_integer(how->from))
        words_to_floats(floats, how->from == AIC_I32 ? src : words,
                        aic_type_bits(how->from) < 32 ? AIC_ROUND_NONE : rounding, count);
    else if (how->from == AIC_HIF8)
        decode_hif8(floats, words, count);
    else
        decode_small_floats(floats, words, how->from, count);
    return floats;
}

static bool narrow(void *dst, const float *floats, const cast *how, size_t count) {
    _Alignas(AIC_LANES_STEP) int32_t words[STRIP];
    if (aic_is_integer(how->to)) {
        if (!floats_to_words(words, floats, how, count))
            return false;
        store_integers(dst, words, how, how->saturation != AIC_OVERFLOW, count);
    } else if (has_plain_rounding(how)) {
        narrow_to_halves(dst, floats, how, count);
    } else {
        (how->to == AIC_HIF8 ? encode_hif8 : encode_floats)(words, floats, how, count);
        store_words(dst, words, aic_type_bits(how->to), count);
    }
    return true;
}

static bool cast_strip(void *dst, const void *src, const cast *how, size_t count) {
    _Alignas(AIC_LANES_STEP) float buffer[STRIP];
    if (how->to == AIC_E8M0 || how->from == AIC_E8M0)
        return false;
    if (aic_is_integer(how->to) && aic_is_integer(how->from))
        return cast_integers(dst, src, how, count);
    float *room = how->to == AIC_F32 ? dst : buffer;
    const float *floats = widen(room, src, how, count);
    if (floats && how->to == how->from) {
        aic_rounding rounding = how->rounding;
        EACH_VECTOR (i, count)
            aic_store_f32(room + i,
                          aic_canonical(aic_round_lanes(aic_load_f32(floats + i), rounding)));
        floats = room;
    }
    return floats && (how->to == AIC_F32 || narrow(dst, floats, how, count));
}

/* The commonest casts take one pass and cannot fail, so they need no strips. */
static bool cast_at_once(void *dst, const void *src, const cast *how, size_t count) {
    if (how->from == AIC_F32 && has_plain_rounding(how))
        narrow_to_halves(dst, src, how, count);
    else if (how->from == AIC_F32 && how->to == AIC_BF16 && how->rounding == AIC_ROUND_AWAY &&
             how->saturation == AIC_OVERFLOW)
        round_away_to_bf16(dst, src, count);
    else if (how->from == AIC_F32 && how->to == AIC_I32 && how->saturation != AIC_OVERFLOW)
        floats_to_words(dst, src, how, count);
    else if (how->to == AIC_F32 && aic_is_half_width_float(how->from))
        widen_halves(dst, src, how->from, count);
    else if (how->to == AIC_F32 && how->from == AIC_I32)
        words_to_floats(dst, src, how->rounding, count);
    else if (how->to == AIC_F32 && how->from == AIC_I64 && how->rounding <= AIC_ROUND_RINT)
        longs_to_floats(dst, src, count);
    else if (how->to == AIC_I64 && how->from == AIC_I32)
        store_words(dst, src, 64, count);
    else
        return false;
    return true;
}

void aic_lanes_cast(void *dst, aic_type to, const void *src, aic_type from, size_t count,
                    aic_rounding rounding, aic_saturation saturation) {
    const cast how = {to, from, rounding, saturation};
    if (cast_at_once(dst, src, &how, count))
        return;
    unsigned to_bits = aic_type_bits(to);
    unsigned from_bits = aic_type_bits(from);
    for (size_t first = 0; first < count; first += STRIP) {
        size_t length = count - first < STRIP ? count - first : STRIP;
        if (cast_strip((uint8_t *)dst + first * to_bits / 8,
                       (const uint8_t *)src + first * from_bits / 8, &how, length))
            continue;
        for (size_t i = first; i < first + length; i++)
            aic_set_element(
                dst, i, to_bits,
                aic_convert(to, from, aic_get_element(src, i, from_bits), rounding, saturation));
    }
}
