/* The life of the simulated device. */
#include "sdk/runtime/runtime.h"

#include <pthread.h>
#include <stdio.h>

static pthread_once_t once = PTHREAD_ONCE_INIT;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static aicsim_chip *chip;
static aicsim *machine;

/* The first built-in chip that runs the program's kernels. */
static aicsim_chip *default_chip(aicsim_error *error) {
    unsigned wanted = aic_program_arch();
    for (size_t i = 0; aicsim_chip_builtin(i); i++) {
        aicsim_chip *candidate = aicsim_chip_open(aicsim_chip_builtin(i), error);
        double arch = 0;
        if (!candidate || (aicsim_chip_get(candidate, "arch", &arch, error) && arch == wanted))
            return candidate;
        aicsim_chip_close(candidate);
    }
    return aicsim_chip_open(aicsim_chip_builtin(0), error);
}

static void print_text(void *context, const char *text) {
    (void)context;
    fputs(text, stdout);
}

static void create_device(void) {
    aicsim_error error;
    aicsim_options options = {.print = print_text};
    if (!(chip = default_chip(&error)) || !(machine = aicsim_create(chip, &options, &error)))
        aic_acl_abort(&error);
}

aicsim *aic_device_take(void) {
    pthread_once(&once, create_device);
    pthread_mutex_lock(&lock);
    return machine;
}

void aic_device_release(void) {
    pthread_mutex_unlock(&lock);
}

const aicsim_chip *aic_device_chip(void) {
    pthread_once(&once, create_device);
    return chip;
}
