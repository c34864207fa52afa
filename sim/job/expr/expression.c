/* Expressions are evaluated as they are parsed. */
#include "sim/job/expr/expression.h"

#include "sim/job/expr/arithmetic.h"
#include "sim/util/error.h"
#include "sim/util/names.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MAX_NESTING 64
#define MAX_NESTING_THROUGH_NAMES 1024

typedef struct {
    aic_scope *scope;
    const char *at;
    unsigned depth;
    bool is_skipping; /* in a branch that is not taken, where nothing is computed */
    aicsim_error *error;
} parser;

/* Longer spellings come before their prefixes. */
static const struct {
    const char *name;
    int precedence;
} binary_operators[] = {{"||", 1}, {"&&", 2}, {"|", 3},  {"&", 4},  {"==", 5}, {"!=", 5},
                        {"<<", 7}, {">>", 7}, {"<=", 6}, {">=", 6}, {"<", 6},  {">", 6},
                        {"+", 8},  {"-", 8},  {"*", 9},  {"/", 9},  {"%", 9}};

static const char *const functions[] = {"has", "sizeof",   "ctype",   "min",
                                        "max", "ceil_div", "align_up"};
#define UNARY_FUNCTIONS 3

static bool parse_conditional(parser *p, aic_value *value);

static bool comes_next(parser *p, const char *token) {
    p->at += strspn(p->at, " \t\r\n");
    return strncmp(p->at, token, strlen(token)) == 0;
}

static bool accept(parser *p, const char *token) {
    bool found = comes_next(p, token);
    p->at += found ? strlen(token) : 0;
    return found;
}

static bool missing(parser *p, const char *what) {
    return *p->at ? aic_fail(p->error, "expected %s before '%s'", what, p->at)
                  : aic_fail(p->error, "expected %s at the end", what);
}

static bool expect(parser *p, const char *token) {
    return accept(p, token) || missing(p, token);
}

static bool binary(parser *p, const char *name, aic_value *a, aic_value b) {
    return p->is_skipping || aic_apply_binary(name, a, b, p->error);
}

static bool unary(parser *p, const char *name, aic_value *a) {
    return p->is_skipping || aic_apply_unary(name, a, p->error);
}

/* K, M and G, with or without "iB", are powers of 1024. */
static bool parse_unit(parser *p, aic_value *value) {
    static const char units[] = "KMG";
    const char *unit = *p->at ? strchr(units, *p->at) : NULL;
    if (!unit)
        return true;
    p->at += strncmp(p->at + 1, "iB", 2) ? 1 : 3;
    return binary(p, "*", value, aic_integer_value(1 << 10 * (unit - units + 1)));
}

static bool parse_number(parser *p, aic_value *value) {
    char *real_end, *integer_end;
    double real = strtod(p->at, &real_end);
    errno = 0;
    uint64_t integer = strtoull(p->at, &integer_end, strncasecmp(p->at, "0x", 2) ? 10 : 16);
    if (real_end == p->at)
        return missing(p, "a number");
    *value = integer_end == real_end && !errno ? aic_integer_value(integer) : aic_real_value(real);
    p->at = real_end;
    return parse_unit(p, value);
}

static bool parse_word(parser *p, aic_value *value) {
    size_t length = strcspn(p->at, "'");
    *value = aic_text_value(aic_pool_format(p->scope->pool, "%.*s", (int)length, p->at));
    p->at += length;
    return expect(p, "'");
}

static bool parse_call(parser *p, const char *name, aic_value *value) {
    int index =
        aic_find_name(name, functions, sizeof functions / sizeof *functions, "function", p->error);
    if (index < 0 || !parse_conditional(p, value))
        return false;
    if (index < UNARY_FUNCTIONS)
        return expect(p, ")") && unary(p, functions[index], value);
    aic_value second;
    return expect(p, ",") && parse_conditional(p, &second) && expect(p, ")") &&
           binary(p, functions[index], value, second);
}

