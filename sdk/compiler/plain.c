#include "sdk/compiler/plain.h"

#include "sdk/compiler/dialect/support.h"
#include "sdk/compiler/places.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

static bool is_one_of(const char *word, const char *const *choices) {
    while (*choices && strcmp(word, *choices) != 0)
        choices++;
    return *choices != NULL;
}
#define IS_ONE_OF(word, ...) is_one_of(word, (const char *const[]){__VA_ARGS__, NULL})

static bool asks_for_dialect(const char *word) {
    return IS_ONE_OF(word, "-xasc", "-xcce", "asc", "cce", "-dc", "-Xhost-start") ||
           aic_ends_with(word, ".asc") || aic_ends_with(word, ".cce") ||
           aic_starts_with(word, "--npu-") || aic_starts_with(word, "--cce-");
}

void run_clang_if_plain(char **arguments) {
    if (!IS_ONE_OF(basename(arguments[0]), "bisheng", "ccec"))
        return;
    aic_words command = {0};
    ADD(&command, KERNEL_CLANG);
    bool links = false, stops_early = false;
    for (char **word = arguments + 1; *word; word++) {
        if (asks_for_dialect(*word))
            return;
        links |= **word != '-';
        stops_early |= IS_ONE_OF(*word, "-c", "-E", "-S", "-M", "-MM", "-fsyntax-only");
        ADD(&command, *word);
    }
    ADD(&command, "-Wno-unused-command-line-argument", "-idirafter",
        format("%s/include", toolkit_folder()));
    if (links && !stops_early)
        ADD(&command, format("--ld-path=%s", KERNEL_LLD), "-L",
            format("%s/lib64", toolkit_folder()), "-L", library_folder(), "-Wl,--as-needed",
            "-laicsim_acl", "-lstdc++", "-lm", "-Xlinker", "-rpath", "-Xlinker", library_folder());
    execvp(KERNEL_CLANG, (char *const *)command.items);
    die("cannot run %s: %s", KERNEL_CLANG, strerror(errno));
}
