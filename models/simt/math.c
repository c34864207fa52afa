/* The functions of isa/simt_math.def. Each is worked out in double, and rounded once. */
#include "isa/numbers/numbers.h"
#include "models/simt/state.h"

#include <sleef.h>

/* These give the same bits on every host. */
#define SLEEF(name, accuracy) Sleef_cinz_##name##d1_##accuracy##purec
#define U10(name) SLEEF(name, u10)

/* e^(x^2) erfc(x). Further out the factors leave the range of a double, and a series serves. */
static double scaled_erfc(double x) {
    double step = 1 / (2 * x * x);
    return x < 25 ? U10(exp)(x * x) * SLEEF(erfc, u15)(x)
                  : (1 - step * (1 - 3 * step * (1 - 5 * step))) / (x * sqrt(M_PI));
}

/* Newton's method on the logarithm, which is concave, so any start will do. */
static double inverse_erfc(double y) {
    if (y > 1)
        return -inverse_erfc(2 - y);
    if (!(y > 0))
        return y == 0 ? INFINITY : NAN;
    double wanted = U10(log)(y), x = sqrt(-wanted);
    for (int i = 0; i < 8; i++)
        x += (U10(log)(SLEEF(erfc, u15)(x)) - wanted) * scaled_erfc(x) / M_2_SQRTPI;
    return y == 1 ? 0 : x;
}

static double inverse_erf(double y) {
    return fabs(y) < 1e-5 ? y / M_2_SQRTPI : copysign(inverse_erfc(1 - fabs(y)), y);
}

/* The modified Bessel function of order 0 or 1. Beyond 100 it overflows a float. */
static double bessel_i(int order, double x) {
    double half = fabs(x) > 100 ? copysign(50, x) : x / 2, term = order ? half : 1, sum = term;
    for (int k = 1; fabs(term) > 0x1p-60 * fabs(sum); k++)
        sum += term *= half * half / (k * (k + order));
    return sum;
}

/* The work grows with the order, and all orders above this give zero or overflow near the origin.
 */
#define MAX_ORDER 65536

static double bessel_of_order(double (*function)(int, double), double order, double x) {
    return order >= 0 && order <= MAX_ORDER ? function((int)order, x) : NAN;
}

/* The low three bits of the quotient, with its sign. */
static double quotient_bits(double x, double y) {
    int bits = 0;
    remquo(x, y, &bits);
    return bits % 8;
}

static double evaluate(unsigned function, double x, double y) {
    switch (function) {
#define FUNCTION(name, operands, passes, value) \
    case AIC_MATH_##name:                       \
        return value;
#include "isa/simt_math.def"
#undef FUNCTION
    default:
        return NAN;
    }
}

uint32_t aic_thread_math(const aic_simt_math *operands) {
    union {
        uint32_t bits;
        float value;
    } x = {operands->x}, y = {operands->y}, result;
    result.value = (float)evaluate(operands->function, x.value, y.value);
    return isnan(result.value) ? aic_float_formats[AIC_F32].nan : result.bits;
}

unsigned aic_math_passes(unsigned function) {
    static const uint8_t all[AIC_MATH_COUNT] = {
#define FUNCTION(name, operands, passes, value) passes,
#include "isa/simt_math.def"
#undef FUNCTION
    };
    return all[function];
}