static bool parse_name(parser *p, aic_value *value) {
    int length = 0;
    while (isalnum((unsigned char)p->at[length]) || p->at[length] == '_' || p->at[length] == '.')
        length++;
    if (!length)
        return missing(p, "a number or a name");
    const char *name = aic_pool_format(p->scope->pool, "%.*s", length, p->at);
    p->at += length;
    if (accept(p, "("))
        return parse_call(p, name, value);
    return p->is_skipping || p->scope->look_up(p->scope, name, value, p->error);
}

static bool parse_nested(parser *p, bool (*parse)(parser *, aic_value *), aic_value *value) {
    if (p->depth == MAX_NESTING)
        return aic_fail(p->error, "an expression may nest %d deep at most", MAX_NESTING);
    if (p->scope->depth == MAX_NESTING_THROUGH_NAMES)
        return aic_fail(p->error, "an expression and its parameters may nest %d deep at most",
                        MAX_NESTING_THROUGH_NAMES);
    p->depth++;
    p->scope->depth++;
    bool ok = parse(p, value);
    p->scope->depth--;
    p->depth--;
    return ok;
}

static bool parse_operand(parser *p, aic_value *value) {
    *value = aic_integer_value(0);
    if (accept(p, "-"))
        return parse_nested(p, parse_operand, value) && unary(p, "-", value);
    if (accept(p, "!"))
        return parse_nested(p, parse_operand, value) && unary(p, "!", value);
    if (accept(p, "("))
        return parse_conditional(p, value) && expect(p, ")");
    if (accept(p, "'"))
        return parse_word(p, value);
    if (isdigit((unsigned char)*p->at) || *p->at == '.')
        return parse_number(p, value);
    return parse_name(p, value);
}

static int next_operator(parser *p, int above) {
    for (size_t i = 0; i < sizeof binary_operators / sizeof *binary_operators; i++)
        if (comes_next(p, binary_operators[i].name))
            return binary_operators[i].precedence > above ? (int)i : -1;
    return -1;
}

static bool is_decided_by(const char *name, aic_value left) {
    return aic_is_number(left) && !strcmp(name, left.real != 0 ? "||" : "&&");
}

static bool parse_binary(parser *p, int above, aic_value *value) {
    if (!parse_operand(p, value))
        return false;
    for (int index; (index = next_operator(p, above)) >= 0;) {
        const char *name = binary_operators[index].name;
        bool was_skipping = p->is_skipping, is_decided = is_decided_by(name, *value);
        aic_value right;
        p->at += strlen(name);
        p->is_skipping |= is_decided;
        bool ok = parse_binary(p, binary_operators[index].precedence, &right);
        p->is_skipping = was_skipping;
        if (!ok || !binary(p, name, value, is_decided ? *value : right))
            return false;
    }
    return true;
}

static bool parse_branch(parser *p, bool is_taken, aic_value *value) {
    bool was_skipping = p->is_skipping;
    aic_value ignored;
    p->is_skipping |= !is_taken;
    bool ok = parse_conditional(p, is_taken ? value : &ignored);
    p->is_skipping = was_skipping;
    return ok;
}

static bool parse_choice(parser *p, aic_value *value) {
    if (!parse_binary(p, 0, value))
        return false;
    if (!accept(p, "?"))
        return true;
    if (!binary(p, "!=", value, aic_integer_value(0)))
        return false;
    bool is_known = value->kind != AIC_UNSET, holds = value->real != 0;
    return parse_branch(p, is_known && holds, value) && expect(p, ":") &&
           parse_branch(p, is_known && !holds, value);
}

static bool parse_conditional(parser *p, aic_value *value) {
    return parse_nested(p, parse_choice, value);
}

bool aic_evaluate(aic_scope *scope, const char *expression, aic_value *value, aicsim_error *error) {
    parser p = {.scope = scope, .at = expression, .error = error};
    return parse_conditional(&p, value) && (!*p.at || missing(&p, "an operator"));
}

