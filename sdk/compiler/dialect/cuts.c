#include "sdk/compiler/dialect/cuts.h"

/* Headers may be cut off where a library's last declaration has ended. */
static bool can_cut_at(const token *t) {
    return t[-1].file->is_library && t[-1].file->section != t->file->section &&
           IS_ANY(t - 1, ";", "}");
}

token *last_cut(const token_list *tokens, bool is_all_library) {
    token *cut = tokens->first;
    for (token *t = tokens->first; t < tokens->end; t = skip(t)) {
        cut = can_cut_at(t) ? t : cut;
        if (!t->file->is_library &&
            (is_all_library || strcmp(t->file->path, tokens->files.items[0]) == 0))
            break;
    }
    return cut;
}

const token *shared_cut(const token_list *tokens) {
    token *last = last_cut(tokens, true), *t = tokens->first;
    while (t < last && (last - t >= LEAST_TOKENS || !can_cut_at(t)))
        t = skip(t);
    return t;
}

/* A line `# 12 "path" flags`. Flag 1 enters the file, 2 returns to it, and 3 marks a library's. */
typedef struct {
    const char *start, *path, *flags, *end;
} line_marker;

/* After the last comes an empty one, at the end of the text. */
static line_marker next_marker(const char *text) {
    for (const char *line = text, *end; *line; line = end + 1) {
        end = strchr(line, '\n');
        const char *path = aic_starts_with(line, "# ") ? memchr(line, '"', end - line) : NULL;
        if (path)
            return (line_marker){line, path, (char *)memrchr(line, '"', end - line) + 1, end + 1};
    }
    const char *end = strchr(text, '\0');
    return (line_marker){end, end, end, end};
}

static bool has_flag(line_marker marker, char flag) {
    return memchr(marker.flags, flag, marker.end - marker.flags) != NULL;
}

static bool is_same_file(line_marker a, line_marker b) {
    return a.flags - a.path == b.flags - b.path && memcmp(a.path, b.path, a.flags - a.path) == 0;
}

void write_nameless(FILE *out, const char *text, bool is_all_library) {
    line_marker main_file = next_marker(text);
    bool was_nameless = false;
    int depth = 0; /* of the includes that are written */
    for (line_marker marker = main_file, next; *marker.start; marker = next) {
        next = next_marker(marker.end);
        bool is_nameless =
            is_all_library ? !has_flag(marker, '3') : is_same_file(marker, main_file);
        bool returns = has_flag(marker, '2') && depth > 0;
        depth += (has_flag(marker, '1') && !is_nameless) - returns;
        if (is_nameless && !was_nameless)
            fputs(returns ? "# 1 \"<file>\" 2\n" : "# 1 \"<file>\"\n", out);
        const char *kept = is_nameless ? marker.end + strspn(marker.end, " \n") : marker.start;
        fwrite(kept, 1, next.start - kept, out);
        was_nameless = is_nameless;
    }
}
