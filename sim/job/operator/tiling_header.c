#include "sim/job/operator/tiling_header.h"

#include "sim/job/operator/project/repository.h"
#include "sim/util/error.h"
#include "sim/util/files.h"
#include "sim/util/paths.h"

#include <ctype.h>
#include <inttypes.h>
#include <regex.h>
#include <string.h>

#define MAX_HEADER_BYTES ((size_t)4 << 20)
#define MAX_CONSTANTS 256
/* Kernels often have their own constants of the same names. */
#define OUTER "aic_operator"
#define NAME "([A-Za-z_][A-Za-z0-9_]*)"
#define BLANK "[[:space:]]*"

typedef struct {
    aic_pool *pool;
    const char *text; /* of all the files, without comments */
    aic_words constant_names, constants, structs;
    uint64_t key;
    const char *default_struct;
} extractor;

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

/* What the brace at `brace` adds to the names within it, or NULL for a class or a function. */
static const char *opened_by(extractor *e, const char *text, const char *brace) {
    const char *start = brace, *name[2] = {"", ""};
    while (start > text && !strchr(";{}", start[-1]))
        start--;
    const char *head = aic_pool_format(e->pool, "%.*s", (int)(brace - start), start);
    if (aic_find_word(head, "namespace") &&
        find(e, &head, "namespace" BLANK "([A-Za-z0-9_:]+)" BLANK "$", name))
        return aic_pool_format(e->pool, "::%s", name[0]);
    return aic_find_word(head, "namespace") || aic_find_word(head, "enum") || strstr(head, "\"C\"")
               ? ""
               : NULL;
}

/* The copy of the namespace that `at` is in, or NULL if it is in a class or a function. */
static const char *scope_at(extractor *e, const char *text, const char *at) {
    const char *scope = "";
    for (int closed = 0; scope && at-- > text;) {
        closed += (*at == '}') - (*at == '{');
        if (closed >= 0)
            continue;
        const char *outer = opened_by(e, text, at);
        scope = outer ? aic_pool_format(e->pool, "%s%s", outer, scope) : NULL;
        closed = 0;
    }
    return scope ? aic_pool_format(e->pool, OUTER "::copied%s", scope) : NULL;
}

static void add_constants_of(extractor *e, const char *expression);

static void define(extractor *e, const char *scope, const char *name, const char *value) {
    add_constants_of(e, value);
    aic_words_format(e->pool, &e->constants, "namespace %s { constexpr long %s = %s; }\n", scope,
                     name, value);
}

/* Each definition goes in its own namespace, so that the compiler chooses among them. Where there
 * is no choice, it is seen everywhere, as a using-directive may have made it. */
static void add_constant(extractor *e, const char *name) {
    if (aic_words_have(e->constant_names, name) || e->constant_names.count >= MAX_CONSTANTS)
        return;
    aic_words_add(e->pool, &e->constant_names, name);
    const char *at = e->text, *value[2];
    const char *pattern = aic_pool_format(e->pool, "\\b%s" BLANK "=([^=;,}][^;,}]*)", name);
    aic_words scopes = {0};
    while (find(e, &at, pattern, value)) {
        const char *scope = scope_at(e, e->text, at);
        if (!scope || aic_words_have(scopes, scope))
            continue;
        aic_words_add(e->pool, &scopes, scope);
        define(e, scope, name, value[0]);
    }
    at = e->text;
    if (scopes.count == 1)
        define(e, OUTER, name, aic_pool_format(e->pool, "::%s::%s", scopes.items[0], name));
    else if (!scopes.count &&
             find(e, &at, aic_pool_format(e->pool, "define[ \t]+%s[ \t]([^\n]*)", name), value))
        define(e, OUTER, name, value[0]);
}

static void add_constants_of(extractor *e, const char *expression) {
    while (*(expression += strcspn(expression, AIC_NAME_LETTERS))) {
        int length = (int)strspn(expression, AIC_NAME_LETTERS);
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
        const char *scope = scope_at(e, text, at);
        scope = scope ? scope : OUTER;
        aic_words_format(
            e->pool, &e->structs,
            "#line %u \"%s\"\nnamespace %s { BEGIN_TILING_DATA_DEF(%s%.*sEND_TILING_DATA_DEF }\n"
            "using %s::%s;\n",
            line_of(text, at), path, scope, name[0], (int)(end - at), at, scope, name[0]);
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
                           "%s%s#line 1 \"<job>\"\nusing aic_default_tiling = %s;\n",
                           aic_words_join(e->pool, e->constants, ""),
                           aic_words_join(e->pool, e->structs, ""), e->default_struct);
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
        aic_blank_comments(aic_pool_adopt(pool, text));
        if (!add_structs(&e, path, text, error))
            return NULL;
        aic_words_add(pool, &texts, text);
        aic_words_format(pool, &includes, "#include \"%s\"\n", path);
    }
    e.text = aic_words_join(pool, texts, "\n");
    return e.structs.count ? declarations(&e) : aic_words_join(pool, includes, "");
}
