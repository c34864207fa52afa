/* The block of global memory through which a job and its tiling function talk. Users keep compiled
 * tiling functions, so a change to this layout needs a new AIC_TILING_VERSION. */
#ifndef AIC_ISA_TILING_BLOCK_H
#define AIC_ISA_TILING_BLOCK_H

#include <stdbool.h>
#include <stdint.h>

#define AIC_TILING_VERSION 1
#define AIC_MAX_RANK 16
#define AIC_NAME_BYTES 64
#define AIC_ENTRY_BYTES 256
#define AIC_MAX_TILING_BYTES 65536

typedef enum { AIC_UNSET, AIC_INTEGER, AIC_REAL, AIC_DTYPE, AIC_TEXT } aic_value_kind;

/* A job parameter, a scalar argument, or a number of the chip. */
typedef struct {
    char name[AIC_NAME_BYTES];
    char text[AIC_NAME_BYTES];
    int64_t integer; /* an aic_type for AIC_DTYPE */
    double real;     /* integers are here too */
    uint32_t kind;   /* an aic_value_kind */
    bool is_chosen;  /* by the tiling function */
} aic_setting;

typedef struct {
    char name[AIC_NAME_BYTES];
    const void *data; /* of an input; NULL otherwise */
    uint64_t shape[AIC_MAX_RANK];
    uint64_t elements;
    uint32_t rank;
    uint32_t type;   /* an aic_type; bool is AIC_U8, and AIC_NONE is not known yet */
    bool is_present; /* false if its "when" does not hold */
    bool is_chosen;  /* the tiling function gave it this shape and type */
} aic_tensor;

typedef struct {
    aic_setting *items;
    uint64_t count;
} aic_settings;

typedef struct {
    uint32_t version;
    uint32_t blocks; /* starts as the job's, or 0 */
    uint64_t key;    /* likewise */
    char entry[AIC_ENTRY_BYTES];
    aic_settings parameters, scalars, chip;
    aic_tensor *tensors;
    uint64_t tensor_count;
    void *data; /* AIC_MAX_TILING_BYTES of zeros */
    uint64_t data_bytes;
    bool is_refused; /* what is printed from now on is the reason */
} aic_tiling;

#endif
