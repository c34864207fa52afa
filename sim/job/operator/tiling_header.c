#include "sim/job/operator/tiling_header.h"

#include "sim/util/error.h"
#include "sim/util/files.h"
#include "sim/util/paths.h"

#include <ctype.h>
#include <inttypes.h>
#include <regex.h>
#include <string.h>

#define MAX_HEADER_BYTES ((size_t)4 << 20)
#define MAX_CONSTANTS 256
#define NAME "([A-Za-z_][A-Za-z0-9_]*)"
#define BLANK "[[:space:]]*"
#define NAME_LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_"

typedef struct {
    aic_pool *pool;
    const char *text; /* of all the files, without comments */
    aic_words constant_names, constants, structs, aliases;
    uint64_t key;
    const char *default_struct;
} extractor;

/* Line breaks stay, so that the compiler's messages point at the right lines. */
static void blank_comments(char *text) {
    while (*(text += strcspn(text, "/\""))) {
        char *end = text + 1;
        if (*text == '"') {
            end += strcspn(end, "\"\n");
            end += *end != '\0';
        } else if (text[1] == '/' || text[1] == '*') {
            char *close = text[1] == '*' ? strstr(text + 2, "*/") : NULL;
            for (end = close ? close + 2 : strchrnul(text, '\n'); text < end; text++)
                *text = *text == '\n' ? '\n' : ' ';
        }
        text = end;
    }
}

/* Finds `pattern` from *at on, and moves *at past it. Its first two groups go to `groups`. */
static bool find(extractor *e, const char **at, const char *pattern, const char *groups[2]) {
    regex_t compiled;
    regmatch_t found[3];
    if (regcomp(&compiled, pattern, REG_EXTENDED) != 0)
        return false;
    bool matches = regexec(&compiled, *at, 3, found, 0) == 0;
    regfree(&compiled);
    for (int i = 0; matches && i < 2 && found[i + 1].rm_so >= 0; i++)
        groups[i] = aic_pool_format(e->pool, "%.*s", found[i + 1].rm_eo - found[i + 1].rm_so,
                                    *at + found[i + 1].rm_so);
    *at += matches ? found[0].rm_eo : 0;
    return matches;
}

static void add_constants_of(extractor *e, const char *expression);

static void add_constant(extractor *e, const char *name) {
    for (size_t i = 0; i < e->constant_names.count; i++)
        if (!strcmp(e->constant_names.items[i], name))
            return;
    aic_words_add(e->pool, &e->constant_names, name);
    const char *at = e->text, *value[2];
    if (e->constant_names.count > MAX_CONSTANTS ||
        (!find(e, &at, aic_pool_format(e->pool, "\\b%s" BLANK "=([^=;,}][^;,}]*)", name), value) &&
         !find(e, &at, aic_pool_format(e->pool, "define[ \t]+%s[ \t]([^\n]*)", name), value)))
        return;
    add_constants_of(e, value[0]);
    aic_words_format(e->pool, &e->constants, "constexpr long %s = %s;\n", name, value[0]);
}

static void add_constants_of(extractor *e, const char *expression) {
    while (*(expression += strcspn(expression, NAME_LETTERS))) {
        int length = (int)strspn(expression, NAME_LETTERS);
        if (!isdigit((unsigned char)*expression))
            add_constant(e, aic_pool_format(e->pool, "%.*s", length, expression));
        expression += length;
    }
}

static unsigned line_of(const char *text, const char *at) {
    unsigned line = 1;
    for (; text < at; text++)
        line += *text == '\n';
    return line;
}

static bool add_structs(extractor *e, const char *path, const char *text, aicsim_error *error) {
    const char *name[2];
    for (const char *at = text;
         find(e, &at, "BEGIN_TILING_DATA_DEF" BLANK "\\(" BLANK NAME, name);) {
        const char *end = strstr(at, "END_TILING_DATA_DEF");
        if (!end)
            return aic_fail(error, "%s:%u: %s has no END_TILING_DATA_DEF", path, line_of(text, at),
                            name[0]);
        aic_words_format(e->pool, &e->structs,
                         "#line %u \"%s\"\nBEGIN_TILING_DATA_DEF(%s%.*sEND_TILING_DATA_DEF\n",
                         line_of(text, at), path, name[0], (int)(end - at), at);
        aic_words_format(e->pool, &e->aliases, "using aic_operator::%s;\n", name[0]);
        e->default_struct = name[0];
    }
    return true;
}

/* Nested structs are registered as NAMEOp, and those of one key as OPERATOR_KEY. */
static void choose_default(extractor *e) {
    const char *at = e->text, *names[2];
    const char *own_suffix = aic_pool_format(e->pool, "_%" PRIu64, e->key), *general = NULL;
    while (find(e, &at, "REGISTER_TILING_DATA_CLASS" BLANK "\\(" BLANK NAME BLANK "," BLANK NAME,
                names)) {
        const char *suffix = strrchr(names[0], '_');
        if (suffix && strcmp(suffix, own_suffix) == 0) {
            e->default_struct = names[1];
            return;
        }
        if (!general && strcmp(names[0], aic_pool_format(e->pool, "%sOp", names[1])) != 0 &&
            !(suffix && isdigit((unsigned char)suffix[1])))
            general = names[1];
    }
    if (general)
        e->default_struct = general;
}

/* The constants stay in a namespace, since kernels often have their own of the same names. */
static const char *declarations(extractor *e) {
    const char *at = e->text, *count[2];
    while (find(e, &at, "TILING_DATA_FIELD_DEF_ARR" BLANK "\\([^,]*,([^,]*),", count))
        add_constants_of(e, count[0]);
    choose_default(e);
    return aic_pool_format(e->pool,
                           "#include \"register/tilingdata_base.h\"\n"
                           "#if __has_include(\"kernel_tiling/kernel_tiling.h\")\n"
                           "#include \"kernel_tiling/kernel_tiling.h\"\n"
                           "#endif\n"
                           "namespace aic_operator {\n%s%s#line 1 \"<job>\"\n}\n%s"
                           "using aic_default_tiling = aic_operator::%s;\n",
                           aic_words_join(e->pool, e->constants, ""),
                           aic_words_join(e->pool, e->structs, ""),
                           aic_words_join(e->pool, e->aliases, ""), e->default_struct);
}

const char *aic_tiling_declarations(aic_words paths, uint64_t key, aic_pool *pool,
                                    aicsim_error *error) {
    extractor e = {.pool = pool, .key = key};
    aic_words texts = {0}, includes = {0};
    for (size_t i = 0; i < paths.count; i++) {
        size_t bytes;
        const char *path = aic_absolute_path(pool, paths.items[i]);
        char *text = aic_read_file(paths.items[i], MAX_HEADER_BYTES, &bytes, error);
        if (!text)
            return NULL;
        blank_comments(aic_pool_adopt(pool, text));
        if (!add_structs(&e, path, text, error))
            return NULL;
        aic_words_add(pool, &texts, text);
        aic_words_format(pool, &includes, "#include \"%s\"\n", path);
    }
    e.text = aic_words_join(pool, texts, "\n");
    return e.structs.count ? declarations(&e) : aic_words_join(pool, includes, "");
}
