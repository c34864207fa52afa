/* libFuzzer's entry point. FUZZ_TARGET names the target, and FUZZ_SECONDS its processor time. */
#include "tests/fuzz/targets.h"

#include <err.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static fuzz_target *chosen_target(void) {
    static const struct {
        const char *name;
        fuzz_target *run;
    } targets[] = {{"chip", fuzz_chip},
                   {"job", fuzz_job},
                   {"npy", fuzz_npy},
                   {"elf", fuzz_elf},
                   {"code", fuzz_code}};
    const char *name = getenv("FUZZ_TARGET");
    for (size_t i = 0; name && i < sizeof targets / sizeof *targets; i++)
        if (!strcmp(name, targets[i].name))
            return targets[i].run;
    errx(EXIT_FAILURE, "FUZZ_TARGET must be chip, job, npy, elf or code");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    chosen_target()(data, size);
    /* libFuzzer's own limit is on elapsed time, which says little on a busy machine. */
    const char *seconds = getenv("FUZZ_SECONDS");
    if (seconds && clock() / CLOCKS_PER_SEC >= atol(seconds))
        raise(SIGUSR1);
    return 0;
}
