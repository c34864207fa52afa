/* Which instruction last wrote one byte of global memory. It needs no data. */
#ifndef AIC_OBSERVE_WRITER_WRITER_H
#define AIC_OBSERVE_WRITER_WRITER_H

#include "sim/public/aicsim_types.h"

typedef struct aic_writer {
    bool was_written;
    char core[32];
    char place[512];  /* "FILE:LINE", or empty without debug information */
    char caller[512]; /* the same for the user's code that called it, if any */
} aic_writer;

/* The result is kept up to date, and lasts as long as the machine. NULL if memory runs out. */
const aic_writer *aic_watch_writes(aicsim *machine, uint64_t address);

#endif
