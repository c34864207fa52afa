#include "sdk/compiler/dependencies.h"

#include "sim/util/files.h"

const char *with_suffix(const char *path, const char *suffix) {
    const char *dot = strrchr(path, '.');
    size_t stem = dot && !strchr(dot, '/') ? (size_t)(dot - path) : strlen(path);
    return format("%.*s%s", (int)stem, path, suffix);
}

static void write_path(FILE *out, const char *path) {
    for (; *path; path++) {
        if (strchr(" #$", *path))
            fputc(*path == '$' ? '$' : '\\', out);
        fputc(*path, out);
    }
}

static aic_words files_read(const unit *units, size_t count) {
    aic_words files = {0};
    for (const unit *u = units; u < units + count; u++) {
        for (pass p = 0; p < PASS_COUNT; p++) {
            const aic_words *read = &u->passes[p].tokens.files;
            for (size_t i = 0; i < read->count; i++)
                if (!aic_words_have(files, read->items[i]))
                    ADD(&files, read->items[i]);
        }
    }
    return files;
}

void write_dependencies(const unit *units, size_t count, const char *output) {
    const options *o = units->options;
    if (!o->wants_dependencies)
        return;
    aicsim_error error;
    aic_output rule;
    if (!aic_output_open(&rule, o->dependency_file ? o->dependency_file : with_suffix(output, ".d"),
                         &error))
        die("%s", error.message);

    aic_words files = files_read(units, count);
    write_path(rule.stream, o->dependency_target ? o->dependency_target : output);
    fputc(':', rule.stream);
    for (size_t i = 0; i < files.count; i++) {
        fputs(" \\\n  ", rule.stream);
        write_path(rule.stream, files.items[i]);
    }
    fputc('\n', rule.stream);
    for (size_t i = 1; o->wants_phony_targets && i < files.count; i++) {
        write_path(rule.stream, files.items[i]);
        fputs(":\n", rule.stream);
    }
    if (!aic_output_commit(&rule, &error))
        die("%s", error.message);
}
