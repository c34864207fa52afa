#include "sim/explore/csv.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

static bool needs_apostrophe(const char *cell) {
    char *end;
    strtod(cell, &end);
    return *end && strchr("=+-@\t'", *cell);
}

static void print_cell(const char *cell, FILE *out) {
    const char *quote = strpbrk(cell, ",\"") ? "\"" : "";
    fprintf(out, "%s%s", quote, needs_apostrophe(cell) ? "'" : "");
    for (; *cell; cell++) {
        if (*cell == '"')
            fputc('"', out);
        fputc(*cell == '\n' || *cell == '\r' ? ' ' : *cell, out);
    }
    fputs(quote, out);
}

void aic_csv_print(aic_words cells, FILE *out) {
    for (size_t i = 0; i < cells.count; i++) {
        print_cell(cells.items[i], out);
        fputc(i + 1 < cells.count ? ',' : '\n', out);
    }
}

char aic_csv_separator(const char *line) {
    static const char separators[] = ",;\t";
    size_t counts[sizeof separators] = {0}, best = 0;
    for (; *(line += strcspn(line, separators)); line++)
        counts[strchr(separators, *line) - separators]++;
    for (size_t i = 0; separators[i]; i++)
        best = counts[i] > counts[best] ? i : best;
    return separators[best];
}

aic_words aic_csv_split(char *line, char separator, aic_pool *pool) {
    aic_words cells = {0};
    size_t filled = 0;
    for (bool has_more = true; has_more; line++) {
        char *cell = line += strspn(line, " "), *end = line;
        for (bool is_quoted = false; *line && (is_quoted || *line != separator); line++) {
            if (*line != '"')
                *end++ = *line;
            else if (is_quoted && line[1] == '"')
                *end++ = *line++;
            else
                is_quoted = !is_quoted;
        }
        has_more = *line == separator;
        while (end > cell && end[-1] == ' ')
            end--;
        *end = '\0';
        aic_words_add(pool, &cells, cell + (*cell == '\''));
        filled = *cell ? cells.count : filled;
    }
    cells.count = filled;
    return cells;
}
