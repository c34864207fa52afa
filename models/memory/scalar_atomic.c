#include "models/memory/scalar_atomic.h"

#include "isa/numbers/numbers.h"

#include <math.h>

#define CANONICAL_NAN 0x7fc00000

typedef union {
    uint32_t bits;
    float value;
} single;

static float as_float(uint64_t bits) {
    return (single){.bits = (uint32_t)bits}.value;
}

static bool is_less(aic_type type, uint64_t a, uint64_t b) {
    switch (type) {
    case AIC_F32:
        return as_float(a) < as_float(b);
    case AIC_F16:
    case AIC_BF16:
        return aic_decode(type, a) < aic_decode(type, b);
    case AIC_I32:
        return (int32_t)a < (int32_t)b;
    case AIC_I64:
        return (int64_t)a < (int64_t)b;
    default:
        return a < b;
    }
}

static uint64_t sum(aic_type type, uint64_t a, uint64_t b) {
    if (aic_is_half_width_float(type))
        return aic_encode(type, aic_decode(type, a) + aic_decode(type, b), AIC_ROUND_RINT,
                          AIC_OVERFLOW);
    if (type != AIC_F32)
        return a + b;
    single total = {.value = as_float(a) + as_float(b)};
    return isnan(total.value) ? CANONICAL_NAN : total.bits;
}

uint64_t aic_scalar_atomic_result(aic_type type, const aic_scalar_atomic *atomic, uint64_t old) {
    uint64_t mask = UINT64_MAX >> (64 - aic_type_bits(type)), value = atomic->value & mask;
    switch (atomic->operation) {
    case AIC_ATOMIC_ADD:
        return sum(type, old, value) & mask;
    case AIC_ATOMIC_MAX:
        return is_less(type, old, value) ? value : old;
    case AIC_ATOMIC_MIN:
        return is_less(type, value, old) ? value : old;
    case AIC_ATOMIC_EXCHANGE:
        return value;
    case AIC_ATOMIC_AND:
        return old & value;
    case AIC_ATOMIC_OR:
        return old | value;
    case AIC_ATOMIC_XOR:
        return old ^ value;
    case AIC_ATOMIC_INCREMENT:
        return old >= value ? 0 : old + 1;
    case AIC_ATOMIC_DECREMENT:
        return old == 0 || old > value ? value : old - 1;
    default:
        return old == (atomic->expected & mask) ? value : old;
    }
}
