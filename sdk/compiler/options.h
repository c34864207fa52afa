/* The command line. */
#ifndef AIC_DRIVER_OPTIONS_H
#define AIC_DRIVER_OPTIONS_H

#include "sdk/compiler/dialect/support.h"
#include "sim/public/aicsim_types.h"

typedef struct {
    const char *name; /* as --npu-arch takes it */
    unsigned number;
    bool has_separate_cores;
    bool has_vector_registers;
    const char *older_name;  /* of its cores, or NULL */
    const char *products[4]; /* how their names start */
} architecture;

typedef enum { LANGUAGE_NONE, LANGUAGE_C, LANGUAGE_ASCEND_C } language;

/* A source file, or with LANGUAGE_NONE a file or flag for the linker. */
typedef struct {
    const char *text;
    language language;
} input;

typedef struct {
    input *inputs;
    size_t input_count;
    const char *output;
    const architecture *arch;
    aicsim_cores cores; /* of kernels whose source does not say */
    bool auto_sync;
    bool frees_stack_ub, frees_library_ub;
    bool is_simt;
    bool device_only;
    bool compile_only;
    bool checks_only; /* -fsyntax-only */
    bool is_shared;
    bool defers_device_link;    /* -dc */
    const char *launch_headers; /* the folder for them, or NULL */

    const char *optimisation; /* NULL unless given */
    const char *standard;     /* likewise */
    const char *error_limit;  /* likewise */
    aic_words preprocessor_flags;
    aic_words device_preprocessor_flags;
    aic_words warning_flags;
    aic_words toolchain_flags; /* which say where the host's headers and libraries are */
    aic_words host_flags;
    const char *vendor_headers; /* the user's checkout, or NULL */

    bool wants_dependencies;
    bool wants_phony_targets;
    const char *dependency_file;
    const char *dependency_target;
} options;

/* By its name, with or without "dav-". Exits if there is none. */
const architecture *find_architecture(const char *name);

/* Exits after --help, --version or a mistake. */
options parse_options(int count, char **arguments);

#endif
