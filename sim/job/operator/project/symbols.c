#include "sim/job/operator/project/symbols.h"

#include "sim/util/paths.h"

#include <stdlib.h>
#include <string.h>

#define UNDEFINED "undefined symbol: "

typedef struct {
    aic_words scopes; /* its namespaces and classes */
    const char *name;
    enum { FUNCTION, VARIABLE, CLASS } kind;
} symbol;

typedef struct {
    const char *path;
    bool has_header; /* that the code includes */
    size_t merit;
} candidate;

/* Such as "int a::B<int>::f[abi:cxx11](int) const", or "vtable for a::B". */
static symbol parse(aic_pool *pool, const char *text) {
    symbol parsed = {.kind = strstr(text, " for ") ? CLASS : VARIABLE};
    char *plain = aic_pool_text(pool, text), *end = plain;
    for (int depth = 0; *text && parsed.kind != FUNCTION; text++) {
        depth += *text == '<' || *text == '[';
        if (!depth && *text == '(')
            parsed.kind = FUNCTION;
        else if (!depth && *text == ' ')
            end = plain;
        else if (!depth)
            *end++ = *text;
        depth -= depth && (*text == '>' || *text == ']');
    }
    *end = '\0';
    for (const char *part; (part = strsep(&plain, ":"));)
        if (*part && plain)
            aic_words_add(pool, &parsed.scopes, part);
        else
            parsed.name = part;
    return parsed;
}

static bool is_followed_by_body(const char *at) {
    if (*(at += strspn(at, AIC_BLANKS)) == '<')
        at += strcspn(at, "(;");
    if (*at != '(')
        return false;
    for (int depth = 1; depth && *++at;)
        depth += (*at == '(') - (*at == ')');
    at += strspn(at, AIC_BLANKS ")" AIC_NAME_LETTERS);
    return *at == '{' || *at == ':' || aic_starts_with(at, "= default");
}

/* Such a definition is of no use to another file. */
static bool is_private(const char *code, const char *at) {
    const char *start = at;
    while (start > code && !strchr(";{}", start[-1]))
        start--;
    return memmem(start, at - start, "static ", strlen("static ")) ||
           memmem(start, at - start, "inline ", strlen("inline "));
}

static bool opens_namespace(const char *code, const char *name) {
    for (const char *at = code; (at = aic_find_word(at, name)); at += strlen(name))
        if (at[strlen(name) + strspn(at + strlen(name), AIC_BLANKS)] == '{')
            return true;
    return false;
}

/* Either the name is qualified, or the file has its innermost namespace. */
static bool is_in_scope(const char *code, const char *at, aic_words scopes) {
    const char *scope = scopes.count ? scopes.items[scopes.count - 1] : NULL;
    if (at - code < 3 || at[-1] != ':')
        return !scope || opens_namespace(code, scope);
    size_t length = scope ? strlen(scope) : 0;
    return scope && (at[-3] == '>' || ((size_t)(at - code) >= length + 2 &&
                                       !strncmp(at - 2 - length, scope, length)));
}

static bool defines(const char *code, const symbol *wanted) {
    size_t length = strlen(wanted->name);
    bool found = false;
    for (const char *at = code; !found && (at = aic_find_word(at, wanted->name)); at += length) {
        const char *next = at + length + strspn(at + length, AIC_BLANKS);
        if (wanted->kind == CLASS)
            found = aic_starts_with(next, "::");
        else if (wanted->kind == FUNCTION ? is_followed_by_body(next)
                                          : *next && strchr("={[;(", *next))
            found = !is_private(code, at) && is_in_scope(code, at, wanted->scopes);
    }
    for (size_t i = 0; found && i < wanted->scopes.count; i++)
        found = aic_find_word(code, wanted->scopes.items[i]) != NULL;
    return found;
}

static const char *stem_of(aic_pool *pool, const char *path) {
    const char *name = basename(path);
    return aic_pool_format(pool, "%.*s", (int)strcspn(name, "."), name);
}

static bool is_host_source(const char *path) {
    static const char *const others[] = {"/op_kernel", "/op_api/",      "/framework/", "aicpu",
                                         "/aclnn_",    "/fusion_pass/", "/nnopbase/"};
    for (size_t i = 0; i < sizeof others / sizeof *others; i++)
        if (strstr(path, others[i]))
            return false;
    return aic_is_compiled(path);
}

static int by_merit(const void *a, const void *b) {
    const candidate *first = a, *second = b;
    return first->merit != second->merit ? (first->merit < second->merit ? 1 : -1)
                                         : strcmp(first->path, second->path);
}

/* First those that share a name or a folder with an included header, and then the nearest. */
static candidate *rank_sources(aic_repository *repository, aic_words tried, aic_words included,
                               size_t *count) {
    aic_pool *pool = repository->pool;
    aic_words files = aic_repository_files(repository);
    candidate *ranked = aic_pool_array(pool, files.count, sizeof *ranked);
    aic_map known = {0};
    for (size_t i = 0; i < included.count; i++) {
        aic_map_put(pool, &known, stem_of(pool, included.items[i]), "");
        aic_map_put(pool, &known, aic_folder_of(pool, included.items[i]), "");
    }
    for (size_t i = 0; i < files.count; i++) {
        const char *path = files.items[i];
        if (!is_host_source(path + aic_nearness(path, repository->root) - 1) ||
            aic_words_have(tried, path))
            continue;
        bool has_header = aic_map_get(&known, stem_of(pool, path));
        size_t clues = has_header * 2 + !!aic_map_get(&known, aic_folder_of(pool, path));
        ranked[(*count)++] = (candidate){path, has_header,
                                         (clues * 2 + !aic_is_foreign(repository, path)) * 100000 +
                                             aic_nearness(path, repository->folder)};
    }
    qsort(ranked, *count, sizeof *ranked, by_merit);
    return ranked;
}

/* A class may be defined under another name for it, so the source of an included header needs only
 * the member's name. */
static const char *source_of(aic_repository *repository, const candidate *ranked, size_t count,
                             const symbol *wanted) {
    for (size_t i = 0; i < count; i++)
        if (defines(aic_code_of(repository, ranked[i].path), wanted))
            return ranked[i].path;
    const char *member = aic_pool_format(repository->pool, "::%s(", wanted->name);
    for (size_t i = 0; i < count && ranked[i].has_header && wanted->scopes.count; i++)
        if (strstr(aic_code_of(repository, ranked[i].path), member))
            return ranked[i].path;
    return NULL;
}

aic_words aic_sources_of_symbols(aic_repository *repository, const char *log, aic_words tried,
                                 aic_words included) {
    aic_pool *pool = repository->pool;
    aic_words sources = {0};
    size_t count = 0;
    const candidate *ranked = rank_sources(repository, tried, included, &count);
    for (const char *at = log; (at = strstr(at, UNDEFINED));) {
        at += strlen(UNDEFINED);
        symbol wanted = parse(pool, aic_pool_format(pool, "%.*s", (int)strcspn(at, "\n"), at));
        if (!wanted.name || !*wanted.name || aic_starts_with(at, "ge::"))
            continue;
        const char *source = source_of(repository, ranked, count, &wanted);
        if (source && !aic_words_have(sources, source))
            aic_words_add(pool, &sources, source);
    }
    return sources;
}
