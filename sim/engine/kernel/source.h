/* From code addresses to source lines. Debug information is read on first use. */
#ifndef AIC_SIM_SOURCE_H
#define AIC_SIM_SOURCE_H

#include "models/scalar/calls.h"

typedef struct aic_source aic_source;

/* The strings live as long as the aic_source. */
typedef struct {
    const char *file; /* NULL without debug information */
    const char *function;
    unsigned line;
    bool is_library; /* in our own headers or the compiler's, not the user's code */
} aic_frame;

#define AIC_MAX_FRAMES 64

/* `elf` must outlive the result. NULL if the host is out of memory. */
aic_source *aic_source_open(const void *elf, size_t bytes);
void aic_source_close(aic_source *source);

/* The whole chain of calls at a site, inlined ones included, innermost first. `calls` may be
 * NULL for a site in the root context. */
size_t aic_source_frames(aic_source *source, const aic_calls *calls, aic_site site,
                         aic_frame frames[AIC_MAX_FRAMES]);

/* The innermost frame in the user's code. Its file is NULL if there is none. */
aic_frame aic_source_user_frame(aic_source *source, const aic_calls *calls, aic_site site);

/* The symbol of the function that starts at `pc`, or NULL if none does. */
const char *aic_source_symbol(aic_source *source, uint32_t pc);
/* That function as the user wrote it: for C++, unmangled and with its template arguments. */
const char *aic_source_name(aic_source *source, const char *symbol, uint32_t pc);

#endif
