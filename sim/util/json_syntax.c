#include "sim/util/json_syntax.h"

#include "sim/util/error.h"
#include "sim/util/paths.h"

#include <cjson/cJSON.h>
#include <stdlib.h>
#include <string.h>

#define UTF8_MARK "\xef\xbb\xbf"

typedef struct {
    const char *at;
    const char *cause; /* of the first slip, which is at `at` */
    unsigned depth;
} scanner;

static bool slip(scanner *s, const char *cause) {
    s->cause = cause;
    return false;
}

static bool comes_next(scanner *s, char sign) {
    s->at += strspn(s->at, " \t\r\n");
    return *s->at == sign;
}

static bool unexpected(scanner *s, const char *otherwise) {
    static const struct {
        const char *start, *cause;
    } habits[] = {{"//", "JSON has no comments"},
                  {"/*", "JSON has no comments"},
                  {"#", "JSON has no comments"},
                  {"'", "a string needs double quotes"},
                  {"\u201c", "a string needs straight double quotes"},
                  {"\u201d", "a string needs straight double quotes"},
                  {"\u00a0", "this is a no-break space"},
                  {"\uff0c", "this is a full-width comma"},
                  {"\uff1a", "this is a full-width colon"},
                  {"<<<<<<<", "a merge conflict is left in the file"}};
    for (size_t i = 0; i < sizeof habits / sizeof *habits; i++)
        if (aic_starts_with(s->at, habits[i].start))
            return slip(s, habits[i].cause);
    return slip(s, *s->at ? otherwise : "the text ends too soon");
}

static bool scan_string(scanner *s) {
    for (const char *at = s->at + 1; *at && *at != '\n'; at++) {
        if (*at == '"') {
            s->at = at + 1;
            return true;
        }
        if (*at != '\\')
            continue;
        bool is_code = at[1] == 'u' && strspn(at + 2, "0123456789abcdefABCDEF") >= 4;
        if (!is_code && (!at[1] || !strchr("\"\\/bfnrt", at[1]))) {
            s->at = at;
            return slip(s, "a backslash must be doubled; in a path, write /");
        }
        at++;
    }
    return slip(s, "this string has no closing quote");
}

static bool scan_word(scanner *s) {
    static const char *const words[] = {"true", "false", "null"};
    size_t length = strspn(s->at, "+-.0123456789eE");
    char *end;
    strtod(s->at, &end);
    if (end != s->at + length || !strchr("-0123456789", *s->at))
        length = 0;
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        if (aic_starts_with(s->at, words[i]))
            length = strlen(words[i]);
    s->at += length;
    return length ||
           unexpected(s, "expected a number, a string in double quotes, true, false or null");
}

static bool scan_key(scanner *s) {
    if (!comes_next(s, '"'))
        return unexpected(s, "expected a key in double quotes");
    if (!scan_string(s) || !(comes_next(s, ':') || unexpected(s, "expected a colon")))
        return false;
    s->at++;
    return true;
}

static bool scan_value(scanner *s);

static bool scan_items(scanner *s, char close) {
    if (s->depth++ == CJSON_NESTING_LIMIT)
        return slip(s, "it is nested too deeply");
    for (s->at++; !comes_next(s, close);) {
        if ((close == '}' && !scan_key(s)) || !scan_value(s))
            return false;
        if (comes_next(s, close))
            break;
        const char *comma = s->at;
        if (*comma != ',')
            return unexpected(s, close == '}' ? "expected a comma or }" : "expected a comma or ]");
        s->at++;
        if (comes_next(s, close)) {
            s->at = comma;
            return slip(s, "remove this trailing comma");
        }
    }
    s->at++;
    s->depth--;
    return true;
}

static bool scan_value(scanner *s) {
    if (comes_next(s, '{') || comes_next(s, '['))
        return scan_items(s, *s->at == '{' ? '}' : ']');
    return comes_next(s, '"') ? scan_string(s) : scan_word(s);
}

void aic_explain_json(const char *text, size_t bytes, const char *stop, const char *name,
                      aicsim_error *error) {
    scanner s = {.at = text + (aic_starts_with(text, UTF8_MARK) ? strlen(UTF8_MARK) : 0)};
    const char *start = s.at;
    if (strlen(text) < bytes && strlen(text) < 4)
        slip(&s, "the file is in UTF-16; save it as UTF-8");
    else if (comes_next(&s, '\0'))
        slip(&s, "the file is empty");
    else if (scan_value(&s) && !comes_next(&s, '\0'))
        unexpected(&s, "there is more text after the end");
    unsigned line = 1, column = 1;
    for (const char *at = start; at < (s.cause ? s.at : stop); at++) {
        line += *at == '\n';
        column = *at == '\n' ? 1 : column + ((*at & 0xc0) != 0x80);
    }
    aic_fail(error, "%s:%u:%u: this is not valid JSON%s%s", name, line, column, s.cause ? ": " : "",
             s.cause ? s.cause : "");
}
