#include "sdk/compiler/dialect/tokens.h"

#include "sim/public/aicsim_types.h"

#include <ctype.h>
#include <stdlib.h>
#include <sys/mman.h>

typedef struct {
    const char *at;
    unsigned line;
    const source_file *file;
    token_list *list;
} scanner;

static bool is_word_character(char c) {
    return isalnum((unsigned char)c) || c == '_' || c == '$' || (unsigned char)c >= 0x80;
}

static const char *past_quoted(const char *at) {
    char quote = *at++;
    while (*at && *at != quote && *at != '\n')
        at += at[0] == '\\' && at[1] ? 2 : 1;
    return at + (*at == quote);
}

/* `at` is the first quote of R"tag(...)tag". */
static const char *past_raw_string(const char *at) {
    const char *closing = format(")%.*s\"", (int)strcspn(at + 1, "("), at + 1);
    const char *found = strstr(at, closing);
    return found ? found + strlen(closing) : past_quoted(at);
}

static const char *past_number(const char *at) {
    while (is_word_character(*at) || *at == '.' || (*at == '\'' && is_word_character(at[1])))
        at++;
    return at;
}

/* A path as a line marker quotes it, with backslashes before specials and octal codes. */
static const char *unquote(const char *at, const char *end) {
    char *path = allocate(end - at), *out = path;
    for (at++; at < end - 1; at++) {
        if (*at == '\\' && isdigit((unsigned char)at[1])) {
            *out++ = (char)strtol(format("%.3s", at + 1), NULL, 8);
            at += 3;
        } else {
            at += *at == '\\';
            *out++ = *at;
        }
    }
    return path;
}

/* A line marker is `# 12 "path" flags`, where flag 3 marks a system header. */
static void scan_directive(scanner *in) {
    const char *end = strchrnul(in->at, '\n');
    char *rest;
    unsigned long line = strtoul(in->at + 1, &rest, 10);
    if (rest > in->at + 1 && rest < end && aic_starts_with(rest, " \"")) {
        const char *flags = past_quoted(rest + 1);
        source_file *file = allocate(sizeof *file);
        bool is_library = memchr(flags, '3', end - flags) != NULL;
        *file =
            (source_file){unquote(rest + 1, flags), is_library, in->file->section + !is_library};
        bool is_entered = aic_starts_with(flags, " 1") || in->list->files.count == 0;
        if (is_entered && file->path[0] != '<')
            ADD(&in->list->files, file->path);
        in->file = file;
        in->line = line - 1;
    }
    in->at = end;
}

static void skip_space(scanner *in) {
    for (;;) {
        if (*in->at == '#' && (in->at == in->list->text || in->at[-1] == '\n'))
            scan_directive(in);
        else if (isspace((unsigned char)*in->at))
            in->line += *in->at++ == '\n';
        else
            return;
    }
}

static token scan_token(scanner *in) {
    const char *start = in->at, *end = start;
    token t = {.text = start, .line = in->line, .file = in->file, .kind = TOKEN_LITERAL};
    if (isdigit((unsigned char)*start)) {
        end = past_number(start);
    } else if (*start == '"' || *start == '\'') {
        end = IS_ANY(in->list->end - 1, "R", "u8R", "LR", "uR", "UR") && start[-1] == 'R'
                  ? past_raw_string(start)
                  : past_quoted(start);
        for (const char *c = start; c < end; c++)
            in->line += *c == '\n';
    } else if (is_word_character(*start)) {
        while (is_word_character(*end))
            end++;
        t.kind = TOKEN_WORD;
    } else {
        end += memcmp(start, "::", 2) == 0 || memcmp(start, "->", 2) == 0 ? 2 : 1;
        t.kind = TOKEN_PUNCTUATION;
    }
    t.length = end - start;
    in->at = end;
    return t;
}

static void match_brackets(const token_list *list) {
    static const char opening[] = "([{", closing[] = ")]}";
    token *open = NULL;
    for (token *t = list->first; t < list->end; t++) {
        t->parent = open;
        if (t->kind != TOKEN_PUNCTUATION)
            continue;
        const char *closer = strchr(closing, *t->text);
        if (strchr(opening, *t->text)) {
            open = t;
        } else if (closer) {
            if (!open)
                refuse(t, format("unmatched '%c'", *t->text));
            if (*open->text != opening[closer - closing])
                refuse(open, format("this '%c' is closed by the '%c' on line %u", *open->text,
                                    *t->text, t->line));
            t->partner = open;
            open->partner = t;
            t->parent = open = open->parent;
        }
    }
    if (open)
        refuse(open, format("this '%c' is never closed", *open->text));
}

