/* How the reference's rules are stated and enforced. Each stands as data beside its call, or in the
 * rules.h of the call's folder. None costs a cycle: see aicsim/check.h. */
#ifndef AICSIM_ASCENDC_CORE_RULES_H
#define AICSIM_ASCENDC_CORE_RULES_H

#include "aicsim/check.h"
#include "ascendc/core/shape.h"

namespace aicsim::rules {

/* Rules are stated for the older architecture, 2201, and the newer, 3510. Others have none. */
constexpr bool kIsOlder = AIC_ARCH == 2201, kIsNewer = AIC_ARCH == 3510;

/* It is an error if a device refuses it or gives other data, and a warning if it works there. */
enum Severity : uint8_t { kFine, kWarning, kError };

constexpr Severity here(Severity older, Severity newer) {
    return kIsOlder ? older : kIsNewer ? newer : kFine;
}

constexpr const char *chips(bool older, bool newer) {
    return older && newer ? "architectures 2201 (910B) and 3510 (950)"
           : older        ? "architecture 2201 (910B)"
                          : "architecture 3510 (950)";
}

/* High-level calls that have begun. The calls that they make themselves have no rules. */
__BLOCK_LOCAL__ inline uint32_t open_calls;

/* ---- Rules on values ---- */

#define AIC_RULE_FIELDS(...) __VA_ARGS__

/* A rule on up to five numbers, which the condition and the message's arguments name. */
#define AIC_RULE(Name, kind, older, newer, fields, broken, message, ...)                 \
    struct Name {                                                                        \
        uint32_t AIC_RULE_FIELDS fields;                                                 \
        static constexpr aicsim::rules::Severity kSeverity =                             \
            aicsim::rules::here(aicsim::rules::older, aicsim::rules::newer);             \
        AIC_API bool is_broken() const {                                                 \
            return broken;                                                               \
        }                                                                                \
        AIC_API void report() const {                                                    \
            aic_raise(AIC_KIND_##kind, kSeverity == aicsim::rules::kWarning,             \
                      message "\nthis rule holds on %s" __VA_OPT__(, ) __VA_ARGS__,      \
                      aicsim::rules::chips(aicsim::rules::older, aicsim::rules::newer)); \
        }                                                                                \
    }

/* For an option that changes only how fast a device goes about a call. */
template <const char *const &option> struct Ignored {
    uint32_t is_set;
    static constexpr Severity kSeverity = kWarning;
    AIC_API bool is_broken() const { return is_set; }
    AIC_API void report() const {
        AIC_WARN(ILLEGAL, "%s is accepted and has no effect here, so a device's cycles may differ",
                 option);
    }
};
#define AIC_IGNORED(option, is_set)                                             \
    do {                                                                        \
        static constexpr const char *aic_option = option;                       \
        aicsim::rules::check<aicsim::rules::Ignored<aic_option>, true>(is_set); \
    } while (0)

template <typename Rule> AIC_API Rule with_values(const uint32_t *values) {
    Rule rule;
    __builtin_memcpy(&rule, values, sizeof rule);
    return rule;
}

/* For use within a check. */
template <typename Rule, typename... Values> AIC_API void enforce(Values... values) {
    const Rule rule = {uint32_t(values)...};
    if (Rule::kSeverity != kFine && rule.is_broken())
        rule.report();
}

template <typename Rule> AIC_CHECKER void enforce_rule(const void *, const uint32_t *values) {
    Rule rule = with_values<Rule>(values);
    if (!open_calls && rule.is_broken())
        rule.report();
}

/* Leaves no code where the compiler can see that the rule is kept. A core passes over the calls of
 * the other kind, whose arguments may then be anything, so a rule is for the cores that run it. */
template <typename Rule, bool isRun = kHasVector>
AIC_API void check(uint32_t a = 0, uint32_t b = 0, uint32_t c = 0, uint32_t d = 0, uint32_t e = 0) {
    if constexpr (isRun && Rule::kSeverity != kFine) {
        const uint32_t values[] = {a, b, c, d, e};
        bool is_broken = with_values<Rule>(values).is_broken();
        if (!__builtin_constant_p(is_broken) || is_broken)
            AIC_CHECK(enforce_rule<Rule>, &open_calls, a, b, c, d, e);
    }
}

/* ---- Ranges ---- */

/* The values that a parameter may have. A call has an array of these. */
struct Limit {
    const char *name;
    uint32_t least, most, unit = 1;
    Severity older = kWarning, newer = kWarning;

