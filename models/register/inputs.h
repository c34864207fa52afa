/* Finds which of its arguments a vector function reads, and which of those steer it: decide its
 * branches, its addresses or its masks. A later call in which those are the same has the same
 * footprint and cycles, unless data from UB steers it too. */
#ifndef AIC_MODELS_REGISTER_INPUTS_H
#define AIC_MODELS_REGISTER_INPUTS_H

#include "models/register/registers.h"
#include "models/register/unit.h"

/* A bit for each input that a value was computed from. */
typedef uint64_t aic_dependence;
#define AIC_OWN_BITS 62 /* later inputs have none, and are taken to steer */
#define AIC_ON_UB (UINT64_C(1) << 63)

#define AIC_MAX_INPUTS 256
#define AIC_FOLLOWED_PLACES 256

enum { AIC_INPUT_X, AIC_INPUT_F, AIC_INPUT_MEMORY };

typedef struct {
    uint32_t place; /* a register's number, or an offset in private memory */
    uint16_t bytes;
    uint8_t kind;
    bool steers;
} aic_input;

struct aic_function_inputs {
    aic_dependence steering;
    aic_dependence x[AIC_DISCARD + 1], f[32], v[AIC_REGISTER_FILE];
    uint32_t count;
    aic_input list[AIC_MAX_INPUTS];
    uint32_t place_count;
    struct {
        uint32_t start, end;
        aic_dependence on;
    } places[AIC_FOLLOWED_PLACES]; /* of private memory, read or written so far */
};

void aic_inputs_begin(aic_function_inputs *inputs);

/* These come before the instruction runs. `shape` is as for a plan. */
void aic_follow_scalar(aic_function_inputs *inputs, const aic_hart *hart,
                       const aic_rv_instruction *in);
void aic_follow_register_row(aic_function_inputs *inputs, const aic_npu_instruction *in,
                             const char *shape, unsigned steering_places, bool loads);

static inline bool aic_input_steers(const aic_function_inputs *inputs, uint32_t index) {
    return index >= AIC_OWN_BITS || inputs->steering >> index & 1;
}

#endif