token_list read_tokens(const char *path) {
    size_t bytes;
    token_list list = {.text = read_file(path, &bytes)};
    /* Room for the most that there could be. Pages that stay untouched cost nothing. */
    size_t room = (bytes + 2) * sizeof(token);
    token *edge = mmap(NULL, room, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (edge == MAP_FAILED)
        die(AIC_OUT_OF_MEMORY);
    madvise(edge, room, MADV_HUGEPAGE);
    source_file *file = allocate(sizeof *file);
    file->path = path;
    *edge = (token){.text = list.text, .file = file};
    list.first = list.end = edge + 1;

    scanner in = {.at = list.text, .line = 1, .file = file, .list = &list};
    for (skip_space(&in); *in.at; skip_space(&in)) {
        *list.end = scan_token(&in);
        list.end++;
    }
    *list.end = (token){.text = in.at, .line = in.line, .file = in.file};
    match_brackets(&list);
    return list;
}

static const char *text_start(const token_list *list, const token *t) {
    return t == list->first ? list->text : t[-1].text + t[-1].length;
}

void write_tokens(FILE *out, const token_list *list, const token *first, const token *end) {
    const char *copied = text_start(list, first);
    for (const token *t = first; t < end; t++) {
        if (!t->edit)
            continue;
        fwrite(copied, 1, t->text - copied, out);
        size_t length = strlen(t->edit);
        fwrite(t->edit, 1, length, out);
        for (; length < t->length; length++)
            putc_unlocked(' ', out);
        copied = t->text + t->length;
    }
    fwrite(copied, 1, text_start(list, end) - copied, out);
    fputc('\n', out);
}

void write_line_markers(FILE *out, const token_list *list, const token *end) {
    const char *stop = text_start(list, end);
    for (const char *line = list->text, *next; line < stop; line = next) {
        next = strchrnul(line, '\n') + 1;
        if (line[0] == '#' && line[1] == ' ')
            fwrite(line, 1, next - line, out);
        else
            putc_unlocked('\n', out);
    }
}

token *token_at(const token_list *list, const char *path, unsigned line, unsigned column) {
    size_t growth = 0;
    const char *line_start = list->text, *searched = list->text;
    for (token *t = list->first; t < list->end; t++) {
        if (t->line != line || strcmp(t->file->path, path) != 0)
            continue;
        /* A macro can put thousands of tokens on a line, so no text is searched twice. */
        const char *newline = memrchr(searched, '\n', t->text - searched);
        searched = t->text;
        if (newline) {
            line_start = newline + 1;
            growth = 0;
        }
        size_t first = t->text - line_start + growth + 1;
        size_t length = t->edit && strlen(t->edit) > t->length ? strlen(t->edit) : t->length;
        if (column >= first && column < first + length)
            return t;
        growth += length - t->length;
    }
    return NULL;
}

bool is_any(const token *t, const char *const *texts) {
    for (; *texts; texts++)
        if (**texts == *t->text && is(t, *texts))
            return true;
    return false;
}

static const char *text_of(const token *t) {
    return t->edit ? t->edit : format("%.*s", (int)t->length, t->text);
}

const char *spell(const token *first, const token *end) {
    const char *text = "";
    for (const token *t = first; t < end; t++) {
        bool is_spaced = t > first && t[-1].text + t[-1].length < t->text;
        text = format("%s%s%s", text, is_spaced ? " " : "", text_of(t));
    }
    return text;
}

void replace(token *t, const char *text) {
    t->edit = text;
}

void insert_before(token *t, const char *text) {
    t->edit = format("%s%s", text, text_of(t));
}

void insert_after(token *t, const char *text) {
    t->edit = format("%s%s", text_of(t), text);
}

void erase(token *first, const token *end) {
    for (token *t = first; t < end; t++)
        t->edit = "";
}

void erase_inside(token *open) {
    static const char pragma[] = "\n#pragma";
    erase(open + 1, open->partner);
    char *at = (char *)open->text;
    while ((at = memmem(at, open->partner->text - at, pragma, strlen(pragma)))) {
        at++;
        memset(at, ' ', strcspn(at, "\n"));
    }
}

void refuse(const token *t, const char *message) {
    fprintf(stderr, "%s:%u: error: %s\n", t->file->path, t->line, message);
    exit(AICSIM_BAD_INPUT);
}