    constexpr bool is_broken(uint32_t value) const {
        return here(older, newer) != kFine && (value < least || value > most || value % unit != 0);
    }
};
constexpr uint32_t kNoMost = UINT32_MAX;

AIC_CHECKER void refuse_value(const Limit &limit, uint32_t value) {
    bool works = here(limit.older, limit.newer) == kWarning;
    const char *where = chips(limit.older, limit.newer);
    if (value < limit.least || value > limit.most)
        aic_raise(AIC_KIND_ILLEGAL, works,
                  "%s is %d, and must be from %u to %u\nthis rule holds on %s", limit.name,
                  int32_t(value), limit.least, limit.most, where);
    else
        aic_raise(AIC_KIND_ALIGNMENT, works,
                  "%s is %u, and must be a multiple of %u\nthis rule holds on %s", limit.name,
                  value, limit.unit, where);
}

template <const auto &limits>
AIC_CHECKER void enforce_limits(const void *, const uint32_t *values) {
#pragma unroll
    for (uint32_t i = 0; i < sizeof limits / sizeof *limits; i++)
        if (limits[i].is_broken(values[i]) && !open_calls)
            refuse_value(limits[i], values[i]);
}

/* Takes a value for each of the limits, in their order. */
template <const auto &limits, bool isRun = kHasVector, typename... Values>
AIC_API void check_limits(Values... values) {
    static_assert(sizeof...(values) == sizeof limits / sizeof *limits && sizeof...(values) <= 6);
    if constexpr (isRun && (kIsOlder || kIsNewer)) {
        const uint32_t all[6] = {uint32_t(values)...};
        const Limit *limit = limits;
        bool is_broken = (false || ... || (limit++)->is_broken(uint32_t(values)));
        if (!__builtin_constant_p(is_broken) || is_broken)
            AIC_CHECK(enforce_limits<limits>, &open_calls, all[0], all[1], all[2], all[3], all[4],
                      all[5]);
    }
}

constexpr bool overlap(uint32_t a, uint32_t a_bytes, uint32_t b, uint32_t b_bytes) {
    return a_bytes && b_bytes && a < b + b_bytes && b < a + a_bytes;
}

/* ---- Rules on types ---- */

using Types = uint32_t;
#define X(id, name, bits) constexpr Types k##id = AIC_T(id);
AIC_TYPES(X)
#undef X
/* Types that no instruction names. kNONE is for those that a kernel defines. */
enum : uint32_t { kDoubleType = AIC_TYPE_COUNT, kComplex32Type, kComplex64Type };
constexpr Types kF64 = 1 << kDoubleType, kC32 = 1 << kComplex32Type, kC64 = 1 << kComplex64Type;
constexpr Types kComplex = kC32 | kC64;

template <typename T> constexpr uint32_t kTypeIndex = AIC_TYPE_OF(T);
template <typename T> constexpr uint32_t kTypeIndex<const T> = kTypeIndex<T>;
template <> inline constexpr uint32_t kTypeIndex<double> = kDoubleType;
template <> inline constexpr uint32_t kTypeIndex<AscendC::Complex<half>> = kComplex32Type;
template <> inline constexpr uint32_t kTypeIndex<AscendC::Complex<float>> = kComplex64Type;

template <typename T> constexpr bool is_among(Types types) {
    return types >> kTypeIndex<AscendC::PrimT<T>> & 1;
}

constexpr Types kAnyType = ~Types(0), kFloats = kF16 | kF32, kNumbers = kFloats | kI16 | kI32;
constexpr Types kBytes = kI8 | kU8, kShorts = kI16 | kU16, kWords = kI32 | kU32;
constexpr Types kLongs = kI64 | kU64, kIntegers = kBytes | kShorts | kWords | kLongs;
constexpr Types k16And32 = kFloats | kBF16 | kShorts | kWords, kPlain = k16And32 | kIntegers;
constexpr Types kSmallFloats = kE4M3 | kE5M2 | kHIF8 | kE8M0 | kE2M1 | kE1M2;

/* The element types of a call. An architecture that has none lacks the call. */
struct TypeRule {
    const char *call;
    Types older, newer;
    Types only_counted = 0;    /* of the newer, those that the forms with a mask lack */
    Types older_tolerates = 0; /* those that the reference leaves out, but that work */
    Types newer_tolerates = kNONE | kF64 | kComplex;
    Types older_only_counted = 0;