bool aic_evaluate_formula(aic_scope *scope, aic_formula formula, aic_value *value,
                          aicsim_error *error) {
    if (formula.text)
        return aic_evaluate(scope, formula.text, value, error);
    *value = aic_number_value(formula.number);
    return !isnan(formula.number) || aic_fail(error, "expected a number or an expression");
}

bool aic_evaluate_count(aic_scope *scope, aic_formula formula, const char *key, uint64_t *count,
                        aicsim_error *error) {
    aic_value value;
    return !formula.is_given ||
           (aic_evaluate_formula(scope, formula, &value, error) &&
            aic_value_to_count(value, count, error)) ||
           aic_fail_at(error, "%s", key);
}

bool aic_evaluate_real(aic_scope *scope, aic_formula formula, const char *key, double *real,
                       aicsim_error *error) {
    aic_value value;
    if (!formula.is_given)
        return true;
    if (!aic_evaluate_formula(scope, formula, &value, error))
        return aic_fail_at(error, "%s", key);
    *real = value.real;
    return (aic_is_number(value) && value.real >= 0) ||
           aic_unexpected_value(value, "a number from 0 up", error) ||
           aic_fail_at(error, "%s", key);
}

bool aic_evaluate_condition(aic_scope *scope, aic_formula formula, const char *key, bool *holds,
                            aicsim_error *error) {
    aic_value value;
    if (!formula.is_given)
        return true;
    if (!aic_evaluate_formula(scope, formula, &value, error) ||
        !(aic_is_number(value) || aic_unexpected_value(value, "true or false", error)))
        return aic_fail_at(error, "%s", key);
    *holds = value.real != 0;
    return true;
}

const char *aic_formula_text(aic_pool *pool, aic_formula formula) {
    return formula.text ? formula.text : aic_value_text(pool, aic_number_value(formula.number));
}

const char *aic_split_pair(aic_pool *pool, const char *pair, const char *option, const char **value,
                           aicsim_error *error) {
    const char *equals = strchr(pair, '=');
    if (!equals || equals == pair || !equals[1]) {
        aic_fail(error, "%s takes NAME=VALUE, not '%s'", option, pair);
        return NULL;
    }
    *value = equals + 1;
    return aic_pool_format(pool, "%.*s", (int)(equals - pair), pair);
}

bool aic_is_multiple(const char *text, double *factor) {
    char *end;
    return text && (*factor = strtod(text, &end), end != text) && !strcasecmp(end, "x");
}

bool aic_expand(aic_scope *scope, const char *text, aic_value *result, aicsim_error *error) {
    aic_words parts = {0};
    for (const char *start; (start = strstr(text, "${"));) {
        parser p = {.scope = scope, .at = start + 2, .error = error};
        if (!parse_conditional(&p, result) || !expect(&p, "}"))
            return false;
        if (result->kind == AIC_UNSET)
            return true;
        aic_words_format(scope->pool, &parts, "%.*s%s", (int)(start - text), text,
                         aic_value_text(scope->pool, *result));
        text = p.at;
    }
    aic_words_add(scope->pool, &parts, text);
    *result = aic_text_value(aic_words_join(scope->pool, parts, ""));
    return true;
}

const char *aic_expand_text(aic_scope *scope, const char *text, aicsim_error *error) {
    aic_value result;
    bool ok = aic_expand(scope, text, &result, error) &&
              (result.kind == AIC_TEXT || aic_unexpected_value(result, "text", error));
    return ok ? result.text : NULL;
}

bool aic_expand_words(aic_scope *scope, aic_words texts, aic_words *expanded, aicsim_error *error) {
    *expanded = (aic_words){0};
    for (size_t i = 0; i < texts.count; i++) {
        const char *text = aic_expand_text(scope, texts.items[i], error);
        if (!text)
            return false;
        aic_words_add(scope->pool, expanded, text);
    }
    return true;
}
