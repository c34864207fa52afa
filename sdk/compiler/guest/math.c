/* The guest's <math.h>. The float functions are the double ones, rounded. The transcendental ones
 * are good to about 14 digits. */
typedef __UINT64_TYPE__ word;

/* A kernel may be named `exp`, and still call expf. So each is defined under another name, and its
 * own is weak. */
#define AIC_ONLY_MATHS
#define AIC_FUNCTION(result, name, ...)             \
    result name(__VA_ARGS__) __asm__("aic_" #name); \
    __asm__(".weak " #name "\n.hidden " #name "\n.set " #name ", aic_" #name);
#include "libc/functions.def"

#define LN2_HIGH 0x1.62e42feep-1 /* its product with any exponent is exact */
#define LN2_LOW 0x1.a39ef35793c76p-33
#define LN2 (LN2_HIGH + LN2_LOW)
#define LN10 0x1.26bb1bbb55516p+1
#define SQRT2 0x1.6a09e667f3bcdp+0
#define FIRST_WITHOUT_FRACTION 0x1p52

int abs(int x) {
    return x < 0 ? -x : x;
}

long labs(long x) {
    return x < 0 ? -x : x;
}

long long llabs(long long x) {
    return x < 0 ? -x : x;
}

double fabs(double x) {
    return __builtin_fabs(x);
}

double sqrt(double x) {
    return __builtin_sqrt(x);
}

double copysign(double x, double y) {
    return __builtin_copysign(x, y);
}

double fmin(double x, double y) {
    return __builtin_fmin(x, y);
}

double fmax(double x, double y) {
    return __builtin_fmax(x, y);
}

double trunc(double x) {
    return fabs(x) < FIRST_WITHOUT_FRACTION ? copysign((double)(long)x, x) : x;
}

double floor(double x) {
    return trunc(x) > x ? trunc(x) - 1 : trunc(x);
}

double ceil(double x) {
    return -floor(-x);
}

double round(double x) {
    return fabs(x - trunc(x)) >= 0.5 ? trunc(x) + copysign(1, x) : trunc(x);
}

double rint(double x) {
    if (fabs(x) >= FIRST_WITHOUT_FRACTION)
        return x;
    return copysign(fabs(x) + FIRST_WITHOUT_FRACTION - FIRST_WITHOUT_FRACTION, x);
}

double nearbyint(double x) {
    return rint(x);
}

static double power_of_two(int exponent) {
    word bits = (word)(exponent + 1023) << 52;
    double power;
    __builtin_memcpy(&power, &bits, sizeof power);
    return power;
}

double ldexp(double x, int exponent) {
    exponent = exponent > 2200 ? 2200 : exponent < -2200 ? -2200 : exponent;
    int third = exponent / 3;
    return x * power_of_two(third) * power_of_two(third) * power_of_two(exponent - 2 * third);
}

/* For a positive, finite x. */
static int exponent_of(double x) {
    if (x < 0x1p-1022)
        return exponent_of(x * 0x1p64) - 64;
    word bits;
    __builtin_memcpy(&bits, &x, sizeof bits);
    return (int)(bits >> 52) - 1023;
}

double fmod(double x, double y) {
    if (!__builtin_isfinite(x) || __builtin_isnan(y) || y == 0)
        return __builtin_nan("");
    double rest = fabs(x), step = fabs(y);
    while (rest >= step) {
        double multiple = ldexp(step, exponent_of(rest) - exponent_of(step));
        rest -= multiple > rest ? multiple / 2 : multiple;
    }
    return copysign(rest, x);
}

/* e^x - 1 by Taylor's series, for |x| below about 0.35. */
static double small_expm1(double x) {
    double sum = 0;
    for (int n = 14; n >= 1; n--)
        sum = x * (1 + sum) / n;
    return sum;
}

double exp(double x) {
    if (!(fabs(x) < 800))
        return x < 0 ? 0 : x * __builtin_inf();
    double twos = rint(x / LN2);
    return ldexp(1 + small_expm1(x - twos * LN2_HIGH - twos * LN2_LOW), (int)twos);
}

double exp2(double x) {
    return fabs(x) < 1100 ? ldexp(1 + small_expm1((x - rint(x)) * LN2), (int)rint(x)) : exp(x);
}

/* log(x) is `*twos` times log(2), plus the result. */
static double split_log(double x, int *twos) {
    *twos = 0;
    if (!(x > 0) || !__builtin_isfinite(x))
        return x == 0 ? -__builtin_inf() : x < 0 ? __builtin_nan("") : x;
    *twos = exponent_of(x);
    *twos += ldexp(x, -*twos) > SQRT2;
    double mantissa = ldexp(x, -*twos), s = (mantissa - 1) / (mantissa + 1), sum = 0;
    for (int n = 23; n >= 1; n -= 2)
        sum = sum * s * s + 1.0 / n;
    return 2 * s * sum;
}

double log(double x) {
    int twos;
    double rest = split_log(x, &twos);
    return twos * LN2_HIGH + (rest + twos * LN2_LOW);
}

double log2(double x) {
    int twos;
    double rest = split_log(x, &twos);
    return twos + rest / LN2;
}

/* Exact where the result can be. */
static double whole_power(double x, long exponent) {
    double result = 1;
    for (long n = labs(exponent); n; n /= 2, x *= x)
        result *= n % 2 ? x : 1;
    return exponent < 0 ? 1 / result : result;
}

double log10(double x) {
    double result = log(x) / LN10, whole = rint(result);
    return fabs(whole) < 23 && whole_power(10, (long)whole) == x ? whole : result;
}

double pow(double x, double y) {
    int is_whole = trunc(y) == y;
    if (is_whole && fabs(y) <= 64)
        return whole_power(x, (long)y);
    if (x < 0 && !is_whole && __builtin_isfinite(x))
        return __builtin_nan("");
    double size = fabs(x) == 1 ? 1 : exp2(y * log2(fabs(x)));
    return is_whole && fabs(fmod(y, 2)) == 1 ? copysign(size, x) : size;
}

double tanh(double x) {
    double twice = 2 * fabs(x);
    if (twice > 80)
        return copysign(1, x);
    double grown = twice < 0.35 ? small_expm1(twice) : exp(twice) - 1;
    return copysign(grown / (grown + 2), x);
}

#define FOR_FLOAT(name)                \
    float name##f(float x) {           \
        return (float)name((double)x); \
    }
#define FOR_FLOATS(name, Second)          \
    float name##f(float x, Second y) {    \
        return (float)name((double)x, y); \
    }
FOR_FLOAT(fabs)
FOR_FLOAT(sqrt)
FOR_FLOAT(floor)
FOR_FLOAT(ceil)
FOR_FLOAT(trunc)
FOR_FLOAT(round)
FOR_FLOAT(rint)
FOR_FLOAT(nearbyint)
FOR_FLOAT(exp)
FOR_FLOAT(exp2)
FOR_FLOAT(log)
FOR_FLOAT(log2)
FOR_FLOAT(log10)
FOR_FLOAT(tanh)
FOR_FLOATS(copysign, float)
FOR_FLOATS(fmin, float)
FOR_FLOATS(fmax, float)
FOR_FLOATS(fmod, float)
FOR_FLOATS(pow, float)
FOR_FLOATS(ldexp, int)