    constexpr Types lacked(bool is_counted) const {
        return is_counted ? 0 : kIsOlder ? older_only_counted : only_counted;
    }
    constexpr Types documented(bool is_counted) const {
        return kIsOlder || kIsNewer ? (kIsOlder ? older : newer) & ~lacked(is_counted) : kAnyType;
    }
    constexpr Types tolerated(bool is_counted) const {
        return (kIsOlder ? older_tolerates : newer_tolerates) & ~lacked(is_counted);
    }
};

AIC_API const char *name_of_type(uint32_t type) {
#define X(id, name, bits) name,
    constexpr const char *names[] = {AIC_TYPES(X) "f64", "complex32", "complex64"};
#undef X
    return type == AIC_NONE ? "this type" : names[type];
}

/* The names of a set's members, between commas. */
struct NameList {
    template <typename Namer> AIC_API NameList(uint32_t members, Namer name_of) {
        char *end = text;
#pragma nounroll
        for (; members; members &= members - 1) {
            for (const char *name = name_of(__builtin_ctz(members)); *name; name++)
                *end++ = *name;
            if (members & (members - 1))
                *end++ = ',', *end++ = ' ';
        }
        *end = '\0';
    }

    char text[160];
};

AIC_CHECKER void refuse_type(const TypeRule *rule, const uint32_t *values) {
    uint32_t type = values[0];
    Types documented = rule->documented(values[1]);
    bool works = rule->tolerated(values[1]) >> type & 1;
    if (open_calls)
        return;
    if (!documented)
        aic_raise(AIC_KIND_ILLEGAL, works, "there is no %s on %s", rule->call,
                  chips(kIsOlder, kIsNewer));
    else
        aic_raise(AIC_KIND_ILLEGAL, works, "%s%s does not take %s on %s\nthere it takes %s",
                  rule->call, rule->documented(true) >> type & 1 ? " with a mask" : "",
                  name_of_type(type), chips(kIsOlder, kIsNewer),
                  NameList(documented & ~kNONE, name_of_type).text);
}

template <const TypeRule &rule, typename T, bool isCounted = true> AIC_API void check_type() {
    if constexpr (AIC_HAS_VECTOR_UNIT && !is_among<T>(rule.documented(isCounted)))
        AIC_CHECK(refuse_type, &rule, kTypeIndex<AscendC::PrimT<T>>, uint32_t(isCounted));
}

/* For a call whose dst has a type of its own: what it makes from each type of source. */
struct Results {
    struct {
        Types from, to;
    } pairs[8];

    template <typename S> constexpr Types from() const {
        for (auto pair : pairs)
            if (is_among<S>(pair.from))
                return pair.to;
        return 0;
    }
};
template <const TypeRule &> constexpr Results kResults = {};

AIC_CHECKER void refuse_result(const TypeRule *rule, const uint32_t *values) {
    if (!open_calls)
        AIC_FAIL(ILLEGAL, "%s does not make %s from %s\nit makes %s", rule->call,
                 name_of_type(values[0]), name_of_type(values[1]),
                 NameList(values[2], name_of_type).text);
}

/* A source that the call does not take is for check_type to report. */
template <const TypeRule &rule, typename D, typename S> AIC_API void check_result() {
    constexpr Types made = kResults<rule>.template from<S>();
    if constexpr (AIC_HAS_VECTOR_UNIT && (kIsOlder || kIsNewer) && made && !is_among<D>(made))
        AIC_CHECK(refuse_result, &rule, kTypeIndex<AscendC::PrimT<D>>,
                  kTypeIndex<AscendC::PrimT<S>>, made);
}

} // namespace aicsim::rules

/* The first statement of a call's form that takes a count, or a mask. */
#define AIC_COUNTED_FORM(Name, T) aicsim::rules::check_type<aicsim::rules::k##Name, T>()
#define AIC_MASKED_FORM(Name, T) aicsim::rules::check_type<aicsim::rules::k##Name, T, false>()
#define AIC_RESULT(Name, D, S) aicsim::rules::check_result<aicsim::rules::k##Name, D, S>()

/* A row of a table, with the members of a TypeRule. */
#define AIC_TYPES_OF(Name, ...) inline constexpr TypeRule k##Name = {#Name, __VA_ARGS__};
#define AIC_RESULTS_OF(Name, ...) \
    template <> inline constexpr Results kResults<k##Name> = {{__VA_ARGS__}};

#endif
